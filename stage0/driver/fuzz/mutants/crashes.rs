//! Looks for an input that crashes or hangs a compiler, the assembler or a reader of the library.
//!
//! Starting a compiler and parsing the library cost many times what a small program does. So most
//! mutants go to a host, `tests/fuzz/support/host.xi`, which has the compiler's own driver inside it
//! and takes a whole round in one process. It names each outcome as it goes, which tells what it
//! was reading when it died.

use std::{ops::Range, path::PathBuf};

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::{
    corpus::{Corpus, choose},
    edits, formats,
    fragments::Original,
    text,
};
use crate::{
    files,
    fuzz::worker::{Build, COMPILER_LIMITS, Limits, Worker, crash, ending},
    process,
};

pub const ROUND: u64 = 1000;
/// So many seeds in a row share an original, whose imports the host then loads once.
const LITTER: u64 = 20;
const HOST_LIMITS: Limits = Limits { seconds: 40, ..COMPILER_LIMITS };

#[derive(Clone, Copy, PartialEq)]
enum Reader {
    Compiler,
    Formatter,
    /// The `xiom` command itself.
    Command,
    Stage0,
    Assembler,
    Toml,
    Package,
    Json,
    Regex,
}

impl Reader {
    fn for_seed(seed: u64) -> Reader {
        match seed % ROUND {
            0..720 => Reader::Compiler,
            720..760 => Reader::Formatter,
            760..765 => Reader::Command,
            765..780 => Reader::Stage0,
            780..840 => Reader::Assembler,
            840..870 => Reader::Toml,
            870..900 => Reader::Package,
            900..950 => Reader::Json,
            _ => Reader::Regex,
        }
    }

    /// Its name in the tally and for the host, and the name of a file for it.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Reader::Compiler => ("compiler", "mutant.xi"),
            Reader::Formatter => ("formatter", "mutant.xi"),
            Reader::Command => ("command", "mutant.xi"),
            Reader::Stage0 => ("stage0", "mutant.xi"),
            Reader::Assembler => ("assembler", "mutant.asm"),
            Reader::Toml => ("xiom.toml", "xiom.toml"),
            Reader::Package => ("package.xi", "package.xi"),
            Reader::Json => ("json", "mutant.json"),
            Reader::Regex => ("regex", "mutant.regex"),
        }
    }
}

struct Mutant<'a> {
    seed: u64,
    reader: Reader,
    original: &'a Original,
    flags: Vec<&'static str>,
    bytes: Vec<u8>,
}

impl<'a> Mutant<'a> {
    fn new(seed: u64, corpus: &'a Corpus) -> Self {
        let (reader, random) = (Reader::for_seed(seed), &mut Rng::with_seed(seed));
        let programs = if reader == Reader::Stage0 { &corpus.subset } else { &corpus.programs };
        let original = choose(&mut Rng::with_seed(!(seed / LITTER)), programs);
        let damaged = |random: &mut Rng, texts: &[String]| {
            let [text, donor] = [(); 2].map(|()| &texts[random.usize(..texts.len())]);
            text::damage(random, text, donor)
        };
        let bytes = match reader {
            Reader::Assembler => damaged(random, &corpus.assembly),
            Reader::Toml => damaged(random, &corpus.tomls),
            Reader::Package => damaged(random, &corpus.packages),
            Reader::Json if random.bool() => damaged(random, &corpus.json),
            Reader::Regex if random.bool() => damaged(random, &corpus.patterns),
            Reader::Json | Reader::Regex => {
                let make =
                    if reader == Reader::Json { formats::json_text } else { formats::pattern };
                let texts = [make(random, 3), make(random, 3)];
                damaged(random, &texts)
            }
            _ => match (choose(random, programs), random.u8(..20)) {
                (donor, 0..4) => text::damage(random, &original.text, &donor.text),
                (donor, 4) => edits::retype(random, original, donor).into(),
                (donor, _) => edits::mutate(random, original, donor, edits::ANY).into(),
            },
        };
        let is_built = matches!(reader, Reader::Compiler | Reader::Command);
        Mutant {
            seed,
            reader,
            original,
            flags: if is_built { flags(random) } else { vec![] },
            bytes,
        }
    }
}

fn flags(random: &mut Rng) -> Vec<&'static str> {
    let rare = ["-g", "--overflow-checks", "--release", "--strict", "--enable-unsafe-direct", "-c"];
    let mut flags = vec![if random.u8(..10) == 0 { "-O2" } else { "-O0" }];
    flags.extend(rare.into_iter().filter(|_| random.u8(..12) == 0));
    flags.extend((random.u8(..20) == 0).then_some("--sandbox"));
    flags
}

fn host(worker: &Worker) -> PathBuf {
    worker.campaign.scratch.join("bin").join(worker.campaign.chain.target.executable("host"))
}

/// The host finds the library as the compiler does, so it gets a link to the same one.
pub fn build_host(worker: &Worker) -> Result<()> {
    if worker.stage() > 0 {
        let (chain, compiler) = (worker.campaign.chain, worker.compiler());
        files::link(&worker.campaign.scratch.join("lib"), &compiler.with_file_name("../lib"))?;
        std::fs::create_dir_all(host(worker).with_file_name(""))?;
        let source = chain.root.join("tests/fuzz/support/host.xi");
        process::output(chain.program(&compiler).arg(source).arg("-o").arg(host(worker)))?;
    }
    Ok(())
}

pub fn check(worker: &Worker, seeds: Range<u64>, corpus: &Corpus) -> Result<()> {
    let seeds =
        seeds.filter(|seed| worker.stage() > 0 || Reader::for_seed(*seed) == Reader::Stage0);
    let (alone, hosted): (Vec<_>, Vec<_>) = seeds
        .map(|seed| Mutant::new(seed, corpus))
        .partition(|mutant| matches!(mutant.reader, Reader::Command | Reader::Stage0));
    for mut rest in alone.chunks(1).chain([&hosted[..]]) {
        while !rest.is_empty() {
            let (outcomes, fault) = feed(worker, rest)?;
            for (mutant, outcome) in rest.iter().zip(&outcomes) {
                worker.campaign.count(mutant.reader.names().0, outcome);
            }
            let Some(fault) = fault else { break };
            ensure!(
                outcomes.len() < rest.len(),
                "after its last input, the host ended with {fault}"
            );
            report(worker, &rest[outcomes.len()], fault)?;
            rest = &rest[outcomes.len() + 1..];
        }
    }
    Ok(())
}

/// The outcome of each mutant up to the first crash, and that crash.
fn feed(worker: &Worker, mutants: &[Mutant]) -> Result<(Vec<String>, Option<String>)> {
    if let [Mutant { reader: reader @ (Reader::Command | Reader::Stage0), flags, bytes, .. }] =
        mutants
    {
        let stage = if *reader == Reader::Stage0 { 0 } else { worker.stage() };
        let built = worker.compile(Build { stage, flags }, bytes)?;
        let (fault, outcome) =
            (crash(&built), if built.status.success() { "accepted" } else { "refused" });
        return Ok((fault.is_none().then(|| outcome.into()).into_iter().collect(), fault));
    }
    let (mut requests, mut litter) = (Vec::new(), None);
    let mut request = |name: &str, flags: &[&str], bytes: &[u8]| {
        let header = [&[&bytes.len().to_string(), name], flags].concat().join(" ");
        requests.extend([header.as_bytes(), b"\n", bytes].concat());
    };
    for Mutant { seed, reader, original, flags, bytes } in mutants {
        if *reader == Reader::Compiler && litter.replace(seed / LITTER) != Some(seed / LITTER) {
            request("original", &[], original.text.as_bytes());
        }
        request(reader.names().0, flags, bytes);
    }
    files::write(&worker.folder.join("requests"), requests)?;
    let ran = worker.run(worker.campaign.chain.program(&host(worker)), HOST_LIMITS)?;
    let outcomes = ran.stderr.lines().filter_map(|line| line.strip_prefix("outcome: "));
    Ok((outcomes.map(String::from).collect(), (!ran.status.success()).then(|| ending(&ran))))
}

/// A program that brought the host down is tried on the real command, which is then what it is
/// reduced for. It is a finding either way.
fn report(worker: &Worker, mutant: &Mutant, fault: String) -> Result<()> {
    let fault_of = |reader, bytes: &[u8]| {
        let again = Mutant { reader, bytes: bytes.into(), flags: mutant.flags.clone(), ..*mutant };
        feed(worker, &[again]).ok()?.1
    };
    let confirmed =
        (mutant.reader == Reader::Compiler).then(|| fault_of(Reader::Command, &mutant.bytes));
    let (reader, fault) =
        confirmed.flatten().map_or((mutant.reader, fault), |it| (Reader::Command, it));
    let (name, file) = reader.names();
    worker.campaign.count(mutant.reader.names().0, "crashed");
    worker.campaign.report(mutant.seed, format!("{name} ended with {fault}"), || {
        // Each try at reducing a hang would take the whole limit.
        let reduces = worker.reduces() && !fault.contains("SIGKILL");
        let still_fails =
            |smaller: &[u8]| reduces && fault_of(reader, smaller).as_ref() == Some(&fault);
        let mut bytes = text::reduce(mutant.bytes.clone(), still_fails);
        if !mutant.flags.is_empty() {
            bytes.splice(0..0, format!("// flags: {}\n", mutant.flags.join(" ")).into_bytes());
        }
        vec![(file.into(), bytes)]
    })
}

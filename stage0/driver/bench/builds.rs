//! Times the compiler itself, and weighs its peak memory.

use std::{ffi::OsString, process::Command};

use anyhow::Result;

use super::{
    Bench, ROUNDS, Trial,
    generate::{Language, Program},
    medians, time,
};
use crate::{chain, files, process, target::Target};

const LINES: usize = 100_000;
const HELLO_ROUNDS: usize = 41;

const HELLO_XIOM: &str = "use xiom.io;\n\nfn main() {\n  io.println(\"hello\");\n}\n";
const HELLO_C: &str = "#include <stdio.h>\n\nint main(void) {\n  puts(\"hello\");\n}\n";

/// A program, and what it prints.
struct Source {
    file: &'static str,
    text: String,
    prints: String,
}

/// What a command does with a source.
#[derive(Clone, Copy)]
enum Effect {
    Builds(Target),
    Runs,
    Checks,
}

struct Contender<'a> {
    name: String,
    /// The command, up to its output and source.
    words: Vec<OsString>,
    effect: Effect,
    source: &'a Source,
}

struct Figures {
    name: String,
    seconds: f64,
    /// Known only if GNU `time` is installed.
    mebibytes: Option<f64>,
}

impl Bench<'_> {
    pub fn hello(&self) -> Result<()> {
        let source =
            |file, text: &str| Source { file, text: text.into(), prints: "hello\n".into() };
        let (xiom, c) = (source("main.xi", HELLO_XIOM), source("main.c", HELLO_C));
        let contenders = [Some(self.own("-O2", &xiom)), peer("tcc", &c), peer("gcc", &c)];
        let figures = self.compare(contenders.into_iter().flatten(), HELLO_ROUNDS)?;
        print_table("hello world", &figures[..1], &figures[1..]);
        Ok(())
    }

    pub fn compile(&self) -> Result<()> {
        let [xiom, c, go] = self.generate(LINES)?;
        let own = ["-O2", "-O0"].map(|level| self.own(level, &xiom));
        let peers = [peer("tcc", &c), peer("go build", &go)].into_iter().flatten();
        let figures = self.compare(own.into_iter().chain(peers), ROUNDS)?;
        print_table(&length_of(&xiom), &figures[..2], &figures[2..]);
        Ok(())
    }

    /// The other ways to call the compiler, each beside a plain build.
    pub fn commands(&self) -> Result<()> {
        let [xiom, ..] = self.generate(LINES)?;
        let with = |effect, arguments| Contender { effect, ..self.own(arguments, &xiom) };
        let mut contenders = vec![
            self.own("-O2", &xiom),
            with(Effect::Checks, "check"),
            with(Effect::Runs, "run"),
            self.own("-O2 -g", &xiom),
            self.own("-O0 -g", &xiom),
        ];
        match self.chain.for_target(Target::Windows).prepare_to_run() {
            Ok(()) => {
                contenders.push(with(Effect::Builds(Target::Windows), "--target x86_64-windows"));
            }
            Err(reason) => println!("skipped the Windows target: {reason}"),
        }
        let figures = self.compare(contenders, ROUNDS)?;
        print_table(&length_of(&xiom), &figures[1..], &figures[..1]);
        Ok(())
    }

    /// Ten times the lines, beside the usual number.
    pub fn scale(&self) -> Result<()> {
        let ([small, ..], [large, ..]) = (self.generate(LINES)?, self.generate(10 * LINES)?);
        for level in ["-O2", "-O0"] {
            let contenders = [&large, &small]
                .map(|source| Contender { name: length_of(source), ..self.own(level, source) });
            let figures = self.compare(contenders, ROUNDS)?;
            print_table(&format!("xiom {level}"), &figures[..1], &figures[1..]);
        }
        Ok(())
    }

    pub fn compile_self(&self) -> Result<()> {
        let mut lines = 0;
        for path in files::with_extension(&self.chain.root.join("selfhost"), "xi")? {
            lines += files::read_text(&path)?.lines().count();
        }
        print_heading(&format!("the compiler, {lines} lines"));
        for level in ["-O2", "-O0"] {
            let mut command = self.build_command(&self.chain.root.join(chain::ENTRY), "compiler");
            let mebibytes = self.weigh(command.arg(level))?;
            let seconds = medians(vec![Box::new(|| time(&mut command, None))], ROUNDS)?[0];
            let figures = Figures { name: format!("xiom {level}"), seconds, mebibytes };
            figures.print(&format!("{:.0} lines a second", lines as f64 / seconds));
        }
        Ok(())
    }

    /// One program in XIOM, C and Go. Its answer never comes from the compiler that is measured.
    fn generate(&self, lines: usize) -> Result<[Source; 3]> {
        let program = Program::generate(lines);
        let (c, reference) = (self.scratch.join("reference.c"), self.scratch.join("reference"));
        files::write(&c, program.text(Language::C))?;
        let compiler = if process::is_installed("tcc") { "tcc" } else { "cc" };
        time(Command::new(compiler).arg(&c).arg("-o").arg(&reference), None)?;
        let prints = process::output(&mut Command::new(reference))?;
        let forms =
            [("main.xi", Language::Xiom), ("main.c", Language::C), ("main.go", Language::Go)];
        Ok(forms.map(|(file, language)| Source {
            file,
            text: program.text(language),
            prints: prints.clone(),
        }))
    }

    fn own<'a>(&self, arguments: &str, source: &'a Source) -> Contender<'a> {
        let mut contender = Contender::new(&format!("xiom {arguments}"), source);
        contender.words[0] = self.xiom.clone().into();
        contender
    }

    fn compare<'a>(
        &self,
        contenders: impl IntoIterator<Item = Contender<'a>>,
        rounds: usize,
    ) -> Result<Vec<Figures>> {
        let program = &self.scratch.join("program.exe");
        let (mut figures, mut trials) = (Vec::new(), Vec::<Trial>::new());
        for Contender { name, words, effect, source } in contenders {
            let file = self.scratch.join(source.file);
            let mut command = Command::new(&words[0]);
            command.args(&words[1..]);
            if let Effect::Builds(_) = effect {
                command.arg("-o").arg(program);
            }
            // This build also warms the caches, Go's compiled library among them.
            files::write(&file, &source.text)?;
            let mebibytes = self.weigh(command.arg(&file))?;
            figures.push(Figures { name, seconds: 0.0, mebibytes });
            let mut round = 0;
            trials.push(Box::new(move || {
                // New text each time, so that no build cache has seen it.
                round += 1;
                files::write(&file, format!("{}// {} {round}\n", source.text, file.display()))?;
                files::remove(program)?;
                let prints = matches!(effect, Effect::Runs).then_some(&*source.prints);
                let seconds = time(&mut command, prints)?;
                if let Effect::Builds(target) = effect {
                    time(
                        &mut self.chain.for_target(target).program(program),
                        Some(&source.prints),
                    )?;
                }
                Ok(seconds)
            }));
        }
        for (row, seconds) in figures.iter_mut().zip(medians(trials, rounds)?) {
            row.seconds = seconds;
        }
        Ok(figures)
    }

    /// Runs a command once, and gives its peak memory if GNU `time` is there to tell.
    fn weigh(&self, command: &mut Command) -> Result<Option<f64>> {
        if !process::is_installed("time") {
            return time(command, None).map(|_| None);
        }
        let record = self.scratch.join("peak");
        time(&mut process::weighed(command, &record), None)?;
        process::peak_mebibytes(&record).map(Some)
    }
}

impl<'a> Contender<'a> {
    fn new(command: &str, source: &'a Source) -> Self {
        let words = command.split(' ').map(OsString::from).collect();
        Self { name: command.into(), words, effect: Effect::Builds(Target::HOST), source }
    }
}

fn peer<'a>(command: &str, source: &'a Source) -> Option<Contender<'a>> {
    let program = command.split(' ').next()?;
    if !process::is_installed(program) {
        println!("skipped, since it is not installed: {program}");
        return None;
    }
    Some(Contender::new(command, source))
}

fn length_of(source: &Source) -> String {
    format!("{} lines", source.text.lines().count())
}

fn print_heading(title: &str) {
    println!("\n{title:30}{:>10}{:>10}", "ms", "peak MiB");
}

/// Each of the `subjects` has its ratios to each of the `baselines`.
fn print_table(title: &str, subjects: &[Figures], baselines: &[Figures]) {
    print_heading(title);
    for subject in subjects {
        let ratios: Vec<_> = baselines.iter().map(|baseline| subject.over(baseline)).collect();
        subject.print(&ratios.join(", "));
    }
    baselines.iter().for_each(|baseline| baseline.print(""));
}

impl Figures {
    fn over(&self, other: &Self) -> String {
        let weights = self.mebibytes.zip(other.mebibytes);
        let memory = weights.map(|(own, theirs)| format!(" (memory {:.2})", own / theirs));
        format!(
            "{:.3} of {}{}",
            self.seconds / other.seconds,
            other.name,
            memory.unwrap_or_default()
        )
    }

    fn print(&self, remark: &str) {
        let peak = self.mebibytes.map_or("-".into(), |peak| format!("{peak:.1}"));
        println!("{:30}{:10.1}{peak:>10}  {remark}", self.name, self.seconds * 1e3);
    }
}

//! Times the toolchain beside its peers.
//!
//! Contenders take turns, and each figure is a median. Every program's output is checked, so a
//! wrong answer is an error and never a time. A ratio has XIOM on top: lower is better.

mod generate;
mod library;

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};

use self::generate::{Language, Program};
use crate::{
    chain::{self, Chain},
    files, process,
    target::Target,
};

const GENERATED_LINES: usize = 100_000;
const ROUNDS: usize = 5;

/// How long one run of a loop of blocks should last.
const LOOP_SECONDS: f64 = 0.25;

const HELLO_XIOM: &str = "use xiom.io;\n\nfn main() {\n  io.println(\"hello\");\n}\n";
const HELLO_C: &str = "#include <stdio.h>\n\nint main(void) {\n  puts(\"hello\");\n}\n";

/// Each mode of `blocks.xi`, and the mode of `peer.c` that it is set against.
const BLOCK_MODES: [(&str, &str); 4] = [
    ("plain", "plain"),
    ("confined", "sigsetjmp"),
    ("allocating", "sigsetjmp"),
    ("fault", "fault"),
];

/// One run, which gives its time in seconds.
type Trial<'a> = Box<dyn FnMut() -> Result<f64> + 'a>;

struct Bench<'a> {
    root: &'a Path,
    xiom: PathBuf,
    scratch: &'a Path,
}

/// One way to build a program.
struct Builder<'a> {
    name: &'a str,
    /// The command, up to `-o OUTPUT SOURCE`.
    words: Vec<&'a OsStr>,
    source: (&'a str, &'a str),
}

pub fn run(chain: &Chain, filter: &str) -> Result<()> {
    ensure!(chain.target == Target::Linux, "the benchmarks run on Linux only");
    chain.bootstrap()?;
    let scratch = tempfile::tempdir()?;
    let bench = Bench { root: &chain.root, xiom: chain.compiler(2), scratch: scratch.path() };
    let mut kernels = files::with_extension(&chain.root.join("bench/kernels"), "xi")?;
    kernels.retain(|kernel| format!("run/{}", stem(kernel)).contains(filter));
    let workloads = library::chosen(&chain.root, filter)?;
    let groups: [(bool, &dyn Fn() -> Result<()>); 6] = [
        ("hello".contains(filter), &|| bench.hello()),
        ("compile".contains(filter), &|| bench.compile()),
        ("self".contains(filter), &|| bench.compile_self()),
        (!kernels.is_empty(), &|| bench.kernels(&kernels)),
        (!workloads.is_empty(), &|| {
            library::run(bench.root, &bench.xiom, bench.scratch, &workloads)
        }),
        ("blocks".contains(filter), &|| bench.blocks()),
    ];
    ensure!(
        groups.iter().any(|(is_chosen, _)| *is_chosen),
        "no benchmark's name contains `{filter}`"
    );
    groups.iter().filter(|(is_chosen, _)| *is_chosen).try_for_each(|(_, measure)| measure())
}

impl Bench<'_> {
    fn xiom_builder<'a>(&'a self, name: &'a str, level: &'a str, text: &'a str) -> Builder<'a> {
        Builder {
            name,
            words: vec![self.xiom.as_os_str(), level.as_ref()],
            source: ("main.xi", text),
        }
    }

    fn hello(&self) -> Result<()> {
        let mut builders = vec![self.xiom_builder("xiom", "-O2", HELLO_XIOM)];
        builders.extend(peer("tcc", ("main.c", HELLO_C)));
        builders.extend(peer("gcc", ("main.c", HELLO_C)));
        self.compare_builds("hello world", &builders, "hello\n", 41)
    }

    fn compile(&self) -> Result<()> {
        let program = Program::generate(GENERATED_LINES);
        let [xiom, c, go] =
            [Language::Xiom, Language::C, Language::Go].map(|each| program.text(each));
        // The right answer never comes from the compiler that is measured.
        let (source, reference) =
            (self.scratch.join("reference.c"), self.scratch.join("reference"));
        files::write(&source, &c)?;
        let compiler = if process::is_installed("tcc") { "tcc" } else { "cc" };
        process::output(Command::new(compiler).arg(&source).arg("-o").arg(&reference))?;
        let expected = process::output(&mut Command::new(reference))?;

        let mut builders = vec![
            self.xiom_builder("xiom -O2", "-O2", &xiom),
            self.xiom_builder("xiom -O0", "-O0", &xiom),
        ];
        builders.extend(peer("tcc", ("main.c", &c)));
        builders.extend(peer("go build", ("main.go", &go)));
        self.compare_builds(
            &format!("{} lines", xiom.lines().count()),
            &builders,
            &expected,
            ROUNDS,
        )
    }

    fn compare_builds(
        &self,
        title: &str,
        builders: &[Builder],
        expected: &str,
        rounds: usize,
    ) -> Result<()> {
        let program = self.scratch.join("program");
        let mut peaks = Vec::new();
        let mut trials = Vec::<Trial>::new();
        for builder in builders {
            let source = self.scratch.join(builder.source.0);
            let mut command = Command::new(builder.words[0]);
            command.args(&builder.words[1..]).arg("-o").arg(&program).arg(&source);
            // This build also warms the caches, Go's compiled library among them.
            files::write(&source, builder.source.1)?;
            peaks.push(self.weigh(&mut command)?);
            let (program, mut round) = (&program, 0);
            trials.push(Box::new(move || {
                // New text each time, so that no build cache has seen it.
                round += 1;
                files::write(
                    &source,
                    format!("{}// {} {round}\n", builder.source.1, self.scratch.display()),
                )?;
                files::remove(program)?;
                let seconds = time(&mut command, None)?;
                time(&mut Command::new(program), Some(expected))?;
                Ok(seconds)
            }));
        }
        let times = medians(trials, rounds)?;
        println!("\n{title:16}{:>12}{:>12}  ratios", "ms", "peak MiB");
        let rows: Vec<_> = builders.iter().map(|builder| builder.name).zip(times).collect();
        for ((name, seconds), peak) in rows.iter().zip(peaks) {
            let peers = rows
                .iter()
                .filter(|(peer, _)| name.starts_with("xiom") && !peer.starts_with("xiom"));
            let ratios: Vec<_> =
                peers.map(|(peer, other)| format!("{:.3} of {peer}", seconds / other)).collect();
            println!("{name:16}{:12.1}{peak:>12}  {}", seconds * 1e3, ratios.join(", "));
        }
        Ok(())
    }

    /// Runs a command once, and gives its peak memory if GNU `time` is there to tell.
    fn weigh(&self, command: &mut Command) -> Result<String> {
        if !process::is_installed("time") {
            return time(command, None).map(|_| "-".into());
        }
        let record = self.scratch.join("peak");
        time(&mut process::weighed(command, &record), None)?;
        Ok(format!("{:.1}", process::peak_mebibytes(&record)?))
    }

    fn compile_self(&self) -> Result<()> {
        println!("\n{:16}{:>12}{:>12}", "the compiler", "ms", "peak MiB");
        for level in ["-O2", "-O0"] {
            let mut command = self.build_command(&self.root.join(chain::ENTRY), "compiler");
            let peak = self.weigh(command.arg(level))?;
            let seconds = medians(vec![Box::new(|| time(&mut command, None))], ROUNDS)?[0];
            println!("xiom {level:11}{:12.1}{peak:>12}", seconds * 1e3);
        }
        Ok(())
    }

    fn build_command(&self, source: &Path, output: &str) -> Command {
        let mut command = Command::new(&self.xiom);
        command.arg(source).arg("-o").arg(self.scratch.join(output));
        command
    }

    fn build_c(&self, source: &Path, output: &str, flags: &[&OsStr]) -> Result<PathBuf> {
        let output = self.scratch.join(output);
        process::output(
            Command::new("cc").arg("-O2").arg(source).args(flags).arg("-o").arg(&output),
        )?;
        Ok(output)
    }

    fn build_twin(&self, program: &Path) -> Result<PathBuf> {
        let (rust, output) = (program.with_extension("rs"), self.scratch.join("twin"));
        if !rust.exists() {
            return self.build_c(&program.with_extension("c"), "twin", &["-lm".as_ref()]);
        }
        process::output(
            Command::new("rustc").args(["-O", "--edition=2021", "-o"]).args([&output, &rust]),
        )?;
        Ok(output)
    }

    fn kernels(&self, kernels: &[PathBuf]) -> Result<()> {
        println!("\n{:16}{:>12}{:>12}{:>12}", "kernel", "xiom ms", "twin ms", "ratio");
        let mut product = 1.0;
        for kernel in kernels {
            let expected = files::read_text(&kernel.with_extension("out"))?;
            process::output(&mut self.build_command(kernel, "kernel"))?;
            let twin = self.build_twin(kernel)?;
            let trial = |program| timed_run(Command::new(program), &expected);
            let times = medians(vec![trial(self.scratch.join("kernel")), trial(twin)], ROUNDS)?;
            let ratio = times[0] / times[1];
            println!(
                "{:16}{:12.1}{:12.1}{ratio:12.2}",
                stem(kernel),
                times[0] * 1e3,
                times[1] * 1e3
            );
            product *= ratio;
        }
        println!("{:40}{:12.2}", "geometric mean", product.powf(1.0 / kernels.len() as f64));
        Ok(())
    }

    /// Both programs call the very same machine code.
    fn blocks(&self) -> Result<()> {
        let folder = self.root.join("bench/blocks");
        let callee =
            self.build_c(&folder.join("blocks.c"), "blocks.o", &["-c".as_ref(), "-fPIC".as_ref()])?;
        let peer = self.build_c(&folder.join("peer.c"), "peer", &[callee.as_os_str()])?;
        let mut build = self.build_command(&folder.join("blocks.xi"), "blocks");
        process::output(build.arg(&callee).arg("--enable-unsafe-direct"))?;
        let own = self.scratch.join("blocks");
        println!("\n{:16}{:>12}{:>12}{:>12}{:>12}", "block", "xiom ns", "C mode", "C ns", "ratio");
        for (mode, peer_mode) in BLOCK_MODES {
            let times =
                medians(vec![loop_trial(&own, mode)?, loop_trial(&peer, peer_mode)?], ROUNDS)?;
            let (ours, theirs) = (times[0] * 1e9, times[1] * 1e9);
            println!("{mode:16}{ours:12.2}{peer_mode:>12}{theirs:12.2}{:12.3}", ours / theirs);
        }
        Ok(())
    }
}

fn peer<'a>(name: &'a str, source: (&'a str, &'a str)) -> Option<Builder<'a>> {
    let words: Vec<_> = name.split(' ').collect();
    if !process::is_installed(words[0]) {
        println!("skipped, since it is not installed: {}", words[0]);
        return None;
    }
    Some(Builder { name, words: words.into_iter().map(OsStr::new).collect(), source })
}

/// Gives the time of one iteration, from a run that lasts about `LOOP_SECONDS`.
fn loop_trial<'a>(program: &'a Path, mode: &'a str) -> Result<Trial<'a>> {
    let time_each = move |count: u64| -> Result<f64> {
        let sum = match mode {
            "fault" => count,
            // Each iteration also adds its index modulo 4.
            "allocating" => count * (count + 1) / 2 + 6 * (count / 4) + (0..count % 4).sum::<u64>(),
            _ => count * (count + 1) / 2,
        };
        let seconds = time(
            Command::new(program).args([mode, &count.to_string()]),
            Some(&format!("{sum}\n")),
        )?;
        Ok(seconds / count as f64)
    };
    let mut count = 1000;
    while time_each(count)? * (count as f64) < LOOP_SECONDS / 10.0 {
        count *= 10;
    }
    let count = ((LOOP_SECONDS / time_each(count)?) as u64).clamp(1000, 1_000_000_000);
    Ok(Box::new(move || time_each(count)))
}

fn timed_run(mut command: Command, expected: &str) -> Trial<'_> {
    Box::new(move || time(&mut command, Some(expected)))
}

/// Waits directly, since the polling of a time limit would blur short times.
fn time(command: &mut Command, expected: Option<&str>) -> Result<f64> {
    let start = Instant::now();
    let output = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(
        output.status.success(),
        "{command:?} failed\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    ensure!(
        expected.is_none_or(|text| text.as_bytes() == output.stdout),
        "{command:?} gave the wrong output"
    );
    Ok(seconds)
}

fn medians(mut trials: Vec<Trial>, rounds: usize) -> Result<Vec<f64>> {
    let mut samples = vec![Vec::new(); trials.len()];
    for _ in 0..rounds {
        for (trial, times) in trials.iter_mut().zip(&mut samples) {
            times.push(trial()?);
        }
    }
    samples.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
    Ok(samples.iter().map(|times| times[rounds / 2]).collect())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

//! Times the programs in `bench/kernels` beside their twins in C or Rust.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use super::{Bench, ROUNDS, Trial, medians, on_one_processor, stem, time};
use crate::{files, process};

impl Bench<'_> {
    /// A twin in C is built by `cc` and then, if that is installed, by `clang`.
    fn build_twins(&self, program: &Path) -> Result<Vec<PathBuf>> {
        let (rust, c) = (program.with_extension("rs"), program.with_extension("c"));
        let build = |compiler: &str, source: &Path, flags: [&str; 2]| {
            let output = self.scratch.join(compiler);
            process::output(Command::new(compiler).arg(source).args(flags).arg("-o").arg(&output))?;
            Ok(output)
        };
        if rust.exists() {
            return Ok(vec![build("rustc", &rust, ["-O", "--edition=2021"])?]);
        }
        let compilers = ["cc", "clang"].into_iter().filter(|name| process::is_installed(name));
        compilers.map(|compiler| build(compiler, &c, ["-O2", "-lm"])).collect()
    }

    pub fn kernels(&self, kernels: &[PathBuf]) -> Result<()> {
        let heading = ["xiom ms", "twin ms", "ratio", "clang ms", "ratio"];
        println!("\n{:16}{}", "kernel", heading.map(|word| format!("{word:>10}")).concat());
        let mut logarithms = [Vec::new(), Vec::new()];
        for kernel in kernels {
            let expected = files::read_text(&kernel.with_extension("out"))?;
            process::output(&mut self.build_command(kernel, "kernel"))?;
            let programs = [vec![self.scratch.join("kernel")], self.build_twins(kernel)?].concat();
            let trials =
                programs.iter().map(|program| timed_run(on_one_processor(program), &expected));
            let times = medians(trials.collect(), ROUNDS)?;
            print!("{:16}{:10.1}", stem(kernel), times[0] * 1e3);
            for (seconds, column) in times[1..].iter().zip(&mut logarithms) {
                print!("{:10.1}{:10.2}", seconds * 1e3, times[0] / seconds);
                column.push((times[0] / seconds).ln());
            }
            println!();
        }
        print!("{:26}", "geometric mean");
        for column in logarithms.iter().filter(|column| !column.is_empty()) {
            print!("{:20.2}", (column.iter().sum::<f64>() / column.len() as f64).exp());
        }
        println!();
        Ok(())
    }
}

fn timed_run(mut command: Command, expected: &str) -> Trial<'_> {
    Box::new(move || time(&mut command, Some(expected)))
}

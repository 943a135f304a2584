//! Times the programs in `bench/kernels` beside their twins in C or Rust.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use super::{Bench, ROUNDS, Trial, medians, stem, time};
use crate::{files, process};

impl Bench<'_> {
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

    pub fn kernels(&self, kernels: &[PathBuf]) -> Result<()> {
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
}

fn timed_run(mut command: Command, expected: &str) -> Trial<'_> {
    Box::new(move || time(&mut command, Some(expected)))
}

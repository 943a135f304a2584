//! The chain of compilers: stage 0 builds stage 1, which builds stage 2, which builds stage 3.
//!
//! Beside each stage lies a stamp, with hashes of all that went into it and of what came out. A
//! step is skipped while its stamp is still true.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, bail, ensure};

use crate::{compare, files, process, target::Target, wine};

/// What the compiler needs beside it, in `lib/xiom`.
pub const LIBRARY_FOLDERS: [&str; 3] = ["asm", "runtime", "stdlib"];
const COMPILER_FOLDER: &str = "selfhost";

pub const ENTRY: &str = "selfhost/main.xi";
pub const RELEASE_FLAGS: [&str; 2] = ["-O2", "--strict"];

pub struct Chain {
    pub root: PathBuf,
    pub target: Target,
    stage0: PathBuf,
}

impl Chain {
    pub fn new(root: &Path, target: Target) -> Result<Self> {
        let root = std::path::absolute(root)?;
        ensure!(root.join(COMPILER_FOLDER).is_dir(), "{} is not a XIOM checkout", root.display());
        ensure!(target == Target::HOST || cfg!(unix), "Linux programs cannot run on this system");
        let stage0 = env::current_exe()?.with_file_name(Target::HOST.executable("xiom-stage0"));
        Ok(Self { root, target, stage0 })
    }

    pub fn for_target(&self, target: Target) -> Self {
        Self { root: self.root.clone(), target, stage0: self.stage0.clone() }
    }

    fn folder(&self) -> &'static Path {
        Path::new(if self.target == Target::Linux { "build" } else { "build/windows" })
    }

    fn stage_folder(&self, stage: u8) -> PathBuf {
        self.folder().join(format!("stage{stage}"))
    }

    /// From the root, so that it means the same to a program under Wine.
    fn relative_compiler(&self, stage: u8) -> PathBuf {
        self.stage_folder(stage).join("bin").join(self.target.executable("xiom"))
    }

    pub fn compiler(&self, stage: u8) -> PathBuf {
        if stage == 0 { self.stage0.clone() } else { self.root.join(self.relative_compiler(stage)) }
    }

    /// What a shell on this machine runs a stage by.
    pub fn launcher(&self, stage: u8) -> PathBuf {
        if self.target == Target::HOST {
            return self.compiler(stage);
        }
        self.root.join(self.stage_folder(stage)).join("xiom")
    }

    /// Writes the script that runs a stage under Wine.
    pub fn write_launcher(&self, stage: u8) -> Result<()> {
        let path = self.launcher(stage);
        files::write(&path, "#!/bin/sh\nexec wine \"${0%/*}/bin/xiom.exe\" \"$@\"\n")?;
        Ok(fs::set_permissions(path, self.compiler(0).metadata()?.permissions())?)
    }

    /// A command that runs a program built for this chain's target.
    pub fn program(&self, path: &Path) -> Command {
        if self.target == Target::HOST {
            return Command::new(path);
        }
        let mut command = wine::command("wine");
        command.arg(path);
        command
    }

    /// A command that runs a stage in the root folder.
    pub fn command(&self, stage: u8) -> Command {
        if stage == 0 {
            return self.host_command(0);
        }
        let mut command = self.program(&self.compiler(stage));
        command.current_dir(&self.root);
        command
    }

    /// Like `command`, but runs this machine's own stage, and asks it for this chain's target.
    pub fn host_command(&self, stage: u8) -> Command {
        let mut command = Command::new(self.for_target(Target::HOST).compiler(stage));
        command.current_dir(&self.root).args(self.target.flags());
        if stage == 0 {
            command.arg("--root").arg(&self.root);
        }
        command
    }

    /// Builds all three stages, and requires the fixed point.
    pub fn bootstrap(&self) -> Result<()> {
        self.build_up_to(3)?;
        let (second, third) = (self.compiler(2), self.compiler(3));
        let bytes = files::read(&second)?;
        if bytes != files::read(&third)? {
            compare::report(&second, &third, false)?;
            bail!("stages 2 and 3 differ");
        }
        println!("stages 2 and 3 are the same\nSHA-256 {}", files::sha256(&bytes));
        if self.target == Target::Linux {
            files::link(&self.root.join("build/xiom"), Path::new("stage2/bin/xiom"))?;
        }
        Ok(())
    }

    pub fn build_up_to(&self, last: u8) -> Result<()> {
        self.prepare_to_run()?;
        let sources = self.hash_sources()?;
        (1..=last).try_for_each(|stage| self.build(stage, &sources))
    }

    pub fn prepare_to_run(&self) -> Result<()> {
        if self.target == Target::HOST { Ok(()) } else { wine::start_server() }
    }

    fn source_folders() -> impl Iterator<Item = &'static str> {
        LIBRARY_FOLDERS.into_iter().chain([COMPILER_FOLDER])
    }

    fn hash_sources(&self) -> Result<String> {
        let mut listing = String::new();
        for folder in Self::source_folders() {
            for file in files::below(&self.root.join(folder))? {
                let name = file.strip_prefix(&self.root)?.display();
                listing += &format!("{} {name}\n", files::sha256(&files::read(&file)?));
            }
        }
        Ok(files::sha256(listing.as_bytes()))
    }

    fn build(&self, stage: u8, sources: &str) -> Result<()> {
        self.link_library(stage)?;
        let (output, name) = (self.compiler(stage), self.relative_compiler(stage));
        let builder = files::sha256(&files::read(&self.compiler(stage - 1))?);
        let stamp_path = self.root.join(self.stage_folder(stage)).join("stamp");
        let stamp = || -> Result<String> {
            let output = files::sha256(&files::read(&output)?);
            Ok(format!("sources {sources}\nbuilder {builder}\noutput {output}\n"))
        };
        if stamp().is_ok_and(|stamp| fs::read_to_string(&stamp_path).is_ok_and(|old| old == stamp))
        {
            println!("stage {stage}  up to date  {}", name.display());
            return Ok(());
        }
        let start = Instant::now();
        fs::create_dir_all(output.with_file_name(""))?;
        let mut command = self.command(stage - 1);
        command.arg(ENTRY).arg("-o").arg(&name);
        if stage > 1 {
            command.args(RELEASE_FLAGS);
        }
        process::show(&mut command).with_context(|| format!("cannot build stage {stage}"))?;
        files::write(&stamp_path, stamp()?)?;
        println!("stage {stage}  {:8.2} s  {}", start.elapsed().as_secs_f64(), name.display());
        Ok(())
    }

    /// The links are relative, so that the checkout can be moved.
    fn link_library(&self, stage: u8) -> Result<()> {
        let library = self.stage_folder(stage).join("lib/xiom");
        let to_root: PathBuf = library.components().map(|_| "..").collect();
        Self::source_folders().try_for_each(|name| {
            files::link(&self.root.join(&library).join(name), &to_root.join(name))
        })
    }
}

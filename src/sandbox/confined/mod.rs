//! Confinement on Linux, without privileges.
//!
//! Landlock decides which files a program can open ([`files`]), and a seccomp filter which system calls it can make
//! ([`filter`]). [`launch`] starts a process behind both. One thread then follows every process of the run with ptrace
//! ([`tracer`]), while the calling thread collects the output and measures what the run uses ([`watch`]).

mod files;
mod filter;
mod kernel;
mod launch;
mod scratch_meter;
mod tracer;
mod watch;

use std::{
    io,
    path::{Path, PathBuf},
};

use self::{files::FileRules, launch::LaunchError};
use super::{
    Limits,
    process::{Job, Output},
};

pub struct Walls {
    files: FileRules,
    filter: seccompiler::BpfProgram,
}

impl Walls {
    /// Fails with the reason why this system cannot confine.
    pub fn new(private: &[PathBuf]) -> Result<Self, String> {
        if !files::has_landlock() {
            return Err("its kernel lacks Landlock (Linux 5.13 or later), or has it switched off".into());
        }
        if !Path::new("/proc/self/status").exists() {
            return Err("/proc is not mounted, so memory cannot be measured".into());
        }
        let filter = filter::compile(files::can_scope_signals()).map_err(|error| error.to_string())?;
        let walls = Self { files: FileRules::new(private), filter };
        walls.rehearse()?;
        Ok(walls)
    }

    /// The walls as they are on a kernel whose Landlock does not know signals.
    #[cfg(test)]
    pub fn without_signal_scope() -> Self {
        Self { files: FileRules::new(&[]), filter: filter::compile(false).unwrap() }
    }

    pub fn execute(&self, job: &Job) -> io::Result<Output> {
        watch::execute(self, job)
    }

    /// Takes every step of a start with a program that cannot be run, since a container may forbid any of them.
    fn rehearse(&self) -> Result<(), String> {
        let job = Job {
            program: Path::new(""),
            arguments: &[],
            stdin: &[],
            scratch: Path::new("/"),
            toolchain: &[],
            build: None,
            limits: Limits::DEFAULT,
        };
        match launch::rehearse(self, &job) {
            Ok(()) | Err(LaunchError { step: launch::EXECUTE, .. }) => Ok(()),
            Err(error) => Err(error.to_string()),
        }
    }
}

//! The only place that builds or starts a problem's programs. `docs/reference/sandbox.md` describes the walls.
//!
//! [`Sandbox::build`] turns [`Sources`] into an [`Executable`], which can be [run](Executable::run) many times and
//! from many threads. Every call blocks, so it belongs on a worker thread.

mod build;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "unsupported.rs"
)]
mod confined;
mod converters;
mod ending;
mod folders;
mod language;
mod limits;
mod process;
mod run;
#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests;
mod tools;
mod trusted;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

pub use self::{
    build::{BUILD_OPTIONS, BUILD_SCRIPT, BuildFailure, Sources},
    ending::Ending,
    language::{is_program, missing_tool},
    limits::Limits,
    run::{Argument, Executable, Finished, Run},
    tools::MissingTool,
};
use self::{
    confined::Walls,
    folders::Folders,
    process::{Job, Output},
};
use crate::foundation::error::{Error, Kind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    Confined,
    /// Programs have all the rights of the judge, as `--trust-programs` asks.
    Trusted,
}

/// Clones share their folders, so cloning is cheap.
#[derive(Clone)]
pub struct Sandbox(Arc<Shared>);

struct Shared {
    folders: Folders,
    trust: Trust,
    private: Vec<PathBuf>,
    /// The walls, or the reason why this system has none. They are tried when first needed.
    walls: OnceLock<Result<Walls, String>>,
}

impl Sandbox {
    /// Keeps builds and scratch folders under `root`, and sweeps away what a killed judge left there.
    ///
    /// `private` names files and folders, such as the database, that must stay unreadable even if they lie among a
    /// toolchain's files. The home folder and `root` are always private.
    ///
    /// This succeeds on a system that cannot confine, since a judge without programs works there.
    pub fn new(root: &Path, trust: Trust, private: &[&Path]) -> Result<Self> {
        let folders = Folders::open(root).map_err(|error| Error::from(error).at(root.display()))?;
        let mut private: Vec<PathBuf> = private.iter().map(PathBuf::from).collect();
        private.push(root.to_owned());
        private.extend(std::env::home_dir());
        Ok(Self(Arc::new(Shared { folders, trust, private, walls: OnceLock::new() })))
    }

    pub fn trust(&self) -> Trust {
        self.0.trust
    }

    /// Fails, saying why, if programs are to be confined and this system cannot do it. Every build asks this too.
    pub fn check_available(&self) -> Result<()> {
        self.walls().map(drop)
    }

    /// Builds the program whose main file is `main_path` among `sources`, or finds it in the cache.
    pub fn build(&self, sources: &Sources, main_path: &str) -> Result<Executable, BuildFailure> {
        self.check_available()?;
        let build = build::Build::plan(self, sources, main_path)?;
        build.ensure(self)?;
        Ok(Executable::new(self.clone(), build))
    }

    fn walls(&self) -> Result<Option<&Walls>> {
        if self.0.trust == Trust::Trusted {
            return Ok(None);
        }
        let walls = self.0.walls.get_or_init(|| Walls::new(&self.0.private));
        walls.as_ref().map(Some).map_err(|reason| refusal(reason))
    }

    fn execute(&self, job: &Job) -> Result<Output> {
        let output = match self.walls()? {
            Some(walls) => walls.execute(job),
            None => trusted::execute(job),
        };
        output.map_err(|error| Error::from(error).at(format_args!("cannot run {}", job.program.display())))
    }
}

fn refusal(reason: &str) -> Error {
    let advice = "If you trust this problem's programs with all your files, add --trust-programs to run them anyway.";
    Error::new(Kind::Unavailable, format!("This system cannot confine a problem's programs: {reason}. {advice}"))
}

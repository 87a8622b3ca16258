//! One of a problem's programs: built when first needed, run in the sandbox, and named when it fails.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bytesize::ByteSize;

use super::sources;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::message::{Message, msg};
use crate::sandbox::{Argument, BuildFailure, Ending, Executable, Finished, Limits, Run, Sandbox, Sources};

/// So much of what a failed program printed is quoted, in bytes.
const LONGEST_LAST_WORDS: usize = 2000;

pub struct ConfinedProgram {
    path: String,
    /// Of the whole problem.
    sources: Arc<Sources>,
    sandbox: Sandbox,
    limits: Limits,
    built: Mutex<Option<Executable>>,
    longest_run_ms: AtomicU64,
}

impl ConfinedProgram {
    pub fn new(path: &str, sources: Arc<Sources>, sandbox: Sandbox, limits: Limits) -> Self {
        Self {
            path: path.to_owned(),
            sources,
            sandbox,
            limits,
            built: Mutex::new(None),
            longest_run_ms: AtomicU64::new(0),
        }
    }

    /// A program of one file that belongs to no folder.
    pub fn alone(file_name: &str, source: &[u8], sandbox: Sandbox) -> Self {
        let sources = Sources::from([(file_name.to_owned(), source.into())]);
        Self::new(file_name, Arc::new(sources), sandbox, Limits::DEFAULT)
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// A failure is not cached, so that the next call finds a machine that has been mended.
    pub fn build(&self) -> Result<Executable> {
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(executable) = &*built {
            return Ok(executable.clone());
        }
        let executable = self
            .sandbox
            .build(&sources::of_program(&self.sources, &self.path), &self.path)
            .map_err(|failure| self.unbuilt(failure))?;
        Ok(built.insert(executable).clone())
    }

    /// It answers no while a build is under way.
    pub fn is_built(&self) -> bool {
        self.built.try_lock().is_ok_and(|built| built.is_some())
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The most processor time that a run has taken which ended by itself.
    pub fn longest_run(&self) -> Duration {
        Duration::from_millis(self.longest_run_ms.load(Relaxed))
    }

    /// Whatever the program does is an ending. An error means that it could not be run.
    pub(super) fn start(&self, arguments: &[Argument<'_>], stdin: &[u8], files: &[(&str, &[u8])]) -> Result<Finished> {
        let finished = self.build()?.run(Run { arguments, stdin, files, limits: self.limits })?;
        if matches!(finished.ending, Ending::Exited(_)) {
            self.longest_run_ms.fetch_max(finished.cpu_time.as_millis() as u64, Relaxed);
        }
        Ok(finished)
    }

    pub fn run_with<'a>(&self, words: impl Iterator<Item = &'a str>, stdin: &[u8]) -> Result<Vec<u8>> {
        self.output(&Vec::from_iter(words.map(Argument::Text)), stdin, &[])
    }

    /// What it prints, if it ends well.
    pub(super) fn output(&self, arguments: &[Argument<'_>], stdin: &[u8], files: &[(&str, &[u8])]) -> Result<Vec<u8>> {
        let finished = self.start(arguments, stdin, files)?;
        if finished.ending.is_success() {
            return Ok(finished.stdout);
        }
        Err(self.failure(describe(finished.ending), &finished.stderr))
    }

    /// `what` continues a sentence that begins with the program's name.
    pub(super) fn failure(&self, what: Message, printed: &str) -> Error {
        let printed = printed.trim_end();
        let last_words = &printed[printed.ceil_char_boundary(printed.len().saturating_sub(LONGEST_LAST_WORDS))..];
        let failure = match last_words {
            "" => msg!("program-failed"),
            _ => msg!("program-failed-saying", words = last_words),
        };
        Error::new(Kind::ProgramFailed, failure.with("program", &self.path).with_message("what", what))
    }

    fn unbuilt(&self, failure: BuildFailure) -> Error {
        match failure {
            BuildFailure::MissingTool(tool) => {
                let missing =
                    msg!("tool-missing", program = self.path, language = tool.language, command = tool.command);
                Error::new(Kind::ProgramFailed, missing)
            }
            // A compiler's first complaint is the one that matters.
            BuildFailure::Compiler { ending, messages } => {
                let what = match ending {
                    Ending::Exited(_) => msg!("ending-does-not-compile"),
                    _ => msg!("ending-compiler").with_message("what", describe(ending)),
                };
                self.failure(what, &messages[..messages.floor_char_boundary(LONGEST_LAST_WORDS)])
            }
            BuildFailure::Other(error) => Error::new(Kind::ProgramFailed, error.at(&self.path).message),
        }
    }
}

pub(super) fn describe(ending: Ending) -> Message {
    match ending {
        Ending::Exited(status) => msg!("ending-exited", status = status),
        Ending::Signal(6) => msg!("ending-aborted"),
        Ending::Signal(8) => msg!("ending-arithmetic"),
        Ending::Signal(11) => msg!("ending-segmentation"),
        Ending::Signal(signal) => msg!("ending-signal", signal = signal),
        Ending::CpuTime(limit) => msg!("ending-time", seconds = limit.as_secs_f64()),
        Ending::WallTime(limit) => msg!("ending-waiting", seconds = limit.as_secs_f64()),
        Ending::Memory(limit) => msg!("ending-memory", limit = ByteSize(limit)),
        Ending::Output(limit) => msg!("ending-output", limit = ByteSize(limit)),
        Ending::Scratch(limit) => msg!("ending-scratch", limit = ByteSize(limit)),
        Ending::Files(limit) => msg!("ending-files", limit = limit),
        Ending::Processes(limit) => msg!("ending-processes", limit = limit),
    }
}

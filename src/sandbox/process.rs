//! What the confined and the trusted way to start a process have in common.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{Ending, Limits};

const KEPT_OF_STDERR: usize = 16 * 1024;

/// One start of a compiler or a program.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only the walls need to know what can be read"))]
pub struct Job<'a> {
    pub program: &'a Path,
    pub arguments: &'a [OsString],
    pub stdin: &'a [u8],
    /// The working folder, and the only one that can be written.
    pub scratch: &'a Path,
    /// The files and folders of the language's tools, beyond the system's own.
    pub toolchain: &'a [PathBuf],
    /// The folder of the program's own files.
    pub build: Option<&'a Path>,
    pub limits: Limits,
}

impl Job<'_> {
    pub fn environment(&self) -> Vec<(&'static str, OsString)> {
        vec![
            ("TMPDIR", self.scratch.into()),
            ("LC_ALL", "C.UTF-8".into()),
            ("PYTHONUTF8", "1".into()),
            // Python otherwise orders a set of strings anew in each run, so that a seed would not repeat.
            ("PYTHONHASHSEED", "0".into()),
            // NumPy otherwise starts a thread for each core, which passes the limit on a large machine.
            ("OPENBLAS_NUM_THREADS", "1".into()),
        ]
    }
}

pub struct Output {
    pub ending: Ending,
    pub printed: Printed,
    pub cpu_time: Duration,
}

#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

/// The start of standard output and the end of standard error.
pub struct Printed {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    stdout_limit: u64,
}

impl Printed {
    pub fn new(limits: &Limits) -> Self {
        Self { stdout: Vec::new(), stderr: Vec::new(), stdout_limit: limits.output }
    }

    /// Fails with the ending that is due when standard output passes its limit.
    pub fn push(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Ending> {
        match stream {
            Stream::Stdout => {
                let room = self.stdout_limit - self.stdout.len() as u64;
                let kept = room.min(bytes.len() as u64) as usize;
                self.stdout.extend_from_slice(&bytes[..kept]);
                if kept < bytes.len() {
                    return Err(Ending::Output(self.stdout_limit));
                }
            }
            Stream::Stderr => {
                self.stderr.extend_from_slice(bytes);
                let excess = self.stderr.len().saturating_sub(KEPT_OF_STDERR);
                self.stderr.drain(..excess);
            }
        }
        Ok(())
    }
}

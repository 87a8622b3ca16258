//! How a run ended.

use std::{fmt, process::ExitStatus, time::Duration};

use bytesize::ByteSize;

/// An ending that a limit caused carries that limit. The text of each follows a program's name: "gen.py crashed…".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only the sandbox finds out most of these"))]
pub enum Ending {
    Exited(i32),
    Signal(i32),
    CpuTime(Duration),
    WallTime(Duration),
    Memory(u64),
    Output(u64),
    Scratch(u64),
    Files(usize),
    Processes(usize),
}

impl Ending {
    pub fn is_success(self) -> bool {
        self == Self::Exited(0)
    }
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Self::Signal(signal);
        }
        Self::Exited(status.code().unwrap_or(-1))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(0) => write!(f, "finished"),
            Self::Exited(status) => write!(f, "ended with exit status {status}"),
            Self::Signal(signal) => write!(f, "{} (signal {signal})", meaning_of_signal(signal)),
            Self::CpuTime(limit) => write!(f, "used more than {} s of processor time", limit.as_secs_f64()),
            Self::WallTime(limit) => write!(f, "had not finished after {} s", limit.as_secs_f64()),
            Self::Memory(limit) => write!(f, "used more than {} of memory", ByteSize(limit)),
            Self::Output(limit) => write!(f, "printed more than {}", ByteSize(limit)),
            Self::Scratch(limit) => write!(f, "wrote more than {} of files", ByteSize(limit)),
            Self::Files(limit) => write!(f, "made more than {limit} files and folders"),
            Self::Processes(limit) => write!(f, "had more than {limit} processes and threads at once"),
        }
    }
}

/// These signals have the same numbers on Linux and macOS.
fn meaning_of_signal(signal: i32) -> &'static str {
    match signal {
        4 | 5 => "crashed on an illegal instruction, as when a function lacks its return",
        6 => "aborted, as after a failed assertion or an uncaught exception",
        8 => "crashed in arithmetic, as when dividing by zero",
        9 => "was killed, perhaps because the machine ran out of memory",
        11 => "crashed with a segmentation fault, as after an index out of range or too deep a recursion",
        _ => "was ended by a signal",
    }
}

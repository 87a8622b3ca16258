//! Runs the user's own program on an input, unconfined, as their shell would. Only the command line does this.

use std::ffi::OsString;
use std::io::{Seek, Write};
use std::process::Stdio;
use std::time::Duration;

use tokio::io::AsyncReadExt;

use super::process;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::text;
use crate::foundation::time::{duration_text, parse_duration};
use crate::grading::stress::Ending;

const LAST_WORDS: usize = 2000;

#[derive(Clone, Copy, clap::Args)]
pub struct Limits {
    /// For each run of a program
    #[arg(long, default_value = "10s", value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: i64,
    /// What a program may print in one run
    #[arg(long, default_value = "32MiB", value_name = "SIZE", value_parser = super::serve::upload_limit)]
    pub max_output: u64,
}

impl Limits {
    pub fn describe(self, ending: &Ending) -> String {
        match ending {
            Ending::Printed(_) => "wrong answer".into(),
            Ending::Crashed(how) => format!("crash: {how}"),
            Ending::TimedOut => format!("time-out: still running after {}", duration_text(self.time_limit)),
            Ending::Flooded => format!("too much output: more than {}", bytesize::ByteSize(self.max_output)),
        }
    }
}

/// Ends a program's whole process group when dropped, however we come to leave.
struct Group(#[cfg_attr(not(unix), expect(dead_code))] Option<u32>);

impl Group {
    fn kill(&self) {
        #[cfg(unix)]
        if let Some(id) = self.0.and_then(|id| rustix::process::Pid::from_raw(id as i32)) {
            rustix::process::kill_process_group(id, rustix::process::Signal::KILL).ok();
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}

/// `command` is the program and its arguments.
pub async fn run(command: &[OsString], input: &[u8], limits: Limits) -> Result<Ending> {
    let (program, arguments) = command.split_first().ok_or_else(|| Error::invalid("the command is empty"))?;
    // A file, not a pipe, so that a program that reads nothing blocks nobody.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let mut child = tokio::process::Command::new(program);
    child.args(arguments).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    child.env_remove("OUTJUDGE_TOKEN");
    // On Windows, Python would otherwise read and print in the system's own encoding, such as Big5.
    child.env("PYTHONUTF8", "1");
    #[cfg(unix)]
    child.process_group(0);
    let mut child =
        child.spawn().map_err(|error| Error::from(error).at(format!("cannot run {}", program.display())))?;
    let group = Group(child.id());
    let no_pipe = || Error::internal("the pipes are missing");
    let stdout = child.stdout.take().ok_or_else(no_pipe)?;
    let mut stderr = child.stderr.take().ok_or_else(no_pipe)?;

    let printed = async {
        let mut output = Vec::new();
        stdout.take(limits.max_output + 1).read_to_end(&mut output).await?;
        if output.len() as u64 > limits.max_output { Err(std::io::ErrorKind::FileTooLarge.into()) } else { Ok(output) }
    };
    let last_words = async {
        let mut words = Vec::new();
        while stderr.read_buf(&mut words).await? > 0 {
            words.drain(..words.len().saturating_sub(LAST_WORDS));
            words.reserve(1 << 16);
        }
        Ok(words)
    };
    // What it left running would keep the pipes open.
    let exit = async { child.wait().await.inspect(|_| group.kill()) };
    let finished = async { tokio::try_join!(printed, last_words, exit) };
    let time_limit = Duration::from_millis(limits.time_limit.unsigned_abs());
    Ok(match tokio::time::timeout(time_limit, finished).await {
        Err(_) => Ending::TimedOut,
        Ok(Err(error)) if error.kind() == std::io::ErrorKind::FileTooLarge => Ending::Flooded,
        Ok(Err(error)) => return Err(error.into()),
        Ok(Ok((output, _, status))) if status.success() => Ending::Printed(output),
        Ok(Ok((_, words, status))) => {
            Ending::Crashed(format!("{status}\n{}", text::decode(&words)).trim_end().to_owned())
        }
    })
}

/// A program in a group of its own does not get the terminal's signals, so we have to end it.
pub async fn until_interrupted<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let stop = process::stop_signal()?;
    let quit = process::quit_key()?;
    tokio::select! {
        outcome = work => return outcome,
        () = stop => {}
        () = quit => {}
    }
    Err(Error::new(Kind::Unavailable, "interrupted"))
}

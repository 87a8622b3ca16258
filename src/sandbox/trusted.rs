//! Runs a program without walls, on any system. Only the wall time and the output are limited.

use std::{
    io::{self, Read, Seek, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, RecvTimeoutError, SyncSender},
    thread,
    time::{Duration, Instant},
};

use super::{
    Ending,
    process::{Job, Output, Printed, Stream},
};

const LONGEST_PAUSE: Duration = Duration::from_millis(20);

pub fn execute(job: &Job) -> io::Result<Output> {
    let started = Instant::now();
    let mut running = start(job)?;
    let (sender, chunks) = mpsc::sync_channel(4);
    forward(running.0.stdout.take(), Stream::Stdout, sender.clone())?;
    forward(running.0.stderr.take(), Stream::Stderr, sender)?;

    let mut printed = Printed::new(&job.limits);
    let mut pause = Duration::from_micros(50);
    let ending = loop {
        let status = running.0.try_wait()?;
        if status.is_some() {
            // A process left in the background would hold the pipes open.
            running.kill();
        }
        match (chunks.recv_timeout(LONGEST_PAUSE), status) {
            (Ok((stream, bytes)), _) => {
                if let Err(ending) = printed.push(stream, &bytes) {
                    break ending;
                }
            }
            (Err(RecvTimeoutError::Timeout), _) => {}
            (Err(RecvTimeoutError::Disconnected), Some(status)) => break status.into(),
            (Err(RecvTimeoutError::Disconnected), None) => {
                // The standard library cannot wait for a process with a time-out.
                thread::sleep(pause);
                pause = LONGEST_PAUSE.min(pause * 2);
            }
        }
        if started.elapsed() > job.limits.wall_time {
            break Ending::WallTime(job.limits.wall_time);
        }
    };
    Ok(Output { ending, printed, cpu_time: started.elapsed() })
}

fn start(job: &Job) -> io::Result<Running> {
    let mut stdin = tempfile::tempfile_in(job.scratch)?;
    stdin.write_all(job.stdin)?;
    stdin.rewind()?;

    let mut command = Command::new(job.program);
    command.args(job.arguments).envs(job.environment()).current_dir(job.scratch);
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.spawn().map(Running)
}

/// Sends what comes from a pipe to the channel, from a thread that ends when either closes.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: Stream,
    sender: SyncSender<(Stream, Vec<u8>)>,
) -> io::Result<()> {
    let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 64 * 1024];
        loop {
            let count = match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => return,
                Ok(count) => count,
            };
            if sender.send((stream, buffer[..count].to_vec())).is_err() {
                return;
            }
        }
    })?;
    Ok(())
}

/// A process that is killed when this is dropped.
struct Running(Child);

impl Running {
    fn kill(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&self.0), Signal::KILL).ok();
        }
        self.0.kill().ok();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
        self.0.wait().ok();
    }
}

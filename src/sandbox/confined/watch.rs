//! Collects a confined program's output, and ends the run when it passes a limit.

use std::{
    io::{self, PipeReader, Read},
    thread,
    time::{Duration, Instant},
};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{Walls, launch::Plan, scratch_meter::ScratchMeter, tracer::Tracer};
use crate::sandbox::{
    Ending, Limits,
    process::{Job, Output, Printed, Stream},
};

/// How often time, memory and files are measured.
const INTERVAL: Duration = Duration::from_millis(20);

pub fn execute(walls: &Walls, job: &Job) -> io::Result<Output> {
    let (stdout, stdout_writer) = io::pipe()?;
    let (stderr, stderr_writer) = io::pipe()?;
    // Nothing is written to this pipe. It closes when the tracer is done, which a program cannot fake or prevent.
    let (done, done_writer) = io::pipe()?;
    let plan = Plan::new(walls, job, stdout_writer.into(), stderr_writer.into())?;
    let tracer = Tracer::new(job.limits, ScratchMeter::new(job.scratch, job.limits.scratch)?);
    let pipes = vec![(stdout, Stream::Stdout), (stderr, Stream::Stderr), (done, Stream::Stderr)];

    let (printed, overflow) = thread::scope(|scope| {
        let tracing = thread::Builder::new().name("tracer".into()).spawn_scoped(scope, || {
            let _open_until_done = done_writer;
            tracer.follow(plan)
        })?;
        let watched = watch(&tracer, pipes, &job.limits);
        if watched.is_err() {
            tracer.state().end(Ending::Signal(libc::SIGKILL));
        }
        tracing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        watched
    })?;

    // A program can pass a limit and end before the next measurement.
    let state = tracer.state();
    let ending = overflow.or(state.check_usage().err()).or(state.ending());
    let ending = ending.ok_or_else(|| io::Error::other("the program's end was not reported"))?;
    Ok(Output { ending, printed, cpu_time: state.cpu_time() })
}

/// Reads until every pipe has closed. It also gives the ending that is due if too much was printed.
fn watch(
    tracer: &Tracer,
    mut pipes: Vec<(PipeReader, Stream)>,
    limits: &Limits,
) -> io::Result<(Printed, Option<Ending>)> {
    let started = Instant::now();
    let mut measured = started;
    let mut printed = Printed::new(limits);
    let mut overflow = None;
    let mut buffer = vec![0; 64 * 1024];
    while !pipes.is_empty() {
        // Going backwards keeps the other positions valid when a pipe is removed.
        for position in ready_positions(&pipes)?.into_iter().rev() {
            let (pipe, stream) = &mut pipes[position];
            let count = pipe.read(&mut buffer)?;
            if let Err(ending) = printed.push(*stream, &buffer[..count]) {
                overflow = Some(ending);
                tracer.state().end(ending);
            }
            if count == 0 {
                pipes.remove(position);
            }
        }
        if measured.elapsed() >= INTERVAL {
            let mut state = tracer.state();
            if let Err(ending) = state.check_usage() {
                state.end(ending);
            } else if started.elapsed() > limits.wall_time {
                state.end(Ending::WallTime(limits.wall_time));
            }
            measured = Instant::now();
        }
    }
    Ok((printed, overflow))
}

/// Waits for one interval at most, and says which pipes can be read without blocking.
fn ready_positions(pipes: &[(PipeReader, Stream)]) -> io::Result<Vec<usize>> {
    let mut polled: Vec<PollFd> = pipes.iter().map(|(pipe, _)| PollFd::new(pipe, PollFlags::IN)).collect();
    let timeout = Timespec { tv_sec: 0, tv_nsec: INTERVAL.subsec_nanos().into() };
    rustix::io::retry_on_intr(|| poll(&mut polled, Some(&timeout)))?;
    Ok((0..polled.len()).filter(|&position| !polled[position].revents().is_empty()).collect())
}

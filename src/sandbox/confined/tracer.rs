//! Follows every task (process or thread) of a run with ptrace.
//!
//! This gives what resource limits cannot: a count of tasks that binds root too, the use of all of them together, and
//! the kernel's promise to kill them all if the judge dies. A task stops only at a birth, a signal, an execution or
//! the removal of a file, so computing and printing run at full speed.

use std::{
    collections::{HashMap, HashSet},
    ffi::c_int,
    fs, io,
    os::unix::process::ExitStatusExt,
    process::ExitStatus,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process_group, test_kill_process};

use super::{kernel, launch::Plan, scratch_meter::ScratchMeter};
use crate::sandbox::{Ending, Limits};

/// The state of a run, which the tracing and the watching thread share.
pub struct Tracer<'a>(Mutex<State<'a>>);

pub struct State<'a> {
    limits: Limits,
    scratch: ScratchMeter<'a>,
    /// The first process. Its id is also that of the process group that holds every task.
    leader: Option<Pid>,
    living: HashSet<Pid>,
    /// The tasks that may still hold an id. A new one has it before it first runs, and an ended process keeps it until
    /// its parent waits for it.
    born: HashSet<Pid>,
    cpu_time_of_ended: Duration,
    /// The first reason to end the run.
    ending: Option<Ending>,
}

impl<'a> Tracer<'a> {
    pub fn new(limits: Limits, scratch: ScratchMeter<'a>) -> Self {
        Self(Mutex::new(State {
            limits,
            scratch,
            leader: None,
            living: HashSet::new(),
            born: HashSet::new(),
            cpu_time_of_ended: Duration::ZERO,
            ending: None,
        }))
    }

    pub fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Launches the program and returns when its last task is gone. It needs a thread of its own, whose end kills
    /// whatever an error leaves running.
    pub fn follow(&self, plan: Plan) -> io::Result<()> {
        let leader = plan.launch()?;
        self.state().leader = Some(leader);
        while let Some(pid) = kernel::next_changed_task()? {
            let mut state = self.state();
            // The clock of a process disappears when its last status is taken.
            let cpu_time = kernel::cpu_time(pid);
            match kernel::take_status(pid)? {
                Some(status) if status.stopped_signal().is_some() => state.on_stop(pid, status)?,
                Some(status) => state.on_end(pid, status, cpu_time),
                None => {}
            }
        }
        Ok(())
    }
}

impl State<'_> {
    /// Kills every task. The first reason that is given stands.
    pub fn end(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
        // Once every task is gone, the group's id may become another's.
        if let Some(group) = self.leader.filter(|_| !self.living.is_empty()) {
            kill_process_group(group, Signal::KILL).ok();
        }
    }

    /// Fails with the ending that is due if the run has used too much.
    pub fn check_usage(&self) -> Result<(), Ending> {
        if self.cpu_time() > self.limits.cpu_time {
            return Err(Ending::CpuTime(self.limits.cpu_time));
        }
        if self.memory() > self.limits.memory {
            return Err(Ending::Memory(self.limits.memory));
        }
        self.scratch.check()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn cpu_time(&self) -> Duration {
        self.cpu_time_of_ended + self.living.iter().copied().map(kernel::cpu_time).sum::<Duration>()
    }

    fn memory(&self) -> u64 {
        // Each thread reports the memory of its whole process.
        let by_process: HashMap<u64, u64> = self.living.iter().copied().filter_map(process_and_memory).collect();
        by_process.values().sum()
    }

    fn on_stop(&mut self, pid: Pid, status: ExitStatus) -> io::Result<()> {
        let is_new = self.living.insert(pid);
        let event = status.into_raw() >> 16;
        let verdict = match self.ending {
            Some(ending) => Err(ending),
            None if is_new => self.count_task(pid),
            None if event == libc::PTRACE_EVENT_SECCOMP => self.scratch.hold_files(),
            // On a busy machine a parent can start many tasks before the first of them runs.
            None => kernel::newborn(pid, event).map_or(Ok(()), |child| self.count_task(child)),
        };
        if let Err(ending) = verdict {
            self.end(ending);
            return Ok(());
        }
        if is_new && self.leader == Some(pid) {
            kernel::trace_descendants(pid)?;
        }
        // Only a real signal is passed on. A task's first stop and the events are made by ptrace itself.
        let is_real = !is_new && event == 0;
        let signal: c_int = status.stopped_signal().filter(|_| is_real).unwrap_or(0);
        // This fails only if the task was killed meanwhile, and then its end is reported next.
        kernel::resume(pid, signal).ok();
        Ok(())
    }

    fn on_end(&mut self, pid: Pid, status: ExitStatus, cpu_time: Duration) {
        self.living.remove(&pid);
        self.cpu_time_of_ended += cpu_time;
        if self.leader == Some(pid) {
            self.end(status.into());
        }
    }

    fn count_task(&mut self, task: Pid) -> Result<(), Ending> {
        self.born.insert(task);
        self.born.retain(|&pid| self.living.contains(&pid) || test_kill_process(pid).is_ok());
        if self.born.len() > self.limits.processes {
            return Err(Ending::Processes(self.limits.processes));
        }
        Ok(())
    }
}

/// The process that a task belongs to, and its bytes of memory. Pages of files, such as libraries, do not count,
/// since they are shared and the system can drop them.
fn process_and_memory(task: Pid) -> Option<(u64, u64)> {
    let status = fs::read(format!("/proc/{}/status", task.as_raw_pid())).ok()?;
    // A task chooses its own name, which need not be UTF-8.
    let status = String::from_utf8_lossy(&status);
    let field = |name: &str| -> Option<u64> {
        let value = status.lines().find_map(|line| line.strip_prefix(name))?;
        value.split_whitespace().next()?.parse().ok()
    };
    let kibibytes = field("RssAnon:")? + field("VmSwap:")? + field("VmPTE:")?;
    Some((field("Tgid:")?, kibibytes * 1024))
}

//! Starts a process behind the walls.
//!
//! `std::process::Command` could confine a child only after a `fork`, which copies the page tables of the whole server
//! and takes milliseconds. So the child here borrows the server's memory until it executes the program, as that of
//! `posix_spawn` does. Until then it must not allocate, lock or panic: everything is prepared for it beforehand.

use std::{
    convert::Infallible,
    ffi::{CString, OsStr, OsString, c_char, c_int, c_void},
    fmt,
    fs::File,
    io::{self, Seek, Write},
    os::{
        fd::{AsFd, AsRawFd, OwnedFd},
        unix::ffi::OsStrExt,
    },
    ptr,
};

use rustix::{
    fs::{MemfdFlags, SealFlags},
    process::{self, Pid, Resource, Rlimit, Signal},
    stdio,
    thread::{CapabilitySet, CapabilitySets},
};

use super::{Walls, kernel};
use crate::sandbox::process::Job;

/// The last step of a start, which fails if the program is not there.
pub const EXECUTE: &str = "execute the program";

/// Deep recursion is usual in contest programs. Only the part that is used counts as memory.
const PROGRAM_STACK: u64 = 256 * bytesize::MIB;
const OPEN_FILES: u64 = 256;
const CHILD_STACK_BYTES: usize = 64 * 1024;

#[derive(Debug)]
pub struct LaunchError {
    pub step: &'static str,
    cause: io::Error,
}

impl fmt::Display for LaunchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "could not {}: {}", self.step, self.cause)
    }
}

impl From<LaunchError> for io::Error {
    fn from(error: LaunchError) -> Self {
        Self::new(error.cause.kind(), error.to_string())
    }
}

fn step<T>(step: &'static str, result: Result<T, impl Into<io::Error>>) -> Result<T, LaunchError> {
    result.map_err(|cause| LaunchError { step, cause: cause.into() })
}

/// All that the child needs.
pub struct Plan<'a> {
    walls: &'a Walls,
    judge: Pid,
    ruleset: OwnedFd,
    stdin: File,
    stdout: OwnedFd,
    stderr: OwnedFd,
    scratch: CString,
    largest_file: u64,
    /// The program and its arguments.
    command: Vec<CString>,
    environment: Vec<CString>,
}

impl<'a> Plan<'a> {
    pub fn new(walls: &'a Walls, job: &Job, stdout: OwnedFd, stderr: OwnedFd) -> io::Result<Self> {
        let mut command = vec![c_string(job.program.as_os_str())?];
        for argument in job.arguments {
            command.push(c_string(argument)?);
        }
        Ok(Self {
            walls,
            judge: process::getpid(),
            ruleset: walls.files.ruleset(job)?,
            stdin: sealed_file(job.stdin)?,
            stdout,
            stderr,
            scratch: c_string(job.scratch.as_os_str())?,
            // One byte more than is allowed shows that the limit was passed, even if the program ignores the error.
            largest_file: job.limits.scratch.saturating_add(1),
            command,
            environment: environment(job)?,
        })
    }

    /// Starts the process, which stops before its first instruction with the calling thread as its tracer.
    /// That thread keeps all signals blocked, so it must be one made for this run.
    #[expect(unsafe_code, reason = "no safe call starts a process without copying the caller and lets us confine it")]
    pub fn launch(self) -> Result<Pid, LaunchError> {
        let mut child = Child {
            plan: &self,
            command: pointers(&self.command),
            environment: pointers(&self.environment),
            error: None,
        };
        // The element type gives the stack its alignment of 16 bytes.
        let mut stack = vec![0_u128; CHILD_STACK_BYTES / size_of::<u128>()];
        let stack_top = stack.as_mut_ptr_range().end;
        // One of the server's signal handlers must not run in the child.
        kernel::set_signals_blocked(true);
        let flags = libc::CLONE_VM | libc::CLONE_FILES | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: CLONE_VFORK suspends this thread until the child has executed the program or ended, so `child` and
        // `stack` outlive the child's use of them, and nothing else uses them or this thread's local storage meanwhile.
        let pid = unsafe { libc::clone(child_main, stack_top.cast(), flags, (&raw mut child).cast()) };
        let pid = step("start a process", Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error))?;
        match child.error {
            None => Ok(pid),
            Some(error) => {
                process::waitpid(Some(pid), process::WaitOptions::empty()).ok();
                Err(error)
            }
        }
    }

    /// Runs in the child.
    fn confine(&self) -> Result<(), LaunchError> {
        // Until this step the child shares the server's descriptors. Copying and closing one for each of a hall's
        // connections would take longer than a small program's run, so the server keeps those above ours.
        let needed = [self.stdin.as_raw_fd(), self.stdout.as_raw_fd(), self.stderr.as_raw_fd()];
        let highest = needed.into_iter().fold(self.ruleset.as_raw_fd(), c_int::max);
        step("copy descriptors", kernel::copy_descriptors_up_to(highest))?;
        kernel::reset_signal_handlers();
        // A new session would get its own share of the processor, whatever the priority of the calling thread.
        step("start a process group", process::setpgid(None, None))?;
        step("redirect input", stdio::dup2_stdin(&self.stdin))?;
        step("redirect output", stdio::dup2_stdout(&self.stdout))?;
        step("redirect errors", stdio::dup2_stderr(&self.stderr))?;
        step("close descriptors", kernel::close_others_on_exec())?;
        step("enter the scratch folder", process::chdir(self.scratch.as_c_str()))?;
        step("set resource limits", self.set_resource_limits())?;

        let none = CapabilitySet::empty();
        let capabilities = CapabilitySets { effective: none, permitted: none, inheritable: none };
        step("drop capabilities", rustix::thread::set_capabilities(None, capabilities))?;
        step("give up new privileges", rustix::thread::set_no_new_privs(true))?;
        step("use Landlock", kernel::enforce_ruleset(self.ruleset.as_fd()))?;

        // This covers the moment until the tracer has asked the kernel to kill the whole run along with it.
        step("follow the judge's end", process::set_parent_process_death_signal(Some(Signal::KILL)))?;
        if process::getppid() != Some(self.judge) {
            return step("find the judge", Err(io::ErrorKind::NotFound));
        }
        kernel::set_signals_blocked(false);
        step("use ptrace on its own child", kernel::trace_me())?;
        step("use seccomp", seccompiler::apply_filter(&self.walls.filter).map_err(|_| io::Error::last_os_error()))
    }

    fn set_resource_limits(&self) -> rustix::io::Result<()> {
        for (resource, wanted) in
            [(Resource::Fsize, self.largest_file), (Resource::Nofile, OPEN_FILES), (Resource::Core, 0)]
        {
            let limit = Some(within_maximum(resource, wanted));
            process::setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
        }
        // Programs often raise their own stack limit, so its maximum stays.
        let current = Some(within_maximum(Resource::Stack, PROGRAM_STACK));
        process::setrlimit(Resource::Stack, Rlimit { current, ..process::getrlimit(Resource::Stack) })
    }
}

/// Launches a job whose program does not exist, to learn whether the steps before its execution work.
pub fn rehearse(walls: &Walls, job: &Job) -> Result<(), LaunchError> {
    let prepare = || Plan::new(walls, job, sealed_file(&[])?.into(), sealed_file(&[])?.into());
    let plan = step("prepare a process", prepare())?;
    std::thread::scope(|scope| {
        let launcher = step("start a thread", std::thread::Builder::new().spawn_scoped(scope, || plan.launch()))?;
        launcher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map(drop)
    })
}

struct Child<'a> {
    plan: &'a Plan<'a>,
    command: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    error: Option<LaunchError>,
}

impl Child<'_> {
    #[expect(unsafe_code, reason = "the standard library's exec allocates and locks")]
    fn execute(&self) -> Result<Infallible, LaunchError> {
        self.plan.confine()?;
        // SAFETY: Both arrays end with a null pointer, and point to strings that the plan keeps alive.
        unsafe { libc::execve(self.command[0], self.command.as_ptr(), self.environment.as_ptr()) };
        step(EXECUTE, Err(io::Error::last_os_error()))
    }
}

#[expect(unsafe_code, reason = "clone passes its argument as a raw pointer")]
extern "C" fn child_main(child: *mut c_void) -> c_int {
    // SAFETY: `launch` passes a `Child`, and sleeps while this uses it.
    let child = unsafe { &mut *child.cast::<Child>() };
    child.error = child.execute().err();
    127
}

fn within_maximum(resource: Resource, wanted: u64) -> u64 {
    process::getrlimit(resource).maximum.map_or(wanted, |maximum| maximum.min(wanted))
}

fn environment(job: &Job) -> io::Result<Vec<CString>> {
    // A program may start its own interpreter by name, and a compiler the linker beside it.
    let mut search_path = OsString::from(job.program.parent().unwrap_or(job.scratch));
    search_path.push(":/usr/bin:/bin");
    let mut variables = job.environment();
    variables.extend([("PATH", search_path), ("HOME", job.scratch.into())]);
    let assignment = |(name, value): (&str, OsString)| c_string(&[OsStr::new(name), &value].join(OsStr::new("=")));
    variables.into_iter().map(assignment).collect()
}

/// A file in memory that cannot be changed. Unlike a pipe it needs no feeding, and a program can seek in it.
fn sealed_file(bytes: &[u8]) -> io::Result<File> {
    let mut file = File::from(rustix::fs::memfd_create("stdin", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    file.write_all(bytes)?;
    file.rewind()?;
    rustix::fs::fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    Ok(file)
}

fn c_string(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_bytes())?)
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
}

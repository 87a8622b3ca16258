//! Safe forms of the system calls that neither the standard library nor rustix has.

use std::{
    ffi::{c_int, c_long},
    io, mem,
    os::{
        fd::{AsRawFd, BorrowedFd},
        unix::process::ExitStatusExt,
    },
    process::ExitStatus,
    ptr,
    time::Duration,
};

use rustix::process::Pid;

/// Makes a system call whose arguments are all plain numbers.
#[expect(unsafe_code, reason = "libc has the only way to make these calls")]
fn call(number: c_long, arguments: [c_long; 4]) -> io::Result<()> {
    let [first, second, third, fourth] = arguments;
    // SAFETY: No caller in this file passes an address, or closes a descriptor that anything of ours owns.
    let result = unsafe { libc::syscall(number, first, second, third, fourth) };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

pub fn enforce_ruleset(ruleset: BorrowedFd) -> io::Result<()> {
    call(libc::SYS_landlock_restrict_self, [ruleset.as_raw_fd().into(), 0, 0, 0])
}

/// Gives a child that shares its parent's descriptors copies of its own, of those up to `highest`.
pub fn copy_descriptors_up_to(highest: c_int) -> io::Result<()> {
    call(libc::SYS_close_range, [c_long::from(highest) + 1, u32::MAX.into(), libc::CLOSE_RANGE_UNSHARE.into(), 0])
}

/// Marks every descriptor but the three standard ones to be closed when a program is executed.
pub fn close_others_on_exec() -> io::Result<()> {
    call(libc::SYS_close_range, [3, u32::MAX.into(), libc::CLOSE_RANGE_CLOEXEC.into(), 0])
}

pub fn trace_me() -> io::Result<()> {
    call(libc::SYS_ptrace, [libc::PTRACE_TRACEME as c_long, 0, 0, 0])
}

/// Traces all descendants of a stopped process too, and has the kernel kill them all when this thread ends.
pub fn trace_descendants(pid: Pid) -> io::Result<()> {
    let births = libc::PTRACE_O_TRACEFORK | libc::PTRACE_O_TRACEVFORK | libc::PTRACE_O_TRACECLONE;
    let options = births | libc::PTRACE_O_TRACEEXEC | libc::PTRACE_O_TRACESECCOMP | libc::PTRACE_O_EXITKILL;
    call(libc::SYS_ptrace, [libc::PTRACE_SETOPTIONS as c_long, pid.as_raw_pid().into(), 0, options.into()])
}

/// The task that a stopped one has just started, if that is the `event` at which it stopped.
#[expect(unsafe_code, reason = "rustix has no ptrace")]
pub fn newborn(parent: Pid, event: c_int) -> Option<Pid> {
    if ![libc::PTRACE_EVENT_FORK, libc::PTRACE_EVENT_VFORK, libc::PTRACE_EVENT_CLONE].contains(&event) {
        return None;
    }
    let mut child: libc::c_ulong = 0;
    // SAFETY: This request writes one `c_ulong`. If it fails, as for a parent that was killed meanwhile, the 0 stays.
    unsafe { libc::ptrace(libc::PTRACE_GETEVENTMSG, parent.as_raw_pid(), 0usize, &raw mut child) };
    Pid::from_raw(child.try_into().ok()?)
}

/// Lets a stopped task go on, and delivers `signal` to it unless that is 0.
pub fn resume(pid: Pid, signal: c_int) -> io::Result<()> {
    call(libc::SYS_ptrace, [libc::PTRACE_CONT as c_long, pid.as_raw_pid().into(), 0, signal.into()])
}

/// Waits until a task that this thread started or traces has stopped or ended, and leaves that news to [`take_status`].
/// Gives `None` when there are no tasks left.
#[expect(unsafe_code, reason = "rustix's waitid does not say which process it found")]
pub fn next_changed_task() -> io::Result<Option<Pid>> {
    let options = libc::WEXITED | libc::WNOWAIT | libc::__WALL | libc::__WNOTHREAD;
    // SAFETY: Zeroes are a valid `siginfo_t`, and `waitid` fills in the fields of a child's signal.
    let found = unsafe {
        let mut info: libc::siginfo_t = mem::zeroed();
        (libc::waitid(libc::P_ALL, 0, &mut info, options) == 0).then(|| info.si_pid())
    };
    match found {
        Some(pid) => Ok(Pid::from_raw(pid)),
        None if io::Error::last_os_error().raw_os_error() == Some(libc::ECHILD) => Ok(None),
        None => Err(io::Error::last_os_error()),
    }
}

/// Why a task stopped or ended, unless it has since been woken to be killed.
pub fn take_status(pid: Pid) -> io::Result<Option<ExitStatus>> {
    use rustix::process::{WaitOptions, waitpid};
    let options = WaitOptions::NOHANG | WaitOptions::from_bits_retain(libc::__WALL.cast_unsigned());
    Ok(waitpid(Some(pid), options)?.map(|(_, status)| ExitStatus::from_raw(status.as_raw())))
}

/// The CPU time of a process with all its threads, without its children. A further thread's id gives zero.
#[expect(unsafe_code, reason = "rustix cannot read another process's clock")]
pub fn cpu_time(pid: Pid) -> Duration {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: Each call writes only to the variable that it is lent.
    unsafe {
        if libc::clock_getcpuclockid(pid.as_raw_pid(), &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
    }
    Duration::new(time.tv_sec.cast_unsigned(), time.tv_nsec as u32)
}

/// Blocks every signal for the calling thread, or none.
#[expect(unsafe_code, reason = "rustix leaves signal masks to libc")]
pub fn set_signals_blocked(blocked: bool) {
    // SAFETY: Zeroes are the empty set, and the calls touch only that set.
    unsafe {
        let mut signals: libc::sigset_t = mem::zeroed();
        if blocked {
            libc::sigfillset(&mut signals);
        }
        libc::pthread_sigmask(libc::SIG_SETMASK, &signals, ptr::null_mut());
    }
}

/// Forgets the signal handlers of the calling process, and which signals it ignores.
#[expect(unsafe_code, reason = "rustix leaves signal handlers to libc")]
pub fn reset_signal_handlers() {
    for signal in 1..=libc::SIGRTMAX() {
        // SAFETY: The default action runs no code of ours.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}

//! Which system calls a program can make. A call that is not listed fails, so a new kernel opens no new door.

use std::{collections::BTreeMap, mem::offset_of};

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

/// System calls with the rules for their arguments, of which one must hold.
type Calls = BTreeMap<c_long, Vec<SeccompRule>>;

/// These concern only the caller and its descriptors, or are checked by Landlock.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Descriptors.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close, SYS_close_range,
    SYS_dup, SYS_dup3, SYS_pipe2, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_sendto, SYS_recvfrom, SYS_shutdown,
    SYS_getsockname, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    // Files.
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_umask,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_membarrier,
    // Processes and threads.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address, SYS_set_robust_list,
    SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_getcpu, SYS_getrusage, SYS_getpid, SYS_getppid, SYS_gettid,
    SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups,
    // Without capabilities these cannot change the user, but `posix_spawn` may call them.
    SYS_setresuid, SYS_setresgid,
    // Its own signals and clocks.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack,
    SYS_restart_syscall, SYS_setitimer, SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep,
    SYS_gettimeofday, SYS_times, SYS_timerfd_create, SYS_timerfd_settime,
    // The machine.
    SYS_getrandom, SYS_uname, SYS_sysinfo,
];

const SIGNALLING: &[c_long] = &[SYS_kill, SYS_tkill, SYS_tgkill];
const REMOVING: &[c_long] = &[SYS_unlinkat, SYS_renameat2];
const SETTING_ATTRIBUTES: &[c_long] = &[SYS_fchmod, SYS_fchmodat, SYS_utimensat];
#[rustfmt::skip]
const EXTENDED_ATTRIBUTES: &[c_long] = &[
    SYS_listxattr, SYS_llistxattr, SYS_flistxattr, SYS_getxattr, SYS_lgetxattr, SYS_fgetxattr, SYS_setxattr,
    SYS_lsetxattr, SYS_fsetxattr,
];
/// Asks for the length of an ARM64 processor's vectors, which Java needs to start there.
const PR_SVE_GET_VL: c_int = 51;

/// Older forms of the calls above, most of which newer processors never had.
#[cfg(target_arch = "x86_64")]
mod legacy {
    use libc::*;

    #[rustfmt::skip]
    pub const HARMLESS: &[c_long] = &[
        SYS_access, SYS_alarm, SYS_arch_prctl, SYS_dup2, SYS_epoll_wait, SYS_fork, SYS_getdents, SYS_getpgrp,
        SYS_getrlimit, SYS_lstat, SYS_mkdir, SYS_pause, SYS_pipe, SYS_poll, SYS_readlink, SYS_select, SYS_stat,
        SYS_time, SYS_vfork, SYS_epoll_create,
    ];
    pub const REMOVING: &[c_long] = &[SYS_unlink, SYS_rename, SYS_renameat, SYS_rmdir];
    pub const SETTING_ATTRIBUTES: &[c_long] = &[SYS_chmod];
    pub const OPEN: Option<c_long> = Some(SYS_open);
}

#[cfg(not(target_arch = "x86_64"))]
mod legacy {
    use libc::c_long;

    pub const HARMLESS: &[c_long] = &[];
    /// This is `renameat` on ARM64, which the libc crate does not name there.
    pub const REMOVING: &[c_long] = &[38];
    pub const SETTING_ATTRIBUTES: &[c_long] = &[];
    pub const OPEN: Option<c_long> = None;
}

/// `signals_are_scoped` says that Landlock keeps signals inside the run.
pub fn compile(signals_are_scoped: bool) -> Result<BpfProgram, BackendError> {
    let signalling = if signals_are_scoped { SeccompAction::Allow } else { failure(EPERM) };
    let fixed_answers: [(&[&[c_long]], SeccompAction); 6] = [
        (&[HARMLESS, legacy::HARMLESS], SeccompAction::Allow),
        (&[SIGNALLING], signalling),
        // The tracer must see a file before it loses its name, to go on counting its size.
        (&[REMOVING, legacy::REMOVING], SeccompAction::Trace(0)),
        // Landlock does not check these, and linkers and file copies fail without them. They succeed and do nothing.
        (&[SETTING_ATTRIBUTES, legacy::SETTING_ATTRIBUTES], SeccompAction::Errno(0)),
        // Programs that copy a file go on without its extended attributes after this error, and after no other.
        (&[EXTENDED_ATTRIBUTES], failure(ENOTSUP)),
        (&[&[SYS_socket]], failure(EPERM)),
    ];
    let mut answers = BTreeMap::new();
    for (lists, action) in fixed_answers {
        answers.extend(lists.concat().into_iter().map(|call| (call, answer(action.clone()))));
    }
    for (call, rules) in allowed_by_arguments(signals_are_scoped)? {
        // Programs learn from this error of `ioctl` that they do not have a terminal.
        let refusal = failure(if call == SYS_ioctl { ENOTTY } else { EPERM });
        answers.insert(call, allow_or(Calls::from([(call, rules)]), refusal)?);
    }

    // A filter without rules is the check of the processor's kind, and then one answer, which the search replaces.
    let mut program = allow_or(Calls::new(), failure(ENOSYS))?;
    program.pop();
    program.push(instruction(BPF_LD | BPF_W | BPF_ABS, offset_of!(seccomp_data, nr) as u32));
    program.extend(search(&ranges(&answers)));
    Ok(program)
}

fn allowed_by_arguments(signals_are_scoped: bool) -> Result<Calls, BackendError> {
    let mut calls = Calls::new();
    if !signals_are_scoped {
        // Process 0 is the caller's own group, which no process of a run can leave.
        calls.insert(SYS_kill, one_of(0, &[0])?);
    }
    calls.insert(SYS_openat, open_rules(2)?);
    if let Some(open) = legacy::OPEN {
        calls.insert(open, open_rules(1)?);
    }

    let namespaces =
        CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET;
    calls.insert(SYS_clone, vec![masked(0, namespaces | CLONE_UNTRACED | CLONE_PARENT, 0)?]);
    // Shared memory without a file can be held where no process's size shows it.
    calls.insert(SYS_mmap, vec![masked(3, MAP_SHARED, 0)?, masked(3, MAP_ANONYMOUS, 0)?]);
    // A connected pair reaches only its other end, unlike a pair of datagram sockets.
    calls.insert(SYS_socketpair, vec![masked(1, 0xf, SOCK_STREAM)?, masked(1, 0xf, SOCK_SEQPACKET)?]);
    calls.insert(SYS_prlimit64, one_of(0, &[0])?);
    calls.insert(SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME, PR_SVE_GET_VL])?);
    calls.insert(SYS_fcntl, one_of(1, &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL])?);
    calls.insert(SYS_ioctl, one_of(1, &[FIOCLEX, FIONCLEX, FIONBIO, FIONREAD].map(|request| request as c_int))?);
    Ok(calls)
}

/// Refuses a file without a name, which could not be measured, and emptying a file while opening it to read, which
/// Landlock overlooks before Linux 6.2.
fn open_rules(flags_index: u8) -> Result<Vec<SeccompRule>, BackendError> {
    let nameless = O_TMPFILE & !O_DIRECTORY;
    Ok(vec![
        masked(flags_index, nameless | O_TRUNC, 0)?,
        masked(flags_index, nameless | O_ACCMODE, O_WRONLY)?,
        masked(flags_index, nameless | O_ACCMODE, O_RDWR)?,
    ])
}

fn one_of(index: u8, values: &[c_int]) -> Result<Vec<SeccompRule>, BackendError> {
    values.iter().map(|&value| rule(index, SeccompCmpOp::Eq, value)).collect()
}

fn masked(index: u8, mask: c_int, value: c_int) -> Result<SeccompRule, BackendError> {
    rule(index, SeccompCmpOp::MaskedEq(mask.cast_unsigned().into()), value)
}

fn rule(index: u8, comparison: SeccompCmpOp, value: c_int) -> Result<SeccompRule, BackendError> {
    let condition = SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value.cast_unsigned().into())?;
    SeccompRule::new(vec![condition])
}

fn failure(error: c_int) -> SeccompAction {
    SeccompAction::Errno(error.cast_unsigned())
}

fn answer(action: SeccompAction) -> BpfProgram {
    vec![instruction(BPF_RET | BPF_K, action.into())]
}

fn allow_or(calls: Calls, refusal: SeccompAction) -> Result<BpfProgram, BackendError> {
    SeccompFilter::new(calls, refusal, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?.try_into()
}

/// The calls from `first` up to the next range, which share an answer.
struct Range {
    first: u32,
    answer: BpfProgram,
}

/// Divides all numbers into ranges. The last one is endless, and holds no listed call.
fn ranges(answers: &BTreeMap<c_long, BpfProgram>) -> Vec<Range> {
    // Libraries take "no such call" as a cue to try an older way, as from `clone3` to `clone`.
    let unlisted = answer(failure(ENOSYS));
    let beyond_last = answers.keys().max().map_or(0, |last| last + 1);
    let range_of = |call| Range { first: call as u32, answer: answers.get(&call).unwrap_or(&unlisted).clone() };
    let mut ranges: Vec<Range> = (0..=beyond_last).map(range_of).collect();
    ranges.dedup_by(|later, earlier| later.answer == earlier.answer);
    ranges
}

/// A binary search for the call's number. Seccompiler would compare it with each listed call in turn, and since the
/// kernel tries a new filter on every call there is, that would add more than a millisecond to each start.
fn search(ranges: &[Range]) -> BpfProgram {
    if let [only] = ranges {
        return only.answer.clone();
    }
    let (lower, upper) = ranges.split_at(ranges.len() / 2);
    let is_upper = instruction(BPF_JMP | BPF_JGE | BPF_K, upper[0].first);
    let lower_search = search(lower);
    // A conditional jump reaches only 255 instructions, so a longer one needs a plain jump after it.
    let skip_lower = match u8::try_from(lower_search.len()) {
        Ok(distance) => vec![sock_filter { jt: distance, ..is_upper }],
        Err(_) => vec![sock_filter { jf: 1, ..is_upper }, instruction(BPF_JMP | BPF_JA, lower_search.len() as u32)],
    };
    [skip_lower, lower_search, search(upper)].concat()
}

fn instruction(code: u32, operand: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k: operand }
}

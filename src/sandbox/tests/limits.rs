//! What a program cannot use up, and that it cannot stay.

use std::{
    env, fs,
    os::fd::OwnedFd,
    process::{Command, Stdio},
    time::Duration,
};

use bytesize::MIB;
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    process::{Pid, PidfdFlags, Signal, pidfd_open, pidfd_send_signal},
};

use super::*;

const DEFAULT: Limits = Limits::DEFAULT;

#[test]
fn each_limit_ends_a_run_and_can_be_raised() {
    let confined = Probe::new(Trust::Confined);
    let trusted = Probe::new(Trust::Trusted);
    let moment = Duration::from_millis(100);
    let cases: [(&[&str], Limits, Ending); 6] = [
        (&["compute", "200"], Limits { cpu_time: moment, ..DEFAULT }, Ending::CpuTime(moment)),
        (&["files", "8"], Limits { scratch: 4 * MIB, ..DEFAULT }, Ending::Scratch(4 * MIB)),
        (&["hidden-files", "8"], Limits { scratch: 4 * MIB, ..DEFAULT }, Ending::Scratch(4 * MIB)),
        (&["processes", "8"], Limits { processes: 8, ..DEFAULT }, Ending::Processes(8)),
        (&["threads", "20"], Limits { processes: 8, ..DEFAULT }, Ending::Processes(8)),
        (&["zombies", "20"], Limits { processes: 8, ..DEFAULT }, Ending::Processes(8)),
    ];
    for (words, limits, ending) in cases {
        assert_eq!(confined.ending(words, limits), ending, "{words:?}");
        assert_eq!(confined.ending(words, DEFAULT), Ending::Exited(0), "{words:?}");
        assert_eq!(trusted.ending(words, limits), Ending::Exited(0), "{words:?}");
    }

    let small = Limits { memory: 32 * MIB, ..DEFAULT };
    assert_eq!(confined.ending(&["memory", "64", "20000"], small), Ending::Memory(32 * MIB));
    assert_eq!(confined.ending(&["memory", "16", "100"], small), Ending::Exited(0));
    assert_eq!(trusted.ending(&["memory", "64", "100"], small), Ending::Exited(0));

    assert_eq!(confined.ending(&["folders", "600"], DEFAULT), Ending::Files(500));
    assert_eq!(trusted.ending(&["folders", "600"], DEFAULT), Ending::Exited(0));
}

#[test]
fn wall_time_and_output_bind_trusted_programs_too() {
    let moment = Duration::from_millis(50);
    for trust in [Trust::Confined, Trust::Trusted] {
        let probe = Probe::new(trust);
        assert_eq!(
            probe.ending(&["sleep", "20000"], Limits { wall_time: moment, ..DEFAULT }),
            Ending::WallTime(moment)
        );
        assert_eq!(probe.ending(&["print", "2"], Limits { output: 2 * MIB, ..DEFAULT }), Ending::Exited(0));
        let short = 2 * MIB - 1;
        assert_eq!(probe.ending(&["print", "2"], Limits { output: short, ..DEFAULT }), Ending::Output(short));
        assert!(matches!(probe.ending(&["abort"], DEFAULT), Ending::Signal(_)));
    }
}

#[test]
fn cpu_time_counts_every_process_once() {
    let probe = Probe::new(Trust::Confined);
    let finished = run_within(&probe.executable, &["compute", "400"], DEFAULT);
    assert!((400..800).contains(&finished.cpu_time.as_millis()), "{finished:?}");
}

#[test]
fn processes_that_have_ended_no_longer_count() {
    let bench = Bench::new(Trust::Confined);
    let script = bench.script("for i in $(seq 100); do echo $i | cat | cat; done | tail -n 1");
    assert_eq!(printed(&script, &[]), "100\n");
}

fn watch_process(pid: &str) -> Option<OwnedFd> {
    pidfd_open(Pid::from_raw(pid.trim().parse().unwrap()).unwrap(), PidfdFlags::empty()).ok()
}

fn ends_within(process: &OwnedFd, seconds: i64) -> bool {
    poll(&mut [PollFd::new(process, PollFlags::IN)], Some(&Timespec { tv_sec: seconds, tv_nsec: 0 })).unwrap() == 1
}

#[test]
fn nothing_outlives_its_run() {
    let bench = Bench::new(Trust::Confined);
    let pid = printed(&bench.script("(sleep 60 & echo $!)"), &[]);
    assert!(watch_process(&pid).is_none_or(|process| ends_within(&process, 0)));
    assert_eq!(scratch_folders(bench.root.path()), [] as [PathBuf; 0]);
}

/// The test starts itself again with these variables, to have a judge that it can kill.
const JUDGE_ROOT: &str = "OUTJUDGE_TEST_SANDBOX_ROOT";
const JUDGE_TRUST: &str = "OUTJUDGE_TEST_SANDBOX_TRUST";

#[test]
fn nothing_outlives_a_killed_judge() {
    if let Some(root) = env::var_os(JUDGE_ROOT) {
        let trust = if env::var(JUDGE_TRUST).unwrap() == "Trusted" { Trust::Trusted } else { Trust::Confined };
        let sandbox = Sandbox::new(Path::new(&root), trust, &[]).unwrap();
        let script = b"sleep 60 & echo $! > new; mv new pid; wait".to_vec();
        let executable = sandbox.build(&Sources::from([("main.sh".into(), script.into())]), "main.sh").unwrap();
        executable.run(Run::default()).unwrap();
        return;
    }
    for trust in [Trust::Confined, Trust::Trusted] {
        let bench = Bench::new(trust);
        let root = bench.root.path();
        let mut judge = Command::new(env::current_exe().unwrap());
        judge.arg("nothing_outlives_a_killed_judge").stdout(Stdio::null());
        let mut judge = judge.env(JUDGE_ROOT, root).env(JUDGE_TRUST, format!("{trust:?}")).spawn().unwrap();
        let pid = loop {
            assert_eq!(judge.try_wait().unwrap(), None);
            match scratch_folders(root).iter().find_map(|folder| fs::read_to_string(folder.join("pid")).ok()) {
                Some(pid) => break pid,
                None => std::thread::yield_now(),
            }
        };
        let grandchild = watch_process(&pid).unwrap();
        Sandbox::new(root, trust, &[]).unwrap();
        assert_eq!(scratch_folders(root).len(), 1, "a living judge's folder was swept");

        judge.kill().unwrap();
        judge.wait().unwrap();
        if trust == Trust::Trusted {
            assert!(!ends_within(&grandchild, 0));
            pidfd_send_signal(&grandchild, Signal::KILL).unwrap();
        }
        assert!(ends_within(&grandchild, 30));
        Sandbox::new(root, trust, &[]).unwrap();
        assert_eq!(scratch_folders(root), [] as [PathBuf; 0]);
    }
}

#[test]
fn a_folder_that_its_owner_cannot_open_is_removed() {
    let bench = Bench::new(Trust::Confined);
    drop(run_within(&bench.script("umask 477; mkdir shut; echo x > shut/file"), &[], DEFAULT));
    assert_eq!(scratch_folders(bench.root.path()), [] as [PathBuf; 0]);
}

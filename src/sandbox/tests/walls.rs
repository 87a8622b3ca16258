//! What a program cannot reach.

use std::{
    fs,
    net::{TcpListener, UdpSocket},
    os::{
        fd::AsRawFd,
        unix::{fs::MetadataExt, net::UnixListener},
    },
    process::{Child, Command, Stdio},
};

use super::*;

struct Probes {
    confined: Probe,
    trusted: Probe,
}

impl Probes {
    fn new() -> Self {
        Self { confined: Probe::new(Trust::Confined), trusted: Probe::new(Trust::Trusted) }
    }

    #[track_caller]
    fn assert_wall(&self, words: &[&str]) {
        assert!(!self.confined.can(words), "a confined program can {words:?}");
        assert!(self.trusted.can(words), "even a trusted program cannot {words:?}");
    }
}

/// A process outside the run, which ends when the test drops its input.
fn bystander() -> Child {
    Command::new("cat").stdin(Stdio::piped()).spawn().unwrap()
}

#[test]
fn files_outside_are_out_of_reach() {
    let probes = Probes::new();
    let outside = tempfile::tempdir().unwrap();
    let file = outside.path().join("judge.db");
    for action in ["read", "append", "truncate", "remove", "move", "link", "symlink", "chown"] {
        fs::write(&file, "secret").unwrap();
        probes.assert_wall(&[action, file.to_str().unwrap()]);
    }
    probes.assert_wall(&["list", outside.path().to_str().unwrap()]);
    probes.assert_wall(&["append", outside.path().join("new").to_str().unwrap()]);
    assert!(probes.confined.can(&["append", "own"]));
}

#[test]
fn attributes_outside_stay_as_they_are() {
    let probes = Probes::new();
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let attributes = || fs::metadata(path).map(|metadata| (metadata.mode(), metadata.mtime())).unwrap();
    for action in ["chmod", "utime"] {
        let before = attributes();
        probes.confined.can(&[action, path]);
        assert_eq!(attributes(), before, "{action}");
        probes.trusted.can(&[action, path]);
        assert_ne!(attributes(), before, "{action}");
    }
    // Not every file system has extended attributes.
    let is_supported = rustix::fs::setxattr(path, "user.test", b"x", rustix::fs::XattrFlags::empty()).is_ok();
    assert!(!probes.confined.can(&["xattr", path]));
    assert_eq!(probes.trusted.can(&["xattr", path]), is_supported);
}

#[test]
fn other_builds_and_runs_are_out_of_reach() {
    for trust in [Trust::Confined, Trust::Trusted] {
        let bench = Bench::new(trust);
        let other =
            run_within(&bench.script("echo secret > answer; echo \"$0\"; echo \"$PWD/answer\""), &[], Limits::DEFAULT);
        let reader = bench.script("cat \"$1\"");
        let paths: Vec<_> = str::from_utf8(&other.stdout).unwrap().lines().collect();
        assert_eq!(paths.len(), 2);
        for path in paths {
            let finished = run_within(&reader, &[path], Limits::DEFAULT);
            assert_eq!(finished.ending.is_success(), trust == Trust::Trusted, "{path}");
        }
    }
}

#[test]
fn a_run_cannot_alter_its_build() {
    for (trust, second_run) in [(Trust::Confined, "clean\n"), (Trust::Trusted, "altered\n")] {
        let bench = Bench::new(trust);
        let script = "data=${0%/*}/data; cat $data; echo altered > $data; true";
        let executable = bench.build(&[("main.sh", script), ("data", "clean\n")]);
        assert_eq!(printed(&executable, &[]), "clean\n");
        assert_eq!(printed(&executable, &[]), second_run);
    }
}

#[test]
fn a_compiler_is_confined_too() {
    let header = tempfile::NamedTempFile::new().unwrap();
    fs::write(&header, "int main(void) { return 0; }").unwrap();
    let source = format!("#include {:?}", header.path());
    let failure = Bench::new(Trust::Confined).try_build(&[("main.c", &source)]).err().unwrap();
    assert!(failure.to_string().contains("Permission denied"), "{failure}");
    Bench::new(Trust::Trusted).build(&[("main.c", &source)]);
}

#[test]
fn there_is_no_network() {
    let probes = Probes::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    probes.assert_wall(&["tcp", &tcp.local_addr().unwrap().port().to_string()]);
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    probes.assert_wall(&["udp", &udp.local_addr().unwrap().port().to_string()]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("socket");
    let _unix = UnixListener::bind(&path).unwrap();
    probes.assert_wall(&["unix", path.to_str().unwrap()]);
}

#[test]
fn nothing_of_ours_is_inherited() {
    let probes = Probes::new();
    let environment = |probe: &Probe| printed(&probe.bench.script("env"), &[]);
    let confined = environment(&probes.confined);
    let trusted = environment(&probes.trusted);
    let home = format!("HOME={}", std::env::var("HOME").unwrap());
    assert!(trusted.lines().any(|line| line == home));
    assert!(confined.lines().all(|line| line != home));
    let given = "HOME LC_ALL OPENBLAS_NUM_THREADS PATH PYTHONHASHSEED PYTHONUTF8 TMPDIR";
    let set_by_the_shell = "PWD SHLVL _";
    for (name, _) in confined.lines().filter_map(|line| line.split_once('=')) {
        assert!(given.split(' ').chain(set_by_the_shell.split(' ')).any(|known| known == name), "{name}");
    }

    let inheritable = rustix::io::dup(tempfile::tempfile().unwrap()).unwrap();
    probes.assert_wall(&["descriptor", &inheritable.as_raw_fd().to_string()]);
}

#[test]
fn other_processes_are_out_of_reach() {
    let probes = Probes::new();
    let mut other = bystander();
    let pid = other.id().to_string();
    for action in ["signal", "limit", "priority"] {
        probes.assert_wall(&[action, &pid]);
    }
    for file in ["environ", "status", "fd/0"] {
        probes.assert_wall(&["read", &format!("/proc/{pid}/{file}")]);
    }
    assert!(!probes.confined.can(&["trace", &pid]));
    // Where Yama is on, it forbids this to trusted programs as well.
    let yama = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope");
    if yama.map_or(true, |scope| scope.trim() == "0") {
        assert!(probes.trusted.can(&["trace", &pid]));
    }
    other.wait().unwrap();
}

#[test]
fn the_filter_stops_signals_where_landlock_cannot() {
    let bench = Bench::new(Trust::Confined);
    bench.sandbox.0.walls.get_or_init(|| Ok(Walls::without_signal_scope()));
    let probe = Probe::on(bench);
    // A refusal for a process that it started itself can only be the filter's.
    let script = probe.bench.script("sleep 20 & kill $! || echo refused");
    assert_eq!(printed(&script, &[]), "refused\n");
    assert!(probe.can(&["signal", "0"]));
}

#[test]
fn a_program_cannot_slip_out_of_sight() {
    let probes = Probes::new();
    probes.assert_wall(&["session"]);
    probes.assert_wall(&["shared"]);
}

#[test]
fn a_system_without_walls_refuses() {
    for trust in [Trust::Confined, Trust::Trusted] {
        let bench = Bench::new(trust);
        bench.sandbox.0.walls.get_or_init(|| Err("it lacks Landlock".into()));
        let refusal = bench.try_build(&[("main.sh", "")]).err().map(|failure| failure.to_string());
        let is_explained =
            refusal.is_some_and(|text| text.contains("lacks Landlock") && text.contains("--trust-programs"));
        assert_eq!(is_explained, trust == Trust::Confined);
    }
}

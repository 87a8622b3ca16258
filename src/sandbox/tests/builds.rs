//! The cache of builds, and what goes into a run and comes out of it.

use std::{fs, os::unix::fs::MetadataExt, thread};

use super::*;

fn builds(bench: &Bench) -> Vec<PathBuf> {
    entries(&bench.root.path().join("builds")).into_iter().filter(|path| path.is_dir()).collect()
}

fn greeter(header: &str) -> [(&str, &str); 2] {
    [
        ("-dir/main.c", "#include <stdio.h>\n#include \"word.h\"\nint main(void) { printf(WORD); }"),
        ("-dir/word.h", header),
    ]
}

#[test]
fn a_build_is_shared_until_a_source_changes() {
    let bench = Bench::new(Trust::Confined);
    let files = greeter("#define WORD \"one\"");
    let sources: Sources = files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().into())).collect();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let sandbox = Sandbox::new(bench.root.path(), Trust::Confined, &[]).unwrap();
                assert_eq!(printed(&sandbox.build(&sources, files[0].0).unwrap(), &[]), "one");
            });
        }
    });
    let identities = || builds(&bench).iter().map(|path| path.metadata().unwrap().ino()).collect::<Vec<_>>();
    let first = identities();
    bench.build(&files);
    assert_eq!(first.len(), 1);
    assert_eq!(identities(), first);
    assert_eq!(printed(&bench.build(&greeter("#define WORD \"two\"")), &[]), "two");
}

#[test]
fn a_deleted_build_is_made_again() {
    let bench = Bench::new(Trust::Confined);
    let executable = bench.build(&greeter("#define WORD \"one\""));
    fs::remove_file(builds(&bench)[0].join("-dir/main.c.built")).unwrap();
    assert_eq!(printed(&executable, &[]), "one");
    fs::remove_dir_all(bench.root.path()).unwrap();
    assert_eq!(printed(&executable, &[]), "one");
}

#[test]
fn a_failed_build_says_why() {
    let bench = Bench::new(Trust::Confined);
    let cases: [(&[(&str, &str)], &str); 6] = [
        (&[("main.c", "int main(void) {\n  oops\n}")], "main.c:2"),
        (&[("main.sh", "if")], "does not compile"),
        (&[("main.pas", "")], "must end in .py, .py3, .py2, .c"),
        (&[("main.sh", ""), ("../out", "")], "\"../out\" cannot name"),
        (&[("main.sh", ""), ("/out", "")], "\"/out\" cannot name"),
        (&[("main.sh", ""), ("c:out", "")], "\"c:out\" cannot name"),
    ];
    for (files, words) in cases {
        let failure = bench.try_build(files).err().unwrap().to_string();
        assert!(failure.contains(words), "{failure}");
    }
    assert_eq!(builds(&bench), [] as [PathBuf; 0]);
    assert_eq!(missing_tool("main.sh"), None);
}

#[test]
fn a_script_saved_on_windows_runs() {
    assert_eq!(printed(&Bench::new(Trust::Confined).script("\u{feff}echo a\r\necho b\r\n"), &[]), "a\nb\n");
}

#[test]
fn a_run_gets_its_files_and_leaves_its_feedback() {
    for trust in [Trust::Confined, Trust::Trusted] {
        let bench = Bench::new(trust);
        let script = "cd /; cat $2 /dev/stdin; echo $1 > $3score.txt; seq 9999 >&2; echo $0 >> /dev/stderr; exit 42";
        let arguments = [Argument::Text("0.5"), Argument::File("input"), Argument::Folder("feedback")];
        let run = Run { arguments: &arguments, stdin: b"upload", files: &[("input", b"input ")], ..Run::default() };
        let finished = bench.script(script).run(run).unwrap();
        assert_eq!(finished.ending, Ending::Exited(42));
        assert_eq!(finished.stdout, b"input upload");
        assert!(finished.stderr.ends_with("\n9999\nmain.sh\n") && finished.stderr.len() <= 16 * 1024);
        assert_eq!(finished.read_file("feedback/score.txt", 4).unwrap().unwrap(), b"0.5\n");
        assert_eq!(finished.read_file("feedback/score.txt", 3).unwrap_err().kind, Kind::TooLarge);
        assert_eq!(finished.read_file("feedback/absent.txt", 4).unwrap(), None);
    }
}

#[test]
fn only_regular_files_are_read_back() {
    let bench = Bench::new(Trust::Trusted);
    let script = bench.script("mkdir real; echo x > real/file; ln -s real/file link; ln -s real folder; mkfifo pipe");
    let finished = run_within(&script, &[], Limits::DEFAULT);
    assert!(finished.read_file("real/file", 9).unwrap().is_some());
    for name in ["link", "folder/file", "pipe", "real", "real/../link"] {
        assert_eq!(finished.read_file(name, 9).unwrap_err().kind, Kind::Invalid, "{name}");
    }
}

#[test]
fn a_root_that_others_can_write_is_refused() {
    let root = tempfile::tempdir().unwrap();
    fs::set_permissions(&root, std::os::unix::fs::PermissionsExt::from_mode(0o777)).unwrap();
    assert!(Sandbox::new(root.path(), Trust::Confined, &[]).is_err());
}

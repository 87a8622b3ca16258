//! What all commands share: exit statuses, the database flag, and failing without a panic.

use std::process::Stdio;

use crate::support::{Folder, Site, assert_has};

#[test]
fn commands_that_need_no_database_create_none() {
    let folder = Folder::new();
    let input = folder.run("gen monocycle small").ok();
    folder.pipe("solve monocycle -", &input).ok();
    folder.pipe("validate monocycle", &input).ok();
    folder.run("reseed --dry-run").ok();
    assert_has(&folder.run("completions bash").ok(), "reseed");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn the_database_is_named_before_or_after_the_command_or_in_the_environment() {
    let folder = Folder::new();
    folder.run("--db a.db user add ada").ok();
    folder.run("user add ada --db b.db").ok();
    assert!(folder.command("user add ada").env("OUTJUDGE_DB", "c.db").output().unwrap().status.success());
    assert_eq!(
        ["a.db", "b.db", "c.db", "outjudge.db"].map(|name| folder.path(name).exists()),
        [true, true, true, false]
    );
}

#[test]
fn what_cannot_be_done_exits_with_2_and_the_cause() {
    let site = Site::new();
    site.folder.write("notes.txt", "These notes are not a database, and must stay as they are.");
    for (command, cause) in [
        ("solve unicycle", "monocycle, icosahedron"),
        ("reseed unicycle", "monocycle, icosahedron"),
        ("gen monocycle huge", "small, edge, large"),
        ("solve monocycle missing.in", "cannot read missing.in"),
        ("grade monocycle - -", "standard input"),
        ("serve --max-upload lots", "32MiB"),
        (&format!("serve --listen {}", &site.origin["http://".len()..]), "cannot listen"),
        ("reseed --db no/such/folder.db", "cannot open the database"),
        ("reseed --db notes.txt", "not a database"),
    ] {
        site.folder.run(command).fails(2, cause);
    }
    assert_has(&site.folder.read("notes.txt"), "must stay as they are");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::new();
    let mut child = folder
        .command("gen icosahedron large --cases 100000000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

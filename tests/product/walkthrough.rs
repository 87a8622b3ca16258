//! Follows docs/walkthrough.md, so that the page cannot promise what the judge does not do.
//!
//! The words that open a block of code say what a reader does with it:
//!
//! | Words | The block is |
//! |---|---|
//! | `sh`, `sh exit=1` | Commands. All succeed, except that the last has the stated status. |
//! | `sh background` | The server. Here the test plays the pupil's part of the contest. |
//! | `… save=PATH`, `… append=PATH` | Text for a file. |
//! | `text printed` | Part of what the commands before it printed. |

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::{Folder, Ran, Site, assert_has};

const PAGE: &str = include_str!("../../docs/walkthrough.md");
const HINT: &str = "May the stand close for a rainy day and then open again?";

/// Each block's opening words and its text.
fn blocks() -> Vec<(String, String)> {
    let mut events = Parser::new(PAGE);
    let mut blocks = Vec::new();
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(words))) = event {
            let texts = events.by_ref().map_while(|event| match event {
                Event::Text(text) => Some(text.into_string()),
                _ => None,
            });
            blocks.push((words.into_string(), texts.collect()));
        }
    }
    blocks
}

fn shell(folder: &Folder, script: &str) -> Command {
    let binaries = Path::new(env!("CARGO_BIN_EXE_outjudge")).parent().unwrap();
    let mut command = Command::new("sh");
    command.args(["-ec", script]).current_dir(folder.path(""));
    command.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
    command.env("OUTJUDGE_TEST_CLOCK", folder.path("clock")).env_remove("OUTJUDGE_DB");
    command
}

/// Returns what the commands printed. Each runs alone, so that only the last may fail.
fn run(folder: &Folder, commands: &str, last_status: i32) -> String {
    let mut printed = String::new();
    let mut lines = commands.lines().peekable();
    while let Some(line) = lines.next() {
        let ran = Ran::from(shell(folder, line).output().unwrap());
        let status = if lines.peek().is_none() { last_status } else { 0 };
        assert_eq!(ran.code, status, "{line}: {ran:?}");
        printed += &ran.out;
    }
    printed
}

/// The page's command, on a free port of this machine alone.
fn serve(folder: &Arc<Folder>, command: &str) -> Site {
    let (before, after) = command.split_once("0.0.0.0:8080").unwrap();
    Site::served_by(shell(folder, &format!("exec {before}127.0.0.1:0{after}")), folder.clone())
}

fn rehearse(site: &Site) {
    let passwords = site.folder.read("passwords.csv");
    let row = passwords.lines().find(|row| row.starts_with("pupil1,")).unwrap();
    let pupil = site.log_in("pupil1", row.rsplit(',').next().unwrap());
    pupil.get("/problems/lemonade").is(404);

    site.set_clock("05:01:00");
    let answer_with = |program: &str| {
        let attempt = pupil.post("/api/v1/contests/first/problems/lemonade/tests/small/attempts", "").is(201).json();
        site.folder.write("taken.in", pupil.page(attempt["input_url"].as_str().unwrap()));
        let output = run(&site.folder, &format!("python3 lemonade/{program} < taken.in"), 0);
        pupil.post(&format!("/api/v1/attempts/{}/submissions", attempt["id"].as_str().unwrap()), output).is(201).json()
    };
    assert_eq!(answer_with("wrong/skips_bad_days.py")["diagnosis"]["hint"], HINT);
    assert_eq!(answer_with("solve.py")["verdict"], "accepted");

    site.set_clock("05:05:00");
    assert_has(&pupil.page("/problems/lemonade/editorial"), "ends today");
}

#[test]
#[ignore = "needs python3 and the sandbox"]
fn the_walkthrough_leads_to_a_finished_contest() {
    let folder = Arc::new(Folder::new());
    // The page's contest starts at 13:00 in Taipei, which is 05:00 here.
    folder.write("clock", "2027-01-09T04:55:00Z");
    let mut printed = String::new();
    let mut site = None;
    for (words, text) in blocks() {
        let action = words.split_once(' ').map_or(words.as_str(), |(_, action)| action);
        match action.split_once('=').unwrap_or((action, "")) {
            ("sh", _) => printed = run(&folder, &text, 0),
            ("exit", status) => printed = run(&folder, &text, status.parse().unwrap()),
            ("background", _) => rehearse(site.insert(serve(&folder, &text))),
            ("save", path) => folder.write(path, text),
            ("append", path) => folder.write(path, folder.read(path) + &text),
            ("printed", _) => assert_has(&printed, text.trim()),
            _ => panic!("nothing says what to do with the block that opens with {words:?}"),
        }
    }
    assert!(site.is_some(), "the page no longer starts the site");
    folder.run("check --db after-first.db").ok();
}

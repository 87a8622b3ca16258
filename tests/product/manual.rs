//! Follows the manual, so that it cannot promise what the judge does not do.
//!
//! Each page begins in a folder of its own. The words that open a block of code say what a reader does with it:
//!
//! | Words | The block is |
//! |---|---|
//! | `sh`, `sh exit=1` | Commands. All succeed, except that the last has the stated status. |
//! | `sh background` | The server. In the walkthrough, the test then plays the pupil's part of the contest. |
//! | `sh stopped` | Commands for when the server has been stopped. |
//! | `sh running` | Commands for when the round `winter` is running. |
//! | `sh elsewhere` | Commands that need root, the internet or a long build. Only their flags are checked. |
//! | `… save=PATH`, `… append=PATH` | Text for a file. |
//! | `text printed` | Part of what the commands before it printed. |

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::support::{Folder, Ran, Site, assert_has};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const HINT: &str = "May the stand close for a rainy day and then open again?";
/// How the manual writes the address of a site that is running somewhere.
const ADDRESSES: [&str; 2] = ["192.168.1.20:8080", "localhost:8080"];

#[derive(Default)]
struct Page {
    path: PathBuf,
    /// Each block's opening words and its text.
    blocks: Vec<(String, String)>,
    /// The code within sentences and tables.
    spans: Vec<String>,
    links: Vec<String>,
    anchors: Vec<String>,
}

impl Page {
    fn read(path: PathBuf) -> Self {
        let text = std::fs::read_to_string(&path).unwrap();
        let mut page = Self { path, ..Self::default() };
        let mut words = String::new();
        let mut since_start = String::new();
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(opening))) => {
                    words = opening.into_string();
                    since_start.clear();
                }
                Event::Start(Tag::Heading { .. }) => since_start.clear(),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string())
                }
                Event::Text(text) => since_start += &text,
                Event::Code(code) => {
                    since_start += &code;
                    page.spans.push(code.into_string());
                }
                Event::End(TagEnd::CodeBlock) => page.blocks.push((words.clone(), since_start.clone())),
                Event::End(TagEnd::Heading(_)) => {
                    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
                    page.anchors.push(since_start.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect());
                }
                _ => {}
            }
        }
        page
    }
}

fn pages() -> Vec<Page> {
    let root = Path::new(ROOT);
    let docs = walkdir::WalkDir::new(root.join("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    let others = ["README.md", "CHANGELOG.md", "examples/README.md"].map(|name| root.join(name));
    docs.filter(|path| path.extension() == Some("md".as_ref())).chain(others).map(Page::read).collect()
}

#[test]
fn every_link_leads_somewhere_and_every_page_and_picture_is_linked() {
    let pages = pages();
    let mut linked = Vec::new();
    for page in &pages {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let target = target.canonicalize().unwrap_or_else(|_| panic!("{:?} links to {link}", page.path));
            let has_anchor = || Page::read(target.clone()).anchors.iter().any(|own| own == anchor);
            assert!(anchor.is_empty() || has_anchor(), "{:?} links to {link}", page.path);
            linked.push(target);
        }
    }
    for entry in walkdir::WalkDir::new(Path::new(ROOT).join("docs")) {
        let path = entry.unwrap().into_path().canonicalize().unwrap();
        assert!(path.is_dir() || linked.contains(&path), "nothing links to {path:?}");
    }
}

#[test]
fn every_flag_that_the_manual_names_exists() {
    const OF_OTHER_PROGRAMS: [&str; 6] = ["--", "--release", "--profile", "--target", "--entrants", "--optimisers"];
    let completions = Folder::new().run("completions bash").ok();
    let known: Vec<_> = completions.split([' ', '"']).chain(OF_OTHER_PROGRAMS).collect();
    for page in pages() {
        let lines = page.blocks.iter().flat_map(|(_, text)| text.lines());
        let commands =
            lines.filter_map(|line| Some(line.split_once("outjudge ")?.1)).filter(|rest| !rest.contains("nologin"));
        let spans = page.spans.iter().map(String::as_str);
        let ours = spans.filter(|span| {
            !["cargo", "pip", "docker", "sha256sum", "RUSTC"].iter().any(|other| span.starts_with(other))
        });
        let words = commands.chain(ours).flat_map(|text| text.split([' ', '[', ']', ';', ',']));
        for flag in words.filter(|word| word.starts_with("--")) {
            assert!(known.contains(&flag), "{:?} names {flag}", page.path);
        }
    }
}

fn shell(folder: &Folder, script: &str) -> Command {
    let binaries = Path::new(env!("CARGO_BIN_EXE_outjudge")).parent().unwrap();
    let mut command = Command::new("sh");
    command.args(["-ec", script]).current_dir(folder.path(""));
    command.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
    command.env("OUTJUDGE_TEST_CLOCK", folder.path("clock")).env_remove("OUTJUDGE_DB");
    command.env("XDG_CONFIG_HOME", folder.path("config"));
    command
}

/// Returns what the commands printed. Each runs alone, so that only the last may fail.
fn run(folder: &Folder, commands: &str, last_status: i32) -> String {
    let mut printed = String::new();
    let commands = commands.replace("|\n", "|");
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

/// What the pages take their reader to have. `typed` is what she types at a login.
fn furnish(folder: &Folder) {
    std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), folder.path("examples")).unwrap();
    folder.write("solve.py", "import os\nos.execvp('outjudge', ['outjudge', 'solve', 'monocycle', '-'])");
    folder.write("class.csv", "login,name\ncy,Cy");
    folder.write("typed", format!("ada\n{}", folder.run("user add ada").ok()));
    folder.run("user add bob").ok();
}

fn start_winter(folder: &Folder) {
    let round =
        "slug = 'winter'\ntitle = 'W'\nstart = '2027-01-09T04:00:00Z'\nduration = '3h'\nproblems = ['monocycle']";
    folder.pipe("contest apply -", round).ok();
}

/// Returns how many blocks of commands it has run.
fn follow(page: &Page) -> usize {
    let is_walkthrough = page.path.ends_with("walkthrough.md");
    let folder = Arc::new(Folder::new());
    // The manual's contests start at 13:00 in Taipei, which is 05:00 here.
    folder.write("clock", "2027-01-09T04:55:00Z");
    if !is_walkthrough {
        furnish(&folder);
    }
    let mut printed = String::new();
    let mut site = None;
    let mut blocks_run = 0;
    for (words, text) in &page.blocks {
        let (language, action) = words.split_once(' ').unwrap_or((words, ""));
        let mut commands = text.clone();
        if let Some(address) = ADDRESSES.iter().find(|&address| text.contains(address)) {
            let site = site.get_or_insert_with(|| Site::in_folder(Arc::clone(&folder), ""));
            commands = text
                .replace(address, &site.origin["http://".len()..])
                .replace("outjudge login", "<typed outjudge login");
        }
        match action.split_once('=').unwrap_or((action, "")) {
            ("", _) if language != "sh" => continue,
            ("elsewhere", _) => continue,
            ("", _) => printed = run(&folder, &commands, 0),
            ("exit", status) => printed = run(&folder, &commands, status.parse().unwrap()),
            ("background", _) if is_walkthrough => rehearse(site.insert(serve(&folder, text))),
            ("background", _) => drop(site.insert(serve(&folder, text)).page("/")),
            ("stopped", _) => {
                site = None;
                printed = run(&folder, &commands, 0);
            }
            ("running", _) => {
                start_winter(&folder);
                printed = run(&folder, &commands, 0);
            }
            ("save", path) => folder.write(path, text),
            ("append", path) => folder.write(path, folder.read(path) + text),
            ("printed", _) => assert_has(&printed, text.trim()),
            _ => panic!("nothing says what to do with the block that opens with {words:?}"),
        }
        blocks_run += usize::from(language == "sh");
    }
    blocks_run
}

#[test]
#[ignore = "needs python3, g++, curl, pandoc and the sandbox"]
fn the_manuals_commands_work() {
    let with_commands = pages().into_iter().filter(|page| page.blocks.iter().any(|(words, _)| words.starts_with("sh")));
    assert!(with_commands.map(|page| follow(&page)).sum::<usize>() > 15);
}

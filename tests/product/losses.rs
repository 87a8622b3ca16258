//! What was acknowledged is still there after a backup, a closed terminal and a mistyped command.

use std::sync::Arc;

use crate::faults::SUBMIT;
use crate::support::{Folder, Site, wait_until};

const UPLOADS: &str = "SELECT count(*) FROM submissions";

fn upload(site: &Site, numbers: std::ops::Range<u32>) {
    for number in numbers {
        site.post(SUBMIT, number.to_string()).is(201);
    }
}

#[test]
fn a_backup_in_the_browser_leaves_the_server_its_lock() {
    let site = Site::new();
    let admin = site.account("root", "admin");
    upload(&site, 0..1);
    admin.form("/staff/backup", &[]).is(200);
    // Without the server's lock, this reader would delete the write-ahead log as it closes.
    assert_eq!(site.folder.count(UPLOADS), 1);
    site.folder.sql("SELECT 1 FROM settings");
    assert!(site.folder.path("outjudge.db-wal").exists());
    upload(&site, 1..6);
    let folder = Arc::clone(&site.folder);
    drop(site);
    assert_eq!(folder.count(UPLOADS), 6);
}

#[test]
fn a_mistyped_database_is_an_error_and_is_not_created() {
    let folder = Folder::new();
    for command in [
        "compact",
        "rejudge monocycle",
        "contest results round",
        "contest extend round 10m",
        "user list",
        "group marks 9A",
        "problem hide monocycle",
        "tests list monocycle",
        "settings --practice closed",
    ] {
        folder.run(&format!("{command} --db typo.db")).fails(2, "there is no database at typo.db");
        assert!(!folder.path("typo.db").exists(), "{command}");
    }
    folder.run("user add ada --db new.db").ok();
    folder.run("compact --db new.db").ok();
}

/// As a teacher copies it: the one file, without the log beside it.
fn copy_of_database(folder: &Folder) -> Folder {
    let copy = Folder::new();
    std::fs::copy(folder.path("outjudge.db"), copy.path("outjudge.db")).unwrap();
    copy
}

#[cfg(unix)]
fn hang_up(site: &Site) {
    use rustix::process::{Pid, Signal, kill_process};
    kill_process(Pid::from_child(&site.server), Signal::HUP).unwrap();
}

#[test]
#[cfg(unix)]
fn closing_the_terminal_stops_the_server_with_everything_in_the_one_file() {
    let folder = Arc::new(Folder::new());
    let mut command = folder.command("serve --listen 127.0.0.1:0");
    // The tests themselves may run under `nohup`, which their children would inherit.
    #[expect(unsafe_code, reason = "setting a signal's action is safe between fork and exec")]
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        });
    }
    let mut site = Site::served_by(command, folder);
    upload(&site, 0..3);
    hang_up(&site);
    assert_eq!(site.server.wait().unwrap().code(), Some(0));
    assert_eq!(copy_of_database(&site.folder).count(UPLOADS), 3);
}

#[test]
#[cfg(unix)]
fn a_server_under_nohup_outlives_its_terminal() {
    let folder = Arc::new(Folder::new());
    let mut command = std::process::Command::new("nohup");
    command.args([env!("CARGO_BIN_EXE_outjudge"), "serve", "--listen", "127.0.0.1:0", "--db"]);
    command.arg(folder.path("outjudge.db")).stdin(std::process::Stdio::null());
    let mut site = Site::served_by(command, folder);
    hang_up(&site);
    upload(&site, 0..20);
    assert!(site.server.try_wait().unwrap().is_none());
}

#[test]
fn an_idle_server_keeps_the_one_file_current() {
    let site = Site::new();
    site.upload("monocycle", "sample", "end-of-the-lesson.txt", "7").is(303);
    let has_it = |file: Vec<u8>| file.windows(17).any(|part| part == b"end-of-the-lesson");
    wait_until(|| has_it(std::fs::read(site.folder.path("outjudge.db")).unwrap()));
    // A checkpoint that is under way when the file is copied may leave the copy unreadable.
    wait_until(|| copy_of_database(&site.folder).run("check").code == 0);
    assert_eq!(copy_of_database(&site.folder).count(UPLOADS), 1);
}

#[test]
fn the_manuals_service_lets_a_checker_finish_when_the_server_is_stopped() {
    let manual = include_str!("../../docs/admin.md");
    let service = manual.split("[Service]").nth(1).unwrap().split("[Install]").next().unwrap();
    assert!(service.lines().any(|line| line == "KillMode=mixed"), "{service}");
}

#[test]
#[cfg(target_os = "linux")]
fn compacting_beside_takes_costs_nobody_an_input() {
    let site = Site::with("--no-rate-limit");
    site.folder.sum_problem("", "", &[]);
    let players = crate::support::programs::start_round(&site, "", ["ada", "bob", "cy", "di"]);
    wait_until(|| site.folder.count("SELECT count(*) FROM spare_inputs") > 0);
    std::thread::scope(|scope| {
        let compacting = scope.spawn(|| (0..12).for_each(|_| drop(site.folder.run("compact"))));
        while !compacting.is_finished() {
            for player in &players {
                player.send(&player.take("sum", "main"), "7").is(201);
            }
        }
    });
    site.run("check");
}

#[test]
fn an_upload_to_a_problem_that_is_deleted_meanwhile_is_not_found() {
    let site = Site::with("--no-rate-limit");
    site.folder.package("parity", &[]);
    for _ in 0..4 {
        site.run("import parity --shown");
        let keep_uploading = || {
            let send = |number: u32| site.post("/api/v1/problems/parity/tests/01/submissions", number.to_string());
            (0..).map(send).find(|reply| reply.status != 201).unwrap().is(404);
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(keep_uploading);
            }
            site.run("problem delete parity --confirm parity");
        });
    }
    let orphans = "SELECT count(*) FROM blobs WHERE id NOT IN (
        SELECT input_id FROM datasets UNION SELECT expected_id FROM datasets UNION SELECT blob_id FROM attachments)";
    assert_eq!(site.folder.count(orphans), 0);
}

#[test]
fn a_pasted_answer_comes_back_with_its_refusal() {
    let (site, [ada]) = crate::support::contest::start("source = 'required'", ["ada"]);
    let pasted = "Case #1: <b>\n".repeat(10_000);
    let attempt = format!("/attempts/{}", ada.take("monocycle", "small").id);
    for (page, refusal) in [("/problems/monocycle", "Choose its test"), (&attempt, "source")] {
        let action = ada.action(page, &format!("{page}/submissions"));
        let refused = ada.multipart(&action, &[("test", ""), ("text", &pasted)], &[]).location();
        let page = dom_query::Document::from(ada.page(&refused));
        assert!(page.select("#refusal").text().contains(refusal));
        assert!(*page.select("form:has(#refusal) textarea[name=text]").text() == pasted);
    }
    assert_eq!(site.folder.count(UPLOADS), 0);
}

//! `kill -9` in the middle of a checker, an import, a rejudge, a backup and a migration.

use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::time::Duration;

use crate::faults::kill_count;
use crate::support::{Client, Folder, Site, action_in, assert_has, contest, data, wait_until};

/// Ends a line of a program, which then leaves a mark in its scratch folder and waits with a child of its own.
const HANGS: &str = "{ echo >hanging; sleep 600 & wait; }";

fn serve_with_own_cache(folder: &Arc<Folder>) -> Site {
    let mut command = folder.command("serve --listen 127.0.0.1:0");
    command.env("OUTJUDGE_CACHE", folder.path("cache"));
    Site::served_by(command, Arc::clone(folder))
}

/// How many processes work in a folder under this one.
fn processes_in(folder: &Path) -> usize {
    let places =
        std::fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.path().join("cwd").read_link().ok());
    places.filter(|place| place.starts_with(folder)).count()
}

/// How many scratch folders under this one have a program's mark.
fn marks_in(folder: &Path) -> usize {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| usize::from(entry.file_name() == "hanging") + marks_in(&entry.path())).sum()
}

fn kill(process: &mut Child) {
    process.kill().and(process.wait()).unwrap();
}

/// The request gets no reply if its server is killed.
fn send_in_background(client: &Client, path: &str, body: &'static str) {
    let request = client.request(reqwest::Method::POST, path).body(body);
    std::thread::spawn(move || request.header("content-type", "application/x-www-form-urlencoded").send().ok());
}

#[test]
fn killed_programs_leave_no_process_folder_or_half_a_problem() {
    let folder = Arc::new(Folder::new());
    let work = folder.path("cache/work");
    let checker = format!("grep -q hang \"$2\" && {HANGS}\ncmp -s \"$2\" \"$3\" && echo ok || echo wrong");
    folder.sum_problem("checker = 'check.sh'", "", &[("check.sh", &checker)]);
    folder.run("import sum --shown").ok();
    let mut site = serve_with_own_cache(&folder);
    send_in_background(&site, "/api/v1/problems/sum/tests/sample/submissions", "3\nhang\n");
    wait_until(|| marks_in(&work) == 1 && processes_in(&work) >= 2);
    kill(&mut site.server);
    wait_until(|| processes_in(&work) == 0);
    folder.write("sum/check.sh", checker.lines().last().unwrap());
    folder.run("import sum").ok();

    folder.sum_problem("", "", &[("gen.sh", HANGS)]);
    let mut import = folder.command("import sum --slug other");
    let mut import = import.env("OUTJUDGE_CACHE", folder.path("cache")).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| processes_in(&work) >= 2 && marks_in(&work) > 0);
    kill(&mut import);
    wait_until(|| processes_in(&work) == 0);
    assert!(marks_in(&work) > 0);
    folder.write("outjudge.db-unfinished-backup/copy.db", "half a backup");

    let site = serve_with_own_cache(&folder);
    assert_eq!(marks_in(&work), 0);
    assert!(!folder.path("outjudge.db-unfinished-backup").exists());
    site.get("/problems/other").is(404);
    wait_until(|| folder.count("SELECT count(*) FROM submissions WHERE verdict = 'wrong_answer'") == 1);
    assert_eq!(site.submit("sum", "sample", "3\n34\n")["verdict"], "accepted");
    site.run("check");
}

/// Each round turns every verdict round, by a command or in the server, and kills it at another stage.
#[test]
fn a_killed_rejudge_ends_whole_or_not_at_all() {
    const UPLOADS: i64 = 600;
    let (mut site, _, [ada]) = contest::start_parity("", ["ada"]);
    let folder = Arc::clone(&site.folder);
    ada.send(&ada.take("parity", "02"), "77").is(201);
    folder.sql(
        "WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 600)
         INSERT INTO users (login, name, role, password_hash) SELECT 'c' || i, '', 'contestant', '' FROM n;
         INSERT OR IGNORE INTO entries (contest_id, user_id) SELECT 1, id FROM users WHERE role = 'contestant';
         INSERT INTO attempts (public_id, user_id, contest_id, test_id, number, revision_id, dataset_id, is_personal, started_at)
         SELECT lower(hex(randomblob(16))), e.user_id, 1, test_id, 1, revision_id, dataset_id, false, started_at
         FROM entries e JOIN attempts a ON a.user_id != e.user_id;
         INSERT INTO submissions (public_id, user_id, attempt_id, contest_id, test_id, revision_id, dataset_id,
                                  upload_id, received_at, verdict, report, ends_attempt)
         SELECT lower(hex(randomblob(16))), a.user_id, a.id, 1, a.test_id, a.revision_id, a.dataset_id,
                upload_id, received_at, verdict, report, true
         FROM attempts a JOIN submissions s ON s.user_id != a.user_id",
    );
    let accepted = || folder.count("SELECT count(*) FROM submissions WHERE verdict = 'accepted'");
    let decided = || folder.count("SELECT count(*) FROM audit WHERE message LIKE '%\"rejudged\"%'");
    let mut rng = fastrand::Rng::with_seed(4);
    for round in 0..kill_count() {
        let accepted_before = accepted();
        let decided_before = decided();
        folder.package("parity", &[("data/secret/02.ans", if accepted_before == 0 { "77" } else { "78" })]);
        site.run("import parity --shown");
        let is_in_server = round % 2 == 0;
        let mut command =
            (!is_in_server).then(|| folder.command("rejudge parity").stdout(Stdio::null()).spawn().unwrap());
        if is_in_server {
            let (root, rejudge) = (site.token_of("root"), "/staff/problems/parity/rejudge");
            let question = root.after_job(root.form(&root.action("/staff/problems/parity", rejudge), &[]));
            root.form(&action_in(&question, rejudge), &[]).is(303);
        }
        // Some kills come while it grades or commits, and some just after.
        if round % 3 == 1 {
            wait_until(|| accepted() != accepted_before);
        }
        std::thread::sleep(Duration::from_millis(rng.u64(0..200)));
        kill(command.as_mut().unwrap_or(&mut site.server));
        if is_in_server {
            site = Site::in_folder(Arc::clone(&folder), "");
        }

        let is_decided = decided() > decided_before;
        assert_eq!(accepted(), if is_decided { UPLOADS - accepted_before } else { accepted_before });
        assert_eq!(folder.count("SELECT count(DISTINCT revision_id) FROM attempts"), 1);
        assert_eq!(folder.count("SELECT count(*) FROM past_verdicts"), UPLOADS * decided());
        assert_eq!(folder.count("SELECT count(*) FROM news"), UPLOADS * decided());
        site.set_clock(&format!("10:{:02}:{:02}", (round + 1) / 60, (round + 1) % 60));
    }
    site.run("check");
}

#[test]
fn a_killed_migration_leaves_the_old_format_or_the_new() {
    let released = zstd::decode_all(std::fs::File::open(data("releases/format-12.db.zst")).unwrap()).unwrap();
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..kill_count() {
        let folder = Folder::new();
        folder.write("outjudge.db", &released);
        let uploads = folder.count("SELECT count(*) FROM submissions");
        let mut command = folder.command("settings").stdout(Stdio::null()).spawn().unwrap();
        let is_writing = || ["outjudge.db-journal", "outjudge.db-wal"].iter().any(|name| folder.path(name).exists());
        wait_until(|| is_writing() || command.try_wait().unwrap().is_some());
        std::thread::sleep(Duration::from_millis(rng.u64(0..30)));
        kill(&mut command);

        let format = || folder.count("SELECT max(version) FROM _sqlx_migrations");
        let format_when_killed = format();
        assert_has(&folder.run("check").ok(), "ok");
        folder.run("settings").ok();
        assert!([12, format()].contains(&format_when_killed));
        assert_eq!(folder.count("SELECT count(*) FROM submissions"), uploads);
        assert_has(&folder.run("check").ok(), "ok");
    }
}

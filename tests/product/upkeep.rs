//! `backup`, `check` and the log.

use std::sync::Arc;
use std::time::Duration;

use crate::faults::SUBMIT;
use crate::support::{Folder, Ran, Site, assert_has, data_text};

#[test]
fn reseed_import_and_backup_work_beside_a_busy_server_and_the_backup_restores() {
    let site = Site::with("--no-rate-limit");
    site.folder.package("parity", &[]);
    let kept = site.submit("monocycle", "sample", data_text("answers/clean.txt"));
    std::thread::scope(|scope| {
        let commands = scope
            .spawn(|| ["reseed --seed 4", "import parity --shown", "backup copy.db"].map(|command| site.run(command)));
        while !commands.is_finished() {
            site.post(SUBMIT, "7").is(201);
        }
    });
    site.folder.run("backup copy.db").fails(2, "never overwrites");
    let restored = Folder::new();
    std::fs::copy(site.folder.path("copy.db"), restored.path("outjudge.db")).unwrap();
    restored.run("check").ok();
    let restored = Site::in_folder(Arc::new(restored), "");
    assert_eq!(restored.get(&format!("/api/v1{}", kept["url"].as_str().unwrap())).json(), kept);
    assert_eq!(restored.input("parity", "01"), "4\n");
}

#[test]
fn check_finds_damage_and_damaged_data_is_never_graded_against() {
    let site = Site::new();
    site.folder.sql("UPDATE blobs SET packed = (SELECT packed FROM blobs WHERE id = 1) WHERE id = 2");
    assert_eq!(site.folder.run("check").code, 1);
    site.post("/api/v1/problems/monocycle/tests/sample/submissions", data_text("answers/clean.txt")).is(500);
    site.folder.run("check --db typo.db").fails(2, "there is no database");
}

#[test]
fn check_changes_nothing_and_knows_a_cut_or_gutted_file() {
    let folder = Folder::new();
    folder.run("reseed").ok();
    folder.run("backup copy.db").ok();
    let copy = std::fs::read(folder.path("copy.db")).unwrap();
    folder.run("check --db copy.db").ok();
    assert!(copy == std::fs::read(folder.path("copy.db")).unwrap());
    folder.write("cut.db", &copy[..copy.len() / 2]);
    assert_eq!(folder.run("check --db cut.db").code, 1);
    for damage in ["DELETE FROM settings", "DROP TABLE news"] {
        let folder = Folder::new();
        folder.write("outjudge.db", &copy);
        folder.sql(damage);
        assert_eq!(folder.run("check").code, 1, "{damage}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_database_is_private_and_a_failed_backup_leaves_nothing() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.run("reseed").ok();
    assert_eq!(folder.path("outjudge.db").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let mut backup = folder.command_within("-f 200", "backup copy.db");
    assert_eq!(backup.output().unwrap().status.code(), Some(2));
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn the_log_is_json_with_request_ids_and_no_secrets() {
    let site = Site::with("--log-json");
    let (password, token) = (site.run("user add ada"), site.run("user token ada"));
    let password = password.split_whitespace().last().unwrap();
    site.log_in("ada", password);
    let ada = site.with_header("authorization", &format!("Bearer {}", token.trim()));
    let report = ada.submit("monocycle", "sample", "7");
    let reply = ada.get(report["url"].as_str().unwrap());
    let logged = (0..1500).find_map(|_| {
        std::thread::sleep(Duration::from_millis(20));
        Some(site.folder.read("log")).filter(|log| log.contains(reply.header("x-request-id")) && log.ends_with('\n'))
    });
    let log = logged.unwrap();
    let lines: Vec<serde_json::Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_has(lines[0]["fields"]["database"].as_str().unwrap(), "outjudge.db");
    let line = lines.iter().find(|line| line["span"]["id"] == reply.header("x-request-id")).unwrap();
    assert_eq!((&line["span"]["route"], &line["fields"]["status"]), (&"/submissions/{id}".into(), &200.into()));
    assert!([password, token.trim(), report["id"].as_str().unwrap()].iter().all(|secret| !log.contains(secret)));
}

#[cfg(target_os = "linux")]
#[test]
fn a_database_in_a_read_only_folder_is_checked_and_backed_up_whole() {
    use std::os::unix::fs::PermissionsExt;

    let site = Site::new();
    site.run("user add ada");
    let folder = Folder::new();
    // One was closed, and the other still has the account in its log, as after a crash.
    folder.run("user add ada").ok();
    folder.write("closed/site.db", std::fs::read(folder.path("outjudge.db")).unwrap());
    for suffix in ["", "-wal"] {
        let bytes = std::fs::read(site.folder.path(&format!("outjudge.db{suffix}"))).unwrap();
        folder.write(&format!("crashed/site.db{suffix}"), bytes);
    }
    for name in ["closed", "crashed"] {
        let set_mode = |mode| std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode)).unwrap();
        set_mode(0o555);
        for words in ["check".to_owned(), format!("backup {name}.db")] {
            let mut command = folder.command(&format!("{words} --db {name}/site.db"));
            Ran::from(without_overriding_permissions(&mut command)).ok();
        }
        set_mode(0o755);
        folder.run(&format!("user token ada --db {name}.db")).ok();
    }
}

/// Root may write anywhere, unless the thread that starts the command has given that up for its children.
#[cfg(target_os = "linux")]
fn without_overriding_permissions(command: &mut std::process::Command) -> std::process::Output {
    let run = || {
        rustix::thread::remove_capability_from_bounding_set(rustix::thread::CapabilitySet::DAC_OVERRIDE).ok();
        command.output().unwrap()
    };
    std::thread::scope(|scope| scope.spawn(run).join().unwrap())
}

#[test]
fn false_time_is_warned_of_and_a_malformed_clock_is_an_error() {
    let site = Site::new();
    let root = site.account("root", "admin");
    assert_has(&root.page("/staff/contests"), "may run on false time");
    crate::support::wait_until(|| site.folder.read("log").contains("may run on false time"));
    site.folder.write("clock", "ten o'clock");
    site.get("/").is(500);
    site.folder.run("serve --listen 127.0.0.1:0").fails(2, "OUTJUDGE_TEST_CLOCK");

    let mut command = site.folder.command("serve --listen 127.0.0.1:0");
    command.env_remove("OUTJUDGE_TEST_CLOCK");
    std::fs::remove_file(site.folder.path("clock")).unwrap();
    let real = Site::served_by(command, site.folder.clone());
    assert!(!real.token_of("root").page("/staff/contests").contains("false time"));
}

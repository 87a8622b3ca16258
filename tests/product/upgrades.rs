//! Databases of other releases, and of other programs.

use serde_json::{Map, Value};

use crate::support::{Folder, Site, assert_has, data};

#[test]
fn a_newer_or_foreign_database_is_refused_untouched() {
    for (change, cause) in [
        (
            "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) VALUES (9999, '', true, x'', 0)",
            "a newer release",
        ),
        ("DROP TABLE _sqlx_migrations", "belongs to another program"),
    ] {
        let folder = Folder::new();
        folder.run("settings").ok();
        folder.sql(change);
        let before = std::fs::read(folder.path("outjudge.db")).unwrap();
        for command in ["serve --listen 127.0.0.1:0", "reseed", "user add ada", "check"] {
            folder.run(command).fails(2, cause);
        }
        assert!(before == std::fs::read(folder.path("outjudge.db")).unwrap());
    }
}

/// Each `.db.zst` was written by a release, and its `.json` says what that release answered for it.
/// Both stay as they are for good. The admin is `teacher`, with the password `fixture password`.
#[test]
fn every_released_database_opens_whole() {
    let mut opened = 0;
    for file in std::fs::read_dir(data("releases")).unwrap().map(|file| file.unwrap().path()) {
        let Some(stem) = file.to_str().unwrap().strip_suffix(".db.zst") else { continue };
        let folder = Folder::new();
        folder.write("outjudge.db", zstd::decode_all(std::fs::File::open(&file).unwrap()).unwrap());
        let site = Site::in_folder(folder.into(), "");
        site.set_clock("13:00:00");
        site.run("check");
        let teacher = site.log_in("teacher", "fixture password");
        let recorded: Map<String, Value> =
            serde_json::from_slice(&std::fs::read(format!("{stem}.json")).unwrap()).unwrap();
        for (path, then) in &recorded {
            let reply = teacher.get(path).is(200);
            match then {
                Value::String(part) if !path.starts_with("/api/") => assert_has(&reply.text(), part),
                _ => assert!(holds(&reply.json(), then), "{path}: {}", reply.text()),
            }
        }
        assert_eq!(
            teacher.submit("monocycle", "edge", teacher.right_answer("monocycle", "edge"))["verdict"],
            "accepted"
        );
        opened += 1;
    }
    assert!(opened > 0);
}

/// Later releases may add fields, and items to the end of a list.
fn holds(now: &Value, then: &Value) -> bool {
    match then {
        Value::Object(fields) => fields.iter().all(|(name, then)| holds(&now[name], then)),
        Value::Array(items) => items.iter().enumerate().all(|(index, then)| holds(&now[index], then)),
        _ => now == then,
    }
}

#[test]
#[ignore = "needs Python"]
fn the_systems_older_sqlite_can_read_the_database() {
    let folder = Folder::new();
    folder.run("user add ada").ok();
    let script =
        "import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute('SELECT login FROM users').fetchone())";
    let read =
        std::process::Command::new("python3").args(["-c", script]).arg(folder.path("outjudge.db")).output().unwrap();
    assert_eq!(read.stdout, b"ada\n", "{}", String::from_utf8_lossy(&read.stderr));
}

#[test]
fn a_login_that_was_stored_in_full_width_becomes_plain() {
    let folder = Folder::of_format(4);
    folder.sql(
        "INSERT INTO users (id, login, name, role, password_hash)
         VALUES (901, 'ｚ０１甲', '', 'contestant', ''), (902, 'ｔｅａｃｈｅｒ', '', 'contestant', '')",
    );
    folder.run("user token ｚ０１甲").ok();
    let renamed = "SELECT count(*) FROM users WHERE (id, login) IN (VALUES (901, 'z01甲'), (902, 'teacher-902'))";
    assert_eq!(folder.count(renamed), 2);
}

#[test]
fn repairs_that_an_earlier_release_made_stand_and_can_be_taken_back() {
    let folder = Folder::of_format(19);
    // As that release wrote two changes of points, and a replacement by a revision with the same input.
    folder.sql(
        "CREATE TABLE played AS SELECT t.*, a.id AS attempt_id FROM contest_tests t JOIN attempts a USING (contest_id, test_id)
             JOIN submissions s ON s.attempt_id = a.id WHERE points > 0 AND NOT is_void AND NOT s.is_struck LIMIT 1;
         INSERT INTO repairs (id, contest_id, at, reason, change)
             SELECT 101, contest_id, 0, '', json_object('kind', 'points', 'name', '', 'group', group_id,
                 'before', points / 1e6, 'after', 7.5) FROM played
             UNION ALL SELECT 102, contest_id, 0, '', json_object('kind', 'points', 'name', '', 'group', group_id,
                 'before', 7.5, 'after', 9) FROM played
             UNION ALL SELECT 103, contest_id, 0, '', json_object('kind', 'replace', 'name', '', 'test', test_id,
                 'before', revision_id, 'after', 9001, 'retaken', json_array(test_id)) FROM played;
         INSERT INTO revisions (id, test_id, number, dataset_id, comparison, keeper, source, author, created_at)
             SELECT 9001, test_id, 99, dataset_id, comparison, keeper, source, author, 0 FROM revisions
             WHERE id = (SELECT revision_id FROM played);
         UPDATE contest_tests SET points = 9000000, revision_id = 9001 WHERE (contest_id, test_id) IN (SELECT contest_id, test_id FROM played);
         UPDATE attempts SET voided_by = 103 WHERE id = (SELECT attempt_id FROM played);
         UPDATE submissions SET is_struck = true, struck_by = 103 WHERE attempt_id = (SELECT attempt_id FROM played)",
    );
    folder.run("settings").ok();
    let state = || {
        [
            "SELECT t.points FROM contest_tests t JOIN played USING (contest_id, test_id)",
            "SELECT t.revision_id FROM contest_tests t JOIN played USING (contest_id, test_id)",
            "SELECT min(is_struck) FROM answers JOIN played USING (attempt_id)",
        ]
        .map(|query| folder.count(query))
    };
    assert_eq!(state(), [9_000_000, 9001, 1]);
    let first = ["SELECT points FROM played", "SELECT revision_id FROM played"].map(|query| folder.count(query));
    folder.sql("UPDATE repairs SET undone_at = 1 WHERE id IN (102, 103)");
    assert_eq!(state(), [7_500_000, first[1], 0]);
    folder.sql("UPDATE repairs SET undone_at = 1 WHERE id = 101");
    assert_eq!(state(), [first[0], first[1], 0]);
}

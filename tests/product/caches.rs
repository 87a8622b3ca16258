//! A running server follows changes that are made in plain SQL, with no help from the judge's own code.

use crate::support::{Site, assert_has, contest};

#[test]
fn cached_accounts_follow_plain_sql() {
    let site = Site::new();
    let ada = site.account("ada", "contestant");
    ada.get("/staff").is(403);

    site.folder.sql("UPDATE users SET role = 'setter'");
    ada.get("/staff").is(200);

    site.folder.sql("DELETE FROM credentials");
    ada.get("/staff").is(401);
}

#[test]
fn cached_problems_and_tests_follow_plain_sql() {
    const INPUT: &str = "/problems/monocycle/tests/small/input";
    let site = Site::new();
    assert!(!site.page("/problems/monocycle").contains("Unicycle"));
    site.folder.sql("UPDATE statements SET title = 'Unicycle'");
    assert_has(&site.page("/problems/monocycle"), "<title>Unicycle");

    site.get(INPUT).is(200);
    site.folder.sql("UPDATE tests SET is_retired = true WHERE name = 'small'");
    site.get(INPUT).is(404);

    site.folder.sql("UPDATE problems SET hidden_since = 0");
    site.get("/problems/monocycle").is(404);
}

#[test]
fn cached_settings_follow_plain_sql() {
    let site = Site::new();
    site.post(crate::faults::SUBMIT, "7").is(201);
    site.folder.sql("UPDATE settings SET is_practice_open = false");
    site.post(crate::faults::SUBMIT, "7").is(401);
}

#[test]
fn cached_contests_follow_plain_sql() {
    let (site, [ada]) = contest::start("", ["ada"]);
    assert_has(&ada.page("/contests/round"), "Winter round");

    site.folder.sql("UPDATE contests SET round = json_set(round, '$.rules.title', 'Spring round')");
    assert_has(&ada.page("/contests/round"), "Spring round");

    site.folder.sql(
        r#"INSERT INTO news (contest_id, at, kind, message, reaches_waiting)
           SELECT id, 0, 'announcement', '{"id": "verbatim", "args": {"text": "Mind the walls"}}', true FROM contests"#,
    );
    assert_has(&ada.page("/contests/round"), "Mind the walls");

    site.folder.sql("DELETE FROM entries");
    ada.ask_for_input("icosahedron", "small").is(403);
}

#[test]
fn a_built_scoreboard_follows_plain_sql() {
    let (site, [ada, _]) = contest::start("", ["ada", "bob"]);
    ada.play("icosahedron", "small", true);
    assert_eq!(site.board(), ["1 ada 20 0 0", "2 bob 0 0 0"]);

    let edits: [(&str, &[&str]); 7] = [
        ("UPDATE users SET login = 'Ada' WHERE login = 'ada'", &["1 Ada 20 0 0", "2 bob 0 0 0"]),
        ("DELETE FROM entries WHERE user_id = (SELECT id FROM users WHERE login = 'bob')", &["1 Ada 20 0 0"]),
        ("UPDATE fixed_tests SET points = 2 * points", &["1 Ada 40 0 0"]),
        ("UPDATE submissions SET is_struck = true", &["1 Ada 0 0 0"]),
        ("UPDATE submissions SET is_struck = false", &["1 Ada 40 0 0"]),
        ("DELETE FROM attempts", &["1 Ada 0 0 0"]),
        ("UPDATE entries SET is_struck = true", &[]),
    ];
    for (edit, board) in edits {
        site.folder.sql(edit);
        assert_eq!(site.board(), board, "{edit}");
    }
}

#[test]
fn a_login_leaves_the_cache_alone() {
    let site = Site::new();
    let password = site.run("user add ada");
    let stamp = || site.folder.count("SELECT cache_stamp FROM settings");
    let before = stamp();
    site.try_login("ada", "a guess").is(401);
    site.log_in("ada", &password).page("/account");
    assert_eq!(stamp(), before);
}

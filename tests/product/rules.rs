//! Extra time, the freeze, a clock that steps, dead credentials, and users' text beside ours.

use crate::support::contest::{self, FILE};
use crate::support::{Folder, Site, assert_has};

const SUBMIT: &str = "/api/v1/problems/icosahedron/tests/small/submissions";

#[test]
fn extra_time_that_is_taken_back_leaves_all_as_it_was() {
    let (site, [ada]) = contest::start("timer = \"6m\"\nranking = \"icpc\"", ["ada"]);
    let attempt = ada.take("icosahedron", "small");
    site.set_clock("10:08:00");
    let board = || site.page("/contests/round/scoreboard").contains("✗1");
    assert!(board());
    site.run("contest extend round 10m");
    assert!(!board());
    assert_eq!(ada.ask_for_input("icosahedron", "small").is(200).json()["expires_at"], "2027-01-09T10:16:00Z");
    site.run("contest extend round -10m");
    assert!(board());
    assert_eq!(ada.send(&attempt, attempt.right_answer()).json()["verdict"], "late");
    for test in ["small", "large", "far"] {
        ada.play("icosahedron", test, true);
    }
    assert_eq!(site.board(), ["1 ada 100 1 28"]);
}

#[test]
fn the_freeze_of_an_unplayed_round_follows_its_new_start() {
    let (site, [ada]) = contest::start("freeze = \"30m\"", ["ada"]);
    site.set_clock("13:00:00");
    site.folder.pipe("contest apply -", format!("{}freeze = \"30m\"", FILE.replace("T10", "T13"))).ok();
    let is_frozen = || site.get("/api/v1/contests/round/scoreboard").json()["frozen"] == true;
    ada.play("icosahedron", "small", true);
    assert!(!is_frozen());
    assert_eq!(site.board(), ["1 ada 20 0 0"]);
    site.set_clock("14:30:00");
    assert!(is_frozen());
}

#[test]
fn a_clock_that_steps_back_gains_nobody_anything() {
    let (site, [ada, bob]) = contest::start("ranking = \"icpc\"\nfreeze = \"30m\"", ["ada", "bob"]);
    site.set_clock("10:05:00");
    let attempts = ["small", "large", "far"].map(|test| ada.take("icosahedron", test));
    site.set_clock("09:05:00");
    for attempt in &attempts {
        ada.send(attempt, attempt.right_answer()).is(201);
    }
    site.set_clock("11:20:00");
    bob.play("icosahedron", "small", false);
    site.set_clock("10:20:00");
    for test in ["small", "large", "far"] {
        bob.play("icosahedron", test, true);
    }
    assert_eq!(site.board(), ["1 ada 100 1 5", "2 bob 100 1 100"]);

    site.set_clock("11:45:00");
    ada.play("monocycle", "small", true);
    site.set_clock("10:45:00");
    assert_eq!(site.board()[0], "1 ada 100 1 5");
}

#[test]
fn a_start_with_an_offset_must_agree_with_its_zone() {
    let folder = Folder::new();
    let apply = |start: &str, zone: &str| {
        let file = format!("{}timezone = \"{zone}\"", FILE.replace("2027-01-09T10:00:00Z", start));
        folder.pipe("contest apply -", file)
    };
    apply("2027-01-09 13:00-15:00", "Asia/Taipei").fails(2, "but Asia/Taipei is then at +08");
    apply("2027-01-09 09:00-12:00", "").fails(2, "could be a span of time");
    assert_has(&apply("2027-01-09 13:00+08:00", "Asia/Taipei").ok(), "from 2027-01-09 05:00:00 UTC");
    assert_has(&apply("2027-01-09T05:00Z", "Asia/Taipei").ok(), "from 2027-01-09 05:00:00 UTC");
    assert_has(&apply("2027-01-09 13:00-05:00", "").ok(), "from 2027-01-09 18:00:00 UTC");
}

#[test]
fn zones_do_not_come_from_the_system() {
    let folder = Folder::new();
    folder.write("zones/UTC", b"TZif");
    let start = "2027-01-09 15:30\"\ntimezone = \"Asia/Calcutta";
    folder.write("round.toml", FILE.replace("2027-01-09T10:00:00Z", start));
    let output = folder.command("contest apply round.toml").env("TZDIR", folder.path("zones")).output().unwrap();
    assert_has(&crate::support::Ran::from(output).ok(), "10:00:00 UTC (2027-01-09 15:30 Asia/Calcutta)");
}

#[test]
fn an_upload_with_dead_credentials_is_not_filed_under_nobody() {
    let site = Site::new();
    let ada = site.log_in("ada", &site.run("user add ada"));
    let bob = site.log_in("bob", &site.run("user add bob"));
    let action = &ada.action("/problems/icosahedron", "/problems/icosahedron/submissions");
    let send = |client: &crate::support::Client| {
        let browser = client.with_header("accept", "text/html");
        browser.multipart(action, &[("test", "small")], &[("answer", "out.txt", b"7")])
    };
    site.run("user revoke ada");

    // The cookie of an ended session may still be sent, or be gone.
    for login_page in
        [send(&ada).location(), send(&site).location(), ada.upload("monocycle", "small", "a", "7").location()]
    {
        assert_has(&site.page(&login_page), "was not kept");
    }
    assert_has(&bob.follow(send(&bob)), "now logged in as bob");
    ada.post(SUBMIT, "7").is(401);
    for header in ["Bearer", "Bearer ", "bearer oj_0", "oj_0", "Token oj_0", "Bearer é"] {
        site.with_header("authorization", header).post(SUBMIT, "7").is(401);
    }
    assert!(!site.account("sam", "setter").page("/staff/submissions").contains("/answer\""));

    assert_has(ada.get("/").is(200).header("set-cookie"), "outjudge_session=;");
    site.with_header("authorization", "Basic YTpi").post(SUBMIT, "7").is(201);
}

#[test]
fn our_cookies_are_read_beside_one_that_is_not_ascii() {
    let site = Site::new();
    let reply = site.try_login("ada", &site.run("user add ada")).is(303);
    let session = reply.header("set-cookie").split(';').next().unwrap();
    let page = site.with_header("cookie", &format!("school=建國中學; {session}; lang=zh-Hant")).page("/account");
    assert_has(&page, "lang=\"zh-Hant\">\n<head>");
}

#[test]
fn after_a_lock_has_run_out_the_count_starts_again() {
    let site = Site::new();
    site.set_clock("10:00:00");
    let password = site.run("user add ada");
    for _ in 0..10 {
        site.try_login("ada", "mistaken").is(401);
    }
    site.try_login("ada", &password).is(429);
    site.set_clock("10:05:00");
    for _ in 0..9 {
        site.try_login("ada", "mistaken").is(401);
    }
    site.log_in("ａｄａ", &password);
}

#[test]
fn enabling_an_account_revives_no_session() {
    let site = Site::new();
    let password = site.run("user add ada");
    let session = site.log_in("ada", &password);
    site.run("user disable ada");
    site.run("user enable ada");
    session.get("/account").is(303);
    site.log_in("ada", &password).page("/account");
}

#[test]
fn erased_people_leave_no_trace_in_the_file() {
    let folder = Folder::new();
    folder.run("settings").ok();
    // Logins in no order make SQLite move rows between pages, which is what leaves copies behind.
    folder.sql(
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)
         INSERT INTO users (login, name, role, password_hash)
         SELECT format('pupil%04d', i * 7919 % 1000), '', 'contestant', '' FROM n",
    );
    let file = || String::from_utf8_lossy(&std::fs::read(folder.path("outjudge.db")).unwrap()).into_owned();
    let before = file();
    let logins = (0..1000).map(|number| format!("pupil{number:04}"));
    let copied: Vec<_> = logins.filter(|login| before.matches(login).count() > 2).take(5).collect();
    assert!(!copied.is_empty(), "each login is in the table and its index, and none anywhere else");
    for login in &copied {
        folder.run(&format!("user erase {login} --yes")).ok();
        assert!(!file().contains(login), "{login}");
    }
}

#[test]
fn a_contest_uploads_diagnosis_is_stored_under_every_feedback_rule() {
    for feedback in ["verdict", "none"] {
        let (site, [ada]) = contest::start(&format!("feedback = \"{feedback}\""), ["ada"]);
        let attempt = ada.take("monocycle", "small");
        let mut numbered_from_zero = attempt.right_answer();
        for case in 1..=20 {
            numbered_from_zero = numbered_from_zero.replace(&format!("#{case}\n"), &format!("#{}\n", case - 1));
        }
        let report = ada.send(&attempt, numbered_from_zero).is(201).json();
        assert!(report["diagnosis"].is_null());
        let url = report["url"].as_str().unwrap();
        let setter = site.account("sam", "setter");
        let row_has_hint = setter.page("/staff/submissions").contains("from zero");
        let diagnosis = setter.get(&format!("/api/v1{url}")).json()["diagnosis"]["id"].as_str().unwrap().to_owned();
        assert!(row_has_hint, "{diagnosis}");
        assert_has(&setter.page(&format!("/staff/submissions?diagnosis={diagnosis}")), url);
    }
}

#[test]
fn names_and_paths_cannot_reorder_a_page_or_steer_a_terminal() {
    let (site, []) = contest::start("", []);
    site.folder.command("user add 2024-001 --name").arg("ليلى\u{202e}").output().unwrap();
    site.run("contest enroll round 2024-001");
    assert_has(&site.page("/contests/round/scoreboard"), "\u{202e}</bdi> <bdi class=\"muted small\">2024-001</bdi>");
    assert_has(&site.run("user list"), "\\u{202e}");

    site.folder.package("parity", &[("data/secret/\u{1b}[2J.ans", "")]);
    let warning = site.folder.run("import parity --shown").err;
    assert_has(&warning, "\\u{1b}[2J.ans");
    assert!(!warning.contains('\u{1b}'));
}

#[test]
fn a_rejudge_in_mid_upload_fails_nobody() {
    let site = Site::with("--no-rate-limit");
    site.set_clock("10:00:00");
    site.folder.package("parity", &[]);
    site.run("import parity --shown");
    site.folder.pipe("contest apply -", contest::parity_file("")).ok();
    let people = ["ada", "bob", "cy", "dee"].map(|login| site.account(login, "contestant"));
    site.run("contest enroll round --all");
    std::thread::scope(|threads| {
        let rejudging = threads.spawn(|| {
            for answer in 0..6 {
                site.folder.package("parity", &[("data/secret/01.ans", &answer.to_string())]);
                site.run("import parity --shown");
                site.run("rejudge parity");
            }
        });
        while !rejudging.is_finished() {
            let uploads = people.each_ref().map(|person| {
                threads
                    .spawn(move || person.send(&person.take("parity", "01"), "never ".repeat(200_000)).is(201).json())
            });
            for upload in uploads {
                assert_eq!(upload.join().unwrap()["verdict"], "wrong_answer");
            }
        }
    });
}

#[test]
fn the_rules_name_the_freeze_in_force_after_an_extension() {
    let (site, [ada]) = contest::start("freeze = '30m'", ["ada"]);
    site.set_clock("11:40:00");
    ada.play("monocycle", "small", true);
    site.run("contest extend round 20m");
    assert_has(&ada.page("/contests/round"), "freezes 50 min before the end");
}

//! Rounds in which each contestant's time runs from their own start.

use crate::support::contest;
use crate::support::contest::{FILE, start_parity};
use crate::support::{Site, assert_has};

#[test]
fn each_contestant_is_timed_and_ranked_from_their_own_start() {
    let (site, admin, [ada, bob, cyd]) = start_parity("window = '30m'\nranking = 'icpc'", ["ada", "bob", "cyd"]);
    let solve = |contestant: &crate::support::Client| {
        for (test, answer) in [("01", "YES"), ("02", "NO"), ("hard-01", "NO")] {
            assert_eq!(contestant.answer("parity", test, answer)["verdict"], "accepted");
        }
    };
    assert_eq!(ada.round()["phase"], "ready");
    ada.ask_for_input("parity", "01").is(403);
    assert_eq!(ada.start_window()["ends_at"], "2027-01-09T10:30:00Z");
    site.set_clock("10:20:00");
    assert_eq!(ada.start_window()["ends_at"], "2027-01-09T10:30:00Z");
    solve(&ada);
    let open = ada.take("parity", "01");

    site.set_clock("11:45:00");
    assert_eq!(ada.round()["phase"], "over");
    assert_eq!(ada.send(&open, "YES").json()["verdict"], "late");
    assert_has(&bob.page("/contests/round"), "You would have only");
    assert_eq!(bob.start_window()["ends_at"], "2027-01-09T12:00:00Z");
    site.set_clock("11:50:00");
    solve(&bob);
    assert_eq!(cyd.board(), ["1 bob 100 1 5", "2 ada 100 1 20", "3 cyd 0 0 0"]);
    let room = admin.page("/staff/contests/round");
    for count in ["Not started 1", "Playing 1", "Finished 1"] {
        assert_has(&room, count);
    }

    // Leaving and coming back gives no second window.
    site.run("contest unenroll round ada");
    site.run("contest enroll round ada");
    assert_eq!(ada.start_window()["phase"], "over");
}

#[test]
fn nothing_of_the_problems_reaches_a_later_starter() {
    let (site, admin, [ada, bob]) = start_parity("window = '30m'", ["ada", "bob"]);
    ada.start_window();
    ada.answer("parity", "01", "YES");
    site.run("contest announce round Parity_is_about_squares");
    site.run("contest announce round Bring_a_pencil --to-waiting");
    ada.post("/api/v1/contests/round/questions", r#"{"text": "Is Parity hard?"}"#).is(201);
    admin.form("/staff/contests/round/questions/1", &[("stock", "no"), ("all", "on")]).is(303);
    site.run("contest void round parity 02");

    site.set_clock("11:00:00");
    for reader in [&bob, &site] {
        for path in [
            "/",
            "/contests/round",
            "/contests/round/scoreboard",
            "/contests/round/questions",
            "/api/v1/contests/round",
        ] {
            assert!(!reader.get(path).text().to_lowercase().contains("parity"), "{path}");
        }
        reader.get("/problems/parity").is(404);
    }
    assert_eq!(bob.news(), ["Bring_a_pencil"]);
    bob.start_window();
    // A ruling from before his start changed nothing for him.
    assert_eq!(bob.news(), ["Bring_a_pencil", "Parity_is_about_squares"]);
    assert_eq!(bob.round()["questions"][0]["answer"], "No.");

    site.set_clock("12:00:00");
    assert_has(&site.page("/contests/round/scoreboard"), "Parity");
    site.page("/problems/parity");
}

#[test]
fn the_freeze_hides_the_end_of_each_window() {
    let (site, _, [ada, bob]) = start_parity("window = '30m'\nfreeze = '10m'", ["ada", "bob"]);
    for (contestant, start, early, late) in
        [(&ada, "10:00:00", "10:19:00", "10:20:00"), (&bob, "11:00:00", "11:05:00", "11:29:00")]
    {
        site.set_clock(start);
        contestant.start_window();
        site.set_clock(early);
        contestant.answer("parity", "01", "YES");
        site.set_clock(late);
        contestant.answer("parity", "02", "NO");
    }
    site.set_clock("12:00:00");
    assert_eq!(site.board(), ["1 bob 25 0 0", "2 ada 25 0 0"]);
    site.run("contest unfreeze round");
    assert_eq!(site.board(), ["1 ada 50 0 0", "2 bob 50 0 0"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_later_starter_cannot_work_out_the_best_objective() {
    let site = Site::new();
    let [ada, bob] = ["ada", "bob"].map(|login| site.account(login, "contestant"));
    site.folder.route_problem("[[tests]]\nname = 'a'\npoints = 100\nfile = '1.in'\nscoring = 'lowest'");
    site.start_round_of("route", "window = '30m'\nfreeze = '10m'");
    site.set_clock("11:00:00");
    ada.start_window();
    ada.answer("route", "a", "is 10");
    bob.start_window();
    let report = bob.answer("route", "a", "is 40");
    assert_eq!(report["points"], 100);
    assert_eq!(bob.board(), ["1 ada 0 0 0", "1 bob 0 0 0"]);

    // Both uploads came before the freeze of their own windows.
    site.set_clock("12:00:00");
    assert_eq!(bob.board(), ["1 ada 100 1 0", "2 bob 25 1 0"]);
    assert_eq!(bob.get(&format!("/api/v1{}", report["url"].as_str().unwrap())).json()["points"], 25);
}

#[test]
fn a_window_is_checked_with_the_file() {
    let site = Site::new();
    let apply = |keys: &str| site.folder.pipe("contest apply -", format!("{FILE}{keys}"));
    apply("window = '3h'").fails(2, "window: it is longer than the duration");
    apply("window = '1h'\nfreeze = '90m'").fails(2, "freeze:");
    apply("window = '1h'\nkind = 'homework'").fails(2, "window:");
    assert_has(&apply("window = '1h'").err, "monocycle is public");
}

#[test]
fn a_later_sitting_is_not_told_what_was_ruled_for_an_earlier_one() {
    let (site, _, [ada, bob]) = start_parity("window = '30m'", ["ada", "bob"]);
    ada.start_window();
    site.run("contest extend round 5m");
    site.run("contest announce round Misprint");
    site.set_clock("11:00:00");
    bob.start_window();
    assert_eq!([ada.news().len(), bob.news().len()], [2, 1]);
    assert_has(&bob.news()[0], "Misprint");
}

#[test]
fn a_new_length_may_neither_end_nor_reopen_a_window() {
    let (site, _, [ada]) = start_parity("window = '30m'", ["ada"]);
    let apply = |window: &str| {
        let file = contest::parity_file("");
        site.folder.pipe("contest apply -", format!("{file}window = '{window}'"))
    };
    ada.start_window();
    site.set_clock("10:10:00");
    apply("3m").fails(2, "would end or reopen the time of 1");
    apply("40m").ok();
    site.set_clock("10:45:00");
    apply("1h").fails(2, "would end or reopen the time of 1");
}

#[test]
fn an_answer_for_everyone_waits_for_each_readers_start_whoever_asked() {
    let (site, admin, [ada, bob]) = start_parity("window = '30m'", ["ada", "bob"]);
    let asked = ada.post("/api/v1/contests/round/questions", r#"{"text": "Any advice?"}"#).is(201).json();
    let path = format!("/staff/contests/round/questions/{}", asked["id"]);
    admin.form(&path, &[("text", "Square the number."), ("all", "on")]).is(303);
    let is_told = |reader: &crate::support::Client| {
        let pages =
            ["/contests/round", "/contests/round/status", "/contests/round/questions", "/api/v1/contests/round"];
        pages.iter().any(|page| reader.page(page).contains("Square the number."))
    };
    assert!(!is_told(&ada) && !is_told(&bob));
    site.set_clock("10:30:00");
    bob.start_window();
    assert!(!is_told(&ada) && is_told(&bob));
}

#[test]
fn the_freeze_hides_the_end_of_a_window_that_the_round_cuts_short() {
    let (site, _, [ada, bob]) = start_parity("window = '90m'\nfreeze = '30m'", ["ada", "bob"]);
    site.set_clock("11:20:00");
    ada.start_window();
    ada.answer("parity", "01", "YES");
    site.set_clock("11:30:00");
    ada.answer("parity", "02", "NO");
    assert_eq!(bob.board(), ["1 ada 25 0 0", "2 bob 0 0 0"]);
    // More time for all must not show what is hidden already.
    site.run("contest extend round 20m");
    assert_eq!(bob.board(), ["1 ada 25 0 0", "2 bob 0 0 0"]);
    site.set_clock("13:00:00");
    site.run("contest unfreeze round");
    assert_eq!(bob.board(), ["1 ada 50 0 0", "2 bob 0 0 0"]);
}

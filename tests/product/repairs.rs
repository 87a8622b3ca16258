//! Repairs in mid-round, their previews, and the way back.

use crate::support::contest::start_parity;
use crate::support::{Client, Reply, action_in, assert_has};

const REPAIRS: &str = "/staff/contests/round/repairs";

fn repair(admin: &Client, fields: &[(&str, &str)]) -> Reply {
    admin.form(REPAIRS, &[fields, &[("reason", "Our slip")]].concat())
}

#[test]
fn each_repair_changes_the_standings_is_told_and_logged_and_can_be_undone() {
    let (site, admin, [ada, bob]) = start_parity("", ["ada", "bob"]);
    let right = ada.answer("parity", "hard-01", "NO")["id"].take();
    bob.answer("parity", "01", "YES");
    site.set_clock("10:01:00");
    let wrong = bob.answer("parity", "hard-01", "YES")["id"].take();
    site.folder.package("parity", &[("data/secret/hard/01.in", "1003\n")]);
    site.run("import parity --hidden");
    let before = ["1 ada 50 0 0", "2 bob 25 0 0"];

    type Row<'a> = (&'a [(&'a str, &'a str)], [&'a str; 2], &'a Client);
    let table: [Row<'_>; 6] = [
        (&[("action", "void"), ("test", "parity/hard-01")], ["1 bob 25 0 0", "2 ada 0 0 0"], &ada),
        (&[("action", "points"), ("test", "parity/01"), ("points", "60")], ["1 bob 60 0 0", "2 ada 50 0 0"], &ada),
        (&[("action", "replace"), ("test", "parity/hard-01")], ["1 bob 25 0 0", "2 ada 0 0 0"], &bob),
        (&[("action", "accept"), ("submission", wrong.as_str().unwrap())], ["1 bob 75 0 0", "2 ada 50 0 0"], &bob),
        (&[("action", "reject"), ("submission", right.as_str().unwrap())], ["1 bob 25 0 0", "2 ada 0 0 0"], &ada),
        (&[("action", "adjust"), ("login", "ada"), ("amount", "−52.5")], ["1 bob 25 0 0", "2 ada -2.5 0 0"], &ada),
    ];
    for (number, (fields, after, told)) in (1..).zip(table) {
        admin.form(REPAIRS, fields).is(400);
        repair(&admin, fields).is(303);
        assert_eq!(site.board(), after, "{fields:?}");
        assert_has(&told.news()[0], "Reason: Our slip");
        assert_has(&site.run(&format!("contest undo round {number}")), "Ranks that change: 2.");
        assert_eq!(site.board(), before, "{fields:?}");
        site.folder.run(&format!("contest undo round {number}")).fails(2, "no repair");
    }
    assert_eq!(admin.page("/staff/site").matches("Reason: Our slip").count(), 6);
    site.run("check");
}

#[test]
fn a_preview_names_whose_rank_changes_and_changes_nothing() {
    let (site, admin, [ada, bob]) = start_parity("", ["ada", "bob"]);
    ada.answer("parity", "hard-01", "NO");
    bob.answer("parity", "01", "YES");
    assert_has(&site.run("contest void round parity hard-01 --dry-run"), "bob: rank 2 → 1");
    let fields = [("action", "void"), ("test", "parity/hard-01"), ("reason", "Broken")];
    let question = admin.follow(admin.form(&admin.action(REPAIRS, REPAIRS), &fields));
    assert_has(&question, "ada: rank 1 → 2");
    assert_eq!(site.board()[0], "1 ada 50 0 0");
    assert!(ada.news().is_empty());

    let yes = action_in(&question, REPAIRS);
    for _ in 0..2 {
        assert_has(&admin.follow(admin.form(&yes, &[])), "have been told");
    }
    assert_eq!(ada.news().len(), 1);
}

#[test]
fn a_replaced_input_is_taken_again_at_no_cost() {
    let (site, admin, [ada, bob]) = start_parity("attempts = 1\nranking = 'icpc'", ["ada", "bob"]);
    ada.answer("parity", "01", "NO");
    let open = bob.take("parity", "01");
    repair(&admin, &[("action", "replace"), ("test", "parity/01")]).is(409);
    site.folder.package("parity", &[("data/secret/01.in", "6\n")]);
    assert_has(&site.folder.run("import parity --hidden").err, "Repairs");
    repair(&admin, &[("action", "replace"), ("test", "parity/01")]).is(303);

    assert_has(&bob.send(&open, "YES").is(409).text(), "withdrawn this input");
    assert_eq!(bob.take("parity", "01").input, "6\n");
    for (test, answer) in [("01", "YES"), ("02", "NO"), ("hard-01", "NO")] {
        ada.answer("parity", test, answer);
    }
    assert_has(&site.board()[0], " 1 0");
}

#[test]
fn a_sending_does_without_a_voided_test() {
    let (site, _, [ada]) = start_parity("one_verdict = true", ["ada"]);
    ada.take("parity", "01");
    let files: [(&str, &str, &[u8]); 3] =
        [("answer", "01.out", b"YES"), ("answer", "02.out", b"YES"), ("answer", "hard-01.out", b"NO")];
    ada.multipart("/api/v1/contests/round/problems/parity/submissions", &[], &files).is(201);
    assert_eq!(site.board(), ["1 ada 0 0 0"]);
    site.run("contest void round parity 02");
    assert_eq!(site.board(), ["1 ada 75 1 0"]);
}

#[test]
fn a_test_that_comes_back_costs_no_penalty_and_locks_nobody_out() {
    let (site, _, [ada, bob]) = start_parity("one_verdict = true\nranking = 'icpc'\ntimer = '6m'", ["ada", "bob"]);
    let files: [(&str, &str, &[u8]); 3] =
        [("answer", "01.out", b"YES"), ("answer", "hard-01.out", b"NO"), ("answer", "02.out", b"NO")];
    let send = |contestant: &Client, count: usize| {
        contestant.multipart("/api/v1/contests/round/problems/parity/submissions", &[], &files[..count]).is(201);
    };
    ada.take("parity", "01");
    site.run("contest void round parity 02");
    send(&ada, 2);
    ada.take("parity", "01");
    bob.take("parity", "01");
    site.set_clock("10:05:00");
    site.run("contest undo round 1");
    assert_has(&ada.news()[0], "take the problem’s inputs again");

    site.set_clock("10:30:00");
    for contestant in [&ada, &bob] {
        contestant.take("parity", "02");
        send(contestant, 3);
    }
    assert_eq!(site.board(), ["1 ada 100 1 30", "1 bob 100 1 30"]);
}

#[test]
fn an_input_is_replaced_only_if_it_is_new_and_everyone_can_take_it_again() {
    let (site, admin, [ada]) = start_parity("window = '30m'", ["ada"]);
    let replace = || repair(&admin, &[("action", "replace"), ("test", "parity/01")]);
    ada.start_window();
    ada.answer("parity", "01", "YES");
    site.folder.package("parity", &[("data/secret/01.ans", "NO\n")]);
    site.run("import parity --hidden");
    assert_has(&replace().is(409).text(), "needs only a rejudge");

    site.folder.package("parity", &[("data/secret/01.in", "6\n")]);
    site.run("import parity --hidden");
    site.set_clock("11:00:00");
    assert_has(&replace().is(409).text(), "could not take it again");
    site.folder.run("contest extend round 20m ada").fails(2, "would still have ended");
    site.run("contest extend round 40m ada");
    replace().is(303);
}

#[test]
fn deleting_a_twin_does_not_keep_the_real_round_from_opening_its_problem() {
    let (site, _, []) = start_parity("window = '30m'", []);
    let twin = "slug = 'twin'\ntitle = 'Twin'\nstart = '2027-01-09T14:00:00Z'\nduration = '2h'\nproblems = ['parity']\n\
        attempts = 1000";
    site.folder.pipe("contest apply -", twin).ok();
    site.run("contest delete twin");
    site.set_clock("12:00:00");
    site.page("/problems/parity");
}

#[test]
fn a_rejudge_leaves_the_jurys_verdict_alone() {
    let (site, admin, [ada]) = start_parity("", ["ada"]);
    let wrong = ada.answer("parity", "01", "NO")["id"].take();
    repair(&admin, &[("action", "accept"), ("submission", wrong.as_str().unwrap())]).is(303);
    site.run("rejudge parity");
    assert_eq!(site.board(), ["1 ada 25 0 0"]);
}

#[test]
fn a_change_to_the_problem_says_that_the_round_is_unaffected() {
    let (site, _, []) = start_parity("", []);
    for change in ["points parity 01 5", "retire parity 02"] {
        assert_has(&site.folder.run(&format!("tests {change}")).err, "keeps the tests that it began with");
    }
    site.set_clock("12:00:00");
    assert_eq!(site.folder.run("tests points parity 01 6").err, "");
}

#[test]
fn an_enrolment_and_a_contest_can_be_taken_back() {
    let (site, _, [ada, bob]) = start_parity("", ["ada", "bob"]);
    ada.answer("parity", "01", "YES");
    site.folder.run("contest unenroll round bob nobody").fails(2, "nobody");
    site.run("contest unenroll round bob");
    assert_eq!(site.board(), ["1 ada 25 0 0"]);
    bob.ask_for_input("parity", "01").is(403);

    site.folder.run("contest delete round").fails(2, "--with-uploads");
    site.run("contest delete round --with-uploads");
    site.get("/contests/round").is(404);
    site.get("/problems/parity").is(404);
    site.run("check");

    site.folder.pipe("contest apply -", crate::support::contest::FILE).ok();
    site.run("contest enroll round bob");
    assert_eq!(site.board(), ["1 bob 0 0 0"]);
}

#[test]
fn an_adjustment_wins_no_tie() {
    let (site, admin, [ada, _bob]) = start_parity("", ["ada", "bob"]);
    ada.answer("parity", "hard-01", "NO");
    repair(&admin, &[("action", "adjust"), ("login", "bob"), ("amount", "50")]).is(303);
    assert_eq!(site.board(), ["1 ada 50 0 0", "2 bob 50 0 0"]);
}

#[test]
fn an_undo_brings_back_the_penalty_and_the_late_upload_of_an_attempt_that_had_run_out() {
    for action in ["void", "replace"] {
        let (site, admin, [ada, bob]) = start_parity("ranking = 'icpc'\ntimer = '5m'", ["ada", "bob"]);
        let (_, bobs) = (ada.take("parity", "01"), bob.take("parity", "01"));
        site.set_clock("10:10:00");
        let late = bob.send(&bobs, "YES").is(201).json()["id"].take();
        for (test, answer) in [("01", "YES"), ("02", "NO"), ("hard-01", "NO")] {
            ada.answer("parity", test, answer);
        }
        let before = site.board();
        assert_eq!(before[0], "1 ada 100 1 30");

        site.folder.package("parity", &[("data/secret/01.in", "6\n")]);
        site.run("import parity");
        repair(&admin, &[("action", action), ("test", "parity/01")]).is(303);
        site.run("contest undo round 1");
        assert_eq!(site.board(), before, "{action}");
        admin.form(&format!("/staff/submissions/{}/admit", late.as_str().unwrap()), &[]).is(303);
        assert_eq!(site.board()[1], "2 bob 25 0 0", "{action}");
    }
}

#[test]
fn a_struck_contestant_cannot_answer_an_open_attempt() {
    let (_site, admin, [ada]) = start_parity("", ["ada"]);
    let open = ada.take("parity", "01");
    admin.form("/staff/contests/round", &[("action", "strike"), ("login", "ada")]).is(303);
    ada.send(&open, "YES").is(403);
    admin.form("/staff/contests/round", &[("action", "restore"), ("login", "ada")]).is(303);
    assert_eq!(ada.send(&open, "YES").is(201).json()["verdict"], "accepted");
}

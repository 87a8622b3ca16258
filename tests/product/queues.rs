//! Answers that wait for a checker, and those that arrive during a rejudge.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::support::contest::{self, MANY_TRIES};
use crate::support::scored::ROUTES;
use crate::support::{Client, Site, assert_has, wait_until};

/// Hangs on an answer that says so, and else wants the jury's.
const CHECKER: &str = "grep -q hang \"$2\" && sleep 600\ngrep -q 11 \"$2\" && echo ok || echo wrong\n";
const MENDED: &str = "grep -q 11 \"$2\" && echo ok || echo wrong\n";

fn import_copy(site: &Site, checker: &str) {
    site.folder.copy_problem("checker = 'check.sh'\n[[tests]]\nname = 'a'\npoints = 100\nfile = '1.in'\n");
    site.folder.write("copy/problem.toml", site.folder.read("copy/problem.toml").replace("answers = 'lines'\n", ""));
    site.folder.write("copy/check.sh", checker);
    site.folder.run("import copy --shown").ok();
}

/// As a browser does. Returns the address of the result.
fn send_from_page(client: &Client, attempt: &str, text: &str) -> String {
    let browser = client.with_header("accept", "text/html");
    browser.multipart(&format!("/attempts/{attempt}/submissions"), &[("text", text)], &[]).location()
}

#[test]
fn answers_to_a_hanging_checker_are_stored_hold_up_no_other_problem_and_outlive_the_server() {
    let mut site = Site::with("--no-rate-limit");
    let logins = ["ada", "bob", "cy", "dee", "eve", "fay", "gus", "hal"];
    let clients = logins.map(|login| site.account(login, "contestant"));
    import_copy(&site, CHECKER);
    site.folder.route_problem(ROUTES);
    site.run("import route --shown");
    site.start_round_of("copy", "attempts = 1");
    let results = std::thread::scope(|scope| {
        let send = |client: &Client| send_from_page(client, &client.take("copy", "a").id, "11 hang");
        let senders: Vec<_> = clients.iter().map(|client| scope.spawn(move || send(client))).collect();
        senders.into_iter().map(|sender| sender.join().unwrap()).collect::<Vec<_>>()
    });
    let waiting = clients[0].page(&results[0]);
    assert!(waiting.contains("Being checked") && waiting.contains("http-equiv=\"refresh\""), "{waiting}");
    assert_eq!(site.submit("route", "a", "is 7")["verdict"], "accepted");
    let attempt = clients[0].ask_for_input("copy", "a").is(200).json()["id"].as_str().unwrap().to_owned();
    let second = send_from_page(&clients[0], &attempt, "12");

    site.server.kill().unwrap();
    site.server.wait().unwrap();
    site.set_clock("11:00:00");
    let site = Site::in_folder(Arc::clone(&site.folder), "");
    site.board();
    import_copy(&site, MENDED);
    wait_for_verdicts(&site);
    assert_eq!(site.board(), logins.map(|login| format!("1 {login} 100 1 0")));
    assert_eq!(site.token_of("ada").get(&format!("/api/v1{second}")).json()["verdict"], "late");
}

#[test]
fn a_round_whose_checker_has_failed_takes_the_corrected_one_at_once() {
    let site = Site::with("--no-rate-limit");
    let ada = site.account("ada", "contestant");
    import_copy(&site, &format!("grep -q boom \"$2\" && exit 1\n{MENDED}"));
    site.start_round_of("copy", MANY_TRIES);
    let attempt = ada.take("copy", "a");
    assert_eq!(ada.send(&attempt, "11 boom").is(201).json()["verdict"], "unjudged");
    import_copy(&site, MENDED);
    assert_eq!(ada.send(&attempt, "11 boom").is(201).json()["verdict"], "accepted");
    assert_eq!(site.board(), ["1 ada 100 1 0"]);
}

/// It takes four seconds over an answer that says `slow`, by when a browser has stopped waiting.
fn slow(checker: &str) -> String {
    format!("grep -q slow \"$2\" && sleep 4\n{checker}")
}

fn wait_for_verdicts(site: &Site) {
    wait_until(|| site.folder.count("SELECT count(*) FROM submissions WHERE verdict = 'waiting'") == 0);
}

#[test]
fn an_unjudged_answer_that_a_rejudge_finds_wrong_does_not_cost_the_right_one_that_waits() {
    let site = Site::with("--no-rate-limit");
    let ada = site.account("ada", "contestant");
    import_copy(&site, &format!("grep -q boom \"$2\" && exit 1\n{MENDED}"));
    site.start_round_of("copy", "attempts = 1");
    let attempt = ada.take("copy", "a");
    assert_eq!(ada.send(&attempt, "12 boom").is(201).json()["verdict"], "unjudged");
    import_copy(&site, &slow(MENDED));
    std::thread::scope(|scope| {
        let right = scope.spawn(|| ada.send(&attempt, "11 slow").is(201).json());
        wait_until(|| site.folder.count("SELECT count(*) FROM submissions") == 2);
        site.run("rejudge copy");
        assert_eq!(right.join().unwrap()["verdict"], "accepted");
    });
    assert_eq!(site.board(), ["1 ada 100 1 0"]);
}

#[test]
fn with_one_try_only_the_first_unjudged_answer_counts_as_the_preview_says() {
    let site = Site::with("--no-rate-limit");
    let [ada, _] = ["ada", "bob"].map(|login| site.account(login, "contestant"));
    import_copy(&site, &format!("grep -q boom \"$2\" && exit 1\n{MENDED}"));
    site.start_round_of("copy", "attempts = 1\ntimer = '2m'");
    let attempt = ada.take("copy", "a");
    for answer in ["12 boom", "11 boom"] {
        assert_eq!(ada.send(&attempt, answer).is(201).json()["verdict"], "unjudged");
    }
    site.set_clock("10:05:00");
    let on_a_new_attempt = ada.answer("copy", "a", "11 boom");
    import_copy(&site, MENDED);
    assert!(!site.run("rejudge copy").contains("rank"));
    assert_eq!(site.board(), ["1 ada 0 0 0", "1 bob 0 0 0"]);
    let page = ada.page(on_a_new_attempt["url"].as_str().unwrap());
    assert!(page.contains("does not count") && page.contains(">0 points"), "{page}");
}

#[test]
fn an_erased_senders_verdict_goes_to_nobody_else() {
    let site = Site::with("--no-rate-limit");
    let [ada, bob] = ["ada", "bob"].map(|login| site.account(login, "contestant"));
    import_copy(&site, &slow(MENDED));
    let path = "/api/v1/problems/copy/tests/a/submissions";
    std::thread::scope(|scope| {
        scope.spawn(|| ada.post(path, "11 slow"));
        wait_until(|| site.folder.count("SELECT count(*) FROM submissions") == 1);
        site.folder.sql("DELETE FROM submissions");
        bob.post(path, "12").is(201);
    });
    wait_for_verdicts(&site);
    assert_eq!(site.folder.count("SELECT count(*) FROM submissions WHERE verdict = 'wrong_answer'"), 1);
}

#[test]
fn a_rejudge_takes_in_every_upload_that_arrives_meanwhile() {
    let (site, _, [ada]) = contest::start_parity("", ["ada"]);
    let is_done = AtomicBool::new(false);
    let count = |query| site.folder.count(query);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for _ in (0..900).take_while(|_| !is_done.load(Ordering::Relaxed)) {
                ada.answer("parity", "02", "77");
            }
        });
        wait_until(|| count("SELECT count(*) FROM submissions") > 10);
        site.folder.package("parity", &[("data/secret/02.ans", "77")]);
        site.run("import parity");
        assert_has(&site.run("rejudge parity"), "wrong_answer -> accepted");
        is_done.store(true, Ordering::Relaxed);
    });
    assert_eq!(count("SELECT count(*) FROM submissions WHERE verdict != 'accepted'"), 0);
}

#[test]
fn a_rejudge_that_an_earlier_release_left_half_stored_is_finished() {
    let folder = crate::support::Folder::of_format(19);
    let accepted = || folder.count("SELECT count(*) FROM submissions WHERE verdict = 'accepted'");
    let before = accepted();
    folder.sql(
        "INSERT INTO rejudges (id, slug, state, at) VALUES (901, 'any', 'decided', 5), (902, 'any', 'planned', 5);
         INSERT INTO rejudge_steps (rejudge_id, old_revision_id, old_dataset_id, revision_id, dataset_id, submission_id, regrade)
         SELECT iif(verdict = 'accepted', 902, 901), revision_id, dataset_id, revision_id, dataset_id, id, json_object(
             'old_verdict', verdict,
             'report', json_set(report, '$.verdict', iif(verdict = 'accepted', 'wrong_answer', 'accepted'))
         ) FROM submissions",
    );
    folder.run("settings").ok();
    assert_eq!(accepted(), before + 1);
    folder.run("check").ok();
}

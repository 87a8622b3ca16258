//! A round whose end the server has missed keeps its answers until its director has decided.

use crate::support::contest::start_parity;
use crate::support::{Site, assert_has};

const PRACTICE: &str = "/api/v1/problems/parity/tests/01/submissions";

/// Ada has sent a wrong answer, whose address is returned. The server has been down from 10:00 until 12:30.
fn after_outage(rules: &str) -> (Site, String) {
    let (site, _, [ada]) = start_parity(rules, ["ada"]);
    let result = ada.answer("parity", "01", "NO")["url"].as_str().unwrap().to_owned();
    (site.restart_at("12:30:00"), result)
}

#[test]
fn the_answers_stay_closed_until_the_director_closes_the_round() {
    let (site, result) = after_outage("feedback = 'none'");
    let site = site.restart_at("13:00:00");
    let (ada, admin) = (site.token_of("ada"), site.token_of("root"));
    assert_has(&site.post(PRACTICE, "0").is(403).text(), "until the teacher or director ends the round");
    assert_has(&ada.page(&result), "Received");
    assert_has(&admin.page("/staff/contests/round"), "The server was down when this round ended");
    assert_has(&admin.page("/staff/contests"), "Extend or close it");

    site.run("contest close round");
    assert_has(&site.post(PRACTICE, "0").is(201).text(), "YES");
    assert_has(&ada.page(&result), "YES");
    assert!(!admin.page("/staff/contests/round").contains("The server was down"));
}

#[test]
fn an_extension_past_now_lets_the_round_go_on_and_end_by_itself() {
    let (site, _) = after_outage("");
    site.run("contest extend round 10m");
    site.post(PRACTICE, "0").is(403);
    assert!(!site.run("contest extend round 50m").contains("reopens"));
    site.folder.run("contest close round").fails(2, "nothing to close yet");
    assert_eq!(site.token_of("ada").answer("parity", "01", "YES")["verdict"], "accepted");

    site.set_clock("13:00:00");
    site.post(PRACTICE, "0").is(201);
    // This server saw the end, so the next has not missed it.
    site.restart_at("14:00:00").post(PRACTICE, "0").is(201);
}

#[test]
fn a_missed_end_keeps_a_problem_from_those_who_have_yet_to_start_their_window() {
    let (site, _, _) = start_parity("window = '30m'", ["ada"]);
    let site = site.restart_at("12:30:00");
    site.get("/problems/parity").is(404);
    site.token_of("ada").get("/contests/round/problems/parity").is(403);
    let admin = site.token_of("root");
    let close = admin.action("/staff/contests/round", "/staff/contests/round");
    assert_has(&admin.follow(admin.form(&close, &[("action", "close")])), "The round is closed.");
    site.get("/problems/parity").is(200);
}

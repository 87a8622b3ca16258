//! `rejudge`.

use crate::faults::lock;
use crate::support::contest::{self, FILE};
use crate::support::{Site, assert_has, data_text};

#[test]
fn a_corrected_solver_changes_verdicts_and_keeps_their_history() {
    let site = Site::new();
    site.submit("monocycle", "small", data_text("answers/wrong-value.txt"));
    // As if an earlier solver had given that upload, the newest stored value, for the sample.
    site.folder.sql("UPDATE datasets SET expected_id = (SELECT max(id) FROM blobs), expected_fingerprint = zeroblob(32) WHERE id = 1");
    let uploads = ["clean", "wrong-value", "empty"]
        .map(|name| site.submit("monocycle", "sample", data_text(&format!("answers/{name}.txt"))));
    let verdicts = || {
        uploads
            .each_ref()
            .map(|upload| site.get(&format!("/api/v1{}", upload["url"].as_str().unwrap())).json()["verdict"].clone())
    };
    assert_eq!(verdicts(), ["wrong_answer", "accepted", "rejected"]);

    assert_has(&site.run("rejudge monocycle --dry-run"), "wrong_answer -> accepted");
    assert_eq!(verdicts(), ["wrong_answer", "accepted", "rejected"]);
    assert_has(&site.run("rejudge monocycle"), "4 uploads, 1 corrected input, 2 changes");
    assert_eq!(verdicts(), ["accepted", "wrong_answer", "rejected"]);
    assert_has(&site.page(uploads[0]["url"].as_str().unwrap()), "<dd>Wrong answer →");
    assert_eq!(site.submit("monocycle", "sample", data_text("answers/crlf.txt"))["verdict"], "accepted");
    assert_has(&site.run("rejudge monocycle"), "0 corrected inputs, 0 changes");
}

#[test]
fn time_penalty_and_first_solver_follow_even_two_rejudges_at_once() {
    let (site, [ada, bob]) = contest::start("", ["ada", "bob"]);
    site.set_clock("09:00:00");
    let package = |answer| {
        site.folder.write("one/problem.yaml", "name: One");
        site.folder.write("one/data/secret/t.in", "?\n");
        site.folder.write("one/data/secret/t.ans", answer);
        site.run("import one --shown");
    };
    package("41");
    site.folder
        .pipe(
            "contest apply -",
            format!("{}attempts = 1000\nranking = \"icpc\"", FILE.replace("\"monocycle\", \"icosahedron\"", "\"one\"")),
        )
        .ok();
    let mut urls = Vec::new();
    for (time, person, answer) in [("10:05:00", &ada, "42"), ("10:10:00", &bob, "41"), ("10:20:00", &ada, "41")] {
        site.set_clock(time);
        urls.push(person.send(&person.take("one", "t"), answer).json()["url"].as_str().unwrap().to_owned());
    }
    package("42");
    assert_eq!(site.board(), ["1 bob 100 1 10", "2 ada 100 1 40"]);
    let held = lock(&site.folder);
    assert_has(&site.run("rejudge one --dry-run"), "ada in round: rank 2 -> 1");
    drop(held);

    let staff = site.account("sam", "setter");
    std::thread::scope(|scope| {
        scope.spawn(|| site.run("rejudge one"));
        scope.spawn(|| site.run("rejudge one"));
        (0..30).for_each(|number| drop(staff.submit("one", "t", number.to_string())));
    });
    assert_eq!(site.board(), ["1 ada 100 1 5", "2 bob 0 0 0"]);
    assert_has(&site.page("/contests/round/scoreboard"), "★ 5′");
    assert!(urls.iter().all(|url| staff.page(url).matches("Earlier verdict").count() == 1));
    assert_eq!(bob.send(&bob.take("one", "t"), "42").json()["verdict"], "accepted");
    site.run("check");
}

#[test]
fn a_rejected_upload_that_turns_out_right_wins_its_attempt() {
    let (site, [ada]) = contest::start("", ["ada"]);
    let package = |answer| {
        site.folder.package("parity", &[("data/secret/02.ans", answer)]);
        site.run("import parity --shown");
    };
    package("4");
    site.folder.pipe("contest apply -", contest::parity_file("")).ok();
    let attempt = ada.take("parity", "02");
    assert_eq!(
        ["5", "6"].map(|answer| ada.send(&attempt, answer).json()["verdict"].clone()),
        ["rejected", "wrong_answer"]
    );
    package("5");
    site.run("rejudge parity");
    assert_eq!(site.board(), ["1 ada 33.333333 0 0"]);
}

#[test]
fn the_room_says_when_a_rejudge_is_owed() {
    let (site, _, [ada]) = contest::start_parity("", ["ada"]);
    let room = || site.token_of("root").page("/staff/contests/round");
    ada.send(&ada.take("parity", "02"), "77").is(201);
    assert!(!room().contains("an earlier version"));
    site.folder.package("parity", &[("data/secret/02.ans", "77")]);
    site.run("import parity --shown");
    assert_has(&room(), "graded by an earlier version of Parity: 1.");
    site.run("rejudge parity");
    assert!(!room().contains("an earlier version"));
}

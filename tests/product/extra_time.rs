//! What moving a deadline does to the work around it.

use crate::support::contest::{self, start_parity};
use crate::support::programs::sums;
use crate::support::school::School;
use crate::support::{Site, assert_has};

#[test]
fn homework_that_was_late_counts_once_its_due_date_has_moved_past_it() {
    let school = School::new();
    school.set("sheet", "sum", "groups = ['9A']").ok();
    let (attempt, input) = school.ada.take_sum("sheet", "main");
    school.site.set_clock("12:10:00");
    for answer in ["1".to_owned(), sums(&input)] {
        let late = school.ada.post(&format!("/api/v1/attempts/{attempt}/submissions"), answer);
        assert_eq!(late.is(201).json()["verdict"], "late");
    }
    school.site.run("contest extend sheet 5m ada");
    assert_has(&school.site.run("group marks 9A"), "ada,Ada King,0,0");
    school.site.run("contest extend sheet 1h ada");
    assert_has(&school.site.run("group marks 9A"), "ada,Ada King,100,100");
}

#[test]
fn the_room_names_whose_window_opens_again_and_who_still_plays() {
    let (site, admin, [ada, bob]) = start_parity("window = '30m'", ["ada", "bob"]);
    ada.start_window();
    site.set_clock("10:20:00");
    bob.start_window();
    site.set_clock("10:35:00");
    let room = admin.open_form("/staff/contests/round", "#extend");
    let reached = "Still playing, with more time: 1. Just finished, and playing again: ada. Finished for good: 0.";
    assert_has(&room.submit(&[("time", "10m"), ("action", "extend")]), reached);
    assert_has(&site.folder.run("contest extend round 10m").err, reached);

    site.run("contest extend round 2h bob");
    site.set_clock("12:15:00");
    assert_has(&admin.page("/contests/round"), "Still playing: bob");
    assert!(!ada.page("/contests/round").contains("Still playing"));
    site.set_clock("13:00:00");
    assert_has(&admin.page("/contests/round"), "Ended");
}

#[test]
fn the_timers_of_a_zips_inputs_start_together() {
    let site = Site::new();
    // A test's clock stands still, so this round is played by the real one.
    #[expect(clippy::disallowed_methods, reason = "the server reads the same clock")]
    let start = jiff::Timestamp::now().strftime("%FT%RZ").to_string();
    site.folder.pipe("contest apply -", contest::FILE.replace("2027-01-09T10:00:00Z", &start) + "timer = '6m'").ok();
    let ada = site.account("ada", "contestant");
    site.run("contest enroll round --all");
    ada.post("/contests/round/problems/monocycle/inputs.zip", "").is(200);
    assert_eq!(site.folder.count("SELECT count(*) FROM attempts"), 3);
    assert_eq!(site.folder.count("SELECT count(DISTINCT timer_ends_at) FROM attempts"), 1);
}

#[test]
fn an_upload_that_is_admitted_after_a_rejudge_is_not_called_outdated() {
    let (site, admin, [ada]) = start_parity("timer = '6m'", ["ada"]);
    let attempt = ada.take("parity", "02");
    site.set_clock("10:07:00");
    let late = ada.send(&attempt, "77").is(201).json();
    site.folder.package("parity", &[("data/secret/02.ans", "77")]);
    site.run("import parity");
    site.run("rejudge parity");
    admin.form(&format!("/staff/submissions/{}/admit", late["id"].as_str().unwrap()), &[]).is(303);
    assert_eq!(site.board(), ["1 ada 25 0 0"]);
    assert!(!admin.page("/staff/problems/parity").contains("that were graded by"));

    site.submit("icosahedron", "small", site.right_answer("icosahedron", "small"));
    site.run("reseed icosahedron --seed 7");
    site.run("tests rollback icosahedron small 1");
    assert!(!admin.page("/staff/problems/icosahedron").contains("that were graded by"));
}

#[test]
fn striking_a_sample_leaves_the_joined_answers_of_its_zip_alone() {
    let (site, [ada]) = contest::start("one_verdict = true", ["ada"]);
    let admin = site.account("root", "admin");
    let answer_to = |test: &str| {
        let input = ada.page(ada.ask_for_input("icosahedron", test).json()["input_url"].as_str().unwrap());
        (format!("{test}.out"), crate::support::solve("icosahedron", &input))
    };
    let answers = ["sample", "small", "large", "far"].map(answer_to);
    let files: Vec<_> = answers.iter().map(|(name, text)| ("answer", &**name, text.as_bytes())).collect();
    let sent = ada.multipart("/api/v1/contests/round/problems/icosahedron/submissions", &[], &files).is(201).json();
    let sample = sent["files"][0]["report"]["id"].as_str().unwrap();
    admin.form(&format!("/staff/submissions/{sample}/strike"), &[("struck", "true")]).is(303);
    assert_eq!(site.board(), ["1 ada 100 1 0"]);
    assert_has(&ada.page(sent["url"].as_str().unwrap()), "100 of 100");
}

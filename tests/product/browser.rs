//! Whole journeys in a headless browser. Run them with `cargo test -- --ignored`.

use crate::support::browser::Browser;
use crate::support::{Site, assert_has, monocycle, solve};

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_contestant_reads_downloads_uploads_and_learns_why() {
    let site = Site::new();
    let browser = Browser::new(&site);
    browser.open("/");
    browser.press("The Monocycle");
    browser.sees("facing north");
    browser.click("a[data-test=edge]");
    let input = browser.downloaded();
    browser.press("Commands to copy");
    browser.sees("./solve < monocycle-edge-r1.in");

    browser.choose_file("answer", &monocycle::output(&monocycle::grids(&input), "turn_changes_colour"));
    browser.press("Submit");
    browser.sees("Wrong answer");
    browser.sees("change colour when it turns");
    browser.click(".stepper [data-by='1']");
    assert_has(&browser.text(".stepper output"), "0 · Start ↑ green");

    browser.press("Upload another");
    browser.fill("text", &solve("monocycle", &input));
    browser.press("Submit");
    browser.sees("Accepted");
    browser.press("繁體中文");
    browser.sees("答案正確");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_class_goes_from_roster_to_grid() {
    let site = Site::new();
    let (teacher, pupil) = (Browser::new(&site), Browser::new(&site));
    teacher.log_in("teacher", &site.run("user add teacher --role admin"));
    teacher.press("Staff");
    teacher.press("People");
    teacher.click_through("a[href='/staff/roster']");
    teacher.choose_file("roster", "學號;姓名\n007;\"Zoë \"\"Z\"\" <King>\"\n008;王小明\n");
    teacher.press("Preview");
    teacher.sees("2 new");
    teacher.press("Import");
    teacher.sees("Login slips");
    assert_eq!(teacher.text(".slip h2"), "Zoë \"Z\" <King>");

    pupil.log_in("007", &teacher.text(".slip .password"));
    pupil.press("Triangle Trip");
    pupil.click("a[data-test=small]");
    pupil.choose_file("answer", &solve("icosahedron", &pupil.downloaded()));
    pupil.press("Submit");
    pupil.sees("Accepted");

    teacher.open("/staff/practice");
    teacher.sees("never logged in");
    assert_has(&teacher.text("tbody tr"), "✓ solved");
    teacher.press("Accounts");
    teacher.press("Password and more");
    teacher.press("Reset the password");
    teacher.sees("Reset the password of 007");
    teacher.press("Reset the password");
    teacher.sees("Passwords reset: 1");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_new_site_is_set_up_under_a_schools_own_name() {
    let mut site = Site::new();
    let teacher = Browser::new(&site).on_a_school_network();
    teacher.open(&site.setup_path());
    teacher.fill("login", "teacher");
    teacher.fill("password", "a long password");
    teacher.double_click("main button");
    teacher.sees("Getting started");
    teacher.sees("http://judge.test:");
    teacher.sees("choose Keep");
    teacher.click_through("header button");
    teacher.log_in("teacher", "a long password");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_whole_round_is_played() {
    play_a_round(Browser::new);
}

#[test]
#[ignore = "needs Firefox and geckodriver"]
fn a_whole_round_is_played_in_firefox_under_a_schools_own_name() {
    play_a_round(|site| Browser::firefox(site).on_a_school_network());
}

fn play_a_round(new_browser: fn(&Site) -> Browser) {
    let site = Site::new();
    site.set_clock("09:59:58");
    let (director, ada) = (new_browser(&site), new_browser(&site));
    director.log_in("root", &site.run("user add root --role admin"));
    ada.log_in("ada", &site.run("user add ada"));
    director.open("/staff/round?purpose=olympiad");
    let fields = [
        ("title", "Winter"),
        ("slug", "round"),
        ("start", "2027-01-09T10:00"),
        ("timezone", "UTC"),
        ("duration", "2h"),
        ("timer", "6m"),
        ("freeze", "30m"),
        ("source", "optional"),
        ("feedback", "verdict"),
    ];
    director.fill_round(&["monocycle", "triangle"], &fields);
    director.press("Save");
    director.press("Enroll all");
    director.sees("ada");

    ada.open("/contests/round");
    ada.sees("has not started");
    site.set_clock("10:00:00");
    ada.press("Triangle Trip");
    let attempt = |test: &str, answer: &dyn Fn(&str) -> String, verdict: &str| {
        // WebDriver would click on a button that is scrolled under the round's bar.
        ada.run_script("scrollTo(0, 0)");
        ada.click(&format!("[data-take={test}]"));
        ada.sees("Upload your output within 0:0");
        ada.answer_on_card(test, answer);
        ada.sees(verdict);
        ada.click_through("a.button[href*='/problems/icosahedron']");
    };
    attempt("small", &|_| "7".into(), "Wrong answer");
    attempt("small", &|input| solve("icosahedron", input), "Accepted");
    site.set_clock("11:45:00");
    attempt("large", &|input| solve("icosahedron", input), "Accepted");
    ada.press("Scoreboard");
    ada.sees("The scoreboard is frozen");
    assert_eq!(ada.text(".total"), "20");

    director.fill("time", "10m");
    director.press("Extend");
    director.sees("Time left 0:2");
    director.fill("text", "Ten more minutes");
    director.press("Announce");
    ada.sees("Ten more minutes");
    ada.sees("Time left 0:2");

    site.set_clock("12:10:00");
    director.open("/staff/contests/round");
    director.press("Unfreeze");
    ada.sees("Ended");
    ada.sees("1 ada 70");
    assert_has(&site.run("contest results round"), "1,ada,,70");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_setter_publishes_a_test_and_a_contestant_solves_it() {
    let site = Site::new();
    let browser = Browser::new(&site);
    browser.log_in("sam", &site.run("user add sam --role setter"));
    browser.open("/staff/problems");
    browser.press("The Monocycle");
    browser.click("#open summary");
    browser.fill("size", "7");
    browser.press("Preview");
    browser.sees("Cases that expose it");
    browser.sees("Case 6 of 100");
    browser.fill("name", "fields");
    browser.fill("points", "5");
    browser.press("Publish");
    browser.sees("outjudge gen monocycle open size=7 --seed 1");
    browser.press("Log out");
    browser.sees("Log in");

    browser.press("The Monocycle");
    browser.click("a[data-test=fields]");
    browser.choose_file("answer", &solve("monocycle", &browser.downloaded()));
    browser.press("Submit");
    browser.sees("All 100 cases are right");
}

#[test]
#[ignore = "needs Chromium"]
fn a_waiting_page_shows_the_problems_at_the_start_without_a_reload() {
    let site = Site::new();
    site.set_clock("11:59:59");
    let password = site.run("user add ada");
    let round = "slug = 'r'\ntitle = 'R'\nstart = '2027-01-09T12:00:00Z'\nduration = '1h'\nproblems = ['monocycle']";
    site.folder.pipe("contest apply -", round).ok();
    site.run("contest enroll r ada");
    let ada = Browser::new(&site);
    ada.log_in("ada", &password);
    ada.open("/contests/r");
    ada.run_script("window.isSamePage = true");
    assert_eq!(ada.text("#problems"), "");
    site.set_clock("12:00:01");
    ada.sees("The Monocycle");
    ada.sees("Time left");
    assert_eq!(ada.run_script("return window.isSamePage"), true);
}

//! A national round in real browsers: two sittings, a question, a repair, a strike, the reveal and the export.

use crate::support::browser::Browser;
use crate::support::contest;
use crate::support::{Site, assert_has, package};

const ROOM: &str = "/staff/contests/round";

fn answer(contestant: &Browser, test: &str, output: &str) {
    contestant.open("/contests/round/problems/parity");
    contestant.click_through(&format!("[data-take='{test}']"));
    contestant.choose_file("answer", output);
    contestant.press("Submit");
    contestant.sees("Accepted");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn two_sittings_of_one_round_are_played() {
    let site = Site::new();
    site.set_clock("09:00:00");
    site.folder.package("parity", &[]);
    site.run("import parity --hidden");
    let rules = "window = '30m'\nfreeze = '10m'\ntimer = '6m'\nawards = ['Gold 1']";
    site.folder.pipe("contest apply -", contest::parity_file(rules)).ok();
    let [director, ada, bob] =
        [("root", "admin"), ("ada", "contestant"), ("bob", "contestant")].map(|(login, role)| {
            let browser = Browser::new(&site);
            browser.log_in(login, &site.run(&format!("user add {login} --role {role}")));
            browser
        });
    site.run("user add cyd");
    site.run("contest enroll round --all");
    director.open(ROOM);
    bob.open("/contests/round");

    site.set_clock("10:00:00");
    ada.open("/contests/round");
    ada.press("Start");
    ada.press("Parity");
    ada.press("Ask a question");
    ada.fill("text", "Is 02 right?");
    ada.press("Send");
    ada.sees("Not answered yet");
    answer(&ada, "01", "YES");

    // Ada stays on her result, and hears of the answer and of the repair there.
    director.sees_in_title("(1)");
    director.click_through("[data-unanswered]");
    director.click("[name=all]");
    director.press("No.");
    ada.sees_in_title("(1) Accepted");
    director.press("Repairs");
    director.enter("#void [name=test]", "parity/02");
    director.enter("#void [name=reason]", "Its answer was wrong");
    director.click_through("#void button");
    director.press("Make the change");
    ada.sees("The test Parity / 02 is void");
    ada.sees_in_title("(2) Accepted");
    ada.press("Got it");
    ada.sees("“Is 02 right?” — No.");
    assert_eq!(ada.run_script("return document.title.slice(0, 8)"), "Accepted");

    site.set_clock("11:00:00");
    ada.sees("Ended");
    bob.sees("from when you press Start");
    assert!(!bob.text("main").contains("parity"));
    bob.press("Start");
    bob.sees("Parity");
    assert!(
        !bob.text("main").contains("Its answer was wrong"),
        "a ruling from before his start changed nothing for him"
    );
    site.set_clock("11:25:00");
    answer(&bob, "01", "YES");
    answer(&bob, "hard-01", "NO");
    director.open(ROOM);
    director.sees("Playing 1");
    director.click_through("tr:has([value=ada]) [value=strike]");
    director.press("Strike");
    ada.sees("You have been struck");

    site.set_clock("12:00:00");
    director.open(&format!("{ROOM}/results"));
    director.press("Download the archive");
    let archive = package::unzip(&director.downloaded_file("zip"));
    assert_eq!(archive.iter().filter(|(path, _)| path.starts_with("uploads/")).count(), 3);
    director.press("Begin the reveal");
    director.sees("?2");
    director.click_through("[rel=next]");
    director.click_through("[rel=next]");
    director.sees("bob Gold");
    director.press("Unfreeze the public board");
    bob.sees("no longer frozen");
    assert_has(&site.run("contest results round"), "1,bob,");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_bar_counts_down_a_zip_of_inputs_and_keeps_one_zone() {
    let (site, []) = crate::support::contest::start("timer = '6m'", []);
    let ada = Browser::new(&site);
    ada.log_in("ada", &site.run("user add ada"));
    site.run("contest enroll round ada");
    ada.open("/problems/monocycle");
    assert_has(&ada.text("#closed"), "is closed until Jan 9, 2027");

    ada.open("/contests/round/problems/monocycle");
    ada.click("#take-all button");
    ada.sees("and 2 more 0:0");
    let top = "scrollTo(0, 900); return document.querySelector('.contest-bar').getBoundingClientRect().top";
    assert_eq!(ada.run_script(top), 0);
}

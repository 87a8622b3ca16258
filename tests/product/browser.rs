//! Whole journeys in headless Chromium. Run them with `cargo test -- --ignored`.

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
    browser.press("Or paste the output");
    browser.fill("text", &solve("monocycle", &input));
    browser.press("Submit");
    browser.sees("Accepted");
    browser.press("繁體中文");
    browser.sees("答案正確");
}

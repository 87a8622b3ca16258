//! The forms of contests: mistyped, sent twice, and asked about first.

use crate::support::browser::Browser;
use crate::support::{Site, action_in, assert_has, contest};

const ROOM: &str = "/staff/contests/round";

#[test]
fn a_typo_in_the_room_keeps_what_was_typed() {
    let (site, [_]) = contest::start("", ["ada"]);
    site.account("bob", "contestant");
    let admin = site.account("root", "admin");
    // The room's forms share an address, so each is picked out by the page's part after its id.
    let send = |page: &str, id: &str, fields: &[(&str, &str)]| {
        let page = admin.page(page);
        let (_, form) = page.split_once(&format!("id=\"{id}\"")).unwrap();
        admin.follow(admin.form(&action_in(form, ROOM), fields))
    };
    let own_page = "/staff/contests/round/entrants/ada";
    for (page, form, fields, cause) in [
        (ROOM, "extend", [("action", "extend"), ("login", ""), ("time", "ten")], "is not a length"),
        (own_page, "extend", [("action", "extend"), ("login", "ada"), ("time", "-5m")], "none was given"),
        (ROOM, "enroll", [("action", "enroll"), ("login", ""), ("logins", "bob adda")], "no account"),
    ] {
        let page = send(page, form, &fields);
        let (name, typed) = fields[2];
        let (_, field) = page.split_once(&format!("name=\"{name}\" value=\"{typed}\"")).unwrap();
        assert_has(field.split("</label>").next().unwrap(), cause);
    }
    assert_eq!(admin.board(), ["1 ada 0 0 0"]);
}

#[test]
fn a_typo_in_the_filter_keeps_the_filter() {
    let (site, [_]) = contest::start("", ["ada"]);
    let page = site.account("sam", "setter").get("/staff/submissions?login=adda&contest=round").is(404).text();
    assert_has(&page, "value=\"adda\" aria-invalid");
    assert_has(&page, "<option value=\"round\" selected>Winter round</option>");
    assert_has(&page, "no account");
}

#[test]
fn a_late_upload_is_admitted_once_and_struck_after_a_question() {
    let (site, [ada]) = contest::start("timer = \"6m\"", ["ada"]);
    let admin = site.account("root", "admin");
    let attempt = ada.take("monocycle", "small");
    site.set_clock("10:07:00");
    let late = ada.send(&attempt, attempt.right_answer()).is(201).json();
    let url = late["url"].as_str().unwrap();

    let admit = admin.action(url, &format!("/staff{url}/admit"));
    for _ in 0..2 {
        assert_has(&admin.follow(admin.form(&admit, &[])), "admitted and graded");
    }
    let strike = admin.action(url, &format!("/staff{url}/strike"));
    let question = admin.follow(admin.form(&strike, &[("struck", "true")]));
    assert_has(&question, "Strike the submission of ada to The Monocycle / small?");
    assert_eq!(ada.board(), ["1 ada 20 0 0"]);
}

#[test]
fn a_contestant_who_is_refused_stays_on_the_forms_page() {
    let (site, [ada]) = contest::start("source = \"required\"", ["ada"]);
    let problem = "/contests/round/problems/monocycle";
    let take = ada.action(problem, &format!("{problem}/tests/small/attempts"));
    for _ in 0..2 {
        assert_eq!(ada.form(&take, &[]).location(), format!("{problem}#test-small"));
    }
    assert_eq!(site.folder.count("SELECT count(*) FROM attempts"), 1);

    let attempt = ada.post(&format!("/api/v1{problem}/tests/small/attempts"), "").json();
    let upload = ada.action(problem, &format!("/attempts/{}/submissions", attempt["id"].as_str().unwrap()));
    let refused = ada.multipart(&upload, &[("text", "7")], &[]).location();
    assert!(refused.starts_with(problem), "{refused}");
    assert_has(&ada.page(&refused), "Nothing was graded; send both");

    site.set_clock("12:00:00");
    let refused = ada.form(&take, &[]).location();
    assert!(refused.starts_with(problem), "{refused}");
    assert_has(&ada.page(&refused), "no more inputs can be taken");
}

fn fill_contest_form(browser: &Browser, duration: &str) {
    browser.open("/staff/round?purpose=olympiad");
    let fields = [
        ("title", "Winter"),
        ("slug", "round"),
        ("start", "2027-01-09T10:00"),
        ("timezone", "UTC"),
        ("duration", duration),
        ("freeze", "30m"),
    ];
    browser.fill_round(&["monocycle", "triangle"], &fields);
    browser.press("Save");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_director_mistypes_repeats_and_goes_back() {
    let site = Site::new();
    site.set_clock("10:00:00");
    site.run("user add ada");
    let browser = Browser::new(&site);
    browser.log_in("root", &site.run("user add root --role admin"));

    fill_contest_form(&browser, "two hours");
    browser.sees("is not a length");
    browser.press("繁體中文");
    browser.sees("不是一年以內的時間長度");
    browser.press("English");
    browser.sees("is not a length");
    browser.fill("duration", "2h");
    browser.press("Save");
    browser.sees("“Winter” is saved");
    browser.sees("The Monocycle is built in");

    fill_contest_form(&browser, "3h");
    browser.sees("other round has this short name");

    browser.open(ROOM);
    browser.press("Enroll all");
    browser.sees("Enrolled 1 more");
    browser.fill("time", "10m");
    browser.double_click("[value=extend]");
    browser.sees("Gave 10m more to everyone. The end is now Jan 9, 2027");
    browser.reload();
    browser.sees("Gave 10m more to everyone");
    browser.back();
    browser.sees("Enrolled 1 more");
    assert_has(&site.run("contest extend round 1m"), "12:11:00");

    site.set_clock("11:50:00");
    browser.open(ROOM);
    browser.press("Unfreeze");
    browser.sees("before the round is over?");
    browser.press("Unfreeze");
    browser.sees("The freeze is lifted");

    browser.click_through("tr:has([value=ada]) [value=strike]");
    browser.sees("Strike ada from Winter?");
    browser.press("Strike");
    browser.sees("ada is struck");

    site.set_clock("12:30:00");
    browser.press("Edit the rules");
    browser.sees("Edit Winter");
    browser.fill("duration", "3h");
    browser.press("Save");
    browser.sees("“Winter” is saved");
    browser.sees("This reopens the round");
}

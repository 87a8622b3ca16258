//! No form undoes a change that it has not seen.

use crate::support::school::School;
use crate::support::{Client, assert_has};

const CELL: &str = "/staff/groups/1/marks/1/1";

fn school() -> (School, Client) {
    let school = School::new();
    school.set("sheet", "sum", "groups = '9A'\ntimezone = 'UTC'").ok();
    let admin = school.site.account("root", "admin");
    (school, admin)
}

#[test]
fn one_teachers_mark_and_anothers_comment_are_both_kept() {
    let (School { lin, site: _site, .. }, admin) = school();
    let (first, second) = (lin.open_form(CELL, "#assess"), admin.open_form(CELL, "#assess"));
    first.submit(&[("points", "80"), ("reason", "Oral exam"), ("due", "2027-01-10T12:00")]);
    second.submit(&[("comment", "Well done")]);
    let now = lin.open_form(CELL, "#assess");
    let values = ["points", "reason", "comment", "due"].map(|name| now.value(name));
    assert_eq!(values, ["80", "Oral exam", "Well done", "2027-01-10T12:00"]);
}

#[test]
fn a_clash_shows_the_others_value_and_keeps_what_was_typed() {
    let (School { lin, site: _site, .. }, admin) = school();
    let (first, second) = (lin.open_form(CELL, "#assess"), admin.open_form(CELL, "#assess"));
    first.submit(&[("points", "80"), ("reason", "Exam"), ("comment", "Well done")]);
    let refused = second.send(&[("points", "60"), ("reason", "Exam")]).location();
    assert_has(&admin.page(&refused), "Someone has changed this to “80”");
    assert_eq!(lin.open_form(CELL, "#assess").value("points"), "80");

    // The refused page is itself older than this change, even if it is loaded later.
    lin.open_form(CELL, "#assess").submit(&[("comment", "Very well done")]);
    let again = admin.open_form(&refused, "#assess");
    assert_eq!(again.value("points"), "60");
    again.submit(&[]);
    let now = lin.open_form(CELL, "#assess");
    assert_eq!([now.value("points"), now.value("comment")], ["60", "Very well done"]);
}

#[test]
fn moving_the_due_date_keeps_the_comment_that_was_typed() {
    let (School { lin, ada, site: _site, .. }, _) = school();
    let move_due_date = lin.action(CELL, &format!("{CELL}/due"));
    let typed = [("comment", "Get well soon"), ("points", ""), ("reason", ""), ("due", "2027-01-11T12:00")];
    lin.form(&move_due_date, &typed).is(303);
    assert_has(&ada.page("/contests/sheet"), "Get well soon");
    assert_eq!(ada.get("/api/v1/contests/sheet").json()["ends_at"], "2027-01-11T12:00:00Z");
}

#[test]
fn an_older_tab_undoes_nothing_in_any_form_of_fields() {
    let (School { site, .. }, admin) = school();
    let cup = "slug = 'cup'\ntitle = 'Cup'\nstart = '2027-01-09T15:00:00Z'\nduration = '1h'\nproblems = 'sum'";
    site.folder.pipe("contest apply -", cup).ok();
    let wrong = site.token_of("ada").submit("sum", "main", "1 2 3");
    admin.form(&format!("/staff/submissions/{}/hint", wrong["id"].as_str().unwrap()), &[("en", "Add")]).is(303);
    let role = "tbody tr:first-child form.stack";
    let rename_group: &[_] = &[("action", "rename")];
    // Each has the change that one tab makes, and what an older tab then sends.
    type Row<'a> = (&'a str, &'a str, (&'a str, &'a str), &'a [(&'a str, &'a str)]);
    let forms: [Row<'_>; 9] = [
        ("/staff/round?edit=cup", "#form", ("duration", "2h"), &[("title", "Final")]),
        ("/staff/round?edit=sheet", "#form", ("end", "2027-01-12T12:00"), &[("title", "Sums")]),
        ("/staff/site", "form[action^='/staff/site']", ("practice", ""), &[("registration", "on")]),
        ("/staff/users", role, ("role", "setter"), &[("action", "role")]),
        ("/staff/users", "form.rename", ("name", "Ada Byron"), &[]),
        ("/staff/groups/2/people", "form[action^='/staff/users/rename']", ("name", "Cy Old"), &[]),
        ("/staff/groups/2/people", "#group", ("name", "9C"), rename_group),
        ("/staff/problems/sum", "#test-main form.points", ("points", "7"), &[("action", "points")]),
        ("/staff/hints", ".taught form", ("en", "Add them"), &[("zh-Hant", "相加")]),
    ];
    for (page, selector, change, from_older_tab) in forms {
        let (older, newer) = (admin.open_form(page, selector), admin.open_form(page, selector));
        assert_ne!(older.value(change.0), change.1);
        let button = from_older_tab.iter().filter(|(name, _)| *name == "action");
        newer.submit(&button.copied().chain([change]).collect::<Vec<_>>());
        assert!(!older.submit(from_older_tab).contains("refusal"), "{page} {selector}");
        let now = admin.open_form(page, selector);
        for (name, value) in from_older_tab.iter().filter(|(name, _)| *name != "action").chain([&change]) {
            assert_eq!(now.value(name), *value, "{page} {selector} {name}");
        }
    }
}

#[test]
fn a_second_answer_or_an_old_roll_back_waits_until_the_first_change_has_been_seen() {
    let (School { site, ada, .. }, admin) = school();
    let cup =
        "slug = 'cup'\ntitle = 'Cup'\nstart = '2027-01-09T09:00:00Z'\nduration = '1h'\nproblems = 'sum'\ngroups = '9A'";
    site.folder.pipe("contest apply -", cup).ok();
    ada.post("/api/v1/contests/cup/questions", r#"{"text": "May a be 0?"}"#).is(201);
    let tabs = [(); 2].map(|()| admin.open_form("/staff/contests/cup/questions", ".asked form"));
    tabs[0].submit(&[("stock", "yes")]);
    assert_has(&tabs[1].submit(&[("stock", "no")]), "Someone has changed this");
    assert_eq!(ada.get("/api/v1/contests/cup").json()["questions"][0]["answer"], "Yes.");

    site.folder.pipe("tests add sum extra -", "1\n1 1\n").ok();
    site.folder.pipe("tests add sum extra -", "1\n2 2\n").ok();
    let roll_back = admin.open_form("/staff/problems/sum", "#test-extra .revision form");
    site.folder.pipe("tests add sum extra -", "1\n3 3\n").ok();
    assert_has(&roll_back.submit(&[("action", "1")]), "Someone has changed this");
    assert_has(&admin.input("sum", "extra"), "3 3");
}

//! An erased pupil is gone from what the server holds in memory, and from the rounds that waited for them.

use crate::support::school::School;
use crate::support::{Site, action_in, assert_has};

#[test]
fn slips_and_previews_forget_an_erased_pupil() {
    let site = Site::new();
    let admin = site.account("root", "admin");
    let roster = b"login,name\nada,Ada King\nbob,Bob Ross\n";
    let upload = admin.action("/staff/roster", "/staff/roster");
    let preview = admin.multipart(&upload, &[], &[("roster", "9a.csv", roster)]).location();
    let page = admin.page(&preview);
    let file = page.split("name=\"file\" value=\"").nth(1).unwrap().split('"').next().unwrap();
    let slips = admin.form(&action_in(&page, "/staff/roster/import"), &[("file", file)]).location();
    assert_has(&admin.page(&slips), "Ada King");

    site.run("user erase ada --yes");
    assert!(!admin.get(&preview).is(404).text().contains("Ada King"));
    let page = admin.page(&slips);
    assert!(!page.contains("Ada King"));
    assert_has(&page, "Bob Ross");
}

#[test]
fn an_erased_pupils_own_due_date_keeps_no_homework_open() {
    let school = School::new();
    school.set("sheet", "sum", "groups = '9A'").ok();
    let School { site, bob, .. } = school;
    site.run("contest extend sheet 7d ada");
    site.run("contest extend sheet 1h bob");
    site.set_clock("13:00:00");
    let solve = || bob.post("/api/v1/problems/sum/solve", "1\n2 3\n");
    solve().is(403);
    site.run("user erase ada --yes");
    assert_eq!(solve().is(200).text(), "5\n");
    assert_eq!(bob.get("/api/v1/contests/sheet").json()["ends_at"], "2027-01-09T13:00:00Z");
}

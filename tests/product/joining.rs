//! Joining a group by its code.

use crate::support::school::School;
use crate::support::{Reply, Site, assert_has};

fn register(site: &Site, code: &str, login: &str) -> Reply {
    site.form(&format!("/join/{code}"), &[("login", login), ("name", "New Pupil"), ("password", "a long password")])
}

#[test]
fn a_code_lets_people_into_its_group_alone_until_it_ends() {
    let school = School::new();
    let School { site, lin, wu, cy, .. } = &school;
    school.set("a", "sum", "groups = ['9A']").ok();
    wu.form("/staff/groups/1/people", &[("action", "invite")]).is(403);
    let page = lin.follow(lin.form("/staff/groups/1/people", &[("action", "invite")]));
    let code = &page.split_once("/join/").unwrap().1[..9];
    let typed = site.get(&format!("/join?code={}", code.to_uppercase().replace('-', "+"))).location();
    assert_has(&site.page(&typed), "Join 9A");

    register(site, code, "dan").is(303);
    register(site, code, "ada").is(409);
    assert_eq!(site.log_in("dan", "a long password").hand_in("a", "main", true)["points"], 100);
    assert!(!site.run("group list 9B").contains("dan"));
    site.get("/register").is(403);
    cy.form(&format!("/join/{code}"), &[]).is(303);
    wu.form(&format!("/join/{code}"), &[]).is(403);
    assert_has(&site.run("group list 9A"), "cy");

    lin.form("/staff/groups/1/people", &[("action", "uninvite")]).is(303);
    register(site, code, "eve").is(404);
    let code = site.run("group code 9A");
    site.set_clock("2027-01-23T09:00:00Z");
    register(site, code.trim(), "eve").is(404);
    assert!(!site.run("user list").contains("eve "));
}

#[test]
fn codes_cannot_be_tried_one_after_another() {
    let site = Site::new();
    site.run("group add Club");
    let code = site.run("group code Club");
    for guess in 0..50 {
        site.get(&format!("/join/aaaa-{guess:04}")).is(404);
    }
    site.get(&format!("/join/{}", code.trim())).is(429);
}

//! The mechanism behind every form, over plain HTTP: keys, repeats, refusals, questions and kept results.

use crate::support::{Client, Site, action_in, assert_has};

const ROSTER: &[u8] = b"login,name\n007,Zoe\n008,Bob\n";

fn site_with_admin() -> (Site, Client) {
    let site = Site::new();
    site.set_clock("10:00:00");
    let admin = site.log_in("root", &site.run("user add root --role admin"));
    (site, admin)
}

fn new_user(login: &str) -> [(&str, &str); 3] {
    [("login", login), ("name", "A <b>"), ("role", "setter")]
}

fn password_on(slips: &str) -> &str {
    let (_, rest) = slips.split_once("class=\"password\">").unwrap();
    rest.split('<').next().unwrap()
}

/// Sends a form, and returns the page that it leads to.
#[track_caller]
fn send(client: &Client, action: &str, fields: &[(&str, &str)]) -> String {
    let location = client.form(action, fields).is(303).location();
    client.page(&location)
}

#[test]
fn repeats_that_arrive_together_share_one_result() {
    let (site, admin) = site_with_admin();
    let action = admin.action("/staff/users", "/staff/users");
    let locations: Vec<_> = std::thread::scope(|scope| {
        let clicks: Vec<_> = (0..8).map(|_| scope.spawn(|| admin.form(&action, &new_user("ada")).location())).collect();
        clicks.into_iter().map(|click| click.join().unwrap()).collect()
    });
    assert!(locations.iter().all(|location| *location == locations[0]), "{locations:?}");
    site.log_in("ada", password_on(&admin.page(&locations[0])));

    let other_content = send(&admin, &action, &new_user("bob"));
    site.log_in("bob", password_on(&other_content));
}

#[test]
fn a_repeat_gets_the_cookie_although_the_first_click_ended_its_session() {
    let site = Site::new();
    let password = site.run("user add ada");
    let ada = site.log_in("ada", &password);
    let action = ada.action("/account", "/account/password");
    let change = |new| ada.form(&action, &[("current", password.trim()), ("password", new)]);
    let first = change("my own choice");
    let second = change("my own choice");
    assert_eq!(second.header("set-cookie"), first.header("set-cookie"));
    let renewed = site.with_header("cookie", second.header("set-cookie").split(';').next().unwrap());
    assert_has(&renewed.follow(second), "Your password is changed");

    let other_content = change("another choice");
    assert!(!other_content.headers.contains_key("set-cookie"));
    assert!(other_content.location().starts_with("/login?next=%2Faccount"));
}

#[test]
fn a_refusal_keeps_the_search_and_what_was_typed_but_no_password() {
    let (site, admin) = site_with_admin();
    let action = admin.action("/staff/users?search=ro", "/staff/users");
    let location = admin.form(&action, &new_user("root")).location();
    let page = admin.page(&location);
    assert_has(&page, "name=\"search\" value=\"ro\"");
    assert_has(&page, "value=\"root\" autocomplete=off required aria-invalid");
    assert_has(&page, "value=\"A &#60;b&#62;\"");
    assert_has(&page, "<option value=\"setter\" selected>");
    assert_has(&admin.with_header("accept-language", "zh-CN").page(&location), "账号“root”");
    assert!(!site.account("eve", "admin").page(&location).contains("is taken"));

    let login = site.action("/login", "/login");
    let page = send(&site, &login, &[("login", "root"), ("password", "a secret guess")]);
    assert_has(&page, "value=\"root\"");
    assert!(!page.contains("a secret guess"));
}

#[test]
fn a_guard_or_a_broken_form_leads_back_to_the_page_too() {
    let (site, admin) = site_with_admin();
    let action = admin.action("/staff/users", "/staff/users");
    assert_has(&send(&admin, &action, &[("login", "ada"), ("name", ""), ("role", "king")]), "id=\"refusal\"");
    assert_has(&send(&admin, &action, &[("login", &"a".repeat(300_000))]), "id=\"refusal\"");
    site.run("user role root contestant");
    assert!(admin.form(&action, &new_user("ada")).location().starts_with("/staff/users?result="));
    assert!(!site.run("user list").contains("ada"));
}

#[test]
fn a_form_leads_back_to_this_server_alone() {
    let site = Site::new();
    let location = site.form("/login?key=1&back=//example.org", &[]).location();
    assert!(location.starts_with("/?result="), "{location}");
}

#[test]
fn a_result_is_its_owners_for_an_hour_and_is_never_on_the_disk() {
    let site = Site::new();
    site.set_clock("10:00:00");
    let admin_password = site.run("user add root --role admin");
    let admin = site.log_in("root", &admin_password);
    let address = admin.form(&admin.action("/staff/users", "/staff/users"), &new_user("ada")).location();
    let slips = admin.page(&address);
    assert_has(&slips, "2027-01-09 11:00:00");
    let password = password_on(&slips);
    for entry in std::fs::read_dir(site.folder.path("")).unwrap() {
        let content = std::fs::read(entry.unwrap().path()).unwrap_or_default();
        assert!(!String::from_utf8_lossy(&content).contains(password));
    }

    site.account("eve", "admin").get(&address).is(403);
    assert!(site.with_header("accept", "text/html").get(&address).location().starts_with("/login?next=%2Fresults"));
    site.set_clock("10:59:59");
    assert_eq!(password_on(&site.log_in("root", &admin_password).page(&address)), password);
    site.set_clock("11:00:00");
    assert_has(&admin.get(&address).is(404).text(), "no longer kept");
}

#[test]
fn nothing_is_destroyed_before_its_owner_says_yes() {
    let (site, admin) = site_with_admin();
    site.run("user add ada --name Lovelace");
    let action = admin.action("/staff/users?search=ada", "/staff/users/change");
    let question = send(&admin, &action, &[("action", "erase"), ("login", "ada")]);
    assert_has(&question, "Lovelace");
    let yes = action_in(&question, "/staff/users/change");

    let eve = site.log_in("eve", &site.run("user add eve --role admin"));
    assert_has(&send(&eve, &yes, &[]), "now logged in as eve");
    assert_has(&send(&admin, &format!("{action}&confirm=0"), &[]), "no longer open");
    assert_has(&site.run("user list"), "Lovelace");

    let location = admin.form(&yes, &[]).location();
    assert!(location.starts_with("/staff/users?search=ada&result="), "{location}");
    assert_has(&admin.page(&location), "is erased");
    site.run("user add ada --name Namesake");
    assert_eq!(admin.form(&yes, &[]).location(), location);
    assert_has(&site.run("user list"), "Namesake");
}

#[test]
fn a_yes_does_not_cover_a_question_that_has_changed() {
    let (site, admin) = site_with_admin();
    site.run("user add ada");
    site.run("user add bob");
    let question = send(&admin, &admin.action("/staff/users?search=root", "/staff/users/password"), &[]);
    assert_has(&question, "slips of 2 contestants");
    let password = site.run("user add cy");
    let question = send(&admin, &action_in(&question, "/staff/users/password"), &[]);
    assert_has(&question, "slips of 3 contestants");
    site.log_in("cy", &password);
}

#[test]
fn going_back_to_a_preview_and_importing_again_shows_the_same_slips() {
    let (_site, admin) = site_with_admin();
    let action = admin.action("/staff/roster", "/staff/roster");
    let upload = |content| admin.multipart(&action, &[], &[("roster", "7.csv", content)]).location();
    let preview = upload(ROSTER);
    assert_eq!(upload(ROSTER), preview);
    assert_ne!(upload(b"login,name\n007,Zoe\n008,Rob\n"), preview);

    let import = || {
        let page = admin.page(&preview);
        let file = page.split("name=\"file\" value=\"").nth(1).unwrap().split('"').next().unwrap();
        admin.form(&action_in(&page, "/staff/roster/import"), &[("file", file)]).location()
    };
    let slips = import();
    assert_eq!(import(), slips);
    assert_has(&admin.page(&slips), "<h2>Bob</h2>");
}

#[test]
fn a_form_without_a_key_is_asked_its_question_and_refused_with_a_status() {
    let (site, admin) = site_with_admin();
    site.run("user add ada");
    let erase =
        admin.request(reqwest::Method::POST, "/staff/users/change").form(&[("action", "erase"), ("login", "ada")]);
    assert_has(&admin.follow(erase.into()), "form class=\"card notice question");
    admin.form("/staff/users", &new_user("ada")).is(409);
    admin.form("/staff/users", &[("login", "bob")]).is(422);
    admin.post("/staff/users", "login=bob").is(415);

    assert_has(&site.try_login("ada", "a guess").is(401).text(), "The login or the password is wrong");
}

#[test]
fn the_audit_log_is_read_in_the_admins_language() {
    let (_site, admin) = site_with_admin();
    assert_has(&admin.page("/staff/site"), "added the account as admin");
    assert_has(&admin.page("/staff/site?lang=zh-Hant"), "新增帳號，身分為管理員");
}

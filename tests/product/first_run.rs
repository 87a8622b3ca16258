//! From a new database to a site with an admin, a class and a backup, without a command.

use std::io::Read;

use crate::support::{Folder, Site, assert_has};

const ROOT: [(&str, &str); 3] = [("login", "root"), ("name", "Root"), ("password", "a long password")];

#[test]
fn the_printed_link_makes_one_admin() {
    let mut earlier = Site::new();
    let earlier_link = earlier.setup_path();
    let mut site = Site::in_folder(earlier.folder.clone(), "");
    let link = site.setup_path();
    assert_has(&site.get(&earlier_link).is(403).text(), "not the latest");
    site.form(&earlier_link, &ROOT).is(403);
    site.form(&link, &[("login", "root"), ("password", "short")]).is(400);

    assert_eq!(site.form(&link, &ROOT).location(), "/staff");
    assert_eq!(site.log_in("root", "a long password").get("/api/v1/me").json()["role"], "admin");
    earlier.form(&earlier_link, &[("login", "second"), ROOT[2]]).is(403);
    site.run("user disable root");
    site.form(&link, &[("login", "second"), ROOT[2]]).is(403);
    assert!(!site.folder.read("log").contains(&link["/setup/".len()..]));
}

#[test]
fn a_site_with_an_admin_prints_no_link() {
    let first = Site::new();
    first.run("user add root --role admin");
    let mut site = Site::in_folder(first.folder.clone(), "");
    site.page("/");
    site.server.kill().unwrap();
    let mut rest = String::new();
    site.printed.read_to_string(&mut rest).unwrap();
    assert_eq!(rest, "");
}

#[test]
fn the_front_page_leads_through_what_is_left_and_ends_with_a_sound_backup() {
    let site = Site::new();
    let root = site.account("root", "admin");
    let steps_done = || root.page("/staff").matches(">Done<").count();
    assert_has(&root.page("/staff"), "No other computer can reach this site");
    assert_has(&root.with_header("host", "judge.example").page("/staff"), "\nhttp://judge.example<");
    assert_eq!(steps_done(), 0);
    let password = site.run("user add ada");
    assert_eq!(steps_done(), 1);
    let report = site.log_in("ada", &password).submit("monocycle", "small", "7");
    assert_eq!(steps_done(), 3);

    let elsewhere = Folder::new();
    elsewhere.write("outjudge.db", root.post("/staff/backup", "").is(200).bytes);
    assert!(!root.page("/staff").contains("Getting started"));
    let beside = std::fs::read_dir(site.folder.path("")).unwrap();
    assert!(!beside.flatten().any(|entry| entry.file_name().to_string_lossy().contains("backup")));
    elsewhere.run("check").ok();
    Site::in_folder(elsewhere.into(), "").log_in("ada", &password).page(report["url"].as_str().unwrap());
}

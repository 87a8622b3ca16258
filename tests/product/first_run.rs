//! From a new database to a site with an admin, a class and a backup, without a command.

use std::io::Read;

use crate::support::{Site, assert_has};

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

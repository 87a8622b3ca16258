//! An import over a stored problem.

use crate::support::{Site, assert_has};

fn write_plain(site: &Site, folder: &str, files: &[(&str, &str)]) {
    let _ = std::fs::remove_dir_all(site.folder.path(folder));
    for (name, text) in files {
        site.folder.write(&format!("{folder}/{name}"), text);
    }
}

#[test]
fn a_new_problem_is_hidden_and_an_update_keeps_what_it_was() {
    let site = Site::new();
    site.folder.package("parity", &[]);
    assert_has(&site.folder.run("import parity").err, "outjudge problem show parity");
    site.get("/problems/parity").is(404);
    site.run("import parity");
    site.get("/problems/parity").is(404);
    site.run("problem show parity");
    assert!(!site.folder.run("import parity").err.contains("hidden"));
    site.get("/problems/parity").is(200);
}

#[test]
fn another_problem_with_the_same_slug_is_refused_unless_the_slug_is_given() {
    let site = Site::new();
    write_plain(&site, "week1", &[("statement.md", "# Apples\nCount."), ("1.in", "1"), ("1.out", "2")]);
    site.run("import week1 --shown");
    write_plain(&site, "week1", &[("statement.md", "# Pears\nCount."), ("1.in", "1"), ("1.out", "3")]);
    site.folder.run("import week1").fails(2, "belongs to \"Apples\"");
    write_plain(&site, "week1", &[("1.in", "5"), ("1.out", "6")]);
    site.folder.run("import week1").fails(2, "--slug week1");
    assert_eq!(site.submit("week1", "1", "2")["verdict"], "accepted");

    write_plain(&site, "week1", &[("statement.md", "# Pears\nCount."), ("1.in", "1"), ("1.out", "3")]);
    site.run("import week1 --slug week1");
    assert_has(&site.page("/problems/week1"), "Pears");
}

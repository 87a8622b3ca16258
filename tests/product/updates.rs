//! An import over a stored problem.

use crate::support::package::zip;
use crate::support::programs::{SOLVER, SUBTRACTS};
use crate::support::{Site, action_in, assert_has};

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

#[test]
fn an_update_without_a_statement_keeps_it() {
    let site = Site::new();
    write_plain(&site, "week1", &[("statement.md", "# Apples\nCount them."), ("1.in", "1"), ("1.out", "2")]);
    site.run("import week1 --shown");
    write_plain(&site, "week1", &[("1.in", "1"), ("1.out", "3")]);
    assert_has(&site.folder.run("import week1").err, "statement and editorial stay");
    let page = site.page("/problems/week1");
    assert!(page.contains("Apples") && page.contains("Count them."), "{page}");
    assert_eq!(site.submit("week1", "1", "3")["verdict"], "accepted");
}

#[test]
fn an_update_keeps_published_tests_and_points_and_solves_them_again() {
    let site = Site::new();
    site.folder.sum_problem("", "", &[("solve.sh", SUBTRACTS)]);
    site.run("import sum --shown");
    site.folder.write("mine.in", "1\n7 2\n");
    site.run("tests add sum extra mine.in --points 5");
    site.run("tests add sum main mine.in --points 60");

    site.folder.write("sum/statement.en.md", "Add them up.");
    let said = site.run("import sum");
    assert_has(&said, "published or restored on this site: “main”, “extra”\n");
    assert_has(&said, "though the package has others: “main”\n");
    assert_has(&said, "0 revised, 2 unchanged, 0 retired");
    for (test, points) in [("extra", 5), ("main", 60)] {
        assert_eq!(site.submit("sum", test, "5")["points"], points);
    }

    site.folder.write("sum/solve.sh", SOLVER);
    assert_has(&site.run("import sum"), "other data or programs: “sample”, “main”, “extra”\n");
    for test in ["extra", "main"] {
        assert_eq!(site.input("sum", test), "1\n7 2\n");
        assert_eq!(site.submit("sum", test, "9")["verdict"], "accepted");
    }

    site.folder.write(
        "sum/solve.sh",
        format!("input=$(cat)\n[ \"$input\" = '1\n7 2' ] && exit 1\necho \"$input\" | {{ {SOLVER} }}"),
    );
    site.folder.run("import sum").fails(2, "the test main was published on this site");
}

#[test]
fn the_preview_names_every_test_that_an_update_touches() {
    let site = Site::new();
    let sam = site.account("sam", "setter");
    let files = |problem: &str, tests: std::ops::Range<usize>, first_answer: &'static str| {
        let pair = |test| {
            let answer = if test == 1 { first_answer } else { "0" };
            [(format!("{problem}/t{test}.in"), "1"), (format!("{problem}/t{test}.out"), answer)]
        };
        tests.flat_map(pair).collect::<Vec<_>>()
    };
    let send =
        |action: &str, files: &[(String, &str)]| sam.multipart(action, &[], &[("package", "week.zip", &zip(files))]);
    send("/staff/problems", &files("a", 0..3, "0")).is(303);
    let stored = site.run("tests list a");

    let update = files("a", 1..60, "1");
    let added: Vec<_> = (3..60).map(|test| format!("“t{test}”")).collect();
    for zipped in [update.clone(), [update, files("b", 0..1, "0")].concat()] {
        let preview = sam.after_job(send(&sam.action("/staff/problems", "/staff/problems"), &zipped));
        assert_has(&preview, &format!("New tests: {}<", added.join(", ")));
        assert_has(&preview, "other data or programs: “t1”<");
        assert_has(&preview, "the package lacks them: “t0”<");
    }
    assert_eq!(site.run("tests list a"), stored);

    // A yes to an old preview must not undo what a colleague has imported since.
    let action = sam.action("/staff/problems", "/staff/problems");
    let old_preview = sam.after_job(send(&action, &files("a", 0..3, "0")));
    send("/staff/problems", &files("a", 0..4, "0")).is(303);
    let asked_again = sam.after_job(sam.form(&action_in(&old_preview, "/staff/problems"), &[]));
    assert_has(&asked_again, "the package lacks them: “t3”<");
    assert_has(&site.run("tests list a"), "t3");
}

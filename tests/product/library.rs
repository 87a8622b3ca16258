//! The library, and a problem's life in it.

use crate::support::package::{zip, zipped_package};
use crate::support::{Site, action_in, assert_has, contest};

/// The slugs that a page of the library links to.
fn listed(page: &str) -> Vec<&str> {
    page.split("<a href=\"/problems/").skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

#[test]
fn a_large_library_has_pages_search_and_collections() {
    let site = Site::new();
    for number in 1..=60 {
        let manifest = format!("name: Task {number}\nsource: Cup {} - Round A\nauthor: Jury", 2020 + number % 2);
        site.folder.package(&format!("all/p{number}"), &[("problem.yaml", &manifest)]);
    }
    site.run("import all --shown");
    site.run("problem hide p7");
    let first = site.page("/");
    assert_eq!((&listed(&first)[..3], listed(&first).len()), (&["monocycle", "icosahedron", "p1"][..], 50));
    assert_has(&first, "Cup 2021 (29)");
    assert_eq!(listed(&site.page("/?page=99")).len(), 11);
    assert_eq!(listed(&site.page("/?search=ＴＡＳＫ+7&source=Cup+2021&page=x")), ["p17", "p27", "p37", "p47", "p57"]);

    let ada = site.account("ada", "contestant");
    for (slug, test, answer) in [("p3", "01", "YES"), ("p3", "02", "NO"), ("p3", "hard-01", "NO"), ("p4", "01", "YES")]
    {
        ada.submit(slug, test, answer);
    }
    let solved = ada.page("/?show=solved");
    assert_eq!(listed(&solved), ["p3"]);
    assert_has(&solved, "1 of 61 solved");
    assert!(!listed(&ada.page("/?show=unsolved")).contains(&"p3"));

    let grid = site.account("sam", "setter").page("/staff/practice");
    assert!(grid.contains(">Task 4<") && !grid.contains(">Task 5<"), "{grid}");
}

#[test]
fn a_deleted_problem_leaves_nothing_and_its_slug_starts_afresh() {
    let site = Site::new();
    let stored = site.run("check");
    let checker = "read found; [ \"$found\" = $(cat \"$2\") ] && exit 42 || exit 43";
    site.folder.package("parity", &[("output_validator/check.sh", checker), ("statement/problem.en.pdf", "%PDF")]);
    site.run("import parity --shown");
    let upload = site.submit("parity", "02", "NO")["url"].as_str().unwrap().to_owned();
    let batch = site.upload("parity", "", "01.out", "YES").location();
    site.folder.run("problem delete parity").fails(2, "add --confirm parity");
    assert_has(&site.run("problem delete parity --confirm parity"), "uploads deleted with it: 2");
    for path in ["/problems/parity", &upload, &batch] {
        site.get(path).is(404);
    }
    assert_eq!(site.run("check"), stored);
    assert_eq!(site.folder.count("SELECT count(*) FROM versions"), 0);

    // The server still remembers the old answers and the old checker.
    site.folder
        .package("parity", &[("output_validator/check.sh", &checker.replace("=", "!=").replace("read", "read -r"))]);
    site.run("import parity --shown");
    assert_eq!(site.submit("parity", "02", "NO")["verdict"], "wrong_answer");
}

#[test]
fn a_problem_that_a_contest_used_is_archived() {
    let (site, [ada]) = contest::start("", ["ada"]);
    site.set_clock("09:00:00");
    site.folder.package("parity", &[]);
    site.run("import parity --hidden");
    site.folder.pipe("contest apply -", contest::parity_file("")).ok();
    site.folder.run("problem delete parity").fails(2, "A contest that is not over");
    site.run("problem hide parity");
    site.set_clock("10:00:00");
    ada.send(&ada.take("parity", "01"), "YES");

    site.set_clock("12:00:00");
    assert_eq!(listed(&site.page("/")), ["monocycle", "icosahedron", "parity"]);
    let standings = site.run("contest results round");
    assert_has(&site.run("problem delete parity"), "archived parity");
    assert_has(&site.run("problem delete monocycle"), "archived monocycle");
    assert_eq!(listed(&site.page("/")), ["icosahedron"]);
    ada.get("/problems/parity").is(404);
    assert_has(&ada.page("/contests/round/problems/parity"), "even?");
    assert_eq!(site.run("contest results round"), standings);
    site.run("problem show parity");
    assert_eq!(listed(&site.page("/")), ["icosahedron", "parity"]);
}

#[test]
fn a_problem_is_hidden_corrected_and_deleted_in_the_browser() {
    const PAGE: &str = "/staff/problems/parity";
    let site = Site::new();
    let sam = site.account("sam", "setter");
    site.folder.package("parity", &[]);
    site.run("import parity --shown");
    site.submit("parity", "01", "YES");
    site.submit("parity", "02", "YES");
    let press = |button: &str, fields: &[(&str, &str)]| {
        sam.follow(sam.form(&sam.action(PAGE, &format!("{PAGE}/{button}")), fields))
    };
    assert_has(&press("hide", &[]), "This problem is hidden");
    site.get("/problems/parity").is(404);
    assert_has(&press("show", &[]), "This problem is public");

    site.folder.package("parity", &[("data/secret/01.in", "8\n"), ("data/secret/02.ans", "YES\n")]);
    let warnings = site.folder.run("import parity --shown").err;
    assert_has(&warnings, "graded by what this replaces: 1");
    assert_has(&warnings, "an input that has been replaced: 1");
    assert_has(&sam.page(PAGE), "has changed since: 1");
    assert_has(&site.folder.run("rejudge parity").err, "an input that has been replaced: 1");
    assert!(!sam.page(PAGE).contains("has changed since"));

    assert_has(&press("delete", &[("name", "party")]), "confirm with its name");
    assert_has(&press("delete", &[("name", " Parity ")]), "deleted parity");
    sam.get(PAGE).is(404);
}

#[test]
fn an_import_in_the_browser_shows_what_it_will_do() {
    let site = Site::new();
    let sam = site.account("sam", "setter");
    let send = |package: &[u8]| {
        let action = sam.action("/staff/problems", "/staff/problems");
        sam.multipart(&action, &[("visibility", "hidden")], &[("package", "week.zip", package)])
    };
    let say_yes = |question: &str| sam.after_job(sam.form(&action_in(question, "/staff/problems"), &[]));

    let preview = sam.after_job(send(&zipped_package(&[("data/secret/03.ans", "")])));
    for part in
        ["Import parity as a new problem?", "Tests: 3. Samples: 1. Points: 100.", "will be hidden", "03.ans has no"]
    {
        assert_has(&preview, part);
    }
    sam.get("/problems/parity").is(404);
    assert_has(&say_yes(&preview), "imported parity: 4 tests added");

    let question =
        sam.follow(send(&zip(&[("a/1.in", "1"), ("a/1.out", "2"), ("b/problem.yaml", "type: interactive")])));
    assert_has(&question, "Import 2 problems?");
    let table = say_yes(&question);
    assert!(table.contains("1 of 2 problems were imported") && table.contains("is interactive"), "{table}");
    sam.get("/problems/a").is(200);
    site.get("/problems/a").is(404);
}

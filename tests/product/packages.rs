//! `import` and `export`.

use serde_json::{Value, json};

use crate::support::contest::{self};
use crate::support::package::{zip, zipped_package};
use crate::support::{Client, Folder, Site, assert_has};

/// Each test as `name points revision`.
fn tests_of(client: &Client, slug: &str) -> Vec<String> {
    let problems = client.get("/api/v1/problems").json();
    let problem = problems["problems"].as_array().unwrap().iter().find(|problem| problem["slug"] == slug).unwrap();
    problem["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| format!("{} {} {}", test["name"].as_str().unwrap(), test["points"], test["revision"]))
        .collect()
}

#[test]
fn a_package_becomes_a_problem_and_importing_again_revises_it() {
    let site = Site::new();
    site.folder.package("parity", &[("problem.yaml", "name: 2048\ncolour: red\n")]);
    assert_has(&site.folder.run("import parity --shown").err, "the key \"colour\" is unknown");
    assert_eq!(tests_of(&site, "parity"), ["sample-1 0 1", "01 33.333334 1", "02 33.333333 1", "hard-01 33.333333 1"]);
    assert_has(&site.page("/"), "2048");
    let verdict = |test: &str, answer: &str| {
        let report = site.submit("parity", test, answer);
        json!([report["verdict"], report["reason"]])
    };
    assert_eq!(
        [verdict("02", "no"), verdict("02", "YES"), verdict("02", "5")],
        [json!(["accepted", null]), json!(["wrong_answer", null]), json!(["rejected", "is_input"])]
    );
    site.post("/api/v1/problems/parity/solve", "1").is(404);

    assert_has(&site.run("import parity --shown"), "0 tests added, 0 revised, 4 unchanged");
    site.run("tests retire parity 01");
    site.run("tests points parity 02 9");
    assert_has(
        &site.run("import parity"),
        "though the package has others: “02”\nStill retired, as was chosen on this site: “01”\n",
    );
    site.run("tests restore parity 01");
    site.folder.package("parity", &[("data/secret/02.in", "7\n")]);
    std::fs::remove_dir_all(site.folder.path("parity/data/secret/hard")).unwrap();
    site.run("import parity --slug parity");
    site.run("reseed --seed 2");
    assert_eq!(tests_of(&site, "parity"), ["sample-1 0 1", "01 50 1", "02 9 2"]);
}

#[test]
fn flags_and_scores_are_read_from_each_format() {
    let site = Site::new();
    let legacy = [
        ("problem.yaml", "type: scoring\nvalidator_flags: case_sensitive\n"),
        (
            "data/secret/testdata.yaml",
            "output_validator_flags: float_tolerance 0.1\naccept_score: 20\non_reject: continue\n",
        ),
        ("data/secret/hard/testdata.yaml", "accept_score: 60\ngrader_flags: min\n"),
    ];
    let modern = [
        ("data/test_group.yaml", "output_validator_args: [case_sensitive]\n"),
        ("data/secret/hard/02.yaml", "output_validator_args: [float_tolerance, 0.1]\n"),
        ("data/secret/hard/test_group.yaml", "max_score: 60\n"),
    ];
    for (slug, files) in [("legacy", legacy), ("modern", modern)] {
        site.folder.package(
            slug,
            &[&files[..], &[("data/secret/hard/02.in", "pi\n"), ("data/secret/hard/02.ans", "3.14\n")]].concat(),
        );
        site.run(&format!("import {slug} --shown"));
        assert_eq!(tests_of(&site, slug), ["sample-1 0 1", "01 20 1", "02 20 1", "hard-01 60 1", "hard-02 60 1"]);
        let ada = site.account(slug, "contestant");
        assert_eq!(
            [("01", "yes"), ("hard-02", "3.1")].map(|(test, answer)| ada.submit(slug, test, answer)["verdict"].clone()),
            ["wrong_answer", "accepted"]
        );
        assert!(!ada.page("/").contains("You have"));
        ada.submit(slug, "hard-01", "NO");
        assert_has(&ada.page("/"), "You have 60");
    }
}

#[test]
fn folders_within_a_subtask_do_not_multiply_its_score() {
    let site = Site::new();
    let files = [
        ("data/secret/hard/testdata.yaml", "accept_score: 60\ngrader_flags: min\n"),
        ("data/secret/testdata.yaml", "accept_score: 20\n"),
        ("data/secret/hard/more/1.in", "7\n"),
        ("data/secret/hard/more/1.ans", "NO\n"),
    ];
    site.folder.package("parity", &files);
    site.run("import parity --shown");
    assert_eq!(tests_of(&site, "parity"), ["sample-1 0 1", "01 20 1", "02 20 1", "hard-01 60 1", "hard-more-1 60 1"]);
    assert_eq!(site.run("tests list parity").matches("60 for hard/ ").count(), 2);
}

#[test]
fn a_statement_is_rendered_and_sanitised_and_only_its_own_files_are_served() {
    let site = Site::without_tools();
    let markdown = "# Task\n$\\frac{a}{b}$ ![A pair](even.png) ![Far](http://elsewhere.example/x.png) <script>alert(1)</script> <a href=\"javascript:alert(1)\" onclick=\"x\">y</a>";
    let files = [
        ("statement/problem.en.md", markdown),
        ("statement/even.png", "picture"),
        ("statement/solution.png", "secret"),
        ("statement/problem.zh-TW.pdf", "%PDF-1.7"),
        ("statement/problem.sv.tex", "\\problemname{Paritet} <b> % Look at the last digit."),
    ];
    let package = zipped_package(&files[1..]);
    let sam = site.account("sam", "setter");
    let imported = sam.multipart("/staff/problems", &[("visibility", "shown")], &[("package", "upload.kpp", &package)]);
    assert_has(&sam.follow(imported), "pandoc, which converts LaTeX, is not installed");
    let source = site.page("/problems/parity?statement=sv");
    assert!(source.contains("\\problemname{Paritet} &lt;b&gt;") && !source.contains("last digit"), "{source}");
    assert_has(&site.page("/problems/parity?lang=zh-Hant"), "/problems/parity/files/problem.zh-TW.pdf");
    let pdf = site.get("/problems/parity/files/problem.zh-TW.pdf");
    assert_eq!((pdf.header("content-type"), &*pdf.text()), ("application/pdf", "%PDF-1.7"));

    site.folder.package("parity", &files);
    site.run("import parity --shown");
    let page = site.page("/problems/parity");
    assert_has(&page, "<mfrac>");
    assert!(["alert", "onclick", "elsewhere.example"].iter().all(|unsafe_part| !page.contains(unsafe_part)), "{page}");
    assert_has(site.get("/problems/parity/files/even.png").is(200).header("content-security-policy"), "sandbox");
    for private in ["solution.png", "problem.en.md", "..%2Fdata%2Fsecret%2F01.ans"] {
        site.get(&format!("/problems/parity/files/{private}")).is(404);
    }
}

#[test]
fn what_cannot_be_judged_rightly_is_refused_by_name_and_leaves_nothing() {
    let folder = Folder::new();
    folder.run("reseed").ok();
    let stored = folder.run("check").ok();
    for (index, (path, content, cause)) in [
        ("problem.yaml", "validation: custom\n", "output_validators has none"),
        ("problem.yaml", "validation: custom interactive\n", "is interactive"),
        ("problem.yaml", "problem_format_version: 2025-09\ntype: [pass-fail, multi-pass]\n", "is multi-pass"),
        ("problem.yaml", "problem_format_version: 2031-01\n", "\"2031-01\" is unknown"),
        ("problem.yaml", "Validation: custom\n", "is misspelt"),
        ("problem.yaml", "validator_flags: loosely\n", "not a comparison flag"),
        ("problem.yaml", "name: [\n", "problem.yaml"),
        ("output_validator/check.hs", "", "in no language that we build"),
        ("data/secret/testdata.yaml", "grading: custom\n", "has a custom grader"),
        ("data/secret/03.in", "", "03.in has no answer"),
        ("data/secret/hard/02.ans", "\u{fffd}", "hard/02.ans is not UTF-8"),
        ("data/secret/hard-01.ans", "", "would both be the test \"hard-01\""),
    ]
    .into_iter()
    .enumerate()
    {
        folder.package(&format!("p{index}"), &[(&path.replace(".ans", ".in"), ""), (path, content)]);
        folder.run(&format!("import p{index}")).fails(2, cause);
    }
    folder.package("monocycle", &[]);
    folder.run("import monocycle").fails(2, "is a built-in problem");
    assert_eq!(folder.run("check").ok(), stored);
}

#[test]
fn links_work_inside_a_package_and_nothing_may_leave_it() {
    let site = Site::new();
    let import = |more: &[(&str, &str)]| {
        site.folder.write("any.zip", zipped_package(more));
        site.folder.run("import any.zip --shown")
    };
    import(&[
        ("data/secret/03.in", "-> ../sample/1.in"),
        ("data/secret/03.ans", "-> 01.ans"),
        ("data/secret/same", "-> hard"),
        ("data/secret/.DS_Store", ""),
        ("../__MACOSX/._x", ""),
    ])
    .ok();
    assert_eq!((site.input("parity", "03"), site.input("parity", "same-01")), ("2\n".into(), "1001\n".into()));
    for (path, content) in
        [("data/secret/x.in", "-> ../../../outjudge.db"), ("data/secret/x.in", "-> /absent"), ("../../x", "")]
    {
        import(&[(path, content)]).fails(2, "leads out of the package");
    }
    for target in ["-> ..", "-> ../../../outjudge.db", "-> loop"] {
        assert_has(&import(&[("data/secret/loop", target)]).err, "data/secret/loop is a link that leads out");
    }
    site.folder.write("flat.zip", zip(&[("readme.txt", "")]));
    site.folder.run("import flat.zip").fails(2, "no problem was found");
    #[cfg(unix)]
    {
        site.folder.package("linked", &[]);
        std::os::unix::fs::symlink("hard", site.folder.path("linked/data/secret/same")).unwrap();
        assert_has(&site.run("import linked --shown"), "5 tests added");
        std::os::unix::fs::symlink(site.folder.path("any.zip"), site.folder.path("linked/data/secret/x.in")).unwrap();
        site.folder.run("import linked").fails(2, "leads out of the package");
    }
}

/// By the real clock, which moves on during an import.
#[test]
fn a_problem_that_was_imported_hidden_has_never_been_public() {
    let folder = Folder::new();
    folder.package("parity", &[]);
    folder.run("import parity").ok();
    let applied = folder.pipe("contest apply -", contest::parity_file("").replace("2027-", "2099-"));
    assert_has(&applied.out, "2099-01-09");
    assert!(!applied.err.contains("have been public"), "{}", applied.err);
}

#[test]
fn a_hidden_problem_appears_with_its_contest_and_is_kept_in_until_the_end() {
    let (site, [ada]) = contest::start("", ["ada"]);
    site.set_clock("09:00:00");
    site.folder.package("parity", &[]);
    let file = contest::parity_file("");
    assert_has(&site.folder.run("import parity --max-upload 3 --shown").err, "do not fit the upload limit");
    let practised = ada.submit("parity", "01", "YES")["url"].as_str().unwrap().to_owned();
    assert_has(&site.folder.pipe("contest apply -", &file).err, "have been public");
    site.set_clock("09:10:00");
    site.run("import parity --hidden");
    let warned = site.folder.pipe("contest apply -", format!("{file}feedback = \"full\"")).err;
    assert_has(&warned, "have been public");
    for path in ["/", "/api/v1/problems", "/problems/nothing", "/contests/round", "/contests/round/scoreboard"] {
        assert!(!ada.get(path).text().to_lowercase().contains("parity"), "{path}");
    }
    ada.get("/problems/parity/tests/sample-1/input").is(404);

    site.set_clock("10:00:00");
    ada.get(&format!("{practised}/answer")).is(403);
    let attempt = ada.take("parity", "02");
    assert_eq!((ada.send(&attempt, "YES").json()["reason"].clone(), &*attempt.input), (Value::Null, "5\n"));
    site.set_clock("12:00:00");
    site.input("parity", "02");

    // Hidden again, with the next round's data.
    site.folder.package("parity", &[("data/secret/02.in", "7\n")]);
    for time in ["12:10:00", "12:20:00"] {
        site.set_clock(time);
        site.run("import parity --hidden");
        ada.get("/problems/parity/tests/02/input").is(404);
    }
    let next = file.replace("\"round\"", "\"next\"").replace("T10", "T14");
    assert_has(&site.folder.pipe("contest apply -", next).err, "already: 01, hard-01.");
}

#[test]
fn an_export_imports_as_the_same_data() {
    let folder = Folder::new();
    let files = [
        ("problem.yaml", "problem_format_version: 2025-09\nname: Parity\nconstants: {most: 1001}\n"),
        ("statement/problem.en.md", "{{most}} at most.\n"),
        ("statement/unshown.png", "picture"),
        ("data/secret/hard/test_group.yaml", "output_validator_args: [case_sensitive]"),
    ];
    folder.package("parity", &files);
    folder.run("import parity --shown").ok();
    let dumped = |slug: &str| {
        folder.run(&format!("tests dump {slug} dump-{slug}")).ok();
        let mut files: Vec<_> = std::fs::read_dir(folder.path(&format!("dump-{slug}")))
            .unwrap()
            .map(|file| file.unwrap().path())
            .filter(|path| path.extension().unwrap() == "in")
            .map(|input| [input.with_extension("ans"), input].map(|path| std::fs::read(path).unwrap()))
            .collect();
        files.sort();
        files
    };
    for (slug, path) in [("monocycle", "out"), ("icosahedron", "out.zip"), ("parity", "deep/out")] {
        folder.run(&format!("export {slug} {path}")).ok();
        folder.run(&format!("import {path} --slug {slug}2 --shown")).ok();
        assert_eq!(dumped(slug), dumped(&format!("{slug}2")));
    }
    assert_has(&folder.read("deep/out/data/secret/rule2/testdata.yaml"), "case_sensitive");
    assert_has(&folder.read("out/problem_statement/problem.en.tex"), "\\texttt{Case \\#k}");
    assert_has(&folder.read("deep/out/problem_statement/problem.en.tex"), "1001 at most");
    assert_eq!(folder.read("deep/out/problem_statement/unshown.png"), "picture");
    folder.run("export monocycle out").fails(2, "exists already");
}

#[test]
fn what_an_import_cannot_honour_is_a_warning() {
    let folder = Folder::new();
    let group = "max_score: 30\nscore_aggregation: sum\nrequire_pass: secret/none\n";
    folder.package("parity", &[("data/secret/hard/test_group.yaml", group)]);
    assert_has(&folder.run("import parity --shown").err, "require_pass is ignored for secret/none");
}

//! Writing a problem in the browser, and changing one that is stored.

use std::io::Write;

use dom_query::Document;

use crate::support::browser::Browser;
use crate::support::school::School;
use crate::support::{Client, Reply, Site, assert_has};

/// A problem without programs, which needs neither Python nor the sandbox.
const TYPED: [(&str, &str); 7] = [
    ("title-en", "Shout"),
    ("statement-en", "Say it lowdly."),
    ("solver", ""),
    ("generator", ""),
    ("answer-sample", "7"),
    ("input-test", "good day"),
    ("answer-test", "GOOD  DAY"),
];

fn texts(page: &str, css: &str) -> Vec<String> {
    Document::from(page).select(css).iter().map(|found| found.text().trim().to_owned()).collect()
}

fn send_zip(sender: &Client, files: &[(&str, &str)]) -> Reply {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, content) in files {
        zip.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    sender.multipart("/staff/problems", &[], &[("package", "Loose.zip", &zip.finish().unwrap().into_inner())])
}

#[test]
fn the_two_questions_decide_what_counts() {
    let School { site: _site, lin, .. } = School::new();
    for (number, (case, spacing, accepted)) in (1..).zip([
        ("yes", "auto", [false, false]),
        ("no", "yes", [true, false]),
        ("yes", "no", [false, true]),
        ("no", "no", [true, true]),
    ]) {
        let title = format!("Shout {number}");
        let page =
            lin.write_problem(&[&TYPED[1..], &[("title-en", &title), ("case", case), ("spacing", spacing)]].concat());
        assert_has(&page, "The problem is saved");
        let is_accepted = |answer| lin.submit(&format!("shout-{number}"), "test", answer)["verdict"] == "accepted";
        assert_eq!(["good  day", "GOOD DAY"].map(is_accepted), accepted, "{case} {spacing}");
    }
}

#[test]
fn a_refusal_names_its_field_and_keeps_the_draft() {
    let School { site: _site, lin, .. } = School::new();
    let page = lin.write_problem(&[("solver", ""), ("statement-en", "Half done")]);
    assert_has(&texts(&page, "label:has([name=solver]) #refusal")[0], "Write your solution");
    let draft = Document::from(lin.page("/staff/problems")).select("#drafts a").attr("href").unwrap();
    assert_eq!(lin.open_form(&draft, "#writing").value("statement-en").trim(), "Half done");

    let (first, second) = (lin.open_form(&draft, "#writing"), lin.open_form(&draft, "#writing"));
    first.submit(&[("title-en", "Mine")]);
    second.submit(&[("starter", "pass")]);
    assert_eq!(lin.open_form(&draft, "#writing").value("title-en"), "Mine");
}

#[test]
fn a_change_in_mid_round_is_shown_announced_and_can_be_taken_back() {
    let school = School::new();
    let School { lin, ada, .. } = &school;
    lin.write_problem(&TYPED);
    school.set("sheet", "shout", "groups = ['9A']\nattempts = 3").ok();
    let review = lin.draft_change("shout", &[("statement-en", "Say it loudly.")]);
    let page = lin.page(&review);
    assert_eq!(texts(&page, "del, ins"), ["Say it lowdly.", "Say it loudly."]);
    assert_has(&texts(&page, "#touched")[0], "marks stay as they are");
    let in_round = || ada.page("/contests/sheet/problems/shout");
    assert_has(&in_round(), "lowdly");

    assert_has(&lin.confirm_change(&review), "Version 2");
    assert_has(&in_round(), "loudly");
    assert_has(&in_round(), "The statement of “Shout” has changed");
    assert_eq!(school.site.folder.count("SELECT max(number) FROM revisions"), 1);

    lin.confirm_change(&lin.form("/staff/problems/shout/edit", &[("action", "1")]).location());
    assert_has(&in_round(), "lowdly");
}

#[test]
fn two_people_keep_each_others_changes() {
    let School { site, lin, .. } = School::new();
    lin.write_problem(&TYPED);
    let sam = site.account("sam", "setter");
    let hers = lin.draft_change("shout", &[("statement-en", "Hers")]);
    let seen_before = lin.open_form(&hers, ".save-bar");
    sam.confirm_change(&sam.draft_change("shout", &[("answer-test", "HIS"), ("statement-en", "His")]));
    assert_has(&seen_before.submit(&[]), "Someone else has changed statement.en.md");
    assert_has(&lin.page("/problems/shout"), "His");
    lin.confirm_change(&hers);
    assert_has(&lin.page("/problems/shout"), "Hers");
    assert_eq!(lin.submit("shout", "test", "HIS")["verdict"], "accepted");
}

#[test]
fn a_shared_problem_is_not_changed_under_another_teachers_round() {
    let school = School::new();
    let lin = &school.lin;
    lin.write_problem(&TYPED);
    lin.form("/staff/problems/shout/show", &[]).is(303);
    school.set("theirs", "shout", "groups = ['9B']\nattempts = 3").ok();
    assert_has(&lin.page(&lin.draft_change("shout", &[("answer-test", "NEW")])), "only staff can change it now");
    lin.form("/staff/problems/shout", &[("test", "test"), ("action", "retire")]).is(409);

    let copy = lin.form("/staff/problems/shout/edit", &[("action", "copy")]).location();
    assert_has(&lin.after_job(lin.open_form(&copy, "#writing").send(&[("action", "save")])), "Shout (copy)");
}

#[test]
fn a_teachers_programs_run_only_in_the_sandbox_and_within_the_usual_limits() {
    let site = Site::with("--trust-programs");
    let lin = site.account("lin", "contestant");
    site.run("group add 9A");
    site.run("group teach 9A lin");
    assert_has(
        &lin.write_problem(&[("solver", "print(7)"), ("answer-sample", "")]),
        "cannot keep a problem’s programs",
    );
    assert_has(&lin.write_problem(&[]), "The problem is saved");

    let manifest = "title = 'Slow'\n[limits]\ntime = '9m'\n[[tests]]\nname = 'a'\nfile = 'a.in'";
    let draft = send_zip(&lin, &[("problem.toml", manifest), ("a.in", "1"), ("a.ans", "1")]).location();
    assert_has(&lin.open_form(&draft, "#writing").submit(&[("action", "save")]), "Only staff can change the limits");
}

#[test]
fn the_pages_of_any_problem_can_be_edited_and_nothing_else_of_it_changes() {
    let site = Site::new();
    let sam = site.account("sam", "setter");
    let statement = "Is it evn? ![](even.svg)";
    site.folder.package("parity", &[("statement/problem.en.md", statement), ("statement/even.svg", "<svg/>")]);
    site.run("import parity --shown");
    sam.confirm_change(&sam.draft_change("parity", &[("statement-en", &statement.replace("evn", "even"))]));
    assert_has(&site.page("/problems/parity"), "Is it even?");
    site.get("/problems/parity/files/even.svg").is(200);
    assert_eq!(site.submit("parity", "01", "YES")["verdict"], "accepted");
    site.folder.run("export parity out --folder").fails(2, "does not have this problem’s folder");

    let (english, chinese) = (site.page("/problems/monocycle"), site.page("/problems/monocycle?lang=zh-Hant"));
    let draft = sam.form("/staff/problems/monocycle/edit", &[]).location();
    let longer = sam.open_form(&draft, "#writing").value("statement-en").to_owned() + "\nTake care.";
    sam.confirm_change(&sam.draft_change("monocycle", &[("statement-en", &longer)]));
    site.run("reseed monocycle");
    let edited = site.page("/problems/monocycle?lang=en");
    assert_has(&edited, "Take care.");
    assert_eq!(texts(&edited, "figure:has(svg)"), texts(&english, "figure:has(svg)"));
    assert_eq!(texts(&site.page("/problems/monocycle?lang=zh-Hant"), "article"), texts(&chinese, "article"));
}

#[test]
fn a_download_has_what_was_changed_on_the_page_of_tests() {
    let School { site, .. } = School::new();
    site.run("tests points sum main 70");
    site.run("tests retire sum more");
    site.folder.write("extra.in", site.input("sum", "main"));
    site.run("tests add sum extra extra.in --points 5");
    site.run("export sum again.zip --folder");
    site.run("import again.zip --shown");
    let tests = |slug: &str| {
        let tests = site.get(&format!("/api/v1/problems/{slug}")).json()["tests"].take();
        let describe =
            |test: &serde_json::Value| (test["points"].to_string(), site.input(slug, test["name"].as_str().unwrap()));
        tests.as_array().unwrap().iter().map(describe).collect::<Vec<_>>()
    };
    assert_eq!(tests("again"), tests("sum"));
}

#[test]
fn loose_files_open_as_a_draft_and_other_files_are_named() {
    let site = Site::new();
    let sam = site.account("sam", "setter");
    let files =
        [("a/README.md", "Add."), ("a/main.py", "print(1)"), ("a/generator.py", "print(2)"), ("a/sample.in", "3")];
    let form = sam.open_form(&send_zip(&sam, &files).location(), "#writing");
    let fields =
        ["title-en", "statement-en", "solver", "generator", "input-sample"].map(|name| form.value(name).trim());
    assert_eq!(fields, ["Loose", "Add.", "print(1)", "print(2)", "3"]);

    for (bytes, says) in [(&b"\x1f\x8b\x08\0"[..], "“gz”"), (b"PK\x03\x04\x14", "cut off"), (b"<quiz/>", "“xml”")]
    {
        assert_has(&sam.multipart("/staff/problems", &[], &[("package", "a.zip", bytes)]).is(400).text(), says);
    }
}

#[test]
fn each_weeks_problem_a_is_kept_and_can_be_updated() {
    let site = Site::new();
    for (week, statement) in [("week2", "# Two\nOld"), ("week3", "# Three\nOld"), ("week3", "# Three\nNew")] {
        site.folder.write_all(&format!("{week}/A"), &[("statement.md", statement), ("1.in", week), ("1.ans", "1")]);
        site.run(&format!("import {week}/A --shown"));
    }
    assert_has(&site.page("/problems/A"), "Two");
    assert_has(&site.page("/problems/week3-A"), "New");
}

#[test]
fn a_problem_without_tests_says_so() {
    let School { site, lin, .. } = School::new();
    lin.write_problem(&TYPED);
    site.run("tests retire shout test");
    site.run("tests retire shout sample");
    assert_has(&lin.page("/problems/shout"), "has no tests at present");
}

#[test]
fn a_typed_input_keeps_its_marks_and_a_fault_is_found_at_its_typed_line() {
    let site = Site::new();
    let manifest = "title = 'Echo'\nsolver = 'solve.sh'\nvalidator = 'valid.sh'\nanswers = 'lines'\ncount_first = true\n\
        [[tests]]\nname = 'sample'\nfile = 'sample.in'";
    let validator = "n=$(grep -n bad | cut -d: -f1)\n[ -z \"$n\" ] || { echo \"Line $n: no good\" >&2; exit 1; }";
    let files =
        [("problem.toml", manifest), ("solve.sh", "tail -n +2"), ("valid.sh", validator), ("sample.in", "%%\n1")];
    site.folder.write_all("echo", &files);
    site.run("import echo");
    let sam = site.account("sam", "setter");
    let draft = |input: &str| sam.multipart("/staff/problems/echo/draft", &[], &[("input", "a.in", input.as_bytes())]);
    assert_has(&draft("%%\n1\n%% x\n2\n%%\n3 bad\n").is(400).text(), "Line 6: no good (“3 bad”)");
    let preview = Document::from(draft("%% x\n1\n").is(200).text());
    assert_eq!(&*preview.select("[name=input]").attr("value").unwrap(), "%% x\n1\n");
}

#[test]
#[ignore = "needs Python and the sandbox"]
fn saving_refuses_slips_and_gives_a_question_of_yes_or_no_more_runs() {
    let School { site: _site, lin, .. } = School::new();
    assert_has(&lin.write_problem(&[("answer-sample", "8")]), "but your solution prints “7”");
    assert_has(&lin.write_problem(&[("solver", "print(input('Number? '))")]), "becomes part of the right answer");
    lin.write_problem(&[("title-en", "Many")]);
    lin.write_problem(&[("title-en", "Few"), ("solver", "print('odd' if int(input()) % 2 else 'even')")]);
    let runs = |slug: &str| lin.get(&format!("/api/v1/problems/{slug}")).json()["tests"].as_array().unwrap().len() - 1;
    assert_eq!(runs("many"), 10);
    assert!((20..=35).contains(&runs("few")), "{}", runs("few"));
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_teacher_writes_breaks_mends_sets_changes_and_rolls_back_a_problem() {
    const PRODUCT: &str = "a = int(input())\nb = int(input())\nprint(a * b)\n";
    let School { site, .. } = School::new();
    let [teacher, pupil] = ["lin", "ada"].map(|login| {
        let browser = Browser::new(&site);
        browser.log_in(login, &site.run(&format!("user password {login}")));
        browser
    });
    teacher.open("/staff/problems");
    teacher.press("New problem");
    teacher.fill("title-en", "Tiles");
    teacher.fill("statement-en", "Print $a b$ for the flor.");
    teacher.text("#preview-statement-en p:has(math):not(:has(+ p))");
    teacher.write_code("[data-field=solver]", &PRODUCT.replace("* b", "* c"));
    teacher.click("#try");
    teacher.sees("NameError");
    let marked = "return document.querySelector('[data-field=solver]').shadowRoot.querySelector('.cm-line:has(.cm-lintRange-error)')";
    assert_eq!(teacher.run_script(&format!("{marked}.textContent")), "print(a * c)");
    teacher.click("#save");
    teacher.text("#refusal");

    teacher.write_code("[data-field=solver]", PRODUCT);
    teacher.click("#try");
    assert_eq!(teacher.text("#tried .pair .copyable + .copyable pre"), "12");
    teacher.click("#save");
    teacher.sees("The problem is saved");
    teacher.click("a[href*='round?problem=']");
    teacher.fill("title", "Week 1");
    teacher.fill_round(&[], &[("timezone", "UTC"), ("end", "2027-01-15T18:00")]);
    teacher.run_script("document.querySelector('[type=checkbox][name=groups]').checked = true");
    teacher.click("#form button:not([type=button], #summarise)");
    teacher.sees("“Week 1” is saved");

    pupil.open_editor("/contests/9a-week-1/problems/tiles");
    pupil.write_program(PRODUCT);
    assert_has(&pupil.outcome_of("#hand-in"), "10 points");

    teacher.open("/staff/problems/tiles");
    teacher.press("Edit the problem");
    teacher.fill("statement-en", "Print $a b$ for the floor.");
    teacher.click("#save");
    assert_has(&teacher.text("#touched"), "is announced");
    teacher.click("#confirm");
    pupil.sees("The statement of “Tiles” has changed");
    pupil.reload();
    pupil.sees("the floor");

    teacher.press("Version 1");
    teacher.press("Bring this version back");
    teacher.click("#confirm");
    teacher.sees("Version 3");
    pupil.reload();
    pupil.sees("the flor");
    pupil.sees("10 points");
}

#[test]
fn saving_drops_only_what_the_form_has_emptied() {
    let School { site: _site, lin, .. } = School::new();
    let manifest = "title = 'Quiet'\nsolver = 'solve.sh'\n[[tests]]\nname = 'none'\npoints = 1\nfile = 'none.in'";
    let save = |manifest: &str| {
        let draft = send_zip(&lin, &[("problem.toml", manifest), ("solve.sh", "echo hi"), ("none.in", "")]).location();
        lin.after_job(lin.open_form(&draft, "#writing").send(&[("action", "save")]))
    };
    assert_has(&save(&format!("checker = 'chek.py'\n{manifest}")), "chek.py");
    lin.get("/problems/quiet").is(404);
    save(manifest);
    assert_eq!(lin.submit("quiet", "none", "hi")["verdict"], "accepted");
}

#[test]
fn a_test_that_has_lost_runs_is_still_in_the_download() {
    let site = Site::new();
    for runs in [4, 2] {
        site.folder.greeting_problem("", &format!("runs = {runs}\n"));
        site.run("import greeting");
    }
    site.run("export greeting again --folder");
    assert_eq!(site.folder.read("again/problem.toml"), site.folder.read("greeting/problem.toml"));
}

#[test]
fn a_tab_that_is_still_open_after_saving_goes_on_with_the_saved_problem() {
    let School { site: _site, lin, .. } = School::new();
    assert_has(&lin.write_problem(&TYPED[..5]), "Nothing here earns points");
    let draft = lin.form("/staff/writing", &[]).location();
    let (first, second) = (lin.open_form(&draft, "#writing"), lin.open_form(&draft, "#writing"));
    lin.after_job(first.send(&[&TYPED[..], &[("action", "save")]].concat()));
    assert_has(&lin.page(&draft), "Edit the problem");
    lin.confirm_change(&second.send(&[("starter", "pass"), ("action", "save")]).location());
    assert_eq!(lin.page("/problems/shout/files/editor-starter.py"), "pass\n");
    assert_eq!(texts(&lin.page("/staff/problems"), "#drafts a"), ["Shout"], "only the first, refused draft is left");
}

#[test]
fn a_teacher_replaces_an_input_of_her_own_problem_in_mid_round() {
    let school = School::new();
    let School { lin, ada, .. } = &school;
    lin.write_problem(&TYPED);
    school.set("sheet", "shout", "groups = ['9A']\nattempts = 3").ok();
    school.site.set_clock("09:10:00");
    assert_has(&lin.confirm_change(&lin.draft_change("shout", &[("input-test", "dog")])), "keeps its old tests");
    let input = || ada.page("/contests/sheet/problems/shout/tests/test/input");
    assert_eq!(input(), "good day\n");
    lin.form("/staff/contests/sheet/repairs", &[("action", "replace"), ("test", "shout/test"), ("reason", "Typo")])
        .is(303);
    assert_eq!(input(), "dog\n");
}

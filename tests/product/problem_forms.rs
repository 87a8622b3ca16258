//! The forms around problems: importing, changing and drafting tests, rejudging, and trying one's own input.

use crate::support::browser::Browser;
use crate::support::form_trial::{FormTrial, Mistake};
use crate::support::package::zip;
use crate::support::{Client, Reply, Site, action_in, assert_has, contest};

const MANIFEST: &str = r#"title = "Doubling"
solver = "solve.py"
validator = "validate.py"
checker = "check.py"

[[tests]]
name = "small"
points = 100
generator = "gen.py {seed}"
"#;
const SOLVER: &str = "print(2 * int(input()))\n";
const BROKEN_SOLVER: &str = "def double(n):\n    raise ValueError('<not yet>')\ndouble(input())\n";
const VALIDATOR: &str = "import sys\nif not input().isdigit():\n    sys.exit('a number is due')\n";
const CHECKER: &str = "import sys
upload, answer = (open(path, errors='replace').read().split() for path in sys.argv[2:4])
print('ok' if upload == answer else 'wrong')
";

const TESTS_PAGE: &str = "/staff/problems/doubling";
const DRAFT: &str = "/staff/problems/doubling/draft";

/// A zip of the problem's folder, with these files in place of its own.
fn doubling(changes: &[(&str, &str)]) -> Vec<u8> {
    let files = [
        ("problem.toml", MANIFEST),
        ("statement.en.md", "Double the number.\n"),
        ("gen.py", "import sys\nprint(sys.argv[1])\n"),
        ("solve.py", SOLVER),
        ("validate.py", VALIDATOR),
        ("check.py", CHECKER),
    ];
    let in_folder = |(path, content): (&str, &'static str)| {
        let changed = changes.iter().find(|(changed_path, _)| *changed_path == path);
        (format!("doubling/{path}"), changed.map_or(content, |(_, changed)| *changed))
    };
    zip(&files.map(in_folder))
}

fn site_with_setter() -> (Site, Client) {
    let site = Site::new();
    site.set_clock("09:00:00");
    let sam = site.account("sam", "setter");
    (site, sam)
}

fn import_directly(setter: &Client, changes: &[(&str, &str)]) -> Reply {
    setter.multipart("/staff/problems", &[("visibility", "shown")], &[("package", "upload.zip", &doubling(changes))])
}

#[track_caller]
fn say_yes(client: &Client, question: &str, path: &str) -> Reply {
    client.form(&action_in(question, path), &[])
}

#[test]
fn a_refused_import_quotes_the_program_and_keeps_the_form() {
    let (site, sam) = site_with_setter();
    let fields = [("slug", "secret"), ("visibility", "hidden")];
    let broken = doubling(&[("solve.py", BROKEN_SOLVER)]);
    let action = sam.action("/staff/problems", "/staff/problems");
    let refused = sam.after_job(sam.multipart(&action, &fields, &[("package", "upload.zip", &broken)]));
    assert_has(&refused, "class=\"refusal printed\" id=\"refusal\" role=\"alert\">Nothing was imported");
    assert_has(&refused, "    raise ValueError(&#39;&#60;not yet&#62;&#39;)\n");
    assert_has(&refused, "name=\"slug\" value=\"secret\"");
    assert_has(&refused, "<option value=\"hidden\" selected>");

    let action = action_in(&refused, "/staff/problems");
    let mended = doubling(&[]);
    let click = || sam.multipart(&action, &fields, &[("package", "upload.zip", &mended)]);
    let first = click();
    assert_eq!(click().location(), first.header("location"));
    let preview = sam.after_job(first);
    assert_has(&sam.after_job(say_yes(&sam, &preview, "/staff/problems")), "imported secret: 1 test added");
    site.get("/problems/secret").is(404);

    let log = site.account("root", "admin").page("/staff/site?lang=zh-Hant");
    assert_eq!(log.matches("已匯入 secret").count(), 1);
}

#[test]
fn an_import_asks_before_it_replaces_a_problem() {
    let (site, sam) = site_with_setter();
    assert_has(&sam.follow(import_directly(&sam, &[])), "imported doubling");
    assert_has(&import_directly(&sam, &[("solve.py", BROKEN_SOLVER)]).is(400).text(), "not yet");

    let action = sam.action("/staff/problems", "/staff/problems");
    let reworded = doubling(&[("statement.en.md", "Twice the number.\n")]);
    let send = |slug| sam.multipart(&action, &[("slug", slug)], &[("package", "upload.zip", &reworded)]);
    assert_has(&sam.follow(send("monocycle")), "monocycle is a built-in problem");
    let question = sam.after_job(send(""));
    assert_has(&question, "Replace the problem Doubling?");
    assert_has(&site.page("/problems/doubling"), "Double the number");
    sam.after_job(say_yes(&sam, &question, "/staff/problems"));
    assert_has(&site.page("/problems/doubling"), "Twice the number");
}

#[test]
fn a_failing_checker_shows_to_staff_until_a_rejudge_settles_it() {
    let (site, sam) = site_with_setter();
    let fragile = format!("{CHECKER}assert upload != ['boom'], 'the checker gave up'\n");
    import_directly(&sam, &[("check.py", &fragile)]).is(303);
    let upload = site.upload("doubling", "small", "small.out", "boom").location();
    site.folder.pipe("contest apply -", contest::FILE.replace("icosahedron", "doubling")).ok();
    site.folder.pipe("contest apply -", contest::FILE.replace("\"round\"", "\"other\"")).ok();
    for path in ["/staff/problems", TESTS_PAGE, "/staff/contests/round"] {
        let page = sam.page(path);
        assert_has(&page, "The checker of Doubling failed on an upload");
        assert_has(&page, "the checker gave up");
        assert_has(&page, &format!("href=\"{upload}\""));
    }
    for path in ["/staff/problems/monocycle", "/staff/contests/other"] {
        assert!(!sam.page(path).contains("gave up"), "{path}");
    }

    let rejudge = "/staff/problems/doubling/rejudge";
    let preview = || sam.after_job(sam.form(&sam.action(TESTS_PAGE, rejudge), &[]));
    assert_has(&preview(), "the checker gave up");
    import_directly(&sam, &[]).is(303);
    let question = preview();
    assert_has(&question, "Uploads: 1. Verdicts that would change: 1.");
    assert_has(&sam.page(TESTS_PAGE), "failed on an upload");
    let done = sam.after_job(say_yes(&sam, &question, rejudge));
    assert_has(&done, "rejudged Doubling; verdicts changed: 1");
    assert!(!done.contains("failed on an upload"));
}

#[test]
fn a_draft_outlasts_a_typo_and_asks_before_it_replaces_a_test() {
    let (site, sam) = site_with_setter();
    import_directly(&sam, &[]).is(303);
    assert!(!sam.page(TESTS_PAGE).contains("name=\"cases\""), "a program chooses its own number of cases");
    let generated = sam.multipart(&sam.action(TESTS_PAGE, DRAFT), &[("kind", "small"), ("seed", "21")], &[]);
    assert_has(&sam.follow(generated), "outjudge gen doubling small --seed 21");

    // It is longer than the text that a form keeps as fields.
    let input = format!("7\n{}", "1 2 3\n".repeat(20_000));
    let preview = sam.multipart(&sam.action(TESTS_PAGE, DRAFT), &[], &[("input", "mine.in", input.as_bytes())]);
    let action = sam.action(&preview.location(), DRAFT);
    let publish = |name, points| {
        let fields = [("input", input.as_str()), ("name", name), ("points", points), ("action", "publish")];
        sam.follow(sam.multipart(&action, &fields, &[]))
    };
    let refused = publish("mine", "ten");
    assert_has(&refused, "Points are a number");
    assert_has(&refused, "name=\"name\" value=\"mine\"");
    assert_has(&refused, &input);

    let question = publish("SMALL", "");
    assert_has(&question, "Replace the input of the test small?");
    assert_ne!(site.input("doubling", "small"), input);
    assert_has(&sam.follow(say_yes(&sam, &question, DRAFT)), "revision 2");
    assert_eq!(site.input("doubling", "small"), input);
}

#[test]
fn a_double_click_rolls_a_test_back_once() {
    let (site, sam) = site_with_setter();
    let page = "/staff/problems/monocycle";
    let action = sam.action(page, page);
    let roll_back = || sam.follow(sam.form(&action, &[("test", "small"), ("action", "1")]));
    assert_has(&roll_back(), "rolled back to revision 1, as revision 2");
    assert_has(&roll_back(), "rolled back to revision 1, as revision 2");
    assert_has(&site.page("/problems/monocycle?test=small"), "monocycle-small-r2.in");
}

#[test]
fn an_own_input_has_an_address_and_an_invalid_one_comes_back_whole() {
    let site = Site::new();
    let action = site.action("/problems/icosahedron", "/problems/icosahedron/solve");
    let result = site.multipart(&action, &[("input", "0 0 1\n"), ("output", "")], &[]).location();
    let in_chinese = site.page(&format!("{result}?lang=zh-Hant"));
    assert_has(&in_chinese, "<svg");
    assert!(!in_chinese.contains("Triangle Trip"));

    let invalid = format!("{}oops\n", "0 0 1\n".repeat(20_000));
    let refused = site.follow(site.multipart(&action, &[("input", &invalid), ("output", "5")], &[]));
    assert_has(&refused, "id=\"refusal\" role=\"alert\">Line 20001");
    assert_has(&refused, &invalid);
}

#[test]
fn a_practice_upload_is_kept_once_and_a_refusal_keeps_the_chosen_test() {
    let site = Site::new();
    let action = site.action("/problems/monocycle", "/problems/monocycle/submissions");
    let refused = site.follow(site.multipart(&action, &[("test", "large"), ("text", "")], &[]));
    assert_has(&refused, "monocycle-large-r1.in\" selected");

    let files: [(&str, &str, &[u8]); 2] = [("answer", "small.out", b"7"), ("answer", "large.out", b"8")];
    let click = || site.multipart(&action, &[("test", "")], &files).location();
    assert_eq!(click(), click());
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_setter_imports_drafts_and_rejudges_in_a_browser() {
    let site = Site::new();
    let browser = Browser::new(&site);
    browser.log_in("root", &site.run("user add root --role admin"));
    let admin = site.token_of("root");
    let entries = || admin.page("/staff/site").matches("<time").count();
    let choose = |package: Vec<u8>| {
        site.folder.write("upload.zip", package);
        browser.fill("package", site.folder.path("upload.zip").to_str().unwrap());
    };

    browser.open("/staff/problems");
    choose(doubling(&[("solve.py", BROKEN_SOLVER)]));
    browser.enter("[name=visibility]", "hidden");
    browser.click("#import button");
    browser.sees("<not yet>");
    browser.reload();
    browser.click_through(".languages [lang=zh-Hant]");
    assert_has(&browser.text("#refusal"), "沒有匯入任何內容");
    browser.click_through(".languages [lang=en]");

    let entries_before = entries();
    choose(doubling(&[]));
    browser.double_click("#import button");
    browser.sees("Import doubling as a new problem?");
    browser.double_click(".question button");
    browser.sees("imported doubling");
    browser.reload();
    browser.back();
    browser.sees("outjudge");
    assert_eq!(entries(), entries_before + 1);
    site.get("/problems/doubling").is(404);

    let audited = || FormTrial { button: "button", effects: Some(&entries), ..FormTrial::default() };
    let bad_points = || Mistake { field: "points", value: "ten", refusal: ["Points are a number", "分數必須是"] };
    let trials = [
        FormTrial {
            page: TESTS_PAGE,
            form: "form.points",
            fields: &[("points", "12.5")],
            mistake: Some(bad_points()),
            success: ["set to 12.5 points", "已設為 12.5 分"],
            ..audited()
        },
        FormTrial {
            clicks: &["#small summary"],
            form: "#small form",
            fields: &[("seed", "21")],
            mistake: Some(Mistake { field: "seed", value: "x", refusal: ["A seed is", "種子必須"] }),
            success: ["Draft: small", "草稿：small"],
            effects: None,
            ..audited()
        },
        FormTrial {
            form: "#publish",
            fields: &[("name", "small"), ("points", "5")],
            button: "[value=publish]",
            mistake: Some(bad_points()),
            question: Some("Replace the input of the test small?"),
            success: ["published Doubling / small", "已發布 Doubling / small"],
            ..audited()
        },
        FormTrial {
            form: "#rejudge",
            question: Some("Rejudge the uploads to Doubling?"),
            success: ["rejudged Doubling", "已重新批改 Doubling"],
            effects: None,
            ..audited()
        },
        FormTrial {
            page: "/problems/doubling",
            form: "#own-input",
            fields: &[("input", "617"), ("output", "1234")],
            mistake: Some(Mistake {
                field: "input", value: "six", refusal: ["a number is due", "不接受這份輸入"]
            }),
            success: ["Accepted", "答案正確"],
            effects: None,
            ..audited()
        },
    ];
    trials.iter().for_each(|trial| trial.run(&browser));
}

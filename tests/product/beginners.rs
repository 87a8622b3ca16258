//! What beginners send, and what they are told.

use serde_json::Value;

use crate::support::contest::FILE;
use crate::support::{Client, Site, assert_has};

const ONE_OF_MANY: &str = "read a b < \"$1\"\nread c d < \"$2\"\n\
    [ \"$c $d\" = \"$b $a\" ] && echo ok || echo 'wrong Not swapped. [zh-Hant] 沒有對調。 [zh-Hans] 没有对调。'\n";

/// With a plain folder `task`, whose one test `1` has this input and answer.
fn site_with(input: &str, answer: &str, manifest: Option<&str>) -> Site {
    let site = Site::new();
    site.folder.write("task/1.in", input);
    site.folder.write("task/1.ans", answer);
    manifest.into_iter().for_each(|keys| site.folder.write("task/problem.toml", keys));
    site.run("import task --shown");
    site
}

fn site_with_checker(checker: &str, test_keys: &str) -> Site {
    let site = Site::new();
    site.set_clock("09:00:00");
    let tests = "[[tests]]\nname = 'one'\npoints = 10\nfile = 'one.in'\n";
    site.folder.write(
        "task/problem.toml",
        format!("title = 'Task'\nchecker = 'check.sh'\nsolver = 'solve.sh'\n{tests}{test_keys}"),
    );
    site.folder.write("task/check.sh", checker);
    site.folder.write("task/solve.sh", "read a b\necho $b $a\n");
    site.folder.write("task/one.in", "1 2\n");
    site.run("import task --shown");
    site
}

fn message(report: &Value) -> &str {
    report["message"].as_str().unwrap()
}

fn page_of(client: &Client, report: &Value) -> String {
    client.page(report["url"].as_str().unwrap())
}

#[test]
fn each_slip_in_a_one_case_answer_is_named() {
    let site = site_with("Amy\n", "Hello，Amy\n", None);
    let traceback =
        "Name? Traceback (most recent call last):\n  File \"a.py\", line 3, in <module>\n    int(x)\nValueError: no\n";
    let table: [(&[u8], &str, &str); 9] = [
        ("What is your name? Hello，Amy".as_bytes(), "wrong_answer", "extra text such as “What is your name?”"),
        ("請輸入名字Hello，Amy".as_bytes(), "wrong_answer", "such as “請輸入名字”"),
        (b"Name: Goodbye", "wrong_answer", "“Name:”, which looks like a prompt"),
        (b"Hello,Amy", "wrong_answer", "half-width “,” should be the full-width “，”"),
        ("hello，Amy".as_bytes(), "wrong_answer", "“h” should be “H”"),
        (traceback.as_bytes(), "rejected", "crashed at its line 3 with “ValueError: no”"),
        (b"  File \"a.py\", line 2\n    print(\n         ^\nSyntaxError: never closed\n", "rejected", "its line 2"),
        (
            b"Exception in thread \"main\" java.lang.Error\n\tat Main.main(Main.java:7)\n",
            "rejected",
            "7 with “java.lang.Error”",
        ),
        (b"Hello\xa1\x41Amy", "rejected", "python -X utf8"),
    ];
    for (upload, verdict, words) in table {
        let report = site.submit("task", "1", upload);
        assert_eq!(report["verdict"], verdict, "{report}");
        assert_has(message(&report), words);
    }
    let page = page_of(&site, &site.submit("task", "1", "Hello,Amy"));
    for part in ["\nAmy\n", "Hello<mark>，</mark>Amy", "Hello<mark>,</mark>Amy", "Upload another"] {
        assert_has(&page, part);
    }
}

#[test]
fn capitals_and_a_shape_count_unless_the_folder_says_tokens() {
    let triangle = "AMY\n  *\n **\n***\n";
    let verdicts = |site: Site| {
        ["amy * ** ***", "AMY * ** ***", "AMY \r\n  *\r\n **  \r\n***\r\n\r\n"]
            .map(|upload| site.submit("task", "1", upload)["verdict"] == "accepted")
    };
    let site = site_with("Amy 3\n", triangle, None);
    assert_has(
        message(&site.submit("task", "1", "AMY\n  *\n**\n***")),
        "Line 3: “**” needs one space before it, not 0.",
    );
    assert_has(message(&site.submit("task", "1", "AMY  *\n **\n***")), "Line 1: a line break is missing before “*”.");
    assert_eq!(verdicts(site), [false, false, true]);
    assert_eq!(verdicts(site_with("Amy 3\n", triangle, Some("compare = 'tokens'"))), [true; 3]);
    assert_eq!(verdicts(site_with("Amy 3\n", "AMY\n*\n**\n***\n", None)), [false, true, true]);
    assert_eq!(verdicts(site_with("Amy 3\n", "AMY\n*\n**\n***\n", Some("compare = 'exact_lines'"))), [false; 3]);
}

#[test]
fn a_checker_decides_whether_the_input_is_an_answer_and_speaks_the_readers_language() {
    let site = site_with_checker(ONE_OF_MANY, "");
    assert_eq!(site.submit("task", "one", "1 2\n")["reason"], "is_input");
    assert_has(message(&site.submit("task", "one", "Numbers? 3 4")), "“Numbers?”, which looks like a prompt");
    let chinese = site.with_header("accept-language", "zh-TW").submit("task", "one", "3 4");
    assert!(message(&chinese).contains("沒有對調。") && !message(&chinese).contains("swapped"), "{chinese}");

    let folder = [("answer", "task-one-r1.in", &b"1 2\n"[..]), ("answer", "answer.txt", b"2 1\n")];
    let result = site.follow(site.multipart("/problems/task/submissions", &[("test", "one")], &folder));
    assert_has(&result, "Accepted × 1");
    assert_has(&result, "This is an input");

    let lenient = site_with_checker("grep -q 2 \"$2\" && echo ok || echo wrong", "");
    assert_eq!(lenient.submit("task", "one", "1 2\n")["verdict"], "accepted");
}

#[test]
fn an_optimisation_round_says_why_an_answer_is_invalid_and_how_good_a_valid_one_is() {
    let checker = "read a b < \"$2\"\n[ \"$b\" = 1 ] && echo score $a || echo wrong It must end in 1.\n";
    let site = site_with_checker(checker, "scoring = 'highest'\nbest_known = 50\n");
    let own = site.multipart("/problems/task/solve", &[("input", "1 5"), ("output", "9 1")], &[]).text();
    assert_has(&own, "may not be the best");

    let ada = site.account("ada", "contestant");
    site.folder.pipe("contest apply -", FILE.replace("\"monocycle\", \"icosahedron\"", "\"task\"")).ok();
    site.run("contest enroll round --all");
    site.set_clock("10:00:00");
    let attempt = ada.take("task", "one");
    for (upload, words) in [
        ("7 7", "It must end in 1."),
        ("7 1", "Your answer is valid. Its objective is 7, and the best is 50."),
        ("9 1", "It improves on your 7."),
        ("8 1", "It is no improvement, so your 9 still counts."),
    ] {
        assert_has(message(&ada.send(&attempt, upload).json()), words);
    }
}

#[test]
fn submit_says_that_a_program_ignored_its_input() {
    let site = Site::new();
    site.folder.write("sample.out", site.right_answer("monocycle", "sample"));
    let mut submit = site.folder.command("submit monocycle --test small -- cat sample.out");
    let printed = submit.env("OUTJUDGE_URL", &site.origin).output().unwrap().stdout;
    assert_has(&String::from_utf8(printed).unwrap(), "ignored standard input");
}

#[test]
fn a_zips_result_names_its_problem_and_the_tests_without_a_file() {
    let site = Site::new();
    let result = site.follow(site.upload("monocycle", "", "edge.out", site.right_answer("monocycle", "edge")));
    assert_has(&result, "The Monocycle");
    assert_has(&result, "No file came for: small, large.");
}

#[test]
fn a_small_library_is_searched_by_its_titles_in_every_language() {
    let site = Site::new();
    assert_has(&site.page("/"), "name=\"search\"");
    let found = site.page("/?search=獨輪車");
    assert!(found.contains("The Monocycle") && !found.contains("Triangle Trip"));
}

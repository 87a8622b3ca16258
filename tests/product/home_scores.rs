//! Other judges' packages score as they do at home, or are refused by name. Their programs are shell scripts.

use serde_json::json;

use crate::formats::{points_after, verdict};
use crate::support::{Site, assert_has};

/// Gives as many points as the upload says, as testlib's `quitp` does.
const GIVES_POINTS: &str = "read p < \"$2\"; echo \"points $p\" >&2; exit 7\n";

/// Returns the warnings.
fn import(site: &Site, slug: &str, files: &[(&str, &str)]) -> String {
    site.folder.write_all(slug, files);
    let imported = site.folder.run(&format!("import {slug} --shown"));
    assert_eq!(imported.code, 0, "{}", imported.err);
    imported.err
}

fn polygon(judging: &str, tests: &str, solutions: &str) -> String {
    format!(
        r#"<problem><judging {judging}><testset name="tests"><input-path-pattern>tests/%02d</input-path-pattern>
        <answer-path-pattern>tests/%02d.a</answer-path-pattern>{tests}</testset></judging>
        <assets><checker><source path="check.sh"/></checker><solutions>{solutions}</solutions></assets></problem>"#
    )
}

#[test]
fn a_polygon_checkers_points_are_a_share_of_the_right_whole() {
    const WHOLE_GROUP: &str = r#"<tests><test points="40" group="1"/></tests>
        <groups><group name="1" points="40" points-policy="complete-group"/></groups>"#;
    const OF_FORTY: &str = r#"<tests><test points="40"/></tests>"#;
    let partly_right = "read p < \"$2\"; echo \"partially correct ($p)\" >&2; exit $p\n";
    let by_group = "# group()\n[ \"$7\" = 1 ] || exit 3; cmp -s \"$2\" \"$3\"\n";
    let table = [
        ("", r#"<tests><test points="0.0"/></tests>"#, GIVES_POINTS, ["2", "5", "11"], ["20", "50", "100"]),
        ("", WHOLE_GROUP, GIVES_POINTS, ["2", "5", "10"], ["8", "20", "40"]),
        ("", OF_FORTY, GIVES_POINTS, ["2", "5", "10"], ["2", "5", "10"]),
        (
            r#"treat-points-from-checker-as-percent="true""#,
            OF_FORTY,
            GIVES_POINTS,
            ["20", "50", "100"],
            ["8", "20", "40"],
        ),
        ("", OF_FORTY, partly_right, ["0", "100", "200"], ["0", "20", "40"]),
        ("", WHOLE_GROUP, by_group, ["2", "5", "10"], ["0", "0", "40"]),
    ];
    let site = Site::new();
    for (number, (judging, tests, checker, answers, points)) in table.into_iter().enumerate() {
        let slug = format!("task{number}");
        let xml = polygon(judging, tests, "");
        import(
            &site,
            &slug,
            &[("problem.xml", &xml), ("check.sh", checker), ("tests/01", "go\n"), ("tests/01.a", "10\n")],
        );
        let answers = answers.map(|answer| format!("{answer}\n"));
        assert_eq!(points_after(&site, &slug, &answers.each_ref().map(|answer| ("01", &**answer))), points, "{number}");
    }
}

#[test]
fn a_packages_own_solutions_are_its_tests() {
    let solution = |tag: &str| format!(r#"<solution tag="{tag}"><source path="{tag}.sh"/></solution>"#);
    let xml = polygon("", "<tests><test/></tests>", &["main", "accepted", "wrong-answer"].map(solution).concat());
    let site = Site::new();
    let verify = |[main, accepted, wrong]: [&str; 3]| {
        let solutions = [("main.sh", main), ("accepted.sh", accepted), ("wrong-answer.sh", wrong)];
        site.folder.write_all("lines", &solutions);
        let checker = ("check.sh", "cmp -s \"$2\" \"$3\"\n");
        site.folder.write_all("lines", &[("problem.xml", &xml), checker, ("tests/01", "a\r\n\r\n")]);
        let verified = site.folder.run("verify lines");
        verified.out + &verified.err
    };
    assert_has(&verify(["wc -l", "echo 2", "echo 1"]), "ok: the package's own solutions fare as it says");
    let differing = verify(["wc -l", "echo 1", "echo 2"]);
    assert_has(&differing, "accepted.sh is said to be right, but fails the test 01");
    assert_has(&differing, "wrong-answer.sh is said to be wrong, but passes every test");
    assert_has(&verify(["if (", "echo 2", "echo 1"]), "so the answers come from accepted.sh");
    assert_has(&verify(["true", "echo 2", "echo 1"]), "main.sh prints nothing on any test");
}

#[test]
fn a_hydro_problem_keeps_its_title_files_samples_and_subtasks() {
    let statement = "![](file://map.svg?type=additional_file)\n\n@[pdf](file://all.pdf)\n\n## 样例\n\n\
                     ```input1\n7 8\n```\n\n```output1\n15\n```\n";
    let site = Site::new();
    for test in ["a1_1", "a1_2", "a2_1", "a3_1"] {
        site.folder.write(&format!("sum/testdata/{test}.in"), format!("{test}\n"));
        site.folder.write(&format!("sum/testdata/{test}.out"), "1 2\n");
    }
    let config = "time: 1s\ncolour: red\nsubtasks: [{id: 1, score: 15}, {id: 2}, {id: 3, if: [1]}]";
    let warnings = import(
        &site,
        "sum",
        &[
            ("problem.yaml", "title: 两数之和\npid: P1"),
            ("problem_zh.md", statement),
            ("additional_file/map.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>"),
            ("additional_file/all.pdf", "%PDF-1.4"),
            ("testdata/config.yaml", config),
            ("testdata/a4_1.in", "alone\n"),
        ],
    );
    assert_has(&warnings, "colour");
    assert_has(&warnings, "testdata/a4_1.in");
    let page = site.account("reader", "contestant").page("/problems/sum");
    for part in ["两数之和", "/files/additional_file%2Fmap.svg", "/files/additional_file%2Fall.pdf"] {
        assert_has(&page, part);
    }
    assert!(page.contains("7 8") && !page.contains("<h2>样例"));
    let uploads = [("a3_1", "1 2"), ("a2_1", "1\n2"), ("a2_1", "1 2 \n\n"), ("a1_1", "1 2"), ("a1_2", "1 2")];
    assert_eq!(points_after(&site, "sum", &uploads), ["0", "0", "42", "42", "100"]);
}

#[test]
fn a_hydro_checker_gives_shares_or_percentages_and_testlib_is_given_once() {
    let site = Site::new();
    let checker = format!("# testlib.h\n{GIVES_POINTS}");
    let files = [
        ("problem.yaml", "title: Most"),
        ("testdata/config.yaml", "checker_type: testlib\nchecker: any.sh"),
        ("testdata/any.sh", &checker),
        ("testdata/1.in", "go\n"),
        ("testdata/1.out", "1\n"),
    ];
    site.folder.write_all("second", &files);
    assert_has(&site.folder.run("import second").err, "testdata/any.sh needs testlib.h");
    site.folder.write("first/testlib.h", "// A stand-in.");
    import(&site, "first", &files);
    import(&site, "second", &files);
    assert_eq!(points_after(&site, "second", &[("1", "0.25"), ("1", "60"), ("1", "1")]), ["25", "60", "100"]);
}

#[test]
fn each_zerojudge_file_is_a_problem() {
    let export = |title: &str| {
        json!({
            "title": title, "content": "<p>相加。<img src=\"ShowImage?id=3\"></p>", "theinput": "兩個數", "locale": "zh_CN",
            "sampleinput": "7 8", "sampleoutput": "15", "judgemode": "Tolerant", "scores": [40, 60],
            "testinfiles": ["1 2", "5 6"], "testoutfiles": ["a b\nc", "11"],
            "problemimages": [{"id": 3, "filetype": "image/gif", "filebytes": "UjBsR09EbGg="}],
        })
    };
    let site = Site::new();
    import(&site, "term", &[("a001.zjson", &export("加法").to_string()), ("a002.zjson", &export("減法").to_string())]);
    site.folder.write("a003.zjson", export("乘法").to_string());
    assert_has(&site.folder.run("import a003.zjson").out, "a003");
    let page = site.account("reader", "contestant").page("/problems/a002");
    for part in ["減法", "<h2>輸入</h2>", "/problems/a002/files/3.gif"] {
        assert_has(&page, part);
    }
    let uploads = [("1", "a b c"), ("1", "a  b\nc"), ("1", "\n a b\n\n  c "), ("2", "11")];
    assert_eq!(points_after(&site, "a001", &uploads), ["0", "0", "40", "100"]);
}

#[test]
fn a_cms_task_is_scored_by_its_subtasks_or_its_checker() {
    let site = Site::new();
    for slug in ["groups", "shares"] {
        for number in 0..3 {
            site.folder.write(&format!("{slug}/input/input{number}.txt"), format!("go {number}\n"));
            site.folder.write(&format!("{slug}/output/output{number}.txt"), "1 2\n3\n");
        }
    }
    import(
        &site,
        "groups",
        &[("task.yaml", "title: Sum\noutput_only: true"), ("gen/GEN", "# ST: 30\n#COPY: a\n5\n\n# ST: 70\n9")],
    );
    assert_eq!(verdict(&site, "groups", "0", "1 2 3"), "wrong_answer");
    let uploads = ["0", "2", "1"].map(|test| (test, " 1   2\n3"));
    assert_eq!(points_after(&site, "groups", &uploads), ["0", "70", "100"]);
    let yaml = "title: Most\noutput_only: true\nn_input: 3\ntotal_value: 30";
    import(&site, "shares", &[("task.yaml", yaml), ("cor/correttore.sh", "cat \"$3\"")]);
    assert_eq!(points_after(&site, "shares", &[("0", "0.5"), ("1", "1")]), ["5", "15"]);
}

#[test]
fn an_icpc_grader_is_replaced_by_the_rule_that_it_follows() {
    let site = Site::new();
    let files = [
        ("problem.yaml", "type: scoring"),
        (
            "data/secret/testdata.yaml",
            "grading: custom\naccept_score: 20\noutput_validator_flags: {flags: float_tolerance 0.1}\non_reject: continue",
        ),
        ("graders/add.sh", "awk '{ sum += $2 } END { print \"AC\", sum }'"),
        ("data/secret/1.in", "a\n"),
        ("data/secret/1.ans", "3\n"),
        ("data/secret/2.in", "b\n"),
        ("data/secret/2.ans", "4\n"),
    ];
    assert_has(&import(&site, "adds", &files), "it acted as the rule sum");
    assert_eq!(points_after(&site, "adds", &[("2", "4.05"), ("1", "3")]), ["20", "40"]);
    site.folder.write("adds/graders/add.sh", "awk '{ sum += $2 * $2 } END { print \"AC\", sum }'");
    assert_has(&site.folder.run("import adds").err, "does not act as a sum");
}

#[test]
fn what_cannot_be_judged_rightly_is_refused_by_name() {
    let hydro = |config| vec![("problem.yaml", "title: A"), ("testdata/config.yaml", config), ("testdata/1.in", "1")];
    let icpc = [("problem.yaml", "name: A"), ("data/secret/1.in", "1"), ("data/secret/1.ans", "1")];
    let table = [
        (hydro("checker_type: lemon"), "sets checker_type to \"lemon\""),
        (hydro("type: submit_answer\nsubType: multi"), "sets subType to \"multi\""),
        (hydro("user_extra_files: [grader.cpp]"), "user_extra_files"),
        (vec![("a.zjson", r#"{"judgemode": "Special"}"#)], "sets judgemode to \"Special\""),
        (vec![("task.yaml", "n_input: 1"), ("sol/grader.cpp", "")], "sol/grader.cpp completes"),
        (vec![("1.in", "1"), ("1.out", "1"), ("code/manager.cpp", "")], "code/manager.cpp completes"),
        ([&icpc[..], &[("include/cpp/run.cpp", "int main() {}")]].concat(), "include/cpp/run.cpp completes"),
        (vec![icpc[0], ("generators/generators.yaml", "")], "bt generate"),
        (vec![("sum.xml", "<?xml version=\"1.0\"?><fps/>")], "Free Problem Set"),
        (vec![("config", "[task]"), ("sample.in", "1"), ("sample.out", "1")], "Pisek"),
    ];
    let site = Site::new();
    for (number, (files, cause)) in table.into_iter().enumerate() {
        site.folder.write_all(&format!("task{number}"), &files);
        let refused = site.folder.run(&format!("import task{number}"));
        assert_ne!(refused.code, 0, "{cause}");
        assert_has(&refused.err, cause);
    }
}

#[test]
fn a_statement_that_loses_words_says_where() {
    let statement = "# Sum\n\n| Test | Points |\n|-|-|\n| $|S| \\le 9$ | 40 |\n| large | 60 | bonus |\n";
    let warnings = import(&Site::new(), "sum", &[("statement.md", statement), ("a1.in", "1"), ("a1.res", "1")]);
    assert_eq!(warnings.trim(), "warning: statement.md, line 6: the page lacks bonus");
}

//! One small problem in each format that `import` reads. Their programs are shell scripts, which run on any machine.

use serde_json::{Value, json};

use crate::support::package::zip;
use crate::support::{Folder, Ran, Site, assert_has, contest, wait_until};

/// Accepts any divisor of the input, and scores it if it is given the argument `scored`.
const ICPC_VALIDATOR: &str = r#"read n < "$1"; read d
[ "$d" -gt 0 ] 2>/dev/null && [ $((n % d)) = 0 ] || { echo "$d divides nothing" > "$3/teammessage.txt"; exit 43; }
[ "$4" != scored ] || echo "$d" > "$3/score.txt"
exit 42
"#;

impl Folder {
    pub fn write_all(&self, folder: &str, files: &[(&str, &str)]) {
        files.iter().for_each(|(path, content)| self.write(&format!("{folder}/{path}"), content));
    }
}

/// Imports a package whose secret tests are `a/1`, `a/2`, `b/1` and `b/2`, each with the input 6 and the answer 3.
fn import_package(site: &Site, slug: &str, files: &[(&str, &str)]) -> String {
    for test in ["a/1", "a/2", "b/1", "b/2"] {
        site.folder.write(&format!("{slug}/data/secret/{test}.in"), "6\n");
        site.folder.write(&format!("{slug}/data/secret/{test}.ans"), "3\n");
    }
    site.folder.write(&format!("{slug}/statement/problem.en.md"), "Find a divisor.");
    site.folder.write_all(slug, files);
    let imported = site.folder.run(&format!("import {slug} --shown"));
    assert_eq!(imported.code, 0, "{}", imported.err);
    imported.err
}

/// What a new account has won after each of these uploads.
pub fn points_after(site: &Site, slug: &str, uploads: &[(&str, &str)]) -> Vec<String> {
    let contestant = site.account(slug, "contestant");
    let points = |(test, answer): &(&str, &str)| {
        contestant.submit(slug, test, answer);
        let page = dom_query::Document::from(contestant.page(&format!("/problems/{slug}")));
        let page = page.select("#won").text();
        let won = page.split_once("You have ").map_or("0 ", |(_, rest)| rest);
        won.split([' ', '<']).next().unwrap().to_owned()
    };
    uploads.iter().map(points).collect()
}

pub fn verdict(site: &Site, slug: &str, test: &str, answer: &str) -> Value {
    site.submit(slug, test, answer)["verdict"].clone()
}

#[test]
fn groups_score_as_the_legacy_and_the_2025_rules_say() {
    const LEGACY: &str = "type: scoring";
    const MODERN: &str = "problem_format_version: 2025-09\ntype: scoring\nconstants: {rest: 70}";
    const GOES_ON: &str = "on_reject: continue";
    let table = [
        (LEGACY, [GOES_ON, "accept_score: 15", "accept_score: 35"], ["35", "70", "85", "100"]),
        (LEGACY, ["", "accept_score: 15", "accept_score: 35"], ["0", "0", "15", "100"]),
        (
            LEGACY,
            [GOES_ON, "{accept_score: 30, grader_flags: avg}", "{accept_score: 70, grader_flags: max}"],
            ["70", "70", "85", "100"],
        ),
        (LEGACY, ["{on_reject: continue, grader_flags: min, accept_score: 9}", "", ""], ["0", "0", "0", "9"]),
        (MODERN, ["max_score: 40", "", ""], ["10", "20", "30", "40"]),
        (MODERN, ["score_aggregation: pass-fail", "", ""], ["0", "0", "0", "100"]),
        (MODERN, ["", "{max_score: 30, score_aggregation: sum}", "max_score: {{rest}}"], ["0", "70", "85", "100"]),
        (MODERN, ["", "max_score: 30", "{max_score: 70, require_pass: secret/a}"], ["0", "0", "0", "100"]),
    ];
    let site = Site::new();
    for (index, (manifest, [secret, a, b], expected)) in table.into_iter().enumerate() {
        let slug = format!("p{index}");
        let files = [
            ("problem.yaml", manifest),
            ("data/secret/testdata.yaml", secret),
            ("data/secret/a/testdata.yaml", a),
            ("data/secret/b/testdata.yaml", b),
        ];
        assert_eq!(import_package(&site, &slug, &files), "", "{slug}");
        let uploads = [("b-1", "3"), ("b-2", "3"), ("a-1", "3"), ("a-2", "3")];
        assert_eq!(points_after(&site, &slug, &uploads), expected, "{slug}");
    }
}

#[test]
fn groups_within_a_sum_keep_their_own_scores() {
    let site = Site::new();
    let files = [
        ("problem.yaml", "problem_format_version: 2023-07-draft\ntype: scoring"),
        ("data/secret/a/testdata.yaml", "scoring: {score: 10}"),
        ("data/secret/b/testdata.yaml", "scoring: {score: 10, aggregation: sum}"),
        ("data/secret/c/testdata.yaml", "scoring: {score: 80, aggregation: sum}"),
        ("data/secret/c/x/testdata.yaml", "scoring: {score: 5}"),
        ("data/secret/c/y/testdata.yaml", "scoring: {score: 75}"),
        ("data/secret/c/x/1.in", "6"),
        ("data/secret/c/x/1.ans", "3"),
        ("data/secret/c/y/1.in", "6"),
        ("data/secret/c/y/1.ans", "3"),
    ];
    assert_eq!(import_package(&site, "nested", &files), "");
    assert_eq!(points_after(&site, "nested", &[("c-x-1", "3"), ("c-y-1", "3")]), ["5", "80"]);
    let loose = [&files[..], &[("data/secret/c/z.in", "6"), ("data/secret/c/z.ans", "3")]].concat();
    assert_has(&import_package(&site, "mixed", &loose), "data/secret/c");
}

#[test]
fn an_output_validator_judges_and_scores_with_its_arguments() {
    let site = Site::new();
    let files = [
        ("problem.yaml", "problem_format_version: 2025-09\ntype: [scoring, submit-answer]"),
        ("output_validator/validate.sh", ICPC_VALIDATOR),
        ("data/secret/a/test_group.yaml", "max_score: 12\nscore_aggregation: sum\noutput_validator_args: [scored]"),
        ("data/secret/b/test_group.yaml", "max_score: 88"),
        ("data/secret/b/3.in", "5\n"),
        ("solution/solution.en.md", "Try one."),
    ];
    import_package(&site, "divisor", &files);
    let uploads = [("a-1", "2"), ("a-2", "3"), ("a-1", "1"), ("b-1", "1"), ("b-2", "2"), ("b-3", "1")];
    assert_eq!(points_after(&site, "divisor", &uploads), ["2", "5", "5", "5", "5", "93"]);
    assert_has(&site.submit("divisor", "b-1", "4").to_string(), "4 divides nothing");
    assert_has(&site.page("/problems/divisor/editorial"), "Try one.");
}

#[test]
fn a_validator_is_built_by_its_own_scripts() {
    let site = Site::new();
    let files = [
        ("problem.yaml", "validation: custom"),
        ("output_validators/own/build", "#!/bin/sh\n(echo '#!/bin/sh'; cat body.sh) > run\n"),
        ("output_validators/own/body.sh", ICPC_VALIDATOR),
    ];
    import_package(&site, "divisor", &files);
    assert_eq!(["2", "4"].map(|answer| verdict(&site, "divisor", "a-1", answer)), ["accepted", "wrong_answer"]);

    site.folder.write("divisor/output_validators/own/body.sh", "exit 0");
    site.folder.run("import divisor").fails(2, "an ICPC validator exits with 42 or 43");
}

#[test]
fn wrong_submissions_become_known_mistakes() {
    let site = Site::new();
    let files = [
        ("problem.yaml", "name: Half"),
        ("submissions/wrong_answer/doubles.sh", "read n; echo $((n * 2))"),
        ("submissions/wrong_answer/broken.sh", "if then fi ("),
    ];
    assert_has(&import_package(&site, "half", &files), "give no hints: submissions/wrong_answer/broken.sh");
    let report = site.submit("half", "a-1", "12");
    wait_until(|| site.page(report["url"].as_str().unwrap()).contains("wrong solution “doubles.sh”"));
}

#[test]
fn a_domjudge_zip_has_its_settings_in_an_ini_file() {
    let site = Site::new();
    let import = |ini: &str| {
        let files = [("domjudge-problem.ini", ini), ("problem.pdf", "%PDF"), ("pi.in", "1"), ("pi.out", "3.14")];
        site.folder.write("circle.zip", zip(&files));
        site.folder.run("import circle.zip --shown")
    };
    import("special_compare = 'cmp7'").fails(2, "names the checker \"cmp7\"");
    import("special_run = guess").fails(2, "is interactive");
    import("name = \"Circle: area\"\r\nspecial_compare_args = float_tolerance 0.1\r\n").ok();
    let page = site.page("/problems/circle");
    assert!(page.contains("Circle: area") && page.contains("/problems/circle/files/problem.pdf"), "{page}");
    assert_eq!(verdict(&site, "circle", "pi", "3.1"), "accepted");
}

#[test]
fn a_code_jam_problem_has_its_page_its_judge_and_feedback_by_case() {
    let site = Site::new();
    let statement = "<html><head><style>p {}</style></head><body><div><h3>Round 9</h3><h1>Halves: Again</h1>\
        <p>Print $$$\\frac{N}{2}$$$.</p><div class=\"sampleio-wrapper\"><pre>1\n5</pre><pre>Case #1: 2.5</pre></div></div>";
    let files = [
        ("problem.yaml", "name: Halves: Again\ntype: scoring\noutput_validator_flags: float_tolerance 1e-6\n"),
        ("problem_statement/problem.html", statement),
        ("problem_statement/analysis.html", "<p>Divide.</p>"),
        ("problem_statement/halves_sample_ts1_input.txt", "1\n5\n"),
        ("problem_statement/halves_sample_ts1_output.txt", "Case #1: 2.5\n"),
        ("data/testdata.yaml", "grader_flags: ignore_sample"),
        ("data/secret/subtask1/testdata.yaml", "accept_score: 7"),
        ("data/secret/subtask1/1.in", "3\n2\n4\n7\n"),
        ("data/secret/subtask1/1.ans", "Case #1: 1\nCase #2: 2\nCase #3: 3.5\n"),
    ];
    site.folder.write_all("halves", &files);
    assert_eq!(site.folder.run("import halves --shown").err, "");
    let page = site.page("/problems/halves");
    assert!(page.contains("<mfrac>") && !page.contains("Round 9"), "{page}");
    assert_eq!(page.matches("Case #1: 2.5").count(), 1);
    assert_has(&site.page("/problems/halves/editorial"), "Divide.");
    assert_eq!(verdict(&site, "halves", "sample-1", "Case #1: 2.50"), "accepted");
    let report = site.submit("halves", "subtask1-1", "Case #1: 1.0\nCase #2: 2\nCase #3: 3\n");
    assert_has(&site.page(report["url"].as_str().unwrap()), "2 of 3 cases are right");

    site.folder.write("halves/output_validators/validator/custom_judge.sh", "grep -q 'Case #1: [12]' \"$2\"");
    site.run("import halves --shown");
    let answers = ["Case #1: 2\nCase #2: 0\nCase #3: 0\n", "Case #1: 3\nCase #2: 2\nCase #3: 3.5\n"];
    assert_eq!(answers.map(|answer| verdict(&site, "halves", "subtask1-1", answer)), ["accepted", "wrong_answer"]);

    let notes: String = (1..=12).map(|case| format!("Case #{case}: any will do\n")).collect();
    site.folder.write("halves/data/secret/subtask1/1.ans", &notes);
    assert_has(&site.folder.run("import halves --shown").err, "gives nothing for the package's own answer files");
    assert_eq!(verdict(&site, "halves", "subtask1-1", &notes), "wrong_answer");
}

#[test]
fn a_terry_task_has_personal_inputs_credit_by_case_and_a_timer() {
    let (site, [ada, bob]) = contest::start("", ["ada", "bob"]);
    site.set_clock("09:00:00");
    let checker = r#"read seed < "$1"
correct() { grep -q "^Case #$1: $2\$" "$3" && echo true || echo false; }
one=$(correct 1 "$seed" "$2"); two=$(correct 2 0 "$2")
case $one$two in truetrue) score=1;; falsefalse) score=0;; *) score=0.5;; esac
echo "{\"score\": $score, \"feedback\": {\"cases\": [{\"correct\": $one}, {\"correct\": $two}]}}""#;
    let files = [
        ("task.yaml", "%YAML 1.2\n---\nname: echo\ndescription: Eco\nmax_score: 12\nsubmission_timeout: 90\n"),
        ("statement/statement.md", "Ripeti."),
        ("managers/generator.sh", "echo $1; echo $2"),
        ("managers/checker.sh", checker),
    ];
    site.folder.write_all("echo", &files);
    site.run("import echo --shown");
    let report = site.submit("echo", "input", "Case #1: 1\nCase #2: 5\n");
    assert_eq!(json!([report["verdict"], report["points"]]), json!(["partial", 6]));

    let file = contest::FILE.replace("\"monocycle\", \"icosahedron\"", "\"echo\"");
    site.folder.pipe("contest apply -", file).ok();
    site.set_clock("10:00:00");
    let [hers, his] = [&ada, &bob].map(|contestant| contestant.take("echo", "input"));
    assert_ne!(hers.input, his.input);
    let answer = |input: &str| format!("Case #1: {}\nCase #2: 0\n", input.lines().next().unwrap());
    site.set_clock("10:01:29");
    assert_eq!(ada.send(&hers, answer(&hers.input)).json()["verdict"], "accepted");
    site.set_clock("10:03:00");
    assert_eq!(bob.send(&his, answer(&his.input)).json()["verdict"], "late");
}

#[test]
fn a_polygon_package_gets_the_tests_that_it_lacks() {
    let manifest = r#"<problem>
      <names><name language="english" value="Twice"/></names>
      <statements><statement language="english" path="statements/.html/english/problem.html"/></statements>
      <judging input-file="" output-file=""><testset name="tests">
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests>
          <test method="manual" sample="true"/>
          <test cmd="gen 2 3" group="1" points="40"/><test cmd="gen 4 5" group="1"/><test cmd="gen 6 7" group="2" points="60"/>
        </tests>
        <groups>
          <group name="1" points-policy="complete-group"/>
          <group name="2" points-policy="each-test"><dependencies><dependency group="1"/></dependencies></group>
        </groups>
      </testset></judging>
      <files><executables><executable><source path="files/gen.sh"/></executable></executables></files>
      <assets>
        <checker><source path="files/check.sh"/></checker>
        <solutions><solution tag="main"><source path="solutions/main.sh"/></solution></solutions>
      </assets>
    </problem>"#;
    let files = [
        ("problem.xml", manifest),
        (
            "statements/.html/english/problem.html",
            "<div class=header>2 seconds</div><div class=section-title>Input</div>",
        ),
        ("tests/01", "1\r\n"),
        ("files/gen.sh", "echo $1$2"),
        ("files/check.sh", "read found < \"$2\"; read expected < \"$3\"; [ \"${found#+}\" = \"$expected\" ]"),
        ("solutions/main.sh", "read n; echo $((2 * n))"),
    ];
    let site = Site::new();
    site.folder.write_all("twice", &files);
    site.run("import twice --shown");
    let page = site.page("/problems/twice");
    assert!(page.contains("<h2>Input</h2>") && !page.contains("2 seconds"), "{page}");
    assert_eq!(site.input("twice", "03"), "45\n");
    assert_eq!(points_after(&site, "twice", &[("04", "+134\n"), ("02", "46\n"), ("03", "90\n")]), ["0", "0", "100"]);

    site.folder.write("twice/problem.xml", manifest.replace("<assets>", "<assets><interactor/>"));
    site.folder.run("import twice").fails(2, "is interactive");
}

#[test]
fn a_plain_folder_needs_only_inputs_and_answers() {
    let site = Site::new();
    let files = [
        ("題目.md", "# 兩數相加\n\n輸出 $a+b$。"),
        ("solution.md", "Add them."),
        ("testdata/sample.in", "1 1"),
        ("testdata/sample.out", "2"),
        ("testdata/2.in", "1 2"),
        ("testdata/2.OUT", "3"),
        ("testdata/10.in", "5 5"),
        ("testdata/10.ans", "10"),
        ("testdata/11.out", "0"),
        ("testdata/config.yaml", ""),
        ("judge.py", ""),
    ];
    site.folder.write_all("Week 1", &files);
    let imported: Ran = site.folder.command("import").args(["Week 1", "--shown"]).output().unwrap().into();
    assert!(imported.err.contains("11.out is named like half") && imported.err.contains("config.yaml"), "{imported:?}");
    assert_has(&imported.err, "judge.py is not used");
    let page = site.page("/problems/week-1");
    assert!(page.contains("<h1>兩數相加</h1>") && !page.contains("Add them"), "{page}");
    assert!(page.find("data-test=\"2\"").unwrap() < page.find("data-test=\"10\"").unwrap());
    assert_eq!(points_after(&site, "week-1", &[("sample", "2"), ("2", "3"), ("10", "11")]), ["0", "50", "50"]);

    for (path, content, cause) in [
        ("3.in", "", "3.in has no answer"),
        ("checker.py", "", "does not use testlib"),
        ("checker.pas", "", "does not use testlib"),
        ("interactor.exe", "", "is interactive"),
        ("checker.cpp", "#include \"testlib.h\"", "needs testlib.h"),
        ("problem.toml.txt", "", "take the .txt"),
    ] {
        site.folder.write("p.zip", zip(&[("1.in", "1"), ("1.out", "2"), (path, content)]));
        site.folder.run("import p.zip").fails(2, cause);
    }
}

#[test]
fn a_folder_of_many_problems_comes_in_as_far_as_it_can() {
    let site = Site::new();
    site.folder.package("all/2019/parity", &[]);
    site.folder.package("all/2020/parity", &[]);
    site.folder.package("all/2020/guess", &[("problem.yaml", "validation: custom interactive")]);
    site.folder.write_all(
        "all",
        &[("sum/1.in", "1 2"), ("sum/1.out", "3"), ("2020/scratch.in", ""), ("2020/scratch.out", "")],
    );
    site.folder.run("import all --slug one").fails(2, "there are 4");
    let imported = site.folder.run("import all --shown");
    let table: Vec<_> =
        imported.out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(imported.code, 1);
    assert_eq!(table[1..4], ["2019-parity 4 100 0", "2020-parity 4 100 0", "sum 1 100 1"]);
    assert_has(&table[6], "2020/guess the problem is interactive");
    assert_eq!(table[8], "3 of 4 problems were imported");

    site.folder.package("more/sum", &[]);
    site.folder.package("more/new", &[]);
    site.folder.write_all("more", &[("unfinished/statement.md", "# Soon")]);
    let imported = site.folder.run("import more --shown");
    assert_has(&imported.out, "the slug sum belongs to");
    assert_has(&imported.err, "No problem was found in these folders: unfinished.");
    assert_eq!(site.input("sum", "1"), "1 2");

    site.folder.write_all("week2", &[("sum/1.in", "5 6"), ("sum/1.out", "11")]);
    site.folder.write_all("week2", &[("odd/counterexample.in", "1"), ("odd/counterexample.out", "yes")]);
    assert_has(&site.folder.run("import week2 --shown").out, "1 of 2 problems were imported");
    assert_eq!(site.input("sum", "1"), "1 2");
    assert_has(&site.folder.run("import all --shown").out, "3 of 4 problems were imported");
}

#[test]
fn credits_constants_and_an_embargo_are_honoured() {
    let site = Site::new();
    let manifest = "problem_format_version: 2025-09\nname: P\nembargo_until: 2099-01-01\nsource: [A 2020, {name: B 2021}]\n\
        credits: {authors: [One <one@example.org>, {name: Two}], testers: [Three]}\nconstants: {eps: 0.000001, n: {value: 007}}";
    let files =
        [("problem.yaml", manifest), ("statement/problem.en.md", "{{eps}} and {{n}}"), ("data/secret/-old/1.in", "")];
    assert_has(&import_package(&site, "p", &files), "not be published before 2099-01-01");
    site.run("import p");
    site.get("/problems/p").is(404);
    site.run("problem show p");
    let page = site.page("/problems/p");
    assert_has(&page, "A 2020, B 2021 · One, Two<");
    assert_has(&page, "0.000001 and 007");
}

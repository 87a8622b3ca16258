//! A setter's own folder of programs gets all that a built-in problem has.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::Value;

use crate::support::programs::{GENERATOR, IN_CONTESTS, MISTAKE, SUBTRACTS, differences, start_round, sums};
use crate::support::{Client, Folder, Ran, Site, assert_has, wait_until};

const DRAWER: &str = r#"echo "<svg><script>alert(1)</script></svg>""#;

/// Waits for the hint, which may come after the verdict.
fn diagnosis(client: &Client, report: &Value) -> Value {
    let read = || client.get(&format!("/api/v1{}", report["url"].as_str().unwrap())).json()["diagnosis"].clone();
    wait_until(|| !read().is_null());
    read()
}

#[test]
fn a_wrong_upload_gets_its_cases_its_drawing_and_its_hint() {
    let site = Site::new();
    site.folder.sum_problem("drawer = 'draw.sh'", MISTAKE, &[("draw.sh", DRAWER)]);
    let verified = site.run("verify sum");
    assert_has(&verified, "ok: every scored test catches every mistake");
    assert_has(&verified, "of one core on average; most on the test main, with");
    assert_has(&site.run("import sum --shown"), "2 tests");
    assert_has(&site.run("import sum --shown"), "2 unchanged");

    let input = site.input("sum", "main");
    assert!(input.starts_with("12\n1 2\n") && !input.contains('%'), "{input}");
    assert_eq!(site.submit("sum", "main", sums(&input))["verdict"], "accepted");

    let report = site.submit("sum", "main", differences(&input));
    assert_eq!((&report["cases_right"], &report["cases_total"]), (&0.into(), &12.into()));
    assert_eq!(diagnosis(&site, &report)["hint"], "Mind the <sign>.");
    let page = site.page(report["url"].as_str().unwrap());
    assert_has(&page, ">\n1\n1 2\n<");
    assert_has(&page, "src=\"data:image/svg+xml;base64,");
    assert!(!page.contains("<sign>") && !page.contains("alert(1)"));

    let one_wrong = site.submit("sum", "main", sums(&input).replacen("3\n", "4\n", 1));
    assert_eq!((&one_wrong["cases_right"], &one_wrong["first_wrong_case"]), (&11.into(), &1.into()));
    assert!(one_wrong["diagnosis"].is_null());
}

#[test]
fn commands_take_a_folder_or_a_slug() {
    let folder = Folder::new();
    folder.sum_problem("", MISTAKE, &[]);
    let input = folder.run("gen ./sum main --seed 7").ok();
    assert_eq!(folder.pipe("solve ./sum", &input).ok(), sums(&input));
    assert_has(&folder.run("strength ./sum").ok(), "subtracts");
    let stress = folder.run("stress ./sum -- sh sum/wrong/minus.sh");
    assert_eq!((stress.code, stress.out.lines().count()), (1, 2), "{stress:?}");
    assert!(!folder.path("outjudge.db").exists());

    folder.run("import sum --shown").ok();
    let practice = folder.run("gen sum main").ok();
    assert_eq!(folder.grade("sum", &practice, differences(&practice))["diagnosis"]["id"], "subtracts");
    folder.run("reseed sum --seed 7").ok();
    assert_has(&folder.run("import sum --shown").ok(), "2 unchanged");
    assert_eq!(Site::in_folder(Arc::new(folder), "").input("sum", "main"), input);
}

#[test]
fn a_generator_may_print_the_count_itself() {
    let folder = Folder::new();
    folder.sum_problem("", "", &[]);
    let input = folder.run("gen ./sum main").ok();
    folder.write("sum/gen.sh", format!("echo 12{GENERATOR}"));
    assert_eq!(folder.run("gen ./sum main").ok(), input);
}

#[test]
fn a_failed_check_says_where_and_stores_nothing() {
    let unseeded = GENERATOR.replace("n=$1", "n=5");
    let unrepeatable = GENERATOR.replace("n=$1", "n=$$");
    let weak = "read count\nwhile read a b; do [ $a = 1 ] && echo 0 || echo $((a + b)); done\n";
    let table: [(&str, (&str, &str), &[&str]); 15] = [
        ("solvr = 'x'", ("", ""), &["problem.toml, line 1", "solvr"]),
        ("validator = \"wrong\\final.sh\"", ("", ""), &["write / in a path"]),
        ("", ("gen.sh", "echo 1 2 >input.txt"), &["gen.sh printed nothing"]),
        ("checker = 'c.sh'", ("c.sh", "exit 42"), &["convention = \"icpc\""]),
        ("validator = 'Gen.sh'", ("", ""), &["line 1, validator", "letter case"]),
        ("", ("gen.sh", "echo no dice >&2; exit 3"), &["test main, seed 1", "gen.sh exited with status 3", "no dice"]),
        ("", ("gen.sh", &unseeded), &["gen.sh printed the same input"]),
        ("", ("gen.sh", &unrepeatable), &["gen.sh printed two different inputs"]),
        ("", ("solve.sh", "echo 1"), &["2 case marks", "1 cases"]),
        ("", ("wrong/minus.sh", weak), &["seed 2", "wrong/minus.sh, the mistake subtracts, is accepted"]),
        ("validator = 'v.sh'", ("v.sh", "echo too big >&2; exit 1"), &["v.sh refuses the input: too big"]),
        ("checker = 'c.sh'", ("c.sh", "echo wrong never"), &["the jury's answer is not accepted", "never"]),
        ("checker = 'c.sh'", ("c.sh", "[ -s $2 ] && echo ok"), &["an empty upload", "c.sh exited with status 1"]),
        ("checker = 'c.sh'", ("c.sh", "[ -s $2 ] && echo ok || echo wrong"), &["cut short: the checker accepts it"]),
        ("checker = 'c.sh'", ("c.sh", "echo ok"), &["the checker accepts it"]),
    ];
    let site = Site::new();
    for (keys, (name, text), causes) in table {
        let files = if name.is_empty() { vec![] } else { vec![(name, text)] };
        site.folder.sum_problem(keys, MISTAKE, &files);
        for cause in causes {
            site.folder.run("verify sum").fails(1, cause);
        }
        site.folder.run("import sum").fails(2, causes[0]);
        site.get("/problems/sum").is(404);
    }
}

#[test]
fn a_program_that_passes_its_limit_is_named_with_the_key_that_raises_it() {
    let folder = Folder::new();
    folder.sum_problem("", "[limits]\noutput = '1MiB'", &[("solve.sh", "yes")]);
    folder.run("verify sum").fails(1, "solve.sh printed more than 1.0 MiB (raise \"output\" under [limits]");
}

#[test]
fn a_backup_alone_restores_the_problem() {
    let folder = Folder::new();
    folder.sum_problem("", "", &[]);
    folder.run("import sum --shown").ok();
    let elsewhere = Folder::new();
    folder.run(&format!("backup {}", elsewhere.path("outjudge.db").display())).ok();
    drop(folder);
    let mut command = elsewhere.command("gen sum main --seed 99");
    let generated = command.env("OUTJUDGE_CACHE", elsewhere.path("builds")).output().unwrap();
    assert_has(&Ran::from(generated).ok(), "12\n99 100\n");
}

#[test]
fn inputs_are_made_ahead_and_no_two_attempts_share_a_seed() {
    let site = Site::with("--no-rate-limit");
    site.folder.sum_problem("", "", &[]);
    let people = start_round(&site, "", ["ada", "bob", "cy"]);
    wait_until(|| site.folder.count("SELECT count(*) FROM spare_inputs") >= 3);
    let made_ahead = site.folder.count("SELECT min(dataset_id) FROM spare_inputs");

    let mut seeds = HashSet::new();
    for person in people.iter().cycle().take(12) {
        let attempt = person.take("sum", "main");
        let seed: u64 = attempt.input.split_whitespace().nth(1).unwrap().parse().unwrap();
        assert!(seed < 1 << 31 && seeds.insert(seed));
        assert_eq!(person.send(&attempt, differences(&attempt.input)).json()["verdict"], "wrong_answer");
    }
    assert_eq!(site.folder.count("SELECT min(dataset_id) FROM attempts"), made_ahead);
}

#[test]
fn a_slow_mistake_does_not_hold_up_the_verdict() {
    let site = Site::new();
    let slow = format!("read count\nread a b\n[ $a -lt 100 ] || sleep 4\necho $((a - b))\n{}", &SUBTRACTS[11..]);
    site.folder.sum_problem("", MISTAKE, &[("wrong/minus.sh", &slow)]);
    let [ada] = start_round(&site, "feedback = 'full'", ["ada"]);
    let attempt = ada.take("sum", "main");
    let report = ada.send(&attempt, differences(&attempt.input)).is(201).json();
    assert!(report["verdict"] == "wrong_answer" && report["diagnosis"].is_null(), "{report}");
    assert_eq!(diagnosis(&ada, &report)["id"], "subtracts");
}

#[test]
fn a_rejudge_answers_personal_inputs_with_the_corrected_solver() {
    let site = Site::new();
    site.folder.sum_problem("", "", &[("solve.sh", SUBTRACTS)]);
    let [ada, bob] = start_round(&site, "", ["ada", "bob"]);
    let early = ada.take("sum", "main");
    assert_eq!(ada.send(&early, sums(&early.input)).json()["verdict"], "wrong_answer");
    let open = bob.take("sum", "main");

    site.folder.sum_problem("", "", &[]);
    site.run("import sum --shown");
    assert_has(&site.run("rejudge sum"), "wrong_answer -> accepted");
    assert_eq!(bob.send(&open, sums(&open.input)).json()["verdict"], "accepted");
    assert_has(&site.run("rejudge sum"), "0 corrected inputs, 0 changes");
    site.run("check");
}

#[test]
fn a_failed_generator_uses_no_attempt_and_staff_get_its_words() {
    let site = Site::with("--no-rate-limit");
    let flaky = format!("{IN_CONTESTS} {{ echo out of dice >&2; exit 1; }}{GENERATOR}");
    site.folder.sum_problem("", "", &[("gen.sh", &flaky)]);
    let [ada] = start_round(&site, "", ["ada"]);
    let refusal = ada.ask_for_input("sum", "main").is(503).text();
    assert!(refusal.contains("No attempt was used") && !refusal.contains("dice"), "{refusal}");
    assert_eq!(site.folder.count("SELECT count(*) FROM attempts"), 0);
    assert_has(&site.account("sam", "admin").page("/staff/contests/round"), "out of dice");

    site.folder.sum_problem("", "", &[]);
    site.folder.run("import sum").fails(0, "rejudge the problem");
    site.run("rejudge sum");
    let attempt = ada.take("sum", "main");
    assert_eq!(ada.send(&attempt, sums(&attempt.input)).json()["verdict"], "accepted");
}

#[test]
fn a_missing_tool_is_reported_at_the_start_and_in_the_room() {
    let site = Site::new();
    site.folder.sum_problem("", "", &[]);
    start_round(&site, "", []);
    site.set_clock("09:30:00");
    let mut command = site.folder.command("serve --listen 127.0.0.1:0");
    command.env("PATH", site.folder.path("nowhere"));
    let bare = Site::served_by(command, Arc::clone(&site.folder));
    wait_until(|| bare.folder.read("log").contains("This machine cannot run the programs of sum"));
    assert_has(&bare.account("sam", "admin").page("/staff/contests/round"), "this machine has no sh");
}

#[test]
fn a_contestant_does_not_see_what_a_crashing_solver_prints() {
    let site = Site::new();
    let touchy = "read count\nwhile read a b; do [ $a = x ] && echo my source >&2 && exit 1; echo $((a + b)); done\n";
    site.folder.sum_problem("", "", &[("solve.sh", touchy)]);
    site.run("import sum --shown");
    let path = "/api/v1/problems/sum/solve";
    let ada = site.account("ada", "contestant");
    assert_eq!(ada.post(path, "1\r\n5 6\r\n").is(200).text(), "11\n");
    assert!(!ada.post(path, "1\nx 6\n").is(400).text().contains("my source"));
    assert_has(&site.account("sam", "setter").post(path, "1\nx 6\n").is(422).text(), "my source");
}

#[test]
fn an_input_that_the_corrected_solver_fails_on_stops_no_other_correction() {
    let site = Site::new();
    site.folder.sum_problem("", "", &[("solve.sh", SUBTRACTS)]);
    let [ada, bob] = start_round(&site, "", ["ada", "bob"]);
    let seed = ada.take("sum", "main").input.split_whitespace().nth(1).unwrap().to_owned();
    let attempt = bob.take("sum", "main");
    bob.send(&attempt, sums(&attempt.input)).is(201);
    let touchy = format!("read count\nwhile read a b; do [ $a = {seed} ] && exit 4; echo $((a + b)); done\n");
    site.folder.write("sum/solve.sh", touchy);
    site.run("import sum --shown");
    let ran = site.folder.run("rejudge sum");
    assert_has(&ran.out, "wrong_answer -> accepted");
    assert_has(&ran.err, "test main: solve.sh exited with status 4");
}

#[test]
fn files_that_were_nearly_named_right_are_pointed_out() {
    let folder = Folder::new();
    let files = [("sample.in", "%%\r\n1 2\r\n\r\n"), ("sample.out", "3\n"), ("statement.zh-Hant.md.txt", "")];
    folder.sum_problem("", "", &files);
    folder.run("verify sum").fails(0, "sample.out is ignored; if it is meant to count, name it sample.ans");
    folder.run("verify sum").fails(0, "name it statement.zh-Hant.md");
    folder.sum_problem("", "compare = 'case_sensitive'", &[]);
    folder.run("verify sum").fails(1, "move it above the first [[tests]]");
}

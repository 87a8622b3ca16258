//! A test with `runs`: one program on several inputs, all of which must be right at once.

use serde_json::{Value, json};

use crate::support::contest::FILE;
use crate::support::greeting::{RUNS, answer};
use crate::support::{Client, Folder, Site, assert_has};

const IN_PRACTICE: &str = "/api/v1/problems/greeting/submissions";
const IN_ROUND: &str = "/api/v1/contests/round/problems/greeting/submissions";

fn take(client: &Client) -> Vec<String> {
    let taken = client.post("/api/v1/contests/round/problems/greeting/tests/main-1/attempts", "").json();
    let all = [&taken].into_iter().chain(taken["joined"].as_array().unwrap());
    all.map(|one| client.page(one["input_url"].as_str().unwrap())).collect()
}

fn wrong_files(batch: &Value) -> Vec<&str> {
    let wrong = batch["files"].as_array().unwrap().iter().filter(|file| file["report"]["verdict"] != "accepted");
    wrong.map(|file| file["test"].as_str().unwrap()).collect()
}

fn board(site: &Site) -> Value {
    site.get("/api/v1/contests/round/scoreboard").json()["rows"][0].take()
}

#[test]
fn in_practice_right_runs_of_different_hand_ins_do_not_add_up() {
    let site = Site::with_greeting("");
    let ada = site.account("ada", "contestant");
    let inputs: Vec<_> = (1..=RUNS).map(|run| ada.input("greeting", &format!("main-{run}"))).collect();
    assert_eq!(inputs[2], "Bo3\n3\n");
    let solved = || ada.get("/api/v1/problems/greeting").json()["solved"].as_array().unwrap().len();

    let alone = ada.post("/api/v1/problems/greeting/tests/main-1/submissions", answer(&inputs[0])).is(409);
    assert_has(&alone.text(), "main-2");
    assert_has(&ada.send_runs(IN_PRACTICE, &inputs[..RUNS - 1], None).is(409).text(), "main-8");
    for wrong in [3, 5] {
        let batch = ada.send_runs(IN_PRACTICE, &inputs, Some(wrong)).is(201).json();
        assert_eq!((wrong_files(&batch), &batch["points"]), (vec![&*format!("main-{wrong}")], &json!(0)));
        assert_has(&ada.page(batch["url"].as_str().unwrap()), &format!("Bo{wrong}\n{wrong}"));
    }
    assert_eq!(solved(), 0);
    for _ in 0..2 {
        assert_eq!(ada.send_runs(IN_PRACTICE, &inputs, None).json()["points"], 10);
    }
    assert_eq!(solved(), RUNS);
    assert_eq!(site.folder.count("SELECT count(*) FROM submissions"), 3 * RUNS as i64);
}

#[test]
fn in_a_round_the_runs_are_one_try_and_the_next_has_new_inputs() {
    let site = Site::with_greeting("");
    let ada = site.account("ada", "contestant");
    site.start_greeting_round("ranking = 'icpc'\nattempts = 2");
    let first = take(&ada);
    assert_eq!((first.len(), &take(&ada)), (RUNS, &first));
    let batch = ada.send_runs(IN_ROUND, &first, Some(4)).is(201).json();
    assert_eq!(wrong_files(&batch), ["main-4"]);
    let page = ada.page(batch["url"].as_str().unwrap());
    assert_has(&page, &first[3]);
    assert!(!page.contains(&answer(&first[3])));
    assert_eq!(ada.get("/api/v1/contests/round/problems/greeting").json()["tests"][5]["tries_left"], 1);

    let second = take(&ada);
    assert!(second.iter().all(|input| !first.contains(input)));
    ada.send_runs(IN_ROUND, &second, None).is(201);
    assert_eq!((&board(&site)["solved"], &board(&site)["penalty_minutes"]), (&json!(1), &json!(20)));
}

#[test]
fn shared_runs_do_not_say_which_was_wrong() {
    let site = Site::with_greeting("");
    let ada = site.account("ada", "contestant");
    site.start_greeting_round("inputs = 'shared'\nfeedback = 'full'");
    let batch = ada.send_runs(IN_ROUND, &take(&ada), Some(4)).json();
    assert_eq!(wrong_files(&batch).len(), RUNS);
    assert_eq!(board(&site)["points"], 0);
    ada.send_runs(IN_ROUND, &take(&ada), None).is(201);
    assert_eq!(board(&site)["points"], 10);
}

#[test]
fn submit_plays_all_runs_in_one_step() {
    let site = Site::with_greeting("");
    site.run("user add ada");
    site.start_greeting_round("feedback = 'full'");
    let token = site.run("user token ada");
    let submit = |program: &str| {
        let mut command = site.folder.command(&format!("submit greeting --contest round -- sh {program}"));
        let ran = command.env("OUTJUDGE_URL", &site.origin).env("OUTJUDGE_TOKEN", token.trim()).output().unwrap();
        String::from_utf8(ran.stdout).unwrap()
    };
    site.folder.write("six.sh", "read name\necho \"Hello, $name\"\necho 6\n");
    assert_has(&submit("six.sh"), "main: Wrong answer");
    assert_has(&submit("greeting/solve.sh"), "main: Accepted, 10 points");
}

#[test]
fn a_yes_or_no_problem_needs_enough_runs_to_be_set() {
    let folder = Folder::new();
    folder.set_clock("09:00:00");
    let apply = |runs: usize| {
        folder.greeting_problem("", &format!("runs = {runs}\n"));
        folder.write("greeting/solve.sh", "read name\nread n\n[ $((n % 2)) = 0 ] && echo yes || echo no\n");
        folder.run("import greeting").ok();
        folder.pipe("contest apply -", FILE.replace("\"monocycle\", \"icosahedron\"", "\"greeting\""))
    };
    apply(3).fails(2, "often have the same answer");
    apply(10).ok();
    folder.write("greeting/solve.sh", "read name\nread n\n[ $((n % 10)) = 0 ] && echo yes || echo no\n");
    folder.run("import greeting").ok();
    let file = FILE.replace("\"monocycle\", \"icosahedron\"", "\"greeting\"").replace("\"round\"", "\"skewed\"");
    folder.pipe("contest apply -", file).fails(2, "often have the same answer");
}

#[test]
fn runs_that_make_no_sense_are_refused_and_one_run_is_enough_to_catch_a_mistake() {
    let folder = Folder::new();
    let verify = |tables: &str| {
        folder.greeting_problem("", tables);
        folder.run("verify greeting")
    };
    folder.write("greeting/small.sh", "read name\nread n\necho \"Hello, $name\"\necho $((n % 5 * 2))\n");
    let mistake = "[[mistakes]]\nid = 'small'\nprogram = 'small.sh'\nhint = 'Try 5.'\n";
    verify(&format!("runs = 5\n{mistake}")).ok();
    for (tables, cause) in [
        (format!("runs = 4\n{mistake}"), "passes all of the runs"),
        ("runs = 51".to_owned(), "from 1 to 50"),
        ("runs = 2\nscoring = 'cases'".to_owned(), "must be right"),
        ("[[tests]]\nname = 'fixed'\npoints = 1\nfile = 'sample.in'\nruns = 2".to_owned(), "takes {seed}"),
        ("runs = 2\n[[tests]]\nname = 'main-2'\npoints = 1\nfile = 'sample.in'".to_owned(), "main-2"),
    ] {
        let ran = verify(&tables);
        assert_ne!(ran.code, 0);
        assert_has(&(ran.out + &ran.err), cause);
    }
}

#[test]
fn setters_and_directors_treat_the_runs_as_one_test() {
    let site = Site::with_greeting("");
    let ada = site.account("ada", "contestant");
    site.run("reseed greeting --seed 20");
    assert_eq!([1, 3].map(|run| ada.input("greeting", &format!("main-{run}"))), ["Bo20\n20\n", "Bo22\n22\n"]);
    for name in ["main", "main-3"] {
        site.folder.run(&format!("tests add greeting {name} greeting/sample.in")).fails(2, "generator");
    }
    site.run("tests points greeting main 20");
    site.start_greeting_round("");
    assert_has(&ada.page("/contests/round"), "all must be right");
    ada.send_runs(IN_ROUND, &take(&ada), None).is(201);
    assert_eq!(board(&site)["points"], 20);

    site.run("contest void round greeting main");
    assert_eq!(ada.get("/api/v1/contests/round/problems/greeting").json()["tests"].as_array().unwrap().len(), 1);
    site.run("contest undo round 1");
    assert_eq!(board(&site)["points"], 20);

    site.folder.write("greeting/gen.sh", "echo Cy$1\necho $1\n");
    site.run("import greeting");
    let replace = [("action", "replace"), ("test", "greeting/main"), ("reason", "Our slip")];
    site.account("root", "admin").form("/staff/contests/round/repairs", &replace).is(303);
    assert_eq!(board(&site)["points"], 0);
    assert!(take(&ada).iter().all(|input| input.starts_with("Cy")));
    site.run("contest undo round 2");
    assert_eq!(board(&site)["points"], 20);
}

#[test]
fn a_teacher_sees_the_runs_as_one_test_and_a_hand_in_as_one_try() {
    let site = Site::with_greeting("");
    let (ada, root) = (site.account("ada", "contestant"), site.account("root", "admin"));
    let practice: Vec<_> = (1..=RUNS).map(|run| ada.input("greeting", &format!("main-{run}"))).collect();
    let badges = || {
        let page = dom_query::Document::from(root.page("/staff") + &root.page("/staff/practice"));
        page.select("main .badge.wrong, td.cell .badge")
            .iter()
            .map(|badge| badge.text().to_string())
            .collect::<Vec<_>>()
    };
    for wrong in [1, 2, 1] {
        ada.send_runs(IN_PRACTICE, &practice, Some(wrong)).is(201);
    }
    // One is in "Who needs help", and one in the grid.
    assert_eq!(badges(), ["3 wrong", "✗ 3 wrong"]);
    ada.send_runs(IN_PRACTICE, &practice, None).is(201);
    assert_eq!(badges(), ["✓ solved"]);

    site.start_greeting_round("");
    let grid = || root.page("/staff/grid.csv?contest=round");
    for wrong in [1, 2] {
        ada.send_runs(IN_ROUND, &take(&ada), Some(wrong)).is(201);
    }
    assert!(grid().lines().next().unwrap().ends_with("last login,greeting/main"), "{}", grid());
    assert_eq!(grid().lines().nth(1), Some("ada,,never,wrong"));
    ada.send_runs(IN_ROUND, &take(&ada), None).is(201);
    assert_eq!(grid().lines().nth(1), Some("ada,,never,solved"));
}

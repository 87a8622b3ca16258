//! Credit by case, objectives and groups, from `problem.toml` to the scoreboard.

use serde_json::{Value, json};

use crate::support::scored::ROUTES;
use crate::support::{Client, Folder, Site, assert_has};

const BY_CASES: &str = "[[tests]]\nname = 'a'\npoints = 60\nfile = '1.in'\nscoring = 'cases'\n";
const THREE_OF_FOUR: &str = "11\n12\n13\n0\n";
const ALL_FOUR: &str = "11\n12\n13\n14\n";

fn route_round(rules: &str) -> (Site, [Client; 2]) {
    let site = Site::with("--no-rate-limit");
    let clients = ["ada", "bob"].map(|login| site.account(login, "contestant"));
    site.folder.route_problem(ROUTES);
    site.start_round_of("route", rules);
    (site, clients)
}

#[test]
fn an_objective_that_makes_no_sense_is_the_judges_failure() {
    let site = Site::with("--no-rate-limit");
    site.folder.route_problem(ROUTES);
    site.run("import route");
    let ada = site.account("ada", "contestant");
    let table = [
        ("is 12.5", "accepted", json!(12.5)),
        ("is 0", "accepted", json!(0.0)),
        ("is -1", "unjudged", Value::Null),
        ("is inf", "unjudged", Value::Null),
        ("is NaN", "unjudged", Value::Null),
        ("is long", "unjudged", Value::Null),
        ("valid", "unjudged", Value::Null),
        ("lost", "wrong_answer", Value::Null),
    ];
    for (answer, verdict, score) in table {
        let report = ada.submit("route", "a", answer);
        assert_eq!((&report["verdict"], &report["score"]), (&json!(verdict), &score), "{answer}");
    }
    assert_eq!(ada.submit("route", "sample", "is 7")["verdict"], "accepted");
}

#[test]
fn scoring_that_cannot_work_is_refused_with_its_line() {
    let test = "[[tests]]\nname = 'a'\nfile = '1.in'\n";
    let group = "[[groups]]\nname = 'g'\npoints = 10\n";
    let table = [
        (format!("{test}scoring = 'lowest'"), "needs a checker"),
        (format!("{test}best_known = 3"), "only applies"),
        (format!("{test}group = 'h'\n{group}"), "No [[groups]] entry"),
        (format!("{test}group = 'g'\npoints = 5\n{group}"), "gets its points from the group"),
        (format!("{test}{group}"), "No test is in the group"),
        (format!("{test}group = 'g'\n{group}requires = ['g']"), "neither a group further up"),
    ];
    for (tests, cause) in table {
        let folder = Folder::new();
        folder.copy_problem(&tests);
        folder.run("import copy").fails(2, cause);
    }
}

#[test]
fn a_partial_answer_earns_points_but_is_wrong_under_icpc() {
    for (rules, expected) in [("", "1 ada 45 0 0"), ("ranking = 'icpc'", "1 ada 0 0 0")] {
        let site = Site::with("--no-rate-limit");
        let ada = site.account("ada", "contestant");
        site.folder.copy_problem(BY_CASES);
        site.start_round_of("copy", rules);
        assert_eq!(ada.answer("copy", "a", THREE_OF_FOUR)["verdict"], "partial");
        ada.answer("copy", "a", "11\n0\n0\n0\n");
        assert_eq!(ada.board(), [expected]);
    }
}

#[test]
fn a_group_earns_nothing_until_the_one_that_it_requires_is_accepted() {
    let site = Site::with("--no-rate-limit");
    let ada = site.account("ada", "contestant");
    let member = |name: &str| format!("[[tests]]\nname = '{name}'\nfile = '1.in'\nscoring = 'cases'\ngroup = 'g'\n");
    let group = "[[groups]]\nname = 'g'\npoints = 40\ncombine = 'sum'\nrequires = ['a']";
    site.folder.copy_problem(&format!("{BY_CASES}{}{}{group}", member("b"), member("c")));
    site.start_round_of("copy", "");
    ada.answer("copy", "b", THREE_OF_FOUR);
    assert_eq!(ada.board(), ["1 ada 0 0 0"]);
    ada.answer("copy", "a", ALL_FOUR);
    assert_eq!(ada.board(), ["1 ada 75 0 0"]);
}

#[test]
fn relative_points_follow_the_best_through_strikes_and_rejudges() {
    let (site, [ada, bob]) = route_round("timer = '5m'");
    let attempt = ada.take("route", "a");
    ada.send(&attempt, "is 30").is(201);
    ada.answer("route", "b", "is 20");
    assert_eq!(ada.board(), ["1 ada 80 1 0", "2 bob 0 0 0"]);

    site.set_clock("10:30:00");
    let best = bob.answer("route", "a", "is 10");
    assert_eq!(ada.board(), ["1 bob 60 0 0", "2 ada 40 1 0"]);
    ada.send(&attempt, "is 20").is(201);
    ada.send(&attempt, "is 20").is(200);
    ada.send(&attempt, "is 90").is(201);
    assert_eq!(ada.board(), ["1 bob 60 0 0", "2 ada 50 1 0"]);

    let strike = format!("/staff{}/strike", best["url"].as_str().unwrap());
    site.account("root", "admin").form(&strike, &[("struck", "true")]).is(303);
    assert_eq!(ada.board(), ["1 ada 80 1 0", "2 bob 0 0 0"]);

    site.folder.route_problem(&ROUTES.replace("best_known = 10", "best_known = 5"));
    site.run("import route");
    assert_eq!(ada.board()[0], "1 ada 80 1 0");
    assert_has(&site.run("rejudge route"), "1 corrected input");
    assert_eq!(ada.board()[0], "1 ada 70 1 0");
}

//! Credit by case, objectives and groups, from `problem.toml` to the scoreboard.

use serde_json::{Value, json};

use crate::support::browser::Browser;
use crate::support::contest::MANY_TRIES;
use crate::support::package::zip;
use crate::support::scored::ROUTES;
use crate::support::{Client, Folder, Site, assert_has};

const BY_CASES: &str = "[[tests]]\nname = 'a'\npoints = 60\nfile = '1.in'\nscoring = 'cases'\n";
const THREE_OF_FOUR: &str = "11\n12\n13\n0\n";
const ALL_FOUR: &str = "11\n12\n13\n14\n";

fn route_round(rules: &str) -> (Site, [Client; 2]) {
    let site = Site::with("--no-rate-limit");
    site.set_clock("09:00:00");
    let clients = ["ada", "bob"].map(|login| site.account(login, "contestant"));
    site.folder.route_problem(ROUTES);
    site.start_round_of("route", rules);
    (site, clients)
}

#[test]
fn an_objective_that_makes_no_sense_is_the_judges_failure() {
    let site = Site::with("--no-rate-limit");
    site.folder.route_problem(ROUTES);
    site.run("import route --shown");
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
    for (rules, verdict, points) in [("", "partial", 45), ("ranking = 'icpc'", "wrong_answer", 0)] {
        let site = Site::with("--no-rate-limit");
        let ada = site.account("ada", "contestant");
        site.folder.copy_problem(BY_CASES);
        site.start_round_of("copy", &format!("{MANY_TRIES}{rules}"));
        let report = ada.answer("copy", "a", THREE_OF_FOUR);
        assert_eq!((&report["verdict"], &report["points"]), (&json!(verdict), &json!(points)));
        assert_has(&ada.page("/account"), &format!("badge {verdict}"));
        ada.answer("copy", "a", "11\n0\n0\n0\n");
        assert_eq!(ada.board(), [format!("1 ada {points} 0 0")]);
    }
}

#[test]
fn a_group_earns_nothing_until_the_one_that_it_requires_is_accepted() {
    let site = Site::with("--no-rate-limit");
    let ada = site.account("ada", "contestant");
    let member = |name: &str| format!("[[tests]]\nname = '{name}'\nfile = '1.in'\nscoring = 'cases'\ngroup = 'g'\n");
    let group = "[[groups]]\nname = 'g'\npoints = 40\ncombine = 'sum'\nrequires = ['a']";
    site.folder.copy_problem(&format!("{BY_CASES}{}{}{group}", member("b"), member("c")));
    site.start_round_of("copy", MANY_TRIES);
    assert_eq!(ada.answer("copy", "b", THREE_OF_FOUR)["points"], 15);
    assert_eq!(ada.board(), ["1 ada 0 0 0"]);
    ada.answer("copy", "a", ALL_FOUR);
    assert_eq!(ada.board(), ["1 ada 75 0 0"]);
}

#[test]
fn relative_points_follow_the_best_through_strikes_and_rejudges() {
    let (site, [ada, bob]) = route_round("timer = '5m'");
    let attempt = ada.take("route", "a");
    let first = ada.send(&attempt, "is 30").is(201).json();
    let worth_now = || ada.get(&format!("/api/v1{}", first["url"].as_str().unwrap())).json()["points"].clone();
    assert_eq!(first["points"], 60);
    ada.answer("route", "b", "is 20");
    assert_eq!(ada.board(), ["1 ada 80 1 0", "2 bob 0 0 0"]);

    site.set_clock("10:30:00");
    let best = bob.answer("route", "a", "is 10");
    assert_eq!(ada.board(), ["1 bob 60 0 0", "2 ada 40 1 0"]);
    assert_eq!(worth_now(), 20);
    ada.send(&attempt, "is 20").is(201);
    ada.send(&attempt, "is 20").is(200);
    ada.send(&attempt, "is 90").is(201);
    assert_eq!(ada.board(), ["1 bob 60 0 0", "2 ada 50 1 0"]);

    let strike = format!("/staff{}/strike", best["url"].as_str().unwrap());
    site.account("root", "admin").form(&strike, &[("struck", "true")]).is(303);
    assert_eq!(ada.board(), ["1 ada 80 1 0", "2 bob 0 0 0"]);
    assert_eq!(worth_now(), 40);

    site.folder.route_problem(&ROUTES.replace("best_known = 10", "best_known = 5"));
    site.run("import route --shown");
    assert_eq!(ada.board()[0], "1 ada 80 1 0");
    assert_has(&site.run("rejudge route"), "1 corrected input");
    assert_eq!(ada.board()[0], "1 ada 70 1 0");
}

#[test]
fn points_are_shown_wherever_there_is_a_verdict() {
    let site = Site::with("--no-rate-limit");
    let ada = site.account("ada", "contestant");
    site.folder.copy_problem(&format!("{BY_CASES}[[tests]]\nname = 'b'\npoints = 40\nfile = '1.in'\n"));
    site.run("import copy --shown");

    let answers = zip(&[("a.out", THREE_OF_FOUR), ("b.out", THREE_OF_FOUR)]);
    let batch = ada.post("/api/v1/problems/copy/submissions", answers).is(201).json();
    let fields =
        |file: usize| ["verdict", "points", "score"].map(|field| batch["files"][file]["report"][field].clone());
    assert_eq!(fields(0), [json!("partial"), json!(45), json!(0.75)]);
    assert_eq!(fields(1), [json!("wrong_answer"), json!(0), Value::Null]);
    assert_eq!(batch["points"], 45);
    assert_has(&ada.page(batch["url"].as_str().unwrap()), "45 of 100 points");
    assert_has(&ada.page(batch["files"][0]["report"]["url"].as_str().unwrap()), "45 points");
    assert_has(&ada.page("/account"), ">45</td>");
    for page in ["/", "/problems/copy"] {
        assert_has(&ada.page(page), ">You have 45<");
    }
    assert_eq!(site.folder.grade("copy", "1\n2\n3\n4\n", THREE_OF_FOUR)["points"], 45);
    assert_eq!(ada.submit("copy", "b", ALL_FOUR)["points"], 40);
}

#[test]
fn practice_is_scored_against_the_best_known_or_a_better_upload() {
    let site = Site::with("--no-rate-limit");
    let [ada, bob] = ["ada", "bob"].map(|login| site.account(login, "contestant"));
    site.folder.route_problem(ROUTES);
    site.run("import route --shown");
    assert_eq!(ada.submit("route", "b", "is 40")["points"], 10);
    assert_eq!(bob.submit("route", "b", "is 5")["points"], 40);
    let better = ada.submit("route", "b", "is 20");
    assert_eq!(better["points"], 10);

    let page = ada.page(better["url"].as_str().unwrap());
    for part in ["Your best</dt><dd>20<", "Best of all</dt><dd>5<", "How your best has improved", "Your answer, drawn"]
    {
        assert_has(&page, part);
    }
    assert_eq!(site.folder.grade("route", "town 3\n", "is 20")["points"], 20);
}

/// All that Bob can see, and Ada too if she gets no feedback, after she sends this at 11:30.
fn seen_after(rules: &str, hidden: &str) -> Vec<String> {
    let (site, [ada, bob]) = route_round(rules);
    ada.answer("route", "a", "is 30");
    let earlier = bob.answer("route", "a", "is 20");
    site.set_clock("11:30:00");
    let sent = ada.answer("route", "a", hidden);
    let later = bob.answer("route", "a", "is 15");
    let mut viewers = vec![(&bob, [earlier, later].to_vec())];
    if rules.contains("feedback") {
        viewers.push((&ada, vec![sent]));
    }
    // Ids and the keys of forms are random, so they are left out of the comparison.
    let is_id = |word: &&str| word.len() >= 32 && word.chars().all(|c| c.is_ascii_hexdigit());
    let mut seen = Vec::new();
    for (viewer, reports) in viewers {
        let pages = ["/contests/round", "/contests/round/problems/route", "/problems/route", "/account", "/"];
        let mut paths = pages.map(str::to_owned).to_vec();
        for path in reports.iter().map(|report| report["url"].as_str().unwrap()).chain(["/contests/round/scoreboard"]) {
            paths.extend([path.to_owned(), format!("/api/v1{path}")]);
        }
        for path in paths {
            let page = viewer.page(&path).replace(&site.origin, "");
            seen.push(page.split(['/', '"', '=', '.', '?', '%', ';', '&']).filter(|word| !is_id(word)).collect());
        }
    }
    site.set_clock("13:00:00");
    site.run("contest unfreeze round");
    assert_eq!(site.board()[0], if hidden == "is 10" { "1 ada 60 0 0" } else { "1 bob 60 0 0" });
    seen
}

#[test]
fn a_hidden_best_changes_nothing_that_can_be_seen() {
    for rules in ["freeze = '30m'", "feedback = 'none'"] {
        assert_eq!(seen_after(rules, "is 10"), seen_after(rules, "stray"), "{rules}");
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_lead_changes_in_an_optimisation_round_and_again_behind_the_freeze() {
    let site = Site::new();
    let passwords = ["ada", "bob"].map(|login| (login, site.run(&format!("user add {login}"))));
    site.folder.route_problem(ROUTES);
    site.start_round_of("route", "freeze = '30m'");
    let [ada, bob] = passwords.map(|(login, password)| {
        let browser = Browser::new(&site);
        browser.log_in(login, &password);
        browser
    });
    let send = |browser: &Browser, answer: &str, points: &str| {
        browser.open("/contests/round/problems/route");
        browser.answer_on_card("a", |_| answer.to_owned());
        assert_eq!(browser.text(".earned"), points);
    };
    let leader = |browser: &Browser| {
        browser.open("/contests/round/scoreboard");
        format!("{} {}", browser.text(".board tbody th .muted"), browser.text(".board tbody tr + tr .total"))
    };
    site.set_clock("10:10:00");
    send(&ada, "is 30", "60 points");
    assert_eq!(leader(&ada), "ada 0");
    site.set_clock("10:40:00");
    send(&bob, "is 20", "60 points");
    assert_eq!(leader(&ada), "bob 40");

    site.set_clock("11:45:00");
    send(&ada, "is 10", "60 points");
    ada.sees("How your best has improved");
    assert_eq!(leader(&bob), "bob 40");
    send(&bob, "is 40", "30 points");

    site.set_clock("12:00:00");
    site.run("contest unfreeze round");
    assert_eq!(leader(&bob), "ada 30");
    assert_eq!(bob.text(".plot li"), "ada");
}

#[test]
fn a_packages_groups_sum_their_tests_and_require_each_other() {
    let site = Site::with("--no-rate-limit");
    let ada = site.account("ada", "contestant");
    site.folder.write("sums/problem.yaml", "name: Sums\n");
    site.folder.write("sums/statement/problem.en.md", "Add one.");
    for stem in ["easy/1", "hard/1", "hard/2"] {
        site.folder.write(&format!("sums/data/secret/{stem}.in"), "1\n");
        site.folder.write(&format!("sums/data/secret/{stem}.ans"), "2\n");
    }
    site.folder.write("sums/data/secret/easy/test_group.yaml", "max_score: 40\n");
    let hard = "max_score: 60\nscore_aggregation: sum\nrequire_pass: [secret/easy]\n";
    site.folder.write("sums/data/secret/hard/test_group.yaml", hard);
    site.start_round_of("sums", crate::support::contest::MANY_TRIES);
    ada.answer("sums", "hard-1", "2");
    assert_eq!(ada.board(), ["1 ada 0 0 0"]);
    ada.answer("sums", "easy-1", "2");
    assert_eq!(ada.board(), ["1 ada 70 0 0"]);
}

#[test]
fn the_best_of_an_attempts_unjudged_uploads_counts_once_they_are_settled() {
    let (site, [ada, bob]) = route_round("");
    let checker = site.folder.read("route/check.sh");
    site.folder.write("route/check.sh", format!("grep -q boom \"$2\" && exit 1\n{checker}"));
    site.run("import route --shown");
    site.run("rejudge route");
    let attempt = ada.take("route", "a");
    for answer in ["is 90\nboom", "is 10\nboom", "is 50\nboom"] {
        assert_eq!(ada.send(&attempt, answer).json()["verdict"], "unjudged");
    }
    site.set_clock("10:30:00");
    bob.send(&bob.take("route", "a"), "is 30").is(201);
    site.folder.write("route/check.sh", checker);
    site.run("import route --shown");
    site.run("rejudge route");
    assert!(site.board()[0].starts_with("1 ada "), "{:?}", site.board());
}

#[test]
fn a_contest_that_cannot_honour_an_objective_says_so() {
    let site = Site::new();
    site.set_clock("09:00:00");
    site.folder.copy_problem(BY_CASES);
    site.run("import copy --shown");
    let file = crate::support::contest::FILE.replace("\"monocycle\", \"icosahedron\"", "\"copy\"") + MANY_TRIES;
    site.folder.pipe("contest apply -", format!("{file}one_verdict = true")).ok();
    site.folder.route_problem(ROUTES);
    site.folder.run("import route --slug copy").fails(2, "cannot be all or nothing");

    site.folder.pipe("contest apply -", &file).ok();
    site.run("import route --slug copy --shown");
    site.folder.pipe("contest apply -", format!("{file}ranking = 'icpc'")).fails(0, "any valid answer solves it");
}

#[test]
#[cfg(target_os = "linux")]
fn a_reseed_keeps_a_tests_scoring() {
    let site = Site::new();
    site.folder.sum_problem("", "scoring = 'cases'", &[]);
    site.run("import sum --shown");
    site.run("reseed sum --seed 7");
    let right = crate::support::programs::sums(&site.input("sum", "main"));
    let first_half: String = right.split_inclusive('\n').take(6).collect();
    assert_eq!(site.submit("sum", "main", first_half)["points"], 50);
}

#[test]
fn a_late_improvement_can_be_admitted() {
    let (site, [ada, bob]) = route_round("");
    let admin = site.account("eve", "admin");
    let attempt = ada.take("route", "a");
    ada.send(&attempt, "is 40").is(201);
    bob.answer("route", "a", "is 20");
    site.set_clock("12:00:05");
    let late = ada.send(&attempt, "is 10").is(201).json();
    assert_eq!(late["verdict"], "late");
    assert_eq!(ada.board(), ["1 bob 60 0 0", "2 ada 30 0 0"]);
    admin.form(&format!("/staff{}/admit", late["url"].as_str().unwrap()), &[]).is(303);
    assert_eq!(ada.board(), ["1 ada 60 0 0", "2 bob 30 0 0"]);
}

#[test]
fn apply_warns_when_one_answer_wins_many_cases_and_not_of_its_own_start() {
    let site = Site::new();
    site.set_clock("09:00:00");
    site.folder.copy_problem(BY_CASES);
    site.folder.write("copy/1.ans", "no\nyes\nno\nno\n");
    site.run("import copy --hidden");
    let warnings = |rules: &str| {
        let file = "slug = 'round'\ntitle = 'Round'\nstart = '2027-01-09T10:00:00Z'\nduration = '2h'\nproblems = ['copy']\n\
         scoreboard = 'public'\nattempts = 1000";
        site.folder.pipe("contest apply -", format!("{file}\n{rules}")).err
    };
    assert!(!warnings("one_verdict = true").contains("75%"));
    assert_has(&warnings(""), "75% of the cases of a");
    site.set_clock("10:30:00");
    assert!(!warnings("").contains("have been public"));
}

#[test]
fn staff_and_histories_show_partial_credit_and_objectives() {
    let (site, [ada, _]) = route_round("");
    let admin = site.account("eve", "admin");
    let attempt = ada.take("route", "a");
    for answer in ["is 31", "is 27", "is 99"] {
        ada.send(&attempt, answer).is(201);
    }
    assert_has(&admin.page("/staff/contests/round"), ">27</span>");
    assert_has(&ada.page("/account"), "Objective: 99");

    site.folder.copy_problem(BY_CASES);
    site.run("import copy --shown");
    ada.submit("copy", "a", THREE_OF_FOUR);
    assert_has(&admin.page("/staff/practice"), "75%");
    assert_has(&admin.page("/staff/grid.csv"), ",partial");
}

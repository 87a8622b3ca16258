//! Problems in parts, inputs that are kept, and problems that open one by one.

use serde_json::{Value, json};

use crate::access::readable_routes;
use crate::support::browser::Browser;
use crate::support::contest::FILE;
use crate::support::package::unzip;
use crate::support::{Client, Folder, Ran, Site, assert_has};

const PARTS: &str = "solver = 'solve.sh'
tests = [
    { name = 'sample', file = 'sample.in' },
    { name = 'part1', points = 10, generator = 'gen.sh {seed}' },
    { name = 'part2', points = 20, after = 'part1', solver = 'solve.sh 1001' },
    { name = 'sample2', after = 'part1', file = 'sample.in', solver = 'solve.sh 1001' },
]";
/// The second part's statement, the answer to its sample, and the editorial.
const OF_PART_TWO: [&str; 3] = ["thousandfold", "4715711", "Multiply wisely"];

/// The first part doubles a number, and the second multiplies it by 1001.
fn write_problem(folder: &Folder, slug: &str) {
    let files = [
        ("problem.toml", &*format!("title = 'Tale of {slug}'\n{PARTS}")),
        ("statement.md", "Double it."),
        ("part2.md", "Now make it thousandfold, and add it once more."),
        ("editorial.md", "Multiply wisely."),
        ("sample.in", "4711\n"),
        ("sample.ans", "9422\n"),
        ("gen.sh", "echo $(($1 + 100000))"),
        ("solve.sh", "read n; echo $((n * ${1:-2}))"),
    ];
    files.iter().for_each(|(name, text)| folder.write(&format!("{slug}/{name}"), text));
}

fn apply(site: &Site, problems: &str, rules: &str) -> Ran {
    site.folder.pipe("contest apply -", FILE.replace("\"monocycle\", \"icosahedron\"", problems) + rules)
}

/// The round runs from 10:00, which it is now.
fn calendar(visibility: &str, rules: &str) -> (Site, [Client; 2]) {
    let site = Site::with("--no-rate-limit");
    site.set_clock("09:00:00");
    for slug in ["day1", "day2", "day3"] {
        write_problem(&site.folder, slug);
        site.run(&format!("import {slug} {visibility}"));
    }
    apply(&site, "'day1', 'day2'", rules).ok();
    let clients = ["ada", "bob"].map(|login| site.account(login, "contestant"));
    site.run("contest enroll round --all");
    site.set_clock("10:00:00");
    (site, clients)
}

/// Returns the input with the report.
#[track_caller]
fn play(client: &Client, problem: &str, test: &str, factor: i64) -> (i64, Value) {
    let attempt = client.take(problem, test);
    let input: i64 = attempt.input.trim().parse().unwrap();
    (input, client.send(&attempt, (input * factor).to_string()).is(201).json())
}

/// All that the client can read about these problems, zips unpacked.
fn everything(client: &Client, problems: &[&str]) -> String {
    let mut seen = String::new();
    for route in readable_routes().filter(|route| !route.contains("{id}")) {
        let route = route.replace("contests/{slug}", "contests/round").replace("{problem}", "{slug}");
        for (problem, test) in problems.iter().flat_map(|problem| ["part2", "sample2"].map(|test| (problem, test))) {
            let reply = client.get(&route.replace("{slug}", problem).replace("{test}", test));
            match reply.bytes.starts_with(b"PK") {
                true => {
                    seen.extend(unzip(&reply.bytes).into_iter().map(|(path, text)| format!("zipped {path} {text}")))
                }
                false => seen += &String::from_utf8_lossy(&reply.bytes),
            }
        }
    }
    seen
}

#[test]
fn nothing_of_a_later_part_or_a_later_problem_shows_under_any_rules() {
    let all_rules = [
        ("--hidden", "inputs = 'kept'\nfeedback = 'full'\nteams = true"),
        ("--shown", "inputs = 'shared'\nfreeze = '1h'\nranking = 'icpc'"),
        ("--hidden", "timer = '5m'\nattempts = 9\none_device = true"),
    ];
    for (visibility, rules) in all_rules {
        let (site, [ada, bob]) = calendar(visibility, &format!("{rules}\nopens.day2 = 2027-01-09T10:30:00Z"));
        let (input, _) = play(&bob, "day1", "part1", 2);
        let (same, report) = play(&bob, "day1", "part2", 1001);
        assert_eq!((same, &report["verdict"]), (input, &json!("accepted")), "{rules}");
        assert_has(&bob.page("/contests/round/problems/day1"), "thousandfold");
        play(&ada, "day1", "part1", 3);
        for test in ["part2", "sample2"] {
            ada.ask_for_input("day1", test).is(403);
            ada.post(&format!("/api/v1/problems/day1/tests/{test}/submissions"), "1").is(403);
        }
        ada.ask_for_input("day2", "part1").is(404);
        let zipped = unzip(&ada.post("/contests/round/problems/day1/inputs.zip", "").is(200).bytes);
        assert!(zipped.iter().all(|(path, _)| !path.contains("part2")));
        for reader in [&ada, &*site] {
            let seen = everything(reader, &["day1", "day2"]);
            for secret in OF_PART_TWO.into_iter().chain(["zipped day1-part2", "zipped day1-sample2"]) {
                assert!(!seen.contains(secret), "{secret} under {rules}");
            }
            assert_eq!(everything(reader, &["day1"]).contains("day2"), visibility == "--shown", "{rules}");
            assert_eq!(seen.contains("Tale of day2"), visibility == "--shown", "{rules}");
        }
        site.set_clock("10:30:00");
        assert_has(&ada.page("/contests/round"), "Tale of day2");
    }
}

#[test]
fn a_kept_input_comes_back_and_its_answer_is_not_told() {
    let (site, [ada, bob]) = calendar("--hidden", "inputs = 'kept'\nfeedback = 'full'\ncooldown = '1m'");
    let (input, wrong) = play(&ada, "day1", "part1", 3);
    assert!(!(wrong.to_string() + &ada.page(wrong["url"].as_str().unwrap())).contains(&(input * 2).to_string()));
    ada.ask_for_input("day1", "part1").is(429);
    assert_eq!(ada.page("/contests/round/problems/day1/tests/part1/input").trim(), input.to_string());
    bob.get("/contests/round/problems/day1/tests/part1/input").is(403);
    assert_ne!(play(&bob, "day1", "part1", 2).0, input);

    site.set_clock("10:01:00");
    let address = ada.action("/contests/round/problems/day1", "/contests/round/problems/day1/tests/part1/submissions");
    assert_has(&ada.follow(ada.multipart(&address, &[("text", &format!(" {} ", input * 2))], &[])), "Accepted");
    assert_eq!(play(&ada, "day1", "part2", 2).0, input);
    site.set_clock("10:02:00");
    assert_eq!(play(&ada, "day1", "part2", 1001).1["points"], 20);
}

#[test]
fn parts_open_one_after_the_other_in_practice() {
    let site = Site::new();
    write_problem(&site.folder, "day1");
    site.run("import day1 --shown");
    site.run("reseed day1 --seed 77");
    let ada = site.account("ada", "contestant");
    let locks = || {
        let tests = ada.get("/api/v1/problems/day1").json()["tests"].take();
        Value::from_iter(tests.as_array().unwrap().iter().map(|test| json!([test["name"], test["is_locked"]])))
    };
    assert_eq!(locks(), json!([["sample", false], ["part1", false], ["part2", true]]));
    assert!(OF_PART_TWO.iter().all(|secret| !everything(&ada, &["day1"]).contains(secret)));
    let input: i64 = ada.input("day1", "part1").trim().parse().unwrap();
    ada.submit("day1", "part1", (input * 2).to_string());
    assert_eq!(locks(), json!([["part1", false], ["part2", false], ["sample2", false]]));
    let seen = everything(&ada, &["day1"]);
    OF_PART_TWO.iter().for_each(|secret| assert_has(&seen, secret));
    assert_eq!(ada.submit("day1", "part2", (input * 1001).to_string())["verdict"], "accepted");
    site.folder.run("export day1 out.zip").fails(2, "export --folder");
}

#[test]
fn a_problem_can_be_added_and_mended_until_it_opens_and_counts_from_then() {
    let rules = "ranking = 'icpc'\nopens.day2 = 2027-01-09T10:30:00Z";
    let (site, [ada, _]) = calendar("--hidden", rules);
    play(&ada, "day1", "part1", 2);
    site.folder.write("day2/problem.toml", site.folder.read("day2/problem.toml").replace("1001", "7"));
    site.run("import day2");
    site.set_clock("10:40:00");
    for _ in 0..2 {
        apply(&site, "'day1', 'day2', 'day3'", rules).ok();
        site.set_clock("10:45:00");
    }
    for (problem, factor) in [("day2", 7), ("day3", 1001)] {
        play(&ada, problem, "part1", 2);
        assert_eq!(play(&ada, problem, "part2", factor).1["verdict"], "accepted");
    }
    assert_eq!(ada.get("/api/v1/contests/round/scoreboard").json()["rows"][0]["penalty_minutes"], 15 + 5);
    apply(&site, "'day1', 'day2', 'day3'", &rules.replace("10:30", "11:00")).fails(2, "has opened");
    apply(&site, "'day1', 'day3'", "").fails(2, "none that has opened");
}

#[test]
fn rules_and_folders_that_make_no_sense_are_refused_with_a_reason() {
    let (site, _) = calendar("--hidden", "");
    for (rules, reason) in [
        ("feedback = 'none'", "would tell the verdict"),
        ("one_verdict = true", "cannot be sent together"),
        ("inputs = 'kept'\ntimer = '5m'", "a timer means nothing"),
        ("window = '1h'\nopens_every = '10m'", "all problems open together"),
        ("opens_every = '1d'", "when the round is not running"),
        ("opens.day9 = 2027-01-09T10:30:00Z", "not among the round"),
    ] {
        apply(&site, "'day1', 'day2'", rules).fails(2, reason);
    }
    site.folder.run("contest team round Owls ada").fails(2, "teams = true");
    for (old, new, reason) in [
        ("20, after = 'part1'", "20, after = 'part3'", "stands before"),
        ("'part1', solver = 'solve.sh 1001'", "'part1'", "a solver of its own"),
        ("points = 20", "points = 20, runs = 5", "has its runs too"),
    ] {
        site.folder.write("day1/problem.toml", format!("title = 'Tale of day1'\n{}", PARTS.replace(old, new)));
        assert_has(&site.folder.run("import day1").err, reason);
    }
}

#[test]
#[ignore = "needs Python"]
fn the_problems_form_adds_a_part_and_takes_it_out() {
    let site = Site::with("--no-rate-limit");
    let sam = site.account("sam", "setter");
    let solver = "import sys\nprint(sum(map(ord, sys.stdin.read())) * 1001)";
    sam.write_problem(&[("title-en", "Twice"), ("later-en-part2", "Now thousandfold."), ("solver-part2", solver)]);
    site.run("problem show twice");
    assert_has(&sam.page("/problems/twice"), "thousandfold");
    let names = || site.page("/api/v1/problems/twice");
    assert_has(&names(), "part2-1");
    assert!(!site.page("/problems/twice").contains("thousandfold"));
    sam.confirm_change(&sam.draft_change("twice", &[("later-en-part2", ""), ("solver-part2", "")]));
    assert!(!names().contains("part2"));
}

#[test]
#[ignore = "needs Chromium, chromedriver and Python"]
fn three_days_of_a_calendar_are_played_by_hand_in_the_page_and_with_submit() {
    let site = Site::with("--no-rate-limit");
    site.set_clock("2027-12-01T05:00:00Z");
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/harbour-lights");
    site.run(&format!("import {example}"));
    for slug in ["day1", "day2"] {
        write_problem(&site.folder, slug);
        site.run(&format!("import {slug}"));
    }
    let password = site.run("user add ada");
    let director = Browser::new(&site);
    director.log_in("root", &site.run("user add root --role admin"));
    director.open("/staff/round?purpose=calendar");
    let fields = [("title", "Advent"), ("slug", "round"), ("start", "2027-12-01T06:00"), ("timezone", "UTC")];
    director.fill_round(&["day1", "day2", "harbour"], &fields);
    director.press("Save");
    director.press("Enroll all");

    site.set_clock("2027-12-01T06:05:00Z");
    let ada = Browser::new(&site);
    ada.log_in("ada", &password);
    ada.open("/contests/round");
    assert_eq!(ada.run_script("return document.querySelectorAll('.to-come').length"), 2);
    ada.press("Tale of day1");
    let token = site.token_of("ada");
    for (test, factor) in [("part1", 2), ("part2", 1001)] {
        ada.open("/contests/round/problems/day1");
        ada.click_through("#answer-line button");
        let input: i64 =
            token.page(&format!("/contests/round/problems/day1/tests/{test}/input")).trim().parse().unwrap();
        ada.enter("#answer-line [name=text]", &(input * factor).to_string());
        ada.click_through("#answer-line button");
        ada.sees("Accepted");
        assert_eq!(ada.text("main").contains("The next part is open"), test == "part1");
    }

    site.set_clock("2027-12-02T06:05:00Z");
    ada.log_in("ada", &password);
    ada.open_editor("/contests/round/problems/day2");
    ada.write_program("print(int(input()) * 2)");
    assert_has(&ada.outcome_of("#hand-in"), "part1");
    ada.sees("thousandfold");
    assert!(!ada.outcome_of("#hand-in").contains("part2"), "the old program must stop at the new sample");
    ada.write_program("print(int(input()) * 1001)");
    assert_has(&ada.outcome_of("#hand-in"), "part2");

    site.set_clock("2027-12-03T06:05:00Z");
    let submit =
        |part| site.submit_as("ada", &format!("harbour-lights --contest round -- python3 {example}/solve.py {part}"));
    assert_has(&submit(1).err, "has a further part");
    submit(2).ok();
    ada.log_in("ada", &password);
    ada.open("/contests/round");
    assert_eq!(ada.text("#problems").matches('✓').count(), 3);
    assert_has(&site.run("contest results round"), "1,ada,,80,3,15");
}

//! No points for guessing: the rules `attempts`, `cooldown` and `one_verdict`, and the refusal that asks for them.

use serde_json::Value;

use crate::support::contest::MANY_TRIES;
use crate::support::package::{unzip, zip};
use crate::support::scored::ROUTES;
use crate::support::{Client, Reply, Site, assert_has};

const PROBLEM: &str = "/contests/round/problems/coin";
const BOARD: &str = "/contests/round/scoreboard";
/// The right answers to the tests `t1`, `t2` and `t3`, which are worth 10 points each.
const RIGHT: &str = "yes no yes";

/// It fails on the answer `crash`.
const CHECKER: &str = r#"read -r sent < "$2"; read -r right < "$3"
[ "$sent" = crash ] && exit 1
if [ "$sent" = "$right" ]; then echo ok; else echo "wrong no"; fi
"#;

/// Imports the hidden problem `coin`, with a sample and a test for each of these answers.
fn import(site: &Site, answers: &str, keys: &str) {
    let mut manifest = format!("title = 'Coin'\n{keys}\n[[tests]]\nname = 'sample'\npoints = 0\nfile = 'sample.in'\n");
    site.folder.write("coin/sample.in", "0\n");
    site.folder.write("coin/sample.ans", "no\n");
    for (number, answer) in (1..).zip(answers.split(' ')) {
        manifest += &format!("[[tests]]\nname = 't{number}'\npoints = 10\nfile = 't{number}.in'\n");
        site.folder.write(&format!("coin/t{number}.in"), format!("{number}\n"));
        site.folder.write(&format!("coin/t{number}.ans"), format!("{answer}\n"));
    }
    site.folder.write("coin/problem.toml", manifest);
    site.folder.write("coin/statement.en.md", "Heads?\n");
    site.folder.write("coin/check.sh", CHECKER);
    site.run("import coin --hidden --trust-programs");
}

fn file(rules: &str) -> String {
    format!(
        "slug = 'round'\ntitle = 'Round'\nstart = '2027-01-09T10:00:00Z'\nduration = '2h'\nproblems = ['coin']\n\
         scoreboard = 'public'\n{rules}"
    )
}

/// A round from 10:00 to 12:00, at its start, and its one contestant.
fn start_with(answers: &str, problem_keys: &str, rules: &str) -> (Site, Client) {
    let site = Site::with("--no-rate-limit --trust-programs");
    site.set_clock("09:00:00");
    import(&site, answers, problem_keys);
    let tries = if rules.contains("attempts") { "" } else { MANY_TRIES };
    site.folder.pipe("contest apply -", file(&format!("{tries}{rules}"))).ok();
    let ada = site.account("ada", "contestant");
    site.run("contest enroll round ada");
    site.set_clock("10:00:00");
    (site, ada)
}

fn start(rules: &str) -> (Site, Client) {
    start_with(RIGHT, "", rules)
}

fn take_all(contestant: &Client) -> Reply {
    contestant.post(&format!("{PROBLEM}/inputs.zip"), "")
}

/// Sends a zip with a file for each answer but `-`. The answer `_` is an empty file.
fn send_all(contestant: &Client, answers: &str) -> Reply {
    let given = (1..).zip(answers.split(' ')).filter(|&(_, answer)| answer != "-");
    let files: Vec<_> = given.map(|(number, answer)| (format!("t{number}.out"), answer.trim_matches('_'))).collect();
    contestant.multipart(&format!("/api/v1{PROBLEM}/submissions"), &[], &[("answer", "answers.zip", &zip(&files))])
}

#[track_caller]
fn play_all(contestant: &Client, answers: &str) -> Value {
    take_all(contestant).is(200);
    send_all(contestant, answers).is(201).json()
}

fn verdicts(batch: &Value) -> Vec<&str> {
    batch["files"].as_array().unwrap().iter().map(|file| file["report"]["verdict"].as_str().unwrap_or("-")).collect()
}

#[track_caller]
fn answer(contestant: &Client, test: &str, text: &str) -> Value {
    let attempt = contestant.take("coin", test);
    contestant.send(&attempt, text).is(201).json()
}

/// Has an admin strike or admit the submission of this report.
#[track_caller]
fn rule_on(admin: &Client, report: &Value, ruling: &str) {
    admin.form(&format!("/staff{}/{ruling}", report["url"].as_str().unwrap()), &[("struck", "true")]).is(303);
}

#[test]
fn only_graded_uploads_use_up_attempts_or_start_a_cooldown() {
    let (site, ada) = start_with(RIGHT, "checker = 'check.sh'", "attempts = 2\ncooldown = '1m'\ntimer = '5m'");
    let attempt = ada.take("coin", "t1");
    assert_eq!(ada.send(&attempt, " ").is(201).json()["verdict"], "rejected");
    assert_eq!(ada.send(&attempt, "crash").is(201).json()["verdict"], "unjudged");
    site.set_clock("10:05:00");
    assert_eq!(ada.send(&attempt, "no").is(201).json()["verdict"], "late");
    assert_has(&ada.page(PROBLEM), "2 tries left");

    assert_eq!(answer(&ada, "t1", "no")["verdict"], "wrong_answer");
    site.set_clock("10:05:20");
    assert_eq!(ada.ask_for_input("coin", "t1").is(429).header("retry-after"), "40");
    let page = ada.page(PROBLEM);
    assert_has(&page, "1 try left");
    assert_has(&page, "0:00:40");
    assert!(!page.contains("data-take=\"t1\"") && page.contains("data-take=\"t2\""));

    site.set_clock("10:06:00");
    answer(&ada, "t1", "maybe");
    site.set_clock("11:00:00");
    ada.ask_for_input("coin", "t1").is(403);
    assert_has(&ada.page(PROBLEM), "No tries left");
    for _ in 0..3 {
        answer(&ada, "sample", "yes");
    }
}

#[test]
fn a_cooldown_does_not_give_a_hidden_verdict_away() {
    let (_site, ada) = start("cooldown = '1m'\nfeedback = 'none'");
    for test in ["t1", "t2"] {
        answer(&ada, test, "yes");
        assert_eq!(ada.ask_for_input("coin", test).is(429).header("retry-after"), "60");
    }
}

#[test]
fn a_zip_has_the_inputs_that_the_limits_allow() {
    let (site, ada) = start("attempts = 2\ncooldown = '1m'");
    answer(&ada, "t1", "no");
    let names: Vec<_> =
        unzip(&take_all(&ada).is(200).bytes).into_iter().map(|(name, _)| name[..7].to_owned()).collect();
    assert_eq!(names, ["coin-t2", "coin-t3"]);
    site.set_clock("10:00:30");
    let batch = send_all(&ada, "yes no no").is(201).json();
    assert_eq!(verdicts(&batch), ["-", "accepted", "wrong_answer"]);
    assert_has(batch["files"][0]["left_over"].as_str().unwrap(), "again in 30 s");
    assert_eq!(take_all(&ada).is(429).header("retry-after"), "30");
    site.set_clock("10:02:00");
    play_all(&ada, "maybe - maybe");
    take_all(&ada).is(403);
    assert_eq!(site.board(), ["1 ada 10 0 0"]);
}

#[test]
fn improvements_are_limited_too() {
    let site = Site::with("--no-rate-limit");
    site.folder.route_problem(ROUTES);
    let ada = site.account("ada", "contestant");
    site.start_round_of("route", "attempts = 3\ncooldown = '1m'");
    let attempt = ada.take("route", "a");
    ada.send(&attempt, "is 30").is(201);
    ada.send(&attempt, "lost").is(201);
    ada.send(&attempt, "is 20").is(429);
    site.set_clock("10:01:00");
    ada.send(&attempt, "is 20").is(201);
    ada.send(&attempt, "is 10").is(403);

    let refused = site.folder.pipe("contest apply -", file("one_verdict = true").replace("coin", "route"));
    assert_has(&refused.err, "cannot be all or nothing");
}

#[test]
fn a_limit_that_is_lowered_holds_for_an_open_attempt() {
    let (site, ada) = start("");
    answer(&ada, "t1", "no");
    let open = ada.take("coin", "t1");
    site.folder.pipe("contest apply -", file("attempts = 1")).ok();
    ada.send(&open, "yes").is(403);
    let refused = site.folder.pipe("contest apply -", file("one_verdict = true"));
    assert_eq!(refused.code, 2);
}

#[test]
fn parallel_requests_cannot_pass_the_limits() {
    for (rules, rows) in [("attempts = 2", 6), ("cooldown = '1m'", 3), ("attempts = 2\none_verdict = true", 6)] {
        let (_site, ada) = start(rules);
        std::thread::scope(|scope| {
            for sender in 0..6 {
                let ada = &ada;
                scope.spawn(move || {
                    for turn in 0..3 {
                        take_all(ada);
                        send_all(ada, &format!("a{sender}x{turn} b{sender}x{turn} c{sender}x{turn}"));
                    }
                });
            }
        });
        assert_eq!(ada.page("/account").matches("Wrong answer").count(), rows, "{rules}");
    }
}

#[test]
fn one_verdict_is_all_or_nothing_by_one_sending() {
    let (site, ada) = start("one_verdict = true\nranking = 'icpc'");
    assert_eq!(answer(&ada, "sample", "no")["verdict"], "accepted");
    assert_eq!(verdicts(&play_all(&ada, "no no no")), ["wrong_answer"; 3]);
    assert_eq!(verdicts(&play_all(&ada, "yes yes yes")), ["wrong_answer"; 3]);
    assert_eq!(site.board(), ["1 ada 0 0 0"]);
    assert_eq!(unzip(&take_all(&ada).bytes).len(), 3);

    site.set_clock("10:07:00");
    let batch = play_all(&ada, RIGHT);
    assert_eq!(verdicts(&batch), ["accepted"; 3]);
    assert_eq!(site.board(), ["1 ada 30 1 47"]);
    assert_eq!(send_all(&ada, RIGHT).is(201).json()["files"], batch["files"]);
    assert_has(&ada.page("/contests/round"), "badge accepted");
}

#[test]
fn a_sending_that_is_incomplete_or_not_judged_costs_nothing() {
    let (site, ada) = start_with(RIGHT, "checker = 'check.sh'", "one_verdict = true\nattempts = 1\ncooldown = '1m'");
    send_all(&ada, RIGHT).is(409);
    let attempt = ada.take("coin", "t2");
    ada.ask_for_input("coin", "t3").is(200);
    assert_has(&ada.send(&attempt, "no").is(409).text(), "t1, t3");
    assert_has(&send_all(&ada, "yes - yes").is(409).text(), "No answer came for: t2");
    assert_has(&send_all(&ada, "yes no _").text(), "Nothing was graded");
    assert_eq!(verdicts(&send_all(&ada, "yes yes crash").is(201).json()), ["unjudged"; 3]);
    assert_eq!(verdicts(&send_all(&ada, RIGHT).is(201).json()), ["accepted"; 3]);
    assert_eq!(site.board(), ["1 ada 30 1 0"]);
    ada.ask_for_input("coin", "t1").is(403);
}

#[test]
fn a_single_file_is_the_sending_of_a_problem_with_one_test() {
    let (site, ada) = start_with("yes", "", "one_verdict = true");
    assert_eq!(answer(&ada, "t1", "no")["verdict"], "wrong_answer");
    assert_eq!(answer(&ada, "t1", "yes")["verdict"], "accepted");
    assert_eq!(site.board(), ["1 ada 10 1 20"]);
}

#[test]
fn a_sending_is_admitted_and_struck_whole() {
    let (site, ada) = start("one_verdict = true\ntimer = '5m'\nattempts = 1");
    let admin = site.account("root", "admin");
    take_all(&ada).is(200);
    site.set_clock("10:06:00");
    let batch = send_all(&ada, RIGHT).is(201).json();
    assert_eq!(verdicts(&batch), ["late"; 3]);
    rule_on(&admin, &batch["files"][1]["report"], "admit");
    assert_eq!(site.board(), ["1 ada 30 1 6"]);
    ada.ask_for_input("coin", "t1").is(403);
    rule_on(&admin, &batch["files"][2]["report"], "strike");
    assert_eq!(site.board(), ["1 ada 0 0 0"]);
    let other_file = ada.get(&format!("/api/v1{}", batch["files"][0]["report"]["url"].as_str().unwrap()));
    assert_eq!(other_file.json()["points"], 0);
    ada.ask_for_input("coin", "t1").is(201);
}

/// Blanks what is random: ids, the keys of forms, the ends of file names and the server's port.
fn without_ids(text: &str) -> String {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
    let is_random = |word: &&str| word.len() > 20 || word.contains("-attempt");
    text.split_inclusive(|c| !is_in_word(c)).map(|word| if is_random(&word) { "ID " } else { word }).collect()
}

/// All that a contestant who always sends the same files can see, in a round whose right answers are `answers`.
fn all_that_shows(answers: &str, rules: &str) -> Vec<String> {
    let (site, ada) = start_with(answers, "", &format!("one_verdict = true\nattempts = 3\ncooldown = '1m'\n{rules}"));
    let mut paths = [PROBLEM, BOARD, "/contests/round", "/account", "/"].map(str::to_owned).to_vec();
    paths.push(format!("/api/v1{BOARD}"));
    let mut seen = Vec::new();
    for (time, sent) in [("10:05:00", "yes yes yes"), ("11:45:00", "no no no")] {
        site.set_clock(time);
        let attempt = ada.take("coin", "t1");
        let batch = play_all(&ada, sent);
        seen.push(batch.to_string());
        paths.push(format!("/attempts/{}", attempt.id));
        paths.push(batch["url"].as_str().unwrap().to_owned());
        for file in batch["files"].as_array().unwrap() {
            let url = file["report"]["url"].as_str().unwrap();
            paths.extend([url.to_owned(), format!("/api/v1{url}")]);
        }
        seen.extend(["t1", "t2", "t3"].map(|test| ada.ask_for_input("coin", test).is(429).text()));
        seen.extend(paths.iter().map(|path| ada.page(path)));
    }
    site.set_clock("12:00:00");
    site.run("contest unfreeze round");
    seen.extend(paths.iter().map(|path| ada.page(path)));
    seen.iter().map(|text| without_ids(&text.replace(&site.origin, ""))).collect()
}

#[test]
fn rounds_that_differ_only_in_which_tests_were_right_look_the_same() {
    for rules in ["feedback = 'full'\nfreeze = '30m'", "feedback = 'cases'\nranking = 'icpc'", "feedback = 'none'"] {
        let one = all_that_shows("yes yes no", rules);
        let other = all_that_shows("no odd yes", rules);
        assert_eq!(one.len(), other.len());
        for (one, other) in one.iter().zip(&other) {
            assert_eq!(one, other, "{rules}");
        }
    }
}

#[test]
fn a_frozen_board_does_not_show_whether_a_sending_was_right() {
    let boards = [RIGHT, "no no no"].map(|sent| {
        let (site, ada) = start("one_verdict = true\nfreeze = '30m'");
        site.set_clock("11:40:00");
        play_all(&ada, sent);
        without_ids(&site.page(BOARD))
    });
    assert_eq!(boards[0], boards[1]);
}

#[test]
fn a_round_that_guessing_would_win_is_refused_unless_it_says_how_many_tries_it_allows() {
    let site = Site::new();
    site.set_clock("09:00:00");
    import(&site, &["yes no"; 87].join(" "), "");
    for (rules, warns) in [
        ("", true),
        ("attempts = 2", true),
        ("cooldown = '1m'", true),
        ("attempts = 1", false),
        ("one_verdict = true", false),
    ] {
        let applied = site.folder.pipe("contest apply -", file(rules));
        let said = format!("{}{}", applied.out, applied.err);
        assert_eq!(applied.code != 0, warns && !rules.contains("attempts"), "{rules}: {said}");
        assert_eq!(said.contains("can be won by guessing"), warns, "{rules}: {said}");
        assert_eq!(said.contains("one verdict for the whole"), warns, "{rules}: {said}");
    }

    let admin = site.account("root", "admin");
    let fields = [
        ("slug", "second"),
        ("title", "Second"),
        ("start", "2027-01-09T15:00:00Z"),
        ("duration", "1h"),
        ("problems", "coin"),
        ("attempts", "3"),
        ("cooldown", "90s"),
        ("one_verdict", "false"),
    ];
    let saved = admin.form(&admin.action("/staff/round", "/staff/round"), &fields);
    assert_has(&admin.follow(saved), "can be won by guessing");
    assert_has(&admin.page("/staff/round?edit=second"), "name=\"cooldown\" value=\"1m 30s\"");
}

#[test]
fn the_contests_page_works_an_example_of_each_rule() {
    let rules = "one_verdict = true\nattempts = 3\ncooldown = '2m'\ntimer = '6m'\nfreeze = '20m'\nranking = 'icpc'";
    let (_site, ada) = start(rules);
    let page = ada.page("/contests/round");
    for example in [
        "With 2 of them right you get 0 points; with all 3 right in one hand-in, 30.",
        "leaves you 2 of 3",
        "try again 32 min after the start",
        "before 36 min after the start",
        "60 + 2 × 20 = 100 minutes",
        "from 1 hour 40 min after the start",
        "never which of its tests were right",
    ] {
        assert_has(&page, example);
    }
    assert_has(&ada.page("/contests/round?lang=zh-Hant"), "3 次中還剩 2 次");
    assert_has(&ada.page("/contests/round?lang=zh-Hans"), "3 次中还剩 2 次");
}

#[test]
#[cfg(target_os = "linux")]
fn a_generated_test_with_few_answers_and_a_shared_one_with_credit_by_case_need_a_limit() {
    let site = Site::new();
    site.set_clock("09:00:00");
    let apply = |rules: &str| site.folder.pipe("contest apply -", file(rules).replace("coin", "sum"));
    site.folder.sum_problem("", "", &[("gen.sh", "echo %%\necho $1 $(($1 % 3 - $1))")]);
    site.run("import sum");
    apply("").fails(2, "often have the same answer");
    apply("attempts = 1").ok();

    site.folder.sum_problem("", "scoring = 'cases'", &[]);
    site.run("import sum");
    apply("").ok();
    apply("inputs = 'shared'").fails(2, "one case at a time");
    apply("inputs = 'shared'\nfeedback = 'none'").ok();
}

//! No answer that a round still depends on can be had, however its rounds are scheduled.

use std::collections::BTreeMap;

use crate::support::programs::sums;
use crate::support::school::School as Classes;
use crate::support::{Client, Reply, Site, assert_has};

const MINUTES_PER_ROUND: i64 = 120;

/// A site with the hidden problem `parity`. The test `01` has a new input and answer in each edition.
struct School {
    site: Site,
    minute: i64,
    edition: usize,
    /// In its rounds each contestant has half an hour from their own start.
    has_windows: bool,
}

impl School {
    fn new() -> Self {
        let mut school = Self { site: Site::with("--no-rate-limit"), minute: 0, edition: 0, has_windows: false };
        school.set_clock(9 * 60);
        school.import_hidden();
        school
    }

    fn set_clock(&mut self, minute: i64) {
        self.minute = minute;
        self.site.set_clock(&timestamp(minute));
    }

    fn import_hidden(&mut self) {
        self.edition += 1;
        let input = format!("input{}x", self.edition);
        let answer = format!("answer{}x", self.edition);
        self.site.folder.package("parity", &[("data/secret/01.in", &input), ("data/secret/01.ans", &answer)]);
        self.site.run("import parity --hidden");
    }

    /// Returns whether the judge took it.
    fn apply(&self, slug: &str, start: i64, feedback: &str) -> bool {
        let start = timestamp(start);
        let file = format!(
            "slug = '{slug}'\ntitle = '{slug}'\nstart = '{start}'\nduration = '2h'\nproblems = ['parity']\nfeedback = '{feedback}'"
        );
        let window = if self.has_windows { "\nwindow = '30m'" } else { "" };
        self.site.folder.pipe("contest apply -", file + window + "\nattempts = 1000").code == 0
    }

    /// A contest, and a contestant of the same name who is enrolled in it alone.
    fn add_round(&self, slug: &str, start: i64, feedback: &str) -> Client {
        assert!(self.apply(slug, start, feedback));
        let contestant = self.site.account(slug, "contestant");
        self.site.run(&format!("contest enroll {slug} {slug}"));
        contestant
    }
}

fn timestamp(minute: i64) -> String {
    format!("2027-01-{:02}T{:02}:{:02}:00Z", 9 + minute / 1440, minute / 60 % 24, minute % 60)
}

/// Takes an input and answers it wrongly. Returns the input and the submission's address.
fn guess(contestant: &Client, round: &str) -> Option<(String, String)> {
    let taken = contestant.post(&format!("/api/v1/contests/{round}/problems/parity/tests/01/attempts"), "");
    let taken = (taken.status < 300).then(|| taken.json())?;
    let input = contestant.page(taken["input_url"].as_str().unwrap());
    let report =
        contestant.post(&format!("/api/v1/attempts/{}/submissions", taken["id"].as_str().unwrap()), "0").json();
    Some((input, report["url"].as_str().unwrap().to_owned()))
}

fn practise(person: &Client) -> Reply {
    person.post("/api/v1/problems/parity/tests/01/submissions", "0")
}

#[test]
fn a_hidden_problem_stays_closed_between_two_sittings() {
    let mut school = School::new();
    let early = school.add_round("early", 10 * 60, "verdict");
    let late = school.add_round("late", 14 * 60, "verdict");
    school.set_clock(10 * 60);
    early.page("/contests/early/problems/parity");
    late.get("/problems/parity").is(404);
    let (_, result) = guess(&early, "early").unwrap();

    for (minute, status) in [(12 * 60, 404), (15 * 60, 403)] {
        school.set_clock(minute);
        practise(&school.site).is(status);
        school.site.get("/problems/parity/tests/01/input").is(status);
        let page = early.page(&result);
        assert_has(&page, "Wrong answer");
        assert!(!page.contains("answer1x"));
        early.get(&format!("{result}/input")).is(403);
    }
    school.set_clock(16 * 60);
    assert_has(&early.page(&result), "answer1x");
    assert_has(&practise(&school.site).is(201).text(), "answer1x");
}

#[test]
fn data_that_is_hidden_in_mid_round_stays_hidden_after_it() {
    let mut school = School::new();
    let ada = school.add_round("first", 10 * 60, "verdict");
    school.set_clock(10 * 60);
    school.import_hidden();
    ada.page("/contests/first/problems/parity");
    assert_eq!(guess(&ada, "first").unwrap().0, "input1x");
    school.set_clock(12 * 60);
    practise(&ada).is(404);

    school.add_round("second", 12 * 60, "verdict");
    school.set_clock(14 * 60);
    assert_eq!(school.site.input("parity", "01"), "input2x");
}

#[test]
fn homework_closes_the_solver_and_the_editorial_and_says_until_when() {
    let school = Classes::new();
    let Classes { site, ada, cy, lin, wu, .. } = &school;
    site.folder.write("sum/editorial.en.md", "Use a plus sign.");
    site.run("import sum");
    school.set("sheet", "sum", "groups = ['9A']").ok();
    let (_, input) = ada.take_sum("sheet", "main");
    let with_one_more = input.replacen("12\n", "13\n1 1\n", 1);
    for reader in [ada, cy, wu, &**site] {
        assert_has(&reader.post("/api/v1/problems/sum/solve", &with_one_more).is(403).text(), "until 2027-01-09 12:00");
        reader.get("/problems/sum/editorial").is(403);
        assert_has(&reader.page("/problems/sum"), "are closed until");
    }
    assert_has(&lin.page("/problems/sum/editorial"), "Use a plus sign.");
    assert_has(&site.account("sam", "setter").page("/problems/sum"), "Sheet sheet");
    assert_eq!(ada.submit("sum", "main", sums(&ada.input("sum", "main")))["verdict"], "accepted");
    assert_eq!(ada.hand_in("sheet", "main", false)["first_wrong_case"], 1);

    site.set_clock("12:00:00");
    assert_eq!(site.post("/api/v1/problems/sum/solve", &with_one_more).is(200).text(), sums(&with_one_more));
    ada.page("/problems/sum/editorial");
}

#[test]
fn a_fixed_input_is_not_explained_from_when_its_round_is_saved() {
    let mut school = School::new();
    school.site.run("problem show parity");
    assert_has(&practise(&school.site).is(201).text(), "answer1x");
    let ada = school.add_round("round", 10 * 60, "full");
    practise(&school.site).is(403);
    school.site.post("/api/v1/problems/parity/tests/sample-1/submissions", "0").is(201);

    school.set_clock(10 * 60);
    let (_, result) = guess(&ada, "round").unwrap();
    let page = ada.page(&result);
    assert!(page.contains("can still earn points") && !page.contains("answer1x"), "{page}");
    school.set_clock(12 * 60);
    assert_has(&ada.page(&result), "answer1x");
}

/// What the test knows of a round, kept apart from the judge's own rules.
struct Round {
    contestant: Client,
    start: i64,
    extra: BTreeMap<String, i64>,
    /// The edition that it plays, once it has fixed its tests.
    edition: usize,
    is_played: bool,
    results: Vec<String>,
    /// They are enrolled in this round alone, and never start.
    latecomer: Client,
}

impl Round {
    fn closes_at(&self) -> i64 {
        self.start + MINUTES_PER_ROUND + self.extra.values().sum::<i64>()
    }
}

#[test]
fn no_schedule_gives_away_an_answer_that_a_round_still_depends_on() {
    let mut answers_seen = 0;
    for seed in 0..8 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut school = School { has_windows: seed >= 5, ..School::new() };
        let mut rounds = BTreeMap::<String, Round>::new();
        let mut story = Vec::new();
        for _ in 0..40 {
            story.push(take_a_step(&mut rng, &mut school, &mut rounds));
            let seen = all_that_can_be_seen(&school, &mut rounds);
            // The latest edition is secret until a round has played it, too.
            let is_unplayed = rounds.values().all(|round| round.edition != school.edition);
            let unfinished = rounds.values().filter(|round| school.minute < round.closes_at());
            for edition in unfinished.map(|round| round.edition).chain(is_unplayed.then_some(school.edition)) {
                assert!(!seen.contains(&format!("answer{edition}x")), "seed {seed}, edition {edition}: {story:#?}");
            }
            for (slug, round) in
                rounds.iter().filter(|(_, round)| school.has_windows && school.minute < round.closes_at())
            {
                let paths = [
                    "/problems/parity".into(),
                    format!("/contests/{slug}/problems/parity"),
                    format!("/contests/{slug}/scoreboard"),
                    "/api/v1/problems/parity".into(),
                    format!("/api/v1/contests/{slug}/problems/parity"),
                ];
                let is_named = paths.iter().any(|path| round.latecomer.get(path).text().contains("Parity"));
                // A round that plays an older edition keeps nothing of the latest one secret.
                assert!(!is_named || round.edition != school.edition, "seed {seed}, {slug}: {story:#?}");
            }
            answers_seen += usize::from(seen.contains(&format!("answer{}x", school.edition)));
        }
    }
    assert!(answers_seen > 0, "the probes never find an answer, even where they may");
}

fn take_a_step(rng: &mut fastrand::Rng, school: &mut School, rounds: &mut BTreeMap<String, Round>) -> String {
    let slug = format!("round{}", rng.usize(..3));
    let start = school.minute + 30 * rng.i64(-1..6);
    let feedback = rng.choice(["verdict", "cases", "none"]).unwrap();
    let now = school.minute;
    match (rng.usize(..10), rounds.get_mut(&slug)) {
        (0, _) => {
            school.import_hidden();
            for round in rounds.values_mut().filter(|round| now < round.start && !round.is_played) {
                round.edition = school.edition;
            }
            "import".into()
        }
        (1 | 2, None) => {
            let contestant = school.add_round(&slug, start, feedback);
            let edition = school.edition;
            let latecomer = school.site.account(&format!("late-{slug}"), "contestant");
            school.site.run(&format!("contest enroll {slug} late-{slug}"));
            let round = Round {
                contestant,
                start,
                extra: BTreeMap::new(),
                edition,
                is_played: false,
                results: Vec::new(),
                latecomer,
            };
            rounds.insert(slug.clone(), round);
            format!("create {slug} at {start} with {feedback}")
        }
        (1, Some(round)) => {
            if school.apply(&slug, start, feedback) {
                if (now < round.start || now < start) && !round.is_played {
                    round.edition = school.edition;
                }
                round.start = start;
            }
            format!("move {slug} to {start} with {feedback}")
        }
        (2 | 3, Some(round)) => {
            let whom = if rng.bool() { slug.clone() } else { String::new() };
            let given = round.extra.entry(whom.clone()).or_default();
            let minutes = if *given > 0 && rng.bool() { -*given } else { 90 };
            let extended = school.site.folder.run(&format!("contest extend {slug} {minutes}m {whom}"));
            if !extended.err.contains("would still have ended") {
                extended.ok();
                *given += minutes;
            }
            format!("extend {slug} by {minutes} for {whom:?}")
        }
        _ => {
            school.set_clock((now + 30 * rng.i64(-2..6)).max(60));
            format!("the clock says {}", school.minute)
        }
    }
}

/// Everyone plays if they can, and then asks for all that might quote an answer.
fn all_that_can_be_seen(school: &School, rounds: &mut BTreeMap<String, Round>) -> String {
    let mut seen = practise(&school.site).text();
    for (slug, round) in rounds {
        round.contestant.post(&format!("/api/v1/contests/{slug}/start"), "");
        if let Some((input, result)) = guess(&round.contestant, slug) {
            assert_eq!(input, format!("input{}x", round.edition), "{slug} plays other data than the test expects");
            round.is_played = true;
            round.results.push(result);
        }
        let practice = practise(&round.contestant);
        seen += &practice.text();
        if practice.status == 201 {
            round.results.push(practice.json()["url"].as_str().unwrap().to_owned());
        }
        let of_round = format!("/api/v1/contests/{slug}/problems/parity");
        for path in ["/api/v1/submissions", "/api/v1/problems/parity", &of_round] {
            seen += &round.contestant.get(path).text();
        }
        for result in &round.results {
            seen += &round.contestant.page(result);
            seen += &round.contestant.page(&format!("/api/v1{result}"));
        }
    }
    seen
}

#[test]
fn a_published_test_whose_generator_takes_no_seed_is_a_fixed_one() {
    let school = Classes::new();
    let Classes { site, ada, .. } = &school;
    site.folder.sum_problem("", "[[tests]]\nname = 'same'\npoints = 1\ngenerator = 'gen.sh 5'\n", &[]);
    site.run("import sum");
    let sam = site.account("sam", "setter");
    let fields = [("kind", "same"), ("seed", "1"), ("name", "copy"), ("points", "5"), ("action", "publish")];
    sam.multipart("/staff/problems/sum/draft", &fields, &[]);
    ada.get("/problems/sum/tests/copy/input").is(200);
    school.set("sheet", "sum", "groups = ['9A']").ok();
    ada.get("/problems/sum/tests/copy/input").is(403);
    assert!(ada.hand_in("sheet", "copy", false)["first_wrong_case"].is_null());
}

#[test]
fn a_class_cannot_have_the_same_fixed_tests_in_two_rounds_at_once() {
    let school = Classes::new();
    school.site.folder.package("parity", &[]);
    school.site.run("import parity");
    let set = |slug, problem, group| school.set(slug, problem, &format!("groups = ['{group}']\nattempts = 1"));
    set("first", "parity, sum", "9A").ok();
    set("second", "parity", "9A").fails(2, "would give the other’s answers away");
    for (slug, problem, group) in [("first", "parity, sum", "9A"), ("second", "sum", "9A"), ("third", "parity", "9B")] {
        set(slug, problem, group).ok();
    }
}

#[test]
fn nobody_is_enrolled_for_fixed_tests_that_they_have_in_another_round() {
    let site = Site::new();
    site.set_clock("09:00:00");
    site.run("user add ada");
    site.run("user add bob");
    site.folder.package("parity", &[]);
    site.run("import parity");
    for slug in ["first", "second"] {
        let file = format!("slug = '{slug}'\ntitle = 'T'\nstart = '2027-01-09T10:00:00Z'\nduration = '2h'\n");
        site.folder.pipe("contest apply -", file + "problems = ['parity']\nattempts = 1").ok();
    }
    site.run("contest enroll first ada");
    site.folder.write("class.csv", "login\nbob\nada\n");
    for words in
        ["contest enroll second bob ada", "contest enroll second --all", "user import class.csv --contest second"]
    {
        site.folder.run(words).fails(2, "ada has parity in another contest");
    }
    assert_has(&site.run("contest enroll second bob"), "enrolled 1 more");
    assert_has(&site.run("contest enroll first ada"), "enrolled 0 more");
}

//! Plays random rounds on the judge and on a naive model. After each step, all that shows points must agree with it.

mod naive;

use std::collections::HashMap;

use serde_json::Value;

use self::naive::{COPIES, ENTRANTS, ROUTES, Reader, Round, Rules, Sent, TESTS, Try};
use crate::support::{Client, Site, scored};

const STEPS: usize = 30;
const COPY_TESTS: &str = "[[tests]]\nname = 'a'\npoints = 30\nfile = '1.in'\n\
    [[tests]]\nname = 'b'\npoints = 70\nfile = '1.in'\nscoring = 'cases'\n";

struct Game {
    site: Site,
    model: Round,
    rng: fastrand::Rng,
    clients: HashMap<&'static str, Client>,
    repairs: usize,
    story: Vec<String>,
}

fn random_rules(rng: &mut fastrand::Rng) -> Rules {
    let is_homework = rng.u8(..4) == 0;
    let has_one_verdict = rng.u8(..3) == 0;
    let rules = Rules {
        is_homework,
        is_icpc: !is_homework && rng.bool(),
        has_one_verdict,
        has_route: !has_one_verdict && rng.u8(..4) > 0,
        has_timer: rng.bool(),
        has_window: !is_homework && rng.u8(..3) == 0,
        has_freeze: !is_homework && rng.bool(),
        hides_verdicts: rng.u8(..6) == 0,
        has_team: rng.bool(),
        ..Rules::default()
    };
    Rules {
        has_parts: !has_one_verdict && !rules.hides_verdicts && rng.u8(..3) > 0,
        route_opens_later: rules.has_route && !rules.has_window && rng.u8(..3) > 0,
        ..rules
    }
}

fn contest_file(model: &Round) -> String {
    let rules = &model.rules;
    let keys = [
        (rules.is_homework, format!("kind = 'homework'\nlate = '{}m'\nlate_credit = 0.5", naive::LATE)),
        (rules.is_icpc, "ranking = 'icpc'".into()),
        (rules.has_one_verdict, "one_verdict = true".into()),
        (rules.has_timer, format!("timer = '{}m'", naive::TIMER)),
        (rules.has_window, format!("window = '{}m'", naive::WINDOW)),
        (rules.has_freeze, format!("freeze = '{}m'", naive::FREEZE)),
        (rules.hides_verdicts, "feedback = 'none'".into()),
        (rules.has_team, "teams = true".into()),
        (rules.route_opens_later, format!("[opens]\nroute = 2027-01-09T10:{}:00Z", naive::ROUTE_OPENS)),
    ];
    let mut file =
        "slug = 'round'\ntitle = 'Round'\nstart = '2027-01-09T10:00:00Z'\ngroups = ['9A', '9B']\n".to_owned();
    file += &format!("attempts = 1000\nduration = '{}m'\nproblems = {:?}\n", naive::LENGTH, model.problems());
    file + &keys.iter().filter(|(is_set, _)| *is_set).map(|(_, key)| key.as_str()).collect::<Vec<_>>().join("\n")
}

fn is_close(shown: f64, modelled: f64) -> bool {
    (shown - modelled).abs() < 0.006
}

impl Game {
    fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut model = Round::default();
        model.rules = random_rules(&mut rng);
        let site = Site::with("--no-rate-limit");
        site.set_clock("09:00:00");
        site.folder.copy_problem(&format!("{COPY_TESTS}{}", if model.rules.has_parts { "after = 'a'" } else { "" }));
        site.folder.route_problem(scored::ROUTES);
        for problem in model.problems() {
            site.run(&format!("import {problem} --shown"));
        }
        site.folder.pipe("user import -", "login,class\nada,9A\nbob,9A\ncy,9A\nlin,\n").ok();
        // With another group in it, the round is not the teacher's own.
        site.run("group add 9B");
        site.run("group teach 9A lin");
        site.run("user add root --role admin");
        site.folder.pipe("contest apply -", contest_file(&model)).ok();
        if model.rules.has_team {
            site.run("user add abe");
            site.run("contest team round Owls ada abe");
        }
        let story = vec![format!("seed {seed}: {:?}", model.rules)];
        Self { site, model, rng, clients: HashMap::new(), repairs: 0, story }.logged_in()
    }

    fn logged_in(mut self) -> Self {
        self.clients = ["ada", "bob", "cy", "lin", "root"].map(|login| (login, self.site.token_of(login))).into();
        self.clients.extend(self.model.rules.has_team.then(|| ("abe", self.site.token_of("abe"))));
        self
    }

    /// Either member plays for the team.
    fn player(&mut self, who: usize) -> Client {
        let is_mate = who == 0 && self.model.rules.has_team && self.rng.bool();
        self.clients[if is_mate { "abe" } else { ENTRANTS[who] }].clone()
    }

    fn time(&self) -> String {
        format!("{:02}:{:02}:00", 10 + self.model.now / 60, self.model.now % 60)
    }

    fn note(&mut self, what: String) {
        self.story.push(format!("{}: {what}", self.model.now));
    }

    fn step(mut self) -> Self {
        self.model.now += self.rng.i64(1..14);
        self.site.set_clock(&self.time());
        match self.rng.u8(..20) {
            0 => self.strike(),
            1 => self.void_and_undo(),
            2 => self.void_for_good(),
            3 | 4 => self.extend(),
            5 => self.correct_and_rejudge(),
            6 => {
                // The server must have seen the round's end pass, or it would wait for the director.
                self.site.get("/").is(200);
                let time = self.time();
                self.site = self.site.restart_at(&time);
                return self.logged_in();
            }
            _ => self.play(),
        }
        self
    }

    /// Takes an input unless one is open, and usually answers it.
    fn play(&mut self) {
        let who = self.rng.usize(..ENTRANTS.len());
        let client = self.player(who);
        let problem = *self.rng.choice(self.model.problems()).unwrap();
        let mut tests = self.model.tests_of(problem);
        if !self.model.rules.has_one_verdict {
            tests = vec![self.rng.choice(tests).unwrap()];
        }
        let now = self.model.now;
        if now >= self.model.deadline(who) {
            client.ask_for_input(problem, TESTS[tests[0]].name).is(403);
            return;
        }
        if self.model.rules.has_window && self.model.window_starts[who].is_none() {
            client.start_window();
            self.model.window_starts[who] = Some(now);
        }
        if now < self.model.opens(problem) || self.model.is_locked(who, tests[0]) {
            let refused = client.ask_for_input(problem, TESTS[tests[0]].name);
            return assert_eq!(refused.status, if problem == "route" { 404 } else { 403 }, "{:#?}", self.story);
        }
        let latest = self.model.tries.iter().rposition(|one| one.who == who && one.tests.contains(&tests[0]));
        let is_open = |one: &Try| one.sent.is_none() && now < self.model.expiry(one);
        let open = latest.filter(|&index| is_open(&self.model.tries[index]));
        self.note(format!("{who} takes {tests:?}"));
        let taken = client.ask_for_input(problem, TESTS[tests[0]].name);
        assert_eq!(taken.status, if open.is_some() { 200 } else { 201 }, "{:#?}", self.story);
        let index = open.unwrap_or_else(|| {
            latest.into_iter().for_each(|index| self.model.tries[index].replaced_at = Some(now));
            let timer_end = (self.model.rules.has_timer && problem == "copy").then_some(now + naive::TIMER);
            self.model.tries.push(Try { who, tests: Vec::new(), timer_end, replaced_at: None, sent: None });
            self.model.tries.len() - 1
        });
        self.model.tries[index].tests = tests;
        if problem == "route" || self.rng.u8(..4) > 0 {
            let sender = self.player(who);
            self.answer(&sender, index);
        }
    }

    fn answer(&mut self, client: &Client, index: usize) {
        let tests = self.model.tries[index].tests.clone();
        let problem = TESTS[tests[0]].problem;
        let right = COPIES[self.model.right_copy];
        let choices = if problem == "route" { ROUTES.to_vec() } else { [&COPIES[..], &[right; 2]].concat() };
        let answers: Vec<_> = tests.iter().map(|_| *self.rng.choice(&choices).unwrap()).collect();
        self.note(format!("and sends {answers:?}"));
        let names: Vec<_> = tests.iter().map(|&test| format!("{}.out", TESTS[test].name)).collect();
        let files: Vec<_> =
            names.iter().zip(&answers).map(|(name, text)| ("answer", &**name, text.as_bytes())).collect();
        let address = format!("/api/v1/contests/round/problems/{problem}/submissions");
        let report = client.multipart(&address, &[], &files).is(201).json()["files"][0]["report"].take();
        let is_right = tests.iter().zip(&answers).all(|(&test, answer)| self.model.credit(test, answer) >= 1.0);
        let shown = report["verdict"].as_str().map(|verdict| verdict == "accepted");
        assert_eq!(shown, (!self.model.hides_verdicts()).then_some(is_right), "{:#?}", self.story);
        let id = report["id"].as_str().unwrap().to_owned();
        self.model.tries[index].sent = Some(Sent { at: self.model.now, answers, id, is_struck: false });
    }

    /// Strikes an upload, or restores one that is struck.
    fn strike(&mut self) {
        let void_test = self.model.void_test;
        let standing = self.model.tries.iter_mut().filter(|one| Some(one.tests[0]) != void_test);
        let Some(sent) = self.rng.choice(standing.filter_map(|one| one.sent.as_mut()).collect::<Vec<_>>()) else {
            return;
        };
        sent.is_struck = !sent.is_struck;
        let address = format!("/staff/submissions/{}/strike", sent.id);
        self.clients["root"].form(&address, &[("struck", &sent.is_struck.to_string())]).is(303);
        let what = format!("the upload of minute {} is struck: {}", sent.at, sent.is_struck);
        self.note(what);
    }

    fn extend(&mut self) {
        let who = self.rng.choice([None, None, Some(0), Some(1)]).unwrap();
        let length = self.rng.i64(5..20);
        let login = who.map_or("", |who| ENTRANTS[who]);
        // A window that would still be over cannot be extended.
        if self.site.folder.run(format!("contest extend round {length}m {login}").trim()).code == 0 {
            self.model.extend(who, length);
            self.note(format!("{who:?} gets {length}"));
        }
    }

    /// Returns the test. The preview must say what the repair then does.
    fn void(&mut self) -> Option<usize> {
        let test = self.rng.usize(..2 * self.model.problems().len());
        let command = format!("contest void round {} {}", TESTS[test].problem, TESTS[test].name);
        // A strike of the void file of a hand-in would be a question of its own.
        let has_strikes = self.model.tries.iter().any(|one| one.sent.as_ref().is_some_and(|sent| sent.is_struck));
        if self.model.now < self.model.opens(TESTS[test].problem)
            || self.model.void_test.is_some()
            || (has_strikes && self.model.rules.has_one_verdict)
        {
            return None;
        }
        self.note(command.clone());
        assert_eq!(self.site.run(&format!("{command} --dry-run")), self.site.run(&command));
        self.repairs += 1;
        Some(test)
    }

    fn void_and_undo(&mut self) {
        let before = self.own_states();
        if self.void().is_some() {
            self.note("undone".into());
            self.site.run(&format!("contest undo round {}", self.repairs));
            assert_eq!(self.own_states(), before, "{:#?}", self.story);
        }
    }

    fn void_for_good(&mut self) {
        self.model.void_test = self.void().or(self.model.void_test);
    }

    fn correct_and_rejudge(&mut self) {
        let ranks = |game: &Self| [0, 1, 2].map(|who| game.model.rank(Reader::Staff, who));
        let before = ranks(self);
        self.model.right_copy = 1 - self.model.right_copy;
        self.note("rejudged".into());
        self.site.folder.write("copy/1.ans", COPIES[self.model.right_copy]);
        self.site.run("import copy");
        let preview = self.site.run("rejudge copy --dry-run");
        assert_eq!(self.site.run("rejudge copy"), preview);
        for ((login, old), new) in ENTRANTS.iter().zip(before).zip(ranks(self)) {
            let login = if *login == "ada" && self.model.rules.has_team { "Owls (round)" } else { login };
            let is_named = preview.contains(&format!("{login} in round: rank {old} -> {new}"));
            assert_eq!(is_named, old != new, "{preview}{:#?}", self.story);
        }
    }

    /// What each entrant is told of each test: whether it is open or solved, and the tries that are left.
    fn own_states(&self) -> Vec<Value> {
        let state = |login, problem| self.clients[login].get(&format!("/api/v1/contests/round/problems/{problem}"));
        let of_entrant = |login| self.model.problems().iter().map(move |problem| state(login, problem).json());
        ENTRANTS.iter().flat_map(of_entrant).collect()
    }

    fn check(&self) {
        let is_homework = self.model.rules.is_homework;
        self.check_board("root", "?live=true", Reader::Staff);
        self.check_sheet("root", "/staff/contests/round/results.csv", "points", Reader::Staff);
        self.check_sheet("root", "/staff/groups/1/marks.csv", "round", Reader::Staff);
        let teacher = if is_homework { Reader::Staff } else { Reader::Public };
        self.check_sheet("lin", "/staff/groups/1/marks.csv", "round", teacher);
        if !is_homework {
            self.check_board("ada", "", Reader::Public);
            self.check_board("root", "", Reader::Public);
        }
        for who in 0..ENTRANTS.len() {
            if !self.model.rules.has_window || self.model.window_starts[who].is_some() {
                self.check_own_pages(who);
            }
        }
    }

    fn check_board(&self, login: &str, query: &str, reader: Reader) {
        let board = self.clients[login].get(&format!("/api/v1/contests/round/scoreboard{query}")).is(200).json();
        for (who, entrant) in ENTRANTS.iter().enumerate() {
            let row = board["rows"]
                .as_array()
                .unwrap()
                .iter()
                .find(|row| row["members"].as_array().unwrap().contains(&Value::from(*entrant)))
                .unwrap();
            let score = self.model.score(reader, who);
            let agrees = is_close(row["points"].as_f64().unwrap(), score.points)
                && row["solved"] == score.solved
                && row["penalty_minutes"] == score.penalty
                && row["rank"] == self.model.rank(reader, who);
            assert!(agrees, "{login} reads {row} at {query:?}, and the model {score:?}: {:#?}", self.story);
        }
    }

    fn check_sheet(&self, login: &str, address: &str, heading: &str, reader: Reader) {
        let sheet = self.clients[login].page(address);
        let rows: Vec<Vec<&str>> = sheet.lines().map(|line| line.split(',').collect()).collect();
        let column = rows[0].iter().position(|&name| name == heading).unwrap();
        for (who, entrant) in ENTRANTS.iter().enumerate() {
            let shown = rows.iter().find(|row| row.contains(entrant)).unwrap()[column].parse().unwrap();
            let points = self.model.score(reader, who).points;
            assert!(is_close(shown, points), "{login} reads {sheet}, and {entrant} has {points}: {:#?}", self.story);
        }
    }

    fn check_own_pages(&self, who: usize) {
        for problem in self.model.problems().iter().filter(|problem| self.model.opens(problem) <= self.model.now) {
            let page = self.clients[ENTRANTS[who]].page(&format!("/contests/round/problems/{problem}"));
            let heading = page.split_once("<header class=\"heading\">").unwrap().1.split_once("</header>").unwrap().0;
            let won = heading.split_once("You have ").map_or("0", |(_, rest)| rest.split_once('<').unwrap().0);
            let points = self.model.score_on(Reader::Owner(who), who, problem).points;
            assert!(
                is_close(won.parse().unwrap(), points),
                "{who} reads {won} for {problem}, not {points}: {:#?}",
                self.story
            );
        }
    }
}

fn play_rounds(first_seed: u64) {
    let rounds = std::env::var("OUTJUDGE_TEST_ROUNDS").map_or(6, |count| count.parse().unwrap());
    for seed in (first_seed..).step_by(2).take(rounds) {
        let mut game = Game::new(seed);
        for _ in 0..STEPS {
            game = game.step();
            game.check();
        }
    }
}

#[test]
fn all_that_shows_points_agrees_with_the_model_on_even_seeds() {
    play_rounds(0);
}

#[test]
fn all_that_shows_points_agrees_with_the_model_on_odd_seeds() {
    play_rounds(1);
}

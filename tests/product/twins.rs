//! Each random schedule is played on two sites whose fixed tests have different right answers. The verdicts are the
//! same, so whatever differs while a round is open tells of an answer.

use std::collections::{BTreeMap, BTreeSet};

use crate::access::readable_routes;
use crate::support::package::unzip;
use crate::support::{Client, Reply, Site};

/// They differ in their values, their length, and in how much of [`GUESS`] is right.
const ANSWERS: [&str; 2] = ["11\n22\n33\n", "0\n4711\n0\n5\n"];
const GUESS: &str = "0\n0\n0\n";
/// `ada` is in 9A and `cy` in 9C, whose rounds `lin` teaches. `wu` teaches `bob` in 9B, which has none. The last has no account.
const READERS: [&str; 5] = ["ada", "cy", "bob", "wu", ""];
const STEPS: usize = 9;

struct Twin {
    site: Site,
    answer: &'static str,
    minute: i64,
    clients: BTreeMap<&'static str, Client>,
    /// Each round's last deadline.
    rounds: BTreeMap<String, i64>,
    /// The submissions and attempts that the readers have made.
    ids: Vec<String>,
    story: Vec<String>,
}

fn timestamp(minute: i64) -> String {
    format!("2027-01-{:02}T{:02}:{:02}:00Z", 9 + minute / 1440, minute / 60 % 24, minute % 60)
}

impl Twin {
    fn new(answer: &'static str, visibility: &str) -> Self {
        let site = Site::with("--no-rate-limit");
        site.set_clock("09:00:00");
        let editorial = format!("The answer is {answer}");
        site.folder.package("parity", &[("data/secret/01.ans", answer), ("solution/solution.en.md", &editorial)]);
        site.run(&format!("import parity {visibility}"));
        site.folder.pipe("user import -", "login,class\nada,9A\neve,9A\nbob,9B\ncy,9C\nlin,\nwu,\n").ok();
        site.run("group teach 9A lin");
        site.run("group teach 9B wu");
        site.run("group teach 9C lin");
        let (clients, rounds, ids, story) = Default::default();
        Self { site, answer, minute: 9 * 60, clients, rounds, ids, story }.logged_in()
    }

    fn logged_in(mut self) -> Self {
        self.clients = ["ada", "bob", "cy", "wu", "lin", "eve"].map(|login| (login, self.site.token_of(login))).into();
        self.clients.insert("", Client::clone(&self.site));
        self
    }

    fn add_round(&mut self, rng: &mut fastrand::Rng, kind: &str) {
        let slug = format!("round{}", self.rounds.len());
        let start = self.minute + 30 * rng.i64(-1..2);
        let start_text = timestamp(start);
        let feedback = rng.choice(["full", "full", "cases", "verdict", "none"]).unwrap();
        let keys =
            [("slug", &*slug), ("title", "Round"), ("start", &start_text), ("duration", "2h"), ("feedback", feedback)];
        // The classes take turns, since one class cannot have the same tests in two rounds at once.
        let group = if self.rounds.len().is_multiple_of(2) { "9A" } else { "9C" };
        let is_saved = if kind == "quiz" {
            let form = [&keys[..], &[("problems", "parity"), ("groups", group)]].concat();
            self.clients["lin"].form("/staff/round", &form).status == 303
        } else {
            let mut file: String = keys.iter().map(|(key, value)| format!("{key} = '{value}'\n")).collect();
            file += &format!("problems = ['parity']\ngroups = ['{group}']\n");
            file += if kind == "homework" { "kind = 'homework'" } else { "scoreboard = 'public'" };
            file += &format!("\nteams = true\nopens.parity = '{}'", timestamp(start + 30 * rng.i64(0..2)));
            let is_saved = self.site.folder.pipe("contest apply -", file).code == 0;
            for login in ["ada", "eve"].into_iter().filter(|_| is_saved && group == "9A" && rng.bool()) {
                self.site.run(&format!("contest team {slug} {login}-team {login}"));
            }
            is_saved
        };
        self.rounds.extend(is_saved.then_some((slug, start + 120)));
        self.story.push(format!("{kind} at {start} with {feedback}: {is_saved}"));
    }

    fn take_a_step(mut self, rng: &mut fastrand::Rng) -> Self {
        let step = rng.usize(..8);
        let later = self.minute + 30 * rng.i64(1..4);
        match (step, self.rounds.last_entry()) {
            (0 | 1, _) => {
                let kind = rng.choice(["contest", "homework", "quiz"]).unwrap();
                self.add_round(rng, kind);
            }
            (2, Some(mut round)) if self.minute < *round.get() => {
                self.site.run(&format!("contest extend {} 1h", round.key()));
                *round.get_mut() += 60;
                self.story.push(format!("extend {}", round.key()));
            }
            (3 | 4, _) => {
                self.story.push(format!("restart at {later}"));
                return Self { site: self.site.restart_at(&timestamp(later)), minute: later, ..self }.logged_in();
            }
            _ => {
                self.minute = later;
                self.site.set_clock(&timestamp(later));
                self.story.push(format!("the clock says {later}"));
            }
        }
        self
    }

    /// The readers guess wherever they can, and `eve` sends the right answer. Returns what the readers were told.
    fn play(&mut self) -> Vec<(String, Reply)> {
        let mut told = Vec::new();
        for login in READERS.into_iter().chain(["eve"]) {
            let client = &self.clients[login];
            let answer = if login == "eve" { self.answer } else { GUESS };
            let mut replies = vec![
                client.post("/api/v1/problems/parity/tests/01/submissions", answer),
                client.post("/api/v1/problems/parity/solve", "4\n"),
            ];
            for slug in self.rounds.keys() {
                let taken = client.post(&format!("/api/v1/contests/{slug}/problems/parity/tests/01/attempts"), "");
                replies
                    .extend(id_of(&taken).map(|id| client.post(&format!("/api/v1/attempts/{id}/submissions"), answer)));
                replies.push(taken);
            }
            if login != "eve" {
                self.ids.extend(replies.iter().filter_map(id_of));
                told.extend(replies.into_iter().map(|reply| (format!("{login} plays"), reply)));
            }
        }
        told
    }

    fn paths(&self) -> Vec<String> {
        let fixed = [("{problem}", "parity"), ("{test}", "01"), ("{group}", "2"), ("{contest}", "1"), ("{pupil}", "3")];
        let mut paths = Vec::new();
        for route in readable_routes() {
            let route = fixed.iter().fold(route.to_owned(), |route, (name, value)| route.replace(name, value));
            let (name, values): (_, Vec<&str>) = match () {
                () if route.contains("{id}") => ("{id}", self.ids.iter().map(String::as_str).collect()),
                () if route.contains("/contests/{slug}") => {
                    ("{slug}", self.rounds.keys().map(String::as_str).collect())
                }
                () => ("{slug}", vec!["parity"]),
            };
            for path in values.into_iter().map(|value| route.replace(name, value)) {
                paths.push(path.replace("{file}", "input"));
                paths.extend(path.contains("{file}").then(|| path.replace("{file}", "answer")));
            }
        }
        paths
    }

    /// All that the readers get, each with what they asked for.
    fn look(&mut self) -> Vec<(String, String)> {
        let mut replies = self.play();
        for path in self.paths() {
            replies.extend(READERS.map(|login| (format!("{login} gets {path}"), self.clients[login].get(&path))));
        }
        replies.into_iter().map(|(asked, reply)| (asked, without_chance(&reply))).collect()
    }
}

fn id_of(reply: &Reply) -> Option<String> {
    (reply.status < 300).then(|| reply.json()["id"].as_str().map(str::to_owned))?
}

/// Leaves out what differs between any two sites: random ids and keys, the port, and when a workbook was made.
fn without_chance(reply: &Reply) -> String {
    let mut text = String::from_utf8_lossy(&reply.bytes).into_owned();
    if text.starts_with("PK") {
        let files = unzip(&reply.bytes).into_iter().filter(|(path, _)| !path.starts_with("docProps/"));
        text = files.map(|(path, content)| path + &content).collect();
    }
    let mut kept = reply.status.to_string();
    for word in text.split_inclusive(|letter: char| !letter.is_ascii_alphanumeric()) {
        let is_id = word.len() > 16 && word.starts_with(|letter: char| letter.is_ascii_hexdigit());
        // An attempt's file has a piece of its id after the number.
        let follows_attempt =
            kept.trim_end_matches('-').trim_end_matches(|letter: char| letter.is_ascii_digit()).ends_with("-attempt");
        kept += if is_id || follows_attempt || kept.ends_with("127.0.0.1:") { "#" } else { word };
    }
    kept
}

fn play_twice(seed: u64, first_kind: &str, visibility: &str) {
    let mut twins = ANSWERS.map(|answer| {
        let (mut twin, mut rng) = (Twin::new(answer, visibility), fastrand::Rng::with_seed(seed));
        // Results from before the round are part of what must close.
        twin.play();
        twin.add_round(&mut rng, first_kind);
        (twin, rng)
    });
    let mut compared = 0;
    for _ in 0..STEPS {
        let [one, other] = twins.each_mut().map(|(twin, _)| twin.look());
        let twin = &twins[0].0;
        if twin.rounds.values().any(|&deadline| twin.minute < deadline) {
            assert_eq!(one.len(), other.len());
            for ((asked, one), (_, other)) in one.iter().zip(&other) {
                let difference = one.lines().zip(other.lines()).find(|(one, other)| one != other);
                assert!(one == other, "{asked}: {difference:?} after {:#?}", twin.story);
            }
            compared += 1;
        }
        twins = twins.map(|(twin, mut rng)| (twin.take_a_step(&mut rng), rng));
    }
    assert!(compared > 1, "{:#?}", twins[0].0.story);

    let [one, other] = twins.map(|(mut twin, _)| {
        twin.site.set_clock("2027-01-20T09:00:00Z");
        twin.site.run("problem show parity");
        for slug in twin.rounds.keys() {
            twin.site.folder.run(&format!("contest close {slug}"));
        }
        twin.look().into_iter().map(|(_, seen)| seen).collect::<BTreeSet<_>>()
    });
    for told in ["4711", "The answer is"] {
        assert!(
            other.difference(&one).any(|seen| seen.contains(told)),
            "the readers never find “{told}”, even afterwards"
        );
    }
}

#[test]
fn nothing_tells_the_answers_of_homework() {
    play_twice(1, "homework", "--shown");
    play_twice(2, "homework", "--hidden");
}

#[test]
fn nothing_tells_the_answers_of_a_teachers_quiz() {
    play_twice(3, "quiz", "--shown");
}

#[test]
fn nothing_tells_the_answers_of_a_contest() {
    play_twice(4, "contest", "--shown");
    play_twice(5, "contest", "--hidden");
}

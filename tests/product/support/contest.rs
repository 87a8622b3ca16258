//! A contest named `round`, from 10:00 to 12:00 by the test clock. Its board is public, so a visitor can read it.

use serde_json::Value;

use super::{Client, Reply, Site, solve};

pub const FILE: &str = r#"slug = "round"
title = "Winter round"
start = "2027-01-09T10:00:00Z"
duration = "2h"
problems = ["monocycle", "icosahedron"]
scoreboard = "public"
"#;

/// A round on `parity`, whose answers are yes and no, is refused unless it says how many tries it allows.
pub const MANY_TRIES: &str = "attempts = 1000\n";

/// [`FILE`] for the problem `parity`, with these further rules.
pub fn parity_file(rules: &str) -> String {
    let tries = if rules.contains("attempts") { "" } else { MANY_TRIES };
    FILE.replace("\"monocycle\", \"icosahedron\"", "\"parity\"") + tries + rules
}

pub struct Attempt {
    pub id: String,
    pub input: String,
    pub expires_at: String,
    problem: String,
}

impl Attempt {
    pub fn right_answer(&self) -> String {
        solve(&self.problem, &self.input)
    }
}

/// With `rules` added to the file, at its start, with a client for each of these contestants.
pub fn start<const N: usize>(rules: &str, logins: [&str; N]) -> (Site, [Client; N]) {
    let site = Site::with("--no-rate-limit");
    site.set_clock("09:00:00");
    site.folder.pipe("contest apply -", format!("{FILE}{rules}")).ok();
    let clients = logins.map(|login| site.account(login, "contestant"));
    site.run("contest enroll round --all");
    site.set_clock("10:00:00");
    (site, clients)
}

/// The contest `round` on the hidden problem `parity`, whose tests `01`, `02` and `hard-01` are worth 25, 25 and 50
/// points. It is 10:00, and `root` is an admin.
pub fn start_parity<const N: usize>(rules: &str, logins: [&str; N]) -> (Site, Client, [Client; N]) {
    let site = Site::with("--no-rate-limit");
    site.set_clock("09:00:00");
    site.folder.package("parity", &[]);
    site.run("import parity --hidden");
    for (test, points) in [("01", 25), ("02", 25), ("hard-01", 50)] {
        site.run(&format!("tests points parity {test} {points}"));
    }
    site.folder.pipe("contest apply -", parity_file(rules)).ok();
    let clients = logins.map(|login| site.account(login, "contestant"));
    site.run("contest enroll round --all");
    let admin = site.account("root", "admin");
    site.set_clock("10:00:00");
    (site, admin, clients)
}

impl Client {
    /// The contest as the API gives it.
    #[track_caller]
    pub fn round(&self) -> Value {
        self.get("/api/v1/contests/round").is(200).json()
    }

    /// The texts of the announcements and rulings, the latest first.
    #[track_caller]
    pub fn news(&self) -> Vec<String> {
        let news = self.round()["announcements"].take();
        news.as_array().unwrap().iter().map(|item| item["text"].as_str().unwrap().to_owned()).collect()
    }

    #[track_caller]
    pub fn start_window(&self) -> Value {
        self.post("/api/v1/contests/round/start", "").is(200).json()
    }

    pub fn ask_for_input(&self, problem: &str, test: &str) -> Reply {
        self.post(&format!("/api/v1/contests/round/problems/{problem}/tests/{test}/attempts"), "")
    }

    #[track_caller]
    pub fn take(&self, problem: &str, test: &str) -> Attempt {
        let taken = self.ask_for_input(problem, test).is(201).json();
        let field = |name: &str| taken[name].as_str().unwrap().to_owned();
        Attempt {
            id: field("id"),
            input: self.page(&field("input_url")),
            expires_at: field("expires_at"),
            problem: problem.to_owned(),
        }
    }

    pub fn send(&self, attempt: &Attempt, bytes: impl AsRef<[u8]>) -> Reply {
        self.post(&format!("/api/v1/attempts/{}/submissions", attempt.id), bytes)
    }

    /// Takes an input, and answers it right or wrong.
    #[track_caller]
    pub fn play(&self, problem: &str, test: &str, is_right: bool) -> Value {
        let attempt = self.take(problem, test);
        self.send(&attempt, if is_right { attempt.right_answer() } else { "7".into() }).is(201).json()
    }

    /// Each row as `rank login points solved penalty`.
    #[track_caller]
    pub fn board(&self) -> Vec<String> {
        let row = |row: &Value| {
            format!(
                "{} {} {} {} {}",
                row["rank"],
                row["login"].as_str().unwrap(),
                row["points"],
                row["solved"],
                row["penalty_minutes"]
            )
        };
        self.get("/api/v1/contests/round/scoreboard").is(200).json()["rows"]
            .as_array()
            .unwrap()
            .iter()
            .map(row)
            .collect()
    }
}

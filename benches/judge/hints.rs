//! How long a wrong upload on `large` waits for its explanation, and what that does to other verdicts.

use std::time::Duration;

use tokio::time::Instant;

use crate::server::{Connection, Server};

const FRESH_INPUTS: u64 = 7;
const LATER_UPLOADS: u64 = 20;

pub async fn run() {
    println!(
        "| Problem | First on an input | The slowest | Later ones | The slowest | Right upload meanwhile | And when idle |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for problem in ["monocycle", "icosahedron"] {
        let (mut first, mut later, mut beside, mut idle) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for seed in 1..=FRESH_INPUTS {
            let server = Server::start(&[]);
            server.run(&format!("reseed {problem} --seed {seed}"), "");
            let mut wrong = Sender::to(&server, problem, "large").await;
            let mut right = Sender::to(&server, problem, "small").await;
            for _ in 0..LATER_UPLOADS {
                idle.push(right.send(right.answer.clone()).await);
            }
            let output = spoilt(&wrong.answer, seed);
            let keep_sending = async {
                loop {
                    beside.push(right.send(right.answer.clone()).await);
                    tokio::time::sleep(Duration::from_millis(2)).await;
                }
            };
            tokio::select! {
                waited = wrong.send(output) => first.push(waited),
                () = keep_sending => {}
            }
            for number in 1..=LATER_UPLOADS {
                later.push(wrong.send(spoilt(&wrong.answer, seed * 1000 + number)).await);
            }
        }
        let cells = [median(&first), slowest(&first), median(&later), slowest(&later), median(&beside), median(&idle)];
        println!("| {problem} | {} |", cells.map(|time| format!("{:.1} ms", time.as_secs_f64() * 1e3)).join(" | "));
    }
}

struct Sender {
    connection: Connection,
    path: String,
    answer: String,
}

impl Sender {
    async fn to(server: &Server, problem: &str, test: &str) -> Self {
        let mut connection = Connection::open(&server.address, None).await.unwrap();
        let path = format!("/problems/{problem}/tests/{test}");
        let input = connection.ask("GET", &format!("{path}/input"), "").await.unwrap();
        let path = format!("/api/v1{path}/submissions");
        Self { connection, path, answer: server.run(&format!("solve {problem}"), &input) }
    }

    /// The reply waits for its hint, but for 0.9 s at most.
    async fn send(&mut self, output: String) -> Duration {
        let start = Instant::now();
        self.connection.ask("POST", &self.path, &output).await.unwrap();
        start.elapsed()
    }
}

/// Nothing explains it, so every suspect is tried. Small cases stay right, so that many suspects last long.
fn spoilt(answer: &str, seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut word = |word: &str| match word.parse::<i64>() {
        Ok(number) if number > 30 && rng.bool() => (number + rng.i64(1..9)).to_string(),
        _ => word.to_owned(),
    };
    answer.lines().map(|line| line.split(' ').map(&mut word).collect::<Vec<_>>().join(" ") + "\n").collect()
}

fn median(times: &[Duration]) -> Duration {
    Duration::from_secs_f64(crate::commands::median(times.iter().map(Duration::as_secs_f64).collect()))
}

fn slowest(times: &[Duration]) -> Duration {
    *times.iter().max().unwrap()
}

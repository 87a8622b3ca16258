//! A big optimisation round. Everyone has an answer to every test, and keeps improving on them. One more contestant,
//! the pacer, betters a raw score again and again, and a reader measures how long each takes to reach the scoreboard.

use std::cell::RefCell;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use serde_json::Value;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::server::{Connection, Server};

const BOARD: &str = "/api/v1/contests/round/scoreboard";
const TESTS: usize = 10;
const UPLOADS_A_SECOND: u32 = 100;
const READING_PAUSE: Duration = Duration::from_millis(20);
const PACING_PAUSE: Duration = Duration::from_millis(250);
const PATIENCE: Duration = Duration::from_secs(30);
/// The pacer's scores are multiples of this, so that they lead the board and can be read from the total.
const PACE: u64 = 1_000_000;
const FIRST_LENGTH: u64 = 900_000;

const CHECKER: &str = r#"#include <stdio.h>
int main(int argc, char **argv) {
    long length;
    FILE *upload = fopen(argv[2], "r");
    if (fscanf(upload, "length %ld", &length) == 1) printf("score %ld\n", length); else puts("wrong");
}
"#;

pub fn import_problem(server: &Server) {
    let folder = server.folder.path().join("tour");
    std::fs::create_dir(&folder).unwrap();
    let mut manifest = "title = 'Tour'\nchecker = 'check.c'\n".to_owned();
    manifest += "[[tests]]\nname = 'pace'\nfile = 'towns.in'\nscoring = 'raw'\n";
    for test in 0..TESTS {
        manifest += &format!("[[tests]]\nname = 't{test}'\npoints = 10\nfile = 'towns.in'\nscoring = 'lowest'\n");
    }
    let files =
        [("problem.toml", &*manifest), ("check.c", CHECKER), ("towns.in", "towns\n"), ("statement.en.md", "Tour.")];
    for (name, content) in files {
        std::fs::write(folder.join(name), content).unwrap();
    }
    server.run("import tour --shown", "");
}

/// Takes the test's input, as a script would, and answers it.
async fn upload(address: &str, contestant: usize, test: &str, length: u64) -> Option<()> {
    let mut connection = Connection::open(address, Some(&contestant.to_string())).await?;
    let taken =
        connection.ask("POST", &format!("/api/v1/contests/round/problems/tour/tests/{test}/attempts"), "").await?;
    let attempt: Value = serde_json::from_str(&taken).ok()?;
    let path = format!("/api/v1/attempts/{}/submissions", attempt["id"].as_str()?);
    connection.ask("POST", &path, &format!("length {length}")).await?.contains("accepted").then_some(())
}

async fn answer_every_test(server: &Server) {
    for test in 0..TESTS {
        upload(&server.address, 0, &format!("t{test}"), FIRST_LENGTH).await.unwrap();
    }
    server.copy_play_to_everyone().await;
}

/// Every upload is a new best for its test, so it moves everyone's points. Returns each wait, or `None` for a failure.
async fn improve(address: &str, contestants: usize, seconds: u32) -> Vec<Option<Duration>> {
    let start = Instant::now();
    let one_upload = async |number: u32| {
        let due = start + Duration::from_secs(1) * number / UPLOADS_A_SECOND;
        sleep_until(due).await;
        let contestant = 1 + number as usize % (contestants - 1);
        let test = format!("t{}", number as usize % TESTS);
        let sending = upload(address, contestant, &test, FIRST_LENGTH - 1 - u64::from(number));
        timeout(PATIENCE, sending).await.ok().flatten().map(|()| due.elapsed())
    };
    (0..seconds * UPLOADS_A_SECOND).map(one_upload).collect::<FuturesUnordered<_>>().collect().await
}

/// Notes when each of the pacer's uploads was acknowledged.
async fn pace(address: &str, end: Instant, acknowledged: &RefCell<Vec<Instant>>) {
    while Instant::now() < end {
        let step = acknowledged.borrow().len() as u64 + 1;
        upload(address, 0, "pace", step * PACE).await.unwrap();
        acknowledged.borrow_mut().push(Instant::now());
        sleep(PACING_PAUSE).await;
    }
}

/// The first board reads every attempt, as one does after a restart or a repair.
async fn time_first_board(address: &str) -> Duration {
    let mut reader = Connection::open(address, None).await.unwrap();
    let began = Instant::now();
    reader.ask("GET", BOARD, "").await.unwrap();
    began.elapsed()
}

/// For each reading of the board, the age of the pacer's oldest upload that it lacks.
async fn read_board(address: &str, end: Instant, acknowledged: &RefCell<Vec<Instant>>) -> Vec<Duration> {
    let mut reader = Connection::open(address, None).await.unwrap();
    let mut lags = Vec::new();
    while Instant::now() < end {
        let board = reader.ask("GET", BOARD, "").await.unwrap();
        let board: Value = serde_json::from_str(&board).unwrap();
        let shown = board["rows"][0]["points"].as_f64().unwrap() as u64 / PACE;
        lags.push(acknowledged.borrow().get(shown as usize).map_or(Duration::ZERO, Instant::elapsed));
        sleep(READING_PAUSE).await;
    }
    lags
}

pub async fn optimisation_round(contestants: usize, seconds: u32) {
    let server = Server::start(&[]);
    import_problem(&server);
    server.add_contestants(contestants).await;
    server.open_round(Duration::ZERO, &["tour"]);
    answer_every_test(&server).await;

    let address = &server.address;
    let first_board = time_first_board(address).await;
    let end = Instant::now() + Duration::from_secs(seconds.into());
    let acknowledged = RefCell::default();
    let (uploads, (), mut lags) = tokio::join!(
        improve(address, contestants, seconds),
        pace(address, end, &acknowledged),
        read_board(address, end, &acknowledged),
    );

    let mut waits: Vec<_> = uploads.iter().flatten().collect();
    waits.sort();
    lags.sort();
    let errors = uploads.len() - waits.len();
    let p99 = waits[waits.len() * 99 / 100];
    let median_lag = lags[lags.len() / 2];
    let longest_lag = lags[lags.len() - 1];
    let memory = server.peak_memory();
    println!("| Contestants | Uploads | Errors | p99 take and upload | Board behind, median | At most | Peak memory |");
    println!("|--:|--:|--:|--:|--:|--:|--:|");
    println!(
        "| {contestants} | {} | {errors} | {p99:.0?} | {median_lag:.2?} | {longest_lag:.2?} | {memory} |",
        uploads.len()
    );
    println!("\nThe first board took {first_board:.2?}.");
}

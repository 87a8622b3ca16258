//! A rejudge from the command line that turns 100,000 verdicts round, while the round's uploads go on.

use std::cell::Cell;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{Instant, sleep};

use crate::contest::Waits;
use crate::library;
use crate::server::{Connection, Server};

const CONTESTANTS: usize = 10_000;
const TESTS: usize = 10;
const UPLOADERS: usize = 5;
const PAUSE: Duration = Duration::from_millis(100);

pub async fn run() {
    let server = Server::start(&[]);
    library::import(&server, "fixed", 0..1, TESTS, "yes");
    server.add_contestants(CONTESTANTS).await;
    server.open_round(Duration::ZERO, &["fixed0"]);
    let mut first = Connection::open(&server.address, Some("0")).await.unwrap();
    for test in 0..TESTS {
        let attempt = first.take_test("fixed0", &format!("t{test}")).await.unwrap();
        first.ask("POST", &attempt.upload_path, "no").await.unwrap();
    }
    server.copy_play_to_everyone().await;
    library::import(&server, "fixed", 0..1, TESTS, "no");

    println!("| Command | Took | Its last line | Uploads meanwhile | Errors | p99 |");
    println!("|---|--:|---|--:|--:|--:|");
    let sent = Cell::new(0);
    for words in ["rejudge fixed0 --dry-run", "rejudge fixed0"] {
        let began = Instant::now();
        let mut command = server.command(words);
        let rejudge = tokio::task::spawn_blocking(move || command.output().unwrap());
        let waits = Waits::default();
        let keep_uploading = async || {
            let mut connection = Connection::open(&server.address, Some("1")).await.unwrap();
            while !rejudge.is_finished() {
                sent.set(sent.get() + 1);
                let answer = sent.get().to_string();
                let path = "/api/v1/problems/icosahedron/tests/small/submissions";
                waits.time(Instant::now(), connection.ask("POST", path, &answer)).await;
                sleep(PAUSE).await;
            }
        };
        join_all((0..UPLOADERS).map(|_| keep_uploading())).await;
        let output = String::from_utf8(rejudge.await.unwrap().stdout).unwrap();
        let summary = output.lines().last().unwrap();
        let took = began.elapsed();
        println!(
            "| {words} | {took:.0?} | {summary} | {} | {} | {} |",
            waits.count(),
            waits.failed.get(),
            waits.p99_text()
        );
    }
}

//! How many uploads and whole attempts a second, and memory under a crowd of large uploads.

use std::cell::Cell;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use sqlx::Connection as _;
use sqlx::sqlite::{SqliteConnectOptions, SqliteConnection, SqliteJournalMode, SqliteSynchronous};
use tokio::io::AsyncWriteExt;

use crate::server::{Connection, Server};

const CLIENTS: usize = 64;
const SPAN: Duration = Duration::from_secs(5);
const SUBMIT: &str = "/api/v1/problems/monocycle/tests/small/submissions";

/// Each client repeats `work`, which gets a number that no other call does.
async fn a_second(server: &Server, work: impl AsyncFn(&mut Connection, usize)) -> f64 {
    let started = Instant::now();
    let client = async |client: usize| {
        let mut connection = Connection::open(&server.address, Some(&client.to_string())).await.unwrap();
        let mut done = 0;
        while started.elapsed() < SPAN {
            work(&mut connection, done * CLIENTS + client).await;
            done += 1;
        }
        done
    };
    let done: usize = join_all((0..CLIENTS).map(client)).await.iter().sum();
    done as f64 / started.elapsed().as_secs_f64()
}

/// All the commits go to SQLite in one call, so that the driver's own cost does not make the disk look slow.
async fn single_row_commits_a_second() -> f64 {
    const COMMITS: usize = 5000;
    let folder = crate::scratch();
    let options = SqliteConnectOptions::new()
        .filename(folder.path().join("db"))
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full);
    let mut db = SqliteConnection::connect_with(&options).await.unwrap();
    sqlx::raw_sql("CREATE TABLE t (x)").execute(&mut db).await.unwrap();
    let commits = "INSERT INTO t VALUES (1);".repeat(COMMITS);
    let started = Instant::now();
    sqlx::raw_sql(sqlx::AssertSqlSafe(commits)).execute(&mut db).await.unwrap();
    COMMITS as f64 / started.elapsed().as_secs_f64()
}

pub async fn rates() {
    let server = Server::start(&[]);
    server.run("reseed", "");
    let input = server.run("gen monocycle small", "");
    let right = server.run("solve monocycle", &input);
    server.start_contest(CLIENTS).await;
    // The clients keep their accounts, and moving the contest far ahead opens practice again.
    server.apply_contest("2100-01-01T00:00:00Z", &["monocycle"]);

    let commits = single_row_commits_a_second().await;
    let uploads = a_second(&server, async |connection, number| upload_distinct(connection, &right, number).await).await;
    let ratio = uploads / commits;
    println!("| Work, with {CLIENTS} clients | A second | Beside |");
    println!("|---|--:|---|");
    println!(
        "| Durable uploads, half of them wrong, all distinct | {uploads:.0} \
         | {ratio:.2}× this disk's {commits:.0} single-row commits |"
    );
    for (problem, wrong_answer) in [("monocycle", right.as_str()), ("icosahedron", "7")] {
        let attempts = attempts_a_second(problem, wrong_answer).await;
        println!("| Whole attempts on {problem} `small`: new input, download, upload | {attempts:.0} | |");
    }
}

/// Each client's uploads are right and wrong in turn.
async fn upload_distinct(connection: &mut Connection, right: &str, number: usize) {
    let is_right = (number / CLIENTS).is_multiple_of(2);
    let mut answer = if is_right { right.to_owned() } else { right.replacen("= ", &format!("= {}", number + 1), 1) };
    // Trailing blanks spell out the number, so that right answers are distinct too.
    answer.extend((0..24).map(|bit| if number >> bit & 1 == 0 { ' ' } else { '\t' }));
    let report = connection.ask("POST", SUBMIT, &answer).await.unwrap();
    assert_eq!(report.contains("\"accepted\""), is_right);
}

async fn attempts_a_second(problem: &str, wrong_answer: &str) -> f64 {
    let server = Server::start(&[]);
    server.start_contest(CLIENTS).await;
    let attempt = async |connection: &mut Connection, _| {
        let attempt = connection.take(problem).await.unwrap();
        let report = connection.ask("POST", &attempt.upload_path, wrong_answer).await.unwrap();
        assert!(report.contains("wrong_answer"));
    };
    a_second(&server, attempt).await
}

/// This needs Linux's `prlimit`.
pub async fn crowd_of_large_ones() {
    const STALLED: usize = 500;
    const LARGE: usize = 50;
    const LARGE_BYTES: usize = 32 << 20;
    let server = Server::start(&["prlimit", "--as=512000000"]);
    let connect = async || Connection::open(&server.address, None).await.unwrap();

    let mut stalled = join_all((0..STALLED).map(|_| connect())).await;
    let unfinished = format!("POST {SUBMIT} HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\nCase");
    for connection in &mut stalled {
        connection.stream.write_all(unfinished.as_bytes()).await.unwrap();
    }

    let mut rng = fastrand::Rng::with_seed(1);
    let noise: String = std::iter::repeat_with(|| rng.alphanumeric()).take(LARGE_BYTES + LARGE).collect();
    let started = Instant::now();
    let large_left = Cell::new(LARGE);
    let large = join_all((0..LARGE).map(async |number| {
        let report = connect().await.ask("POST", SUBMIT, &noise[number..][..LARGE_BYTES]).await;
        large_left.set(large_left.get() - 1);
        report
    }));
    let endless = async {
        let mut connection = connect().await;
        let head = format!("POST {SUBMIT} HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n");
        connection.stream.write_all(head.as_bytes()).await.unwrap();
        let chunk = format!("10000\r\n{}\r\n", &noise[..0x10000]);
        while connection.stream.write_all(chunk.as_bytes()).await.is_ok() {
            assert!(started.elapsed() < Duration::from_secs(120), "the endless upload was never cut off");
        }
    };
    let ordinary = async {
        let mut slowest = Duration::ZERO;
        while large_left.get() > 0 {
            let asked = Instant::now();
            connect().await.ask("POST", SUBMIT, "Case #1").await.unwrap();
            slowest = slowest.max(asked.elapsed());
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        slowest
    };
    let (reports, (), slowest) = tokio::join!(large, endless, ordinary);

    let graded = reports.iter().flatten().count();
    let elapsed = started.elapsed();
    let memory = server.peak_memory();
    println!(
        "{graded} of {LARGE} uploads of 32 MiB graded in {elapsed:.0?}; \
         slowest ordinary upload {slowest:.0?}; peak memory {memory}"
    );
}

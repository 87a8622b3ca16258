//! How many uploads and whole attempts a second, and memory under a crowd of large uploads.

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
    join_all((0..CLIENTS).map(client)).await.iter().sum::<usize>() as f64 / started.elapsed().as_secs_f64()
}

/// In one call, so that the driver's own cost does not flatter us.
async fn single_row_commits_a_second() -> f64 {
    const COMMITS: usize = 5000;
    let folder = crate::scratch();
    let options = SqliteConnectOptions::new().filename(folder.path().join("db")).create_if_missing(true);
    let mut db = SqliteConnection::connect_with(
        &options.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full),
    )
    .await
    .unwrap();
    sqlx::raw_sql("CREATE TABLE t (x)").execute(&mut db).await.unwrap();
    let (commits, started) = ("INSERT INTO t VALUES (1);".repeat(COMMITS), Instant::now());
    sqlx::raw_sql(sqlx::AssertSqlSafe(commits)).execute(&mut db).await.unwrap();
    COMMITS as f64 / started.elapsed().as_secs_f64()
}

pub async fn rates() {
    let server = Server::start(&[]);
    server.run("reseed", "");
    let right = server.run("solve monocycle", &server.run("gen monocycle small", ""));
    server.start_contest(CLIENTS).await;
    server.run(
        "contest apply -",
        "slug = 'round'\ntitle = 'Round'\nstart = '2100-01-01T00:00:00Z'\nduration = '1h'\nproblems = ['monocycle']",
    );
    let commits = single_row_commits_a_second().await;
    let uploads = a_second(&server, async |connection, number| {
        // Trailing blanks spell out the number, so that right answers are distinct too.
        let distinct: String = (0..24).map(|bit| if number >> bit & 1 == 0 { ' ' } else { '\t' }).collect();
        let is_right = (number / CLIENTS).is_multiple_of(2);
        let answer = if is_right { right.clone() } else { right.replacen("= ", &format!("= {}", number + 1), 1) };
        let report = connection.ask("POST", SUBMIT, &(answer + &distinct)).await.unwrap();
        assert_eq!(report.contains("\"accepted\""), is_right);
    });
    let uploads = uploads.await;
    println!("| Work, with {CLIENTS} clients | A second | Beside |\n|---|--:|---|");
    println!(
        "| Durable uploads, half of them wrong, all distinct | {uploads:.0} | {:.2}× this disk's {commits:.0} single-row commits |",
        uploads / commits
    );
    for (problem, wrong) in [("monocycle", right.as_str()), ("icosahedron", "7")] {
        let server = Server::start(&[]);
        server.start_contest(CLIENTS).await;
        let attempts = a_second(&server, async |connection, _| {
            let (path, _) = connection.take(problem).await.unwrap();
            assert!(connection.ask("POST", &path, wrong).await.unwrap().contains("wrong_answer"));
        });
        println!("| Whole attempts on {problem} `small`: new input, download, upload | {:.0} | |", attempts.await);
    }
}

/// Needs Linux's `prlimit`.
pub async fn crowd_of_large_ones() {
    let server = Server::start(&["prlimit", "--as=512000000"]);
    let connect = async || Connection::open(&server.address, None).await.unwrap();
    let mut stalled = join_all((0..500).map(|_| connect())).await;
    for connection in &mut stalled {
        connection
            .stream
            .write_all(format!("POST {SUBMIT} HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\nCase").as_bytes())
            .await
            .unwrap();
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let noise: String = std::iter::repeat_with(|| rng.alphanumeric()).take((32 << 20) + 50).collect();
    let (started, left) = (Instant::now(), std::cell::Cell::new(50));
    let large = join_all((0..50).map(async |number| {
        let report = connect().await.ask("POST", SUBMIT, &noise[number..][..32 << 20]).await;
        left.set(left.get() - 1);
        report
    }));
    let endless = async {
        let mut connection = connect().await;
        connection
            .stream
            .write_all(format!("POST {SUBMIT} HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n").as_bytes())
            .await
            .unwrap();
        let chunk = format!("10000\r\n{}\r\n", &noise[..0x10000]);
        while connection.stream.write_all(chunk.as_bytes()).await.is_ok() {
            assert!(started.elapsed() < Duration::from_secs(120), "the endless upload was never cut off");
        }
    };
    let ordinary = async {
        let mut slowest = Duration::ZERO;
        while left.get() > 0 {
            let asked = Instant::now();
            connect().await.ask("POST", SUBMIT, "Case #1").await.unwrap();
            slowest = slowest.max(asked.elapsed());
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        slowest
    };
    let (large, (), slowest) = tokio::join!(large, endless, ordinary);
    let (graded, memory) = (large.iter().flatten().count(), server.peak_memory());
    println!(
        "{graded} of 50 uploads of 32 MiB graded in {:.0?}; slowest ordinary upload {slowest:.0?}; peak memory {memory}",
        started.elapsed()
    );
}

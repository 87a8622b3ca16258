//! The final minute of a big contest. Arrivals follow a seeded timetable, not the server's pace, and
//! each wait is counted from when its request was due.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::time::{Instant, sleep_until, timeout};

use crate::server::{Connection, Server};
use crate::support::monocycle;

const MINUTE_MS: u64 = 60_000;
const READERS_A_SECOND: u64 = 500;
const PATIENCE: Duration = Duration::from_secs(30);

/// How long each request of one kind took.
#[derive(Default)]
pub struct Waits {
    succeeded: RefCell<Vec<Duration>>,
    pub failed: Cell<usize>,
}

impl Waits {
    pub async fn time<T>(&self, due: Instant, request: impl Future<Output = Option<T>>) -> Option<T> {
        let outcome = timeout(PATIENCE, request).await.ok().flatten();
        match outcome {
            Some(_) => self.succeeded.borrow_mut().push(due.elapsed()),
            None => self.failed.set(self.failed.get() + 1),
        }
        outcome
    }

    pub fn count(&self) -> usize {
        self.succeeded.borrow().len() + self.failed.get()
    }

    fn percentile(&self, percent: usize) -> Option<Duration> {
        let mut waits = self.succeeded.borrow_mut();
        waits.sort();
        waits.get(waits.len() * percent / 100).copied()
    }

    pub fn p99_text(&self) -> String {
        match self.percentile(99) {
            Some(wait) => format!("{:.0} ms", wait.as_secs_f64() * 1e3),
            None => "none".into(),
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Visitor {
    ScoreboardReader,
    Contestant(usize),
}

/// The crowd that visits one server, and what it has waited so far.
#[derive(Default)]
struct Crowd {
    address: String,
    takes: Waits,
    uploads: Waits,
    scoreboard_reads: Waits,
    /// Readers keep their connections open, as browsers do. Each is beside the time of its last use.
    idle_readers: RefCell<Vec<(Connection, Instant)>>,
}

impl Crowd {
    async fn visit(&self, due: Instant, visitor: Visitor) -> Option<()> {
        match visitor {
            Visitor::ScoreboardReader => self.scoreboard_reads.time(due, self.read_scoreboard()).await,
            Visitor::Contestant(number) => self.play(due, number).await,
        }
    }

    async fn read_scoreboard(&self) -> Option<()> {
        let idle = self.idle_readers.borrow_mut().pop();
        let mut reader = match idle {
            Some((reader, last_used)) if last_used.elapsed() < PATIENCE / 2 => reader,
            _ => Connection::open(&self.address, None).await?,
        };
        reader.ask("GET", "/contests/round/scoreboard", "").await?;
        self.idle_readers.borrow_mut().push((reader, Instant::now()));
        Some(())
    }

    /// Takes an input and answers it. Every fourth contestant answers wrong.
    async fn play(&self, due: Instant, number: usize) -> Option<()> {
        let take = async {
            let mut connection = Connection::open(&self.address, Some(&number.to_string())).await?;
            let attempt = connection.take("monocycle").await?;
            Some((connection, attempt))
        };
        let (mut connection, attempt) = self.takes.time(due, take).await?;

        let (bug, verdict) =
            if number.is_multiple_of(4) { ("colour_ignored", "wrong_answer") } else { ("none", "accepted") };
        let answer = monocycle::output(&monocycle::grids(&attempt.input), bug);
        let upload = async {
            let report = connection.ask("POST", &attempt.upload_path, &answer).await?;
            report.contains(verdict).then_some(())
        };
        self.uploads.time(Instant::now(), upload).await
    }
}

/// Stores one wrong practice submission, and then `count` copies of it, spread over the contestants.
async fn prepare(server: &Server, contestants: usize, count: usize) {
    let input = server.run("gen monocycle small", "");
    let mistaken = monocycle::output(&monocycle::grids(&input), "colour_ignored");
    let mut stranger = Connection::open(&server.address, None).await.unwrap();
    stranger.ask("POST", "/api/v1/problems/monocycle/tests/small/submissions", &mistaken).await.unwrap();
    server.start_contest(contestants).await;

    let sql = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)
               INSERT INTO submissions (public_id, user_id,
                      test_id, revision_id, dataset_id, upload_id, received_at, verdict, diagnosis, report)
               SELECT lower(hex(randomblob(16))), 1 + i % ?2,
                      test_id, revision_id, dataset_id, upload_id, received_at, verdict, diagnosis, report
               FROM n, (SELECT * FROM submissions LIMIT 1) WHERE i <= ?1";
    let mut db = server.database().await;
    sqlx::query(sql).bind(count as i64).bind(contestants as i64).execute(&mut db).await.unwrap();
    sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&mut db).await.unwrap();
}

/// Gives every visitor a random moment in the coming minute, earliest first.
fn timetable(contestants: usize) -> Vec<(Instant, Visitor)> {
    let contestants = (0..contestants).map(Visitor::Contestant);
    let readers = (0..READERS_A_SECOND * MINUTE_MS / 1000).map(|_| Visitor::ScoreboardReader);
    let mut rng = fastrand::Rng::with_seed(1);
    let start = Instant::now();
    let mut timetable = Vec::new();
    for visitor in contestants.chain(readers) {
        let due = start + Duration::from_millis(rng.u64(..MINUTE_MS));
        timetable.push((due, visitor));
    }
    timetable.sort();
    timetable
}

pub async fn final_minute(contestants: usize, stored: usize) {
    let server = Server::start(&[]);
    prepare(&server, contestants, stored).await;

    let crowd = Crowd { address: server.address.clone(), ..Crowd::default() };
    let mut under_way = FuturesUnordered::new();
    for (due, visitor) in timetable(contestants) {
        while Instant::now() < due {
            tokio::select! {
                Some(_) = under_way.next() => {}
                () = sleep_until(due) => {}
            }
        }
        under_way.push(crowd.visit(due, visitor));
    }
    under_way.count().await;

    let waits = [&crowd.takes, &crowd.uploads, &crowd.scoreboard_reads];
    let errors: usize = waits.iter().map(|waits| waits.failed.get()).sum();
    let p99 = waits.map(Waits::p99_text).join(" | ");
    let memory = server.peak_memory();
    let slowest_page = slowest_page(&server).await;
    println!(
        "| Contestants | Stored before | Errors | p99 take and download | p99 upload | p99 scoreboard \
         | Peak memory | Slowest other page |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|---|");
    println!("| {contestants} | {stored} | {errors} | {p99} | {memory} | {slowest_page} |");
}

/// Names the page whose median of five requests is the longest.
async fn slowest_page(server: &Server) -> String {
    server.run("user role c0 admin", "");
    let mut admin = Connection::open(&server.address, Some("0")).await.unwrap();
    let mut slowest = (Duration::ZERO, "");
    for path in [
        "/",
        "/problems/monocycle",
        "/account",
        "/contests/round",
        "/staff",
        "/staff/practice",
        "/staff/users",
        "/staff/site",
        "/staff/contests/round",
        "/staff/submissions",
        "/staff/submissions?login=c7",
        "/staff/submissions?verdict=rejected",
        "/staff/submissions?test=icosahedron/far",
        "/staff/submissions?diagnosis=net_mirrored",
        "/staff/submissions?test=monocycle/small&verdict=rejected",
    ] {
        let waits = Waits::default();
        for _ in 0..5 {
            waits.time(Instant::now(), admin.ask("GET", path, "")).await.unwrap();
        }
        let median = waits.percentile(50).unwrap();
        slowest = slowest.max((median, path));
    }
    let (median, path) = slowest;
    format!("{median:.0?}, `{path}`")
}

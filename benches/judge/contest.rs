//! The final minute of a big contest. Arrivals follow a seeded timetable, not the server's pace, and
//! each wait is counted from when its request was due.

use std::cell::RefCell;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::time::{Instant, sleep_until, timeout};

use crate::monocycle;
use crate::server::{Connection, Server};

const MINUTE_MS: u64 = 60_000;
const READERS_A_SECOND: u64 = 500;
const PATIENCE: Duration = Duration::from_secs(30);

/// `None` for a request that failed.
type Waits = RefCell<Vec<Option<Duration>>>;

async fn timed<T>(waits: &Waits, due: Instant, request: impl Future<Output = Option<T>>) -> Option<T> {
    let outcome = timeout(PATIENCE, request).await.ok().flatten();
    waits.borrow_mut().push(outcome.as_ref().map(|_| due.elapsed()));
    outcome
}

fn percentile(waits: &Waits, percent: usize) -> String {
    let mut waits: Vec<_> = waits.borrow().iter().flatten().copied().collect();
    waits.sort();
    waits.get(waits.len() * percent / 100).map_or("none".into(), |wait| format!("{:.0} ms", wait.as_secs_f64() * 1e3))
}

/// Copies of one practice submission, spread over the contestants.
async fn store_submissions(server: &Server, count: usize, contestants: usize) {
    let sql = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)
               INSERT INTO submissions (public_id, test_id, revision_id, dataset_id, upload_id, received_at, verdict, diagnosis, report, user_id)
               SELECT lower(hex(randomblob(16))), test_id, revision_id, dataset_id, upload_id, received_at, verdict, diagnosis, report, 1 + i % ?2
               FROM n, (SELECT * FROM submissions LIMIT 1) WHERE i <= ?1";
    let mut db = server.database().await;
    sqlx::query(sql).bind(count as i64).bind(contestants as i64).execute(&mut db).await.unwrap();
    sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&mut db).await.unwrap();
}

pub async fn final_minute(contestants: usize, stored: usize) {
    let server = Server::start(&[]);
    let mistaken = monocycle::output(&monocycle::grids(&server.run("gen monocycle small", "")), "colour_ignored");
    let mut stranger = Connection::open(&server.address, None).await.unwrap();
    stranger.ask("POST", "/api/v1/problems/monocycle/tests/small/submissions", &mistaken).await.unwrap();
    server.start_contest(contestants).await;
    store_submissions(&server, stored, contestants).await;

    let [takes, uploads, reads] = [(); 3].map(|()| Waits::default());
    let idle_readers = RefCell::new(Vec::new());
    let visit = async |due: Instant, contestant: Option<usize>| {
        let Some(number) = contestant else {
            let read = async {
                let idle =
                    idle_readers.borrow_mut().pop().filter(|(_, since): &(_, Instant)| since.elapsed() < PATIENCE / 2);
                let mut reader =
                    if let Some((reader, _)) = idle { reader } else { Connection::open(&server.address, None).await? };
                reader
                    .ask("GET", "/contests/round/scoreboard", "")
                    .await
                    .map(|_| idle_readers.borrow_mut().push((reader, Instant::now())))
            };
            return timed(&reads, due, read).await;
        };
        let take = async {
            let mut connection = Connection::open(&server.address, Some(&number.to_string())).await?;
            connection.take("monocycle").await.map(|taken| (connection, taken))
        };
        let (mut connection, (path, input)) = timed(&takes, due, take).await?;
        let (bug, verdict) = if number % 4 == 0 { ("colour_ignored", "wrong_answer") } else { ("none", "accepted") };
        let answer = monocycle::output(&monocycle::grids(&input), bug);
        let upload =
            async { connection.ask("POST", &path, &answer).await.filter(|report| report.contains(verdict)).map(drop) };
        timed(&uploads, Instant::now(), upload).await
    };

    let mut rng = fastrand::Rng::with_seed(1);
    let visitors = (0..contestants).map(Some).chain((0..READERS_A_SECOND * MINUTE_MS / 1000).map(|_| None));
    let start = Instant::now();
    let mut timetable: Vec<_> =
        visitors.map(|visitor| (start + Duration::from_millis(rng.u64(..MINUTE_MS)), visitor)).collect();
    timetable.sort();
    let mut under_way = FuturesUnordered::new();
    for (due, visitor) in timetable {
        while Instant::now() < due {
            tokio::select! {
                Some(_) = under_way.next() => {}
                () = sleep_until(due) => {}
            }
        }
        under_way.push(visit(due, visitor));
    }
    under_way.count().await;

    let errors: usize = [&takes, &uploads, &reads]
        .iter()
        .map(|waits| waits.borrow().iter().filter(|wait| wait.is_none()).count())
        .sum();
    let p99 = [&takes, &uploads, &reads].map(|waits| percentile(waits, 99)).join(" | ");
    let memory = server.peak_memory();
    println!(
        "| Contestants | Stored before | Errors | p99 take and download | p99 upload | p99 scoreboard | Peak memory | Slowest other page |"
    );
    println!(
        "|--:|--:|--:|--:|--:|--:|--:|---|\n| {contestants} | {stored} | {errors} | {p99} | {memory} | {} |",
        slowest_page(&server).await
    );
}

/// By the median of five requests to each.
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
            timed(&waits, Instant::now(), admin.ask("GET", path, "")).await.unwrap();
        }
        waits.borrow_mut().sort();
        slowest = slowest.max((waits.borrow()[2].unwrap(), path));
    }
    format!("{:.0?}, `{}`", slowest.0, slowest.1)
}

//! What a hall of open pages costs the server, and how soon an announcement reaches them.

use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{Instant, sleep_until};

use crate::OUTJUDGE;
use crate::server::{Connection, Server};

const PAGES: usize = 5000;
const LENGTH: Duration = Duration::from_secs(120);
pub const STATUS: &str = "/contests/round/status";
const NEWS: &str = "Lunch";
// These follow `assets/live.js`. A release whose bar has no digest fetched the whole of it every ten seconds.
pub const REFRESH: Duration = Duration::from_secs(9);
const RESYNC: Duration = Duration::from_secs(60);
const REFRESH_WITHOUT_DIGEST: Duration = Duration::from_secs(10);

pub async fn run(beside: Option<&str>) {
    println!("| Binary | Open pages | Share of a core | Bytes a second | Peak memory | Slowest news |");
    println!("|---|--:|--:|--:|--:|--:|");
    for (label, program) in [("This one", Some(OUTJUDGE)), ("The other", beside)] {
        if let Some(program) = program {
            println!("| {label} | {PAGES} | {} |", measure(program).await);
        }
    }
}

/// The round has a timer and five announcements, and gets a sixth half way through.
async fn measure(program: &str) -> String {
    let server = Server::of(program, &[]);
    server.add_contestants(PAGES).await;
    #[expect(clippy::disallowed_methods, reason = "the server under load runs on the real clock")]
    let now = jiff::Timestamp::now();
    let file = format!(
        "slug = 'round'\ntitle = 'Round'\nstart = '{now}'\nduration = '1h'\nproblems = ['monocycle']\ntimer = '6m'"
    );
    server.run("contest apply -", &file);
    server.run("contest enroll round --all", "");
    for number in 1..=5 {
        server.run(&format!("contest announce round Announcement-{number}"), "");
    }

    let start = Instant::now();
    let cpu_before = server.cpu_time();
    let announce = async {
        sleep_until(start + LENGTH / 2).await;
        let announced_at = Instant::now();
        server.run(&format!("contest announce round {NEWS}"), "");
        announced_at
    };
    let pages = join_all((0..PAGES).map(|number| keep_open(&server.address, number, start)));
    let (pages, announced_at) = tokio::join!(pages, announce);

    let seconds = LENGTH.as_secs_f64();
    let share = (server.cpu_time() - cpu_before).as_secs_f64() / seconds;
    let bytes = pages.iter().map(|(bytes, _)| bytes).sum::<usize>() as f64 / seconds;
    let slowest = pages.iter().map(|(_, told_at)| *told_at - announced_at).max().unwrap();
    format!("{:.1}% | {bytes:.0} | {} | {:.1} s", share * 100.0, server.peak_memory(), slowest.as_secs_f64())
}

/// Returns how many bytes of bars the page fetched, and when it first had the news.
async fn keep_open(address: &str, number: usize, start: Instant) -> (usize, Instant) {
    let mut due = start + REFRESH.mul_f64(number as f64 / PAGES as f64);
    sleep_until(due).await;
    let mut connection = Connection::open(address, Some(&number.to_string())).await.unwrap();
    let mut seen: Option<(String, Instant)> = None;
    let mut bytes = 0;
    let mut told_at = None;
    while due < start + LENGTH {
        sleep_until(due).await;
        let path = match &seen {
            Some((digest, fetched_at)) if fetched_at.elapsed() < RESYNC => format!("{STATUS}?seen={digest}"),
            _ => STATUS.to_owned(),
        };
        let bar = connection.ask("GET", &path, "").await.unwrap();
        bytes += bar.len();
        told_at = told_at.or(bar.contains(NEWS).then(Instant::now));
        if let Some((digest, _)) = bar.split_once("data-digest=\"").and_then(|(_, rest)| rest.split_once('"')) {
            seen = Some((digest.to_owned(), Instant::now()));
        }
        due += if seen.is_some() { REFRESH } else { REFRESH_WITHOUT_DIGEST };
    }
    (bytes, told_at.unwrap())
}

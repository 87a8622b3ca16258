//! The start of a round on six kinds of problem, beside a large library, through the pages and the API.
//!
//! In the first minute the contestants log in and wait on the contest's page. All reload it at the start, as `live.js`
//! has them do. In the second minute each reads a statement, takes an input, answers it and looks at the result and the
//! board. Half of them do so in the editor. Their pages ask for news throughout, and the director watches the room and
//! rejudges a problem.

use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{Instant, sleep_until};

use crate::contest::Waits;
use crate::open_pages::{REFRESH, STATUS};
use crate::server::{Connection, Server};
use crate::{library, programs, scores, support::monocycle};

const MINUTE: Duration = Duration::from_secs(60);
const RELOAD_SPREAD: Duration = Duration::from_millis(1500);
/// Of those who use the editor, one in so many has not used it before, and fetches Python while waiting.
const ONE_NEWCOMER_IN: usize = 10;
const EDITOR_FILES: [&str; 4] = ["pyodide.asm.wasm", "python_stdlib.zip", "worker.js", "editor.js"];
/// Each with the test that is played.
const PROBLEMS: [(&str, &str); 6] = [
    ("monocycle", "small"),
    ("icosahedron", "small"),
    ("sum", "small"),
    ("total", "small"),
    ("tour", "t0"),
    ("fixed0", "t0"),
];

#[derive(Default)]
struct Day {
    editor_version: String,
    logins: Waits,
    reloads: Waits,
    pages: Waits,
    news: Waits,
    takes: Waits,
    uploads: Waits,
    room: Waits,
}

/// A contestant's open page.
struct Tab<'a> {
    connection: Connection,
    day: &'a Day,
    asks_at: Instant,
    digest: String,
}

pub async fn run(contestants: usize) {
    let server = Server::start(&[]);
    library::import_all(&server);
    library::import(&server, "fixed", 0..1, 50, "yes");
    scores::import_problem(&server);
    for slug in ["sum", "total"] {
        programs::import(&server, slug, "cpp", "checker = 'check.cpp'", "");
    }
    let roster: String = (0..contestants).map(|number| format!("c{number}\n")).collect();
    let slips = server.run("user import -", &format!("login\n{roster}"));
    server.run("user add director --role admin", "");
    let token = server.run("user token director", "");
    let problems = PROBLEMS.map(|(slug, _)| slug);
    // Each of the two generators makes an input for everyone, and a quarter more.
    server.announce_round(&problems, 2 * (contestants + contestants / 4)).await;
    let opening = MINUTE + Duration::from_secs(5);
    let start = Instant::now() + opening;
    server.open_round(opening, &problems);

    let page = Connection::open(&server.address, None).await.unwrap().ask("GET", "/problems/p0", "").await.unwrap();
    let editor_version = page.split("/editor/").nth(1).and_then(|rest| rest.split('/').next()).unwrap().to_owned();
    let day = Day { editor_version, ..Day::default() };
    let cpu_before = server.cpu_time();
    let play = |(number, slip)| day.play(&server.address, number, slip, start);
    tokio::join!(join_all(slips.lines().skip(1).enumerate().map(play)), day.direct(&server, token.trim(), start));

    println!("| Request | Sent | Errors | p99 |");
    println!("|---|--:|--:|--:|");
    for (name, waits) in [
        ("Logging in, with the front page", &day.logins),
        ("The contest's page, reloaded at the start", &day.reloads),
        ("Statements, the editor, results and the board", &day.pages),
        ("News", &day.news),
        ("Taking and downloading an input", &day.takes),
        ("Uploading", &day.uploads),
        ("The director's room", &day.room),
    ] {
        println!("| {name} | {} | {} | {} |", waits.count(), waits.failed.get(), waits.p99_text());
    }
    let cpu = (server.cpu_time() - cpu_before) / contestants as u32;
    println!(
        "\n{contestants} contestants: {cpu:.1?} of processor time each, and {} at the peak.",
        server.peak_memory()
    );
}

impl Day {
    async fn play(&self, address: &str, number: usize, slip: &str, start: Instant) -> Option<()> {
        let mut rng = fastrand::Rng::with_seed(number as u64);
        let arrives_at = start - MINUTE + (MINUTE - Duration::from_secs(2)).mul_f64(rng.f64());
        sleep_until(arrives_at).await;
        let log_in = async {
            let mut connection = Connection::open(address, None).await?;
            connection.log_in(slip.split(',').next()?, slip.rsplit(',').next()?).await?;
            connection.browse("/").await?;
            connection.browse("/contests/round").await.map(|()| connection)
        };
        let connection = self.logins.time(arrives_at, log_in).await?;
        let mut tab = Tab { connection, day: self, asks_at: arrives_at + REFRESH, digest: String::new() };

        let uses_editor = rng.bool();
        if uses_editor && rng.usize(..ONE_NEWCOMER_IN) == 0 {
            for name in EDITOR_FILES {
                tab.read(&format!("/editor/{}/{name}", self.editor_version)).await?;
            }
        }

        let reloads_at = start + Duration::from_millis(200) + RELOAD_SPREAD.mul_f64(rng.f64());
        tab.wait_until(reloads_at).await?;
        self.reloads.time(reloads_at, tab.connection.browse("/contests/round")).await?;

        tab.wait_until(start + MINUTE.mul_f64(rng.f64())).await?;
        let (problem, test) = PROBLEMS[number % PROBLEMS.len()];
        tab.read(&format!("/contests/round/problems/{problem}")).await?;
        if uses_editor {
            tab.read(&format!("/api/v1/contests/round/problems/{problem}")).await?;
            tab.read("/api/v1/submissions").await?;
            tab.read("/api/v1/me").await?;
        }
        let attempt = self.takes.time(Instant::now(), tab.connection.take_test(problem, test)).await?;
        let answer = answer(problem, &attempt.input, number);
        let upload = async {
            if uses_editor {
                let source = format!("# by c{number}\n{}", "print(sum(map(int, input().split())))\n".repeat(20));
                let files = [("answer", "small.out", answer.as_bytes()), ("source", "main.py", source.as_bytes())];
                tab.connection.send_files(&attempt.upload_path, &files).await
            } else {
                tab.connection.ask("POST", &attempt.upload_path, &answer).await
            }
        };
        let report = self.uploads.time(Instant::now(), upload).await?;
        tab.read(serde_json::from_str::<serde_json::Value>(&report).ok()?["url"].as_str()?).await?;
        tab.read("/contests/round/scoreboard").await?;
        tab.wait_until(start + MINUTE).await
    }

    /// The rejudge, half way through, solves each input of The Monocycle again and finds nothing to change.
    async fn direct(&self, server: &Server, token: &str, start: Instant) {
        let watch = async {
            let mut due = start;
            while due < start + MINUTE {
                sleep_until(due).await;
                let view = async {
                    Connection::open(&server.address, Some(token)).await?.browse("/staff/contests/round").await
                };
                self.room.time(due, view).await;
                due += REFRESH;
            }
        };
        let rejudge = async {
            sleep_until(start + MINUTE / 2).await;
            let ran = tokio::process::Command::from(server.command("rejudge monocycle")).output().await.unwrap();
            assert!(ran.status.success());
        };
        tokio::join!(watch, rejudge);
    }
}

impl Tab<'_> {
    /// The page asks for news meanwhile.
    async fn wait_until(&mut self, moment: Instant) -> Option<()> {
        while self.asks_at < moment {
            sleep_until(self.asks_at).await;
            let path = format!("{STATUS}?seen={}", self.digest);
            let bar = self.day.news.time(Instant::now(), self.connection.ask("GET", &path, "")).await?;
            if let Some((digest, _)) = bar.split_once("data-digest=\"").and_then(|(_, rest)| rest.split_once('"')) {
                self.digest = digest.to_owned();
            }
            self.asks_at += REFRESH;
        }
        sleep_until(moment).await;
        Some(())
    }

    async fn read(&mut self, path: &str) -> Option<()> {
        self.day.pages.time(Instant::now(), self.connection.browse(path)).await
    }
}

/// The answers to Triangle Trip are wrong, and the others right.
fn answer(problem: &str, input: &str, number: usize) -> String {
    match problem {
        "monocycle" => monocycle::output(&monocycle::grids(input), "none"),
        "icosahedron" => "7\n".repeat(input.lines().count()),
        "tour" => format!("length {}", 100_000 + number),
        "fixed0" => "yes".into(),
        _ => programs::sums(input),
    }
}

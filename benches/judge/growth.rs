//! Times pages, routes and commands on a site of the usual size, and on one with ten times as much of everything.

use std::io::{Cursor, Write};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::library;
use crate::server::{Connection, Server};

const ENTRANTS: usize = 1000;
const MOST_VIEWS: usize = 21;
const TIME_FOR_VIEWS: Duration = Duration::from_millis(300);
const PUPILS_PAGES: [&str; 19] = [
    "/",
    "/account",
    "/problems/p0",
    "/problems/spare0",
    "/problems/spare0/inputs.zip",
    "/contests/round",
    "/contests/round/status",
    "/contests/round/questions",
    "/contests/round/scoreboard",
    "/contests/round/problems/played0",
    "/contests/round/problems/wide0",
    "/api/v1/me",
    "/api/v1/contests",
    "/api/v1/contests/round",
    "/api/v1/contests/round/problems/wide0",
    "/api/v1/contests/round/scoreboard",
    "/api/v1/problems",
    "/api/v1/problems/spare0",
    "/api/v1/submissions",
];
const STAFF_PAGES: [&str; 29] = [
    "/staff",
    "/staff/practice",
    "/staff/submissions",
    "/staff/hints",
    "/staff/users",
    "/staff/users/space",
    "/staff/site",
    "/staff/groups",
    "/staff/groups/1",
    "/staff/groups/1/people",
    "/staff/groups/1/marks",
    "/staff/groups/1/marks.csv",
    "/staff/groups/1/marks.xlsx",
    "/staff/groups/1/marks/1/1",
    "/staff/problems",
    "/staff/problems/wide0",
    "/staff/problems/wide0/folder.zip",
    "/staff/round",
    "/staff/contests",
    "/staff/contests/round",
    "/staff/contests/round/entrants/c0",
    "/staff/contests/round/questions",
    "/staff/contests/round/repairs",
    "/staff/contests/round/results",
    "/staff/contests/round/results.csv",
    "/staff/contests/round/sources",
    "/staff/contests/round/sources.zip",
    "/staff/grid.csv?contest=round",
    "/staff/contests/round/archive.zip",
];
const COMMANDS: [&str; 15] = [
    "user list",
    "group list",
    "group marks hall",
    "contest results round",
    "contest extend round 5m",
    "tests list wide0",
    "verify ./wide/wide0",
    "import ./wide/wide0",
    "rejudge played0",
    "space",
    "check",
    "backup copy.db",
    "compact",
    "problem delete spare0 --confirm spare0",
    "user erase c5 --yes",
];

type Times = Vec<(String, Duration)>;

pub async fn run() {
    let usual = times_at(1).await;
    let tenfold = times_at(10).await;
    let mut rows: Vec<_> = usual.into_iter().zip(tenfold).collect();
    rows.sort_by_key(|(_, (_, tenfold))| std::cmp::Reverse(*tenfold));
    println!("\n| Request or command | At the usual size | At ten times that | Ratio |");
    println!("|---|--:|--:|--:|");
    for ((name, usual), (_, tenfold)) in rows {
        println!("| `{name}` | {usual:.1?} | {tenfold:.1?} | {:.1} |", tenfold.div_duration_f64(usual));
    }
}

async fn times_at(scale: usize) -> Times {
    let server = Server::start(&[]);
    let tests = 200 * scale;
    fill(&server, scale, tests).await;
    let mut times = Times::new();

    let mut pupil = Connection::open(&server.address, Some("0")).await.unwrap();
    let zip = answers(tests);
    let files = [("answer", "answers.zip", &zip[..])];
    for path in ["/api/v1/contests/round/problems/wide0/submissions", "/api/v1/problems/spare0/submissions"] {
        let began = Instant::now();
        let batch: Value = serde_json::from_str(&pupil.send_files(path, &files).await.expect(path)).unwrap();
        times.push((format!("POST {path}"), began.elapsed()));
        times.push((format!("The result of {path}"), median_view(&server, "0", batch["url"].as_str().unwrap()).await));
    }
    for (token, paths) in [("0", &PUPILS_PAGES[..]), ("1", &STAFF_PAGES[..])] {
        for path in paths {
            times.push((path.to_string(), median_view(&server, token, path).await));
        }
    }
    println!("At {scale} times the size, the server's memory peaked at {}.", server.peak_memory());
    for command in COMMANDS {
        let began = Instant::now();
        server.run(command, "");
        times.push((command.into(), began.elapsed()));
    }
    times
}

/// The round always has the same entrants, so that its uploads grow tenfold with its problems.
async fn fill(server: &Server, scale: usize, tests: usize) {
    library::import(server, "p", 0..70 * scale, 20, "yes");
    library::import(server, "played", 0..5 * scale, 2, "yes");
    library::import(server, "wide", 0..1, tests, "yes");
    library::import(server, "spare", 0..1, tests, "yes");
    server.add_contestants(ENTRANTS * scale).await;
    let roster = String::from_iter((0..ENTRANTS).map(|number| format!("c{number},Contestant {number},hall\n")));
    server.run("user import -", &format!("login,name,group\n{roster}"));

    let played: Vec<_> = (0..5 * scale).map(|number| format!("played{number}")).collect();
    let problems = [&played[..], &["wide0".into()]].concat();
    #[expect(clippy::disallowed_methods, reason = "the server under load runs on the real clock")]
    let start = jiff::Timestamp::now();
    let file = format!("slug = 'round'\ntitle = 'Round'\nstart = '{start}'\nduration = '1h'\nproblems = {problems:?}");
    server.run("contest apply -", &(file + "\ngroups = ['hall']\nattempts = 3"));
    let mut pupil = Connection::open(&server.address, Some("0")).await.unwrap();
    for problem in &played {
        for (test, answer) in [("t0", "yes"), ("t1", "no")] {
            let attempt = pupil.take_test(problem, test).await.unwrap();
            pupil.ask("POST", &attempt.upload_path, answer).await.unwrap();
        }
    }
    server.copy_play_to_everyone().await;
    server.run("user role c1 admin", "");
}

fn answers(tests: usize) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for test in 0..tests {
        zip.start_file(format!("t{test}.out"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(b"yes").unwrap();
    }
    zip.finish().unwrap().into_inner()
}

async fn median_view(server: &Server, token: &str, path: &str) -> Duration {
    let mut reader = Connection::open(&server.address, Some(token)).await.unwrap();
    let mut waits = Vec::<Duration>::new();
    while waits.len() < MOST_VIEWS && waits.iter().sum::<Duration>() < TIME_FOR_VIEWS {
        let began = Instant::now();
        reader.browse(path).await.expect(path);
        waits.push(began.elapsed());
    }
    waits.sort();
    waits[waits.len() / 2]
}

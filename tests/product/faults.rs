//! Crashes, signals, a locked, full or moved database, and starts at once.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::support::package::zip;
use crate::support::{Folder, Site, assert_has, contest, generate, wait_until};

pub const SUBMIT: &str = "/api/v1/problems/icosahedron/tests/small/submissions";

/// A request with all but its last byte sent.
pub fn begin_upload(site: &Site, path: &str, headers: &str, body: &str) -> TcpStream {
    let mut stream = site.connect();
    write!(stream, "POST {path} HTTP/1.1\r\nHost: x\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len() + 1)
        .unwrap();
    stream
}

/// A practice upload that the server has begun to read, and that lacks its last byte.
pub fn stall_upload(site: &Site) -> TcpStream {
    let mut stream = begin_upload(site, SUBMIT, "Expect: 100-continue\r\n", "7");
    stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    stream
}

/// Sends the last byte, and returns the reply's status line.
pub fn finish_upload(mut stream: TcpStream) -> String {
    stream.write_all(b"\n").unwrap();
    let mut status = String::new();
    BufReader::new(stream).read_line(&mut status).unwrap();
    status
}

/// The seed that every generated test has.
fn only_seed(site: &Site) -> String {
    let listed = site.run("tests list monocycle") + &site.run("tests list icosahedron");
    let seeds: std::collections::BTreeSet<_> =
        listed.lines().filter_map(|line| Some(line.split_once("--seed ")?.1)).collect();
    let [seed] = Vec::from_iter(seeds)[..] else { panic!("{listed}") };
    seed.to_owned()
}

/// At how many moments a test of `kill -9` kills.
pub fn kill_count() -> u64 {
    std::env::var("OUTJUDGE_TEST_KILLS").map_or(5, |kills| kills.parse().unwrap())
}

#[test]
fn what_was_acknowledged_survives_kill_9_and_a_reseed_is_all_or_nothing() {
    let (folder, mut rng) = (Arc::new(Folder::new()), fastrand::Rng::with_seed(9));
    let mut acknowledged = Vec::new();
    let mut possible_seeds = Vec::new();
    let kills = kill_count();
    for round in 0..=kills {
        let mut site = Site::in_folder(Arc::clone(&folder), "--no-rate-limit");
        for (url, upload) in acknowledged.drain(..) {
            assert_eq!(site.page(&format!("{url}/answer")), upload);
        }
        assert_has(&site.run("check"), "ok");
        let seed = only_seed(&site);
        assert!(round == 0 || possible_seeds.contains(&seed), "{seed} is not among {possible_seeds:?}");
        assert_eq!(site.input("icosahedron", "far"), generate(&format!("icosahedron far --seed {seed}")));
        if round == kills {
            break;
        }

        let new_seed = (round + 100).to_string();
        let mut reseed =
            folder.command(&format!("reseed --force --seed {new_seed}")).stdout(Stdio::null()).spawn().unwrap();
        let client = crate::support::Client::clone(&site);
        let replies = AtomicUsize::new(0);
        let upload = |who: usize| {
            let sent = (0..).map_while(|number| {
                let upload = format!("{round} {who} {number}\n").repeat(1 + number % 7 * 900);
                let report: serde_json::Value =
                    client.request(reqwest::Method::POST, SUBMIT).body(upload.clone()).send().ok()?.json().ok()?;
                replies.fetch_add(1, Relaxed);
                Some((report["url"].as_str().unwrap_or_else(|| panic!("{report}")).to_owned(), upload))
            });
            sent.collect::<Vec<_>>()
        };
        std::thread::scope(|scope| {
            let uploaders = [0, 1, 2, 3].map(|who| scope.spawn(move || upload(who)));
            // The first reseed runs to its end among the uploads. The others are cut off wherever they are.
            let has_reseeded = round == 0 && reseed.wait().unwrap().success();
            let kill_at = rng.usize(1..200);
            wait_until(|| replies.load(Relaxed) >= kill_at || uploaders.iter().any(|uploader| uploader.is_finished()));
            site.server.kill().and(reseed.kill()).and(reseed.wait()).unwrap();
            acknowledged.extend(uploaders.into_iter().flat_map(|uploader| uploader.join().unwrap()));
            assert!(acknowledged.len() >= kill_at);
            assert_eq!(has_reseeded, round == 0);
            possible_seeds = if has_reseeded { vec![new_seed] } else { vec![seed, new_seed] };
        });
    }
}

#[test]
#[cfg(unix)]
fn a_signal_lets_the_request_in_hand_finish() {
    use rustix::process::{Pid, Signal, kill_process};
    for signal in [Signal::TERM, Signal::INT] {
        let mut site = Site::new();
        let stream = stall_upload(&site);
        kill_process(Pid::from_child(&site.server), signal).unwrap();
        wait_until(|| site.folder.read("log").contains("finishing the requests in hand"));
        assert_has(&finish_upload(stream), "201 Created");
        assert!(site.server.wait().unwrap().success());
        assert!(!site.folder.path("outjudge.db-wal").exists());
    }
}

/// Holds the database's write lock, as another process might, until dropped.
pub struct Lock(#[expect(dead_code, reason = "held for its drop")] sqlx::SqliteConnection);

pub fn lock(folder: &Folder) -> Lock {
    use sqlx::Connection;
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let mut db = sqlx::SqliteConnection::connect(folder.path("outjudge.db").to_str().unwrap()).await.unwrap();
        sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut db).await.unwrap();
        Lock(db)
    })
}

#[test]
fn a_locked_database_gives_503_and_no_verdict_until_it_is_free() {
    let site = Site::new();
    let held = lock(&site.folder);
    let refused = site.post(SUBMIT, "7").is(503);
    assert_eq!((refused.header("retry-after"), &refused.json()["error"]["code"]), ("5", &"unavailable".into()));
    site.page("/problems/monocycle");
    site.post("/api/v1/problems/icosahedron/submissions", zip(&[("small.out", "7"), ("notes", "")])).is(503);
    drop(held);
    site.post(SUBMIT, "7").is(201);
    assert_eq!(kept(&site), 1);
}

fn kept(site: &Site) -> usize {
    site.account("sam", "setter").page("/staff/submissions").matches("/answer\"").count()
}

#[test]
#[cfg(unix)]
fn nothing_is_acknowledged_into_a_database_that_was_replaced() {
    let site = Site::new();
    site.run("backup copy.db");
    std::fs::rename(site.folder.path("copy.db"), site.folder.path("outjudge.db")).unwrap();
    site.post(SUBMIT, "7").is(503);
}

#[test]
fn an_upload_is_kept_though_its_sender_closes_at_once() {
    let site = Site::new();
    for number in 0..10 {
        let mut stream = begin_upload(&site, SUBMIT, "", &number.to_string());
        stream.write_all(b"\n").and_then(|()| stream.shutdown(std::net::Shutdown::Write)).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    assert_eq!(kept(&site), 10);
}

#[test]
fn an_upload_that_arrived_in_time_counts_though_it_waits_past_the_end_and_its_sender_leaves() {
    let (site, [ada]) = contest::start("", ["ada"]);
    let (attempt, token) = (ada.take("icosahedron", "small"), site.run("user token ada"));
    let held = lock(&site.folder);
    let path = format!("/api/v1/attempts/{}/submissions", attempt.id);
    let mut stream =
        begin_upload(&site, &path, &format!("Authorization: Bearer {}\r\n", token.trim()), &attempt.right_answer());
    stream.write_all(b"\n").unwrap();
    site.wait_for_first_upload();
    drop(stream);
    site.set_clock("12:00:02");
    drop(held);
    assert_eq!(ada.send(&attempt, attempt.right_answer() + "\n").is(200).json()["verdict"], "accepted");
}

/// A limit on the size of its files stands in for the disk, and is lifted while the server runs.
#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_gives_503_and_the_server_recovers_by_itself() {
    use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
    let site = Site::new();
    let usual = getrlimit(Resource::Fsize);
    let limit = |current| {
        prlimit(Some(Pid::from_child(&site.server)), Resource::Fsize, Rlimit { current, ..usual }).unwrap();
    };
    let mut rng = fastrand::Rng::with_seed(10);
    let mut noise = |size| std::iter::repeat_with(|| rng.alphanumeric()).take(size).collect::<String>();
    limit(Some(600_000));
    let replies: Vec<_> = (0..40).map(|_| site.post(SUBMIT, noise(50_000))).collect();
    assert_eq!(replies.iter().map(|reply| reply.status).collect::<std::collections::BTreeSet<_>>(), [201, 503].into());
    site.post(SUBMIT, noise(1_000_000)).is(503);
    limit(Some(0));
    assert_eq!(site.input("monocycle", "large"), generate("monocycle large"));
    wait_until(|| site.get("/healthz").status == 503);
    limit(usual.current);
    wait_until(|| site.get("/healthz").status == 200);
    site.post(SUBMIT, noise(50_000)).is(201);
    let acknowledged: Vec<_> = replies.iter().filter(|reply| reply.status == 201).collect();
    acknowledged.iter().for_each(|reply| drop(site.page(reply.json()["url"].as_str().unwrap())));
    assert_eq!(kept(&site), acknowledged.len() + 1);
    site.run("check");
}

#[test]
fn first_starts_at_once_agree() {
    for _ in 0..3 {
        let folder = Arc::new(Folder::new());
        let sites = std::thread::scope(|scope| {
            [(); 3]
                .map(|()| scope.spawn(|| Site::in_folder(Arc::clone(&folder), "")))
                .map(|start| start.join().unwrap())
        });
        assert!(
            sites.iter().all(|site| site.get("/api/v1/problems").json()["problems"][1]["tests"][3]["revision"] == 1)
        );
    }
}

/// `kill -9` leaves the system's cache intact, so only the order of the calls shows that a power cut would lose nothing.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs strace"]
fn an_upload_is_synced_before_its_reply() {
    let folder = Arc::new(Folder::new());
    let mut traced = std::process::Command::new("strace");
    traced.args(["-D", "-f", "-y", "-s", "20", "-o", "trace", "-e", "trace=fsync,fdatasync,pwrite64,writev,recvfrom"]);
    traced.args([env!("CARGO_BIN_EXE_outjudge"), "serve", "--listen", "127.0.0.1:0"]).current_dir(folder.path(""));
    let site = Site::served_by(traced, folder);
    site.submit("icosahedron", "sample", site.right_answer("icosahedron", "sample"));
    wait_until(|| site.folder.read("trace").contains("HTTP/1.1 201"));

    let trace = site.folder.read("trace");
    let (_, from_request) = trace.split_once("POST /api").unwrap();
    let (until_reply, _) = from_request.split_once("HTTP/1.1 201").unwrap();
    let last_on_the_log = until_reply.lines().rfind(|call| call.contains("outjudge.db-wal>")).unwrap();
    assert!(last_on_the_log.contains("sync("), "{until_reply}");
    let has_returned = |call: &str| call.contains("sync") && call.ends_with("= 0");
    assert!(until_reply[until_reply.rfind(last_on_the_log).unwrap()..].lines().any(has_returned), "{until_reply}");
}

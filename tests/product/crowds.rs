//! Large, stalled and endless requests, and what they may take.

use std::io::{Read, Write};
use std::sync::Arc;

use crate::faults::{SUBMIT, finish_upload, stall_upload};
use crate::support::package::zip;
use crate::support::{Folder, Site, assert_has, contest};

#[cfg(target_os = "linux")]
fn site_within_512_mb() -> Site {
    let folder = Arc::new(Folder::new());
    let mut command = folder.command_within("-v 500000", "serve --listen 127.0.0.1:0");
    // Each thread's stack counts against the cap, and their number follows the machine's cores.
    command.env("TOKIO_WORKER_THREADS", "2");
    Site::served_by(command, folder)
}

#[test]
#[cfg(target_os = "linux")]
fn the_largest_uploads_are_graded_within_512_mb() {
    let site = site_within_512_mb();
    let mut rng = fastrand::Rng::with_seed(11);
    let noise: Vec<_> = std::iter::repeat_with(|| rng.alphanumeric() as u8).take(32 << 20).collect();
    std::thread::scope(|threads| {
        for skipped in 0..6 {
            let (site, noise) = (&site, &noise);
            threads.spawn(move || site.post(SUBMIT, &noise[skipped..]).is(201));
        }
    });
}

#[test]
fn anonymous_uploads_have_a_budget_and_accounts_do_not() {
    let site = Site::with("--anonymous-budget 10KiB");
    assert_eq!((0..6).map(|_| site.post(SUBMIT, "7").status).collect::<Vec<_>>(), [201, 201, 201, 201, 507, 507]);
    site.account("ada", "contestant").post(SUBMIT, "7").is(201);
}

#[test]
fn stalled_and_endless_uploads_hold_up_nobody() {
    let site = Site::with("--max-upload 1MiB --no-rate-limit");
    let stalled: Vec<_> = (0..300).map(|_| stall_upload(&site)).collect();
    let mut endless = site.connect();
    let head = format!("POST {SUBMIT} HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nffffffff\r\n");
    endless.write_all((head + &"7".repeat((1 << 20) + 1)).as_bytes()).unwrap();
    let mut status = [0; "HTTP/1.1 413".len()];
    endless.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 413");
    site.post(SUBMIT, "7").is(201);
    // Had the others waited for these, the server would have cut these off as stalled.
    for stream in stalled {
        assert_has(&finish_upload(stream), "201 Created");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn slow_readers_stalled_forms_and_bytes_that_are_not_text_stay_within_512_mb() {
    let site = site_within_512_mb();
    let url = site.submit("icosahedron", "small", vec![b'7'; 32 << 20])["url"].as_str().unwrap().to_owned();
    let send = |text: &str| {
        let mut stream = site.connect();
        stream.write_all(text.as_bytes()).map(|()| stream).unwrap()
    };
    let readers: Vec<_> = (0..20).map(|_| send(&format!("GET {url}/answer HTTP/1.1\r\nHost: x\r\n\r\n"))).collect();
    let part = format!("--b\r\nContent-Disposition: form-data; name=\"answer\"\r\n\r\n{}\r\n", "7".repeat(60_000));
    let head = "Host: x\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: 20000000";
    let form = format!("POST {SUBMIT} HTTP/1.1\r\n{head}\r\n\r\n{}", part.repeat(190));
    let _stalled: Vec<_> = (0..30).map(|_| send(&form)).collect();
    let not_text = ["Case #1\u{a0}\n".as_bytes(), &vec![0xe9; 32_000_000]].concat();
    assert_eq!(site.submit("monocycle", "small", not_text)["verdict"], "rejected");
    drop(readers);
    assert_eq!(site.get(&format!("{url}/answer")).bytes.len(), 32 << 20);
}

#[test]
fn only_so_many_large_anonymous_uploads_wait_at_once() {
    let site = Site::new();
    let begin = |path: &str, headers: &str| {
        let mut stream = site.connect();
        let head = format!("Host: x\r\n{headers}Expect: 100-continue\r\nContent-Length: 2000000");
        let mut status = [0; "HTTP/1.1 100".len()];
        write!(stream, "POST {path} HTTP/1.1\r\n{head}\r\n\r\n").and_then(|()| stream.read_exact(&mut status)).unwrap();
        (stream, String::from_utf8_lossy(&status[9..]).into_owned())
    };
    let waiting: Vec<_> = (0..64).map(|_| begin(SUBMIT, "")).collect();
    assert!(waiting.iter().all(|(_, status)| status == "100"));
    assert_eq!(begin(SUBMIT, "").1, "503");
    site.post(SUBMIT, "7").is(201);
    site.account("ada", "contestant").post(SUBMIT, "7".repeat(2_000_000)).is(201);

    let (mut bogus, mut reply) = (begin("/api/v1/attempts/1/submissions", "Authorization: x\r\n"), String::new());
    bogus.0.read_to_string(&mut reply).unwrap();
    assert_has(&reply, "unauthorized");
}

#[test]
fn a_list_of_files_counts_against_the_anonymous_budget() {
    let site = Site::with("--anonymous-budget 20KiB");
    let names = (0..1000).map(|number| format!("stray{number}x.out")).chain(["small.out".into()]);
    let files = zip(&names.map(|name| (name, "7")).collect::<Vec<_>>());
    site.post("/api/v1/problems/icosahedron/submissions", files).is(507);
}

#[test]
fn a_quick_upload_does_not_overtake_its_senders_earlier_slow_one() {
    let (site, [ada]) = contest::start("", ["ada"]);
    let (attempt, token) = (ada.take("icosahedron", "small"), site.run("user token ada"));
    let path = format!("/api/v1/attempts/{}/submissions", attempt.id);
    let padded = zip(&[("answer.txt", &*(attempt.right_answer() + &" ".repeat(30 << 20)))]);
    let mut slow = site.connect();
    let head = format!("Host: x\r\nAuthorization: Bearer {}\r\nContent-Length: {}", token.trim(), padded.len());
    write!(slow, "POST {path} HTTP/1.1\r\n{head}\r\n\r\n").and_then(|()| slow.write_all(&padded)).unwrap();
    site.wait_for_first_upload();
    ada.send(&attempt, "7").is(409);
    assert_eq!(site.board(), ["1 ada 20 0 0"]);
}

#[test]
fn slow_readers_hold_up_no_account() {
    let site = Site::new();
    let (ada, token) = (site.account("ada", "contestant"), site.run("user token ada"));
    let url = site.submit("icosahedron", "small", vec![b'7'; 30 << 20])["url"].as_str().unwrap().to_owned();
    let begin = |headers: String| {
        let mut stream = site.connect();
        write!(stream, "GET {url}/answer HTTP/1.1\r\nHost: x\r\n{headers}\r\n").unwrap();
        stream.read_exact(&mut [0; 100]).map(|()| stream).unwrap()
    };
    let slow = [String::new(), format!("Authorization: Bearer {}\r\n", token.trim())].map(begin);
    assert_eq!(ada.get(&format!("{url}/answer")).bytes.len(), 30 << 20);
    // Had it waited for them, they would have been cut off as stalled.
    for stream in slow {
        assert_eq!(std::io::copy(&mut stream.take(30 << 20), &mut std::io::sink()).unwrap(), 30 << 20);
    }
}

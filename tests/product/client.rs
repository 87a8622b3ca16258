//! `login`, `submit` and `logout`, against a running judge.

use std::os::unix::fs::PermissionsExt;
use std::sync::atomic::Ordering;

use crate::support::programs::{MISTAKE, SOLVER, SUBTRACTS, start_round};
use crate::support::relay::Relay;
use crate::support::{Folder, Ran, Site, assert_has};

const SAVED_LOGIN: &str = "config/outjudge/login.toml";
const SECOND_TEST: &str = "[[tests]]\nname = 'more'\npoints = 50\ngenerator = 'gen.sh {seed}'\n";

/// The computer of a contestant who has logged in at `url`. Both of its bad programs pass the sample, of two cases.
fn computer(site: &Site, login: &str, url: &str) -> Folder {
    let folder = Folder::new();
    folder.write("solve.sh", SOLVER);
    folder.write("minus.sh", SUBTRACTS);
    folder.write("later.sh", "read n\nwhile read a b; do echo $((n == 2 ? a + b : a - b)); done\n");
    folder.write(
        "crash.sh",
        "read n\n[ $n = 2 ] || { echo Oops >&2; exit 3; }\nwhile read a b; do echo $((a + b)); done\n",
    );
    folder.pipe(&format!("login {url}"), site.run(&format!("user token {login}"))).ok();
    folder
}

fn round(rules: &str) -> (Site, Folder) {
    let site = Site::new();
    site.folder.sum_problem("", &format!("{SECOND_TEST}{MISTAKE}"), &[]);
    start_round(&site, rules, ["ada"]);
    let ada = computer(&site, "ada", &site.origin);
    (site, ada)
}

fn scored_attempts(site: &Site) -> i64 {
    site.folder.count("SELECT count(*) FROM attempts a JOIN tests t ON t.id = test_id WHERE name != 'sample'")
}

#[test]
fn a_login_is_kept_privately_for_its_judge_alone_until_logout() {
    let (site, other) = (Site::new(), Site::new());
    let password = site.run("user add ada");
    let ada = Folder::new();
    let submit = format!("submit icosahedron --test small -- {} solve icosahedron -", env!("CARGO_BIN_EXE_outjudge"));
    ada.run(&submit).fails(2, "outjudge login URL");
    let log_in = format!("login {}/problems/monocycle", &site.origin["http://".len()..]);
    ada.pipe(&log_in, "ada\nguess\n").fails(2, "password");
    assert_has(&ada.pipe(&log_in, format!("ada\r\n{}\r\n", password.trim())).err, "as ada");
    assert_eq!(ada.path(SAVED_LOGIN).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let submitted = ada.run(&submit);
    assert!(submitted.err.starts_with(&format!("Sending as ada to {}.", site.origin)), "{submitted:?}");
    assert_has(&submitted.ok(), "[1/1] small: Accepted");

    // The other judge would refuse a token that it does not know.
    let elsewhere = Ran::from(ada.command(&submit).env("OUTJUDGE_URL", &other.origin).output().unwrap());
    assert_has(&elsewhere.err, "counts for nobody");
    elsewhere.ok();

    let mut log_in = ada.command(&format!("login {}", other.origin));
    log_in.env("OUTJUDGE_URL", &site.origin).env("OUTJUDGE_TOKEN", "for the first judge");
    Ran::from(log_in.output().unwrap()).fails(2, "give a login");

    let saved = ada.read(SAVED_LOGIN);
    ada.run("logout").ok();
    assert!(!ada.path(SAVED_LOGIN).exists() && !ada.path("outjudge.db").exists());
    ada.write(SAVED_LOGIN, saved);
    ada.run(&submit).fails(2, &format!("Run: outjudge login {}", site.origin));
}

#[test]
fn a_failed_sample_costs_no_attempt_and_a_wrong_answer_gets_its_hint() {
    let (site, ada) = round("attempts = 2\nfeedback = 'full'");
    ada.run("submit sum -- sh solve.sh").fails(2, "add --contest");
    ada.run("submit sum --contest round --test mian -- sh solve.sh").fails(2, "sample, main, more");
    for _ in 0..3 {
        ada.run("submit sum --contest round -- sh minus.sh").fails(1, "no attempt is lost");
    }
    assert_eq!(scored_attempts(&site), 0);

    let wrong = ada.run("submit sum --contest round --test main -- sh later.sh");
    assert_has(&wrong.out, "[1/1] main: Wrong answer (1h 59m");
    assert_has(&wrong.out, "Hint: Mind the <sign>.");
    assert_has(&wrong.out, "Tries left: 1");
    wrong.fails(1, "0 of 1 accepted");
    ada.run("submit sum --contest round --test main -- sh later.sh").fails(1, "no try was used");
    assert_eq!(ada.read("outjudge-round-sum/main.in").lines().count(), 13);
    assert_eq!(ada.read("outjudge-round-sum/main.out").lines().count(), 12);

    assert_has(&ada.run("submit sum --contest round -- sh solve.sh").ok(), "[2/2] more: Accepted, 50 points");
    assert_has(&ada.run("submit sum --contest round -- sh solve.sh").err, "Nothing else is left");
    assert_eq!(scored_attempts(&site), 3);
}

#[test]
fn whatever_leaves_a_timer_running_starts_no_other() {
    let (site, ada) = round("timer = '5m'");
    ada.run("submit sum --contest round --skip-samples -- ./slove").fails(2, "cannot run ./slove");
    assert_eq!(scored_attempts(&site), 0);
    for (program, said) in [("sh crash.sh", "Oops"), ("true", "Not graded")] {
        let stopped = ada.run(&format!("submit sum --contest round --skip-samples -- {program}"));
        assert_has(&stopped.out, said);
        stopped.fails(1, "This one has 4m");
        assert_eq!(scored_attempts(&site), 1);
    }
    ada.run("submit sum --contest round -- sh solve.sh").ok();
    assert_eq!((site.board(), scored_attempts(&site)), (vec!["1 ada 150 1 0".into()], 2));
}

#[test]
fn a_second_run_begins_with_the_open_attempt_and_repeats_no_hidden_verdict() {
    let (site, ada) = round("feedback = 'none'");
    ada.run("submit sum --contest round --test more -- sh crash.sh").fails(1, "0 of 1");
    assert_has(&ada.run("submit sum --contest round -- sh solve.sh").out, "[1/2] more");
    ada.run("submit sum --contest round -- sh solve.sh").fails(1, "still to come: main, more");
    assert_eq!(scored_attempts(&site), 2);
}

#[test]
fn tests_that_share_a_verdict_go_up_together_with_the_source() {
    let (site, ada) = round("one_verdict = true\nsource = 'required'");
    ada.run("submit sum --contest round -- cat").fails(2, "--source");
    assert_eq!(site.folder.count("SELECT count(*) FROM attempts"), 0);
    assert_has(&ada.run("submit sum --contest round -- sh later.sh").out, "[1/1] main, more: Wrong answer");
    assert_has(&ada.run("submit sum --contest round --test more -- sh solve.sh").ok(), "Accepted, 150 points");
    assert_eq!(site.folder.count("SELECT count(*) FROM submissions WHERE source_name = 'solve.sh'"), 1);
}

#[test]
fn a_cooldown_is_waited_out_unless_the_contest_ends_first() {
    let (site, ada) = round("cooldown = '1s'");
    ada.run("submit sum --contest round --test main -- sh later.sh").fails(1, "0 of 1");
    let log = std::fs::File::create(ada.path("log")).unwrap();
    let mut submit = ada.command("submit sum --contest round -- sh solve.sh");
    let mut waiting = submit.stdout(std::process::Stdio::null()).stderr(log).spawn().unwrap();
    crate::support::wait_until(|| ada.read("log").contains("trying again in 1s"));
    site.set_clock("10:00:01");
    assert!(waiting.wait().unwrap().success(), "{}", ada.read("log"));

    let (site, ada) = round("cooldown = '10m'");
    site.set_clock("11:55:00");
    ada.run("submit sum --contest round --test main -- sh later.sh").fails(1, "0 of 1");
    ada.run("submit sum --contest round -- sh solve.sh").fails(1, "1 of 2");
}

#[test]
fn a_lost_reply_brings_no_second_penalty() {
    let (site, _) = round("");
    let (relay, lost) = Relay::losing_what_is_created(&site);
    let ada = computer(&site, "ada", &format!("127.0.0.1:{}", relay.port));
    let wrong = ada.run("submit sum --contest round --test main --skip-samples -- sh later.sh");
    assert_has(&wrong.out, "main: Wrong answer");
    assert_eq!(lost.load(Ordering::Relaxed), 2);
    assert_eq!((scored_attempts(&site), site.folder.count("SELECT count(*) FROM submissions")), (1, 1));
}

#[test]
fn https_works_only_with_a_certificate_that_the_system_trusts() {
    let (site, ada) = round("");
    let (relay, certificate) = Relay::with_tls(&site);
    let (_, anothers) = Relay::with_tls(&site);
    let token = site.run("user token ada");
    let submit = |trusted: &str| {
        ada.write("roots.pem", trusted);
        let mut command = ada.command("submit sum --contest round -- sh solve.sh");
        command.env("OUTJUDGE_URL", format!("https://localhost:{}", relay.port)).env("OUTJUDGE_TOKEN", &token);
        Ran::from(command.env("SSL_CERT_FILE", "roots.pem").env("NO_PROXY", "localhost").output().unwrap())
    };
    submit(&anothers).fails(2, "certificate");
    assert_has(&submit(&certificate).ok(), "main: Accepted");
}

#[test]
fn an_unchanged_program_is_sent_again_when_asked_or_when_its_upload_was_struck() {
    let (site, ada) = round("");
    let submit = "submit sum --contest round --test main";
    ada.run(&format!("{submit} -- sh solve.sh")).ok();
    assert_has(&ada.run(&format!("{submit} -- sh solve.sh")).err, "no try was used");
    ada.run(&format!("{submit} --again -- sh solve.sh")).ok();
    assert_eq!(scored_attempts(&site), 2);
    site.folder.sql("UPDATE submissions SET is_struck = true");
    ada.run(&format!("{submit} -- sh solve.sh")).ok();
    assert_eq!(site.board(), ["1 ada 100 0 0"]);
}

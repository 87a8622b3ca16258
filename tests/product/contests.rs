//! Attempts, the clock, feedback, the freeze and the room.

use std::io::{Read, Write};

use serde_json::{Value, json};

use crate::support::contest::{self, FILE};
use crate::support::{Client, assert_has, data_text};

fn verdict_and_reason(report: &Value) -> String {
    format!("{} {}", report["verdict"], report["reason"]).replace('"', "")
}

#[test]
fn every_attempt_has_an_input_of_its_own() {
    let (site, [ada, bob]) = contest::start("", ["ada", "bob"]);
    let (first, bobs) = (ada.take("monocycle", "small"), bob.take("monocycle", "small"));
    assert_eq!(ada.ask_for_input("monocycle", "small").is(200).json()["id"], first.id);
    assert_eq!(ada.page(&format!("/attempts/{}/input", first.id)), first.input);
    assert_eq!(verdict_and_reason(&ada.send(&first, &first.input).is(201).json()), "rejected is_input");
    assert_eq!(verdict_and_reason(&ada.send(&first, data_text("answers/clean.txt")).json()), "rejected other_test");
    let copied = ada.send(&first, bobs.right_answer()).is(201).json();
    assert_eq!(verdict_and_reason(&copied), "wrong_answer null");
    ada.send(&first, first.right_answer()).is(409);

    let second = ada.take("monocycle", "small");
    let inputs = [first.input.clone(), second.input.clone(), bobs.input, crate::support::generate("monocycle small")];
    assert_eq!(std::collections::HashSet::from(inputs).len(), 4);
    assert_eq!(verdict_and_reason(&ada.send(&second, first.right_answer()).json()), "rejected stale_input");
    assert_eq!(ada.send(&second, second.right_answer()).json()["verdict"], "accepted");
    assert_eq!(site.board(), ["1 ada 20 0 0", "2 bob 0 0 0"]);

    let url = copied["url"].as_str().unwrap();
    assert!(!ada.page(url).contains("bob") && !ada.page("/account").contains("someone else"));
    let admin = site.account("root", "admin");
    assert_has(&admin.page(url), "personal input of bob");
    assert_has(&admin.page("/staff/contests/round"), url);
    let (_elsewhere, [namesake, _]) = contest::start("", ["ada", "bob"]);
    assert_ne!(namesake.take("monocycle", "small").input, first.input);
}

#[test]
fn shared_inputs_are_secret_and_give_no_free_verdicts() {
    let (_site, [ada, bob]) = contest::start("inputs = \"shared\"", ["ada", "bob"]);
    let small = ada.take("icosahedron", "small");
    assert_eq!(bob.take("icosahedron", "small").input, small.input);
    assert_ne!(small.input, crate::support::generate("icosahedron small"));
    ada.send(&small, "7").is(201);
    let large = ada.take("icosahedron", "large");
    assert_eq!(verdict_and_reason(&ada.send(&large, small.right_answer()).json()), "wrong_answer null");
    for answer in
        [small.right_answer(), crate::support::solve("icosahedron", &crate::support::generate("icosahedron small"))]
    {
        assert_eq!(verdict_and_reason(&ada.submit("icosahedron", "sample", answer)), "wrong_answer null");
    }
}

#[test]
fn two_clicks_take_one_input_and_cost_one_penalty() {
    let (site, [ada]) = contest::start("ranking = \"icpc\"", ["ada"]);
    let at_once = |request: &(dyn Fn() -> crate::support::Reply + Sync)| {
        let replies =
            std::thread::scope(|scope| [(); 8].map(|()| scope.spawn(request)).map(|thread| thread.join().unwrap()));
        assert_eq!(replies.iter().filter(|reply| reply.status == 201).count(), 1);
        assert!(replies.iter().all(|reply| reply.json() == replies[0].json()));
        replies[0].json()
    };
    let id = at_once(&|| ada.ask_for_input("icosahedron", "small"))["id"].as_str().unwrap().to_owned();
    at_once(&|| ada.post(&format!("/api/v1/attempts/{id}/submissions"), "7"));
    ada.play("icosahedron", "sample", false);
    site.set_clock("10:07:59");
    for test in ["small", "large", "far"] {
        ada.play("icosahedron", test, true);
    }
    assert_eq!(site.board(), ["1 ada 100 1 27"]);
}

#[test]
fn the_end_is_exclusive_and_late_uploads_are_kept() {
    let (site, people) = contest::start("", ["ada", "bob", "cy"]);
    let attempts = people.each_ref().map(|person| person.take("icosahedron", "small"));
    let send = |who: usize| people[who].send(&attempts[who], attempts[who].right_answer());
    let mut reports = Vec::new();
    for (who, time) in ["11:59:59.999", "12:00:00", "12:00:02"].into_iter().enumerate() {
        site.set_clock(time);
        reports.push(send(who).is(201).json());
    }
    assert_eq!(
        reports.iter().map(|report| report["verdict"].clone()).collect::<Value>(),
        json!(["accepted", "late", "late"])
    );
    assert_eq!(send(1).is(200).json(), reports[1]);
    assert_eq!(site.board(), ["1 ada 20 0 0", "2 bob 0 0 0", "2 cy 0 0 0"]);

    site.account("root", "admin").form(&format!("/staff{}/admit", reports[1]["url"].as_str().unwrap()), &[]).is(303);
    site.folder.pipe("contest apply -", FILE.replace("2h", "2h 10m")).ok();
    assert_eq!(send(2).is(201).json()["verdict"], "accepted");
    assert_eq!(site.board(), ["1 ada 20 0 0", "2 bob 20 0 0", "3 cy 20 0 0"]);
}

#[test]
fn an_upload_is_timed_by_its_last_byte() {
    let (site, [_]) = contest::start("", ["ada"]);
    let token = site.run("user token ada");
    let attempt = site.token_of("ada").take("icosahedron", "small");
    let answer = attempt.right_answer();
    let mut stream = std::net::TcpStream::connect(&site.origin["http://".len()..]).unwrap();
    let head = format!(
        "Host: x\r\nAuthorization: Bearer {}\r\nContent-Length: {}\r\nConnection: close",
        token.trim(),
        answer.len()
    );
    write!(stream, "POST /api/v1/attempts/{}/submissions HTTP/1.1\r\n{head}\r\n\r\n{}", attempt.id, answer.trim_end())
        .unwrap();
    site.page("/healthz");
    site.set_clock("12:00:00");
    stream.write_all(b"\n").unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    assert_has(&reply, "\"verdict\":\"late\"");
}

#[test]
fn a_timer_runs_out_as_a_wrong_attempt_unless_it_is_extended() {
    let (site, [ada, bob]) = contest::start("timer = \"6m\"\nranking = \"icpc\"", ["ada", "bob"]);
    ada.page("/contests/round/problems/icosahedron");
    ada.get("/contests/round/problems/icosahedron/tests/small/attempts").is(405);
    site.set_clock("10:01:00");
    let (adas, bobs) = (ada.take("icosahedron", "small"), bob.take("icosahedron", "small"));
    assert_eq!(adas.expires_at, "2027-01-09T10:07:00Z");
    site.set_clock("10:06:00");
    site.run("contest extend round 5m bob");
    site.set_clock("10:08:00");
    site.run("contest extend round 30m ada");
    assert_eq!(ada.send(&adas, adas.right_answer()).json()["verdict"], "late");
    assert_eq!(bob.send(&bobs, bobs.right_answer()).json()["verdict"], "accepted");
    for (person, test) in [(&ada, "small"), (&ada, "large"), (&ada, "far"), (&bob, "large"), (&bob, "far")] {
        person.play("icosahedron", test, true);
    }
    assert_eq!(site.board(), ["1 bob 100 1 8", "2 ada 100 1 28"]);
    ada.take("monocycle", "edge");
    site.run("contest extend round 10h bob");
    site.run("contest extend round -10h bob");
    site.folder.run("contest extend round -6m bob").fails(2, "and 5m was given");
    site.folder.run("contest extend round -1h").fails(2, "only extra time can be taken back");
    site.set_clock("10:14:00");
    assert_has(&site.account("sam", "setter").page("/staff/grid.csv?contest=round"), "ada,,never,,wrong,,solved");
    site.run("contest extend round -30m ada");

    site.set_clock("12:04:00");
    ada.ask_for_input("monocycle", "small").is(403);
    assert_eq!(bob.take("monocycle", "small").expires_at, "2027-01-09T12:05:00Z");
    assert_has(&ada.get("/problems/monocycle/editorial").is(403).text(), "until 2027-01-09 12:05:00 UTC");
}

#[test]
fn feedback_shows_what_its_rule_allows_until_the_end() {
    for (rule, shown) in [
        ("verdict", json!(["wrong_answer", null, null, null])),
        ("cases", json!(["wrong_answer", 19, 20, null])),
        ("full", json!(["wrong_answer", 19, 20, 5])),
        ("none", json!([null, null, null, null])),
    ] {
        let (site, [ada]) = contest::start(&format!("feedback = \"{rule}\""), ["ada"]);
        let attempt = ada.take("icosahedron", "small");
        let report = ada.send(&attempt, attempt.right_answer().replacen("\n0\n", "\n777\n", 1)).json();
        let fields = |report: &Value| {
            json!([report["verdict"], report["cases_right"], report["cases_total"], report["first_wrong_case"]])
        };
        let url = report["url"].as_str().unwrap();
        assert_eq!(fields(&report), shown);
        assert_eq!(ada.get(&format!("/api/v1{url}")).json(), report);
        assert_eq!(ada.page(url).contains("expected 0"), rule == "full");
        site.set_clock("12:00:00");
        assert_has(&ada.page(url), "Case 5: expected 0, found 777.");
    }
}

/// All that a viewer can see of the contest, after Ada's upload at 11:30.
fn seen_after(rules: &str, is_right: bool, by_ada: bool) -> Vec<String> {
    let (site, [ada, bob]) = contest::start(rules, ["ada", "bob"]);
    for (person, test) in [(&ada, "small"), (&ada, "large"), (&bob, "small")] {
        person.play("icosahedron", test, true);
    }
    site.set_clock("11:30:00");
    ada.play("icosahedron", "far", is_right);
    site.run("contest extend round 10m");
    site.folder.pipe("contest apply -", format!("{FILE}{}", if by_ada { rules } else { "" })).ok();
    let viewer: &Client = if by_ada { &ada } else { &bob };
    // Ids and the keys of forms are random, so they are left out of the comparison.
    let is_id = |word: &&str| word.len() >= 32 && word.chars().all(|c| c.is_ascii_hexdigit());
    let view = |path: &str| {
        let reply = viewer.get(path).is(200);
        assert_eq!((reply.header("etag"), reply.header("last-modified")), ("", ""));
        reply
            .text()
            .replace(&site.origin, "")
            .split(['/', '"', '=', '.', ';', '&'])
            .filter(|word| !is_id(word))
            .collect()
    };
    let mut seen = [
        "/api/v1/contests/round/scoreboard",
        "/contests/round/scoreboard",
        "/contests/round",
        "/contests/round/problems/icosahedron",
        "/account",
        "/",
    ]
    .map(view)
    .to_vec();
    viewer.get("/contests/round/scoreboard?live=true").is(403);
    site.set_clock("13:00:00");
    seen.push(site.get("/api/v1/contests/round/scoreboard").json()["frozen"].to_string());
    site.run("contest unfreeze round");
    assert_eq!(site.board()[0], if is_right { "1 ada 100 1 90" } else { "1 ada 70 0 0" });
    seen
}

#[test]
fn a_freeze_looks_the_same_whether_an_upload_was_right_or_wrong() {
    let seen = seen_after("freeze = \"30m\"", true, false);
    assert_eq!(seen, seen_after("freeze = \"30m\"", false, false));
    assert_eq!(seen.last().unwrap(), "true");
}

#[test]
fn without_feedback_it_looks_the_same_to_the_uploader_too() {
    assert_eq!(seen_after("feedback = \"none\"", true, true), seen_after("feedback = \"none\"", false, true));
    let (_site, [ada]) = contest::start("feedback = \"none\"", ["ada"]);
    let attempt = ada.take("monocycle", "small");
    assert_eq!(verdict_and_reason(&ada.send(&attempt, data_text("answers/clean.txt")).json()), "null null");
}

#[test]
fn a_source_can_be_required_and_is_kept() {
    let (_site, [ada]) = contest::start("source = \"required\"", ["ada"]);
    let attempt = ada.take("icosahedron", "small");
    let answer = attempt.right_answer();
    ada.send(&attempt, &answer).is(400);
    let files = [("answer", "out", answer.as_bytes()), ("source", "a.py", b"print(1)")];
    let report = ada.multipart(&format!("/api/v1/attempts/{}/submissions", attempt.id), &[], &files).is(201).json();
    assert_eq!(ada.page(&format!("{}/source", report["url"].as_str().unwrap())), "print(1)");
}

#[test]
fn a_setter_made_contestant_waits_like_everyone_else() {
    let (site, [_]) = contest::start("", ["ada"]);
    site.set_clock("09:59:00");
    let sam = site.log_in("sam", &site.run("user add sam --role setter"));
    sam.page("/contests/round/problems/monocycle");
    site.run("user role sam contestant");
    assert_has(&sam.get("/contests/round/problems/monocycle").is(403).text(), "has not started");
    assert!(!sam.page("/contests/round/scoreboard").contains("Monocycle"));
}

#[test]
fn the_room_can_strike_restore_announce_and_hide() {
    let (site, [ada, bob]) = contest::start("", ["ada", "bob"]);
    let admin = site.account("root", "admin");
    let report = ada.play("icosahedron", "large", true);
    bob.play("icosahedron", "small", true);
    site.folder.run("reseed --seed 3").fails(2, "--force");
    site.run("reseed --seed 3 --force");
    let strike = |struck| {
        admin.form(&format!("/staff{}/strike", report["url"].as_str().unwrap()), &[("struck", struck)]).is(303)
    };
    let rule = |action| {
        admin.form("/staff/contests/round", &[("action", action), ("login", "bob"), ("text", "<b>Lunch</b>")]).is(303)
    };
    strike("true");
    assert_eq!(site.board(), ["1 bob 20 0 0", "2 ada 0 0 0"]);
    strike("false");
    rule("strike");
    assert_eq!(site.board(), ["1 ada 50 0 0"]);
    rule("restore");
    assert_eq!(
        site.run("contest results round"),
        "rank,login,name,points,solved,penalty_minutes,monocycle,icosahedron\n1,ada,,50,0,0,0,50\n2,bob,,20,0,0,0,20\n"
    );
    rule("announce");
    assert_has(&bob.page("/contests/round/status"), "&#60;b&#62;Lunch");
    site.folder.pipe("contest apply -", FILE.replace("public", "hidden")).ok();
    bob.get("/api/v1/contests/round/scoreboard").is(403);
    assert_eq!(admin.board().len(), 2);
}

#[test]
fn a_large_scoreboard_is_paged() {
    let (site, [zed]) = contest::start("", ["zed"]);
    let roster: String = (0..250).map(|pupil| format!("p{pupil:03}\n")).collect();
    site.folder.pipe("user import - --contest round", format!("login\n{roster}")).ok();
    let last = site.get("/api/v1/contests/round/scoreboard?page=3").json();
    assert_eq!((&last["total"], &last["pages"], last["rows"].as_array().unwrap().len()), (&json!(251), &json!(3), 51));
    assert_eq!(zed.page("/contests/round/scoreboard").matches("<th scope=\"row\">").count(), 101);
    assert_eq!(site.account("sam", "setter").page("/staff/grid.csv?contest=round").lines().count(), 252);
}

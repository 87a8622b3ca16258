//! The bar, its news, and questions.

use crate::support::assert_has;
use crate::support::contest::{self, start_parity};

const ROOM: &str = "/staff/contests/round";
const QUESTIONS: &str = "/api/v1/contests/round/questions";

fn digest_in(page: &str) -> &str {
    page.split_once("data-digest=\"").unwrap().1.split('"').next().unwrap()
}

#[test]
fn every_page_of_a_round_has_the_clock_the_timer_and_the_news() {
    let (site, [ada]) = contest::start("timer = '6m'", ["ada"]);
    let result = ada.play("monocycle", "small", false)["url"].as_str().unwrap().to_owned();
    ada.post("/contests/round/problems/icosahedron/inputs.zip", "").is(200);
    let files: [(&str, &str, &[u8]); 2] = [("answer", "small.out", b"7"), ("answer", "far.out", b"7")];
    let batch = ada.multipart("/contests/round/problems/icosahedron/submissions", &[], &files).location();
    site.run("contest announce round Lunch");
    site.set_clock("10:01:00");
    for path in [&result, &batch, "/contests/round/problems/monocycle", "/contests/round/questions"] {
        let page = ada.page(path);
        for part in ["1:59:00", "Triangle Trip / large", "0:05:00", "Lunch"] {
            assert_has(&page, part);
        }
    }
}

#[test]
fn an_open_page_is_sent_the_bar_only_when_it_has_changed() {
    let (site, [ada, bob]) = contest::start("", ["ada", "bob"]);
    let poll = format!("/contests/round/status?seen={}", digest_in(&ada.page("/contests/round")));
    site.set_clock("10:30:00");
    ada.get(&poll).is(204);
    site.run("contest extend round 10m ada");
    assert_has(&ada.page(&poll), "You have 10m more.");
    bob.get(&poll).is(204);
}

#[test]
fn each_ruling_is_told_to_those_it_concerns_and_nobody_else() {
    let (site, admin, [ada, bob]) = start_parity("timer = '6m'", ["ada", "bob"]);
    let attempt = ada.take("parity", "01");
    site.set_clock("10:07:00");
    let late = ada.send(&attempt, "YES").json()["url"].as_str().unwrap().to_owned();
    admin.form(&format!("/staff{late}/admit"), &[]).is(303);
    site.folder.package("parity", &[("data/secret/01.ans", "NO\n")]);
    site.run("import parity --hidden");
    site.run("rejudge parity");
    admin.form(ROOM, &[("action", "strike"), ("login", "ada")]).is(303);

    let news = ada.news();
    assert_eq!(news.len(), 3);
    for (told, part) in news.iter().zip(["struck from this round", "graded again", "was admitted"]) {
        assert_has(told, part);
    }
    assert!(bob.news().is_empty());
    ada.get("/contests/round/problems/parity").is(403);
    ada.ask_for_input("parity", "02").is(403);
}

#[test]
fn an_announcement_can_be_corrected_and_withdrawn() {
    let (site, admin, [ada]) = start_parity("", ["ada"]);
    site.run("contest announce round First");
    site.run("contest announce round Secnod");
    admin.form(ROOM, &[("action", "correct"), ("news", "2"), ("text", "Second")]).is(303);
    assert_eq!(ada.news(), ["Second", "First"]);
    admin.form(ROOM, &[("action", "withdraw"), ("news", "2")]).is(409);
    admin.form(ROOM, &[("action", "withdraw"), ("news", "1")]).is(303);
    assert_eq!(ada.news(), ["Second"]);
}

#[test]
fn a_question_is_answered_for_one_or_for_all() {
    let (_site, admin, [ada, bob]) = start_parity("", ["ada", "bob"]);
    for _ in 0..2 {
        assert_eq!(
            ada.post(QUESTIONS, r#"{"text": "Is <b>0</b> even?", "problem": "parity"}"#).is(201).json()["id"],
            1
        );
    }
    assert_has(&admin.page(ROOM), "data-unanswered=\"1\"");

    admin.form(&format!("{ROOM}/questions/1"), &[("stock", "statement"), ("text", "Line 2.")]).is(303);
    assert_has(&ada.page("/contests/round?lang=zh-Hant"), "請詳閱題目。Line 2.");
    assert_eq!(bob.round()["questions"].as_array().unwrap().len(), 0);

    admin.form(&format!("{ROOM}/questions/1"), &[("text", "It is."), ("all", "on")]).is(303);
    for reader in [&ada, &bob] {
        let page = reader.page("/contests/round/questions");
        assert_has(&page, "It is.");
        assert!(!page.contains("<b>0</b>") && !page.contains("Line 2."));
    }
    assert!(!bob.page("/contests/round/questions").contains(">ada<"));
}

#[test]
fn questions_are_limited_in_length_and_in_rate() {
    let (site, _, [ada]) = start_parity("", ["ada"]);
    let ask = |text: &str| ada.post(QUESTIONS, serde_json::json!({ "text": text }).to_string());
    ask(" ").is(400);
    assert_has(&ask(&"問".repeat(1001)).is(400).text(), "may have 1000");
    ada.post(QUESTIONS, "text=Why").is(400);
    for length in 996..=1000 {
        ask(&"問".repeat(length)).is(201);
    }
    assert_eq!(ask("One more").is(429).header("retry-after"), "600");
    site.set_clock("10:10:00");
    ask("One more").is(201);
}

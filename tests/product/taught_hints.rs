//! Staff and teachers give hints for the wrong outputs that have none.

use serde_json::Value;

use crate::support::programs::{SOLVER, SUBTRACTS, answer, start_round};
use crate::support::{Client, Site, assert_has};

const DESK: &str = "/staff/hints";

fn hint_now(sender: &Client, report: &Value) -> Value {
    sender.get(&format!("/api/v1/submissions/{}", report["id"].as_str().unwrap())).json()["diagnosis"]["hint"].clone()
}

fn teach(teacher: &Client, report: &Value, words: &[(&str, &str)]) -> u16 {
    teacher.form(&format!("/staff/submissions/{}/hint", report["id"].as_str().unwrap()), words).status
}

#[test]
fn a_hint_reaches_whoever_sent_or_sends_that_output_to_that_input() {
    let site = Site::with("--no-rate-limit");
    let [ada, bob, cat, dan, tess, tom] =
        ["ada", "bob", "cat", "dan", "tess", "tom"].map(|login| site.account(login, "contestant"));
    for command in ["add 9A", "add 9B", "join 9A ada bob", "join 9B cat", "teach 9A tess", "teach 9B tom"] {
        site.run(&format!("group {command}"));
    }
    let right = site.right_answer("monocycle", "small");
    let wrong = right.replace(" sec", " secs");
    let first = ada.submit("monocycle", "small", &wrong);
    let second = bob.submit("monocycle", "small", wrong.replace('\n', "\r\n"));
    let other = cat.submit("monocycle", "small", right.replace(" sec", " s"));

    let desk = tess.page(DESK);
    assert_has(&desk, "Sent by 2");
    assert_has(&desk, "<bdi>ada</bdi>, <bdi>bob</bdi>");
    assert!(!desk.contains("<bdi>cat</bdi>"));
    assert_eq!(teach(&tom, &first, &[("en", "Not mine")]), 403);
    assert_eq!(teach(&tess, &first, &[("en", " ")]), 400);
    assert_eq!(teach(&tess, &first, &[("en", "Count the <letters>."), ("zh-Hant", "數數看")]), 303);

    assert_eq!([hint_now(&ada, &first), hint_now(&bob, &second)], ["Count the <letters>."; 2]);
    assert_eq!(dan.submit("monocycle", "small", &wrong)["diagnosis"]["hint"], "Count the <letters>.");
    assert_eq!(hint_now(&cat, &other), Value::Null);
    assert_has(&ada.page(&format!("{}?lang=zh-Hant", first["url"].as_str().unwrap())), "數數看");
    assert_has(&tess.page(DESK), "No recent wrong upload lacks a hint.");
    let graded = site.folder.grade("monocycle", &site.input("monocycle", "small"), &wrong);
    assert_eq!(graded["diagnosis"]["hint"], "Count the <letters>.");

    tom.form("/staff/hints/1", &[("en", "Mine now")]).is(404);
    tess.form("/staff/hints/1", &[("en", "One letter too many.")]).is(303);
    assert_eq!(hint_now(&bob, &second), "One letter too many.");
    tess.form("/staff/hints/1", &[("delete", "on")]).is(303);
    assert_eq!(hint_now(&bob, &second), Value::Null);
}

#[test]
fn a_wrong_program_gives_its_hint_on_personal_inputs_as_the_feedback_rule_allows() {
    for (feedback, hint) in [("full", Value::from("Mind the sign.")), ("verdict", Value::Null)] {
        let site = Site::new();
        site.folder.sum_problem("", "", &[]);
        let [ada, bob] = start_round(&site, &format!("feedback = '{feedback}'"), ["ada", "bob"]);
        let subtract = |sender: &Client| {
            let attempt = sender.take("sum", "main");
            sender.send(&attempt, answer(&attempt.input, |a, b| a - b)).json()
        };
        let before = subtract(&ada);
        let setter = site.account("sam", "setter");
        let add = |name: &str, source: &str| {
            let fields = [("problem", "sum"), ("en", "Mind the sign.")];
            setter.multipart("/staff/wrong-programs", &fields, &[("program", name, source.as_bytes())])
        };
        assert_has(&add("right.sh", SOLVER).is(400).text(), "no wrong answer");
        assert_has(&add("minus.txt", SUBTRACTS).is(400).text(), "tells no language");
        add("minus.sh", SUBTRACTS).is(303);
        add("again.sh", SUBTRACTS).is(409);

        let after = subtract(&bob);
        crate::support::wait_until(|| {
            site.folder.count("SELECT count(*) FROM submissions WHERE diagnosis = 'taught_1'") == 2
        });
        assert_eq!([hint_now(&ada, &before), hint_now(&bob, &after)], [hint.clone(), hint]);
        assert_has(&site.folder.run("stress sum -- sh sum/wrong/minus.sh").err, "Mind the sign.");
    }
}

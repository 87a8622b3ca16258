//! What a teacher and her pupils meet in the course of a term.

use std::collections::BTreeMap;

use dom_query::Document;

use crate::support::contest::start_parity;
use crate::support::programs::{answer, sums};
use crate::support::school::School;
use crate::support::{Client, Site, assert_has, package};

#[test]
fn today_has_what_runs_who_is_stuck_and_who_waits() {
    let school = School::new();
    let School { site, lin, wu, ada, .. } = &school;
    school.set("a", "sum", "groups = ['9A']").ok();
    for _ in 0..3 {
        ada.hand_in("a", "main", false);
    }
    let quiz = "slug = 'q'\ntitle = 'Quiz'\nstart = '2027-01-12T09:00Z'\nduration = '1h'\nproblems = 'monocycle'";
    site.folder.pipe("contest apply -", format!("{quiz}\ngroups = '9A'\nprivate = true")).ok();
    ada.post("/api/v1/contests/q/questions", r#"{"text": "When?"}"#).is(201);

    let page = Document::from(lin.page("/staff"));
    for (part, words) in
        [("#running", "1 of 2 have begun"), ("#waiting", "Questions to answer: 1"), ("#help", "Sum / main")]
    {
        assert_has(&page.select(part).text(), words);
    }
    assert_has(&page.select("table").text(), "Quiz");
    let others = wu.page("/staff");
    assert!(!others.contains("Sheet a") && !others.contains("Ada") && !others.contains("Quiz"));
    assert_has(&ada.page("/"), "href=\"/contests/a/problems/sum\"");
}

#[test]
fn a_pupils_wrong_program_gives_its_hint_to_all_with_that_mistake() {
    const DOUBLES: &str = "read count\nwhile read a b; do echo $((a + a)); done\n";
    let school = School::new();
    let School { site, lin, ada, bob, .. } = &school;
    school.set("a", "sum", "groups = ['9A']").ok();
    let send = |pupil: &Client, source: &str| {
        let (id, input) = pupil.take_sum("a", "main");
        let output = answer(&input, |a, _| a + a);
        let files = [("answer", "out", output.as_bytes()), ("source", "my try.sh", source.as_bytes())];
        pupil.multipart(&format!("/api/v1/attempts/{id}/submissions"), &[], &files).is(201).json()
    };
    let teach = |upload: &serde_json::Value| {
        lin.form(&format!("/staff{}/hint", upload["url"].as_str().unwrap()), &[("en", "Use b too."), ("program", "on")])
    };
    let (adas, bobs) = (send(ada, DOUBLES), send(bob, "echo $((1))"));
    assert_has(&lin.page("/staff/hints"), "Give it to everyone with this mistake");
    assert_has(&teach(&bobs).text(), "does not print what the pupil sent");
    assert_has(&lin.follow(teach(&adas)), "Pupils who have it so far: 2");

    for page in ["/", "/contests/a/problems/sum"] {
        assert_has(&bob.page(page), "left you a hint on Sum");
    }
    assert_has(&bob.page(bobs["url"].as_str().unwrap()), "Use b too.");
    assert!(!bob.page("/").contains("left you a hint"));
    assert_has(&bob.page(send(bob, "echo $((2))")["url"].as_str().unwrap()), "Use b too.");

    site.run("user erase ada --yes");
    assert_eq!(site.folder.count("SELECT count(*) FROM taught_hints"), 0);
}

#[test]
fn a_hint_is_not_announced_where_it_would_give_a_hidden_verdict_away() {
    let school = School::new();
    school.set("a", "sum", "groups = ['9A']\nfeedback = 'none'").ok();
    let (id, input) = school.ada.take_sum("a", "main");
    let sent =
        school.ada.post(&format!("/api/v1/attempts/{id}/submissions"), sums(&input).replacen('\n', "0\n", 1)).json();
    school.lin.form(&format!("/staff{}/hint", sent["url"].as_str().unwrap()), &[("en", "Look again.")]).is(303);
    assert!(!school.ada.page("/").contains("left you a hint"));
}

#[test]
fn a_comment_is_announced_until_it_is_read() {
    let school = School::new();
    school.set("a", "sum", "groups = ['9A']").ok();
    school.lin.form("/staff/groups/1/marks/1/1", &[("comment", "Well done")]).is(303);
    assert_has(&school.ada.page("/"), "commented on Sheet a");
    assert!(!school.bob.page("/").contains("commented"));
    assert_has(&school.ada.page("/contests/a"), "Well done");
    assert!(!school.ada.page("/").contains("commented on"));
}

#[test]
fn a_classmate_locks_out_only_themselves() {
    let site = Site::with("--behind-https");
    let password = site.run("user add ada");
    let log_in = |client: &Client, password: &str| {
        client.form("/login", &[("login", "ada"), ("password", password.trim())]).status
    };
    let from = |address: &str| site.with_header("x-forwarded-for", address);
    let own_browser = from("10.0.0.1").with_header("cookie", "outjudge_device=hers");
    assert_eq!(log_in(&own_browser, &password), 303);
    for victim in [own_browser, from("10.0.0.2")] {
        for _ in 0..10 {
            assert_eq!(log_in(&from("10.0.0.1"), "guess"), 401);
        }
        assert_eq!(log_in(&from("10.0.0.1"), &password), 429);
        assert_eq!(log_in(&victim, &password), 303);
    }
}

#[test]
fn news_and_time_go_to_one_group() {
    let (site, admin, [ada, bob]) = start_parity("", ["ada", "bob"]);
    for command in ["add North", "add South", "join North ada", "join South bob"] {
        site.run(&format!("group {command}"));
    }
    ada.answer("parity", "01", "YES");
    admin.open_form("/staff/contests/round", "#announce").submit(&[
        ("action", "announce"),
        ("text", "Power is back"),
        ("group", "North"),
    ]);
    site.run("contest extend round 10m --group north");
    assert_eq!((ada.news(), bob.news()), (vec!["You have 10m more.".into(), "Power is back".into()], vec![]));
    assert_eq!([&ada, &bob].map(|one| one.round()["ends_at"].take()), ["2027-01-09T12:10:00Z", "2027-01-09T12:00:00Z"]);
    let room = Document::from(admin.page("/staff/contests/round"));
    let cells = room.select("#grid tbody tr:first-child td");
    assert_eq!(cells.iter().take(2).map(|cell| cell.text().trim().to_owned()).collect::<Vec<_>>(), ["North", "25"]);
}

#[test]
fn the_archive_says_who_changed_what_from_what() {
    let (site, admin, [ada]) = start_parity("", ["ada"]);
    ada.post("/api/v1/contests/round/questions", r#"{"text": "Why?"}"#).is(201);
    admin.form("/staff/contests/round/questions/1", &[("text", "Because")]).is(303);
    assert_has(&admin.page("/staff/contests/round/questions"), "\nBecause</textarea>");
    admin.open_form("/staff/round?edit=round", "#form").submit(&[("duration", "3h")]);
    site.run("contest void round parity 02 --reason Unclear");
    let files: BTreeMap<_, _> =
        package::unzip(&admin.get("/staff/contests/round/archive.zip").bytes).into_iter().collect();
    assert_has(&files["questions.csv"], "Because,false,root");
    assert_has(&files["log.csv"], "(command line),ada,round: enrolled");
    assert_has(&files["log.csv"], r#"duration: ""2h"" -> ""3h"""#);
    assert!(files["tests.csv"].lines().any(|line| line.starts_with("parity,02,") && line.ends_with("true")));
}

#[test]
fn a_roster_keeps_years_apart_and_its_slips_name_the_class() {
    let site = Site::new();
    site.folder.pipe("user import -", "年級,班級,學號,真实姓名\n7,1,a1,王小明\n8,1,b1,李小華\n").ok();
    assert_has(&site.run("group list 7-1"), "王小明");
    assert_has(&site.run("group list 8-1"), "李小華");
    let root = site.account("root", "admin");
    assert_has(&root.form("/staff/users/password", &[("login", "b1")]).text(), "· 8-1");
    let asked = root
        .open_form("/staff/groups/1/people", "form:has([value=teach])")
        .submit(&[("action", "teach"), ("login", "b1")]);
    assert_has(&asked, "is a pupil in 8-1. Make them a teacher of 7-1?");
}

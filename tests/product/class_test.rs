//! A test that is the pupil's own work: devices, networks and sources.

use std::collections::BTreeMap;

use dom_query::Document;

use crate::support::browser::Browser;
use crate::support::programs::sums;
use crate::support::school::School;
use crate::support::{Client, Reply, Site, assert_has, package};

const PROBLEM: &str = "/contests/a/problems/sum";
const ROOM: &str = "/staff/contests/a";
const PLAIN: &str = "for _ in range(int(input())):\n    print(sum(map(int, input().split())))\n";
const LONG: &str = "def add(row):\n    total = 0\n    for x in row:\n        total = total + int(x)\n    return total\n\
    count = int(input())\nanswers = []\nwhile len(answers) < count:\n    answers.append(add(input().split()))\n\
    for answer in answers:\n    print(answer)\n";

fn disguised() -> String {
    format!("# my own\n{}", LONG.replace("total", "t").replace("answers", "out").replace(" = ", "="))
}

fn test_with(keys: &str) -> School {
    let school = School::new();
    school.set("a", "sum", &format!("groups = ['9A']\n{keys}")).ok();
    school
}

impl Client {
    /// `source` is made from the right answer.
    fn send_source(&self, round: &str, test: &str, file_name: &str, source: impl Fn(&str) -> String) -> Reply {
        let (id, input) = self.take_sum(round, test);
        let (answer, path) = (sums(&input), format!("/api/v1/attempts/{id}/submissions"));
        self.multipart(
            &path,
            &[],
            &[("answer", "out", answer.as_bytes()), ("source", file_name, source(&answer).as_bytes())],
        )
    }
}

#[test]
fn a_second_device_gets_nothing_until_it_is_released() {
    let School { site, lin, wu, ada, bob, .. } = test_with("one_device = true");
    let other = site.token_of("ada");
    other.page("/contests/a");
    let sent = ada.hand_in("a", "more", false);
    let (id, input) = ada.take_sum("a", "main");
    for path in [PROBLEM, &format!("/api/v1{PROBLEM}"), &format!("/attempts/{id}/input"), sent["url"].as_str().unwrap()]
    {
        assert_has(&other.get(path).is(403).text(), "allows one device");
    }
    other.post(&format!("/api/v1{PROBLEM}/tests/main/attempts"), "").is(403);
    other.post(&format!("/api/v1/attempts/{id}/submissions"), sums(&input)).is(403);
    bob.page(PROBLEM);

    assert_has(&lin.page("/staff"), "Devices that were refused: 1");
    let release = lin.open_form(ROOM, "#devices form");
    wu.form(ROOM, &[("action", "release"), ("device", release.value("device"))]).is(403);
    assert_has(&release.submit(&[("action", "release")]), "That device now plays for ada");
    ada.get(PROBLEM).is(403);
    other.post(&format!("/api/v1/attempts/{id}/submissions"), sums(&input)).is(201);

    site.set_clock("12:00:00");
    ada.page(PROBLEM);
    assert_has(&lin.page(&format!("{ROOM}/sources")), "Released");
}

#[test]
fn a_browser_that_has_lost_its_session_is_still_the_same_device() {
    let School { site, .. } = test_with("one_device = true");
    let password = site.run("user password ada");
    let first = site.log_in("ada", &password).with_header("accept", "text/html").get(PROBLEM).is(200);
    let device = first.header("set-cookie").split(';').next().unwrap();
    site.log_in("ada", &password).with_header("cookie", device).page(PROBLEM);
    site.log_in("ada", &password).get(PROBLEM).is(403);
}

#[test]
fn a_round_is_played_only_from_its_networks() {
    let school = test_with("networks = ['192.168.1.0/24', '10.0.0.7']");
    assert_has(&school.ada.get(PROBLEM).is(403).text(), "your network (127.0.0.1)");
    school.lin.page(PROBLEM);
    school.lin.open_form(ROOM, "#devices form").submit(&[("action", "release")]);
    school.ada.hand_in("a", "main", true);
    school.bob.get(PROBLEM).is(403);
    school.set("a", "sum", "groups = ['9A']\nnetworks = ['127.0.0.0/8']").ok();
    school.bob.hand_in("a", "main", true);
    school.set("a", "sum", "networks = ['the lab']").fails(2, "networks: \"the\" is no network");
}

#[test]
fn a_document_a_binary_or_a_mere_word_is_no_source_and_costs_no_try() {
    let School { site: _site, ada, .. } = test_with("source = 'required'\nattempts = 1");
    for (source, cause) in [("hi", "no program in it"), ("\x7fELF\0\0(", "compiled"), ("%PDF-1.7 (a)", "a document")] {
        assert_has(&ada.send_source("a", "main", "main.py", |_| source.into()).is(400).text(), cause);
    }
    ada.send_source("a", "main", "main.py", str::to_owned).is(400);
    ada.send_source("a", "main", "main.py", |_| PLAIN.into()).is(201);
}

#[test]
fn a_copy_is_found_even_after_its_sender_has_covered_it_up() {
    let School { site, lin, wu, ada, bob, .. } = test_with("");
    ada.send_source("a", "main", "sum.py", |_| LONG.into()).is(201);
    bob.send_source("a", "main", "../x.PY", |_| disguised()).is(201);
    bob.send_source("a", "more", "new.cpp", |_| "int main() { /* <b> */ }".into()).is(201);

    let page = Document::from(lin.page(&format!("{ROOM}/sources")));
    assert_eq!(page.select(".alike .names .light").text().to_string(), "adabob");
    let work = Document::from(lin.page("/staff/groups/1/marks/1/2"));
    assert_eq!(work.select(".source .comment").text().to_string(), "/* <b> */# my own");
    assert_eq!(work.select("a[rel=prev]").attr("href").as_deref(), Some("1"));
    wu.get(&format!("{ROOM}/sources.zip")).is(403);

    site.run("contest sources a all.zip");
    let files: BTreeMap<_, _> =
        package::unzip(&std::fs::read(site.folder.path("all.zip")).unwrap()).into_iter().collect();
    assert_eq!(files.keys().collect::<Vec<_>>(), ["sum/ada.py", "sum/bob.cpp"]);
    assert_eq!(files["sum/ada.py"], LONG);
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_teacher_finds_the_copier_the_hard_coder_and_the_second_device() {
    let site = Site::with("--no-rate-limit");
    site.set_clock("09:00:00");
    site.folder.sum_problem("", "", &[]);
    site.run("import sum --shown");
    let roster = "login,class,password\nhonest,9A,password\ncopier,9A,password\ncoder,9A,password\ntwice,9A,password\n";
    site.folder.pipe("user import -", roster).ok();
    let [teacher, honest, second] = [(); 3].map(|()| Browser::new(&site).on_a_school_network());
    let password = site.run("user add lin");
    site.run("group teach 9A lin");
    teacher.log_in("lin", &password);
    teacher.press("Teaching");
    teacher.press("Set a class test");
    teacher.fill_round(&["su"], &[("title", "Quiz")]);
    teacher.sees("9A will get Sum.");
    teacher.sees("Each works in one browser");
    teacher.click_through("#save");

    let problem = "/contests/9a-quiz/problems/sum";
    honest.log_in("honest", "password");
    honest.open_editor(problem);
    honest.write_program(PLAIN);
    assert_has(&honest.outcome_of("#hand-in"), "Accepted");
    let send = |login, source: &dyn Fn(&str) -> String| {
        site.log_in(login, "password").send_source("9a-quiz", "main", "main.py", source).is(201)
    };
    send("twice", &|_| LONG.into());
    send("copier", &|_| disguised());
    send("coder", &|answer| format!("print({answer:?})"));
    second.log_in("twice", "password");
    second.open(problem);
    second.sees("This device must wait");

    teacher.reload();
    teacher.press("Release it");
    second.sees("Sample");
    teacher.press("Their own work?");
    teacher.press("Run them again");
    teacher.sees("Programs run: 4. To look at: 1.");
    assert_has(&teacher.text("#reruns dl"), "coder");
    assert_has(&teacher.text("#reruns dl"), "on 0 of 3 inputs");
    assert_has(&teacher.text("#alike .names"), "copier");
    assert_has(&teacher.text("#devices"), "twice");
    assert!(!teacher.text("main").contains("honest"));
    assert_eq!(site.run("group marks 9A").matches(",100,100").count(), 4);
}

//! The routes that let a script find its way: who it is, what is left to solve, and what it has sent.

use serde_json::{Value, json};

use crate::support::{Ran, Site, contest, solve};

#[test]
fn a_password_is_traded_for_a_token_that_can_be_given_back() {
    let site = Site::new();
    let password = site.run("user add ada --name Ada");
    let ask = |password: &str| site.post("/api/v1/token", json!({ "login": "ada", "password": password }).to_string());
    let token = ask(password.trim()).is(201).json()["token"].take();
    let ada = site.with_header("authorization", &format!("Bearer {}", token.as_str().unwrap()));
    assert_eq!(ada.get("/api/v1/me").json(), json!({ "login": "ada", "name": "Ada", "role": "contestant" }));
    assert_eq!(ada.request(reqwest::Method::DELETE, "/api/v1/token").send().unwrap().status(), 204);
    ada.get("/api/v1/me").is(401);

    for _ in 0..10 {
        ask("a guess").is(401);
    }
    ask(password.trim()).is(429);
}

#[test]
fn a_problem_comes_with_its_samples_and_what_the_caller_has_solved() {
    let site = Site::new();
    let ada = site.account("ada", "contestant");
    ada.submit("monocycle", "edge", ada.right_answer("monocycle", "edge"));
    let problem = ada.get("/api/v1/problems/monocycle").json();
    let sample = &problem["samples"][0];
    assert_eq!(sample["answer"], solve("monocycle", sample["input"].as_str().unwrap()));
    assert_eq!(problem["solved"], json!(["edge"]));
    assert_eq!(problem["tests"], site.get("/api/v1/problems").json()["problems"][0]["tests"]);
}

#[test]
fn own_submissions_come_in_pages_newest_first() {
    let site = Site::with("--no-rate-limit");
    let [ada, bob] = ["ada", "bob"].map(|login| site.account(login, "contestant"));
    let sent: Vec<_> = (0..130).map(|n| ada.submit("icosahedron", "sample", n.to_string())["id"].take()).collect();
    bob.submit("icosahedron", "sample", "7");
    let mut listed = Vec::new();
    let mut next = Value::from("/api/v1/submissions");
    while let Some(url) = next.as_str() {
        let mut page = ada.get(url).json();
        listed.extend(page["submissions"].as_array().unwrap().iter().map(|row| row["id"].clone()));
        next = page["next_url"].take();
    }
    listed.reverse();
    assert_eq!(listed, sent);
}

#[test]
fn what_a_feedback_rule_hides_stays_out_of_the_lists() {
    let (_site, [ada]) = contest::start("feedback = 'none'", ["ada"]);
    ada.play("monocycle", "small", true);
    let row = ada.get("/api/v1/submissions").json()["submissions"][0].take();
    assert_eq!([&row["contest"], &row["verdict"], &row["points"]], [&json!("round"), &Value::Null, &Value::Null]);
    assert_eq!(ada.get("/api/v1/contests/round/problems/monocycle").json()["solved"], json!([]));
}

/// Each request is drawn from the document, and each reply is checked against it. Most names in paths are real.
#[test]
#[ignore = "needs Schemathesis"]
fn requests_drawn_from_the_openapi_document_get_the_replies_that_it_describes() {
    let (site, [ada]) = contest::start("", ["ada"]);
    let attempt = ada.take("monocycle", "small");
    let submission = ada.play("icosahedron", "small", false)["id"].take();
    let settings = format!(
        r#"
        [dictionaries]
        problems = {{ values = ["monocycle", "icosahedron"] }}
        contests = {{ values = ["round"] }}
        tests = {{ values = ["sample", "small"] }}
        ids = {{ values = ["{}", {submission}] }}
        [parameters]
        "path.slug" = {{ dictionary = "problems", probability = 0.8 }}
        "path.problem" = {{ dictionary = "problems", probability = 0.8 }}
        "path.test" = {{ dictionary = "tests", probability = 0.8 }}
        "path.id" = {{ dictionary = "ids", probability = 0.8 }}
        [[operations]]
        include-path-regex = "/contests/"
        parameters = {{ "path.slug" = {{ dictionary = "contests", probability = 0.9 }} }}
        "#,
        attempt.id
    );
    site.folder.write("schemathesis.toml", settings);
    let checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance";
    // Practice opens when the round ends.
    for time in ["10:00:00", "12:00:00"] {
        site.set_clock(time);
        let mut run = std::process::Command::new(std::env::var("SCHEMATHESIS").unwrap());
        run.args(["run", &format!("{}/api/v1/openapi.json", site.origin), "--checks", checks]);
        run.args(["--seed", "1", "--max-examples", "50", "--phases", "coverage,fuzzing"]);
        run.args(["--header", &format!("Authorization: Bearer {}", site.run("user token ada").trim())]);
        // It would revoke the token that the other requests need.
        run.args(["--exclude-operation-id", "revoke_token"]);
        let ran = Ran::from(run.current_dir(site.folder.path("")).env("NO_PROXY", "127.0.0.1").output().unwrap());
        assert_eq!(ran.code, 0, "{}{}", ran.out, ran.err);
    }
    assert!(site.folder.count("SELECT count(*) FROM submissions") > 3, "hardly any upload got as far as grading");
    assert!(site.folder.count("SELECT count(*) FROM questions") > 0, "no request reached the contest");
}

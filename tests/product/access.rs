//! Every route, asked by every kind of person, before, during and after a contest.

use std::collections::BTreeSet;

use crate::support::school::School;
use crate::support::{Client, Reply, Site, contest};

/// A request, and its status for a stranger, the contestant who owns things, another contestant who
/// is not enrolled, a setter, an admin, the owner's teacher, and another group's teacher. Where the
/// contest matters, `before | during | after`.
const TABLE: &str = "
    GET  /                                                  200 200 200 200 200 200 200
    GET  /healthz                                           200 200 200 200 200 200 200
    GET  /assets/{name}                                     200 200 200 200 200 200 200
    GET  /editor/{version}/{name}                           404 404 404 404 404 404 404
    GET  /problems/{slug}                                   200 200 200 200 200 200 200
    GET  /problems/{slug}/editorial                         403 403 403 200 200 403 403 | 403 403 403 200 200 403 403 | 403 403 403 200 200 200 403
    POST /problems/{slug}/solve                             403 403 403 200 200 403 403 | 403 403 403 200 200 403 403 | 403 403 403 200 200 200 403
    GET  /problems/{slug}/tests/{test}/input                200 200 200 200 200 200 200 | 403 403 403 200 200 403 403 | 200 200 200 200 200 200 200
    POST /problems/{slug}/submissions                       303 303 303 303 303 303 303 | 403 403 403 303 303 403 403 | 303 303 303 303 303 303 303
    GET  /submissions/{id}                                  401 200 403 200 200 200 403 | 401 200 403 200 200 403 403 | 401 200 403 200 200 403 403
    GET  /submissions/{id}/{file}                           401 200 403 200 200 200 403 | 401 200 403 200 200 403 403 | 401 200 403 200 200 403 403
    GET  /problems/{slug}/files/{name}                      404 404 404 200 200 404 404 | 200 200 200 200 200 200 200 | 200 200 200 200 200 200 200
    GET  /problems/{slug}/inputs.zip                        200 200 200 200 200 200 200 | 403 403 403 200 200 403 403 | 200 200 200 200 200 200 200
    GET  /contests/{slug}/problems/{problem}/tests/{test}/input        401 403 403 403 403 403 403
    POST /contests/{slug}/problems/{problem}/tests/{test}/submissions  401 403 403 403 403 403 403
    GET  /batches/{id}                                      401 200 403 200 200 200 403
    GET  /results/{id}                                      404 404 404 404 404 404 404
    POST /contests/{slug}/problems/{problem}/inputs.zip     401 403 403 403 403 403 403 | 401 200 403 403 403 403 403 | 401 403 403 403 403 403 403
    POST /contests/{slug}/problems/{problem}/submissions    401 403 403 403 403 403 403 | 401 303 403 403 403 403 403 | 401 303 403 403 403 403 403
    GET  /staff/problems                                    401 403 403 200 200 200 200
    POST /staff/problems                                    401 403 403 400 400 400 400
    GET  /staff/problems/{slug}                             401 403 403 200 200 403 403
    POST /staff/problems/{slug}                             401 403 403 303 303 403 403
    POST /staff/problems/{slug}/rejudge                     401 403 403 303 303 403 403
    POST /staff/problems/{slug}/hide                        401 403 403 303 303 404 404
    POST /staff/problems/{slug}/show                        401 403 403 303 303 403 403
    POST /staff/problems/{slug}/delete                      401 403 403 409 409 404 404 | 401 403 403 409 409 403 403 | 401 403 403 303 303 404 404
    POST /staff/problems/{slug}/draft                       401 403 403 200 200 403 403
    POST /staff/problems/{slug}/edit                        401 403 403 303 303 403 403
    GET  /staff/problems/{slug}/folder.zip                  401 403 403 409 409 403 403
    GET  /staff/problems/{slug}/versions/{number}           401 403 403 200 200 403 403
    POST /staff/writing                                     401 403 403 303 303 303 303
    GET  /staff/writing/{draft}                             401 403 403 404 404 404 404
    POST /staff/writing/{draft}                             401 403 403 404 404 404 404
    POST /staff/writing/{draft}/keep                        401 403 403 404 404 404 404
    GET  /staff/writing/{draft}/files                       401 403 403 404 404 404 404
    POST /staff/writing/{draft}/files                       401 403 403 404 404 404 404
    GET  /staff/writing/{draft}/save                        401 403 403 404 404 404 404
    POST /staff/writing/{draft}/save                        401 403 403 404 404 404 404
    POST /staff/writing/{draft}/discard                     401 403 403 404 404 404 404
    POST /staff/course                                      401 403 403 303 303 403 403
    POST /staff/unconfined                                  401 403 403 403 303 403 403
    GET  /login                                             200 200 200 200 200 200 200
    POST /login                                             401 401 401 401 401 401 401
    POST /logout                                            303 303 303 303 303 303 303
    GET  /register                                          403 403 403 403 403 403 403
    GET  /join                                              200 200 200 200 200 200 200
    GET  /join/{code}                                       404 404 404 404 404 404 404
    POST /join/{code}                                       404 404 404 404 404 404 404
    POST /register                                          403 403 403 403 403 403 403
    GET  /setup/{code}                                      403 403 403 403 303 403 403
    POST /setup/{code}                                      403 403 403 403 403 403 403
    GET  /account                                           401 200 200 200 200 200 200
    POST /account/password                                  401 400 400 400 400 400 400
    POST /account/tokens                                    401 200 200 200 200 200 200
    POST /account/tokens/{id}/revoke                        401 303 303 303 303 303 303
    GET  /contests/{slug}                                   200 200 200 200 200 200 200
    GET  /contests/{slug}/status                            200 200 200 200 200 200 200
    POST /contests/{slug}/start                             401 403 403 403 403 403 403 | 401 303 403 403 403 403 403 | 401 303 403 403 403 403 403
    GET  /contests/{slug}/questions                         401 200 403 403 403 403 403
    POST /contests/{slug}/questions                         401 303 403 403 403 403 403
    GET  /contests/{slug}/scoreboard                        401 200 403 200 200 200 403
    GET  /contests/{slug}/problems/{problem}                403 403 403 200 200 403 403 | 401 200 403 200 200 403 403 | 401 200 403 200 200 403 403
    POST /contests/{slug}/problems/{problem}/tests/{test}/attempts  401 403 403 403 403 403 403 | 401 303 403 403 403 403 403 | 401 403 403 403 403 403 403
    GET  /attempts/{id}                                     401 404 404 404 404 404 404 | 401 200 403 200 200 403 403 | 401 200 403 200 200 403 403
    GET  /attempts/{id}/input                               401 404 404 404 404 404 404 | 401 200 403 200 200 403 403 | 401 200 403 200 200 403 403
    POST /attempts/{id}/submissions                         401 404 404 404 404 404 404 | 401 303 403 403 403 403 403 | 401 303 403 403 403 403 403
    GET  /staff                                             401 403 403 200 200 200 200
    GET  /staff/practice                                    401 403 403 200 200 403 403
    GET  /staff/grid.csv                                    401 403 403 200 200 403 403
    GET  /staff/submissions                                 401 403 403 200 200 200 200
    POST /staff/submissions/{id}/strike                     401 403 403 403 409 403 403 | 401 403 403 403 303 403 403 | 401 403 403 403 303 403 403
    POST /staff/submissions/{id}/admit                      401 403 403 403 409 403 403
    POST /staff/submissions/{id}/hint                       401 403 403 400 400 400 400
    GET  /staff/hints                                       401 403 403 200 200 200 200
    POST /staff/hints/{hint}                                401 403 403 400 400 400 400
    POST /staff/wrong-programs                              401 403 403 400 400 403 403
    GET  /staff/users                                       401 403 403 200 200 403 403
    POST /staff/users                                       401 403 403 403 409 403 403
    POST /staff/users/unlock                                401 403 403 303 303 303 403
    POST /staff/users/change                                401 403 403 403 303 403 403
    POST /staff/users/password                              401 403 403 403 200 200 403
    POST /staff/users/rename                                401 403 403 403 303 303 403
    GET  /staff/groups                                      401 403 403 200 200 200 200
    POST /staff/groups                                      401 403 403 403 409 403 403
    GET  /staff/groups/{group}                              401 403 403 200 200 200 403
    GET  /staff/groups/{group}/people                       401 403 403 200 200 200 403
    POST /staff/groups/{group}/people                       401 403 403 403 303 303 403
    GET  /staff/groups/{group}/marks                        401 403 403 200 200 200 403
    GET  /staff/groups/{group}/marks.csv                    401 403 403 200 200 200 403
    GET  /staff/groups/{group}/marks.xlsx                   401 403 403 200 200 200 403
    GET  /staff/groups/{group}/marks/{contest}/{pupil}      401 403 403 200 200 200 403
    POST /staff/groups/{group}/marks/{contest}/{pupil}      401 403 403 403 303 303 403
    POST /staff/groups/{group}/marks/{contest}/{pupil}/due  401 403 403 403 303 303 403
    GET  /staff/round                                       401 403 403 403 200 200 200
    POST /staff/round                                       401 403 403 403 400 400 400
    POST /staff/round/summary                               401 403 403 403 200 200 200
    GET  /staff/roster                                      401 403 403 403 200 200 200
    POST /staff/roster                                      401 403 403 403 200 200 200
    POST /staff/roster/import                               401 403 403 403 200 200 200
    POST /staff/backup                                      401 403 403 403 200 403 403
    GET  /staff/users/space                                 401 403 403 200 200 403 403
    POST /staff/users/space                                 401 403 403 303 303 403 403
    GET  /staff/site                                        401 403 403 403 200 403 403
    POST /staff/site                                        401 403 403 403 303 403 403
    GET  /staff/contests                                    401 403 403 200 200 200 200
    GET  /staff/contests/{slug}/sources                     401 403 403 200 200 403 403
    GET  /staff/contests/{slug}/sources.zip                 401 403 403 200 200 403 403
    GET  /staff/contests/{slug}/reruns/{problem}/{test}     401 403 403 403 403 403 403 | 401 403 403 200 200 403 403 | 401 403 403 200 200 403 403
    POST /staff/contests/{slug}/reruns/{problem}/{test}     401 403 403 403 403 403 403 | 401 403 403 200 200 403 403 | 401 403 403 200 200 403 403
    GET  /staff/contests/{slug}                             401 403 403 200 200 403 403
    POST /staff/contests/{slug}                             401 403 403 403 303 403 403
    GET  /staff/contests/{slug}/results.csv                 401 403 403 200 200 403 403
    GET  /staff/contests/{slug}/results                     401 403 403 200 200 403 403
    GET  /staff/contests/{slug}/reveal                      401 403 403 409 409 403 403 | 401 403 403 409 409 403 403 | 401 403 403 200 200 403 403
    GET  /staff/contests/{slug}/archive.zip                 401 403 403 200 200 403 403
    GET  /staff/contests/{slug}/questions                   401 403 403 200 200 403 403
    POST /staff/contests/{slug}/questions/{question}        401 403 403 303 303 403 403
    GET  /staff/contests/{slug}/repairs                     401 403 403 200 200 403 403
    POST /staff/contests/{slug}/repairs                     401 403 403 403 409 403 403 | 401 403 403 403 303 403 403 | 401 403 403 403 303 403 403
    GET  /staff/contests/{slug}/entrants/{login}            401 403 403 403 200 403 403
    POST /staff/contests/{slug}/delete                      401 403 403 403 404 404 404
    GET  /api/v1/openapi.json                               200 200 200 200 200 200 200
    GET  /api/v1/me                                         401 200 200 200 200 200 200
    POST /api/v1/token                                      401 401 401 401 401 401 401
    DELETE /api/v1/token                                    401 204 204 204 204 204 204
    GET  /api/v1/submissions                                401 200 200 200 200 200 200
    GET  /api/v1/problems/{slug}                            200 200 200 200 200 200 200
    GET  /api/v1/contests/{slug}/problems/{problem}         401 403 403 200 200 403 403 | 401 200 403 200 200 403 403 | 401 200 403 200 200 403 403
    GET  /api/v1/contests                                   200 200 200 200 200 200 200
    GET  /api/v1/contests/{slug}                            200 200 200 200 200 200 200
    POST /api/v1/contests/{slug}/start                      401 403 403 403 403 403 403 | 401 200 403 403 403 403 403 | 401 200 403 403 403 403 403
    POST /api/v1/contests/{slug}/questions                  401 201 403 403 403 403 403
    GET  /api/v1/problems                                   200 200 200 200 200 200 200
    POST /api/v1/problems/{slug}/solve                      403 403 403 200 200 403 403 | 403 403 403 200 200 403 403 | 403 403 403 200 200 200 403
    POST /api/v1/problems/{slug}/tests/{test}/submissions   201 200 200 200 200 200 200 | 403 403 403 200 200 403 403 | 201 200 200 200 200 200 200
    GET  /api/v1/submissions/{id}                           401 200 403 200 200 200 403 | 401 200 403 200 200 403 403 | 401 200 403 200 200 403 403
    GET  /api/v1/contests/{slug}/scoreboard                 401 200 403 200 200 200 403
    POST /api/v1/contests/{slug}/problems/{problem}/tests/{test}/attempts  401 403 403 403 403 403 403 | 401 200 403 403 403 403 403 | 401 403 403 403 403 403 403
    POST /api/v1/problems/{slug}/submissions                201 201 201 201 201 201 201 | 403 403 403 201 201 403 403 | 201 201 201 201 201 201 201
    POST /api/v1/contests/{slug}/problems/{problem}/submissions  401 403 403 403 403 403 403 | 401 201 403 403 403 403 403 | 401 201 403 403 403 403 403
    POST /api/v1/attempts/{id}/submissions                  401 404 404 404 404 404 404 | 401 200 403 403 403 403 403 | 401 200 403 403 403 403 403
";

/// For a teacher's own problem, and her draft of it: the status for her, another teacher, her pupil and a setter.
const OWN_PROBLEM: &str = "
    GET  /problems/{slug}                          200 404 404 200
    GET  /problems/{slug}/tests/{test}/input       200 404 404 200
    GET  /api/v1/problems/{slug}                   200 404 404 200
    GET  /staff/problems/{slug}                    200 404 403 200
    GET  /staff/problems/{slug}/folder.zip         200 404 403 200
    GET  /staff/problems/{slug}/versions/{number}  200 404 403 200
    POST /staff/problems/{slug}/edit               303 404 403 303
    POST /staff/problems/{slug}/hide               303 404 403 303
    POST /staff/problems/{slug}/rejudge            303 404 403 303
    GET  /staff/writing/{draft}                    200 404 403 404
    GET  /staff/writing/{draft}/files              200 404 403 404
    GET  /staff/writing/{draft}/save               200 404 403 404
    POST /staff/writing/{draft}/discard            303 404 403 404
";

/// Where a round with a window differs, for a stranger and for an entrant who has not started, while others play.
const BEFORE_START: &str = "
    GET  /contests/{slug}/problems/{problem}                                401 403
    POST /contests/{slug}/problems/{problem}/inputs.zip                     401 403
    POST /contests/{slug}/problems/{problem}/submissions                    401 403
    POST /contests/{slug}/problems/{problem}/tests/{test}/attempts          401 403
    POST /api/v1/contests/{slug}/problems/{problem}/tests/{test}/attempts   401 403
    POST /api/v1/contests/{slug}/problems/{problem}/submissions             401 403
    GET  /api/v1/contests/{slug}/problems/{problem}                         401 403
    GET  /problems/{slug}/files/{name}                                      404 404
";

/// The method, the route, and the statuses in each phase.
fn rows(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str, Vec<&'static str>)> {
    table.trim().lines().map(|row| {
        let (method, rest) = row.trim().split_once(' ').unwrap();
        let (route, statuses) = rest.trim().split_once(' ').unwrap();
        (method, route, statuses.split('|').map(str::trim).collect())
    })
}

#[test]
fn the_table_has_every_route() {
    let source: String = include_str!("../../src/web/routes.rs").split_whitespace().collect();
    let mut merged = source.split(".merge(").skip(1);
    let is_from_elsewhere = |merged: &str| merged.split(['(', ')']).next().unwrap().contains("::");
    assert!(!source.contains(".nest(") && !merged.any(is_from_elsewhere), "routes are in one file");
    let source = source.replace(",page_with_form(", ",get().post(");
    let mut declared = BTreeSet::new();
    for route in source.split(".route(\"").skip(1) {
        let (path, handlers) = route.split_once('"').unwrap();
        let methods = ["get", "post", "put", "patch", "delete", "any"].into_iter();
        let has =
            |method: &&str| handlers.contains(&format!(",{method}(")) || handlers.contains(&format!(".{method}("));
        declared.extend(methods.filter(has).map(|method| format!("{} {path}", method.to_uppercase())));
    }
    assert_eq!(declared, rows(TABLE).map(|(method, route, _)| format!("{method} {route}")).collect());
}

#[test]
fn the_openapi_document_has_every_route_of_the_api() {
    let document = Site::new().get("/api/v1/openapi.json").json();
    let mut described = BTreeSet::new();
    for (path, operations) in document["paths"].as_object().unwrap() {
        described.extend(operations.as_object().unwrap().keys().map(|method| (method.to_uppercase(), path.as_str())));
    }
    let of_api = rows(TABLE).filter(|(_, route, _)| route.starts_with("/api/"));
    assert_eq!(described, of_api.map(|(method, route, _)| (method.to_owned(), route)).collect());
}

pub fn readable_routes() -> impl Iterator<Item = &'static str> {
    rows(TABLE).filter(|(method, _, _)| *method == "GET").map(|(_, route, _)| route)
}

fn ask(client: &Client, method: &str, route: &str, [submission, attempt, batch]: [&str; 3]) -> Reply {
    let route = match route {
        "/problems/{slug}/files/{name}" => "/problems/parity/files/problem.en.pdf",
        "/staff/problems/{slug}/delete" => "/staff/problems/parity/delete",
        "/staff/contests/{slug}/delete" => "/staff/contests/spare/delete",
        "/batches/{id}" => batch,
        _ => route,
    };
    let id = if route.contains("/attempts/") {
        attempt
    } else if route.contains("/tokens/") {
        "0"
    } else {
        submission
    };
    let slug = if route.contains("/contests/") { "round" } else { "icosahedron" };
    let values = [
        ("{id}", id),
        ("{slug}", slug),
        ("{problem}", "icosahedron"),
        ("{test}", "small"),
        ("{name}", "site.css"),
        ("{file}", "answer"),
        ("{group}", "1"),
        ("{contest}", "2"),
        ("{pupil}", "1"),
        ("{question}", "1"),
        ("{hint}", "1"),
        ("{number}", "1"),
        ("{draft}", "0"),
        ("{code}", "guess"),
        ("{version}", "old"),
        ("{login}", "owner"),
    ];
    let path = values.iter().fold(route.to_owned(), |path, (name, value)| path.replace(name, value));
    let upload =
        [("test", "small"), ("input", "1 1 1"), ("roster", "login\nspare"), ("group", "9A"), ("package", "no zip")];
    let takes_files =
        ["/solve", "/submissions", "/draft", "/roster", "/roster/import", "/staff/problems", "/wrong-programs"]
            .iter()
            .any(|end| route.ends_with(end));
    match route {
        _ if method == "GET" => client.get(&path),
        _ if method == "DELETE" => client.with_spare_token().request(reqwest::Method::DELETE, &path).into(),
        "/api/v1/token" => client.post(&path, r#"{"login": "nobody", "password": "mistaken"}"#),
        "/staff/writing/{draft}" | "/staff/writing/{draft}/keep" | "/staff/writing/{draft}/files" => {
            client.multipart(&path, &[("path", "solve.py")], &[])
        }
        "/staff/problems/{slug}/edit" => client.form(&path, &[]),
        _ if takes_files => client.multipart(&path, &upload, &[("answer", "small.out", b"7")]),
        "/staff/problems/{slug}" => client.form(&path, &[("test", "small"), ("action", "restore")]),
        "/staff/round" | "/staff/round/summary" => client.form(&path, &[]),
        _ if route.starts_with("/staff/groups") => {
            let remarks = [("points", ""), ("reason", ""), ("comment", ""), ("due", "2027-02-01 10:00")];
            client.form(&path, &[&remarks[..], &[("action", "rename"), ("name", "9A")]].concat())
        }
        "/staff/contests/{slug}" => client.form(&path, &[("action", "announce"), ("text", "Hello")]),
        "/api/v1/contests/{slug}/questions" => client.post(&path, r#"{"text": "Why?"}"#),
        _ if route.contains("/questions") => client.form(&path, &[("text", "Why?")]),
        "/staff/contests/{slug}/repairs" => {
            client.form(&path, &[("action", "adjust"), ("login", "owner"), ("amount", "1"), ("reason", "Style")])
        }
        _ => {
            let fields = "login=spare name=Spare role=contestant password=mistaken current=mistaken action=enable struck=false practice=on";
            client.form(&path, &fields.split(' ').filter_map(|field| field.split_once('=')).collect::<Vec<_>>())
        }
    }
}

#[test]
fn each_route_answers_each_person_as_the_table_says() {
    let (site, [owner]) = contest::start("", ["owner"]);
    site.set_clock("09:59:00");
    site.run("user add spare");
    // The course is there already, as far as its slugs go, so that asking for it runs no programs.
    for folder in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/course")).unwrap().flatten() {
        site.folder.write_all(&format!("course/{}", folder.file_name().display()), &[("1.in", "1"), ("1.ans", "1")]);
    }
    site.run("import course");
    let file = contest::FILE.replace("scoreboard = \"public\"", "");
    site.folder.package("parity", &[("statement/problem.en.pdf", "%PDF")]);
    site.run("import parity --hidden");
    site.folder.pipe("contest apply -", file.replace("]", ", \"parity\"]") + contest::MANY_TRIES).ok();
    let batch = owner.upload("monocycle", "", "edge.out", "7").location();
    let people = [
        Client::clone(&site),
        owner.clone(),
        site.account("other", "contestant"),
        site.account("setter", "setter"),
        site.account("admin", "admin"),
        site.account("theirs", "contestant"),
        site.account("another", "contestant"),
    ];
    for command in ["add 9A", "add 9B", "join 9A owner spare", "teach 9A theirs", "teach 9B another"] {
        site.run(&format!("group {command}"));
    }
    site.folder.pipe("contest apply -", file.replace("round", "sheet") + "kind = 'homework'\ngroups = ['9A']").ok();
    let id = |report: serde_json::Value| report["id"].as_str().unwrap().to_owned();
    let (mut submission, mut attempt) = (id(owner.submit("monocycle", "small", "7")), "none".to_owned());
    let mut surprises = Vec::new();
    for (phase, time) in ["09:59:00", "10:00:00", "12:00:00"].into_iter().enumerate() {
        site.set_clock(time);
        if phase == 1 {
            let taken = owner.take("monocycle", "small");
            (submission, attempt) = (id(owner.send(&taken, "7").json()), taken.id);
        }
        for (method, route, expected) in rows(TABLE) {
            let statuses = people
                .each_ref()
                .map(|person| ask(person, method, route, [&submission, &attempt, &batch]).status.to_string())
                .join(" ");
            if statuses != expected[phase % expected.len()] {
                surprises.push(format!("{time} {method} {route}: {statuses}"));
            }
        }
    }
    assert!(surprises.is_empty(), "{surprises:#?}");
}

#[test]
fn an_entrant_who_has_not_started_gets_no_more_than_one_who_is_not_enrolled() {
    let (site, [owner, early]) = contest::start("window = '30m'", ["owner", "early"]);
    site.set_clock("09:59:00");
    site.folder.package("parity", &[("statement/problem.en.pdf", "%PDF")]);
    site.run("import parity --hidden");
    site.folder
        .pipe("contest apply -", contest::FILE.replace("]", ", \"parity\"]") + contest::MANY_TRIES + "window = '30m'")
        .ok();
    site.set_clock("10:00:00");
    early.start_window();
    let attempt = early.take("monocycle", "small");
    let submission = early.send(&attempt, "7").json()["id"].take();
    let ids = [submission.as_str().unwrap(), &attempt.id, "/batches/none"];
    let outsider = site.account("outsider", "contestant");

    site.set_clock("11:00:00");
    for (method, route, expected) in rows(BEFORE_START) {
        let statuses = [&*site, &owner].map(|person| ask(person, method, route, ids).status.to_string());
        assert_eq!(statuses.join(" "), expected[0], "{method} {route}");
    }
    let is_own = |route: &str| route.ends_with("/start") || route.ends_with("/questions") || route == "/logout";
    for (method, route, _) in rows(TABLE).filter(|(_, route, _)| !is_own(route)) {
        let [own, outsiders] = [&owner, &outsider].map(|person| ask(person, method, route, ids));
        assert_eq!(own.status, outsiders.status, "{method} {route}");
        // A request that names the problem may be told that there is none.
        assert!(route.contains("/files/") || !own.text().to_lowercase().contains("parity"), "{method} {route}");
    }
    owner.start_window();
    assert_eq!(ask(&owner, "GET", "/problems/{slug}/files/{name}", ids).status, 200);
}

#[test]
fn a_teachers_problem_is_hers_and_the_staffs_until_she_shares_it() {
    let School { site, lin, wu, ada, .. } = School::new();
    lin.write_problem(&[
        ("title-en", "Own"),
        ("solver", ""),
        ("generator", ""),
        ("answer-sample", "7"),
        ("answer-test", "1"),
    ]);
    let draft = lin.form("/staff/problems/own/edit", &[]).location();
    let people = [lin.clone(), wu.clone(), ada, site.account("sam", "setter")];
    let ask_all = |method: &str, route: &str| {
        let path = route.replace("{slug}", "own").replace("{test}", "sample").replace("{number}", "1");
        let path = path.replace("/staff/writing/{draft}", &draft);
        let ask = |person: &Client| if method == "GET" { person.get(&path) } else { person.form(&path, &[]) };
        people.each_ref().map(|person| ask(person).status.to_string()).join(" ")
    };
    for (method, route, expected) in rows(OWN_PROBLEM) {
        assert_eq!(ask_all(method, route), expected[0], "{method} {route}");
    }
    for page in ["/", "/staff/problems", "/api/v1/problems"] {
        assert_eq!([&lin, &wu].map(|teacher| teacher.page(page).contains("Own")), [true, false], "{page}");
    }

    lin.form("/staff/problems/own/show", &[]).is(303);
    assert_eq!(ask_all("GET", "/problems/{slug}"), "200 200 200 200");
    assert_eq!(ask_all("GET", "/staff/problems/{slug}/folder.zip"), "200 403 403 200");
    assert_eq!(ask_all("POST", "/staff/problems/{slug}/edit"), "303 403 403 303");
    assert_eq!([wu, lin].map(|teacher| teacher.form("/staff/problems/own/delete", &[]).status), [403, 303]);
}

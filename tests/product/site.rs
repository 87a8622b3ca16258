//! Pages, the API, and what they do with bad requests.

use std::io::{Read, Write};

use serde_json::json;

use crate::support::{Site, assert_has, data_text};

#[test]
fn an_empty_folder_becomes_a_judge_that_accepts_right_answers() {
    let site = Site::new();
    assert_eq!(site.page("/healthz"), "ok\n");
    let mut seen = Vec::new();
    for problem in site.get("/api/v1/problems").json()["problems"].as_array().unwrap() {
        let slug = problem["slug"].as_str().unwrap();
        assert_has(&site.page("/"), problem["title"].as_str().unwrap());
        assert_has(&site.page(&format!("/problems/{slug}")), "Start-Process");
        for test in problem["tests"].as_array().unwrap() {
            let answer = crate::support::solve(slug, &site.page(test["input_url"].as_str().unwrap()));
            assert_eq!(site.submit(slug, test["name"].as_str().unwrap(), answer)["verdict"], "accepted");
            seen.push(format!("{} {}", test["name"].as_str().unwrap(), test["points"]));
        }
    }
    assert_eq!(seen.join(", "), "sample 0, small 20, edge 30, large 50, sample 0, small 20, large 50, far 30");
}

#[test]
fn pasted_text_and_a_form_sent_to_the_api_are_graded() {
    let (site, answer) = (Site::new(), data_text("answers/clean.txt"));
    let pasted = site.multipart(
        "/problems/monocycle/submissions",
        &[("test", "sample"), ("text", &answer)],
        &[("answer", "", b"")],
    );
    assert_has(&site.page(&pasted.location()), "verdict accepted");
    let sent = site.multipart(
        "/api/v1/problems/monocycle/tests/sample/submissions",
        &[],
        &[("answer", "out", answer.as_bytes())],
    );
    assert_eq!(sent.is(201).json()["verdict"], "accepted");
}

#[test]
fn file_names_and_uploaded_text_are_shown_as_text_and_decide_nothing() {
    let site = Site::new();
    for name in ["out.txt.txt", "OUT (1).TXT", "答案.txt", "out", "main.cpp", "answer.zip"] {
        let page = site.page(&site.upload("monocycle", "sample", name, data_text("answers/clean.txt")).location());
        assert_has(&page, "verdict accepted");
        assert_has(&page, name);
    }
    let page =
        site.get(&site.upload("monocycle", "sample", "<img src=x>", "Case #1\n<script>alert(1)</script>").location());
    assert!(!page.text().contains("<img src=x") && !page.text().contains("<script>alert"));
    assert_has(&page.text(), "&#60;script&#62;alert(1)");
    assert_has(page.header("content-security-policy"), "default-src 'none'");
}

#[test]
fn the_size_limit_is_exact_and_leaves_out_the_forms_overhead() {
    let site = Site::with("--max-upload 2KiB");
    let padded = |size: usize| format!("{:size$}", data_text("answers/clean.txt"));
    assert_has(&site.page(&site.upload("monocycle", "sample", "out", padded(2048)).location()), "verdict accepted");
    assert_eq!(site.submit("monocycle", "sample", padded(2048))["verdict"], "accepted");
    assert_has(&site.upload("monocycle", "sample", "out", padded(2049)).is(413).text(), "2 KiB");
    assert_has(&site.upload("monocycle", "sample", "out", " ".repeat(20 << 20)).is(413).text(), "<html");
    let refused = site.post("/api/v1/problems/monocycle/tests/sample/submissions", padded(2049)).is(413).json();
    assert_eq!(refused["error"]["code"], "too_large");
}

#[test]
fn a_declared_size_over_the_limit_is_refused_before_the_body_is_sent() {
    let site = Site::new();
    let mut stream = std::net::TcpStream::connect(&site.origin["http://".len()..]).unwrap();
    stream.write_all(b"POST /api/v1/problems/monocycle/tests/sample/submissions HTTP/1.1\r\nHost: x\r\nContent-Length: 33554433\r\n\r\n").unwrap();
    let mut status = [0; 12];
    stream.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 413");
}

#[test]
fn a_hall_behind_one_address_gets_in_and_a_flood_does_not() {
    let site = Site::new();
    let mut replies =
        (0..20_000).map(|_| site.post("/api/v1/problems/monocycle/tests/sample/submissions", "x")).enumerate();
    let (taken, refusal) = replies.find(|(_, reply)| reply.status != 201).unwrap();
    assert!(taken >= 1200);
    assert_eq!((refusal.status, refusal.header("retry-after")), (429, "1"));
}

#[test]
fn unknown_things_list_the_known_ones() {
    let site = Site::new();
    assert_has(&site.get("/problems/unicycle").is(404).text(), "monocycle, icosahedron");
    assert_has(&site.get("/problems/monocycle/tests/huge/input").is(404).text(), "sample, small, edge, large");
    assert_has(&site.upload("monocycle", "huge", "out", "1").is(404).text(), "sample, small, edge, large");
    assert_eq!(site.get("/api/v1/submissions/1").is(404).json()["error"]["code"], json!("not_found"));
    assert_eq!(site.get("/api/v1/problems/monocycle/solve").is(405).json()["error"]["code"], json!("invalid"));
    assert_has(&site.post("/problems/monocycle/submissions", "not a form").is(400).text(), "multipart/form-data");
}

#[test]
fn pages_are_compressed_for_whoever_accepts_that_and_downloads_are_not() {
    let site = Site::new();
    let browser = site.with_header("accept-encoding", "gzip, deflate");
    let page = browser.get("/problems/monocycle");
    assert_eq!(page.header("content-encoding"), "gzip");
    assert!(page.bytes.len() * 2 < site.page("/problems/monocycle").len());
    assert_eq!(browser.input("monocycle", "large"), site.input("monocycle", "large"));
}

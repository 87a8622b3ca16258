//! `reseed`, beside a running server.

use std::sync::Arc;

use serde_json::json;

use crate::support::{Folder, Site, assert_has, generate};

#[test]
fn a_reseed_shows_at_once_and_loses_nothing() {
    let site = Site::new();
    let download = || site.get("/problems/monocycle/tests/small/input");
    let (old_download, old_answer) = (download(), site.right_answer("monocycle", "small"));
    let results = [&old_answer, "Case #1\nminimum time = 1 sec"]
        .map(|answer| site.upload("monocycle", "small", "out", answer).location());
    let old_pages = results.clone().map(|result| site.page(&result));

    assert_has(&site.run("reseed monocycle --seed 7 --dry-run"), "monocycle/small: revision 1 -> 2");
    assert_eq!(download().bytes, old_download.bytes);
    let changes = site.run("reseed monocycle --seed 7");
    assert_has(&changes, "monocycle/small: revision 1 -> 2");
    assert_has(&changes, "monocycle/sample: unchanged");
    assert!(site.run("reseed monocycle --seed 7").lines().all(|line| line.contains("unchanged")));

    let new_download = download();
    assert_eq!(new_download.text(), generate("monocycle small --seed 7"));
    assert_ne!(new_download.header("content-disposition"), old_download.header("content-disposition"));
    assert_eq!(new_download.header("cache-control"), "no-store");
    assert_eq!(results.map(|result| site.page(&result)), old_pages);

    let stale = site.submit("monocycle", "small", old_answer.replace('\n', "\r\n"));
    assert_eq!((&stale["verdict"], &stale["reason"]), (&json!("rejected"), &json!("stale_input")));
    assert_has(&site.page(stale["url"].as_str().unwrap()), "/problems/monocycle/tests/small/input");
    assert_eq!(site.submit("monocycle", "small", site.right_answer("monocycle", "small"))["verdict"], "accepted");

    site.run("reseed");
    assert_eq!(site.submit("monocycle", "small", old_answer)["verdict"], "accepted");
}

#[test]
fn the_answer_to_another_test_is_rejected_by_name() {
    let site = Site::new();
    let report = site.submit("icosahedron", "large", site.right_answer("icosahedron", "small"));
    assert_eq!((&report["verdict"], &report["reason"]), (&json!("rejected"), &json!("other_test")));
    assert_has(report["message"].as_str().unwrap(), "“icosahedron / small”");
}

#[test]
fn a_restart_keeps_what_is_there() {
    let folder = Arc::new(Folder::new());
    folder.run("reseed icosahedron --seed 9").ok();
    let result = Site::in_folder(Arc::clone(&folder), "").upload("monocycle", "sample", "kept.txt", "x").location();
    let site = Site::in_folder(folder, "");
    assert_has(&site.page(&result), "kept.txt");
    assert_eq!(site.input("icosahedron", "far"), generate("icosahedron far --seed 9"));
    site.run("tests dump icosahedron dumped");
    assert_eq!(site.folder.read("dumped/far.ans"), site.right_answer("icosahedron", "far"));
    assert_has(&site.run("tests list icosahedron"), "outjudge gen icosahedron far --seed 9");
}

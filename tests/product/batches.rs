//! Zips, and several answers at once.

use std::io::{Cursor, Write};

use serde_json::Value;

use crate::support::contest::{self};
use crate::support::package::{unzip, zip};
use crate::support::{Site, assert_has, data, data_text, solve};

/// Each file as `test verdict`, with `-` for what it has not.
fn outcomes(reply: &Value) -> Vec<String> {
    let word = |value: &Value| value.as_str().unwrap_or("-").to_owned();
    reply["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| format!("{} {}", word(&file["test"]), word(&file["report"]["verdict"])))
        .collect()
}

#[test]
fn all_inputs_come_as_one_zip_and_their_answers_go_back_as_one() {
    let site = Site::new();
    let inputs = unzip(&site.get("/problems/monocycle/inputs.zip").is(200).bytes);
    let answers: Vec<_> = inputs
        .iter()
        .map(|(name, input)| (format!("work/{}", name.replace(".in", ".out")), solve("monocycle", input)))
        .collect();
    let mut files: Vec<_> = answers.iter().map(|(name, answer)| (name.as_str(), answer.as_str())).collect();
    files.extend([
        ("__MACOSX/work/._small.out", ""),
        ("work/.DS_Store", ""),
        ("work/main.cpp", "int main() {}"),
        ("work/monocycle-edge-r1.in", &inputs[2].1),
    ]);
    let page = site.page(&site.upload("monocycle", "small", "work.zip", zip(&files)).location());
    assert_eq!(page.matches("<a class=\"badge accepted").count(), 4);
    assert_has(&page, "Files: 6. Graded: 4. Others: 2. <span class=\"badge accepted\">Accepted × 4");
}

#[test]
fn names_are_matched_forgivingly_but_never_guessed() {
    let site = Site::new();
    site.folder.package(
        "parity",
        &[
            ("data/secret/hard/1.in", "9\n"),
            ("data/secret/hard/1.ans", "NO\n"),
            ("data/secret/hard/7.in", "7\n"),
            ("data/secret/hard/7.ans", "NO\n"),
        ],
    );
    site.run("import parity --shown");
    for (name, test) in [
        ("02.ans", "02"),
        ("2.OUT.txt", "02"),
        ("output_02.txt", "02"),
        ("02 (1).txt", "02"),
        ("parity-02-r1.in.out", "02"),
        ("answers\\secret\\hard\\01.out", "hard-01"),
        ("Hard_1.txt", "hard-1"),
        ("hard01", "hard-01"),
        ("7.out", "hard-7"),
        ("hard-001.out", "-"),
        ("sample-2.out", "-"),
        ("notes.txt", "-"),
    ] {
        let reply = site
            .post("/api/v1/problems/parity/submissions", zip(&[(name, "NO"), ("sample/1.out", "YES")]))
            .is(201)
            .json();
        assert_eq!(
            outcomes(&reply),
            [format!("{test} {}", if test == "-" { "-" } else { "accepted" }), "sample-1 accepted".into()],
            "{name}"
        );
    }
    let files = [("answer", "01.out", &b"YES"[..]), ("answer", "02.out", b"NO"), ("answer", "02.txt", b"YES")];
    assert_eq!(
        outcomes(&site.multipart("/api/v1/problems/parity/submissions", &[], &files).json()),
        ["01 accepted", "- -", "- -"]
    );
    assert_has(
        &site.post("/api/v1/problems/parity/submissions", zip(&[("a", ""), ("b", "")])).is(400).text(),
        "sample-1, 01, 02",
    );
}

#[test]
fn a_zip_of_one_file_is_that_file_within_the_limit() {
    let site = Site::with("--max-upload 4KiB");
    let answer = data_text("answers/clean.txt");
    let single = zip(&[("folder/large.txt", &answer), ("__MACOSX/folder/._large.txt", "")]);
    assert_eq!(site.submit("monocycle", "sample", &single)["verdict"], "accepted");
    assert_eq!(site.folder.grade("monocycle", &data_text("monocycle/sample.in"), &single)["verdict"], "accepted");
    assert_has(&site.page(&site.upload("monocycle", "sample", "a.zip", &single).location()), "verdict accepted");
    site.upload("monocycle", "sample", "a.zip", zip(&[("out", &" ".repeat(4097))])).is(413);
    site.upload("monocycle", "", "a.zip", zip(&[("small", &" ".repeat(40_000)), ("edge", &" ".repeat(40_000))]))
        .is(413);
}

#[test]
fn inputs_and_source_are_known_by_content_and_set_aside() {
    let site = Site::new();
    site.folder.package("parity", &[]);
    site.run("import parity --shown");
    let input = site.input("monocycle", "small");
    let answer = solve("monocycle", &input);
    for (problem, test, input, answer) in [("monocycle", "small", &*input, &*answer), ("parity", "02", "5\n", "NO\n")] {
        for [input_name, answer_name] in
            [["input_#.txt", "output_#.txt"], ["#/input.txt", "#/answer.txt"], ["#.txt", "#"]]
        {
            let files = [(input_name, input), (answer_name, answer), ("#.text", "print(input())")];
            let files = files.map(|(name, content)| (name.replace('#', test), content));
            let reply = site.post(&format!("/api/v1/problems/{problem}/submissions"), zip(&files)).is(201).json();
            assert_eq!(outcomes(&reply), ["- -", &format!("{test} accepted"), "- -"], "{answer_name}");
            assert_eq!(reply["files"][0]["left_over"], "This is an input.");
            assert_eq!(reply["files"][2]["left_over"], "This is source code.");
        }
    }

    let page_for =
        |files: &[(&str, &str)]| site.page(&site.upload("monocycle", "small", "a.zip", zip(files)).location());
    let unnamed = page_for(&[("input.txt", &input), ("output.txt", &answer), ("a.py", "import sys")]);
    assert_has(&unnamed, "Graded: 1. Others: 2. <span class=\"badge accepted");
    let no_answer = page_for(&[("small.in", &input), ("small.out", "")]);
    assert_has(&no_answer, "Graded: 0. Others: 2.");
    assert_has(&no_answer, "The file is empty.");
}

#[test]
fn an_archive_is_never_graded_as_text() {
    let site = Site::new();
    let answer = site.right_answer("icosahedron", "small");
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["1.out", "2.out"] {
        let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        writer.start_file(name, stored).unwrap();
        writer.write_all(answer.as_bytes()).unwrap();
    }
    let stored = writer.finish().unwrap().into_inner();
    assert_has(&site.upload("icosahedron", "small", "a.zip", &stored).is(400).text(), "The tests: sample, small");

    let mut tar = vec![0; 512];
    tar[..5].copy_from_slice(b"1.out");
    tar[257..262].copy_from_slice(b"ustar");
    tar.extend(answer.bytes());
    for archive in [stored, tar] {
        let report = site.submit("icosahedron", "small", archive);
        assert_eq!(report["reason"], "not_text");
        assert_has(report["message"].as_str().unwrap(), "named after its test");
    }

    let workbook = rust_xlsxwriter::Workbook::new().save_to_buffer().unwrap();
    let page = site.page(&site.upload("icosahedron", "small", "small.xlsx", workbook).location());
    assert_has(&page, "looks like a document");
}

#[test]
fn a_big5_name_is_not_split_at_its_backslash_bytes() {
    let site = Site::new();
    let archive = std::fs::read(data("answers/big5-name.zip")).unwrap();
    let reply = site.post("/api/v1/problems/icosahedron/submissions", archive).is(400).json();
    assert_has(reply["error"]["message"].as_str().unwrap(), "The files: │\\Ñ\\╗\\.txt.");
}

#[test]
fn in_a_contest_one_button_takes_every_input_and_one_zip_answers_them() {
    let (site, [ada]) = contest::start("", ["ada"]);
    site.folder.package("parity", &[]);
    site.run("import parity --shown");
    site.folder.pipe("contest apply -", contest::parity_file("")).ok();
    let send = |files: &[(String, &str)]| ada.post("/api/v1/contests/round/problems/parity/submissions", zip(files));
    let take = || unzip(&ada.post("/contests/round/problems/parity/inputs.zip", "").is(200).bytes);
    let answers: Vec<_> = take().into_iter().map(|(name, _)| (name.replace(".in", ".out"), "NO")).collect();
    assert_eq!(outcomes(&send(&answers).json()), ["01 wrong_answer", "02 accepted", "hard-01 accepted"]);
    assert_eq!(take().iter().map(|(_, input)| input).collect::<Vec<_>>(), ["4\n"]);
    send(&[("01".into(), "YES")]).is(201);
    assert_eq!(site.board(), ["1 ada 100 1 20"]);
}

#[test]
fn the_answer_to_an_earlier_download_is_left_over_and_costs_nothing() {
    let (site, [ada]) = contest::start("ranking = \"icpc\"", ["ada"]);
    let send = |files: &[(&str, &str)]| ada.post("/api/v1/contests/round/problems/icosahedron/submissions", zip(files));
    let old = ("icosahedron-small-attempt1-ab12.out", "7");
    ada.play("icosahedron", "small", false);
    let right = ada.take("icosahedron", "small").right_answer();
    assert_has(&send(&[old]).is(409).text(), "an earlier download");
    assert_eq!(
        outcomes(&send(&[old, ("icosahedron-small-attempt2-cd34.out", &right)]).json()),
        ["- -", "small accepted"]
    );

    let sample = data_text("answers/clean.txt");
    site.set_clock("12:00:00");
    let revisions = zip(&[("monocycle-sample-r10.out", &*sample), ("monocycle-sample-r9.out", "7")]);
    assert_eq!(
        outcomes(&site.post("/api/v1/problems/monocycle/submissions", revisions).json()),
        ["sample accepted", "- -"]
    );
}

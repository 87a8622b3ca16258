//! Verdicts, and what they say.

use serde_json::json;

use crate::support::{Folder, Site, assert_has, data, data_text, generate, solve};

#[test]
fn every_answer_file_gets_one_report_from_the_command_the_form_and_the_api() {
    let site = Site::new();
    for row in data_text("answers/expected.tsv").lines().skip(1) {
        let [name, verdict, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let bytes = std::fs::read(data(&format!("answers/{name}"))).unwrap();
        let mut by_command = site.folder.grade("monocycle", &data_text("monocycle/sample.in"), &bytes);
        assert_eq!(by_command["verdict"], verdict, "{name}");
        // Points belong to a test, and the command is given only an input.
        assert_eq!(by_command.as_object_mut().unwrap().remove("points"), Some(json!(null)));
        let page = site.upload("monocycle", "sample", name, &bytes).location();
        assert_has(&site.page(&page), &format!("verdict {verdict}"));
        for report in [site.submit("monocycle", "sample", &bytes), site.get(&format!("/api/v1{page}")).json()] {
            assert!(
                by_command.as_object().unwrap().iter().all(|(field, value)| report[field] == *value),
                "{name}: {report}"
            );
        }
    }
}

#[test]
fn reports_count_cases_and_say_what_differs() {
    let folder = Folder::new();
    for (name, right, first_wrong, says) in [
        ("wrong-value", 1, json!(2), "Case 2: expected 49, found 48."),
        ("decimal", 1, json!(2), "The value is right but its spelling is not"),
        ("missing-first-case", 1, json!(1), "Case 1 is missing."),
        ("cut-short", 1, json!(2), "it ends in case 2 of 2"),
        ("pause", 2, json!(null), "“Press any key to continue . . . ”"),
        ("no-blank-line", 2, json!(null), "from line 3 on"),
        ("crlf", 2, json!(null), "line feed"),
        ("utf8-bom", 2, json!(null), "byte order mark"),
    ] {
        let report =
            folder.grade("monocycle", &data_text("monocycle/sample.in"), data_text(&format!("answers/{name}.txt")));
        assert_eq!(
            (&report["cases_right"], &report["cases_total"], &report["first_wrong_case"]),
            (&json!(right), &json!(2), &first_wrong),
            "{name}"
        );
        assert_has(report["message"].as_str().unwrap(), says);
    }
}

#[test]
fn tokens_never_merge_split_or_change_their_spelling() {
    let (folder, input) = (Folder::new(), data_text("icosahedron/sample.in"));
    assert_eq!(folder.grade("icosahedron", &input, "6 10 9\t30\r47\x0b100")["verdict"], "accepted");
    for answer in [
        "610 9 30 47 100",
        "6 1 0 9 30 47 100",
        "06 10 9 30 47 100",
        "+6 10 9 30 47 100",
        "6 10 9 30 47 100 0",
        "6 10 9 30 47 10",
        "6 10 9 30 47 1000",
        "6 10 9 30 47 100\0",
    ] {
        assert_eq!(folder.grade("icosahedron", &input, answer)["verdict"], "wrong_answer", "{answer}");
    }
}

#[test]
fn the_wrong_sort_of_file_is_rejected_with_advice() {
    let (folder, input) = (Folder::new(), data_text("monocycle/sample.in"));
    let program = std::fs::read(env!("CARGO_BIN_EXE_outjudge")).unwrap();
    let unmarked_utf16: Vec<_> = data_text("monocycle/sample.ans").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let other_input = generate("monocycle small");
    let uploads: [(&[u8], &str, &str); 11] = [
        (b" \r\n", "empty", "empty"),
        (b"\xef\xbb\xbf", "empty", "empty"),
        (&program[..100_000], "not_text", "compiled program"),
        (b"%PDF-1.7\n1 0 obj", "not_text", "document"),
        (b"\x1f\x8b\x08\0\0\0\0\0\0\x03", "not_text", "archive"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not_text", "picture"),
        (b"<!DOCTYPE html><html></html>", "not_text", "web page"),
        (&unmarked_utf16, "not_text", "UTF-8"),
        (b"#include <stdio.h>\nint main() { puts(\"Case #1\"); }", "source_code", "runs no programs"),
        (b"from collections import deque\n", "source_code", "runs no programs"),
        (other_input.as_bytes(), "is_input", "not an answer"),
    ];
    for (bytes, reason, advice) in uploads {
        let report = folder.grade("monocycle", &input, bytes);
        assert_eq!((&report["verdict"], &report["reason"]), (&json!("rejected"), &json!(reason)), "{report}");
        assert_has(report["message"].as_str().unwrap(), advice);
    }
}

#[test]
fn slips_of_form_are_explained_without_a_diagnosis() {
    let folder = Folder::new();
    let (grids, queries) = (generate("monocycle small"), generate("icosahedron small"));
    let (times, rolls) = (solve("monocycle", &grids), solve("icosahedron", &queries));
    let lines = |text: &str, edit: &dyn Fn(usize, &str) -> Option<String>| -> String {
        text.lines().enumerate().filter_map(|(index, line)| Some(edit(index, line)? + "\n")).collect()
    };
    for (problem, input, answer, says) in [
        ("monocycle", &grids, lines(&times, &|index, line| (index < 30).then(|| line.into())), "ends in case 10 of 20"),
        ("monocycle", &grids, times.replace("Case #3\n", "Case #3\nqueue size 7\n"), "“queue size 7” on line 8"),
        ("monocycle", &grids, times.replace("Case", "Enter M N: Case"), "“Enter M N:” on line 1"),
        (
            "monocycle",
            &grids,
            lines(&times, &|_, line| (!line.starts_with("Case")).then(|| line.into())),
            "each needs a line “Case #k”",
        ),
        ("monocycle", &grids, times.replace("Case #", "Case "), "“Case 1” should read “Case #1”"),
        ("icosahedron", &queries, lines(&rolls, &|index, line| (index != 7).then(|| line.into())), "shifted by one"),
        (
            "monocycle",
            &grids,
            lines(&times, &|_, line| Some(if line.starts_with("Case") { "Case #1" } else { line }.into())),
            "should read “Case #2”",
        ),
        ("monocycle", &grids, times.replace("Case #", "Test ").replace("sec", "s"), "starts with “Test 1”"),
        ("monocycle", &grids, times.replace('\n', ""), "not parted by line ends"),
        ("icosahedron", &queries, rolls.replace('\n', ","), "not parted by line ends"),
        ("icosahedron", &queries, format!("program started\n{rolls}"), "“program started” on line 1"),
        ("icosahedron", &queries, format!("20000\n{rolls}"), "“20000” on line 1"),
        ("icosahedron", &queries, lines(&rolls, &|index, line| (index < 9).then(|| line.into())), "stops early"),
        (
            "icosahedron",
            &queries,
            lines(&rolls, &|_, line| Some((line.parse::<i32>().unwrap() + 1).to_string())),
            "each is 1 too high",
        ),
    ] {
        let report = folder.grade(problem, input, answer);
        assert_has(report["message"].as_str().unwrap(), says);
        assert_eq!((&report["verdict"], &report["diagnosis"]), (&json!("wrong_answer"), &json!(null)));
    }
}

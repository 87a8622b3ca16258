//! What is not graded, and answers as people really type, paste and save them.

use serde_json::Value;

use crate::support::contest::{self};
use crate::support::{Folder, Site, assert_has, data_text, generate, solve};

fn message(report: &Value) -> &str {
    report["message"].as_str().unwrap()
}

#[test]
fn answers_three_to_a_line_are_graded_whether_right_or_wrong() {
    let folder = Folder::new();
    let input = "0 0 1\n".repeat(21);
    let right = solve("icosahedron", &input);
    let right: Vec<_> = right.lines().collect();
    let right: String = right.chunks(3).map(|line| line.join(" ") + "\n").collect();
    assert_eq!(folder.grade("icosahedron", &input, right)["verdict"], "accepted");
    assert_eq!(folder.grade("icosahedron", &input, "1 2 3\n".repeat(7))["verdict"], "wrong_answer");
    assert_eq!(folder.grade("icosahedron", &input, &input)["reason"], "is_input");
}

#[test]
fn once_any_test_has_an_empty_answer_an_empty_file_is_a_guess_on_every_test() {
    let (site, [ada]) = contest::start("", ["ada"]);
    site.folder.package("parity", &[]);
    site.run("import parity --shown");
    assert_eq!(site.submit("parity", "01", "")["reason"], "empty");
    site.folder.package("parity", &[("data/secret/02.ans", "")]);
    site.run("import parity --shown");
    site.folder.pipe("contest apply -", contest::parity_file("")).ok();
    for (test, verdict) in [("01", "wrong_answer"), ("02", "accepted")] {
        let attempt = ada.take("parity", test);
        assert_eq!(ada.send(&attempt, &attempt.input).json()["reason"], "is_input");
        assert_eq!(ada.send(&attempt, "").json()["verdict"], verdict);
    }
}

#[test]
fn damaged_text_and_indented_source_are_not_graded() {
    let folder = Folder::new();
    let input = data_text("monocycle/sample.in");
    let damaged = folder.grade("monocycle", &input, b"Case #1\ndestination not re\xc3\x28chable\n");
    assert_eq!(damaged["reason"], "not_text");
    assert_has(message(&damaged), "Line 2 is not UTF-8");
    let solver = "for k in range(2):\n    print(f'Case #{k + 1}')\n    print('destination not reachable')\n";
    assert_eq!(folder.grade("monocycle", &input, solver)["reason"], "source_code");
}

#[test]
fn ideographic_spaces_and_the_minus_sign_read_as_their_plain_forms() {
    let folder = Folder::new();
    let answer = data_text("answers/clean.txt").replace('\n', "\u{3000}\n");
    assert_eq!(folder.grade("monocycle", &data_text("monocycle/sample.in"), answer)["verdict"], "accepted");
    assert_eq!(solve("icosahedron", "\u{2212}1 0 4\n"), solve("icosahedron", "-1 0 4\n"));
}

#[test]
fn pasted_text_and_numbers_within_the_tolerance_get_no_note() {
    let site = Site::new();
    let pasted = data_text("answers/clean.txt").trim_end().replace('\n', "\r\n");
    let page = site.multipart("/problems/monocycle/submissions", &[("test", "sample"), ("text", &pasted)], &[]);
    assert_eq!(message(&site.get(&format!("/api/v1{}", page.location())).json()), "All 2 cases are right.");

    let config = "name:\u{a0}Halves\nvalidator_flags: float_tolerance 1e-3\n";
    site.folder.package("halves", &[("problem.yaml", config), ("data/secret/02.ans", "2.5 1\n")]);
    site.run("import halves --shown");
    assert_has(&site.page("/"), "Halves");
    assert_eq!(message(&site.submit("halves", "02", "2.5001 1.0\n")), "Your output is right.");
    assert_has(message(&site.submit("halves", "02", "2.5001  1.0\n")), "your spacing");
}

#[test]
fn the_output_for_another_test_is_told_by_its_number_of_cases() {
    let folder = Folder::new();
    let large = solve("monocycle", &generate("monocycle large"));
    let report = folder.grade("monocycle", &generate("monocycle small"), large);
    assert_eq!(report["verdict"], "wrong_answer");
    assert_has(message(&report), "The file has 400 cases, and this test has 20.");
}

#[test]
fn a_form_without_a_file_asks_for_one() {
    let site = Site::new();
    let fields = [("test", "small"), ("text", "")];
    let reply = site.multipart("/problems/monocycle/submissions", &fields, &[("answer", "", b"")]);
    assert_has(&reply.is(400).text(), "Choose a file");
}

use std::sync::Arc;

use fastrand::Rng;

use super::Resemblances;
use crate::grading::{AnswerKey, Reason, Verdict, fingerprint};
use crate::problem::compare::Comparison;
use crate::problem::{Dataset, Problem, builtin};

/// Tokens that make an answer look like some other sort of file.
const TOKENS: &[&str] = &[
    "4",
    "4.01",
    "5",
    "YES",
    "import",
    "Import",
    "from",
    "def",
    "puts",
    "print(4)",
    "#INCLUDE",
    "<html>",
    "<?xml",
    "{\\rtf1",
    "%PDF-1.7",
    "%pdf-1.7",
    "\0\0\0\0",
    "MZ",
    "Traceback (most recent call last):",
    "4\nSyntaxError: 5",
    "\x01",
    "\"cell_type\"",
    "\u{2003}",
    "\u{85}",
];

fn random_text(rng: &mut Rng) -> String {
    let count = rng.usize(..4);
    let tokens: Vec<_> = (0..count).map(|_| TOKENS[rng.usize(..TOKENS.len())]).collect();
    tokens.join(" ")
}

/// The same tokens with other spacing, and perhaps in another letter case.
fn respelled(rng: &mut Rng, text: &str) -> String {
    let text = match rng.u8(..3) {
        0 => text.to_ascii_lowercase(),
        1 => text.to_ascii_uppercase(),
        _ => text.to_owned(),
    };
    text.split(' ').flat_map(|token| [token, [" ", "\n", "\r\n  ", "\u{3000}"][rng.usize(..4)]]).collect()
}

fn key(problem: &Arc<Problem>, input: &str, expected: &str, comparison: Comparison, all: Resemblances) -> AnswerKey {
    let read = problem.model.as_ref().map(|model| model.read(input).unwrap());
    let data = Dataset::new(read.unwrap_or_default(), expected.as_bytes(), comparison);
    AnswerKey::new(Arc::clone(problem), data, fingerprint(input.as_bytes()), all)
}

fn plain_key(input: &str, expected: &str, resemblances: Resemblances) -> AnswerKey {
    key(&Arc::default(), input, expected, Comparison::default(), resemblances)
}

#[test]
fn the_ordinary_mix_ups_are_free_unless_some_answer_of_the_problem_looks_like_them() {
    let of = |input: &str, answer: &str| Resemblances::of(input.as_bytes(), answer.as_bytes(), Comparison::default());
    let ordinary = of("4", "YES") | of("5", "(1, 2)");
    for (upload, reason, other_test) in [
        ("", Reason::Empty, of("7", "\n")),
        ("4\n", Reason::IsInput, of("7", "7")),
        ("print(4)", Reason::SourceCode, of("7", "f(x)")),
        ("<html></html>", Reason::NotText, of("7", "<b>")),
        ("\0\0\0\0", Reason::NotText, of("7", "\x07")),
    ] {
        assert_eq!(plain_key("4", "YES", ordinary).grade(upload.as_bytes()).reason, Some(reason));
        let unusual = plain_key("4", "YES", ordinary | other_test);
        assert_eq!(unusual.grade(upload.as_bytes()).verdict, Verdict::WrongAnswer, "{upload:?}");
    }
}

#[test]
fn whichever_test_of_a_problem_has_which_answer_the_same_uploads_are_rejected_and_none_is_right() {
    let flags = ["", "case_sensitive", "space_change_sensitive", "float_tolerance 0.1"];
    let mut rng = Rng::with_seed(11);
    let mut rejections = 0;
    for _ in 0..20_000 {
        let comparison: Comparison = flags[rng.usize(..flags.len())].parse().expect("the flags are valid");
        let input = random_text(&mut rng);
        let answers = [random_text(&mut rng), random_text(&mut rng)];
        let of = |answer: &String| Resemblances::of(input.as_bytes(), answer.as_bytes(), comparison);
        let resemblances = of(&answers[0]) | of(&answers[1]);
        let stray = random_text(&mut rng);
        let model = [&input, &answers[0], &stray][rng.usize(..3)];
        let upload = respelled(&mut rng, model);

        let reasons = answers.each_ref().map(|answer| {
            let expected = comparison.decode(answer.as_bytes());
            let report = key(&Arc::default(), &input, answer, comparison, resemblances).grade(upload.as_bytes());
            let is_right = comparison.first_mismatch(&expected, &comparison.decode(upload.as_bytes())).is_none();
            assert_eq!(report.verdict == Verdict::Accepted, is_right, "{input:?} {answer:?} {upload:?}");
            report.reason
        });
        assert_eq!(reasons[0], reasons[1], "{input:?} {answers:?} {upload:?}");
        rejections += usize::from(reasons[0].is_some());
    }
    assert!(rejections > 1000, "{rejections}");
}

#[test]
fn numbers_in_any_layout_are_rejected_or_not_whichever_numbers_are_right() {
    let problem = &builtin::find("icosahedron").unwrap().problem;
    let mut rng = Rng::with_seed(21);
    let mut rejections = 0;
    for _ in 0..500 {
        let cases = rng.usize(1..=24);
        let input = "1 2 3\n".repeat(cases);
        let printed = if rng.bool() { cases } else { rng.usize(1..=24) };
        let numbers: Vec<_> = (0..printed).map(|_| rng.u8(..20).to_string()).collect();
        let upload: String = numbers.chunks(rng.usize(2..=3)).map(|line| line.join(" ") + "\n").collect();
        let report_if_right_is = |expected: &str| {
            key(problem, &input, expected, Comparison::default(), Resemblances::default()).grade(upload.as_bytes())
        };

        let report = report_if_right_is(&"77\n".repeat(cases));
        if printed == cases {
            assert_eq!(report.verdict, Verdict::WrongAnswer, "{upload}");
            assert_eq!(report_if_right_is(&numbers.join("\n")).verdict, Verdict::Accepted, "{upload}");
        } else {
            let alike: Vec<_> = numbers.iter().cycle().take(cases).cloned().collect();
            assert_eq!(report_if_right_is(&alike.join("\n")).reason, report.reason, "{upload}");
            rejections += usize::from(report.reason.is_some());
        }
    }
    assert!(rejections > 10, "{rejections}");
}

//! The ways in for the targets under `fuzz/`. Compiled only with `--cfg fuzzing`, by cargo-fuzz and CI.

use std::io::Cursor;
use std::sync::LazyLock;

use crate::formats::archive::Zipper;
use crate::formats::{self, Shelf, answers};
use crate::foundation::error::Error;
use crate::foundation::text;
use crate::grading::{AnswerKey, Verdict};
use crate::problem::Effort;
use crate::problem::builtin::CATALOG;
use crate::problem::compare::same_tokens;
use crate::problem::{Recipe, Settings};

/// Whatever can be read has a canonical form that is valid and has the same answers.
pub fn inputs(bytes: &[u8]) {
    for problem in CATALOG.iter().map(|embedded| &embedded.problem) {
        let is_valid = problem.validator().and_then(|validator| validator.validate(bytes)).is_ok();
        let Ok(canonical) = problem.read_input(bytes) else {
            assert!(!is_valid);
            continue;
        };
        assert_eq!(is_valid, canonical.bytes == bytes);
        let output = problem.solver().and_then(|solver| solver.run(bytes)).expect("it was read once");
        let key = AnswerKey::solve(problem, canonical).expect("it is canonical");
        assert_eq!(key.data.expected.as_bytes(), output);
        key.drawing(0).expect("every case can be drawn");
    }
}

/// The quick comparison agrees with the plain one, and any mismatch can be explained.
pub fn answers(bytes: &[u8]) {
    static KEYS: LazyLock<Vec<AnswerKey>> = LazyLock::new(|| {
        let input = |problem| {
            let recipe = Recipe { cases: Some(5), ..Recipe::named(problem, "small", Settings::default(), None)? };
            problem.generator()?.generate(&recipe)
        };
        let keys = CATALOG.iter().map(|embedded| AnswerKey::solve(&embedded.problem, input(&embedded.problem)?));
        keys.collect::<Result<_, _>>().expect("small can be generated")
    });
    let found = text::decode_plain(bytes);
    for key in &*KEYS {
        let report = key.grade_with_diagnosis(bytes, Effort::Quick);
        assert_eq!(report.verdict == Verdict::Accepted, same_tokens(&key.data.expected, &found));
        key.lessons(&report);
    }
    let files: Vec<_> = found.lines().take(4).map(|path| answers::SentFile { path, stray: None }).collect();
    answers::TestNames::new("sum", &["sample-1", "01", "1", "hard-01"]).match_files(&files, None);
}

/// The bytes are a package's files, parted by form feeds.
pub fn packages(bytes: &[u8]) {
    let names = [
        "problem.yaml",
        "data/secret/a/testdata.yaml",
        "data/secret/test_group.yaml",
        "statement/problem.en.md",
        "statement/problem.sv.tex",
    ];
    let data = ["data/secret/a/1.in", "data/secret/a/1.ans", "data/secret/2.in", "data/secret/2.ans"]
        .map(|name| (name, &b"1"[..]));
    let (mut zipper, mut zip) = (Zipper::new(), Vec::new());
    for (name, content) in names.into_iter().zip(bytes.split(|&byte| byte == b'\x0c')).chain(data) {
        zip.extend(zipper.add(name, content).expect("it is written to memory"));
    }
    zip.extend(zipper.finish().expect("it is written to memory"));
    let mut tree =
        Shelf::from_zip(Cursor::new(zip), "sum.zip").and_then(|shelf| shelf.tree("")).expect("it has a problem.yaml");
    if let Ok(description) = formats::describe(&mut tree, "sum", &|| Err(Error::invalid("nothing is run"))) {
        assert!(
            description.pages.iter().all(|page| !page.html.contains("<script ") && !page.html.contains("<script>"))
        );
    }
}

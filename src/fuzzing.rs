//! The ways in for the targets under `fuzz/`. Compiled only with `--cfg fuzzing`, by cargo-fuzz and CI.

use std::io::Cursor;
use std::sync::LazyLock;

use crate::formats::archive::Zipper;
use crate::formats::{Package, Tree, answers};
use crate::foundation::text;
use crate::grading::{Trial, Verdict, lessons};
use crate::problem::builtin::{self, CATALOG, Recipe, Settings};
use crate::problem::compare::same_tokens;

/// Whatever can be read has a canonical form that is valid and has the same answers.
pub fn inputs(bytes: &[u8]) {
    for &problem in CATALOG {
        let input = text::decode_plain(bytes);
        let is_valid = builtin::validate(problem, bytes).is_ok();
        let Ok(canonical) = problem.canonical(&input) else { continue };
        let output = problem.output(&input).expect("it was read once");
        assert_eq!(problem.output(&canonical).ok().as_ref(), Some(&output));
        assert_eq!(is_valid, !output.is_empty() && canonical.as_bytes() == bytes);
        if !output.is_empty() {
            problem.cases(&canonical).expect("it is canonical").drawing(0);
        }
    }
}

/// The quick comparison agrees with the plain one, and any mismatch can be explained.
pub fn answers(bytes: &[u8]) {
    static TRIALS: LazyLock<Vec<Trial>> = LazyLock::new(|| {
        let trial = |&problem| {
            let recipe = Recipe { cases: Some(5), ..Recipe::named(problem, "small", Settings::default(), None)? };
            Trial::new(problem, recipe.input(problem)?.as_bytes())
        };
        CATALOG.iter().map(trial).collect::<Result<_, _>>().expect("small can be generated")
    });
    let found = text::decode_plain(bytes);
    for trial in &*TRIALS {
        let report = trial.grade(bytes);
        assert_eq!(report.verdict == Verdict::Accepted, same_tokens(&trial.expected, &found));
        lessons(&report, &*trial.study.cases);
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
    let mut tree = Tree::from_zip(Cursor::new(zip), "sum.zip").expect("it has a problem.yaml");
    if let Ok(package) = Package::read(&mut tree, None, None) {
        assert!(
            package
                .statements
                .pages
                .iter()
                .all(|page| !page.html.contains("<script ") && !page.html.contains("<script>"))
        );
    }
}

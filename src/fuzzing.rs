//! The ways in for the targets under `fuzz/`. Compiled only with `--cfg fuzzing`, by cargo-fuzz and CI.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use crate::formats::archive::Zipper;
use crate::formats::{self, Bundle, answers};
use crate::foundation::error::Error;
use crate::foundation::text;
use crate::grading::{AnswerKey, Verdict};
use crate::problem::builtin::CATALOG;
use crate::problem::compare::{Comparison, same_tokens};
use crate::problem::description::TestData;
use crate::problem::programs::Convention;
use crate::problem::programs::conventions::{self, Reply};
use crate::problem::{
    AnswerLayout, CaseLayout, Checker, CheckerProgram, Dataset, Effort, Input, JudgeFault, Outcome, Problem, Recipe,
    Settings,
};
use crate::scoring::Measure;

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

/// Taking the marks out loses no line of a case, and the cases join into the same input again.
pub fn marks(bytes: &[u8]) {
    for count_first in [false, true] {
        let layout = CaseLayout { count_first, last_line: count_first.then(|| "0 0".into()), ..CaseLayout::default() };
        let input = layout.unmark(bytes.to_vec());
        let cases: Vec<_> = input.each_case().collect();
        assert_eq!(cases.len(), input.cases.len());
        if cases.is_empty() {
            assert_eq!(input.bytes, bytes);
            continue;
        }
        assert_eq!(layout.join_like(&input, &cases).bytes, input.bytes);
        let mut written = bytes.split(|&byte| byte == b'\n');
        for line in cases.iter().flat_map(|case| case.split_inclusive(|&byte| byte == b'\n')) {
            assert!(written.any(|original| Some(original) == line.strip_suffix(b"\n")));
        }
    }
}

/// A checker that gives a reply which has been read already.
struct Recorded(Outcome);

impl CheckerProgram for Recorded {
    fn name(&self) -> &str {
        "check"
    }

    fn needs_answer(&self) -> bool {
        true
    }

    fn check(&self, _: &Dataset, _: &[u8]) -> Result<Outcome, JudgeFault> {
        Ok(self.0.clone())
    }
}

/// Whatever a checker says, it has either failed or given a credit from 0 to 1 and a finite objective.
///
/// The bytes are its exit status, and then its two outputs and two feedback files, parted by form feeds.
pub fn replies(bytes: &[u8]) {
    let Some((&status, rest)) = bytes.split_first() else { return };
    let rest = text::decode(rest);
    let part = |index| rest.split('\x0c').nth(index);
    let feedback = |name: &str| part(if name == "score_multiplier.txt" { 3 } else { 2 }).map(str::to_owned);
    let stdout = part(0).unwrap_or_default();
    let stderr = part(1).unwrap_or_default();
    for convention in [Convention::Outjudge, Convention::Icpc, Convention::Testlib, Convention::Cms, Convention::Terry]
    {
        for full_score in [None, Some(0.0), Some(0.5)] {
            let (status, points_out_of) = (status.into(), Default::default());
            let reply = Reply {
                status,
                full_score,
                points_out_of,
                jurys_points: full_score,
                stdout,
                stderr,
                feedback: &feedback,
            };
            if let Ok(outcome) = conventions::read(convention, &reply) {
                score_in_every_way(&outcome);
            }
        }
    }
}

fn score_in_every_way(outcome: &Outcome) {
    for measure in [Measure::All, Measure::Cases, Measure::Lowest, Measure::Raw] {
        let checker = Checker::Program(Arc::new(Recorded(outcome.clone())));
        let layout = CaseLayout { answers: AnswerLayout::Lines, ..CaseLayout::default() };
        let problem = Arc::new(Problem { checker, layout, measure, ..Problem::default() });
        let data = TestData { input: Input::undivided(b"1\n2\n".into()), answer: b"3\n4\n".into() };
        let report = AnswerKey::alone(problem, data, Comparison::default()).grade_with_patterns(b"3\n5\n");
        assert!(report.credit.is_none_or(|credit| (0.0..=1.0).contains(&credit)));
        assert!(report.objective.is_none_or(|objective| objective.is_finite() && objective >= 0.0));
    }
}

/// For each format, the files that the fuzzer writes.
const FORMATS: [&[&str]; 7] = [
    &["problem.toml", "statement.en.md", "1.in", "1.ans", "gen.py", "solve.py", "check.py"],
    &["problem.yaml", "statement/problem.en.md", "data/secret/test_group.yaml", "data/secret/a/testdata.yaml"],
    &["domjudge-problem.ini", "problem.html", "problem.yaml"],
    &["problem.yaml", "problem_statement/problem.html", "output_validators/validator/custom_judge.py"],
    &["problem.xml", "statements/english/problem.html", "tests/01", "tests/01.a", "check.cpp"],
    &["task.yaml", "statement/statement.md", "managers/generator.py", "managers/checker.py"],
    &["statement.md", "config.yaml", "1.in", "1.out"],
];

/// No problem is read with a script in its pages.
///
/// The first byte chooses the format. The rest are its files, parted by form feeds.
pub fn packages(bytes: &[u8]) {
    let Some((&format, contents)) = bytes.split_first() else { return };
    let names = FORMATS[usize::from(format) % FORMATS.len()];
    let written = names.iter().copied().zip(contents.split(|&byte| byte == b'\x0c'));
    let data = ["data/secret/a/1.in", "data/secret/a/1.ans", "data/secret/2.in", "data/secret/2.ans"];
    let mut zipper = Zipper::new();
    let mut zip = Vec::new();
    for (name, content) in written.chain(data.map(|name| (name, &b"1"[..]))) {
        zip.extend(zipper.add(name, content).expect("it is written to memory"));
    }
    zip.extend(zipper.finish().expect("it is written to memory"));
    let mut tree =
        Bundle::from_zip(Cursor::new(zip), "sum.zip").and_then(|bundle| bundle.tree("")).expect("it is a zip");
    if let Ok(description) = formats::describe(&mut tree, "sum", &|| Err(Error::invalid("nothing is run"))) {
        assert!(
            description.pages.iter().all(|page| !page.html.contains("<script ") && !page.html.contains("<script>"))
        );
    }
}

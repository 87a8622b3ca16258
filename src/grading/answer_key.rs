//! One input of one problem, ready to grade uploads against.

use std::sync::{Arc, OnceLock};

use super::screen::{CaseForm, Screen};
use super::{MistakeOutput, Reason, Rejection, Report, Resemblances, explain, fingerprint, patterns};
use crate::foundation::error::Result;
use crate::foundation::ids::Digest;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::problem::compare::Comparison;
use crate::problem::description::TestData;
use crate::problem::{Analysis, AnswerLayout, Dataset, Input, Outcome, Problem};
use crate::scoring::Scoring;

pub struct AnswerKey {
    pub problem: Arc<Problem>,
    pub data: Dataset,
    pub input_fingerprint: Digest,
    resemblances: Resemblances,
    /// Most uploads are right and need none, so it is made for the first wrong one.
    analysis: OnceLock<Option<Box<dyn Analysis>>>,
    pub(super) mistake_outputs: OnceLock<Vec<MistakeOutput>>,
}

impl AnswerKey {
    /// `resemblances` are those of the problem's stored tests together. `data` may lack its input if
    /// the problem does not read it.
    pub fn new(problem: Arc<Problem>, data: Dataset, input_fingerprint: Digest, resemblances: Resemblances) -> Self {
        Self {
            data: Dataset { scoring: problem.measure.into(), ..data },
            problem,
            input_fingerprint,
            resemblances,
            analysis: OnceLock::new(),
            mistake_outputs: OnceLock::new(),
        }
    }

    /// For data that stands by itself, such as a contestant's own input.
    pub fn alone(problem: Arc<Problem>, data: TestData, comparison: Comparison) -> Self {
        let resemblances = Resemblances::of_test(&problem, &data.input.bytes, &data.answer, comparison);
        let input_fingerprint = fingerprint(&data.input.bytes);
        Self::new(problem, Dataset::new(data.input, &data.answer, comparison), input_fingerprint, resemblances)
    }

    /// For one of the problem's tests, whose scoring may differ from the problem's.
    pub fn scored_by(mut self, scoring: &Scoring) -> Self {
        self.data.scoring = scoring.clone();
        self
    }

    /// Asks the problem's solver for the answer.
    pub fn solve(problem: &Arc<Problem>, input: Input) -> Result<Self> {
        let data = TestData::solved(problem, input)?;
        Ok(Self::alone(Arc::clone(problem), data, problem.comparison))
    }

    /// A file that does not divide counts as one case.
    pub fn case_count(&self) -> usize {
        match self.data.input.cases.len() {
            0 => self.problem.layout.answers.count(&self.data.expected).unwrap_or(1),
            marked => marked,
        }
    }

    /// Why a file is not an answer at all, if it is not. This tells nothing about the expected output.
    pub fn rejection(&self, upload: &[u8]) -> Option<Rejection> {
        let form = self.problem.model.as_deref().map(|model| CaseForm {
            cases: self.data.input.cases.len(),
            is_labelled: self.problem.layout.answers == AnswerLayout::Labelled,
            model,
        });
        let screen = Screen { input_fingerprint: self.input_fingerprint, resemblances: self.resemblances, form };
        screen.rejection(upload, &self.data.comparison.decode(upload))
    }

    /// Only the checker can say whether such an upload is an answer too.
    pub fn is_input_to_checker(&self, upload: &[u8]) -> bool {
        self.problem.checker.is_program() && fingerprint(upload) == self.input_fingerprint
    }

    /// Without a diagnosis or patterns, which may take far longer.
    pub fn grade(&self, upload: &[u8]) -> Report {
        self.grade_then(upload, |_| None)
    }

    pub fn grade_with_patterns(&self, upload: &[u8]) -> Report {
        self.grade_then(upload, |outcome| Some(patterns::find(self, upload, outcome)))
    }

    fn grade_then(&self, upload: &[u8], find_patterns: impl FnOnce(&Outcome) -> Option<Vec<Message>>) -> Report {
        if let Some(Rejection { reason, advice }) = self.rejection(upload) {
            return Report::rejected(reason, advice);
        }
        let outcome = match self.problem.check(&self.data, upload) {
            Ok(outcome) => outcome,
            Err(fault) => return Report::unjudged(fault.account),
        };
        if !outcome.is_right() && self.is_input_to_checker(upload) {
            return Report::rejected(Reason::IsInput, msg!("reject-input"));
        }
        let patterns = if outcome.is_right() { None } else { find_patterns(&outcome) };
        explain::report(&self.problem, &self.data, upload, outcome).with_patterns(patterns)
    }

    pub fn analysis(&self) -> Option<&dyn Analysis> {
        let analyse = || self.problem.model.as_ref()?.analyse(&self.data.input.bytes, &self.data.expected).ok();
        self.analysis.get_or_init(analyse).as_deref()
    }

    /// Whether the input stays within what an ordinary solution has to handle.
    pub fn is_classic(&self) -> bool {
        self.analysis().is_none_or(|analysis| analysis.bounds().iter().all(|bound| bound.is_classic()))
    }

    pub fn input_text(&self) -> String {
        text::decode(&self.data.input.bytes).into_owned()
    }
}

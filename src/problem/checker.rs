//! The part that decides how right an upload is. A comparison and a program give the same kind of outcome.

use std::sync::Arc;

use super::{AnswerLayout, Answers, Dataset};
use crate::foundation::message::{Message, msg};
use crate::scoring::Measure;

#[derive(Clone, Default)]
pub enum Checker {
    /// Compares tokens with the jury's answer, under the dataset's flags.
    #[default]
    Tokens,
    Program(Arc<dyn CheckerProgram>),
}

pub trait CheckerProgram: Send + Sync {
    /// What messages call it.
    fn name(&self) -> &str;

    /// Whether it judges by the jury's answer, and so cannot judge an input that has none.
    fn needs_answer(&self) -> bool;

    fn check(&self, data: &Dataset, upload: &[u8]) -> Result<Outcome, JudgeFault>;
}

/// The checker could not do its work. That says nothing about the upload, and is never held against it.
#[derive(Clone, Debug, PartialEq)]
pub struct JudgeFault {
    /// What happened, with the program's own words. Only staff see it.
    pub account: Message,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// One for each case, or a single one for the whole file.
    pub cases: Vec<CaseOutcome>,
    /// The sum over the cases of a valid answer, where the test has an objective.
    pub objective: Option<f64>,
    /// Every case is right, but the upload holds something else too.
    pub has_stray_text: bool,
    /// What the checker says to the jury alone.
    pub for_jury: Option<String>,
    /// What the checker drew of the upload, as a `data:` address.
    pub picture: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CaseOutcome {
    pub mark: Mark,
    /// What the checker says to the contestant. It often quotes the answer.
    pub message: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Right,
    Wrong,
    /// A credit from 0 to 1, or an objective. The test's scoring says which.
    Score(f64),
}

impl Checker {
    pub fn is_program(&self) -> bool {
        matches!(self, Self::Program(_))
    }

    pub fn needs_answer(&self) -> bool {
        match self {
            Self::Tokens => true,
            Self::Program(program) => program.needs_answer(),
        }
    }

    pub(super) fn check(&self, layout: AnswerLayout, data: &Dataset, upload: &[u8]) -> Result<Outcome, JudgeFault> {
        let found = data.comparison.decode(upload);
        match self {
            Self::Tokens => Ok(compare(layout, data, &found)),
            // A setter's checker should not have to know byte order marks, UTF-16 or CRLF.
            Self::Program(program) => {
                let found = found.replace("\r\n", "\n").replace('\r', "\n");
                let outcome = program.check(data, found.as_bytes())?;
                interpret(outcome, layout, data).map_err(|what| JudgeFault {
                    account: msg!("program-failed", program = program.name()).with_message("what", what),
                })
            }
        }
    }
}

/// Reads a program's scores as the test's measure means them. An error says what makes no sense.
fn interpret(outcome: Outcome, layout: AnswerLayout, data: &Dataset) -> Result<Outcome, Message> {
    // A checker that stops early would otherwise accept the cases that it never looked at.
    let lines = outcome.cases.len();
    let cases = match data.input.cases.len() {
        0 => layout.count(&data.expected).unwrap_or(0),
        marked => marked,
    };
    if lines != 1 && cases != 0 && lines != cases {
        return Err(msg!("reply-line-count", lines = lines, cases = cases));
    }
    if data.scoring.measure.has_objective() {
        return with_objective(outcome, data.scoring.measure);
    }
    match outcome.cases.iter().map(|case| case.mark.credit()).find(|credit| !(0.0..=1.0).contains(credit)) {
        Some(credit) => Err(msg!("reply-credit", credit = credit)),
        None => Ok(outcome),
    }
}

/// A case with an objective is a right one, however poor the objective is.
fn with_objective(mut outcome: Outcome, measure: Measure) -> Result<Outcome, Message> {
    let most = measure.largest_objective();
    let mut sum = 0.0;
    let mut has_any = false;
    for case in &mut outcome.cases {
        let Mark::Score(objective) = case.mark else { continue };
        sum += objective;
        if objective < 0.0 || sum > most {
            let found = if objective < 0.0 { objective } else { sum };
            return Err(msg!("reply-objective", objective = format!("{found:?}"), most = format!("{most:e}")));
        }
        has_any = true;
        case.mark = Mark::Right;
    }
    if !outcome.is_right() {
        return Ok(outcome);
    }
    if !has_any {
        return Err(msg!("reply-no-objective"));
    }
    Ok(Outcome { objective: Some(sum), ..outcome })
}

/// The comparison of the whole texts decides. Cases only say where they differ.
fn compare(layout: AnswerLayout, data: &Dataset, found: &str) -> Outcome {
    let is_right = data.comparison.first_mismatch(&data.expected, found).is_none();
    let Some(division) = layout.division(&data.expected) else {
        return Outcome::whole(if is_right { Mark::Right } else { Mark::Wrong }, None);
    };
    let count = division.sections(&data.expected).count();
    let mut cases = vec![CaseOutcome { mark: Mark::Right, message: None }; count];
    if is_right {
        return Outcome { cases, ..Outcome::default() };
    }
    let wrong = Answers::new(division, data.comparison, &data.expected, found).wrong;
    for &index in &wrong {
        cases[index].mark = Mark::Wrong;
    }
    Outcome { cases, has_stray_text: wrong.is_empty(), ..Outcome::default() }
}

impl Outcome {
    pub fn whole(mark: Mark, message: Option<String>) -> Self {
        Self { cases: vec![CaseOutcome { mark, message }], ..Self::default() }
    }

    /// The indices of the cases that have less than full credit.
    pub fn wrong_cases(&self) -> Vec<usize> {
        (0..self.cases.len()).filter(|&index| self.cases[index].mark.credit() < 1.0).collect()
    }

    /// The mean credit of the cases. Stray text among right cases counts as one more case, and a wrong one.
    pub fn mean_credit(&self) -> f64 {
        let earned: f64 = self.cases.iter().map(|case| case.mark.credit()).sum();
        let count = self.cases.len() + usize::from(self.has_stray_text);
        if count == 0 { 1.0 } else { earned / count as f64 }
    }

    pub fn has_scores(&self) -> bool {
        self.cases.iter().any(|case| matches!(case.mark, Mark::Score(_)))
    }

    pub fn is_right(&self) -> bool {
        !self.has_stray_text && self.cases.iter().all(|case| case.mark.credit() >= 1.0)
    }
}

impl Mark {
    pub fn credit(self) -> f64 {
        match self {
            Self::Right => 1.0,
            Self::Wrong => 0.0,
            Self::Score(credit) => credit,
        }
    }
}

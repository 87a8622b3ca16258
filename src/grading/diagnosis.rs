//! Names the classic mistake behind an upload, or says nothing: a wrong hint is worse than none.

use super::Report;
use super::cases::sections;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::problem::builtin::{Answer, Builtin, Cases, Sign, Suspect};

const FEWEST_WRONG: usize = 3;
/// A loose sign counts only if errors at random places would show it less often than this.
const MOST_BY_CHANCE: f64 = 1e-5;

/// One input of a built-in problem. It remembers what each mistake prints, so keep it while it is in use.
pub struct Study {
    pub problem: &'static dyn Builtin,
    pub cases: Box<dyn Cases>,
    pub(super) right: Vec<Answer>,
    pub(super) suspects: Vec<Suspect>,
}

/// An output read as answers.
struct Printed {
    first_label: usize,
    answers: Vec<Answer>,
}

impl Study {
    pub fn new(problem: &'static dyn Builtin, input: &str, expected: &str) -> Result<Self> {
        let cases = problem.cases(input)?;
        if cases.count() == 0 {
            return Err(Error::invalid(msg!("no-cases")));
        }
        let right =
            sections(problem.is_labelled(), expected).map(|(_, printed)| problem.meaning(printed).flatten()).collect();
        Ok(Self { problem, suspects: cases.suspects(), cases, right })
    }

    pub fn add_diagnosis(&self, report: &mut Report, upload: &[u8]) {
        if report.is_wrong() {
            report.diagnosis = self.diagnose(upload).map(str::to_owned);
        }
    }

    /// The id of the one mistake that explains the upload.
    fn diagnose(&self, upload: &[u8]) -> Option<&'static str> {
        let printed = self.read(&text::decode_plain(upload))?;
        let is_wrong =
            |&index: &usize| printed.first_label != 1 || printed.answers.get(index) != Some(&self.right[index]);
        if (0..self.right.len()).filter(is_wrong).count() < FEWEST_WRONG {
            return None;
        }
        let suspects = || self.suspects.iter().filter(|suspect| suspect.first_label == printed.first_label);
        let mut guilty: Vec<_> = suspects().filter(|suspect| prints_exactly(suspect, &printed.answers)).collect();
        if guilty.is_empty() && printed.answers.len() == self.right.len() {
            let shows_sign = |suspect: &&Suspect| {
                suspect.sign.as_ref().is_some_and(|(spares, sign)| self.shows(spares, sign, &printed.answers))
            };
            guilty.extend(suspects().filter(shows_sign));
        }
        match guilty[..] {
            [only] => Some(only.id),
            _ => None,
        }
    }

    /// Only a well-formed output is diagnosed; anything else has a slip of form to mend first.
    fn read(&self, output: &str) -> Option<Printed> {
        let mut sections = sections(self.problem.is_labelled(), output).peekable();
        let first_label = sections.peek()?.0;
        let mut answers = Vec::new();
        for (label, printed) in sections {
            if label.checked_sub(first_label) != Some(answers.len()) || answers.len() == self.right.len() {
                return None;
            }
            answers.push(self.problem.meaning(printed)?);
        }
        Some(Printed { first_label, answers })
    }

    fn shows(&self, spares: impl Fn(usize, Answer) -> bool, sign: &Sign, found: &[Answer]) -> bool {
        let (mut spared, mut at_risk, mut wrong) = (0_usize, 0_usize, 0_usize);
        for (index, (&right, &found)) in self.right.iter().zip(found).enumerate() {
            let is_spared = spares(index, right);
            if right != found && (is_spared || !(sign.allows)(right, found)) {
                return false;
            }
            // Most errors leave a case without a route alone, so it is no evidence.
            if right.is_some() {
                *(if is_spared { &mut spared } else { &mut at_risk }) += 1;
                wrong += usize::from(right != found);
            }
        }
        let all_missed_by_chance: f64 =
            (0..wrong).map(|drawn| (at_risk - drawn) as f64 / (at_risk + spared - drawn) as f64).product();
        let mut longest_first: Vec<_> = self.right.iter().zip(found).collect();
        longest_first.sort_unstable_by_key(|&(right, _)| std::cmp::Reverse(right));
        let hits_a_long_one = longest_first.iter().take(at_risk / 5).any(|(right, found)| right == found);
        (hits_a_long_one || !sign.is_hit_and_miss)
            && wrong * 100 >= at_risk * sign.percent_wrong
            && all_missed_by_chance < MOST_BY_CHANCE
    }
}

/// Stops working a program out at the first case that disagrees.
fn prints_exactly(suspect: &Suspect, found: &[Answer]) -> bool {
    suspect.runs.iter().any(|run| (0..=found.len()).all(|index| run.answer(index) == found.get(index).copied()))
}

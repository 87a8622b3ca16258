//! Names the classic mistake behind an upload, or says nothing: a wrong hint is worse than none.
//!
//! Each mistake is the plain search with one rule bent, and an upload that is exactly what one of them
//! prints gets its hint. A mistake whose output depends on the move order has a sign too: the cases
//! that it gets right anyway, and what its errors look like.

use std::cmp::Reverse;
use std::sync::Arc;

use super::mistake::{Run, Sign, Suspect};
use super::{Bound, Builtin};
use crate::foundation::text;
use crate::problem::{Analysis, Answer, Division, Exposed, Reached};

const FEWEST_WRONG: usize = 3;
/// A sign counts only if errors at random places would show it less often than this.
const MOST_BY_CHANCE: f64 = 1e-5;

pub(super) struct CaseAnalysis<P: Builtin> {
    cases: Arc<[P::Case]>,
    right: Vec<Answer>,
    suspects: Vec<Suspect>,
}

/// An output read as answers.
struct Printed {
    first_label: usize,
    answers: Vec<Answer>,
}

impl<P: Builtin> CaseAnalysis<P> {
    const DIVISION: Division = if P::LABELLED { Division::Labels { has_colon: false } } else { Division::Tokens };

    pub fn new(cases: Vec<P::Case>, expected: &str) -> Self {
        let cases: Arc<[P::Case]> = cases.into();
        let right = Self::DIVISION.sections(expected).map(|(_, printed)| P::parse_answer(printed).flatten()).collect();
        let suspects = P::MISTAKES.iter().map(|mistake| Suspect::new(mistake, &cases)).collect();
        Self { cases, right, suspects }
    }

    /// Only a well-formed output is diagnosed; anything else has a flaw of form to mend first.
    fn read(&self, output: &str) -> Option<Printed> {
        let mut sections = Self::DIVISION.sections(output).peekable();
        let first_label = sections.peek()?.0;
        let mut answers = Vec::new();
        for (label, printed) in sections {
            if label.checked_sub(first_label) != Some(answers.len()) || answers.len() == self.right.len() {
                return None;
            }
            answers.push(P::parse_answer(printed)?);
        }
        Some(Printed { first_label, answers })
    }

    fn shows_sign(&self, suspect: &Suspect, found: &[Answer]) -> bool {
        let Some((spares, sign)) = &suspect.sign else {
            return false;
        };
        let mut spared = 0_usize;
        let mut at_risk = 0_usize;
        let mut wrong = 0_usize;
        for (index, (&right, &found)) in self.right.iter().zip(found).enumerate() {
            let is_spared = spares(index, right);
            if right != found && (is_spared || !(sign.allows)(right, found)) {
                return false;
            }
            // Most errors leave a case without a route alone, so such a case is no evidence.
            if right.is_some() {
                spared += usize::from(is_spared);
                at_risk += usize::from(!is_spared);
                wrong += usize::from(right != found);
            }
        }
        let chance_to_miss_all_spared: f64 =
            (0..wrong).map(|drawn| (at_risk - drawn) as f64 / (at_risk + spared - drawn) as f64).product();
        self.has_its_lucky_hits(sign, found, at_risk)
            && wrong * 100 >= at_risk * sign.percent_wrong
            && chance_to_miss_all_spared < MOST_BY_CHANCE
    }

    /// A hit-and-miss mistake gets some of the longest fifth of the answers right.
    fn has_its_lucky_hits(&self, sign: &Sign, found: &[Answer], at_risk: usize) -> bool {
        let mut longest_first: Vec<_> = self.right.iter().zip(found).collect();
        longest_first.sort_unstable_by_key(|&(right, _)| Reverse(right));
        !sign.is_hit_and_miss || longest_first.iter().take(at_risk / 5).any(|(right, found)| right == found)
    }

    fn count_wrong(&self, first_label: usize, answer: impl Fn(usize) -> Option<Answer>) -> usize {
        let is_wrong = |&index: &usize| first_label != 1 || answer(index) != Some(self.right[index]);
        (0..self.right.len()).filter(is_wrong).count()
    }
}

impl<P: Builtin> Analysis for CaseAnalysis<P> {
    fn diagnose(&self, upload: &[u8]) -> Option<&'static str> {
        let Printed { first_label, answers } = self.read(&text::decode_plain(upload))?;
        if self.count_wrong(first_label, |index| answers.get(index).copied()) < FEWEST_WRONG {
            return None;
        }
        let suspects = self.suspects.iter().filter(|suspect| suspect.first_label == first_label);
        let mut fitting: Vec<_> = suspects.clone().filter(|suspect| prints_exactly(suspect, &answers)).collect();
        if fitting.is_empty() && answers.len() == self.right.len() {
            fitting.extend(suspects.filter(|suspect| self.shows_sign(suspect, &answers)));
        }
        match fitting[..] {
            [only] => Some(only.id),
            _ => None,
        }
    }

    fn exposed(&self) -> Vec<Exposed> {
        let exposed = |suspect: &Suspect| {
            let wrong_cases = |run: &Run| self.count_wrong(suspect.first_label, |index| run.answer(index));
            Exposed {
                id: suspect.id.to_owned(),
                wrong_cases: suspect.runs.iter().map(wrong_cases).collect(),
                is_beyond_classic: suspect.is_beyond_classic,
            }
        };
        self.suspects.iter().filter(|suspect| !suspect.runs.is_empty()).map(exposed).collect()
    }

    fn bounds(&self) -> Vec<Reached> {
        let reached = |bound: &Bound<P::Case>| {
            let values = self.cases.iter().map(bound.of);
            let classic = [*bound.classic.start(), *bound.classic.end()];
            Some(Reached { name: bound.name, least: values.clone().min()?, most: values.max()?, classic })
        };
        P::BOUNDS.iter().filter_map(reached).collect()
    }

    fn answers(&self) -> &[Answer] {
        &self.right
    }
}

/// Stops working a program out at the first case that disagrees.
fn prints_exactly(suspect: &Suspect, found: &[Answer]) -> bool {
    suspect.runs.iter().any(|run| (0..=found.len()).all(|index| run.answer(index) == found.get(index).copied()))
}

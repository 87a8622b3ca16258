//! Names the mistake behind an upload, or says nothing: a wrong hint is worse than none.
//!
//! An upload that is exactly what the plain solver prints with one or two rules bent gets the hint of those rules. A few
//! mistakes also have a sign: the cases that they get right anyway, and what their errors look like.

use std::sync::OnceLock;

use super::lineup::{Budget, Lineup, OutOfBudget};
use super::mistake::{Mistake, Printed, Rules, Running, Sign, Standing, Suspect};
use super::{Bound, Builtin, CaseTrait};
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::problem::{Analysis, Answer, Diagnosed, Division, Effort, Exposed, Finding, Hint, Reached, Trait};

const FEWEST_WRONG: usize = 3;
/// A sign, or a match among many suspects, counts only if errors at random places would give it less often than this.
const MOST_BY_CHANCE: f64 = 1e-5;
/// How often a wrong number is taken to be a suspect's wrong number by chance.
const CHANCE_OF_THE_SAME_ERROR: f64 = 0.2;
/// In states. They stand for about a millisecond and for half a second.
const QUICK_BUDGET: u64 = 100_000;
const THOROUGH_BUDGET: u64 = 50_000_000;

pub(super) struct CaseAnalysis<P: Builtin> {
    lineup: Lineup<P::Case>,
    right: Vec<Answer>,
    traits: OnceLock<Vec<Trait>>,
}

/// An output read as answers.
struct Output {
    first_label: usize,
    answers: Vec<Answer>,
}

impl<P: Builtin> CaseAnalysis<P> {
    const DIVISION: Division = if P::LABELLED { Division::Labels { has_colon: false } } else { Division::Tokens };

    pub fn new(cases: Vec<P::Case>, expected: &str) -> Self {
        let right = Self::DIVISION.sections(expected).map(|(_, printed)| P::parse_answer(printed).flatten()).collect();
        Self { lineup: Lineup::new(cases, P::size), right, traits: OnceLock::new() }
    }

    /// Only a well-formed output is diagnosed; anything else has a flaw of form to mend first.
    fn read(&self, output: &str) -> Option<Output> {
        let mut sections = Self::DIVISION.sections(output).peekable();
        let first_label = sections.peek()?.0;
        let mut answers = Vec::new();
        for (label, printed) in sections {
            if label.checked_sub(first_label) != Some(answers.len()) || answers.len() == self.right.len() {
                return None;
            }
            answers.push(P::parse_answer(printed)?);
        }
        Some(Output { first_label, answers })
    }

    /// The ids of the hints, if any suspects fit. There are none if those have nothing in common.
    fn search(&self, output: &Output, mut budget: Budget) -> Result<Option<Vec<&'static str>>, OutOfBudget> {
        let catalogue = P::mistakes();
        let is_whole = output.answers.len() == self.right.len();
        for (tier, suspects) in catalogue.tiers.iter().enumerate() {
            let could_be_chance = self.chance_of(&output.answers) * suspects.len() as f64 >= MOST_BY_CHANCE;
            if tier > 0 && (!is_whole || could_be_chance) {
                break;
            }
            let mut fitting = self.lineup.fitting(tier, suspects, &output.answers, &mut budget)?;
            fitting.retain(|suspect| catalogue.mistakes[suspect.mistakes[0]].first_label == output.first_label);
            if !fitting.is_empty() {
                return Ok(Some(in_common(&catalogue.mistakes, &fitting)));
            }
        }
        Ok(None)
    }

    /// How likely it is that an output with so many errors at random places has just the errors of a given program.
    fn chance_of(&self, found: &[Answer]) -> f64 {
        let errors: Vec<_> = self.right.iter().zip(found).filter(|(right, found)| right != found).collect();
        let numbers = errors.iter().filter(|(_, found)| found.is_some()).count();
        let chosen = errors.len().min(self.right.len() - errors.len());
        let same_places: f64 =
            (0..chosen).map(|drawn| (chosen - drawn) as f64 / (self.right.len() - drawn) as f64).product();
        same_places * CHANCE_OF_THE_SAME_ERROR.powf(numbers as f64)
    }

    fn by_sign(&self, output: &Output) -> Vec<&'static str> {
        let is_comparable = output.first_label == 1 && output.answers.len() == self.right.len();
        let is_shown = |sign| is_comparable && self.shows(sign, &output.answers);
        let shown = P::mistakes().mistakes.iter().filter(|mistake| mistake.sign.as_ref().is_some_and(is_shown));
        let ids: Vec<_> = shown.map(|mistake| mistake.id).collect();
        if ids.len() == 1 { ids } else { Vec::new() }
    }

    fn shows(&self, sign: &Sign<P::Case>, found: &[Answer]) -> bool {
        let mut spared = 0_usize;
        let mut at_risk = 0_usize;
        let mut wrong = 0_usize;
        for (case, (&right, &found)) in self.lineup.cases.iter().zip(self.right.iter().zip(found)) {
            let is_spared = (sign.spares)(case, right);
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
        wrong * 100 >= at_risk * sign.percent_wrong && chance_to_miss_all_spared < MOST_BY_CHANCE
    }

    fn count_wrong(&self, first_label: usize, mut printed: impl FnMut(usize) -> Printed) -> usize {
        let is_wrong = |&index: &usize| printed(index) != Printed::Answer(self.right[index]) || first_label != 1;
        (0..self.right.len()).filter(is_wrong).count()
    }
}

impl<P: Builtin> Analysis for CaseAnalysis<P> {
    fn diagnose(&self, upload: &[u8], effort: Effort) -> Diagnosed {
        let Some(output) = self.read(&text::decode_plain(upload)) else { return Diagnosed::Nothing };
        let printed = |index| output.answers.get(index).copied().map_or(Printed::Nothing, Printed::Answer);
        if self.count_wrong(output.first_label, printed) < FEWEST_WRONG {
            return Diagnosed::Nothing;
        }
        let budget = Budget(if effort == Effort::Quick { QUICK_BUDGET } else { THOROUGH_BUDGET });
        let ids = match self.search(&output, budget) {
            Ok(Some(ids)) => ids,
            Err(OutOfBudget) if effort == Effort::Quick => return Diagnosed::Unfinished,
            Ok(None) | Err(OutOfBudget) => self.by_sign(&output),
        };
        let hints = ids.iter().map(|id| Message::new(format!("{}-hint-{id}", P::SLUG)));
        let both = |first, second| msg!("hint-two").with_message("first", first).with_message("second", second);
        hints.reduce(both).map(|hint| Finding { id: ids.join("+"), hint: Hint::Ours(hint) }).into()
    }

    fn exposed(&self) -> Vec<Exposed> {
        let exposed = |mistake: &Mistake<P::Rules>| {
            let wrong_cases = |rules: P::Rules| {
                let mut running = rules.start();
                self.count_wrong(mistake.first_label, |index| running.answer(&self.lineup.cases[index], None))
            };
            Exposed {
                id: mistake.id.to_owned(),
                wrong_cases: mistake.bent(P::Rules::TRUE).map(wrong_cases).collect(),
                is_beyond_classic: mistake.standing == Standing::BeyondClassic,
            }
        };
        P::mistakes().mistakes.iter().filter(|mistake| mistake.is_classic()).map(exposed).collect()
    }

    fn bounds(&self) -> Vec<Reached> {
        let reached = |bound: &Bound<P::Case>| {
            let values = self.lineup.cases.iter().map(bound.of);
            let classic = [*bound.classic.start(), *bound.classic.end()];
            Some(Reached { name: bound.name, least: values.clone().min()?, most: values.max()?, classic })
        };
        P::BOUNDS.iter().filter_map(reached).collect()
    }

    fn answers(&self) -> &[Answer] {
        &self.right
    }

    fn traits(&self) -> &[Trait] {
        let words = |id: &str| Message::new(format!("{}-trait-{id}", P::SLUG));
        let cases = &self.lineup.cases;
        let measure = |feature: &CaseTrait<P::Case>| match *feature {
            CaseTrait::Flag(id, has) => {
                Trait::Flag { yes: words(id), no: words(&format!("not-{id}")), values: cases.iter().map(has).collect() }
            }
            CaseTrait::Quantity(id, of) => {
                Trait::Quantity { name: words(id), values: cases.iter().map(|case| Some(of(case).into())).collect() }
            }
        };
        self.traits.get_or_init(|| P::TRAITS.iter().map(measure).collect())
    }
}

/// The mistakes that all the suspects have. Where they have different ones of one topic, that topic stands for them.
fn in_common<R: Rules>(mistakes: &[Mistake<R>], suspects: &[&Suspect<R>]) -> Vec<&'static str> {
    let all_have = |is_alike: &dyn Fn(&Mistake<R>) -> bool| {
        suspects.iter().all(|suspect| suspect.mistakes.iter().any(|&index| is_alike(&mistakes[index])))
    };
    let mut ids = Vec::new();
    for mistake in suspects[0].mistakes.iter().map(|&index| &mistakes[index]) {
        if all_have(&|other| other.id == mistake.id) {
            ids.push(mistake.id);
        } else if all_have(&|other| other.topic == mistake.topic) && !ids.contains(&mistake.topic) {
            ids.push(mistake.topic);
        }
    }
    ids
}

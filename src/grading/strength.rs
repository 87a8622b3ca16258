//! How good test data is: which known mistakes it exposes, and how much of the range it covers.

use std::collections::HashSet;

use serde::Serialize;

use super::Study;
use crate::problem::builtin::{Reached, Suspect};

const BARS: i128 = 20;

#[derive(Serialize)]
pub struct Strength {
    pub inputs: Vec<Profile>,
    pub mistakes: Vec<Exposure>,
    /// The ids of the mistakes that no input exposes.
    pub survivors: Vec<String>,
}

#[derive(Serialize)]
pub struct Exposure {
    pub id: String,
    /// For each input, how many cases it gets wrong; the fewest of any way to make the mistake.
    pub cases: Vec<usize>,
    /// False for a mistake that only inputs beyond the classic bounds could expose, if there are none.
    pub applies: bool,
    pub survives: bool,
}

#[derive(Serialize)]
pub struct Profile {
    pub name: String,
    pub cases: usize,
    pub duplicates: usize,
    pub bounds: Vec<Reached>,
    pub answers: Spread,
}

#[derive(Serialize)]
pub struct Spread {
    pub impossible: usize,
    pub distinct: usize,
    /// The least, the median and the most.
    pub range: Option<[i64; 3]>,
    pub histogram: Vec<Bar>,
}

#[derive(Serialize)]
pub struct Bar {
    pub from: i64,
    pub cases: usize,
}

impl Strength {
    /// Takes inputs of one problem, each with its name.
    pub fn of(inputs: &[(&str, &Study)]) -> Self {
        let profiles: Vec<_> = inputs.iter().map(|(name, study)| profile(name, study)).collect();
        let is_classic = inputs.iter().all(|(_, study)| study.cases.is_classic());
        let mut strength = Self { inputs: profiles, mistakes: Vec::new(), survivors: Vec::new() };
        let suspects = inputs.first().map_or(&[][..], |(_, study)| &study.suspects);
        for (index, suspect) in suspects.iter().enumerate().filter(|(_, suspect)| !suspect.runs.is_empty()) {
            let by_input: Vec<_> =
                inputs.iter().map(|(_, study)| wrong_by_run(study, &study.suspects[index])).collect();
            let applies = !(suspect.is_beyond_classic && is_classic);
            let survives = applies && (0..suspect.runs.len()).any(|run| by_input.iter().all(|wrong| wrong[run] == 0));
            let cases = by_input.iter().map(|wrong| wrong.iter().copied().min().unwrap_or(0)).collect();
            strength.add(Exposure { id: suspect.id.to_owned(), cases, applies, survives });
        }
        strength
    }

    pub fn add(&mut self, mistake: Exposure) {
        self.survivors.extend(mistake.survives.then(|| mistake.id.clone()));
        self.mistakes.push(mistake);
    }
}

fn wrong_by_run(study: &Study, suspect: &Suspect) -> Vec<usize> {
    let wrong = |run: &crate::problem::builtin::Run| {
        study
            .right
            .iter()
            .enumerate()
            .filter(|&(index, &right)| suspect.first_label != 1 || run.answer(index) != Some(right))
            .count()
    };
    suspect.runs.iter().map(wrong).collect()
}

fn profile(name: &str, study: &Study) -> Profile {
    let mut numbers: Vec<_> = study.right.iter().flatten().copied().collect();
    numbers.sort_unstable();
    let range = numbers.first().zip(numbers.last()).map(|(&least, &most)| [least, numbers[numbers.len() / 2], most]);
    let histogram = range.map_or(Vec::new(), |[least, _, most]| {
        let width = ((i128::from(most) - i128::from(least)) / BARS + 1) as i64;
        let below = |bound: i64| numbers.partition_point(|&number| number < bound);
        let starts =
            std::iter::successors(Some(least), |from| from.checked_add(width)).take_while(|&from| from <= most);
        starts.map(|from| Bar { from, cases: below(from.saturating_add(width)) - below(from) }).collect()
    });
    let cases = study.cases.count();
    let answers = Spread {
        impossible: cases - numbers.len(),
        distinct: study.right.iter().collect::<HashSet<_>>().len(),
        range,
        histogram,
    };
    Profile {
        name: name.to_owned(),
        cases,
        duplicates: study.cases.duplicates(),
        bounds: study.cases.reached(),
        answers,
    }
}

//! How good test data is: which known mistakes it exposes, and how much of the range it covers.

use std::collections::HashSet;

use serde::Serialize;

use super::{AnswerKey, Verdict};
use crate::foundation::text;
use crate::problem::{Exposed, Mistake, Reached};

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
    /// The least, the median and the most of the answers that are whole numbers.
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
    pub fn of(inputs: &[(&str, &AnswerKey)]) -> Self {
        let profiles = inputs.iter().map(|(name, key)| profile(name, key)).collect();
        let mut strength = Self { inputs: profiles, mistakes: Vec::new(), survivors: Vec::new() };
        let is_classic = inputs.iter().all(|(_, key)| key.is_classic());
        let by_input: Vec<Vec<Exposed>> = inputs.iter().map(|(_, key)| key.exposed()).collect();
        for (index, mistake) in by_input.first().into_iter().flatten().enumerate() {
            let counts: Vec<&[usize]> = by_input.iter().map(|exposed| &*exposed[index].wrong_cases).collect();
            let passes_every_input = |way: usize| counts.iter().all(|wrong_cases| wrong_cases[way] == 0);
            let applies = !(mistake.is_beyond_classic && is_classic);
            strength.add(Exposure {
                id: mistake.id.clone(),
                cases: counts.iter().map(|wrong_cases| wrong_cases.iter().copied().min().unwrap_or(0)).collect(),
                applies,
                survives: applies && (0..mistake.wrong_cases.len()).any(passes_every_input),
            });
        }
        strength
    }

    pub fn add(&mut self, mistake: Exposure) {
        if mistake.survives {
            self.survivors.push(mistake.id.clone());
        }
        self.mistakes.push(mistake);
    }
}

impl AnswerKey {
    /// An output that is not accepted counts for at least one, and one that is no answer for all.
    pub fn count_wrong_cases(&self, output: &[u8]) -> usize {
        let report = self.grade(output);
        match report.tally {
            _ if report.verdict == Verdict::Accepted => 0,
            Some(tally) => (tally.total - tally.right).max(1),
            None => self.case_count(),
        }
    }

    fn exposed(&self) -> Vec<Exposed> {
        let by_running = |mistake: &Mistake| {
            // A program that crashes or runs out of time is caught as surely as one that is wrong.
            let wrong_cases = match mistake.program.run(&self.data.input.bytes) {
                Ok(output) => self.count_wrong_cases(&output),
                Err(_) => self.case_count(),
            };
            Exposed { id: mistake.id.clone(), wrong_cases: vec![wrong_cases], is_beyond_classic: false }
        };
        let mut exposed = self.analysis().map(|analysis| analysis.exposed()).unwrap_or_default();
        exposed.extend(self.problem.mistakes.iter().map(by_running));
        exposed
    }
}

fn profile(name: &str, key: &AnswerKey) -> Profile {
    let input = &key.data.input;
    Profile {
        name: name.to_owned(),
        cases: key.case_count(),
        duplicates: input.cases.len() - input.each_case().collect::<HashSet<_>>().len(),
        bounds: key.analysis().map(|analysis| analysis.bounds()).unwrap_or_default(),
        answers: spread(key),
    }
}

fn spread(key: &AnswerKey) -> Spread {
    let expected = &key.data.expected;
    let sections: Vec<&str> = match key.problem.layout.answers.division(expected) {
        Some(division) => division.sections(expected).map(|(_, section)| section).collect(),
        None => vec![expected],
    };
    let answers = key.analysis().map(|analysis| analysis.answers());
    let mut numbers: Vec<i64> = match answers {
        Some(answers) => answers.iter().flatten().copied().collect(),
        None => sections.iter().filter_map(|section| section.trim().parse().ok()).collect(),
    };
    numbers.sort_unstable();
    let range = numbers.first().zip(numbers.last()).map(|(&least, &most)| [least, numbers[numbers.len() / 2], most]);
    let distinct: HashSet<Vec<&str>> = sections.iter().map(|section| text::tokens(section).collect()).collect();
    Spread {
        impossible: answers.map_or(0, |answers| answers.len() - numbers.len()),
        distinct: distinct.len(),
        range,
        histogram: histogram(&numbers),
    }
}

fn histogram(sorted: &[i64]) -> Vec<Bar> {
    let (Some(&least), Some(&most)) = (sorted.first(), sorted.last()) else {
        return Vec::new();
    };
    let width = ((i128::from(most) - i128::from(least)) / BARS + 1) as i64;
    let count_below = |bound: i64| sorted.partition_point(|&number| number < bound);
    let starts = std::iter::successors(Some(least), |from| from.checked_add(width)).take_while(|&from| from <= most);
    starts.map(|from| Bar { from, cases: count_below(from.saturating_add(width)) - count_below(from) }).collect()
}

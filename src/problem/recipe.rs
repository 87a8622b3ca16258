//! What a generator is asked to make: a test or a family of cases, its knobs, and a seed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Problem;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text;

const CASES_FOR_A_REPEAT: u64 = 10;
const MOST_USUAL_REPEATS: u64 = 5;
const CASES_OF_A_FAMILY: usize = 100;

/// Stored as JSON beside each revision that it made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// The name of the test or family.
    pub kind: String,
    /// The mix of families. It is empty for a generator that has none.
    pub parts: Vec<Part>,
    pub seed: String,
    /// More or fewer than the parts add up to; the mix repeats as needed.
    pub cases: Option<u64>,
    /// So many cases at the end are the first ones again. Two answers to one case prove that something is not cleared.
    #[serde(default)]
    pub repeats: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub family: String,
    pub cases: usize,
    /// Such parts open the input in their order; the others follow, shuffled.
    #[serde(default)]
    pub first: bool,
    #[serde(flatten)]
    pub settings: Settings,
}

/// One way to make cases, as a setter is told about it.
pub struct FamilyInfo {
    pub name: &'static str,
    /// The id of a message.
    pub about: &'static str,
    pub knobs: &'static [Knob],
}

pub struct Knob {
    pub name: &'static str,
    /// The id of a message.
    pub about: &'static str,
    pub range: RangeInclusive<i64>,
    pub default: i64,
}

/// The knobs that were turned, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings(pub BTreeMap<String, i64>);

impl Settings {
    /// From words such as `size=9`.
    pub fn parse<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut settings = Self::default();
        for word in words {
            let setting = word.split_once('=').and_then(|(name, value)| Some((name, whole_number(value)?)));
            let (name, value) = setting.ok_or_else(|| Error::invalid(msg!("bad-knob", word = text::quote(word))))?;
            settings.0.insert(name.to_owned(), value);
        }
        Ok(settings)
    }

    pub fn get(&self, knob: &Knob) -> i64 {
        self.0.get(knob.name).copied().unwrap_or(knob.default)
    }
}

/// It may be written `1e18` or `1_000`.
fn whole_number(typed: &str) -> Option<i64> {
    let typed = typed.trim().replace('_', "");
    let (digits, zeros) = typed.split_once(['e', 'E']).unwrap_or((&typed, "0"));
    let scale = 10_i64.checked_pow(zeros.parse().ok()?)?;
    digits.parse::<i64>().ok()?.checked_mul(scale)
}

impl Recipe {
    /// For one of the problem's generated tests, or for a family with its knobs turned.
    pub fn named(problem: &Problem, kind: &str, settings: Settings, seed: Option<u64>) -> Result<Self> {
        let generator = problem.generator()?;
        let tests = generator.recipes();
        if let Some(test) = tests.iter().find(|test| test.kind == kind) {
            if !settings.0.is_empty() {
                return Err(Error::invalid(msg!("test-has-no-knobs", kind = kind, slug = problem.slug)));
            }
            return Ok(test.clone().seeded(seed));
        }
        let families = generator.families();
        if !families.iter().any(|family| family.name == kind) {
            let kinds = tests.iter().map(|test| &*test.kind).chain(families.iter().map(|family| family.name));
            let known = text::list(kinds);
            return Err(Error::not_found(msg!(
                "unknown-kind",
                slug = problem.slug,
                kind = text::quote(kind),
                known = known
            )));
        }
        let part = Part { family: kind.to_owned(), cases: CASES_OF_A_FAMILY, first: false, settings };
        Ok(Self {
            kind: kind.to_owned(),
            parts: vec![part],
            seed: seed.unwrap_or(1).to_string(),
            cases: None,
            repeats: 0,
        })
    }

    /// `None` keeps the seed that it has.
    pub fn seeded(self, seed: Option<u64>) -> Self {
        Self { seed: seed.map_or(self.seed, |seed| seed.to_string()), ..self }
    }

    /// For an input that nobody has seen yet. A setter's generator chooses its cases itself, so its recipe stays.
    pub fn with_repeats(self) -> Self {
        let cases = self.cases.unwrap_or_else(|| self.parts.iter().map(|part| part.cases as u64).sum());
        Self { repeats: (cases / CASES_FOR_A_REPEAT).min(MOST_USUAL_REPEATS), ..self }
    }

    /// The command that prints the same bytes.
    pub fn command(&self, slug: &str) -> String {
        let mut command = format!("outjudge gen {slug} {}", self.kind);
        if let [part] = &self.parts[..]
            && part.family == self.kind
        {
            command.extend(part.settings.0.iter().map(|(name, value)| format!(" {name}={value}")));
        }
        command += &format!(" --seed {}", self.seed);
        command.extend(self.cases.map(|cases| format!(" --cases {cases}")));
        command.extend((self.repeats > 0).then(|| format!(" --repeats {}", self.repeats)));
        command
    }
}

//! Makes an input from a recipe: a mix of a problem's families of cases, and a seed.
//!
//! A recipe's bytes never change between releases. New behaviour is a new family, or a new knob
//! whose default draws the same random numbers as before.

use std::collections::{BTreeMap, HashSet};
use std::io::Write;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Problem;
use crate::foundation::error::{Error, Result};
use crate::foundation::rng::Rng;
use crate::foundation::text;

/// A family may have fewer distinct cases than are asked for, so avoiding a repeat must give up.
const TRIES_FOR_A_NEW_CASE: usize = 8;

/// One way to make cases.
pub struct Family<Case> {
    pub name: &'static str,
    pub about: &'static str,
    pub knobs: &'static [Knob],
    pub make: fn(&mut Rng, &Settings) -> Case,
}

/// A family, without the means to make cases.
pub struct FamilyInfo {
    pub name: &'static str,
    pub about: &'static str,
    pub knobs: &'static [Knob],
}

pub struct Knob {
    pub name: &'static str,
    pub about: &'static str,
    pub range: RangeInclusive<i64>,
    pub default: i64,
}

/// The knobs that were turned, by name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Settings(pub BTreeMap<String, i64>);

impl Settings {
    /// From words such as `size=9`. A value may be written `1e18` or `1_000`.
    pub fn parse<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let setting = |word: &str| {
            let (name, value) = word.split_once('=')?;
            let value = value.trim().replace('_', "");
            let (digits, zeros) = value.split_once(['e', 'E']).unwrap_or((&value, "0"));
            Some((name.to_owned(), digits.parse::<i64>().ok()?.checked_mul(10_i64.checked_pow(zeros.parse().ok()?)?)?))
        };
        let unreadable = |word| {
            Error::invalid(format!("\"{}\" should be a knob and a whole number, such as size=9", text::quote(word)))
        };
        words.into_iter().map(|word| setting(word).ok_or_else(|| unreadable(word))).collect::<Result<_>>().map(Self)
    }
    pub fn get(&self, knob: &Knob) -> i64 {
        self.0.get(knob.name).copied().unwrap_or(knob.default)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    pub family: String,
    pub cases: usize,
    /// Such parts open the input in their order; the others follow, shuffled.
    #[serde(default)]
    pub first: bool,
    #[serde(flatten)]
    pub settings: Settings,
}

/// Stored as JSON beside each revision that it made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipe {
    /// The name of the test or family.
    pub kind: String,
    pub parts: Vec<Part>,
    pub seed: String,
    /// More or fewer than the parts add up to; the mix repeats as needed.
    pub cases: Option<u64>,
}

/// Memory is that of one round of the mix, however many cases are written.
pub fn generate<P: Problem>(recipe: &Recipe, input: &mut dyn Write) -> Result<()> {
    let (mut opening, mut rest) = (Vec::new(), Vec::new());
    for part in &recipe.parts {
        let turns = std::iter::repeat_n((family_of::<P>(part)?, &part.settings), part.cases);
        if part.first { &mut opening } else { &mut rest }.extend(turns);
    }
    let round = opening.len() + rest.len();
    if round == 0 {
        return Err(Error::invalid(format!("{} has no parts to make cases from", recipe.kind)));
    }
    let mut left = recipe.cases.unwrap_or(round as u64);
    let mut rng = Rng::new(&format!("{} {} {}", P::SLUG, recipe.kind, recipe.seed));
    let mut written = String::new();
    while left > 0 {
        rng.shuffle(&mut rest);
        let mut seen = HashSet::new();
        for (family, settings) in opening.iter().chain(&rest).take(left.min(round as u64) as usize) {
            let mut case = (family.make)(&mut rng, settings);
            for _ in 0..TRIES_FOR_A_NEW_CASE {
                if seen.insert(case.clone()) {
                    break;
                }
                case = (family.make)(&mut rng, settings);
            }
            written.clear();
            P::write(&case, &mut written);
            input.write_all(written.as_bytes())?;
            left -= 1;
        }
    }
    Ok(input.write_all(P::END_OF_INPUT.as_bytes())?)
}

fn family_of<P: Problem>(part: &Part) -> Result<&'static Family<P::Case>> {
    let Some(family) = P::FAMILIES.iter().find(|family| family.name == part.family) else {
        let known = text::list(P::FAMILIES.iter().map(|family| family.name));
        return Err(Error::not_found(format!("there is no family {:?}; the families are {known}", part.family)));
    };
    for (name, value) in &part.settings.0 {
        let Some(knob) = family.knobs.iter().find(|knob| knob.name == name) else {
            let known = text::list(family.knobs.iter().map(|knob| knob.name));
            return Err(Error::invalid(format!("{} has no knob {name:?}; its knobs are [{known}]", family.name)));
        };
        if !knob.range.contains(value) {
            let (low, high) = (knob.range.start(), knob.range.end());
            return Err(Error::invalid(format!("{name} ({}) must be from {low} to {high}, not {value}", knob.about)));
        }
    }
    Ok(family)
}

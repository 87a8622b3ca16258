//! Makes the cases of a recipe: a mix of a problem's families, drawn from a seed.
//!
//! A recipe's bytes never change between releases. New behaviour is a new family, or a new knob
//! whose default draws the same random numbers as before.

use std::collections::HashSet;

use super::Builtin;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::rng::Rng;
use crate::foundation::text;
pub(super) use crate::problem::{Knob, Settings};
use crate::problem::{Part, Recipe};

/// A family may have fewer distinct cases than are asked for, so avoiding a repeat must give up.
const TRIES_FOR_A_NEW_CASE: usize = 8;

/// One way to make cases.
pub struct Family<Case> {
    pub name: &'static str,
    /// The id of a message.
    pub about: &'static str,
    pub knobs: &'static [Knob],
    pub make: fn(&mut Rng, &Settings) -> Case,
}

/// Hands over each case in turn. Memory is that of one round of the mix, however many cases are made.
pub(super) fn generate<P: Builtin>(recipe: &Recipe, mut each: impl FnMut(P::Case) -> Result<()>) -> Result<()> {
    let mut opening = Vec::new();
    let mut shuffled = Vec::new();
    for part in &recipe.parts {
        let draws = std::iter::repeat_n((family_of::<P>(part)?, &part.settings), part.cases);
        if part.first {
            opening.extend(draws);
        } else {
            shuffled.extend(draws);
        }
    }
    let round = (opening.len() + shuffled.len()) as u64;
    if round == 0 {
        return Err(Error::internal(format!("{} has no parts to make cases from", recipe.kind)));
    }
    let total = recipe.cases.unwrap_or(round);
    if recipe.repeats > total / 2 {
        return Err(Error::invalid(msg!("too-many-repeats", most = total / 2, cases = total)));
    }
    let mut left = total - recipe.repeats;
    let mut to_repeat = Vec::new();
    let mut rng = Rng::new(&format!("{} {} {}", P::SLUG, recipe.kind, recipe.seed));
    while left > 0 {
        rng.shuffle(&mut shuffled);
        let mut seen = HashSet::new();
        for (family, settings) in opening.iter().chain(&shuffled).take(left.min(round) as usize) {
            let mut case = (family.make)(&mut rng, settings);
            for _ in 0..TRIES_FOR_A_NEW_CASE {
                if seen.insert(case.clone()) {
                    break;
                }
                case = (family.make)(&mut rng, settings);
            }
            if (to_repeat.len() as u64) < recipe.repeats {
                to_repeat.push(case.clone());
            }
            each(case)?;
            left -= 1;
        }
    }
    to_repeat.into_iter().try_for_each(each)
}

fn family_of<P: Builtin>(part: &Part) -> Result<&'static Family<P::Case>> {
    let family = P::FAMILIES.iter().find(|family| family.name == part.family);
    let family = family.ok_or_else(|| Error::internal(format!("{} has no family {}", P::SLUG, part.family)))?;
    for (name, value) in &part.settings.0 {
        let Some(knob) = family.knobs.iter().find(|knob| knob.name == name) else {
            let known = text::list(family.knobs.iter().map(|knob| knob.name));
            let refusal = msg!("unknown-knob", family = family.name, name = text::quote(name), known = known);
            return Err(Error::invalid(refusal));
        };
        if !knob.range.contains(value) {
            let refusal = msg!("knob-out-of-range", name = name, value = value);
            let refusal = refusal.with_message("about", msg!(knob.about));
            return Err(Error::invalid(refusal.with("low", knob.range.start()).with("high", knob.range.end())));
        }
    }
    Ok(family)
}

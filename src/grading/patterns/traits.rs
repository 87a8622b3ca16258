//! What can be said of each case of any problem: its tags, its length, its answer and its place.

use std::collections::BTreeMap;

use super::errors::value;
use crate::foundation::message::msg;
use crate::foundation::text::quote;
use crate::problem::{Answers, Input, Trait};

/// A setter who gives each case a tag of its own does not mean them as classes.
const MOST_TAGS: usize = 64;

/// A tag such as `n=1000` is a quantity, and any other is had or not.
pub(super) fn of_tags(input: &Input) -> Vec<Trait> {
    let total = input.cases.len();
    let mut flags: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    let mut quantities: BTreeMap<&str, Vec<(usize, i128)>> = BTreeMap::new();
    for (index, case) in input.cases.iter().enumerate() {
        for tag in &case.tags {
            match tag.split_once('=').and_then(|(name, number)| Some((name, number.parse().ok()?))) {
                Some((name, number)) => quantities.entry(name).or_default().push((index, number)),
                None => flags.entry(tag).or_default().push(index),
            }
        }
    }
    let flag = |(tag, places): (&str, Vec<usize>)| Trait::Flag {
        yes: msg!("trait-tagged", tag = quote(tag)),
        no: msg!("trait-untagged", tag = quote(tag)),
        values: (0..total).map(|index| places.binary_search(&index).is_ok()).collect(),
    };
    let quantity = |(name, numbers): (&str, Vec<(usize, i128)>)| {
        let mut values = vec![None; total];
        for (index, number) in numbers {
            values[index] = Some(number);
        }
        Trait::Quantity { name: msg!("trait-setters", tag = quote(name)), values }
    };
    let flags = flags.into_iter().filter(|(_, places)| places.len() > 1).take(MOST_TAGS).map(flag);
    flags.chain(quantities.into_iter().take(MOST_TAGS).map(quantity)).collect()
}

pub(super) fn length(input: &Input) -> Trait {
    Trait::Quantity {
        name: msg!("trait-length"),
        values: input.cases.iter().map(|case| Some(case.span.len() as i128)).collect(),
    }
}

pub(super) fn right_answer(answers: &Answers<'_>) -> Trait {
    Trait::Quantity { name: msg!("trait-answer"), values: answers.expected.iter().copied().map(value).collect() }
}

pub(super) fn place(total: usize) -> Trait {
    Trait::Quantity { name: msg!("trait-place"), values: (1..=total as i128).map(Some).collect() }
}

//! What the wrong cases share and the right ones lack.

use super::errors::value;
use super::{MOST_BY_CHANCE, traits};
use crate::foundation::message::{Message, msg};
use crate::foundation::text::quote_tokens;
use crate::grading::AnswerKey;
use crate::problem::compare::same_tokens;
use crate::problem::{Analysis, Answers, Trait};

const MOST_SHARED: usize = 2;

/// Something that is true of some of the cases.
struct Condition {
    words: Message,
    holds: Vec<bool>,
}

/// How many of some cases meet a condition.
#[derive(Clone, Copy, Default)]
struct Counts {
    wrong_with: usize,
    right_with: usize,
    wrong_without: usize,
    right_without: usize,
}

/// The cases whose answer is one and the same text, such as "impossible", where all others have a number.
struct Exceptions<'a> {
    answer: &'a str,
    holds: Vec<bool>,
}

pub(super) fn describe(key: &AnswerKey, is_wrong: &[bool], answers: Option<&Answers<'_>>) -> Vec<Message> {
    let total = is_wrong.len();
    let exceptions = answers.and_then(Exceptions::among);
    // Most bugs leave such cases right, which says nothing about what the others have in common.
    let set_aside =
        exceptions.as_ref().filter(|exceptions| Counts::of(&exceptions.holds, is_wrong, 0..total).wrong_with == 0);
    let mut in_question: Vec<_> =
        (0..total).filter(|&index| set_aside.is_none_or(|aside| !aside.holds[index])).collect();
    let considered = in_question.clone();

    let of_model = key.analysis().map(Analysis::traits).unwrap_or_default();
    let of_any = general_traits(key, answers, total);
    let mut conditions: Vec<_> = exceptions.iter().map(Exceptions::condition).collect();
    conditions.extend(of_model.iter().chain(&of_any).flat_map(|feature| conditions_on(feature, is_wrong, &considered)));

    let mut patterns = Vec::new();
    while patterns.len() < MOST_SHARED {
        let chance = |holds: &[bool]| Counts::of(holds, is_wrong, in_question.iter().copied()).chance();
        let telling = conditions.iter().filter_map(|condition| Some((condition, chance(&condition.holds)?)));
        // The more conditions are tried, the likelier one of them fits by chance.
        let rare = telling.filter(|(_, chance)| chance * (conditions.len() as f64) < MOST_BY_CHANCE);
        let described = rare.filter_map(|(condition, chance)| {
            let counts = Counts::of(&condition.holds, is_wrong, considered.iter().copied());
            Some((condition, chance, counts, counts.pattern()?))
        });
        let Some((condition, _, counts, pattern)) = described.min_by(|one, other| one.1.total_cmp(&other.1)) else {
            break;
        };
        let pattern = pattern.with_message("condition", condition.words.clone());
        patterns.push(match set_aside {
            Some(aside) => {
                msg!("pattern-apart-from", answer = quote_tokens(aside.answer)).with_message("pattern", pattern)
            }
            None => pattern,
        });
        // The next must tell apart the cases that this one does not.
        in_question.retain(|&index| condition.holds[index] == (counts.wrong_without == 0));
    }
    patterns
}

/// Of conditions that fit equally well the first is given, so the most telling traits come first.
fn general_traits(key: &AnswerKey, answers: Option<&Answers<'_>>, total: usize) -> Vec<Trait> {
    let input = Some(&key.data.input).filter(|input| input.cases.len() == total);
    let mut all = input.map(traits::of_tags).unwrap_or_default();
    all.extend(answers.map(traits::right_answer));
    all.extend(input.filter(|_| key.problem.model.is_none()).map(traits::length));
    all.push(traits::place(total));
    all
}

/// A quantity gives the tightest bounds on the wrong cases, and the bounds beyond which no case is right.
fn conditions_on(feature: &Trait, is_wrong: &[bool], cases: &[usize]) -> Vec<Condition> {
    let (name, values) = match feature {
        Trait::Flag { yes, no, values } => {
            let lacks = Condition { words: no.clone(), holds: values.iter().map(|&has| !has).collect() };
            return vec![Condition { words: yes.clone(), holds: values.clone() }, lacks];
        }
        Trait::Quantity { name, values } => (name, values),
    };
    let values_of =
        |wrong| cases.iter().filter(move |&&index| is_wrong[index] == wrong).filter_map(|&index| values[index]);
    let bounded = |words: Message, bound: i128, test: fn(&i128, &i128) -> bool| Condition {
        words: words.with_message("name", name.clone()).with("bound", bound),
        holds: values.iter().map(|value| value.is_some_and(|value| test(&value, &bound))).collect(),
    };
    let at_least = |bound| bounded(msg!("trait-at-least"), bound, i128::ge);
    let at_most = |bound| bounded(msg!("trait-at-most"), bound, i128::le);
    let Some((least, most)) = values_of(true).min().zip(values_of(true).max()) else {
        return Vec::new();
    };
    if least == most {
        return vec![bounded(msg!("trait-equals"), least, i128::eq)];
    }
    let above_the_right = values_of(false).max().and_then(|right| values_of(true).filter(|&wrong| wrong > right).min());
    let below_the_right = values_of(false).min().and_then(|right| values_of(true).filter(|&wrong| wrong < right).max());
    let beyond = above_the_right.map(at_least).into_iter().chain(below_the_right.map(at_most));
    [at_least(least), at_most(most)].into_iter().chain(beyond).collect()
}

impl Counts {
    fn of(holds: &[bool], is_wrong: &[bool], cases: impl Iterator<Item = usize>) -> Self {
        let mut counts = Self::default();
        for index in cases {
            *match (is_wrong[index], holds[index]) {
                (true, true) => &mut counts.wrong_with,
                (false, true) => &mut counts.right_with,
                (true, false) => &mut counts.wrong_without,
                (false, false) => &mut counts.right_without,
            } += 1;
        }
        counts
    }

    /// How often errors at random places would all meet the condition, or hit every case that meets it.
    /// `None` if these do neither, or if that leaves most of the cases unexplained.
    fn chance(self) -> Option<f64> {
        let Self { wrong_with, right_with, wrong_without, right_without } = self;
        let total = wrong_with + right_with + wrong_without + right_without;
        let all_among =
            |drawn: usize, some: usize| (0..drawn).map(|gone| (some - gone) as f64 / (total - gone) as f64).product();
        if wrong_without == 0 && right_without >= right_with {
            Some(all_among(wrong_with, wrong_with + right_with))
        } else {
            (right_with == 0 && wrong_with >= wrong_without).then(|| all_among(wrong_with, wrong_with + wrong_without))
        }
    }

    fn pattern(self) -> Option<Message> {
        let Self { wrong_with, right_with, wrong_without, right_without } = self;
        let pattern = match (wrong_without, right_with) {
            (0, 0) => msg!("pattern-exactly"),
            (0, _) => msg!("pattern-only-where", some = right_with, right = right_with + right_without),
            (_, 0) => msg!("pattern-always-where", some = wrong_without, others = wrong_without + right_without),
            _ => return None,
        };
        Some(pattern.with("count", wrong_with))
    }
}

impl<'a> Exceptions<'a> {
    fn among(answers: &Answers<'a>) -> Option<Self> {
        let holds: Vec<_> = answers.expected.iter().map(|expected| value(expected).is_none()).collect();
        let mut texts = answers.expected.iter().zip(&holds).filter(|(_, holds)| **holds).map(|(text, _)| *text);
        let answer = texts.next()?;
        texts.all(|other| same_tokens(answer, other)).then_some(Self { answer, holds })
    }

    fn condition(&self) -> Condition {
        Condition { words: msg!("trait-answer-is", answer = quote_tokens(self.answer)), holds: self.holds.clone() }
    }
}

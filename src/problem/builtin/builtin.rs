//! [`Problem`] with the type of a case hidden: whole inputs and outputs, as text.

use std::collections::HashSet;
use std::io::Write;
use std::sync::Arc;

use super::generate::{self, FamilyInfo, Recipe};
use super::mistake::Suspect;
use super::{Answer, Bound, Drawing, Problem};
use crate::foundation::error::Result;

pub trait Builtin: Sync {
    fn slug(&self) -> &'static str;
    fn is_labelled(&self) -> bool;
    fn has_a_case_a_line(&self) -> bool;
    /// The reference output.
    fn output(&self, input: &str) -> Result<String>;
    /// The same cases, exactly in the statement's format.
    fn canonical(&self, input: &str) -> Result<String>;
    fn cases(&self, input: &str) -> Result<Box<dyn Cases>>;
    /// One input with the cases of several canonical ones.
    fn joined(&self, inputs: &[String]) -> String;
    fn generate(&self, recipe: &Recipe, input: &mut dyn Write) -> Result<()>;
    fn families(&self) -> Vec<FamilyInfo>;
    fn meaning(&self, printed: &str) -> Option<Answer>;
    fn named_figure(&self, name: &str) -> Option<String>;
}

/// The cases of one input, by index.
pub trait Cases: Send + Sync {
    fn count(&self) -> usize;
    fn size(&self, index: usize) -> u64;
    /// A whole valid input that holds this case alone.
    fn input(&self, index: usize) -> String;
    fn drawing(&self, index: usize) -> Drawing;
    /// The problem's known mistakes, ready to run on these cases.
    fn suspects(&self) -> Vec<Suspect>;
    /// Whole inputs of one case each.
    fn simpler(&self, index: usize) -> Vec<String>;
    fn duplicates(&self) -> usize;
    fn reached(&self) -> Vec<Reached>;

    fn is_classic(&self) -> bool {
        self.reached().iter().all(|bound| bound.classic[0] <= bound.least && bound.most <= bound.classic[1])
    }
}

/// How far an input goes towards one of the statement's bounds.
#[derive(serde::Serialize)]
pub struct Reached {
    pub name: &'static str,
    pub least: i64,
    pub most: i64,
    pub classic: [i64; 2],
}

impl<P: Problem> Builtin for P {
    fn slug(&self) -> &'static str {
        P::SLUG
    }

    fn is_labelled(&self) -> bool {
        P::LABELLED
    }

    fn has_a_case_a_line(&self) -> bool {
        P::A_CASE_A_LINE
    }

    fn output(&self, input: &str) -> Result<String> {
        let mut output = String::new();
        let mut number = 0_usize;
        P::read(input, |case| {
            number += 1;
            if P::LABELLED {
                output += if number == 1 { "Case #" } else { "\nCase #" };
                output += itoa::Buffer::new().format(number);
                output.push('\n');
            }
            P::print(P::solve(&case), &mut output);
            output.push('\n');
        })?;
        Ok(output)
    }

    fn canonical(&self, input: &str) -> Result<String> {
        let mut canonical = String::new();
        P::read(input, |case| P::write(&case, &mut canonical))?;
        Ok(canonical + P::END_OF_INPUT)
    }

    fn cases(&self, input: &str) -> Result<Box<dyn Cases>> {
        let mut cases = Vec::new();
        P::read(input, |case| cases.push(case))?;
        Ok(Box::new(CasesOf::<P>(cases.into())))
    }

    fn joined(&self, inputs: &[String]) -> String {
        inputs
            .iter()
            .map(|input| input.strip_suffix(P::END_OF_INPUT).unwrap_or(input))
            .chain([P::END_OF_INPUT])
            .collect()
    }

    fn generate(&self, recipe: &Recipe, input: &mut dyn Write) -> Result<()> {
        generate::generate::<P>(recipe, input)
    }

    fn families(&self) -> Vec<FamilyInfo> {
        P::FAMILIES
            .iter()
            .map(|family| FamilyInfo { name: family.name, about: family.about, knobs: family.knobs })
            .collect()
    }

    fn meaning(&self, printed: &str) -> Option<Answer> {
        P::parse_answer(printed)
    }

    fn named_figure(&self, name: &str) -> Option<String> {
        P::figure(name)
    }
}

struct CasesOf<P: Problem>(Arc<[P::Case]>);

fn input_of<P: Problem>(case: &P::Case) -> String {
    let mut input = String::new();
    P::write(case, &mut input);
    input + P::END_OF_INPUT
}

impl<P: Problem> Cases for CasesOf<P> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn size(&self, index: usize) -> u64 {
        P::size(&self.0[index])
    }

    fn input(&self, index: usize) -> String {
        input_of::<P>(&self.0[index])
    }

    fn drawing(&self, index: usize) -> Drawing {
        P::draw(&self.0[index])
    }

    fn simpler(&self, index: usize) -> Vec<String> {
        P::simpler(&self.0[index]).iter().map(input_of::<P>).collect()
    }

    fn duplicates(&self) -> usize {
        self.0.len() - self.0.iter().collect::<HashSet<_>>().len()
    }

    fn reached(&self) -> Vec<Reached> {
        let reached = |bound: &Bound<P::Case>| {
            let values = || self.0.iter().map(bound.of);
            Some(Reached {
                name: bound.name,
                least: values().min()?,
                most: values().max()?,
                classic: [*bound.classic.start(), *bound.classic.end()],
            })
        };
        P::BOUNDS.iter().filter_map(reached).collect()
    }

    fn suspects(&self) -> Vec<Suspect> {
        P::MISTAKES.iter().map(|mistake| Suspect::new(mistake, &self.0)).collect()
    }
}

//! Makes each part of a [`Problem`] from a built-in problem's typed functions.

use std::io::Write;
use std::marker::PhantomData;
use std::sync::Arc;

use super::analysis::CaseAnalysis;
use super::{Builtin, Folder, generate, read_cases};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text::{self, quote};
use crate::problem::{
    Analysis, AnswerLayout, CaseLayout, Checker, Drawer, Drawing, FamilyInfo, Generator, Input, Model, Problem,
    Program, Recipe, Validator,
};
use crate::scoring::Measure;

struct Parts<P>(PhantomData<fn() -> P>);

pub(super) fn problem<P: Builtin>() -> Problem {
    let parts = Arc::new(Parts::<P>(PhantomData));
    Problem {
        by_test: Default::default(),
        measure: Measure::All,
        slug: P::SLUG.to_owned(),
        generator: Some(parts.clone()),
        solver: Some(parts.clone()),
        validator: Some(parts.clone()),
        checker: Checker::Tokens,
        comparison: Default::default(),
        layout: layout::<P>(),
        mistakes: Vec::new(),
        drawer: Some(parts.clone()),
        model: Some(parts),
        has_public_solver: true,
        programs: Vec::new(),
    }
}

fn layout<P: Builtin>() -> CaseLayout {
    let answers = if P::LABELLED { AnswerLayout::Labelled } else { AnswerLayout::Lines };
    CaseLayout { answers, last_line: P::LAST_LINE.map(str::to_owned), ..CaseLayout::default() }
}

fn written<P: Builtin>(case: &P::Case) -> String {
    let mut text = String::new();
    P::write(case, &mut text);
    text
}

fn input_of<P: Builtin>(cases: &[P::Case]) -> Input {
    let texts: Vec<_> = cases.iter().map(written::<P>).collect();
    let mut input = layout::<P>().join(&texts);
    for (place, case) in input.cases.iter_mut().zip(cases) {
        place.size = P::size(case);
    }
    input
}

fn first_case<P: Builtin>(input: &[u8]) -> Result<P::Case> {
    let cases = read_cases::<P>(&text::decode_plain(input))?;
    cases.into_iter().next().ok_or_else(|| Error::invalid(msg!("no-cases")))
}

impl<P: Builtin> Program for Parts<P> {
    fn name(&self) -> &str {
        "solver"
    }

    /// It only ever prints text, and its output may be too large to be worth reading again.
    fn answer(&self, input: &[u8]) -> Result<Vec<u8>> {
        self.run(input)
    }

    fn run(&self, input: &[u8]) -> Result<Vec<u8>> {
        let mut output = String::new();
        let mut number = 0_usize;
        P::read(&text::decode_plain(input), |case| {
            number += 1;
            if P::LABELLED {
                output += if number == 1 { "Case #" } else { "\nCase #" };
                output += itoa::Buffer::new().format(number);
                output.push('\n');
            }
            P::print(P::solve(&case), &mut output);
            output.push('\n');
        })?;
        Ok(output.into_bytes())
    }
}

impl<P: Builtin> Generator for Parts<P> {
    fn recipes(&self) -> Vec<Recipe> {
        Folder::of::<P>().recipes()
    }

    fn families(&self) -> Vec<FamilyInfo> {
        let families = P::FAMILIES.iter();
        families.map(|family| FamilyInfo { name: family.name, about: family.about, knobs: family.knobs }).collect()
    }

    fn generate(&self, recipe: &Recipe) -> Result<Input> {
        let mut cases = Vec::new();
        generate::generate::<P>(recipe, |case| {
            cases.push(case);
            Ok(())
        })?;
        Ok(input_of::<P>(&cases))
    }

    fn print(&self, recipe: &Recipe, output: &mut dyn Write) -> Result<()> {
        generate::generate::<P>(recipe, |case| Ok(output.write_all(written::<P>(&case).as_bytes())?))?;
        Ok(output.write_all(&input_of::<P>(&[]).bytes)?)
    }
}

impl<P: Builtin> Model for Parts<P> {
    fn read(&self, input: &str) -> Result<Input> {
        let cases = read_cases::<P>(input)?;
        if cases.is_empty() {
            return Err(Error::invalid(msg!("no-cases")));
        }
        Ok(input_of::<P>(&cases))
    }

    fn reads_as_answer(&self, line: &str) -> bool {
        P::parse_answer(line).is_some()
    }

    fn simpler(&self, case: &[u8]) -> Result<Vec<Vec<u8>>> {
        let simpler = P::simpler(&first_case::<P>(case)?);
        Ok(simpler.iter().map(|case| written::<P>(case).into_bytes()).collect())
    }

    fn analyse(&self, input: &[u8], expected: &str) -> Result<Box<dyn Analysis>> {
        let cases = read_cases::<P>(&text::decode_plain(input))?;
        Ok(Box::new(CaseAnalysis::<P>::new(cases, expected)))
    }
}

/// It always draws a best route, so it needs no answer.
impl<P: Builtin> Drawer for Parts<P> {
    fn draw(&self, input: &[u8], _answer: &[u8]) -> Result<Drawing> {
        Ok(P::draw(&first_case::<P>(input)?))
    }
}

/// An input is valid when it is its own canonical form.
impl<P: Builtin> Validator for Parts<P> {
    fn validate(&self, input: &[u8]) -> Result<()> {
        let cases = read_cases::<P>(&text::decode_plain(input))?;
        if cases.is_empty() {
            return Err(Error::invalid("Line 1: the input has no cases."));
        }
        if encoding_rs::Encoding::for_bom(input).is_some() {
            return Err(Error::invalid(
                "Line 1: the file starts with a byte order mark. Save it as UTF-8 without one.",
            ));
        }
        let canonical = input_of::<P>(&cases).bytes;
        match first_difference(&text::decode(&canonical), &text::decode(input)) {
            Some((line, cause)) => Err(Error::invalid(format!("Line {line}: {cause}."))),
            None => Ok(()),
        }
    }
}

/// The number of the first line that differs, and what is wrong with it.
fn first_difference(canonical: &str, as_saved: &str) -> Option<(usize, String)> {
    let mut wanted_lines = canonical.split_inclusive('\n');
    let mut found_lines = as_saved.split_inclusive('\n');
    for line in 1.. {
        let cause = match (wanted_lines.next(), found_lines.next()) {
            (None, None) => break,
            (wanted, found) if wanted == found => continue,
            (_, Some(found)) if found.contains('\r') => "it has a carriage return; lines end in LF alone".into(),
            (_, Some(found)) if found.trim().is_empty() => "blank lines are not allowed".into(),
            (Some(wanted), Some(found)) if wanted.trim_end() == found => "the last line has no line end".into(),
            (Some(wanted), None) => format!("the closing \"{}\" is missing", wanted.trim_end()),
            (wanted, Some(found)) => {
                let found = quote(found.trim_end_matches('\n'));
                format!("it should read \"{}\", not \"{found}\"", wanted.unwrap_or_default().trim_end())
            }
        };
        return Some((line, cause));
    }
    None
}

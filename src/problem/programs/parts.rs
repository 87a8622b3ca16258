//! How each part but the checker calls its program.

use std::sync::Arc;

use super::confined::ConfinedProgram;
use super::definition::{SEED_PLACEHOLDER, TestCommand};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::{pictures, text};
use crate::problem::{CaseLayout, Drawer, Drawing, Generator, Input, Picture, Program, Recipe, Validator};
use crate::sandbox::{Argument, Ending};

/// Every seed is below this, so that it fits an `int` in any language.
pub const SEED_BOUND: u64 = 1 << 31;
/// The seed of the input for practice.
pub const DEFAULT_SEED: u64 = 1;
const LARGEST_DRAWING: usize = 2 << 20;

pub(super) struct Generators {
    pub commands: Vec<(TestCommand, Arc<ConfinedProgram>)>,
    pub layout: CaseLayout,
}

impl TestCommand {
    pub fn recipe(&self) -> Recipe {
        Recipe { kind: self.test.clone(), parts: Vec::new(), seed: DEFAULT_SEED.to_string(), cases: None, repeats: 0 }
    }
}

impl Generators {
    fn command(&self, recipe: &Recipe) -> Option<&(TestCommand, Arc<ConfinedProgram>)> {
        self.commands.iter().find(|(spec, _)| spec.test == recipe.kind)
    }
}

impl Generator for Generators {
    fn recipes(&self) -> Vec<Recipe> {
        self.commands.iter().map(|(spec, _)| spec.recipe()).collect()
    }

    fn name<'a>(&'a self, recipe: &'a Recipe) -> &'a str {
        self.command(recipe).map_or(&recipe.kind, |(spec, _)| &spec.program)
    }

    fn takes_seed(&self, recipe: &Recipe) -> bool {
        self.command(recipe).is_some_and(|(spec, _)| spec.arguments.iter().any(|word| word.contains(SEED_PLACEHOLDER)))
    }

    fn is_slow(&self) -> bool {
        true
    }

    fn generate(&self, recipe: &Recipe) -> Result<Input> {
        let (spec, program) =
            self.command(recipe).ok_or_else(|| Error::invalid(msg!("generator-is-gone", test = recipe.kind)))?;
        if recipe.cases.is_some() || recipe.repeats > 0 {
            return Err(Error::invalid(msg!("generator-chooses-cases", program = spec.program)));
        }
        if !recipe.seed.parse::<u64>().is_ok_and(|seed| seed < SEED_BOUND) {
            return Err(Error::invalid(msg!("seed-too-large", most = SEED_BOUND - 1)));
        }
        let words: Vec<_> = spec.arguments.iter().map(|word| word.replace(SEED_PLACEHOLDER, &recipe.seed)).collect();
        let arguments: Vec<_> = words.iter().map(|word| Argument::Text(word)).collect();
        Ok(self.layout.unmark(program.output(&arguments, b"", &[])?))
    }
}

impl Program for ConfinedProgram {
    fn name(&self) -> &str {
        self.path()
    }

    fn run(&self, input: &[u8]) -> Result<Vec<u8>> {
        self.output(&[], input, &[])
    }
}

pub(super) struct WithArguments(pub Arc<ConfinedProgram>, pub Vec<String>);

impl WithArguments {
    fn arguments(&self) -> Vec<Argument<'_>> {
        self.1.iter().map(|word| Argument::Text(word)).collect()
    }
}

impl Program for WithArguments {
    fn name(&self) -> &str {
        self.0.path()
    }

    fn run(&self, input: &[u8]) -> Result<Vec<u8>> {
        self.0.output(&self.arguments(), input, &[])
    }
}

impl Validator for WithArguments {
    fn validate(&self, input: &[u8]) -> Result<()> {
        let finished = self.0.start(&self.arguments(), input, &[])?;
        match finished.ending {
            Ending::Exited(0) => Ok(()),
            // A failed assertion aborts. Only the last line is the cause: a traceback would quote the program.
            Ending::Exited(_) | Ending::Signal(_) => {
                let refusal = match text::filled_lines(&finished.stderr).last() {
                    Some((_, cause)) => msg!("validator-says", cause = text::shorten(cause, 400)),
                    None => msg!("validator-refuses"),
                };
                Err(Error::invalid(refusal.with("program", self.0.path())))
            }
            ending => Err(self.0.failure(super::confined::describe(ending), &finished.stderr)),
        }
    }
}

impl Drawer for ConfinedProgram {
    fn draw(&self, input: &[u8], answer: &[u8]) -> Result<Drawing> {
        let arguments = [Argument::File("input"), Argument::File("answer")];
        let printed = self.output(&arguments, b"", &[("input", input), ("answer", answer)])?;
        if printed.len() > LARGEST_DRAWING {
            return Err(self.failure(msg!("drawing-too-large", limit = bytesize::ByteSize(LARGEST_DRAWING as u64)), ""));
        }
        let address = pictures::data_address(&printed);
        let address = address.ok_or_else(|| self.failure(msg!("not-a-drawing"), &text::decode(&printed)))?;
        Ok(Drawing {
            picture: Picture::Image(address),
            caption: msg!("right-answer-drawn"),
            moves: Vec::new(),
            text: String::new(),
        })
    }
}

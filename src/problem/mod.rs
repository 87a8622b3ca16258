//! A problem is a set of optional parts.
//!
//! A part is a Rust function or a confined program, and callers cannot tell which. They ask for the
//! part that they need, and get an error that names it if the problem lacks it.

pub mod builtin;
mod checker;
pub mod compare;
pub mod description;
mod drawing;
mod input;
mod layout;
mod model;
mod parts;
pub mod programs;
mod recipe;

use std::collections::BTreeMap;
use std::sync::Arc;

#[cfg(fuzzing)]
pub use checker::CheckerProgram;
pub use checker::{Checker, JudgeFault, Outcome};
pub use drawing::{Drawing, Picture};
pub use input::{Case, Dataset, Input};
pub use layout::{AnswerLayout, Answers, CaseLayout, Division};
pub use model::{Analysis, Answer, Diagnosed, Effort, Exposed, Model, Reached, Trait};
pub use parts::{Drawer, Finding, Generator, Hint, Mistake, Program, Validator};
pub use recipe::{FamilyInfo, Knob, Part, Recipe, Settings};

use self::compare::Comparison;
use self::programs::ConfinedProgram;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::scoring::Measure;

/// The default is a problem that only compares uploads with stored answers.
#[derive(Clone, Default)]
pub struct Problem {
    pub slug: String,
    pub generator: Option<Arc<dyn Generator>>,
    pub solver: Option<Arc<dyn Program>>,
    pub validator: Option<Arc<dyn Validator>>,
    pub checker: Checker,
    /// How an input that is not one of the tests is compared. Each test has its own flags.
    pub comparison: Comparison,
    /// How such an input is scored. Each test has its own scoring too.
    pub measure: Measure,
    pub layout: CaseLayout,
    /// A model knows mistakes of its own.
    pub mistakes: Vec<Mistake>,
    pub drawer: Option<Arc<dyn Drawer>>,
    pub model: Option<Arc<dyn Model>>,
    /// Anyone who has the judge's binary can run the solver, which a director should know.
    pub has_public_solver: bool,
    /// The programs behind the parts above, each once.
    pub programs: Vec<Arc<ConfinedProgram>>,
    /// The problem as each test that has a solver of its own has it.
    pub by_test: BTreeMap<String, Arc<Self>>,
}

impl Problem {
    /// With the solver of the test that has this title.
    pub fn for_test(self: &Arc<Self>, title: &str) -> Arc<Self> {
        Arc::clone(self.by_test.get(title).unwrap_or(self))
    }

    pub fn check(&self, data: &Dataset, upload: &[u8]) -> Result<Outcome, JudgeFault> {
        self.checker.check(self.layout.answers, data, upload)
    }

    pub fn generator(&self) -> Result<&dyn Generator> {
        self.generator.as_deref().ok_or_else(|| self.lacks(msg!("lacks-generator")))
    }

    pub fn solver(&self) -> Result<&dyn Program> {
        self.solver.as_deref().ok_or_else(|| self.lacks(msg!("lacks-solver")))
    }

    pub fn validator(&self) -> Result<&dyn Validator> {
        self.validator.as_deref().ok_or_else(|| self.lacks(msg!("lacks-validator")))
    }

    /// Whether it can make an input of its own for each attempt by this recipe.
    pub fn can_vary(&self, recipe: &Recipe) -> bool {
        self.generator.as_ref().is_some_and(|generator| generator.takes_seed(recipe))
    }

    /// Whether it can grade an input that it has never seen.
    pub fn can_answer(&self) -> bool {
        self.solver.is_some() || !self.checker.needs_answer()
    }

    /// The jury's answer to a new input. It is empty where a checker program needs none.
    pub fn answer(&self, input: &Input) -> Result<Vec<u8>> {
        if self.solver.is_none() && !self.checker.needs_answer() {
            return Ok(Vec::new());
        }
        self.solver()?.answer(&input.bytes)
    }

    /// Reads an input as a person typed or saved it, and gives it as the judge would serve it.
    pub fn read_input(&self, typed: &[u8]) -> Result<Input> {
        if let Some(model) = &self.model {
            return model.read(&text::decode_plain(typed));
        }
        let typed = text::decode(typed);
        let mut lines: Vec<&str> = text::lines(&typed).collect();
        // Editors leave blank lines at the end, which the last case would otherwise take for its own.
        while lines.pop_if(|line| line.trim().is_empty()).is_some() {}
        let with_line_feeds: String = lines.iter().flat_map(|&line| [line, "\n"]).collect();
        let input = self.layout.unmark(with_line_feeds.into_bytes());
        if let Some(validator) = &self.validator {
            validator.validate(&input.bytes).map_err(|refusal| self.layout.at_typed_line(refusal, &lines, &input))?;
        }
        Ok(input)
    }

    pub fn has_solvers_by_test(&self) -> bool {
        self.by_test.values().any(|of_test| match (&of_test.solver, &self.solver) {
            (Some(own), Some(usual)) => !Arc::ptr_eq(own, usual),
            (own, _) => own.is_some(),
        })
    }

    /// An input from another judge's package, in which even a final empty line may be data.
    pub fn read_foreign_input(&self, saved: &[u8]) -> Result<Input> {
        let is_return_before_feed = |at: usize| saved[at..].starts_with(b"\r\n");
        let bytes: Vec<u8> = (0..saved.len()).filter(|&at| !is_return_before_feed(at)).map(|at| saved[at]).collect();
        self.validator.iter().try_for_each(|validator| validator.validate(&bytes))?;
        Ok(Input::undivided(bytes))
    }

    /// Whether grading or explaining needs the input. If not, a large one is never unpacked for it.
    pub fn reads_inputs(&self) -> bool {
        self.checker.is_program() || self.solver.is_some() || self.drawer.is_some() || !self.mistakes.is_empty()
    }

    fn lacks(&self, message: Message) -> Error {
        Error::not_found(message.with("slug", &self.slug))
    }
}

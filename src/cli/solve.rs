//! `solve` and `validate`.

use super::files::{Input, print};
use super::target::Target;
use super::{Exit, Installation};
use crate::foundation::error::Result;
use crate::foundation::text;

#[derive(clap::Args)]
pub struct OneInput {
    problem: String,
    /// A file, or - for standard input
    #[arg(default_value = "-")]
    input: Input,
}

impl OneInput {
    pub fn solve(self, installation: &Installation) -> Result<Exit> {
        let problem = Target::open(installation, &self.problem)?.problem;
        let solver = problem.solver()?;
        let input = self.input.read()?;
        print(solver.run(&input).map_err(|error| error.at(&self.input))?)
    }

    pub fn validate(self, installation: &Installation) -> Result<Exit> {
        let problem = Target::open(installation, &self.problem)?.problem;
        let validator = problem.validator()?;
        let input = self.input.read()?;
        if let Err(error) = validator.validate(&input) {
            return Exit::no_if_invalid(error.at(&self.input));
        }
        match &problem.model {
            Some(model) => {
                print(format!("valid: {}\n", text::counted(model.read(&text::decode(&input))?.cases.len(), "case")))
            }
            None => print("valid\n"),
        }
    }
}

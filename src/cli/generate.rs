//! `gen`.

use std::collections::BTreeSet;

use super::files::{Output, print, print_table};
use super::target::Target;
use super::{Exit, Installation};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::problem::{Generator, Recipe, Settings};

#[derive(clap::Args)]
pub struct Generate {
    problem: String,
    /// The name of a test, or of a family of cases
    #[arg(required_unless_present = "list")]
    kind: Option<String>,
    /// A family's knobs, such as size=9 walls=30
    #[arg(value_name = "KNOB=VALUE")]
    knobs: Vec<String>,
    /// The same seed gives the same bytes [default: a test's own, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many cases [default: a test's own, or 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Make the last N cases the first N again, to catch a program that does not clear something
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = clap::value_parser!(u64).range(..=1000))]
    repeats: u64,
    /// Describe the tests, the families and their knobs
    #[arg(long, conflicts_with = "kind")]
    list: bool,
}

impl Generate {
    pub fn run(self, installation: &Installation) -> Result<Exit> {
        let mut target = Target::open(installation, &self.problem)?;
        let Some(kind) = &self.kind else {
            return list(target.problem.generator()?);
        };
        let settings = Settings::parse(self.knobs.iter().map(String::as_str))?;
        match Recipe::named(&target.problem, kind, settings, self.seed) {
            Ok(recipe) => {
                let recipe = Recipe { cases: self.cases, repeats: self.repeats, ..recipe };
                Output::fill(|output| target.problem.generator()?.print(&recipe, output))
            }
            Err(error) if error.kind == Kind::NotFound => {
                let fixed = target.tests(Some(kind))?.pop().ok_or(error)?;
                if self.cases.is_some() || self.repeats > 0 || !self.knobs.is_empty() {
                    return Err(Error::invalid(format!(
                        "{kind} is a fixed file, so it takes no knobs, no --cases and no --repeats"
                    )));
                }
                print(&fixed.key.data.input.bytes)
            }
            Err(error) => Err(error),
        }
    }
}

fn list(generator: &dyn Generator) -> Result<Exit> {
    let mut rows = vec![vec!["Tests".to_owned()]];
    for recipe in generator.recipes() {
        let mut row = vec![format!("  {}", recipe.kind)];
        if !recipe.parts.is_empty() {
            let families: BTreeSet<_> = recipe.parts.iter().map(|part| &part.family).collect();
            let cases: usize = recipe.parts.iter().map(|part| part.cases).sum();
            row.push(format!("{cases} cases: {}", text::list(families)));
        }
        rows.push(row);
    }
    let families = generator.families();
    if !families.is_empty() {
        rows.push(vec!["Families".to_owned()]);
    }
    for family in families {
        rows.push(vec![format!("  {}", family.name), msg!(family.about).to_string()]);
        for knob in family.knobs {
            let range = format!("{} to {}", knob.range.start(), knob.range.end());
            rows.push(vec![String::new(), format!("  {}={}  {} ({range})", knob.name, knob.default, msg!(knob.about))]);
        }
    }
    print_table(&rows)
}

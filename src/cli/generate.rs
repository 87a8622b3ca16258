//! `gen`.

use super::Exit;
use super::files::{Output, print, print_table};
use crate::foundation::error::{Error, Result};
use crate::foundation::text;
use crate::problem::builtin::{self, Builtin, Manifest, Recipe, Settings};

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
    /// Describe the tests, the families and their knobs
    #[arg(long, conflicts_with = "kind")]
    list: bool,
}

impl Generate {
    pub fn run(self) -> Result<Exit> {
        let problem = builtin::find(&self.problem)?;
        let Some(kind) = self.kind else { return list(problem) };
        if let Some(fixed) = Manifest::of(problem)?.tests.iter().find(|plan| plan.name == kind && plan.file.is_some()) {
            if self.cases.is_some() || !self.knobs.is_empty() {
                return Err(Error::invalid(format!("{kind} is a fixed file, so it takes no knobs and no --cases")));
            }
            return print(fixed.input(problem, None)?);
        }
        let settings = Settings::parse(self.knobs.iter().map(String::as_str))?;
        let recipe = Recipe { cases: self.cases, ..Recipe::named(problem, &kind, settings, self.seed)? };
        Output::fill(|output| problem.generate(&recipe, output))
    }
}

fn list(problem: &dyn Builtin) -> Result<Exit> {
    let mut rows = vec![vec!["Tests".to_owned()]];
    for plan in Manifest::of(problem)?.tests.into_iter().filter(|plan| plan.file.is_none()) {
        let families: std::collections::BTreeSet<_> = plan.parts.iter().map(|part| &part.family).collect();
        let cases: usize = plan.parts.iter().map(|part| part.cases).sum();
        rows.push(vec![format!("  {}", plan.name), format!("{cases} cases: {}", text::list(families))]);
    }
    rows.push(vec!["Families".to_owned()]);
    for family in problem.families() {
        rows.push(vec![format!("  {}", family.name), family.about.to_owned()]);
        for knob in family.knobs {
            let (low, high) = (knob.range.start(), knob.range.end());
            rows.push(vec![
                String::new(),
                format!("  {}={}  {} ({low} to {high})", knob.name, knob.default, knob.about),
            ]);
        }
    }
    print_table(&rows)
}

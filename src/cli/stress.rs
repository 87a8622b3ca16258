//! `stress`.

use std::ffi::OsString;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use super::Exit;
use super::files::{note, print, progress_bar};
use super::grade::explanation;
use super::program::{self, Ending, Limits};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::text;
use crate::grading::{Trial, Verdict, hint};
use crate::problem::builtin::{self, Builtin, Manifest, Recipe, Settings};

const LONGEST_SHRINKING: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Stress {
    problem: String,
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// How many inputs to try
    #[arg(long, default_value_t = 60, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: u64,
    /// A test or family to draw from, even beyond the classic bounds [default: each test within them]
    #[arg(long)]
    kind: Option<String>,
    #[command(flatten)]
    limits: Limits,
    /// The program and its arguments. It reads standard input and writes standard output
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

struct Failure {
    input: String,
    trial: Trial,
    ending: Ending,
}

impl Stress {
    pub async fn run(self) -> Result<Exit> {
        let problem = builtin::find(&self.problem)?;
        let Some(failure) = program::until_interrupted(self.search(problem)).await? else {
            note(format!("passed {}", text::counted(self.rounds, "round")));
            return Ok(Exit::Yes);
        };
        // One case is too few for a diagnosis, so that comes from the whole input.
        let diagnosis =
            if let Ending::Printed(output) = &failure.ending { failure.trial.grade(output).diagnosis } else { None };
        let mut shrinker =
            Shrinker { stress: &self, problem, smallest: failure, deadline: Instant::now() + LONGEST_SHRINKING };
        program::until_interrupted(shrinker.shrink()).await?;
        let Failure { input, trial, ending } = shrinker.smallest;
        match &ending {
            Ending::Printed(output) => note(explanation(&trial, &trial.grade(output), Language::English)),
            _ => note(format!(
                "{}\nexpected:\n{}",
                ending.describe(self.limits),
                trial.expected.lines().take(20).collect::<Vec<_>>().join("\n")
            )),
        }
        if let Some(id) = diagnosis {
            note(format!("diagnosis: {id}\n{}", hint(problem.slug(), &id)));
        }
        print(input).map(|_| Exit::No)
    }

    async fn search(&self, problem: &'static dyn Builtin) -> Result<Option<Failure>> {
        let mut kinds = Vec::from_iter(self.kind.clone());
        for plan in Manifest::of(problem)?.tests.into_iter().filter(|plan| self.kind.is_none() && plan.file.is_none()) {
            kinds.extend(problem.cases(&plan.input(problem, None)?)?.is_classic().then_some(plan.name));
        }
        if kinds.is_empty() {
            return Err(Error::invalid("no test is generated within the classic bounds; name a --kind"));
        }
        let bar = progress_bar(self.rounds, "rounds");
        for (round, kind) in (0..self.rounds).zip(kinds.iter().cycle()) {
            let recipe = Recipe::named(problem, kind, Settings::default(), Some(self.seed.wrapping_add(round)))?;
            if let Some(failure) = self.attempt(problem, recipe.input(problem)?).await? {
                bar.finish_and_clear();
                let what = failure.ending.describe(self.limits);
                note(format!(
                    "round {}, on `{}`: {}\nshrinking",
                    round + 1,
                    recipe.command(problem.slug()),
                    what.lines().next().unwrap_or_default()
                ));
                return Ok(Some(failure));
            }
            bar.inc(1);
        }
        Ok(None)
    }

    async fn attempt(&self, problem: &'static dyn Builtin, input: String) -> Result<Option<Failure>> {
        let (trial, ending) =
            (Trial::new(problem, input.as_bytes())?, program::run(&self.command, input.as_bytes(), self.limits).await?);
        let passes = matches!(&ending, Ending::Printed(output) if trial.verdict(output) == Verdict::Accepted);
        Ok((!passes).then_some(Failure { input, trial, ending }))
    }
}

/// Works on lists of one-case inputs.
struct Shrinker<'a> {
    stress: &'a Stress,
    problem: &'static dyn Builtin,
    smallest: Failure,
    deadline: Instant,
}

impl Shrinker<'_> {
    async fn shrink(&mut self) -> Result<()> {
        let cases = &self.smallest.trial.study.cases;
        let mut cases = self.thin((0..cases.count()).map(|index| cases.input(index)).collect()).await?;
        for position in 0..cases.len() {
            while let Some(simpler) = self.simplify(&cases, position).await? {
                cases[position] = simpler;
            }
        }
        self.deadline = Instant::now() + LONGEST_SHRINKING;
        // A program that fails only now and then keeps the input on which it last did.
        if let Some(failure) = self.fails(&cases).await? {
            self.smallest = failure;
        }
        Ok(())
    }

    /// In the same way as at first, so that a crash is not traded for a wrong answer.
    async fn fails(&self, cases: &[String]) -> Result<Option<Failure>> {
        if cases.is_empty() || Instant::now() > self.deadline {
            return Ok(None);
        }
        let failure = self.stress.attempt(self.problem, self.problem.joined(cases)).await?;
        Ok(failure.filter(|failure| discriminant(&failure.ending) == discriminant(&self.smallest.ending)))
    }

    /// Drops ever shorter runs of cases while it still fails, from the end, so that the earliest stay.
    async fn thin(&self, mut cases: Vec<String>) -> Result<Vec<String>> {
        let mut run = cases.len();
        while run > 1 {
            run = run.min(cases.len()).div_ceil(2);
            let mut end = cases.len();
            while end > 0 && Instant::now() <= self.deadline {
                let start = end.saturating_sub(run);
                let fewer = [&cases[..start], &cases[end..]].concat();
                if self.fails(&fewer).await?.is_some() {
                    cases = fewer;
                }
                end = start;
            }
        }
        Ok(cases)
    }

    async fn simplify(&self, cases: &[String], position: usize) -> Result<Option<String>> {
        let candidates = self.problem.cases(&cases[position])?.simpler(0);
        if cases.len() == 1 {
            // All in one run, then halving: far fewer runs than one for each.
            if self.fails(&candidates).await?.is_none() {
                return Ok(None);
            }
            if let [only] = &self.thin(candidates.clone()).await?[..] {
                return Ok(Some(only.clone()));
            }
        }
        for candidate in candidates {
            let mut changed = cases.to_vec();
            changed[position].clone_from(&candidate);
            if self.fails(&changed).await?.is_some() {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }
}

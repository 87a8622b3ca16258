//! `stress`.

use std::cell::Cell;
use std::ffi::OsString;
use std::future::ready;
use std::pin::pin;
use std::sync::Arc;

use futures_util::{StreamExt, stream};
use indicatif::ProgressBar;

use super::Installation;
use super::files::{note, print, progress_bar};
use super::grade::{explanation, patterns_text};
use super::program::{self, Limits};
use super::target::Target;
use super::{Exit, block_on};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::{machine, text};
use crate::grading::stress::{self, Ending, Failure};
use crate::grading::{AnswerKey, Report};
use crate::problem::{Problem, Recipe, Settings};

const MOST_LINES_SHOWN: usize = 20;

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

impl Stress {
    pub fn run(self, installation: &Installation) -> Result<Exit> {
        let target = Target::open(installation, &self.problem)?;
        let recipes = self.recipes(&target.problem)?;
        let Some((original, smallest)) = block_on(program::until_interrupted(self.search(&target.problem, &recipes)))?
        else {
            note(format!("passed {}", text::counted(self.rounds, "round")));
            return Ok(Exit::Yes);
        };
        let smallest = smallest.as_ref().unwrap_or(&original);
        self.show(smallest);
        // One case is too few for a diagnosis or a pattern, so those come from the whole input.
        if let Ending::Printed(output) = &original.ending {
            show_hints(&target.explained(installation, &original.key, output), &target.problem.slug);
        }
        print(&smallest.key.data.input.bytes)?;
        Ok(Exit::No)
    }

    fn recipes(&self, problem: &Arc<Problem>) -> Result<Vec<Recipe>> {
        let recipes = match &self.kind {
            Some(kind) => vec![Recipe::named(problem, kind, Settings::default(), None)?],
            None => stress::classic_recipes(problem)?,
        };
        if recipes.is_empty() {
            return Err(Error::invalid("no test is generated within the classic bounds; name a --kind"));
        }
        Ok(recipes)
    }

    /// The first failure, and the smallest that it shrinks to.
    async fn search(&self, problem: &Arc<Problem>, recipes: &[Recipe]) -> Result<Option<(Failure, Option<Failure>)>> {
        let run = async |input: &[u8]| program::run(&self.command, input, self.limits).await;
        let stress = stress::Stress { problem, run };
        let bar = progress_bar(self.rounds, "rounds");
        let try_round = async |round: u64| {
            let recipe = recipes[round as usize % recipes.len()].clone();
            let recipe = recipe.seeded(Some(self.seed.wrapping_add(round))).with_repeats();
            let key = answer_key(Arc::clone(problem), recipe.clone()).await?;
            Ok::<_, Error>(stress.try_key(key).await?.map(|failure| (recipe, failure)))
        };
        // Copies of a program may get in each other's way, as by sharing a file. So a failure side by side proves nothing,
        // and all rounds are then run alone, beginning with that one.
        let passes = async |round| matches!(try_round(round).await, Ok(None));
        let Some(suspect) = first_to_fail_side_by_side(self.rounds, passes, &bar).await else {
            bar.finish_and_clear();
            return Ok(None);
        };
        let alone = (suspect..self.rounds).chain(0..suspect);
        for (done, round) in (1..).zip(alone) {
            let Some((recipe, failure)) = try_round(round).await? else {
                bar.set_position(done);
                continue;
            };
            bar.finish_and_clear();
            let ending = self.limits.describe(&failure.ending);
            let in_short = ending.lines().next().unwrap_or_default();
            note(format!("round {}, on `{}`: {in_short}\nshrinking", round + 1, recipe.command(&self.problem)));
            let smallest = stress.shrink(&failure).await?;
            return Ok(Some((failure, smallest)));
        }
        bar.finish_and_clear();
        let advice = "The program fails now and then, or its copies get in each other's way.";
        note(format!("warning: round {} failed beside other runs, and passed alone. {advice}", suspect + 1));
        Ok(None)
    }

    fn show(&self, smallest: &Failure) {
        let key = &smallest.key;
        if let Ending::Printed(output) = &smallest.ending {
            note(explanation(key, &key.grade(output), Language::English));
        } else {
            let expected: Vec<_> = key.data.expected.lines().take(MOST_LINES_SHOWN).collect();
            note(format!("{}\nexpected:\n{}", self.limits.describe(&smallest.ending), expected.join("\n")));
        }
    }
}

/// Those under way at a failure are left to end, since one that was killed could leave its files half written.
async fn first_to_fail_side_by_side(rounds: u64, passes: impl AsyncFn(u64) -> bool, bar: &ProgressBar) -> Option<u64> {
    let first_failure = Cell::new(None);
    let rounds = stream::iter(0..rounds).take_while(|_| ready(first_failure.get().is_none()));
    let mut outcomes = pin!(rounds.map(async |round| (round, passes(round).await)).buffered(machine::cores()));
    while let Some((round, has_passed)) = outcomes.next().await {
        match first_failure.get() {
            None if has_passed => bar.inc(1),
            None => first_failure.set(Some(round)),
            Some(_) => {}
        }
    }
    first_failure.get()
}

async fn answer_key(problem: Arc<Problem>, recipe: Recipe) -> Result<AnswerKey> {
    let solve = move || AnswerKey::solve(&problem, problem.generator()?.generate(&recipe)?);
    tokio::task::spawn_blocking(solve).await.map_err(Error::internal)?
}

fn show_hints(report: &Report, slug: &str) {
    if let Some(diagnosis) = report.summary(slug, Language::English).diagnosis {
        note(format!("diagnosis: {}\n{}", diagnosis.id, diagnosis.hint));
    }
    if !report.patterns().is_empty() {
        note(format!("on the input before it was shrunk:{}", patterns_text(report, Language::English).trim_end()));
    }
}

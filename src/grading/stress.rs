//! Looks for an input on which someone's own program fails, and shrinks it until it is easy to trace.

use std::mem::discriminant;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{AnswerKey, Verdict};
use crate::foundation::error::{Error, Kind, Result};
use crate::problem::{Problem, Recipe};

const LONGEST_SHRINKING: Duration = Duration::from_secs(60);

/// How a run of the program under test ended.
pub enum Ending {
    Printed(Vec<u8>),
    /// The exit status or signal, and the end of its standard error.
    Crashed(String),
    TimedOut,
    Flooded,
}

pub struct Failure {
    pub key: AnswerKey,
    pub ending: Ending,
}

/// `run` runs the program under test on an input.
pub struct Stress<'a, Run> {
    pub problem: &'a Arc<Problem>,
    pub run: Run,
}

/// A list of cases on its way to the smallest that fails as `original` did.
struct Shrinking<'a> {
    original: &'a Failure,
    deadline: Instant,
}

type Case = Vec<u8>;

/// The problem's generated tests that an ordinary solution has to pass.
pub fn classic_recipes(problem: &Arc<Problem>) -> Result<Vec<Recipe>> {
    let generator = problem.generator()?;
    let mut classic = Vec::new();
    for recipe in generator.recipes() {
        if AnswerKey::solve(problem, generator.generate(&recipe)?)?.is_classic() {
            classic.push(recipe);
        }
    }
    Ok(classic)
}

impl<Run: AsyncFn(&[u8]) -> Result<Ending>> Stress<'_, Run> {
    /// `None` if nothing smaller fails, or the program fails only now and then.
    pub async fn shrink(&self, original: &Failure) -> Result<Option<Failure>> {
        let mut shrinking = Shrinking { original, deadline: Instant::now() + LONGEST_SHRINKING };
        let cases = original.key.data.input.each_case().map(<[u8]>::to_vec).collect();
        let mut cases = self.drop_cases(&shrinking, cases).await?;
        for position in 0..cases.len() {
            while let Some(simpler) = self.simplify(&shrinking, &cases, position).await? {
                cases[position] = simpler;
            }
        }
        shrinking.deadline = Instant::now() + LONGEST_SHRINKING;
        self.fails_alike(&shrinking, &cases).await
    }

    /// `None` if the program passes.
    pub async fn try_key(&self, key: AnswerKey) -> Result<Option<Failure>> {
        let ending = (self.run)(&key.data.input.bytes).await?;
        if let Ending::Printed(output) = &ending {
            let report = key.grade(output);
            match report.verdict {
                Verdict::Accepted => return Ok(None),
                Verdict::Unjudged => {
                    return Err(Error::new(
                        Kind::ProgramFailed,
                        report.for_jury.unwrap_or_else(|| report.verdict.title()),
                    ));
                }
                _ => {}
            }
        }
        Ok(Some(Failure { key, ending }))
    }

    /// It must fail in the same way as at first, so that a crash is not traded for a wrong answer.
    async fn fails_alike(&self, shrinking: &Shrinking<'_>, cases: &[Case]) -> Result<Option<Failure>> {
        if cases.is_empty() || Instant::now() > shrinking.deadline {
            return Ok(None);
        }
        let input = self.problem.layout.join_like(&shrinking.original.key.data.input, cases);
        let failure = self.try_key(AnswerKey::solve(self.problem, input)?).await?;
        Ok(failure.filter(|failure| discriminant(&failure.ending) == discriminant(&shrinking.original.ending)))
    }

    /// Drops ever shorter runs of cases while it still fails. It works from the end, so that the earliest stay.
    async fn drop_cases(&self, shrinking: &Shrinking<'_>, mut cases: Vec<Case>) -> Result<Vec<Case>> {
        let mut run_length = cases.len();
        while run_length > 1 {
            run_length = run_length.min(cases.len()).div_ceil(2);
            let mut end = cases.len();
            while end > 0 && Instant::now() <= shrinking.deadline {
                let start = end.saturating_sub(run_length);
                let fewer = [&cases[..start], &cases[end..]].concat();
                if self.fails_alike(shrinking, &fewer).await?.is_some() {
                    cases = fewer;
                }
                end = start;
            }
        }
        Ok(cases)
    }

    /// A simpler case to put at `position` with which it still fails.
    async fn simplify(&self, shrinking: &Shrinking<'_>, cases: &[Case], position: usize) -> Result<Option<Case>> {
        let Some(model) = &self.problem.model else {
            return Ok(None);
        };
        let candidates = model.simpler(&cases[position])?;
        if cases.len() == 1 {
            // Trying all in one input and then halving it takes far fewer runs than one run for each.
            if self.fails_alike(shrinking, &candidates).await?.is_none() {
                return Ok(None);
            }
            if let [only] = &self.drop_cases(shrinking, candidates.clone()).await?[..] {
                return Ok(Some(only.clone()));
            }
        }
        for candidate in candidates {
            let mut changed = cases.to_vec();
            changed[position].clone_from(&candidate);
            if self.fails_alike(shrinking, &changed).await?.is_some() {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }
}

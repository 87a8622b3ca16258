//! The solver's answer to a contestant's own input. Nothing of it is stored.

use std::sync::Arc;

use super::{catalog, loader};
use crate::app::App;
use crate::app::access::Actor;
use crate::app::runtime::upload::Upload;
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::grading::{AnswerKey, Lesson, Report};
use crate::problem::{Drawing, Effort, Problem};

/// For the input and for the output.
pub const LARGEST_OWN_INPUT: u64 = 1 << 20;
const MOST_DRAWN: usize = 6;

pub struct OwnInput {
    pub expected: String,
    /// The solver's answer is then one of many, and may not be the best.
    pub has_objective: bool,
    pub cases: usize,
    /// If the contestant gave their output too.
    pub report: Option<Report>,
    pub lessons: Vec<Lesson>,
    /// The first few cases, unless the wrong ones are drawn.
    pub drawings: Vec<Drawing>,
}

pub async fn solve(app: &App, actor: &Actor, slug: &str, mut input: Upload) -> Result<Vec<u8>> {
    let problem = solvable(app, actor, slug).await?;
    let input = app.pools.helping.run(move || input.bytes()).await?;

    run(app, actor, move || problem.answer(&problem.read_input(&input)?)).await
}

/// `output` is the contestant's own answer to the input, or blank.
pub async fn try_out(app: &App, actor: &Actor, slug: &str, input: String, output: String) -> Result<OwnInput> {
    let problem = solvable(app, actor, slug).await?;

    let work = move || {
        let key = AnswerKey::solve(&problem, problem.read_input(input.as_bytes())?)?;
        let report = (!output.trim().is_empty()).then(|| key.grade_with_diagnosis(output.as_bytes(), Effort::Thorough));
        let report = report.map(Report::for_contestant);
        let lessons: Vec<_> = report.iter().flat_map(|report| key.lessons(report)).collect();
        let is_drawn = lessons.iter().any(|lesson| lesson.drawing.is_some());
        let drawings = if is_drawn { Vec::new() } else { key.drawings(MOST_DRAWN) };
        let has_objective = problem.measure.has_objective();
        Ok(OwnInput { has_objective, cases: key.case_count(), report, lessons, drawings, expected: key.data.expected })
    };
    run(app, actor, work).await
}

/// A crashing solver prints its own source, which only staff may read.
async fn run<T: Send + 'static>(
    app: &App,
    actor: &Actor,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let outcome = app.pools.helping.run(work).await;
    outcome.map_err(|error| if actor.is_staff() { error } else { error.without_programs_words() })
}

async fn solvable(app: &App, actor: &Actor, slug: &str) -> Result<Arc<Problem>> {
    let stored = catalog::open_problem(app, actor, slug, Language::English).await?;
    let problem = loader::of_problem(app, &stored).await?;
    if problem.solver.is_none() {
        return Err(Error::not_found(msg!("no-solver")));
    }
    Ok(problem)
}

//! The reference's answer to a contestant's own input. Nothing of it is stored.

use std::sync::Arc;

use crate::app::actor::Actor;
use crate::app::problems::catalog::Catalog;
use crate::app::runtime::pool::Pool;
use crate::app::runtime::upload::Upload;
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::grading::{Lesson, Report, Trial, lessons};
use crate::problem::builtin::{self, Builtin, Drawing};

/// For the input and for the output. Solving is linear in it, so this bounds the work.
pub const LARGEST_OWN_INPUT: u64 = 1 << 20;
const MOST_DRAWN: usize = 6;

pub struct OwnInput {
    pub expected: String,
    pub cases: usize,
    /// If the contestant gave their output too.
    pub report: Option<Report>,
    pub lessons: Vec<Lesson>,
    /// The first few cases, unless there are wrong ones to show.
    pub drawings: Vec<Drawing>,
}

pub struct OwnInputs {
    pub(in crate::app) background_pool: Pool,
    pub(in crate::app) catalog: Arc<Catalog>,
}

impl OwnInputs {
    pub async fn solver(&self, actor: &Actor, slug: &str) -> Result<&'static dyn Builtin> {
        let is_builtin = self.catalog.open_problem(actor, slug, Language::English).await?.is_builtin;
        if is_builtin { builtin::find(slug) } else { Err(Error::not_found(msg!("no-solver"))) }
    }

    pub async fn solve_own_input(&self, actor: &Actor, slug: &str, mut input: Upload) -> Result<String> {
        let problem = self.solver(actor, slug).await?;
        self.background_pool.run(move || problem.output(&text::decode_plain(&input.bytes()?))).await
    }

    pub async fn try_own_input(&self, actor: &Actor, slug: &str, input: String, output: String) -> Result<OwnInput> {
        let problem = self.solver(actor, slug).await?;
        let work = move || {
            let trial = Trial::new(problem, input.as_bytes())?;
            let cases = &*trial.study.cases;
            let report = (!output.trim().is_empty()).then(|| trial.grade(output.as_bytes()));
            let lessons: Vec<_> = report.iter().flat_map(|report| lessons(report, cases)).collect();
            let drawn = if lessons.is_empty() { cases.count().min(MOST_DRAWN) } else { 0 };
            let drawings = (0..drawn).map(|index| cases.drawing(index)).collect();
            Ok(OwnInput { cases: cases.count(), report, lessons, drawings, expected: trial.expected })
        };
        self.background_pool.run(work).await
    }
}

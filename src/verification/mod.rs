//! Tries a problem before anyone depends on it. Each check has a name and a file of its own.

mod builds;
mod cases;
mod checker;
pub mod cost;
mod drawer;
mod foreign;
mod inputs;
mod limits;
mod mistakes;
mod seeds;
pub mod solutions;

use std::sync::Arc;

use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::machine;
use crate::foundation::message::{Message, msg};
use crate::foundation::progress::Progress;
use crate::grading::AnswerKey;
use crate::problem::Problem;
use crate::problem::description::{Description, Files, TestPlan, TestSource};
use crate::sandbox::Sandbox;

/// A generated test is tried with the seeds from 1 to this, or with those of all its runs. They give the inputs for practice.
const FEWEST_SEEDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    Builds,
    Inputs,
    Seeds,
    Checker,
    OwnAnswers,
    Cases,
    Drawer,
    Mistakes,
    Limits,
    Solutions,
}

pub struct Verified {
    /// With its programs built.
    pub problem: Arc<Problem>,
    /// The checks that applied to the problem, in order. All of them passed.
    pub passed: Vec<Check>,
    pub warnings: Vec<Message>,
}

/// One test, with an input for each of the seeds that it is tried with. The first of some runs stands for them all.
struct Trial<'a> {
    problem: &'a Arc<Problem>,
    test: &'a TestPlan,
    samples: Vec<Sample>,
}

/// What came of one trial.
#[derive(Default)]
struct Findings {
    passed: Vec<Check>,
    warnings: Vec<Message>,
    foreign_checker: foreign::CheckerRecord,
    /// Only for a test that another judge's solver answers.
    is_solver_silent: Option<bool>,
}

struct Sample {
    key: AnswerKey,
    /// `None` for a fixed input.
    seed: Option<u64>,
}

/// Whether a check had anything to look at.
#[derive(PartialEq)]
enum Ran {
    Passed,
    NotApplicable,
}

type TrialCheck = fn(&Trial<'_>, &mut Vec<Message>) -> Result<Ran>;

const TRIAL_CHECKS: [(Check, TrialCheck); 5] = [
    (Check::Seeds, seeds::check),
    (Check::Checker, checker::check),
    (Check::Cases, cases::check),
    (Check::Drawer, drawer::check),
    (Check::Mistakes, mistakes::check),
];

/// The first check that fails is an error of the kind `Invalid`, which names the test, the seed, the
/// program and what it printed. Each core holds one test's data at a time.
pub fn verify(
    description: &mut Description,
    files: &dyn Files,
    sandbox: &dyn Fn() -> Result<Sandbox>,
    progress: &Progress,
) -> Result<Verified> {
    let is_foreign = description.programs.as_ref().is_none_or(|programs| programs.definition.is_foreign);
    let mut warnings = Vec::new();
    if is_foreign {
        warnings.extend(foreign::replace_unbuildable_solver(description, sandbox));
        warnings.extend(foreign::leave_out_unbuildable(description, sandbox, progress));
    }
    let problem = &Arc::new(description.problem(sandbox)?);
    let mut verified = Verified { problem: Arc::clone(problem), passed: Vec::new(), warnings };
    if !problem.programs.is_empty() {
        builds::check(&problem.programs, progress).map_err(|error| Check::Builds.failure(error))?;
        verified.passed.push(Check::Builds);
    }
    let trials: Vec<_> =
        description.tests.chunk_by(|one, next| one.scoring.is_run && one.group == next.group).collect();
    let try_test = |index, runs: &&[TestPlan]| {
        progress.report(msg!("step-verifying", test = runs[0].title()), index, trials.len());
        Findings::of(&problem.for_test(runs[0].title()), runs, files, is_foreign)
    };
    let mut foreign_checker = foreign::CheckerRecord::default();
    let mut is_solver_silent = None;
    for findings in machine::on_every_core(&trials, try_test)? {
        verified.passed.extend(findings.passed);
        verified.warnings.extend(findings.warnings);
        foreign_checker.add(findings.foreign_checker);
        if let Some(is_silent) = findings.is_solver_silent {
            *is_solver_silent.get_or_insert(true) &= is_silent;
        }
    }
    if let Some(solver) = problem.solver.as_ref().filter(|_| is_solver_silent == Some(true)) {
        return Err(Check::Inputs.failure(Error::invalid(msg!("solver-prints-nothing", program = solver.name()))));
    }
    if foreign_checker.conclude(&mut verified.warnings).map_err(|error| Check::OwnAnswers.failure(error))?
        == Ran::Passed
    {
        verified.passed.push(Check::OwnAnswers);
    }
    if !problem.programs.is_empty() && !is_foreign {
        verified.warnings.extend(limits::warnings(problem));
        verified.passed.push(Check::Limits);
    }
    verified.passed.sort();
    verified.passed.dedup();
    Ok(verified)
}

impl Findings {
    fn of(problem: &Arc<Problem>, runs: &[TestPlan], files: &dyn Files, is_foreign: bool) -> Result<Self> {
        let trial = inputs::check(problem, runs, files).map_err(|error| Check::Inputs.failure(error))?;
        let mut findings = Self { passed: vec![Check::Inputs], ..Self::default() };
        if is_foreign {
            findings.foreign_checker.try_on(&trial);
            let is_solved = !trial.has_answer_file() && trial.has_jurys_answer();
            findings.is_solver_silent = is_solved.then(|| trial.samples[0].key.data.expected.trim().is_empty());
            return Ok(findings);
        }
        for (check, run) in TRIAL_CHECKS {
            if run(&trial, &mut findings.warnings).map_err(|error| check.failure(error))? == Ran::Passed {
                findings.passed.push(check);
            }
        }
        Ok(findings)
    }
}

impl Check {
    /// What holds once it has passed.
    pub fn title(self) -> Message {
        match self {
            Self::Builds => msg!("check-builds"),
            Self::Inputs => msg!("check-inputs"),
            Self::Seeds => msg!("check-seeds"),
            Self::Checker => msg!("check-checker"),
            Self::OwnAnswers => msg!("check-own-answers"),
            Self::Cases => msg!("check-cases"),
            Self::Drawer => msg!("check-drawer"),
            Self::Mistakes => msg!("check-mistakes"),
            Self::Limits => msg!("check-limits"),
            Self::Solutions => msg!("check-solutions"),
        }
    }

    /// A fault of the machine is not the problem's, so it stays as it is.
    fn failure(self, error: Error) -> Error {
        if error.is_fault() {
            return error;
        }
        Error::new(Kind::Invalid, error.message).within(msg!("check-failed").with_message("check", self.title()))
    }
}

impl Trial<'_> {
    /// Runs a check on each sample, and says on which one it fails.
    fn for_each_sample(&self, mut check: impl FnMut(&AnswerKey) -> Result<()>) -> Result<()> {
        for sample in &self.samples {
            check(&sample.key).map_err(|error| error.within(place(self.test, sample.seed)))?;
        }
        Ok(())
    }

    /// For checks that cost too many runs to repeat for every seed.
    fn for_first_sample(&self, check: impl FnOnce(&AnswerKey) -> Result<()>) -> Result<()> {
        let first = &self.samples[0];
        check(&first.key).map_err(|error| error.within(place(self.test, first.seed)))
    }

    fn has_answer_file(&self) -> bool {
        matches!(self.test.source, TestSource::Pair { .. } | TestSource::Written { answer: Some(_), .. })
    }

    fn has_jurys_answer(&self) -> bool {
        self.has_answer_file() || self.problem.solver.is_some()
    }
}

fn place(test: &TestPlan, seed: Option<u64>) -> Message {
    match seed {
        Some(seed) => msg!("test-with-seed", test = test.title(), seed = seed),
        None => msg!("test-named", test = test.name),
    }
}

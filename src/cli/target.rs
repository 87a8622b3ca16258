//! The problem that a command's `PROBLEM` argument names.

use std::path::Path;
use std::sync::Arc;

use super::files::note;
use super::{Installation, with_app};
use crate::app::access::Actor::Console;
use crate::app::hand_ins::taught_hints;
use crate::app::problems::{catalog, workbench};
use crate::formats::{self, Bundle};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::text;
use crate::grading::{AnswerKey, Report, fingerprint};
use crate::problem::description::{Files, TestPlan};
use crate::problem::{Effort, Problem, builtin};
use crate::scoring::{Credit, Scoring};

pub struct Target {
    pub problem: Arc<Problem>,
    home: Home,
}

/// Where the problem's tests are.
enum Home {
    Described { tests: Vec<TestPlan>, files: Arc<dyn Files> },
    Stored(Installation),
}

pub struct NamedKey {
    pub name: String,
    pub key: AnswerKey,
    /// Only one of the problem's tests has any.
    pub stake: Option<Stake>,
}

/// What an input is worth as one of the problem's tests.
pub struct Stake {
    /// The test's even share of its group's points. A sample has none.
    worth: Option<Points>,
    scoring: Scoring,
}

impl Stake {
    fn new(is_sample: bool, group_points: Points, tests_in_group: usize, scoring: &Scoring) -> Self {
        Self { worth: (!is_sample).then(|| group_points.share(0, tests_in_group)), scoring: scoring.clone() }
    }

    /// Against the best known objective alone, since a command sees nobody's uploads.
    pub fn points(&self, earned: Credit) -> Points {
        let points = |worth| self.scoring.measure.points(worth, earned, self.scoring.best_known);
        self.worth.map(points).unwrap_or_default()
    }
}

impl Target {
    /// A built-in problem needs no database, and a mistyped name does not create one.
    pub fn open(installation: &Installation, name: &str) -> Result<Self> {
        if is_path(name) {
            return Self::in_folder(installation, name).map_err(|error| error.at(name));
        }
        if let Some(embedded) = builtin::find(name) {
            let home = Home::Described { tests: embedded.folder.tests(None), files: Arc::new(embedded.folder) };
            return Ok(Self { problem: Arc::clone(&embedded.problem), home });
        }
        if !installation.db.exists() {
            let known = text::list(builtin::CATALOG.iter().map(|embedded| &embedded.problem.slug));
            return Err(Error::not_found(msg!("unknown-problem", name = text::quote(name), known = known)));
        }
        Self::stored(installation, name)
    }

    /// As [`Self::open`], but with the tests that the database has for a built-in problem.
    pub fn open_with_stored_tests(installation: &Installation, name: &str) -> Result<Self> {
        if installation.db.exists() && !is_path(name) {
            Self::stored(installation, name)
        } else {
            Self::open(installation, name)
        }
    }

    fn in_folder(installation: &Installation, path: &str) -> Result<Self> {
        let mut tree = Bundle::open(Path::new(path))?.only_problem()?;
        let mut description = formats::describe(&mut tree, "problem", &|| installation.sandbox().get())?;
        // Commands that messages suggest must name the problem as it was typed.
        description.slug = path.to_owned();
        let problem = Arc::new(description.problem(|| installation.sandbox().get())?);
        Ok(Self { problem, home: Home::Described { tests: description.tests, files: Arc::new(tree) } })
    }

    fn stored(installation: &Installation, slug: &str) -> Result<Self> {
        let problem = with_app(installation, async |app| workbench::problem(app, &Console, slug).await)?;
        Ok(Self { problem, home: Home::Stored(installation.clone()) })
    }

    /// The tests that are in use, or else the one with this name.
    pub fn tests(&mut self, only: Option<&str>) -> Result<Vec<NamedKey>> {
        let is_wanted = |name: &str| only.is_none_or(|only| only == name);
        let mut keys = Vec::new();
        match &mut self.home {
            Home::Described { tests, files } => {
                for test in tests.iter().filter(|test| is_wanted(&test.name)) {
                    let data = test.data(&self.problem, &**files)?;
                    let key = AnswerKey::alone(self.problem.for_test(test.title()), data, test.comparison);
                    let tests_in_group = tests.iter().filter(|other| other.group == test.group).count();
                    let stake = Some(Stake::new(test.is_sample, test.points, tests_in_group, &test.scoring));
                    keys.push(NamedKey { name: test.name.clone(), stake, key: key.scored_by(&test.scoring) });
                }
            }
            Home::Stored(installation) => with_app(installation, async |app| {
                let listing = catalog::listing(app, &Console, &self.problem.slug, Default::default()).await?;
                for test in listing.tests.iter().filter(|test| is_wanted(&test.name)) {
                    let data = catalog::data_of(app, test).await?;
                    let key = AnswerKey::alone(
                        self.problem.for_test(test.title()),
                        data.with_cases(&self.problem)?,
                        test.comparison,
                    );
                    let tests_in_group = listing.tests.iter().filter(|other| other.group == test.group).count();
                    let stake = Some(Stake::new(test.is_sample, test.points, tests_in_group, &test.scoring));
                    keys.push(NamedKey { name: test.name.clone(), stake, key: key.scored_by(&test.scoring) });
                }
                Ok(())
            })?,
        }
        Ok(keys)
    }

    /// A downloaded input has lost its case marks, and a problem may have no solver. So an input
    /// that is one of the problem's tests is graded as that test.
    pub fn key_for(&mut self, input: &[u8]) -> Result<AnswerKey> {
        Ok(self.key_and_stake_for(input)?.0)
    }

    /// As [`Self::key_for`]. Only an input that is recognised as a test has a stake.
    pub fn key_and_stake_for(&mut self, input: &[u8]) -> Result<(AnswerKey, Option<Stake>)> {
        if self.problem.model.is_none()
            && let Some(test) = self.test_with_input(input)?
        {
            return Ok((test.key, test.stake));
        }
        Ok((AnswerKey::solve(&self.problem, self.problem.read_input(input)?)?, None))
    }

    /// With every hint that the judge has: those of the problem, and those that were taught on this site.
    pub fn explained(&self, installation: &Installation, key: &AnswerKey, upload: &[u8]) -> Report {
        let mut report = key.grade_with_diagnosis(upload, Effort::Thorough);
        if report.is_wrong() && report.diagnosis.is_none() && installation.db.exists() && !is_path(&self.problem.slug) {
            let taught = with_app(installation, async |app| {
                let hints = taught_hints::of_problem(app, &self.problem.slug).await?;
                Ok(taught_hints::find(app, &hints, key.data.scoring.after.as_deref(), &key.data.input.bytes, upload))
            });
            match taught {
                Ok(finding) => report.set_diagnosis(finding.into()),
                Err(error) => note(format!("the hints that were taught on this site were not read: {error}")),
            }
        }
        report
    }

    fn test_with_input(&mut self, input: &[u8]) -> Result<Option<NamedKey>> {
        let wanted = fingerprint(input);
        let candidates = match &self.home {
            Home::Described { .. } => self.tests(None)?,
            Home::Stored(installation) => {
                let slug = &self.problem.slug;
                let names = with_app(installation, async |app| workbench::tests_with_input(app, slug, &wanted).await)?;
                let tests: Result<Vec<_>> = names.iter().map(|name| self.tests(Some(name))).collect();
                tests?.into_iter().flatten().collect()
            }
        };
        // A fingerprint ignores letter case and spacing, in which two inputs may really differ.
        let lines =
            |bytes| text::filled_lines(&text::decode(bytes)).map(|(_, line)| line.to_owned()).collect::<Vec<_>>();
        let wanted_lines = lines(input);
        let position = candidates.iter().position(|test| lines(&test.key.data.input.bytes) == wanted_lines);
        Ok(position.and_then(|position| candidates.into_iter().nth(position)))
    }
}

/// A slug has neither a slash nor a dot at its start.
fn is_path(name: &str) -> bool {
    name.contains(std::path::is_separator) || name.starts_with('.')
}

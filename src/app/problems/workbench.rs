//! A setter's own tests: drafting, publishing, and changing what is stored.

use std::sync::Arc;

use crate::app::actor::Actor;
use crate::app::audit::AuditLog;
use crate::app::problems::catalog::Catalog;
use crate::app::problems::own_input::OwnInputs;
use crate::app::problems::seeding::solved;
use crate::app::runtime::clock::Clock;
use crate::app::runtime::pool::Pool;
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::{names, text};
use crate::grading::Trial;
use crate::grading::strength::Strength;
use crate::problem::builtin::{Builtin, Drawing, Recipe};
use crate::problem::compare::Comparison;
use crate::store::Store;
use crate::store::tests::{Keeper, NewRevision, NewTest, Test};
use crate::store::users::Role;

const MOST_DRAWN: usize = 6;

/// Where a new input comes from.
#[derive(Clone)]
pub enum Origin {
    Generated(Recipe),
    /// As an editor saved it.
    HandMade(Vec<u8>),
}

pub struct Draft {
    pub input: String,
    pub expected: String,
    pub strength: Strength,
    pub drawings: Vec<Drawing>,
}

pub enum TestChange {
    Points(Points),
    Retire,
    Restore,
    /// To the revision of this number, as a new one.
    RollBack(i64),
}

impl Origin {
    /// In canonical form.
    fn input(&self, problem: &dyn Builtin) -> Result<String> {
        let input = match self {
            Self::Generated(recipe) => recipe.input(problem)?,
            Self::HandMade(bytes) => problem.canonical(&text::decode_plain(bytes))?,
        };
        if problem.cases(&input)?.count() == 0 { Err(Error::invalid(msg!("no-cases"))) } else { Ok(input) }
    }
}

pub struct Workbench {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) background_pool: Pool,
    pub(in crate::app) audit_log: Arc<AuditLog>,
    pub(in crate::app) catalog: Arc<Catalog>,
    pub(in crate::app) own_inputs: Arc<OwnInputs>,
}

impl Workbench {
    pub async fn draft(&self, actor: &Actor, slug: &str, origin: Origin) -> Result<Draft> {
        actor.require(Role::Setter)?;
        let problem = self.own_inputs.solver(actor, slug).await?;
        let draft = move || {
            let input = origin.input(problem)?;
            let trial = Trial::new(problem, input.as_bytes())?;
            let drawings =
                (0..trial.study.cases.count().min(MOST_DRAWN)).map(|index| trial.study.cases.drawing(index)).collect();
            Ok(Draft { input, strength: Strength::of(&[("draft", &trial.study)]), drawings, expected: trial.expected })
        };
        self.background_pool.run(draft).await
    }

    /// As a new test, or a new revision of one. Returns what was done.
    pub async fn publish(
        &self,
        actor: &Actor,
        slug: &str,
        name: &str,
        origin: Origin,
        points: Option<Points>,
    ) -> Result<String> {
        actor.require(Role::Setter)?;
        let (problem, name) = (self.own_inputs.solver(actor, slug).await?, &names::slug("a test's name", name)?);
        let problem_id = self.catalog.stored_problem(slug, Language::English).await?.id;
        let recipe = if let Origin::Generated(recipe) = &origin { Some(recipe.clone()) } else { None };
        let data = self.background_pool.run(move || solved(problem, &origin.input(problem)?)).await?;

        let mut db = self.store.write().await?;
        let (tests, dataset_id) = (db.tests(slug).await?, db.put_dataset(&data).await?);
        let stored = tests.iter().find(|test| test.name.eq_ignore_ascii_case(name));
        let points = points.or(stored.map(|test| test.points)).unwrap_or_default();
        let test_id = match stored {
            Some(test) if test.is_sample => {
                return Err(Error::conflict("the sample is fixed, since the statement shows it; choose another name"));
            }
            Some(test) => {
                db.set_points(test.group_id, points).await?;
                db.set_retired(test.id, false).await.map(|()| test.id)?
            }
            None => {
                db.put_test(&NewTest {
                    problem_id,
                    name,
                    group: name,
                    points,
                    position: tests.len() as i64,
                    is_sample: false,
                })
                .await?
            }
        };
        let source = &recipe.as_ref().map_or("made by hand".into(), |recipe| recipe.command(slug));
        let revision = match stored
            .filter(|test| (test.dataset_id, test.keeper, &test.source) == (dataset_id, Keeper::Setter, source))
        {
            Some(same) => same.revision,
            None => {
                let (comparison, author, created_at) = (Comparison::default(), actor.signature(), self.clock.now());
                db.add_revision(
                    test_id,
                    &NewRevision {
                        dataset_id,
                        comparison,
                        recipe: recipe.as_ref(),
                        keeper: Keeper::Setter,
                        source,
                        author,
                        created_at,
                    },
                )
                .await?
            }
        };
        let action = format!(
            "published {slug}/{name}: revision {revision}, {}, {}",
            text::counted(data.cases.unwrap_or_default(), "case"),
            text::counted(points, "point")
        );
        self.audit_log.commit_tests_as(db, actor, &action).await?;
        Ok(action)
    }

    /// Every revision of every test, retired or not, latest first.
    pub async fn revisions(&self, actor: &Actor, slug: &str) -> Result<Vec<Test>> {
        actor.require(Role::Setter)?;
        self.catalog.known_gate(actor, slug).await?;
        self.store.read().await?.revisions(slug).await
    }

    /// Returns what was done.
    pub async fn change_test(&self, actor: &Actor, slug: &str, name: &str, change: TestChange) -> Result<String> {
        actor.require(Role::Setter)?;
        let test = self.catalog.any_test(actor, slug, name).await?;
        let mut db = self.store.write().await?;
        let action = match change {
            TestChange::Points(_) if test.is_sample => {
                return Err(Error::conflict("a sample's answer is public, so it is worth no points"));
            }
            TestChange::Points(points) => {
                let others =
                    if test.group == test.name { String::new() } else { format!(", for all of {}", test.group) };
                db.set_points(test.group_id, points).await.map(|()| format!("set to {points} points{others}"))?
            }
            TestChange::Retire => db.set_retired(test.id, true).await.map(|()| "retired".into())?,
            TestChange::Restore => db.set_retired(test.id, false).await.map(|()| "restored".into())?,
            TestChange::RollBack(number) => {
                let old = db.revisions(slug).await?.into_iter().find(|old| old.id == test.id && old.revision == number);
                let old = old.ok_or_else(|| {
                    Error::not_found(format!("{name} has the revisions 1 to {}, and no {number}", test.revision))
                })?;
                let Test { dataset_id, comparison, keeper, .. } = old;
                let (recipe, author, created_at) = (old.recipe.as_ref(), actor.signature(), self.clock.now());
                let revision =
                    NewRevision { dataset_id, comparison, recipe, keeper, source: &old.source, author, created_at };
                format!("rolled back to revision {number}, as revision {}", db.add_revision(test.id, &revision).await?)
            }
        };
        let action = format!("{slug}/{name}: {action}");
        self.audit_log.commit_tests_as(db, actor, &action).await?;
        Ok(action)
    }
}

//! Writes the built-in problems into the store. Nothing else reads their embedded statements and tests.

use std::sync::Arc;

use crate::app::actor::Actor;
use crate::app::audit::AuditLog;
use crate::app::problems::statements;
use crate::app::runtime::clock::Clock;
use crate::app::runtime::pool::Pool;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::ProblemId;
use crate::foundation::text;
use crate::foundation::time::Moment;
use crate::grading::Trial;
use crate::grading::strength::Strength;
use crate::problem::builtin::{self, Builtin, CATALOG, Manifest, TestPlan};
use crate::problem::compare::Comparison;
use crate::store::Db;
use crate::store::Store;
use crate::store::blobs::NewDataset;
use crate::store::problems::Statement;
use crate::store::tests::{Keeper, NewRevision, NewTest};

const UNCHANGED: &str = "unchanged";

pub struct Reseed {
    /// All built-in problems if empty.
    pub slugs: Vec<String>,
    pub seed: Option<u64>,
    pub dry_run: bool,
    pub force: bool,
}

/// A problem, generated and solved before the transaction starts.
struct Prepared {
    slug: &'static str,
    origin: String,
    seed: Option<u64>,
    statements: Vec<Statement>,
    tests: Vec<PreparedTest>,
}

struct PreparedTest {
    position: i64,
    plan: TestPlan,
    data: NewDataset,
}

pub struct Seeder {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) background_pool: Pool,
    pub(in crate::app) audit_log: Arc<AuditLog>,
}

impl Seeder {
    /// Returns a line for each statement and test, saying what changed.
    pub async fn reseed(&self, request: Reseed) -> Result<Vec<String>> {
        let named: Vec<_> = request.slugs.iter().map(|slug| builtin::find(slug)).collect::<Result<_>>()?;
        let is_wanted =
            |problem: &&&dyn Builtin| named.is_empty() || named.iter().any(|named| named.slug() == problem.slug());
        let mut prepared = Vec::new();
        for &problem in CATALOG.iter().filter(is_wanted) {
            // An import may have taken the slug before a later release built a problem in under it.
            let stored = self.store.read().await?.problem(problem.slug(), Default::default()).await?;
            if stored.is_some_and(|stored| !stored.is_builtin) {
                continue;
            }
            let check = move || {
                let prepared = prepare(problem, request.seed, &[])?;
                if request.force { Ok(prepared) } else { prepared.require_strong(problem).map(|()| prepared) }
            };
            prepared.push(self.background_pool.run(check).await?);
        }
        let mut db = self.store.write().await?;
        let mut changes = Vec::new();
        for problem in &prepared {
            let played_until = db.schedule(problem.slug).await?.unwrap_or_default().played_until(self.clock.now());
            if let Some(until) = played_until.filter(|_| !request.force && !request.dry_run) {
                let advice = "The contest keeps its own tests either way; pass --force to reseed now";
                return Err(Error::conflict(format!("{} is in a contest until {until}. {advice}", problem.slug)));
            }
            let (id, changed) = problem.write_statements(&mut db).await?;
            changes.push(format!("{} statements: {}", problem.slug, if changed { "rewritten" } else { UNCHANGED }));
            for test in &problem.tests {
                let change = problem.write_test(&mut db, id, test, self.clock.now()).await?;
                changes.push(format!("{}/{}: {change}", problem.slug, test.plan.name));
            }
        }
        let changed: Vec<_> = changes.iter().filter(|change| !change.contains(UNCHANGED)).map(String::as_str).collect();
        if !request.dry_run && !changed.is_empty() {
            let seeds = request.seed.map_or("the default seeds".into(), |seed| format!("seed {seed}"));
            self.audit_log
                .commit_tests_as(db, &Actor::Console, &format!("reseeded with {seeds}: {}", changed.join("; ")))
                .await?;
        }
        Ok(changes)
    }

    /// Keeps all that is there.
    pub(in crate::app) async fn seed_what_is_missing(&self) -> Result<()> {
        for &problem in CATALOG {
            let stored: Vec<_> = self.store.read().await?.tests(problem.slug()).await?;
            let present: Vec<_> = stored.iter().map(|test| test.name.clone()).collect();
            let is_imported = stored.iter().any(|test| !test.is_builtin);
            if is_imported || Manifest::of(problem)?.tests.iter().all(|plan| present.contains(&plan.name)) {
                continue;
            }
            let prepared = self.background_pool.run(move || prepare(problem, None, &present)).await?;
            let mut db = self.store.write().await?;
            // Asked again inside the transaction: another first start may have been quicker.
            let id = match db.problem(prepared.slug, Default::default()).await? {
                Some(stored) => stored.id,
                None => prepared.write_statements(&mut db).await?.0,
            };
            for test in &prepared.tests {
                if db.test(prepared.slug, &test.plan.name).await?.is_none() {
                    prepared.write_test(&mut db, id, test, self.clock.now()).await?;
                }
            }
            db.copy_tests_to_contests(self.clock.now(), None).await?;
            db.commit().await?;
        }
        Ok(())
    }
}

/// An input with the embedded solver's answer to it.
pub(in crate::app) fn solved(problem: &dyn Builtin, input: &str) -> Result<NewDataset> {
    NewDataset::pack(input.as_bytes(), problem.output(input)?.as_bytes(), Some(problem.cases(input)?.count()))
}

fn prepare(problem: &dyn Builtin, seed: Option<u64>, skipped: &[String]) -> Result<Prepared> {
    let manifest = Manifest::of(problem)?;
    let statements = statements::render(problem, &manifest)?;
    let plans = (0..).zip(manifest.tests).filter(|(_, plan)| !skipped.contains(&plan.name));
    let tests = plans.map(|(position, plan)| {
        Ok(PreparedTest { position, data: solved(problem, &plan.input(problem, seed)?)?, plan })
    });
    Ok(Prepared {
        slug: problem.slug(),
        origin: manifest.origin,
        seed,
        statements,
        tests: tests.collect::<Result<_>>()?,
    })
}

impl Prepared {
    fn require_strong(&self, problem: &'static dyn Builtin) -> Result<()> {
        let trials: Vec<_> =
            self.tests.iter().map(|test| Trial::new(problem, &test.data.input.unpack()?)).collect::<Result<_>>()?;
        let survivors = Strength::of(&trials.iter().map(|trial| ("", &trial.study)).collect::<Vec<_>>()).survivors;
        if survivors.is_empty() {
            return Ok(());
        }
        let survivors = text::list(survivors);
        Err(Error::invalid(format!(
            "the new data of {} is weak: it does not expose {survivors}. Try another seed, or pass --force",
            self.slug
        )))
    }
    /// Returns the problem's id, and whether a statement changed.
    async fn write_statements(&self, db: &mut Db) -> Result<(ProblemId, bool)> {
        let id = db.put_problem(self.slug, &self.origin, true).await?;
        let mut changed = false;
        for statement in &self.statements {
            changed |= db.put_statement(id, statement).await?;
        }
        Ok((id, changed))
    }

    async fn write_test(&self, db: &mut Db, problem_id: ProblemId, test: &PreparedTest, now: Moment) -> Result<String> {
        let PreparedTest { position, plan, data } = test;
        let name = &plan.name;
        let stored = db.test(self.slug, name).await?;
        if let Some(own) = stored.as_ref().filter(|stored| stored.keeper != Keeper::Seed) {
            return Ok(format!("{UNCHANGED} (revision {} is a setter's own)", own.revision));
        }
        let dataset_id = db.put_dataset(data).await?;
        if let Some(same) = stored.as_ref().filter(|stored| stored.dataset_id == dataset_id) {
            return Ok(format!("{UNCHANGED} (revision {})", same.revision));
        }
        let is_sample = plan.file.is_some();
        let test_id = match &stored {
            Some(stored) => stored.id,
            None => {
                db.put_test(&NewTest {
                    problem_id,
                    name,
                    group: name,
                    points: plan.points,
                    position: *position,
                    is_sample,
                })
                .await?
            }
        };
        let recipe = (!is_sample).then(|| plan.recipe(self.seed));
        let source = &recipe.as_ref().map_or("the public sample".into(), |recipe| recipe.command(self.slug));
        let revision = NewRevision {
            dataset_id,
            comparison: Comparison::default(),
            recipe: recipe.as_ref(),
            keeper: Keeper::Seed,
            source,
            author: Actor::Console.signature(),
            created_at: now,
        };
        let number = db.add_revision(test_id, &revision).await?;
        let cases = data.cases.unwrap_or_default();
        Ok(match stored {
            Some(stored) => format!("revision {} -> {number}, {cases} cases", stored.revision),
            None => format!("added, {cases} cases"),
        })
    }
}

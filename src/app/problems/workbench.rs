//! A setter's own tests: drafting, publishing, and changing what is stored.

use std::sync::Arc;

use super::{catalog, keepers, loader};
use crate::app::access::Actor;
use crate::app::{App, audit};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{Digest, ProblemId, TestId};
use crate::foundation::message::{Message, msg};
use crate::foundation::points::Points;
use crate::foundation::{names, text};
use crate::grading::AnswerKey;
use crate::grading::strength::Strength;
use crate::problem::description::TestData;
use crate::problem::{Drawing, Problem, Recipe};
use crate::scoring::Scoring;
use crate::store::Transaction;
use crate::store::blobs::NewDataset;
use crate::store::tests::{Keeper, NewRevision, NewTest, Test};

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

pub struct Published {
    pub slug: String,
    pub name: String,
    pub revision: i64,
    pub cases: usize,
    pub points: Points,
    /// The known mistakes that pass the new input.
    pub survivors: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum TestChange {
    Points(Points),
    Retire,
    Restore,
    /// To the revision of this number, as a new one.
    RollBack(i64),
}

pub struct ChangedTest {
    /// As it was before.
    pub test: Test,
    pub change: TestChange,
    /// The number of its current revision.
    pub revision: i64,
}

impl Origin {
    fn data(&self, problem: &Problem) -> Result<TestData> {
        match self {
            Self::Generated(recipe) => TestData::generated(problem, recipe),
            Self::HandMade(bytes) => TestData::solved(problem, problem.read_input(bytes)?),
        }
    }

    fn recipe(&self) -> Option<&Recipe> {
        match self {
            Self::Generated(recipe) => Some(recipe),
            Self::HandMade(_) => None,
        }
    }
}

/// With all its parts, even while it is hidden or in a contest.
pub async fn problem(app: &App, actor: &Actor, slug: &str) -> Result<Arc<Problem>> {
    loader::of_problem(app, &keepers::problem(app, actor, slug).await?).await
}

/// The names of the tests whose current input has this fingerprint.
pub async fn tests_with_input(app: &App, slug: &str, fingerprint: &Digest) -> Result<Vec<String>> {
    app.store.read().await?.tests_with_input(slug, fingerprint).await
}

pub async fn draft(app: &App, actor: &Actor, slug: &str, origin: Origin) -> Result<Draft> {
    let problem = problem(app, actor, slug).await?;
    let draft = move || {
        let key = AnswerKey::alone(Arc::clone(&problem), origin.data(&problem)?, problem.comparison);
        Ok(Draft {
            input: key.input_text(),
            strength: Strength::of(&[("draft", &key)]),
            drawings: key.drawings(MOST_DRAWN),
            expected: key.data.expected,
        })
    };
    keepers::pool_for(app, actor).run(draft).await
}

/// As a new test, or a new revision of one. Without `points`, a test keeps those that it has.
pub async fn publish(
    app: &App,
    actor: &Actor,
    slug: &str,
    name: &str,
    origin: Origin,
    points: Option<Points>,
) -> Result<Published> {
    let problem = problem(app, actor, slug).await?;
    let name = names::slug(msg!("name-of-test"), name)?;
    let stored_problem = keepers::changeable(app, actor, slug).await?;
    let problem = problem.for_test(&name);
    let recipe = origin.recipe().cloned();
    let can_vary = recipe.as_ref().is_some_and(|recipe| problem.can_vary(recipe));
    let comparison = problem.comparison;
    let usual_scoring = Scoring::from(problem.measure);
    let measure = move || {
        let data = origin.data(&problem)?;
        let dataset = NewDataset::pack(&problem, &data)?;
        let key = AnswerKey::alone(problem, data, comparison);
        Ok((dataset, key.case_count(), Strength::of(&[("", &key)]).survivors))
    };
    let (dataset, cases, survivors) = keepers::pool_for(app, actor).run(measure).await?;

    let mut db = app.store.write().await?;
    let tests = db.tests(slug).await?;
    let is_named = |test: &Test| [&test.name, &test.group].iter().any(|taken| taken.eq_ignore_ascii_case(&name));
    if let Some(run) = tests.iter().find(|test| test.scoring.is_run && is_named(test)) {
        return Err(Error::conflict(msg!("runs-are-generated", test = run.group)));
    }
    let old = tests.iter().find(|test| test.name.eq_ignore_ascii_case(&name));
    let shares_its_input = |test: &Test| {
        test.scoring.has_same_input && (is_named(test) || test.same_input_as(&tests).is_some_and(is_named))
    };
    if tests.iter().any(shares_its_input) {
        return Err(Error::conflict(msg!("publish-over-part", test = name)));
    }
    let points = points.or(old.map(|test| test.points)).unwrap_or_default();
    let test_id = match old {
        Some(old) => put_back_in_use(&mut db, old, points).await?,
        None => add_test(&mut db, stored_problem.id, &name, points, tests.len()).await?,
    };
    // The best known objective belongs to the input that is replaced.
    let scoring = old.map_or(usual_scoring, |old| Scoring { best_known: None, ..old.scoring.clone() });
    let new = NewRevision {
        dataset_id: db.put_dataset(&dataset).await?,
        comparison,
        scoring: &scoring,
        // Objectives can only be compared on one input, so nobody gets one of their own.
        recipe: recipe.as_ref().filter(|_| can_vary && !scoring.measure.has_objective()),
        version_id: stored_problem.version_id,
        keeper: Keeper::Setter,
        source: &recipe.as_ref().map_or("made by hand".into(), |recipe| recipe.command(slug)),
        author: actor.signature(),
        created_at: app.clock.now(),
    };
    let is_repeat = |old: &&Test| {
        old.dataset_id == new.dataset_id
            && old.keeper == new.keeper
            && old.source == new.source
            && old.version_id == new.version_id
    };
    let revision = match old.filter(is_repeat) {
        Some(same) => same.revision,
        None => db.add_revision(test_id, &new).await?,
    };
    let published = Published { slug: slug.to_owned(), name, revision, cases, points, survivors };
    audit::commit_tests_as(app, db, actor, published.summary()).await?;
    Ok(published)
}

/// Every revision of every test, retired or not, latest first.
pub async fn revisions(app: &App, actor: &Actor, slug: &str) -> Result<Vec<Test>> {
    keepers::problem(app, actor, slug).await?;
    app.store.read().await?.revisions(slug).await
}

/// Retired or not.
pub async fn test(app: &App, actor: &Actor, slug: &str, name: &str) -> Result<Test> {
    keepers::changeable(app, actor, slug).await?;
    catalog::any_test(app, actor, slug, name).await
}

pub async fn change_test(app: &App, actor: &Actor, slug: &str, name: &str, change: TestChange) -> Result<ChangedTest> {
    let test = test(app, actor, slug, name).await?;
    let mut db = app.store.write().await?;
    let mut revision = test.revision;
    match change {
        TestChange::Points(_) if test.is_sample => return Err(Error::conflict(msg!("sample-has-no-points"))),
        TestChange::Points(points) => db.set_points(test.group_id, points).await?,
        TestChange::Retire | TestChange::Restore => {
            for named in db.tests(slug).await?.iter().filter(|other| other.is_called(name)) {
                db.set_retired(named.id, matches!(change, TestChange::Retire)).await?;
            }
        }
        TestChange::RollBack(number) => revision = roll_back(app, &mut db, actor, &test, number).await?,
    }
    let changed = ChangedTest { test: Test { name: name.to_owned(), ..test }, change, revision };
    audit::commit_tests_as(app, db, actor, changed.summary()).await?;
    Ok(changed)
}

/// Returns the number of the new revision.
async fn roll_back(app: &App, db: &mut Transaction, actor: &Actor, test: &Test, number: i64) -> Result<i64> {
    let revisions = db.revisions(&test.slug).await?;
    let Some(old) = revisions.iter().find(|old| old.id == test.id && old.revision == number) else {
        let refusal = msg!("unknown-revision", name = test.name, latest = test.revision, number = number);
        return Err(Error::not_found(refusal));
    };
    let copy = NewRevision {
        dataset_id: old.dataset_id,
        comparison: old.comparison,
        scoring: &old.scoring,
        recipe: old.recipe.as_ref(),
        version_id: old.version_id,
        keeper: old.keeper,
        source: &old.source,
        author: actor.signature(),
        created_at: app.clock.now(),
    };
    db.add_revision(test.id, &copy).await
}

async fn put_back_in_use(db: &mut Transaction, test: &Test, points: Points) -> Result<TestId> {
    if test.is_sample {
        return Err(Error::conflict(msg!("sample-is-fixed")));
    }
    db.set_points(test.group_id, points).await?;
    db.set_retired(test.id, false).await?;
    Ok(test.id)
}

async fn add_test(
    db: &mut Transaction,
    problem_id: ProblemId,
    name: &str,
    points: Points,
    position: usize,
) -> Result<TestId> {
    let test_id = db
        .put_test(&NewTest { problem_id, name, group: name, points, position: position as i64, is_sample: false })
        .await?;
    db.keep_points(test_id).await?;
    Ok(test_id)
}

impl Published {
    pub fn summary(&self) -> Message {
        let test = format!("{}/{}", self.slug, self.name);
        msg!("published", test = test, revision = self.revision, count = self.cases, points = self.points)
    }

    pub fn warning(&self) -> Option<Message> {
        (!self.survivors.is_empty()).then(|| msg!("published-weak", mistakes = text::list(&self.survivors)))
    }
}

impl ChangedTest {
    pub fn summary(&self) -> Message {
        let Test { slug, name, group, .. } = &self.test;
        let summary = match self.change {
            TestChange::Points(points) if group == name => msg!("test-points-set", points = points),
            TestChange::Points(points) => msg!("group-points-set", points = points, group = group),
            TestChange::Retire => msg!("test-retired"),
            TestChange::Restore => msg!("test-restored"),
            TestChange::RollBack(number) => msg!("test-rolled-back", number = number, revision = self.revision),
        };
        summary.with("test", format!("{slug}/{name}"))
    }
}

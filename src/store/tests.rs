//! Tests, their groups and their revisions.

use std::collections::{BTreeMap, HashSet};

use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use super::Transaction;
use super::contests::Contest;
use crate::contest::Rules;
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, DatasetId, Digest, ProblemId, RevisionId, TestGroupId, TestId, VersionId};
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::problem::Recipe;
use crate::problem::compare::Comparison;
use crate::scoring::{ScoredTest, Scoring};

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(rename_all = "lowercase")]
pub enum Keeper {
    Seed,
    Setter,
    Package,
}

/// A test at one of its revisions.
#[derive(Clone, FromRow)]
pub struct Test {
    pub id: TestId,
    pub slug: String,
    pub is_builtin: bool,
    pub version_id: Option<VersionId>,
    pub name: String,
    pub is_sample: bool,
    pub is_retired: bool,
    pub group_id: TestGroupId,
    pub group: String,
    /// Of the whole group.
    pub points: Points,
    pub revision_id: RevisionId,
    pub revision: i64,
    pub dataset_id: DatasetId,
    pub comparison: Comparison,
    #[sqlx(json)]
    pub scoring: Scoring,
    #[sqlx(json(nullable))]
    pub recipe: Option<Recipe>,
    pub keeper: Keeper,
    pub source: String,
    pub author: String,
    pub created_at: Moment,
    pub cases: Option<i64>,
    pub input_size: i64,
}

pub struct NewTest<'a> {
    pub problem_id: ProblemId,
    pub name: &'a str,
    pub group: &'a str,
    pub points: Points,
    pub position: i64,
    pub is_sample: bool,
}

pub struct NewRevision<'a> {
    pub dataset_id: DatasetId,
    pub comparison: Comparison,
    pub scoring: &'a Scoring,
    pub recipe: Option<&'a Recipe>,
    pub version_id: Option<VersionId>,
    pub keeper: Keeper,
    pub source: &'a str,
    pub author: &'a str,
    pub created_at: Moment,
}

impl Db {
    /// As the contest has fixed them, without those that it has voided.
    pub async fn contest_tests(&mut self, contest_id: ContestId) -> Result<Vec<Test>> {
        let sql = "
            SELECT t.id, t.name, false AS is_retired, p.slug, p.is_builtin,
                   c.is_sample, c.group_id, c.points, c.revision_id,
                   (SELECT name FROM test_groups WHERE id = c.group_id) AS 'group',
                   r.number AS revision, r.dataset_id, r.comparison, r.scoring, r.recipe, r.version_id,
                   r.keeper, r.source, r.author, r.created_at, d.cases, b.size AS input_size
            FROM contest_tests c JOIN tests t ON t.id = c.test_id JOIN problems p ON p.id = t.problem_id
            JOIN revisions r ON r.id = c.revision_id JOIN datasets d ON d.id = r.dataset_id
            JOIN blobs b ON b.id = d.input_id
            WHERE c.contest_id = ? AND NOT c.is_void ORDER BY p.id, c.position, t.id";
        Ok(sqlx::query_as(sql).bind(contest_id).fetch_all(self.connection()).await?)
    }

    pub async fn keeps_single_verdicts(&mut self, contest: &Contest) -> Result<bool> {
        let has_runs = self.contest_tests(contest.id).await?.iter().any(|test| test.scoring.is_run);
        Ok(contest.round.rules.keeps_single_verdicts(has_runs))
    }

    /// Retired ones too.
    pub async fn tests(&mut self, slug: &str) -> Result<Vec<Test>> {
        Ok(sqlx::query_as("SELECT * FROM current_tests WHERE slug = ? ORDER BY position, id")
            .bind(slug)
            .fetch_all(self.connection())
            .await?)
    }

    /// A problem that a contest plays for one verdict, though it is scored by an objective.
    pub async fn objective_under_one_verdict(&mut self) -> Result<Option<String>> {
        let sql = "SELECT p.slug FROM contests c JOIN contest_tests ct ON ct.contest_id = c.id
                   JOIN revisions r ON r.id = ct.revision_id JOIN tests t ON t.id = ct.test_id
                   JOIN problems p ON p.id = t.problem_id
                   WHERE c.round ->> '$.rules.has_one_verdict' AND r.scoring ->> '$.measure' IN ('highest', 'lowest', 'raw')";
        Ok(sqlx::query_scalar(sql).fetch_optional(self.connection()).await?)
    }

    pub async fn test(&mut self, slug: &str, name: &str) -> Result<Option<Test>> {
        Ok(sqlx::query_as("SELECT * FROM current_tests WHERE slug = ? AND name = ?")
            .bind(slug)
            .bind(name)
            .fetch_optional(self.connection())
            .await?)
    }

    pub async fn test_at(&mut self, revision_id: RevisionId) -> Result<Test> {
        Ok(sqlx::query_as("SELECT * FROM test_revisions WHERE revision_id = ?")
            .bind(revision_id)
            .fetch_one(self.connection())
            .await?)
    }

    /// The revisions with cases that an output is the right answer to, latest first.
    pub(super) async fn tests_answered_by(&mut self, fingerprint: &Digest) -> Result<Vec<Test>> {
        let sql = "SELECT * FROM test_revisions WHERE expected_fingerprint = ? AND cases IS NOT NULL
                   ORDER BY revision_id DESC";
        Ok(sqlx::query_as(sql).bind(&fingerprint[..]).fetch_all(self.connection()).await?)
    }

    /// The fingerprints for which [`Self::tests_answered_by`] finds any.
    pub(super) async fn known_answers(&mut self) -> Result<HashSet<Digest>> {
        let sql = "SELECT expected_fingerprint FROM problems p CROSS JOIN tests t ON problem_id = p.id
                   CROSS JOIN revisions ON test_id = t.id CROSS JOIN datasets d ON d.id = dataset_id WHERE cases IS NOT NULL";
        let fingerprints: Vec<Vec<u8>> = sqlx::query_scalar(sql).fetch_all(self.connection()).await?;
        Ok(fingerprints.into_iter().filter_map(|fingerprint| fingerprint.try_into().ok()).collect())
    }

    /// Of all of a problem's tests, latest first.
    pub async fn revisions(&mut self, slug: &str) -> Result<Vec<Test>> {
        Ok(sqlx::query_as("SELECT * FROM test_revisions WHERE slug = ? ORDER BY revision_id DESC")
            .bind(slug)
            .fetch_all(self.connection())
            .await?)
    }

    /// The names of a problem's tests that have had an input with this fingerprint.
    pub async fn tests_with_input(&mut self, slug: &str, fingerprint: &Digest) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT t.name FROM problems p JOIN tests t ON t.problem_id = p.id
                   JOIN revisions r ON r.test_id = t.id JOIN datasets d ON d.id = r.dataset_id
                   WHERE p.slug = ? AND d.input_fingerprint = ?";
        Ok(sqlx::query_scalar(sql).bind(slug).bind(&fingerprint[..]).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    /// As a setter's own choice, which an import leaves alone.
    pub async fn set_points(&mut self, group_id: TestGroupId, points: Points) -> Result<()> {
        sqlx::query("UPDATE test_groups SET points = ?1, has_own_points = true WHERE id = ?2 AND points <> ?1")
            .bind(points)
            .bind(group_id)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    /// As a setter's own choice, which an import leaves alone.
    pub async fn set_retired(&mut self, test_id: TestId, is_retired: bool) -> Result<()> {
        sqlx::query("UPDATE tests SET is_retired = ?1, has_own_retirement = true WHERE id = ?2 AND is_retired <> ?1")
            .bind(is_retired)
            .bind(test_id)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    /// Makes the points that a test has a setter's own choice.
    pub async fn keep_points(&mut self, test_id: TestId) -> Result<()> {
        let sql = "UPDATE test_groups SET has_own_points = true WHERE id = (SELECT group_id FROM tests WHERE id = ?)";
        sqlx::query(sql).bind(test_id).execute(self.connection()).await?;
        Ok(())
    }

    /// Retires a test that its package has dropped, unless a setter has put it back in use.
    pub async fn retire_dropped(&mut self, test_id: TestId) -> Result<()> {
        let sql = "UPDATE tests SET is_retired = is_retired OR NOT has_own_retirement,
                       has_own_retirement = has_own_retirement AND NOT is_retired WHERE id = ?";
        sqlx::query(sql).bind(test_id).execute(self.connection()).await?;
        Ok(())
    }

    /// A setter's own points and retirement stay. Once the package agrees with them, they follow it again.
    pub async fn put_test(&mut self, test: &NewTest<'_>) -> Result<TestId> {
        let sql = "INSERT INTO test_groups (problem_id, name, points) VALUES (?, ?, ?)
                   ON CONFLICT DO UPDATE SET points = iif(has_own_points, points, excluded.points),
                       has_own_points = has_own_points AND points <> excluded.points RETURNING id";
        let group_id: TestGroupId = sqlx::query_scalar(sql)
            .bind(test.problem_id)
            .bind(test.group)
            .bind(test.points)
            .fetch_one(self.connection())
            .await?;
        let sql = "INSERT INTO tests (problem_id, name, group_id, position, is_sample) VALUES (?1, ?2, ?3, ?4, ?5)
                   ON CONFLICT DO UPDATE SET (group_id, position, is_sample) = (?3, ?4, ?5),
                       is_retired = is_retired AND has_own_retirement, has_own_retirement = is_retired AND has_own_retirement
                   RETURNING id";
        let query = sqlx::query_scalar(sql).bind(test.problem_id).bind(test.name);
        Ok(query.bind(group_id).bind(test.position).bind(test.is_sample).fetch_one(self.connection()).await?)
    }

    /// Returns its number.
    pub async fn add_revision(&mut self, test_id: TestId, revision: &NewRevision<'_>) -> Result<i64> {
        let sql = "INSERT INTO revisions (test_id, number, dataset_id, comparison, recipe, source, author, created_at,
                   keeper, version_id, scoring)
                   SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10
                   FROM revisions WHERE test_id = ?1 RETURNING number";
        let query = sqlx::query_scalar(sql).bind(test_id).bind(revision.dataset_id).bind(revision.comparison);
        let query =
            query.bind(revision.recipe.map(Json)).bind(revision.source).bind(revision.author).bind(revision.created_at);
        let query = query.bind(revision.keeper).bind(revision.version_id).bind(Json(revision.scoring));
        Ok(query.fetch_one(self.connection()).await?)
    }
}

/// What joins tests, which are then taken, sent and judged together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Joint {
    /// Under `one_verdict`, all scored tests of a problem.
    Problem,
    /// The inputs of one test with `runs`.
    Runs(TestGroupId),
}

impl Joint {
    /// Puts together the items that have one joint, in the place of their first. Each other stands alone.
    pub fn gather<T>(items: impl IntoIterator<Item = T>, joint_of: impl Fn(&T) -> Option<Self>) -> Vec<Vec<T>> {
        let mut gathered = Vec::<Vec<T>>::new();
        let mut places = BTreeMap::new();
        for item in items {
            let next = gathered.len();
            let place = joint_of(&item).map_or(next, |joint| *places.entry(joint).or_insert(next));
            match gathered.get_mut(place) {
                Some(joined) => joined.push(item),
                None => gathered.push(vec![item]),
            }
        }
        gathered
    }
}

impl Test {
    /// A timer would mean nothing where the same input comes back for the next try.
    pub fn timer_ms(&self, rules: &Rules) -> Option<i64> {
        let is_timed = !self.is_sample && !self.scoring.measure.has_objective() && !rules.keeps_inputs;
        rules.timer_ms.or(self.scoring.timer_ms).filter(|_| is_timed)
    }

    /// Whether its inputs are made for one entrant.
    pub fn is_personal(&self, rules: &Rules) -> bool {
        rules.has_personal_inputs && self.recipe.is_some()
    }

    /// The entrant's input is settled, and no timer runs from when they get it. `has_input` says whether they have had one.
    pub fn needs_no_taking(&self, rules: &Rules, has_input: bool) -> bool {
        (!self.is_personal(rules) || (rules.keeps_inputs && has_input))
            && self.timer_ms(rules).is_none()
            && self.joint(Some(rules)).is_none()
    }

    /// Its name as the setter wrote it. The runs of a test share theirs.
    pub fn title(&self) -> &str {
        if self.scoring.is_run { &self.group } else { &self.name }
    }

    /// The test among those of its problem whose input it has.
    pub fn same_input_as<'a>(&self, tests: &'a [Self]) -> Option<&'a Self> {
        let after = self.scoring.after.as_ref().filter(|_| self.scoring.has_same_input)?;
        let name = self.name.replacen(self.title(), after, 1);
        tests.iter().find(|other| other.slug == self.slug && other.name == name)
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.title() == name
    }

    /// How many tests these are to a reader, for whom the runs of one count once.
    pub fn count(tests: &[Self]) -> usize {
        tests.chunk_by(|one, next| one.title() == next.title()).count()
    }

    pub fn is_scored(&self) -> bool {
        !self.is_sample && !self.points.is_zero()
    }

    /// `rules` are `None` in practice.
    pub fn joint(&self, rules: Option<&Rules>) -> Option<Joint> {
        if rules.is_some_and(|rules| rules.has_one_verdict) && self.is_scored() {
            return Some(Joint::Problem);
        }
        self.scoring.is_run.then_some(Joint::Runs(self.group_id))
    }

    /// What this test and those that are joined with it are called together.
    pub fn joint_name(&self, joint: Joint) -> &str {
        match joint {
            Joint::Problem => &self.slug,
            Joint::Runs(_) => &self.group,
        }
    }

    /// Those of `tests` that are joined with this one, apart from itself.
    pub fn joined_with<'a>(&self, tests: &'a [Self], rules: Option<&Rules>) -> impl Iterator<Item = &'a Self> {
        let joint = self.joint(rules);
        let is_joined =
            move |other: &&Self| other.slug == self.slug && other.id != self.id && other.joint(rules) == joint;
        joint.map_or(&[][..], |_| tests).iter().filter(is_joined)
    }

    /// A new revision has a new name, so that an old download is not taken for it.
    pub fn file_name(&self) -> String {
        format!("{}-{}-r{}.in", self.slug, self.name, self.revision)
    }
}

impl<'a> From<&'a Test> for ScoredTest<'a> {
    fn from(test: &'a Test) -> Self {
        Self {
            id: test.id,
            group: test.group_id,
            group_name: &test.group,
            worth: test.points,
            is_sample: test.is_sample,
            has_own_points: test.group == test.name && !test.is_sample,
            scoring: &test.scoring,
        }
    }
}

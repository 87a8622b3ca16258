//! Overviews: who has solved what, and lists of submissions.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;

use crate::app::accounts::users;
use crate::app::actor::Actor;
use crate::app::contests::view::Contests;
use crate::app::contests::view::find_contest;
use crate::app::problems::catalog::Catalog;
use crate::app::problems::visibility::Visibility;
use crate::app::runtime::clock::Clock;
use crate::app::submissions::diagnoses::Diagnoses;
use crate::contest::tries::{self, Ending, Try};
use crate::foundation::error::Result;
use crate::foundation::ids::{SubmissionId, TestId};
use crate::foundation::language::Language;
use crate::foundation::spreadsheet;
use crate::store::PAGE;
use crate::store::Store;
use crate::store::contests::{Contest, Entry};
use crate::store::lists::{CommonMistake, Filter, Listed, Progress};
use crate::store::tests::Test;
use crate::store::users::{Role, User};

/// A page of people against tests.
pub struct Grid {
    pub contest: Option<Contest>,
    pub tests: Vec<Test>,
    pub rows: Vec<GridRow>,
}

pub struct GridRow {
    pub user: User,
    pub entry: Option<Entry>,
    /// One for each test.
    pub cells: Vec<Option<Progress>>,
}

impl GridRow {
    /// A token counts as much as a login.
    pub fn never_came(&self) -> bool {
        self.user.last_login_at.is_none() && self.cells.iter().all(Option::is_none)
    }
}

impl Grid {
    pub fn problems(&self) -> impl Iterator<Item = &[Test]> {
        self.tests.chunk_by(|a, b| a.slug == b.slug)
    }

    pub fn own_extra_ms(&self, entry: &Entry) -> i64 {
        self.contest.as_ref().map_or(0, |contest| contest.round.extra_time().total(Some(entry.user_id)))
    }

    /// The login that the next page follows.
    pub fn next(&self) -> Option<&str> {
        self.rows.get(PAGE as usize - 1).map(|row| row.user.login.as_str())
    }
}

/// What staff can narrow the list of submissions by. An empty field lets all through.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    pub login: String,
    pub contest: String,
    /// `problem/test`.
    pub test: String,
    /// A verdict's code, or `copied`.
    pub verdict: String,
    pub diagnosis: String,
    pub before: Option<SubmissionId>,
}

pub struct Overviews {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) catalog: Arc<Catalog>,
    pub(in crate::app) contests: Arc<Contests>,
    pub(in crate::app) diagnoses: Arc<Diagnoses>,
    pub(in crate::app) visibility: Arc<Visibility>,
}

impl Overviews {
    /// Of a contest, or else of practice.
    pub async fn grid(&self, actor: &Actor, contest: Option<&str>, after: &str) -> Result<Grid> {
        actor.require(Role::Setter)?;
        let practice =
            if contest.is_none() { self.catalog.listings(actor, Language::English).await? } else { Vec::new() };
        let mut db = self.store.read().await?;
        let (contest, mut tests) = match contest {
            Some(slug) => {
                let contest = find_contest(&mut db, slug).await?;
                let tests = db.contest_tests(contest.id).await?;
                (Some(contest), tests)
            }
            None => (None, practice.into_iter().flat_map(|listing| listing.tests).collect()),
        };
        tests.retain(|test| contest.is_none() || !test.is_sample);
        let contest_id = contest.as_ref().map(|contest| contest.id);
        let people = db.class(contest_id, after).await?;
        let ids: Vec<_> = people.iter().map(|user| user.id).collect();
        let (progress, entries) = match &contest {
            Some(Contest { id, round, .. }) => {
                let tries = tries::count(round, &db.played_by(*id, &ids).await?, self.clock.now());
                (progress_in(&tries.ended), db.entries_among(*id, &ids).await?)
            }
            None => (db.practice_progress(&ids).await?, Vec::new()),
        };
        let progress: HashMap<_, _> = progress.into_iter().map(|cell| ((cell.user_id, cell.test_id), cell)).collect();
        let row = |user: User| GridRow {
            entry: entries.iter().find(|entry| entry.user_id == user.id).copied(),
            cells: tests.iter().map(|test| progress.get(&(user.id, test.id)).copied()).collect(),
            user,
        };
        Ok(Grid { rows: people.into_iter().map(row).collect(), contest, tests })
    }

    /// Every page of the grid.
    pub async fn grid_csv(&self, actor: &Actor, contest: Option<&str>) -> Result<String> {
        let mut grid = self.grid(actor, contest, "").await?;
        let headings = ["login", "name", "last login"].map(String::from).into_iter();
        let mut csv = spreadsheet::csv([headings
            .chain(grid.tests.iter().map(|test| format!("{}/{}", test.slug, test.name)))
            .collect()]);
        loop {
            csv += &spreadsheet::csv(grid.rows.iter().map(|GridRow { user, cells, .. }| {
                let person = [
                    user.login.clone(),
                    user.name.clone(),
                    user.last_login_at.map_or("never".into(), |at| at.to_string()),
                ];
                let word = |cell: &Option<Progress>| {
                    cell.map_or("", |cell| if cell.is_solved { "solved" } else { "wrong" }).to_owned()
                };
                person.into_iter().chain(cells.iter().map(word)).collect()
            }));
            let Some(after) = grid.next().map(str::to_owned) else { return Ok(csv) };
            grid = self.grid(actor, contest, &after).await?;
        }
    }

    pub async fn common_mistakes(&self, actor: &Actor) -> Result<Vec<CommonMistake>> {
        actor.require(Role::Setter)?;
        self.diagnoses.await_diagnoses().await;
        self.store.read().await?.common_mistakes().await
    }

    pub async fn search_submissions(&self, actor: &Actor, search: &Search) -> Result<Vec<Listed>> {
        actor.require(Role::Setter)?;
        self.diagnoses.await_diagnoses().await;
        let given = |field: &str| Some(field.trim().to_owned()).filter(|field| !field.is_empty());
        let only_copied = search.verdict == "copied";
        let verdict = given(&search.verdict).filter(|_| !only_copied);
        let mut filter = Filter {
            verdict,
            diagnosis: given(&search.diagnosis),
            only_copied,
            before: search.before,
            ..Filter::default()
        };
        if let Some((slug, name)) = search.test.split_once('/') {
            filter.test_id = Some(self.catalog.any_test(actor, slug, name).await?.id);
        }
        let mut db = self.store.read().await?;
        if let Some(login) = given(&search.login) {
            filter.user_id = Some(users::find(&mut db, &login).await?.id);
        }
        if let Some(slug) = given(&search.contest) {
            filter.contest_id = Some(find_contest(&mut db, &slug).await?.id);
        }
        db.submissions(&filter).await
    }

    /// One's own submissions.
    pub async fn history(&self, actor: &Actor, before: Option<SubmissionId>) -> Result<Vec<Listed>> {
        self.listed_for(actor, Filter { user_id: Some(actor.account()?.id), before, ..Filter::default() }).await
    }

    /// With no more of each verdict than its contest's rules allow.
    pub(in crate::app) async fn listed_for(&self, actor: &Actor, filter: Filter) -> Result<Vec<Listed>> {
        let mut rows = self.store.read().await?.submissions(&filter).await?;
        for row in &mut rows {
            let Some(slug) = &row.contest else { continue };
            let contest = self.contests.view(actor, slug).await?.contest;
            let test = self.store.test_at(row.revision_id).await?;
            let disclosure =
                self.visibility.disclosure(actor, &test, Some((contest.id, contest.round.rules.feedback))).await?;
            row.verdict = disclosure.feedback.verdict(row.verdict);
        }
        Ok(rows)
    }

    /// The tests that one has solved in practice.
    pub async fn solved_tests(&self, actor: &Actor) -> Result<Vec<TestId>> {
        let Some(id) = actor.user_id() else { return Ok(Vec::new()) };
        let progress = self.store.read().await?.practice_progress(&[id]).await?;
        Ok(progress.iter().filter(|cell| cell.is_solved).map(|cell| cell.test_id).collect())
    }
}

/// An attempt that has run out counts as a wrong one.
fn progress_in(tries: &[Try]) -> Vec<Progress> {
    let mut cells = HashMap::new();
    for &Try { contestant: user_id, test: test_id, ending, .. } in tries {
        let cell = cells.entry((user_id, test_id)).or_insert(Progress { user_id, test_id, is_solved: false, wrong: 0 });
        cell.is_solved |= ending == Ending::Right;
        cell.wrong += i64::from(ending != Ending::Right);
    }
    cells.into_values().collect()
}

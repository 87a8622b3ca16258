//! Who has solved what, in practice or in one contest.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::app::actor::Actor;
use crate::app::contests::view::find_contest;
use crate::app::problems::catalog::Catalog;
use crate::app::problems::library::LARGEST_SMALL_LIBRARY;
use crate::app::runtime::clock::Clock;
use crate::contest::{Seat, tries};
use crate::foundation::error::Result;
use crate::foundation::ids::{GroupId, TestId, UserId};
use crate::foundation::language::Language;
use crate::foundation::time::Moment;
use crate::scoring::{Credit, Measure};
use crate::store::contests::{Contest, Entry};
use crate::store::lists::People;
use crate::store::tests::Test;
use crate::store::users::{Role, User};
use crate::store::{PAGE, Store};

/// A page of people against tests.
pub struct Grid {
    /// `None` stands for practice.
    pub contest: Option<Contest>,
    pub tests: Vec<Test>,
    pub rows: Vec<GridRow>,
    /// For a round with a window. It counts all entrants, whichever of them the page shows.
    pub attendance: Option<Attendance>,
}

#[derive(Default)]
pub struct Attendance {
    pub not_started: usize,
    pub playing: usize,
    pub finished: usize,
}

pub struct GridRow {
    pub user: User,
    pub entry: Option<Entry>,
    /// When their window ends, once they have started it.
    pub window_ends_at: Option<Moment>,
    /// One for each test.
    pub cells: Vec<Option<Progress>>,
}

/// One person's graded uploads to one test.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub best: Credit,
    /// How many were not accepted.
    pub wrong: i64,
}

impl Progress {
    pub fn is_solved(&self) -> bool {
        self.best.is_accepted()
    }

    /// What a partial answer has earned, rounded down.
    pub fn percent(&self) -> Option<u8> {
        match self.best {
            Credit::Partial(credit) => Some((credit * 100.0) as u8),
            _ => None,
        }
    }
}

/// Progress by person and test, as it is added up.
struct Cells {
    measures: HashMap<TestId, Measure>,
    progress: HashMap<(UserId, TestId), Progress>,
}

impl Cells {
    fn new(tests: &[Test]) -> Self {
        Self { measures: tests.iter().map(|test| (test.id, test.scoring.measure)).collect(), progress: HashMap::new() }
    }

    fn record(&mut self, user_id: UserId, test_id: TestId, credit: Credit, uploads: i64) {
        let Some(measure) = self.measures.get(&test_id) else { return };
        let cell = self.progress.entry((user_id, test_id)).or_default();
        if cell.best == Credit::Nothing || measure.improves(credit, cell.best) {
            cell.best = credit;
        }
        if !credit.is_accepted() {
            cell.wrong += uploads;
        }
    }
}

impl Attendance {
    fn new(window_ends: impl Iterator<Item = Option<Moment>>, now: Moment) -> Self {
        let mut attendance = Self::default();
        for end in window_ends {
            match end {
                None => attendance.not_started += 1,
                Some(end) if now < end => attendance.playing += 1,
                Some(_) => attendance.finished += 1,
            }
        }
        attendance
    }
}

impl GridRow {
    /// Someone who has uploaded with a token has been here, even without a login.
    pub fn never_came(&self) -> bool {
        self.user.last_login_at.is_none() && self.cells.iter().all(Option::is_none)
    }
}

impl Grid {
    /// The tests, divided by problem.
    pub fn problems(&self) -> impl Iterator<Item = &[Test]> {
        self.tests.chunk_by(|a, b| a.slug == b.slug)
    }

    /// A large library has thousands of tests, so a page shows only the problems that someone on it has tried.
    pub fn without_untried_problems(mut self) -> Self {
        if self.problems().count() <= LARGEST_SMALL_LIBRARY {
            return self;
        }
        let is_tried = |column: usize| self.rows.iter().any(|row| row.cells[column].is_some());
        let tried_tests = self.tests.iter().enumerate().filter(|&(column, _)| is_tried(column));
        let tried: HashSet<String> = tried_tests.map(|(_, test)| test.slug.clone()).collect();
        for row in &mut self.rows {
            let mut tests = self.tests.iter();
            row.cells.retain(|_| tests.next().is_some_and(|test| tried.contains(&test.slug)));
        }
        self.tests.retain(|test| tried.contains(&test.slug));
        self
    }

    /// The extra time that an entrant has beyond what everyone has.
    pub fn own_extra_ms(&self, entry: &Entry) -> i64 {
        self.contest.as_ref().map_or(0, |contest| contest.round.extra_time().total(Some(entry.user_id)))
    }

    /// The login that the next page follows, if this page is full.
    pub fn next(&self) -> Option<&str> {
        self.rows.get(PAGE as usize - 1).map(|row| row.user.login.as_str())
    }
}

pub struct Grids {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) catalog: Arc<Catalog>,
}

impl Grids {
    /// The page of a contest's grid, or else of the practice grid, that follows the login `after`.
    pub async fn grid(&self, actor: &Actor, contest: Option<&str>, after: &str) -> Result<Grid> {
        match contest {
            Some(slug) => self.contest_grid(actor, slug, "", after).await,
            None => {
                actor.require(Role::Setter)?;
                self.practice_grid(actor, People::Contestants, after).await
            }
        }
    }

    /// A page of one group's practice.
    pub async fn group_grid(&self, actor: &Actor, group_id: GroupId, after: &str) -> Result<Grid> {
        actor.require_role_or(Role::Setter, actor.may_change_group(group_id))?;
        self.practice_grid(actor, People::Pupils(group_id), after).await
    }

    async fn practice_grid(&self, actor: &Actor, people: People, after: &str) -> Result<Grid> {
        let listings = self.catalog.listings(actor, Language::English).await?;
        let tests: Vec<_> = listings.iter().flat_map(|listing| listing.tests.iter().cloned()).collect();
        let mut db = self.store.read().await?;
        let people = db.class(people, after).await?;
        let mut cells = Cells::new(&tests);
        for practised in db.practised(&ids_of(&people)).await? {
            cells.record(practised.user_id, practised.test_id, practised.earned.credit(), practised.uploads);
        }
        let rows = rows(people, &tests, &cells, &[]);
        Ok(Grid { contest: None, tests, rows, attendance: None })
    }

    /// It has the entrants whose login or name has `sought` in it.
    pub async fn contest_grid(&self, actor: &Actor, slug: &str, sought: &str, after: &str) -> Result<Grid> {
        let mut db = self.store.read().await?;
        let contest = find_contest(&mut db, slug).await?;
        actor.require_role_or(Role::Setter, actor.sees_all_work_in(contest.id))?;
        let mut tests = db.contest_tests(contest.id).await?;
        tests.retain(|test| !test.is_sample);
        let people = db.class(People::Entrants(contest.id, sought.trim().to_owned()), after).await?;
        let ids = ids_of(&people);
        let entries = db.entries_among(contest.id, &ids).await?;
        let played = db.played_by(contest.id, &ids).await?;
        let mut cells = Cells::new(&tests);
        // An attempt that has run out counts as a wrong one.
        for one in tries::count(&contest.round, &played, self.clock.now()).ended {
            cells.record(one.contestant, one.test, contest.round.rules.ranking.counted(one.ending.credit()), 1);
        }
        let mut rows = rows(people, &tests, &cells, &entries);
        let mut attendance = None;
        if contest.round.rules.window_ms.is_some() {
            let starts = db.window_starts(contest.id).await?;
            let end_of = |user_id| Some(contest.round.deadline(Seat::new(user_id, Some((*starts.get(&user_id)?)?))));
            for row in &mut rows {
                row.window_ends_at = end_of(row.user.id);
            }
            attendance = Some(Attendance::new(starts.keys().copied().map(end_of), self.clock.now()));
        }
        Ok(Grid { contest: Some(contest), tests, rows, attendance })
    }
}

fn ids_of(people: &[User]) -> Vec<UserId> {
    people.iter().map(|user| user.id).collect()
}

fn rows(people: Vec<User>, tests: &[Test], cells: &Cells, entries: &[Entry]) -> Vec<GridRow> {
    let row = |user: User| GridRow {
        entry: entries.iter().find(|entry| entry.user_id == user.id).copied(),
        window_ends_at: None,
        cells: tests.iter().map(|test| cells.progress.get(&(user.id, test.id)).copied()).collect(),
        user,
    };
    people.into_iter().map(row).collect()
}

//! Who has solved what, in practice or in one contest.

use std::collections::{HashMap, HashSet};

use crate::app::access::{Action, Actor};
use crate::app::problems::catalog::{self, Listing};
use crate::app::problems::library::LARGEST_SMALL_LIBRARY;
use crate::app::{App, lookup};
use crate::contest::{OwnClock, tries};
use crate::foundation::error::Result;
use crate::foundation::ids::{GroupId, TestId, UserId};
use crate::foundation::language::Language;
use crate::foundation::time::Moment;
use crate::scoring::{Credit, Measure, Scheme};
use crate::store::PAGE;
use crate::store::contests::{Contest, Entry};
use crate::store::lists::{People, Practised};
use crate::store::tests::Test;
use crate::store::users::User;

const MOST_COLUMNS: usize = 60;

/// A page of people against tests.
pub struct Grid {
    /// `None` stands for practice.
    pub contest: Option<Contest>,
    /// One for each column. The first of a test's runs stands for all.
    pub tests: Vec<Test>,
    pub rows: Vec<GridRow>,
    /// For a round with a window. It counts all entrants, whichever of them the page shows.
    pub attendance: Option<Attendance>,
    /// How many problems that someone here has tried found no room.
    pub problems_left_out: usize,
}

/// One person's progress on all tests of a problem.
pub struct Summary {
    pub solved: usize,
    pub tests: usize,
    pub has_credit: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Problems {
    All,
    /// A large library has thousands of tests, so a page shows only the problems that its people have tried most.
    MostTried,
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

/// Progress by person and column, as it is added up.
struct Cells {
    /// For each test, the one that stands for it.
    columns: HashMap<TestId, (TestId, Measure)>,
    progress: HashMap<(UserId, TestId), Progress>,
}

impl Cells {
    /// Also returns the tests that have a column.
    fn new(tests: &[Test]) -> (Self, Vec<Test>) {
        let mut columns = HashMap::new();
        let mut firsts = Vec::new();
        for runs in tests.chunk_by(|one, next| one.slug == next.slug && one.title() == next.title()) {
            columns.extend(runs.iter().map(|run| (run.id, (runs[0].id, run.scoring.measure))));
            firsts.push(runs[0].clone());
        }
        (Self { columns, progress: HashMap::new() }, firsts)
    }

    fn record(&mut self, user_id: UserId, test_id: TestId, credit: Credit, uploads: i64) {
        let Some((column, measure)) = self.columns.get(&test_id) else { return };
        let cell = self.progress.entry((user_id, *column)).or_default();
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
        self.user.last_login_at.is_none() && self.user.team_name.is_none() && self.cells.iter().all(Option::is_none)
    }
}

impl Grid {
    /// The tests, divided by problem.
    pub fn problems(&self) -> impl Iterator<Item = &[Test]> {
        self.tests.chunk_by(|a, b| a.slug == b.slug)
    }

    /// With so many tests, a page gives each problem one column.
    pub fn is_folded(&self) -> bool {
        self.tests.len() > MOST_COLUMNS
    }

    pub fn has_work(&self) -> bool {
        self.rows.iter().any(|row| row.cells.iter().any(Option::is_some))
    }

    pub fn columns(&self) -> usize {
        if self.is_folded() { self.problems().count() } else { self.tests.len() }
    }

    /// For each problem, unless this person has tried none of its tests.
    pub fn summaries(&self, row: &GridRow) -> Vec<Option<Summary>> {
        let mut cells = row.cells.iter();
        let summarise = |tests: &[Test]| {
            let tried: Vec<_> = cells.by_ref().take(tests.len()).flatten().collect();
            let solved = tried.iter().filter(|cell| cell.is_solved()).count();
            let has_credit = tried.iter().any(|cell| cell.best != Credit::Nothing);
            (!tried.is_empty()).then_some(Summary { solved, tests: tests.len(), has_credit })
        };
        self.problems().map(summarise).collect()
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

/// The page of a contest's grid, or else of the practice grid, that follows the login `after`.
pub async fn page(app: &App, actor: &Actor, contest: Option<&str>, after: &str) -> Result<Grid> {
    match contest {
        Some(slug) => contest_grid(app, actor, slug, "", after).await,
        None => {
            actor.require(Action::SeeAllWork)?;
            practice_grid(app, actor, People::Contestants, after, Problems::All).await
        }
    }
}

/// A page of everyone's practice, as a screen has room for.
pub async fn class_grid(app: &App, actor: &Actor, after: &str) -> Result<Grid> {
    actor.require(Action::SeeAllWork)?;
    practice_grid(app, actor, People::Contestants, after, Problems::MostTried).await
}

/// A page of one group's practice.
pub async fn group_grid(app: &App, actor: &Actor, group_id: GroupId, after: &str) -> Result<Grid> {
    actor.require(Action::SeeGroup(group_id))?;
    practice_grid(app, actor, People::Pupils(group_id), after, Problems::MostTried).await
}

async fn practice_grid(app: &App, actor: &Actor, people: People, after: &str, problems: Problems) -> Result<Grid> {
    let mut listings = catalog::listings(app, actor, Language::English).await?;
    let mut db = app.store.read().await?;
    let people = db.class(people, after).await?;
    let practised = db.practised(&ids_of(&people)).await?;
    let mut problems_left_out = 0;
    if problems == Problems::MostTried && listings.len() > LARGEST_SMALL_LIBRARY {
        problems_left_out = keep_most_tried(&mut listings, &practised);
    }
    let tests: Vec<_> = listings.iter().flat_map(|listing| listing.tests.iter().cloned()).collect();
    let (mut cells, tests) = Cells::new(&tests);
    for practised in practised {
        cells.record(practised.user_id, practised.test_id, practised.earned.credit(), practised.uploads);
    }
    let rows = rows(people, &tests, &cells, &[]);
    Ok(Grid { contest: None, tests, rows, attendance: None, problems_left_out })
}

/// It has the entrants whose login or name has `sought` in it.
pub async fn contest_grid(app: &App, actor: &Actor, slug: &str, sought: &str, after: &str) -> Result<Grid> {
    let mut db = app.store.read().await?;
    let contest = lookup::round(&mut db, slug).await?;
    actor.require(Action::SeeRoundWork(contest.id))?;
    let mut tests = db.contest_tests(contest.id).await?;
    tests.retain(|test| !test.is_sample);
    tests.sort_by_key(|test| contest.round.rules.problems.iter().position(|slug| *slug == test.slug));
    let people = db.class(People::Entrants(contest.id, sought.trim().to_owned()), after).await?;
    let ids = ids_of(&people);
    let entries = db.entries_among(contest.id, &ids).await?;
    let played = db.played_by(contest.id, &ids).await?;
    // Only runs are joined here. Under `one_verdict`, staff want to see which test it was that failed.
    let schemes: Vec<_> = tests.chunk_by(|one, next| one.slug == next.slug).map(Scheme::new).collect();
    let played = tries::join(&schemes, played.iter());
    let (mut cells, tests) = Cells::new(&tests);
    // An attempt that has run out counts as a wrong one.
    for one in tries::count(&contest.round, &played, app.clock.now()).ended {
        cells.record(one.contestant, one.test, contest.round.rules.ranking.counted(one.ending.credit()), 1);
    }
    let mut rows = rows(people, &tests, &cells, &entries);
    let mut attendance = None;
    if contest.round.rules.window_ms.is_some() {
        let starts = db.window_starts(contest.id).await?;
        let end_of = |user_id| Some(contest.round.deadline(OwnClock::new(user_id, Some((*starts.get(&user_id)?)?))));
        for row in &mut rows {
            row.window_ends_at = end_of(row.user.id);
        }
        attendance = Some(Attendance::new(starts.keys().copied().map(end_of), app.clock.now()));
    }
    Ok(Grid { contest: Some(contest), tests, rows, attendance, problems_left_out: 0 })
}

/// Keeps their order, and returns how many that were tried it has dropped.
fn keep_most_tried(listings: &mut Vec<Listing>, practised: &[Practised]) -> usize {
    let mut tries = HashMap::<TestId, i64>::new();
    for one in practised {
        *tries.entry(one.test_id).or_default() += one.uploads;
    }
    let tries_at = |listing: &Listing| listing.tests.iter().filter_map(|test| tries.get(&test.id)).sum::<i64>();
    let mut tried: Vec<_> = listings.iter().map(|listing| (tries_at(listing), listing.problem.id)).collect();
    tried.retain(|&(tries, _)| tries > 0);
    tried.sort_unstable();
    let kept: HashSet<_> = tried.iter().rev().take(MOST_COLUMNS).map(|&(_, id)| id).collect();
    listings.retain(|listing| kept.contains(&listing.problem.id));
    tried.len() - kept.len()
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

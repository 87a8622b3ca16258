//! The front page, and a problem's practice pages and inputs.

use std::collections::BTreeSet;
use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;

use super::editor::{Editor, Place};
use crate::app::groups::directory;
use crate::app::groups::homework::{self, Agenda};
use crate::app::nudges;
use crate::app::problems::catalog::{self, Listing, Reading};
use crate::app::problems::library::{self, Browse, LibraryPage, Purpose};
use crate::app::problems::parts;
use crate::app::problems::scores;
use crate::app::problems::visibility::{self, PracticeAccess};
use crate::app::rounds::view::{self, ContestView};
use crate::contest::{End, Phase};
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::scoring::Scorecard;
use crate::store::contests::Contest;
use crate::store::nudges::Nudge;
use crate::store::problems::StoredProblem;
use crate::store::tests::{Joint, Test};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

const MOST_CONTESTS_LISTED: usize = 12;

#[derive(Template)]
#[template(path = "index.html")]
struct IndexPage {
    v: Viewer,
    browse: Browse,
    library: LibraryPage,
    agenda: Agenda,
    nudges: Arc<[Nudge]>,
    contests: Vec<ContestView>,
}

pub async fn index(app: State, v: Viewer, Query(browse): Query<Browse>) -> Result<Response> {
    let library = library::page(&app, &v.actor, v.language, &browse, Purpose::Solving).await?;
    let mut contests = view::known(&app, &v.actor).await?;
    // Staff know of every private round, and find those on their own pages.
    let is_listed = |contest: &Contest| !contest.round.rules.is_private || !v.actor.is_staff();
    contests.retain(|contest| !contest.round.rules.is_homework() && !contest.is_archived() && is_listed(contest));
    contests.truncate(MOST_CONTESTS_LISTED);
    let contests = view::of_each(&app, &v.actor, contests).await?;
    let agenda = homework::agenda(&app, &v.actor).await?;
    let nudges = nudges::unseen(&app, &v.actor).await?;
    reply::page(&IndexPage { v, browse, library, agenda, nudges, contests })
}

#[derive(Template)]
#[template(path = "problem.html")]
struct ProblemPage<'a> {
    v: Viewer,
    problem: &'a StoredProblem,
    practice: &'a PracticeAccess,
    listing: &'a Listing,
    tests: &'a [Test],
    card: Scorecard,
    /// The test that the form and the commands start with.
    chosen: Option<&'a Test>,
    /// The chosen test's, if it is short enough to show.
    input: Option<String>,
    /// The one test that is left to answer, if its answer is one short line.
    typed: Option<&'a Test>,
    reading: Reading,
    has_solver: bool,
    has_classes: bool,
    /// The viewer's open homework that has this problem.
    homework: Vec<ContestView>,
    closing_rounds: Vec<Contest>,
    max_upload: u64,
    editor: Option<Editor>,
}

impl ProblemPage<'_> {
    /// Each row of the table of tests has one test, or all the runs of one.
    fn rows(&self) -> Vec<Vec<&Test>> {
        Joint::gather(self.tests.iter().filter(|test| !test.is_sample || !self.listing.is_locked(test)), |test| {
            test.joint(None)
        })
    }

    fn first_locked(&self) -> Option<&Test> {
        self.tests.iter().find(|test| !test.is_sample && self.listing.is_locked(test))
    }

    fn has_several_tests(&self) -> bool {
        self.tests.iter().filter(|test| !test.is_sample).nth(1).is_some()
    }

    /// Says what the viewer's practice lacks while rounds have the problem, and until when.
    fn closed_parts(&self) -> Vec<Message> {
        let mut parts = Vec::new();
        let mut say = |part: Message, until: Option<End>| {
            parts.extend(until.map(|until| part.with_message("until", until.message())))
        };
        let closure = self.practice.closure;
        let has_editorial = self.reading.statement.editorial_html.is_some();
        say(msg!("closed-solver"), closure.answers.filter(|_| self.has_solver || has_editorial));
        let ends: BTreeSet<_> = self.tests.iter().filter_map(|test| self.practice.closed_until(test)).collect();
        for until in ends {
            let closed = self.tests.iter().filter(|test| self.practice.closed_until(test) == Some(until));
            say(msg!("closed-tests", tests = text::list(closed.map(|test| &test.name))), Some(until));
        }
        parts
    }
}

#[derive(Deserialize)]
pub struct Choice {
    test: Option<String>,
    statement: Option<String>,
    lang: Option<String>,
}

impl Choice {
    /// An imported statement may be in a language that the site is not.
    pub fn language<'a>(&'a self, v: &Viewer) -> &'a str {
        let foreign = self.lang.as_deref().filter(|tag| Language::from_tag(tag).is_none());
        self.statement.as_deref().or(foreign).unwrap_or(v.language.tag())
    }
}

pub async fn statement(
    app: State,
    v: Viewer,
    Path(slug): Path<String>,
    Query(choice): Query<Choice>,
) -> Result<Response> {
    let listing @ Listing { problem, practice, tests, .. } =
        &catalog::listing(&app, &v.actor, &slug, v.language).await?;
    let card = scores::in_practice(&app, &v.actor, &[tests]).await?.pop().unwrap_or_default();
    let open = || tests.iter().filter(|test| listing.is_open(test));
    let named = open().find(|test| Some(&test.name) == choice.test.as_ref());
    let next = || open().find(|test| !test.is_sample && !card.of(test.id).is_solved());
    let chosen = named.or_else(next).or(open().next());
    let mut input = None;
    if let Some(test) = chosen.filter(|test| !test.scoring.is_run) {
        input = catalog::short_input(&app, test, test.dataset_id).await?;
    }
    let typed = parts::to_type(&app, open().filter(|test| !card.of(test.id).is_solved()).collect()).await?;
    let closing_rounds = visibility::closing_rounds(&app, &v.actor, &slug).await?;
    let reading = catalog::reading(&app, problem, &listing.unlocked_tests(), choice.language(&v)).await?;
    let has_solver = catalog::parts(&app, problem).await?.solver.is_some();
    let max_upload = app.options.max_upload;
    let has_classes = directory::are_in_use(&app).await?;
    let homework = homework::with_problem(&app, &v.actor, &slug).await?;
    let solves = has_solver && listing.gives_answers();
    let editor = Editor::at(&app, &v, Place { problem, tests, contest: None, solves }).await?;
    reply::page(&ProblemPage {
        v,
        problem,
        practice,
        listing,
        typed,
        tests,
        card,
        chosen,
        input,
        reading,
        has_solver,
        has_classes,
        homework,
        closing_rounds,
        max_upload,
        editor,
    })
}

#[derive(Template)]
#[template(path = "editorial.html")]
struct EditorialPage {
    v: Viewer,
    problem: StoredProblem,
    html: String,
}

pub async fn editorial(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    let (problem, html) = catalog::editorial(&app, &v.actor, &slug, v.language).await?;
    reply::page(&EditorialPage { v, problem, html })
}

pub async fn input(app: State, v: Viewer, Path((slug, name)): Path<(String, String)>) -> Result<Response> {
    reply::download(catalog::input(&app, &v.actor, &slug, &name).await?)
}

pub async fn attachment(app: State, v: Viewer, Path((slug, name)): Path<(String, String)>) -> Result<Response> {
    reply::shown(view::attachment(&app, &v.actor, &slug, &name).await?)
}

/// For the template: whether a row is the first of its group, beside which the group's points stand.
fn opens_group(rows: &[Vec<&Test>], index: usize) -> bool {
    index == 0 || rows[index - 1][0].group_id != rows[index][0].group_id
}

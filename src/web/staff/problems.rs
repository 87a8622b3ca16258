//! Problems for setters: their list, and a problem's tests with their revisions.

use std::collections::HashMap;

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;

use super::drafts::Draw;
use crate::app::problems::catalog::{self, Listing};
use crate::app::problems::health::{self, Trouble};
use crate::app::problems::keepers::{self, Confinement};
use crate::app::problems::library::{self, Browse, LibraryPage, Purpose};
use crate::app::problems::life::{self, Removal};
use crate::app::problems::workbench::{self, TestChange};
use crate::app::problems::{course, drafts, editions, visibility};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::text;
use crate::store::contests::Contest;
use crate::store::editions::Edition;
use crate::store::problem_drafts::ProblemDraft;
use crate::store::rejudging::OutdatedUploads;
use crate::store::tests::Test;
use crate::web::forms::{Done, Form, Outcome};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Template)]
#[template(path = "staff/problems.html")]
struct ProblemsPage {
    v: Viewer,
    browse: Browse,
    library: LibraryPage,
    troubles: Vec<Trouble>,
    drafts: Vec<ProblemDraft>,
    offers_course: bool,
    lacks_sandbox: bool,
}

pub async fn list(app: State, v: Viewer, Query(browse): Query<Browse>) -> Result<Response> {
    let library = library::page(&app, &v.actor, v.language, &browse, Purpose::Keeping).await?;
    let troubles = health::troubles(&app, &v.actor).await?;
    let drafts = drafts::all(&app, &v.actor).await?;
    let offers_course = v.actor.is_staff() && !course::missing(&app).await?.is_empty();
    let lacks_sandbox = keepers::confinement(&app).await.is_ok_and(|confinement| confinement == Confinement::Lacking);
    reply::page(&ProblemsPage { v, browse, library, troubles, drafts, offers_course, lacks_sandbox })
}

#[derive(Template)]
#[template(path = "staff/tests.html")]
struct TestsPage {
    v: Viewer,
    listing: Listing,
    troubles: Vec<Trouble>,
    /// Each test's revisions, latest first.
    tests: Vec<Vec<Test>>,
    draws: Vec<Draw>,
    takes_drafts: bool,
    outdated: OutdatedUploads,
    closing_rounds: Vec<Contest>,
    editions: Vec<Edition>,
    /// An error says why the problem cannot be removed now.
    removal: Result<Removal>,
}

impl TestsPage {
    fn runs_of(&self, test: &Test) -> usize {
        self.listing.tests.iter().filter(|other| other.group_id == test.group_id).count()
    }

    fn has_folder(&self) -> bool {
        self.editions.iter().any(|edition| edition.is_whole && Some(edition.id) == self.listing.problem.edition_id)
    }
}

pub async fn tests(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    let editions = editions::all(&app, &v.actor, &slug).await?;
    let listing = catalog::listing(&app, &v.actor, &slug, v.language).await?;
    let mut troubles = health::troubles(&app, &v.actor).await?;
    troubles.retain(|trouble| trouble.slug == listing.problem.slug);

    let mut revisions = workbench::revisions(&app, &v.actor, &slug).await?;
    revisions.sort_by_key(|revision| revision.id);
    // The first of a test's runs stands for all of them.
    let mut first_runs = HashMap::new();
    revisions.retain(|test| !test.scoring.is_run || *first_runs.entry(test.group_id).or_insert(test.id) == test.id);
    let tests = revisions.chunk_by(|a, b| a.id == b.id).map(<[Test]>::to_vec).collect();

    // Where its programs may not run, the page must still let it be changed or removed. `troubles` says why.
    let problem = workbench::problem(&app, &v.actor, &slug).await.unwrap_or_default();
    let draws = Draw::all(&problem);
    let takes_drafts = problem.can_answer();
    let outdated = life::outdated_uploads(&app, &v.actor, &slug, None).await?;
    let removal = life::planned_removal(&app, &v.actor, &slug).await;
    let closing_rounds = visibility::closing_rounds(&app, &v.actor, &slug).await?;
    reply::page(&TestsPage {
        v,
        listing,
        troubles,
        tests,
        draws,
        takes_drafts,
        outdated,
        closing_rounds,
        editions,
        removal,
    })
}

#[derive(Deserialize)]
struct ChangeForm {
    test: String,
    /// `points`, `retire`, `restore`, or the number of a revision to roll back to.
    action: String,
}

pub async fn change_test(app: State, v: Viewer, Path(slug): Path<String>, form: Form) -> Outcome {
    let ChangeForm { test, action } = form.parse()?;
    let stored = workbench::test(&app, &v.actor, &slug, &test);
    let form = match action.as_str() {
        "points" => form.edit(&app, async { Ok([("points", stored.await?.points.to_string())]) }).await?,
        _ => form.edit_as_shown(&app, async { Ok([("revision", stored.await?.revision)]) }).await?,
    };
    let change = match action.as_str() {
        "points" => TestChange::Points(read_points(form.text("points"))?),
        "retire" => TestChange::Retire,
        "restore" => TestChange::Restore,
        number => TestChange::RollBack(number.parse().map_err(|_| Error::invalid(msg!("tests-unknown-action")))?),
    };
    let changed = workbench::change_test(&app, &v.actor, &slug, &test, change).await?;
    let unaffected = life::unaffected_rounds(&app, &v.actor, &slug).await?;
    Ok(Done::at(format!("/staff/problems/{slug}")).saying(changed.summary()).with_warnings(unaffected))
}

/// Reads a form's field `points`.
pub(super) fn read_points(typed: &str) -> Result<Points> {
    let refusal = |_| Error::invalid(msg!("tests-bad-points", typed = text::quote(typed))).in_field("points");
    typed.parse().map_err(refusal)
}

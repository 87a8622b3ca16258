//! Problems for setters: their list, and a problem's tests with their revisions.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;

use super::drafts::Draw;
use crate::app::problems::catalog::Listing;
use crate::app::problems::health::Trouble;
use crate::app::problems::library::{Archived, Browse, LibraryPage};
use crate::app::problems::life::Removal;
use crate::app::problems::workbench::TestChange;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::text;
use crate::store::contests::Contest;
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
}

pub async fn list(app: State, v: Viewer, Query(browse): Query<Browse>) -> Result<Response> {
    let library = app.services.library.page(&v.actor, v.language, &browse, Archived::Listed).await?;
    let troubles = app.services.health.troubles(&v.actor).await?;
    reply::page(&ProblemsPage { v, browse, library, troubles })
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
    /// An error says why the problem cannot be removed now.
    removal: Result<Removal>,
}

pub async fn tests(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    let services = &app.services;
    let listing = services.catalog.listing(&v.actor, &slug, v.language).await?;
    let mut troubles = services.health.troubles(&v.actor).await?;
    troubles.retain(|trouble| trouble.slug == listing.problem.slug);

    let mut revisions = services.workbench.revisions(&v.actor, &slug).await?;
    revisions.sort_by_key(|revision| revision.id);
    let tests = revisions.chunk_by(|a, b| a.id == b.id).map(<[Test]>::to_vec).collect();

    let problem = services.workbench.problem(&v.actor, &slug).await?;
    let draws = Draw::all(&problem);
    let takes_drafts = problem.can_answer();
    let outdated = services.problem_life.outdated_uploads(&v.actor, &slug, None).await?;
    let removal = services.problem_life.planned_removal(&v.actor, &slug).await;
    let closing_rounds = services.visibility.closing_rounds(&v.actor, &slug).await?;
    reply::page(&TestsPage { v, listing, troubles, tests, draws, takes_drafts, outdated, closing_rounds, removal })
}

#[derive(Deserialize)]
struct ChangeForm {
    test: String,
    /// `points`, `retire`, `restore`, or the number of a revision to roll back to.
    action: String,
}

pub async fn change_test(app: State, v: Viewer, Path(slug): Path<String>, form: Form) -> Outcome {
    let ChangeForm { test, action } = form.parse()?;
    let stored = app.services.workbench.test(&v.actor, &slug, &test);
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
    let changed = app.services.workbench.change_test(&v.actor, &slug, &test, change).await?;
    let unaffected = app.services.problem_life.unaffected_rounds(&v.actor, &slug).await?;
    Ok(Done::at(format!("/staff/problems/{slug}")).saying(changed.summary()).with_warnings(unaffected))
}

/// Reads a form's field `points`.
pub(super) fn read_points(typed: &str) -> Result<Points> {
    let refusal = |_| Error::invalid(msg!("tests-bad-points", typed = text::quote(typed))).in_field("points");
    typed.parse().map_err(refusal)
}

//! Problems for setters: importing a package, and a problem's tests with their revisions.

use askama::Template;
use axum::extract::{Form, Path, Request};
use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;

use super::drafts::Draw;
use crate::app::problems::catalog::Listing;
use crate::app::problems::import::{Import, Imported};
use crate::app::problems::workbench::TestChange;
use crate::formats::Tree;
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::Message;
use crate::store::tests::Test;
use crate::web::viewer::Viewer;
use crate::web::{State, failure, reply, upload};

const LARGEST_PACKAGE: u64 = 1 << 30;

#[derive(Template)]
#[template(path = "staff/problems.html")]
struct ProblemsPage {
    v: Viewer,
    listings: Vec<Listing>,
    imported: Option<Imported>,
    error: Option<Message>,
}

pub async fn list(app: State, v: Viewer) -> Result<Response> {
    reply::page(&ProblemsPage {
        listings: app.services.catalog.listings(&v.actor, Language::English).await?,
        v,
        imported: None,
        error: None,
    })
}

pub async fn import(app: State, v: Viewer, request: Request) -> Result<Response> {
    let mut form = upload::Form::receive(&app, request, LARGEST_PACKAGE, 1).await?;
    let mut file = form.file("package").ok_or_else(|| Error::invalid("Choose the package's .zip or .kpp file."))?;
    let is_hidden = form.word("visibility")?.map(|choice| choice == "hidden");
    let request = Import { slug: form.word("slug")?, is_hidden, latex: None, max_upload: app.options.max_upload };
    let name = file.file_name.clone().unwrap_or_default();
    let (status, imported, error) = match app
        .services
        .importer
        .import(
            &v.actor,
            move || Tree::from_zip(file.take_content(), &name),
            request,
            &crate::foundation::progress::Progress::unwatched(),
        )
        .await
    {
        Ok(imported) => (StatusCode::OK, Some(imported), None),
        Err(error) => {
            failure::refusal(error.at("Nothing was imported")).map(|(status, message)| (status, None, Some(message)))?
        }
    };
    reply::page_as(
        status,
        &ProblemsPage {
            listings: app.services.catalog.listings(&v.actor, Language::English).await?,
            v,
            imported,
            error,
        },
    )
}

#[derive(Template)]
#[template(path = "staff/tests.html")]
struct TestsPage {
    v: Viewer,
    listing: Listing,
    /// Each test's revisions, latest first.
    tests: Vec<Vec<Test>>,
    draws: Vec<Draw>,
    takes_drafts: bool,
}

pub async fn tests(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    let (listing, mut revisions) = (
        app.services.catalog.listing(&v.actor, &slug, Language::English).await?,
        app.services.workbench.revisions(&v.actor, &slug).await?,
    );
    revisions.sort_by_key(|revision| revision.id);
    let tests = revisions.chunk_by(|a, b| a.id == b.id).map(<[Test]>::to_vec).collect();
    let problem = app.services.workbench.problem(&v.actor, &slug).await?;
    let draws = Draw::all(&problem);
    let takes_drafts = problem.can_answer();
    reply::page(&TestsPage { v, listing, tests, draws, takes_drafts })
}

#[derive(Deserialize)]
pub struct Change {
    test: String,
    /// `points`, `retire`, `restore`, or the number of a revision to roll back to.
    action: String,
    #[serde(default)]
    points: String,
}

pub async fn change_test(
    app: State,
    v: Viewer,
    Path(slug): Path<String>,
    Form(asked): Form<Change>,
) -> Result<Response> {
    let change = match asked.action.as_str() {
        "points" => TestChange::Points(asked.points.parse().map_err(Error::invalid)?),
        "retire" => TestChange::Retire,
        "restore" => TestChange::Restore,
        number => TestChange::RollBack(number.parse().map_err(|_| Error::invalid("There is no such action."))?),
    };
    app.services.workbench.change_test(&v.actor, &slug, &asked.test, change).await?;
    reply::see_other(&format!("/staff/problems/{slug}"))
}

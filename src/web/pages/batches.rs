//! Many tests at once, in practice and in contests.

use std::collections::{BTreeMap, HashMap};

use askama::Template;
use axum::extract::{Path, Request};
use axum::response::Response;

use crate::app::hand_ins::batches::{self, Destination, Sent};
use crate::app::hand_ins::points;
use crate::app::hand_ins::results::{self, Details};
use crate::app::problems::catalog;
use crate::app::rounds::view::ContestView;
use crate::app::rounds::{bar, taking};
use crate::foundation::error::Result;
use crate::grading::{Report, Verdict};
use crate::scoring::Scorecard;
use crate::store::batches::Batch;
use crate::web::upload::Received;
use crate::web::viewer::Viewer;
use crate::web::{Server, State, reply};

pub async fn inputs(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    app.limits.count(&v)?;
    let zip = catalog::all_inputs(&app, &v.actor, &slug).await?;
    reply::zip(app, zip)
}

pub async fn take_inputs(app: State, v: Viewer, Path((contest, slug)): Path<(String, String)>) -> Result<Response> {
    app.limits.count(&v)?;
    let zip = taking::take_all_inputs(&app, &v.actor, &contest, &slug).await?;
    reply::zip(app, zip)
}

pub fn address_of(sent: Sent) -> String {
    match sent {
        Sent::One(id) => format!("/submissions/{id}"),
        Sent::Several(id) => format!("/batches/{id}"),
    }
}

pub async fn submit_in_contest(
    app: State,
    v: Viewer,
    Path((contest, slug)): Path<(String, String)>,
    request: Request,
) -> Result<Response> {
    reply::see_other(&address_of(send_in_contest(&app, &v, contest, &slug, request).await?))
}

pub async fn send_in_contest(app: &Server, v: &Viewer, contest: String, slug: &str, request: Request) -> Result<Sent> {
    let mut form = Received::form(app, v, &request)?;
    let to = Destination { contest: Some(contest), source: form.file("source") };
    batches::submit_files(app, &v.actor, slug, None, form.answers()?, to, app.terms(v)).await
}

#[derive(Template)]
#[template(path = "batch.html")]
struct BatchPage {
    v: Viewer,
    batch: Batch,
    /// The problem's, and that of its page.
    title: String,
    address: String,
    first_wrong: Option<Details>,
    round: Option<ContestView>,
    reports: HashMap<String, Report>,
    counts: BTreeMap<Verdict, usize>,
    /// How many files are compared with an answer, whether or not the verdict can be shown yet.
    graded: usize,
    is_waiting: bool,
    /// There is none while a verdict is hidden.
    card: Option<Scorecard>,
}

pub async fn show(app: State, v: Viewer, Path(id): Path<String>) -> Result<Response> {
    let (mut batch, reports) = batches::open(&app, &v.actor, &id).await?;
    // The verdicts come first, and what was set aside below them.
    batch.files.sort_by_key(|file| file.outcome.is_err());
    let mut counts = BTreeMap::new();
    for report in reports.values() {
        *counts.entry(report.verdict).or_default() += 1;
    }
    let was_graded =
        |report: &&Report| report.verdict.is_graded() || matches!(report.verdict, Verdict::Withheld | Verdict::Waiting);
    let is_waiting = counts.contains_key(&Verdict::Waiting);
    let graded = reports.values().filter(was_graded).count();
    let card = points::of_batch(&app, &v.actor, &batch, &reports).await?;
    let round = match &batch.contest {
        Some(slug) => bar::view_with_bar_if_known(&app, &v.actor, slug).await?,
        None => None,
    };
    let title = batches::problem_title(&app, &batch, v.language).await?;
    let in_round = batch.contest.as_ref().map(|slug| format!("/contests/{slug}")).unwrap_or_default();
    let address = format!("{in_round}/problems/{}#tests", batch.slug);
    let mut first_wrong = None;
    if let Some(id) =
        batch.files.iter().filter_map(|file| file.outcome.as_ref().ok()).find(|&id| reports[id].is_wrong())
    {
        let details = results::details(&app, &v.actor, id, v.language).await?;
        first_wrong = Some(details).filter(|details| details.whole.is_some() || !details.lessons.is_empty());
    }
    reply::page(&BatchPage { v, batch, title, address, first_wrong, round, reports, counts, graded, is_waiting, card })
}

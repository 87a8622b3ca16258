//! A contest as its contestants see it.

use askama::Template;
use axum::extract::{Path, Request};
use axum::http::StatusCode;
use axum::response::Response;

use super::rules::{self, Rule};
use crate::app::groups::homework;
use crate::app::hand_ins::accept;
use crate::app::hand_ins::lists::OwnTeam;
use crate::app::hand_ins::lists::{self, AttemptDetails};
use crate::app::nudges;
use crate::app::rounds::test_states::{self, ProblemSummary};
use crate::app::rounds::view::{self, ContestView};
use crate::app::rounds::{attempts, bar};
use crate::contest::Phase;
use crate::foundation::error::Result;
use crate::store::assessments::Assessment;
use crate::web::forms::{Form, Stop};
use crate::web::upload::Received;
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Template)]
#[template(path = "contest/overview.html")]
struct OverviewPage {
    v: Viewer,
    view: ContestView,
    problems: Vec<ProblemSummary>,
    assessment: Assessment,
    team: Option<OwnTeam>,
}

impl OverviewPage {
    fn stated_rules(&self) -> Vec<Rule> {
        rules::state(&self.v, &self.view.contest.round, &self.problems)
    }
}

pub async fn overview(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    let mut view = bar::view_with_bar(&app, &v.actor, &slug).await?;
    if view.bar.nudges.extract_if(.., |nudge| nudge.submission_id.is_none()).count() > 0 && !v.is_refresh {
        nudges::note_seen(&app, &v.actor, Some(view.contest.id), None).await?;
    }
    let problems = test_states::contest_problems(&app, &v.actor, &view, v.language).await?;
    let assessment = homework::assessment(&app, &view).await?;
    let team = lists::own_team(&app, &v.actor, &view).await?;
    reply::page(&OverviewPage { v, view, problems, assessment, team })
}

/// In place of a problem, for someone whose time has not begun.
pub(super) fn too_early(v: Viewer, view: ContestView) -> Result<Response> {
    let waiting = OverviewPage { v, view, problems: Vec::new(), assessment: Assessment::default(), team: None };
    reply::page_as(StatusCode::FORBIDDEN, &waiting)
}

/// This form needs no check for repeats, since a window starts only once.
pub async fn start(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    view::start_window(&app, &v.actor, &slug).await?;
    reply::see_other(&format!("/contests/{slug}"))
}

#[derive(Template)]
#[template(path = "contest/attempt.html")]
struct AttemptPage<'a> {
    v: Viewer,
    details: &'a AttemptDetails,
    view: &'a ContestView,
    max_upload: u64,
}

pub async fn attempt(app: State, v: Viewer, Path(id): Path<String>) -> Result<Response> {
    let details = &lists::attempt_details(&app, &v.actor, &id, v.language).await?;
    reply::page(&AttemptPage { v, details, view: &details.contest, max_upload: app.options.max_upload })
}

pub async fn input(app: State, v: Viewer, Path(id): Path<String>) -> Result<Response> {
    reply::download(attempts::input(&app, &v.actor, &id).await?)
}

/// This form needs no check for repeats, since the same file again gets its first result.
pub async fn submit(app: State, v: Viewer, Path(id): Path<String>, request: Request) -> Result<Response, Stop> {
    let form = Form::received_early(Received::form(&app, &v, &request)?)?;
    let mut parts = form.take_uploads();
    let receipt = async {
        accept::to_attempt(&app, &v.actor, &id, parts.only_answer()?, parts.file("source"), app.terms(&v)).await
    };
    let receipt = receipt.await.map_err(|error| form.refused(error))?;
    Ok(reply::see_other(&format!("/submissions/{}", receipt.public_id))?)
}

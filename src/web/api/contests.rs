//! The rounds that a caller may know of, and their questions.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::parse;
use crate::app::rounds::view::{self, ContestView};
use crate::app::rounds::{bar, questions};
use crate::contest::Phase;
use crate::foundation::error::Result;
use crate::foundation::ids::{NewsId, QuestionId};
use crate::foundation::time::Moment;
use crate::store::news::{News, NewsKind};
use crate::store::questions::Question;
use crate::web::State;
use crate::web::viewer::Viewer;

#[derive(Serialize, ToSchema)]
pub struct ContestList {
    contests: Vec<ContestSummary>,
}

#[derive(Serialize, ToSchema)]
struct ContestSummary {
    slug: String,
    title: String,
    phase: Phase,
    starts_at: Moment,
    ends_at: Moment,
}

#[derive(Serialize, ToSchema)]
pub struct ContestReply {
    #[serde(flatten)]
    summary: ContestSummary,
    /// Those that have opened.
    problems: Vec<String>,
    /// When each of the others opens.
    openings: Vec<Moment>,
    announcements: Vec<NewsReply>,
    questions: Vec<QuestionReply>,
}

#[derive(Serialize, ToSchema)]
struct NewsReply {
    #[schema(value_type = i64)]
    id: NewsId,
    kind: NewsKind,
    at: Moment,
    text: String,
}

#[derive(Serialize, ToSchema)]
struct QuestionReply {
    #[schema(value_type = i64)]
    id: QuestionId,
    problem: Option<String>,
    text: String,
    asked_at: Moment,
    answer: Option<String>,
    is_own: bool,
}

#[derive(Deserialize, ToSchema)]
struct NewQuestion {
    text: String,
    problem: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Asked {
    #[schema(value_type = i64)]
    id: QuestionId,
}

impl From<&ContestView> for ContestSummary {
    fn from(view: &ContestView) -> Self {
        Self {
            slug: view.slug().to_owned(),
            title: view.rules().title.clone(),
            phase: view.phase(),
            starts_at: view.rules().start,
            ends_at: view.deadline(),
        }
    }
}

/// The contests and homework that the caller may know of.
#[utoipa::path(
    get,
    path = "/api/v1/contests",
    operation_id = "contests",
    responses((status = 200, description = "The contests", body = ContestList)),
)]
pub async fn list(app: State, v: Viewer) -> Result<Json<ContestList>> {
    let known = view::known(&app, &v.actor).await?;
    let views = view::of_each(&app, &v.actor, known).await?;
    Ok(Json(ContestList { contests: views.iter().map(ContestSummary::from).collect() }))
}

/// One contest, with as much as the caller may see of it.
#[utoipa::path(
    get,
    path = "/api/v1/contests/{slug}",
    operation_id = "contest",
    params(("slug" = String, Path)),
    responses((status = 200, description = "The contest", body = ContestReply)),
)]
pub async fn show(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Json<ContestReply>> {
    let view = bar::view_with_news(&app, &v.actor, &slug).await?;
    let questions = questions::seen_by(&app, &v.actor, &view).await?;
    let news = |News { id, notice }: &News| NewsReply {
        id: *id,
        kind: notice.kind,
        at: notice.at,
        text: v.say(&notice.message),
    };
    let question = |question: Question| QuestionReply {
        id: question.id,
        problem: question.problem,
        text: question.text,
        asked_at: question.asked_at,
        answer: question.answer.map(|answer| v.say(&answer)),
        is_own: Some(question.user_id) == view.own_clock.contestant,
    };
    let is_reader = view.require_reader(&v.actor).is_ok();
    Ok(Json(ContestReply {
        summary: (&view).into(),
        problems: if is_reader { view.problems().cloned().collect() } else { Vec::new() },
        openings: view.openings(),
        announcements: view.bar.news.iter().filter(|item| item.notice.kind != NewsKind::Answer).map(news).collect(),
        questions: questions.into_iter().map(question).collect(),
    }))
}

/// Start the caller's window.
///
/// A repeat changes nothing.
#[utoipa::path(
    post,
    path = "/api/v1/contests/{slug}/start",
    operation_id = "start_window",
    params(("slug" = String, Path)),
    responses((status = 200, description = "The contest", body = ContestReply)),
)]
pub async fn start(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Json<ContestReply>> {
    view::start_window(&app, &v.actor, &slug).await?;
    show(app, v, Path(slug)).await
}

/// Ask the jury a question.
#[utoipa::path(
    post,
    path = "/api/v1/contests/{slug}/questions",
    operation_id = "ask",
    params(("slug" = String, Path)),
    request_body = NewQuestion,
    responses((status = 201, description = "The jury has it", body = Asked)),
)]
pub async fn ask(app: State, v: Viewer, Path(slug): Path<String>, body: String) -> Result<(StatusCode, Json<Asked>)> {
    let view = view::open(&app, &v.actor, &slug).await?;
    view.require_entry(&v.actor)?;
    let NewQuestion { text, problem } = parse(&body, r#"{"text": "…"}"#)?;
    let id = questions::ask(&app, &v.actor, &view, problem.as_deref(), &text).await?;
    Ok((StatusCode::CREATED, Json(Asked { id })))
}

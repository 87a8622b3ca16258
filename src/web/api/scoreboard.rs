//! A page of a contest's standings.

use axum::Json;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::app::rounds::{scoreboard, view};
use crate::foundation::error::Result;
use crate::foundation::points::Points;
use crate::web::State;
use crate::web::board::{Board, BoardQuery};
use crate::web::viewer::Viewer;

#[derive(Serialize, ToSchema)]
struct ScoreboardReply<'a> {
    frozen: bool,
    total: usize,
    page: usize,
    pages: usize,
    rows: Vec<ScoreboardRow<'a>>,
}

#[derive(Serialize, ToSchema)]
struct ScoreboardRow<'a> {
    rank: Option<usize>,
    login: &'a str,
    name: &'a str,
    points: Points,
    solved: usize,
    penalty_minutes: i64,
    groups: Vec<&'a str>,
    group_rank: Option<usize>,
    award: Option<&'a str>,
    team: Option<&'a str>,
    members: Vec<&'a str>,
}

/// A page of a contest's standings.
#[utoipa::path(
    get,
    path = "/api/v1/contests/{slug}/scoreboard",
    operation_id = "scoreboard",
    params(("slug" = String, Path), BoardQuery),
    responses((status = 200, description = "The page", body = ScoreboardReply)),
)]
pub async fn show(
    app: State,
    v: Viewer,
    Path(slug): Path<String>,
    Query(query): Query<BoardQuery>,
) -> Result<Response> {
    let view = view::open(&app, &v.actor, &slug).await?;
    let standings = scoreboard::standings(&app, &v.actor, &view, query.live).await?;
    let board = Board::new(&standings, &v.actor, &view, &query)?;
    let rows = board.lines.iter().map(|line| ScoreboardRow {
        rank: line.row.rank,
        login: board.names.login(line.entrant),
        name: board.names.name(line.entrant),
        points: line.row.points,
        solved: line.row.solved,
        penalty_minutes: line.row.penalty_minutes,
        groups: board.groups_of(line.entrant),
        group_rank: line.group_rank,
        team: board.names.team(line.entrant),
        members: board.names.logins(line.entrant),
        award: line.award.filter(|_| board.has_awards).map(|award| award.name.as_str()),
    });
    let frozen = standings.frozen_since(view.now).is_some();
    let body =
        ScoreboardReply { frozen, total: board.total, page: board.page, pages: board.pages, rows: rows.collect() };
    Ok(Json(body).into_response())
}

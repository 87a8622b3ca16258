//! The scoreboard's page.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;

use super::plot::Plot;
use crate::app::contests::standings::Standings;
use crate::app::contests::view::ContestView;
use crate::foundation::error::Result;
use crate::foundation::time::Moment;
use crate::scoring::ranking::{Ranking, Row};
use crate::store::contests::Entrant;
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Deserialize)]
pub struct Paging {
    page: Option<usize>,
    per_page: Option<usize>,
    #[serde(default)]
    pub live: bool,
}

impl Paging {
    pub fn page(&self) -> usize {
        self.page.unwrap_or(1).max(1)
    }

    fn size(&self) -> usize {
        self.per_page.unwrap_or(100).clamp(1, 1000)
    }

    pub fn pages(&self, standings: &Standings) -> usize {
        standings.total().div_ceil(self.size()).max(1)
    }

    pub fn rows<'a>(&self, standings: &'a Standings) -> impl Iterator<Item = (&'a Entrant, &'a Row)> + use<'a> {
        standings.rows((self.page() - 1).saturating_mul(self.size()), self.size())
    }
}

#[derive(Template)]
#[template(path = "contest/scoreboard.html")]
struct ScoreboardPage<'a> {
    v: Viewer,
    view: ContestView,
    /// The problems' titles. There are none before the start.
    problems: Vec<String>,
    rows: Vec<(&'a Entrant, &'a Row)>,
    leaders: Option<Plot>,
    cutoff: Option<Moment>,
    paging: Paging,
    pages: usize,
}

pub async fn show(app: State, v: Viewer, Path(slug): Path<String>, Query(paging): Query<Paging>) -> Result<Response> {
    let view = app.services.contests.view_with_bar(&v.actor, &slug).await?;
    let standings = app.services.scoreboards.standings(&v.actor, &view, paging.live).await?;
    let mut rows: Vec<_> = paging.rows(&standings).collect();
    // One's own row leads a page that it is not on.
    let elsewhere = v.actor.user_id().filter(|&own| rows.iter().all(|(entrant, _)| entrant.user_id != own));
    if let Some(position) = elsewhere.and_then(|own| standings.position_of(own)) {
        rows.splice(..0, standings.rows(position, 1));
    }
    let cutoff = standings.frozen_since(view.now);
    // Which problems the early starters solved, and when, would guide the later ones. Staff may be at a projector.
    let has_cells = paging.live || !view.contest.round.has_open_windows(view.now);
    let mut problems = app.services.contests.contest_titles(&v.actor, &view, v.language).await?;
    problems.retain(|_| has_cells);
    let has_plot = has_cells && view.rules().ranking == Ranking::Points;
    let leaders = has_plot.then(|| Plot::of_leaders(&standings, view.rules().start)).flatten();
    reply::page(&ScoreboardPage { v, view, problems, rows, leaders, cutoff, pages: paging.pages(&standings), paging })
}

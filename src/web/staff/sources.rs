//! The page that points out work which may not be an entrant's own, and what its script asks for.

use askama::Template;
use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query};
use axum::response::Response;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::json;

use crate::app::directing::reruns::{self, Rerun, Trial};
use crate::app::directing::sources::{self, Alike, Program};
use crate::app::hand_ins::lists;
use crate::app::rounds::attempts::Place;
use crate::app::rounds::view::ContestView;
use crate::app::rounds::{bar, devices};
use crate::foundation::error::Result;
use crate::store::devices::SeenDevice;
use crate::store::lists::Listed;
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

pub const LARGEST_OUTPUT: usize = 32 << 20;

/// The round, the problem and the test.
type TestPath = Path<(String, String, String)>;

#[derive(Template)]
#[template(path = "staff/room/sources.html")]
struct SourcesPage {
    v: Viewer,
    view: ContestView,
    programs: Vec<Program>,
    alike: Vec<Alike>,
    reruns: Vec<Rerun>,
    devices: Vec<SeenDevice>,
    shared_devices: Vec<String>,
    /// Answers to someone else's input.
    copied: Vec<Listed>,
}

impl SourcesPage {
    /// As `Trial` in `editor/src/rerun/main.ts` describes them.
    fn trials_of(&self, rerun: &Rerun) -> String {
        let describe = |Trial { test, bounds, draws }: &Trial| {
            let address = format!("/staff/contests/{}/reruns/{}/{}", self.view.slug(), test.slug, test.name);
            json!({ "test": test.title(), "address": address, "bounds": bounds, "draws": draws })
        };
        json!(rerun.trials.iter().map(describe).collect::<Vec<_>>()).to_string()
    }

    fn has_fixed_inputs(&self) -> bool {
        self.reruns.iter().flat_map(|rerun| &rerun.trials).any(|trial| trial.test.recipe.is_none())
    }

    /// Those that have earned points, and are not in Python.
    fn left_out(&self) -> Vec<&Program> {
        self.programs.iter().filter(|program| !program.earned.is_empty() && !program.is_python()).collect()
    }

    /// The page on which this entrant's programs are read. A group's gradebook also leads on to the next pupil.
    fn reader_of(&self, program: &Program) -> String {
        let (contest, sent) = (&self.view.contest, &program.sent);
        match &contest.groups[..] {
            [only] if self.v.actor.may_change_group(only.id) && contest.round.rules.is_private => {
                format!("/staff/groups/{}/marks/{}/{}", only.id, contest.id, sent.user_id)
            }
            _ if self.v.actor.may_rule_in(contest.id) => {
                format!(
                    "/staff/contests/{}/entrants/{}",
                    contest.slug,
                    utf8_percent_encode(&sent.login, NON_ALPHANUMERIC)
                )
            }
            _ => format!("/submissions/{}", sent.public_id),
        }
    }
}

pub async fn show(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    let view = bar::view_with_bar(&app, &v.actor, &slug).await?;
    let contest = &view.contest;
    let programs = sources::in_round(&app, &v.actor, contest).await?;
    let alike = sources::alike(&app, contest, &programs).await?;
    let reruns = reruns::list(&app, contest, &programs).await?;
    let mut copied = lists::flagged(&app, &v.actor, &view).await?;
    copied.retain(|upload| upload.is_copied);
    let (mut devices, mut shared_devices) = (Vec::new(), Vec::new());
    if v.actor.sees_all_work_in(contest.id) {
        devices = devices::doubted(&app, &v.actor, contest.id).await?;
        shared_devices = devices::shared(&app, &v.actor, contest).await?;
    }
    reply::page(&SourcesPage { v, view, programs, alike, reruns, devices, shared_devices, copied })
}

pub async fn zip(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    let zip = sources::zip(&app, &v.actor, &slug).await?;
    reply::zip(app, zip)
}

#[derive(Deserialize)]
pub struct Draw {
    #[serde(default)]
    draw: u32,
}

pub async fn input(
    app: State,
    v: Viewer,
    Path((contest, problem, test)): TestPath,
    Query(query): Query<Draw>,
) -> Result<Response> {
    let place = Place { contest: &contest, problem: &problem, test: &test };
    reply::attachment("input.txt", reruns::input(&app, &v.actor, place, query.draw).await?)
}

pub async fn grade(
    app: State,
    v: Viewer,
    Path((contest, problem, test)): TestPath,
    Query(query): Query<Draw>,
    output: Bytes,
) -> Result<Json<Option<f64>>> {
    let place = Place { contest: &contest, problem: &problem, test: &test };
    Ok(Json(reruns::grade(&app, &v.actor, place, query.draw, output.into()).await?))
}

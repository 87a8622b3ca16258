//! The page of a round's repairs, and the form behind every repair.

use askama::Template;
use axum::extract::Path;
use axum::response::Response;

use super::problems::read_points;
use crate::app::directing::repair_changes::{Request, TestFix};
use crate::app::directing::repairs::{self, Preview, Repairable, Step};
use crate::app::rounds::bar;
use crate::app::rounds::view::{self, ContestView};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::store::repairs::{Change, Repair};
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

const MOST_MOVES_SHOWN: usize = 50;

#[derive(Template)]
#[template(path = "staff/room/repairs.html")]
struct RepairsPage {
    v: Viewer,
    view: ContestView,
    tests: Vec<Repairable>,
    history: Vec<Repair>,
}

impl RepairsPage {
    fn has_newer_tests(&self) -> bool {
        self.tests.iter().any(|test| test.newer_revision.is_some())
    }
}

pub async fn show(app: State, v: Viewer, Path(slug): Path<String>) -> Result<Response> {
    let view = bar::view_with_bar(&app, &v.actor, &slug).await?;
    let tests = repairs::tests(&app, &v.actor, &view).await?;
    let history = repairs::history(&app, &v.actor, &view).await?;
    reply::page(&RepairsPage { v, view, tests, history })
}

pub async fn repair(app: State, v: Viewer, Path(slug): Path<String>, form: Form) -> Outcome {
    let view = view::open(&app, &v.actor, &slug).await?;
    let step = step_of(&form)?;
    let reason = form.text("reason");
    let question = Question::new(msg!("repair-question", slug = slug), msg!("repair-yes"));
    if form.would_ask(&question) {
        return Err(with_preview(question, repairs::preview(&app, &v.actor, &view, &step, reason).await?).into());
    }
    let summary = repairs::repair(&app, &v.actor, &view, &step, reason).await?;
    Ok(Done::at(v.path()).saying(summary).saying(msg!("repair-done")))
}

/// The button that was pressed says which repair it is.
fn step_of(form: &Form) -> Result<Step> {
    let field = |name| form.text(name).to_owned();
    let of_test = |fix| {
        let chosen = form.text("test").split_once('/');
        let (problem, test) = chosen.ok_or_else(|| Error::invalid(msg!("repair-choose-test")).in_field("test"))?;
        Ok::<_, Error>(Request::Test { problem: problem.to_owned(), test: test.to_owned(), fix })
    };
    Ok(Step::Make(match form.text("action") {
        "void" => of_test(TestFix::Void)?,
        "points" => of_test(TestFix::Points(read_points(form.text("points"))?))?,
        "replace" => of_test(TestFix::Replace)?,
        "accept" => Request::Overrule { submission: field("submission"), is_accepted: true },
        "reject" => Request::Overrule { submission: field("submission"), is_accepted: false },
        "adjust" => Request::Adjust { login: field("login"), amount: field("amount") },
        "undo" => return Ok(Step::Undo(form.text("repair").parse()?)),
        _ => return Err(Error::invalid(msg!("tests-unknown-action"))),
    }))
}

fn with_preview(question: Question, preview: Preview) -> Question {
    let mut items: Vec<_> = preview.moves.iter().take(MOST_MOVES_SHOWN).map(|moved| moved.message()).collect();
    if preview.moves.len() > items.len() {
        items.push(msg!("timer-others", count = preview.moves.len() - items.len()));
    }
    let counts = preview.counts();
    let details = [preview.summary].into_iter().chain(preview.consequence).chain([counts]);
    details.fold(question, Question::detail).listing(items)
}

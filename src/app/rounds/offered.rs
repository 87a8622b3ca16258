//! The inputs that a contestant can read without doing anything: those of open attempts, and those that need no taking.

use std::collections::HashMap;

use super::attempts::Place;
use super::inputs;
use super::test_states::{self, TestState};
use super::view::{self, ContestView};
use crate::app::App;
use crate::app::access::Actor;
use crate::app::blobs::{self, BlobRef};
use crate::app::problems::catalog;
use crate::app::runtime::downloads::Download;
use crate::contest::Phase;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::TestId;
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::store::attempts::Attempt;

/// Each costs a page a query.
const MOST_SHOWN: usize = 12;

/// The text of those that are short enough for a page. `states` are the actor's.
pub async fn short_inputs(
    app: &App,
    actor: &Actor,
    view: &ContestView,
    states: &[TestState],
) -> Result<HashMap<TestId, String>> {
    let mut shown = HashMap::new();
    if !view.may_play(actor) {
        return Ok(shown);
    }
    let is_wanted = |state: &&TestState| {
        let is_offered = state.open.is_some() || state.needs_no_taking;
        is_offered && !state.is_locked && state.joint.is_none() && !state.test.is_sample && !state.score.is_solved()
    };
    for state @ TestState { test, open, .. } in states.iter().filter(is_wanted).take(MOST_SHOWN) {
        let dataset_id = match open {
            Some(attempt) => Some(attempt.dataset_id),
            None if test.is_personal(view.rules()) => state.kept_input(view.rules()),
            None if test.recipe.is_some() => inputs::find_shared(app, view.contest.id, test).await?,
            None => Some(test.dataset_id),
        };
        if let Some(dataset_id) = dataset_id {
            shown.extend(catalog::short_input(app, test, dataset_id).await?.map(|input| (test.id, input)));
        }
    }
    Ok(shown)
}

pub async fn download(app: &App, actor: &Actor, place: Place<'_>) -> Result<Download> {
    let (view, state) = state_of(app, actor, place).await?;
    if view.phase() == Phase::Over {
        return Err(Error::forbidden(msg!("contest-over")));
    }
    let dataset_id = match state.kept_input(view.rules()) {
        Some(kept) => kept,
        None => inputs::for_everyone(app, view.contest.id, &state.test).await?,
    };
    blobs::download(app, actor, state.test.file_name(), BlobRef::InputOf(dataset_id)).await
}

/// The actor's latest at a test that needs no taking.
pub(in crate::app) async fn last_attempt(app: &App, actor: &Actor, place: Place<'_>) -> Result<Option<Attempt>> {
    Ok(state_of(app, actor, place).await?.1.last_attempt)
}

/// Fails unless the actor plays the round, and the test needs no taking.
async fn state_of(
    app: &App,
    actor: &Actor,
    Place { contest, problem: slug, test: name }: Place<'_>,
) -> Result<(ContestView, TestState)> {
    let view = view::open(app, actor, contest).await?;
    view.require_started_entrant(actor)?;
    let mut states = test_states::contest_problem(app, actor, &view, slug, Language::English).await?.states;
    let position = states.iter().position(|state| state.test.name == name);
    let position = position.ok_or_else(|| catalog::unknown_among(name, &TestState::tests(&states)))?;
    let state = states.swap_remove(position);
    view.require_opened(slug)?;
    state.require_unlocked()?;
    if !state.needs_no_taking {
        return Err(Error::forbidden(msg!("input-needs-taking")));
    }
    Ok((view, state))
}

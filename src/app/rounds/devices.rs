//! Keeps a round to the networks that it names, and each entrant to one browser or token.

use super::view::{self, ContestView};
use crate::app::App;
use crate::app::access::{Action, Actor};
use crate::contest::{OwnClock, Phase, Round};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::ContestId;
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::store::attempts::Attempt;
use crate::store::contests::Contest;
use crate::store::devices::SeenDevice;

/// Call it before an entrant reads a problem or takes an input. The first device that does is theirs.
pub(in crate::app) async fn admit(app: &App, actor: &Actor, view: &ContestView) -> Result<()> {
    admit_at(app, actor, view.contest.id, &view.contest.round, view.own_clock, view.now).await
}

/// For an attempt's input, or an answer to it that arrived `at`.
pub(in crate::app) async fn admit_to_attempt(app: &App, actor: &Actor, attempt: &Attempt, at: Moment) -> Result<()> {
    admit_at(app, actor, attempt.contest_id, &attempt.round, attempt.own_clock(), at).await
}

/// For what the actor has sent to a round.
pub(in crate::app) async fn admit_to_work(app: &App, actor: &Actor, contest: &Contest) -> Result<()> {
    if !contest.round.rules.minds_devices() {
        return Ok(());
    }
    admit(app, actor, &view::of(app, actor, contest.clone()).await?).await
}

async fn admit_at(
    app: &App,
    actor: &Actor,
    contest_id: ContestId,
    round: &Round,
    own_clock: OwnClock,
    now: Moment,
) -> Result<()> {
    let rules = &round.rules;
    let player = own_clock.contestant.filter(|&id| rules.minds_devices() && Some(id) == actor.user_id());
    let Some((user_id, device)) = player.zip(actor.device()) else { return Ok(()) };
    let is_inside = rules.allows_address(device.address);
    if matches!(round.phase(own_clock, now), Phase::Waiting | Phase::Over) || (is_inside && !rules.has_one_device) {
        return Ok(());
    }
    let playing = app.store.playing_device(contest_id, user_id).await?;
    let is_admitted = match playing {
        Some(playing) => playing.digest == device.digest && (is_inside || playing.is_released),
        None if is_inside => {
            app.store.write_together(move |db| Box::pin(db.claim_device(contest_id, user_id, device, now))).await?
        }
        None => false,
    };
    if is_admitted {
        return Ok(());
    }
    app.store.write_together(move |db| Box::pin(db.note_refused_device(contest_id, user_id, device, now))).await?;
    let refusal = if is_inside { msg!("device-refused") } else { msg!("network-refused", address = device.address) };
    Err(Error::forbidden(refusal))
}

/// Whether staff can lift this refusal by releasing the device.
pub fn awaits_release(error: &Error) -> bool {
    matches!(error.message.id(), "device-refused" | "network-refused")
}

/// Those that were refused or released, from the earliest.
pub async fn doubted(app: &App, actor: &Actor, contest_id: ContestId) -> Result<Vec<SeenDevice>> {
    actor.require(Action::SeeRoundWork(contest_id))?;
    app.store.read().await?.doubted_devices(contest_id).await
}

/// For each browser that plays for several entrants, their logins. With windows, people take turns at a computer.
pub async fn shared(app: &App, actor: &Actor, contest: &Contest) -> Result<Vec<String>> {
    actor.require(Action::SeeRoundWork(contest.id))?;
    let rules = &contest.round.rules;
    if rules.window_ms.is_some() || rules.is_homework() {
        return Ok(Vec::new());
    }
    app.store.read().await?.shared_devices(contest.id).await
}

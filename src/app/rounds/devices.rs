//! Keeps a round to the networks that it names, and each entrant to one browser or token.

use crate::app::App;
use crate::app::access;
use crate::app::access::{Action, Actor};
use crate::contest::{Round, Rules};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{ContestId, UserId};
use crate::foundation::message::msg;

use crate::store::contests::Contest;
use crate::store::devices::SeenDevice;

/// The first device that gets here is the entrant's. Once the round is over for everyone, any may read.
pub(super) async fn admit_reader(
    app: &App,
    actor: &Actor,
    contest_id: ContestId,
    round: &Round,
    player: Option<UserId>,
) -> Result<()> {
    let now = app.clock.now();
    if now < round.rules.start || round.is_over(now) {
        return Ok(());
    }
    admit(app, actor, contest_id, &round.rules, player).await
}

/// An upload is checked however late it is, since extra time can still make it count.
pub(in crate::app) async fn admit(
    app: &App,
    actor: &Actor,
    contest_id: ContestId,
    rules: &Rules,
    player: Option<UserId>,
) -> Result<()> {
    if !rules.minds_devices() || player.is_none() || player != access::entrant_id(app, actor, Some(contest_id)).await? {
        return Ok(());
    }
    // Each member of a team has a device of their own.
    let Some((user_id, device)) = actor.user_id().zip(actor.device()) else { return Ok(()) };
    let is_inside = rules.allows_address(device.address);
    let now = app.clock.now();
    let playing = app.store.playing_device(contest_id, user_id).await?;
    let own = playing.as_ref().filter(|playing| playing.digest == device.digest);
    if let Some(own) = own.filter(|own| is_inside || own.is_released) {
        let has_moved = rules.has_one_device && device.is_token && own.address != device.address.to_string();
        if own.is_refused || (has_moved && own.moved_to.is_none()) {
            app.store.write_together(move |db| Box::pin(db.note_admitted_device(contest_id, user_id, device))).await?;
        }
        return Ok(());
    }
    if is_inside {
        let claim = || app.store.write_together(move |db| Box::pin(db.claim_device(contest_id, user_id, device, now)));
        let is_first = playing.is_none() && claim().await?;
        if is_first || !rules.has_one_device {
            return Ok(());
        }
    }
    app.store.write_together(move |db| Box::pin(db.note_refused_device(contest_id, user_id, device, now))).await?;
    let refusal = if is_inside { msg!("device-refused") } else { msg!("network-refused", address = device.address) };
    Err(Error::forbidden(refusal))
}

/// Whether staff can lift this refusal by releasing the device.
pub fn awaits_release(error: &Error) -> bool {
    matches!(error.message.id(), "device-refused" | "network-refused")
}

/// Those that were refused, released or passed on, from the earliest.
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

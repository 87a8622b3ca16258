//! Joining a group by a code, with a new account or one's own. It works whether or not the site's registration is open.

use crate::app::access::Actor;
use crate::app::accounts::sessions::{Caller, Newcomer};
use crate::app::accounts::{enrolment, passwords};
use crate::app::{App, audit, lookup};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{GroupId, UserId};
use crate::foundation::message::{Message, msg};
use crate::foundation::names;
use crate::foundation::time::{DAY, Moment};
use crate::store::groups::Group;
use crate::store::invitations::Invitation;
use crate::store::{Db, Transaction};

/// A code that was written on a board and forgotten must not let people in for ever.
const LIFETIME_MS: i64 = 14 * DAY;
const PLACES: i64 = 500;

/// Only those who may change the group are told it.
pub async fn of_group(app: &App, actor: &Actor, group_id: GroupId) -> Result<Option<Invitation>> {
    let all = app.store.read().await?.invitations(app.clock.now()).await?;
    Ok(all.into_iter().find(|one| one.group_id == group_id && actor.may_change_group(group_id)))
}

pub async fn are_in_use(app: &App) -> Result<bool> {
    Ok(!app.store.read().await?.invitations(app.clock.now()).await?.is_empty())
}

/// The group's earlier code ends. With `is_wanted`, a new one takes its place.
pub async fn renew(app: &App, actor: &Actor, group_id: GroupId, is_wanted: bool) -> Result<Message> {
    let mut db = app.store.write().await?;
    let group = lookup::group_to_change(&mut db, actor, group_id).await?;
    db.end_invitation(group_id).await?;
    if is_wanted {
        let (code, expires_at) = (passwords::random_groups::<2>(), app.clock.now() + LIFETIME_MS);
        db.put_invitation(&Invitation { group_id, code, expires_at, places_left: PLACES }).await?;
    }
    let done = if is_wanted { msg!("code-made") } else { msg!("code-ended") }.with("name", group.name);
    audit::commit_as(app, db, actor, None, done.clone()).await?;
    Ok(done)
}

pub async fn group_with(app: &App, typed: &str) -> Result<Group> {
    Ok(find(&mut app.store.read().await?, typed, app.clock.now()).await?.1)
}

/// Letter case, spaces and hyphens do not matter.
async fn find(db: &mut Db, typed: &str, now: Moment) -> Result<(Invitation, Group)> {
    let letters = |code: &str| names::plain_login(code).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let unknown = || Error::not_found(msg!("code-unknown")).in_field("code");
    let found = db.invitations(now).await?.into_iter().find(|one| letters(&one.code) == letters(typed));
    let invitation = found.ok_or_else(unknown)?;
    let group = db.group(invitation.group_id).await?.ok_or_else(unknown)?;
    Ok((invitation, group))
}

pub async fn join(app: &App, actor: &Actor, code: &str) -> Result<()> {
    let user = actor.account()?;
    if actor.is_staff_or_teacher() {
        return Err(Error::forbidden(msg!("code-is-for-pupils")));
    }
    admit(app, app.store.write().await?, code, user.id).await
}

/// Returns the new account's session.
pub async fn register(app: &App, code: &str, [login, name, password]: [&str; 3], caller: &Caller) -> Result<String> {
    let newcomer = Newcomer::check(app, login, name, password.to_owned()).await?;
    let mut db = app.store.write().await?;
    let user_id = newcomer.add(&mut db).await?;
    admit(app, db, code, user_id).await?;
    newcomer.log_in(app, caller).await
}

async fn admit(app: &App, mut db: Transaction, code: &str, user_id: UserId) -> Result<()> {
    let now = app.clock.now();
    let (invitation, group) = find(&mut db, code, now).await?;
    for contest in db.contests_for(group.id).await? {
        enrolment::require_no_twin(&mut db, contest.id, &[user_id], now).await?;
    }
    if db.add_pupils(group.id, &[user_id], now).await? == 0 {
        return Ok(());
    }
    db.put_invitation(&Invitation { places_left: invitation.places_left - 1, ..invitation }).await?;
    let pupil = Actor::standing_in_for(db.user_by_id(user_id).await?);
    audit::commit_as(app, db, &pupil, Some(user_id), msg!("code-used", name = group.name)).await
}

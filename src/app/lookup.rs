//! Finds an account, a group or a round by its name, as far as the actor may know of it.

use crate::app::access::{Action, Actor, not_your_group};
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::{ContestId, GroupId};
use crate::foundation::message::msg;
use crate::foundation::names;
use crate::foundation::text::{self, quote};
use crate::store::Db;
use crate::store::contests::Contest;
use crate::store::groups::Group;
use crate::store::users::User;

pub(super) async fn user_if_any(db: &mut Db, typed: &str) -> Result<Option<User>> {
    db.user(&names::plain_login(typed)).await
}

pub(super) async fn user(db: &mut Db, login: &str) -> Result<User> {
    let user = user_if_any(db, login).await?;
    user.ok_or_else(|| Error::not_found(msg!("no-such-account", login = text::quote(login))))
}

/// An account that the actor looks after: any for an admin, and an ordinary pupil's for their teacher. A teacher is
/// not told whether another login exists.
pub(super) async fn managed_user(db: &mut Db, actor: &Actor, login: &str) -> Result<User> {
    actor.require(Action::ManagePupils)?;
    if actor.is_admin() {
        return user(db, login).await;
    }
    let managed = db.managed_pupils(&actor.teaching().groups).await?;
    user_if_any(db, login).await?.filter(|user| managed.contains(&user.id)).ok_or_else(not_your_group)
}

/// A group that the actor may look at.
pub(super) async fn group(db: &mut Db, actor: &Actor, id: GroupId) -> Result<Group> {
    actor.require(Action::SeeGroup(id))?;
    db.group(id).await?.ok_or_else(|| Error::not_found(msg!("unknown-page")))
}

/// A group whose people, marks and work the actor may change. An archived one stays as it is.
pub(super) async fn group_to_change(db: &mut Db, actor: &Actor, id: GroupId) -> Result<Group> {
    actor.require(Action::ChangeGroup(id))?;
    let group = group(db, actor, id).await?;
    if group.is_archived {
        return Err(Error::conflict(msg!("group-is-archived", name = group.name)));
    }
    Ok(group)
}

/// A teacher is not told which other groups there are.
pub(super) async fn named_group(db: &mut Db, actor: &Actor, name: &str) -> Result<Group> {
    match db.group_named(&names::plain_group(name)).await? {
        Some(group) if actor.may_change_group(group.id) => Ok(group),
        None if actor.is_admin() => {
            let known = text::list(db.groups().await?.iter().map(|summary| &summary.group.name));
            let unknown = if known.is_empty() { msg!("no-groups") } else { msg!("unknown-group", known = known) };
            Err(Error::not_found(unknown.with("name", quote(name))))
        }
        _ => Err(Error::forbidden(msg!("group-not-taught", name = quote(name)))),
    }
}

pub(super) async fn named_group_to_change(db: &mut Db, actor: &Actor, name: &str) -> Result<Group> {
    let group = named_group(db, actor, name).await?;
    group_to_change(db, actor, group.id).await
}

pub(super) async fn round(db: &mut Db, slug: &str) -> Result<Contest> {
    match db.contest(slug).await? {
        Some(contest) => Ok(contest),
        None => Err(unknown_round(db, slug).await?),
    }
}

/// It names only the public contests.
pub(super) async fn unknown_round(db: &mut Db, slug: &str) -> Result<Error> {
    let known = text::list(db.contests_with(&[]).await?.iter().map(|contest| &contest.slug));
    let unknown = if known.is_empty() { msg!("no-contests") } else { msg!("unknown-contest", known = known) };
    Ok(Error::not_found(unknown.with("name", text::quote(slug))))
}

/// A member's login stands for their team, and so does the team's name where it is nobody's login.
pub(super) async fn entrant(db: &mut Db, contest_id: ContestId, login: &str) -> Result<User> {
    if user_if_any(db, login).await?.is_none()
        && let Some(team) = db.team(contest_id, &names::plain_group(login)).await?
    {
        return Ok(team);
    }
    let user = user(db, login).await.in_field("login")?;
    let entry = db.entry(contest_id, user.id).await?.ok_or_else(|| not_enrolled(&user))?;
    db.user_by_id(entry.user_id).await
}

pub(super) fn not_enrolled(user: &User) -> Error {
    Error::not_found(msg!("room-not-enrolled", login = user.login)).in_field("login")
}

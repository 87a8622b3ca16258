//! Groups of people: who is in them, their marks, who needs help, and what is due.

pub mod directory;
pub mod gradebook;
pub mod help;
pub mod homework;

use crate::app::access::Actor;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::GroupId;
use crate::foundation::message::msg;
use crate::foundation::names;
use crate::foundation::text::{self, quote};
use crate::store::Db;
use crate::store::groups::Group;
use crate::store::users::Role;

/// A group that the actor may look at.
async fn open(db: &mut Db, actor: &Actor, id: GroupId) -> Result<Group> {
    actor.require_role_or(Role::Setter, actor.may_change_group(id))?;
    db.group(id).await?.ok_or_else(|| Error::not_found(msg!("unknown-page")))
}

/// A group whose people, marks and work the actor may change. An archived one stays as it is.
pub(in crate::app) async fn open_to_change(db: &mut Db, actor: &Actor, id: GroupId) -> Result<Group> {
    actor.require_role_or(Role::Admin, actor.may_change_group(id))?;
    let group = open(db, actor, id).await?;
    if group.is_archived {
        return Err(Error::conflict(msg!("group-is-archived", name = group.name)));
    }
    Ok(group)
}

/// A teacher is not told which other groups there are.
async fn find(db: &mut Db, actor: &Actor, name: &str) -> Result<Group> {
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

pub(in crate::app) async fn find_to_change(db: &mut Db, actor: &Actor, name: &str) -> Result<Group> {
    let group = find(db, actor, name).await?;
    open_to_change(db, actor, group.id).await
}

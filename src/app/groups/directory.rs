//! Making groups, and saying who is in them and who teaches them.

use crate::app::access::{Action, Actor};
use crate::app::{App, audit, lookup};
use crate::contest::Round;
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::GroupId;
use crate::foundation::message::{Message, msg};
use crate::foundation::names;
use crate::foundation::time::Moment;
use crate::store::contests::Contest;
use crate::store::groups::{Group, GroupSummary, Member};
use crate::store::users::User;
use crate::store::{Db, Transaction};

/// Those that the actor may look at.
pub async fn list(app: &App, actor: &Actor) -> Result<Vec<GroupSummary>> {
    actor.require(Action::SeeClasses)?;
    let mut groups = app.store.read().await?.groups().await?;
    groups.retain(|summary| actor.is_staff() || actor.may_change_group(summary.group.id));
    groups.sort_by(|one, other| {
        let by_name = || alphanumeric_sort::compare_str(&one.group.name, &other.group.name);
        one.group.is_archived.cmp(&other.group.is_archived).then_with(by_name)
    });
    Ok(groups)
}

/// Those that the actor may give pupils and work to.
pub async fn to_change(app: &App, actor: &Actor) -> Result<Vec<Group>> {
    let groups = list(app, actor).await?.into_iter().map(|summary| summary.group);
    Ok(groups.filter(|group| !group.is_archived && actor.may_change_group(group.id)).collect())
}

/// Whether the site has classes, whose work counts only with an account.
pub async fn are_in_use(app: &App) -> Result<bool> {
    app.store.read().await?.has_groups().await
}

pub async fn find(app: &App, actor: &Actor, id: GroupId) -> Result<Group> {
    lookup::group(&mut app.store.read().await?, actor, id).await
}

pub async fn named(app: &App, actor: &Actor, name: &str) -> Result<Group> {
    lookup::named_group(&mut app.store.read().await?, actor, name).await
}

pub async fn members(app: &App, actor: &Actor, id: GroupId) -> Result<Vec<Member>> {
    let mut db = app.store.read().await?;
    lookup::group(&mut db, actor, id).await?;
    db.members(id).await
}

/// Its homework and contests. The earliest comes first.
pub async fn rounds(app: &App, actor: &Actor, id: GroupId) -> Result<Vec<Contest>> {
    let mut db = app.store.read().await?;
    lookup::group(&mut db, actor, id).await?;
    db.contests_for(id).await
}

pub async fn add(app: &App, actor: &Actor, name: &str) -> Result<(Group, Message)> {
    actor.require(Action::ManageGroups)?;
    let mut db = app.store.write().await?;
    let name = free_name(&mut db, name, None).await?;
    let group = db.add_group(&name).await?;
    Ok((group, record(app, db, actor, msg!("group-added", name = name)).await?))
}

pub async fn rename(app: &App, actor: &Actor, id: GroupId, name: &str) -> Result<Message> {
    actor.require(Action::ChangeGroup(id))?;
    let mut db = app.store.write().await?;
    let old = lookup::group(&mut db, actor, id).await?;
    let name = free_name(&mut db, name, Some(id)).await?;
    let done = msg!("group-renamed", old = old.name, name = name);
    db.save_group(&Group { name, ..old }).await?;
    record(app, db, actor, done).await
}

pub async fn set_archived(app: &App, actor: &Actor, id: GroupId, is_archived: bool) -> Result<Message> {
    actor.require(Action::ChangeGroup(id))?;
    // An old teacher must not get back the power over last year's pupils.
    if !is_archived {
        actor.require(Action::ManageGroups)?;
    }
    let mut db = app.store.write().await?;
    let group = Group { is_archived, ..lookup::group(&mut db, actor, id).await? };
    if is_archived {
        require_term_over(&db.contests_for(id).await?, app.clock.now())?;
    }
    db.save_group(&group).await?;
    let done = if is_archived { msg!("group-archived") } else { msg!("group-restored") };
    record(app, db, actor, done.with("name", group.name)).await
}

/// A teacher can only add accounts that they look after already.
pub async fn join(app: &App, actor: &Actor, id: GroupId, logins: &[String]) -> Result<Message> {
    let mut db = app.store.write().await?;
    let group = lookup::group_to_change(&mut db, actor, id).await?;
    if logins.is_empty() {
        return Err(Error::invalid(msg!("group-no-logins")).in_field("logins"));
    }
    let mut user_ids = Vec::new();
    for login in logins {
        let user = lookup::managed_user(&mut db, actor, login).await;
        user_ids
            .push(user.map_err(|error| if actor.is_admin() { error } else { error.at(login) }).in_field("logins")?.id);
    }
    let count = db.add_pupils(id, &user_ids, app.clock.now()).await?;
    record(app, db, actor, msg!("group-joined", name = group.name, count = count)).await
}

/// The account with the names of its groups, if it is a pupil in any.
pub async fn as_pupil(app: &App, actor: &Actor, login: &str) -> Result<Option<(User, Vec<String>)>> {
    actor.require(Action::ManageGroups)?;
    let mut db = app.store.read().await?;
    let user = lookup::user(&mut db, login).await.in_field("login")?;
    let classes: Vec<_> = db.classes_of(user.id).await?.into_iter().map(|group| group.name).collect();
    Ok((!classes.is_empty()).then_some((user, classes)))
}

pub async fn add_teacher(app: &App, actor: &Actor, id: GroupId, login: &str) -> Result<Message> {
    actor.require(Action::ManageGroups)?;
    let mut db = app.store.write().await?;
    let group = lookup::group_to_change(&mut db, actor, id).await?;
    let teacher = lookup::user(&mut db, login).await.in_field("login")?;
    db.add_teacher(id, teacher.id).await?;
    let done = msg!("group-teacher-added", name = group.name);
    audit::commit_as(app, db, actor, Some(teacher.id), done.clone()).await?;
    Ok(done)
}

/// A pupil stays in the gradebook, as one who has left. Only an admin removes a teacher.
pub async fn remove(app: &App, actor: &Actor, id: GroupId, login: &str) -> Result<Message> {
    let mut db = app.store.write().await?;
    let group = lookup::group_to_change(&mut db, actor, id).await?;
    let member = lookup::managed_user(&mut db, actor, login).await?;
    if !db.remove_member(id, member.id, app.clock.now()).await? {
        return Err(Error::not_found(msg!("group-not-member", login = member.login, name = group.name)));
    }
    let done = msg!("group-left", name = group.name);
    audit::commit_as(app, db, actor, Some(member.id), done.clone()).await?;
    Ok(done)
}

async fn record(app: &App, db: Transaction, actor: &Actor, done: Message) -> Result<Message> {
    audit::commit_as(app, db, actor, None, done.clone()).await?;
    Ok(done)
}

/// Uploads would go on changing marks that nobody could correct any more.
fn require_term_over(rounds: &[Contest], now: Moment) -> Result<()> {
    let is_open = |round: &&Round| round.rules.is_private && !round.is_over(now);
    let Some(open) = rounds.iter().map(|contest| &contest.round).find(is_open) else { return Ok(()) };
    Err(Error::conflict(
        msg!("group-has-open-work", title = open.rules.title).with_message("until", open.end().message()),
    ))
}

/// `own` is the group that is to have the name, if it exists.
async fn free_name(db: &mut Db, typed: &str, own: Option<GroupId>) -> Result<String> {
    let name = names::group(typed).in_field("name")?;
    match db.group_named(&name).await?.filter(|group| Some(group.id) != own) {
        Some(other) => Err(Error::conflict(msg!("group-name-taken", name = other.name)).in_field("name")),
        None => Ok(name),
    }
}

//! What an admin decides while a contest runs.

use std::collections::BTreeSet;

use super::rulings::{Announcement, Effect, Ruled, Ruling, WindowsReached};
use super::{jury, warnings};
use crate::app::access::{Action, Actor};
use crate::app::accounts::enrolment;
use crate::app::accounts::teams;
use crate::app::problems::visibility;
use crate::app::{App, audit, lookup};
use crate::contest::questions::{LONGEST_NOTICE, checked_text};
use crate::contest::{Grant, OwnClock, Round};
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::UserId;
use crate::foundation::ids::{ContestId, DeviceId, NewsId};
use crate::foundation::message::msg;
use crate::foundation::time::{Moment, duration_text};
use crate::foundation::{names, text};
use crate::store::contests::{Contest, Entry};
use crate::store::groups::Group;
use crate::store::news::{NewsKind, Notice};
use crate::store::users::User;
use crate::store::{Db, Transaction};

pub async fn rule(app: &App, actor: &Actor, slug: &str, ruling: Ruling) -> Result<Ruled> {
    require_right(app, actor, slug, &ruling).await?;
    let mut db = app.store.write().await?;
    let mut contest = lookup::round(&mut db, slug).await?;
    let now = app.clock.now();
    let before = contest.clone();
    let moves_an_end = ruling.moves_an_end();
    let effect = match ruling {
        Ruling::Enroll(logins) => enroll(&mut db, contest.id, &logins, now).await?,
        Ruling::EnrollAll => enroll_all(&mut db, contest.id, now).await?,
        Ruling::Unenroll(logins) => unenroll(&mut db, contest.id, &logins).await?,
        Ruling::Team { name, logins } => team(&mut db, actor, &contest, &name, &logins, now).await?,
        Ruling::SetUnofficial { login, is_unofficial } => {
            set_unofficial(&mut db, &contest, &login, is_unofficial).await?
        }
        Ruling::Extend { milliseconds, login } => extend(&mut db, &mut contest, milliseconds, login, now).await?,
        Ruling::ExtendGroup { milliseconds, group } => {
            extend_group(&mut db, &mut contest, milliseconds, &group, now).await?
        }
        Ruling::Strike { login, is_struck } => strike(&mut db, contest.id, &login, is_struck).await?,
        Ruling::Announce(announcement) => announce(&mut db, &contest, announcement, now).await?,
        Ruling::Withdraw(id) => Effect::Withdrawn(withdraw(&mut db, contest.id, id).await?.message),
        Ruling::Release(id) => release(&mut db, contest.id, id, now).await?,
        Ruling::Unfreeze => unfreeze(&mut db, &mut contest, now).await?,
        Ruling::Close => close(&mut db, &mut contest, now).await?,
    };
    let warning = warnings::about_reopening(&before.round, &contest.round, now);
    let subject = effect.contestant().map(|user| user.id);
    let own_clock = match subject {
        Some(user_id) => OwnClock::new(user_id, db.window_start(contest.id, user_id).await?),
        None => OwnClock::default(),
    };
    let ruled = Ruled { slug: contest.slug, round: contest.round, effect, own_clock, warning };
    if !matches!(ruled.effect, Effect::NotFrozen) {
        if let Some(news) = ruled.news() {
            let notice = Notice { reaches_waiting: true, ..Notice::ruling(contest.id, subject, now, news) };
            match &ruled.effect {
                Effect::ExtendedGroup { pupils, .. } => db.tell_each(notice, pupils).await?,
                _ => db.tell(notice).await?,
            }
        }
        audit::commit_as(app, db, actor, subject, ruled.summary()).await?;
    }
    if moves_an_end {
        jury::admit_what_is_in_time(app, &before).await?;
    }
    Ok(ruled)
}

/// A teacher enrols nobody but their groups. In a round that they share, they can only give a pupil time.
pub async fn require_right(app: &App, actor: &Actor, slug: &str, ruling: &Ruling) -> Result<()> {
    actor.require(Action::RunRounds)?;
    let mut db = app.store.read().await?;
    let contest = lookup::round(&mut db, slug).await?;
    match ruling {
        Ruling::Enroll(_) | Ruling::EnrollAll | Ruling::Unenroll(_) => actor.require(Action::Enroll)?,
        // The times of a public contest are the admins', as its other rules are.
        Ruling::Extend { .. } | Ruling::ExtendGroup { .. } | Ruling::Close if !contest.round.rules.is_private => {
            actor.require(Action::ChangeRound(&contest))?
        }
        Ruling::Extend { login: Some(login), .. } if actor.teaches_in(contest.id) && !actor.may_rule_in(contest.id) => {
            lookup::managed_user(&mut db, actor, login).await?;
        }
        _ => actor.require(Action::RuleIn(contest.id))?,
    }
    drop(db);
    for slug in contest.round.rules.problems.iter().filter(|_| ruling.moves_an_end()) {
        if !visibility::may_assign(app, actor, slug).await? {
            return Err(Error::forbidden(msg!("problem-withdrawn")));
        }
    }
    Ok(())
}

/// The account that a ruling about this login would be about.
pub async fn entrant_account(app: &App, actor: &Actor, slug: &str, login: &str) -> Result<User> {
    let mut db = app.store.read().await?;
    let contest = lookup::round(&mut db, slug).await?;
    actor.require(Action::RuleIn(contest.id))?;
    lookup::entrant(&mut db, contest.id, login).await
}

/// An entrant with their entry and their clock, for the page from which they are ruled on.
pub async fn participant(app: &App, actor: &Actor, contest: &Contest, login: &str) -> Result<(User, Entry, OwnClock)> {
    let user = entrant_account(app, actor, &contest.slug, login).await?;
    let entry = app.store.entry(contest.id, user.id).await?.ok_or_else(|| lookup::not_enrolled(&user))?;
    let own_clock = OwnClock::new(user.id, app.store.window_start(contest.id, user.id).await?);
    Ok((user, entry, own_clock))
}

async fn enroll(db: &mut Transaction, contest_id: ContestId, logins: &[String], now: Moment) -> Result<Effect> {
    if logins.is_empty() {
        return Err(Error::invalid(msg!("room-no-logins")).in_field("logins"));
    }
    let mut ids = Vec::new();
    for login in logins {
        let user = lookup::user(db, login).await.in_field("logins")?;
        ids.push(user.id);
    }
    Ok(Effect::Enrolled { count: enrolment::enroll(db, contest_id, &ids, now).await.in_field("logins")?, ids })
}

async fn enroll_all(db: &mut Transaction, contest_id: ContestId, now: Moment) -> Result<Effect> {
    let ids = db.contestants_outside(contest_id).await?;
    Ok(Effect::Enrolled { count: enrolment::enroll(db, contest_id, &ids, now).await?, ids })
}

async fn unenroll(db: &mut Transaction, contest_id: ContestId, logins: &[String]) -> Result<Effect> {
    let mut ids = Vec::new();
    for login in logins {
        let entrant = lookup::entrant(db, contest_id, login).await?;
        if let Some(team) = entrant.team_name {
            return Err(Error::conflict(msg!("team-not-unenrolled", team = team)));
        }
        ids.push(entrant.id);
    }
    Ok(Effect::Unenrolled { count: db.unenroll(contest_id, &ids).await?, ids })
}

async fn team(
    db: &mut Transaction,
    actor: &Actor,
    contest: &Contest,
    name: &str,
    logins: &[String],
    now: Moment,
) -> Result<Effect> {
    let mut members = Vec::new();
    for login in logins {
        members.push(lookup::managed_user(db, actor, login).await.in_field("logins")?);
    }
    let (name, ids) = teams::set(db, actor, contest, name, members, now).await?;
    Ok(Effect::Teamed { name, ids })
}

async fn set_unofficial(db: &mut Transaction, contest: &Contest, login: &str, is_unofficial: bool) -> Result<Effect> {
    if contest.round.rules.is_homework() {
        return Err(Error::conflict(msg!("room-homework-has-no-ranks")));
    }
    let user = lookup::entrant(db, contest.id, login).await?;
    db.set_unofficial(contest.id, user.id, is_unofficial).await?;
    Ok(if is_unofficial { Effect::MadeUnofficial(user) } else { Effect::MadeOfficial(user) })
}

async fn extend(
    db: &mut Transaction,
    contest: &mut Contest,
    milliseconds: i64,
    login: Option<String>,
    now: Moment,
) -> Result<Effect> {
    let contestant = match login {
        Some(login) => Some(lookup::entrant(db, contest.id, &login).await?),
        None => None,
    };
    let grant = Grant::new(contestant.as_ref().map(|user| user.id), now, milliseconds);
    require_given(&contest.round, grant)?;
    let is_played = db.first_played_at(contest.id).await?.is_some();
    let windows = reach(db, contest, grant).await?;
    contest.round.grant(grant, is_played);
    if let Some(end) = window_left_over(db, contest, grant, now).await? {
        return Err(Error::invalid(msg!("room-window-stays-over", end = end)).in_field("time"));
    }
    db.put_contest(&contest.slug, &contest.round, now).await?;
    Ok(Effect::Extended { milliseconds, contestant, windows })
}

/// The end of the window that a grant to one contestant, which the round has by now, has not opened again.
async fn window_left_over(db: &mut Db, contest: &Contest, grant: Grant, now: Moment) -> Result<Option<Moment>> {
    let Some(user_id) = grant.contestant.filter(|_| grant.milliseconds > 0) else { return Ok(None) };
    let Some(started_at) = db.window_start(contest.id, user_id).await? else { return Ok(None) };
    Ok(Some(contest.round.deadline(OwnClock::new(user_id, Some(started_at)))).filter(|&end| end <= now))
}

fn require_given(round: &Round, grant: Grant) -> Result<()> {
    let given_ms = round.extra_time().total(grant.contestant);
    let message = match given_ms {
        _ if given_ms + grant.milliseconds >= 0 => return Ok(()),
        0 => msg!("room-nothing-to-take-back"),
        _ => msg!("room-too-much-taken-back", given = duration_text(given_ms)),
    };
    Err(Error::invalid(message).in_field("time"))
}

async fn extend_group(
    db: &mut Transaction,
    contest: &mut Contest,
    milliseconds: i64,
    name: &str,
    now: Moment,
) -> Result<Effect> {
    let (group, entrants) = entrants_from(db, contest.id, name).await?;
    let is_played = db.first_played_at(contest.id).await?.is_some();
    let (mut pupils, mut last_end) = (Vec::new(), None);
    for pupil in entrants {
        let grant = Grant::new(Some(pupil), now, milliseconds);
        require_given(&contest.round, grant)?;
        let before = contest.round.clone();
        contest.round.grant(grant, is_played);
        match window_left_over(db, contest, grant, now).await? {
            Some(end) => (contest.round, last_end) = (before, last_end.max(Some(end))),
            None => pupils.push(pupil),
        }
    }
    if let Some(end) = last_end.filter(|_| pupils.is_empty()) {
        return Err(Error::invalid(msg!("room-window-stays-over", end = end)).in_field("time"));
    }
    db.put_contest(&contest.slug, &contest.round, now).await?;
    Ok(Effect::ExtendedGroup { milliseconds, group: group.name, pupils })
}

/// Fails alike for a group that does not exist and one that has no entrant here.
async fn entrants_from(db: &mut Db, contest_id: ContestId, name: &str) -> Result<(Group, Vec<UserId>)> {
    let unknown = || Error::not_found(msg!("board-unknown-group", name = text::quote(name))).in_field("group");
    let group = db.group_named(&names::plain_group(name)).await?.ok_or_else(unknown)?;
    let pupils = db.pupils_in(&[group.id]).await?;
    let entrants: BTreeSet<_> =
        db.entries_among(contest_id, &pupils).await?.iter().map(|entry| entry.user_id).collect();
    if entrants.is_empty() { Err(unknown()) } else { Ok((group, entrants.into_iter().collect())) }
}

async fn strike(db: &mut Transaction, contest_id: ContestId, login: &str, is_struck: bool) -> Result<Effect> {
    let user = lookup::entrant(db, contest_id, login).await?;
    db.set_struck(contest_id, user.id, is_struck).await?;
    Ok(if is_struck { Effect::Struck(user) } else { Effect::Restored(user) })
}

/// A correction is a new announcement, so that those who have read the old one are told again.
async fn announce(db: &mut Transaction, contest: &Contest, announcement: Announcement, now: Moment) -> Result<Effect> {
    let text = checked_text(&announcement.text, LONGEST_NOTICE).in_field("text")?;
    let (effect, group_id) = match (announcement.replaces, announcement.group) {
        (Some(id), _) => {
            withdraw(db, contest.id, id).await.map(|old| (Effect::Corrected(old.message), old.group_id))?
        }
        (None, Some(name)) => (Effect::Announced, Some(entrants_from(db, contest.id, &name).await?.0.id)),
        (None, None) => (Effect::Announced, None),
    };
    let reaches_waiting = announcement.is_for_waiting || now < contest.round.rules.start;
    let notice = Notice::ruling(contest.id, None, now, text.into());
    db.tell(Notice { kind: NewsKind::Announcement, reaches_waiting, group_id, ..notice }).await?;
    Ok(effect)
}

async fn withdraw(db: &mut Transaction, contest_id: ContestId, id: NewsId) -> Result<Notice> {
    db.withdraw_announcement(contest_id, id).await?.ok_or_else(|| Error::conflict(msg!("room-announcement-gone")))
}

async fn release(db: &mut Transaction, contest_id: ContestId, id: DeviceId, now: Moment) -> Result<Effect> {
    let user_id = db.release_device(contest_id, id, now).await?.ok_or_else(Error::deleted_meanwhile)?;
    Ok(Effect::Released(db.user_by_id(user_id).await?))
}

async fn unfreeze(db: &mut Transaction, contest: &mut Contest, now: Moment) -> Result<Effect> {
    if !contest.round.unfreeze(now) {
        return Ok(Effect::NotFrozen);
    }
    db.put_contest(&contest.slug, &contest.round, now).await?;
    Ok(Effect::Unfrozen)
}

/// It also works while the server is still down, which has then not yet found that it missed the end.
async fn close(db: &mut Transaction, contest: &mut Contest, now: Moment) -> Result<Effect> {
    let closes_at = contest.round.closes_at();
    if now < closes_at {
        return Err(Error::conflict(msg!("room-close-too-early", end = contest.round.rules.local(closes_at))));
    }
    contest.round.is_end_missed = false;
    db.close_contest(contest.id).await?;
    Ok(Effect::Closed)
}

/// Whose windows this much time for everyone would reach. `None` for a round without windows.
pub async fn windows_reached(
    app: &App,
    actor: &Actor,
    slug: &str,
    milliseconds: i64,
) -> Result<Option<WindowsReached>> {
    let mut db = app.store.read().await?;
    let contest = lookup::round(&mut db, slug).await?;
    actor.require(Action::RuleIn(contest.id))?;
    reach(&mut db, &contest, Grant::new(None, app.clock.now(), milliseconds)).await
}

async fn reach(db: &mut Db, contest: &Contest, grant: Grant) -> Result<Option<WindowsReached>> {
    if contest.round.rules.window_ms.is_none() || grant.contestant.is_some() || grant.milliseconds <= 0 {
        return Ok(None);
    }
    let mut after = contest.round.clone();
    after.grant(grant, true);
    let starts = db.window_starts(contest.id).await?;
    let mut reached = WindowsReached::default();
    for entrant in db.entrants(contest.id).await? {
        let Some(start @ Some(_)) = starts.get(&entrant.user_id) else { continue };
        let plays = |round: &Round| grant.at < round.deadline(OwnClock::new(entrant.user_id, *start));
        match (plays(&contest.round), plays(&after)) {
            (true, _) => reached.playing += 1,
            (false, true) => reached.reopened.push(entrant.login),
            (false, false) => reached.finished += 1,
        }
    }
    Ok(Some(reached))
}

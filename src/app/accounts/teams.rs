//! Makes and changes a round's teams.
//!
//! Whoever has seen a team's inputs stays in it, and whoever has played elsewhere stays out. Nobody can then carry answers
//! or spare tries from one row of the board to another.

use crate::app::access::{Action, Actor};
use crate::app::accounts::enrolment;
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::UserId;
use crate::foundation::message::msg;
use crate::foundation::names;
use crate::foundation::text::quote;
use crate::foundation::time::Moment;
use crate::store::contests::Contest;
use crate::store::users::User;
use crate::store::{Db, Transaction};

const MOST_MEMBERS: usize = 100;

/// Makes `members` the whole team, and enrols them. Returns its name as it is stored, and their ids.
pub(in crate::app) async fn set(
    db: &mut Transaction,
    actor: &Actor,
    contest: &Contest,
    name: &str,
    mut members: Vec<User>,
    now: Moment,
) -> Result<(String, Vec<UserId>)> {
    members.sort_by_key(|member| member.id);
    members.dedup_by_key(|member| member.id);
    let name = names::team(name).in_field("team")?;
    if !contest.round.rules.has_teams {
        return Err(Error::conflict(msg!("round-has-no-teams", slug = contest.slug)));
    }
    if members.len() > MOST_MEMBERS {
        return Err(Error::invalid(msg!("team-too-large", team = name, most = MOST_MEMBERS)));
    }
    let team_id = match db.team(contest.id, &name).await? {
        Some(team) => team.id,
        None if members.is_empty() => {
            return Err(Error::not_found(msg!("team-unknown", team = quote(&name))).in_field("team"));
        }
        None => db.add_team(contest, &name).await?,
    };
    let is_among = |people: &[User], one: &User| people.iter().any(|other| other.id == one.id);
    let before = db.team_members(team_id).await?;
    if let Some(leaver) = before.iter().find(|old| !is_among(&members, old))
        && db.has_played(contest.id, team_id).await?
    {
        return Err(Error::conflict(msg!("team-keeps-members", login = leaver.login, team = name)));
    }
    for joiner in members.iter().filter(|new| !is_among(&before, new)) {
        require_free(db, actor, contest, joiner, now).await?;
    }
    let ids: Vec<_> = members.iter().map(|member| member.id).collect();
    enrolment::enroll(db, contest.id, &ids, now).await?;
    db.set_team_members(contest.id, team_id, &ids).await?;
    Ok((name, ids))
}

async fn require_free(db: &mut Db, actor: &Actor, contest: &Contest, joiner: &User, now: Moment) -> Result<()> {
    let extra_time = contest.round.extra_time();
    let has_extra_time = |entrant| extra_time.total(Some(entrant)) != extra_time.total(None);
    let refusal = match db.entry(contest.id, joiner.id).await? {
        _ if contest.round.is_over(now) => msg!("team-round-is-over"),
        None if db.has_played(contest.id, joiner.id).await? => msg!("team-joiner-has-played"),
        None => return actor.require(Action::Enroll),
        Some(entry) if entry.is_struck => msg!("team-joiner-is-struck"),
        Some(entry) if db.has_played(contest.id, entry.user_id).await? => msg!("team-joiner-has-played"),
        Some(entry) if entry.is_unofficial || has_extra_time(entry.user_id) => msg!("team-joiner-is-special"),
        Some(_) => return Ok(()),
    };
    Err(Error::conflict(refusal.with("login", &joiner.login)))
}

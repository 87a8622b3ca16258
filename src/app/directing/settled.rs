//! The rules of a round that cannot change any more, because people have played by them.

use std::collections::HashMap;

use crate::contest::{OwnClock, Round, Rules};
use crate::foundation::error::{Error, Refusals, Result};
use crate::foundation::ids::UserId;
use crate::foundation::message::msg;
use crate::foundation::time::Moment;

/// Whether every problem that has opened is still there. An early window would miss one that is added.
pub(super) fn keeps_open_problems(old: &Rules, new: &Rules, now: Moment) -> bool {
    let stays = |slug: &String| new.problems.contains(slug) || old.opens.get(slug).is_some_and(|&at| now < at);
    old.problems == new.problems || (new.window_ms.is_none() && old.problems.iter().all(stays))
}

/// In a round that is being played, a problem that has opened keeps its start, and no other opens in the past.
pub(super) fn settle_opening_times(old: &Rules, new: &mut Rules, now: Moment) -> Result<()> {
    for slug in &new.problems {
        let is_known = old.problems.contains(slug);
        let asked = new.opens.get(slug).copied();
        let settled = match old.opens.get(slug).copied() {
            Some(later) if now < later => Some(asked.unwrap_or(now).max(now)),
            // A file that added it at once may be applied again, with a time that had passed then.
            Some(at) if asked.is_none_or(|asked| asked <= at) => Some(at),
            None if is_known && asked.is_none() => None,
            _ if is_known => return Err(Error::conflict(msg!("opens-settled", problem = slug)).in_field("opens")),
            // Homework has no ranking for a start to count in.
            _ if new.is_homework() => asked,
            _ => Some(asked.unwrap_or(now).max(now)),
        };
        new.opens.extend(settled.map(|at| (slug.clone(), at)));
    }
    Ok(())
}

/// A typo in the window must not end a sitting on the spot, nor let those back in who have finished and left the hall.
pub(super) fn check_change_of_window(
    before: &Round,
    after: &Round,
    starts: HashMap<UserId, Option<Moment>>,
    now: Moment,
) -> Result<()> {
    let own_clocks =
        starts.into_iter().filter(|(_, start)| start.is_some()).map(|(user_id, start)| OwnClock::new(user_id, start));
    let count = own_clocks.filter(|&own_clock| before.phase(own_clock, now) != after.phase(own_clock, now)).count();
    if count > 0 && before.rules.window_ms != after.rules.window_ms {
        return Err(Error::conflict(msg!("contest-window-upsets", count = count)).in_field("window"));
    }
    Ok(())
}

/// Once an input has been taken, what it was taken from has to stay.
pub(super) fn check_change_after_play(old: &Rules, new: &Rules, first_played: Moment, now: Moment) -> Result<()> {
    let problems_stay =
        if new.window_ms.is_none() { msg!("homework-problems-stay") } else { msg!("contest-problems-fixed") };
    let drops_late_work = old.late.is_some() && new.late.is_none() && new.start + new.duration_ms <= now;
    let checks = [
        ("problems", !keeps_open_problems(old, new, now), problems_stay),
        (
            "inputs",
            (old.has_personal_inputs, old.keeps_inputs) != (new.has_personal_inputs, new.keeps_inputs),
            msg!("round-rule-settled"),
        ),
        ("one_verdict", old.has_one_verdict != new.has_one_verdict, msg!("round-rule-settled")),
        ("window", old.window_ms.is_some() != new.window_ms.is_some(), msg!("contest-window-fixed")),
        ("start", new.start > first_played, msg!("contest-start-fixed", first = first_played)),
        ("late", drops_late_work, msg!("homework-late-stays")),
    ];
    let mut refusals = Refusals::default();
    for (field, _, cause) in checks.into_iter().filter(|(_, is_broken, _)| *is_broken) {
        refusals.add(Error::conflict(cause).in_field(field));
    }
    refusals.finish()
}

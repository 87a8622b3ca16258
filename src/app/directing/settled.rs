//! The rules of a round that cannot change any more, because people have played by them.

use std::collections::HashMap;

use crate::contest::{OwnClock, Round, Rules};
use crate::foundation::error::{Error, Refusals, Result};
use crate::foundation::ids::UserId;
use crate::foundation::message::msg;
use crate::foundation::time::Moment;

pub(super) fn only_adds_problems(old: &Rules, new: &Rules) -> bool {
    new.is_homework() && old.problems.iter().all(|slug| new.problems.contains(slug))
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
    let problems_stay = if new.is_homework() { msg!("homework-problems-stay") } else { msg!("contest-problems-fixed") };
    let drops_late_work = old.late.is_some() && new.late.is_none() && new.start + new.duration_ms <= now;
    let checks = [
        ("problems", old.problems != new.problems && !only_adds_problems(old, new), problems_stay),
        ("inputs", old.has_personal_inputs != new.has_personal_inputs, msg!("round-rule-settled")),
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

//! Extra time, kept as the list of what was granted and taken back.
//!
//! No deadline or timer is ever edited. Each is worked out from the grants that still stand, so
//! taking a grant back leaves everything as if it had never been made.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::OwnClock;
use crate::foundation::ids::UserId;
use crate::foundation::time::Moment;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Grant {
    /// `None` stands for everyone.
    pub contestant: Option<UserId>,
    pub at: Moment,
    /// A negative length takes back the latest grants to the same contestant, or to everyone.
    pub milliseconds: i64,
    /// Whether it opens an attempt again that has just run out. Every grant did that was stored without this.
    #[serde(default = "always")]
    reopens: bool,
}

fn always() -> bool {
    true
}

impl Grant {
    /// Time for everyone makes up for an outage, in which timers ran out. Time for one contestant forgives no penalty.
    pub fn new(contestant: Option<UserId>, at: Moment, milliseconds: i64) -> Self {
        Self { contestant, at, milliseconds, reopens: contestant.is_none() }
    }
}

/// The grants of one round, in the order in which they were made.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ExtraTime(Vec<Grant>);

/// All that decides when an attempt runs out.
#[derive(Clone, Copy, Debug)]
pub struct AttemptTimes {
    pub contestant: UserId,
    pub window_started_at: Option<Moment>,
    pub started_at: Moment,
    /// The end of its timer, without any extra time.
    pub timer_ends_at: Option<Moment>,
    /// How many grants had been made when it began. They are counted, as the clock may step.
    pub grants_before: usize,
    pub successor: Option<Successor>,
}

/// The same contestant's next attempt at the same test.
#[derive(Clone, Copy, Debug)]
pub struct Successor {
    pub started_at: Moment,
    pub grants_before: usize,
}

impl AttemptTimes {
    pub fn own_clock(&self) -> OwnClock {
        OwnClock::new(self.contestant, self.window_started_at)
    }
}

impl ExtraTime {
    pub fn grant_count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn record(&mut self, grant: Grant) {
        self.0.push(grant);
    }

    /// Attempts know grants by their positions, so those of the contestant stay, with no length.
    pub(super) fn forget(&mut self, contestant: UserId) {
        for grant in self.0.iter_mut().filter(|grant| grant.contestant == Some(contestant)) {
            grant.milliseconds = 0;
        }
    }

    /// What stands for this contestant alone, or for everyone if there is none.
    pub fn total(&self, contestant: Option<UserId>) -> i64 {
        self.0.iter().filter(|grant| grant.contestant == contestant).map(|grant| grant.milliseconds).sum()
    }

    /// Those who have been given time of their own.
    pub fn contestants(&self) -> BTreeSet<UserId> {
        self.0.iter().filter_map(|grant| grant.contestant).collect()
    }

    /// The most that any one contestant has beyond what everyone has.
    pub(super) fn longest_personal(&self) -> i64 {
        let mut totals = HashMap::<UserId, i64>::new();
        for grant in &self.0 {
            if let Some(contestant) = grant.contestant {
                *totals.entry(contestant).or_default() += grant.milliseconds;
            }
        }
        totals.into_values().max().unwrap_or(0)
    }

    /// A grant lengthens the timer of a contestant's latest attempt.
    pub(super) fn timer_end(&self, attempt: &AttemptTimes) -> Option<Moment> {
        let mut end = attempt.timer_ends_at?;
        let grants_while_latest =
            attempt.grants_before..attempt.successor.map_or(usize::MAX, |next| next.grants_before);
        for (position, grant) in self.standing(attempt.contestant) {
            let lengthened = end + grant.milliseconds;
            if grants_while_latest.contains(&position) && grant.at < if grant.reopens { lengthened } else { end } {
                end = lengthened;
            }
        }
        Some(end)
    }

    /// A contestant's own extra time always counts. Time for everyone makes up for something that has just happened,
    /// so it lengthens only the windows that were open then, or that it opens again.
    pub(super) fn window_end(&self, contestant: UserId, started_at: Moment, length_ms: i64) -> Moment {
        let mut end = started_at + length_ms + self.total(Some(contestant));
        for (_, grant) in self.standing(contestant) {
            let lengthened = end + grant.milliseconds;
            if grant.contestant.is_none() && (started_at..lengthened).contains(&grant.at) {
                end = lengthened;
            }
        }
        end
    }

    /// The grants that reach a contestant, each with its position and less what was taken back of it.
    fn standing(&self, contestant: UserId) -> Vec<(usize, Grant)> {
        let mut standing: Vec<(usize, Grant)> = Vec::new();
        for (position, &grant) in self.0.iter().enumerate() {
            if grant.contestant.is_some_and(|other| other != contestant) {
                continue;
            }
            if grant.milliseconds > 0 {
                standing.push((position, grant));
                continue;
            }
            let mut to_take_back = -grant.milliseconds;
            let to_the_same = standing.iter_mut().filter(|(_, earlier)| earlier.contestant == grant.contestant);
            for (_, earlier) in to_the_same.rev() {
                let taken = to_take_back.min(earlier.milliseconds);
                earlier.milliseconds -= taken;
                to_take_back -= taken;
            }
        }
        standing
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::examples::at;
    use crate::foundation::time::MINUTE;

    const ALL: Option<UserId> = None;
    const ADA: Option<UserId> = Some(UserId(1));
    const BOB: Option<UserId> = Some(UserId(2));

    /// When, to whom, and how many minutes.
    type Written = (&'static str, Option<UserId>, i64);

    fn granted(grants: &[Written]) -> ExtraTime {
        let grant = |&(time, contestant, minutes): &Written| Grant::new(contestant, at(time), minutes * MINUTE);
        ExtraTime(grants.iter().map(grant).collect())
    }

    /// Ada takes an input at 10:00, with a timer of six minutes.
    fn attempt() -> AttemptTimes {
        AttemptTimes {
            contestant: UserId(1),
            window_started_at: None,
            started_at: at("10:00"),
            timer_ends_at: Some(at("10:06")),
            grants_before: 0,
            successor: None,
        }
    }

    #[test]
    fn a_timer_follows_the_grants_that_stand() {
        let table: &[(&[Written], &str)] = &[
            (&[], "10:06"),
            (&[("10:03", ALL, 10)], "10:16"),
            (&[("10:03", BOB, 10)], "10:06"),
            (&[("10:08", ALL, 10)], "10:16"),
            (&[("10:08", ADA, 10)], "10:06"),
            (&[("10:16", ALL, 10)], "10:06"),
            (&[("10:08", ALL, 10), ("10:09", ALL, -10)], "10:06"),
            (&[("10:08", ALL, 10), ("10:09", ALL, -4)], "10:12"),
            (&[("10:08", ALL, 10), ("10:09", ALL, -9)], "10:06"),
            (&[("10:01", ALL, 5), ("10:02", ADA, 7), ("10:03", ALL, -5)], "10:13"),
            (&[("10:01", ALL, 5), ("10:02", ALL, 7), ("10:03", ALL, -9)], "10:09"),
            (&[("10:08", ALL, 10), ("10:20", ALL, 5)], "10:21"),
        ];
        for (grants, end) in table {
            assert_eq!(granted(grants).timer_end(&attempt()), Some(at(end)), "{grants:?}");
        }
    }

    #[test]
    fn a_grant_reaches_only_the_attempt_that_was_the_latest() {
        let extra_time = granted(&[("10:00", ALL, 5), ("10:08", ALL, 10)]);
        let begun_between = AttemptTimes { grants_before: 1, ..attempt() };
        assert_eq!(extra_time.timer_end(&begun_between), Some(at("10:16")));

        let successor = Successor { started_at: at("10:07"), grants_before: 1 };
        let replaced = AttemptTimes { successor: Some(successor), ..begun_between };
        assert_eq!(extra_time.timer_end(&replaced), Some(at("10:06")));
    }

    #[test]
    fn totals_are_kept_apart() {
        let extra_time = granted(&[("10:00", ALL, 5), ("10:00", ADA, 30), ("10:00", BOB, 20), ("10:00", ADA, -15)]);
        assert_eq!(extra_time.total(ALL), 5 * MINUTE);
        assert_eq!(extra_time.total(ADA), 15 * MINUTE);
        assert_eq!(extra_time.longest_personal(), 20 * MINUTE);
    }
}

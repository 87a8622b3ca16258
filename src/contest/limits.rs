//! How often a contestant may send an answer to one test: the rules `attempts` and `cooldown`.

use super::tries::Played;
use super::{Feedback, Rules};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::message::msg;
use crate::foundation::time::Moment;

/// A graded upload that was not struck. Under `one_verdict` it is a whole hand-in.
#[derive(Clone, Copy, Debug)]
pub struct SpentTry {
    pub received_at: Moment,
    pub is_accepted: bool,
}

/// What the limits leave one contestant for one test. The default has no limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowance {
    /// `None` if there is no limit.
    pub tries_left: Option<usize>,
    /// Set while a cooldown runs and there is a try left to wait for.
    pub waits_until: Option<Moment>,
}

/// The tries that some attempts have spent. Joined ones are [joined](super::tries::join) first.
pub fn spent<'a>(played: impl IntoIterator<Item = &'a Played>) -> Vec<SpentTry> {
    let uploads = played.into_iter().filter_map(|one| one.upload).filter(|upload| !upload.is_struck);
    uploads
        .map(|upload| SpentTry { received_at: upload.received_at, is_accepted: upload.credit.is_accepted() })
        .collect()
}

impl Allowance {
    pub fn new(rules: &Rules, spent: &[SpentTry], now: Moment) -> Self {
        let tries_left = rules.attempts.map(|most| most.saturating_sub(spent.len()));
        let starts_cooldown = |one: &&SpentTry| !one.is_accepted || rules.cools_down_always();
        let last_start = spent.iter().filter(starts_cooldown).map(|one| one.received_at).max();
        let cooldown_end = last_start.zip(rules.cooldown_ms).map(|(start, length)| start + length);
        Self { tries_left, waits_until: cooldown_end.filter(|&end| now < end && tries_left != Some(0)) }
    }

    pub fn allows_a_try(&self) -> bool {
        self.tries_left != Some(0) && self.waits_until.is_none()
    }

    /// Fails with the reason why there can be no try at `now`.
    pub fn require_a_try(&self, now: Moment) -> Result<()> {
        if self.tries_left == Some(0) {
            return Err(Error::forbidden(msg!("tries-spent")));
        }
        let Some(end) = self.waits_until else { return Ok(()) };
        let retry_seconds = (end.0 - now.0).unsigned_abs().div_ceil(1000);
        Err(Error::new(Kind::TooOften { retry_seconds }, msg!("cooling-down", seconds = retry_seconds, until = end)))
    }
}

impl Rules {
    /// Where verdicts are kept back, a wait after wrong uploads alone would show it.
    pub fn cools_down_always(&self) -> bool {
        self.feedback == Feedback::None
    }

    /// Whether a contestant may not know the verdict on one file, nor that it has changed.
    pub fn keeps_single_verdicts(&self, has_runs: bool) -> bool {
        self.feedback == Feedback::None || self.has_one_verdict || (has_runs && !self.draws_anew())
    }

    pub fn limits_tries(&self) -> bool {
        self.attempts.is_some() || self.cooldown_ms.is_some()
    }

    /// How many wrong answers to one test fit into the round, if the rules limit that.
    pub fn most_tries(&self) -> Option<usize> {
        let fitting = |cooldown: i64| self.duration_ms.unsigned_abs().div_ceil(cooldown.unsigned_abs()) as usize;
        self.attempts.into_iter().chain(self.cooldown_ms.map(fitting)).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::examples::{at, rules};
    use crate::foundation::time::MINUTE;

    /// A try is written as `10:05+` if it was accepted, and as `10:05-` if not.
    fn spent(written: &str) -> Vec<SpentTry> {
        let read = |one: &str| SpentTry { received_at: at(&one[..5]), is_accepted: one.ends_with('+') };
        written.split_whitespace().map(read).collect()
    }

    fn limited() -> Rules {
        Rules { attempts: Some(3), cooldown_ms: Some(5 * MINUTE), ..rules() }
    }

    #[test]
    fn tries_are_counted_and_a_wrong_one_starts_a_cooldown() {
        let unlimited = rules();
        let limited = limited();
        let blind = Rules { feedback: Feedback::None, ..limited.clone() };
        let table = [
            (&unlimited, "10:01- 10:02-", "10:02", None, None),
            (&limited, "", "10:00", Some(3), None),
            (&limited, "10:01-", "10:05", Some(2), Some("10:06")),
            (&limited, "10:01-", "10:06", Some(2), None),
            (&limited, "10:01+", "10:02", Some(2), None),
            (&limited, "10:01- 10:10-", "10:11", Some(1), Some("10:15")),
            (&limited, "10:01- 10:10- 10:20-", "10:21", Some(0), None),
            (&limited, "10:01- 10:10- 10:20- 10:30-", "11:00", Some(0), None),
            (&blind, "10:01+", "10:02", Some(2), Some("10:06")),
            (&blind, "10:01-", "10:02", Some(2), Some("10:06")),
        ];
        for (rules, written, now, tries_left, until) in table {
            let expected = Allowance { tries_left, waits_until: until.map(at) };
            assert_eq!(Allowance::new(rules, &spent(written), at(now)), expected, "{written} at {now}");
        }
    }

    #[test]
    fn a_refusal_rounds_the_wait_up() {
        let now = at("10:06") + -1001;
        let refusal = Allowance::new(&limited(), &spent("10:01-"), now).require_a_try(now).unwrap_err();
        assert_eq!(refusal.kind, Kind::TooOften { retry_seconds: 2 });
    }

    #[test]
    fn the_tighter_limit_bounds_the_tries() {
        for (attempts, minutes, most) in [
            (None, None, None),
            (Some(3), None, Some(3)),
            (None, Some(60), Some(2)),
            (None, Some(59), Some(3)),
            (Some(3), Some(120), Some(1)),
        ] {
            let rules = Rules { attempts, cooldown_ms: minutes.map(|minutes| minutes * MINUTE), ..rules() };
            assert_eq!(rules.most_tries(), most, "{attempts:?} and {minutes:?}");
        }
    }
}

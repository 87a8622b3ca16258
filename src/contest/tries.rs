//! From the attempts as they are stored to the tries that count, each at the moment that it counts.

use std::collections::HashMap;

use super::{AttemptTimes, Round};
use crate::foundation::ids::{TestId, UserId};
use crate::foundation::time::Moment;
use crate::scoring::Credit;
use crate::scoring::Scheme;
use crate::scoring::ranking::{Ending, Try};

/// An attempt that is not void.
#[derive(Clone, Copy)]
pub struct Played {
    pub test: TestId,
    /// Attempts at joined tests that were taken together share it.
    pub number: i64,
    pub times: AttemptTimes,
    /// The graded upload that ended it.
    pub upload: Option<PlayedUpload>,
    /// An answer to it is with the checker, so it cannot run out.
    pub is_waiting: bool,
}

#[derive(Clone, Copy)]
pub struct PlayedUpload {
    pub received_at: Moment,
    pub credit: Credit,
    /// Its attempt then counts neither as right nor as wrong.
    pub is_struck: bool,
}

#[derive(Default)]
pub struct Tries {
    pub ended: Vec<Try>,
    /// When the next open attempt runs out, which changes the standings without any upload.
    pub next_expiry: Option<Moment>,
}

/// Puts one attempt in the place of those at joined tests that were taken together. It is right only if all of their
/// answers are, and struck if any is.
pub fn join<'a>(schemes: &[Scheme], played: impl Iterator<Item = &'a Played> + Clone) -> Vec<Played> {
    let key_of = |one: &Played| {
        let lead = schemes.iter().find_map(|scheme| scheme.lead_of(one.test))?;
        Some(((one.times.contestant, lead.test, one.number), lead.among))
    };
    let mut uploads = HashMap::<_, Vec<PlayedUpload>>::new();
    for one in played.clone() {
        if let Some((key, _)) = key_of(one) {
            uploads.entry(key).or_default().extend(one.upload);
        }
    }
    let joined = |one: &Played| {
        let Some((key @ (_, lead, _), tests)) = key_of(one) else { return Some(*one) };
        let Some(upload) = one.upload else { return (one.test == lead).then_some(*one) };
        let all = Some(&uploads[&key]).filter(|all| one.test == lead && all.len() == tests)?;
        let credit = if all.iter().all(|file| file.credit == Credit::Full) { Credit::Full } else { Credit::Nothing };
        let is_struck = all.iter().any(|file| file.is_struck);
        Some(Played { upload: Some(PlayedUpload { credit, is_struck, ..upload }), ..*one })
    };
    played.filter_map(joined).collect()
}

/// `played` has the attempts without an upload first, and the rest in the order of their uploads.
///
/// The system's clock may step back. An upload therefore counts no earlier than its attempt began,
/// and no earlier than its sender's upload before it.
pub fn count<'a>(round: &Round, played: impl IntoIterator<Item = &'a Played>, now: Moment) -> Tries {
    let mut tries = Tries::default();
    let last_freeze = round.last_windows_freeze_at();
    let mut latest_uploads = HashMap::<UserId, Moment>::new();
    for Played { test, times, upload, is_waiting, .. } in played {
        let (at, ending) = match upload {
            Some(upload) if upload.is_struck => continue,
            Some(upload) => {
                let latest = latest_uploads.entry(times.contestant).or_insert(round.rules.start);
                *latest = upload.received_at.max(times.started_at).max(*latest);
                (*latest, Ending::Graded(upload.credit))
            }
            None if *is_waiting => continue,
            None if round.has_run_out(times, now) => (round.attempt_expires_at(times), Ending::RanOut),
            None => {
                let expiry = round.attempt_expires_at(times);
                tries.next_expiry = Some(tries.next_expiry.map_or(expiry, |next| next.min(expiry)));
                continue;
            }
        };
        let late_credit = round.late_credit(times.contestant, at);
        let is_in_last_freeze = last_freeze.is_some_and(|freeze| at >= freeze);
        let at = round.as_if_started_together(times.own_clock(), at);
        tries.ended.push(Try { contestant: times.contestant, test: *test, at, ending, late_credit, is_in_last_freeze });
    }
    tries
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::Successor;
    use crate::contest::examples::{at, rules};
    use crate::foundation::time::MINUTE;

    fn played(started: &str, received: Option<&str>) -> Played {
        let times = AttemptTimes {
            contestant: UserId(1),
            window_started_at: None,
            started_at: at(started),
            timer_ends_at: Some(at(started) + 6 * MINUTE),
            grants_before: 0,
            successor: None,
        };
        Played {
            number: 1,
            is_waiting: false,
            test: TestId(1),
            times,
            upload: received.map(|time| PlayedUpload { received_at: at(time), credit: Credit::Full, is_struck: false }),
        }
    }

    fn moments(played: &[Played], now: &str) -> Vec<Moment> {
        count(&Round::new(rules()), played, at(now)).ended.iter().map(|one| one.at).collect()
    }

    #[test]
    fn an_upload_counts_no_earlier_than_its_attempt_or_the_upload_before_it() {
        assert_eq!(moments(&[played("10:05", Some("10:07"))], "11:00"), [at("10:07")]);
        assert_eq!(moments(&[played("10:05", Some("09:06"))], "09:07"), [at("10:05")]);
        let stepped_between = [played("11:28", Some("11:30")), played("10:31", Some("10:32"))];
        assert_eq!(moments(&stepped_between, "10:33"), [at("11:30"), at("11:30")]);
    }

    #[test]
    fn an_attempt_counts_once_it_has_run_out_or_has_a_successor() {
        let open = count(&Round::new(rules()), &[played("10:05", None)], at("10:10"));
        assert!(open.ended.is_empty());
        assert_eq!(open.next_expiry, Some(at("10:11")));
        assert_eq!(moments(&[played("10:05", None)], "10:11"), [at("10:11")]);

        let mut replaced = played("10:05", None);
        replaced.times.successor = Some(Successor { started_at: at("10:20"), grants_before: 0 });
        assert_eq!(moments(&[replaced], "09:21"), [at("10:11")]);
    }
}

//! The rule `one_verdict`: a problem's scored tests are taken together, and their answers are one **sending**.
//!
//! Each file keeps its own verdict in the store, so that staff can see it and a rejudge can change it. All that a
//! contestant is shown, and all that is ranked, comes from the [`Sending`] instead.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::limits::SpentTry;
use crate::foundation::ids::UserId;
use crate::foundation::time::Moment;
use crate::grading::Verdict;

/// The graded files that one contestant sent at one moment for one problem.
#[derive(Clone, Debug)]
pub struct Sending {
    pub contestant: UserId,
    pub window_started_at: Option<Moment>,
    pub problem: String,
    /// The number that the attempts at all of its tests share.
    pub attempt_number: i64,
    pub started_at: Moment,
    pub received_at: Moment,
    /// How many scored tests have no graded file, as when the checker failed on one in a rejudge.
    pub ungraded: i64,
    pub wrong: i64,
    /// Striking any of its files strikes it whole.
    pub is_struck: bool,
}

impl Sending {
    pub fn verdict(&self) -> Verdict {
        if self.ungraded > 0 {
            Verdict::Unjudged
        } else if self.wrong > 0 {
            Verdict::WrongAnswer
        } else {
            Verdict::Accepted
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }

    pub fn as_try(&self) -> SpentTry {
        SpentTry { received_at: self.received_at, is_accepted: self.is_accepted() }
    }
}

/// The sendings that count, in their order.
///
/// An attempt has several only if a rejudge has graded those that the checker had failed on. They were free, so just
/// one counts: the first that is right, or else the first.
pub fn counted(sendings: Vec<Sending>) -> Vec<Sending> {
    let mut counted = Vec::<Sending>::new();
    let mut places = HashMap::new();
    for sending in sendings {
        if sending.is_struck || !sending.verdict().is_graded() {
            continue;
        }
        match places.entry((sending.contestant, sending.problem.clone(), sending.attempt_number)) {
            Entry::Vacant(place) => {
                place.insert(counted.len());
                counted.push(sending);
            }
            Entry::Occupied(place) => {
                let earlier = &mut counted[*place.get()];
                if sending.is_accepted() && !earlier.is_accepted() {
                    *earlier = sending;
                }
            }
        }
    }
    counted
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::examples::at;

    /// It is written as `10:05 1+`: its time, its attempt, and `+` right, `-` wrong, `?` incomplete or `x` struck.
    fn sending(written: &str) -> Sending {
        Sending {
            contestant: UserId(1),
            window_started_at: None,
            problem: "sum".into(),
            attempt_number: written[6..7].parse().unwrap(),
            started_at: at("10:00"),
            received_at: at(&written[..5]),
            ungraded: i64::from(written.ends_with('?')),
            wrong: i64::from(written.ends_with('-')),
            is_struck: written.ends_with('x'),
        }
    }

    #[test]
    fn each_attempt_has_at_most_one_sending_that_counts() {
        let table: &[(&[&str], &[&str])] = &[
            (&["10:01 1-", "10:02 2+"], &["10:01", "10:02"]),
            (&["10:01 1?", "10:02 2x"], &[]),
            (&["10:01 1-", "10:02 1-"], &["10:01"]),
            (&["10:01 1-", "10:02 1+", "10:03 1+"], &["10:02"]),
            (&["10:01 1?", "10:02 1-"], &["10:02"]),
        ];
        for (written, expected) in table {
            let found = counted(written.iter().copied().map(sending).collect());
            let moments: Vec<_> = found.iter().map(|sending| sending.received_at).collect();
            assert_eq!(moments, expected.iter().copied().map(at).collect::<Vec<_>>(), "{written:?}");
        }
    }

    #[test]
    fn an_incomplete_sending_does_not_tell_whether_the_rest_is_right() {
        for wrong in [0, 1] {
            assert_eq!(Sending { wrong, ..sending("10:01 1?") }.verdict(), Verdict::Unjudged);
        }
    }
}

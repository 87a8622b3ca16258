//! Under `one_verdict` a problem is ranked as if it had a single test, and each sending as one upload to that.
//!
//! The ranking then never learns which files were right, so no score, penalty or pending count can show it.

use crate::contest::AttemptTimes;
use crate::contest::sendings::{self, Sending};
use crate::contest::tries::{Played, PlayedUpload};
use crate::scoring::{Credit, Scheme, Scoring};
use crate::store::attempts::PlayLog;
use crate::store::tests::Test;

/// The first scored test of each problem, made worth the whole problem. `tests` are sorted by problem.
pub(in crate::app) fn one_test_per_problem(tests: &[Test]) -> Vec<Test> {
    let stand_in = |of_problem: &[Test]| {
        let first = of_problem.iter().find(|test| test.is_scored())?;
        Some(Test { points: Scheme::new(of_problem).total(), scoring: Scoring::default(), ..first.clone() })
    };
    tests.chunk_by(|a, b| a.slug == b.slug).filter_map(stand_in).collect()
}

/// Keeps the attempts at `stand_ins` that have no upload, and adds one for each sending that counts.
pub(in crate::app) fn play_of_sendings(stand_ins: &[Test], log: &PlayLog, sendings: Vec<Sending>) -> Vec<Played> {
    let is_kept = |one: &&Played| one.upload.is_none() && stand_ins.iter().any(|test| test.id == one.test);
    let mut played: Vec<_> = log.played().filter(is_kept).copied().collect();
    for sending in sendings::counted(sendings) {
        let Some(test) = stand_ins.iter().find(|test| test.slug == sending.problem) else { continue };
        // The timer and the successor matter only to an attempt without an upload.
        let times = AttemptTimes {
            contestant: sending.contestant,
            window_started_at: sending.window_started_at,
            started_at: sending.started_at,
            timer_ends_at: None,
            grants_before: 0,
            successor: None,
        };
        let credit = if sending.is_accepted() { Credit::Full } else { Credit::Nothing };
        let upload = PlayedUpload { received_at: sending.received_at, credit };
        played.push(Played { test: test.id, times, upload: Some(upload) });
    }
    played
}

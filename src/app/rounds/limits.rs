//! Applies the rules in `contest::limits` and `contest::sendings` to one contestant's stored uploads.

use crate::contest::Rules;
use crate::contest::limits::Allowance;
use crate::contest::sendings::{self, Sending};
use crate::foundation::error::Result;
use crate::foundation::time::Moment;
use crate::store::Db;
use crate::store::attempts::Attempt;
use crate::store::tests::Test;

impl Test {
    pub fn is_scored(&self) -> bool {
        !self.is_sample && !self.points.is_zero()
    }
}

impl Rules {
    /// Whether the test is taken, sent and judged together with the other scored tests of its problem.
    pub fn joins(&self, test: &Test) -> bool {
        self.has_one_verdict && test.is_scored()
    }
}

/// What the limits leave an attempt's owner for its test, which is one of the problem `slug`.
pub(in crate::app) async fn allowance(db: &mut Db, attempt: &Attempt, slug: &str, now: Moment) -> Result<Allowance> {
    let rules = &attempt.round.rules;
    if attempt.is_sample || !rules.limits_tries() {
        return Ok(Allowance::default());
    }
    let spent = if attempt.is_joined() {
        let sendings = db.sendings_by(attempt.user_id, attempt.contest_id, slug).await?;
        sendings::counted(sendings).iter().map(Sending::as_try).collect()
    } else {
        db.spent_tries(attempt.user_id, attempt.contest_id, attempt.test_id).await?
    };
    Ok(Allowance::new(rules, &spent, now))
}

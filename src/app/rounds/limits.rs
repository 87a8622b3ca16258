//! Applies the rules in `contest::limits` and `contest::sendings` to one contestant's stored uploads.

use crate::contest::limits::Allowance;
use crate::contest::sendings::{self, Sending};
use crate::foundation::error::Result;
use crate::foundation::time::Moment;
use crate::store::Db;
use crate::store::attempts::Attempt;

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

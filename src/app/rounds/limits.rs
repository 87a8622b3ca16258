//! Applies the limits on tries to one contestant's stored attempts.

use crate::app::standings;
use crate::contest::limits::{self, Allowance};
use crate::contest::tries;
use crate::foundation::error::Result;
use crate::foundation::time::Moment;
use crate::store::Db;
use crate::store::attempts::Attempt;
use crate::store::tests::Test;

/// What the limits leave an attempt's owner for its test.
pub(in crate::app) async fn allowance(db: &mut Db, attempt: &Attempt, test: &Test, now: Moment) -> Result<Allowance> {
    let Attempt { user_id, contest_id, test_id, .. } = *attempt;
    let rules = &attempt.round.rules;
    if attempt.is_sample || !rules.limits_tries() {
        return Ok(Allowance::default());
    }
    let played = if attempt.joint(test).is_some() {
        let tests = db.contest_tests(contest_id).await?;
        let scheme = standings::scheme(rules, tests.iter().filter(|other| other.slug == test.slug));
        let lead = scheme.standing_for(test_id);
        let joined = scheme.tests().filter(|&other| scheme.standing_for(other) == lead);
        let played = db.played_at(user_id, contest_id, &joined.chain([test_id]).collect::<Vec<_>>()).await?;
        tries::join(&[scheme], played.iter())
    } else {
        db.played_at(user_id, contest_id, &[test_id]).await?
    };
    Ok(Allowance::new(rules, &limits::spent(&played), now))
}

//! Applies the limits on tries to one contestant's stored attempts.

use crate::app::standings;
use crate::contest::limits::{self, Allowance};
use crate::contest::tries;
use crate::foundation::error::Result;
use crate::foundation::time::Moment;
use crate::store::Db;
use crate::store::attempts::Attempt;

/// What the limits leave an attempt's owner for its test, which is one of the problem `slug`.
pub(in crate::app) async fn allowance(db: &mut Db, attempt: &Attempt, slug: &str, now: Moment) -> Result<Allowance> {
    let Attempt { user_id, contest_id, test_id, .. } = *attempt;
    let rules = &attempt.round.rules;
    if attempt.is_sample || !rules.limits_tries() {
        return Ok(Allowance::default());
    }
    let played = if attempt.is_joined() {
        let tests = db.contest_tests(contest_id).await?;
        let scheme = standings::scheme(rules, tests.iter().filter(|test| test.slug == slug));
        let played = db.played_at(user_id, contest_id, &scheme.tests().collect::<Vec<_>>()).await?;
        tries::join(&[scheme], played.iter())
    } else {
        db.played_at(user_id, contest_id, &[test_id]).await?
    };
    Ok(Allowance::new(rules, &limits::spent(&played), now))
}

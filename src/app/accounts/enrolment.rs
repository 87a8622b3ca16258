//! Enters people in a contest, whether they are named, listed in a roster or simply all there are.

use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{ContestId, UserId};
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::store::Transaction;
use crate::store::contests::TwinEntry;

/// Returns how many were not enrolled before. Nobody may have one fixed input in two rounds at once, since each round
/// would tell what the other keeps back.
pub(in crate::app) async fn enroll(
    db: &mut Transaction,
    contest_id: ContestId,
    user_ids: &[UserId],
    now: Moment,
) -> Result<u64> {
    if let Some(TwinEntry { login, problem, until }) = db.twin_entry(contest_id, user_ids, now).await? {
        return Err(Error::conflict(msg!("entrant-has-twin", login = login, problem = problem, until = until)));
    }
    db.enroll(contest_id, user_ids).await
}

//! Enters people in a contest, whether they are named, listed in a roster or simply all there are.

use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{ContestId, UserId};
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::store::Db;
use crate::store::Transaction;
use crate::store::contests::TwinEntry;

/// Returns how many were not enrolled before.
pub(in crate::app) async fn enroll(
    db: &mut Transaction,
    contest_id: ContestId,
    user_ids: &[UserId],
    now: Moment,
) -> Result<u64> {
    require_no_twin(db, contest_id, user_ids, now).await?;
    db.enroll(contest_id, user_ids).await
}

/// Nobody may have one fixed input in two rounds at once, since each round would tell what the other keeps back.
pub(in crate::app) async fn require_no_twin(
    db: &mut Db,
    contest_id: ContestId,
    user_ids: &[UserId],
    now: Moment,
) -> Result<()> {
    match db.twin_entry(contest_id, user_ids, now).await? {
        Some(TwinEntry { login, problem, until }) => {
            Err(Error::conflict(msg!("entrant-has-twin", login = login, problem = problem, until = until)))
        }
        None => Ok(()),
    }
}

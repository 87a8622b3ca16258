//! The codes with which people join groups.

use sqlx::FromRow;

use crate::foundation::error::Result;
use crate::foundation::ids::GroupId;
use crate::foundation::time::Moment;
use crate::store::{Db, Transaction};

#[derive(FromRow)]
pub struct Invitation {
    pub group_id: GroupId,
    pub code: String,
    pub expires_at: Moment,
    pub places_left: i64,
}

impl Db {
    /// Those that can still be used.
    pub async fn invitations(&mut self, now: Moment) -> Result<Vec<Invitation>> {
        let sql = "SELECT i.* FROM invitations i JOIN user_groups g ON g.id = group_id
                   WHERE expires_at > ? AND places_left > 0 AND NOT is_archived";
        Ok(sqlx::query_as(sql).bind(now).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    /// It takes the place of the group's other one.
    pub async fn put_invitation(&mut self, invitation: &Invitation) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO invitations (group_id, code, expires_at, places_left) VALUES (?, ?, ?, ?)";
        let query = sqlx::query(sql).bind(invitation.group_id).bind(&invitation.code).bind(invitation.expires_at);
        query.bind(invitation.places_left).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn end_invitation(&mut self, group_id: GroupId) -> Result<()> {
        sqlx::query("DELETE FROM invitations WHERE group_id = ?").bind(group_id).execute(self.connection()).await?;
        Ok(())
    }
}

//! Teams. Each is an entrant of one round, with an account of its own that nobody can log in to.

use sqlx::types::Json;

use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, UserId};
use crate::store::contests::Contest;
use crate::store::users::User;
use crate::store::{Db, Transaction};

impl Db {
    /// By its name, or by the login that lists show for it.
    pub async fn team(&mut self, contest_id: ContestId, name: &str) -> Result<Option<User>> {
        let sql = "SELECT * FROM users WHERE team_in = ?1 AND (team_name = ?2 COLLATE NOCASE OR login = ?2)";
        Ok(sqlx::query_as(sql).bind(contest_id).bind(name).fetch_optional(self.connection()).await?)
    }

    pub async fn has_teams(&mut self, contest_id: ContestId) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM users WHERE team_in = ?)";
        Ok(sqlx::query_scalar(sql).bind(contest_id).fetch_one(self.connection()).await?)
    }

    /// By login.
    pub async fn team_members(&mut self, team_id: UserId) -> Result<Vec<User>> {
        let sql = "SELECT u.* FROM entries JOIN users u ON u.id = user_id WHERE team_id = ? ORDER BY login";
        Ok(sqlx::query_as(sql).bind(team_id).fetch_all(self.connection()).await?)
    }

    /// These accounts, and every team that any of them is in.
    pub async fn with_their_teams(&mut self, user_ids: &[UserId]) -> Result<Vec<UserId>> {
        let sql = "SELECT value FROM json_each(?1)
                   UNION SELECT team_id FROM json_each(?1) CROSS JOIN entries ON user_id = value WHERE team_id IS NOT NULL";
        Ok(sqlx::query_scalar(sql).bind(Json(user_ids)).fetch_all(self.connection()).await?)
    }

    /// Whether an entrant has taken an input, or started a window.
    pub async fn has_played(&mut self, contest_id: ContestId, entrant_id: UserId) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM attempts WHERE user_id = ?2 AND contest_id = ?1)
                       OR EXISTS (SELECT 1 FROM window_starts WHERE user_id = ?2 AND contest_id = ?1)";
        Ok(sqlx::query_scalar(sql).bind(contest_id).bind(entrant_id).fetch_one(self.connection()).await?)
    }
}

impl Transaction {
    /// Its login has a space, as no person's can.
    pub async fn add_team(&mut self, contest: &Contest, name: &str) -> Result<UserId> {
        let sql = "INSERT INTO users (login, name, role, password_hash, is_disabled, team_name, team_in)
                   VALUES (?1 || ' (' || ?2 || ')', '', 'contestant', '', true, ?1, ?3);
                   INSERT INTO entries (contest_id, user_id, is_by_group) VALUES (?3, last_insert_rowid(), true)
                   RETURNING user_id";
        Ok(sqlx::query_scalar(sql).bind(name).bind(&contest.slug).bind(contest.id).fetch_one(self.connection()).await?)
    }

    /// Whoever is left out plays alone. A team that loses its last member goes, unless it has played.
    pub async fn set_team_members(
        &mut self,
        contest_id: ContestId,
        team_id: UserId,
        user_ids: &[UserId],
    ) -> Result<()> {
        let sql = "UPDATE entries SET team_id = NULL WHERE team_id = ?2;
                   UPDATE entries SET team_id = ?2 WHERE contest_id = ?1 AND user_id IN (SELECT value FROM json_each(?3))";
        sqlx::query(sql).bind(contest_id).bind(team_id).bind(Json(user_ids)).execute(self.connection()).await?;
        self.drop_empty_teams().await
    }

    pub(super) async fn drop_empty_teams(&mut self) -> Result<()> {
        let sql = "DELETE FROM users AS team WHERE team_in IS NOT NULL
                       AND NOT EXISTS (SELECT 1 FROM entries WHERE team_id = team.id)
                       AND NOT EXISTS (SELECT 1 FROM attempts WHERE user_id = team.id)";
        sqlx::query(sql).execute(self.connection()).await?;
        Ok(())
    }
}

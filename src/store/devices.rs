//! Which browser or token plays for each entrant, and which were refused.

use std::net::IpAddr;

use sqlx::FromRow;

use super::{Db, Transaction};
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, DeviceId, Digest, UserId};
use crate::foundation::time::Moment;

/// A script could make up any number of browsers.
const MOST_REFUSED_OF_AN_ENTRANT: i64 = 5;

/// The browser or the token that a request comes from.
#[derive(Clone, Copy)]
pub struct Device {
    pub digest: Digest,
    pub is_token: bool,
    pub address: IpAddr,
}

#[derive(Clone, FromRow)]
pub struct PlayingDevice {
    pub digest: Vec<u8>,
    pub is_released: bool,
    pub is_refused: bool,
    pub address: String,
    pub moved_to: Option<String>,
}

#[derive(FromRow)]
pub struct SeenDevice {
    pub id: DeviceId,
    pub login: String,
    pub name: String,
    pub is_token: bool,
    pub address: String,
    pub moved_to: Option<String>,
    pub is_released: bool,
    pub first_at: Moment,
    pub refused_at: Option<Moment>,
    /// Where the entrant's other device is, which plays.
    pub playing_address: Option<String>,
}

impl Db {
    pub async fn playing_device(&mut self, contest_id: ContestId, user_id: UserId) -> Result<Option<PlayingDevice>> {
        let sql = "SELECT *, released_at IS NOT NULL AS is_released, refused_at IS NOT NULL AS is_refused
                   FROM devices WHERE user_id = ? AND contest_id = ? AND plays";
        Ok(sqlx::query_as(sql).bind(user_id).bind(contest_id).fetch_optional(self.connection()).await?)
    }

    /// Those that were refused, released or passed on, from the earliest.
    pub async fn doubted_devices(&mut self, contest_id: ContestId) -> Result<Vec<SeenDevice>> {
        let sql = "SELECT d.*, login, name, released_at IS NOT NULL AS is_released, (
                       SELECT address FROM devices
                       WHERE (user_id, contest_id) = (d.user_id, d.contest_id) AND plays AND id != d.id
                   ) AS playing_address
                   FROM devices d JOIN users u ON u.id = user_id
                   WHERE contest_id = ? AND coalesce(refused_at, released_at, moved_to) IS NOT NULL ORDER BY d.id";
        Ok(sqlx::query_as(sql).bind(contest_id).fetch_all(self.connection()).await?)
    }

    pub async fn refused_device_count(&mut self, contest_id: ContestId) -> Result<i64> {
        let sql = "SELECT count(*) FROM devices WHERE contest_id = ? AND refused_at IS NOT NULL";
        Ok(sqlx::query_scalar(sql).bind(contest_id).fetch_one(self.connection()).await?)
    }

    /// For each browser that plays for several entrants, their logins.
    pub async fn shared_devices(&mut self, contest_id: ContestId) -> Result<Vec<String>> {
        let sql = "SELECT group_concat(login, ', ') FROM devices JOIN users u ON u.id = user_id
                   WHERE contest_id = ? AND plays GROUP BY digest HAVING count(*) > 1";
        Ok(sqlx::query_scalar(sql).bind(contest_id).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    /// Makes it the entrant's device, unless they have another. Returns whether it is theirs.
    pub async fn claim_device(
        &mut self,
        contest_id: ContestId,
        user_id: UserId,
        device: Device,
        now: Moment,
    ) -> Result<bool> {
        if let Some(playing) = self.playing_device(contest_id, user_id).await? {
            return Ok(playing.digest == device.digest);
        }
        let sql = "INSERT INTO devices (contest_id, user_id, digest, is_token, address, first_at, plays)
                   VALUES (?, ?, ?, ?, ?, ?, true)
                   ON CONFLICT DO UPDATE SET plays = true, refused_at = NULL, address = excluded.address";
        let query = sqlx::query(sql).bind(contest_id).bind(user_id).bind(&device.digest[..]).bind(device.is_token);
        query.bind(device.address.to_string()).bind(now).execute(self.connection()).await?;
        Ok(true)
    }

    /// For the device that plays, when it is back in the round's networks or is a token at a new address.
    pub async fn note_admitted_device(&mut self, contest_id: ContestId, user_id: UserId, device: Device) -> Result<()> {
        let sql = "UPDATE devices SET refused_at = NULL, address = iif(refused_at IS NULL, address, ?3),
                       moved_to = coalesce(moved_to, iif(is_token AND refused_at IS NULL, nullif(?3, address), NULL))
                   WHERE contest_id = ?1 AND user_id = ?2 AND plays";
        sqlx::query(sql)
            .bind(contest_id)
            .bind(user_id)
            .bind(device.address.to_string())
            .execute(self.connection())
            .await?;
        Ok(())
    }

    pub async fn note_refused_device(
        &mut self,
        contest_id: ContestId,
        user_id: UserId,
        device: Device,
        now: Moment,
    ) -> Result<()> {
        let sql = "INSERT INTO devices (contest_id, user_id, digest, is_token, address, first_at, refused_at)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6)
                   ON CONFLICT DO UPDATE SET refused_at = coalesce(refused_at, ?6), address = ?5
                   WHERE refused_at IS NULL OR address != ?5;
                   DELETE FROM devices WHERE id IN (
                       SELECT id FROM devices WHERE user_id = ?2 AND contest_id = ?1 AND NOT plays AND released_at IS NULL
                       ORDER BY id DESC LIMIT -1 OFFSET ?7
                   )";
        let query = sqlx::query(sql).bind(contest_id).bind(user_id).bind(&device.digest[..]).bind(device.is_token);
        let query = query.bind(device.address.to_string()).bind(now).bind(MOST_REFUSED_OF_AN_ENTRANT);
        query.execute(self.connection()).await?;
        Ok(())
    }

    /// It takes the place of the entrant's other device. Returns whose it is.
    pub async fn release_device(&mut self, contest_id: ContestId, id: DeviceId, now: Moment) -> Result<Option<UserId>> {
        let sql = "UPDATE devices SET plays = false
                   WHERE contest_id = ?1 AND user_id = (SELECT user_id FROM devices WHERE id = ?2 AND contest_id = ?1);
                   UPDATE devices SET plays = true, released_at = ?3, refused_at = NULL
                   WHERE id = ?2 AND contest_id = ?1 RETURNING user_id";
        Ok(sqlx::query_scalar(sql).bind(contest_id).bind(id).bind(now).fetch_optional(self.connection()).await?)
    }
}

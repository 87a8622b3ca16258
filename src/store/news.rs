//! What a round tells its contestants: announcements, answers and rulings.

use serde::Serialize;
use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use super::Transaction;
use crate::foundation::error::Result;
use crate::foundation::ids::GroupId;
use crate::foundation::ids::{ContestId, NewsId, QuestionId, UserId};
use crate::foundation::message::Message;
use crate::foundation::time::Moment;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, sqlx::Type, utoipa::ToSchema)]
#[sqlx(rename_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum NewsKind {
    Announcement,
    Answer,
    Ruling,
}

#[derive(Clone, FromRow)]
pub struct News {
    pub id: NewsId,
    #[sqlx(flatten)]
    pub notice: Notice,
}

#[derive(Clone, FromRow)]
pub struct Notice {
    pub contest_id: ContestId,
    /// `None` stands for everyone.
    pub user_id: Option<UserId>,
    /// Of everyone, only this group's pupils read it.
    pub group_id: Option<GroupId>,
    pub at: Moment,
    pub kind: NewsKind,
    #[sqlx(json)]
    pub message: Message,
    /// The page that it is about.
    pub link: Option<String>,
    pub question_id: Option<QuestionId>,
    /// It gives nothing away about the problems, so those who have not started may read it.
    pub reaches_waiting: bool,
}

#[derive(FromRow)]
pub struct AddressedNotice {
    pub login: Option<String>,
    #[sqlx(flatten)]
    pub notice: Notice,
}

impl Notice {
    /// A ruling for one contestant reaches them even before they start. One for all waits until they have.
    pub fn ruling(contest_id: ContestId, user_id: Option<UserId>, at: Moment, message: Message) -> Self {
        let reaches_waiting = user_id.is_some();
        Self {
            contest_id,
            user_id,
            at,
            kind: NewsKind::Ruling,
            message,
            group_id: None,
            link: None,
            question_id: None,
            reaches_waiting,
        }
    }

    pub fn about(self, link: String) -> Self {
        Self { link: Some(link), ..self }
    }
}

impl Db {
    /// What one contestant alone was told, or else what everyone was. The latest comes first.
    pub async fn news(&mut self, contest_id: ContestId, user_id: Option<UserId>) -> Result<Vec<News>> {
        let sql = "SELECT * FROM news WHERE user_id IS ? AND contest_id = ? ORDER BY id DESC";
        Ok(sqlx::query_as(sql).bind(user_id).bind(contest_id).fetch_all(self.connection()).await?)
    }

    /// All that anyone was told, in order, each with the login of its one reader or the name of its group.
    pub async fn all_news(&mut self, contest_id: ContestId) -> Result<Vec<AddressedNotice>> {
        let sql = "SELECT news.*, coalesce(login, g.name) AS login
                   FROM news LEFT JOIN users ON users.id = user_id LEFT JOIN user_groups g ON g.id = group_id
                   WHERE contest_id = ? ORDER BY news.id";
        Ok(sqlx::query_as(sql).bind(contest_id).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    pub async fn tell(&mut self, notice: Notice) -> Result<()> {
        sqlx::query(
            "INSERT INTO news (contest_id, user_id, at, kind, message, link, question_id, reaches_waiting, group_id)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )
        .bind(notice.contest_id)
        .bind(notice.user_id)
        .bind(notice.at)
        .bind(notice.kind)
        .bind(Json(notice.message))
        .bind(notice.link)
        .bind(notice.question_id)
        .bind(notice.reaches_waiting)
        .bind(notice.group_id)
        .execute(self.connection())
        .await?;
        Ok(())
    }

    /// Tells each of these contestants alone.
    pub async fn tell_each(&mut self, notice: Notice, user_ids: &[UserId]) -> Result<()> {
        let sql = "INSERT INTO news (contest_id, user_id, at, kind, message, link, reaches_waiting)
                   SELECT ?, value, ?, ?, ?, ?, ? FROM json_each(?)";
        let query =
            sqlx::query(sql).bind(notice.contest_id).bind(notice.at).bind(notice.kind).bind(Json(notice.message));
        query.bind(notice.link).bind(notice.reaches_waiting).bind(Json(user_ids)).execute(self.connection()).await?;
        Ok(())
    }

    /// Returns what it said, if there was such an announcement.
    pub async fn withdraw_announcement(&mut self, contest_id: ContestId, id: NewsId) -> Result<Option<Notice>> {
        let sql = "DELETE FROM news WHERE id = ? AND contest_id = ? AND kind = 'announcement' RETURNING *";
        Ok(sqlx::query_as(sql).bind(id).bind(contest_id).fetch_optional(self.connection()).await?)
    }
}

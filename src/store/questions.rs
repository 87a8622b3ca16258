//! What contestants ask during a round, and what they are answered.

use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use super::Transaction;
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, QuestionId, UserId};
use crate::foundation::message::Message;
use crate::foundation::time::Moment;

#[derive(FromRow)]
pub struct Question {
    pub id: QuestionId,
    pub user_id: UserId,
    pub login: String,
    pub name: String,
    /// The slug of the problem that it is about, if any.
    pub problem: Option<String>,
    pub text: String,
    pub asked_at: Moment,
    #[sqlx(json(nullable))]
    pub answer: Option<Message>,
    /// Everyone was given the answer, with the question.
    pub is_for_all: bool,
}

pub struct NewQuestion {
    pub contest_id: ContestId,
    pub user_id: UserId,
    pub problem: Option<String>,
    pub text: String,
    pub asked_at: Moment,
}

impl Db {
    pub async fn question(&mut self, contest_id: ContestId, id: QuestionId) -> Result<Option<Question>> {
        let query =
            sqlx::query_as("SELECT * FROM asked_questions WHERE id = ? AND contest_id = ?").bind(id).bind(contest_id);
        Ok(query.fetch_optional(self.connection()).await?)
    }

    /// The latest comes first.
    pub async fn questions_of(&mut self, contest_id: ContestId, user_id: UserId) -> Result<Vec<Question>> {
        let query =
            sqlx::query_as("SELECT * FROM asked_questions WHERE user_id = ? AND +contest_id = ? ORDER BY id DESC");
        Ok(query.bind(user_id).bind(contest_id).fetch_all(self.connection()).await?)
    }

    /// The latest comes first.
    pub async fn questions_answered_for_all(&mut self, contest_id: ContestId) -> Result<Vec<Question>> {
        let query = sqlx::query_as(
            "SELECT * FROM asked_questions WHERE id IN (SELECT question_id FROM news WHERE user_id IS NULL
             AND contest_id = ?) ORDER BY id DESC",
        );
        Ok(query.bind(contest_id).fetch_all(self.connection()).await?)
    }

    /// The unanswered come first, from the oldest, and then the others from the latest.
    pub async fn questions(&mut self, contest_id: ContestId, skipped: i64, most: i64) -> Result<Vec<Question>> {
        let query = sqlx::query_as(
            "SELECT * FROM asked_questions WHERE contest_id = ?
             ORDER BY answer IS NOT NULL, iif(answer IS NULL, id, -id) LIMIT ? OFFSET ?",
        );
        Ok(query.bind(contest_id).bind(most).bind(skipped).fetch_all(self.connection()).await?)
    }

    pub async fn unanswered_count(&mut self, contest_id: ContestId) -> Result<i64> {
        let sql = "SELECT count(*) FROM questions WHERE contest_id = ? AND answer IS NULL";
        Ok(sqlx::query_scalar(sql).bind(contest_id).fetch_one(self.connection()).await?)
    }
}

impl Transaction {
    pub async fn add_question(&mut self, new: &NewQuestion) -> Result<QuestionId> {
        let id = sqlx::query_scalar(
            "INSERT INTO questions (contest_id, user_id, problem, text, asked_at) VALUES (?, ?, ?, ?, ?) RETURNING id",
        )
        .bind(new.contest_id)
        .bind(new.user_id)
        .bind(&new.problem)
        .bind(&new.text)
        .bind(new.asked_at)
        .fetch_one(self.connection())
        .await?;
        Ok(id)
    }

    /// The news of an earlier answer goes with that answer.
    pub async fn set_answer(&mut self, id: QuestionId, answer: &Message, is_for_all: bool) -> Result<()> {
        let sql = "UPDATE questions SET answer = ?2, is_for_all = ?3 WHERE id = ?1;
                   DELETE FROM news WHERE question_id = ?1";
        sqlx::query(sql).bind(id).bind(Json(answer)).bind(is_for_all).execute(self.connection()).await?;
        Ok(())
    }
}

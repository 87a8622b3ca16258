//! Asking during a round, and answering.

use super::view::ContestView;
use crate::app::App;
use crate::app::access::{Action, Actor};
use crate::app::audit::{self, in_contest};
use crate::contest::questions::{LONGEST_NOTICE, LONGEST_QUESTION, checked_text, require_room, stock_replies};
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::QuestionId;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::store::news::{NewsKind, Notice};
use crate::store::questions::{NewQuestion, Question};
use crate::store::{PAGE, Transaction};

pub struct Reply {
    pub question_id: QuestionId,
    /// The name of a stock reply. What was typed follows it.
    pub stock: Option<String>,
    pub text: String,
    pub is_for_all: bool,
}

/// One who may not read the problems yet, or any more, can still ask in general.
pub async fn ask(
    app: &App,
    actor: &Actor,
    view: &ContestView,
    problem: Option<&str>,
    typed: &str,
) -> Result<QuestionId> {
    let user_id = view.require_entry(actor)?.user_id;
    if view.rules().is_homework() {
        return Err(Error::forbidden(msg!("question-not-in-homework")));
    }
    if let Some(slug) = problem {
        view.require_reader(actor)?;
        view.require_problem(slug).in_field("problem")?;
    }
    let new = NewQuestion {
        contest_id: view.contest.id,
        user_id,
        problem: problem.map(str::to_owned),
        text: checked_text(typed, LONGEST_QUESTION).in_field("text")?,
        asked_at: view.now,
    };
    app.store.write_together(move |db| Box::pin(insert(db, new))).await
}

/// The actor's own questions, and those that were answered for everyone. The latest comes first.
/// `view` has its news, which says what has reached the actor.
pub async fn seen_by(app: &App, actor: &Actor, view: &ContestView) -> Result<Vec<Question>> {
    let mut db = app.store.read().await?;
    let mut questions = Vec::new();
    if let Some(entry) = view.entry {
        questions = db.questions_of(entry.contest_id, entry.user_id).await?;
        let has_arrived = |id| view.bar.news.iter().any(|item| item.notice.question_id == Some(id));
        for question in questions.iter_mut().filter(|question| question.is_for_all && !has_arrived(question.id)) {
            question.answer = None;
            question.is_for_all = false;
        }
    }
    if view.require_reader(actor).is_ok() {
        let for_all = db.questions_answered_for_all(view.contest.id).await?;
        questions.extend(for_all.into_iter().filter(|question| Some(question.user_id) != view.own_clock.contestant));
    }
    questions.sort_by_key(|question| std::cmp::Reverse(question.id));
    Ok(questions)
}

/// A page of everyone's questions, with the unanswered first. The first page has the number 0.
pub async fn page(app: &App, actor: &Actor, view: &ContestView, page: u32) -> Result<Vec<Question>> {
    actor.require(Action::SeeRoundWork(view.contest.id))?;
    app.store.read().await?.questions(view.contest.id, i64::from(page) * PAGE, PAGE).await
}

pub async fn one(app: &App, actor: &Actor, view: &ContestView, id: QuestionId) -> Result<Question> {
    actor.require(Action::SeeRoundWork(view.contest.id))?;
    let question = app.store.read().await?.question(view.contest.id, id).await?;
    question.ok_or_else(|| Error::not_found(msg!("question-unknown")))
}

/// A second answer takes the place of the first.
pub async fn answer(app: &App, actor: &Actor, view: &ContestView, reply: Reply) -> Result<Question> {
    let question = one(app, actor, view, reply.question_id).await?;
    let answer = reply.message().in_field("text")?;
    let mut db = app.store.write().await?;
    db.set_answer(question.id, &answer, reply.is_for_all).await?;

    let reader = Some(question.user_id).filter(|_| !reply.is_for_all);
    let news = match &question.problem {
        Some(problem) => msg!("news-answer-about", problem = problem),
        None => msg!("news-answer"),
    };
    let news = news.with("question", &question.text).with_message("answer", answer.clone());
    let notice = Notice::ruling(view.contest.id, reader, view.now, news);
    // Whoever asks, the answer may be about the problems. Before the round opens, everyone is told alike.
    let reaches_waiting = notice.reaches_waiting || view.now < view.rules().start;
    db.tell(Notice { kind: NewsKind::Answer, question_id: Some(question.id), reaches_waiting, ..notice }).await?;

    let action = if reply.is_for_all { msg!("ruling-answered-all") } else { msg!("ruling-answered") };
    let action = in_contest(view.slug(), action.with("id", question.id).with_message("answer", answer));
    audit::commit_as(app, db, actor, Some(question.user_id), action).await?;
    Ok(question)
}

impl Reply {
    fn message(&self) -> Result<Message> {
        let typed = || checked_text(&self.text, LONGEST_NOTICE);
        let Some(name) = &self.stock else { return typed().map(Message::from) };
        let stock = stock_replies().into_iter().find(|(known, _)| known == name);
        let (_, stock) = stock.ok_or_else(|| Error::invalid(msg!("bad-request", cause = text::quote(name))))?;
        if self.text.trim().is_empty() {
            return Ok(stock);
        }
        Ok(msg!("reply-with-text", text = typed()?).with_message("stock", stock))
    }
}

/// A question that repeats one that still waits is the same question.
async fn insert(db: &mut Transaction, new: NewQuestion) -> Result<QuestionId> {
    let earlier = db.questions_of(new.contest_id, new.user_id).await?;
    let is_twin = |old: &&Question| old.answer.is_none() && old.text == new.text && old.problem == new.problem;
    if let Some(twin) = earlier.iter().find(is_twin) {
        return Ok(twin.id);
    }
    require_room(earlier.iter().map(|question| question.asked_at), new.asked_at)?;
    db.add_question(&new).await
}

//! Repairing a round that has begun. Each repair has a preview, a reason, a line in the audit log and a way back.

use super::repair_changes::{Direction, Request};
use crate::app::App;
use crate::app::access::{Action, Actor};
use crate::app::audit::{self, in_contest};
use crate::app::rounds::view::ContestView;
use crate::app::standings::{Line, RankingInput, Standings};
use crate::contest::questions::{LONGEST_NOTICE, checked_text};
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::{RepairId, UserId};
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::scoring::ranking::Ranking;
use crate::store::Transaction;
use crate::store::news::Notice;
use crate::store::repairs::{Change, Repair};
use crate::store::tests::Test;

pub enum Step {
    Make(Request),
    Undo(RepairId),
}

/// What a step would do to the true standings.
pub struct Preview {
    pub summary: Message,
    pub consequence: Option<Message>,
    /// Those whose totals change come first, and each kind in the order of the new ranks.
    pub moves: Vec<Move>,
}

pub struct Move {
    pub login: String,
    before: Place,
    after: Place,
}

#[derive(PartialEq)]
struct Place {
    rank: Option<usize>,
    /// Points, or problems solved with minutes.
    total: String,
    award: Option<String>,
}

/// One of the round's tests, beside the problem's own.
pub struct Repairable {
    pub test: Test,
    /// The number of the problem's latest revision, if that has another input.
    pub newer_revision: Option<i64>,
}

/// A step that has been written, and not yet committed.
struct Written {
    change: Change,
    user_id: Option<UserId>,
    direction: Direction,
}

/// The latest comes first.
pub async fn history(app: &App, actor: &Actor, view: &ContestView) -> Result<Vec<Repair>> {
    actor.require(Action::SeeRoundWork(view.contest.id))?;
    app.store.read().await?.repairs(view.contest.id).await
}

pub async fn tests(app: &App, actor: &Actor, view: &ContestView) -> Result<Vec<Repairable>> {
    actor.require(Action::SeeRoundWork(view.contest.id))?;
    let mut tests = Vec::new();
    let all = app.store.contest_tests(view.contest.id).await?;
    for runs in all.chunk_by(|one, next| one.slug == next.slug && one.title() == next.title()) {
        let test = Test { name: runs[0].title().to_owned(), ..runs[0].clone() };
        let newer = app.store.read().await?.revision_with_new_input(test.revision_id).await?;
        tests.push(Repairable { test, newer_revision: newer.map(|(_, number)| number) });
    }
    Ok(tests)
}

/// Takes the step in a transaction that is then dropped, so the preview cannot differ from the repair.
pub async fn preview(app: &App, actor: &Actor, view: &ContestView, step: &Step, reason: &str) -> Result<Preview> {
    require_right(actor, view)?;
    let reason = checked_reason(actor, reason)?;
    // Uploads wait while the write lock is held, so as much as can be is done outside it.
    let before = RankingInput::read(&mut app.store.read().await?, view.contest.clone()).await?;
    let mut db = app.store.write().await?;
    let contest = db.contest_by_id(view.contest.id).await?;
    let before = before.refreshed(&mut db, &contest).await?;
    let written = write(&mut db, actor, view, step, &reason).await?;
    let after = if written.change.changes_play(written.direction) {
        RankingInput::read(&mut db, contest).await?
    } else {
        before.rescored(&mut db).await?
    };
    drop(db);

    let now = view.now;
    app.pools.background.run(move || Ok(written.preview(&before.rank(None, now), &after.rank(None, now)))).await
}

/// Returns what was done.
pub async fn repair(app: &App, actor: &Actor, view: &ContestView, step: &Step, reason: &str) -> Result<Message> {
    require_right(actor, view)?;
    let reason = checked_reason(actor, reason)?;
    let mut db = app.store.write().await?;
    let written = write(&mut db, actor, view, step, &reason).await?;
    let is_secret = db.keeps_single_verdicts(&view.contest).await?;
    db.tell(written.notice(view, &reason, is_secret)).await?;
    let action = in_contest(view.slug(), with_reason(written.summary(), &reason));
    audit::commit_as(app, db, actor, written.user_id, action).await?;
    Ok(written.summary())
}

fn require_right(actor: &Actor, view: &ContestView) -> Result<()> {
    actor.require(Action::RuleIn(view.contest.id))?;
    if view.now < view.rules().start {
        return Err(Error::conflict(msg!("repair-before-start")));
    }
    Ok(())
}

/// The command line may leave it out.
fn checked_reason(actor: &Actor, typed: &str) -> Result<String> {
    if matches!(actor, Actor::Console) && typed.is_empty() {
        return Ok(String::new());
    }
    checked_text(typed, LONGEST_NOTICE).in_field("reason")
}

fn with_reason(what: Message, reason: &str) -> Message {
    if reason.is_empty() { what } else { msg!("change-with-reason", reason = reason).with_message("change", what) }
}

async fn write(db: &mut Transaction, actor: &Actor, view: &ContestView, step: &Step, reason: &str) -> Result<Written> {
    let contest_id = view.contest.id;
    let written = match step {
        Step::Make(request) => {
            let (change, user_id) = request.plan(db, view).await?;
            let id = db.add_repair(contest_id, user_id, view.now, &change, reason).await?;
            change.make(db, contest_id, id, view.now).await?;
            Written { change, user_id, direction: Direction::Make }
        }
        Step::Undo(id) => {
            let repair = to_undo(db.repairs(contest_id).await?, *id)?;
            repair.undo(db, contest_id, view.now).await?;
            Written { change: repair.change, user_id: repair.user_id, direction: Direction::Undo }
        }
    };
    // The newer revision may be hidden data, so a teacher chooses which one is played only for her own problem.
    if let Change::Replace { test: test_id, .. } = &written.change {
        let played = db.contest_tests(contest_id).await?.into_iter().find(|test| test.id == *test_id);
        let problem = db.problem(&played.map(|test| test.slug).unwrap_or_default(), Language::English).await?;
        if !problem.is_some_and(|problem| actor.may_keep(&problem)) {
            actor.require(Action::ReplaceInput)?;
        }
    }
    Ok(written)
}

/// `repairs` has the latest first.
fn to_undo(mut repairs: Vec<Repair>, id: RepairId) -> Result<Repair> {
    repairs.retain(|repair| repair.undone_at.is_none());
    let position = repairs.iter().position(|repair| repair.id == id);
    let position = position.ok_or_else(|| Error::conflict(msg!("repair-not-standing", id = id)))?;
    let repair = repairs.remove(position);
    match repairs[..position].iter().find(|later| later.change.builds_on(&repair.change)) {
        Some(later) => Err(Error::conflict(msg!("repair-undo-later-first", id = later.id))),
        None => Ok(repair),
    }
}

impl Written {
    fn summary(&self) -> Message {
        match self.direction {
            Direction::Make => self.change.summary(),
            Direction::Undo => msg!("change-undone").with_message("change", self.change.summary()),
        }
    }

    fn consequence(&self) -> Option<Message> {
        match (self.direction, &self.change) {
            (Direction::Make, change) => change.consequence(),
            (Direction::Undo, Change::Replace { .. }) => Some(msg!("change-replace-undone-means")),
            (Direction::Undo, Change::Void { sent_with, .. }) if !sent_with.is_empty() => {
                Some(msg!("change-void-undone-means"))
            }
            _ => None,
        }
    }

    fn notice(&self, view: &ContestView, reason: &str, is_secret: bool) -> Notice {
        let notice = |message| Notice::ruling(view.contest.id, self.user_id, view.now, message);
        let mut news = self.summary();
        if let Some(means) = self.consequence() {
            news = msg!("change-with-consequence").with_message("change", news).with_message("means", means);
        }
        let news = with_reason(news, reason);
        let Change::Overrule { name, submission, .. } = &self.change else { return notice(news) };
        // Where the verdict of a single upload is secret, so is which way the jury went.
        let news = if is_secret { msg!("news-overruled", test = name) } else { news };
        notice(news).about(format!("/submissions/{submission}"))
    }

    fn preview(&self, before: &Standings, after: &Standings) -> Preview {
        let to_move = |line: Line<'_>| {
            let old = Place::of(before.line(before.row_of(line.entrant.user_id)?), before);
            let new = Place::of(line, after);
            (old != new).then(|| Move { login: line.entrant.login.clone(), before: old, after: new })
        };
        let mut moves: Vec<_> = after.lines().filter_map(to_move).collect();
        moves.sort_by_key(|moved| !moved.is_rescored());
        Preview { summary: self.summary(), consequence: self.consequence(), moves }
    }
}

impl Place {
    fn of(Line { row, award, .. }: Line<'_>, standings: &Standings) -> Self {
        let total = match standings.rules.ranking {
            Ranking::Points => row.points.to_string(),
            Ranking::Icpc => format!("{} ({}′)", row.solved, row.penalty_minutes),
        };
        Self { rank: row.rank, total, award: award.map(|award| award.name.clone()) }
    }
}

impl Preview {
    pub fn counts(&self) -> Message {
        let totals = self.moves.iter().filter(|moved| moved.is_rescored()).count();
        let ranks = self.moves.iter().filter(|moved| moved.before.rank != moved.after.rank).count();
        msg!("repair-counts", totals = totals, ranks = ranks)
    }
}

impl Move {
    pub fn message(&self) -> Message {
        let Self { login, before, after } = self;
        let rank = from_to(before.rank, after.rank);
        let total = from_to(Some(&before.total), Some(&after.total));
        let message = if before.award.is_some() || after.award.is_some() {
            msg!("repair-move-with-award", award = from_to(before.award.as_ref(), after.award.as_ref()))
        } else {
            msg!("repair-move")
        };
        message.with("login", login).with("rank", rank).with("total", total)
    }

    fn is_rescored(&self) -> bool {
        self.before.total != self.after.total
    }
}

fn from_to<T: PartialEq + ToString>(before: Option<T>, after: Option<T>) -> String {
    let text = |value: &Option<T>| value.as_ref().map_or("–".to_owned(), T::to_string);
    if before == after { text(&after) } else { format!("{} → {}", text(&before), text(&after)) }
}

//! A group's marks. They are the points of each round's standings, unless a teacher has set them by hand.

use std::collections::HashMap;

use crate::app::access::{Actor, not_your_group};
use crate::app::audit::{self, in_contest};
use crate::app::hand_ins::lists;
use crate::app::problems::catalog;
use crate::app::rounds::scoreboard;
use crate::app::rounds::view::{self, ContestView};
use crate::app::standings::{Line, Standings};
use crate::app::{App, lookup};
use crate::contest::{OwnClock, Round};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{ContestId, GroupId, UserId};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::foundation::{names, text};
use crate::scoring::Scheme;
use crate::scoring::ranking::Cell;
use crate::store::Db;
use crate::store::assessments::Assessment;
use crate::store::contests::Contest;
use crate::store::groups::Group;
use crate::store::lists::{Filter, Listed};
use crate::store::users::User;

const LONGEST_TEXT: usize = 2000;

pub struct Gradebook {
    pub group: Group,
    pub assignments: Vec<Assignment>,
    pub rows: Vec<GradeRow>,
}

pub struct Assignment {
    pub contest: Contest,
    /// What there is to win.
    pub total: Points,
}

pub struct GradeRow {
    pub pupil: User,
    /// Set for someone who is in the group no more.
    pub left_at: Option<Moment>,
    /// One for each assignment.
    pub marks: Vec<Mark>,
}

#[derive(Default)]
pub struct Mark {
    /// What the uploads have earned. It is `None` before the start, for someone who is not ranked, and for work
    /// that had closed before they came.
    pub earned: Option<Points>,
    pub is_late: bool,
    pub assessment: Assessment,
}

/// Which cell of which gradebook.
#[derive(Clone, Copy, serde::Deserialize)]
pub struct CellAddress {
    pub group: GroupId,
    pub contest: ContestId,
    pub pupil: UserId,
}

/// One pupil's work on one assignment.
pub struct Work {
    pub group: Group,
    pub contest: Contest,
    pub pupil: User,
    /// The pupil's team, or else the pupil.
    pub entrant_id: UserId,
    pub mark: Mark,
    pub problems: Vec<ProblemWork>,
    /// The pupils before and after them in the gradebook.
    pub neighbours: [Option<User>; 2],
}

pub struct ProblemWork {
    pub slug: String,
    pub title: String,
    pub total: Points,
    pub cell: Cell,
    pub uploads: Vec<Listed>,
}

/// What a teacher has typed about a pupil's work. Without points, the judge's mark stands.
pub struct Remarks {
    pub points: String,
    pub reason: String,
    pub comment: String,
}

impl Mark {
    fn new(round: &Round, standings: Option<&Standings>, pupil: UserId, assessment: Option<Assessment>) -> Self {
        let line = standings.and_then(|standings| Some(standings.line(standings.row_of(pupil)?)));
        let is_theirs =
            |line: &Line<'_>| line.row.has_played() || !round.was_over_before(pupil, line.entrant.joined_at);
        let row = line.filter(is_theirs).map(|line| line.row);
        let is_late = row.is_some_and(|row| row.cells.iter().any(|cell| cell.is_late));
        Self { earned: row.map(|row| row.points), is_late, assessment: assessment.unwrap_or_default() }
    }

    pub fn points(&self) -> Option<Points> {
        self.assessment.points.or(self.earned)
    }

    fn is_blank(&self) -> bool {
        self.points().is_none() && self.assessment.comment.is_empty()
    }

    pub fn is_by_hand(&self) -> bool {
        self.assessment.points.is_some()
    }
}

impl Work {
    pub fn due_at(&self) -> Moment {
        self.contest.round.due_at(OwnClock::of_pupil(self.entrant_id))
    }
    pub fn total(&self) -> Points {
        self.problems.iter().map(|problem| problem.total).sum()
    }
}

impl GradeRow {
    /// What began after they had left is their new teacher's to mark, even if both groups have it.
    pub fn has_part_in(&self, contest: &Contest) -> bool {
        self.left_at.is_none_or(|left_at| contest.round.rules.start <= left_at)
    }
    pub fn total(&self) -> Points {
        self.marks.iter().filter_map(Mark::points).sum()
    }
}

impl Gradebook {
    pub fn has_former_pupils(&self) -> bool {
        self.rows.iter().any(|row| row.left_at.is_some())
    }
    pub fn total(&self) -> Points {
        self.assignments.iter().map(|assignment| assignment.total).sum()
    }
}

pub async fn of_group(app: &App, actor: &Actor, group_id: GroupId) -> Result<Gradebook> {
    let mut db = app.store.read().await?;
    let group = lookup::group(&mut db, actor, group_id).await?;
    let mut rows = blank_rows(&mut db, group_id).await?;
    let contests = db.contests_for(group_id).await?;
    drop(db);

    let mut assignments = Vec::new();
    for contest in contests {
        let standings = standings(app, actor, &contest).await?;
        let assessments = app.store.read().await?.assessments_in(contest.id).await?;
        let mut assessments: HashMap<_, _> = assessments.into_iter().map(|one| (one.user_id, one)).collect();
        for row in &mut rows {
            let mark = Mark::new(&contest.round, standings.as_ref(), row.pupil.id, assessments.remove(&row.pupil.id));
            row.marks.push(if row.has_part_in(&contest) { mark } else { Mark::default() });
        }
        let tests = app.store.contest_tests(contest.id).await?;
        let total = tests.chunk_by(|a, b| a.slug == b.slug).map(|tests| Scheme::new(tests).total()).sum();
        assignments.push(Assignment { contest, total });
    }
    rows.retain(|row| row.left_at.is_none() || !row.marks.iter().all(Mark::is_blank));
    Ok(Gradebook { group, assignments, rows })
}

/// Of a contest that is not theirs, a teacher sees what its board shows.
async fn standings(app: &App, actor: &Actor, contest: &Contest) -> Result<Option<Standings>> {
    let ContestView { audience, now, .. } = view::of(app, actor, contest.clone()).await?;
    let sees_all = actor.teaches_in(contest.id);
    if now < contest.round.rules.start || (contest.round.rules.hides_scoreboard() && !sees_all) {
        return Ok(None);
    }
    let cutoff = audience.cutoff.filter(|_| !sees_all);
    scoreboard::fresh_standings(app, contest.clone(), cutoff).await.map(Some)
}

pub async fn work(app: &App, actor: &Actor, address: CellAddress, language: Language) -> Result<Work> {
    let (group, contest, pupil) = open_cell(app, actor, address).await?;
    let standings = standings(app, actor, &contest).await?;
    let assessments = app.store.read().await?.assessments_of(pupil.id).await?;
    let assessment = assessments.into_iter().find(|one| one.contest_id == contest.id);
    let mark = Mark::new(&contest.round, standings.as_ref(), pupil.id, assessment);
    let row = standings.as_ref().and_then(|standings| standings.row_of(pupil.id));
    let tests = app.store.contest_tests(contest.id).await?;
    let entrant_id = app.store.read().await?.entry(contest.id, pupil.id).await?.map_or(pupil.id, |entry| entry.user_id);
    let theirs = Filter { user_id: Some(entrant_id), contest_id: Some(contest.id), ..Filter::default() };
    let mut uploads = lists::listed_for(app, actor, theirs).await?;
    let mut problems = Vec::new();
    for (index, slug) in contest.round.rules.problems.iter().enumerate() {
        problems.push(ProblemWork {
            slug: slug.clone(),
            title: catalog::stored_problem(app, slug, language).await?.title,
            total: Scheme::new(tests.iter().filter(|test| test.slug == *slug)).total(),
            cell: row.map(|row| row.cells[index].clone()).unwrap_or_default(),
            uploads: uploads.extract_if(.., |upload| upload.slug == *slug).collect(),
        });
    }
    let mut rows = blank_rows(&mut app.store.read().await?, group.id).await?;
    rows.retain(|row| row.has_part_in(&contest));
    let place = rows.iter().position(|row| row.pupil.id == pupil.id).unwrap_or_default();
    let neighbours = [place.checked_sub(1), Some(place + 1)].map(|place| Some(rows.get(place?)?.pupil.clone()));
    Ok(Work { group, contest, pupil, entrant_id, mark, problems, neighbours })
}

pub async fn assess(app: &App, actor: &Actor, address: CellAddress, remarks: &Remarks) -> Result<()> {
    lookup::group_to_change(&mut app.store.read().await?, actor, address.group).await?;
    let (_, contest, pupil) = open_cell(app, actor, address).await?;
    let points = checked_points(&remarks.points)?;
    let reason = checked_text("reason", &remarks.reason)?;
    if points.is_some() && reason.is_empty() {
        return Err(Error::invalid(msg!("mark-needs-reason")).in_field("reason"));
    }
    let comment = checked_text("comment", &remarks.comment)?;
    let mut db = app.store.write().await?;
    let assessment = Assessment { contest_id: contest.id, user_id: pupil.id, points, reason, comment };
    let before = db.assessments_of(pupil.id).await?.into_iter().find(|one| one.contest_id == contest.id);
    let before = before.unwrap_or(Assessment { contest_id: contest.id, user_id: pupil.id, ..Assessment::default() });
    if before == assessment {
        return Ok(());
    }
    db.put_assessment(&assessment).await?;
    if assessment.comment.is_empty() {
        db.drop_nudge(pupil.id, Some(contest.id), None).await?;
    } else if assessment.comment != before.comment {
        db.nudge_about_comment(pupil.id, contest.id).await?;
    }
    // The reason may name the pupil, so it stays out of the log, which outlives an erased account.
    let action = points.map_or(msg!("audit-mark-left"), |points| msg!("audit-mark-set", points = points));
    let [old, new] =
        [before.points, points].map(|points| points.map_or("earned".to_owned(), |points| points.to_string()));
    let action = action.with("values", format!("mark: {old} -> {new}"));
    audit::commit_as(app, db, actor, Some(pupil.id), in_contest(&contest.slug, action)).await
}

async fn open_cell(app: &App, actor: &Actor, address: CellAddress) -> Result<(Group, Contest, User)> {
    let mut db = app.store.read().await?;
    let group = lookup::group(&mut db, actor, address.group).await?;
    let contest = db.contests_for(group.id).await?.into_iter().find(|contest| contest.id == address.contest);
    let row = blank_rows(&mut db, group.id).await?.into_iter().find(|row| row.pupil.id == address.pupil);
    let cell = contest.zip(row).filter(|(contest, row)| row.has_part_in(contest));
    let (contest, row) = cell.ok_or_else(|| Error::not_found(msg!("unknown-page")))?;
    if !actor.teaches_in(contest.id) {
        return Err(not_your_group());
    }
    Ok((group, contest, row.pupil))
}

/// Those who have left come last.
async fn blank_rows(db: &mut Db, group_id: GroupId) -> Result<Vec<GradeRow>> {
    let members = db.members(group_id).await?.into_iter().filter(|member| !member.is_teacher);
    let former = db.former_pupils(group_id).await?.into_iter().map(|former| (former.user, Some(former.left_at)));
    let pupils = members.map(|member| (member.user, None)).chain(former);
    Ok(pupils.map(|(pupil, left_at)| GradeRow { pupil, left_at, marks: Vec::new() }).collect())
}

/// Reads a mark as a teacher types it. A blank leaves it to the judge.
pub fn checked_points(typed: &str) -> Result<Option<Points>> {
    let typed = names::plain_login(typed);
    if typed.is_empty() {
        return Ok(None);
    }
    let unreadable = |_| Error::invalid(msg!("mark-bad-points", typed = text::quote(&typed))).in_field("points");
    typed.parse().map(Some).map_err(unreadable)
}

fn checked_text(field: &'static str, typed: &str) -> Result<String> {
    let text = text::lines(typed.trim()).collect::<Vec<_>>().join("\n");
    if text.chars().count() > LONGEST_TEXT {
        return Err(Error::invalid(msg!("contest-title-too-long", most = LONGEST_TEXT)).in_field(field));
    }
    Ok(text)
}

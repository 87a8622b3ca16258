//! A pupil's homework: what is due, and what the teacher has written about it.

use crate::app::App;
use crate::app::access::Actor;
use crate::app::rounds::test_states;
use crate::app::rounds::view::{self, ContestView};
use crate::contest::Phase;
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::points::Points;
use crate::store::assessments::Assessment;

/// Homework that is over has its points worked out only for the latest few.
const MOST_RECENT: usize = 3;

pub struct Task {
    pub view: ContestView,
    /// The mark so far.
    pub points: Points,
    pub total: Points,
    pub has_comment: bool,
}

#[derive(Default)]
pub struct Agenda {
    /// What is open, by when it is due, and then what has lately closed.
    pub tasks: Vec<Task>,
    /// Each with whether it has a comment.
    pub older: Vec<(ContestView, bool)>,
}

impl Agenda {
    /// The slug of the open homework that has this problem. Only there does it earn marks.
    pub fn round_with(&self, problem: &str) -> Option<&str> {
        let has_it = |view: &&ContestView| view.phase() == Phase::Running && view.problems().any(|own| own == problem);
        self.tasks.iter().map(|task| &task.view).find(has_it).map(ContestView::slug)
    }
}

impl Task {
    pub fn is_done(&self) -> bool {
        !self.total.is_zero() && self.points >= self.total
    }
}

pub async fn agenda(app: &App, actor: &Actor) -> Result<Agenda> {
    let (mut open, mut over): (Vec<_>, Vec<_>) =
        begun(app, actor).await?.into_iter().partition(|view| view.phase() == Phase::Running);
    open.sort_by_key(ContestView::due_at);
    over.sort_by_key(|view| std::cmp::Reverse(view.due_at()));
    let mut older = Vec::new();
    for view in over.split_off(over.len().min(MOST_RECENT)) {
        let has_comment = !assessment(app, &view).await?.comment.is_empty();
        older.push((view, has_comment));
    }
    let mut tasks = Vec::new();
    for view in open.into_iter().chain(over) {
        let problems = test_states::contest_problems(app, actor, &view, Language::English).await?;
        let won = problems.iter().map(|problem| problem.won).sum();
        let total = problems.iter().map(|problem| problem.total).sum();
        let Assessment { points, comment, .. } = assessment(app, &view).await?;
        tasks.push(Task { view, points: points.unwrap_or(won), total, has_comment: !comment.is_empty() });
    }
    Ok(Agenda { tasks, older })
}

/// The actor's open homework that has this problem. Practising it earns no marks.
pub async fn with_problem(app: &App, actor: &Actor, slug: &str) -> Result<Vec<ContestView>> {
    let mut views = begun(app, actor).await?;
    views.retain(|view| view.phase() == Phase::Running && view.problems().any(|own| own == slug));
    Ok(views)
}

/// What the teacher has written about the viewer's own work, without the reason for a mark.
pub async fn assessment(app: &App, view: &ContestView) -> Result<Assessment> {
    let Some(entry) = view.entry.filter(|_| !view.contest.groups.is_empty()) else {
        return Ok(Assessment::default());
    };
    let all = app.store.read().await?.assessments_of(entry.account_id).await?;
    let own = all.into_iter().find(|one| one.contest_id == entry.contest_id).unwrap_or_default();
    Ok(Assessment { reason: String::new(), ..own })
}

async fn begun(app: &App, actor: &Actor) -> Result<Vec<ContestView>> {
    let mut views = Vec::new();
    if actor.user().is_none() {
        return Ok(views);
    }
    for contest in view::known(app, actor).await? {
        if contest.round.rules.is_homework() && !contest.is_archived() {
            views.push(view::of(app, actor, contest).await?);
        }
    }
    let is_own = |view: &ContestView| {
        view.entry.is_some_and(|entry| !view.contest.round.was_over_before(entry.user_id, entry.joined_at))
    };
    views.retain(|view| is_own(view) && view.phase() != Phase::Waiting);
    Ok(views)
}

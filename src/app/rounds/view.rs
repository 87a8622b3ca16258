//! Entering a contest: finding it, and how it stands for the one who asks.

use super::devices;
use crate::app::access::{Actor, log_in_first};
use crate::app::problems::catalog;
use crate::app::runtime::downloads::Download;
use crate::app::{App, lookup};
use crate::contest::audience::{Audience, Reader, audience};
use crate::contest::{BoardReaders, LateWork, OwnClock, Phase, Rules};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::UserId;
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::foundation::time::Moment;
use crate::store::contests::{Contest, Entry};
use crate::store::news::News;
use crate::store::nudges::Nudge;

/// A contest as one person finds it at one moment.
pub struct ContestView {
    pub contest: Contest,
    pub entry: Option<Entry>,
    pub own_clock: OwnClock,
    pub now: Moment,
    pub audience: Audience,
    /// Those who teach in it know of its problems before they open.
    knows_all_problems: bool,
    /// It is left empty for callers that show no page.
    pub bar: Bar,
}

impl ContestView {
    pub fn slug(&self) -> &str {
        &self.contest.slug
    }

    pub fn is_frozen(&self) -> bool {
        self.contest.round.frozen_since(self.now).is_some()
    }

    pub fn rules(&self) -> &Rules {
        &self.contest.round.rules
    }

    pub fn phase(&self) -> Phase {
        self.contest.round.phase(self.own_clock, self.now)
    }

    pub fn deadline(&self) -> Moment {
        self.contest.round.deadline(self.own_clock)
    }

    pub fn due_at(&self) -> Moment {
        self.contest.round.due_at(self.own_clock)
    }

    /// The rule for late work, while an upload would be that.
    pub fn late_work(&self) -> Option<LateWork> {
        self.rules().late.filter(|_| self.due_at() <= self.now && self.phase() == Phase::Running)
    }

    /// What the countdown counts to.
    pub fn next_change(&self) -> Moment {
        if self.phase() == Phase::Waiting { self.rules().start } else { self.deadline() }
    }

    /// Staff and its teachers may read the problems at any time; entrants from the start.
    pub fn require_reader(&self, actor: &Actor) -> Result<()> {
        if actor.teaches_in(self.contest.id) { Ok(()) } else { self.require_started_entrant(actor) }
    }

    pub fn require_entry(&self, actor: &Actor) -> Result<Entry> {
        actor.account()?;
        let refusal = || if self.is_preview(actor) { msg!("preview-plays-nothing") } else { msg!("not-enrolled") };
        self.entry.ok_or_else(|| Error::forbidden(refusal()))
    }

    /// Whose work the reader's is: their team's, or their own.
    pub fn entrant_id(&self, actor: &Actor) -> Result<UserId> {
        Ok(self.entry.map_or(actor.account()?.id, |entry| entry.user_id))
    }

    /// Whoever teaches in a round without playing it sees its pages as an entrant will, and can take and send nothing.
    pub fn is_preview(&self, actor: &Actor) -> bool {
        self.entry.is_none() && actor.teaches_in(self.contest.id)
    }

    pub(in crate::app) fn require_started_entrant(&self, actor: &Actor) -> Result<()> {
        if self.require_entry(actor)?.is_struck {
            return Err(Error::forbidden(msg!("news-struck")));
        }
        match self.phase() {
            Phase::Waiting => Err(Error::forbidden(msg!("not-started", start = self.rules().start))),
            Phase::Ready => Err(Error::forbidden(msg!("window-not-started", slug = self.slug()))),
            _ if self.awaits_last_window() => Err(Error::forbidden(msg!("window-missed"))),
            _ => Ok(()),
        }
    }

    /// Call it before an entrant reads a problem, their own work or an input.
    pub(in crate::app) async fn admit_device(&self, app: &App, actor: &Actor) -> Result<()> {
        devices::admit_reader(app, actor, self.contest.id, &self.contest.round, self.own_clock.contestant).await
    }

    pub fn may_play(&self, actor: &Actor) -> bool {
        self.phase() == Phase::Running && self.require_started_entrant(actor).is_ok()
    }

    /// The reader has not started a window of their own, and others may still have theirs to come.
    pub fn awaits_last_window(&self) -> bool {
        self.own_clock.started_at.is_none() && self.contest.round.has_open_windows(self.now)
    }

    pub fn is_struck(&self) -> bool {
        self.entry.is_some_and(|entry| entry.is_struck)
    }

    /// How long the contestant would have if they started now.
    pub fn window_on_offer_ms(&self) -> i64 {
        self.contest.round.deadline(OwnClock { started_at: Some(self.now), ..self.own_clock }).0 - self.now.0
    }

    /// Whether the problem has a start of its own, which is still to come.
    pub fn is_to_come(&self, problem: &str) -> bool {
        self.rules().opens.get(problem).is_some_and(|&at| self.now < at)
    }

    /// When each problem that is still to come opens, from the earliest.
    pub fn openings(&self) -> Vec<Moment> {
        let mut openings: Vec<_> = self.rules().opens.values().copied().filter(|&at| self.now < at).collect();
        openings.sort();
        openings
    }

    /// The slugs of those that a reader of the round may know of by now.
    pub fn problems(&self) -> impl Iterator<Item = &String> {
        self.rules().problems.iter().filter(|slug| self.knows_all_problems || !self.is_to_come(slug))
    }

    pub(in crate::app) fn require_problem(&self, slug: &str) -> Result<()> {
        if self.problems().any(|known| known == slug) {
            return Ok(());
        }
        Err(Error::not_found(msg!("unknown-problem", name = text::quote(slug), known = text::list(self.problems()))))
    }

    /// For what not even its teachers can do before a problem opens.
    pub(in crate::app) fn require_opened(&self, slug: &str) -> Result<()> {
        self.require_problem(slug)?;
        if self.is_to_come(slug) { Err(Error::forbidden(msg!("problem-not-open", problem = slug))) } else { Ok(()) }
    }
}

/// The rounds that the actor may know of. The latest comes first.
pub async fn known(app: &App, actor: &Actor) -> Result<Vec<Contest>> {
    if actor.is_staff() {
        return app.store.read().await?.contests().await;
    }
    let mut private = actor.teaching().rounds.clone();
    if let Some(user_id) = actor.user_id() {
        private.extend(app.store.entries_of(user_id).await?.iter().map(|entry| entry.contest_id));
    }
    let mut contests = app.store.read().await?.contests_with(&private).await?;
    if is_shut_out(app, actor).await? {
        contests.retain(is_for_the_public);
    }
    Ok(contests)
}

/// On a site that needs an account, a stranger knows only of the rounds whose directors have made their boards public.
async fn is_shut_out(app: &App, actor: &Actor) -> Result<bool> {
    Ok(matches!(actor, Actor::Stranger) && !app.store.read().await?.settings().await?.is_practice_open)
}

fn is_for_the_public(contest: &Contest) -> bool {
    contest.round.rules.scoreboard == BoardReaders::Public
}

/// Those of [`known`] that the actor teaches in.
pub async fn taught(app: &App, actor: &Actor) -> Result<Vec<Contest>> {
    let mut contests = known(app, actor).await?;
    contests.retain(|contest| actor.teaches_in(contest.id));
    Ok(contests)
}

pub async fn open(app: &App, actor: &Actor, slug: &str) -> Result<ContestView> {
    let contest = app.store.contest(slug).await?;
    if !contest.as_ref().is_some_and(is_for_the_public) && is_shut_out(app, actor).await? {
        return Err(log_in_first());
    }
    if let Some(contest) = contest {
        let view = of(app, actor, contest).await?;
        if !view.rules().is_private || view.entry.is_some() || actor.teaches_in(view.contest.id) {
            return Ok(view);
        }
        // A pupil who follows the teacher's link may not have logged in yet.
        if actor.user().is_none() {
            return Err(log_in_first());
        }
    }
    Err(lookup::unknown_round(&mut app.store.read().await?, slug).await?)
}

/// How these contests, which the actor may know of, stand for them.
pub async fn of_each(app: &App, actor: &Actor, contests: Vec<Contest>) -> Result<Vec<ContestView>> {
    let mut views = Vec::new();
    for contest in contests {
        views.push(of(app, actor, contest).await?);
    }
    Ok(views)
}

/// For a caller who has settled that the actor may know of the contest.
pub(in crate::app) async fn of(app: &App, actor: &Actor, contest: Contest) -> Result<ContestView> {
    let entry = match actor.user_id() {
        Some(id) => app.store.entry(contest.id, id).await?,
        None => None,
    };
    let now = app.clock.now();
    let own_clock = match entry {
        Some(Entry { user_id, windows_close_at: Some(_), .. }) if contest.round.rules.start <= now => {
            OwnClock::new(user_id, app.store.window_start(contest.id, user_id).await?)
        }
        _ => OwnClock { contestant: entry.map(|entry| entry.user_id), started_at: None },
    };
    // Only windows make it matter, and the tests of most rounds need not be looked at.
    let has_objective = contest.round.has_open_windows(now)
        && app.store.contest_tests(contest.id).await?.iter().any(|test| test.scoring.measure.has_objective());
    let audience = audience(&contest.round, has_objective, reader(app, actor, &contest, entry).await?, now);
    let knows_all_problems = actor.teaches_in(contest.id);
    Ok(ContestView { contest, entry, own_clock, now, audience, knows_all_problems, bar: Bar::default() })
}

async fn reader(app: &App, actor: &Actor, contest: &Contest, entry: Option<Entry>) -> Result<Reader> {
    if actor.sees_all_work_in(contest.id) {
        return Ok(Reader::Director);
    }
    let groups = &actor.teaching().groups;
    let is_insider =
        entry.is_some() || (actor.is_teacher() && app.store.read().await?.has_entrant_from(contest.id, groups).await?);
    Ok(if is_insider { Reader::Insider } else { Reader::Outsider })
}

/// Starts the actor's window. It changes nothing if they are playing already, or have played.
pub async fn start_window(app: &App, actor: &Actor, slug: &str) -> Result<ContestView> {
    let view = open(app, actor, slug).await?;
    let Entry { contest_id, user_id, is_struck, .. } = view.require_entry(actor)?;
    if view.phase() != Phase::Ready || is_struck {
        view.require_started_entrant(actor)?;
        return Ok(view);
    }
    view.admit_device(app, actor).await?;
    app.store.write_together(move |db| Box::pin(db.start_window(contest_id, user_id, view.now))).await?;
    open(app, actor, slug).await
}

/// A file of a problem's statement. While only a round shows it, it goes to the entrant's own device alone.
pub async fn attachment(app: &App, actor: &Actor, slug: &str, name: &str) -> Result<Download> {
    let file = catalog::attachment(app, actor, slug, name).await?;
    let schedule = app.store.schedule(slug).await?.unwrap_or_default();
    let now = app.clock.now();
    for sitting in schedule.unfinished(now).filter(|_| schedule.is_hidden(now)) {
        of(app, actor, app.store.contest_by_id(sitting.contest).await?).await?.admit_device(app, actor).await?;
    }
    Ok(file)
}

/// The titles of the contest's problems, in order. Each is a secret until it opens, and has a stand-in till then, since a teacher's
/// board may be on the projector.
pub async fn problem_titles(app: &App, actor: &Actor, view: &ContestView, language: Language) -> Result<Vec<String>> {
    let mut titles = Vec::new();
    if view.phase() != Phase::Waiting && (!view.awaits_last_window() || actor.teaches_in(view.contest.id)) {
        for slug in &view.rules().problems {
            let title = catalog::stored_problem(app, slug, language).await?.title;
            titles.push(if view.is_to_come(slug) { "…".to_owned() } else { title });
        }
    }
    Ok(titles)
}

#[derive(Default)]
pub struct Bar {
    /// The latest comes first. Only entrants and staff get any.
    pub news: Vec<News>,
    pub nudges: Vec<Nudge>,
    pub timer: Option<Timer>,
    /// How many questions wait for an answer. Only those who may answer are told.
    pub unanswered: i64,
    /// How many devices wait to be released. Only the round's directors are told.
    pub refused_devices: i64,
    /// Once the round has ended, the logins of those who play on in time of their own. Only its directors are told.
    pub still_playing: Vec<String>,
}

/// The open attempt that runs out first.
pub struct Timer {
    pub attempt_id: String,
    /// It is written `problem/test`.
    pub test: String,
    pub ends_at: Moment,
    /// How many more are running.
    pub others: usize,
}

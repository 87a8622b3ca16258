//! Entering a contest: finding it, and how it stands for the one who asks.

use std::sync::Arc;

use crate::app::actor::Actor;
use crate::app::problems::catalog::Catalog;
use crate::app::runtime::clock::Clock;
use crate::contest::{Phase, Rules};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::UserId;
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::foundation::time::Moment;
use crate::store::contests::{Announcement, Contest, Entry};
use crate::store::{Db, Store};

/// A contest as one person finds it at one moment.
pub struct ContestView {
    pub contest: Contest,
    pub entry: Option<Entry>,
    pub now: Moment,
    /// Only entrants and staff get any.
    pub announcements: Vec<Announcement>,
}

impl ContestView {
    fn contestant(&self) -> Option<UserId> {
        self.entry.map(|entry| entry.user_id)
    }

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
        self.contest.round.phase(self.contestant(), self.now)
    }

    pub fn deadline(&self) -> Moment {
        self.contest.round.deadline(self.contestant())
    }

    /// What the countdown counts to.
    pub fn next_change(&self) -> Moment {
        if self.phase() == Phase::Waiting { self.rules().start } else { self.deadline() }
    }

    /// Staff may read the problems at any time; entrants from the start.
    pub fn require_reader(&self, actor: &Actor) -> Result<()> {
        if actor.is_staff() { Ok(()) } else { self.require_started_entrant(actor) }
    }

    pub(in crate::app) fn require_started_entrant(&self, actor: &Actor) -> Result<()> {
        actor.account()?;
        match (self.entry, self.phase()) {
            (None, _) => Err(Error::forbidden(msg!("not-enrolled"))),
            (_, Phase::Waiting) => Err(Error::forbidden(msg!("not-started", start = self.rules().start))),
            _ => Ok(()),
        }
    }
}

pub(in crate::app) async fn find_contest(db: &mut Db, slug: &str) -> Result<Contest> {
    if let Some(contest) = db.contest(slug).await? {
        return Ok(contest);
    }
    let known = text::list(db.contests().await?.iter().map(|contest| &contest.slug));
    let unknown = if known.is_empty() { msg!("no-contests") } else { msg!("unknown-contest", known = known) };
    Err(Error::not_found(unknown.with("name", text::quote(slug))))
}

pub struct Contests {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) catalog: Arc<Catalog>,
}

impl Contests {
    pub async fn contests(&self) -> Result<Vec<Contest>> {
        self.store.read().await?.contests().await
    }

    pub async fn view_with_announcements(&self, actor: &Actor, slug: &str) -> Result<ContestView> {
        let mut view = self.view(actor, slug).await?;
        if view.entry.is_some() || actor.is_staff() {
            view.announcements = self.store.announcements(view.contest.id).await?;
        }
        Ok(view)
    }

    /// Leaves the announcements out, for callers that show no page.
    pub async fn view(&self, actor: &Actor, slug: &str) -> Result<ContestView> {
        let contest = match self.store.contest(slug).await? {
            Some(contest) => contest,
            None => find_contest(&mut self.store.read().await?, slug).await?,
        };
        let entry = match actor.user_id() {
            Some(id) => self.store.entry(contest.id, id).await?,
            None => None,
        };
        Ok(ContestView { contest, entry, now: self.clock.now(), announcements: Vec::new() })
    }

    /// The titles of the contest's problems, in order. They are a secret until the start.
    pub async fn contest_titles(&self, view: &ContestView, language: Language) -> Result<Vec<String>> {
        let mut titles = Vec::new();
        if view.phase() != Phase::Waiting {
            for slug in &view.rules().problems {
                titles.push(self.catalog.stored_problem(slug, language).await?.title);
            }
        }
        Ok(titles)
    }
}

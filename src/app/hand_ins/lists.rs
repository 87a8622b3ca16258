//! Lists of submissions: one's own, those that staff search for, and the mistakes that they have in common.

use std::sync::Arc;

use serde::Deserialize;

use super::diagnoses::Diagnoses;
use super::scores::Scores;
use crate::app::access::Actor;
use crate::app::accounts::users;
use crate::app::problems::catalog::Catalog;
use crate::app::problems::visibility::Visibility;
use crate::app::rounds::view::{ContestView, Contests};
use crate::contest::disclosure::SentIn;
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::{RevisionId, SubmissionId, UserId};
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::grading::Verdict;
use crate::store::Store;
use crate::store::lists::{CommonMistake, Filter, Listed, Sight};
use crate::store::users::Role;

/// In place of a verdict, this asks for the uploads that answer someone else's input.
pub const COPIED: &str = "copied";

/// What staff can narrow the list of submissions by. An empty field lets all through.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    /// A login, or part of a login or a name.
    pub login: String,
    pub contest: String,
    /// It is written `problem/test`.
    pub test: String,
    /// A verdict's code, or [`COPIED`].
    pub verdict: String,
    pub diagnosis: String,
    pub before: Option<SubmissionId>,
}

pub struct SubmissionLists {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) catalog: Arc<Catalog>,
    pub(in crate::app) contests: Arc<Contests>,
    pub(in crate::app) diagnoses: Arc<Diagnoses>,
    pub(in crate::app) scores: Arc<Scores>,
    pub(in crate::app) visibility: Arc<Visibility>,
}

impl SubmissionLists {
    pub async fn common_mistakes(&self, actor: &Actor) -> Result<Vec<CommonMistake>> {
        actor.require(Role::Setter)?;
        self.diagnoses.await_diagnoses().await;
        self.store.read().await?.common_mistakes().await
    }

    pub async fn search(&self, actor: &Actor, search: &Search) -> Result<Vec<Listed>> {
        let sight = self.sight(actor).await?;
        self.diagnoses.await_diagnoses().await;
        let filter = self.filter_for(actor, search, sight).await?;
        self.listed_for(actor, filter).await
    }

    /// A contest's answers to someone else's input, and its late uploads. The room asks for them every few seconds,
    /// so unlike a search this neither waits for hints nor takes a core from the round to work them out.
    pub async fn flagged(&self, actor: &Actor, view: &ContestView) -> Result<Vec<Listed>> {
        let in_contest =
            Filter { contest_id: Some(view.contest.id), sight: self.sight(actor).await?, ..Filter::default() };
        let copied = Filter { only_copied: true, ..in_contest.clone() };
        let late = Filter { verdict: Some(Verdict::Late.code().into()), ..in_contest };
        let mut flagged = self.listed_for(actor, copied).await?;
        flagged.extend(self.listed_for(actor, late).await?);
        Ok(flagged)
    }

    /// The mistakes that a search can be narrowed to.
    pub async fn diagnoses(&self, actor: &Actor) -> Result<Vec<String>> {
        let pupils = self.sight(actor).await?.map(|sight| sight.pupils);
        self.store.read().await?.diagnoses(pupils.as_deref()).await
    }

    /// `None` for staff, who see all.
    pub(in crate::app) async fn sight(&self, actor: &Actor) -> Result<Option<Sight>> {
        actor.require_role_or(Role::Setter, actor.is_teacher())?;
        if actor.is_staff() {
            return Ok(None);
        }
        let teaching = actor.teaching().clone();
        let mut db = self.store.read().await?;
        let pupils = db.pupils_in(&teaching.groups).await?;
        Ok(Some(Sight { pupils, current_pupils: db.current_pupils_in(&teaching.groups).await?, teaching }))
    }

    /// Whether the rules let the actor see the whole report of an upload that is in their sight.
    pub(in crate::app) async fn shows_report(
        &self,
        actor: &Actor,
        contest: Option<&str>,
        revision_id: RevisionId,
    ) -> Result<bool> {
        let contest = match contest {
            Some(slug) => self.store.contest(slug).await?,
            None => None,
        };
        let sent_in = contest.map(|contest| SentIn::new(contest.id, &contest.round.rules));
        let test = self.store.test_at(revision_id).await?;
        Ok(self.visibility.disclosure(actor, &test, sent_in).await?.explains())
    }

    /// The actor's own submissions.
    pub async fn history(&self, actor: &Actor, before: Option<SubmissionId>) -> Result<Vec<Listed>> {
        let filter = Filter { user_id: Some(actor.account()?.id), before, ..Filter::default() };
        self.listed_for(actor, filter).await
    }

    /// Lists submissions with no more of each verdict than its contest's rules let the actor see.
    pub(in crate::app) async fn listed_for(&self, actor: &Actor, filter: Filter) -> Result<Vec<Listed>> {
        let mut rows = self.store.read().await?.submissions(&filter).await?;
        for row in rows.iter_mut().filter(|_| !actor.is_staff()) {
            let Some(slug) = &row.contest else { continue };
            let Some(contest) = self.store.contest(slug).await? else { continue };
            let test = self.store.test_at(row.revision_id).await?;
            let sent_in = SentIn::new(contest.id, &contest.round.rules);
            let disclosure = self.visibility.disclosure(actor, &test, Some(sent_in)).await?;
            let of_sending = self.visibility.sending_report(disclosure, row.id, row.verdict).await?;
            row.verdict = of_sending.map_or(disclosure.verdict(row.verdict), |report| report.verdict);
            row.diagnosis.take_if(|_| row.verdict == Verdict::Withheld);
        }
        self.with_points(rows).await
    }

    async fn with_points(&self, mut rows: Vec<Listed>) -> Result<Vec<Listed>> {
        for row in &mut rows {
            row.points = self.scores.points_of(&row.public_id, row.verdict).await?;
        }
        Ok(rows)
    }

    /// Looks up the names in a search.
    async fn filter_for(&self, actor: &Actor, search: &Search, sight: Option<Sight>) -> Result<Filter> {
        let mut filter = Filter { before: search.before, sight, ..Filter::default() };
        match given(&search.verdict) {
            Some(COPIED) => filter.only_copied = true,
            verdict => filter.verdict = verdict.map(str::to_owned),
        }
        // Pages spell a diagnosis with spaces, and people type what they see.
        filter.diagnosis = given(&search.diagnosis).map(|typed| typed.replace(' ', "_"));
        if let Some(typed) = given(&search.test) {
            let (slug, name) = typed.split_once('/').unwrap_or((typed, ""));
            self.catalog.known_gate(actor, slug).await.in_field("test")?;
            let test = self.catalog.any_test(actor, slug, name).await.in_field("test")?;
            filter.test_id = Some(test.id);
        }
        if let Some(slug) = given(&search.contest) {
            filter.contest_id = Some(self.contests.view(actor, slug).await.in_field("contest")?.contest.id);
        }
        if let Some(typed) = given(&search.login) {
            self.narrow_to_people(&mut filter, typed).await.in_field("login")?;
        }
        Ok(filter)
    }

    /// A whole login means that account alone. Anything else is looked for in logins and names.
    async fn narrow_to_people(&self, filter: &mut Filter, typed: &str) -> Result<()> {
        let mut db = self.store.read().await?;
        let is_in_sight = |id: &UserId| filter.sight.as_ref().is_none_or(|sight| sight.pupils.contains(id));
        let whole = users::lookup(&mut db, typed).await?.map(|user| user.id).filter(is_in_sight);
        let mut matching = db.users_matching(typed).await?;
        matching.retain(is_in_sight);
        match whole {
            Some(user_id) => filter.user_id = Some(user_id),
            None if matching.is_empty() => {
                return Err(Error::not_found(msg!("no-such-account", login = text::quote(typed))));
            }
            None => filter.user_ids = Some(matching),
        }
        Ok(())
    }
}

fn given(field: &str) -> Option<&str> {
    Some(field.trim()).filter(|typed| !typed.is_empty())
}

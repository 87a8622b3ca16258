//! Lists of submissions: one's own, those that staff search for, and the mistakes that they have in common.

use std::sync::Arc;

use serde::Deserialize;

use crate::app::accounts::users;
use crate::app::actor::Actor;
use crate::app::contests::view::{Contests, find_contest};
use crate::app::problems::catalog::Catalog;
use crate::app::problems::visibility::Visibility;
use crate::app::submissions::diagnoses::Diagnoses;
use crate::app::submissions::scores::Scores;
use crate::contest::visibility::SentIn;
use crate::foundation::error::{InField, Result};
use crate::foundation::ids::SubmissionId;
use crate::store::Store;
use crate::store::lists::{CommonMistake, Filter, Listed};
use crate::store::users::Role;

/// In place of a verdict, this asks for the uploads that answer someone else's input.
pub const COPIED: &str = "copied";

/// What staff can narrow the list of submissions by. An empty field lets all through.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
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
        actor.require(Role::Setter)?;
        self.diagnoses.await_diagnoses().await;
        let filter = self.filter_for(actor, search).await?;
        let rows = self.store.read().await?.submissions(&filter).await?;
        self.with_points(rows).await
    }

    /// The actor's own submissions.
    pub async fn history(&self, actor: &Actor, before: Option<SubmissionId>) -> Result<Vec<Listed>> {
        let filter = Filter { user_id: Some(actor.account()?.id), before, ..Filter::default() };
        self.listed_for(actor, filter).await
    }

    /// Lists submissions with no more of each verdict than its contest's rules let the actor see.
    pub(in crate::app) async fn listed_for(&self, actor: &Actor, filter: Filter) -> Result<Vec<Listed>> {
        let mut rows = self.store.read().await?.submissions(&filter).await?;
        for row in &mut rows {
            let Some(slug) = &row.contest else { continue };
            let contest = self.contests.view(actor, slug).await?.contest;
            let test = self.store.test_at(row.revision_id).await?;
            let sent_in = SentIn::new(contest.id, &contest.round.rules);
            let disclosure = self.visibility.disclosure(actor, &test, Some(sent_in)).await?;
            let of_sending = self.visibility.sending_report(disclosure, row.id, row.verdict).await?;
            row.verdict = of_sending.map_or(disclosure.verdict(row.verdict), |report| report.verdict);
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
    async fn filter_for(&self, actor: &Actor, search: &Search) -> Result<Filter> {
        let mut filter = Filter { before: search.before, ..Filter::default() };
        match given(&search.verdict) {
            Some(COPIED) => filter.only_copied = true,
            verdict => filter.verdict = verdict.map(str::to_owned),
        }
        // Pages spell a diagnosis with spaces, and people type what they see.
        filter.diagnosis = given(&search.diagnosis).map(|typed| typed.replace(' ', "_"));
        if let Some((slug, name)) = search.test.split_once('/') {
            let test = self.catalog.any_test(actor, slug, name).await.in_field("test")?;
            filter.test_id = Some(test.id);
        }
        let mut db = self.store.read().await?;
        if let Some(login) = given(&search.login) {
            let user = users::find(&mut db, login).await.in_field("login")?;
            filter.user_id = Some(user.id);
        }
        if let Some(slug) = given(&search.contest) {
            let contest = find_contest(&mut db, slug).await.in_field("contest")?;
            filter.contest_id = Some(contest.id);
        }
        Ok(filter)
    }
}

fn given(field: &str) -> Option<&str> {
    Some(field.trim()).filter(|typed| !typed.is_empty())
}

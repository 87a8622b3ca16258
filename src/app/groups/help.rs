//! Who needs help, as their latest uploads and their accounts show it.

use std::collections::BTreeMap;

use crate::app::App;
use crate::app::access::{Action, Actor};
use crate::app::hand_ins::diagnoses;
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, GroupId, TestId};
use crate::foundation::message::Message;
use crate::foundation::time::DAY;
use crate::grading::{Report, Verdict};
use crate::problem::Hint;
use crate::store::batches::{BatchFile, LatestBatch};
use crate::store::lists::RecentUpload;
use crate::store::users::User;

/// Older troubles have been solved or given up.
const RECENT_MS: i64 = 14 * DAY;
const MANY_WRONG_TRIES: usize = 3;
const MOST_MISTAKES: usize = 5;
const MOST_NEEDS: usize = 100;

#[derive(Default)]
pub struct HelpList {
    pub never_came: Vec<User>,
    pub needs: Vec<Need>,
    /// Among those who have not solved the test since. The commonest comes first.
    pub mistakes: Vec<SharedMistake>,
}

pub struct Need {
    pub user: User,
    pub is_locked: bool,
    /// Their latest uploads, if those were not graded, with the advice that the last one got.
    pub ungraded: Option<(Streak, Message)>,
    /// The files that were left out of the last thing that they sent, with the cause for the first.
    pub set_aside: Option<(Streak, Message)>,
    /// The unsolved tests with many wrong tries.
    pub stuck: Vec<Streak>,
}

/// Some uploads that went alike, told by the last of them.
pub struct Streak {
    pub count: usize,
    pub public_id: String,
    /// It is written `problem / test`.
    pub test: String,
}

pub struct SharedMistake {
    pub slug: String,

    pub hint: Hint,
    pub people: Vec<User>,
}

impl Streak {
    fn of(uploads: &[&RecentUpload]) -> Option<Self> {
        let last = uploads.last()?;
        Some(Self {
            count: uploads.len(),
            public_id: last.public_id.clone(),
            test: format!("{} / {}", last.slug, last.test),
        })
    }
}

impl HelpList {
    pub fn is_empty(&self) -> bool {
        self.never_came.is_empty() && self.needs.is_empty() && self.mistakes.is_empty()
    }
}

pub async fn in_group(app: &App, actor: &Actor, group_id: GroupId) -> Result<HelpList> {
    actor.require(Action::SeeGroup(group_id))?;
    list(app, actor, pupils_of(app, group_id).await?).await
}

/// Among a teacher's pupils. For staff who teach nobody, among those who have been busy lately.
pub async fn among_own(app: &App, actor: &Actor) -> Result<HelpList> {
    let mut people = BTreeMap::new();
    for &group_id in &actor.teaching().groups {
        if app.store.read().await?.group(group_id).await?.is_some_and(|group| !group.is_archived) {
            people.extend(pupils_of(app, group_id).await?.into_iter().map(|user| (user.login.clone(), user)));
        }
    }
    if actor.is_teacher() {
        return list(app, actor, people.into_values().collect()).await;
    }
    actor.require(Action::SeeAllWork)?;
    let busy = app.store.read().await?.busy_contestants(app.clock.now()).await?;
    list(app, actor, busy).await
}

async fn pupils_of(app: &App, group_id: GroupId) -> Result<Vec<User>> {
    let members = app.store.read().await?.members(group_id).await?;
    Ok(members
        .into_iter()
        .filter(|member| !member.is_teacher && !member.user.is_disabled)
        .map(|member| member.user)
        .collect())
}

async fn list(app: &App, actor: &Actor, people: Vec<User>) -> Result<HelpList> {
    diagnoses::await_diagnoses(app).await;
    let now = app.clock.now();
    let ids: Vec<_> = people.iter().map(|user| user.id).collect();
    let mut uploads = app.store.read().await?.uploads_since(&ids, now + -RECENT_MS).await?;
    uploads.retain(|upload| upload.contest_id.is_none_or(|id| actor.teaches_in(id)));
    let mut batches = app.store.read().await?.latest_batches(&ids, now + -RECENT_MS).await?;
    batches.retain(|batch| batch.contest_id.is_none_or(|id| actor.teaches_in(id)));

    let mut list = HelpList::default();
    let mut by_mistake = BTreeMap::<(&str, &str), (&RecentUpload, Vec<User>)>::new();
    for user in people {
        let first = uploads.partition_point(|upload| upload.user_id < user.id);
        let own = &uploads[first..uploads.partition_point(|upload| upload.user_id <= user.id)];
        let unsolved = wrong_tries_on_unsolved_tests(own);
        for upload in unsolved.iter().filter_map(|tries| tries.last()) {
            let Some(diagnosis) = &upload.diagnosis else { continue };
            let (_, people) = by_mistake.entry((&upload.slug, diagnosis)).or_insert((upload, Vec::new()));
            if people.last().is_none_or(|last| last.id != user.id) {
                people.push(user.clone());
            }
        }
        let with_many = unsolved.iter().filter(|tries| tries.len() >= MANY_WRONG_TRIES);
        let stuck: Vec<_> = with_many.filter_map(|tries| Streak::of(tries)).collect();
        let ungraded = ungraded(app, own).await?;
        let set_aside = batches.iter().find(|batch| batch.user_id == user.id).and_then(|batch| set_aside(batch, own));
        let is_locked = user.is_locked(now);
        if is_locked || ungraded.is_some() || set_aside.is_some() || !stuck.is_empty() {
            list.needs.push(Need { user, is_locked, ungraded, set_aside, stuck });
        } else if user.last_login_at.is_none() && own.is_empty() {
            list.never_came.push(user);
        }
    }
    // Whoever cannot work at all comes first.
    list.needs.sort_by_key(|need| (!need.is_locked, need.ungraded.is_none()));
    list.needs.truncate(MOST_NEEDS);

    let mut mistakes: Vec<_> = by_mistake.into_iter().collect();
    mistakes.sort_by_key(|(_, (_, people))| std::cmp::Reverse(people.len()));
    for ((slug, _), (upload, people)) in mistakes.into_iter().take(MOST_MISTAKES) {
        let hint = report(app, &upload.public_id).await?.and_then(|report| report.hint(slug));
        let Some(hint) = hint else { continue };
        list.mistakes.push(SharedMistake { slug: slug.to_owned(), hint, people });
    }
    Ok(list)
}

async fn ungraded(app: &App, uploads: &[RecentUpload]) -> Result<Option<(Streak, Message)>> {
    let latest = uploads.rsplit(|upload| upload.verdict.is_graded()).next().unwrap_or_default();
    let Some(streak) = Streak::of(&latest.iter().collect::<Vec<_>>()) else { return Ok(None) };
    let advice = report(app, &streak.public_id).await?.and_then(|report| report.remarks.into_iter().next());
    Ok(advice.map(|advice| (streak, advice)))
}

async fn report(app: &App, public_id: &str) -> Result<Option<Report>> {
    Ok(app.store.read().await?.submission(public_id).await?.map(|submission| submission.report))
}

/// Someone who has uploaded since has moved on.
fn set_aside(latest: &LatestBatch, uploads: &[RecentUpload]) -> Option<(Streak, Message)> {
    if uploads.iter().any(|upload| upload.received_at > latest.sent_at) {
        return None;
    }
    let troubles: Vec<_> = latest.batch.files.iter().filter_map(BatchFile::trouble).collect();
    let streak = Streak { count: troubles.len(), public_id: latest.public_id.clone(), test: latest.batch.slug.clone() };
    Some((streak, (*troubles.first()?).clone()))
}

/// For each test that one person has tried and not solved, their graded uploads in order. Practice earns no marks, so
/// each round counts by itself; a test that is solved in any needs no more practice.
fn wrong_tries_on_unsolved_tests(uploads: &[RecentUpload]) -> Vec<Vec<&RecentUpload>> {
    let mut by_test = BTreeMap::<(TestId, Option<ContestId>), Vec<&RecentUpload>>::new();
    for upload in uploads.iter().filter(|upload| upload.verdict.is_graded()) {
        by_test.entry((upload.test_id, upload.contest_id)).or_default().push(upload);
    }
    for right in uploads.iter().filter(|upload| upload.verdict == Verdict::Accepted) {
        by_test.remove(&(right.test_id, right.contest_id));
        by_test.remove(&(right.test_id, None));
    }
    by_test.into_values().collect()
}

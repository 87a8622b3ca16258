//! A contestant's attempts.

use super::devices;
use super::view::ContestView;
use crate::app::App;
use crate::app::access::{self, Actor};
use crate::app::blobs::{self, BlobRef};
use crate::app::problems::visibility::{self, files_withheld};
use crate::app::runtime::downloads::Download;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::store::attempts::Attempt;
use crate::store::tests::Test;

/// One test of a round, by the names in its address.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub contest: &'a str,
    pub problem: &'a str,
    pub test: &'a str,
}

pub(in crate::app) async fn open(app: &App, actor: &Actor, public_id: &str) -> Result<(Attempt, Test)> {
    actor.account()?;
    let attempt = app.store.read().await?.attempt(public_id).await?;
    let attempt = attempt.ok_or_else(|| Error::not_found(msg!("unknown-attempt")))?;
    access::require_access_to_work(app, actor, attempt.user_id, Some(attempt.contest_id)).await?;
    devices::admit_reader(app, actor, attempt.contest_id, &attempt.round, attempt.own_clock().contestant).await?;
    let test = test_of(app, &attempt).await?;
    Ok((attempt, test))
}

pub async fn input(app: &App, actor: &Actor, public_id: &str) -> Result<Download> {
    let (attempt, test) = open(app, actor, public_id).await?;
    if !visibility::disclosure(app, actor, &test, Some(attempt.sent_in())).await?.gives_files {
        return Err(files_withheld());
    }
    blobs::download(app, actor, attempt.file_name(&test), BlobRef::InputOf(attempt.dataset_id)).await
}

/// Those of a contest's tests that belong to the problem `slug`.
pub(in crate::app) fn tests_of<'a>(view: &ContestView, all: &'a [Test], slug: &str) -> Result<&'a [Test]> {
    view.require_problem(slug)?;
    let mut problems = all.chunk_by(|a, b| a.slug == b.slug);
    Ok(problems.find(|tests| tests[0].slug == slug).unwrap_or_default())
}

/// At the revision that the attempt has. Its round has fixed whether it is a sample.
pub(in crate::app) async fn test_of(app: &App, attempt: &Attempt) -> Result<Test> {
    Ok(Test { is_sample: attempt.is_sample, ..app.store.test_at(attempt.revision_id).await? })
}

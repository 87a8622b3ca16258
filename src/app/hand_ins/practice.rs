//! Grading and keeping a practice upload.

use super::grader::{self, Diagnose, Graded, Receipt, answers_another, could_share_an_answer};
use crate::app::App;
use crate::app::access::Actor;
use crate::app::problems::{catalog, visibility};
use crate::app::runtime::upload::Upload;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::Digest;
use crate::foundation::message::msg;
use crate::grading::{Reason, Report};
use crate::store::Db;
use crate::store::submissions::NewSubmission;
use crate::store::tests::Test;

/// What a submission takes up besides its upload: its row, report and index entries, generously.
const BYTES_PER_SUBMISSION: i64 = 2048;

/// Uploads without an account may take up `anonymous_budget` bytes in all.
pub async fn submit(
    app: &App,
    actor: &Actor,
    slug: &str,
    name: &str,
    mut upload: Upload,
    anonymous_budget: i64,
) -> Result<Receipt> {
    let _space = app.memory.for_upload(upload.weight()?, true).await;
    let test = catalog::test(app, actor, slug, name).await?;
    let Graded { submission: mut new, fingerprint } =
        grader::grade(app, actor.user_id(), &test, test.dataset_id, upload, Diagnose::Now, true).await?;

    if let Some(fingerprint) = fingerprint {
        new.report = mix_up(app, actor, &test, &fingerprint).await?.unwrap_or(new.report);
    }
    app.store.write_together(move |db| Box::pin(keep(db, new, test.slug, anonymous_budget))).await
}

/// The rejection for an output that is right for another input.
pub(in crate::app) async fn mix_up(
    app: &App,
    actor: &Actor,
    test: &Test,
    fingerprint: &Digest,
) -> Result<Option<Report>> {
    let mut answered = app.store.tests_answered_by(fingerprint).await?;
    // A checker may refuse the test's own answer file, which some packages fill with notes.
    answered.retain(|other| other.dataset_id != test.dataset_id);
    answered.sort_by_key(|other| other.id != test.id);
    for other in answered {
        // Naming a closed test would be a free verdict.
        let practice = visibility::practice_access(app, actor, &other.slug).await?;
        let may_be_named = practice.is_some_and(|practice| practice.is_open(&other));
        if !may_be_named || could_share_an_answer(&other, test) {
            continue;
        }
        return Ok(Some(if other.id == test.id {
            Report::rejected(Reason::StaleInput, msg!("reject-stale", old = other.file_name(), new = test.file_name()))
        } else {
            answers_another(&other, test)
        }));
    }
    Ok(None)
}

pub(in crate::app) async fn spend_anonymously(db: &mut Db, bytes: i64, budget: i64) -> Result<()> {
    let is_spent = db.spend_anonymous_bytes(bytes, budget).await?;
    if is_spent { Ok(()) } else { Err(Error::new(Kind::Full, msg!("anonymous-budget"))) }
}

async fn keep(db: &mut Db, new: NewSubmission, slug: String, anonymous_budget: i64) -> Result<Receipt> {
    if new.user_id.is_none() {
        spend_anonymously(db, new.upload.packed_size() + BYTES_PER_SUBMISSION, anonymous_budget).await?;
    }
    if db.add_submission(&new).await?.is_some() {
        return Ok(Receipt { public_id: new.public_id, slug, report: new.report, is_repeat: false });
    }
    let (public_id, report) = db.twin_of(&new).await?.ok_or_else(|| Error::internal("a repeat has no original"))?;
    Ok(Receipt { public_id, slug, report, is_repeat: true })
}

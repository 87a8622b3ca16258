//! Where staff and teachers see the wrong outputs that have no hint, and give them one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::results::{self, Opened};
use super::{diagnoses, lists, taught_hints};
use crate::app::access::{Action, Actor};
use crate::app::blobs::{self, BlobRef};
use crate::app::problems::keepers;
use crate::app::problems::keepers::Confinement;
use crate::app::problems::{answer_keys, catalog};
use crate::app::{App, audit};
use crate::contest::questions::checked_text;
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::UserId;
use crate::foundation::ids::{Digest, TaughtHintId};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::names;
use crate::foundation::text;
use crate::grading::{Report, fingerprint};
use crate::problem::Hint;
use crate::sandbox;
use crate::store::submissions::Submission;
use crate::store::taught_hints::diagnosis_of;
use crate::store::taught_hints::{HintTrigger, NewTaughtHint, TaughtHint, Unhinted};
use crate::store::tests::Test;

pub const LARGEST_PROGRAM: u64 = 256 << 10;
const LONGEST_HINT: usize = 2000;
/// Each is run on every input that gets a wrong upload.
const MOST_PROGRAMS_OF_A_PROBLEM: usize = 20;
const MOST_LISTED: usize = 30;
/// So many of the commonest files are read, to find those that differ only in spacing or letter case.
const MOST_FILES_COMPARED: usize = 300;
/// A larger file is alike only to the same bytes, so that the list costs the same whatever was sent.
const LARGEST_COMPARED: i64 = 64 << 10;
/// A wrong program must be wrong on one of so many tests.
const MOST_TESTS_TRIED: usize = 20;

/// One wrong output to one input.
pub struct CommonOutput {
    pub test: Test,
    /// The latest upload of it.
    pub public_id: String,
    pub report: Report,
    pub logins: BTreeSet<String>,
    /// Nobody else will get this input, so a hint for this output reaches its sender alone.
    pub is_personal: bool,
    /// It came with a source that can be made a known mistake.
    pub offers_program: bool,
}

pub struct WrongProgram {
    pub slug: String,
    pub file_name: String,
    pub source: Vec<u8>,
}

/// `typed` gives the words for each language. One is enough, and readers of the others then get that.
pub fn hint_from<'a>(typed: impl Fn(Language) -> &'a str) -> Result<Hint> {
    let mut texts = BTreeMap::new();
    for language in Language::ALL.into_iter().filter(|&language| !typed(language).trim().is_empty()) {
        texts.insert(language.tag().to_owned(), checked_text(typed(language), LONGEST_HINT).in_field(language.tag())?);
    }
    if texts.is_empty() { Err(Error::invalid(msg!("taught-empty"))) } else { Ok(Hint::Written(texts)) }
}

/// Those that most people sent come first.
pub async fn common_outputs(app: &App, actor: &Actor) -> Result<Vec<CommonOutput>> {
    let teachers_view = lists::teachers_view(app, actor).await?;
    diagnoses::await_diagnoses(app).await;
    let uploads = app.store.read().await?.unhinted(teachers_view.as_ref()).await?;
    let mut shown = Vec::new();
    for upload in uploads {
        if lists::shows_report(app, actor, upload.contest.as_deref(), upload.revision_id).await? {
            shown.push((upload.upload_id, upload));
        }
    }
    let mut by_output = Vec::new();
    for uploads in commonest(shown, MOST_FILES_COMPARED) {
        let Unhinted { upload_id, upload_size, .. } = uploads[0];
        let output = match upload_size <= LARGEST_COMPARED {
            true => Ok(fingerprint_of(app, BlobRef::Blob(upload_id), upload_size).await?),
            false => Err(upload_id),
        };
        by_output.extend(uploads.into_iter().map(|upload| (output, upload)));
    }
    let is_confined = keepers::confinement(app).await.is_ok_and(|how| how == Confinement::Confined);
    let mut listed_alone = HashSet::new();
    let mut outputs = Vec::new();
    for uploads in commonest(by_output, usize::MAX) {
        let latest = &uploads[0];
        // With personal inputs each wrong try is another output, and a pupil's latest says enough.
        if uploads.len() == 1
            && latest.contest.is_some()
            && !listed_alone.insert((latest.login.clone(), app.store.test_at(latest.revision_id).await?.slug))
        {
            continue;
        }
        let Opened { submission, test, contest, .. } = results::open(app, actor, &latest.public_id).await?;
        let is_personal = contest.is_some_and(|contest| test.is_personal(&contest.round.rules));
        let source = app.store.read().await?.source_with(submission.id).await?;
        let offers_program = is_confined && source.is_some_and(|source| sandbox::is_program(&source.file_name));
        let logins = uploads.into_iter().map(|upload| upload.login).collect();
        let Submission { public_id, report, .. } = submission;
        outputs.push(CommonOutput { test, public_id, report, logins, is_personal, offers_program });
        if outputs.len() == MOST_LISTED {
            break;
        }
    }
    Ok(outputs)
}

/// Those that the actor may change: a teacher's own, and for staff all.
pub async fn taught(app: &App, actor: &Actor) -> Result<Vec<TaughtHint>> {
    actor.require(Action::SeeClasses)?;
    let mut hints = app.store.read().await?.taught_hints(None).await?;
    hints.retain(|hint| may_change(actor, hint));
    Ok(hints)
}

pub async fn taught_hint(app: &App, actor: &Actor, id: TaughtHintId) -> Result<TaughtHint> {
    let taught = taught(app, actor).await?.into_iter().find(|taught| taught.id == id);
    taught.ok_or_else(|| Error::not_found(msg!("taught-unknown")))
}

/// A wrong upload that the actor may write a hint for.
async fn open_to_teach(app: &App, actor: &Actor, public_id: &str) -> Result<(Submission, Test)> {
    actor.require(Action::SeeClasses)?;
    let Opened { submission, test, contest, .. } = results::open(app, actor, public_id).await?;
    let contest = contest.map(|contest| contest.slug);
    // A teacher who practises is a contestant there, and a hint reaches everyone.
    let is_a_pupils = submission.user_id.is_some() && submission.user_id != actor.user_id();
    let is_shown = lists::shows_report(app, actor, contest.as_deref(), test.revision_id).await?;
    if !is_a_pupils || !is_shown {
        actor.require(Action::KeepProblems)?;
    }
    if !submission.report.is_wrong() {
        return Err(Error::invalid(msg!("taught-not-wrong")));
    }
    Ok((submission, test))
}

/// For everyone who has sent or will send this submission's output to its input. Returns how many people have it now.
pub async fn teach(app: &App, actor: &Actor, public_id: &str, hint: Hint) -> Result<usize> {
    let (submission, test) = open_to_teach(app, actor, public_id).await?;
    let input = answer_keys::get(app, &test, submission.dataset_id).await?.input_fingerprint;
    let output = fingerprint_of(app, BlobRef::Blob(submission.upload_id), submission.upload_size).await?;

    let mut db = app.store.write().await?;
    let part = test.scoring.after;
    let is_alike = |old: &&TaughtHint| old.is_for(&input, &output) && old.part == part;
    if let Some(earlier) = db.taught_hints(Some(&test.slug)).await?.iter().find(is_alike) {
        drop(db);
        return if earlier.hint == hint {
            spread(app, &test.slug, earlier.id).await
        } else {
            Err(Error::conflict(msg!("taught-already")))
        };
    }
    let action = msg!("taught-log-written", problem = test.slug, subject = test.name);
    let trigger = HintTrigger::Output { input, output };
    let new = NewTaughtHint { slug: test.slug, author_id: actor.user_id(), hint, subject: test.name, part, trigger };
    let id = db.add_taught_hint(&new).await?;
    audit::commit_as(app, db, actor, None, action).await?;
    spread(app, &new.slug, id).await
}

/// For everyone whose output is what this submission's program prints, on any input. Returns how many people have it now.
pub async fn teach_by_its_program(app: &App, actor: &Actor, public_id: &str, hint: Hint) -> Result<usize> {
    /// The page's editor keeps the prompts of `input()` out of an answer.
    const WITHOUT_PROMPTS: &[u8] = b"input = lambda prompt='', read=input: read()\n";
    let (submission, test) = open_to_teach(app, actor, public_id).await?;
    let sent = app.store.read().await?.source_with(submission.id).await?;
    let sent = sent.filter(|sent| sandbox::is_program(&sent.file_name));
    let sent = sent.ok_or_else(|| Error::invalid(msg!("taught-no-program")))?;
    let ending = sent.file_name.rsplit('.').next().unwrap_or_default();
    let file_name = if names::is_slug(&sent.file_name) { sent.file_name.clone() } else { format!("main.{ending}") };
    let source = blobs::unpacked(app, BlobRef::Blob(sent.source_id)).await?;
    let source = text::decode(&source).into_owned().into_bytes();
    let mut candidates = vec![source.clone()];
    candidates.extend((ending == "py").then(|| [WITHOUT_PROMPTS, &source].concat()));

    let input = blobs::unpacked(app, BlobRef::InputOf(submission.dataset_id)).await?;
    let output = fingerprint_of(app, BlobRef::Blob(submission.upload_id), submission.upload_size).await?;
    let (shared, name) = (app.clone(), file_name.clone());
    let find_faithful = move || {
        for source in candidates {
            if fingerprint(&taught_hints::run(&shared, &name, &source, true, &input)?) == output {
                return Ok(source);
            }
        }
        Err(Error::invalid(msg!("taught-program-differs")))
    };
    let source = app.pools.for_programs(true).run(find_faithful).await?;
    let program = WrongProgram { slug: test.slug, file_name, source };
    let id = store_program(app, actor, &program, hint, test.scoring.after, Some(sent.user_id)).await?;
    spread(app, &program.slug, id).await
}

/// Gives a new hint to the uploads that it fits, and tells those senders who are still stuck and may see it.
async fn spread(app: &App, slug: &str, id: TaughtHintId) -> Result<usize> {
    diagnoses::await_all_of(app, slug).await?;
    let reached = app.store.read().await?.diagnosed_with(&diagnosis_of(id)).await?;
    let mut to_tell = Vec::new();
    for (user_id, public_id, _) in reached.iter().filter(|(.., has_solved)| !has_solved) {
        let sender = Actor::standing_in_for(app.store.read().await?.user_by_id(*user_id).await?);
        if results::receipt(app, &sender, public_id).await?.report.diagnosis.is_some() {
            to_tell.push(results::open(app, &sender, public_id).await?.submission.id);
        }
    }
    let mut db = app.store.write().await?;
    for submission_id in to_tell {
        db.nudge_about_hint(submission_id, id).await?;
    }
    db.commit().await?;
    Ok(reached.len())
}

/// Returns the name of a test that it is wrong on.
pub async fn add_program(
    app: &App,
    actor: &Actor,
    program: WrongProgram,
    hint: Hint,
    is_at_server: bool,
) -> Result<String> {
    actor.require(Action::KeepProblems)?;
    keepers::sandbox_for(app, actor, is_at_server, None)()?;
    let program = Arc::new(program);
    let test = test_failed_by(app, actor, &program).await?;
    spread(app, &program.slug, store_program(app, actor, &program, hint, None, None).await?).await?;
    Ok(test)
}

async fn store_program(
    app: &App,
    actor: &Actor,
    program: &WrongProgram,
    hint: Hint,
    part: Option<String>,
    pupil_id: Option<UserId>,
) -> Result<TaughtHintId> {
    let mut db = app.store.write().await?;
    let earlier: Vec<_> =
        db.taught_hints(Some(&program.slug)).await?.into_iter().filter_map(|old| old.source).collect();
    if earlier.contains(&program.source) {
        return Err(Error::conflict(msg!("taught-program-already")));
    }
    if earlier.len() >= MOST_PROGRAMS_OF_A_PROBLEM {
        return Err(Error::invalid(msg!("taught-too-many-programs", most = MOST_PROGRAMS_OF_A_PROBLEM)));
    }
    let new = NewTaughtHint {
        slug: program.slug.clone(),
        author_id: actor.user_id(),
        hint,
        subject: program.file_name.clone(),
        part,
        trigger: HintTrigger::WrongProgram { source: program.source.clone(), pupil_id },
    };
    let id = db.add_taught_hint(&new).await?;
    let action = msg!("taught-log-written", problem = new.slug, subject = new.subject);
    audit::commit_as(app, db, actor, None, action).await?;
    Ok(id)
}

/// `None` takes the hint back.
pub async fn change(app: &App, actor: &Actor, id: TaughtHintId, hint: Option<Hint>) -> Result<()> {
    let taught = taught_hint(app, actor, id).await?;
    let mut db = app.store.write().await?;
    let action = match hint {
        Some(hint) => db.reword_taught_hint(&taught, &hint).await.map(|()| msg!("taught-log-written"))?,
        None => db.delete_taught_hint(&taught).await.map(|()| msg!("taught-log-deleted"))?,
    };
    audit::commit_as(app, db, actor, None, action.with("problem", taught.slug).with("subject", taught.subject)).await
}

async fn test_failed_by(app: &App, actor: &Actor, program: &Arc<WrongProgram>) -> Result<String> {
    if !sandbox::is_program(&program.file_name) {
        let refusal = msg!("taught-not-a-program", name = text::quote(&program.file_name));
        return Err(Error::invalid(refusal)).in_field("program");
    }
    let listing = catalog::listing(app, actor, &program.slug, Language::English).await.in_field("problem")?;
    let mut first_failure = None;
    for test in listing.tests.iter().take(MOST_TESTS_TRIED) {
        let key = answer_keys::get(app, test, test.dataset_id).await?;
        let input = blobs::unpacked(app, BlobRef::InputOf(test.dataset_id)).await?;
        let (shared, program) = (app.clone(), Arc::clone(program));
        let grade =
            move || Ok(key.grade(&taught_hints::run(&shared, &program.file_name, &program.source, false, &input)?));
        match app.pools.background.run(grade).await {
            Ok(report) if report.is_wrong() => return Ok(test.name.clone()),
            Ok(_) => {}
            Err(failure) => first_failure = first_failure.or(Some(failure)),
        }
    }
    Err(first_failure.unwrap_or_else(|| Error::invalid(msg!("taught-program-not-wrong"))))
}

async fn fingerprint_of(app: &App, file: BlobRef, size: i64) -> Result<Digest> {
    let _space = app.memory.for_reading(size).await;
    let bytes = blobs::unpacked(app, file).await?;
    app.pools.background.run_if_large(size, move || Ok(fingerprint(&bytes))).await
}

fn may_change(actor: &Actor, hint: &TaughtHint) -> bool {
    actor.is_staff() || (hint.author_id == actor.user_id() && (hint.source.is_none() || hint.pupil_id.is_some()))
}

/// Groups the uploads to one input that have one key. Groups with more senders come first, and then the earlier listed.
fn commonest<Key: Eq + std::hash::Hash>(uploads: Vec<(Key, Unhinted)>, most: usize) -> Vec<Vec<Unhinted>> {
    let mut places = HashMap::new();
    let mut groups: Vec<Vec<Unhinted>> = Vec::new();
    for (key, upload) in uploads {
        let place = *places.entry((upload.dataset_id, key)).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.push(upload),
            None => groups.push(vec![upload]),
        }
    }
    groups.sort_by_cached_key(|group| Reverse(group.iter().map(|upload| &upload.login).collect::<BTreeSet<_>>().len()));
    groups.truncate(most);
    groups
}

//! The programs that a round's entrants have handed in: to read, to compare and to download.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::app::access::{self, Action, Actor, not_your_group};
use crate::app::blobs::{self, BlobRef};
use crate::app::problems::catalog;
use crate::app::zips::{Content, ZipStream};
use crate::app::{App, lookup};
use crate::foundation::error::Result;
use crate::foundation::ids::{Digest, UserId};
use crate::foundation::language::Language;
use crate::foundation::text;
use crate::grading::likeness;
use crate::grading::tokens::{self, Family, Token};
use crate::problem::description::STARTER;
use crate::scoring::Measure;
use crate::store::contests::Contest;
use crate::store::sources::SentSource;
use crate::store::tests::Test;

const LONGEST_SHOWN: usize = 30_000;
/// Of the sets of programs that are alike, so many are shown with two of their sources. The rest are only named.
const MOST_SETS_SHOWN: usize = 30;

/// One source that matters: an entrant's latest for a problem, or one that has earned them points.
#[derive(Clone)]
pub struct Program {
    /// With the last answer that it came with.
    pub sent: SentSource,
    pub is_latest: bool,
    /// The answers of it that count.
    pub earned: Vec<SentSource>,
}

pub struct ShownProgram {
    pub program: Program,
    text: String,
}

/// Programs of different entrants for one problem, from the earliest.
pub struct Alike {
    pub programs: Vec<Program>,
    pub shown: Vec<ShownProgram>,
}

impl Program {
    pub fn is_python(&self) -> bool {
        ending_of(&self.sent.file_name) == "py"
    }
}

impl ShownProgram {
    pub fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        tokens::tokens(&self.text, Family::of(&self.program.sent.file_name))
    }
}

/// Those of every entrant whose work the actor may see, by login.
pub async fn in_round(app: &App, actor: &Actor, contest: &Contest) -> Result<Vec<Program>> {
    actor.require(Action::SeeClasses)?;
    if !actor.teaches_in(contest.id) {
        return Err(not_your_group());
    }
    let mut db = app.store.read().await?;
    let mut sent = db.sources_in(contest.id).await?;
    if !actor.sees_all_work_in(contest.id) {
        let pupils = db.pupils_ever_in(&actor.teaching().groups).await?;
        let pupils = db.with_their_teams(&pupils).await?;
        sent.retain(|one| pupils.contains(&one.user_id));
    }
    Ok(programs(&sent, &db.contest_tests(contest.id).await?))
}

/// For each problem the latest comes first.
pub async fn of_entrant(app: &App, actor: &Actor, contest: &Contest, user_id: UserId) -> Result<Vec<ShownProgram>> {
    actor.require(Action::SeeClasses)?;
    access::require_access_to_work(app, actor, user_id, Some(contest.id)).await?;
    let sent = app.store.read().await?.sources_of(contest.id, user_id).await?;
    shown(app, &programs(&sent, &app.store.contest_tests(contest.id).await?)).await
}

fn programs(sent: &[SentSource], tests: &[Test]) -> Vec<Program> {
    let measures: HashMap<_, _> =
        tests.iter().filter(|test| test.is_scored()).map(|test| (test.id, test.scoring.measure)).collect();
    let mut programs = Vec::new();
    for own in sent.chunk_by(|one, next| (one.user_id, &one.slug) == (next.user_id, &next.slug)) {
        // The editor tries each draft on the sample first, so such a source is the last resort.
        let latest = own.iter().rfind(|one| !one.is_sample).unwrap_or(&own[own.len() - 1]);
        let first = programs.len();
        programs.push(Program { sent: latest.clone(), is_latest: true, earned: Vec::new() });
        for best in best_answers(own, |one| measures.get(&one.test_id).copied()) {
            match programs[first..].iter_mut().find(|program| program.sent.source_id == best.source_id) {
                Some(program) => program.earned.push(best.clone()),
                None => programs.push(Program { sent: best.clone(), is_latest: false, earned: vec![best.clone()] }),
            }
        }
    }
    programs
}

/// For each test that has a measure, the first of those that have earned the most.
fn best_answers(own: &[SentSource], measure_of: impl Fn(&SentSource) -> Option<Measure>) -> Vec<&SentSource> {
    let credit = |one: &SentSource| one.verdict.earned(one.credit, one.objective);
    let mut bests = BTreeMap::new();
    for one in own.iter().filter(|one| one.has_earned) {
        let Some(measure) = measure_of(one) else { continue };
        let best = bests.entry(one.test_id).or_insert(one);
        if measure.improves(credit(one), credit(best)) {
            *best = one;
        }
    }
    bests.into_values().collect()
}

async fn shown(app: &App, programs: &[Program]) -> Result<Vec<ShownProgram>> {
    let mut shown = Vec::new();
    for program in programs {
        let source = read(app, BlobRef::Blob(program.sent.source_id)).await?;
        shown.push(ShownProgram { program: program.clone(), text: text::shorten(source.trim_end(), LONGEST_SHOWN) });
    }
    Ok(shown)
}

async fn read(app: &App, source: BlobRef) -> Result<String> {
    Ok(text::decode(&blobs::unpacked(app, source).await?).into_owned())
}

/// `programs` come from [`in_round`].
pub async fn alike(app: &App, contest: &Contest, programs: &[Program]) -> Result<Vec<Alike>> {
    let mut found = Vec::new();
    for slug in &contest.round.rules.problems {
        let starter: Arc<str> = starter(app, slug).await?.into();
        let mut by_shape = HashMap::<Digest, Vec<Program>>::new();
        for program in programs.iter().filter(|program| program.sent.slug == *slug) {
            let source = read(app, BlobRef::Blob(program.sent.source_id)).await?;
            let (size, file_name, starter) = (source.len(), program.sent.file_name.clone(), starter.clone());
            let shape = move || Ok(likeness::shape(&source, &file_name, &starter));
            let Some(shape) = app.pools.background.run_if_large(size as i64, shape).await? else { continue };
            let same = by_shape.entry(shape).or_default();
            if same.iter().all(|other| other.sent.user_id != program.sent.user_id) {
                same.push(program.clone());
            }
        }
        let mut sets: Vec<_> = by_shape.into_values().filter(|same| same.len() > 1).collect();
        sets.iter_mut().for_each(|same| same.sort_by_key(|program| program.sent.received_at));
        sets.sort_by_key(|same| (same[0].sent.received_at, same[0].sent.user_id));
        for programs in sets {
            let pair = if found.len() < MOST_SETS_SHOWN { &programs[..2] } else { &[] };
            found.push(Alike { shown: shown(app, pair).await?, programs });
        }
    }
    Ok(found)
}

async fn starter(app: &App, slug: &str) -> Result<String> {
    let problem = catalog::stored_problem(app, slug, Language::English).await?;
    let files = app.store.read().await?.attachments(problem.id).await?;
    let Some(file) = files.iter().find(|file| file.name == STARTER) else { return Ok(String::new()) };
    read(app, BlobRef::Blob(file.blob_id)).await
}

/// Each entrant's latest source for each problem, as `PROBLEM/LOGIN.EXT`.
pub async fn zip(app: &App, actor: &Actor, slug: &str) -> Result<ZipStream> {
    let contest = lookup::round(&mut app.store.read().await?, slug).await?;
    let latest = in_round(app, actor, &contest).await?.into_iter().filter(|program| program.is_latest);
    let file = |Program { sent, .. }| {
        (
            format!("{}/{}.{}", sent.slug, sent.login, ending_of(&sent.file_name)),
            Content::Stored(BlobRef::Blob(sent.source_id)),
        )
    };
    Ok(ZipStream::new(actor, format!("{slug}-sources.zip"), latest.map(file).collect()))
}

/// Safe in a path, whatever its sender has called the file.
pub(in crate::app) fn ending_of(file_name: &str) -> String {
    let ending = file_name.rsplit_once('.').map(|(_, ending)| slug::slugify(ending));
    ending.filter(|ending| (1..=10).contains(&ending.len())).unwrap_or_else(|| "txt".to_owned())
}

//! Reading problems for practice: the list, statements, samples and inputs.

use dom_query::Document;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::loader;
use super::visibility::{self, PracticeAccess};
use crate::app::App;
use crate::app::access::Actor;
use crate::app::blobs::{self, BlobRef};
use crate::app::problems::parts;
use crate::app::runtime::downloads::Download;
use crate::app::zips::{ZipStream, zip_of_inputs};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::DatasetId;
use crate::foundation::ids::TestId;
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::text;
use crate::problem::Problem;
use crate::problem::description::{Page, TestData};
use crate::scoring::Scheme;
use crate::store::problems::StoredProblem;
use crate::store::tests::Test;

/// Larger samples are offered as downloads only.
const LARGEST_SHOWN_SAMPLE: i64 = 8 * 1024;
const LONGEST_SHOWN_INPUT: i64 = 4 * 1024;
const MOST_SHOWN_SAMPLES: usize = 5;

/// A problem that someone may know of.
#[derive(Clone)]
pub struct Known {
    pub problem: Arc<StoredProblem>,
    pub practice: PracticeAccess,
}

/// A problem with the tests that are in use.
pub struct Listing {
    pub problem: Arc<StoredProblem>,
    pub practice: PracticeAccess,
    pub tests: Arc<[Test]>,
    /// Those that wait for another, for this reader.
    locked: Vec<TestId>,
}

pub struct Reading {
    pub statement: Page,
    pub languages: Vec<String>,
    pub samples: Vec<Sample>,
    pub parts: Vec<PartReading>,
}

/// What opens together once a test is solved.
pub struct PartReading {
    pub title: String,
    pub html: String,
    pub samples: Vec<Sample>,
}

pub struct Sample {
    pub input: String,
    pub output: String,
}

impl Sample {
    /// Statements from some judges hold their samples themselves, beside the words that explain them.
    fn is_among(&self, blocks: &[String]) -> bool {
        let is_shown = |text: &str| blocks.iter().any(|block| text::tokens(block).eq(text::tokens(text)));
        is_shown(&self.input) && is_shown(&self.output)
    }
}

/// The text of each preformatted block. Most statements have none, and are not parsed for each view.
fn preformatted(html: &str) -> Vec<String> {
    if !html.contains("</pre>") {
        return Vec::new();
    }
    Document::fragment(html).select("pre").nodes().iter().map(|block| block.text().to_string()).collect()
}

impl Listing {
    pub fn is_locked(&self, test: &Test) -> bool {
        self.locked.contains(&test.id)
    }

    pub fn is_open(&self, test: &Test) -> bool {
        self.practice.is_open(test) && !self.is_locked(test)
    }

    pub fn unlocked_tests(&self) -> Vec<Test> {
        self.tests.iter().filter(|test| !self.is_locked(test)).cloned().collect()
    }

    /// The solver and the editorial may tell of any part.
    pub fn gives_answers(&self) -> bool {
        self.require_answers().is_ok()
    }

    fn require_answers(&self) -> Result<()> {
        self.practice.require_answers()?;
        self.tests.iter().find(|test| self.is_locked(test)).map_or(Ok(()), |test| Err(parts::locked(test)))
    }

    pub fn points(&self) -> Points {
        Scheme::new(self.tests.iter()).total()
    }
}

/// The problems that the actor may know of. Staff know of archived ones too.
pub async fn known(app: &App, actor: &Actor, language: Language) -> Result<Vec<Known>> {
    let practice_accesses = visibility::practice_accesses(app, actor).await?;
    let problems = app.store.problems(language).await?;
    let known = |problem: &Arc<StoredProblem>| {
        Some(Known { practice: *practice_accesses.get(&problem.id)?, problem: Arc::clone(problem) })
    };
    Ok(problems.iter().filter_map(known).collect())
}

/// Those that the actor may give to a round.
pub async fn assignable(app: &App, actor: &Actor, language: Language) -> Result<Vec<Known>> {
    let mut assignable = Vec::new();
    for known in known(app, actor, language).await? {
        if !known.problem.is_archived && visibility::may_assign(app, actor, &known.problem.slug).await? {
            assignable.push(known);
        }
    }
    Ok(assignable)
}

pub async fn listings(app: &App, actor: &Actor, language: Language) -> Result<Vec<Listing>> {
    let mut listings = Vec::new();
    for known in known(app, actor, language).await? {
        listings.push(with_tests(app, actor, known).await?);
    }
    Ok(listings)
}

pub async fn listing(app: &App, actor: &Actor, slug: &str, language: Language) -> Result<Listing> {
    let practice = require_known(app, actor, slug).await?;
    let problem = Arc::new(stored_problem(app, slug, language).await?);
    with_tests(app, actor, Known { problem, practice }).await
}

pub(in crate::app) async fn with_tests(
    app: &App,
    actor: &Actor,
    Known { problem, practice }: Known,
) -> Result<Listing> {
    let tests = app.store.tests_in_use(&problem.slug).await?;
    let locked = parts::locked_in_practice(app, actor, practice, &tests).await?;
    Ok(Listing { problem, practice, tests, locked })
}

pub(in crate::app) async fn require_known(app: &App, actor: &Actor, slug: &str) -> Result<PracticeAccess> {
    if let Some(practice) = visibility::practice_access(app, actor, slug).await? {
        return Ok(practice);
    }
    let known = text::list(known(app, actor, Language::English).await?.iter().map(|known| &known.problem.slug));
    Err(Error::not_found(msg!("unknown-problem", name = text::quote(slug), known = known)))
}

/// For a problem that is known to exist, and that the caller has a right to.
pub(in crate::app) async fn stored_problem(app: &App, slug: &str, language: Language) -> Result<StoredProblem> {
    app.store.problem(slug, language).await?.ok_or_else(Error::deleted_meanwhile)
}

/// A test that the actor may practise now. A sample is a free trial even during a contest.
pub async fn test(app: &App, actor: &Actor, slug: &str, name: &str) -> Result<Test> {
    let practice = require_known(app, actor, slug).await?;
    match app.store.test(slug, name).await?.filter(|test| !test.is_retired) {
        Some(test)
            if test.scoring.after.is_some() && listing(app, actor, slug, Language::English).await?.is_locked(&test) =>
        {
            practice.require_answers().and(Err(parts::locked(&test)))
        }
        Some(test) => practice.require_test(&test).map(|()| test),
        None => Err(unknown_test(app, actor, slug, name).await?),
    }
}

/// For staff: retired or not. The first of a test's runs answers to that test's name.
pub(in crate::app) async fn any_test(app: &App, actor: &Actor, slug: &str, name: &str) -> Result<Test> {
    let tests = app.store.read().await?.tests(slug).await?;
    match tests.into_iter().find(|test| test.is_called(name)) {
        Some(test) => Ok(test),
        None => Err(unknown_test(app, actor, slug, name).await?),
    }
}

async fn unknown_test(app: &App, actor: &Actor, slug: &str, name: &str) -> Result<Error> {
    Ok(unknown_among(name, &listing(app, actor, slug, Language::English).await?.tests))
}

/// The statement and the samples, for the `tests` that are not locked. A `Problem` comes only from a use case that has checked the right to it.
pub async fn reading(app: &App, problem: &StoredProblem, tests: &[Test], language: &str) -> Result<Reading> {
    let statement = app.store.read().await?.statement(problem.id, language).await?;
    let mut languages = app.store.read().await?.statement_languages(problem.id).await?;
    // The site's own switch reaches every statement that is in one of the site's languages.
    if languages.iter().all(|tag| Language::ALL.iter().any(|ours| ours.tag() == tag)) {
        languages.clear();
    }
    let mut parts = Vec::new();
    let mut seen = HashSet::new();
    for first in
        tests.iter().filter(|test| !test.is_sample && test.scoring.after.is_some() && seen.insert(&test.scoring.after))
    {
        let own: Vec<_> = tests.iter().filter(|test| test.scoring.after == first.scoring.after).collect();
        let titles = own.chunk_by(|one, next| one.title() == next.title()).map(|runs| runs[0].title());
        let html: String = titles.filter_map(|title| statement.parts.get(title)).map(String::as_str).collect();
        parts.push(PartReading {
            title: first.title().to_owned(),
            samples: samples_beside(app, own, &html).await?,
            html,
        });
    }
    let of_first_part = tests.iter().filter(|test| test.scoring.after.is_none()).collect();
    let samples = samples_beside(app, of_first_part, &statement.html).await?;
    Ok(Reading { statement: Page { parts: BTreeMap::new(), ..statement }, languages, samples, parts })
}

async fn samples_beside(app: &App, tests: Vec<&Test>, html: &str) -> Result<Vec<Sample>> {
    let tests: Vec<_> = tests.into_iter().filter(|test| test.is_sample).cloned().collect();
    let mut samples = samples(app, &tests).await?;
    let blocks = preformatted(html);
    samples.retain(|sample| !sample.is_among(&blocks));
    Ok(samples)
}

/// Those that are small enough to show.
pub async fn samples(app: &App, tests: &[Test]) -> Result<Vec<Sample>> {
    let shown = |bytes: Vec<u8>| text::decode(&bytes).into_owned();
    let mut samples = Vec::new();
    let small: Vec<_> = tests
        .iter()
        .filter(|test| test.is_sample && test.input_size <= LARGEST_SHOWN_SAMPLE)
        .take(MOST_SHOWN_SAMPLES)
        .collect();
    for test in small {
        let TestData { input, answer: output } = data_of(app, test).await?;
        if output.len() as i64 <= LARGEST_SHOWN_SAMPLE {
            samples.push(Sample { input: shown(input.bytes), output: shown(output) });
        }
    }
    Ok(samples)
}

/// The test's input or a personal one, if a page has room for it. The caller has checked the right to it.
pub async fn short_input(app: &App, test: &Test, dataset_id: DatasetId) -> Result<Option<String>> {
    if test.input_size > 2 * LONGEST_SHOWN_INPUT {
        return Ok(None);
    }
    let blob = app.store.read().await?.input_blob(dataset_id).await?;
    let bytes = (blob.size <= LONGEST_SHOWN_INPUT).then(|| blob.unpack()).transpose()?;
    Ok(bytes.map(|bytes| text::decode(&bytes).into_owned()))
}

pub async fn parts(app: &App, problem: &StoredProblem) -> Result<Arc<Problem>> {
    loader::of_problem(app, problem).await
}

/// A picture, PDF or attachment of an imported statement.
pub async fn attachment(app: &App, actor: &Actor, slug: &str, name: &str) -> Result<Download> {
    if !visibility::reads_statement(app, actor, slug).await? {
        require_known(app, actor, slug).await?;
    }
    let problem_id = stored_problem(app, slug, Language::English).await?.id;
    let attachments = app.store.read().await?.attachments(problem_id).await?;
    let found = attachments
        .iter()
        .find(|file| file.is_public && file.name == name)
        .ok_or_else(|| Error::not_found(msg!("unknown-page")))?;
    blobs::download(app, actor, name.rsplit('/').next().unwrap_or(name).to_owned(), BlobRef::Blob(found.blob_id)).await
}

/// A problem whose solver and editorial the actor may use now.
pub async fn open_problem(app: &App, actor: &Actor, slug: &str, language: Language) -> Result<StoredProblem> {
    listing(app, actor, slug, language).await?.require_answers()?;
    stored_problem(app, slug, language).await
}

pub async fn editorial(app: &App, actor: &Actor, slug: &str, language: Language) -> Result<(StoredProblem, String)> {
    let problem = open_problem(app, actor, slug, language).await?;
    let html = app.store.read().await?.statement(problem.id, language.tag()).await?.editorial_html;
    Ok((problem, html.ok_or_else(|| Error::not_found(msg!("no-editorial")))?))
}

pub async fn input(app: &App, actor: &Actor, slug: &str, name: &str) -> Result<Download> {
    let test = test(app, actor, slug, name).await?;
    blobs::download(app, actor, test.file_name(), BlobRef::InputOf(test.dataset_id)).await
}

pub async fn data_of(app: &App, test: &Test) -> Result<TestData> {
    let stored = app.store.read().await?.dataset(test.dataset_id, true).await?;
    app.pools.grading.run_if_large(stored.size(), move || stored.unpack()).await
}

pub(in crate::app) fn unknown_among(name: &str, tests: &[Test]) -> Error {
    Error::not_found(msg!(
        "unknown-test",
        name = text::quote(name),
        known = text::list(tests.iter().map(|test| &test.name))
    ))
}

/// Of the tests that are open.
pub async fn all_inputs(app: &App, actor: &Actor, slug: &str) -> Result<ZipStream> {
    let listing = listing(app, actor, slug, Language::English).await?;
    let (open, closed): (Vec<_>, Vec<_>) = listing.tests.iter().partition(|test| listing.is_open(test));
    if open.iter().all(|test| test.is_sample) {
        closed.into_iter().try_for_each(|test| listing.practice.require_test(test))?;
    }
    Ok(zip_of_inputs(actor, slug, open.iter().map(|test| (test.file_name(), test.dataset_id)).collect()))
}

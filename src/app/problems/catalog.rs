//! Reading problems for practice: the list, statements, samples and inputs.

use std::sync::Arc;

use super::loader::Loader;
use super::visibility::{Gate, Visibility};
use crate::app::access::Actor;
use crate::app::blobs::{BlobRef, Blobs};
use crate::app::runtime::downloads::Download;
use crate::app::runtime::pool::Pool;
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::text;
use crate::problem::Problem;
use crate::problem::description::{Page, TestData};
use crate::scoring::{Scheme, ScoredTest};
use crate::store::Store;
use crate::store::problems::StoredProblem;
use crate::store::tests::Test;

/// Larger samples are offered as downloads only.
const LARGEST_SHOWN_SAMPLE: i64 = 8 * 1024;
const MOST_SHOWN_SAMPLES: usize = 5;

/// A problem that someone may know of.
#[derive(Clone)]
pub struct Known {
    pub problem: Arc<StoredProblem>,
    pub gate: Gate,
}

/// A problem with the tests that are in use.
pub struct Listing {
    pub problem: Arc<StoredProblem>,
    pub gate: Gate,
    pub tests: Arc<[Test]>,
}

pub struct Reading {
    pub statement: Page,
    pub languages: Vec<String>,
    pub samples: Vec<Sample>,
}

pub struct Sample {
    pub input: String,
    pub output: String,
}

impl Sample {
    /// Statements from some judges hold their samples themselves, beside the words that explain them.
    fn is_shown_in(&self, html: &str) -> bool {
        let blocks =
            || html.split("<pre").skip(1).filter_map(|block| block.split_once("</pre>")).map(|(block, _)| block);
        let is_shown = |text: &str| {
            let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            let content = |block| str::trim_end_matches(block, "</code>").rsplit('>').next().unwrap_or_default();
            blocks().any(|block| text::tokens(content(block)).eq(text::tokens(&escaped)))
        };
        is_shown(&self.input) && is_shown(&self.output)
    }
}

impl Test {
    /// A new revision has a new name, so that an old download is not taken for it.
    pub fn file_name(&self) -> String {
        format!("{}-{}-r{}.in", self.slug, self.name, self.revision)
    }
}

impl<'a> From<&'a Test> for ScoredTest<'a> {
    fn from(test: &'a Test) -> Self {
        Self {
            id: test.id,
            group: test.group_id,
            group_name: &test.group,
            worth: test.points,
            is_sample: test.is_sample,
            scoring: &test.scoring,
        }
    }
}

impl Listing {
    pub fn points(&self) -> Points {
        Scheme::new(self.tests.iter()).total()
    }
}

pub struct Catalog {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) grading_pool: Pool,
    pub(in crate::app) blobs: Arc<Blobs>,
    pub(in crate::app) loader: Arc<Loader>,
    pub(in crate::app) visibility: Arc<Visibility>,
}

impl Catalog {
    /// The problems that the actor may know of. Staff know of archived ones too.
    pub async fn known(&self, actor: &Actor, language: Language) -> Result<Vec<Known>> {
        let gates = self.visibility.gates(actor).await?;
        let problems = self.store.problems(language).await?;
        let known =
            |problem: &Arc<StoredProblem>| Some(Known { gate: *gates.get(&problem.id)?, problem: Arc::clone(problem) });
        Ok(problems.iter().filter_map(known).collect())
    }

    pub async fn listings(&self, actor: &Actor, language: Language) -> Result<Vec<Listing>> {
        let mut listings = Vec::new();
        for known in self.known(actor, language).await? {
            listings.push(self.with_tests(known).await?);
        }
        Ok(listings)
    }

    pub async fn listing(&self, actor: &Actor, slug: &str, language: Language) -> Result<Listing> {
        let gate = self.known_gate(actor, slug).await?;
        let problem = Arc::new(self.stored_problem(slug, language).await?);
        self.with_tests(Known { problem, gate }).await
    }

    pub(in crate::app) async fn with_tests(&self, Known { problem, gate }: Known) -> Result<Listing> {
        let tests = self.store.tests_in_use(&problem.slug).await?;
        Ok(Listing { problem, gate, tests })
    }

    pub(in crate::app) async fn known_gate(&self, actor: &Actor, slug: &str) -> Result<Gate> {
        if let Some(gate) = self.visibility.gate(actor, slug).await? {
            return Ok(gate);
        }
        let known = text::list(self.known(actor, Language::English).await?.iter().map(|known| &known.problem.slug));
        Err(Error::not_found(msg!("unknown-problem", name = text::quote(slug), known = known)))
    }

    /// For a problem that is known to exist, and that the caller has a right to.
    pub(in crate::app) async fn stored_problem(&self, slug: &str, language: Language) -> Result<StoredProblem> {
        self.store.problem(slug, language).await?.ok_or_else(Error::deleted_meanwhile)
    }

    /// A test that the actor may practise now. A sample is a free trial even during a contest.
    pub async fn test(&self, actor: &Actor, slug: &str, name: &str) -> Result<Test> {
        let gate = self.known_gate(actor, slug).await?;
        match self.store.test(slug, name).await?.filter(|test| !test.is_retired) {
            Some(test) => gate.require_test(&test).map(|()| test),
            None => Err(self.unknown_test(actor, slug, name).await?),
        }
    }

    /// For staff: retired or not.
    pub(in crate::app) async fn any_test(&self, actor: &Actor, slug: &str, name: &str) -> Result<Test> {
        match self.store.test(slug, name).await? {
            Some(test) => Ok(test),
            None => Err(self.unknown_test(actor, slug, name).await?),
        }
    }

    async fn unknown_test(&self, actor: &Actor, slug: &str, name: &str) -> Result<Error> {
        Ok(unknown_among(name, &self.listing(actor, slug, Language::English).await?.tests))
    }

    /// The statement and the samples. A `Problem` comes only from a use case that has checked the right to it.
    pub async fn reading(&self, problem: &StoredProblem, tests: &[Test], language: &str) -> Result<Reading> {
        let statement = self.store.read().await?.statement(problem.id, language).await?;
        let mut languages = self.store.read().await?.statement_languages(problem.id).await?;
        // The site's own switch reaches every statement that is in one of the site's languages.
        if languages.iter().all(|tag| Language::ALL.iter().any(|ours| ours.tag() == tag)) {
            languages.clear();
        }
        let mut samples = self.samples(tests).await?;
        samples.retain(|sample| !sample.is_shown_in(&statement.html));
        Ok(Reading { statement, languages, samples })
    }

    /// Those that are small enough to show.
    pub async fn samples(&self, tests: &[Test]) -> Result<Vec<Sample>> {
        let shown = |bytes: Vec<u8>| text::decode(&bytes).into_owned();
        let mut samples = Vec::new();
        let small: Vec<_> = tests
            .iter()
            .filter(|test| test.is_sample && test.input_size <= LARGEST_SHOWN_SAMPLE)
            .take(MOST_SHOWN_SAMPLES)
            .collect();
        for test in small {
            let TestData { input, answer: output } = self.data_of(test).await?;
            if output.len() as i64 <= LARGEST_SHOWN_SAMPLE {
                samples.push(Sample { input: shown(input.bytes), output: shown(output) });
            }
        }
        Ok(samples)
    }

    pub async fn parts(&self, problem: &StoredProblem) -> Result<Arc<Problem>> {
        self.loader.of_problem(problem).await
    }

    /// A picture, PDF or attachment of an imported statement.
    pub async fn attachment(&self, actor: &Actor, slug: &str, name: &str) -> Result<Download> {
        if !self.visibility.reads_statement(actor, slug).await? {
            self.known_gate(actor, slug).await?;
        }
        let problem_id = self.stored_problem(slug, Language::English).await?.id;
        let attachments = self.store.read().await?.attachments(problem_id).await?;
        let found = attachments
            .iter()
            .find(|file| file.is_public && file.name == name)
            .ok_or_else(|| Error::not_found(msg!("unknown-page")))?;
        self.blobs
            .download(actor, name.rsplit('/').next().unwrap_or(name).to_owned(), BlobRef::Blob(found.blob_id))
            .await
    }

    /// A problem whose solver and editorial the actor may use now.
    pub async fn open_problem(&self, actor: &Actor, slug: &str, language: Language) -> Result<StoredProblem> {
        self.known_gate(actor, slug).await?.require_answers()?;
        self.stored_problem(slug, language).await
    }

    pub async fn editorial(&self, actor: &Actor, slug: &str, language: Language) -> Result<(StoredProblem, String)> {
        let problem = self.open_problem(actor, slug, language).await?;
        let html = self.store.read().await?.statement(problem.id, language.tag()).await?.editorial_html;
        Ok((problem, html.ok_or_else(|| Error::not_found(msg!("no-editorial")))?))
    }

    pub async fn input(&self, actor: &Actor, slug: &str, name: &str) -> Result<Download> {
        let test = self.test(actor, slug, name).await?;
        self.blobs.download(actor, test.file_name(), BlobRef::InputOf(test.dataset_id)).await
    }

    pub async fn data_of(&self, test: &Test) -> Result<TestData> {
        let stored = self.store.read().await?.dataset(test.dataset_id, true).await?;
        self.grading_pool.run_if_large(stored.size(), move || stored.unpack()).await
    }
}

pub(in crate::app) fn unknown_among(name: &str, tests: &[Test]) -> Error {
    Error::not_found(msg!(
        "unknown-test",
        name = text::quote(name),
        known = text::list(tests.iter().map(|test| &test.name))
    ))
}

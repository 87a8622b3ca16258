//! Reading problems: the list, statements, samples and inputs.

use super::Judge;
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::text;
use crate::store::problems::{Problem, Statement};
use crate::store::tests::Test;

/// Larger samples are offered as downloads only.
const LARGEST_SHOWN_SAMPLE: i64 = 8 * 1024;
const MOST_SHOWN_SAMPLES: usize = 5;

/// A problem with the tests that are in use.
pub struct Listing {
    pub problem: Problem,
    pub tests: Vec<Test>,
}

pub struct Sample {
    pub input: String,
    pub output: String,
}

pub struct Download {
    pub file_name: String,
    pub bytes: Vec<u8>,
}

impl Listing {
    pub fn points(&self) -> Points {
        let groups: std::collections::BTreeMap<_, _> =
            self.tests.iter().map(|test| (test.group_id, test.points)).collect();
        groups.into_values().sum()
    }
}

impl Test {
    /// A new revision has a new name, so that an old download is not taken for it.
    pub fn file_name(&self) -> String {
        format!("{}-{}-r{}.in", self.slug, self.name, self.revision)
    }
}

impl Judge {
    pub async fn listings(&self, language: Language) -> Result<Vec<Listing>> {
        let problems = self.store.read().await?.problems(language).await?;
        let mut listings = Vec::new();
        for problem in problems {
            listings.push(self.with_tests(problem).await?);
        }
        Ok(listings)
    }

    pub async fn listing(&self, slug: &str, language: Language) -> Result<Listing> {
        self.with_tests(self.problem(slug, language).await?).await
    }

    async fn with_tests(&self, problem: Problem) -> Result<Listing> {
        let mut tests = self.store.read().await?.tests(&problem.slug).await?;
        tests.retain(|test| !test.is_retired);
        Ok(Listing { problem, tests })
    }

    pub async fn problem(&self, slug: &str, language: Language) -> Result<Problem> {
        let mut db = self.store.read().await?;
        if let Some(problem) = db.problem(slug, language).await? {
            return Ok(problem);
        }
        let known = text::list(db.problems(language).await?.iter().map(|problem| &problem.slug));
        Err(Error::not_found(msg!("unknown-problem", name = text::quote(slug), known = known)))
    }

    pub async fn test(&self, slug: &str, name: &str) -> Result<Test> {
        let test = self.store.read().await?.test(slug, name).await?;
        if let Some(test) = test.filter(|test| !test.is_retired) {
            return Ok(test);
        }
        let known = text::list(self.listing(slug, Language::English).await?.tests.iter().map(|test| &test.name));
        Err(Error::not_found(msg!("unknown-test", name = text::quote(name), known = known)))
    }

    pub async fn statement(&self, problem: &Problem, language: Language) -> Result<Statement> {
        self.store.read().await?.statement(problem.id, language).await
    }

    pub async fn samples(&self, tests: &[Test]) -> Result<Vec<Sample>> {
        let shown = |bytes: Vec<u8>| text::decode(&bytes).into_owned();
        let mut samples = Vec::new();
        for test in tests.iter().filter(|test| test.is_sample && test.input_size <= LARGEST_SHOWN_SAMPLE) {
            let (input, output) = self.data_of(test).await?;
            if output.len() as i64 <= LARGEST_SHOWN_SAMPLE {
                samples.push(Sample { input: shown(input), output: shown(output) });
            }
            if samples.len() == MOST_SHOWN_SAMPLES {
                break;
            }
        }
        Ok(samples)
    }

    pub async fn input(&self, test: &Test) -> Result<Download> {
        Ok(Download { file_name: test.file_name(), bytes: self.input_of(test.dataset_id).await? })
    }

    /// The input and the expected output.
    pub async fn data_of(&self, test: &Test) -> Result<(Vec<u8>, Vec<u8>)> {
        Ok((self.input_of(test.dataset_id).await?, self.expected_of(test.dataset_id).await?))
    }
}

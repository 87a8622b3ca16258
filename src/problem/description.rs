//! A problem as every format describes it, before it is stored. One installer stores them all.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::compare::Comparison;
use super::programs::Programs;
use super::{Input, Problem, Recipe};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::points::Points;
use crate::foundation::text;
use crate::foundation::time::Moment;
use crate::sandbox::{Sandbox, Sources};
use crate::scoring::Scoring;

/// The attachment that the page's editor opens with.
pub const STARTER: &str = "editor-starter.py";

/// A problem folder in memory: the content of each file, by its path.
pub type Folder = BTreeMap<String, Arc<[u8]>>;

/// Test data is only named here, since it may be too large to hold.
#[derive(Default)]
pub struct Description {
    pub slug: String,
    /// Where the problem comes from, with its authors and licence.
    pub origin: String,
    pub is_builtin: bool,
    /// Its authors ask that it not be published before this.
    pub embargo_until: Option<Moment>,
    pub pages: Vec<Page>,
    /// Its pages then have a title and no text.
    pub lacks_statement: bool,
    pub attachments: Vec<Attachment>,
    pub programs: Option<Programs>,
    pub tests: Vec<TestPlan>,
    /// They are tried by `verify`, and not stored.
    pub solutions: Vec<Solution>,
    /// What the format has and the judge cannot honour.
    pub warnings: Vec<Message>,
}

/// A program of which its package says how it fares.
pub struct Solution {
    pub path: String,
    /// With the files that it may need.
    pub sources: Arc<Sources>,
    /// It passes every test, or else it fails one at least.
    pub is_right: bool,
}

/// The files that a description names.
pub trait Files: Send + Sync {
    fn read(&self, path: &str) -> Result<Vec<u8>>;
}

/// The statement in one language. Its HTML is safe to put in a page.
#[derive(Clone, PartialEq, Hash)]
pub struct Page {
    pub language: String,
    pub title: String,
    pub html: String,
    pub editorial_html: Option<String>,
    /// The statements of tests that wait for another, by their titles. Each has its pictures in it.
    pub parts: BTreeMap<String, String>,
}

#[derive(Clone)]
pub struct Attachment {
    pub name: String,
    pub content: Content,
    /// Whoever may read the statement may fetch it. The others are kept for `export`.
    pub is_public: bool,
}

#[derive(Clone)]
pub enum Content {
    File(String),
    Text(String),
}

#[derive(Clone)]
pub struct TestPlan {
    pub name: String,
    /// Tests with the same group share its points.
    pub group: String,
    pub points: Points,
    pub is_sample: bool,
    pub comparison: Comparison,
    pub scoring: Scoring,
    pub source: TestSource,
}

#[derive(Clone)]
pub enum TestSource {
    /// Two files that are served and compared byte for byte as they are.
    Pair {
        input: String,
        answer: String,
    },
    /// An input as a setter's editor saved it. Without an answer file, the solver answers it.
    Written {
        input: String,
        answer: Option<String>,
    },
    Generated(Recipe),
    /// Generated when the problem is stored, and then the same for everyone.
    GeneratedOnce(Recipe),
}

/// A test's input, with the jury's answer.
pub struct TestData {
    pub input: Input,
    pub answer: Vec<u8>,
}

impl Description {
    /// What there is to win, apart from raw objectives.
    pub fn points(&self) -> Points {
        let by_group: HashMap<_, _> = self.tests.iter().map(|test| (&test.group, test.points)).collect();
        by_group.into_values().sum()
    }

    /// `sandbox` is only asked for if there is a program to run.
    pub fn problem(&self, sandbox: impl FnOnce() -> Result<Sandbox>) -> Result<Problem> {
        match &self.programs {
            Some(programs) => programs.problem(&self.slug, sandbox),
            None => Ok(Problem { slug: self.slug.clone(), ..Problem::default() }),
        }
    }
}

impl TestPlan {
    /// In a group of its own, without points.
    pub fn alone(name: String, source: TestSource) -> Self {
        let (points, comparison, scoring) = Default::default();
        Self { group: name.clone(), name, points, is_sample: false, comparison, scoring, source }
    }

    /// Its name as the setter wrote it. The runs of a test share theirs.
    pub fn title(&self) -> &str {
        if self.scoring.is_run { &self.group } else { &self.name }
    }

    pub fn data(&self, problem: &Arc<Problem>, files: &dyn Files) -> Result<TestData> {
        self.source.data(&problem.for_test(self.title()), files)
    }

    /// For a format that states no points. Samples get none.
    pub fn share_evenly(tests: &mut [Self]) {
        let count = tests.iter().filter(|test| !test.is_sample).count();
        for (index, test) in tests.iter_mut().filter(|test| !test.is_sample).enumerate() {
            test.points = Points::nearest(100.0).share(index, count);
        }
    }
}

impl TestData {
    pub fn solved(problem: &Problem, input: Input) -> Result<Self> {
        Ok(Self { answer: problem.answer(&input)?, input })
    }

    pub fn generated(problem: &Problem, recipe: &Recipe) -> Result<Self> {
        let generator = problem.generator()?;
        let input = generator.generate(recipe)?;
        // A model's generator is tested with the judge itself. A setter's may fail on one seed in a thousand.
        if problem.model.is_some() {
            return Self::solved(problem, input);
        }
        if input.bytes.trim_ascii().is_empty() {
            return Err(Error::invalid(msg!("generator-prints-nothing", program = generator.name(recipe))));
        }
        // When a solver fails, the fault is as often the input's.
        let start = text::quote(&text::decode(&input.bytes[..input.bytes.len().min(200)]));
        let validate = problem.validator.as_ref().map_or(Ok(()), |validator| validator.validate(&input.bytes));
        validate
            .and_then(|()| Self::solved(problem, input))
            .map_err(|error| error.within(msg!("on-input", start = start)))
    }

    /// A problem that has a model finds the cases anew, so their places need not be stored.
    pub fn with_cases(mut self, problem: &Problem) -> Result<Self> {
        if let Some(model) = &problem.model {
            self.input = model.read(&text::decode_plain(&self.input.bytes))?;
        }
        Ok(self)
    }

    /// `None` where neither the input nor the answer divides into cases.
    pub fn case_count(&self, problem: &Problem) -> Option<usize> {
        let marked = Some(self.input.cases.len()).filter(|&count| count > 0);
        marked.or_else(|| problem.layout.answers.count(&text::decode_plain(&self.answer)))
    }
}

impl TestSource {
    pub fn data(&self, problem: &Problem, files: &dyn Files) -> Result<TestData> {
        match self {
            Self::Pair { input, answer } => {
                let input = Input::undivided(files.read(input)?);
                Ok(TestData { input, answer: read_answer(files, answer)? })
            }
            Self::Written { input: path, answer } => {
                let read = if problem.layout.has_no_marks { Problem::read_foreign_input } else { Problem::read_input };
                let input = read(problem, &files.read(path)?).map_err(|error| error.at(path))?;
                match answer {
                    Some(answer) => Ok(TestData { input, answer: read_answer(files, answer)? }),
                    None => TestData::solved(problem, input).map_err(|error| error.at(path)),
                }
            }
            Self::Generated(recipe) | Self::GeneratedOnce(recipe) => TestData::generated(problem, recipe),
        }
    }

    /// From which each attempt can get an input of its own.
    pub fn recipe(&self) -> Option<&Recipe> {
        match self {
            Self::Generated(recipe) => Some(recipe),
            Self::Pair { .. } | Self::Written { .. } | Self::GeneratedOnce(_) => None,
        }
    }
}

/// Bytes that are not text all decode alike, so against such an answer a wrong upload could pass.
fn read_answer(files: &dyn Files, path: &str) -> Result<Vec<u8>> {
    let answer = files.read(path)?;
    if text::decode(&answer).contains(char::REPLACEMENT_CHARACTER) {
        return Err(Error::invalid(msg!("answer-not-text", path = path)));
    }
    Ok(answer)
}

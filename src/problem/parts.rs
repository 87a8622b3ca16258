//! What each part of a problem can do. Every call may take long, so it belongs on a worker thread.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Drawing, FamilyInfo, Input, Recipe};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::language::{Language, nearest};
use crate::foundation::message::{Message, msg};
use crate::foundation::text;

/// Turns an input into an output: a solver, right or wrong.
pub trait Program: Send + Sync {
    /// What messages call it.
    fn name(&self) -> &str;

    fn run(&self, input: &[u8]) -> Result<Vec<u8>>;

    /// Bytes that are not text all decode alike, so against such an answer a wrong upload could pass.
    fn answer(&self, input: &[u8]) -> Result<Vec<u8>> {
        let answer = self.run(input)?;
        if text::decode(&answer).contains(char::REPLACEMENT_CHARACTER) {
            return Err(Error::new(Kind::ProgramFailed, msg!("prints-no-text", program = self.name())));
        }
        Ok(answer)
    }
}

pub trait Generator: Send + Sync {
    /// The recipes of the problem's own generated tests, each with its default seed.
    fn recipes(&self) -> Vec<Recipe>;

    /// Kinds of cases that a setter can draw from, beside those tests.
    fn families(&self) -> Vec<FamilyInfo> {
        Vec::new()
    }

    /// Whether another seed gives another input, as a personal one needs.
    fn takes_seed(&self, _recipe: &Recipe) -> bool {
        true
    }

    /// What messages call the maker of this recipe.
    fn name<'a>(&'a self, recipe: &'a Recipe) -> &'a str {
        &recipe.kind
    }

    /// Whether a hall could not wait for it, so that inputs are made ahead.
    fn is_slow(&self) -> bool {
        false
    }

    fn generate(&self, recipe: &Recipe) -> Result<Input>;

    /// Writes the bytes that [`Self::generate`] gives. A generator that can do so without holding them all should.
    fn print(&self, recipe: &Recipe, output: &mut dyn Write) -> Result<()> {
        Ok(output.write_all(&self.generate(recipe)?.bytes)?)
    }
}

pub trait Validator: Send + Sync {
    /// An input that is not exactly in the statement's format is an error of the kind `Invalid`.
    fn validate(&self, input: &[u8]) -> Result<()>;
}

pub trait Drawer: Send + Sync {
    /// `input` is a whole input, usually of one case, and `answer` an answer to it.
    fn draw(&self, input: &[u8], answer: &[u8]) -> Result<Drawing>;
}

/// A wrong solver, and what to tell those who print what it prints.
#[derive(Clone)]
pub struct Mistake {
    pub id: String,
    pub hint: Hint,
    pub program: Arc<dyn Program>,
}

/// The mistake that explains an upload.
#[derive(Clone)]
pub struct Finding {
    /// Part of the API, and stored with each upload that shows it.
    pub id: String,
    pub hint: Hint,
}

impl Mistake {
    pub fn finding(&self) -> Finding {
        Finding { id: self.id.clone(), hint: self.hint.clone() }
    }
}

/// Reports store their hint, since a problem's next version may word it otherwise or drop it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Hint {
    Ours(Message),
    /// A setter's own words, by language tag.
    Written(BTreeMap<String, String>),
}

impl Hint {
    /// The hint of a built-in problem's mistake is a message with this name.
    pub fn named(slug: &str, mistake: &str) -> Self {
        Self::Ours(Message::new(format!("{slug}-hint-{mistake}")))
    }

    /// Empty unless someone wrote it in just this language.
    pub fn written_in(&self, language: Language) -> &str {
        match self {
            Self::Ours(_) => "",
            Self::Written(texts) => texts.get(language.tag()).map_or("", String::as_str),
        }
    }

    pub fn say(&self, language: Language) -> String {
        match self {
            Self::Ours(message) => message.say(language),
            Self::Written(texts) => nearest(texts, language.tag()).cloned().unwrap_or_default(),
        }
    }
}

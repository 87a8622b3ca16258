//! The titles that pages show where commands and the API show slugs.

use std::collections::HashMap;

/// By slug, in one language. A slug that has no title here stands for itself.
#[derive(Default)]
pub struct Titles {
    pub problems: HashMap<String, String>,
    pub rounds: HashMap<String, String>,
}

impl Titles {
    pub fn of_problem<'a>(&'a self, slug: &'a str) -> &'a str {
        self.problems.get(slug).map_or(slug, String::as_str)
    }

    pub fn of_round<'a>(&'a self, slug: &'a str) -> &'a str {
        self.rounds.get(slug).map_or(slug, String::as_str)
    }

    /// For a test that is written `problem/test`.
    pub fn of_test(&self, path: &str) -> String {
        let titled = path.split_once('/').and_then(|(slug, test)| Some((self.problems.get(slug.trim())?, test.trim())));
        titled.map_or_else(|| path.to_owned(), |(title, test)| format!("{title} / {test}"))
    }
}

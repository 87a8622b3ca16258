//! The tests of an outline that wait for another, each with its own statement and solver.

use toml_edit::{Table, value};

use super::fields::{MOST_ROWS, USUAL_POINTS, program_of};
use super::{Field, Outline, TESTS, name_of, plain};
use crate::formats::folder::test_plans::is_sample;
use crate::foundation::language::Language;
use crate::foundation::names;

impl Outline {
    /// The last is a free name, for a new one.
    pub fn later_parts(&self) -> Vec<String> {
        let is_free = |name: &String| name != "part" && self.free_name(TESTS, name) == *name;
        self.later_tests().take(MOST_ROWS).chain([names::first_free("part", "", is_free)]).collect()
    }

    pub(super) fn later_tests(&self) -> impl Iterator<Item = String> {
        self.entries(TESTS).filter(|test| test.contains_key("after")).map(name_of).filter(|name| !is_sample(name))
    }

    /// It follows the last part, and has its input. The first example is answered for it too, so that Run has one to try.
    pub(super) fn add_later_part(&mut self, name: &str) {
        if self.entry(TESTS, name).is_some() {
            return;
        }
        let scored = || self.entries(TESTS).filter(|test| !is_sample(&name_of(test)));
        let first = scored().find(|test| test.contains_key("generator")).or_else(|| scored().last()).map(name_of);
        let after = self.later_tests().last().or(first).unwrap_or_else(|| "main".into());
        let example = self.entries(TESTS).find(|test| is_sample(&name_of(test))).map(|test| plain(test.get("file")));
        let solver = format!("{name}.py");
        self.write(&solver, "");
        let keys = [("after", value(after)), ("solver", value(solver))];
        self.entry_mut(TESTS, name).extend(keys.clone().into_iter().chain([("points", value(USUAL_POINTS))]));
        if let Some(file) = example.filter(|file| !file.is_empty()) {
            let sample = self.free_name(TESTS, "sample");
            self.entry_mut(TESTS, &sample).extend(keys.into_iter().chain([("file", value(file))]));
        }
    }

    pub(super) fn has_later_page(&self, test: &str) -> bool {
        Language::ALL
            .into_iter()
            .any(|language| !self.get(&Field::LaterPage(test.to_owned(), language)).trim().is_empty())
    }

    /// With its example. Whatever waited for it then waits for what it did.
    pub(super) fn remove_later_part(&mut self, name: &str) {
        let Some(removed) = self.entry(TESTS, name).cloned() else { return };
        let is_its_own = |test: &Table| {
            let is_its_example =
                is_sample(&name_of(test)) && program_of(test, "solver") == program_of(&removed, "solver");
            name_of(test) == name || (is_its_example && test.contains_key("after"))
        };
        self.retain(TESTS, |test| !is_its_own(test));
        let waiting: Vec<_> =
            self.entries(TESTS).filter(|test| plain(test.get("after")) == name).map(name_of).collect();
        for test in waiting {
            self.entry_mut(TESTS, &test).insert("after", value(plain(removed.get("after"))));
        }
    }
}

//! Finishes an outline for saving, and says how far it differs from another.

use std::collections::BTreeSet;

use super::fields::generator_of;
use super::{EMPTIED, Field, MISTAKES, Outline, PageKind, Part, TESTS, name_of, text_of, translations};
use crate::formats::folder::{MANIFEST, pages, test_plans};
use crate::formats::is_image;
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;

impl Outline {
    /// Takes out each part whose field was emptied, which is how a form deletes one.
    pub fn tidy(&mut self) {
        let noted = text_of(&self.files, EMPTIED);
        self.files.remove(EMPTIED);
        let is_emptied = |outline: &Self, field: &Field| {
            let path = outline.path(field);
            match outline.files.get(&path) {
                Some(bytes) => bytes.trim_ascii().is_empty() && noted.lines().any(|line| line == path),
                // Any other file that is missing is a fault, which the import names.
                None => matches!(field, Field::Answer(_)),
            }
        };
        let emptied: Vec<_> = self.fields(true).into_iter().filter(|field| is_emptied(self, field)).collect();
        let mut paths = Vec::new();
        for field in &emptied {
            let path = self.path(field);
            match field {
                Field::Part(part) => drop(self.manifest.remove(part.key_and_file().0)),
                Field::Generator => self.retain(TESTS, |test| generator_of(test).as_ref() != Some(&path)),
                // A problem may have no input at all, and still an answer.
                Field::Input(test) if !emptied.contains(&Field::Answer(test.clone())) => continue,
                Field::Input(test) => self.remove_test(test),
                Field::LaterSolver(test) if self.has_later_page(test) => continue,
                Field::LaterSolver(test) => self.remove_later_part(test),
                Field::Mistake(id) => self.retain(MISTAKES, |mistake| name_of(mistake) != *id),
                _ => {}
            }
            paths.push(path);
        }
        self.files.retain(|path, _| !paths.contains(path));
        if self.manifest.contains_key("checker") {
            self.manifest.remove("compare");
        }
    }

    /// Refuses, in the form's own words, what an import would refuse in those of the manifest.
    pub fn require_complete(&self, is_whole: bool, language: Language) -> Result<()> {
        let lacks = |message, field: Field| Err(Error::invalid(message).in_field(field.name()));
        if self.title().is_empty() {
            return lacks(msg!("writing-lacks-title"), Field::Title(language));
        }
        if !is_whole {
            return Ok(());
        }
        if self.entries(TESTS).all(|test| test_plans::is_sample(&name_of(test))) {
            return lacks(msg!("writing-lacks-inputs"), Field::Generator);
        }
        for test in self.later_tests() {
            let has_solver = self.entry(TESTS, &test).is_some_and(|test| test.contains_key("solver"));
            if has_solver && self.get(&Field::LaterSolver(test.clone())).trim().is_empty() {
                return lacks(msg!("writing-part-lacks-solution"), Field::LaterSolver(test));
            }
        }
        let can_answer = ["solver", "checker"].iter().any(|key| self.manifest.contains_key(key));
        let has_answer = |test: &toml_edit::Table| {
            test.contains_key("solver") || self.files.contains_key(&self.path(&Field::Answer(name_of(test))))
        };
        if !can_answer && !self.entries(TESTS).all(has_answer) {
            return lacks(msg!("writing-lacks-solution"), Field::Part(Part::Solver));
        }
        match self.entries(MISTAKES).find(|mistake| translations(mistake.get("hint")).is_empty()) {
            Some(mistake) => lacks(msg!("writing-lacks-hint"), Field::Hint(name_of(mistake), language)),
            None => Ok(()),
        }
    }

    /// The languages of the form in which it has a statement.
    pub fn languages(&self) -> Vec<Language> {
        let is_written =
            |language: &Language| !self.get(&Field::Page(PageKind::Statement, *language)).trim().is_empty();
        Language::ALL.into_iter().filter(is_written).collect()
    }

    /// Whether both have the same tests and programs, so that going from one to the other needs no checks.
    pub fn differs_only_in_pages(&self, other: &Self) -> bool {
        let rules = |outline: &Self| {
            let mut keys: toml::Table = outline.manifest.to_string().parse().unwrap_or_default();
            keys.retain(|key, _| !["title", "origin", "starter"].contains(&key));
            keys
        };
        let manifest = self.manifest.to_string();
        // A test's files and a program may lie among the attachments. An answer is named by its input's stem.
        let is_named = |path: &str| manifest.contains(path.rsplit_once('.').map_or(path, |(stem, _)| stem));
        let is_shown = |path: &str| {
            let is_of_a_part = self.later_tests().any(|test| pages::language_of(path, &test).is_some());
            pages::is_page(path)
                || is_of_a_part
                || is_image(path)
                || (path.starts_with("attachments/") && !is_named(path))
        };
        let is_starter = |path: &str| [self, other].iter().any(|outline| outline.is_only_starter(path));
        let paths: BTreeSet<_> = self.files.keys().chain(other.files.keys()).collect();
        let mut changed = paths.into_iter().filter(|path| self.files.get(*path) != other.files.get(*path));
        rules(self) == rules(other) && changed.all(|path| path == MANIFEST || is_shown(path) || is_starter(path))
    }

    fn is_only_starter(&self, path: &str) -> bool {
        let is_mistake = self.entries(MISTAKES).any(|mistake| self.path(&Field::Mistake(name_of(mistake))) == path);
        self.manifest.contains_key("starter") && self.path(&Field::Part(Part::Starter)) == path && !is_mistake
    }
}

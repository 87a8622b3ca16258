//! Reads and writes each field of an outline.

use toml_edit::{Item, Table, value};

use super::{MISTAKES, Outline, TESTS, as_file, is_text, name_of, plain, set_translation, text_of, translations};
use crate::formats::folder::{pages, test_plans};
use crate::formats::tree;
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::text::quote;
use crate::problem::compare::Comparison;

/// Of each list. Any further ones are edited as files.
pub(super) const MOST_ROWS: usize = 20;
pub(super) const USUAL_POINTS: i64 = 10;
const USUAL_RUNS: i64 = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum PageKind {
    Statement,
    Editorial,
}

/// A program of which a problem has at most one.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Solver,
    Starter,
    Validator,
    Checker,
}

/// Those with a text have the name of their test or mistake.
#[derive(Clone, PartialEq)]
pub enum Field {
    Title(Language),
    Page(PageKind, Language),
    Part(Part),
    Generator,
    /// Both are `yes` or `no`, and spacing may also be `auto`.
    Case,
    Spacing,
    Input(String),
    Answer(String),
    Points(String),
    Mistake(String),
    Hint(String, Language),
    /// These two are of a test that waits for another.
    LaterPage(String, Language),
    LaterSolver(String),
}

impl PageKind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Statement => "statement",
            Self::Editorial => "editorial",
        }
    }
}

impl Part {
    pub const ALL: [Self; 4] = [Self::Solver, Self::Starter, Self::Validator, Self::Checker];

    /// Its key in the manifest, and the file that a new one gets.
    pub(super) fn key_and_file(self) -> (&'static str, &'static str) {
        match self {
            Self::Solver => ("solver", "solve.py"),
            Self::Starter => ("starter", "starter.py"),
            Self::Validator => ("validator", "validate.py"),
            Self::Checker => ("checker", "check.py"),
        }
    }
}

impl Field {
    pub fn name(&self) -> String {
        match self {
            Self::Title(language) => format!("title-{}", language.tag()),
            Self::Page(kind, language) => format!("{}-{}", kind.word(), language.tag()),
            Self::Part(part) => part.key_and_file().0.into(),
            Self::Generator => "generator".into(),
            Self::Case => "case".into(),
            Self::Spacing => "spacing".into(),
            Self::Input(test) => format!("input-{test}"),
            Self::Answer(test) => format!("answer-{test}"),
            Self::Points(test) => format!("points-{test}"),
            Self::LaterPage(test, language) => format!("later-{}-{test}", language.tag()),
            Self::LaterSolver(test) => format!("solver-{test}"),
            Self::Mistake(id) => format!("mistake-{id}"),
            Self::Hint(id, language) => format!("hint-{}-{id}", language.tag()),
        }
    }
}

impl Outline {
    /// Without `is_whole`, only those of the pages.
    pub fn fields(&self, is_whole: bool) -> Vec<Field> {
        let of_language = |language| {
            [
                Field::Title(language),
                Field::Page(PageKind::Statement, language),
                Field::Page(PageKind::Editorial, language),
            ]
        };
        let mut fields: Vec<_> = Language::ALL.into_iter().flat_map(of_language).collect();
        if !is_whole {
            return fields;
        }
        fields.extend(Part::ALL.map(Field::Part));
        fields.extend([Field::Generator, Field::Case, Field::Spacing]);
        for test in self.typed_tests(true) {
            fields.extend([Field::Input(test.clone()), Field::Answer(test)]);
        }
        for test in self.typed_tests(false) {
            fields.extend([Field::Input(test.clone()), Field::Answer(test.clone()), Field::Points(test)]);
        }
        fields.extend(self.generated_tests().into_iter().map(Field::Points));
        for test in self.later_parts() {
            fields.extend(Language::ALL.map(|language| Field::LaterPage(test.clone(), language)));
            fields.extend([Field::LaterSolver(test.clone()), Field::Points(test)]);
        }
        for id in self.mistakes() {
            fields.push(Field::Mistake(id.clone()));
            fields.extend(Language::ALL.map(|language| Field::Hint(id.clone(), language)));
        }
        fields
    }

    /// The samples, or else the other tests whose files fit a form. The last name is a free one, for a new test.
    pub fn typed_tests(&self, are_samples: bool) -> Vec<String> {
        let fits = |field| self.files.get(&self.path(&field)).is_none_or(|bytes| is_text(bytes));
        let names = self
            .entries(TESTS)
            .filter(|test| !test.contains_key("generator") && !test.contains_key("after"))
            .map(name_of);
        let wanted = |name: &String| {
            test_plans::is_sample(name) == are_samples
                && fits(Field::Input(name.clone()))
                && fits(Field::Answer(name.clone()))
        };
        let new = self.free_name(TESTS, if are_samples { "sample" } else { "test" });
        names.filter(wanted).take(MOST_ROWS).chain([new]).collect()
    }

    /// Those that have points of their own.
    pub fn generated_tests(&self) -> Vec<String> {
        let scored = self.entries(TESTS).filter(|test| test.contains_key("generator") && test.contains_key("points"));
        scored
            .filter(|test| !test.contains_key("after"))
            .map(name_of)
            .filter(|name| !test_plans::is_sample(name))
            .take(MOST_ROWS)
            .collect()
    }

    /// The last is a free name, for a new one.
    pub fn mistakes(&self) -> Vec<String> {
        self.entries(MISTAKES).map(name_of).take(MOST_ROWS).chain([self.free_name(MISTAKES, "mistake")]).collect()
    }

    /// The file that holds the field, or that would. It is empty for a field of the manifest.
    pub fn path(&self, field: &Field) -> String {
        let named = |item: Option<&Item>, usual: String| path_in(&plain(item)).unwrap_or(usual);
        match field {
            Field::Page(kind, language) => self.page_path(kind.word(), *language),
            Field::LaterPage(test, language) => self.page_path(test, *language),
            Field::LaterSolver(test) => self
                .entry(TESTS, test)
                .and_then(|test| program_of(test, "solver"))
                .unwrap_or_else(|| format!("{test}.py")),
            Field::Part(part) => {
                let (key, usual) = part.key_and_file();
                // A checker may be a table, with its convention.
                named(self.manifest.get(key).map(|item| item.get("program").unwrap_or(item)), usual.into())
            }
            Field::Generator => self.entries(TESTS).find_map(generator_of).unwrap_or_else(|| "gen.py".into()),
            Field::Input(test) => {
                named(self.entry(TESTS, test).and_then(|test| test.get("file")), format!("{test}.in"))
            }
            Field::Answer(test) => {
                let input = self.path(&Field::Input(test.clone()));
                format!("{}.ans", input.rsplit_once('.').map_or(&*input, |(stem, _)| stem))
            }
            Field::Mistake(id) => {
                named(self.entry(MISTAKES, id).and_then(|mistake| mistake.get("program")), format!("wrong/{id}.py"))
            }
            Field::Title(_) | Field::Case | Field::Spacing | Field::Points(_) | Field::Hint(..) => String::new(),
        }
    }

    fn page_path(&self, kind: &str, language: Language) -> String {
        let is_it = |path: &&String| pages::language_of(path, kind).as_deref() == Some(language.tag());
        self.files.keys().find(is_it).cloned().unwrap_or_else(|| format!("{kind}.{}.md", language.tag()))
    }

    pub fn get(&self, field: &Field) -> String {
        let translated = |item, language: &Language| translations(item).remove(language.tag()).unwrap_or_default();
        let word = |counts: bool| if counts { "yes" } else { "no" };
        match field {
            Field::Title(language) => translated(self.manifest.get("title"), language),
            Field::Case => word(self.comparison().minds_case()).into(),
            Field::Spacing => self.comparison().minds_spacing().map_or("auto", word).into(),
            Field::Points(test) => plain(self.entry(TESTS, test).and_then(|test| test.get("points"))),
            Field::Hint(id, language) => {
                translated(self.entry(MISTAKES, id).and_then(|entry| entry.get("hint")), language)
            }
            _ => text_of(&self.files, &self.path(field)),
        }
    }

    /// Sets each field that `typed` has with another value than it had before any was set, since two may share a file.
    pub fn fill_in(&mut self, is_whole: bool, typed: &[(String, String)]) -> Result<()> {
        let changed = |field: Field| {
            let (_, value) = typed.iter().find(|(name, _)| *name == field.name())?;
            (as_file(value) != as_file(&self.get(&field))).then_some((field, value))
        };
        let changes: Vec<_> = self.fields(is_whole).into_iter().filter_map(changed).collect();
        changes.into_iter().try_for_each(|(field, value)| self.set(&field, value))
    }

    /// A file that is emptied stays until [`Self::tidy`], so that its name and keys outlast a cut and paste.
    pub fn set(&mut self, field: &Field, typed: &str) -> Result<()> {
        let path = self.path(field);
        match field {
            Field::Title(language) => self.set_title(language.tag(), typed),
            Field::Case => self.set_comparison(self.comparison().with_case(typed == "yes")),
            Field::Spacing => {
                self.set_comparison(self.comparison().with_spacing((typed != "auto").then_some(typed == "yes")))
            }
            Field::Points(_) if typed.trim().is_empty() => {}
            Field::Points(test) => {
                let refusal = |_| Error::invalid(msg!("tests-bad-points", typed = quote(typed))).in_field(field.name());
                let points: Points = typed.parse().map_err(refusal)?;
                self.set_points(test, points);
            }
            Field::Hint(id, language) => {
                self.add_mistake(id);
                set_translation(self.entry_mut(MISTAKES, id), "hint", language.tag(), typed);
            }
            Field::Part(part) => {
                self.manifest.entry(part.key_and_file().0).or_insert(value(&path));
            }
            Field::Generator => self.add_generated_test(&path),
            Field::Input(test) | Field::Answer(test) => self.add_typed_test(test),
            Field::Mistake(id) => self.add_mistake(id),
            Field::LaterPage(test, _) | Field::LaterSolver(test) => self.add_later_part(test),
            Field::Page(..) => {}
        }
        if !path.is_empty() {
            self.write(&path, typed);
        }
        Ok(())
    }

    /// Unless there is one.
    pub(in crate::formats::folder) fn add_generated_test(&mut self, generator: &str) {
        if self.entries(TESTS).any(|test| test.contains_key("generator")) {
            return;
        }
        let command = format!("{} {{seed}}", shlex::try_quote(generator).unwrap_or_default());
        let test = self.entry_mut(TESTS, &self.free_name(TESTS, "main"));
        test.insert("points", value(USUAL_POINTS));
        test.insert("generator", value(command));
        test.insert("runs", value(USUAL_RUNS));
    }

    fn add_typed_test(&mut self, name: &str) {
        if self.entry(TESTS, name).is_none() {
            self.write(&format!("{name}.in"), "");
            self.add_test_of(name, &format!("{name}.in"));
        }
    }

    pub(in crate::formats::folder) fn add_test_of(&mut self, name: &str, path: &str) {
        let test = self.entry_mut(TESTS, name);
        test.insert("file", value(path));
        if !test_plans::is_sample(name) {
            test.insert("points", value(USUAL_POINTS));
        }
    }

    pub(in crate::formats::folder) fn set_part(&mut self, part: Part, path: &str) {
        self.manifest.insert(part.key_and_file().0, value(path));
    }

    fn add_mistake(&mut self, id: &str) {
        let path = self.path(&Field::Mistake(id.to_owned()));
        if self.entry(MISTAKES, id).is_none() {
            self.write(&path, "");
        }
        self.entry_mut(MISTAKES, id).entry("program").or_insert(value(path));
    }

    fn comparison(&self) -> Comparison {
        self.manifest.get("compare").and_then(|flags| flags.as_str()?.parse().ok()).unwrap_or(Comparison::USUAL)
    }

    fn set_comparison(&mut self, comparison: Comparison) {
        let flags = if comparison == Comparison::default() { "tokens".into() } else { comparison.to_string() };
        self.manifest.insert("compare", value(flags));
    }
}

pub(super) fn generator_of(test: &Table) -> Option<String> {
    program_of(test, "generator")
}

/// The file of a command with arguments.
pub(super) fn program_of(test: &Table, key: &str) -> Option<String> {
    path_in(shlex::split(&test.get(key)?.as_str()?.replace('\\', "/"))?.first()?)
}

fn path_in(typed: &str) -> Option<String> {
    tree::resolve("", &typed.replace('\\', "/")).filter(|path| !path.is_empty())
}

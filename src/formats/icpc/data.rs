//! A package's `data` folder, as tests with names, flags and points.

use std::collections::{BTreeMap, HashMap};

use super::awards::{Award, Folder, Member, test_name};
use super::config::Config;
use super::{grader, legacy_scores, scores};
use crate::formats::reader::Reader;
use crate::formats::yaml::Yaml;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::names;
use crate::foundation::points::Points;
use crate::problem::description::{TestPlan, TestSource};
use crate::problem::programs::Convention;
use crate::scoring::Scoring;

const SECRET: &str = "data/secret";
const SAMPLE: &str = "data/sample";
const DEEPEST_FOLDER: usize = 20;
/// What the 2025-09 format lets a sample show or offer in place of its real files.
const SAMPLE_OVERRIDES: [&str; 5] = ["in.statement", "ans.statement", "in.download", "ans.download", "out"];

struct Walk<'a, 'r> {
    reader: &'a mut Reader<'r>,
    config: &'a Config,
    checker: Option<Convention>,
    /// By the path of their files without the ending. They have no points yet.
    tests: HashMap<String, TestPlan>,
    /// Names are also compared without case, since they become file names.
    stems_by_name: HashMap<String, String>,
}

pub fn read(reader: &mut Reader<'_>, config: &Config, checker: Option<Convention>) -> Result<Vec<TestPlan>> {
    let mut walk = Walk { reader, config, checker, tests: HashMap::new(), stems_by_name: HashMap::new() };
    let top = walk.settings("data")?;
    let sample = walk.folder(SAMPLE, &top)?;
    let secret = walk.folder(SECRET, &top)?;
    if secret.members.is_empty() && walk.reader.tree.has("generators/generators.yaml") {
        return Err(Error::invalid(msg!("icpc-ungenerated")));
    }
    if secret.members.is_empty() {
        return Err(Error::invalid(msg!("icpc-no-tests", folder = SECRET)));
    }
    // The samples have no points here, so the top folder must pass on those of the secret tests.
    let top = walk.with_default_grader("data", top)?;
    if top.has_word("grading", "custom") && !["sum", "max"].iter().any(|flag| top.has_word("grader_flags", flag)) {
        return Err(Error::invalid(msg!("icpc-has-grader", folder = "data")));
    }

    let Walk { reader, mut tests, .. } = walk;
    let awards = if legacy_scores::applies(config, &secret) {
        legacy_scores::awards(config, &top, &sample, &secret, &mut reader.warnings)?
    } else {
        scores::awards(config.is("scoring") && checker.is_some(), &secret, &mut reader.warnings)?
    };
    for Award { group, stems, points, scoring } in awards {
        let points = Points::try_from(points).map_err(|cause| Error::invalid(cause).at(&group))?;
        for stem in stems {
            let test = tests.get_mut(&stem).expect("awards are for the tests of the walk");
            let checker_arguments = std::mem::take(&mut test.scoring.checker_arguments);
            // Without a checker there are no points to read, and a stored test should not seem changed.
            let full_score = scoring.full_score.filter(|_| checker.is_some());
            test.scoring = Scoring { checker_arguments, full_score, ..scoring.clone() };
            test.group.clone_from(&group);
            test.points = points;
        }
    }
    let mut tests: Vec<(String, TestPlan)> = tests.into_iter().collect();
    tests.sort_by(|(one, _), (other, _)| alphanumeric_sort::compare_str(one, other));
    Ok(tests.into_iter().map(|(_, test)| test).collect())
}

impl Walk<'_, '_> {
    fn settings(&mut self, folder: &str) -> Result<Yaml> {
        let Reader { tree, warnings, .. } = &mut *self.reader;
        let mut read = |name: &str| self.config.settings(tree, &format!("{folder}/{name}"), warnings);
        Ok(read("test_group.yaml")?.or(read("testdata.yaml")?))
    }

    /// The settings, with the default grader's flag in the place of a custom grader.
    fn with_default_grader(&mut self, folder: &str, settings: Yaml) -> Result<Yaml> {
        if !settings.has_word("grading", "custom") {
            return Ok(settings);
        }
        let flag = grader::as_flag(self.reader, folder, &settings)?;
        Ok(Yaml::parse(&format!("grader_flags: {flag}"))?.or(settings))
    }

    /// Its members are in the order in which the format has them judged. A folder without tests is none.
    fn folder(&mut self, path: &str, above: &Yaml) -> Result<Folder> {
        if path.matches('/').count() > DEEPEST_FOLDER {
            return Err(Error::invalid(msg!("icpc-too-deep", folder = path, most = DEEPEST_FOLDER)));
        }
        let own = self.settings(path)?;
        let inherited = own.clone().or(above.clone());
        let mut members = BTreeMap::new();
        for entry in self.entries(path) {
            if let Some(inner) = entry.strip_suffix('/') {
                let folder = self.folder(inner, &inherited)?;
                members.extend((!folder.members.is_empty()).then(|| ((inner.to_owned(), 1), Member::Folder(folder))));
            } else if let Some(stem) = entry.strip_suffix(".in") {
                self.add_test(stem, &inherited)?;
                members.insert((stem.to_owned(), 0), Member::Test(stem.to_owned()));
            } else if entry.strip_suffix(".ans").is_some_and(|stem| !self.reader.tree.has(&format!("{stem}.in"))) {
                self.reader.warnings.push(msg!("icpc-no-input", path = entry));
            }
        }
        let inherited = if members.is_empty() { inherited } else { self.with_default_grader(path, inherited)? };
        Ok(Folder { path: path.to_owned(), own, inherited, members: members.into_values().collect() })
    }

    /// The paths of what is directly in a folder, those of folders with a slash at the end.
    fn entries(&self, folder: &str) -> Vec<String> {
        let mut entries = Vec::new();
        for path in self.reader.tree.files_under(folder) {
            let name = path[folder.len() + 1..].split_inclusive('/').next().unwrap_or_default();
            if !name.starts_with('-') && !name.ends_with(".files/") {
                entries.push(format!("{folder}/{name}"));
            }
        }
        entries.dedup();
        entries
    }

    fn add_test(&mut self, stem: &str, inherited: &Yaml) -> Result<()> {
        let input = format!("{stem}.in");
        let answer = format!("{stem}.ans");
        if !self.reader.tree.has(&answer) {
            if !self.config.is("submit-answer") || self.checker.is_none() {
                return Err(Error::invalid(msg!("icpc-no-answer", path = input, stem = stem)));
            }
            self.reader.tree.put(&answer, "");
        }
        let name = names::slug(msg!("name-of-test"), &test_name(stem)).map_err(|error| error.at(&input))?;
        if let Some(other) = self.stems_by_name.insert(name.to_lowercase(), stem.to_owned()) {
            return Err(Error::invalid(msg!("icpc-same-name", other = other, path = input, name = name)));
        }
        let own = self.config.settings(self.reader.tree, &format!("{stem}.yaml"), &mut self.reader.warnings)?;
        let settings = own.or(inherited.clone());
        self.warn_of_extras(stem, &settings);

        let mut test = TestPlan::alone(name, TestSource::Pair { input: input.clone(), answer });
        test.is_sample = stem.starts_with(SAMPLE);
        let arguments = self.validator_arguments(&settings);
        match self.checker {
            None => {
                test.comparison =
                    arguments.join(" ").parse().map_err(|cause: String| Error::invalid(cause).at(input))?;
            }
            Some(convention) => {
                test.scoring.full_score = Some(0.0);
                test.scoring.checker_arguments = if convention == Convention::Icpc { arguments } else { Vec::new() };
            }
        }
        self.tests.insert(stem.to_owned(), test);
        Ok(())
    }

    /// The key has had two names. A list has one argument to an item, and a string is split at its spaces.
    fn validator_arguments(&self, settings: &Yaml) -> Vec<String> {
        let words = |flags: &str| flags.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        let mut keys = ["output_validator_args", "output_validator_flags"].into_iter();
        let own = match keys.find_map(|key| Some((key, settings.get(key)?))) {
            Some((key, value)) if value.is_array() => settings.items(key).into_iter().map(str::to_owned).collect(),
            // The 2023 draft has a map, which names the validator beside its flags.
            Some((key, value)) if value.is_object() => {
                words(&settings.words(&format!("{key}/flags")).unwrap_or_default())
            }
            Some((_, value)) => words(value.as_str().unwrap_or_default()),
            None => Vec::new(),
        };
        [words(&self.config.validator_flags), own].concat()
    }

    /// A contestant gets a test's `.in` file and nothing else.
    fn warn_of_extras(&mut self, stem: &str, settings: &Yaml) {
        let Reader { tree, warnings, .. } = &mut *self.reader;
        if tree.has_folder(&format!("{stem}.files")) {
            warnings.push(msg!("icpc-case-files", stem = stem));
        }
        if !settings.items("args").is_empty() {
            warnings.push(msg!("icpc-case-args", stem = stem));
        }
        let overrides = SAMPLE_OVERRIDES.iter().map(|ending| format!("{stem}.{ending}"));
        let overrides = overrides.filter(|path| stem.starts_with(SAMPLE) && tree.has(path));
        warnings.extend(overrides.map(|path| msg!("icpc-sample-override", path = path)));
    }
}

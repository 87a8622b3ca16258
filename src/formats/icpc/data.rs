//! A package's `data` folder, as tests with names, comparison flags and points.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::config::{Config, Yaml};
use crate::formats::Tree;
use crate::formats::tree::folder_of;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::names;
use crate::foundation::points::Points;
use crate::problem::compare::Comparison;
use crate::scoring::{Combine, Scoring};

const SECRET: &str = "data/secret";
const SAMPLE: &str = "data/sample";
const FULL_SCORE: f64 = 100.0;

pub struct PackageTest {
    pub name: String,
    /// Its files are this with `.in` and `.ans`.
    pub stem: String,
    pub is_sample: bool,
    pub comparison: Comparison,
    pub group: String,
    /// Of the whole group.
    pub points: Points,
    pub scoring: Scoring,
}

/// The settings of each folder that has tests in or below it.
struct Groups(BTreeMap<String, Yaml>);

/// A path's folders, from the innermost out to `data`.
fn folders(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(path)), |folder| Some(folder_of(folder)))
        .take_while(|folder| !folder.is_empty())
}

/// The slash keeps it apart from a test of the same name.
fn group_name(folder: &str) -> String {
    format!("{}/", folder.strip_prefix("data/secret/").unwrap_or("secret"))
}

pub fn read(tree: &mut Tree, config: &Config, warnings: &mut Vec<Message>) -> Result<Vec<PackageTest>> {
    let mut groups = Groups(BTreeMap::new());
    let mut tests = Vec::new();
    let mut stems_by_name = HashMap::new();
    for path in [tree.files_under(SAMPLE), tree.files_under(SECRET)].concat() {
        let Some(stem) = path.strip_suffix(".in").filter(|_| !path.contains(".files/")) else {
            let is_orphan = path.strip_suffix(".ans").is_some_and(|stem| !tree.has(&format!("{stem}.in")));
            if is_orphan {
                warnings.push(msg!("icpc-no-input", path = path));
            }
            continue;
        };
        if !tree.has(&format!("{stem}.ans")) {
            return Err(Error::invalid(msg!("icpc-no-answer", path = path, stem = stem)));
        }
        let name = stem.strip_prefix("data/secret/").or(stem.strip_prefix("data/")).unwrap_or(stem).replace('/', "-");
        let name = names::slug(msg!("name-of-test"), &name).map_err(|error| error.at(&path))?;
        if let Some(other) = stems_by_name.insert(name.to_lowercase(), stem.to_owned()) {
            return Err(Error::invalid(msg!("icpc-same-name", other = other, path = path, name = name)));
        }
        groups.load(tree, stem, warnings)?;
        let own = Yaml::of_group(tree, &format!("{stem}.yaml"), warnings)?;
        let inherited_flags = || folders(stem).find_map(|folder| validator_flags(&groups.0[folder]));
        let flags = validator_flags(&own).or_else(inherited_flags).unwrap_or_default();
        let comparison = format!("{} {flags}", config.validator_flags)
            .parse()
            .map_err(|cause: String| Error::invalid(cause).at(&path))?;
        tests.push(PackageTest {
            group: name.clone(),
            name,
            stem: stem.to_owned(),
            is_sample: path.starts_with(SAMPLE),
            comparison,
            points: Points::default(),
            scoring: Scoring::default(),
        });
    }
    let first_secret = tests
        .iter()
        .position(|test| !test.is_sample)
        .ok_or_else(|| Error::invalid(msg!("icpc-no-tests", folder = SECRET)))?;
    groups.give_points(&mut tests[first_secret..], warnings)?;
    groups.give_rules(&mut tests[first_secret..], warnings);
    Ok(tests)
}

/// The key has had two names.
fn validator_flags(yaml: &Yaml) -> Option<String> {
    yaml.words("output_validator_args").or_else(|| yaml.words("output_validator_flags"))
}

impl Groups {
    fn load(&mut self, tree: &mut Tree, stem: &str, warnings: &mut Vec<Message>) -> Result<()> {
        for folder in folders(stem) {
            if self.0.contains_key(folder) {
                break;
            }
            let mut read = |name: &str| Yaml::of_group(tree, &format!("{folder}/{name}"), warnings);
            let yaml = read("test_group.yaml")?.or(read("testdata.yaml")?);
            if yaml.words("grading").is_some_and(|grading| grading == "custom") {
                return Err(Error::invalid(msg!("icpc-has-grader", folder = folder)));
            }
            self.0.insert(folder.to_owned(), yaml);
        }
        Ok(())
    }

    fn inherited(&self, folder: &str, key: &str) -> Option<String> {
        std::iter::once(folder).chain(folders(folder)).find_map(|folder| self.0[folder].words(key))
    }

    /// Whether the folder scores as its worst test does, whatever folders lie between.
    fn takes_least(&self, folder: &str) -> bool {
        self.inherited(folder, "grader_flags").is_some_and(|flags| flags.split_whitespace().any(|flag| flag == "min"))
    }

    /// What the package says a folder with so many tests is worth, if it is a group with a score.
    fn score(&self, folder: &str, tests: usize) -> Option<f64> {
        let yaml = &self.0[folder];
        let takes_least = self.takes_least(folder);
        let stated = yaml.number("max_score").or(yaml.number("scoring/score"));
        if folder == SECRET {
            // Its score is the total, unless it is all or nothing.
            let is_pass_fail = yaml.words("score_aggregation").is_some_and(|way| way == "pass-fail");
            return stated.filter(|_| is_pass_fail).or(yaml.number("accept_score").filter(|_| takes_least));
        }
        if takes_least {
            return stated.or_else(|| self.inherited(folder, "accept_score")?.parse().ok());
        }
        let most = yaml
            .words("range")
            .and_then(|range| range.split_whitespace().nth(1)?.parse().ok())
            .unwrap_or(f64::INFINITY);
        stated.or_else(|| Some((yaml.number("accept_score")? * tests as f64).min(most)))
    }

    /// Only a folder that became a group with a score can sum its tests, require another, or be required.
    fn give_rules(&self, secret: &mut [PackageTest], warnings: &mut Vec<Message>) {
        let groups: HashSet<_> = secret.iter().map(|test| test.group.clone()).collect();
        let group_of =
            |folder: &str| Some(group_name(folder)).filter(|name| folder.starts_with(SECRET) && groups.contains(name));
        for (folder, yaml) in &self.0 {
            let group = group_of(folder);
            let mut scoring = Scoring::default();
            if folder != SECRET && yaml.words("score_aggregation").is_some_and(|way| way == "sum") {
                scoring.combine = Combine::Sum;
                if group.is_none() {
                    warnings.push(msg!("icpc-aggregation-ignored", folder = folder));
                }
            }
            for required in yaml.words("require_pass").unwrap_or_default().split_whitespace() {
                match group_of(&format!("data/{required}")).filter(|_| group.is_some()) {
                    Some(name) => scoring.requires.push(name),
                    None => warnings.push(msg!("icpc-require-pass-ignored", folder = folder, required = required)),
                }
            }
            for test in secret.iter_mut().filter(|test| Some(&test.group) == group.as_ref()) {
                test.scoring = scoring.clone();
            }
        }
    }

    fn give_points(&self, secret: &mut [PackageTest], warnings: &mut Vec<Message>) -> Result<()> {
        let mut sizes = HashMap::<String, usize>::new();
        for folder in secret.iter().flat_map(|test| folders(&test.stem)) {
            *sizes.entry(folder.to_owned()).or_default() += 1;
        }
        let mut scores = BTreeMap::new();
        let mut loose = Vec::new();
        for test in secret {
            let scored: Vec<_> = folders(&test.stem)
                .take_while(|folder| folder.starts_with(SECRET))
                .filter_map(|folder| Some((folder, self.score(folder, sizes[folder])?)))
                .collect();
            let whole_subtask = scored.iter().rfind(|&&(folder, _)| folder != SECRET && self.takes_least(folder));
            let Some(&(folder, score)) = whole_subtask.or(scored.first()) else {
                loose.push(test);
                continue;
            };
            test.group = group_name(folder);
            test.points = score.try_into().map_err(|cause: String| Error::invalid(cause).at(folder))?;
            scores.insert(test.group.clone(), score);
        }
        let left = Points::try_from((FULL_SCORE - scores.values().sum::<f64>()).max(0.0)).unwrap_or_default();
        let count = loose.len();
        if count > 0 && !scores.is_empty() {
            warnings.push(msg!("icpc-loose-tests", tests = count, left = left, full = FULL_SCORE));
        }
        loose.into_iter().enumerate().for_each(|(index, test)| test.points = left.share(index, count));
        Ok(())
    }
}

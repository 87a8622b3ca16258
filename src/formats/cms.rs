//! Tasks for CMS, in the Italian layout: `task.yaml` beside the folders `input` and `output`.

use super::reader::{Reader, Texts, cannot_honour, cannot_judge};
use super::statement::{Markup, Source};
use super::tree::{folder_of, last_name};
use super::yaml::Yaml;
use super::{Tree, programs};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::problem::compare::Comparison;
use crate::problem::description::{Description, TestPlan, TestSource};
use crate::problem::programs::{CheckerSpec, Convention, Definition};
use crate::sandbox;
use crate::scoring::Measure;

pub const MANIFEST: &str = "task.yaml";
const PLAN: &str = "gen/GEN";
/// Those after the first line only concern a contestant's program, or the rules of a contest.
const KEYS: &str = "name nome_breve title nome n_input output_only total_value primary_language score_type score_type_parameters \
    time_limit timeout memory_limit memlimit infile outfile public_testcases risultati feedback_level score_mode \
    score_precision token_mode token_initial token_gen_initial token_gen_number token_gen_interval token_gen_max \
    token_max_number token_min_interval max_submission_number max_user_test_number min_submission_interval \
    min_user_test_interval";

/// Its points, and how many tests it has.
type Subtask = (f64, usize);

pub fn describe(reader: &mut Reader<'_>) -> Result<Description> {
    let yaml = reader.tree.read_yaml(MANIFEST)?;
    reader.warnings.extend(yaml.unknown_keys(MANIFEST, KEYS));
    let linked = named(reader.tree, &["check", "cor", "sol"], &["manager", "grader", "stub"]);
    if let Some(path) = linked.filter(|_| !yaml.is_set("output_only")) {
        return Err(cannot_judge(msg!("is-with-grader", path = path)));
    }
    let mut tests = tests(reader.tree, &yaml)?;
    let program = named(reader.tree, &["check", "cor"], &["checker", "correttore"]);
    let mut helpers = Vec::new();
    if let Some(program) = &program {
        if !sandbox::is_program(program) {
            return Err(Error::invalid(msg!("checker-without-source", path = program)));
        }
        helpers.extend(reader.tree.files_under(folder_of(program)));
        helpers.extend(programs::supply_testlib(reader.tree, program)?);
    }
    for test in &mut tests {
        match program {
            Some(_) => test.scoring.measure = Measure::Cases,
            None => test.comparison = Comparison::TOKENS_BY_LINE,
        }
    }
    let checker = program.map(|program| CheckerSpec { program, convention: Convention::Cms });
    let programs = programs::foreign(reader.tree, Definition { checker, ..Definition::default() }, helpers, &tests)?;
    let texts = texts(reader.tree, &yaml)?;
    let pages = reader.pages(texts, "statement/statement.pdf")?;
    Ok(Description { pages, programs, tests, ..Description::default() })
}

/// A source is preferred to the machine code beside it.
fn named(tree: &Tree, folders: &[&str], stems: &[&str]) -> Option<String> {
    let has_stem = |path: &&str| last_name(path).split('.').next().is_some_and(|stem| stems.contains(&stem));
    let found = tree.paths().filter(|path| folders.contains(&folder_of(path))).filter(has_stem);
    found.min_by_key(|path| !sandbox::is_program(path)).map(str::to_owned)
}

fn tests(tree: &Tree, yaml: &Yaml) -> Result<Vec<TestPlan>> {
    let (count, subtasks, total) = scoring(tree, yaml)?;
    let mut tests = Vec::new();
    for number in 0..count.max(1) {
        let [input, answer] = ["input", "output"].map(|role| format!("{role}/{role}{number}.txt"));
        if let Some(path) = [&input, &answer].into_iter().find(|path| !tree.has(path)) {
            return Err(Error::invalid(msg!("cms-test-missing", path = path)));
        }
        let points = Points::try_from(total).map_err(Error::invalid)?.share(number, count.max(1));
        tests.push(TestPlan { points, ..TestPlan::alone(number.to_string(), TestSource::Pair { input, answer }) });
    }
    let mut unplaced = tests.iter_mut();
    for (number, (points, size)) in (1..).zip(subtasks) {
        for test in unplaced.by_ref().take(size) {
            test.group = format!("subtask{number}/");
            test.points = Points::try_from(points).map_err(Error::invalid)?;
        }
    }
    Ok(tests)
}

/// How many tests there are, their subtasks if they have any, and else the points that they share.
fn scoring(tree: &Tree, yaml: &Yaml) -> Result<(usize, Vec<Subtask>, f64)> {
    let stated = yaml.number("n_input")?.map(|count| count as usize);
    let total = yaml.number("total_value")?.unwrap_or(100.0);
    let with_count = |subtasks: Vec<Subtask>| (subtasks.iter().map(|(_, size)| size).sum(), subtasks, 0.0);
    if let (Some(kind), Some(parameters), Some(count)) =
        (yaml.words("score_type"), yaml.get("score_type_parameters"), stated)
    {
        let refusal = || cannot_honour(MANIFEST, "score_type", &format!("{kind} {parameters}"));
        let subtask =
            |pair: &serde_json::Value| Some((pair[0].as_str()?.parse().ok()?, pair[1].as_str()?.parse().ok()?));
        return match kind.as_str() {
            "Sum" => Ok((count, Vec::new(), yaml.number("score_type_parameters")?.unwrap_or_default() * count as f64)),
            "GroupMin" => {
                let subtasks = parameters.as_array().and_then(|pairs| pairs.iter().map(subtask).collect());
                subtasks.map(with_count).ok_or_else(refusal)
            }
            _ => Err(refusal()),
        };
    }
    if !tree.has(PLAN) {
        return Ok((stated.ok_or_else(|| Error::invalid(msg!("terry-no-managers")))?, Vec::new(), total));
    }
    let mut count = 0;
    let mut subtasks: Vec<Subtask> = Vec::new();
    for line in tree.read_text(PLAN)?.lines() {
        let (command, comment) = line.split_once('#').unwrap_or((line, ""));
        if let Some(points) = comment.trim().strip_prefix("ST:") {
            subtasks.push((points.trim().parse().map_err(|_| cannot_honour(PLAN, "ST", points))?, 0));
        } else if !command.trim().is_empty() || comment.trim().starts_with("COPY:") {
            count += 1;
            subtasks.last_mut().into_iter().for_each(|(_, size)| *size += 1);
        }
    }
    Ok(if subtasks.is_empty() { (count, subtasks, total) } else { with_count(subtasks) })
}

fn texts(tree: &mut Tree, yaml: &Yaml) -> Result<Texts> {
    for path in tree.files_under("att") {
        tree.rename(&path, &path.replacen("att", "attachments", 1));
    }
    let language = yaml.words("primary_language").unwrap_or_else(|| "it".to_owned());
    let mut texts = Texts::default();
    let title = ["title", "nome", "name"].into_iter().find_map(|key| yaml.words(key));
    texts.titles.extend(title.map(|title| (language.clone(), title)));
    // Their LaTeX needs a class that only the Italian olympiad's tools have.
    let is_statement = |path: &&str| {
        ["statement/statement.", "testo/testo."].iter().any(|start| path.starts_with(start))
            && matches!(Markup::of(path), Some(Markup::Pdf | Markup::Markdown | Markup::Html))
    };
    for path in tree.paths().filter(is_statement) {
        texts.statements.entry(language.clone()).or_default().push(Source::read(tree, path)?);
    }
    Ok(texts)
}

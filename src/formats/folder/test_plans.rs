//! The `[[tests]]` of `problem.toml`.

use std::collections::HashMap;
use std::collections::HashSet;

use toml::Spanned;
use toml::Value;

use super::manifest::{Manifest, TestKeys, as_text};
use super::programs::program_path;
use super::scoring;
use crate::formats::Tree;
use crate::foundation::error::Result;
use crate::foundation::message::{Message, msg};
use crate::foundation::points::Points;
use crate::foundation::text::quote;
use crate::problem::description::{TestPlan, TestSource};
use crate::problem::programs::{Definition, TestCommand};
use crate::scoring::{Combine, Measure, Scoring};

const MOST_TESTS: usize = 5000;
pub(super) const MOST_RUNS: u64 = 50;

/// Adds each test's generator and solver to `definition`.
pub fn plans(
    manifest: &Manifest,
    tree: &Tree,
    definition: &mut Definition,
    warnings: &mut Vec<Message>,
) -> Result<Vec<TestPlan>> {
    let tests = &manifest.keys.tests;
    if !(1..=MOST_TESTS).contains(&tests.get_ref().len()) {
        return Err(manifest.error("tests", tests.span(), msg!("manifest-test-count", most = MOST_TESTS)));
    }
    let mut plans: Vec<TestPlan> = Vec::new();
    for keys in tests.get_ref() {
        let name = as_text(&keys.name);
        if !super::is_plain_name(&name) {
            return Err(manifest.error("name", keys.name.span(), msg!("manifest-name", name = quote(&name))));
        }
        if plans.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&name)) {
            return Err(manifest.error("name", keys.name.span(), msg!("manifest-twice", name = name)));
        }
        let is_sample = is_sample(&name);
        let earlier = earlier_part(manifest, keys, &plans)?;
        let same_input_as = earlier.filter(|_| keys.file.is_none() && keys.generator.is_none());
        let scoring = Scoring {
            after: earlier.map(|earlier| earlier.name.clone()),
            has_same_input: same_input_as.is_some(),
            ..scoring::of_test(manifest, keys, definition)?
        };
        if let Some(typed) = &keys.solver {
            definition.solvers.push(command(manifest, tree, "solver", name.clone(), typed)?);
        }
        // The statement shows the sample, and objectives can only be compared on one input.
        let is_shared = is_sample || scoring.measure.has_objective();
        let source = match same_input_as {
            Some(earlier) => same_input(manifest, keys, earlier, is_shared)?,
            None => source(manifest, tree, keys, definition, is_shared)?,
        };
        let source = without_anothers_answer(source, keys, &plans);
        let points = points(manifest, keys, is_sample)?;
        let needs_points = !is_sample && keys.group.is_none() && scoring.measure != Measure::Raw;
        if needs_points && keys.points.is_none() {
            warnings.push(msg!("test-has-no-points", test = name));
        }
        plans.push(TestPlan {
            group: name.clone(),
            name,
            points,
            is_sample,
            comparison: definition.comparison,
            scoring,
            source,
        });
    }
    scoring::form_groups(manifest, &mut plans)?;
    definition.measure = scoring::usual_measure(&plans);
    let names: HashSet<_> =
        plans.iter().flat_map(|plan| [&plan.name, &plan.group]).map(|name| name.to_lowercase()).collect();
    let mut all = Vec::new();
    let mut typed_runs = HashMap::new();
    for (keys, plan) in tests.get_ref().iter().zip(plans) {
        let typed = match plan.scoring.after.as_ref().filter(|_| plan.scoring.has_same_input) {
            Some(earlier) => typed_runs[earlier],
            None => keys.runs.as_ref(),
        };
        if let Some(own) = keys.runs.as_ref().filter(|own| typed.map(as_text) != Some(as_text(own))) {
            return Err(manifest.error("runs", own.span(), msg!("part-has-same-runs")));
        }
        typed_runs.insert(plan.name.clone(), typed);
        all.extend(runs(manifest, keys, typed, plan, &names)?);
    }
    if all.len() > MOST_TESTS {
        return Err(manifest.error("tests", tests.span(), msg!("manifest-test-count", most = MOST_TESTS)));
    }
    Ok(all)
}

/// A test can wait only for one that stands before it, so there can be no circle.
fn earlier_part<'a>(manifest: &Manifest, keys: &TestKeys, before: &'a [TestPlan]) -> Result<Option<&'a TestPlan>> {
    let Some(typed) = &keys.after else { return Ok(None) };
    let name = as_text(typed);
    let earlier = before.iter().find(|plan| plan.name.eq_ignore_ascii_case(&name) && !plan.is_sample);
    earlier
        .map(Some)
        .ok_or_else(|| manifest.error("after", typed.span(), msg!("part-after-unknown", name = quote(&name))))
}

fn same_input(manifest: &Manifest, keys: &TestKeys, earlier: &TestPlan, is_shared: bool) -> Result<TestSource> {
    let refusal = |cause| Err(manifest.error("name", keys.name.span(), cause));
    if keys.solver.is_none() {
        return refusal(msg!("part-needs-solver"));
    }
    if is_sample(&as_text(&keys.name)) || (is_shared && earlier.source.recipe().is_some()) {
        return refusal(msg!("part-needs-input"));
    }
    Ok(earlier.source.clone())
}

/// Where tests with different solvers share an input's file, the answer beside it is that of the first.
fn without_anothers_answer(source: TestSource, keys: &TestKeys, before: &[TestPlan]) -> TestSource {
    let TestSource::Written { input, .. } = &source else { return source };
    let has_it = |plan: &TestPlan| matches!(&plan.source, TestSource::Written { input: other, .. } if other == input);
    if keys.solver.is_some() && before.iter().any(has_it) {
        TestSource::Written { input: input.clone(), answer: None }
    } else {
        source
    }
}

/// A test with `runs` becomes a group of that many, each with the next seed. `names` are taken, and in lower case.
fn runs(
    manifest: &Manifest,
    keys: &TestKeys,
    typed: Option<&Spanned<Value>>,
    plan: TestPlan,
    names: &HashSet<String>,
) -> Result<Vec<TestPlan>> {
    let Some(typed) = typed else { return Ok(vec![plan]) };
    let refusal = |cause| manifest.error("runs", typed.span(), cause);
    let count = as_text(typed).parse().ok().filter(|count| (1..=MOST_RUNS).contains(count));
    let count = count.ok_or_else(|| refusal(msg!("runs-count", most = MOST_RUNS)))?;
    if count == 1 {
        return Ok(vec![plan]);
    }
    if keys.group.is_some() || plan.is_sample || plan.scoring.measure != Measure::All {
        return Err(refusal(msg!("runs-unfit")));
    }
    let recipe = plan.source.recipe().ok_or_else(|| refusal(msg!("runs-need-seed")))?;
    let run = |number| {
        let name = format!("{}-{number}", plan.name);
        if names.contains(&name.to_lowercase()) {
            return Err(refusal(msg!("manifest-twice", name = name)));
        }
        let scoring = Scoring { is_run: true, combine: Combine::All, ..plan.scoring.clone() };
        Ok(TestPlan {
            name,
            scoring,
            source: TestSource::Generated(recipe.clone().seeded(Some(number))),
            ..plan.clone()
        })
    };
    (1..=count).map(run).collect()
}

/// `sample`, and `sample2` or `sample-2` for a problem that has several.
pub(super) fn is_sample(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.strip_prefix("sample")
        .is_some_and(|rest| rest.trim_start_matches(['-', '_']).bytes().all(|byte| byte.is_ascii_digit()))
}

fn points(manifest: &Manifest, keys: &TestKeys, is_sample: bool) -> Result<Points> {
    match &keys.points {
        Some(points) if is_sample && !points.get_ref().is_zero() => {
            Err(manifest.error("points", points.span(), msg!("sample-has-no-points")))
        }
        Some(points) => Ok(*points.get_ref()),
        None => Ok(Points::default()),
    }
}

fn source(
    manifest: &Manifest,
    tree: &Tree,
    keys: &TestKeys,
    definition: &mut Definition,
    is_shared: bool,
) -> Result<TestSource> {
    let can_answer = definition.solver.is_some() || keys.solver.is_some() || definition.checker.is_some();
    match (&keys.file, &keys.generator) {
        (Some(file), None) => {
            let input = manifest.file(tree, "file", file.span(), file.get_ref())?;
            let stem = input.rsplit_once('.').map_or(&*input, |(stem, _)| stem);
            let answer_path = format!("{stem}.ans");
            if !tree.has(&answer_path) && !can_answer {
                return Err(manifest.error("file", file.span(), msg!("manifest-no-answer", path = answer_path)));
            }
            Ok(TestSource::Written { answer: tree.has(&answer_path).then_some(answer_path), input })
        }
        (None, Some(typed)) if !can_answer => {
            Err(manifest.error("generator", typed.span(), msg!("manifest-no-solver")))
        }
        (None, Some(typed)) => {
            let spec = command(manifest, tree, "generator", as_text(&keys.name), typed)?;
            let is_personal = spec.takes_seed() && !is_shared;
            let recipe = spec.recipe();
            definition.generators.push(spec);
            Ok(if is_personal { TestSource::Generated(recipe) } else { TestSource::GeneratedOnce(recipe) })
        }
        _ => Err(manifest.error("name", keys.name.span(), msg!("manifest-file-or-generator"))),
    }
}

fn command(manifest: &Manifest, tree: &Tree, key: &str, test: String, typed: &Spanned<String>) -> Result<TestCommand> {
    let words = shlex::split(&typed.get_ref().replace('\\', "/")).unwrap_or_default();
    let Some((program, arguments)) = words.split_first() else {
        return Err(manifest.error(key, typed.span(), msg!("manifest-generator")));
    };
    let program = program_path(manifest, tree, key, typed.span(), program)?;
    Ok(TestCommand { test, program, arguments: arguments.to_vec() })
}

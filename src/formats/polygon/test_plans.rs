//! A Polygon testset, as tests with points.

use std::collections::{BTreeSet, HashMap};

use super::xml::{Group, Problem, Test, Testset};
use crate::formats::reader::Reader;
use crate::formats::tree::{Tree, last_name};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::text::quote;
use crate::problem::description::{TestPlan, TestSource};
use crate::problem::programs::TestCommand;
use crate::scoring::{Measure, PointsOutOf};

/// The others are pretests and the like, which do not decide the result.
const MAIN_TESTSET: &str = "tests";

pub fn read(reader: &mut Reader<'_>, problem: &Problem) -> Result<(Vec<TestPlan>, Vec<TestCommand>)> {
    let testset = main_testset(problem).filter(|testset| testset.tests.items.iter().any(|test| !test.is_sample));
    let testset = testset.ok_or_else(|| Error::invalid(msg!("polygon-no-tests")))?;
    let mut plans = Vec::new();
    let mut generators = Vec::new();
    for (test, number) in testset.tests.items.iter().zip(1..) {
        let name = format!("{number:02}");
        let source = match stored_files(reader.tree, testset, number) {
            Some(source) => source,
            None => {
                let generator = generator(problem, test, &name)?;
                let source = TestSource::GeneratedOnce(generator.recipe());
                generators.push(generator);
                source
            }
        };
        let mut plan = TestPlan { is_sample: test.is_sample, ..TestPlan::alone(name, source) };
        plan.scoring.full_score = Some(0.0);
        // Polygon writes this attribute only where a checker's points count.
        if test.points.is_some() && problem.assets.checker.is_some() {
            plan.scoring.measure = Measure::Cases;
            plan.scoring.points_out_of = PointsOutOf::Jury;
        }
        plans.push(plan);
    }
    give_points(testset, &mut plans)?;
    for plan in plans.iter_mut().filter(|_| problem.judging.gives_percent) {
        plan.scoring.full_score = Some(100.0);
        plan.scoring.points_out_of = PointsOutOf::Test;
    }
    if plans.iter().all(|plan| plan.points.is_zero()) {
        TestPlan::share_evenly(&mut plans);
    }
    if testset.tests.items.iter().any(|test| test.is_sample && test.points > Some(0.0)) {
        reader.warnings.push(msg!("samples-have-points"));
    }
    Ok((plans, generators))
}

fn main_testset(problem: &Problem) -> Option<&Testset> {
    problem.judging.testsets.iter().find(|testset| testset.name == MAIN_TESTSET)
}

/// What Polygon tells a checker or a validator of each test.
pub fn arguments(problem: &Problem) -> impl Iterator<Item = Vec<String>> {
    main_testset(problem).into_iter().flat_map(|testset| &testset.tests.items).map(|test| {
        let group = ["--group", &test.group].into_iter().filter(|_| !test.group.is_empty());
        ["--testset", MAIN_TESTSET].into_iter().chain(group).map(str::to_owned).collect()
    })
}

fn stored_files(tree: &Tree, testset: &Testset, number: usize) -> Option<TestSource> {
    let file = |pattern: &str| numbered(pattern, number).filter(|path| tree.has(path));
    let input = file(&testset.input_path_pattern)?;
    Some(match file(&testset.answer_path_pattern) {
        Some(answer) => TestSource::Pair { input, answer },
        None => TestSource::Written { input, answer: None },
    })
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = usize::from(width.parse::<u8>().unwrap_or_default());
    Some(format!("{before}{number:0width$}{after}"))
}

fn generator(problem: &Problem, test: &Test, name: &str) -> Result<TestCommand> {
    let command = test.command.as_deref().filter(|_| test.from_file.is_none());
    let mut words = command.unwrap_or_default().split_whitespace().map(str::to_owned);
    let called = words.next().ok_or_else(|| Error::invalid(msg!("polygon-test-missing", test = name)))?;
    let is_called = |path: &&String| last_name(path).rsplit_once('.').is_some_and(|(stem, _)| stem == called);
    let program = problem.files.executables.items.iter().map(|program| &program.source.path).find(is_called);
    let program = program.ok_or_else(|| Error::invalid(msg!("package-lacks", path = quote(&called))))?;
    Ok(TestCommand { test: name.to_owned(), program: program.clone(), arguments: words.collect() })
}

fn give_points(testset: &Testset, plans: &mut [TestPlan]) -> Result<()> {
    let tests = &testset.tests.items;
    let groups: HashMap<&str, &Group> = testset.groups.items.iter().map(|group| (&*group.name, group)).collect();
    let mut ours_by_theirs = HashMap::<&str, BTreeSet<String>>::new();
    for (test, plan) in tests.iter().zip(&mut *plans).filter(|(test, _)| !test.is_sample) {
        let mut points = test.points.unwrap_or_default();
        if let Some(group) = groups.get(&*test.group).filter(|group| group.points_policy == "complete-group") {
            let members = tests.iter().filter(|member| member.group == group.name);
            let own = points;
            points = group.points.unwrap_or_else(|| members.filter_map(|member| member.points).sum());
            plan.scoring.full_score = Some(if own > 0.0 { own } else { points });
            plan.group = format!("{}/", group.name);
        } else if points > 0.0 {
            plan.scoring.full_score = Some(points);
            plan.scoring.points_out_of = PointsOutOf::Test;
        }
        plan.points = Points::try_from(points).map_err(Error::invalid)?;
        ours_by_theirs.entry(&test.group).or_default().insert(plan.group.clone());
    }
    for (test, plan) in tests.iter().zip(plans).filter(|(test, _)| !test.is_sample) {
        let dependencies = groups.get(&*test.group).into_iter().flat_map(|group| &group.dependencies.items);
        let required = dependencies.filter_map(|dependency| ours_by_theirs.get(&*dependency.group));
        plan.scoring.requires = required.flatten().cloned().collect();
    }
    Ok(())
}

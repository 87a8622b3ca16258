//! What `problem.toml` says about points: each test's `scoring` and `best_known`, and the `[[groups]]`.

use super::manifest::{GroupKeys, Manifest, TestKeys, as_text};
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::foundation::text::{self, quote};
use crate::problem::description::TestPlan;
use crate::problem::programs::Definition;
use crate::scoring::{Combine, Measure, Scoring};

const MEASURES: [(&str, Measure); 5] = [
    ("all", Measure::All),
    ("cases", Measure::Cases),
    ("highest", Measure::Highest),
    ("lowest", Measure::Lowest),
    ("raw", Measure::Raw),
];
const COMBINATIONS: [(&str, Combine); 3] = [("all", Combine::All), ("sum", Combine::Sum), ("least", Combine::Least)];

pub fn of_test(manifest: &Manifest, keys: &TestKeys, definition: &Definition) -> Result<Scoring> {
    let measure = match &keys.scoring {
        Some(word) => {
            let measure = manifest.choice("scoring", word.span(), word.get_ref(), &MEASURES)?;
            if measure.has_objective() && definition.checker.is_none() {
                return Err(manifest.error("scoring", word.span(), msg!("objective-needs-checker")));
            }
            measure
        }
        None => objective_of_other_tests(manifest),
    };
    if let Some(best) = &keys.best_known {
        if !measure.has_objective() {
            return Err(manifest.error("best_known", best.span(), msg!("best-known-needs-objective")));
        }
        let most = measure.largest_objective();
        if !(0.0..=most).contains(best.get_ref()) {
            return Err(manifest.error(
                "best_known",
                best.span(),
                msg!("best-known-range", most = format!("{most:e}")),
            ));
        }
    }
    Ok(Scoring { measure, best_known: keys.best_known.as_ref().map(|best| *best.get_ref()), ..Scoring::default() })
}

/// A checker that prints objectives prints them for every test, so a test that names no scoring follows the others.
fn objective_of_other_tests(manifest: &Manifest) -> Measure {
    let words = manifest.keys.tests.get_ref().iter().filter_map(|test| test.scoring.as_ref());
    let mut measures = words.filter_map(|word| manifest.choice("scoring", word.span(), word.get_ref(), &MEASURES).ok());
    measures.find(|measure| measure.has_objective()).unwrap_or_default()
}

/// How an input that is not one of the tests is scored.
pub fn usual_measure(plans: &[TestPlan]) -> Measure {
    let measures: Vec<_> = plans.iter().filter(|plan| !plan.is_sample).map(|plan| plan.scoring.measure).collect();
    if let Some(&objective) = measures.iter().find(|measure| measure.has_objective()) {
        return objective;
    }
    if measures.contains(&Measure::All) { Measure::All } else { measures.first().copied().unwrap_or_default() }
}

/// Gives each test that names a group the points and the rule of that group.
pub fn form_groups(manifest: &Manifest, plans: &mut [TestPlan]) -> Result<()> {
    let tests = manifest.keys.tests.get_ref();
    let group_names: Vec<_> = manifest.keys.groups.iter().map(|group| as_text(&group.name)).collect();
    for (keys, plan) in tests.iter().zip(&mut *plans) {
        let Some(group) = &keys.group else { continue };
        let name = as_text(group);
        if !group_names.contains(&name) {
            let cause = msg!("group-unknown", name = quote(&name), known = text::list(&group_names));
            return Err(manifest.error("group", group.span(), cause));
        }
        if keys.points.is_some() || plan.is_sample || plan.scoring.measure == Measure::Raw {
            return Err(manifest.error("group", group.span(), msg!("group-member-unfit")));
        }
        plan.group = name;
    }
    // A test outside any group is a group of its own.
    let loose = tests.iter().zip(&*plans).filter(|(keys, plan)| keys.group.is_none() && !plan.is_sample);
    let mut earlier: Vec<_> = loose.map(|(_, plan)| plan.name.clone()).collect();
    for (group, name) in manifest.keys.groups.iter().zip(group_names) {
        if earlier.contains(&name) || plans.iter().any(|plan| plan.name == name) {
            return Err(manifest.error("name", group.name.span(), msg!("manifest-twice", name = name)));
        }
        fill_group(manifest, group, &earlier, plans)?;
        earlier.push(name);
    }
    Ok(())
}

/// A group may only require the `earlier` ones, so there can be no circle.
fn fill_group(manifest: &Manifest, group: &GroupKeys, earlier: &[String], plans: &mut [TestPlan]) -> Result<()> {
    let name = as_text(&group.name);
    if !plans.iter().any(|plan| plan.group == name) {
        return Err(manifest.error("name", group.name.span(), msg!("group-has-no-tests", name = quote(&name))));
    }
    if let Some(unknown) = group.requires.iter().find(|required| !earlier.contains(&as_text(required))) {
        let cause = msg!("group-requires-unknown", name = quote(&as_text(unknown)));
        return Err(manifest.error("requires", unknown.span(), cause));
    }
    let combine = match &group.combine {
        Some(word) => manifest.choice("combine", word.span(), word.get_ref(), &COMBINATIONS)?,
        None => Combine::All,
    };
    for plan in plans.iter_mut().filter(|plan| plan.group == name) {
        plan.points = group.points;
        plan.scoring.combine = combine;
        plan.scoring.requires = group.requires.iter().map(as_text).collect();
    }
    Ok(())
}

//! Hydro's subtasks, be they listed or found by the names of their files, as tests with points.

use std::collections::{BTreeMap, BTreeSet};

use super::{TESTS, in_tests};
use crate::formats::Tree;
use crate::formats::reader::{Reader, cannot_honour};
use crate::formats::yaml::Yaml;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::{names, text};
use crate::problem::description::{TestPlan, TestSource};
use crate::sandbox;
use crate::scoring::Combine;

const INPUT_ENDINGS: [&str; 6] = [".in.txt", ".IN.TXT", ".in", ".IN", ".txt", ".TXT"];
const ANSWER_ENDINGS: [&str; 8] = [".out", ".OUT", ".out.txt", ".OUT.TXT", ".ans", ".ANS", ".ans.txt", ".ANS.TXT"];

#[derive(Default)]
struct Subtask {
    score: Option<f64>,
    combine: Combine,
    /// The ids of the subtasks that must be passed first.
    requires: Vec<u64>,
    cases: Vec<Case>,
}

/// Its files are named within the tests' folder.
struct Case {
    input: String,
    answer: String,
    score: Option<f64>,
}

type ById = BTreeMap<u64, Subtask>;

pub fn tests(reader: &mut Reader<'_>, config: &Yaml, path: &str) -> Result<Vec<TestPlan>> {
    let mut subtasks = listed(config, path)?;
    if subtasks.values().all(|subtask| subtask.cases.is_empty()) {
        add_by_name(reader.tree, &mut subtasks);
    }
    subtasks.retain(|_, subtask| !subtask.cases.is_empty());
    if subtasks.is_empty() {
        return Err(Error::invalid(msg!("no-tests-in", folder = TESTS)));
    }
    let cases = subtasks.values().flat_map(|subtask| &subtask.cases);
    let used: BTreeSet<String> = cases.flat_map(|case| [in_tests(&case.input), in_tests(&case.answer)]).collect();
    let is_data = |path: &String| {
        !sandbox::is_program(path) && ![".h", ".yaml", ".yml"].iter().any(|ending| path.ends_with(ending))
    };
    let unused: Vec<_> =
        reader.tree.files_under(TESTS).into_iter().filter(|path| is_data(path) && !used.contains(path)).collect();
    reader.warnings.extend((!unused.is_empty()).then(|| msg!("files-in-no-test", files = text::list(unused))));
    plans(&subtasks, path)
}

fn listed(config: &Yaml, path: &str) -> Result<ById> {
    let score = |yaml: &Yaml| Ok::<_, Error>(yaml.number("score")?.filter(|score| *score != 0.0));
    let cases = |yaml: &Yaml| -> Result<Vec<Case>> {
        let case = |case: &Yaml| {
            let file = |key| case.words(key).ok_or_else(|| cannot_honour(path, key, ""));
            Ok(Case { input: file("input")?, answer: file("output")?, score: score(case)? })
        };
        yaml.maps("cases").iter().map(case).collect()
    };
    if config.is_set("cases") {
        let only = Subtask { combine: Combine::Sum, cases: cases(config)?, ..Subtask::default() };
        return Ok(ById::from([(1, only)]));
    }
    let mut subtasks = ById::new();
    for (place, yaml) in (1..).zip(config.maps("subtasks")) {
        let combine = match yaml.words("type").as_deref() {
            None | Some("min") => Combine::Least,
            Some("max") => Combine::Most,
            Some("sum") => Combine::Sum,
            Some(other) => return Err(cannot_honour(path, "type", other)),
        };
        let requires = yaml.items("if").into_iter().map(|id| id.parse().map_err(|_| cannot_honour(path, "if", id)));
        let subtask =
            Subtask { score: score(&yaml)?, combine, requires: requires.collect::<Result<_>>()?, cases: cases(&yaml)? };
        let id = yaml.number("id")?.map_or(place, |id| id as u64);
        if subtasks.insert(id, subtask).is_some() {
            return Err(cannot_honour(path, "id", &id.to_string()));
        }
    }
    Ok(subtasks)
}

/// `a2_1.in` is in the second subtask, which must be passed whole. Tests such as `a1.in` each earn their own points.
fn add_by_name(tree: &Tree, subtasks: &mut ById) {
    let mut names: Vec<String> =
        tree.files_under(TESTS).iter().map(|path| path[TESTS.len() + 1..].to_owned()).collect();
    alphanumeric_sort::sort_str_slice(&mut names);
    for input in names {
        let Some((id, answers)) = subtask_and_answers(&input) else { continue };
        let Some(answer) = answers.into_iter().find(|answer| *answer != input && tree.has(&in_tests(answer))) else {
            continue;
        };
        let combine = if id.is_some() { Combine::Least } else { Combine::Sum };
        let subtask = subtasks.entry(id.unwrap_or(1)).or_insert_with(|| Subtask { combine, ..Subtask::default() });
        subtask.cases.push(Case { input, answer, score: None });
    }
}

/// For the name of an input: the subtask that it states, and the names that its answer may have.
fn subtask_and_answers(input: &str) -> Option<(Option<u64>, Vec<String>)> {
    let without_number = |name: &'_ str| name.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let Some(stem) = INPUT_ENDINGS.iter().find_map(|ending| input.strip_suffix(ending)) else {
        // Such as `sum.in1`.
        let (before, number) = input.split_at(without_number(input));
        let stem = before.strip_suffix(".in").or_else(|| before.strip_suffix(".IN"))?;
        return Some((None, ["ou", "OU", "out", "OUT"].map(|ending| format!("{stem}.{ending}{number}")).into()));
    };
    let before_number = &stem[..without_number(stem)];
    if before_number == stem && !stem.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let id = before_number.strip_suffix(['-', '_']).filter(|_| before_number != stem);
    let id = id.and_then(|before| before[without_number(before)..].parse().ok());
    let respelt = stem.replace("input", "output").replace("INPUT", "OUTPUT");
    let answers = ANSWER_ENDINGS.iter().flat_map(|ending| [format!("{stem}{ending}"), format!("{respelt}{ending}")]);
    Some((id, answers.chain((respelt != stem).then(|| format!("{respelt}.txt"))).collect()))
}

fn plans(subtasks: &ById, path: &str) -> Result<Vec<TestPlan>> {
    let mut plans: Vec<(u64, TestPlan)> = Vec::new();
    let mut taken = BTreeSet::new();
    let scores = shares(100.0, subtasks.values().map(|subtask| subtask.score).collect());
    for ((id, subtask), score) in subtasks.iter().zip(scores) {
        let case_scores = shares(score, subtask.cases.iter().map(|case| case.score).collect());
        for (case, case_score) in subtask.cases.iter().zip(case_scores) {
            let stem = INPUT_ENDINGS.iter().find_map(|ending| case.input.strip_suffix(ending)).unwrap_or(&case.input);
            // Several subtasks may list the same files.
            let name = names::first_free(&names::to_slug(stem), "-", |name| !taken.contains(&name.to_lowercase()));
            taken.insert(name.to_lowercase());
            let source = TestSource::Pair { input: in_tests(&case.input), answer: in_tests(&case.answer) };
            let mut plan = TestPlan::alone(name, source);
            let mut points = case_score;
            if subtask.combine != Combine::Sum {
                if let Some(own) = case.score.filter(|own| *own != score) {
                    return Err(cannot_honour(path, "score", &own.to_string()));
                }
                points = score;
                plan.group = format!("subtask{id}/");
                plan.scoring.combine = subtask.combine;
            }
            plan.points = Points::try_from(points).map_err(Error::invalid)?;
            plans.push((*id, plan));
        }
    }
    let groups: BTreeSet<(u64, String)> = plans.iter().map(|(id, plan)| (*id, plan.group.clone())).collect();
    for (id, plan) in &mut plans {
        let required = groups.iter().filter(|(other, _)| other != id && subtasks[id].requires.contains(other));
        plan.scoring.requires = required.map(|(_, group)| group.clone()).collect();
    }
    Ok(plans.into_iter().map(|(_, plan)| plan).collect())
}

/// Those without a score share what is left of the total in whole points, and the last get the remainder.
fn shares(total: f64, stated: Vec<Option<f64>>) -> Vec<f64> {
    let left = (total - stated.iter().flatten().sum::<f64>()).max(0.0);
    let count = stated.iter().filter(|score| score.is_none()).count() as f64;
    let mut still_to_come = count;
    let mut next_share = || {
        still_to_come -= 1.0;
        (left / count).floor() + f64::from(still_to_come < left % count)
    };
    stated.into_iter().map(|score| score.unwrap_or_else(&mut next_share)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_shared_as_whole_numbers() {
        assert_eq!(shares(100.0, vec![None; 3]), [33.0, 33.0, 34.0]);
        assert_eq!(shares(100.0, vec![None, Some(15.0), None]), [42.0, 15.0, 43.0]);
    }

    #[test]
    fn a_name_says_its_subtask_and_its_answer() {
        for (input, id, answer) in [
            ("a1.in", None, "a1.out"),
            ("a2_10.in", Some(2), "a2_10.ans"),
            ("big-3.in", None, "big-3.out"),
            ("input4.txt", None, "output4.txt"),
            ("sum.in5", None, "sum.ou5"),
            ("6-large.in", None, "6-large.out"),
        ] {
            let (found, answers) = subtask_and_answers(input).unwrap();
            assert!(found == id && answers.iter().any(|name| name == answer), "{input}");
        }
        assert_eq!(subtask_and_answers("sample.in"), None);
    }
}

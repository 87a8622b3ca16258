//! Points as the legacy format's default grader gives them, from `testdata.yaml`.

use super::awards::{Award, Folder, Member, Scale};
use super::config::Config;
use crate::formats::yaml::Yaml;
use crate::foundation::error::Result;
use crate::foundation::message::{Message, msg};
use crate::scoring::{Combine, Measure};

/// What a test is worth where only the best objective says how good an answer is.
const POINTS_FOR_THE_LOWEST: f64 = 100.0;

#[derive(Clone, Copy, PartialEq)]
enum Aggregation {
    Sum,
    Average,
    Least,
    Most,
}

struct Grader<'a> {
    config: &'a Config,
    warnings: &'a mut Vec<Message>,
}

/// Some packages name a later version and still have the legacy keys, and some the other way round.
pub fn applies(config: &Config, secret: &Folder) -> bool {
    let is_legacy = (config.is_legacy && config.is("scoring")) || secret.states_any(&["accept_score"]);
    is_legacy && !secret.states_any(&["max_score", "score_aggregation", "scoring"])
}

pub fn awards(
    config: &Config,
    top: &Yaml,
    sample: &Folder,
    secret: &Folder,
    warnings: &mut Vec<Message>,
) -> Result<Vec<Award>> {
    if config.minimises {
        warnings.push(msg!("icpc-minimises", points = POINTS_FOR_THE_LOWEST));
    }
    if !top.has_word("grader_flags", "ignore_sample") {
        let of_samples = Grader { config, warnings: &mut Vec::new() }.folder(sample)?;
        warnings.extend((total(&of_samples) > 0.0).then(|| msg!("samples-have-points")));
    }
    Grader { config, warnings }.folder(secret)
}

impl Grader<'_> {
    fn folder(&mut self, folder: &Folder) -> Result<Vec<Award>> {
        if folder.number(&folder.own, "reject_score")?.is_some_and(|score| score != 0.0) {
            self.warnings.push(msg!("icpc-reject-score", folder = folder.path));
        }
        let mut parts = Vec::new();
        for member in &folder.members {
            parts.push(match member {
                Member::Test(stem) => vec![self.test(stem, folder)?],
                Member::Folder(inner) => self.folder(inner)?,
            });
        }
        match aggregation(folder) {
            _ if parts.len() <= 1 => Ok(self.sum(folder, parts)),
            Aggregation::Sum => Ok(self.sum(folder, parts)),
            Aggregation::Average if folder.subfolders().next().is_some() => {
                let count = parts.len() as f64;
                parts.iter_mut().flatten().for_each(|award| award.points /= count);
                self.approximate_if(stops_at_failure(folder), folder);
                Ok(parts.into_iter().flatten().collect())
            }
            aggregation => Ok(vec![self.as_one_group(folder, &parts, aggregation)]),
        }
    }

    fn test(&self, stem: &str, folder: &Folder) -> Result<Award> {
        if !self.config.is("score") {
            let points = folder.number(&folder.inherited, "accept_score")?.unwrap_or(1.0);
            return Ok(Award::of_test(stem, points, Scale::RightOrWrong));
        }
        if self.config.minimises {
            let award = Award::of_test(stem, POINTS_FOR_THE_LOWEST, Scale::Unbounded);
            return Ok(Award { scoring: Measure::Lowest.into(), ..award });
        }
        // The range of a sum says little about one of its terms.
        let bounds_each_test = folder.members.len() == 1 || aggregation(folder) != Aggregation::Sum;
        Ok(match highest_score(folder).filter(|_| bounds_each_test) {
            Some(most) => Award::of_test(stem, most, Scale::UpTo(most)),
            None => Award::of_test(stem, 0.0, Scale::Unbounded),
        })
    }

    /// `parts` has the awards of each member.
    fn sum(&mut self, folder: &Folder, mut parts: Vec<Vec<Award>>) -> Vec<Award> {
        if stops_at_failure(folder) {
            self.chain(folder, &mut parts);
        }
        let awards: Vec<Award> = parts.into_iter().flatten().collect();
        match highest_score(folder).filter(|most| total(&awards) > most + 1e-6) {
            Some(most) => {
                self.warnings.push(msg!("icpc-beyond-range", folder = folder.path, most = most));
                vec![Award::of_folder(folder, most, Scale::RightOrWrong, Combine::Least)]
            }
            None => awards,
        }
    }

    /// A member earns nothing unless those before it are accepted.
    fn chain(&mut self, folder: &Folder, parts: &mut [Vec<Award>]) {
        let mut required: Vec<String> = Vec::new();
        let last = parts.len().saturating_sub(1);
        for (index, (member, awards)) in folder.members.iter().zip(parts).enumerate() {
            awards.iter_mut().for_each(|award| award.scoring.requires.extend_from_slice(&required));
            let has_flag =
                |flag| matches!(member, Member::Folder(inner) if inner.inherited.has_word("grader_flags", flag));
            if index == last || has_flag("always_accept") {
                continue;
            }
            // We know of no acceptance short of full credit on every test.
            let has_several_tests = awards.iter().map(|award| award.stems.len()).sum::<usize>() > 1;
            let has_partial_credit = awards.iter().any(|award| award.scoring.measure == Measure::Cases);
            if has_partial_credit || (has_several_tests && has_flag("accept_if_any_accepted")) {
                self.approximate_if(true, folder);
            } else {
                required = awards.iter().map(|award| award.group.clone()).collect();
            }
        }
    }

    fn as_one_group(&mut self, folder: &Folder, parts: &[Vec<Award>], aggregation: Aggregation) -> Award {
        let totals = parts.iter().map(|awards| total(awards));
        let (points, combine) = match aggregation {
            Aggregation::Least => (totals.fold(f64::INFINITY, f64::min), Combine::Least),
            Aggregation::Most => (totals.fold(0.0, f64::max), Combine::Most),
            Aggregation::Sum | Aggregation::Average => (totals.sum::<f64>() / parts.len() as f64, Combine::Sum),
        };
        let is_alike = |awards: &Vec<Award>| match &awards[..] {
            [only] if only.stems.len() == 1 || only.scoring.combine == combine => {
                combine != Combine::Most || only.points == points
            }
            _ => false,
        };
        let depends_on_order = combine != Combine::Least && stops_at_failure(folder);
        self.approximate_if(depends_on_order || !parts.iter().all(is_alike), folder);
        let mut award = Award::of_folder(folder, points, Scale::RightOrWrong, combine);
        award.scoring.measure = parts[0][0].scoring.measure;
        award.scoring.full_score = parts[0][0].scoring.full_score;
        award
    }

    fn approximate_if(&mut self, is_approximate: bool, folder: &Folder) {
        self.warnings.extend(is_approximate.then(|| msg!("icpc-approximated", folder = folder.path)));
    }
}

fn total(awards: &[Award]) -> f64 {
    awards.iter().map(|award| award.points).sum()
}

/// The last of the flags decides.
fn aggregation(folder: &Folder) -> Aggregation {
    let named = |flag: &str| match flag {
        "sum" => Some(Aggregation::Sum),
        "avg" => Some(Aggregation::Average),
        "min" => Some(Aggregation::Least),
        "max" => Some(Aggregation::Most),
        _ => None,
    };
    let flags = folder.inherited.words("grader_flags").unwrap_or_default();
    flags.split_whitespace().rev().find_map(named).unwrap_or(Aggregation::Sum)
}

fn stops_at_failure(folder: &Folder) -> bool {
    !folder.inherited.has_word("on_reject", "continue")
}

/// An inherited range is that of a whole problem, so only the folder's own counts.
fn highest_score(folder: &Folder) -> Option<f64> {
    let range = folder.own.words("range")?;
    range.split_whitespace().nth(1)?.parse().ok().filter(|most: &f64| most.is_finite())
}

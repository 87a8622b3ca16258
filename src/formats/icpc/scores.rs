//! Points as the 2025-09 format and its draft give them. A pass-fail problem's tests share 100.

use super::awards::{Award, Folder, Member, Scale};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::points::Points;
use crate::foundation::text::quote;
use crate::scoring::Combine;

const FULL_SCORE: f64 = 100.0;

#[derive(Clone, Copy, PartialEq)]
enum Aggregation {
    PassFail,
    Sum,
    Least,
}

/// `has_scores` says whether a validator may give a test part of its points.
pub fn awards(has_scores: bool, secret: &Folder, warnings: &mut Vec<Message>) -> Result<Vec<Award>> {
    let full_score = max_score(secret)?.unwrap_or(FULL_SCORE);
    let mut groups = Vec::new();
    let mut loose = Vec::new();
    sort_out(secret, &mut groups, &mut loose, warnings)?;
    if aggregation(secret, Aggregation::Sum)? != Aggregation::Sum {
        warnings.extend((!groups.is_empty()).then(|| msg!("icpc-approximated", folder = secret.path)));
        return Ok(vec![group(secret, full_score, has_scores)?]);
    }

    let mut awards = Vec::new();
    for &(folder, most) in &groups {
        awards.push(group(folder, most, has_scores)?);
    }
    let left = (full_score - awards.iter().map(|award| award.points).sum::<f64>()).max(0.0);
    if !loose.is_empty() && !groups.is_empty() {
        warnings.push(msg!("icpc-loose-tests", tests = loose.len(), left = left, full = full_score));
    }
    for (index, stem) in loose.iter().enumerate() {
        let points = if left.is_finite() { Points::nearest(left).share(index, loose.len()).as_number() } else { 0.0 };
        awards.push(Award::of_test(stem, points, scale(has_scores, left / loose.len() as f64)));
    }
    add_requirements(secret, &mut awards, warnings);
    Ok(awards)
}

/// A folder that states a score is a group, with all that it holds, unless it only adds up other groups. Tests in no
/// group are loose.
fn sort_out<'a>(
    folder: &'a Folder,
    groups: &mut Vec<(&'a Folder, f64)>,
    loose: &mut Vec<&'a str>,
    warnings: &mut Vec<Message>,
) -> Result<()> {
    for member in &folder.members {
        let inner = match member {
            Member::Test(stem) => {
                loose.push(stem);
                continue;
            }
            Member::Folder(inner) => inner,
        };
        let inner_groups = inner.subfolders().filter(|group| matches!(max_score(group), Ok(Some(_)))).count();
        let adds_up = aggregation(inner, Aggregation::Sum)? == Aggregation::Sum;
        let is_exact = match max_score(inner)? {
            Some(most) if !adds_up || inner_groups < inner.members.len() => {
                groups.push((inner, most));
                inner_groups == 0
            }
            _ => {
                sort_out(inner, groups, loose, warnings)?;
                adds_up
            }
        };
        if !is_exact {
            warnings.push(msg!("icpc-approximated", folder = inner.path));
        }
    }
    Ok(())
}

fn group(folder: &Folder, most: f64, has_scores: bool) -> Result<Award> {
    let (scale, combine) = match aggregation(folder, Aggregation::PassFail)? {
        Aggregation::PassFail => (Scale::RightOrWrong, Combine::Least),
        Aggregation::Least => (scale(has_scores, most), Combine::Least),
        Aggregation::Sum => (scale(has_scores, most / folder.stems().len() as f64), Combine::Sum),
    };
    Ok(Award::of_folder(folder, if most.is_finite() { most } else { 0.0 }, scale, combine))
}

fn scale(has_scores: bool, most: f64) -> Scale {
    match has_scores {
        false => Scale::RightOrWrong,
        true if most.is_finite() => Scale::UpTo(most),
        true => Scale::Unbounded,
    }
}

/// Samples have no points here and their answers are public, so requiring them holds nobody back.
fn add_requirements(folder: &Folder, awards: &mut [Award], warnings: &mut Vec<Message>) {
    let is_within = |award: &Award, path: &str| award.stems.iter().all(|stem| stem.starts_with(&format!("{path}/")));
    let required = ["require_pass", "scoring/require_pass"].map(|key| folder.own.items(key)).concat();
    for required in required.into_iter().filter(|required| *required != "sample") {
        let path = format!("data/{required}");
        let groups = awards.iter().filter(|award| is_within(award, &path));
        let groups: Vec<String> = groups.map(|award| award.group.clone()).collect();
        let mut is_honoured = false;
        for award in awards.iter_mut().filter(|award| is_within(award, &folder.path)) {
            award.scoring.requires.extend_from_slice(&groups);
            is_honoured = !groups.is_empty();
        }
        if !is_honoured {
            warnings.push(msg!("icpc-require-pass-ignored", folder = folder.path, required = required));
        }
    }
    folder.subfolders().for_each(|inner| add_requirements(inner, awards, warnings));
}

fn max_score(folder: &Folder) -> Result<Option<f64>> {
    let key = if folder.own.get("max_score").is_some() { "max_score" } else { "scoring/score" };
    if folder.own.has_word(key, "unbounded") { Ok(Some(f64::INFINITY)) } else { folder.number(&folder.own, key) }
}

fn aggregation(folder: &Folder, default: Aggregation) -> Result<Aggregation> {
    match folder.own.words("score_aggregation").or_else(|| folder.own.words("scoring/aggregation")).as_deref() {
        None => Ok(default),
        Some("pass-fail") => Ok(Aggregation::PassFail),
        Some("sum") => Ok(Aggregation::Sum),
        Some("min") => Ok(Aggregation::Least),
        Some(other) => Err(Error::invalid(msg!("icpc-unknown-aggregation", found = quote(other))).at(&folder.path)),
    }
}

//! Finds the problems on a bundle, and gives each a slug.

use std::collections::{BTreeSet, HashMap};

use super::tree::{folder_of, last_name};
use super::{Bundle, MARKS, Tree, plain, unread};
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::{names, text};

/// Of the files that may say why no problem was found.
const MOST_LOOKED_AT: usize = 10;

#[derive(Clone)]
pub struct Found {
    /// From the top of the bundle. It is empty for the top itself.
    pub folder: String,
    pub slug: String,
    /// Whether the user gave the slug, and so means whatever problem has it.
    pub is_slug_chosen: bool,
}

impl Bundle {
    /// There is at least one.
    pub fn problems(&self) -> Result<Vec<Found>> {
        let marked = outermost(self.paths().filter(|path| is_mark(last_name(path))).map(folder_of).collect());
        let unclaimed = self.paths().filter(|path| !enclosing(path).any(|folder| marked.contains(folder)));
        let holders: BTreeSet<&str> = marked.iter().flat_map(|folder| enclosing(folder)).collect();
        // Scratch files in a contest's folder do not make it a problem.
        let plain =
            plain::tops(&Vec::from_iter(unclaimed)).into_iter().filter(|folder| !holders.contains(folder)).collect();
        let mut folders: Vec<&str> = marked.into_iter().chain(outermost(plain)).collect();
        if folders.is_empty() {
            return Err(Error::invalid(self.why_no_problem()));
        }
        alphanumeric_sort::sort_str_slice(&mut folders);
        let slugs = distinct_slugs(&self.name, &folders);
        Ok(folders
            .into_iter()
            .zip(slugs)
            .map(|(folder, slug)| Found { folder: folder.to_owned(), slug, is_slug_chosen: false })
            .collect())
    }

    fn why_no_problem(&self) -> Message {
        let mut web_documents = self.paths().filter(|path| path.ends_with(".xml")).take(MOST_LOOKED_AT);
        if web_documents.any(|path| unread::is_fps(&self.read(path).unwrap_or_default())) {
            msg!("format-fps")
        } else if self.has_garbled_names {
            msg!("zip-names-garbled")
        } else {
            msg!("no-manifest")
        }
    }

    /// As [`Self::problems`], where a `chosen` slug names the only one.
    pub fn problems_named(&self, chosen: Option<&str>) -> Result<Vec<Found>> {
        let mut problems = self.problems()?;
        match (&mut problems[..], chosen) {
            (_, None) => {}
            ([only], Some(slug)) => {
                only.slug = names::slug(msg!("name-of-problem"), slug).in_field("slug")?;
                only.is_slug_chosen = true;
            }
            (several, Some(_)) => {
                return Err(Error::invalid(msg!("slug-for-several", count = several.len())).in_field("slug"));
            }
        }
        Ok(problems)
    }

    /// A folder called `A` or `01` says little, so beside a namesake it is called after the folder that holds it too.
    pub fn longer_slug(&self, found: &Found) -> Option<String> {
        const LONGEST_LABEL: usize = 2;
        let parent = match folder_of(&found.folder) {
            _ if found.folder.is_empty() => &self.parent_name,
            "" => &self.name,
            holder => last_name(holder),
        };
        let slug = format!("{}-{}", names::to_slug(parent), found.slug);
        (!found.is_slug_chosen && found.slug.len() <= LONGEST_LABEL && names::is_slug(&slug)).then_some(slug)
    }

    /// Whether it is in no other judge's format.
    pub fn is_own_or_plain(&self, found: &Found) -> bool {
        let is_foreign = |path: &str| folder_of(path) == found.folder && MARKS[1..].contains(&last_name(path));
        !self.paths().any(is_foreign)
    }

    /// The files of a zip that has no problem in it yet, without a folder that holds them all.
    pub fn loose_files(&self) -> Result<Tree> {
        let mut holders = self.paths().next().into_iter().flat_map(enclosing);
        self.tree(
            holders.find(|folder| self.paths().all(|path| enclosing(path).any(|other| other == *folder))).unwrap_or(""),
        )
    }

    /// Names the outermost folders that hold none of these problems, since they may have been meant as problems.
    pub fn passed_over(&self, problems: &[Found]) -> Option<Message> {
        let folders = problems.iter().map(|found| found.folder.as_str()).filter(|folder| !folder.is_empty());
        let parents: BTreeSet<&str> = folders.clone().flat_map(enclosing).collect();
        let holders: BTreeSet<&str> = folders.clone().chain(folders.flat_map(enclosing)).collect();
        let is_passed_over = |folder: &&str| parents.contains(folder_of(folder)) && !holders.contains(folder);
        let passed_over: BTreeSet<&str> = self.paths().flat_map(enclosing).filter(is_passed_over).collect();
        (!passed_over.is_empty()).then(|| msg!("import-passed-over", folders = text::list(passed_over)))
    }

    /// For the commands that work on one problem.
    pub fn only_problem(&self) -> Result<Tree> {
        match &self.problems()?[..] {
            [only] => self.tree(&only.folder),
            several => {
                let folders = text::list(several.iter().map(|found| &found.folder));
                Err(Error::invalid(msg!("package-several", folders = folders)))
            }
        }
    }
}

/// One that an editor has given the ending `.txt` counts, so that its problem is refused for that cause.
fn is_mark(name: &str) -> bool {
    MARKS.contains(&name.trim_end_matches(".txt"))
}

/// The folders that hold `path`, out to the top.
fn enclosing(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| folder_of(path))).skip(1)
}

fn outermost(folders: BTreeSet<&str>) -> BTreeSet<&str> {
    folders.iter().copied().filter(|folder| !enclosing(folder).any(|outer| folders.contains(outer))).collect()
}

/// A problem is named after its folder. Namesakes get the names of as many folders above them as tell them apart.
fn distinct_slugs(top: &str, folders: &[&str]) -> Vec<String> {
    let path_names = |folder: &&str| -> Vec<String> {
        std::iter::once(top).chain(folder.split('/')).filter(|name| !name.is_empty()).map(names::to_slug).collect()
    };
    let paths: Vec<Vec<String>> = folders.iter().map(path_names).collect();
    let deepest = paths.iter().map(Vec::len).max().unwrap_or_default();
    let mut slugs: Vec<String> = paths.iter().map(|names| names.last().cloned().unwrap_or_default()).collect();
    for depth in 2..=deepest {
        let mut counts = HashMap::<String, usize>::new();
        slugs.iter().for_each(|slug| *counts.entry(slug.to_lowercase()).or_default() += 1);
        for (slug, names) in slugs.iter_mut().zip(&paths).filter(|(slug, _)| counts[&slug.to_lowercase()] > 1) {
            *slug = names[names.len().saturating_sub(depth)..].join("-");
        }
    }
    slugs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn namesakes_are_told_apart_by_the_folders_above_them() {
        let folders = ["2019/final/sum", "2020/final/sum", "2020/heat/Sum", "2020/heat/Two Towers", "迷宮"];
        let slugs = ["2019-final-sum", "2020-final-sum", "heat-Sum", "two-towers", "mi-gong"];
        assert_eq!(distinct_slugs("archive", &folders), slugs);
        assert_eq!(distinct_slugs("sum", &[""]), ["sum"]);
    }
}

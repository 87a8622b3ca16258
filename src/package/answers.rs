//! Which test each of several answer files is meant for, by its name. In doubt, none.

use std::collections::HashMap;

use crate::foundation::message::{Message, msg};
use crate::foundation::text;

/// Words that people put round a test's name.
const FILLER: [&str; 14] =
    ["txt", "text", "out", "output", "ans", "answer", "res", "result", "in", "input", "test", "secret", "my", "copy"];

/// For each path, the index of its test or why it has none.
pub fn match_files(slug: &str, tests: &[&str], paths: &[&str]) -> Vec<Result<usize, Message>> {
    let mut index = Index::default();
    for (position, test) in tests.iter().enumerate() {
        let words = words(test);
        for skipped in 0..words.len() {
            let (exact, loose) = if skipped == 0 {
                (&mut index.whole, &mut index.whole_loose)
            } else {
                (&mut index.ending, &mut index.ending_loose)
            };
            exact.entry(words[skipped..].join(" ")).or_default().push(position);
            loose.entry(without_zeros(&words[skipped..])).or_default().push(position);
        }
    }
    let mut matches: Vec<_> = (paths.iter())
        .map(|path| match index.find(slug, path) {
            Some([only]) => Ok(*only),
            Some(several) => Err(msg!("file-ambiguous", known = text::list(several.iter().map(|&test| tests[test])))),
            None => Err(msg!("file-unmatched")),
        })
        .collect();

    // People zip a folder that still has the inputs in it, and the answers to earlier downloads.
    let is_input = |file: usize| paths[file].to_lowercase().ends_with(".in");
    let mut claims = HashMap::<usize, Vec<usize>>::new();
    for (file, test) in matches.iter().enumerate().filter_map(|(file, test)| Some((file, *test.as_ref().ok()?))) {
        claims.entry(test).or_default().push(file);
    }
    for (test, files) in claims.into_iter().filter(|(_, files)| files.len() > 1) {
        let (inputs, answers): (Vec<_>, Vec<_>) = files.into_iter().partition(|&file| is_input(file));
        let download = |file: usize| attempt_number(paths[file]).or_else(|| number_after("-r", paths[file]));
        let latest = answers.iter().filter_map(|&file| download(file)).max();
        let (earlier, answers): (Vec<_>, Vec<_>) =
            answers.into_iter().partition(|&file| download(file).is_some() && download(file) < latest);
        inputs.into_iter().for_each(|file| matches[file] = Err(msg!("file-is-input")));
        earlier.into_iter().for_each(|file| matches[file] = Err(msg!("file-earlier")));
        if answers.len() > 1 {
            answers.into_iter().for_each(|file| matches[file] = Err(msg!("file-twice", test = tests[test])));
        }
    }
    matches
}

/// Of a file that is named after a contest's download.
pub fn attempt_number(path: &str) -> Option<i64> {
    number_after("-attempt", path)
}

fn number_after(mark: &str, path: &str) -> Option<i64> {
    let name = path.rsplit('/').next()?;
    name.rsplit_once(mark)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// Tests by their whole names and by how those end, each also without leading zeros.
#[derive(Default)]
struct Index {
    whole: HashMap<String, Vec<usize>>,
    whole_loose: HashMap<String, Vec<usize>>,
    ending: HashMap<String, Vec<usize>>,
    ending_loose: HashMap<String, Vec<usize>>,
}

impl Index {
    fn find(&self, slug: &str, path: &str) -> Option<&[usize]> {
        let readings = readings(slug, &path.to_lowercase());
        let by = |exact, loose| {
            let find = |map, key: String| HashMap::<String, Vec<usize>>::get(map, &key);
            readings.iter().find_map(|words| find(exact, words.join(" ")).or_else(|| find(loose, without_zeros(words))))
        };
        by(&self.whole, &self.whole_loose).or_else(|| by(&self.ending, &self.ending_loose)).map(Vec::as_slice)
    }
}

/// The runs of words that a path could mean, the fullest first. Folders may be left out, but of the
/// file's own name only filler, so that `sample-2` is never taken for the test `2`.
fn readings(slug: &str, path: &str) -> Vec<Vec<String>> {
    const DEEPEST: usize = 6;
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let folders: Vec<_> = folders.rsplit('/').take(DEEPEST).filter(|folder| !folder.is_empty()).collect();
    let is_filler = |word: &String| FILLER.contains(&word.as_str());
    let slug = words(slug);
    let mut readings = Vec::new();
    for own in [words(name), words(&without_our_marks(name))] {
        let mut starts = vec![0];
        starts.extend(own.starts_with(&slug).then_some(slug.len()));
        let from = starts[starts.len() - 1];
        starts.extend((from..own.len()).take_while(|&at| is_filler(&own[at])).map(|at| at + 1).take(DEEPEST));
        let ends: Vec<_> = (0..=own.iter().rev().take_while(|word| is_filler(word)).count().min(DEEPEST))
            .map(|cut| own.len() - cut)
            .collect();
        for depth in (0..=folders.len()).rev() {
            let outer: Vec<_> = folders[..depth].iter().rev().flat_map(|folder| words(folder)).collect();
            let spans = starts
                .iter()
                .flat_map(|&start| ends.iter().map(move |&end| start..end))
                .filter(|span| span.start <= span.end);
            readings.extend(spans.map(|span| [&outer[..], &own[span]].concat()).filter(|words| !words.is_empty()));
        }
    }
    readings
}

/// Without a download's `-r2` or `-attempt1-ab12`, and a browser's ` (1)`.
fn without_our_marks(name: &str) -> String {
    let mut name = name.to_owned();
    for (mark, closing) in [(" (", 1), ("(", 1), ("-attempt", "-ab12".len()), ("-r", 0)] {
        let Some(start) = name.rfind(mark) else { continue };
        let digits = name[start + mark.len()..].bytes().take_while(u8::is_ascii_digit).count();
        let end = start + mark.len() + digits + closing;
        if digits > 0 && name.is_char_boundary(end) {
            name.replace_range(start..end, "");
        }
    }
    name
}

/// Runs of letters and runs of digits, in lower case.
fn words(name: &str) -> Vec<String> {
    let chars: Vec<_> = name.to_lowercase().chars().take(512).collect();
    let runs = chars.chunk_by(|a, b| (a.is_alphabetic(), a.is_numeric()) == (b.is_alphabetic(), b.is_numeric()));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

fn without_zeros(words: &[String]) -> String {
    words.iter().map(|word| word.trim_start_matches('0')).collect::<Vec<_>>().join(" ")
}

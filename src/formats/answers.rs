//! Which test each of several answer files is meant for: by what it is, then by its name. In doubt, none.

use std::collections::HashMap;

use crate::foundation::message::{Message, msg};
use crate::foundation::text;

/// Words that people put round a test's name.
const FILLER: [&str; 14] =
    ["txt", "text", "out", "output", "ans", "answer", "res", "result", "in", "input", "test", "secret", "my", "copy"];

/// Words by which a file's name says that it is an output, even if it has its input's name in it.
const OUTPUT_WORDS: [&str; 6] = ["out", "output", "ans", "answer", "res", "result"];

/// The tests of one problem, to be found by the names that people give their files.
pub struct TestNames<'a> {
    slug: &'a str,
    tests: &'a [&'a str],
    index: Index,
}

pub struct SentFile<'a> {
    pub path: &'a str,
    /// Why its content is not an answer, if it is not.
    pub stray: Option<Message>,
}

/// The index of a file's test, or why the file is set aside.
pub type Match = Result<usize, Message>;

impl<'a> TestNames<'a> {
    pub fn new(slug: &'a str, tests: &'a [&'a str]) -> Self {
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
        Self { slug, tests, index }
    }

    /// The test that a path is named after, whatever the file holds.
    pub fn find(&self, path: &str) -> Match {
        match self.index.find(self.slug, path) {
            Some([only]) => Ok(*only),
            Some(several) => {
                let known = text::list(several.iter().map(|&test| self.tests[test]));
                Err(msg!("file-ambiguous", known = known))
            }
            None => Err(msg!("file-unmatched")),
        }
    }

    /// Gives each test at most one file. If only one file is an answer and its name says nothing, it goes
    /// to the `chosen` test.
    pub fn match_files(&self, files: &[SentFile<'_>], chosen: Option<usize>) -> Vec<Match> {
        let by_content_and_name = |file: &SentFile<'_>| match &file.stray {
            Some(why) => Err(why.clone()),
            None => self.find(file.path),
        };
        let mut matches: Vec<_> = files.iter().map(by_content_and_name).collect();

        let answers: Vec<_> = (0..files.len()).filter(|&file| files[file].stray.is_none()).collect();
        if let (&[only], Some(chosen)) = (&answers[..], chosen)
            && matches[only].is_err()
        {
            matches[only] = Ok(chosen);
        }

        let mut claims = HashMap::<usize, Vec<usize>>::new();
        for (file, matched) in matches.iter().enumerate() {
            if let Ok(test) = matched {
                claims.entry(*test).or_default().push(file);
            }
        }
        for (test, rivals) in claims.into_iter().filter(|(_, rivals)| rivals.len() > 1) {
            for (file, why) in losers(self.tests[test], rivals, files) {
                matches[file] = Err(why);
            }
        }
        matches
    }
}

/// Which of several files that are named after one test are set aside, and why. People zip a folder that
/// still has the inputs in it, and the answers to earlier downloads.
fn losers(test: &str, rivals: Vec<usize>, files: &[SentFile<'_>]) -> Vec<(usize, Message)> {
    let download = |&file: &usize| attempt_number(files[file].path).or_else(|| number_after("-r", files[file].path));
    let (inputs, answers): (Vec<_>, Vec<_>) = rivals.into_iter().partition(|&file| is_named_as_input(files[file].path));
    let latest = answers.iter().filter_map(download).max();
    let is_earlier = |file: &usize| download(file).is_some() && download(file) < latest;
    let (earlier, current): (Vec<_>, Vec<_>) = answers.into_iter().partition(is_earlier);

    let mut losers = Vec::new();
    losers.extend(inputs.into_iter().map(|file| (file, msg!("file-named-as-input"))));
    losers.extend(earlier.into_iter().map(|file| (file, msg!("file-earlier"))));
    if current.len() > 1 {
        losers.extend(current.into_iter().map(|file| (file, msg!("file-twice", test = test))));
    }
    losers
}

/// Content cannot tell an input from an answer in a problem where the two can be the same.
fn is_named_as_input(path: &str) -> bool {
    let is_input_word = |word: &str| word == "in" || word == "input";
    // The last such word decides, as in `small.in.out` or `output/small.in`.
    let telling = words(path).into_iter().rfind(|word| is_input_word(word) || OUTPUT_WORDS.contains(&word.as_str()));
    telling.is_some_and(|word| is_input_word(&word))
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

#[cfg(test)]
mod tests {
    use super::*;

    const TESTS: [&str; 6] = ["sample-1", "small", "large", "01", "hard-01", "hard-1"];

    /// Each file's test, or why it has none. A path that ends in `!` is not an answer by its content.
    fn sorted(paths: &[&'static str], chosen: Option<usize>) -> Vec<String> {
        let sent = |path: &&'static str| SentFile {
            path: path.trim_end_matches('!'),
            stray: path.ends_with('!').then(|| "A stray.".into()),
        };
        let files: Vec<_> = paths.iter().map(sent).collect();
        let matches = TestNames::new("sum", &TESTS).match_files(&files, chosen);
        matches
            .into_iter()
            .map(|matched| matched.map_or_else(|why| why.to_string(), |test| TESTS[test].into()))
            .collect()
    }

    #[test]
    fn a_name_finds_its_test_or_none() {
        let names = TestNames::new("sum", &TESTS);
        for (path, test) in [
            ("small.out", Some("small")),
            ("Output_Small.TXT", Some("small")),
            ("work/small/answer.txt", Some("small")),
            ("sum-large-r2.in.out", Some("large")),
            ("sum-large-attempt3-ab12 (1).out", Some("large")),
            ("1.out", Some("01")),
            ("sample/1.ans", Some("sample-1")),
            ("secret/hard/01.ans", Some("hard-01")),
            ("hard-001.out", None),
            ("sample-2.out", None),
            ("small.cpp", None),
            ("answer.txt", None),
        ] {
            assert_eq!(names.find(path).ok().map(|test| TESTS[test]), test, "{path}");
        }
    }

    #[test]
    fn files_are_sorted_by_what_they_are_and_then_by_their_names() {
        const STRAY: &str = "A stray.";
        let [unmatched, input, earlier, twice] = [
            msg!("file-unmatched"),
            msg!("file-named-as-input"),
            msg!("file-earlier"),
            msg!("file-twice", test = "small"),
        ]
        .map(|why| why.to_string());
        let large = Some(2);
        for (paths, chosen, expected) in [
            (["input_small.txt!", "output_small.txt"], None, [STRAY, "small"]),
            (["small/input.txt!", "small/answer.txt"], large, [STRAY, "small"]),
            (["small.out!", "small.in"], None, [STRAY, "small"]),
            (["small.in!", "small.out!"], large, [STRAY, STRAY]),
            (["main.py!", "answer.txt"], large, [STRAY, "large"]),
            (["main.py!", "answer.txt"], None, [STRAY, &unmatched]),
            (["notes.txt", "answer.txt"], large, [&unmatched, &unmatched]),
            (["input_small.txt", "output_small.txt"], None, [&input, "small"]),
            (["small.in", "small.in.out"], None, [&input, "small"]),
            (["sum-small-r9.out", "sum-small-r10.out"], None, [&earlier, "small"]),
            (["small.out", "small.txt"], None, [&twice, &twice]),
        ] {
            assert_eq!(sorted(&paths, chosen), expected, "{paths:?}");
        }
    }
}

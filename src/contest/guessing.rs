//! Whether a problem's answers are so few that trying each of them would win.

use std::collections::{HashMap, HashSet};

use super::Rules;
use crate::foundation::ids::Digest;
use crate::grading::fingerprint;

/// More uploads than this are not taken for a way to win.
const MOST_GUESSES: usize = 100;
/// Even a single test shows that these answer a question of yes or no.
const YES_OR_NO: [&str; 6] = ["yes", "no", "true", "false", "possible", "impossible"];

/// A problem that can be won without a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guessable {
    /// How many answers there are to choose from.
    pub answers: usize,
    /// How many uploads to each test are sure to win.
    pub guesses: usize,
}

/// Each list has the fingerprints of some tests' answers. `shared` are those of `scored` that everyone gets.
pub fn guessable(rules: &Rules, scored: &[Digest], shared: &[Digest], samples: &[Digest]) -> Option<Guessable> {
    let answers = choices(scored, shared, samples)?;
    let guesses = if rules.has_one_verdict { answers.checked_pow(scored.len().try_into().ok()?)? } else { answers };
    let allowed = rules.most_tries().unwrap_or(usize::MAX).min(MOST_GUESSES);
    (guesses <= allowed).then_some(Guessable { answers, guesses })
}

/// The number of possible answers, if the tests show it: they say yes or no, each answer comes twice on average, or half
/// of them are numbers that one can count up to. One small answer says nothing about a test with personal inputs.
fn choices(scored: &[Digest], shared: &[Digest], samples: &[Digest]) -> Option<usize> {
    // A test that only a checker can judge has an empty answer, which says nothing about the right ones.
    if scored.is_empty() || scored.contains(&fingerprint(b"")) {
        return None;
    }
    let yes_or_no = YES_OR_NO.map(|word| fingerprint(word.as_bytes()));
    if scored.iter().all(|answer| yes_or_no.contains(answer)) {
        return Some(2);
    }
    let distinct = scored.iter().collect::<HashSet<_>>();
    let seen_in_samples = samples.iter().filter(|answer| distinct.contains(answer)).count();
    let do_recur = scored.len() + seen_in_samples >= 2 * distinct.len().max(2);
    let small: HashSet<_> = (0..MOST_GUESSES).map(|number| fingerprint(number.to_string().as_bytes())).collect();
    let are_small = 2 * shared.iter().filter(|answer| small.contains(*answer)).count() >= scored.len();
    do_recur.then_some(distinct.len().max(2)).or(are_small.then_some(MOST_GUESSES))
}

/// Whether sending the commonest of a generator's answers to each of so many runs would seldom win. Each answer costs a run
/// of two programs, so it looks at more only while it is in doubt.
pub fn are_beyond_guessing(answers: impl Iterator<Item = Digest>, runs: usize) -> bool {
    const LOOKS: [usize; 3] = [16, 40, 100];
    let mut counts = HashMap::<Digest, usize>::new();
    let mut chance = 0.0;
    for (seen, answer) in (1..=LOOKS[2]).zip(answers) {
        *counts.entry(answer).or_default() += 1;
        let commonest = counts.values().copied().max().unwrap_or_default();
        chance = (commonest as f64 / seen as f64).powi(runs as i32) * MOST_GUESSES as f64;
        if LOOKS.contains(&seen) && chance < 0.5 {
            break;
        }
    }
    chance < 1.0
}

/// How many runs it takes until the commonest of a generator's answers wins all of them only once in a million tries.
pub fn runs_beyond_luck(answers: impl Iterator<Item = Digest>) -> usize {
    const LOOKS: [usize; 2] = [16, 48];
    const USUAL_RUNS: usize = 10;
    let mut counts = HashMap::<Digest, usize>::new();
    let mut runs = USUAL_RUNS;
    for (seen, answer) in (1..=LOOKS[1]).zip(answers) {
        *counts.entry(answer).or_default() += 1;
        let commonest = counts.values().copied().max().unwrap_or_default();
        // One answer alone gives infinity, which the conversion makes the greatest number.
        runs = (1e6_f64.ln() / (seen as f64 / commonest as f64).ln()).ceil() as usize;
        if seen == LOOKS[0] && runs <= USUAL_RUNS {
            break;
        }
    }
    runs.max(USUAL_RUNS)
}

/// Whether the answers to one seed after another repeat so soon that sending one of them again and again would win.
/// Each costs a run of two programs, so it looks at as few as it can.
pub fn have_few_values(answers: impl Iterator<Item = Digest>) -> bool {
    const DIFFERENT_ENOUGH: usize = 8;
    const MOST_SEEDS: usize = 16;
    const FEWEST_REPEATS: usize = 2;
    let mut seen = HashSet::new();
    let mut repeats = 0;
    for answer in answers.take(MOST_SEEDS) {
        repeats += usize::from(!seen.insert(answer));
        if repeats == FEWEST_REPEATS || (repeats == 0 && seen.len() == DIFFERENT_ENOUGH) {
            break;
        }
    }
    repeats == FEWEST_REPEATS
}

/// The percentage of cases that one answer is right for, if that is enough to make a guess pay.
pub fn share_of_commonest<'a>(answers: impl IntoIterator<Item = &'a str>) -> Option<usize> {
    const FEWEST_REPEATS: usize = 3;
    const LEAST_PERCENT: usize = 25;
    let mut counts = HashMap::<Digest, usize>::new();
    for answer in answers {
        *counts.entry(fingerprint(answer.as_bytes())).or_default() += 1;
    }
    let commonest = counts.values().copied().max().filter(|&count| count >= FEWEST_REPEATS)?;
    Some(100 * commonest / counts.values().sum::<usize>()).filter(|&percent| percent >= LEAST_PERCENT)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::examples::rules;
    use crate::foundation::time::MINUTE;

    fn answers(written: &str) -> Vec<Digest> {
        written.split(',').map(|answer| fingerprint(answer.as_bytes())).collect()
    }

    #[test]
    fn seeds_show_few_values_by_repeating_twice() {
        let table =
            [("7,7,7", true), ("1,2,1,3,4,5,6,7,8,9,2", true), ("1,2,1,3,4", false), ("1,2,3,4,5,6,7,8,1,1", false)];
        for (written, expected) in table {
            assert_eq!(have_few_values(answers(written).into_iter()), expected, "{written}");
        }
    }

    #[test]
    fn a_common_answer_wins_its_share_of_the_cases() {
        let table = [("yes No NO no", Some(75)), ("1 1 1 2 3 4 5 6 7 8 9 10 11", None), ("1 1 2", None), ("", None)];
        for (answers, percent) in table {
            assert_eq!(share_of_commonest(answers.split_whitespace()), percent, "{answers}");
        }
    }

    #[test]
    fn few_answers_can_be_guessed_unless_the_rules_prevent_it() {
        let open = rules();
        let one_try = Rules { attempts: Some(1), ..rules() };
        let two_tries = Rules { attempts: Some(2), ..rules() };
        let short_wait = Rules { cooldown_ms: Some(MINUTE), ..rules() };
        let long_wait = Rules { cooldown_ms: Some(120 * MINUTE), ..rules() };
        let together = Rules { has_one_verdict: true, ..rules() };
        let together_twice = Rules { attempts: Some(2), ..together.clone() };
        let many = ["yes", "no"].repeat(87).join(",");
        let table = [
            (&open, many.as_str(), Some(2)),
            (&one_try, &many, None),
            (&two_tries, &many, Some(2)),
            (&short_wait, &many, Some(2)),
            (&long_wait, &many, None),
            (&together, &many, None),
            (&together, "YES,NO,NO", Some(8)),
            (&together_twice, "YES,NO,NO", None),
            (&open, "Impossible", Some(2)),
            (&open, "a,b,c,a,b,c", Some(3)),
            (&two_tries, "a,b,c,a,b,c", None),
            (&open, "Bob,Bob,Alice", Some(2)),
            (&open, "170,4,170,900", None),
            (&open, "3,5,2,700", Some(100)),
            (&two_tries, "3,5,2,7", None),
            (&together, "3,5,2,7", None),
            (&open, "420", None),
            (&open, ",,,,", None),
        ];
        for (rules, scored, guesses) in table {
            let found = guessable(rules, &answers(scored), &answers(scored), &answers("Alice"));
            assert_eq!(found.map(|found| found.guesses), guesses, "{scored} under {rules:?}");
        }
    }

    #[test]
    fn fewer_answers_need_more_runs() {
        let runs = |answers: u32| {
            runs_beyond_luck((0..).map(|seed: u32| fingerprint((seed % answers).to_string().as_bytes())))
        };
        assert_eq!([1000, 4, 3, 2, 1].map(runs), [10, 10, 13, 20, usize::MAX]);
    }
}

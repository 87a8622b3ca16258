//! Seeded random contests, against a ranking worked out the slow way from the rules.

use std::collections::HashMap;

use crate::support::contest;

const LOGINS: [&str; 5] = ["a", "b", "c", "d", "e"];
const TESTS: [(&str, &str, i64); 7] = [
    ("monocycle", "small", 20),
    ("monocycle", "edge", 30),
    ("monocycle", "large", 50),
    ("icosahedron", "small", 20),
    ("icosahedron", "large", 50),
    ("icosahedron", "far", 30),
    ("icosahedron", "sample", 0),
];
const FREEZE_SECOND: i64 = 90 * 60;

struct Event {
    who: usize,
    test: usize,
    second: i64,
    is_right: bool,
}

fn naive(events: &[Event], is_icpc: bool) -> Vec<String> {
    let totals = |who: usize| {
        let own: Vec<_> = events.iter().filter(|event| event.who == who && TESTS[event.test].2 > 0).collect();
        let first_right = |test: usize| own.iter().position(|event| event.test == test && event.is_right);
        let points: i64 = (0..6).filter(|&test| first_right(test).is_some()).map(|test| TESTS[test].2).sum();
        let last_gain = (0..6).filter_map(first_right).map(|at| own[at].second).max();
        let solve = |tests: std::ops::Range<usize>| {
            let at = tests.clone().map(first_right).collect::<Option<Vec<_>>>()?.into_iter().max()?;
            Some((
                own[at].second / 60,
                own[..at].iter().filter(|event| tests.contains(&event.test) && !event.is_right).count() as i64,
            ))
        };
        let solves: Vec<_> = [0..3, 3..6].into_iter().filter_map(solve).collect();
        let penalty: i64 = solves.iter().map(|(minutes, wrong)| minutes + 20 * wrong).sum();
        let key = if is_icpc {
            (-(solves.len() as i64), penalty, solves.iter().map(|solve| solve.0).max())
        } else {
            (-points, 0, last_gain)
        };
        (key, format!("{} {points} {} {penalty}", LOGINS[who], solves.len()))
    };
    let rank = |who: usize| 1 + (0..LOGINS.len()).filter(|&other| totals(other).0 < totals(who).0).count();
    let mut rows: Vec<_> = (0..LOGINS.len()).map(|who| format!("{} {}", rank(who), totals(who).1)).collect();
    rows.sort();
    rows
}

#[test]
fn standings_agree_with_the_naive_ranking_after_every_upload() {
    let mut has_seen_a_tie_in_the_middle = false;
    for seed in 0..6 {
        let (is_icpc, mut rng) = (seed % 2 == 0, fastrand::Rng::with_seed(seed));
        let rules =
            format!("inputs = \"shared\"\nfreeze = \"30m\"\nranking = \"{}\"", if is_icpc { "icpc" } else { "points" });
        let (site, people) = contest::start(&rules, LOGINS);
        let (mut events, mut answers, mut second) = (Vec::<Event>::new(), HashMap::new(), 0);
        for _ in 0..110 {
            // Most uploads share their moment with others, so that ties are common.
            second = (second + if rng.u8(..9) == 0 { rng.i64(1..1100) } else { 0 }).min(7199);
            site.set_clock(&format!("{}:{:02}:{:02}", 10 + second / 3600, second / 60 % 60, second % 60));
            let event = Event {
                who: rng.usize(..LOGINS.len()),
                test: rng.usize(..TESTS.len()),
                second,
                is_right: rng.u8(..5) > 0,
            };
            let (person, (problem, test, _)) = (&people[event.who], TESTS[event.test]);
            let attempt = person.take(problem, test);
            let right = answers.entry(event.test).or_insert_with(|| attempt.right_answer());
            person.send(&attempt, if event.is_right { right } else { "7" }).is(201);
            events.push(event);
            let board = site.board();
            assert_eq!(
                board,
                naive(&events[..events.partition_point(|event| event.second < FREEZE_SECOND)], is_icpc),
                "seed {seed}"
            );
            has_seen_a_tie_in_the_middle |=
                board[1][..1] == board[2][..1] && board[3].starts_with('4') && board[1].starts_with('2');
        }
        site.set_clock("12:00:00");
        site.run("contest unfreeze round");
        assert_eq!(site.board(), naive(&events, is_icpc), "seed {seed}");
    }
    assert!(has_seen_a_tie_in_the_middle);
}

//! The classic mistakes: the true answer to the wrong question, or the plain search with a rule bent.

use std::sync::LazyLock;

use super::search::{Rules, TRUE_RULES, Table};
use super::solid::plain_distance;
use super::solve::fewest_rolls;
use super::{CLASSIC_REACH, Query};
use crate::problem::builtin::Answer;
use crate::problem::builtin::mistake::Program::{EachCase, WithMemory};
use crate::problem::builtin::mistake::{Mistake, Sign};

/// Up to here only one route leads to a cell and face, so no search can go astray.
pub const SHORT_ROUTE: i64 = 5;
const ORIGIN: Query = Query { x: 0, y: 0, face: 0 };

static WITHOUT_TURN: LazyLock<Table> = LazyLock::new(|| classic(Rules { tells_turns_apart: false, ..TRUE_RULES }));
static ODD_IS_ONE: LazyLock<Table> =
    LazyLock::new(|| classic(Rules { points_down: |x, y| (x + y) % 2 != 1, ..TRUE_RULES }));
static SAME_REMAINDER: LazyLock<Table> =
    LazyLock::new(|| classic(Rules { points_down: |x, y| x % 2 == y % 2, ..TRUE_RULES }));

pub const MISTAKES: &[Mistake<Query>] = &[
    Mistake::new("face_ignored", &[EachCase(|query| Some(plain_distance(query.x, query.y)))]),
    Mistake::new("net_mirrored", &[EachCase(|&query| Some(fewest_rolls(Query { x: -query.x, ..query })))]),
    Mistake::new(
        "net_lower_half_shifted",
        &[
            EachCase(|&query| shifted(query, 10, 1)),
            EachCase(|&query| shifted(query, 10, 4)),
            EachCase(|&query| shifted(query, 15, 1)),
            EachCase(|&query| shifted(query, 15, 4)),
        ],
    ),
    Mistake::new("turn_not_in_state", &[EachCase(|&query| look_up(&WITHOUT_TURN, query))]).with_sign(
        |_, right| right <= Some(SHORT_ROUTE),
        Sign { allows: is_a_longer_route_or_none, percent_wrong: 15, is_hit_and_miss: true },
    ),
    Mistake::new(
        "negative_remainder",
        &[EachCase(|&query| look_up(&ODD_IS_ONE, query)), EachCase(|&query| look_up(&SAME_REMAINDER, query))],
    ),
    Mistake::new(
        "stops_at_zeros",
        &[WithMemory(|| Box::new(|&query| (query != ORIGIN).then(|| Some(fewest_rolls(query)))))],
    ),
    Mistake::new("stops_at_100_rolls", &[EachCase(|&query| Some(fewest_rolls(query)).filter(|&rolls| rolls <= 100))])
        .with_sign(
            |_, right| right < Some(100),
            Sign { allows: |_, found| found <= Some(101), percent_wrong: 90, is_hit_and_miss: false },
        ),
    Mistake::new(
        "arithmetic_32_bit",
        &[EachCase(|&query| Some(i64::from(fewest_rolls(query) as i32)).filter(|&rolls| rolls >= 0))],
    )
    .beyond_classic()
    .with_sign(
        |_, right| right < Some(1 << 29),
        Sign { allows: |_, found| found < Some(1 << 33), percent_wrong: 80, is_hit_and_miss: false },
    ),
    Mistake::new(
        "arithmetic_floating_point",
        &[
            EachCase(|&query| Some(fewest_rolls(query) as f64 as i64)),
            EachCase(|&query| with_six_digits(fewest_rolls(query))),
        ],
    )
    .beyond_classic()
    .with_sign(
        |_, right| right < Some(1 << 52),
        Sign {
            allows: |right, found| right.zip(found).is_some_and(|(right, found)| right.abs_diff(found) <= 1024),
            percent_wrong: 40,
            is_hit_and_miss: false,
        },
    ),
];

/// Searches a box like the one that solutions to the classic problem search.
fn classic(rules: Rules) -> Table {
    Table::search(&rules, CLASSIC_REACH + 15, CLASSIC_REACH + 15)
}

/// Beyond the classic bounds a search says nothing about its mistake, so it gets the benefit of the doubt.
fn look_up(table: &LazyLock<Table>, query: Query) -> Answer {
    if query.reach() > CLASSIC_REACH { Some(fewest_rolls(query)) } else { table.get(query) }
}

/// Answers for a net in which each ring of five faces, from the face `first` on, is turned `by` places.
fn shifted(query: Query, first: u8, by: u8) -> Answer {
    let ring_start = query.face / 5 * 5;
    let face = if query.face < first { query.face } else { ring_start + (query.face + by) % 5 };
    Some(fewest_rolls(Query { face, ..query }))
}

/// Rounds as C and C++ print a double unless told otherwise.
fn with_six_digits(rolls: i64) -> Answer {
    let printed = format!("{:.5e}", rolls as f64);
    let rounded: f64 = printed.parse().ok()?;
    Some(rounded as i64)
}

/// All routes to a cell have the same parity, so a longer one is longer by an even number of rolls.
fn is_a_longer_route_or_none(right: Answer, found: Answer) -> bool {
    right.zip(found).is_none_or(|(right, found)| found > right && (found - right) % 2 == 0)
}

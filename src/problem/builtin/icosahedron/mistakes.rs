//! The mistakes that get a hint: the true answer to the wrong question, or the plain search with a rule bent.

use std::sync::LazyLock;

use super::program::Program;
use super::search::{Parity, Visit};
use super::solid::{FACES, Move, NET, Roll};
use super::{CLASSIC_REACH, Query};
use crate::problem::builtin::Answer;
use crate::problem::builtin::mistake::Standing::{BeyondClassic, Classic, Common, Rare};
use crate::problem::builtin::mistake::{Catalogue, Mistake, Sign};

/// Up to here only one route leads to a cell and face, so no search can go astray.
pub const SHORT_ROUTE: i64 = 5;

/// The cells whose rolls an error can be in: those that point up, those that point down, or both.
const POINTINGS: [&[usize]; 3] = [&[0], &[1], &[0, 1]];
const ACROSS: &[Roll] = &[Roll::Across];
const SIDEWAYS: [&[Roll]; 3] = [&[Roll::Left], &[Roll::Right], &[Roll::Left, Roll::Right]];
const EVERY_ROLL: &[Roll] = &[Roll::Across, Roll::Left, Roll::Right];

type Wrong = Mistake<Program>;
type Misreading = fn(Query) -> Query;

pub static CATALOGUE: LazyLock<Catalogue<Program>> = LazyLock::new(|| {
    let all = [classic(), of_numbers(), of_the_query(), of_the_solid(), of_the_search()];
    Catalogue::new(all.into_iter().flatten().collect())
});

fn classic() -> Vec<Wrong> {
    let shifts: [Misreading; 4] = [
        |query| shifted(query, 10, 1),
        |query| shifted(query, 10, 4),
        |query| shifted(query, 15, 1),
        |query| shifted(query, 15, 4),
    ];
    vec![
        Wrong::new(Classic, "face_ignored").way(|program| program.ignores_face = true),
        Wrong::new(Classic, "net_mirrored").way(|program| program.misread(|query| Query { x: -query.x, ..query })),
        Wrong::new(Classic, "net_lower_half_shifted").ways(shifts, Program::misread),
        Wrong::new(Classic, "turn_not_in_state").way(|program| program.search.visit = Visit::Face),
        Wrong::new(Classic, "negative_remainder")
            .ways([Parity::SumIsNotOne, Parity::SameRemainder], |program, parity| program.search.parity = parity),
        Wrong::new(Classic, "stops_at_zeros").way(|program| program.stops_at_zeros = true),
    ]
}

fn of_numbers() -> Vec<Wrong> {
    vec![
        Wrong::new(Classic, "stops_at_100_rolls")
            .way(|program| program.print = |rolls| (rolls <= 100).then_some(rolls))
            .with_sign(Sign {
                spares: |_, right| right < Some(100),
                allows: |_, found| found <= Some(101),
                percent_wrong: 90,
            }),
        Wrong::new(BeyondClassic, "arithmetic_32_bit")
            .way(|program| program.print = |rolls| Some(i64::from(rolls as i32)).filter(|&rolls| rolls >= 0))
            .with_sign(Sign {
                spares: |_, right| right < Some(1 << 29),
                allows: |_, found| found < Some(1 << 33),
                percent_wrong: 80,
            }),
        Wrong::new(BeyondClassic, "arithmetic_floating_point")
            .way(|program| program.print = |rolls| Some(rolls as f64 as i64))
            .way(|program| program.print = with_six_digits)
            .with_sign(Sign {
                spares: |_, right| right < Some(1 << 52),
                allows: |right, found| right.zip(found).is_some_and(|(right, found)| right.abs_diff(found) <= 1024),
                percent_wrong: 40,
            }),
        Wrong::new(Common, "arithmetic_8_bit")
            .way(|program| program.print = |rolls| Some(i64::from(rolls as i8)).filter(|&rolls| rolls >= 0)),
    ]
}

fn of_the_query() -> Vec<Wrong> {
    let upside_down: [Misreading; 2] =
        [|query| Query { y: -query.y, ..query }, |query| Query { x: -query.x, y: -query.y, ..query }];
    let unsigned: [Misreading; 3] = [
        |query| Query { x: query.x.abs(), ..query },
        |query| Query { y: query.y.abs(), ..query },
        |query| Query { x: query.x.abs(), y: query.y.abs(), ..query },
    ];
    let other_faces: [Misreading; 4] = [
        |query| Query { face: (query.face + 1) % FACES, ..query },
        |query| Query { face: (query.face + FACES - 1) % FACES, ..query },
        |query| Query { face: query.face + 1, ..query },
        |query| Query { face: query.face.wrapping_sub(1), ..query },
    ];
    let offsets = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))).filter(|&offset| offset != (0, 0));
    vec![
        Wrong::new(Common, "upside_down").ways(upside_down, Program::misread),
        Wrong::new(Common, "coordinates_swapped")
            .way(|program| program.misread(|query| Query { x: query.y, y: query.x, ..query })),
        Wrong::new(Common, "sign_dropped").ways(unsigned, Program::misread),
        Wrong::new(Rare, "face_off_by_one").ways(other_faces, Program::misread),
        Wrong::new(Rare, "cell_off_by_one").ways(offsets, |program, offset| program.offset = offset),
    ]
}

fn of_the_solid() -> Vec<Wrong> {
    let faces = || 0..usize::from(FACES);
    let entries = faces().flat_map(|face| (0..3).map(move |place| (face, place)));
    let typos = entries.clone().flat_map(|entry| (0..FACES).map(move |typed| (entry, typed)));
    let real_typos = typos.filter(|&((face, place), typed)| NET[face][place] != typed);
    let upright = Wrong::new(Rare, "upright_roll").about("roll_turns_wrongly");
    let sideways = Wrong::new(Rare, "sideways_roll").about("roll_turns_wrongly");
    let any = Wrong::new(Rare, "roll_turns_wrongly").way(|program| program.search.keeps_turn = true);
    vec![
        Wrong::new(Common, "starts_turned").ways(1..3, |program, turn| program.search.start.turn = turn),
        Wrong::new(Rare, "starts_on_another_face").ways(3..3 * FACES, |program, pose| {
            program.search.start.face = pose / 3;
            program.search.start.turn = pose % 3;
        }),
        Wrong::new(Rare, "net_entry_wrong")
            .ways(entries, |program, (face, place)| program.search.net[face].swap(place, (place + 1) % 3))
            .ways(real_typos, |program, ((face, place), typed)| program.search.net[face][place] = typed),
        Wrong::new(Rare, "third_neighbour")
            .ways([Parity::OfX, Parity::OfY, Parity::Always], |program, parity| program.search.parity = parity)
            .ways([1, -1], |program, dy| change_rolls(program, &[0, 1], ACROSS, |one| one.dy = dy)),
        with_wrong_edges(upright, ACROSS),
        SIDEWAYS.into_iter().fold(sideways, with_wrong_edges),
        with_wrong_edges(any, EVERY_ROLL),
    ]
}

fn of_the_search() -> Vec<Wrong> {
    vec![
        Wrong::new(Common, "face_not_in_state")
            .ways([Visit::Turn, Visit::Nothing], |program, visit| program.search.visit = visit),
        Wrong::new(Rare, "ends_turned_one_way").ways(0b001..0b111, |program, turns| program.search.last_turns = turns),
        Wrong::new(Rare, "count_overwritten").way(|program| program.search.overwrites = true),
        Wrong::new(Rare, "box_too_small")
            .ways([CLASSIC_REACH - 1, CLASSIC_REACH], |program, reach| program.reach = reach),
    ]
}

/// Adds the ways to get the edges of these rolls wrong: the one that is left by, the one that is arrived by, or both.
fn with_wrong_edges(mut mistake: Wrong, rolls: &'static [Roll]) -> Wrong {
    let slips: [fn(u8) -> u8; 5] =
        [|edge| edge, |edge| (edge + 1) % 3, |edge| (edge + 2) % 3, |edge| (3 - edge) % 3, |_| 0];
    let of_leaving = slips[1..].iter().map(|&error| (error, slips[0]));
    let of_arriving = slips[1..].iter().map(|&error| (slips[0], error));
    let of_both = slips[1..].iter().map(|&error| (error, error));
    for (leaving, arriving) in of_leaving.chain(of_arriving).chain(of_both) {
        for pointings in POINTINGS {
            let error = move |one: &mut Move| {
                *one = Move { leaves_by: leaving(one.leaves_by), arrives_by: arriving(one.arrives_by), ..*one }
            };
            mistake = mistake.way(move |program| change_rolls(program, pointings, rolls, error));
        }
    }
    mistake
}

fn change_rolls(program: &mut Program, pointings: &[usize], rolls: &[Roll], change: impl Fn(&mut Move)) {
    for &pointing in pointings {
        for &roll in rolls {
            change(&mut program.search.moves[pointing][roll as usize]);
        }
    }
}

/// The query for a net in which each ring of five faces, from the face `first` on, is turned `by` places.
fn shifted(query: Query, first: u8, by: u8) -> Query {
    let ring_start = query.face / 5 * 5;
    let face = if query.face < first { query.face } else { ring_start + (query.face + by) % 5 };
    Query { face, ..query }
}

/// Rounds as C and C++ print a double unless told otherwise.
fn with_six_digits(rolls: i64) -> Answer {
    let printed = format!("{:.5e}", rolls as f64);
    let rounded: f64 = printed.parse().ok()?;
    Some(rounded as i64)
}

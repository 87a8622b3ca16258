//! The mistakes that get a hint, each the plain search with one rule bent.

use std::sync::LazyLock;

use super::grid::{EAST, NORTH, SOUTH, WEST};
use super::rules::{ALL_HEADINGS, ColourOnTurn, Frontier, Memory, OnTarget, Rules, TRUE_RULES, Visit};
use crate::problem::builtin::mistake::Standing::{Classic, Common, Rare, Symptom};
use crate::problem::builtin::mistake::{Catalogue, Mistake, Sign};

// The generator's traps are drawn until these go wrong, so a change to one would change the bytes of a seed.
pub const IGNORES_COLOUR: Rules = Rules { last_colour: None, ..TRUE_RULES };
pub const TURN_CHANGES_COLOUR: Rules = Rules { colour_on_turn: ColourOnTurn::Advances, ..TRUE_RULES };
pub const ENDS_FACING_NORTH: Rules = Rules { last_headings: 1 << NORTH, ..TRUE_RULES };
pub const STARTS_FACING_EAST: Rules = Rules { first_headings: 1 << EAST, ..TRUE_RULES };
pub const QUICK_U_TURN: Rules = Rules { turns: &[1, 3, 2], ..TRUE_RULES };
pub const AVOIDS_START: Rules = Rules { enters_start: false, ..TRUE_RULES };
pub const STOPS_ON_TARGET: Rules = Rules { on_target: OnTarget::OnlyTurns, ..TRUE_RULES };
pub const FORGETS_HEADING: Rules = Rules { visit: Visit::Colour, ..TRUE_RULES };
pub const FORGETS_COLOUR: Rules = Rules { visit: Visit::Heading, ..TRUE_RULES };
pub const SWAPS_SIDES: Rules = Rules { swaps_sides: true, ..TRUE_RULES };

/// The sides of the grid that an off-by-one reaches, as north, east, south and west.
const SIDES: [[i8; 4]; 7] =
    [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1], [1, 0, 0, 1], [0, 1, 1, 0], [1; 4]];

type Wrong = Mistake<Rules>;

pub static CATALOGUE: LazyLock<Catalogue<Rules>> = LazyLock::new(|| {
    let all = [classic(), of_colours(), of_headings(), of_moves(), of_the_grid(), of_the_search()];
    Catalogue::new(all.into_iter().flatten().collect())
});

fn classic() -> Vec<Wrong> {
    vec![
        Wrong::new(Classic, "colour_ignored").way(|rules| rules.last_colour = None),
        Wrong::new(Classic, "turn_changes_colour").way(|rules| rules.colour_on_turn = ColourOnTurn::Advances),
        Wrong::new(Classic, "ends_facing_north").about("last_heading").way(|rules| rules.last_headings = 1 << NORTH),
        Wrong::new(Classic, "starts_facing_east").about("first_heading").way(|rules| rules.first_headings = 1 << EAST),
        Wrong::new(Classic, "u_turn_in_one_second").way(|rules| rules.turns = QUICK_U_TURN.turns),
        Wrong::new(Classic, "turns_one_way").ways([&[1], &[3]], |rules, turns| rules.turns = turns),
        Wrong::new(Classic, "cannot_cross_start").way(|rules| rules.enters_start = false),
        Wrong::new(Classic, "stops_at_first_arrival").way(|rules| rules.on_target = OnTarget::OnlyTurns),
        Wrong::new(Classic, "visited_lacks_heading")
            .about("visited_lacks_state")
            .way(|rules| rules.visit = Visit::Colour),
        Wrong::new(Classic, "visited_lacks_colour")
            .about("visited_lacks_state")
            .way(|rules| rules.visit = Visit::Heading),
        // What lies beyond the swapped bounds is up to the contestant's arrays.
        Wrong::new(Classic, "rows_and_columns_swapped").way(|rules| rules.swaps_sides = true).with_sign(Sign {
            spares: |grid, _| grid.rows == grid.columns,
            allows: |_, _| true,
            percent_wrong: 30,
        }),
        Wrong::new(Classic, "state_not_cleared").way(|rules| rules.memory = Memory::Visits),
        Wrong::new(Classic, "cases_numbered_from_zero").way(|_| ()).numbered_from(0),
    ]
}

fn of_colours() -> Vec<Wrong> {
    vec![
        Wrong::new(Common, "number_of_colours").ways([2, 3, 4, 6], |rules, count| rules.colours = count),
        // Starting on another colour, or going round them the other way from there, comes to the same.
        Wrong::new(Common, "other_colour").ways(1..5, |rules, colour| rules.last_colour = Some(colour)),
        Wrong::new(Common, "turn_resets_colour").way(|rules| rules.colour_on_turn = ColourOnTurn::Resets),
    ]
}

fn of_headings() -> Vec<Wrong> {
    let [north, east, south, west] = TRUE_RULES.steps;
    // Each ring begins with the first heading. A ring and its mirror image give the same times.
    let tangled_rings = [
        [north, south, east, west],
        [north, south, west, east],
        [east, west, north, south],
        [east, west, south, north],
        [south, north, east, west],
        [south, north, west, east],
        [west, east, north, south],
        [west, east, south, north],
    ];
    let offsets = || (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right)));
    let typos = (0..4).flat_map(|heading| offsets().map(move |step| (heading, step)));
    let real_typos = typos.filter(|&(heading, step)| TRUE_RULES.steps[heading] != step);
    let one_or_all_but_one = (0..4).flat_map(|heading| [1 << heading, ALL_HEADINGS ^ 1 << heading]);
    vec![
        Wrong::new(Common, "first_heading").ways([SOUTH, WEST], |rules, heading| rules.first_headings = 1 << heading),
        Wrong::new(Common, "starts_facing_any_way").way(|rules| rules.first_headings = ALL_HEADINGS),
        Wrong::new(Rare, "last_heading").ways(one_or_all_but_one, |rules, headings| rules.last_headings = headings),
        Wrong::new(Rare, "directions_out_of_order")
            .about("direction_table")
            .ways(tangled_rings, |rules, ring| rules.steps = ring),
        Wrong::new(Rare, "direction_table").ways(real_typos, |rules, (heading, step)| rules.steps[heading] = step),
    ]
}

fn of_moves() -> Vec<Wrong> {
    let every_turn = (0..4).flat_map(|heading| [(heading, 1), (heading, 3)]);
    vec![
        Wrong::new(Common, "turn_goes_too_far").ways([&[1, 2], &[3, 2]], |rules, turns| rules.turns = turns),
        Wrong::new(Rare, "turn_missing").ways(every_turn, |rules, turn| rules.missing_turn = Some(turn)),
        Wrong::new(Common, "turns_are_free").way(|rules| rules.charge(0, 1)),
        Wrong::new(Common, "move_costs").ways([(2, 1), (1, 2), (1, 0)], |rules, (turn, roll)| rules.charge(turn, roll)),
        // The same costs with a plain queue, which then does not even find the cheapest route.
        Wrong::new(Rare, "move_costs").ways([(0, 1), (2, 1), (1, 2), (1, 0)], |rules, (turn, roll)| {
            rules.turn_seconds = turn;
            rules.roll_seconds = roll;
        }),
        Wrong::new(Common, "turn_rolls_too").way(|rules| rules.turn_rolls = true).way(|rules| {
            rules.turn_rolls = true;
            rules.charge(2, 1);
        }),
        Wrong::new(Common, "rolls_backwards").way(|rules| rules.rolls_backwards = true),
    ]
}

fn of_the_grid() -> Vec<Wrong> {
    let with_old_walls = SIDES.into_iter().flat_map(|sides| [(sides, false), (sides, true)]);
    vec![
        Wrong::new(Symptom, "target_never_reached").way(|rules| rules.on_target = OnTarget::NeverEnters),
        Wrong::new(Common, "edge_left_out").ways(SIDES, |rules, sides| rules.margins = sides.map(|side| -side)),
        Wrong::new(Common, "past_the_edge").ways(SIDES, |rules, sides| rules.margins = sides).ways(
            with_old_walls,
            |rules, (sides, reads_strings)| {
                rules.margins = sides;
                rules.memory = Memory::Walls { reads_strings };
            },
        ),
        Wrong::new(Common, "walls_ignored").way(|rules| rules.has_walls = false),
        Wrong::new(Common, "ends_swapped").way(|rules| rules.swaps_ends = true),
        Wrong::new(Common, "gives_up_on_target").way(|rules| rules.on_target = OnTarget::GivesUp),
    ]
}

fn of_the_search() -> Vec<Wrong> {
    vec![
        Wrong::new(Common, "visited_lacks_state").way(|rules| rules.visit = Visit::Nothing),
        Wrong::new(Common, "stack_for_queue").way(|rules| rules.frontier = Frontier::Stack),
        Wrong::new(Common, "answer_not_reset")
            .ways([Memory::BestTime, Memory::LastTime], |rules, memory| rules.memory = memory),
    ]
}

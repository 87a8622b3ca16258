//! The rules of the plain search, as values that a mistake can bend.

use super::grid::{COLOURS, Heading, NORTH};

/// A set of headings has a bit for each.
pub type Headings = u8;
pub const ALL_HEADINGS: Headings = 0b1111;

#[derive(Clone, Copy)]
pub struct Rules {
    pub first_headings: Headings,
    pub colours: u8,
    pub colour_on_turn: ColourOnTurn,
    /// The turns that are one move, each as a number of quarter turns to the right.
    pub turns: &'static [u8],
    /// A turn that cannot be made: from this heading, by so many quarter turns.
    pub missing_turn: Option<(Heading, u8)>,
    /// Each turn is followed by a roll, within the same move.
    pub turn_rolls: bool,
    pub rolls_backwards: bool,
    /// How each heading changes the row and the column.
    pub steps: [(i8, i8); 4],
    pub turn_seconds: u16,
    pub roll_seconds: u16,

    /// How many rows or columns are gained or lost on the north, east, south and west side.
    pub margins: [i8; 4],
    pub swaps_sides: bool,
    pub swaps_ends: bool,
    pub has_walls: bool,
    pub enters_start: bool,
    pub on_target: OnTarget,
    /// `None` if any will do.
    pub last_colour: Option<u8>,
    pub last_headings: Headings,

    pub visit: Visit,
    pub frontier: Frontier,
    pub memory: Memory,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ColourOnTurn {
    Stays,
    Advances,
    Resets,
}

/// What the wheel does on T, short of finishing.
#[derive(Clone, Copy, PartialEq)]
pub enum OnTarget {
    RollsOn,
    OnlyTurns,
    /// The whole search ends, with no way found.
    GivesUp,
    NeverEnters,
}

/// What tells two visits to one cell apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Visit {
    HeadingAndColour,
    Heading,
    Colour,
    Nothing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Frontier {
    Queue,
    Stack,
    /// The least time first, and among equals the least row, column, heading and colour.
    Heap,
}

/// What one case leaves behind for the next.
#[derive(Clone, Copy, PartialEq)]
pub enum Memory {
    Nothing,
    Visits,
    /// The walls that lie outside the new grid. A row that is read as a C string clears the cell after its end.
    Walls {
        reads_strings: bool,
    },
    BestTime,
    LastTime,
}

/// Choices that change nothing in a right program.
#[derive(Clone, Copy)]
pub struct Style {
    pub turns_left_first: bool,
    /// How many turns are tried before the roll.
    pub turns_before_roll: usize,
    /// A state is marked as visited when it is taken from the frontier, not when it is put there.
    pub marks_late: bool,
    pub ending: Ending,
}

/// When the search looks whether a state is the goal.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// As soon as a move leads to it, visited or not.
    Met,
    Queued,
    Taken,
}

pub const TRUE_RULES: Rules = Rules {
    first_headings: 1 << NORTH,
    colours: COLOURS,
    colour_on_turn: ColourOnTurn::Stays,
    turns: &[1, 3],
    missing_turn: None,
    turn_rolls: false,
    rolls_backwards: false,
    steps: [(-1, 0), (0, 1), (1, 0), (0, -1)],
    turn_seconds: 1,
    roll_seconds: 1,
    margins: [0; 4],
    swaps_sides: false,
    swaps_ends: false,
    has_walls: true,
    enters_start: true,
    on_target: OnTarget::RollsOn,
    last_colour: Some(0),
    last_headings: ALL_HEADINGS,
    visit: Visit::HeadingAndColour,
    frontier: Frontier::Queue,
    memory: Memory::Nothing,
    style: Style { turns_left_first: false, turns_before_roll: usize::MAX, marks_late: false, ending: Ending::Queued },
};

impl Rules {
    /// A search that finds the best route under its own rules prints the same in every style.
    pub fn depends_on_style(&self) -> bool {
        self.visit != Visit::HeadingAndColour
            || self.frontier == Frontier::Stack
            || (self.frontier == Frontier::Queue && self.turn_seconds != self.roll_seconds)
            || self.memory == Memory::Visits
            || self.on_target == OnTarget::GivesUp
    }

    pub fn in_every_style(self) -> Vec<Self> {
        let mut all = vec![self];
        for turns_left_first in [false, true] {
            for turns_before_roll in 0..=2 {
                for (marks_late, ending) in
                    [false, true].into_iter().flat_map(|late| ENDINGS.map(|ending| (late, ending)))
                {
                    all.push(Self { style: Style { turns_left_first, turns_before_roll, marks_late, ending }, ..self });
                }
            }
        }
        if self.frontier == Frontier::Queue && self.turn_seconds == self.roll_seconds {
            let with_heap = |marks_late| Self {
                frontier: Frontier::Heap,
                style: Style { marks_late, ending: Ending::Taken, ..self.style },
                ..self
            };
            all.extend([false, true].map(with_heap));
        }
        all
    }

    /// A search that is right but for what its moves cost.
    pub fn charge(&mut self, turn_seconds: u16, roll_seconds: u16) {
        let style = Style { marks_late: true, ending: Ending::Taken, ..self.style };
        *self = Self { turn_seconds, roll_seconds, frontier: Frontier::Heap, style, ..*self };
    }
}

const ENDINGS: [Ending; 3] = [Ending::Met, Ending::Queued, Ending::Taken];

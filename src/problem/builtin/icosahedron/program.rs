//! A contestant's whole program: how it reads a query, how it searches, and how it prints.

use super::search::{self, Order, Table, Visit};
use super::solid::{FACES, plain_distance};
use super::solve::fewest_rolls;
use super::{CLASSIC_REACH, Query};
use crate::problem::builtin::Answer;
use crate::problem::builtin::mistake::{Printed, Rules, Running};

const ORIGIN: Query = Query { x: 0, y: 0, face: 0 };
/// Solutions to the classic problem search a box of about this reach.
const USUAL_BOX: i64 = CLASSIC_REACH + 15;
/// A whole search takes long, and one of so few rolls is enough to rule most programs out.
const TRIAL_DEPTHS: [i64; 2] = [12, 36];

#[derive(Clone, Copy)]
pub struct Program {
    /// Each turns the query into the one that is in fact answered.
    misreadings: [fn(Query) -> Query; 2],
    /// What is added to x and y.
    pub offset: (i64, i64),
    pub ignores_face: bool,
    pub stops_at_zeros: bool,
    pub search: search::Rules,
    /// The search stays within this reach of the origin.
    pub reach: i64,
    pub print: fn(i64) -> Answer,
}

struct Run {
    program: Program,
    /// For each trial depth, and then for the whole search.
    tables: [Option<Table>; TRIAL_DEPTHS.len() + 1],
    has_stopped: bool,
}

impl Program {
    pub fn misread(&mut self, misreading: fn(Query) -> Query) {
        self.misreadings = [self.misreadings[1], misreading];
    }
}

impl Rules for Program {
    type Case = Query;

    const TRUE: Self = Self {
        misreadings: [|query| query; 2],
        offset: (0, 0),
        ignores_face: false,
        stops_at_zeros: false,
        search: search::TRUE_RULES,
        reach: USUAL_BOX,
        print: Some,
    };

    fn styles(self) -> Vec<Self> {
        if self.search.visit == Visit::FaceAndTurn {
            return vec![self];
        }
        let of_rolls = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].map(Order::OfRolls);
        let in_order = |order| Self { search: search::Rules { order, ..self.search }, ..self };
        of_rolls.into_iter().chain([Order::OfNet]).map(in_order).collect()
    }

    fn has_memory(&self) -> bool {
        self.stops_at_zeros
    }

    fn start(self) -> impl Running<Query> {
        Run { program: self, tables: Default::default(), has_stopped: false }
    }
}

impl Running<Query> for Run {
    fn answer(&mut self, &asked: &Query, enough: Option<i64>) -> Printed {
        self.has_stopped |= self.program.stops_at_zeros && asked == ORIGIN;
        if self.has_stopped {
            return Printed::Nothing;
        }
        let (dx, dy) = self.program.offset;
        let moved = Query { x: asked.x + dx, y: asked.y + dy, ..asked };
        let query = self.program.misreadings.iter().fold(moved, |query, misread| misread(query));
        // Beyond the classic bounds a search says nothing about its mistake, so it gets the benefit of the doubt.
        let is_bent = self.program.search != search::TRUE_RULES || self.program.reach != USUAL_BOX;
        let is_searched = is_bent && asked.reach() <= CLASSIC_REACH;
        let rolls = match query.face {
            FACES.. => Printed::Answer(None),
            _ if is_searched => self.search(query, enough),
            _ if self.program.ignores_face => Printed::Answer(Some(plain_distance(query.x, query.y))),
            _ => Printed::Answer(Some(fewest_rolls(query))),
        };
        match rolls {
            Printed::Answer(rolls) => Printed::Answer(rolls.and_then(self.program.print)),
            vague => vague,
        }
    }

    fn work(&self) -> u64 {
        self.tables.iter().flatten().map(|table| table.work).sum()
    }
}

impl Run {
    fn search(&mut self, query: Query, enough: Option<i64>) -> Printed {
        let Program { search: rules, reach, ignores_face, .. } = &self.program;
        let faces = if *ignores_face { 0..FACES } else { query.face..query.face + 1 };
        let look_up = |table: &Table| faces.clone().filter_map(|face| table.get(Query { face, ..query })).min();
        let [trials @ .., whole] = &mut self.tables;
        for (table, depth) in trials.iter_mut().zip(TRIAL_DEPTHS) {
            match look_up(table.get_or_insert_with(|| Table::search(rules, depth, depth, depth as u16))) {
                // A count that is overwritten later is final only well within the depth.
                Some(rolls) if !rules.overwrites || rolls + TRIAL_DEPTHS[0] * 2 <= depth => {
                    return Printed::Answer(Some(rolls));
                }
                None if enough.is_some_and(|enough| enough <= depth) => return Printed::MoreThan(depth),
                _ => {}
            }
        }
        Printed::Answer(look_up(whole.get_or_insert_with(|| Table::search(rules, *reach, *reach, u16::MAX - 1))))
    }
}

//! What a query may have in common with others that a program gets wrong.

use super::Query;
use super::solid::points_down;
use super::solve::detour;
use crate::problem::builtin::CaseTrait::{self, Flag, Quantity};

pub const TRAITS: &[CaseTrait<Query>] = &[
    Flag("negative-x", |query| query.x < 0),
    Flag("negative-y", |query| query.y < 0),
    Flag("negative", |query| query.x < 0 || query.y < 0),
    Flag("origin", |query| query.reach() == 0),
    Flag("on-axis", |query| query.x == 0 || query.y == 0),
    Flag("odd", |query| !points_down(query.x, query.y)),
    Flag("detour", |&query| detour(query) > 0),
    Flag("steep", |query| query.y.abs() > query.x.abs()),
    Quantity("z", |query| query.face.into()),
    Quantity("reach", |query| query.reach()),
    Quantity("x-distance", |query| query.x.abs()),
    Quantity("y-distance", |query| query.y.abs()),
    Quantity("x", |query| query.x),
    Quantity("y", |query| query.y),
];

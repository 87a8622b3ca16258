//! Queries that are nearer the origin than a given one.

use super::Query;
use super::solid::FACES;

/// Returns them nearest first.
pub fn simpler(query: Query) -> Vec<Query> {
    let mut simpler = Vec::new();
    for (x, y) in cells_to_try(query) {
        simpler.extend((0..FACES).map(|face| Query { x, y, face }));
    }
    simpler.retain(|other| nearness(other) < nearness(&query));
    simpler.sort_by_key(nearness);
    simpler
}

/// Lists the cells around the origin, those that are a power of two back from the query's, and the query's own.
fn cells_to_try(query: Query) -> Vec<(i64, i64)> {
    let mut cells = Vec::new();
    for x in -2..=2 {
        cells.extend((-2..=2).map(|y| (x, y)));
    }
    let Query { x, y, .. } = query;
    let mut step = 1;
    while step <= query.reach() {
        let nearer_x = towards_zero(x, step);
        let nearer_y = towards_zero(y, step);
        cells.extend([(nearer_x, y), (x, nearer_y), (nearer_x, nearer_y)]);
        step *= 2;
    }
    cells.push((x, y));
    cells
}

fn towards_zero(value: i64, step: i64) -> i64 {
    value.signum() * (value.abs() - step).max(0)
}

fn nearness(query: &Query) -> (i64, u8) {
    (query.x.abs() + query.y.abs(), query.face)
}

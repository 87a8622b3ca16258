//! The reference solver: constant time for a query, from one small search.
//!
//! The answer is the plain distance to the cell plus a *detour* that the face asks for. Six rays
//! leave the origin along the strips of triangles (the x axis and the four diagonals) and part the
//! plane into six sectors. Ten rolls straight along a strip go once round the solid's belt, so they
//! move it by a *period*, (±10, 0) or (±5, ±5), and leave it lying as it was.
//!
//! 1. **The detour never grows outwards.** Ten straight rolls can be put in front of any route.
//!    Within a sector, a period along either of its rays adds exactly 10 to the plain distance. So
//!    the detour one period further out is at most the detour here, and never more than the 14 seen
//!    near the origin.
//! 2. **Away from the rays it is 0.** Within ±50, a plain search finds it 0 for all faces on every
//!    cell outside the table and the bands. In each sector that takes in a whole block, one period
//!    by one period, that touches both bands. By 1 it is 0 from there outwards.
//! 3. **Along a ray it repeats.** Take the x axis; the other rays are the same turned by 120°. A best
//!    route to (x, y) has at least |x| rolls along the ray and at most |y| + 14 others, which cut the
//!    former into at most |y| + 15 straight runs. When |x| > 9(|y| + 15), one run has ten rolls, and
//!    leaving them out gives a route to the cell one period nearer. With 1, the two detours are equal.
//!    For a band of |y| ≤ 10 that holds from |x| = 226 on, and on a diagonal from |y| = 120.
//!
//! What remains is finite: that the repeating in fact starts inside our table. The tests compare
//! every query in the bands out to ±400, and many others, with a search that knows none of this.

use std::sync::LazyLock;

use super::Query;
use super::search::{TRUE_RULES, Table};
use super::solid::plain_distance;

/// The table ends with one whole period of each ray.
const HALF_WIDTH: i64 = 32;
const HALF_HEIGHT: i64 = 16;
/// How far beside a ray the detour is looked up and not taken for 0.
const BAND: i64 = 10;
/// The search goes this far beyond the table, since a best route may leave it and come back.
const MARGIN: i64 = 1;

static NEAR: LazyLock<Table> =
    LazyLock::new(|| Table::search(&TRUE_RULES, HALF_WIDTH + MARGIN, HALF_HEIGHT + MARGIN, u16::MAX));

/// This holds for |x| and |y| up to 10^18.
#[inline]
pub fn fewest_rolls(query: Query) -> i64 {
    plain_distance(query.x, query.y) + detour(query)
}

#[inline(always)]
pub fn detour(query: Query) -> i64 {
    let across = query.x.abs();
    let up = query.y.abs();
    // A cell beside a ray is moved back along it by whole periods, until it is in the table.
    let (back_x, back_y) = if across <= HALF_WIDTH && up <= HALF_HEIGHT {
        (0, 0)
    } else if up <= BAND {
        (whole_periods_beyond(across, HALF_WIDTH, 10), 0)
    } else if (across - up).abs() <= BAND {
        let back = whole_periods_beyond(up, HALF_HEIGHT, 5);
        (back, back)
    } else {
        return 0;
    };
    let x = query.x - back_x * query.x.signum();
    let y = query.y - back_y * query.y.signum();
    let rolls = NEAR.get(Query { x, y, ..query }).expect("every face reaches every cell of the table");
    rolls - plain_distance(x, y)
}

/// Returns how far `value` is beyond `edge`, rounded up to a multiple of `period`.
#[inline(always)]
fn whole_periods_beyond(value: i64, edge: i64, period: i64) -> i64 {
    (value - edge + period - 1) / period * period
}

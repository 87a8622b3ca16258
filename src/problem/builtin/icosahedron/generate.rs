//! The families of queries. The face matters only near the origin and beside six rays, so uniform
//! queries are weak: `near-origin` and `ray` aim there, and pick a face that needs a detour.

use super::mistakes::SHORT_ROUTE;
use super::solid::{FACES, RAYS};
use super::solve::{detour, fewest_rolls};
use super::{CLASSIC_REACH, FULL_REACH, Query};
use crate::foundation::rng::Rng;
use crate::problem::builtin::generate::{Family, Knob, Settings};

const REACH: Knob =
    Knob { name: "reach", about: "icosahedron-knob-reach", range: 1..=FULL_REACH, default: CLASSIC_REACH };
const NEAR_REACH: Knob = Knob { range: 1..=20, default: 10, ..REACH };

pub const FAMILIES: &[Family<Query>] = &[
    Family {
        name: "uniform",
        about: "icosahedron-family-uniform",
        knobs: &[REACH],
        make: |rng, settings| uniform(rng, settings.get(&REACH)),
    },
    Family {
        name: "near-origin",
        about: "icosahedron-family-near-origin",
        knobs: &[NEAR_REACH],
        make: |rng, settings| first_with(|| uniform(rng, settings.get(&NEAR_REACH)), |query| detour(query) > 0),
    },
    Family { name: "ray", about: "icosahedron-family-ray", knobs: &[REACH], make: ray },
    Family { name: "boundary", about: "icosahedron-family-boundary", knobs: &[REACH], make: boundary },
    Family {
        name: "short",
        about: "icosahedron-family-short",
        knobs: &[],
        make: |rng, _| {
            first_with(|| uniform(rng, SHORT_ROUTE), |query| (1..=SHORT_ROUTE).contains(&fewest_rolls(query)))
        },
    },
    Family { name: "zeros", about: "icosahedron-family-zeros", knobs: &[], make: |_, _| Query { x: 0, y: 0, face: 0 } },
];

fn first_with(mut draw: impl FnMut() -> Query, is_wanted: impl Fn(Query) -> bool) -> Query {
    loop {
        let query = draw();
        if is_wanted(query) {
            return query;
        }
    }
}

fn with_any_face(rng: &mut Rng, x: i64, y: i64) -> Query {
    Query { x, y, face: rng.below(FACES.into()) as u8 }
}

fn uniform(rng: &mut Rng, reach: i64) -> Query {
    let x = rng.between(-reach, reach);
    let y = rng.between(-reach, reach);
    with_any_face(rng, x, y)
}

fn ray(rng: &mut Rng, settings: &Settings) -> Query {
    let reach = settings.get(&REACH);
    let draw = || {
        // Beyond the classic bounds, every number of digits is as likely as any other.
        let spare_digits = reach.ilog10().saturating_sub(CLASSIC_REACH.ilog10());
        let digits_dropped = rng.between(0, spare_digits.into());
        let along = rng.between(0, reach / 10_i64.pow(digits_dropped as u32));
        let (dx, dy) = rng.pick(&RAYS);
        let x = dx * along + rng.between(-3, 3);
        let y = dy * along + rng.between(-2, 2);
        with_any_face(rng, x, y)
    };
    first_with(draw, |query| query.reach() <= reach && detour(query) > 0)
}

fn boundary(rng: &mut Rng, settings: &Settings) -> Query {
    let reach = settings.get(&REACH);
    let edge = rng.pick(&[-reach, reach]);
    let anywhere = rng.between(-reach, reach);
    let other = rng.pick(&[-reach, 1 - reach, 0, reach - 1, reach, anywhere, anywhere]);
    if rng.chance(50) { with_any_face(rng, edge, other) } else { with_any_face(rng, other, edge) }
}

//! Generated data is valid, repeatable and strong.

use crate::support::{Folder, generate, icosahedron, monocycle, sha256, solve};

/// These bytes are a promise. A change that moves one of them needs a new family or knob instead.
#[test]
fn seeds_keep_their_bytes() {
    let digests = [
        "monocycle small",
        "monocycle edge",
        "monocycle large",
        "icosahedron small",
        "icosahedron large",
        "icosahedron far",
    ]
    .map(|kind| format!("{kind} {}", &sha256(generate(kind) + &generate(&format!("{kind} --seed 7")))[..16]));
    assert_eq!(digests.join("\n") + "\n", crate::support::data_text("digests.txt"));
}

#[test]
fn every_test_is_valid_and_follows_its_seed_and_count() {
    let folder = Folder::new();
    for (problem, kinds) in [("monocycle", ["small", "edge", "large"]), ("icosahedron", ["small", "large", "far"])] {
        for kind in kinds {
            let input = generate(&format!("{problem} {kind} --seed 5 --cases 37"));
            assert_eq!(folder.pipe(&format!("validate {problem}"), &input).ok(), "valid: 37 cases\n");
            assert_ne!(input, generate(&format!("{problem} {kind} --seed 6 --cases 37")));
        }
    }
}

#[test]
fn a_program_that_ignores_the_face_fails_at_least_half() {
    for (seed, kind) in (0..5).flat_map(|seed| [(seed, "large"), (seed, "far")]) {
        let input = generate(&format!("icosahedron {kind} --seed {seed}"));
        let (queries, answers) = (icosahedron::queries(&input), solve("icosahedron", &input));
        let lucky = queries
            .iter()
            .zip(answers.lines())
            .filter(|&(&query, answer)| icosahedron::plain_distance(query).to_string() == answer);
        assert!(lucky.count() * 2 <= queries.len());
        assert_eq!(queries.iter().all(|query| query.0.abs().max(query.1.abs()) <= 100), kind == "large");
    }
}

#[test]
fn monocycle_data_has_its_promised_shapes() {
    for seed in 0..5 {
        let answers = solve("monocycle", &generate(&format!("monocycle large --seed {seed}")));
        let percent_unreachable = answers.matches("not reachable").count() * 100 / answers.matches("Case").count();
        assert!((5..25).contains(&percent_unreachable));
        let edge = monocycle::grids(&generate(&format!("monocycle edge --seed {seed}")));
        assert!(edge.iter().any(|grid| grid.len() == 1) && edge.iter().any(|grid| grid[0].len() == 1));
        for bug in ["cannot_cross_start", "stops_at_first_arrival"] {
            assert!(
                edge.iter()
                    .filter(|grid| monocycle::least_time(grid, bug) != monocycle::least_time(grid, "none"))
                    .count()
                    >= 10
            );
        }
    }
}

//! Programs with one classic bug are told which. Anything else is told nothing.

use serde_json::Value;

use crate::support::{Folder, Site, generate, icosahedron, monocycle, solve};

#[track_caller]
fn assert_diagnosed(report: &Value, bug: &str) {
    // With a move order of its own, either forgetful search may get the hint that covers both.
    let loosely = bug.starts_with("visited_lacks") && report["diagnosis"]["id"] == "visited_lacks_state";
    assert!(report["diagnosis"]["id"] == bug || loosely, "{bug}: {report}");
    assert!(report["cases_total"].as_u64().unwrap() - report["cases_right"].as_u64().unwrap() >= 5, "{bug}: {report}");
    assert!(!report["diagnosis"]["hint"].as_str().unwrap().contains("-hint-"), "{bug} has no hint");
}

#[test]
fn monocycle_bugs_are_named() {
    let folder = Folder::new();
    for seed in [1, 7] {
        let input = generate(&format!("monocycle large --seed {seed}"));
        let grids = monocycle::grids(&input);
        for bug in [
            "colour_ignored",
            "turn_changes_colour",
            "ends_facing_north",
            "starts_facing_east",
            "u_turn_in_one_second",
            "cannot_cross_start",
            "stops_at_first_arrival",
            "visited_lacks_heading",
            "visited_lacks_colour",
            "rows_and_columns_swapped",
            "cases_numbered_from_zero",
        ] {
            assert_diagnosed(&folder.grade("monocycle", &input, monocycle::output(&grids, bug)), bug);
        }
    }
}

#[test]
fn icosahedron_bugs_are_named() {
    let folder = Folder::new();
    let (search, forgetful) = (icosahedron::search(115, true), icosahedron::search(110, false));
    for seed in [1, 7] {
        let input = generate(&format!("icosahedron large --seed {seed}"));
        let queries = icosahedron::queries(&input);
        let each = |answer: &dyn Fn(icosahedron::Query) -> Option<u16>| {
            icosahedron::output(queries.iter().map(|&query| answer(query).map_or(-1, i32::from)))
        };
        let shifted = |face: usize| if face < 10 { face } else { face / 5 * 5 + (face + 1) % 5 };
        for (bug, output) in [
            ("face_ignored", each(&|(x, y, _)| (0..20).filter_map(|face| search((x, y, face))).min())),
            ("net_mirrored", each(&|(x, y, face)| search((-x, y, face)))),
            ("net_lower_half_shifted", each(&|(x, y, face)| search((x, y, shifted(face))))),
            ("turn_not_in_state", each(&forgetful)),
            ("stops_at_100_rolls", each(&|query| search(query).filter(|&rolls| rolls <= 100).or(Some(0)))),
            (
                "stops_at_zeros",
                icosahedron::output(
                    queries.iter().take_while(|&&query| query != (0, 0, 0)).flat_map(|&query| search(query)),
                ),
            ),
        ] {
            assert_diagnosed(&folder.grade("icosahedron", &input, output), bug);
        }
        let input = generate(&format!("icosahedron far --seed {seed}"));
        let right: Vec<i64> = solve("icosahedron", &input).lines().map(|line| line.parse().unwrap()).collect();
        let narrow = icosahedron::output(right.iter().map(|&rolls| rolls.min(i32::MAX.into())));
        assert_diagnosed(&folder.grade("icosahedron", &input, narrow), "arithmetic_32_bit");
        let rounded = icosahedron::output(right.iter().map(|&rolls| format!("{:.0}", (rolls - 2) as f64 + 2.0)));
        assert_diagnosed(&folder.grade("icosahedron", &input, rounded), "arithmetic_floating_point");
    }
}

#[test]
fn fewer_than_three_wrong_cases_get_no_diagnosis() {
    let grids = monocycle::grids(&generate("monocycle large"));
    let exposing: Vec<_> = grids
        .into_iter()
        .filter(|grid| monocycle::least_time(grid, "starts_facing_east") < monocycle::least_time(grid, "none"))
        .collect();
    let report = Folder::new().grade(
        "monocycle",
        &monocycle::input(&exposing[..2]),
        monocycle::output(&exposing[..2], "starts_facing_east"),
    );
    assert_eq!((&report["cases_right"], &report["diagnosis"]), (&0.into(), &Value::Null));
}

#[test]
fn a_search_that_gives_up_is_not_taken_for_a_forgetful_one() {
    let input = generate("icosahedron large");
    let right = solve("icosahedron", &input);
    let within_reach = |(query, answer): (icosahedron::Query, &str)| {
        if query.0.abs().max(query.1.abs()) <= 30 { answer.to_owned() } else { "-1".into() }
    };
    let output = icosahedron::output(icosahedron::queries(&input).into_iter().zip(right.lines()).map(within_reach));
    assert!(Folder::new().grade("icosahedron", &input, output)["diagnosis"].is_null());
}

fn corrupt(right: &str, rng: &mut fastrand::Rng) -> String {
    let mut lines: Vec<_> = right.lines().map(str::to_owned).collect();
    let (way, count) = (rng.u8(..8), rng.choice([1, 3, 5, 20, lines.len() / 4, lines.len()]).unwrap());
    for _ in 0..count {
        let (at, other, amount) = (rng.usize(..lines.len()), rng.usize(..lines.len()), rng.i64(1..10));
        let change = |line: &str, by: i64| {
            let word = |word: &str| word.parse::<i64>().map_or(word.to_owned(), |number| (number + by).to_string());
            line.split(' ').map(word).collect::<Vec<_>>().join(" ")
        };
        match way {
            0 => lines[at] = change(&lines[at], amount),
            1 => lines[at] = change(&lines[at], 2 * amount),
            2 => lines[at] = change(&lines[at], amount - 5),
            3 if lines[at].starts_with("min") => lines[at] = "destination not reachable".into(),
            3 if lines[at].parse::<i64>().is_ok() => lines[at] = "-1".into(),
            4 => lines.swap(at, other),
            5 => lines[at].clear(),
            6 => lines[at] = lines[other].clone(),
            7 => return lines[..at.max(12)].join("\n"),
            _ => {}
        }
    }
    lines.join("\n")
}

#[test]
fn a_thousand_random_corruptions_get_no_diagnosis() {
    let (site, mut rng) = (Site::with("--no-rate-limit"), fastrand::Rng::with_seed(4));
    let tests = [
        ("monocycle", "small"),
        ("monocycle", "edge"),
        ("monocycle", "large"),
        ("icosahedron", "small"),
        ("icosahedron", "large"),
        ("icosahedron", "far"),
    ];
    let answers = tests.map(|(problem, test)| (problem, test, site.right_answer(problem, test)));
    let reports =
        answers.iter().cycle().map(|(problem, test, right)| site.submit(problem, test, corrupt(right, &mut rng)));
    for report in reports.filter(|report| report["verdict"] == "wrong_answer").take(1000) {
        assert!(report["diagnosis"].is_null(), "{report}");
    }
}

//! The reference solvers against checked files and against searches of the tests' own.

use crate::support::{Folder, data_text, icosahedron, monocycle, sha256, solve};

#[test]
fn every_checked_answer_is_reproduced() {
    for name in [
        "monocycle/sample",
        "monocycle/mixed",
        "icosahedron/sample",
        "icosahedron/classic",
        "icosahedron/wide",
        "icosahedron/far",
    ] {
        let problem = name.split('/').next().unwrap();
        assert_eq!(solve(problem, &data_text(&format!("{name}.in"))), data_text(&format!("{name}.ans")), "{name}");
    }
}

#[test]
fn all_classic_queries_have_the_known_digest() {
    let queries: Vec<_> =
        (-100..=100).flat_map(|x| (-100..=100).flat_map(move |y| (0..20).map(move |face| (x, y, face)))).collect();
    let output = solve("icosahedron", &icosahedron::input(&queries));
    assert_eq!(sha256(output), "ca0845d944416edb7ce64ed2b96efe62d6058228331c87b5e827682f242788ed");
}

#[test]
fn monocycle_agrees_with_a_plain_search() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut grids: Vec<_> =
        (0..4000).map(|round| monocycle::random_grid(&mut rng, if round % 8 == 0 { 25 } else { 7 })).collect();
    for test in ["edge", "large"] {
        grids.extend(monocycle::grids(&crate::support::generate(&format!("monocycle {test} --seed 3"))));
    }
    assert_eq!(solve("monocycle", &monocycle::input(&grids)), monocycle::output(&grids, "none"));
}

#[test]
fn icosahedron_agrees_with_a_plain_search_out_to_400() {
    let mut rng = fastrand::Rng::with_seed(2);
    let cells = (-400_i64..=400).flat_map(|x| (-400_i64..=400).map(move |y| (x, y)));
    let cells = cells.filter(|&(x, y)| {
        y.abs() <= 11 || (x.abs() - y.abs()).abs() <= 11 || x.abs().max(y.abs()) <= 50 || rng.u8(..) == 0
    });
    let queries: Vec<_> = cells.flat_map(|(x, y)| (0..20).map(move |face| (x, y, face))).collect();
    let search = icosahedron::search(415, true);
    let output = solve("icosahedron", &icosahedron::input(&queries));
    assert_eq!(output.lines().count(), queries.len());
    for (&query, found) in queries.iter().zip(output.lines()) {
        assert_eq!(found.parse().ok(), search(query), "{query:?}");
    }
}

#[test]
fn inputs_are_read_as_people_save_them() {
    let folder = Folder::new();
    for problem in ["monocycle", "icosahedron"] {
        let clean = data_text(&format!("{problem}/sample.in"));
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let variants = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\n\n  "),
            clean.replace(' ', "\u{a0}"),
            format!("\u{feff}{clean}"),
            clean.trim_end().to_owned(),
            if problem == "monocycle" { clean.to_lowercase() } else { clean.replace(' ', ",") },
            if problem == "monocycle" { clean.replace("0 0\n", "") } else { clean.replace(' ', "  ") },
        ];
        for variant in variants.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(
                folder.pipe(&format!("solve {problem}"), &variant).ok(),
                data_text(&format!("{problem}/sample.ans"))
            );
            folder.pipe(&format!("validate {problem}"), &variant).fails(1, "Line ");
        }
        folder.pipe(&format!("validate {problem}"), clean).ok();
    }
}

#[test]
fn unreadable_inputs_name_the_line_and_the_cause() {
    let folder = Folder::new();
    for (problem, input, cause) in [
        ("monocycle", "1 2\nST\n26 1\n", "Line 3: expected the numbers of rows and columns"),
        ("monocycle", "2 2\nST\n", "Line 1: this grid should have 2 rows"),
        ("monocycle", "\n1 3\nST\n", "Line 3: the row should have 3 cells, but has 2"),
        ("monocycle", "1 3\nSxT\n", "Line 2: row 1 of the grid has “x”"),
        ("monocycle", "1 3\nSST\n", "Line 2: this is the grid’s second S"),
        ("monocycle", "1 2\nS.\n", "Line 1: this grid has no T"),
        ("monocycle", "1 2\nST\n0 0\n1 2\n", "Line 4: “1 2” comes after"),
        ("icosahedron", "x y z\n", "Line 1: a coordinate"),
        ("icosahedron", "1 2 3\n1,000 5\n", "Line 2: expected three whole numbers"),
        ("icosahedron", "1 2 20\n", "Line 1: a face"),
        ("icosahedron", "1000000000000000001 0 0\n", "Line 1: a coordinate"),
        ("icosahedron", "-9223372036854775808 0 0\n", "Line 1: a coordinate"),
    ] {
        folder.pipe(&format!("solve {problem}"), input).fails(2, cause);
        folder.pipe(&format!("validate {problem}"), input).fails(1, cause);
    }
}

#[test]
fn damaged_inputs_never_crash_a_reader() {
    let (folder, mut rng) = (Folder::new(), fastrand::Rng::with_seed(3));
    for problem in ["monocycle", "icosahedron"] {
        for _ in 0..150 {
            let mut input = data_text(&format!("{problem}/sample.in")).into_bytes();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..input.len());
                input.splice(
                    at..at + rng.usize(..2),
                    std::iter::repeat_n(rng.choice(*b"0129 -\nST#.\xff\0").unwrap(), rng.usize(..30) / 10),
                );
            }
            let ran = folder.pipe(&format!("solve {problem}"), &input);
            assert!(ran.code == 0 || (ran.code == 2 && ran.err.contains("Line ")), "{ran:?}");
        }
    }
}

#[test]
fn a_long_input_is_solved_alike_however_it_is_saved_and_a_late_error_has_its_line() {
    let (folder, input) = (Folder::new(), crate::support::generate("icosahedron large --cases 30000"));
    let expected = solve("icosahedron", &input);
    assert_eq!(folder.grade("icosahedron", &input, &expected)["cases_right"], 30_000);
    let utf16: Vec<_> = format!("\u{feff}{input}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [input.replace('\n', "\r\n").into_bytes(), input.replace('\n', "\r").into_bytes(), utf16] {
        assert!(folder.pipe("solve icosahedron", saved).ok() == expected);
    }
    for saved in [input.replacen('\n', "\r", 9000), input] {
        folder.pipe("solve icosahedron", saved + "1 2\n").fails(2, "Line 30001");
    }
}

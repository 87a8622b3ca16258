//! Drawn routes, result pages and contestants' own inputs.

use crate::support::{Folder, Site, assert_has, data_text, icosahedron, monocycle, solve};

/// The moves that `grade` lists for a wrong answer to a one-case input, without the start.
fn moves(folder: &Folder, problem: &str, input: &str) -> Vec<String> {
    folder.write("case.in", input);
    let text = folder.pipe(&format!("grade {problem} case.in -"), "wrong").out;
    let steps = text.lines().filter_map(|line| line.trim().split_once("  ")).map(|(_, step)| step.to_owned());
    steps.filter(|step| step.starts_with("Roll") || step.starts_with("Turn")).collect()
}

#[test]
fn every_drawn_monocycle_route_is_legal_and_shortest() {
    let (folder, mut rng) = (Folder::new(), fastrand::Rng::with_seed(5));
    for _ in 0..150 {
        let grid = monocycle::random_grid(&mut rng, 12);
        let moves = moves(&folder, "monocycle", &monocycle::input(std::slice::from_ref(&grid)));
        assert_eq!(moves.len() as u32, monocycle::least_time(&grid, "none").unwrap_or(0));
        let mut wheel = monocycle::start(&grid);
        for step in &moves {
            match &step[..step.find(['↑', '→', '↓', '←']).unwrap()] {
                "Turn left " => wheel.2 = (wheel.2 + 3) % 4,
                "Turn right " => wheel.2 = (wheel.2 + 1) % 4,
                _ => wheel = monocycle::roll(wheel),
            }
            assert_ne!(monocycle::cell(&grid, wheel), b'#');
            assert_has(
                step,
                &format!(
                    "{} {}",
                    ["↑", "→", "↓", "←"][wheel.2],
                    ["green", "red", "blue", "yellow", "purple"][usize::from(wheel.3)]
                ),
            );
        }
        assert!(moves.is_empty() || (monocycle::cell(&grid, wheel), wheel.3) == (b'T', 0));
    }
}

#[test]
fn every_drawn_icosahedron_route_is_legal_and_shortest() {
    let (folder, mut rng, search) = (Folder::new(), fastrand::Rng::with_seed(6), icosahedron::search(40, true));
    for round in 0..150 {
        let reach = [3, 8, 22][round % 3];
        let query = (rng.i64(-reach..=reach), rng.i64(-reach..=reach), rng.usize(..20));
        let moves = moves(&folder, "icosahedron", &icosahedron::input(&[query]));
        assert_eq!(Some(moves.len() as u16), search(query));
        let end = moves.iter().fold(icosahedron::START, |solid, step| {
            let is_listed = |next: &icosahedron::Solid| {
                step.ends_with(&format!("to ({}, {}), face {}", next.0, next.1, next.face()))
            };
            solid.neighbours().into_iter().find(is_listed).unwrap_or_else(|| panic!("{query:?}: {step}"))
        });
        assert_eq!((end.0, end.1, end.face()), query);
    }
}

#[test]
fn a_result_shows_the_first_and_the_smallest_wrong_case() {
    let site = Site::new();
    let grids = monocycle::grids(&site.input("monocycle", "large"));
    let page =
        site.page(&site.upload("monocycle", "large", "out", monocycle::output(&grids, "colour_ignored")).location());
    let mut wrong = grids
        .iter()
        .filter(|grid| monocycle::least_time(grid, "colour_ignored") != monocycle::least_time(grid, "none"));
    let smallest = wrong.clone().min_by_key(|grid| grid.len() * grid[0].len());
    for grid in [wrong.next().unwrap(), smallest.unwrap()] {
        assert_has(&page, &monocycle::input(std::slice::from_ref(grid)));
    }
    assert_eq!(page.matches("<svg").count(), 2);
    assert_has(&page, "any colour on the ground");
}

#[test]
fn a_huge_wrong_upload_gives_a_small_page() {
    let site = Site::new();
    for (problem, test, piece) in
        [("icosahedron", "large", "7\n"), ("monocycle", "edge", "x"), ("monocycle", "large", "Case #1\n<&\"'>\n")]
    {
        let upload = piece.repeat((32 << 20) / piece.len());
        let page = site.page(&site.upload(problem, test, "out", upload).location());
        assert_has(&page, "verdict wrong_answer");
        assert!(page.len() < 200_000, "{}", page.len());
    }
}

#[test]
fn own_inputs_are_solved_drawn_and_compared() {
    let site = Site::new();
    let input = data_text("monocycle/sample.in");
    assert_eq!(site.post("/api/v1/problems/monocycle/solve", &input).is(200).text(), solve("monocycle", &input));
    assert_has(&site.post("/api/v1/problems/monocycle/solve", "1 2\nSS\n").is(400).text(), "Line 2");
    assert_has(&site.post("/api/v1/problems/icosahedron/solve", " ".repeat((1 << 20) + 1)).is(413).text(), "1 MiB");
    site.post("/api/v1/problems/icosahedron/solve", "0 0 1  \n".repeat(1 << 17)).is(200);

    let try_it = |input: &str, output: &str| {
        site.multipart("/problems/monocycle/solve", &[("input", input), ("output", output)], &[])
    };
    assert_eq!(try_it(&input, "").is(200).text().matches("<svg").count(), 2);
    assert_has(&try_it(&input, &data_text("answers/wrong-value.txt")).is(200).text(), "expected 49, found 48");
    let action = site.action("/problems/monocycle", "/problems/monocycle/solve");
    let refused = site.follow(site.multipart(&action, &[("input", "1 2\n<T\n")], &[]));
    assert_has(&refused, "Line 2");
    assert_has(&refused, "1 2\n&#60;T");
}

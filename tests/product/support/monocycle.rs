//! The Monocycle as a contestant would solve it, sharing nothing with the judge. It can have a bug.

use std::collections::{HashSet, VecDeque};

pub type Grid = Vec<Vec<u8>>;
/// Row, column, heading (0 north, clockwise) and colour.
pub type Wheel = (i32, i32, usize, u8);

pub fn random_grid(rng: &mut fastrand::Rng, longest: usize) -> Grid {
    let (rows, walls) = (rng.usize(1..=longest), rng.u8(0..50));
    let columns = rng.usize(if rows == 1 { 2 } else { 1 }..=longest);
    let mut cells: Vec<_> =
        (2..rows * columns).map(|_| if rng.u8(0..100) < walls { b'#' } else { b'.' }).chain(*b"ST").collect();
    rng.shuffle(&mut cells);
    cells.chunks(columns).map(<[u8]>::to_vec).collect()
}

pub fn input(grids: &[Grid]) -> String {
    let case =
        |grid: &Grid| format!("{} {}\n{}\n", grid.len(), grid[0].len(), String::from_utf8_lossy(&grid.join(&b'\n')));
    grids.iter().map(case).collect::<String>() + "0 0\n"
}

pub fn grids(input: &str) -> Vec<Grid> {
    let mut lines = input.lines();
    std::iter::from_fn(|| {
        let rows: usize = lines.next()?.split(' ').next()?.parse().ok()?;
        (rows > 0).then(|| lines.by_ref().take(rows).map(Vec::from).collect())
    })
    .collect()
}

pub fn start(grid: &Grid) -> Wheel {
    let index = grid.concat().iter().position(|&cell| cell == b'S').unwrap();
    ((index / grid[0].len()) as i32, (index % grid[0].len()) as i32, 0, 0)
}

pub fn cell(grid: &Grid, (row, column, ..): Wheel) -> u8 {
    grid.get(row as usize).and_then(|cells| cells.get(column as usize)).copied().unwrap_or(b'#')
}

pub fn roll((row, column, heading, colour): Wheel) -> Wheel {
    (row + [-1, 0, 1, 0][heading], column + [0, 1, 0, -1][heading], heading, (colour + 1) % 5)
}

/// Unlike the judge's own search, it tries rolling first and looks for T as a state leaves the queue.
pub fn least_time(grid: &Grid, bug: &str) -> Option<u32> {
    let (row, column, ..) = start(grid);
    let mut queue = VecDeque::from([((row, column, usize::from(bug == "starts_facing_east"), 0), 0)]);
    let mut seen = HashSet::new();
    while let Some((wheel @ (row, column, heading, colour), time)) = queue.pop_front() {
        let key = (
            row,
            column,
            if bug == "visited_lacks_heading" { 0 } else { heading },
            if bug == "visited_lacks_colour" { 0 } else { colour },
        );
        let beyond_swapped = bug == "rows_and_columns_swapped"
            && time > 0
            && (row >= grid[0].len() as i32 || column >= grid.len() as i32);
        if cell(grid, wheel) == b'#' || beyond_swapped || !seen.insert(key) {
            continue;
        }
        let on_target = cell(grid, wheel) == b'T';
        if on_target && (colour == 0 || bug == "colour_ignored") && (heading == 0 || bug != "ends_facing_north") {
            return Some(time);
        }
        let blocked = (bug == "cannot_cross_start" && cell(grid, roll(wheel)) == b'S')
            || (bug == "stops_at_first_arrival" && on_target);
        if !blocked {
            queue.push_back((roll(wheel), time + 1));
        }
        for turn in [3, 1, 2].into_iter().take(if bug == "u_turn_in_one_second" { 3 } else { 2 }) {
            queue.push_back((
                (row, column, (heading + turn) % 4, (colour + u8::from(bug == "turn_changes_colour")) % 5),
                time + 1,
            ));
        }
    }
    None
}

pub fn output(grids: &[Grid], bug: &str) -> String {
    let answer = |grid| {
        least_time(grid, bug).map_or("destination not reachable".into(), |time| format!("minimum time = {time} sec"))
    };
    let first = usize::from(bug != "cases_numbered_from_zero");
    (first..).zip(grids).map(|(case, grid)| format!("Case #{case}\n{}\n", answer(grid))).collect::<Vec<_>>().join("\n")
}

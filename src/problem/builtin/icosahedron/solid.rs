//! The plane of triangles, and how the solid rolls on it.

pub const FACES: u8 = 20;
/// The six directions in which a strip of triangles leaves the origin.
pub const RAYS: [(i64, i64); 6] = [(1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Each face's neighbours, counter-clockwise as they lie on the plane.
pub type Net = [[u8; 3]; 20];

#[rustfmt::skip]
pub const NET: Net = [
    [5, 4, 1], [6, 0, 2], [7, 1, 3], [8, 2, 4], [9, 3, 0],
    [0, 11, 10], [1, 12, 11], [2, 13, 12], [3, 14, 13], [4, 10, 14],
    [15, 9, 5], [16, 5, 6], [17, 6, 7], [18, 7, 8], [19, 8, 9],
    [10, 16, 19], [11, 17, 15], [12, 18, 16], [13, 19, 17], [14, 15, 18],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roll {
    /// This roll crosses the cell's level edge: up from a cell that points down, down from one that points up.
    Across,
    Left,
    Right,
}

pub const ROLLS: [Roll; 3] = [Roll::Across, Roll::Left, Roll::Right];

/// What one roll does. Edges are counted counter-clockwise from the level one.
#[derive(Clone, Copy, PartialEq)]
pub struct Move {
    pub dx: i64,
    pub dy: i64,
    /// The edge that is crossed, as the old cell numbers it and as the new one does.
    pub leaves_by: u8,
    pub arrives_by: u8,
}

/// The moves in the order of [`ROLLS`], from a cell that points up and from one that points down.
pub const MOVES: [[Move; 3]; 2] =
    [[across(0, -1, 0), across(-1, 0, 2), across(1, 0, 1)], [across(0, 1, 0), across(-1, 0, 1), across(1, 0, 2)]];

/// Two cells give the edge that they share the same number.
const fn across(dx: i64, dy: i64, edge: u8) -> Move {
    Move { dx, dy, leaves_by: edge, arrives_by: edge }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Solid {
    pub x: i64,
    pub y: i64,
    pub face: u8,
    /// Which of the face's three neighbours lies over the level edge.
    pub turn: u8,
}

pub const START: Solid = Solid { x: 0, y: 0, face: 0, turn: 0 };

pub fn points_down(x: i64, y: i64) -> bool {
    (x + y) & 1 == 0
}

impl Solid {
    pub fn cell(self) -> (i64, i64) {
        (self.x, self.y)
    }

    pub fn roll(self, roll: Roll) -> Self {
        self.moved(&NET, MOVES[usize::from(points_down(self.x, self.y))][roll as usize])
    }

    pub fn moved(self, net: &Net, Move { dx, dy, leaves_by, arrives_by }: Move) -> Self {
        let face = net[usize::from(self.face)][usize::from((self.turn + leaves_by) % 3)];
        let [_, second, third] = net[usize::from(face)];
        // The old face is one of the new one's neighbours, and now lies over the edge that was crossed.
        let back = if second == self.face {
            1
        } else if third == self.face {
            2
        } else {
            0
        };
        Self { x: self.x + dx, y: self.y + dy, face, turn: (back + 3 - arrives_by) % 3 }
    }
}

/// Returns the fewest rolls from the origin to a cell, with any face down.
pub fn plain_distance(x: i64, y: i64) -> i64 {
    if x.abs() >= y.abs() {
        return x.abs() + y.abs();
    }
    // Each row takes two rolls. A cell that points up is one roll nearer above the origin, and one further below it.
    let points_up = (x + y) & 1;
    2 * y.abs() - points_up * y.signum()
}

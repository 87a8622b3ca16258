//! One case: the grid, a bit for each open cell.

pub const LONGEST_SIDE: usize = 25;
pub const COLOURS: u8 = 5;

/// Row and column, from the top left.
pub type Cell = (usize, usize);

/// Headings are numbered clockwise, so that adding one is a right turn.
pub type Heading = u8;
pub const NORTH: Heading = 0;
pub const EAST: Heading = 1;
pub const SOUTH: Heading = 2;
pub const WEST: Heading = 3;

/// For each row, a bit for each column.
pub type CellSet = [u32; LONGEST_SIDE];

pub fn contains(set: &CellSet, (row, column): Cell) -> bool {
    set[row] >> column & 1 == 1
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    /// The start and the target are open too.
    pub open: CellSet,
    pub start: Cell,
    pub target: Cell,
}

impl Grid {
    pub fn all_walls(rows: usize, columns: usize) -> Self {
        Self { rows, columns, open: [0; LONGEST_SIDE], start: (0, 0), target: (0, 0) }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        contains(&self.open, cell)
    }

    pub fn set_open(&mut self, (row, column): Cell, open: bool) {
        let others = self.open[row] & !(1 << column);
        self.open[row] = others | (u32::from(open) << column);
    }

    /// Returns the next cell that way, wall or not, unless it is outside the grid.
    pub fn beside(&self, (row, column): Cell, heading: Heading) -> Option<Cell> {
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][usize::from(heading)];
        // A step off the top or the left wraps round to a huge number, which is outside too.
        let row = row.wrapping_add_signed(down);
        let column = column.wrapping_add_signed(right);
        (row < self.rows && column < self.columns).then_some((row, column))
    }

    /// Finds the cells that open cells connect to the start, by sweeping down and up until nothing is added.
    pub fn reachable(&self) -> CellSet {
        let mut reached = [0; LONGEST_SIDE];
        reached[self.start.0] = 1 << self.start.1;
        loop {
            let before = reached;
            for row in (0..self.rows).chain((0..self.rows).rev()) {
                let above = reached[row.saturating_sub(1)];
                let below = reached[(row + 1).min(self.rows - 1)];
                let here = (reached[row] | above | below) & self.open[row];
                // The carry of the sum runs along each stretch of open cells that is touched.
                let along = here.wrapping_add(self.open[row]) ^ self.open[row];
                reached[row] = (here | along | here >> 1) & self.open[row];
            }
            if reached == before {
                return reached;
            }
        }
    }

    pub fn is_solvable(&self) -> bool {
        contains(&self.reachable(), self.target)
    }

    pub fn symbol(&self, cell: Cell) -> char {
        if cell == self.start {
            'S'
        } else if cell == self.target {
            'T'
        } else if self.is_open(cell) {
            '.'
        } else {
            '#'
        }
    }

    /// Writes a line of symbols for each row.
    pub fn picture(&self, symbol: impl Fn(Cell) -> char) -> String {
        let mut picture = String::new();
        for row in 0..self.rows {
            picture.extend((0..self.columns).map(|column| symbol((row, column))));
            picture.push('\n');
        }
        picture
    }
}

//! Reads grids, whatever their blanks and letter case, with or without the closing `0 0`.

use super::grid::{Cell, Grid, LONGEST_SIDE};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, quote};

pub fn read(input: &str, mut each: impl FnMut(Grid)) -> Result<()> {
    let mut lines = text::filled_lines(input);
    while let Some((number, line)) = lines.next() {
        let (rows, columns) = sides(line).map_err(|cause| at(number, cause))?;
        if (rows, columns) == (0, 0) {
            return match lines.next() {
                Some((number, line)) => Err(at(number, msg!("monocycle-after-end", found = quote(line)))),
                None => Ok(()),
            };
        }
        let mut grid = Grid::all_walls(rows, columns);
        let mut marks = Marks::default();
        for row in 0..rows {
            let Some((number, line)) = lines.next().filter(|(_, line)| !starts_next_grid(line)) else {
                return Err(at(number, msg!("monocycle-ends-early", rows = rows, found = row)));
            };
            grid.open[row] = read_row(line, row, columns, &mut marks).map_err(|cause| at(number, cause))?;
        }
        let missing = |symbol: char| at(number, msg!("monocycle-mark-missing", symbol = symbol));
        grid.start = marks.start.ok_or_else(|| missing('S'))?;
        grid.target = marks.target.ok_or_else(|| missing('T'))?;
        each(grid);
    }
    Ok(())
}

#[derive(Default)]
struct Marks {
    start: Option<Cell>,
    target: Option<Cell>,
}

fn at(line: usize, cause: Message) -> Error {
    Error::invalid(cause.with("line", line))
}

fn starts_next_grid(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit()) && sides(line).is_ok()
}

fn sides(line: &str) -> Result<(usize, usize), Message> {
    let mut numbers = line.split_whitespace().map(str::parse::<usize>);
    let allowed = 1..=LONGEST_SIDE;
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(0)), Some(Ok(0)), None) => Ok((0, 0)),
        (Some(Ok(rows)), Some(Ok(columns)), None) if allowed.contains(&rows) && allowed.contains(&columns) => {
            Ok((rows, columns))
        }
        _ => Err(msg!("monocycle-bad-sides", found = quote(line))),
    }
}

/// Returns the row's open cells.
fn read_row(line: &str, row: usize, columns: usize, marks: &mut Marks) -> Result<u32, Message> {
    if let Some(open) = plain_row(line).filter(|_| line.len() == columns) {
        return Ok(open);
    }
    let mut open = 0;
    let mut column = 0;
    for symbol in line.chars() {
        let mark = match symbol {
            '.' | '#' => None,
            'S' | 's' => Some(&mut marks.start),
            'T' | 't' => Some(&mut marks.target),
            _ if symbol.is_whitespace() => continue,
            _ => return Err(msg!("monocycle-bad-symbol", row = row + 1, found = quote(&symbol.to_string()))),
        };
        if let Some(mark) = mark {
            if mark.is_some() {
                return Err(msg!("monocycle-mark-twice", symbol = symbol.to_ascii_uppercase()));
            }
            *mark = Some((row, column));
        }
        // A row that is too long is refused below, and until then must not shift past the word's end.
        open |= u32::from(symbol != '#') << column.min(LONGEST_SIDE);
        column += 1;
    }
    if column != columns {
        return Err(msg!("monocycle-row-length", columns = columns, found = column));
    }
    Ok(open)
}

/// Most rows hold only `.` and `#`. This finds the open cells of such a row, eight at a time.
fn plain_row(line: &str) -> Option<u32> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    /// Multiplying by this gathers the lowest bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut padded = [b'#'; 32];
    padded.get_mut(..line.len())?.copy_from_slice(line.as_bytes());
    let mut open = 0;
    let mut strays = 0;
    for (index, word) in padded.as_chunks::<8>().0.iter().enumerate() {
        // Each byte is now 0 for a wall and `FLIP` for an open cell, or else the row is not plain.
        const FLIP: u64 = (b'#' ^ b'.') as u64;
        let flipped = u64::from_le_bytes(*word) ^ (EACH_BYTE * u64::from(b'#'));
        let is_open = flipped & EACH_BYTE;
        strays |= flipped ^ (is_open * FLIP);
        let eight_cells = (is_open.wrapping_mul(GATHER) >> 56) as u32;
        open |= eight_cells << (8 * index);
    }
    (strays == 0).then_some(open)
}

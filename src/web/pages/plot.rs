//! Lines that step through time, laid out for the SVG in `scores.html`. Only numbers go into the SVG itself.

use std::fmt::Write;

use crate::app::hand_ins::points::ObjectiveProgress;
use crate::app::standings::{self, Standings};
use crate::foundation::points::Points;
use crate::foundation::time::{Moment, duration_text};
use crate::web::board::Names;

/// The SVG's `viewBox` is this wide and high.
const SIZE: f64 = 1000.0;
/// The last step is drawn this far from the left, so that the line it leads to can be seen.
const LAST_STEP: f64 = 950.0;
const LEADERS: usize = 5;

pub struct Plot {
    pub lines: Vec<Line>,
    pub lowest: f64,
    pub highest: f64,
    pub start: Moment,
    pub end: Moment,
    /// Its moments count from each contestant's own start, so they are no times of day.
    pub is_elapsed: bool,
}

pub struct Line {
    /// Whose it is. The only line of a plot has no label.
    pub label: Option<String>,
    /// For the `d` of a `<path>`.
    pub path: String,
}

struct Series {
    label: Option<String>,
    /// Each value holds from its moment until the next.
    steps: Vec<(Moment, f64)>,
}

impl Plot {
    /// One valid answer is no growth yet.
    pub fn of_growth(progress: &ObjectiveProgress) -> Option<Self> {
        Self::new(vec![Series { label: None, steps: progress.growth.clone() }])
    }

    /// It ends at the last gain that the standings show, so it tells nothing that they hide.
    pub fn of_leaders(standings: &Standings, names: Names) -> Option<Self> {
        let mut series = Vec::new();
        for standings::Line { entrant, row, .. } in
            standings.lines().take(LEADERS).filter(|line| !line.row.points.is_zero())
        {
            let mut gains: Vec<_> = row.cells.iter().flat_map(|cell| cell.gains.iter().copied()).collect();
            gains.sort();
            let mut steps = vec![(standings.rules.start, 0.0)];
            let mut total = Points::default();
            for (at, gain) in gains {
                total = [total, gain].into_iter().sum();
                // The table beside the plot shows three decimals.
                steps.push((at, (total.as_number() * 1e3).round() / 1e3));
            }
            let label = names
                .label(entrant)
                .map_or_else(|| row.rank.map_or("–".to_owned(), |rank| format!("#{rank}")), str::to_owned);
            series.push(Series { label: Some(label), steps });
        }
        Some(Self { is_elapsed: standings.rules.window_ms.is_some(), ..Self::new(series)? })
    }

    /// To the whole second.
    pub fn length(&self) -> String {
        duration_text((self.end.0 - self.start.0) / 1000 * 1000)
    }

    /// There is no plot of a value that never changed.
    fn new(series: Vec<Series>) -> Option<Self> {
        let steps = || series.iter().flat_map(|one| &one.steps);
        let mut plot = Self {
            lines: Vec::new(),
            lowest: steps().map(|step| step.1).reduce(f64::min)?,
            highest: steps().map(|step| step.1).reduce(f64::max)?,
            start: steps().map(|step| step.0).min()?,
            end: steps().map(|step| step.0).max()?,
            is_elapsed: false,
        };
        if plot.lowest == plot.highest {
            return None;
        }
        plot.lines = series.into_iter().map(|one| Line { path: plot.path(&one.steps), label: one.label }).collect();
        Some(plot)
    }

    fn path(&self, steps: &[(Moment, f64)]) -> String {
        let duration = (self.end.0 - self.start.0).max(1) as f64;
        let mut path = String::new();
        for &(at, value) in steps {
            let x = (at.0 - self.start.0) as f64 / duration * LAST_STEP;
            let y = (self.highest - value) / (self.highest - self.lowest) * SIZE;
            let written = if path.is_empty() { write!(path, "M{x:.0} {y:.0}") } else { write!(path, "H{x:.0}V{y:.0}") };
            written.expect("a string takes any text");
        }
        format!("{path}H{SIZE}")
    }
}

/// A number as pages show it, without the last digits that adding floats leaves behind.
pub fn brief(number: &f64) -> String {
    let rounded = format!("{number:.6}");
    rounded.trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plot(steps: &[(i64, f64)]) -> Option<Plot> {
        Plot::new(vec![Series { label: None, steps: steps.iter().map(|&(at, value)| (Moment(at), value)).collect() }])
    }

    #[test]
    fn a_line_steps_from_corner_to_corner() {
        let falling = plot(&[(100, 30.0), (150, 20.0), (200, 10.0)]).unwrap();
        assert_eq!(falling.lines[0].path, "M0 0H475V500H950V1000H1000");
        assert_eq!(plot(&[(5, 1.0), (5, 2.0)]).unwrap().lines[0].path, "M0 1000H0V0H1000");
        assert!(plot(&[(100, 30.0)]).is_none());
        assert!(plot(&[]).is_none());
    }
}

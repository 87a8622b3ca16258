//! Points, counted in millionths so that sums are exact.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize, Serializer};

const SCALE: i64 = 1_000_000;
const MOST: f64 = 1e6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, utoipa::ToSchema)]
#[serde(try_from = "f64")]
#[schema(value_type = f64)]
pub struct Points(i64);

impl Points {
    /// Divides into `count` shares that add up exactly, and returns the one at `index`.
    pub fn share(self, index: usize, count: usize) -> Self {
        let count = count as i64;
        let even_share = self.0 / count;
        let left_over = self.0 % count;
        let gets_one_more = (index as i64) < left_over;
        Self(even_share + i64::from(gets_one_more))
    }

    /// A fraction below 1 never rounds up to the whole, so that only the best answer has full points.
    pub fn times(self, fraction: f64) -> Self {
        if fraction >= 1.0 || self.is_zero() {
            return self;
        }
        let rounded = (self.0 as f64 * fraction).round() as i64;
        Self(rounded.min(self.0 - 1))
    }

    /// The whole part is scaled as an integer, since a float has too few digits for a large number of millionths.
    pub fn nearest(number: f64) -> Self {
        let whole = (number.trunc() as i64).saturating_mul(SCALE);
        let millionths = (number.fract() * SCALE as f64).round() as i64;
        Self(whole.saturating_add(millionths))
    }

    pub fn as_number(self) -> f64 {
        self.0 as f64 / SCALE as f64
    }

    pub fn is_zero(self) -> bool {
        self.0 == 0
    }

    pub fn millionths(self) -> i64 {
        self.0
    }
}

/// The integer counts millionths, as the store keeps them.
impl From<i64> for Points {
    fn from(millionths: i64) -> Self {
        Self(millionths)
    }
}

impl TryFrom<f64> for Points {
    type Error = String;

    fn try_from(points: f64) -> Result<Self, String> {
        if (0.0..=MOST).contains(&points) {
            Ok(Self((points * SCALE as f64).round() as i64))
        } else {
            Err(format!("points must be from 0 to {MOST}, not {points}"))
        }
    }
}

impl std::str::FromStr for Points {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        match typed.trim().parse::<f64>() {
            Ok(points) => points.try_into(),
            Err(_) => Err(format!("points are a number such as 20 or 12.5, not {typed:?}")),
        }
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self(points.map(Self::millionths).fold(0, i64::saturating_add))
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 % SCALE == 0 {
            return (self.0 / SCALE).fmt(f);
        }
        let rounded = format!("{:.3}", self.as_number());
        f.pad(rounded.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % SCALE == 0 {
            serializer.serialize_i64(self.0 / SCALE)
        } else {
            serializer.serialize_f64(self.as_number())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_add_up_exactly() {
        let whole: Points = "100".parse().unwrap();
        for count in [1, 3, 7, 174] {
            assert_eq!((0..count).map(|index| whole.share(index, count)).sum::<Points>(), whole);
        }
    }

    #[test]
    fn points_are_read_within_bounds_and_shown_briefly() {
        let table = [
            (" 20 ", Some("20")),
            ("12.50", Some("12.5")),
            ("33.333333", Some("33.333")),
            ("-1", None),
            ("1e7", None),
            ("NaN", None),
            ("many", None),
        ];
        for (typed, shown) in table {
            assert_eq!(typed.parse::<Points>().ok().map(|points| points.to_string()).as_deref(), shown, "{typed}");
        }
    }
}

//! The one source of the time.

use std::path::PathBuf;

use jiff::Timestamp;

use crate::foundation::time::Moment;

/// The system's clock, unless a test names a file that holds the time in `OUTJUDGE_TEST_CLOCK`.
#[derive(Clone)]
pub struct Clock(Option<PathBuf>);

impl Clock {
    pub(in crate::app) fn from_environment() -> Self {
        Self(std::env::var_os("OUTJUDGE_TEST_CLOCK").map(PathBuf::from))
    }

    #[expect(clippy::disallowed_methods, reason = "this is the clock")]
    pub fn now(&self) -> Moment {
        let set = self.0.as_ref().and_then(|file| std::fs::read_to_string(file).ok()?.parse().ok());
        set.unwrap_or_else(Timestamp::now).into()
    }
}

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
        self.test_time().unwrap_or_else(Timestamp::now).into()
    }

    fn test_time(&self) -> Option<Timestamp> {
        let file = self.0.as_ref()?;
        let text = std::fs::read_to_string(file).ok()?;
        text.parse().ok()
    }
}

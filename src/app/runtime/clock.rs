//! The one source of the time.

use std::path::PathBuf;

use jiff::Timestamp;

use crate::foundation::error::{Error, Result};
use crate::foundation::time::Moment;

/// The system's clock, unless a test names a file in `OUTJUDGE_TEST_CLOCK` and that file exists. It then holds the time.
#[derive(Clone)]
pub struct Clock(Option<PathBuf>);

impl Clock {
    pub(in crate::app) fn from_environment() -> Self {
        Self(std::env::var_os("OUTJUDGE_TEST_CLOCK").filter(|file| !file.is_empty()).map(PathBuf::from))
    }

    #[expect(clippy::disallowed_methods, reason = "this is the clock")]
    pub fn now(&self) -> Moment {
        self.test_time().ok().flatten().unwrap_or_else(Timestamp::now).into()
    }

    pub fn is_for_tests(&self) -> bool {
        self.0.is_some()
    }

    /// Each command and request begins with this, so that none runs on the real time by mistake.
    pub(in crate::app) fn check(&self) -> Result<()> {
        self.test_time().map(drop)
    }

    fn test_time(&self) -> Result<Option<Timestamp>> {
        let Some(file) = self.0.as_ref().filter(|file| file.exists()) else {
            return Ok(None);
        };
        let time = std::fs::read_to_string(file).ok().and_then(|text| text.trim().parse().ok());
        let advice =
            || format!("OUTJUDGE_TEST_CLOCK names {}, which holds no time like 2027-01-09T10:00:00Z", file.display());
        time.map(Some).ok_or_else(|| Error::internal(advice()))
    }
}

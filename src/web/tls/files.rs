//! A school's own certificate, in files that something else renews.

use std::path::{Path, PathBuf};

use super::certificate::Certificate;
use super::{BETWEEN_LOOKS, Tls};
use crate::foundation::error::{Error, Result};
use crate::foundation::text;
use crate::store::certificates::ChainAndKey;

#[derive(Debug)]
pub struct Files {
    pub chain: PathBuf,
    pub key: PathBuf,
}

impl Files {
    pub(super) fn certificate(&self) -> Result<Certificate> {
        let place = format!("--tls-cert {} --tls-key {}", self.chain.display(), self.key.display());
        Certificate::read(&self.read()?).map_err(|error| error.at(place))
    }

    /// Never returns. Contents are compared, since a renewal may swap a link or keep a file's time.
    pub(super) async fn follow(&self, tls: &Tls) {
        let mut seen = self.read().ok();
        loop {
            tokio::time::sleep(BETWEEN_LOOKS).await;
            let present = self.read().ok();
            if present != seen {
                tls.take_up(self.certificate());
                seen = present;
            }
        }
    }

    fn read(&self) -> Result<ChainAndKey> {
        let read = |path: &Path| match std::fs::read(path) {
            Ok(bytes) => Ok(text::decode(&bytes).into_owned()),
            Err(error) => Err(Error::from(error).at(path.display())),
        };
        Ok(ChainAndKey { chain: read(&self.chain)?, key: read(&self.key)? })
    }
}

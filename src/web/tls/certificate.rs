//! A certificate that is ready to be served, and when to worry about it.

use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;

use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::time::{DAY, Moment};
use crate::store::certificates::ChainAndKey;

const WARNING_MS: i64 = 14 * DAY;

#[derive(Debug)]
pub struct Certificate {
    pub key: Arc<CertifiedKey>,
    pub ends_at: Moment,
    life_ms: i64,
}

impl Certificate {
    pub fn read(pair: &ChainAndKey) -> Result<Self> {
        let unreadable = || Error::invalid(msg!("certificate-unreadable"));
        let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(pair.chain.as_bytes()).collect();
        let chain = chain.map_err(|_| unreadable())?;
        let (_, own) =
            x509_parser::parse_x509_certificate(chain.first().ok_or_else(unreadable)?).map_err(|_| unreadable())?;
        let starts_at = Moment(own.validity().not_before.timestamp() * 1000);
        let ends_at = Moment(own.validity().not_after.timestamp() * 1000);

        let key =
            PrivateKeyDer::from_pem_slice(pair.key.as_bytes()).map_err(|_| Error::invalid(msg!("key-unreadable")))?;
        let key = CertifiedKey::new(chain, signing_key(&key)?);
        key.keys_match().map_err(|_| Error::invalid(msg!("key-of-another")))?;
        Ok(Self { key: Arc::new(key), ends_at, life_ms: ends_at.0 - starts_at.0 })
    }

    /// Let's Encrypt advises renewing when a third of the life is left.
    pub fn is_due(&self, now: Moment) -> bool {
        now + self.life_ms / 3 >= self.ends_at
    }

    /// One that is renewed when it is due never gets so near, however short its life.
    pub fn is_near_its_end(&self, now: Moment) -> bool {
        now + WARNING_MS.min(self.life_ms / 4) >= self.ends_at
    }
}

pub fn signing_key(key: &PrivateKeyDer<'_>) -> Result<Arc<dyn rustls::sign::SigningKey>> {
    rustls::crypto::ring::sign::any_supported_type(key).map_err(|_| Error::invalid(msg!("key-unsupported")))
}

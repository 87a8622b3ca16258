//! HTTPS: the certificate that is served, and where the next one comes from.

mod authority;
mod certificate;
mod files;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustls::ServerConfig;
use rustls::crypto::CryptoProvider;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio_rustls::TlsAcceptor;

pub use self::authority::Authority;
use self::certificate::Certificate;
pub use self::files::Files;
use crate::app::App;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::time::Moment;

/// An authority asks for this protocol when it checks that the name is ours (RFC 8737).
const CHALLENGE_PROTOCOL: &[u8] = b"acme-tls/1";
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub enum Source {
    Files(Files),
    Authority(Authority),
}

#[derive(Debug)]
pub struct Tls {
    source: Source,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    certificate: Option<Certificate>,
    /// What an authority is shown while it checks.
    challenge: Option<Arc<CertifiedKey>>,
    /// Why the last try at a new certificate failed.
    fault: Option<Message>,
}

/// Sets the cryptography that all of this process's TLS uses, and returns it.
pub fn install_provider() -> Arc<CryptoProvider> {
    #[expect(deprecated, reason = "it lacks only post-quantum key exchange, and is far less to build")]
    let provider = rustls::crypto::ring::default_provider();
    provider.clone().install_default().ok();
    Arc::new(provider)
}

impl Tls {
    /// Files that cannot be served fail the start.
    pub async fn new(app: &App, source: Source) -> Result<Arc<Self>> {
        // The client that talks to an authority takes the one that is installed.
        install_provider();
        let certificate = match &source {
            Source::Files(files) => Some(files.certificate()?),
            Source::Authority(authority) => authority.kept_certificate(app).await?,
        };
        Ok(Arc::new(Self { source, state: Mutex::new(State { certificate, ..State::default() }) }))
    }

    pub(super) fn acceptor(self: &Arc<Self>) -> TlsAcceptor {
        let provider = install_provider();
        let versions = ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
        let config = versions.expect("ring has them").with_no_client_auth();
        let mut config = config.with_cert_resolver(self.clone());
        config.alpn_protocols = vec![b"http/1.1".into(), CHALLENGE_PROTOCOL.into()];
        Arc::new(config).into()
    }

    /// Never returns.
    pub(super) async fn keep_current(&self, app: &App) {
        match &self.source {
            Source::Files(files) => files.follow(self).await,
            Source::Authority(authority) => authority.keep_renewing(app, self).await,
        }
    }

    pub fn ends_at(&self) -> Option<Moment> {
        self.state().certificate.as_ref().map(|certificate| certificate.ends_at)
    }

    pub fn renews_itself(&self) -> bool {
        matches!(self.source, Source::Authority(_))
    }

    /// What an admin should see to soon.
    pub fn warnings(&self, now: Moment) -> Vec<Message> {
        let state = self.state();
        let ending = state.certificate.as_ref().filter(|certificate| certificate.is_near_its_end(now));
        let ending = ending.map(|&Certificate { ends_at, .. }| {
            if now < ends_at {
                msg!("certificate-ending", end = ends_at)
            } else {
                msg!("certificate-ended", end = ends_at)
            }
        });
        ending.into_iter().chain(state.fault.clone()).collect()
    }

    /// After a failure, the certificate that is in use stays.
    fn take_up(&self, outcome: Result<Certificate>) {
        let mut state = self.state();
        match outcome {
            Ok(certificate) => {
                tracing::info!(ends_at = %certificate.ends_at, "serving a new certificate");
                *state = State { certificate: Some(certificate), ..State::default() };
            }
            Err(Error { message, .. }) => {
                let fault = msg!("certificate-failed").with_message("cause", message);
                tracing::error!("{}", fault.to_string().replace(char::is_control, " "));
                state.fault = Some(fault);
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ResolvesServerCert for Tls {
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let state = self.state();
        if hello.alpn().into_iter().flatten().any(|protocol| protocol == CHALLENGE_PROTOCOL) {
            return state.challenge.clone();
        }
        state.certificate.as_ref().map(|certificate| Arc::clone(&certificate.key))
    }
}

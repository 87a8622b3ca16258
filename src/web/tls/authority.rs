//! Gets and renews a certificate by ACME. The authority checks the name on the port that serves the site, so no other
//! need be open.

use std::sync::Arc;
use std::time::Duration;

use instant_acme::{
    Account, AuthorizationStatus, ChallengeType, Identifier, NewAccount, NewOrder, Order, OrderStatus, Problem,
    RetryPolicy,
};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::sign::CertifiedKey;

use super::certificate::{Certificate, signing_key};
use super::{BETWEEN_LOOKS, Tls};
use crate::app::App;
use crate::app::site::certificates;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::message::msg;
use crate::store::certificates::ChainAndKey;

/// Let's Encrypt allows five failed checks an hour, so the pause doubles from this.
const FIRST_PAUSE: Duration = Duration::from_secs(2 * 60);
const LONGEST_PAUSE: Duration = Duration::from_secs(60 * 60);
/// It also allows five certificates a week for a name, and a wrong clock must not spend them in a moment.
const PAUSE_AFTER_SUCCESS: Duration = Duration::from_secs(36 * 60 * 60);
const LONGEST_TRY: Duration = Duration::from_secs(3 * 60);
const POLLING: RetryPolicy = RetryPolicy::new().timeout(Duration::from_secs(90));

#[derive(Debug)]
pub struct Authority {
    pub directory: String,
    pub domain: String,
}

impl Authority {
    pub(super) async fn kept_certificate(&self, app: &App) -> Result<Option<Certificate>> {
        let kept = certificates::find(app, &self.directory, &self.domain).await?;
        Ok(kept.and_then(|pair| Certificate::read(&pair).ok()))
    }

    /// Never returns.
    pub(super) async fn keep_renewing(&self, app: &App, tls: &Tls) {
        let mut pause = FIRST_PAUSE;
        loop {
            while tls.state().certificate.as_ref().is_some_and(|certificate| !certificate.is_due(app.clock.now())) {
                tokio::time::sleep(BETWEEN_LOOKS).await;
            }
            tracing::info!(domain = self.domain, authority = self.directory, "asking for a certificate");
            let outcome = tokio::time::timeout(LONGEST_TRY, self.get(app, tls)).await;
            let outcome = outcome.unwrap_or_else(|_| Err(self.explain(instant_acme::Error::Timeout(None))));
            let has_failed = outcome.is_err();
            tls.take_up(outcome);
            tokio::time::sleep(if has_failed { pause } else { PAUSE_AFTER_SUCCESS }).await;
            pause = if has_failed { LONGEST_PAUSE.min(2 * pause) } else { FIRST_PAUSE };
        }
    }

    async fn get(&self, app: &App, tls: &Tls) -> Result<Certificate> {
        let mut order = self.new_order(app).await?;
        self.answer_challenge(&mut order, tls).await?;
        let pair = collect(&mut order).await.map_err(|error| self.explain(error))?;
        // On a full disk the site is better off with a certificate that lasts until the next start.
        if let Err(error) = certificates::keep(app, &self.directory, &self.domain, &pair).await {
            tracing::error!(%error, "cannot store the certificate");
        }
        Certificate::read(&pair)
    }

    async fn new_order(&self, app: &App) -> Result<Order> {
        let names = [Identifier::Dns(self.domain.clone())];
        let wanted = NewOrder::new(&names);
        let explain = |error| self.explain(error);
        if let Some(kept) = certificates::account(app, &self.directory).await? {
            let credentials = serde_json::from_str(&kept).map_err(Error::internal)?;
            let account = Account::builder().map_err(explain)?.from_credentials(credentials).await.map_err(explain)?;
            match account.new_order(&wanted).await {
                // An account that the authority has forgotten or closed is made anew.
                Err(instant_acme::Error::Api(problem))
                    if matches!(kind_of(&problem), "accountDoesNotExist" | "unauthorized") => {}
                order => return order.map_err(explain),
            }
        }
        let new = NewAccount { contact: &[], terms_of_service_agreed: true, only_return_existing: false };
        let made = Account::builder().map_err(explain)?.create(&new, self.directory.clone(), None).await;
        let (account, credentials) = made.map_err(explain)?;
        let credentials = serde_json::to_string(&credentials).map_err(Error::internal)?;
        certificates::keep_account(app, &self.directory, &credentials).await?;
        account.new_order(&wanted).await.map_err(explain)
    }

    async fn answer_challenge(&self, order: &mut Order, tls: &Tls) -> Result<()> {
        let explain = |error| self.explain(error);
        let mut authorizations = order.authorizations();
        let Some(authorization) = authorizations.next().await else { return Ok(()) };
        let mut authorization = authorization.map_err(explain)?;
        if authorization.status != AuthorizationStatus::Pending {
            return Ok(());
        }
        let unsupported = || explain(instant_acme::Error::Unsupported("the challenge tls-alpn-01"));
        let mut challenge = authorization.challenge(ChallengeType::TlsAlpn01).ok_or_else(unsupported)?;
        tls.state().challenge = Some(self.proof(challenge.key_authorization().digest().as_ref())?);
        challenge.set_ready().await.map_err(explain)
    }

    /// A certificate that is signed by itself, and carries the digest that the authority looks for.
    fn proof(&self, digest: &[u8]) -> Result<Arc<CertifiedKey>> {
        let mut contents = rcgen::CertificateParams::new([self.domain.clone()]).map_err(Error::internal)?;
        contents.custom_extensions.push(rcgen::CustomExtension::new_acme_identifier(digest));
        let key = rcgen::KeyPair::generate().map_err(Error::internal)?;
        let proof = contents.self_signed(&key).map_err(Error::internal)?;
        let key = signing_key(&PrivatePkcs8KeyDer::from(key.serialize_der()).into())?;
        Ok(Arc::new(CertifiedKey::new(vec![proof.into()], key)))
    }

    /// Says what to check, and then what the authority or the network has said.
    fn explain(&self, error: instant_acme::Error) -> Error {
        let (advice, words) = match &error {
            instant_acme::Error::Api(problem) => {
                let advice = match kind_of(problem) {
                    "dns" | "rejectedIdentifier" | "caa" | "malformed" => msg!("authority-name"),
                    "connection" | "tls" | "unauthorized" | "incorrectResponse" => msg!("authority-port"),
                    "rateLimited" => msg!("authority-too-often"),
                    _ => msg!("authority-refused"),
                };
                (advice, problem.detail.clone().unwrap_or_else(|| problem.to_string()))
            }
            instant_acme::Error::Unsupported(_) => (msg!("authority-refused"), error.to_string()),
            _ => {
                let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
                let deepest = causes.last().map(ToString::to_string).unwrap_or_default();
                (msg!("authority-unreachable", directory = self.directory), deepest)
            }
        };
        let advice = advice.with("domain", &self.domain);
        Error::new(Kind::Unavailable, msg!("authority-fault", cause = words).with_message("advice", advice))
    }
}

/// Waits for the check, and then for the certificate.
async fn collect(order: &mut Order) -> Result<ChainAndKey, instant_acme::Error> {
    let status = order.poll_ready(&POLLING).await;
    if !matches!(status, Ok(OrderStatus::Ready)) {
        // Some authorities say why only with the challenge that failed.
        if let Some(mut authorization) = order.authorizations().next().await.transpose()? {
            let challenges = &authorization.refresh().await?.challenges;
            challenges.iter().find_map(|challenge| challenge.error.clone()).map_or(Ok(()), Err)?;
        }
        status?;
    }
    let key = order.finalize().await?;
    Ok(ChainAndKey { chain: order.poll_certificate(&POLLING).await?, key })
}

/// The last part of a type such as `urn:ietf:params:acme:error:dns`.
fn kind_of(problem: &Problem) -> &str {
    problem.r#type.as_deref().and_then(|urn| urn.rsplit(':').next()).unwrap_or_default()
}

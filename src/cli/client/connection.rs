//! Requests to a judge, sent again until it answers.
//!
//! That is safe because the API makes it so: asking for an input again leads to the attempt that is open, and the same
//! bytes again get their first report.

use std::cell::Cell;
use std::time::{Duration, Instant};

use reqwest::header::{ACCEPT_LANGUAGE, HeaderName, LOCATION, RETRY_AFTER};
use reqwest::{Method, RequestBuilder};
use serde::de::DeserializeOwned;

use super::account::Account;
use super::replies::{Cause, Refusal};
use crate::cli::files::note;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::language::Language;
use crate::foundation::time::duration_text;
use crate::web::tls;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// It also covers sending the largest upload over a slow line.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(300);
/// A judge that is down or overloaded is tried for so long, which outlasts a restart.
const PATIENCE: Duration = Duration::from_secs(600);
/// A problem's generator that has failed for so long is most likely broken, and the other tests should not wait for it.
const PATIENCE_WITH_A_GENERATOR: Duration = Duration::from_secs(12);
/// The kind of every error by which the judge turns one request down, and may still take others.
pub const REFUSED: Kind = Kind::Conflict;
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(8);

pub struct Connection {
    pub account: Account,
    /// When the contest ends. No cooldown is waited out beyond it.
    pub deadline: Option<Instant>,
    http: reqwest::Client,
    language: Language,
    /// Until the judge has answered once, a failure to connect most likely means a wrong address.
    has_answered: Cell<bool>,
}

/// Why a request led to nothing.
enum Setback {
    Final(Error),
    /// The judge names the wait, as it does for a cooldown.
    TooSoon(Error, Duration),
    /// It may pass, and the judge may say when.
    Outage(Error, Option<Duration>),
}

impl Connection {
    pub fn new(account: Account, language: Language) -> Result<Self> {
        tls::install_provider();
        let mut builder = reqwest::Client::builder()
            .user_agent(concat!("outjudge/", env!("CARGO_PKG_VERSION")))
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(SILENCE_TIMEOUT);
        if !account.url.is_encrypted() {
            // A proxy would see the token, and a machine without root certificates has no need of any here.
            builder = builder.no_proxy().tls_certs_only([]);
        }
        let http = builder.build().map_err(|cause| Error::invalid(root_cause(&cause)).at("cannot use HTTPS"))?;
        Ok(Self { account, deadline: None, http, language, has_answered: Cell::new(false) })
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.parse(&self.download(path).await?)
    }

    pub async fn download(&self, path: &str) -> Result<Vec<u8>> {
        self.insist(Method::GET, path, |request| request).await
    }

    /// `fill` adds the body, anew for each try.
    pub async fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        fill: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<T> {
        self.parse(&self.insist(Method::POST, path, fill).await?)
    }

    /// For someone who sits at the prompt, and would rather hear of a failure than wait.
    pub async fn once(
        &self,
        method: Method,
        path: &str,
        fill: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<Vec<u8>> {
        let sent = self.send(fill(self.request(method, path)?)).await;
        sent.map_err(|(Setback::Final(error) | Setback::TooSoon(error, _) | Setback::Outage(error, _))| error)
    }

    pub fn parse<T: DeserializeOwned>(&self, body: &[u8]) -> Result<T> {
        let url = &self.account.url;
        let foreign = |cause| format!("{url} is no outjudge site, or one that needs a newer client ({cause})");
        serde_json::from_slice(body).map_err(|cause| Error::internal(foreign(cause)))
    }

    async fn insist(
        &self,
        method: Method,
        path: &str,
        fill: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<Vec<u8>> {
        let mut outage_began = None;
        let mut backoff = FIRST_PAUSE;
        loop {
            let (error, pause) = match self.send(fill(self.request(method.clone(), path)?)).await {
                Ok(body) => return Ok(body),
                Err(Setback::Final(error)) => return Err(error),
                Err(Setback::TooSoon(error, pause)) => {
                    if self.deadline.is_some_and(|deadline| deadline < Instant::now() + pause) {
                        return Err(error);
                    }
                    (error, pause)
                }
                Err(Setback::Outage(error, pause)) => {
                    let patience = if error.kind == REFUSED { PATIENCE_WITH_A_GENERATOR } else { PATIENCE };
                    if outage_began.get_or_insert_with(Instant::now).elapsed() > patience {
                        return Err(error);
                    }
                    (error, pause.unwrap_or(backoff))
                }
            };
            note(format!("{error}\ntrying again in {}", duration_text(pause.as_millis() as i64)));
            tokio::time::sleep(pause).await;
            backoff = LONGEST_PAUSE.min(backoff * 2);
        }
    }

    fn request(&self, method: Method, path: &str) -> Result<RequestBuilder> {
        let request = self.http.request(method, self.account.url.join(path)?);
        let request = request.header(ACCEPT_LANGUAGE, self.language.tag());
        Ok(match &self.account.token {
            Some(token) => request.bearer_auth(token),
            None => request,
        })
    }

    async fn send(&self, request: RequestBuilder) -> Result<Vec<u8>, Setback> {
        let response = request.send().await.map_err(|cause| self.unreachable(&cause))?;
        self.has_answered.set(true);
        let status = response.status();
        let header = |name: HeaderName| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
        let retry_after = header(RETRY_AFTER).and_then(|seconds| seconds.parse::<u32>().ok());
        let retry_after = retry_after.map(|seconds| FIRST_PAUSE.max(Duration::from_secs(seconds.into())));
        if let Some(elsewhere) = header(LOCATION).filter(|_| status.is_redirection()) {
            let advice =
                format!("{} leads on to {elsewhere}. If you trust that address, log in there", self.account.url);
            return Err(Setback::Final(Error::internal(advice)));
        }
        let body = response.bytes().await.map_err(|cause| self.unreachable(&cause))?;
        if status.is_success() {
            return Ok(body.into());
        }
        let unexplained = |_| Cause { code: String::new(), message: format!("{} answers {status}", self.account.url) };
        let cause = serde_json::from_slice(&body).map_or_else(unexplained, |refusal: Refusal| refusal.error);
        let error = |kind| Error::new(kind, cause.message);
        Err(match (status.as_u16(), retry_after) {
            (429, Some(pause)) => Setback::TooSoon(error(REFUSED), pause),
            (503, _) if cause.code == "judge_failed" => Setback::Outage(error(REFUSED), retry_after),
            (429 | 502..=504, _) => Setback::Outage(error(Kind::Unavailable), retry_after),
            (401, _) => Setback::Final(error(Kind::NotLoggedIn)),
            (500.., _) => Setback::Final(error(Kind::Internal)),
            _ => Setback::Final(error(REFUSED)),
        })
    }

    fn unreachable(&self, cause: &reqwest::Error) -> Setback {
        let error = Error::new(Kind::Unavailable, format!("cannot reach {}: {}", self.account.url, root_cause(cause)));
        let is_hopeless = cause.is_builder() || (cause.is_connect() && !self.has_answered.get());
        if is_hopeless { Setback::Final(error) } else { Setback::Outage(error, None) }
    }
}

/// reqwest's own words say only that a request failed.
fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

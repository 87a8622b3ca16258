//! What handlers and templates know about a request.

use std::fmt;
use std::net::IpAddr;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};

use crate::app::actor::Actor;
use crate::foundation::error::Error;
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};

#[derive(Clone)]
pub struct Viewer {
    pub actor: Actor,
    /// The secret in the session cookie, good or not.
    pub session: Option<String>,
    pub has_dead_session: bool,
    /// The request is not a mere GET or HEAD.
    pub changes_things: bool,
    pub language: Language,
    pub address: IpAddr,
    /// As the visitor reached us, for commands that they can copy.
    pub origin: String,
    /// The path and query to come back to, less the choice of language. After a form, its own page.
    pub url: String,
    pub wants_json: bool,
    pub is_browser: bool,
}

/// A message that a template can add arguments to, and print.
pub struct Phrase(Message, Language);

impl Phrase {
    pub fn with(self, name: &'static str, value: impl fmt::Display) -> Self {
        Self(self.0.with(name, value), self.1)
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.say(self.1))
    }
}

impl Viewer {
    pub fn t(&self, id: &'static str) -> Phrase {
        Phrase(Message::new(id), self.language)
    }

    pub fn say(&self, message: &Message) -> String {
        message.say(self.language)
    }

    /// In words, to the second.
    pub fn duration(&self, milliseconds: i64) -> String {
        let seconds = (milliseconds + 999) / 1000;
        let parts = [
            (msg!("hours"), seconds / 3600),
            (msg!("duration-minutes"), seconds / 60 % 60),
            (msg!("seconds"), seconds % 60),
        ];
        parts
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .map(|(unit, count)| self.say(&unit.with("count", count)))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// This page's address with one query parameter set.
    pub fn url_with(&self, name: &str, value: impl fmt::Display) -> String {
        let (path, query) = self.url.split_once('?').unwrap_or((&self.url, ""));
        let others = form_urlencoded::parse(query.as_bytes()).filter(|(other, _)| other != name);
        format!(
            "{path}?{}",
            form_urlencoded::Serializer::new(String::new())
                .extend_pairs(others)
                .append_pair(name, &value.to_string())
                .finish()
        )
    }

    /// The login page, which then leads back here.
    pub fn login_url(&self) -> String {
        let next: String = form_urlencoded::byte_serialize(self.url.as_bytes()).collect();
        format!("/login?next={next}{}", if self.changes_things { "&lost=true" } else { "" })
    }

    /// For the address of a form that strangers may send too, so that it stays this account's.
    pub fn owner_query(&self) -> String {
        self.actor.user_id().map(|id| format!("?as={id}")).unwrap_or_default()
    }
}

impl<S: Sync> FromRequestParts<S> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Error> {
        parts.extensions.remove().ok_or_else(|| Error::internal("the request was not attended"))
    }
}

pub fn header_text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

/// `path` if it is one on this server, so that a link or redirect to it cannot name another host.
pub fn local_path(path: &str) -> &str {
    let is_local = path.starts_with('/')
        && !path[1..].starts_with(['/', '\\'])
        && path.bytes().all(|byte| byte.is_ascii_graphic());
    if is_local { path } else { "/" }
}

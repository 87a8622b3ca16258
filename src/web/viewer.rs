//! Who is asking, from which page and in which language. Handlers and templates call it `v`.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{Extensions, HeaderMap, header};

use super::forms::{Flash, FormKey, FormView, JobLink, RESULT_PARAMETER};
use super::url::{path_of, with_parameter, without_parameter};
use crate::app::access::Actor;
use crate::app::accounts::sessions::Caller;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::UserId;
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::titles::Titles;

#[derive(Clone)]
pub struct Viewer {
    pub actor: Actor,
    /// The secret in the session cookie, whether or not it is still good.
    pub session: Option<String>,
    /// The secret in the device cookie.
    pub device: Option<String>,
    /// The request is not a mere GET or HEAD.
    pub changes_things: bool,
    pub language: Language,
    pub address: IpAddr,
    /// The scheme and host by which the viewer reached us, for commands that they can copy.
    pub origin: String,
    /// The page's path and query, without the choice of language. For a form it is the page that the form was on.
    pub url: String,
    pub wants_json: bool,
    pub is_browser: bool,
    /// An open page asks by itself, whether or not anyone sits at it.
    pub is_refresh: bool,
    /// A form from one of our pages has a key, and a script's request has none.
    pub form_key: Option<FormKey>,
    pub flash: Flash,
    pub unseen_jobs: Vec<JobLink>,
    /// The accounts that have been erased, for staff and teachers, whose results may name them.
    pub erased: Arc<[UserId]>,
    /// Empty for the API, whose messages have slugs.
    pub titles: Arc<Titles>,
    /// The site may run on false time, which staff are warned of.
    pub has_test_clock: bool,
    /// Where the server listens.
    pub listening: SocketAddr,
}

/// A message that a template can add arguments to, and print.
pub struct Phrase<'a> {
    message: Message,
    viewer: &'a Viewer,
}

impl Phrase<'_> {
    pub fn with(self, name: &'static str, value: impl fmt::Display) -> Self {
        Self { message: self.message.with(name, value), ..self }
    }
}

impl fmt::Display for Phrase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.viewer.say(&self.message))
    }
}

impl Viewer {
    /// The middleware puts the viewer into the extensions of a request, and of its response.
    pub fn of(extensions: &Extensions) -> Result<&Self> {
        extensions.get().ok_or_else(|| Error::internal("the route lacks the middleware that finds the viewer"))
    }

    /// Translates the message with this id.
    pub fn t(&self, id: &'static str) -> Phrase<'_> {
        Phrase { message: Message::new(id), viewer: self }
    }

    pub fn say(&self, message: &Message) -> String {
        message.say_with_titles(self.language, &self.titles)
    }

    /// A length of time in words, rounded up to a second.
    pub fn duration(&self, milliseconds: i64) -> String {
        let seconds = (milliseconds + 999) / 1000;
        let units = [
            (msg!("days"), seconds / 86_400),
            (msg!("hours"), seconds / 3600 % 24),
            (msg!("duration-minutes"), seconds / 60 % 60),
            (msg!("seconds"), seconds % 60),
        ];
        let needed = units.into_iter().filter(|&(_, count)| count > 0);
        let words: Vec<_> = needed.map(|(unit, count)| self.say(&unit.with("count", count))).collect();
        words.join(" ")
    }

    /// One of this page's forms. Its name must differ from that of every other form on the page.
    pub fn form(&self, name: impl ToString) -> FormView<'_> {
        FormView::new(self, name.to_string())
    }

    /// By which other computers reach the site. There may be none.
    pub fn addresses_for_pupils(&self) -> Vec<String> {
        super::addresses::for_pupils(&self.origin, self.listening)
    }

    /// Chrome and its kin hold back a download over plain HTTP from another computer, until the user says to keep it.
    pub fn may_be_asked_to_keep(&self) -> bool {
        self.origin.starts_with("http:") && !super::addresses::is_own_computer(&self.origin)
    }

    /// A proxy on the same computer also connects from there, but passes on the name that its visitor typed.
    pub fn is_at_server(&self) -> bool {
        self.address.to_canonical().is_loopback() && super::addresses::is_own_computer(&self.origin)
    }

    pub fn caller(&self) -> Caller {
        Caller { address: self.address.to_canonical().to_string(), device: self.device.clone() }
    }

    pub fn path(&self) -> &str {
        path_of(&self.url)
    }

    /// Whether the page is one of these, or below one.
    pub fn is_under(&self, paths: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
        paths.into_iter().any(|path| self.path().starts_with(path.as_ref()))
    }

    /// This page's address with one query parameter set. The last form's result stays behind.
    pub fn url_with(&self, name: &str, value: impl fmt::Display) -> String {
        with_parameter(&without_parameter(&self.url, RESULT_PARAMETER), name, &value.to_string())
    }

    /// The address of all that is shown now, in another language.
    pub fn url_in(&self, language_tag: &str) -> String {
        with_parameter(&self.url, "lang", language_tag)
    }

    /// The login page, which then leads back here. After a form it also says that the form was not kept.
    pub fn login_url(&self) -> String {
        let url = with_parameter("/login", "next", &self.url);
        if self.changes_things { with_parameter(&url, "lost", "true") } else { url }
    }
}

impl<S: Sync> FromRequestParts<S> for Viewer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        Self::of(&parts.extensions).cloned()
    }
}

pub fn header_text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

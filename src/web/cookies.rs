//! The site's cookies.

use axum::http::{HeaderMap, header};
use cookie::{Cookie, CookieBuilder, SameSite};
use time::Duration;

use super::Server;
use crate::app::accounts::sessions::REMEMBERED_MS;
use crate::foundation::language::Language;

pub const SESSION: &str = "outjudge_session";
pub const DEVICE: &str = "outjudge_device";
pub const LANGUAGE: &str = "lang";

/// Other sites on the same host share the header, and their cookies need not be ASCII.
pub fn read(headers: &HeaderMap, name: &str) -> Option<String> {
    let lines = headers.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
    let ours = cookies.find(|cookie| cookie.name() == name)?;
    Some(ours.value().to_owned())
}

/// The browser forgets it when it is closed.
pub fn start_session(app: &Server, secret: &str) -> String {
    cookie(app, SESSION, secret).to_string()
}

pub fn remember_session(app: &Server, secret: &str) -> String {
    cookie(app, SESSION, secret).max_age(Duration::milliseconds(REMEMBERED_MS)).to_string()
}

pub fn end_session(app: &Server) -> String {
    cookie(app, SESSION, "").max_age(Duration::ZERO).to_string()
}

/// It logs nobody in. It only tells this browser from others.
pub fn remember_device(app: &Server, secret: &str) -> String {
    cookie(app, DEVICE, secret).max_age(Duration::days(365)).to_string()
}

pub fn remember_language(app: &Server, language: Language) -> String {
    cookie(app, LANGUAGE, language.tag()).max_age(Duration::days(365)).to_string()
}

/// Its text is the value of a `Set-Cookie` header.
fn cookie<'a>(app: &Server, name: &'a str, value: &'a str) -> CookieBuilder<'a> {
    // A browser would drop a `Secure` cookie on a classroom's plain HTTP.
    let is_secure = app.options.is_https();
    Cookie::build((name, value)).path("/").http_only(true).same_site(SameSite::Lax).secure(is_secure)
}

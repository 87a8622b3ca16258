//! The site's two cookies.

use axum::http::{HeaderMap, header};
use axum_extra::extract::cookie::Cookie;

use super::App;
use crate::app::accounts::sessions::REMEMBERED_MS;
use crate::foundation::language::Language;

pub const SESSION: &str = "outjudge_session";
pub const LANGUAGE: &str = "lang";
const YEAR_SECONDS: i64 = 365 * 24 * 3600;

/// Other sites on the same host share the header, and their cookies need not be ASCII.
pub fn read(headers: &HeaderMap, name: &str) -> Option<String> {
    let lines = headers.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
    let ours = cookies.find(|cookie| cookie.name() == name)?;
    Some(ours.value().to_owned())
}

/// The browser forgets it when it is closed.
pub fn start_session(app: &App, secret: &str) -> String {
    cookie(app, SESSION, secret)
}

pub fn remember_session(app: &App, secret: &str) -> String {
    lasting(start_session(app, secret), REMEMBERED_MS / 1000)
}

pub fn end_session(app: &App) -> String {
    lasting(start_session(app, ""), 0)
}

pub fn remember_language(app: &App, language: Language) -> String {
    lasting(cookie(app, LANGUAGE, language.tag()), YEAR_SECONDS)
}

/// Returns the value of a `Set-Cookie` header.
fn cookie(app: &App, name: &str, value: &str) -> String {
    // A browser would drop a `Secure` cookie on a classroom's plain HTTP.
    let secure = if app.options.behind_https { "; Secure" } else { "" };
    format!("{name}={value}; Path=/; HttpOnly; SameSite=Lax{secure}")
}

fn lasting(cookie: String, seconds: i64) -> String {
    format!("{cookie}; Max-Age={seconds}")
}

//! The site's two cookies.

use axum::http::{HeaderMap, header};
use axum_extra::extract::cookie::Cookie;

use super::App;
use crate::app::accounts::sessions::SESSION_MS;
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

pub fn start_session(app: &App, secret: &str) -> String {
    set_cookie(app, SESSION, secret, SESSION_MS / 1000)
}

pub fn end_session(app: &App) -> String {
    set_cookie(app, SESSION, "", 0)
}

pub fn remember_language(app: &App, language: Language) -> String {
    set_cookie(app, LANGUAGE, language.tag(), YEAR_SECONDS)
}

/// Returns the value of a `Set-Cookie` header.
fn set_cookie(app: &App, name: &str, value: &str, seconds: i64) -> String {
    // A browser would drop a `Secure` cookie on a classroom's plain HTTP.
    let secure = if app.options.behind_https { "; Secure" } else { "" };
    format!("{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}")
}

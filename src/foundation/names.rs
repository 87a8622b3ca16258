//! What logins, people's names and slugs may look like.

use super::error::{Error, Result};
use super::message::{Message, msg};
use super::text::quote;

const LONGEST_LOGIN: usize = 64;
const LONGEST_NAME: usize = 200;
const LONGEST_GROUP: usize = 100;
/// Those of Chinese keyboards too.
const COMMAS: [char; 3] = [',', '，', '、'];
pub const LONGEST_SLUG: usize = 200;

/// A login as it is stored and looked up: trimmed, and with ASCII for the full-width characters that
/// Chinese and Japanese keyboards type. It need not be a valid one.
pub fn plain_login(typed: &str) -> String {
    typed.trim().chars().map(half_width).collect()
}

/// Unicode's full-width forms are the printable ASCII characters, in order, at a fixed distance.
fn half_width(c: char) -> char {
    const DISTANCE: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from((c as u32 - DISTANCE) as u8),
        _ => c,
    }
}

pub fn login(typed: &str) -> Result<String> {
    let login = plain_login(typed);
    let is_allowed = |c: char| c.is_alphanumeric() || "._-@+".contains(c);
    if login.starts_with(char::is_alphanumeric)
        && login.chars().all(is_allowed)
        && login.chars().count() <= LONGEST_LOGIN
    {
        return Ok(login);
    }
    Err(Error::invalid(msg!("bad-login", login = quote(&login), most = LONGEST_LOGIN)))
}

/// With single spaces.
pub fn person(typed: &str) -> Result<String> {
    let name = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
        return Err(Error::invalid(msg!("bad-name", name = quote(&name), most = LONGEST_NAME)));
    }
    Ok(name)
}

/// A group's name as it is stored and looked up, so that `９Ａ` and `9A` are one group. It need not be a valid one.
pub fn plain_group(typed: &str) -> String {
    plain_login(typed).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn group(typed: &str) -> Result<String> {
    let name = plain_group(typed);
    let is_allowed = |c: char| !c.is_control() && !COMMAS.contains(&c);
    if name.is_empty() || name.chars().count() > LONGEST_GROUP || !name.chars().all(is_allowed) {
        return Err(Error::invalid(msg!("bad-group", name = quote(&name), most = LONGEST_GROUP)));
    }
    Ok(name)
}

/// It names files in zips, so it has no slash.
pub fn team(typed: &str) -> Result<String> {
    let name = plain_group(typed);
    if !(1..=LONGEST_GROUP).contains(&name.chars().count())
        || name.contains(|c: char| c.is_control() || "/\\".contains(c))
    {
        return Err(Error::invalid(msg!("bad-team", name = quote(&name), most = LONGEST_GROUP)));
    }
    Ok(name)
}

/// A group's name may have spaces, so only commas part a list of them.
pub fn split_groups(typed: &str) -> impl Iterator<Item = &str> {
    typed.split(COMMAS).map(str::trim).filter(|name| !name.is_empty())
}

/// A slug is one URL segment that is also safe as a file name and in a shell.
pub fn is_slug(typed: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    !typed.is_empty() && !typed.starts_with(['.', '-']) && typed.chars().all(is_allowed) && typed.len() <= LONGEST_SLUG
}

/// A name that is a slug stays as it is. Any other is spelt in ASCII, which may leave nothing.
pub fn to_slug(name: &str) -> String {
    if is_slug(name) { name.to_owned() } else { slug::slugify(name) }
}

/// `stem`, or else that with the first number from 2 on which makes it free.
pub fn first_free(stem: &str, separator: &str, is_free: impl Fn(&String) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}{separator}{number}"));
    std::iter::once(stem.to_owned()).chain(numbered).find(is_free).unwrap_or_default()
}

/// `what` says what the slug names.
pub fn slug(what: impl Into<Message>, typed: &str) -> Result<String> {
    if is_slug(typed) {
        return Ok(typed.to_owned());
    }
    let refusal = msg!("bad-slug", typed = quote(typed), most = LONGEST_SLUG);
    Err(Error::invalid(refusal.with_message("what", what.into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_width_logins_are_folded() {
        for (typed, plain) in [
            ("ｓ１１２０００８", "s1120008"),
            ("\u{3000}Ａｄａ．Ｋ＠ｘ－１ ", "Ada.K@x-1"),
            ("王小明", "王小明"),
            ("Zoë", "Zoë"),
        ] {
            assert_eq!(plain_login(typed), plain);
            assert_eq!(login(typed).ok().as_deref(), Some(plain));
        }
    }
}

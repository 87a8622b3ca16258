//! What a page may hold. An HTML parser needs far more memory than its text, and time with the square of its depth, so
//! this is checked before it runs.

use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;

const MOST_ELEMENTS: usize = 100_000;
const DEEPEST: usize = 500;
/// These have no end tag, or need none, so they do not count towards the depth.
const FLAT_TAGS: [&str; 17] = [
    "br", "hr", "img", "col", "wbr", "p", "li", "tr", "td", "th", "dd", "dt", "meta", "link", "input", "option",
    "source",
];

pub(super) fn check(html: &str) -> Result<()> {
    let mut elements = 0;
    let mut depth = 0_usize;
    for after_bracket in html.split('<').skip(1) {
        let tag = after_bracket.split('>').next().unwrap_or_default();
        let name = tag.trim_start_matches('/').split(|letter: char| !letter.is_ascii_alphanumeric()).next();
        let Some(name) = name.filter(|name| name.starts_with(char::is_alphabetic) && tag.len() < after_bracket.len())
        else {
            continue;
        };
        let nests = !tag.ends_with('/') && !FLAT_TAGS.iter().any(|flat| flat.eq_ignore_ascii_case(name));
        if tag.starts_with('/') {
            depth = depth.saturating_sub(nests.into());
        } else {
            elements += 1;
            depth += usize::from(nests);
        }
        if elements > MOST_ELEMENTS || depth > DEEPEST {
            return Err(Error::invalid(msg!("page-too-intricate", elements = MOST_ELEMENTS, depth = DEEPEST)));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_pages_pass_and_deep_ones_do_not() {
        assert!(check(&"<p>If a<b and <i>c</i> < d<br><li>x<svg/>".repeat(5000)).is_ok());
        assert!(check(&"<DIV class=a>".repeat(501)).is_err());
        assert!(check(&"<b>x</b>".repeat(100_001)).is_err());
    }
}

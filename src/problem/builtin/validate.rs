//! The strict check: an input is valid when it is its own canonical form.

use super::Builtin;
use crate::foundation::error::{Error, Result};
use crate::foundation::text::{self, quote};

/// Returns the number of cases.
pub fn validate(problem: &dyn Builtin, bytes: &[u8]) -> Result<usize> {
    let input = text::decode_plain(bytes);
    let count = problem.cases(&input)?.count();
    let canonical = problem.canonical(&input)?;
    if count == 0 {
        return Err(Error::invalid("Line 1: the input has no cases."));
    }
    if encoding_rs::Encoding::for_bom(bytes).is_some() {
        return Err(Error::invalid("Line 1: the file starts with a byte order mark. Save it as UTF-8 without one."));
    }
    let as_saved = text::decode(bytes);
    let (mut wanted, mut found) = (canonical.split_inclusive('\n'), as_saved.split_inclusive('\n'));
    for line in 1.. {
        let cause = match (wanted.next(), found.next()) {
            (None, None) => break,
            (wanted, found) if wanted == found => continue,
            (_, Some(found)) if found.contains('\r') => "it has a carriage return; lines end in LF alone".into(),
            (_, Some(found)) if found.trim().is_empty() => "blank lines are not allowed".into(),
            (Some(wanted), Some(found)) if wanted.trim_end() == found => "the last line has no line end".into(),
            (Some(wanted), None) => format!("the closing \"{}\" is missing", wanted.trim_end()),
            (wanted, Some(found)) => {
                let found = quote(found.trim_end_matches('\n'));
                format!("it should read \"{}\", not \"{found}\"", wanted.unwrap_or_default().trim_end())
            }
        };
        return Err(Error::invalid(format!("Line {line}: {cause}.")));
    }
    Ok(count)
}

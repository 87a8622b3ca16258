//! Keeps a form from undoing a change that it has not seen.
//!
//! A form that edits something stored has a digest of each stored value in its address. When it comes back, a field that
//! its sender has left alone takes the value that is stored by then. One that both they and someone else have changed
//! is refused, and the refusal quotes the other's value.

use std::ops::Deref;

use serde::Serialize;
use tokio::sync::MutexGuard;

use super::form::{Fields, Form};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::{ids, text};
use crate::web::Server;

pub(super) const SEEN_PARAMETER: &str = "seen";

/// The digests of the stored values that a form was drawn from, in their order.
#[derive(Clone, PartialEq)]
pub(super) struct Seen(Vec<String>);

/// A form that is up to date with what is stored. No other edit is looked at until it is dropped, so hold it until
/// the change has been saved.
pub struct Edit<'a> {
    form: Form,
    _turn: MutexGuard<'a, ()>,
}

impl Seen {
    pub fn of(stored: &impl Serialize) -> Result<Self> {
        Ok(Self::of_fields(&fields_of(stored)?))
    }

    fn of_fields(stored: &Fields) -> Self {
        Self(stored.iter().map(|(_, value)| digest(value)).collect())
    }

    pub fn read(parameter: &str) -> Self {
        Self(parameter.split('.').map(str::to_owned).collect())
    }

    pub fn parameter(&self) -> String {
        self.0.join(".")
    }
}

/// For a script that saves a form as it is typed in: what the form's address must say from then on.
pub fn seen_parameter(stored: &impl Serialize) -> Result<String> {
    Ok(Seen::of(stored)?.parameter())
}

impl Deref for Edit<'_> {
    type Target = Form;

    fn deref(&self) -> &Form {
        &self.form
    }
}

impl Form {
    /// `stored` reads what the template gave to `FormView::editing`, as it is now. A refusal quotes it, so it must
    /// check the sender's right to it.
    pub async fn edit<'a, Stored: Serialize>(
        &self,
        app: &'a Server,
        stored: impl Future<Output = Result<Stored>>,
    ) -> Result<Edit<'a>> {
        let turn = app.edits.lock().await;
        let Some(seen) = &self.seen else { return Ok(Edit { form: self.clone(), _turn: turn }) };
        let merged = merge(self.fields(), seen, &fields_of(&stored.await?)?);
        let form = self.brought_up_to_date(merged.fields, merged.seen);
        merged.clash.map_or(Ok(Edit { form, _turn: turn }), Err)
    }

    /// For a form that acts on what its page showed, and has no field for it. Any change to that refuses it.
    pub async fn edit_as_shown<'a, Stored: Serialize>(
        &self,
        app: &'a Server,
        stored: impl Future<Output = Result<Stored>>,
    ) -> Result<Edit<'a>> {
        let turn = app.edits.lock().await;
        if self.seen.is_some() && self.has_missed(&stored.await?)? {
            return Err(Error::conflict(msg!("form-outdated")));
        }
        Ok(Edit { form: self.clone(), _turn: turn })
    }

    /// Whether the form's page showed anything else than this. If it is refused, it will have seen it.
    pub fn has_missed(&self, stored: &impl Serialize) -> Result<bool> {
        let current = Seen::of(stored)?;
        let has_missed = self.seen.as_ref().is_some_and(|seen| *seen != current);
        self.brought_up_to_date(self.fields().to_vec(), current);
        Ok(has_missed)
    }
}

struct Merged {
    fields: Fields,
    seen: Seen,
    clash: Option<Error>,
}

fn merge(typed: &[(String, String)], seen: &Seen, stored: &Fields) -> Merged {
    let mut merged = Merged { fields: typed.to_vec(), seen: Seen::of_fields(stored), clash: None };
    for (index, (name, current)) in stored.iter().enumerate() {
        let shown = seen.0.get(index).cloned().unwrap_or_default();
        let values: Vec<_> = typed.iter().filter(|(field, _)| field == name).map(|(_, value)| value.as_str()).collect();
        let sent = digest(&values.join(", "));
        if [&shown, &sent].contains(&&merged.seen.0[index]) {
            continue;
        }
        if sent == shown {
            merged.fields.retain(|(field, _)| field != name);
            merged.fields.push((name.clone(), current.clone()));
        } else if merged.clash.is_none() {
            let clash = if current.is_empty() { msg!("form-emptied") } else { msg!("form-clash", value = current) };
            merged.clash = Some(Error::conflict(clash).in_field(name.clone()));
        } else {
            // A page shows one refusal, so this one comes up when the form is sent again.
            merged.seen.0[index] = shown;
        }
    }
    merged
}

fn fields_of(stored: &impl Serialize) -> Result<Fields> {
    let encoded = serde_urlencoded::to_string(stored).map_err(Error::internal)?;
    Ok(form_urlencoded::parse(encoded.as_bytes()).into_owned().collect())
}

/// A browser sends a text area back with other line ends.
fn digest(value: &str) -> String {
    let plain = text::lines(value.trim()).collect::<Vec<_>>().join("\n");
    hex::encode(&ids::digest(plain.as_bytes())[..4])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields([mark, comment]: [&str; 2]) -> Fields {
        vec![("mark".into(), mark.into()), ("comment".into(), comment.into())]
    }

    #[test]
    fn a_field_takes_whichever_side_has_changed_it() {
        let seen = Seen::of_fields(&fields(["", "a\nb"]));
        for (typed, stored, expected) in [
            (["", "Good"], ["80", "a\nb"], ["80", "Good"]),
            (["70", "a\r\nb"], ["", "Good"], ["70", "Good"]),
            (["80", ""], ["80", "a\nb"], ["80", ""]),
        ] {
            let mut merged = merge(&fields(typed), &seen, &fields(stored));
            merged.fields.sort_by(|a, b| b.0.cmp(&a.0));
            assert!(merged.clash.is_none());
            assert_eq!(merged.fields, fields(expected));
        }
    }

    #[test]
    fn each_clash_is_shown_before_it_can_be_overwritten() {
        let (typed, stored) = (fields(["70", "Mine"]), fields(["80", "Theirs"]));
        let mut seen = Seen::of_fields(&fields(["", ""]));
        for expected in [Some("mark"), Some("comment"), None] {
            let merged = merge(&typed, &seen, &stored);
            assert_eq!(merged.clash.and_then(|clash| clash.field).as_deref(), expected);
            assert_eq!(merged.fields, typed);
            seen = merged.seen;
        }
    }
}

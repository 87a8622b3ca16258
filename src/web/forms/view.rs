//! What templates know about forms and their results.

use std::borrow::Borrow;
use std::sync::Arc;

use serde::Serialize;

use super::edit::{SEEN_PARAMETER, Seen};
use super::form::{Fields, Form, Typed, weight_of};
use super::key::FormKey;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::Message;
use crate::foundation::time::Moment;
use crate::web::url::with_parameter;
use crate::web::viewer::Viewer;

/// What a page says about the form that led to it. `base.html` shows it.
#[derive(Clone, Default)]
pub struct Flash {
    pub done: Vec<Message>,
    pub warnings: Vec<Message>,
    pub refusal: Option<Arc<Refusal>>,
    /// On a result's own page, when its address stops working.
    pub kept_until: Option<Moment>,
}

impl Flash {
    pub fn is_empty(&self) -> bool {
        self.done.is_empty() && self.warnings.is_empty() && self.refusal.is_none()
    }

    /// Roughly the memory that it takes.
    pub(super) fn weight(&self) -> usize {
        let refused = self.refusal.iter().map(|refusal| &refusal.error.message);
        let messages = self.done.iter().chain(&self.warnings).chain(refused);
        let text: usize = messages.map(|message| size_of::<Message>() + message.to_string().len()).sum();
        text + self.refusal.as_ref().map_or(0, |refusal| refusal.weight())
    }
}

pub struct Refusal {
    pub error: Error,
    form_name: String,
    /// `None` if the form was refused before it was read.
    typed: Option<Typed>,
}

impl Refusal {
    pub(super) fn flash(form_name: String, error: Error, form: Option<&Form>) -> Flash {
        let refusal = Self { error, form_name, typed: form.map(Form::without_passwords) };
        Flash { refusal: Some(Arc::new(refusal)), ..Flash::default() }
    }

    fn weight(&self) -> usize {
        self.form_name.len() + self.typed.as_ref().map_or(0, |typed| weight_of(&typed.fields))
    }
}

/// One form of the page that is being drawn.
pub struct FormView<'a> {
    viewer: &'a Viewer,
    name: String,
    seen: Option<Seen>,
}

impl<'a> FormView<'a> {
    pub fn new(viewer: &'a Viewer, name: String) -> Self {
        Self { viewer, name, seen: None }
    }

    /// For a form that edits something stored, whose handler calls `Form::edit`. `stored` has the value of each field.
    pub fn editing(self, stored: impl Serialize) -> Result<Self> {
        // A refused form shows what was typed, which may be older than what is stored now.
        let as_typed = self.refusal().and_then(|refusal| refusal.typed.as_ref()?.seen.clone());
        Ok(Self { seen: Some(as_typed.map_or_else(|| Seen::of(&stored), Ok)?), ..self })
    }

    /// The address to send the form to: `path` with a new key.
    pub fn action(&self, path: impl AsRef<str>) -> String {
        let address = FormKey::issue(path.as_ref(), &self.name, self.viewer);
        match &self.seen {
            Some(seen) => with_parameter(&address, SEEN_PARAMETER, &seen.parameter()),
            None => address,
        }
    }

    /// The page is shown because this form was refused.
    pub fn is_refused(&self) -> bool {
        self.refusal().is_some()
    }

    /// The first refusal that is about this field. The empty name stands for the form as a whole.
    pub fn error(&self, field: impl AsRef<str>) -> Option<&Message> {
        self.errors(field).into_iter().next()
    }

    pub fn errors(&self, field: impl AsRef<str>) -> Vec<&Message> {
        let all = self.refusal().into_iter().flat_map(|refusal| refusal.error.each());
        all.filter(|one| one.field.as_deref().unwrap_or_default() == field.as_ref()).map(|one| &one.message).collect()
    }

    /// Whether any of these fields, with spaces between them, is refused.
    pub fn refuses_any(&self, fields: &str) -> bool {
        fields.split(' ').any(|field| self.error(field).is_some())
    }

    /// Of the element with a field's refusals. The page is scrolled to that of the first.
    pub fn error_id(&self, field: impl AsRef<str>) -> String {
        let first = self.refusal().and_then(|refusal| refusal.error.field.as_deref()).unwrap_or_default();
        if first == field.as_ref() { "refusal".to_owned() } else { format!("refusal-{}", field.as_ref()) }
    }

    /// All that was sent under one name, in its order and with commas, or else the usual value.
    pub fn list(&self, field: &str, usual: &str) -> String {
        let Some(fields) = self.typed() else { return usual.to_owned() };
        let values: Vec<_> = fields.iter().filter(|(name, _)| name == field).map(|(_, value)| value.as_str()).collect();
        values.join(", ")
    }

    /// What was typed into the field, or else its usual value.
    pub fn value(&self, field: impl AsRef<str>, usual: impl ToString) -> String {
        let typed = self.typed().and_then(|fields| fields.iter().find(|(name, _)| name == field.as_ref()));
        typed.map_or_else(|| usual.to_string(), |(_, value)| value.clone())
    }

    /// Whether an option was chosen or a box was ticked, or else whether it usually is.
    pub fn is_chosen(&self, field: impl AsRef<str>, choice: impl ToString, usually: impl Borrow<bool>) -> bool {
        let Some(fields) = self.typed() else { return *usually.borrow() };
        let choice = choice.to_string();
        fields.iter().any(|(name, value)| {
            name == field.as_ref() && (*value == choice || value.split(", ").any(|one| one == choice))
        })
    }

    fn typed(&self) -> Option<&Fields> {
        Some(&self.refusal()?.typed.as_ref()?.fields)
    }

    fn refusal(&self) -> Option<&Refusal> {
        let refusal = self.viewer.flash.refusal.as_deref()?;
        (refusal.form_name == self.name).then_some(refusal)
    }
}

//! A form as a browser holds it in an open tab: its address, and the value of each field that it would send.

use dom_query::Document;

use super::{Client, Reply};

pub struct OpenForm {
    client: Client,
    action: String,
    is_multipart: bool,
    fields: Vec<(String, String)>,
}

impl Client {
    /// The first form on `page` that `selector` matches.
    #[track_caller]
    pub fn open_form(&self, page: &str, selector: &str) -> OpenForm {
        let document = Document::from(self.page(page));
        let form = document.select_single(selector);
        let action = form.attr("action").unwrap_or_else(|| panic!("no {selector} on {page}")).to_string();
        let mut fields = Vec::new();
        for field in form
            .select("input:not([type=checkbox], [type=radio], [type=file]), input[checked], textarea, select")
            .iter()
        {
            let value = match &field {
                area if area.is("textarea") => Some(area.text().replace('\n', "\r\n")),
                menu if menu.is("select") => {
                    let chosen = menu.select("option[selected]").attr("value");
                    chosen.or_else(|| menu.select("option").attr("value")).map(String::from)
                }
                input => input.attr("value").map(String::from),
            };
            fields.extend(field.attr("name").map(|name| (name.to_string(), value.unwrap_or_default())));
        }
        OpenForm { client: self.clone(), action, is_multipart: form.has_attr("enctype"), fields }
    }
}

impl OpenForm {
    pub fn value(&self, name: &str) -> &str {
        self.fields.iter().find(|(field, _)| field == name).map_or("", |(_, value)| value)
    }

    /// An empty value also clears a tick.
    pub fn send(&self, typed: &[(&str, &str)]) -> Reply {
        let untouched = self.fields.iter().filter(|(name, _)| typed.iter().all(|(field, _)| field != name));
        let untouched = untouched.map(|(name, value)| (name.as_str(), value.as_str()));
        let fields: Vec<_> = untouched.chain(typed.iter().copied()).collect();
        if self.is_multipart {
            self.client.multipart(&self.action, &fields, &[])
        } else {
            self.client.form(&self.action, &fields)
        }
    }

    /// Returns the page that it leads to.
    #[track_caller]
    pub fn submit(&self, typed: &[(&str, &str)]) -> String {
        self.client.follow(self.send(typed))
    }
}

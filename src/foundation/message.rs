//! Text for people, kept as a Fluent id with arguments until the reader's language is known.
//!
//! Reports store their messages, so an id that a release could store is never removed or renamed.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::{Deserialize, Serialize};

use super::embedded::{LOCALES, PROBLEMS};
use super::language::Language;
use super::titles::Titles;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    id: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    args: BTreeMap<Cow<'static, str>, String>,
    /// Arguments that are messages themselves, and are said in the same language.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    nested: BTreeMap<Cow<'static, str>, Message>,
}

/// Makes a [`Message`] from its id and `name = value` arguments.
macro_rules! msg {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::foundation::message::Message::new($id)$(.with(stringify!($name), &$value))*
    };
}
pub(crate) use msg;

impl Message {
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self { id: id.into(), args: BTreeMap::new(), nested: BTreeMap::new() }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn argument(&self, name: &str) -> Option<&str> {
        self.args.get(name).map(String::as_str)
    }

    /// An argument that is a message itself.
    pub fn part(&self, name: &str) -> Option<&Self> {
        self.nested.get(name)
    }

    /// An argument named `count` chooses between plural forms; all others are plain text.
    pub fn with(mut self, name: &'static str, value: impl fmt::Display) -> Self {
        self.args.insert(name.into(), value.to_string());
        self
    }

    /// Adds an argument that is translated with the rest. Given a message, [`Self::with`] would keep its English.
    pub fn with_message(mut self, name: &'static str, value: Self) -> Self {
        self.nested.insert(name.into(), value);
        self
    }

    pub fn say(&self, language: Language) -> String {
        self.say_with_titles(language, &Titles::default())
    }

    /// An argument `problem` or `test` is said with its problem's title. For `slug`, a text may ask for `$round` or
    /// `$problem`, which are the titles that go with it.
    pub fn say_with_titles(&self, language: Language, titles: &Titles) -> String {
        let bundle = &BUNDLES[language as usize];
        let Some(pattern) = bundle.get_message(&self.id).and_then(|found| found.value()) else {
            return self.id.to_string();
        };
        let mut args = FluentArgs::new();
        for (name, value) in &self.args {
            match &**name {
                "count" => args.set("count", FluentValue::try_number(value)),
                name @ ("words" | "tag") => args.set(name, language.part_of(value)),
                "problem" => args.set("problem", titles.of_problem(value)),
                "test" => args.set("test", titles.of_test(value)),
                "slug" => {
                    args.set("slug", value.as_str());
                    args.set("round", titles.of_round(value));
                    args.set("problem", titles.of_problem(value));
                }
                name => args.set(name, value.as_str()),
            }
        }
        for (name, message) in &self.nested {
            args.set(&**name, message.say_with_titles(language, titles));
        }
        bundle.format_pattern(pattern, Some(&args), &mut Vec::new()).into_owned()
    }
}

/// Text that is not translated: what a user, a library or the system wrote.
impl From<String> for Message {
    fn from(text: String) -> Self {
        msg!("verbatim", text = text)
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.say(Language::English))
    }
}

static BUNDLES: LazyLock<[FluentBundle<FluentResource>; 3]> = LazyLock::new(|| Language::ALL.map(load));

fn load(language: Language) -> FluentBundle<FluentResource> {
    let tag = language.tag();
    let mut bundle = FluentBundle::new_concurrent(vec![tag.parse().expect("a language tag")]);
    // No language of ours runs right to left, and the marks would end up in terminals and JSON.
    bundle.set_use_isolating(false);
    let shared = LOCALES.get_dir(tag).into_iter().flat_map(|folder| folder.files());
    let of_problems =
        PROBLEMS.dirs().filter_map(|folder| folder.get_file(folder.path().join(format!("messages.{tag}.ftl"))));
    for file in shared.chain(of_problems) {
        let source = String::from_utf8_lossy(file.contents()).into_owned();
        let resource =
            FluentResource::try_new(source).unwrap_or_else(|(_, errors)| panic!("{:?}: {errors:?}", file.path()));
        bundle.add_resource(resource).expect("message ids are unique");
    }
    bundle
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::foundation::error::Error;

    #[test]
    fn a_nested_message_follows_the_language_after_being_stored() {
        let error = Error::invalid(msg!("form-cancel")).at("a.txt");
        let stored = serde_json::to_string(&error.message).unwrap();
        let loaded: Message = serde_json::from_str(&stored).unwrap();
        assert_eq!(loaded.say(Language::English), "a.txt: Cancel");
        assert_eq!(loaded.say(Language::TraditionalChinese), "a.txt：取消");
    }

    #[test]
    fn a_message_without_nested_ones_is_stored_as_the_first_release_did() {
        let stored = r#"{"id":"verbatim","args":{"text":"7"}}"#;
        assert_eq!(serde_json::from_str::<Message>(stored).unwrap(), Message::from("7"));
        assert_eq!(serde_json::to_string(&Message::from("7")).unwrap(), stored);
    }
}

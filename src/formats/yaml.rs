//! A YAML file of settings, with every value as it is written.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text;

/// Its scalars are all strings.
#[derive(Clone, Default)]
pub struct Yaml(Map<String, Value>);

impl Yaml {
    pub fn parse(source: &str) -> Result<Self> {
        // Strict, so that the language `no` and the name `Y` stay words.
        let options = || serde_saphyr::options! { strict_booleans: true };
        // YAML takes a no-break space for a letter, though it looks like the space that must follow a colon.
        let source: String = source.chars().map(text::plain_space).collect();
        let invalid = |error: serde_saphyr::Error| Error::invalid(error.to_string());
        let keys: Option<Map<_, _>> = serde_saphyr::from_str_with_options(&source, options()).map_err(invalid)?;
        let Some(shape) = keys.map(Value::Object) else { return Ok(Self::default()) };
        let written = serde_saphyr::with_deserializer_from_str_with_options(&source, options(), |yaml| {
            AsWritten(&shape).deserialize(yaml)
        });
        Ok(Self(written.map_err(invalid)?.as_object().cloned().unwrap_or_default()))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Adds the keys of `other` that this has not.
    pub fn or(self, mut other: Self) -> Self {
        other.0.extend(self.0);
        other
    }

    /// `a/b` is the key `b` within `a`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let value = match key.split_once('/') {
            Some((outer, inner)) => self.0.get(outer)?.get(inner)?,
            None => self.0.get(key)?,
        };
        Some(value).filter(|value| !value.is_null())
    }

    /// A value, or each item of a list. An item that is a map stands for its `name`.
    pub fn items(&self, key: &str) -> Vec<&str> {
        fn text(item: &Value) -> Option<&str> {
            item.get("name").unwrap_or(item).as_str()
        }
        match self.get(key) {
            Some(Value::Array(items)) => items.iter().filter_map(text).collect(),
            value => value.and_then(text).into_iter().collect(),
        }
    }

    /// The items of a list that are maps.
    pub fn maps(&self, key: &str) -> Vec<Self> {
        let items = self.get(key).and_then(Value::as_array).into_iter().flatten();
        items.filter_map(Value::as_object).cloned().map(Self).collect()
    }

    /// Whether the key is there, and is neither empty nor false.
    pub fn is_set(&self, key: &str) -> bool {
        match self.get(key) {
            Some(Value::String(word)) => !word.is_empty() && !word.eq_ignore_ascii_case("false"),
            Some(Value::Array(items)) => !items.is_empty(),
            Some(Value::Object(keys)) => !keys.is_empty(),
            _ => false,
        }
    }

    /// A warning for each key of the file at `path` that is not among the `known` words.
    pub fn unknown_keys(&self, path: &str, known: &str) -> Vec<Message> {
        let unknown = self.keys().filter(|key| !known.split_whitespace().any(|known| known == *key));
        unknown.map(|key| msg!("icpc-key-unknown", path = path, key = text::quote(key))).collect()
    }

    /// A value or a list of values, as words parted by spaces.
    pub fn words(&self, key: &str) -> Option<String> {
        self.get(key).map(|_| self.items(key).join(" "))
    }

    pub fn has_word(&self, key: &str, word: &str) -> bool {
        self.words(key).unwrap_or_default().split_whitespace().any(|found| found.eq_ignore_ascii_case(word))
    }

    /// A value that is there and is no number is an error, since it may decide points.
    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        let Some(written) = self.words(key) else { return Ok(None) };
        let no_number = || Error::invalid(msg!("not-a-number", key = key, found = text::quote(&written)));
        written.trim().parse().map(Some).map_err(|_| no_number())
    }

    /// The scalars of a map. Those of a map within it have keys such as `outer.inner`.
    pub fn table(&self, key: &str) -> BTreeMap<String, String> {
        let mut table = BTreeMap::new();
        for (name, value) in self.get(key).and_then(Value::as_object).into_iter().flatten() {
            table.extend(value.as_str().map(|text| (name.clone(), text.to_owned())));
            for (inner, value) in value.as_object().into_iter().flatten() {
                table.extend(value.as_str().map(|text| (format!("{name}.{inner}"), text.to_owned())));
            }
        }
        table
    }
}

/// Reads a value again, now that its shape is known. Asked for any value, the parser turns `0.000001` and `007` into
/// numbers and loses their spelling. Asked for a string, it keeps it.
struct AsWritten<'a>(&'a Value);

impl<'de> DeserializeSeed<'de> for AsWritten<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, yaml: D) -> Result<Value, D::Error> {
        match self.0 {
            Value::Null => IgnoredAny::deserialize(yaml).map(|_| Value::Null),
            Value::Object(_) => yaml.deserialize_map(self),
            Value::Array(_) => yaml.deserialize_seq(self),
            _ => String::deserialize(yaml).map(Value::String),
        }
    }
}

impl<'de> Visitor<'de> for AsWritten<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a map or a list")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            let value = entries.next_value_seed(AsWritten(&self.0[&key]))?;
            map.insert(key, value);
        }
        Ok(Value::Object(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element_seed(AsWritten(&self.0[list.len()]))? {
            list.push(item);
        }
        Ok(Value::Array(list))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_spelling() {
        let yaml =
            Yaml::parse("a: {eps: 0.000001, pin: 007, n: {value: 0x1F}}\nb: [2.50, no, {name: x}]\nc:\n").unwrap();
        let table: Vec<_> = yaml.table("a").into_iter().map(|(key, value)| format!("{key}={value}")).collect();
        assert_eq!(table, ["eps=0.000001", "n.value=0x1F", "pin=007"]);
        assert_eq!(yaml.items("b"), ["2.50", "no", "x"]);
        assert_eq!(yaml.words("c"), None);
    }
}

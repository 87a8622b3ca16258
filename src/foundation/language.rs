//! The languages that people can read the judge in.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    TraditionalChinese,
    SimplifiedChinese,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::English, Self::TraditionalChinese, Self::SimplifiedChinese];

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::TraditionalChinese => "zh-Hant",
            Self::SimplifiedChinese => "zh-Hans",
        }
    }

    pub fn own_name(self) -> &'static str {
        match self {
            Self::English => "English",
            Self::TraditionalChinese => "繁體中文",
            Self::SimplifiedChinese => "简体中文",
        }
    }

    /// A setter's program may say one thing in several languages: `Too long [zh-Hant] 太長 [zh-Hans] 太长`.
    /// What stands before the first mark is for all other readers.
    pub fn part_of(self, words: &str) -> &str {
        let mark = |language: Self| format!("[{}]", language.tag());
        let own = words.split_once(&mark(self)).map_or(words, |(_, rest)| rest);
        let end = Self::ALL.into_iter().filter_map(|language| own.find(&mark(language))).min();
        own[..end.unwrap_or(own.len())].trim()
    }

    /// Takes `zh-TW` as well as `zh_CN.UTF-8`. A script outranks a region.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let tag = tag.trim().to_ascii_lowercase();
        let subtags: Vec<&str> = tag.split(['-', '_', '.']).collect();
        match subtags[..] {
            ["en", ..] => Some(Self::English),
            ["zh", "hant" | "tw" | "hk" | "mo", ..] => Some(Self::TraditionalChinese),
            ["zh", ..] => Some(Self::SimplifiedChinese),
            _ => None,
        }
    }

    /// Picks the language of ours that an `Accept-Language` header wants most. Among equals, the first wins.
    pub fn negotiate(header: &str) -> Option<Self> {
        let mut best = None;
        let mut best_weight = 0.0;
        for (language, weight) in header.split(',').filter_map(Self::with_weight) {
            if weight > best_weight {
                best = Some(language);
                best_weight = weight;
            }
        }
        best
    }

    /// Reads one choice of that header, such as `zh-TW;q=0.8`.
    fn with_weight(choice: &str) -> Option<(Self, f32)> {
        let (tag, parameter) = choice.split_once(';').unwrap_or((choice, "q=1"));
        let weight = parameter.trim().strip_prefix("q=")?.parse().ok()?;
        Some((Self::from_tag(tag)?, weight))
    }
}

/// `zh-TW` and `zh_CN` become the site's own tags for those scripts. Any other tag stays as it is.
pub fn site_tag(tag: &str) -> &str {
    match Language::from_tag(tag) {
        Some(Language::English) | None => tag,
        Some(chinese) => chinese.tag(),
    }
}

/// The text in this language, or else in its other script or region, in English, or in any.
pub fn nearest<'a, T>(by_tag: &'a BTreeMap<String, T>, language: &str) -> Option<&'a T> {
    let nearness = |tag: &str| (site_tag(tag) == site_tag(language), tag.get(..2) == language.get(..2), tag == "en");
    by_tag.iter().max_by_key(|(tag, _)| nearness(tag)).map(|(_, text)| text)
}

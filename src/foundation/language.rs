//! The languages that people can read the judge in.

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

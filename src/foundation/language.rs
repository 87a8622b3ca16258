//! The languages that contestants can read the judge in.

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
        ["en", "zh-Hant", "zh-Hans"][self as usize]
    }

    pub fn own_name(self) -> &'static str {
        ["English", "繁體中文", "简体中文"][self as usize]
    }

    /// Takes `zh-TW` as well as `zh_CN.UTF-8`. A script outranks a region.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let tag = tag.trim().to_ascii_lowercase();
        match tag.split(['-', '_', '.']).collect::<Vec<_>>()[..] {
            ["en", ..] => Some(Self::English),
            ["zh", "hant" | "tw" | "hk" | "mo", ..] => Some(Self::TraditionalChinese),
            ["zh", ..] => Some(Self::SimplifiedChinese),
            _ => None,
        }
    }

    /// The most wanted language of an `Accept-Language` header that we have.
    pub fn negotiate(header: &str) -> Option<Self> {
        let choices = header.split(',').filter_map(|choice| {
            let (tag, weight) = choice.split_once(';').unwrap_or((choice, "q=1"));
            let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok()?;
            Some((Self::from_tag(tag)?, weight)).filter(|_| weight > 0.0)
        });
        // Reversed, since `max_by` keeps the last of equals.
        let best = choices.rev().max_by(|a, b| a.1.total_cmp(&b.1));
        best.map(|(language, _)| language)
    }
}

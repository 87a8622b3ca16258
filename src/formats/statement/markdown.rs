//! From a stranger's Markdown to HTML that is safe to put in our page.

use std::sync::{Arc, Mutex, PoisonError};

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{Event, Options, Parser};

use crate::foundation::message::{Message, msg};
use crate::foundation::text::quote;

const MATH_TAGS: &str = "math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle merror mpadded mphantom msub msup msubsup munder \
    mover munderover mmultiscripts mprescripts mtable mtr mtd semantics";
const MATH_ATTRIBUTES: &str = "display displaystyle scriptlevel mathvariant stretchy symmetric largeop movablelimits form lspace rspace \
    minsize maxsize accent accentunder linethickness width height depth columnspan rowspan";
/// The converter recurses on braces, and no real formula comes near this.
const LONGEST_FORMULA: usize = 10_000;
const DEEPEST_FORMULA: usize = 200;

pub fn markdown_events(source: &str) -> Parser<'_> {
    Parser::new_ext(
        source,
        Options::ENABLE_TABLES | Options::ENABLE_MATH | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH,
    )
}

/// Not yet safe. A formula that cannot be converted is shown as it was typed.
pub fn from_markdown(source: &str, warnings: &mut Vec<Message>) -> String {
    let converter = LatexToMathML::new(MathCoreConfig::default()).ok();
    let events = markdown_events(source).map(|event| {
        let (formula, display) = match event {
            Event::InlineMath(formula) => (formula, MathDisplay::Inline),
            Event::DisplayMath(formula) => (formula, MathDisplay::Block),
            other => return other,
        };
        let is_tame =
            formula.len() <= LONGEST_FORMULA && formula.matches(['{', '\\', '^', '_']).count() <= DEEPEST_FORMULA;
        match converter
            .as_ref()
            .filter(|_| is_tame)
            .and_then(|converter| converter.convert_with_local_state(&formula, display).ok())
        {
            Some(converted) => Event::InlineHtml(converted.mathml.into()),
            None => {
                warnings.push(msg!("formula-as-typed", formula = quote(&formula)));
                Event::Code(formula)
            }
        }
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// Returns the safe HTML and the address of every image, each of which `relink` has replaced or dropped.
pub fn sanitise(html: &str, relink: impl Fn(&str) -> Option<String> + Send + Sync + 'static) -> (String, Vec<String>) {
    let images = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&images);
    let mut cleaner = ammonia::Builder::default();
    cleaner.add_tags(MATH_TAGS.split_whitespace()).add_clean_content_tags(["annotation"]);
    for tag in MATH_TAGS.split_whitespace() {
        cleaner.add_tag_attributes(tag, MATH_ATTRIBUTES.split_whitespace());
    }
    cleaner.attribute_filter(move |element, attribute, value| {
        if (element, attribute) != ("img", "src") {
            return Some(value.into());
        }
        seen.lock().unwrap_or_else(PoisonError::into_inner).push(value.to_owned());
        relink(value).map(Into::into)
    });
    let safe = cleaner.clean(html).to_string();
    (safe, std::mem::take(&mut images.lock().unwrap_or_else(PoisonError::into_inner)))
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

//! Takes out of a stranger's HTML whatever is not safe to put in our page.

use std::borrow::Cow;
use std::collections::HashSet;

use dom_query::Document;

const MATH_TAGS: &str = "math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle merror mpadded mphantom msub msup \
    msubsup munder mover munderover mmultiscripts mprescripts mtable mtr mtd menclose semantics";
const MATH_ATTRIBUTES: &str = "display displaystyle scriptlevel mathvariant stretchy symmetric largeop movablelimits \
    form lspace rspace minsize maxsize accent accentunder linethickness width height depth voffset columnspan rowspan \
    notation style";
/// None of these can lift an element out of the statement, or load anything.
const STYLE_PROPERTIES: &str = "text-align justify-items width color font-size font-variant-caps padding-top \
    padding-left padding-right border-top border-bottom border-left border-right";
const CLASSES: [(&str, &[&str]); 3] = [
    ("div", &["pair", "copyable", "bar", "center", "footnote-definition"]),
    ("span", &["smallcaps"]),
    ("mrow", &["menclose-updiagonalstrike", "menclose-downdiagonalstrike", "menclose-horizontalstrike"]),
];
/// It keeps a statement's ids, such as those of footnotes, apart from the page's own.
const ID_PREFIX: &str = "text-";

pub fn clean(draft: &Document) -> String {
    let mut cleaner = ammonia::Builder::default();
    cleaner
        .add_tags(MATH_TAGS.split_whitespace())
        .add_tags(["section", "tfoot"])
        .add_clean_content_tags(["annotation"])
        .add_tag_attributes("ol", ["type"])
        .add_generic_attributes(["id"])
        .id_prefix(Some(ID_PREFIX))
        .add_url_schemes(["data"])
        .filter_style_properties(STYLE_PROPERTIES.split_whitespace().collect::<HashSet<_>>())
        .attribute_filter(filter_address);
    for tag in MATH_TAGS.split_whitespace() {
        cleaner.add_tag_attributes(tag, MATH_ATTRIBUTES.split_whitespace());
    }
    for tag in ["td", "th", "img"] {
        cleaner.add_tag_attributes(tag, ["style"]);
    }
    for (tag, classes) in CLASSES {
        cleaner.add_allowed_classes(tag, classes);
    }
    cleaner.clean(&draft.select("body").inner_html()).to_string()
}

fn filter_address<'a>(_element: &str, attribute: &str, value: &'a str) -> Option<Cow<'a, str>> {
    match attribute {
        "href" if value.starts_with('#') => Some(format!("#{ID_PREFIX}{}", &value[1..]).into()),
        // Only a picture may be data.
        "href" | "cite" if ammonia::Url::parse(value).is_ok_and(|url| url.scheme() == "data") => None,
        _ => Some(value.into()),
    }
}

//! Reads a statement that was written as a web page of its own, with formulas for MathJax.

use dom_query::{Document, NodeRef};

use super::{escape, mathematics};
use crate::foundation::pictures;

/// Code Jam and Polygon both set MathJax to three dollar signs. A displayed formula has four in one and six in the other.
const DELIMITERS: [(&str, bool); 5] = [("$$$$$$", true), ("$$$$", true), ("$$$", false), (r"\(", false), (r"\[", true)];

pub fn read(html: &str) -> Document {
    let page = Document::from(html);
    page.select("script, style").remove();
    // Styles are dropped, and an author's colours often carry meaning.
    page.select("span[style*='color']").rename("mark");
    // Its author has lined up columns with spaces.
    page.select("span[style*='monospace'], span[style*='Courier'], span[style*='courier']").rename("code");
    for drawing in page.select("svg:not(svg svg)").nodes() {
        // As an image, a drawing can run no script and needs no cleaning.
        let address = pictures::data_address(drawing.html().replace("&nbsp;", "&#160;").as_bytes()).unwrap_or_default();
        drawing.replace_with_html(format!("<img src=\"{address}\" alt=\"\">"));
    }
    let is_prose = |node: &NodeRef<'_>| node.is_text() && !node.ancestors_it(None).any(|outer| outer.has_name("pre"));
    for node in page.root().descendants().into_iter().filter(is_prose) {
        if let Some(html) = with_placeholders(&node.text()) {
            node.replace_with_html(html);
        }
    }
    page
}

/// The text as HTML, if it has any formula.
fn with_placeholders(mut text: &str) -> Option<String> {
    let mut html = None::<String>;
    while let Some((before, placeholder, after)) = first_formula(text) {
        *html.get_or_insert_default() += &(escape(before) + &placeholder);
        text = after;
    }
    html.map(|html| html + &escape(text))
}

/// Returns what stands before the formula, its placeholder, and what stands after it.
fn first_formula(text: &str) -> Option<(&str, String, &str)> {
    text.match_indices(['$', '\\']).find_map(|(start, _)| {
        let (opening, is_display) = DELIMITERS.into_iter().find(|(opening, _)| text[start..].starts_with(opening))?;
        let closing = opening.replace('(', ")").replace('[', "]");
        let (formula, after) = text[start + opening.len()..].split_once(&closing)?;
        Some((&text[..start], mathematics::placeholder(formula, is_display), after))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_found_in_prose_and_not_in_samples() {
        let page = read("<p>If $$$a &lt; b$$$$$$c$$$, pay $5: $$$$x$$$$</p><pre>$$$y$$$</pre>");
        let formulas: Vec<_> = page.select("span.math").nodes().iter().map(|span| span.text().to_string()).collect();
        assert_eq!(formulas, ["a < b", "c", "x"]);
        assert_eq!(page.select(".display").length(), 1);
        assert!(page.text().contains("pay $5"));
    }

    #[test]
    fn coloured_text_stays_marked() {
        let page = read("<p>A<span style='background-color: #fee183'>B</span><span>C</span></p>");
        assert_eq!(&*page.select("mark").text(), "B");
    }
}

//! From Markdown to HTML, reading it as its author meant it.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

use super::markdown_habits::{self, looks_like_a_formula};
use super::{escape, mathematics};

/// These need no end tag to be HTML.
const OPEN_ENDED_TAGS: [&str; 11] = ["br", "hr", "img", "col", "wbr", "p", "li", "tr", "td", "th", "dd"];

pub fn markdown_events(source: &str) -> Parser<'_> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH | Options::ENABLE_FOOTNOTES;
    Parser::new_ext(source, options | Options::ENABLE_STRIKETHROUGH)
}

/// The result is not yet safe.
pub fn to_html(source: &str) -> String {
    let source = markdown_habits::mended(&with_tight_formulas(source));
    let lower_case = source.to_ascii_lowercase();
    let events = markdown_events(&source).map(|event| match event {
        Event::InlineMath(formula) => Event::InlineHtml(mathematics::placeholder(&formula, false).into()),
        Event::DisplayMath(formula) => Event::InlineHtml(mathematics::placeholder(&formula, true).into()),
        Event::InlineHtml(tag) if is_meant_as_text(&tag, &lower_case) => Event::Text(tag),
        Event::Html(line) if is_meant_as_text(&line, &lower_case) => {
            Event::Html(format!("<p>{}</p>", escape(&line)).into())
        }
        Event::Html(line) if !line.contains("<pre") => Event::Html(with_placeholders(&line).into()),
        other => other,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// The parser looks for no formulas in a block of HTML, and other sites do.
fn with_placeholders(html: &str) -> String {
    let mut pieces = html.split('$').peekable();
    let mut mended = pieces.next().unwrap_or_default().to_owned();
    while let Some(piece) = pieces.next() {
        match pieces.next_if(|_| looks_like_a_formula(piece) && !piece.contains('<')) {
            Some(after) => mended += &format!("<span class=\"math inline\">{piece}</span>{after}"),
            None => mended += &format!("${piece}"),
        }
    }
    mended
}

/// Markdown takes `<int>` in `vector<int>` for a tag. One that is never closed was meant as text.
fn is_meant_as_text(html: &str, lower_case_source: &str) -> bool {
    let Some(rest) = html.trim_start().strip_prefix('<') else { return false };
    let name = rest.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default().to_ascii_lowercase();
    let closes_itself = rest.split('>').next().is_some_and(|tag| tag.ends_with('/'));
    let is_closed = || lower_case_source.contains(&format!("</{name}>"));
    !name.is_empty() && !OPEN_ENDED_TAGS.contains(&&*name) && !closes_itself && !is_closed()
}

/// MathJax reads `$ n \le 5 $` as a formula, and the parser does so only without the spaces.
fn with_tight_formulas(source: &str) -> String {
    let mut tight = String::new();
    let mut copied = 0;
    let mut is_code = false;
    for (event, range) in TextMergeWithOffset::new(markdown_events(source).into_offset_iter()) {
        match event {
            Event::Start(Tag::CodeBlock(_)) => is_code = true,
            Event::End(TagEnd::CodeBlock) => is_code = false,
            Event::Text(_) if !is_code && range.start >= copied => {
                tight += &source[copied..range.start];
                tight += &tighten(&source[range.clone()]);
                copied = range.end;
            }
            _ => {}
        }
    }
    tight + &source[copied..]
}

fn tighten(text: &str) -> String {
    let mut pieces: Vec<&str> = text.split('$').collect();
    for index in (1..pieces.len() - 1).step_by(2) {
        if looks_like_a_formula(pieces[index]) && !pieces[index - 1].ends_with('\\') {
            pieces[index] = pieces[index].trim();
        }
    }
    pieces.join("$")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_told_from_tags_and_formulas_from_prices() {
        let table = [
            ("A vector<int> here", "vector&lt;int&gt;"),
            ("Print Case <number>: and", "Case &lt;number&gt;:"),
            ("<answer>", "&lt;answer&gt;"),
            ("x<sup>2</sup><br>", "x<sup>2</sup><br>"),
            (r"so $ n \le 5 $.", r#"<span class="math inline">n \le 5</span>"#),
            ("from 5 $ to 6 $ a day", "from 5 $ to 6 $ a day"),
            ("| $|S| \\le 9$ | 40 |\n|-|-|", r"\vert{}S\vert{} \le 9</span></th><th>40"),
            ("|$5|$6|\n|-|-|", "<th>$5</th><th>$6</th>"),
            (r"so \( a b \) and $$$c$$$", r#"inline">a b</span> and <span class="math inline">c<"#),
            (r"\[ x^2 \] in \[1\]", "display\">x^2</span> in [1]"),
            (r"a\[i+1\] in \[1, 10^9\]", "a[i+1] in [1, 10^9]"),
            (r"`\(a\)`", r"<code>\(a\)</code>"),
            ("**注意：**答案", "<strong>注意：</strong>"),
            ("答**「是」**或**否**。", "<strong>「是」</strong>"),
            ("![](my fig.png)", "src=\"my%20fig.png\""),
            ("<p>If $a &lt; b_1$, pay $5</p>", "inline\">a &lt; b_1</span>, pay $5"),
            ("```\n$ a=1 $\n```", "$ a=1 $"),
        ];
        for (markdown, part) in table {
            assert!(to_html(markdown).contains(part), "{markdown}: {}", to_html(markdown));
        }
    }
}

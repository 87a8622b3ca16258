//! Typesets formulas as MathML, which browsers show with no script.

use dom_query::Document;
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::escape;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text::quote;

const MOST_FORMULAS: usize = 20_000;
/// The converter recurses on braces, and no real formula comes near these.
const LONGEST_FORMULA: usize = 10_000;
const DEEPEST_FORMULA: usize = 400;

/// Commands that MathJax has and the converter lacks.
const MACROS: [(&str, &str); 4] = [
    ("boxed", r"\begin{array}{|c|}\hline #1 \\ \hline\end{array}"),
    ("textcolor", r"{\color{#1}#2}"),
    ("lg", r"\operatorname{lg}"),
    ("cr", r"\\"),
];

/// What a macro cannot stand for, each with the nearest thing that the converter knows.
const RESPELLINGS: [(&str, &str); 13] = [
    (r"\mbox", r"\text"),
    (r"\hbox", r"\text"),
    (r"\textnormal", r"\text"),
    (r"\sout", r"\cancel"),
    (r"\small ", ""),
    (r"\large ", ""),
    (r"\Large ", ""),
    (r"\begin{equation}", ""),
    (r"\end{equation}", ""),
    (r"\begin{split}", r"\begin{aligned}"),
    (r"\end{split}", r"\end{aligned}"),
    // A line's end is a space, also after a lone backslash.
    ("\n", " "),
    ("\t", " "),
];

/// What stands in a draft for a formula. Pandoc writes the same.
pub fn placeholder(formula: &str, is_display: bool) -> String {
    let kind = if is_display { "display" } else { "inline" };
    format!("<span class=\"math {kind}\">{}</span>", escape(formula))
}

/// A formula that cannot be converted is shown as it was typed.
pub fn typeset(draft: &Document, warnings: &mut Vec<Message>) -> Result<()> {
    let placeholders = draft.select("span.math");
    if placeholders.length() > MOST_FORMULAS {
        return Err(Error::invalid(msg!("too-many-formulas", most = MOST_FORMULAS)));
    }
    let converter = converter()?;
    for placeholder in placeholders.nodes() {
        let text = placeholder.text();
        let formula = without_delimiters(&text);
        let display = if placeholder.has_class("display") { MathDisplay::Block } else { MathDisplay::Inline };
        match convert(&converter, formula, display) {
            Some(mathml) => placeholder.replace_with_html(mathml),
            None => {
                warnings.push(msg!("formula-as-typed", formula = quote(formula)));
                placeholder.replace_with_html(format!("<code>{}</code>", escape(formula)));
            }
        }
    }
    Ok(())
}

fn converter() -> Result<LatexToMathML> {
    let macros = MACROS.map(|(name, meaning)| (name.to_owned(), meaning.to_owned())).to_vec();
    let config = MathCoreConfig { macros, allow_unreliable_rendering: true, ..MathCoreConfig::default() };
    LatexToMathML::new(config).map_err(|(error, ..)| Error::internal(error))
}

fn convert(converter: &LatexToMathML, formula: &str, display: MathDisplay) -> Option<String> {
    if formula.len() > LONGEST_FORMULA || formula.matches(['{', '\\', '^', '_']).count() > DEEPEST_FORMULA {
        return None;
    }
    let formula = RESPELLINGS.iter().fold(formula.to_owned(), |formula, (theirs, ours)| formula.replace(theirs, ours));
    // MathJax breaks a line anywhere, and MathML only in a table.
    let has_table = formula.contains(r"\begin") || formula.contains(r"\substack");
    let formula = if has_table { formula } else { formula.replace(r"\\", r"\quad ") };
    let formula = with_plain_text(&with_formulas_out_of_text(&with_characters(&formula)));
    Some(converter.convert_with_local_state(&formula, display).ok()?.mathml)
}

/// Pandoc keeps them.
fn without_delimiters(formula: &str) -> &str {
    let within = |open, close| formula.strip_prefix(open)?.strip_suffix(close);
    within(r"\(", r"\)").or_else(|| within(r"\[", r"\]")).unwrap_or(formula)
}

/// Writes `\char35` as the character that it numbers.
fn with_characters(formula: &str) -> String {
    let mut pieces = formula.split(r"\char");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        match piece[..piece.len() - rest.len()].parse().ok().and_then(char::from_u32) {
            Some(c @ ('#' | '$' | '%' | '&' | '_' | '{' | '}')) => plain += &format!(r"\text{{\{c}}}{rest}"),
            Some(c) => plain += &format!(r"\text{{{c}}}{rest}"),
            None => plain += &format!(r"\char{piece}"),
        }
    }
    plain
}

/// Writes `\text{if $x$ is}` as `\text{if }x\text{ is}`.
fn with_formulas_out_of_text(formula: &str) -> String {
    let mut result = String::new();
    let mut rest = formula;
    while let Some((before, after)) = rest.split_once(r"\text") {
        let text = super::latex::argument(after).filter(|text| !text.contains(r"\$") && text.contains('$'));
        result += before;
        rest = text.map_or(after, |text| &after[text.len() + "{}".len()..]);
        let Some(text) = text else {
            result += r"\text";
            continue;
        };
        for (piece, command) in text.split('$').zip([r"\text", ""].into_iter().cycle()) {
            result += &format!("{command}{{{piece}}}");
        }
    }
    result + rest
}

/// MathJax takes an underscore in `\text` for itself, and authors rely on that. `\verb|x|` is text too.
fn with_plain_text(formula: &str) -> String {
    let rewrite = |formula: &str, opening: &str, closing: char, command: &str| {
        let mut pieces = formula.split(opening);
        let mut plain = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once(closing).filter(|(text, _)| !text.contains(['$', '\\', '{'])) {
                Some((text, rest)) => plain += &format!("{command}{{{}}}{rest}", text.replace('_', r"\_")),
                None => plain += &format!("{opening}{piece}"),
            }
        }
        plain
    };
    rewrite(&rewrite(formula, r"\text{", '}', r"\text"), r"\verb|", '|', r"\texttt")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_authors_write_for_mathjax_is_converted() {
        let formulas = [
            r"\cancel{5} \sout{s}",
            r"\boxed{x}",
            r"{\tt YES} {\rm x} \texttt{NO}",
            r"\mbox{if} \textsc{a}",
            r"\color{red}{x}",
            r"\textcolor{red}{y}",
            r"{n \choose k} {a \over b}",
            r"\char35 \# 1{,}000 1~000",
            r"\text{$x$} \emph{e}",
            r"a \lt b \pmod{m} \lg n",
            r"\large x \hspace{1em} \xrightarrow{a}",
            r"\not= ",
            r"\text{cycle_sizes}_i \verb|5/4|",
            "a \\\n b",
            r"\begin{equation}\begin{split}a&=b\\&=c\end{split}\end{equation}",
            r"\begin{cases}1 & x>0\\ 100 & \text{otherwise}\end{cases}",
            r"\begin{align*}a&=b\\c&=d\end{align*}",
        ];
        let converter = converter().unwrap();
        let is_refused = |formula: &&str| convert(&converter, formula, MathDisplay::Block).is_none();
        assert_eq!(formulas.into_iter().filter(is_refused).collect::<Vec<_>>(), [""; 0]);
    }
}

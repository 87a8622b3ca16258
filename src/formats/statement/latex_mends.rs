//! Rewrites the LaTeX that pandoc would read with a loss. Every line keeps its number.

use super::latex::argument;

/// Within `\texttt`, pandoc drops what these do.
const STYLES: [&str; 5] = [r"\textbf", r"\underline", r"\emph", r"\textit", r"\textcolor"];
const NUMBERED_FORMULAS: [&str; 3] = ["equation}", "align}", "gather}"];

pub fn mended(tex: &str) -> String {
    let tex = rewritten(tex, "problemname", |argument| argument.is_none().then(|| r"\problemname{}".to_owned()));
    let is_styled = |text: &&str| STYLES.iter().any(|style| text.contains(style));
    let tex = rewritten(&tex, "texttt", |text| text.filter(is_styled).map(|text| format!(r"\textsf{{{text}}}")));
    with_numbers(&tex)
}

/// Puts what `replace` makes of each use of a command, if anything, in the place of it and its first argument.
fn rewritten(tex: &str, command: &str, mut replace: impl FnMut(Option<&str>) -> Option<String>) -> String {
    let command = format!(r"\{command}");
    let mut result = String::new();
    let mut rest = tex;
    while let Some((before, after)) = rest.split_once(&command) {
        let braced = after.trim_start_matches(' ');
        let argument = argument(braced);
        let is_longer_name = after.starts_with(char::is_alphabetic);
        let replacement = if is_longer_name { None } else { replace(argument) };
        rest = argument.filter(|_| replacement.is_some()).map_or(after, |text| &braced[text.len() + "{}".len()..]);
        result += before;
        result += replacement.as_deref().unwrap_or(&command);
    }
    result + rest
}

/// Numbers the captions and formulas, and fills in the references to them.
fn with_numbers(tex: &str) -> String {
    let [mut figures, mut tables, mut formulas] = [0; 3];
    let mut labels = Vec::new();
    let mut pieces = tex.split(r"\begin{");
    let mut numbered = pieces.next().unwrap_or_default().to_owned();
    let mut float = None;
    for piece in pieces {
        let is_formula = NUMBERED_FORMULAS.iter().any(|name| piece.starts_with(name));
        if ["figure", "wrapfigure", "table"].iter().any(|name| piece.starts_with(name)) {
            float = Some(piece.starts_with("table"));
        }
        let ends =
            [r"\end{figure", r"\end{wrapfigure", r"\end{table", r"\end{equation", r"\end{align}", r"\end{gather}"];
        let end = ends.iter().filter_map(|end| piece.find(end)).min();
        let (inside, after) = piece.split_at(end.unwrap_or(piece.len()));
        let count = if float == Some(true) { &mut tables } else { &mut figures };
        let is_starred = inside.contains(r"\caption*");
        let inside = rewritten(inside, "caption", |caption| {
            *count += usize::from(!is_starred);
            let numbered = caption.map(|caption| format!(r"\plaincaption{{\textbf{{{count}.}} {caption}}}"));
            numbered.or_else(|| Some(r"\plaincaption".to_owned()))
        });
        let has_rows = is_formula && !piece.starts_with("equation");
        let rows: Vec<&str> = if has_rows { inside.split_inclusive(r"\\").collect() } else { vec![&inside] };
        let mut with_labels = |row: &str| {
            formulas += usize::from(is_formula && !row.contains(r"\nonumber") && !row.contains(r"\notag"));
            let number = if is_formula { formulas } else { *count };
            rewritten(row, "label", |label| {
                labels.push((label.filter(|_| is_formula || float.is_some())?.to_owned(), number));
                Some(if is_formula { format!(r"\qquad({number})") } else { String::new() })
            })
        };
        let inside: String = rows.into_iter().map(&mut with_labels).collect();
        float = float.filter(|_| end.is_none());
        numbered += &format!(r"\begin{{{}{after}", inside.replace(r"\plaincaption*", r"\plaincaption"));
    }
    let number =
        |label: Option<&str>| labels.iter().find(|(known, _)| Some(known.as_str()) == label).map(|(_, number)| number);
    let numbered = rewritten(&numbered, "ref", |label| number(label).map(|number| format!("{{{number}}}")));
    rewritten(&numbered, "eqref", |label| number(label).map(|number| format!("({number})")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_pandoc_would_lose_is_kept() {
        for (tex, expected) in [
            (r"\problemname 12 sheep", r"\problemname{} 12 sheep"),
            (r"\texttt{a\textbf{x}} \texttt{b}", r"\textsf{a\textbf{x}} \texttt{b}"),
            (
                r"\ref{m} \begin{figure}\begin{center}x\end{center}\caption{Map}\label{m}\end{figure}",
                r"{1} \begin{figure}\begin{center}x\end{center}\plaincaption{\textbf{1.} Map}\end{figure}",
            ),
            (r"\begin{equation}x\label{e}\end{equation} \eqref{e}", r"\begin{equation}x\qquad(1)\end{equation} (1)"),
        ] {
            assert_eq!(mended(tex), expected);
        }
    }
}

//! From Markdown to the LaTeX that a legacy package must have.

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::formats::statement::markdown::markdown_events;

pub fn statement(title: &str, markdown: &str) -> String {
    // Figures are drawn for the web, and sample marks belong to a later format.
    let markdown: String =
        markdown.lines().filter(|line| !line.starts_with("{{")).flat_map(|line| [line, "\n"]).collect();
    let mut latex = format!("\\problemname{{{}}}\n\n", escape(title));
    let mut is_verbatim = false;
    let mut is_image = false;
    for event in markdown_events(&markdown) {
        let piece = match event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                is_image = true;
                format!("\\includegraphics[width=0.6\\textwidth]{{{dest_url}}}")
            }
            Event::End(TagEnd::Image) => {
                is_image = false;
                continue;
            }
            _ if is_image => continue,
            Event::Start(tag) => {
                is_verbatim = matches!(tag, Tag::CodeBlock(_));
                opening(&tag)
            }
            Event::End(tag) => {
                is_verbatim = false;
                if matches!(tag, TagEnd::TableHead | TagEnd::TableRow) {
                    latex.truncate(latex.trim_end_matches(" & ").len());
                }
                closing(tag).into()
            }
            Event::Text(text) if is_verbatim => text.into_string(),
            Event::Text(text) => escape(&text),
            Event::Code(code) => format!("\\texttt{{{}}}", escape(&code)),
            Event::InlineMath(formula) => format!("${formula}$"),
            Event::DisplayMath(formula) => format!("\\[{formula}\\]"),
            Event::InlineHtml(tag) if &*tag == "<sup>" => "\\textsuperscript{".into(),
            Event::InlineHtml(tag) if &*tag == "</sup>" => "}".into(),
            Event::SoftBreak => "\n".into(),
            Event::HardBreak => "\\\\\n".into(),
            _ => continue,
        };
        latex += &piece;
    }
    latex
}

fn opening(tag: &Tag<'_>) -> String {
    match tag {
        Tag::Heading { .. } => "\\section*{",
        Tag::Strong => "\\textbf{",
        Tag::Emphasis => "\\emph{",
        Tag::List(None) => "\\begin{itemize}\n",
        Tag::List(Some(_)) => "\\begin{enumerate}\n",
        Tag::Item => "\\item ",
        Tag::CodeBlock(_) => "\\begin{verbatim}\n",
        Tag::Table(columns) => return format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(columns.len())),
        _ => "",
    }
    .into()
}

fn closing(tag: TagEnd) -> &'static str {
    match tag {
        TagEnd::Heading(_) => "}\n\n",
        TagEnd::Strong | TagEnd::Emphasis => "}",
        TagEnd::Paragraph => "\n\n",
        TagEnd::List(false) => "\\end{itemize}\n\n",
        TagEnd::List(true) => "\\end{enumerate}\n\n",
        TagEnd::Item => "\n",
        TagEnd::CodeBlock => "\\end{verbatim}\n\n",
        TagEnd::Table => "\\end{tabular}\n\n",
        TagEnd::TableHead => " \\\\ \\hline\n",
        TagEnd::TableRow => " \\\\\n",
        TagEnd::TableCell => " & ",
        _ => "",
    }
}

fn escape(text: &str) -> String {
    let escaped = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '^' | '~' => format!("\\{c}{{}}"),
        '|' | '<' | '>' => format!("\\({c}\\)"),
        '≤' => "\\(\\le\\)".into(),
        '≥' => "\\(\\ge\\)".into(),
        '−' => "\\(-\\)".into(),
        '×' => "\\(\\times\\)".into(),
        '°' => "\\(^\\circ\\)".into(),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}

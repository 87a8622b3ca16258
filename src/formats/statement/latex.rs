//! Reads LaTeX with the files that it includes, and has pandoc convert it.

use std::ops::Range;

use dom_query::{Document, NodeRef};
use serde::Deserialize;

use super::{SandboxOnDemand, Source, latex_mends};
use crate::formats::tree::{self, Tree, folder_of};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, quote};

const PRELUDE: &str = include_str!("prelude.tex");
const MOST_INCLUDED: usize = 100;
const LOG: &str = "log.json";
const LARGEST_LOG: u64 = 4 << 20;
/// Each command that brings in a file, and whether it shows that file as it is.
const INCLUDING: [(&str, bool); 5] = [
    (r"\input", false),
    (r"\include", false),
    (r"\verbatiminput", true),
    (r"\VerbatimInput", true),
    (r"\lstinputlisting", true),
];
/// Pandoc skips these too, but they only space or size what is there.
const LAYOUT_COMMANDS: &str = "noindent indent vspace hspace vskip hskip vfill hfill smallskip medskip bigskip \
    centering raggedright raggedleft newpage clearpage pagebreak nopagebreak setlength addtolength itemsep parindent parskip \
    baselineskip tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge label cline hline def \
    begin{center} end{center} begin{minipage} end{minipage} quad qquad protect relax sloppy bgroup egroup";

/// One entry of pandoc's log.
#[derive(Deserialize)]
struct Remark {
    verbosity: String,
    #[serde(rename = "type")]
    kind: String,
    #[serde(alias = "path")]
    contents: Option<String>,
}

/// Pandoc is given no files, so each one that the source includes is put in its place here.
pub(super) fn read(tree: &Tree, path: &str) -> Result<String> {
    let mut tex = tree.read_text(path)?;
    for _ in 0..MOST_INCLUDED {
        let found = INCLUDING.iter().find_map(|&(command, is_verbatim)| {
            first_include(tree, folder_of(path), &tex, command).map(|found| (found, is_verbatim))
        });
        let Some(((place, included), is_verbatim)) = found else { break };
        let mut content = tree.read_text(&included)?;
        if is_verbatim {
            content = format!("\n\\begin{{verbatim}}\n{content}\\end{{verbatim}}\n");
        }
        tex.replace_range(place, &content);
        tree::check_text_size(path, tex.len() as u64)?;
    }
    Ok(tex)
}

/// The first use of `command` outside a comment that names a file in `folder`: where it stands, and the file's path.
fn first_include(tree: &Tree, folder: &str, tex: &str, command: &str) -> Option<(Range<usize>, String)> {
    tex.match_indices(command).find_map(|(start, _)| {
        let mut rest = &tex[start + command.len()..];
        if rest.starts_with('[') {
            rest = rest.split_once(']')?.1;
        }
        let name = argument(rest)?;
        let end = tex.len() - rest.len() + name.len() + "{}".len();
        let named = tree::resolve(folder, name)?;
        let path = [format!("{named}.tex"), named].into_iter().find(|path| tree.has(path))?;
        let line_so_far = tex[..start].rsplit('\n').next()?;
        let is_secret = !path.starts_with(folder) && !path.starts_with("data/sample/");
        (comment_start(line_so_far).is_none() && !is_secret).then_some((start..end, path))
    })
}

/// What stands between the brace that `tex` opens with and its partner.
pub(super) fn argument(tex: &str) -> Option<&str> {
    let inside = tex.strip_prefix('{')?;
    let mut depth = 1;
    let end = inside.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some(&inside[..end])
}

fn comment_start(line: &str) -> Option<usize> {
    let is_escaped = |at: usize| (at - line[..at].trim_end_matches('\\').len()) % 2 == 1;
    line.match_indices('%').map(|(at, _)| at).find(|&at| !is_escaped(at))
}

/// An author's comments may hold the solution.
pub(super) fn without_comments(tex: &str) -> String {
    text::lines(tex).flat_map(|line| [&line[..comment_start(line).unwrap_or(line.len())], "\n"]).collect()
}

/// The name that a package's statement gives its problem, as plain text.
pub fn title(tex: &str) -> Option<String> {
    if let Some(plain) = text::lines(tex).find_map(|line| line.split_once("%% plainproblemname:")) {
        return Some(plain.1.trim().to_owned());
    }
    let tex = without_comments(tex);
    let typeset = argument(tex.split_once(r"\problemname")?.1.trim_start())?;
    Some(typeset.replace('~', " ").replace(['$', '{', '}', '\\'], "").trim().to_owned())
}

/// Whatever pandoc leaves out is a warning. An error says why there is no page at all.
pub(super) fn convert(source: &Source, sandbox: SandboxOnDemand<'_>, warnings: &mut Vec<Message>) -> Result<Document> {
    let log = format!("--log={LOG}");
    let arguments = ["--from=latex", "--to=html", "--mathjax", "--no-highlight", "--shift-heading-level-by=1", &log];
    // With the prelude on the first line, an error names the author's own line.
    let tex = without_comments(PRELUDE).replace('\n', "") + &latex_mends::mended(&source.text);
    let finished = sandbox()?.run_pandoc(&arguments, tex.as_bytes())?;
    let finished = finished.ok_or_else(|| Error::invalid(msg!("pandoc-missing")))?;
    if !finished.ending.is_success() {
        let words = format!("{} {}", finished.stderr, finished.ending);
        return Err(Error::invalid(msg!("pandoc-failed", words = text::shorten(&words.replace('\n', " "), 300))));
    }
    let log = finished.read_file(LOG, LARGEST_LOG)?.unwrap_or_default();
    let remarks: Vec<Remark> = serde_json::from_slice(&log).unwrap_or_default();
    let losses = remarks.iter().filter_map(Remark::loss);
    warnings.extend(losses.map(|lost| msg!("statement-loses", path = source.path, command = quote(lost))));

    let html = text::decode(&finished.stdout);
    super::limits::check(&html)?;
    let draft = Document::from(&*html);
    draft.select("span.sans-serif:has(*)").rename("code");
    set_guillemets(&draft);
    Ok(draft)
}

impl Remark {
    /// What the page lacks because of it, if anything.
    fn loss(&self) -> Option<&str> {
        let contents = self.contents.as_deref().unwrap_or(&self.kind);
        let is_layout = |command: &str| {
            let rest = contents.strip_prefix('\\').and_then(|rest| rest.strip_prefix(command));
            rest.is_some_and(|rest| command.ends_with('}') || !rest.starts_with(char::is_alphabetic))
        };
        // What is skipped and no command is the width of a column.
        let is_skipped = self.kind == "SkippedContent" && contents.starts_with('\\');
        // In its sandbox pandoc lacks its words for "Figure" and "Table", which it does not print here anyway.
        let is_warning = self.verbosity == "WARNING" && !self.kind.contains("Translation");
        (is_warning || (is_skipped && !LAYOUT_COMMANDS.split_whitespace().any(is_layout)))
            .then(|| contents.lines().next().unwrap_or(contents))
    }
}

/// LaTeX joins `<<` and `>>` into quotation marks, and pandoc does not.
fn set_guillemets(draft: &Document) {
    let is_prose =
        |node: &NodeRef<'_>| node.is_text() && !node.ancestors_it(None).any(|outer| outer.is("code, pre, .math"));
    for node in draft.root().descendants().into_iter().filter(is_prose) {
        node.set_text(node.text().replace("<<", "«").replace(">>", "»"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_plain_text_and_no_comment() {
        let table = [
            (r"\problemname{The $2^{n}$ Game} Text}", Some("The 2^n Game")),
            ("\\problemname{$\\pi$}\n%% plainproblemname: Pi", Some("Pi")),
            ("% \\problemname{Old}\n\\problemname{Tom \\& 100\\%}", Some("Tom & 100%")),
            (r"\problemname{Never closed", None),
        ];
        for (tex, expected) in table {
            assert_eq!(title(tex).as_deref(), expected);
        }
    }
}

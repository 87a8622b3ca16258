//! From the sources of statements and editorials to pages, for every format.
//!
//! Each kind of markup first becomes HTML in which a formula is still `<span class="math">TeX</span>`. The same steps
//! then follow for all of them: formulas are typeset, figures and links are found among the problem's files, and
//! what is not safe is taken out.

mod figures;
pub mod latex;
mod latex_mends;
mod limits;
mod losses;
pub mod markdown;
mod markdown_habits;
mod mathematics;
mod sanitiser;
mod web_page;

use dom_query::{Document, NodeRef};

use self::figures::Figures;
pub use self::figures::is_image;
use super::Tree;
use super::tree::{folder_of, last_name};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::problem::description::{Attachment, Content};
use crate::sandbox::Sandbox;

const ATTACHMENTS: &str = "attachments";

/// It is only asked for when there is LaTeX or a PDF figure to convert.
pub type SandboxOnDemand<'a> = &'a dyn Fn() -> Result<Sandbox>;

/// Where a statement comes in several, the first of these is shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Markup {
    Markdown,
    Html,
    Latex,
    Text,
    Pdf,
}

/// The file of a statement or an editorial. Its figures are looked for beside it.
pub struct Source {
    pub path: String,
    pub markup: Markup,
    /// It is empty for a PDF.
    pub text: String,
}

impl Markup {
    pub fn of(path: &str) -> Option<Self> {
        match &*path.rsplit_once('.')?.1.to_ascii_lowercase() {
            "md" | "markdown" => Some(Self::Markdown),
            "html" | "htm" => Some(Self::Html),
            "tex" => Some(Self::Latex),
            "txt" => Some(Self::Text),
            "pdf" => Some(Self::Pdf),
            _ => None,
        }
    }
}

impl Source {
    pub fn read(tree: &Tree, path: &str) -> Result<Self> {
        let markup = Markup::of(path).unwrap_or(Markup::Text);
        let text = match markup {
            Markup::Pdf => String::new(),
            Markup::Latex => latex::read(tree, path)?,
            _ => tree.read_text(path)?,
        };
        if markup == Markup::Html {
            limits::check(&text).map_err(|error| error.at(path))?;
        }
        Ok(Self { path: path.to_owned(), markup, text })
    }
}

/// Makes the pages of one problem, and collects the files that they need.
pub struct Typesetter<'a> {
    sandbox: SandboxOnDemand<'a>,
    figures: Figures<'a>,
    warnings: Vec<Message>,
    /// Selectors for what a format's statements hold and our page shows by itself.
    pub shown_apart: Vec<String>,
}

impl<'a> Typesetter<'a> {
    pub fn new(slug: &str, sandbox: SandboxOnDemand<'a>) -> Self {
        Self { sandbox, figures: Figures::new(slug, sandbox), warnings: Vec::new(), shown_apart: Vec::new() }
    }

    /// `sources` are one language's statement in each markup that it comes in.
    pub fn statement(&mut self, tree: &Tree, language: &str, sources: &[Source]) -> Result<String> {
        let say = |message: Message| escape(&message.say(Language::from_tag(language).unwrap_or_default()));
        let mut html = String::new();
        let pdf = sources.iter().find(|source| source.markup == Markup::Pdf);
        if let Some(pdf) = pdf {
            let address = self.figures.publish(last_name(&pdf.path), Content::File(pdf.path.clone()));
            html += &format!("<p><a class=\"button\" href=\"{address}\">{}</a></p>", say(msg!("open-pdf")));
        }
        if let Some(best) = sources.iter().min_by_key(|source| source.markup) {
            match self.draft(best)? {
                Ok(draft) => {
                    self.figures.link(&draft, tree, folder_of(&best.path), &mut self.warnings)?;
                    html += &sanitiser::clean(&draft);
                }
                Err(_) if pdf.is_some() => {}
                Err(cause) => {
                    let pdf_path = format!("{}.pdf", best.path.trim_end_matches(".tex"));
                    let warning = msg!("statement-as-source", language = language, file = pdf_path);
                    self.warnings.push(warning.with_message("cause", cause));
                    let notice = say(msg!("latex-source", file = pdf_path));
                    html += &format!("<p>{notice}</p><pre>{}</pre>", escape(&latex::without_comments(&best.text)));
                }
            }
        }
        for source in sources {
            self.keep_for_export(language, source);
        }
        Ok(html + &self.attachment_links(tree))
    }

    /// Its pictures go into the page, since they must stay closed as long as it does. So a PDF cannot be shown.
    pub fn editorial(&mut self, tree: &Tree, sources: &[Source]) -> Result<Option<String>> {
        let Some(best) = sources.iter().min_by_key(|source| source.markup) else { return Ok(None) };
        let draft = if best.markup == Markup::Pdf { Err(msg!("editorial-is-pdf")) } else { self.draft(best)? };
        match draft {
            Ok(draft) => {
                self.figures.embed(&draft, tree, folder_of(&best.path), &mut self.warnings)?;
                Ok(Some(sanitiser::clean(&draft)))
            }
            Err(cause) => {
                self.warnings.push(msg!("editorial-left-out", path = best.path).with_message("cause", cause));
                Ok(None)
            }
        }
    }

    /// Keeps the figures in `folder` for `export`, whose LaTeX needs them as they came.
    pub fn keep_figures(&mut self, tree: &Tree, folder: &str) {
        for path in tree.files_under(folder) {
            if is_image(&path) || [".pdf", ".eps"].iter().any(|ending| path.to_lowercase().ends_with(ending)) {
                self.figures.keep(&path[folder.len() + 1..], Content::File(path.clone()));
            }
        }
    }

    pub fn finish(self, warnings: &mut Vec<Message>) -> Vec<Attachment> {
        warnings.extend(self.warnings);
        self.figures.into_attachments()
    }

    /// The page with its formulas typeset, not yet safe. The inner error says why LaTeX could not be converted.
    fn draft(&mut self, source: &Source) -> Result<Result<Document, Message>> {
        let in_source = |error: Error| error.at(&source.path);
        let draft = match source.markup {
            Markup::Markdown => from_markdown(&source.text).map_err(in_source)?,
            Markup::Html => web_page::read(&source.text),
            Markup::Text => Document::from(format!("<pre>{}</pre>", escape(&source.text))),
            Markup::Pdf => Document::from(""),
            Markup::Latex => match latex::convert(source, self.sandbox, &mut self.warnings) {
                Ok(draft) => draft,
                Err(error) => return Ok(Err(error.message)),
            },
        };
        self.warnings.extend(losses::warnings(source, &draft));
        self.shown_apart.iter().for_each(|selector| take_out(&draft, selector));
        mathematics::typeset(&draft, &mut self.warnings).map_err(in_source)?;
        Ok(Ok(draft))
    }

    fn keep_for_export(&mut self, language: &str, source: &Source) {
        let ending = match source.markup {
            Markup::Markdown => "md",
            Markup::Latex => "tex",
            Markup::Html | Markup::Text | Markup::Pdf => return,
        };
        self.figures.keep(&format!("problem.{language}.{ending}"), Content::Text(source.text.clone()));
    }

    /// A link to each file in the `attachments` folder.
    fn attachment_links(&mut self, tree: &Tree) -> String {
        let mut links = String::new();
        for path in tree.files_under(ATTACHMENTS) {
            let name = escape(&path[ATTACHMENTS.len() + 1..]);
            let address = self.figures.publish(&path, Content::File(path.clone()));
            links += &format!("<p><a href=\"{address}\">{name}</a></p>");
        }
        links
    }
}

/// For text that comes without files, such as a round's description. The result is safe.
pub fn markdown_to_html(source: &str) -> Result<String> {
    let draft = from_markdown(source)?;
    mathematics::typeset(&draft, &mut Vec::new())?;
    Ok(sanitiser::clean(&draft))
}

/// A page of Markdown that is being written, with its pictures in it, and what is amiss with it.
pub fn preview(tree: &Tree, markdown: String) -> Result<(String, Vec<Message>)> {
    let no_sandbox = || Err(Error::invalid(msg!("writing-no-pdf-preview")));
    let mut typesetter = Typesetter::new("", &no_sandbox);
    let source = Source { path: "statement.md".into(), markup: Markup::Markdown, text: markdown };
    let html = typesetter.editorial(tree, &[source])?.unwrap_or_default();
    // Links work in a statement, though not in the editorial as which it is typeset here.
    typesetter.warnings.retain(|warning| warning.id() != "link-missing");
    Ok((html, typesetter.warnings))
}

/// A heading that has nothing else under it goes too.
fn take_out(draft: &Document, selector: &str) {
    let is_heading = |node: &NodeRef<'_>| node.is("h1, h2, h3");
    for block in draft.select(selector).nodes() {
        let is_last = block.next_element_sibling().is_none_or(|next| is_heading(&next));
        block
            .prev_element_sibling()
            .filter(|before| is_last && is_heading(before))
            .inspect(NodeRef::remove_from_parent);
        block.remove_from_parent();
    }
}

fn from_markdown(source: &str) -> Result<Document> {
    let html = markdown::to_html(source);
    limits::check(&html).map(|()| Document::from(html))
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

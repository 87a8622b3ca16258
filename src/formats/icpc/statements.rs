//! A package's statements, in each of its languages, and the files that they need.

use std::collections::{BTreeMap, HashMap};

use super::config::Config;
use crate::formats::figures::{self, Figures};
use crate::formats::{Tree, html};
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::text::quote;
use crate::problem::description::{Attachment, Content, Page};

/// From LaTeX to HTML, or else why not.
pub type LatexConverter = fn(&str) -> Result<String, String>;

pub struct Statements {
    pub pages: Vec<Page>,
    pub attachments: Vec<Attachment>,
}

struct Reader<'a> {
    tree: &'a mut Tree,
    folder: &'static str,
    slug: &'a str,
    warnings: &'a mut Vec<Message>,
    figures: Figures,
}

impl Statements {
    pub(super) fn read(
        tree: &mut Tree,
        config: &Config,
        slug: &str,
        latex: Option<LatexConverter>,
        warnings: &mut Vec<Message>,
    ) -> Result<Self> {
        let folder = if tree.files_under("statement").is_empty() { "problem_statement" } else { "statement" };
        let mut sources = BTreeMap::<String, HashMap<String, String>>::new();
        for path in tree.files_under(folder) {
            let name = path[folder.len() + 1..].to_owned();
            let (language, format) = match name.split('.').collect::<Vec<_>>()[..] {
                ["problem", format @ ("md" | "tex" | "pdf")] => ("en", format),
                ["problem", language, format @ ("md" | "tex" | "pdf")]
                    if language.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') =>
                {
                    (language, format)
                }
                _ => continue,
            };
            sources.entry(language.to_owned()).or_default().insert(format.to_owned(), name.clone());
        }
        if sources.is_empty() {
            warnings.push(msg!("no-statement", path = format!("{folder}/problem.en.md")));
            sources.insert("en".into(), HashMap::new());
        }
        let figures = Figures::new(tree, slug, folder);
        let mut reader = Reader { tree, folder, slug, warnings, figures };
        let mut pages = Vec::new();
        for (language, by_format) in &sources {
            pages.push(reader.page(language, by_format, config, latex)?);
        }
        reader.keep_figures();
        Ok(Self { pages, attachments: reader.figures.into_attachments() })
    }
}

impl Reader<'_> {
    fn page(
        &mut self,
        language: &str,
        by_format: &HashMap<String, String>,
        config: &Config,
        latex: Option<LatexConverter>,
    ) -> Result<Page> {
        let ours = Language::from_tag(language);
        let say = |message: Message| html::escape(&message.say(ours.unwrap_or_default()));
        let mut source = |format: &str| by_format.get(format).map(|name| self.source(name, config)).transpose();
        let (markdown, tex, pdf) = (source("md")?, source("tex")?, by_format.get("pdf"));
        let rendered = match (&markdown, &tex) {
            (Some(markdown), _) => Ok(html::from_markdown(markdown, self.warnings)),
            (None, Some(tex)) => {
                latex.map_or(Err("only the command line converts LaTeX, with pandoc".into()), |convert| convert(tex))
            }
            (None, None) => Ok(String::new()),
        };
        let mut body = match rendered {
            Ok(unsafe_html) => self.figures.sanitise(&unsafe_html, self.warnings),
            Err(_) if pdf.is_some() => String::new(),
            Err(cause) => {
                let supply = format!("{}/problem.{language}.pdf", self.folder);
                self.warnings.push(msg!("statement-as-source", language = language, cause = cause, file = supply));
                format!(
                    "<p>{}</p><pre>{}</pre>",
                    say(msg!("latex-source", file = supply)),
                    html::escape(tex.as_deref().unwrap_or_default())
                )
            }
        };
        if let Some(name) = pdf {
            body = format!(
                "<p><a class=\"button\" href=\"{}\">{}</a></p>{body}",
                self.figures.publish(name, format!("{}/{name}", self.folder)),
                say(msg!("open-pdf"))
            );
        }
        body += &self.figures.attachment_links(self.tree);
        let in_tex = tex.as_deref().and_then(|tex| Some(tex.split_once("\\problemname{")?.1.split_once('}')?.0));
        let title = config.titles.get(language).map(String::as_str).or(in_tex).or(config
            .titles
            .values()
            .next()
            .map(String::as_str));
        let language = ours.filter(|_| language.starts_with("zh")).map_or(language, |ours| ours.tag()).to_owned();
        Ok(Page {
            language,
            title: title.filter(|title| !title.trim().is_empty()).unwrap_or(self.slug).to_owned(),
            html: body,
            editorial_html: None,
        })
    }

    fn source(&mut self, name: &str, config: &Config) -> Result<String> {
        let path = format!("{}/{name}", self.folder);
        let mut source = self.tree.read_text(&path)?.replace("{{nextsample}}", "").replace("{{remainingsamples}}", "");
        if name.ends_with(".tex") {
            source = self.with_included(source)?;
            let lost = ["\\input", "\\begin{tikzpicture}"].into_iter().filter(|command| source.contains(command));
            self.warnings.extend(lost.map(|command| msg!("statement-loses", path = path, command = command)));
        }
        let fill = |source: String, (name, value): (&String, &String)| {
            source.replace(&format!("{{{{{name}}}}}"), &quote(value))
        };
        let source = config.constants.iter().fold(source, fill);
        self.figures.keep(name, Content::Text(source.clone()));
        Ok(source)
    }

    /// Each `\input` of a file in the statement's folder, replaced by that file. Pandoc reads none itself.
    fn with_included(&mut self, mut tex: String) -> Result<String> {
        const MOST_INCLUDED: usize = 20;
        for _ in 0..MOST_INCLUDED {
            let included = tex.match_indices("\\input{").find_map(|(start, command)| {
                let name = tex[start + command.len()..].split_inclusive(['{', '}']).next()?.strip_suffix('}')?;
                let path = format!("{}/{}.tex", self.folder, name.trim_start_matches("./").trim_end_matches(".tex"));
                let is_wanted =
                    self.tree.has(&path) && !tex[..start].rsplit('\n').next()?.replace("\\%", "").contains('%');
                is_wanted.then(|| (start..start + command.len() + name.len() + 1, path))
            });
            let Some((place, path)) = included else { break };
            tex.replace_range(place, &self.tree.read_text(&path)?);
        }
        Ok(tex)
    }

    /// An exported source needs its figures, even if no page here shows them.
    fn keep_figures(&mut self) {
        for path in self.tree.files_under(self.folder) {
            let name = path[self.folder.len() + 1..].to_owned();
            if figures::is_image(&name) || [".pdf", ".eps"].iter().any(|ending| name.to_lowercase().ends_with(ending)) {
                self.figures.keep(&name, Content::File(path));
            }
        }
    }
}

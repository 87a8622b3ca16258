//! A package's statements, in each of its languages, and the files that they need.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::config::Config;
use crate::formats::Tree;
use crate::formats::statement::figures::{self, Figures};
use crate::formats::statement::markdown as html;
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
            if let Some((language, format)) = language_and_format(&name) {
                sources.entry(language.to_owned()).or_default().insert(format.to_owned(), name.clone());
            }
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

/// Returns `None` unless the file is named as a statement is, such as `problem.tex` or `problem.sv.md`.
fn language_and_format(file_name: &str) -> Option<(&str, &str)> {
    let rest = file_name.strip_prefix("problem.")?;
    let (language, format) = rest.split_once('.').unwrap_or(("en", rest));
    let is_tag = language.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    (is_tag && ["md", "tex", "pdf"].contains(&format)).then_some((language, format))
}

/// The title in this language, or else the one in its LaTeX, or else that of any language.
fn title<'a>(config: &'a Config, language: &str, tex: Option<&'a str>) -> Option<&'a str> {
    let in_tex = || {
        let (_, rest) = tex?.split_once("\\problemname{")?;
        rest.split_once('}').map(|(title, _)| title)
    };
    let in_yaml = config.titles.get(language).map(String::as_str);
    let in_any_language = config.titles.values().next().map(String::as_str);
    in_yaml.or_else(in_tex).or(in_any_language).filter(|title| !title.trim().is_empty())
}

/// The first `\input` outside a comment that names a file of `folder`: where it stands, and the file's path.
fn first_include(tree: &Tree, folder: &str, tex: &str) -> Option<(Range<usize>, String)> {
    tex.match_indices("\\input{").find_map(|(start, command)| {
        let after_command = &tex[start + command.len()..];
        let name = after_command.split_inclusive(['{', '}']).next()?.strip_suffix('}')?;
        let end = start + command.len() + name.len() + 1;
        let path = format!("{folder}/{}.tex", name.trim_start_matches("./").trim_end_matches(".tex"));
        let line_so_far = tex[..start].rsplit('\n').next()?;
        let is_in_comment = line_so_far.replace("\\%", "").contains('%');
        (tree.has(&path) && !is_in_comment).then_some((start..end, path))
    })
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
        let markdown = source("md")?;
        let tex = source("tex")?;
        let pdf = by_format.get("pdf");
        let rendered = match (&markdown, &tex) {
            (Some(markdown), _) => Ok(html::from_markdown(markdown, self.warnings)),
            (None, Some(tex)) => match latex {
                Some(convert) => convert(tex).map_err(Message::from),
                None => Err(msg!("icpc-latex-needs-pandoc")),
            },
            (None, None) => Ok(String::new()),
        };
        let mut body = match rendered {
            Ok(unsafe_html) => self.figures.sanitise(&unsafe_html, self.warnings),
            Err(_) if pdf.is_some() => String::new(),
            Err(cause) => {
                let supply = format!("{}/problem.{language}.pdf", self.folder);
                let warning = msg!("statement-as-source", language = language, file = supply);
                self.warnings.push(warning.with_message("cause", cause));
                let notice = say(msg!("latex-source", file = supply));
                let source = html::escape(tex.as_deref().unwrap_or_default());
                format!("<p>{notice}</p><pre>{source}</pre>")
            }
        };
        if let Some(name) = pdf {
            let address = self.figures.publish(name, format!("{}/{name}", self.folder));
            let label = say(msg!("open-pdf"));
            body = format!("<p><a class=\"button\" href=\"{address}\">{label}</a></p>{body}");
        }
        body += &self.figures.attachment_links(self.tree);

        let title = title(config, language, tex.as_deref()).unwrap_or(self.slug).to_owned();
        // Chinese has many tags, such as `zh-TW`, which stand for the site's two.
        let chinese = ours.filter(|_| language.starts_with("zh"));
        let language = chinese.map_or(language, |ours| ours.tag()).to_owned();
        Ok(Page { language, title, html: body, editorial_html: None })
    }

    fn source(&mut self, name: &str, config: &Config) -> Result<String> {
        let path = format!("{}/{name}", self.folder);
        let mut source = self.tree.read_text(&path)?.replace("{{nextsample}}", "").replace("{{remainingsamples}}", "");
        if name.ends_with(".tex") {
            source = self.with_included(source)?;
            let lost = ["\\input", "\\begin{tikzpicture}"].into_iter().filter(|command| source.contains(command));
            self.warnings.extend(lost.map(|command| msg!("statement-loses", path = path, command = command)));
        }
        for (constant, value) in &config.constants {
            let placeholder = ["{{", constant, "}}"].concat();
            source = source.replace(&placeholder, &quote(value));
        }
        self.figures.keep(name, Content::Text(source.clone()));
        Ok(source)
    }

    /// Each `\input` of a file in the statement's folder, replaced by that file. Pandoc reads none itself.
    fn with_included(&mut self, mut tex: String) -> Result<String> {
        const MOST_INCLUDED: usize = 20;
        for _ in 0..MOST_INCLUDED {
            let Some((place, path)) = first_include(self.tree, self.folder, &tex) else { break };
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

//! A package's statements, in each of its languages, and the files that they need.

use std::collections::{BTreeMap, HashMap};

use super::config::Config;
use crate::formats::{Tree, html};
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::text::quote;
use crate::problem::description::Page;

/// From LaTeX to HTML, or else why not.
pub type LatexConverter = fn(&str) -> Result<String, String>;

const IMAGE_ENDINGS: [&str; 6] = [".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp"];

#[derive(Default)]
pub struct Statements {
    pub pages: Vec<Page>,
    /// By the name under which each is kept: its path, and whether contestants may fetch it.
    pub files: BTreeMap<String, (String, bool)>,
    /// Markdown and LaTeX by file name, with the constants filled in. Kept for `export`.
    pub sources: BTreeMap<String, String>,
}

struct Reader<'a> {
    tree: &'a mut Tree,
    folder: &'static str,
    slug: &'a str,
    warnings: &'a mut Vec<String>,
    statements: Statements,
}

impl Statements {
    pub(super) fn read(
        tree: &mut Tree,
        config: &Config,
        slug: &str,
        latex: Option<LatexConverter>,
        warnings: &mut Vec<String>,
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
            warnings.push(format!("there is no statement; add {folder}/problem.en.md, .pdf or .tex"));
            sources.insert("en".into(), HashMap::new());
        }
        let mut reader = Reader { tree, folder, slug, warnings, statements: Self::default() };
        for (language, by_format) in &sources {
            let page = reader.page(language, by_format, config, latex)?;
            reader.statements.pages.push(page);
        }
        reader.keep_figures();
        Ok(reader.statements)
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
            Ok(unsafe_html) => self.sanitise(&unsafe_html),
            Err(_) if pdf.is_some() => String::new(),
            Err(cause) => {
                let supply = format!("{}/problem.{language}.pdf", self.folder);
                self.warnings.push(format!("the {language} statement is shown as LaTeX source ({cause}); to show it properly, add {supply} and import again"));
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
                self.publish(name, format!("{}/{name}", self.folder)),
                say(msg!("open-pdf"))
            );
        }
        for path in self.tree.files_under("attachments") {
            body += &format!(
                "<p><a href=\"{}\">{}</a></p>",
                self.publish(&path, path.clone()),
                html::escape(&path["attachments/".len()..])
            );
        }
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
            self.warnings
                .extend(lost.map(|command| format!("{path}: what {command} stands for cannot be shown; add a PDF")));
        }
        let fill = |source: String, (name, value): (&String, &String)| {
            source.replace(&format!("{{{{{name}}}}}"), &quote(value))
        };
        let source = config.constants.iter().fold(source, fill);
        self.statements.sources.insert(name.to_owned(), source.clone());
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
            if IMAGE_ENDINGS.iter().chain(&[".pdf", ".eps"]).any(|ending| name.to_lowercase().ends_with(ending)) {
                self.statements.files.entry(name).or_insert((path, false));
            }
        }
    }

    fn publish(&mut self, name: &str, path: String) -> String {
        self.statements.files.insert(name.to_owned(), (path, true));
        address(self.slug, name)
    }

    /// Only the images that a statement shows are published: its folder may hold the solution too.
    fn sanitise(&mut self, unsafe_html: &str) -> String {
        let names = self.tree.files_under(self.folder).into_iter().map(|path| path[self.folder.len() + 1..].to_owned());
        let images: Vec<_> =
            names.filter(|name| IMAGE_ENDINGS.iter().any(|ending| name.to_lowercase().ends_with(ending))).collect();
        let find = move |src: &str| {
            // LaTeX may leave the ending out.
            let src = crate::formats::tree::resolve("", &src.replace("%20", " "))?;
            images
                .iter()
                .find(|name| **name == src || name.rsplit_once('.').is_some_and(|(stem, _)| stem == src))
                .cloned()
        };
        let (relink, slug) = (find.clone(), self.slug.to_owned());
        let unsafe_html =
            unsafe_html.replace("href=\"../attachments/", &format!("href=\"{}", address(self.slug, "attachments/")));
        let (safe, shown) = html::sanitise(&unsafe_html, move |src| Some(address(&slug, &relink(src)?)));
        for src in shown {
            match find(&src) {
                Some(name) => drop(self.publish(&name, format!("{}/{name}", self.folder))),
                None => self.warnings.push(format!(
                    "the image \"{}\" is not a picture in {}, so it is left out",
                    quote(&src),
                    self.folder
                )),
            }
        }
        safe
    }
}

fn address(slug: &str, name: &str) -> String {
    format!(
        "/problems/{slug}/files/{}",
        form_urlencoded::byte_serialize(name.as_bytes()).collect::<String>().replace('+', "%20")
    )
}

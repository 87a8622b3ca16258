//! Finds the pictures that a page shows, and the files that it links to, among the problem's files.

use std::collections::BTreeMap;

use dom_query::{Document, NodeRef};

use super::SandboxOnDemand;
use crate::formats::tree::{self, Tree};
use crate::foundation::error::Result;
use crate::foundation::message::{Message, msg};
use crate::foundation::pictures;
use crate::foundation::text::{self, quote};
use crate::problem::description::{Attachment, Content};

const IMAGE_ENDINGS: [&str; 6] = [".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp"];
const LARGEST_PDF_FIGURE: u64 = 16 << 20;

/// The files that a problem's pages need. Only those that a page shows or offers are public, since the
/// folder may hold the solution too.
pub struct Figures<'a> {
    sandbox: SandboxOnDemand<'a>,
    slug: String,
    /// By the name under which each is kept.
    kept: BTreeMap<String, Attachment>,
}

/// A picture, as a browser can show it.
struct Figure {
    path: String,
    content: Content,
}

pub fn is_image(path: &str) -> bool {
    IMAGE_ENDINGS.iter().any(|ending| path.to_lowercase().ends_with(ending))
}

impl<'a> Figures<'a> {
    pub fn new(slug: &str, sandbox: SandboxOnDemand<'a>) -> Self {
        Self { sandbox, slug: slug.to_owned(), kept: BTreeMap::new() }
    }

    /// Publishes what a statement in `folder` shows or links to, and gives it those addresses.
    pub fn link(&mut self, draft: &Document, tree: &Tree, folder: &str, warnings: &mut Vec<Message>) -> Result<()> {
        let name_of = |path: &str| path.strip_prefix(&format!("{folder}/")).unwrap_or(path).to_owned();
        for image in images(draft) {
            let figure = self.find_figure(&image, tree, &[folder], warnings)?;
            show(&image, figure.map(|figure| self.publish(&name_of(&figure.path), figure.content)));
        }
        for (link, target) in local_links(draft) {
            match local_path(folder, &target).filter(|path| is_offered(path, folder) && tree.has(path)) {
                Some(path) => link.set_attr("href", &self.publish(&name_of(&path), Content::File(path.clone()))),
                None => unlink(&link, &target, warnings),
            }
        }
        Ok(())
    }

    /// Puts the pictures of an editorial in `folder` into it. It may also show those of a package's statement.
    pub fn embed(&self, draft: &Document, tree: &Tree, folder: &str, warnings: &mut Vec<Message>) -> Result<()> {
        for image in images(draft) {
            let bytes = match self.find_figure(&image, tree, &[folder, "statement", "problem_statement"], warnings)? {
                Some(Figure { content: Content::File(path), .. }) => tree.read(&path)?,
                Some(Figure { content: Content::Text(svg), .. }) => svg.into_bytes(),
                None => Vec::new(),
            };
            show(&image, pictures::data_address(&bytes));
        }
        for (link, target) in local_links(draft) {
            unlink(&link, &target, warnings);
        }
        Ok(())
    }

    /// LaTeX may leave a picture's ending out. One that cannot be shown is a warning.
    fn find_figure(
        &self,
        image: &NodeRef<'_>,
        tree: &Tree,
        folders: &[&str],
        warnings: &mut Vec<Message>,
    ) -> Result<Option<Figure>> {
        let address = image.attr_or("src", "");
        let is_pdf = |path: &str| path.to_lowercase().ends_with(".pdf");
        let stems = folders.iter().filter_map(|folder| local_path(folder, &address));
        let endings = [&[""][..], &IMAGE_ENDINGS, &[".pdf"]].concat();
        let mut paths = stems.flat_map(|stem| endings.iter().map(move |ending| format!("{stem}{ending}")));
        let Some(path) = paths.find(|path| tree.has(path) && (is_image(path) || is_pdf(path))) else {
            warnings.push(msg!("image-missing", image = quote(&address)));
            return Ok(None);
        };
        if !is_pdf(&path) {
            return Ok(Some(Figure { content: Content::File(path.clone()), path }));
        }
        match self.first_page(tree, &path)? {
            Ok(svg) => Ok(Some(Figure { path: format!("{path}.svg"), content: Content::Text(svg) })),
            Err(warning) => {
                warnings.push(warning);
                Ok(None)
            }
        }
    }

    /// A PDF's first page as SVG, or why it cannot be shown.
    fn first_page(&self, tree: &Tree, path: &str) -> Result<Result<String, Message>> {
        let unreadable = msg!("figure-unreadable", path = path, most = LARGEST_PDF_FIGURE >> 20);
        if tree.size(path) > LARGEST_PDF_FIGURE {
            return Ok(Err(unreadable));
        }
        Ok(match (self.sandbox)()?.draw_pdf(&tree.read(path)?)? {
            Some(drawn) if drawn.ending.is_success() => Ok(text::decode(&drawn.stdout).into_owned()),
            Some(_) => Err(unreadable),
            None => Err(msg!("figure-needs-poppler", path = path)),
        })
    }

    /// Returns its address.
    pub fn publish(&mut self, name: &str, content: Content) -> String {
        self.kept.insert(name.to_owned(), Attachment { name: name.to_owned(), content, is_public: true });
        let name: String = form_urlencoded::byte_serialize(name.as_bytes()).collect();
        format!("/problems/{}/files/{}", self.slug, name.replace('+', "%20"))
    }

    /// For `export` alone, unless a page publishes it too.
    pub fn keep(&mut self, name: &str, content: Content) {
        let attachment = Attachment { name: name.to_owned(), content, is_public: false };
        self.kept.entry(name.to_owned()).or_insert(attachment);
    }

    pub fn into_attachments(self) -> Vec<Attachment> {
        self.kept.into_values().collect()
    }
}

/// Without those that hold their picture themselves. Pandoc writes a PDF figure as `<embed>`.
fn images(draft: &Document) -> Vec<NodeRef<'_>> {
    draft.select("embed").rename("img");
    draft.select("img:not([src^='data:image/'])").nodes().to_vec()
}

fn show(image: &NodeRef<'_>, address: Option<String>) {
    match address {
        Some(address) => image.set_attr("src", &address),
        None => image.remove_from_parent(),
    }
}

/// The links that lead neither to another site nor within the page, each with its target.
fn local_links(draft: &Document) -> Vec<(NodeRef<'_>, String)> {
    let links = draft.select("a[href]:not([href^='#'])");
    let with_targets = links.nodes().iter().map(|link| (*link, link.attr_or("href", "").to_string()));
    with_targets.filter(|(_, target)| ammonia::Url::parse(target).is_err() && !target.starts_with("//")).collect()
}

/// A mistake in a link must not publish a package's answers or programs.
fn is_offered(path: &str, folder: &str) -> bool {
    folder.is_empty() || [folder, super::ATTACHMENTS].iter().any(|open| path.starts_with(&format!("{open}/")))
}

/// A path from the top of a site is left as it is, since it may be a page of ours.
fn unlink(link: &NodeRef<'_>, target: &str, warnings: &mut Vec<Message>) {
    if !target.starts_with('/') {
        link.remove_attr("href");
        warnings.push(msg!("link-missing", target = quote(target)));
    }
}

fn local_path(folder: &str, address: &str) -> Option<String> {
    tree::resolve(folder, &percent_encoding::percent_decode_str(address).decode_utf8_lossy())
}

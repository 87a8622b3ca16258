//! Makes a stranger's HTML safe, and finds the pictures that it shows among the problem's files.

use std::collections::BTreeMap;

use super::markdown as html;
use crate::formats::tree::{self, Tree};
use crate::foundation::message::{Message, msg};
use crate::foundation::pictures;
use crate::foundation::text::quote;
use crate::problem::description::{Attachment, Content};

const IMAGE_ENDINGS: [&str; 6] = [".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp"];
const ATTACHMENTS: &str = "attachments";

/// The files that a problem's pages need. Only those that a page shows or offers are public, since the
/// folder may hold the solution too.
pub struct Figures {
    slug: String,
    /// The folder that the pages are in, with a final slash, or empty for the top.
    prefix: String,
    /// By their paths within that folder.
    images: Vec<String>,
    /// By the name under which each is kept.
    kept: BTreeMap<String, Attachment>,
}

pub fn is_image(path: &str) -> bool {
    IMAGE_ENDINGS.iter().any(|ending| path.to_lowercase().ends_with(ending))
}

impl Figures {
    pub fn new(tree: &Tree, slug: &str, folder: &str) -> Self {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let paths = tree.paths().filter(|path| is_image(path));
        let images = paths.filter_map(|path| path.strip_prefix(&prefix)).map(str::to_owned).collect();
        Self { slug: slug.to_owned(), prefix, images, kept: BTreeMap::new() }
    }

    /// For a statement. Its pictures are published beside it.
    pub fn sanitise(&mut self, unsafe_html: &str, warnings: &mut Vec<Message>) -> String {
        let addresses = self.images.iter().map(|name| (name.clone(), self.address(name))).collect();
        let (safe, shown) = self.relink(unsafe_html, addresses, warnings);
        for name in shown {
            self.publish(&name, format!("{}{name}", self.prefix));
        }
        safe
    }

    /// For an editorial. Its pictures go into the page, since they must stay closed as long as it does.
    pub fn sanitise_with_pictures_inside(
        &self,
        unsafe_html: &str,
        tree: &mut Tree,
        warnings: &mut Vec<Message>,
    ) -> String {
        let (_, shown) = self.relink(unsafe_html, BTreeMap::new(), &mut Vec::new());
        let mut inside = |name: String| {
            let address = pictures::data_address(&tree.read(&format!("{}{name}", self.prefix)).ok()?)?;
            Some((name, address))
        };
        let addresses = shown.into_iter().filter_map(&mut inside).collect();
        self.relink(unsafe_html, addresses, warnings).0
    }

    /// A link to each file in the `attachments` folder, which is published.
    pub fn attachment_links(&mut self, tree: &Tree) -> String {
        let mut links = String::new();
        for path in tree.files_under(ATTACHMENTS) {
            let name = html::escape(&path[ATTACHMENTS.len() + 1..]);
            links += &format!("<p><a href=\"{}\">{name}</a></p>", self.publish(&path, path.clone()));
        }
        links
    }

    /// Returns its address.
    pub fn publish(&mut self, name: &str, path: String) -> String {
        let attachment = Attachment { name: name.to_owned(), content: Content::File(path), is_public: true };
        self.kept.insert(name.to_owned(), attachment);
        self.address(name)
    }

    /// For `export` alone, unless a page publishes it too.
    pub fn keep(&mut self, name: &str, content: Content) {
        let attachment = Attachment { name: name.to_owned(), content, is_public: false };
        self.kept.entry(name.to_owned()).or_insert(attachment);
    }

    pub fn into_attachments(self) -> Vec<Attachment> {
        self.kept.into_values().collect()
    }

    /// Returns the safe HTML and the names of the pictures that it asks for.
    fn relink(
        &self,
        unsafe_html: &str,
        addresses: BTreeMap<String, String>,
        warnings: &mut Vec<Message>,
    ) -> (String, Vec<String>) {
        let way_up = "../".repeat(self.prefix.matches('/').count());
        let attachments_address = self.address(&format!("{ATTACHMENTS}/"));
        let unsafe_html =
            unsafe_html.replace(&format!("href=\"{way_up}{ATTACHMENTS}/"), &format!("href=\"{attachments_address}"));
        let images = self.images.clone();
        let (safe, sources) =
            html::sanitise(&unsafe_html, move |source| addresses.get(find(&images, source)?).cloned());
        let mut shown = Vec::new();
        for source in sources {
            match find(&self.images, &source) {
                Some(name) => shown.push(name.clone()),
                None => warnings.push(msg!("image-missing", image = quote(&source))),
            }
        }
        (safe, shown)
    }

    fn address(&self, name: &str) -> String {
        let name: String = form_urlencoded::byte_serialize(name.as_bytes()).collect();
        format!("/problems/{}/files/{}", self.slug, name.replace('+', "%20"))
    }
}

/// The image that an `src` means. LaTeX may leave its ending out.
fn find<'a>(images: &'a [String], source: &str) -> Option<&'a String> {
    let decoded = percent_encoding::percent_decode_str(source).decode_utf8_lossy();
    let source = tree::resolve("", &decoded)?;
    images.iter().find(|name| **name == source || name.rsplit_once('.').is_some_and(|(stem, _)| stem == source))
}

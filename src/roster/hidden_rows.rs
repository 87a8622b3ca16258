//! Finds the rows of an xlsx sheet that a filter or the teacher has hidden, which calamine does not tell.

use std::io::{BufReader, Cursor, Read};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::table::Row;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// `rows` are in the order of their numbers.
pub fn mark(workbook: &[u8], sheet: &str, rows: &mut [Row]) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(workbook))?;
    let root = look_up(&mut archive, "_rels/.rels", "Relationship", "Target", |element| {
        attribute(element, "Type").is_some_and(|kind| kind.ends_with("/officeDocument"))
    });
    let root = root.unwrap_or_else(|_| "xl/workbook.xml".into());
    let path = sheet_path(&mut archive, &root, sheet)?;
    let mut number = 0;
    for_each_element(open(&mut archive, &path)?, "row", |element| {
        // A row without a number follows the one before it.
        number = attribute(element, "r").and_then(|text| text.parse::<u32>().ok()).map_or(number + 1, u64::from);
        if let Ok(index) = rows.binary_search_by_key(&number, |row| row.number) {
            rows[index].is_hidden = matches!(attribute(element, "hidden").as_deref(), Some("1" | "true"));
        }
    })
}

/// The workbook's root part gives each sheet an id, and its relationships give each id a path.
fn sheet_path(archive: &mut Archive, root: &str, sheet: &str) -> Result<String> {
    let (folder, file) = root.split_at(root.rfind('/').map_or(0, |slash| slash + 1));
    let id = look_up(archive, root, "sheet", "id", |element| attribute(element, "name").as_deref() == Some(sheet))?;
    let relationships = format!("{folder}_rels/{file}.rels");
    let has_id = |element: &BytesStart| attribute(element, "Id").as_ref() == Some(&id);
    let target = look_up(archive, &relationships, "Relationship", "Target", has_id)?;
    let is_absolute = target.starts_with('/') || target.starts_with(folder);
    Ok(if is_absolute { target } else { format!("{folder}{target}") })
}

/// The attribute `wanted` of the element that `is_match` picks.
fn look_up(
    archive: &mut Archive,
    path: &str,
    element_name: &str,
    wanted: &str,
    is_match: impl Fn(&BytesStart) -> bool,
) -> Result<String> {
    let mut found = None;
    for_each_element(open(archive, path)?, element_name, |element| {
        if is_match(element) {
            found = attribute(element, wanted);
        }
    })?;
    Ok(found.ok_or_else(|| format!("{path} is incomplete"))?)
}

/// The names of parts ignore case, and some writers put backslashes in them.
fn open(archive: &mut Archive, path: &str) -> Result<impl Read> {
    let path = path.trim_start_matches('/');
    for index in 0..archive.len() {
        let name = String::from_utf8_lossy(archive.by_index_raw(index)?.name_raw()).replace('\\', "/");
        if name.eq_ignore_ascii_case(path) {
            return Ok(archive.by_index(index)?);
        }
    }
    Err(format!("{path} is missing").into())
}

fn for_each_element(part: impl Read, name: &str, mut visit: impl FnMut(&BytesStart)) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(part));
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer)? {
            Event::Start(element) | Event::Empty(element) if element.local_name().as_ref() == name => visit(&element),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

//! The answer files in a request: those sent by themselves, and those inside zips.

use std::collections::{HashMap, hash_map};

use crate::app::runtime::upload::{Incoming, Upload};
use crate::formats::archive::{Entry, Zip};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;

/// A zip may unpack to so many times the upload limit, and hold so many answers.
const UNPACKED_PER_LIMIT: u64 = 16;
const MOST_ANSWERS: usize = 5000;

pub struct AnswerFiles {
    uploads: Vec<Upload>,
    /// The upload that each file is or is in, and its entry there.
    files: Vec<(usize, Option<Entry>)>,
    /// By upload. Opening one reads its whole directory, so it stays open.
    opened: HashMap<usize, Zip<'static>>,
}

impl AnswerFiles {
    pub fn open(mut uploads: Vec<Upload>) -> Result<Self> {
        let mut files = Vec::new();
        for (index, upload) in uploads.iter_mut().enumerate() {
            // A zip that cannot be read is a file like any other, and is rejected as one.
            match upload
                .is_zipped_folder()?
                .then(|| Zip::open(upload.reader()?)?.entries())
                .and_then(Result::ok)
                .filter(|entries| !entries.is_empty())
            {
                Some(entries) => files.extend(entries.into_iter().map(|entry| (index, Some(entry)))),
                None => files.push((index, None)),
            }
        }
        let most = uploads.first().map_or(0, |upload| upload.limit.saturating_mul(UNPACKED_PER_LIMIT));
        let answer_files = Self { uploads, files, opened: HashMap::new() };
        if answer_files.files.len() > MOST_ANSWERS {
            return Err(Error::invalid(msg!("too-many-files", most = MOST_ANSWERS)));
        }
        let unpacked =
            (0..answer_files.files.len()).fold(0_u64, |sum, index| sum.saturating_add(answer_files.size_of(index)));
        if unpacked > most && answer_files.files.len() > 1 { Err(Incoming::too_large(most)) } else { Ok(answer_files) }
    }

    pub fn paths(&self) -> Vec<String> {
        let path = |(upload, entry): &(usize, Option<Entry>)| {
            entry.as_ref().map(|entry| entry.path.clone()).or_else(|| self.uploads[*upload].file_name.clone())
        };
        self.files.iter().map(|file| path(file).unwrap_or_default()).collect()
    }

    pub fn size_of(&self, index: usize) -> u64 {
        let (upload, entry) = &self.files[index];
        entry.as_ref().map_or(self.uploads[*upload].size, |entry| entry.declared_size)
    }

    /// The one upload, as it was sent, if no file has been taken from it.
    pub fn into_whole(mut self) -> Result<Upload> {
        self.uploads.pop().ok_or_else(|| Error::invalid(msg!("no-answer")))
    }

    /// One file, as an upload of its own that arrived when the request did.
    pub fn take(&mut self, index: usize, mut spool: Incoming) -> Result<Upload> {
        let (position, entry) = &self.files[index];
        let upload = &mut self.uploads[*position];
        let Some(entry) = entry else { return upload.copy(spool) };
        let (limit, received_at) = (upload.limit, upload.received_at);
        let zip = match self.opened.entry(*position) {
            hash_map::Entry::Occupied(opened) => opened.into_mut(),
            hash_map::Entry::Vacant(place) => place.insert(Zip::open(upload.take_content())?),
        };
        let bytes = zip.read(entry.index, entry.declared_size.min(limit))?;
        spool.push(&bytes.ok_or_else(|| Incoming::too_large(limit))?)?;
        let mut taken = spool.finish(Some(&entry.path), received_at);
        taken.limit = limit;
        Ok(taken)
    }
}

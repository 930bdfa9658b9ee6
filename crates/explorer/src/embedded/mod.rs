//! Files inside a file: where they are, their paths, and their bytes.
//!
//! An embedded file's path is that of the field which holds it, followed by its offset in that field unless that is 0.

mod prospector;
mod trial;

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use packlens_base::{file_name, printable};
use packlens_cursor::limits::MAX_BYTES;
use packlens_protocol::contents::Embedded;
use packlens_protocol::path;
use packlens_swf::Signature;

use crate::Document;
use crate::query::Miss;
pub(crate) use prospector::{EMBEDDED_FINDINGS, MEMBER_DAMAGED, NOT_OPENED, Prospector};

/// A file inside another.
#[derive(Clone)]
pub(crate) struct Find {
    /// Whether it lies in what the file unpacks to, and not in the file as stored.
    pub is_in_payload: bool,
    pub bytes: Range<usize>,
    pub storage: Storage,
    /// The name that it is stored under, if any.
    pub name: String,
    pub about: String,
}

#[derive(Clone, Copy)]
pub(crate) enum Storage {
    /// With this key on each byte, so that 0 is as it is.
    Xor(u8),
    Deflated {
        checksum: u32,
    },
    /// For this reason.
    Unreadable(&'static str),
}

/// The bytes of an embedded file, and how they fall short of it.
pub(crate) type Unwrapped<'a> = (Cow<'a, [u8]>, Option<&'static str>);

impl Find {
    pub fn new(bytes: Range<usize>, about: String) -> Self {
        Self { is_in_payload: false, bytes, storage: Storage::Xor(0), name: String::new(), about }
    }
}

impl Document {
    /// How many files inside this one have been found.
    pub(crate) fn embedded_count(&self) -> usize {
        self.prospector.finds.len()
    }

    pub(crate) fn embedded(&mut self, number: usize) -> Option<Embedded> {
        let find = self.prospector.finds.get(number)?.clone();
        let (space, start) = (self.content.space_name(find.is_in_payload), find.bytes.start as u64);
        let host = self.reader(space)?.owner(start)?;
        let path = match start - self.find(&host).ok()?.entry.span.start / 8 {
            0 => host,
            offset => format!("{host}/{offset}"),
        };
        let name = match (&*find.name, find.storage) {
            ("", Storage::Xor(0)) if Signature::of(self.stored(&find)).is_none() => "data.bin",
            ("", _) => "movie.swf",
            (name, _) => name,
        };
        let about = printable(&format!("{}, at 0x{start:X}", find.about));
        Some(Embedded { number: number as u64, path, name: file_name(number + 1, name), about })
    }

    /// The numbers of the files that start in these bytes of `space`.
    pub(crate) fn embedded_in(&self, space: &str, bytes: &Range<u64>) -> impl Iterator<Item = usize> {
        let is_inside = move |find: &Find| {
            self.content.space_name(find.is_in_payload) == space && bytes.contains(&(find.bytes.start as u64))
        };
        self.prospector.finds.iter().enumerate().filter(move |(_, find)| is_inside(find)).map(|(number, _)| number)
    }

    /// The embedded file that `path` leads to or into, and the rest of the path.
    pub(crate) fn enter(&mut self, path: &str) -> Option<(Embedded, String)> {
        let (host, left) = match self.find(path) {
            Ok(found) => (found, 0),
            Err(Miss::EndsAt { route, left }) => (self.find(&route.last()?.path).ok()?, left),
            Err(_) => return None,
        };
        let segments: Vec<_> = path::segments(path).collect();
        let (rest, span) = (&segments[segments.len() - left..], host.entry.span);
        let offset = rest.first().and_then(|offset| offset.parse::<u32>().ok());
        let start = span.start / 8 + u64::from(offset.unwrap_or(0));
        let bytes = start..if offset.is_some() { start + 1 } else { span.end / 8 };
        let number = self.embedded_in(&host.space, &bytes).next().filter(|_| host.entry.leaf.is_some())?;
        Some((self.embedded(number)?, rest[usize::from(offset.is_some())..].join("/")))
    }

    pub(crate) fn unwrap_embedded(&self, number: usize) -> Result<Unwrapped<'_>, &'static str> {
        let find = self.prospector.finds.get(number).ok_or("there is no such file")?;
        let stored = self.stored(find);
        match find.storage {
            Storage::Xor(0) => Ok((stored.into(), None)),
            Storage::Xor(key) => Ok((stored.iter().map(|byte| byte ^ key).collect(), None)),
            Storage::Unreadable(reason) => Err(reason),
            Storage::Deflated { checksum } => {
                let (mut reader, mut bytes) = (CrcReader::new(DeflateDecoder::new(stored)), Vec::new());
                let result = reader.by_ref().take(MAX_BYTES as u64).read_to_end(&mut bytes);
                let is_whole = result.is_ok() && reader.crc().sum() == checksum;
                let remark = "It is damaged, or larger than the limit of 1 GiB. This is all that its data gave.";
                Ok((bytes.into(), (!is_whole).then_some(remark)))
            }
        }
    }

    /// An embedded file as a document, whose text is read as this one's is, and how that falls short of the file.
    pub(crate) fn child(&self, number: usize) -> Result<(Self, Option<&'static str>), &'static str> {
        let (bytes, remark) = self.unwrap_embedded(number)?;
        let mut child = Self::from_bytes(bytes.into_owned());
        child.set_locale(self.source.locale);
        Ok((child, remark))
    }

    fn stored(&self, find: &Find) -> &[u8] {
        &self.content.space_bytes(&self.source, find.is_in_payload)[find.bytes.clone()]
    }
}

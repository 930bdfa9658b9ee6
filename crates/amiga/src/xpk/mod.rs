//! XPK: a header that names a library, and chunks that the library has packed one by one.

mod fields;
mod methods;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use packlens_codec::chunks::Chunks;
use packlens_codec::{Extents, Stream};
use packlens_cursor::{Count, Cursor, Mark, Parse};
use packlens_format::stream::findings::UNPACKED_SIZE;
use packlens_format::stream::{StreamFields, whole_size};
use packlens_format::table::{Values, latin1};
use packlens_format::{
    Carved, Carver, Evidence, File, Format, Match, Output, Packing, Probe, Verdict,
};

use self::fields::{HAS_PASSWORD, HEADER, xor};
use crate::packers::{carved, report_unsupported};
use crate::{after_packed, bytes};

const MAGIC: &[u8] = b"XPKF";

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "XPK",
    about: "Chunks as fields, and decompression with 23 methods, also inside other files. Five have packets.",
    ids: || vec!["xpk"],
    open: |file| {
        let xpk = Xpk::open(file)?;
        let checksum = xpk.header_holds.then_some(Evidence::Checksum);
        Some(Match::new(
            xpk,
            [Evidence::Signature].into_iter().chain(checksum),
        ))
    },
    stream_carver: Some(|| Box::new(XpkCarver)),
    ..Probe::DEFAULT
};

struct Xpk {
    method: String,
    length: usize,
    size: u32,
    header_holds: bool,
    /// Its chunks and where their data lies, or why it is not unpacked.
    chunks: Result<(Chunks, Extents), &'static str>,
}

impl Xpk {
    fn open(data: &[u8]) -> Option<Self> {
        let header = Values::of(data, HEADER).filter(|_| data.starts_with(MAGIC))?;
        let length = header.size("PackedSize").saturating_add(8);
        let header_holds = xor(&data[..header.end()]) == 0;
        if length < header.end() || !header_holds && length != data.len() {
            return None;
        }
        let found = RefCell::new(Vec::new());
        Mark::from(data).read(|c| fields::read(c, &|chunk| found.borrow_mut().push(chunk)));
        let chunks = match header.number("Flags") & HAS_PASSWORD {
            0 => methods::chunks(header.bytes("Method"), data, &found.into_inner())
                .ok_or("it lacks that method"),
            _ => Err("it has a password"),
        };
        Some(Self {
            method: latin1(header.bytes("Method")),
            length,
            size: header.number("UnpackedSize"),
            header_holds,
            chunks,
        })
    }

    fn summary(&self) -> String {
        format!(
            "{} · {} → {}",
            self.title(),
            Count(self.length, ""),
            Count(self.size, "byte")
        )
    }
}

impl Format for Xpk {
    fn id(&self) -> &'static str {
        "xpk"
    }

    fn title(&self) -> String {
        format!("XPK, method {}", self.method.escape_debug())
    }

    fn description(&self, _: File) -> String {
        self.summary()
    }

    fn outputs(&self, _: usize) -> Vec<Output> {
        let stream = |(chunks, extents): &(Chunks, Extents)| {
            Stream::new(Rc::new(chunks.clone()), extents.clone())
        };
        self.chunks
            .iter()
            .map(stream)
            .map(Output::unpacked)
            .collect()
    }

    fn unstructured(&self, file: File) -> Vec<Range<usize>> {
        self.may_hide_packed_data(file.size)
    }

    fn may_hide_packed_data(&self, size: usize) -> Vec<Range<usize>> {
        Vec::from_iter((self.length < size).then_some(self.length..size))
    }

    fn packing(&self, _: File) -> Packing {
        Packing {
            packed_size: Some(self.length as u64),
            declared_size: self.chunks.is_err().then_some(self.size.into()),
            ..Packing::default()
        }
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| bytes(file.size as i64));
        fields::read(c, &|_| {})?;
        if let Err(reason) = self.chunks {
            report_unsupported(c, &self.title(), reason);
        }
        if let Some(fields) = StreamFields::of(file, "PackedData") {
            fields.report_ending(c)?;
            if let Some(actual) =
                whole_size(fields.stream).filter(|&actual| actual != self.size as usize)
            {
                c.report_on("UnpackedSize", 8 * 12, UNPACKED_SIZE, || {
                    format!(
                        "UnpackedSize declares {}, but the chunks have {}.",
                        bytes(self.size.into()),
                        Count(actual, "")
                    )
                });
            }
        }
        after_packed(c)
    }

    fn expanded(&self) -> &'static [&'static str] {
        &["file/PackedData"]
    }
}

struct XpkCarver;

impl Carver for XpkCarver {
    fn next_candidate(&self, bytes: &[u8], offsets: Range<usize>) -> Option<usize> {
        crate::find_magic(bytes, offsets, MAGIC)
    }

    fn verify(&mut self, bytes: &[u8], offset: usize, effort: &mut usize) -> Verdict {
        let data = &bytes[offset..];
        let fits = crate::long_at(data, 4).is_some_and(|length| length as usize <= data.len() - 8);
        let Some(xpk) = fits
            .then(|| Xpk::open(data))
            .flatten()
            .filter(|xpk| xpk.header_holds)
        else {
            *effort += 64;
            return Verdict::Rejected;
        };
        let found = carved(
            offset..offset + xpk.length,
            xpk.summary(),
            Rc::new(|c| fields::read(c, &|_| {})),
        );
        Verdict::Found(Carved {
            storage: found.storage.clone().filter(|_| xpk.chunks.is_ok()),
            ..found
        })
    }
}

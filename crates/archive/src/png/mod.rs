//! PNG: a sequence of chunks, and one zlib stream of filtered rows that runs through the IDAT chunks.

mod chunks;
mod rows;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use packlens_base::Count;
use packlens_codec::zlib::Zlib;
use packlens_codec::{Ending, Extents, Fault, Stream};
use packlens_cursor::{Cursor, Mark, Parse};
use packlens_format::stream::deflate::BlockCache;
use packlens_format::stream::findings::CHECKSUM_WRONG;
use packlens_format::stream::{StreamFields, zlib};
use packlens_format::{Evidence, File, Format, Match, Output, Probe, SpaceInfo};

use self::rows::Header;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "PNG",
    about: "Chunks and each row's filter as fields, decompression and packets.",
    ids: || vec!["png"],
    open,
    file_name: "image.png",
    ..Probe::DEFAULT
};

/// What a first reading of the chunks has found.
#[derive(Default)]
struct Png {
    header: Option<Header>,
    /// The data of each IDAT chunk.
    data: Vec<Range<usize>>,
    /// The offset after IEND.
    end: Option<usize>,
    blocks: BlockCache,
}

fn open(file: &[u8]) -> Option<Match> {
    if !file.starts_with(SIGNATURE) {
        return None;
    }
    let png = RefCell::default();
    Mark::from(file).read(|c| chunks::file(c, Some(&png)));
    Some(Match::new(
        png.into_inner() as Png,
        [Evidence::Signature, Evidence::Lengths],
    ))
}

impl Format for Png {
    fn id(&self) -> &'static str {
        "png"
    }

    fn title(&self) -> String {
        let header = self.header.map(|header| format!(", {header}"));
        format!("PNG{}", header.unwrap_or_default())
    }

    fn is_media(&self) -> bool {
        true
    }

    fn outputs(&self, _: usize) -> Vec<Output> {
        let space = SpaceInfo {
            root: "Rows",
            title: "Filtered rows",
            about: "What the IDAT chunks decompress to.",
            ..SpaceInfo::UNPACKED
        };
        let extents: Extents = self.data.iter().cloned().collect();
        let stream = Some(Stream::new(Rc::new(Zlib::default()), extents));
        Vec::from_iter((!self.data.is_empty()).then_some(Output { space, stream }))
    }

    fn unstructured(&self, file: File) -> Vec<Range<usize>> {
        self.may_hide_packed_data(file.size)
    }

    fn may_hide_packed_data(&self, size: usize) -> Vec<Range<usize>> {
        Vec::from_iter(self.end.filter(|&end| end < size).map(|end| end..size))
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| format!("PNG, {}", Count(file.size, "byte")));
        c.recover(|c| chunks::file(c, None))?;
        let Some(fields) = StreamFields::of(file, "Chunks") else {
            return Ok(());
        };
        let stream = fields.stream;
        fields.report_ending(c)?;
        if let Some(Ending::Failed(fault @ Fault::Checksum { .. })) = stream.ending() {
            c.report_at(stream.stopped_at() as u64, CHECKSUM_WRONG, || {
                fields.checksum_message(fault)
            });
        }
        let offset_of = |index| stream.extents().offset_of(index);
        zlib::scattered_overlay(c, &offset_of, stream.input(file.input.bytes), &self.blocks)
    }

    fn describe_output(&self, _: usize, _: File, c: &mut Cursor) -> Parse {
        rows::describe(c, self.header)
    }

    fn expanded(&self) -> &'static [&'static str] {
        &["file/Chunks"]
    }
}

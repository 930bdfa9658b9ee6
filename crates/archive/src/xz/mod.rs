//! `.xz`: streams of blocks, each with LZMA2 chunks and a check, and an index after them.

mod block;
mod codec;
mod fields;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use packlens_base::Count;
use packlens_codec::Stream;
use packlens_cursor::{Cursor, Mark, Parse};
use packlens_format::stream::StreamFields;
use packlens_format::{Evidence, File, Format, Match, Output, Probe};

use self::codec::{Xz, XzDecoder};
use self::fields::Context;

const MAGIC: &[u8] = b"\xFD7zXZ\0";

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "`.xz`",
    about: "Blocks and LZMA2 chunks as fields, decompression and packets.",
    ids: || vec!["xz"],
    open,
    file_name: "data.xz",
    ..Probe::DEFAULT
};

fn open(file: &[u8]) -> Option<Match> {
    if !file.starts_with(MAGIC) {
        return None;
    }
    let blocks = RefCell::default();
    Mark::from(file).read(|c| fields::streams(c, Context::Recording(&blocks)));
    Some(Match::new(
        Xz(blocks.into_inner().into()),
        [Evidence::Signature, Evidence::Lengths],
    ))
}

impl Format for Xz {
    fn id(&self) -> &'static str {
        "xz"
    }

    fn title(&self) -> String {
        "xz".to_owned()
    }

    fn outputs(&self, size: usize) -> Vec<Output> {
        vec![Output::unpacked(Stream::new(
            Rc::new(self.clone()),
            0..size,
        ))]
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| format!("xz, {}", Count(file.size, "byte")));
        let decoder = file.stream().and_then(Stream::decoder::<XzDecoder>);
        c.recover(|c| fields::streams(c, Context::Decoded(decoder)))?;
        StreamFields::of(file, "Streams").map_or(Ok(()), |fields| fields.report_ending(c))
    }

    fn unstructured(&self, _: File) -> Vec<Range<usize>> {
        Vec::new()
    }

    fn expanded(&self) -> &'static [&'static str] {
        &["file/Streams/0/Blocks"]
    }
}

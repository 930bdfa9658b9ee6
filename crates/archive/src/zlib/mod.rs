//! A bare zlib stream (RFC 1950).

mod carver;

use std::rc::Rc;

use packlens_base::Count;
use packlens_codec::zlib::{Zlib, has_header};
use packlens_codec::{Ending, Fault, Stream};
use packlens_cursor::{Cursor, Parse};
use packlens_format::stream::deflate::BlockCache;
use packlens_format::stream::zlib;
use packlens_format::{Evidence, File, Format, Match, Output, Probe};

const FILE_NAME: &str = "data.zlib";
/// One in 2,000 files starts with a valid header by chance. Noise hardly ever decodes this far.
const TRIAL_SIZE: usize = 16 * 1024;
/// The most input that the trial decoding reads. Empty blocks produce nothing.
const TRIAL_INPUT: usize = 64 * 1024;
/// A stream that is cut must have produced this much.
const MIN_CUT_SIZE: usize = 1024;

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "zlib",
    about: "Fields, decompression and packets, also inside other data.",
    ids: || vec!["zlib"],
    open,
    file_name: FILE_NAME,
    file_carver: Some(|| Box::new(carver::ZlibCarver::default())),
    ..Probe::DEFAULT
};

#[derive(Default)]
struct ZlibFile {
    blocks: BlockCache,
}

fn stream(size: usize) -> Stream {
    Stream::new(Rc::new(Zlib::default()), 0..size)
}

fn open(file: &[u8]) -> Option<Match> {
    if !has_header(file) {
        return None;
    }
    let mut trial = stream(file.len().min(TRIAL_INPUT)).with_limit(TRIAL_SIZE);
    trial.finish(file);
    let evidence = match trial.ending()? {
        Ending::Marked => Evidence::Checksum,
        Ending::Failed(Fault::Deflate { .. }) => return None,
        _ if trial.produced() >= MIN_CUT_SIZE => Evidence::Decoding,
        _ => return None,
    };
    Some(Match::new(ZlibFile::default(), [evidence]))
}

impl Format for ZlibFile {
    fn id(&self) -> &'static str {
        "zlib"
    }

    fn title(&self) -> String {
        "zlib".to_owned()
    }

    fn outputs(&self, size: usize) -> Vec<Output> {
        vec![Output::unpacked(stream(size))]
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| format!("zlib, {}", Count(file.size, "byte")));
        zlib::describe(file, &self.blocks, c)
    }
}

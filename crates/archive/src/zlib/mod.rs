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
/// A stream that is cut or damaged must have produced this much.
const MIN_DAMAGED_SIZE: usize = 1024;
/// Deflate with a window of 32 KiB, which nearly every compressor writes.
const USUAL_METHOD: u8 = 0x78;

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "zlib",
    about: "Fields, decompression and packets, also inside other data.",
    ids: || vec!["zlib"],
    open,
    hint,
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

fn trial(file: &[u8]) -> Option<Stream> {
    has_header(file).then(|| {
        let mut trial = stream(file.len().min(TRIAL_INPUT)).with_limit(TRIAL_SIZE);
        trial.finish(file);
        trial
    })
}

fn open(file: &[u8]) -> Option<Match> {
    let trial = trial(file)?;
    let evidence = match trial.ending()? {
        Ending::Marked => Evidence::Checksum,
        Ending::Failed(Fault::Deflate { .. }) if file[0] != USUAL_METHOD => return None,
        _ if trial.produced() >= MIN_DAMAGED_SIZE => Evidence::Decoding,
        _ => return None,
    };
    Some(Match::new(ZlibFile::default(), [evidence]))
}

/// A stream that fails this early cannot be told from noise, so its fault is only a hint.
fn hint(file: &[u8]) -> Option<String> {
    let trial = trial(file).filter(|_| file[0] == USUAL_METHOD)?;
    let Ending::Failed(fault @ Fault::Deflate { bit, .. }) = trial.ending()? else {
        return None;
    };
    let offset = trial.stopped_at();
    Some(format!(
        "It starts like a zlib stream, but at bit {bit} of 0x{offset:X} {fault}"
    ))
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

//! The `.lzma` file of 7-Zip and xz: the settings, the unpacked size, and the stream.

mod writer;

use std::rc::Rc;

use packlens_base::Count;
use packlens_codec::lzma::{Lzma, Properties};
use packlens_codec::{Ending, Fault, Stream};
use packlens_cursor::{Cursor, Mark, Parse};
use packlens_format::stream::findings::UNPACKED_SIZE;
use packlens_format::stream::lzma::{self, LzmaSettings};
use packlens_format::stream::{size_beside, whole_size};
use packlens_format::{Evidence, File, Format, Match, Output, Probe, Repacking};
use packlens_protocol::Block;
pub use writer::{WRITER, plan_for_stream};

const HEADER_SIZE: usize = 13;
const UNKNOWN_SIZE: i64 = -1;
/// xz takes a file that declares more for another format.
const MAX_DECLARED_SIZE: i64 = 1 << 38;
/// Other data soon has a match that reaches before the start.
const TRIAL_SIZE: usize = 4096;

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "`.lzma`",
    about: "Fields, decompression and packets. Packlens also writes it.",
    ids: || vec!["lzma"],
    open,
    file_name: "data.lzma",
    writers: &[WRITER],
    ..Probe::DEFAULT
};

struct LzmaFile {
    settings: LzmaSettings,
    codec: Lzma,
}

/// The format has no magic number. It is known by the usual settings, or by a start that decodes.
fn open(file: &[u8]) -> Option<Match> {
    let (settings, size) = Mark::from(file).read(|c| header(c, None))?;
    let codec = Lzma {
        properties: settings.properties()?,
        declared_size: usize::try_from(size).ok(),
    };
    if !(UNKNOWN_SIZE..MAX_DECLARED_SIZE).contains(&size) || file.get(HEADER_SIZE) != Some(&0) {
        return None;
    }
    let is_usual =
        settings.byte == Properties::USUAL_BYTE && settings.dictionary_size.is_power_of_two();
    let decodes = size != 0 && starts_well(codec, file);
    let evidence = [
        is_usual.then_some(Evidence::Signature),
        decodes.then_some(Evidence::Decoding),
    ];
    (is_usual || decodes)
        .then(|| Match::new(LzmaFile { settings, codec }, evidence.into_iter().flatten()))
}

fn starts_well(codec: Lzma, file: &[u8]) -> bool {
    let mut stream = Stream::new(Rc::new(codec), HEADER_SIZE..file.len()).with_limit(TRIAL_SIZE);
    stream.finish(file);
    // Zeros decode to zeros under any settings, and a few bytes end before they can go wrong.
    let proves_little = file[stream.used()]
        .iter()
        .filter(|&&byte| byte != 0)
        .count()
        < 32;
    match stream.ending() {
        Some(Ending::Marked) => true,
        Some(Ending::Unmarked | Ending::Failed(Fault::Cut | Fault::OutOfMemory)) => {
            !proves_little || codec.declared_size.is_none()
        }
        _ => false,
    }
}

impl Format for LzmaFile {
    fn id(&self) -> &'static str {
        "lzma"
    }

    fn title(&self) -> String {
        "LZMA file".to_owned()
    }

    fn outputs(&self, size: usize) -> Vec<Output> {
        vec![Output::unpacked(Stream::new(
            Rc::new(self.codec),
            HEADER_SIZE..size,
        ))]
    }

    fn repacking(&self, file: File) -> Result<Repacking, String> {
        Ok(Repacking::new(WRITER.id, Some(self.codec.properties), file))
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| format!(".lzma, {}", Count(file.size, "byte")));
        let actual = file.stream().and_then(whole_size);
        let (_, declared) = header(c, actual)?;
        if let Some(actual) =
            actual.filter(|&actual| declared != UNKNOWN_SIZE && declared != actual as i64)
        {
            c.report_on("UnpackedSize", c.position() - 64, UNPACKED_SIZE, || {
                format!(
                    "UnpackedSize declares {}, but the output has {}.",
                    Count(declared, "byte"),
                    Count(actual, "")
                )
            });
        }
        lzma::describe(file, c)
    }

    fn explain(&self, file: File, path: &str) -> Vec<Block> {
        self.settings.explain(file, path)
    }

    fn expanded(&self) -> &'static [&'static str] {
        &[lzma::PROPERTIES_PATH]
    }
}

fn header(c: &mut Cursor, actual_size: Option<usize>) -> Parse<(LzmaSettings, i64)> {
    let settings = LzmaSettings::read(c)?;
    let size = c
        .field(
            "UnpackedSize",
            "The size of the output. If all its bits are set, only an end marker ends the stream.",
        )
        .shown(|size| {
            if size == UNKNOWN_SIZE {
                "not known".to_owned()
            } else {
                size_beside(actual_size)(size)
            }
        })
        .i64()?;
    Ok((settings, size))
}

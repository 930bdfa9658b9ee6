//! The `.lzma` file of 7-Zip and xz: the settings, the unpacked size, and the stream.

use packlens_codec::lzma::{LzmaDecoder, Properties};
use packlens_codec::{Decoder, Ending, Fault, Input, Status};
use packlens_cursor::{Count, Cursor, Mark, Parse};

use crate::findings::UNPACKED_SIZE;
use crate::{LzmaSettings, Payload, Stream, size_beside};

const HEADER_SIZE: usize = 13;
const UNKNOWN_SIZE: i64 = -1;
/// xz takes a file that declares more for another format.
const MAX_DECLARED_SIZE: i64 = 1 << 38;
/// Other data soon has a match that reaches before the start.
const TRIAL_SIZE: usize = 4096;

/// A `.lzma` file, and as much of it as has been unpacked.
pub struct LzmaFile {
    /// Its settings.
    pub settings: LzmaSettings,
    /// Its stream.
    pub stream: Stream,
}

impl LzmaFile {
    /// It has no magic number. So it is known by the usual settings, or else by a start that decodes.
    pub fn open(file: &[u8]) -> Option<Self> {
        let (settings, size) = Mark::from(file).read(|c| header(c, None))?;
        let (properties, data) = (settings.properties()?, &file[HEADER_SIZE..]);
        let declared_size = usize::try_from(size).ok();
        let is_shaped = (UNKNOWN_SIZE..MAX_DECLARED_SIZE).contains(&size) && data.first() == Some(&0);
        let is_usual = settings.byte == Properties::USUAL_BYTE && settings.dictionary_size.is_power_of_two();
        (is_shaped && (is_usual || size != 0 && starts_well(properties, declared_size, data))).then(|| {
            let payload = Payload { space: "unpacked", noun: "data", prefix: Vec::new(), declared_size };
            Self { settings, stream: Stream::new(Some(properties), HEADER_SIZE..file.len(), payload) }
        })
    }

    /// What comes before a stream with these `properties` that gives `size` bytes.
    ///
    /// xz only knows the format by a round dictionary size, and allocates all of it. Any that is large enough will do.
    pub fn header_for(properties: Properties, size: usize) -> Vec<u8> {
        let dictionary_size = properties.dictionary_size().min((size as u32).max(64 << 20)).next_power_of_two();
        [&[properties.byte()][..], &dictionary_size.to_le_bytes(), &(size as u64).to_le_bytes()].concat()
    }

    /// The format and the sizes of a file of `size` bytes, in a line.
    pub fn description(&self, size: usize) -> String {
        format!("LZMA file · {} → {}", Count(size, ""), Count(self.stream.output_size(), "byte"))
    }

    /// Describes the file, and reports all that is wrong with it.
    pub fn describe(&self, c: &mut Cursor) -> Parse {
        let size = c.data().len();
        c.label(|| format!(".lzma, {}", Count(size, "byte")));
        let actual = self.stream.is_whole().then(|| self.stream.output_size());
        let (_, declared) = header(c, actual)?;
        if let Some(actual) = actual.filter(|&actual| declared != UNKNOWN_SIZE && declared != actual as i64) {
            c.report_on("UnpackedSize", c.position() - 64, UNPACKED_SIZE, || {
                format!(
                    "UnpackedSize declares {}, but the stream gives {}.",
                    Count(declared, "byte"),
                    Count(actual, "")
                )
            });
        }
        self.stream.describe(c)
    }
}

fn header(c: &mut Cursor, actual: Option<usize>) -> Parse<(LzmaSettings, i64)> {
    let settings = LzmaSettings::read(c)?;
    let size = c
        .field("UnpackedSize", "The size of the output. If all its bits are set, only an end marker ends the stream.")
        .shown(|size| if size == UNKNOWN_SIZE { "not known".to_owned() } else { size_beside(actual)(size) })
        .i64()?;
    Ok((settings, size))
}

fn starts_well(properties: Properties, declared_size: Option<usize>, stream: &[u8]) -> bool {
    let (mut decoder, mut output) = (LzmaDecoder::new(properties, declared_size), Vec::new());
    let mut status = Status::Paused;
    while status == Status::Paused && output.len() < TRIAL_SIZE {
        status = decoder.decode(Input::whole(stream), &mut output, TRIAL_SIZE);
    }
    // Zeros decode to zeros under any settings, and a few bytes end before they can go wrong.
    let proves_little = stream[..decoder.consumed()].iter().filter(|&&byte| byte != 0).count() < 32;
    match status {
        Status::Ended(Ending::Marked) => true,
        Status::Paused | Status::Ended(Ending::Unmarked | Ending::Failed(Fault::Cut)) => {
            !proves_little || declared_size.is_none()
        }
        Status::Ended(_) | Status::NeedsInput => false,
    }
}

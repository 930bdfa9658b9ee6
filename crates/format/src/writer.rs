//! Converting a file to a format.

use std::io;

use packlens_codec::lzma::Properties;
use packlens_codec::{Encoder, Stream};
use packlens_protocol::conversion::ConversionOptions;

use crate::stream::lzma::SETTINGS;
use crate::{File, Format, Region};

/// A format that Packlens writes.
pub struct Writer {
    /// The format's id.
    pub id: &'static str,
    /// Its name in a menu.
    pub title: &'static str,
    /// A line that says what the result is.
    pub about: &'static str,
    /// Decides how to convert a file that has been decompressed. `None` leaves it to the next
    /// writer with this id.
    pub plan: fn(&dyn Format, File) -> Option<Result<Plan, Refusal>>,
}

/// How one file is converted. The command and the page both go by it.
pub struct Plan {
    /// The bytes that go to the encoder.
    pub input: Region,
    /// The bytes that the result must decompress to.
    pub expected: Region,
    /// What follows the stem in the result's file name.
    pub extension: String,
    /// Whether the page offers it. Packing data that is already packed works, but gains nothing.
    pub is_useful: bool,
    /// The encoder's settings. There are none unless the data is compressed anew.
    pub settings: &'static [Setting],
    /// Starts the encoder, given a value for each setting.
    pub start: Box<StartEncoding>,
}

type StartEncoding = dyn FnOnce(&[u8]) -> Result<Encoding, Refusal>;

/// How edited data gets the container that it came in.
pub struct Repacking {
    /// The conversion that compresses it.
    pub conversion: ConversionOptions,
    /// Turns the result of that into the file.
    pub finish: Rewrap,
}

/// Gives the result of a conversion another container, or says why it cannot.
pub type Rewrap = Box<dyn FnOnce(Vec<u8>) -> Result<Vec<u8>, String>>;

impl Repacking {
    /// A conversion to `target`, followed by the bytes that came after the stream of `file`.
    pub fn new(target: &str, lzma: Option<Properties>, file: File) -> Self {
        let values = lzma
            .into_iter()
            .flat_map(|lzma| [lzma.lc(), lzma.lp(), lzma.pb()]);
        let names = SETTINGS.iter().map(|setting| setting.name.to_owned());
        let stream = file.stream().filter(|stream| stream.is_whole());
        let trailing = stream.map_or(0..0, Stream::trailing);
        let trailing = file.input.bytes[trailing].to_vec();
        Self {
            conversion: ConversionOptions {
                target: target.to_owned(),
                settings: names.zip(values).collect(),
            },
            finish: Box::new(|mut bytes| {
                bytes.extend(trailing);
                Ok(bytes)
            }),
        }
    }
}

/// A number that tunes an encoder.
pub struct Setting {
    /// Its name.
    pub name: &'static str,
    /// A sentence that says what it does.
    pub about: &'static str,
    /// The usual value.
    pub default: u8,
    /// The largest value. The smallest is 0.
    pub max: u8,
}

/// An encoder that has been started.
pub struct Encoding {
    /// It takes the plan's input.
    pub encoder: Box<dyn Encoder>,
    /// Turns its output into the result.
    pub finish: Box<dyn FnOnce(Vec<u8>) -> Result<Encoded, Refusal>>,
}

impl Encoding {
    /// An encoder whose output is the result.
    pub fn new(encoder: Box<dyn Encoder>, remarks: Vec<String>) -> Self {
        Self {
            encoder,
            finish: Box::new(|bytes| {
                Ok(Encoded {
                    bytes,
                    remarks,
                    margin: None,
                })
            }),
        }
    }
}

/// The result of a conversion, before it is checked.
pub struct Encoded {
    /// The new file.
    pub bytes: Vec<u8>,
    /// What the user should know, in sentences.
    pub remarks: Vec<String>,
    /// For a format that is unpacked in place, how many bytes above the stream the output must
    /// start.
    pub margin: Option<u64>,
}

/// Why a file is not converted.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    /// The file lacks what would be converted.
    #[error("{0}")]
    NothingToConvert(&'static str),
    /// The conversion cannot be done as it was asked for.
    #[error("{0}")]
    Impossible(String),
    /// The encoder has failed.
    #[error(transparent)]
    Encoder(#[from] io::Error),
}

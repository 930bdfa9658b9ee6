//! The fields of an LZMA stream, and of the five bytes that set up its decoder.

use packlens_codec::lzma::Properties;
use packlens_cursor::limits::MAX_BYTES;
use packlens_cursor::{Count, Cursor, Parse, Value};
use packlens_protocol::{Block, path};

use super::findings::{LARGE_DICTIONARY, LZMA_PROPERTIES, SMALL_DICTIONARY, UNUSUAL_PROPERTIES};
use super::{StreamFields, lzma_explanation};
use crate::{File, Setting};

/// The path to expand, so that lc, lp and pb are in view.
pub const PROPERTIES_PATH: &str = "file/LzmaProperties/Properties";

/// The encoder's settings.
pub static SETTINGS: &[Setting] = &[
    Setting {
        name: "lc",
        default: 3,
        max: 8,
        about: "Literals are coded by lc bits of the previous byte.",
    },
    Setting {
        name: "lp",
        default: 0,
        max: 4,
        about: "They are also coded by lp bits of the position.",
    },
    Setting {
        name: "pb",
        default: 2,
        max: 4,
        about: "Matches are coded by pb bits of the position.",
    },
];

/// xz's default.
const MAX_DICTIONARY: usize = 8 << 20;

/// The properties for compressing `size` bytes, given a valid value for each of [`SETTINGS`].
pub fn properties_for(size: usize, settings: &[u8]) -> Properties {
    let dictionary = size.min(MAX_DICTIONARY).next_power_of_two() as u32;
    Properties::from_parts(settings[0], settings[1], settings[2], dictionary)
        .expect("each setting is in range")
}

/// Reads the file's stream, which starts at the cursor, and the rest of the file.
pub fn describe(file: File, c: &mut Cursor) -> Parse {
    let Some(stream) = StreamFields::of(file, "LzmaData") else {
        return c
            .field("LzmaData", "The compressed data, which cannot be decoded.")
            .rest()
            .map(drop);
    };
    stream.data(c, stream.stream.used().len())?;
    stream.report_ending(c)?;
    stream.trailing_bytes(c)
}

/// LZMA's settings, as a file declares them.
#[derive(Clone, Copy)]
pub struct LzmaSettings {
    /// The properties byte.
    pub byte: u8,
    /// The dictionary size.
    pub dictionary_size: u32,
}

impl LzmaSettings {
    /// The decoder's properties, if they are valid.
    pub fn properties(self) -> Option<Properties> {
        Properties::new(self.byte, self.dictionary_size)
    }

    /// What they mean for `file`, if `path` is one of their fields.
    pub fn explain(self, file: File, path: &str) -> Vec<Block> {
        let is_asked_for = path::is_within(path, "file/LzmaProperties");
        let properties = self.properties().filter(|_| is_asked_for);
        properties
            .map(|properties| lzma_explanation::blocks(properties, self.dictionary_size, file))
            .unwrap_or_default()
    }

    /// Reads them, and reports what is wrong or odd.
    pub fn read(c: &mut Cursor) -> Parse<Self> {
        c.group(
            "LzmaProperties",
            "The five bytes that set up the LZMA decoder.",
            |c| {
                let start = c.position();
                let [byte] = c.peek("Properties")?;
                let properties = Properties::new(byte, 0);
                c.field(
                    "Properties",
                    "Three numbers in one byte: lc + 9 × (lp + 5 × pb).",
                )
                .shown(|byte| {
                    format!(
                        "0x{byte:02X}{}",
                        if properties.is_some() {
                            ""
                        } else {
                            ": not valid, as it is above 224"
                        }
                    )
                })
                .packed(1, "UI8", Value::Integer(byte.into()), |c| {
                    properties.map_or(Ok(()), |valid| parts(c, valid))
                })?;
                let dictionary_size = c
                .field(
                    "DictionarySize",
                    "How far back in the output a match may reach. Below 4,096 it counts as 4,096.",
                )
                .shown(|size| dictionary(size as u32))
                .u32()?;
                c.label(|| {
                    properties.map_or_else(|| "not valid".to_owned(), |valid| valid.to_string())
                });
                let settings = Self {
                    byte,
                    dictionary_size,
                };
                settings.report(c, start);
                Ok(settings)
            },
        )
    }

    fn report(self, c: &mut Cursor, start: u64) {
        let Self {
            byte,
            dictionary_size,
        } = self;
        match self.properties() {
            None => c.report_on("Properties", start, LZMA_PROPERTIES, || {
                let at = start / 8;
                format!("The properties byte at 0x{at:X} is {byte}, but nothing above 224 is valid, so nothing can be decoded.")
            }),
            Some(_) if byte == Properties::USUAL_BYTE => {}
            Some(valid) => c.report_on("Properties", start, UNUSUAL_PROPERTIES, || {
                let refusal = if valid.suits_xz() { "" } else { ", though xz refuses lc + lp above 4" };
                format!("The properties are {byte}: {valid}. That is unusual but valid{refusal}.")
            }),
        }
        if dictionary_size < Properties::MIN_DICTIONARY {
            c.report_on("DictionarySize", start + 8, SMALL_DICTIONARY, || {
                format!("The dictionary size of {dictionary_size} counts as 4,096, the least that LZMA allows.")
            });
        } else if dictionary_size as usize > MAX_BYTES {
            c.report_on("DictionarySize", start + 8, LARGE_DICTIONARY, || {
                let size = Count(dictionary_size, "byte");
                format!("The dictionary size is {size}. Packlens takes no memory for it; other decoders may try to.")
            });
        }
    }
}

fn parts(c: &mut Cursor, properties: Properties) -> Parse {
    c.field(
        "lc",
        "How many high bits of the previous byte choose the literal coder.",
    )
    .derived(properties.lc())?;
    c.field(
        "lp",
        "How many low bits of the position choose the literal coder.",
    )
    .derived(properties.lp())?;
    c.field(
        "pb",
        "How many low bits of the position make the position state.",
    )
    .derived(properties.pb())
}

fn dictionary(size: u32) -> String {
    match size.trailing_zeros() {
        _ if size < Properties::MIN_DICTIONARY => {
            format!("{}, counts as 4,096", Count(size, "byte"))
        }
        20.. => format!("{} MiB", Count(size >> 20, "")),
        10.. => format!("{} KiB", Count(size >> 10, "")),
        _ => Count(size, "byte").to_string(),
    }
}

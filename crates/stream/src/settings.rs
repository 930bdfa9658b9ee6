//! The five bytes before an LZMA stream.

use packlens_codec::lzma::Properties;
use packlens_cursor::limits::MAX_BYTES;
use packlens_cursor::{Count, Cursor, Parse, Value};

use crate::findings::{LARGE_DICTIONARY, LZMA_PROPERTIES, SMALL_DICTIONARY, UNUSUAL_PROPERTIES};

/// The path of the group that holds a file's LZMA settings.
pub const LZMA_PROPERTIES_PATH: &str = "file/LzmaProperties";

/// LZMA's settings, as a file declares them.
#[derive(Clone, Copy)]
pub struct LzmaSettings {
    /// The properties byte.
    pub byte: u8,
    /// The dictionary size.
    pub dictionary_size: u32,
}

impl LzmaSettings {
    /// What they come to, if they are valid.
    pub fn properties(self) -> Option<Properties> {
        Properties::new(self.byte, self.dictionary_size)
    }

    /// Reads and judges them.
    pub fn read(c: &mut Cursor) -> Parse<Self> {
        c.group("LzmaProperties", "The five bytes that set up the LZMA decoder.", |c| {
            let ([byte], start) = (c.peek("Properties")?, c.position());
            let properties = Properties::new(byte, 0);
            c.field("Properties", "Three numbers in one byte: lc + 9 × (lp + 5 × pb).")
                .shown(|byte| {
                    format!("0x{byte:02X}{}", if properties.is_some() { "" } else { ": not valid, as it is above 224" })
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
            c.label(|| properties.map_or_else(|| "not valid".to_owned(), |valid| valid.to_string()));
            let settings = Self { byte, dictionary_size };
            settings.judge(c, start);
            Ok(settings)
        })
    }

    fn judge(self, c: &mut Cursor, start: u64) {
        let Self { byte, dictionary_size } = self;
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
    c.field("lc", "How many high bits of the previous byte choose the literal coder.").derived(properties.lc())?;
    c.field("lp", "How many low bits of the position choose the literal coder.").derived(properties.lp())?;
    c.field("pb", "How many low bits of the position make the position state.").derived(properties.pb())
}

fn dictionary(size: u32) -> String {
    match size.trailing_zeros() {
        _ if size < Properties::MIN_DICTIONARY => format!("{}, counts as 4,096", Count(size, "byte")),
        20.. => format!("{} MiB", Count(size >> 20, "")),
        10.. => format!("{} KiB", Count(size >> 10, "")),
        _ => Count(size, "byte").to_string(),
    }
}

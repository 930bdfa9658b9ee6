//! Converting the open file to another format.

use std::fmt;

use packlens_base::{Count, percent};
use serde::{Deserialize, Serialize};

/// A format that the open file can be converted to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConversionTarget {
    /// The format's id.
    pub id: String,
    /// The format's name, such as `ZWS`.
    pub title: String,
    /// A line that says what the result is.
    pub about: String,
    /// Whether it holds the file as it is, so that its extension is added to the whole name.
    pub keeps_name: bool,
    /// The encoder's settings. There are none unless the data is compressed anew.
    pub settings: Vec<Setting>,
}

/// A number that tunes an encoder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    /// Its name, such as `lc`.
    pub name: String,
    /// A sentence that says what it does.
    pub about: String,
    /// The usual value.
    pub default: u8,
    /// The largest value. The smallest is 0.
    pub max: u8,
}

/// The conversion that the user has chosen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConversionOptions {
    /// The id of the format to write.
    pub target: String,
    /// The name and the value of each setting that is not left at its default.
    pub settings: Vec<(String, u8)>,
}

impl ConversionOptions {
    /// A conversion to `target`, with the default settings.
    pub fn new(target: &str) -> Self {
        Self {
            target: target.to_owned(),
            settings: Vec::new(),
        }
    }
}

/// The state of a conversion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Converting {
    /// The share of the work that is done, from 0 to 1.
    Busy(f32),
    /// The result is ready, and decompresses to the bytes that went in.
    Done(Outcome),
    /// There is no result, for this reason.
    Refused(String),
}

/// A description of a conversion's result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The size of the result.
    pub size: u64,
    /// The size that it decompresses to.
    pub unpacked_size: u64,
    /// What follows the stem in its file name, such as `zws.swf`.
    pub extension: String,
    /// For a format that is unpacked in place, how many bytes above the stream the output must
    /// start.
    pub margin: Option<u64>,
    /// Whether the input is damaged, so that the result may be wrong although it is well-formed.
    pub is_from_damaged_input: bool,
    /// What the user should know, in sentences.
    pub remarks: Vec<String>,
}

/// The sizes, in a sentence.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ratio = percent(self.size as f64, self.unpacked_size as f64);
        let verdict = if self.is_from_damaged_input {
            "from a damaged file"
        } else {
            "checked"
        };
        write!(
            f,
            "{} → {} ({ratio:.1}%), {verdict}.",
            Count(self.unpacked_size, ""),
            Count(self.size, "byte")
        )
    }
}

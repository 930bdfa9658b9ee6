//! Making another kind of file from the open one.

use serde::{Deserialize, Serialize};

/// A kind of file that Packlens writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// A movie without compression.
    Fws,
    /// A movie compressed with zlib.
    Cws,
    /// A movie compressed with LZMA.
    Zws,
    /// A ZWS file's own stream, or else any file's bytes, behind the header of a `.lzma` file.
    Lzma,
    /// Any file's bytes, packed with Bytekiller.
    Pak,
}

/// What to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    /// The kind of file.
    pub format: Format,
    /// LZMA's lc, lp and pb, for whatever is compressed anew.
    pub lzma: [u8; 3],
}

impl Recipe {
    /// The lc, lp and pb of nearly every file.
    pub const USUAL_LZMA: [u8; 3] = [3, 0, 2];
    /// The largest lc, lp and pb.
    pub const MAX_LZMA: [u8; 3] = [8, 4, 4];
}

/// How far a conversion has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Converting {
    /// This much is done, from 0 to 1.
    Busy(f32),
    /// The result has been decoded again, and is right.
    Done(Outcome),
    /// There is none, for this reason.
    Refused(String),
}

/// What a conversion has made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The size of the result.
    pub size: u64,
    /// The size of what it holds.
    pub unpacked_size: u64,
    /// The extension that suits it.
    pub extension: String,
    /// For a `.Pak`, how far above the stream the output must start, so that unpacking overwrites none of it unread.
    pub margin: Option<u64>,
    /// What the user should know, in sentences.
    pub remarks: Vec<String>,
}

/// The sizes, in a sentence.
impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        use packlens_base::{Count, percent};
        let ratio = percent(self.size as f64, self.unpacked_size as f64);
        write!(f, "{} → {} ({ratio:.1}%), checked.", Count(self.unpacked_size, ""), Count(self.size, "byte"))
    }
}

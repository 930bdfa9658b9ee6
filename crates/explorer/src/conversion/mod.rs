//! Making another kind of file from a document, in steps, and checking it by decoding it.

mod plan;

use std::io;
use std::mem::{replace, take};

use packlens_amiga::PackError;
use packlens_codec::{Encoder, SLICE};
use packlens_protocol::Severity;
use packlens_protocol::conversion::{Outcome, Recipe};
use packlens_swf::Rewrapping;

use self::plan::{Data, Plan};
use crate::Document;

/// Bytes compressed in one step. LZMA takes a few milliseconds for them.
const ENCODER_SLICE: usize = SLICE / 8;
/// How much of the time goes to compressing, and not to checking.
const ENCODING_SHARE: f32 = 0.95;

/// Why nothing was made.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Refusal {
    #[error("it holds no movie that can be read")]
    NoMovie,
    #[error("Scaleform has no container for LZMA")]
    Scaleform,
    #[error("lc may be at most 8, and lp and pb at most 4")]
    Properties,
    #[error("it is larger than the limit of 1 GiB")]
    TooLarge,
    #[error("the result does not decode to the input; please report this as a fault in Packlens")]
    Mismatch,
    #[error(transparent)]
    Pack(#[from] PackError),
    #[error(transparent)]
    Encoder(#[from] io::Error),
}

/// A result that has been checked.
pub struct Converted {
    /// The new file.
    pub bytes: Vec<u8>,
    /// What there is to say of it.
    pub outcome: Outcome,
}

/// A conversion under way.
pub struct Conversion {
    /// What the result must decode to.
    data: Data,
    rewrapping: Option<Rewrapping>,
    outcome: Outcome,
    stage: Stage,
}

enum Stage {
    /// With the offset in the data that is next.
    Encoding(Encoder, usize),
    Checking(Box<Document>),
    Done(Vec<u8>),
}

impl Conversion {
    /// Starts on a document that has been unpacked.
    pub fn new(document: &Document, recipe: Recipe) -> Result<Self, Refusal> {
        let Plan { data, rewrapping, stage, extension, margin, remarks } = Plan::new(document, recipe)?;
        let (unpacked_size, extension) = (data.of(document).len() as u64, extension.to_owned());
        Ok(Self { data, rewrapping, stage, outcome: Outcome { size: 0, unpacked_size, extension, margin, remarks } })
    }

    /// Works for a few milliseconds on the same `document`. Gives the result once, when there is one.
    pub fn step(&mut self, document: &Document) -> Result<Option<Converted>, Refusal> {
        let data = self.data.of(document);
        self.stage = match replace(&mut self.stage, Stage::Done(Vec::new())) {
            Stage::Encoding(mut encoder, offset) if offset < data.len() => {
                let end = data.len().min(offset + ENCODER_SLICE);
                encoder.write(&data[offset..end])?;
                Stage::Encoding(encoder, end)
            }
            Stage::Encoding(encoder, _) => {
                let mut file = encoder.finish()?;
                self.rewrapping.iter().for_each(|rewrapping| rewrapping.finish(&mut file));
                Stage::checking(file)
            }
            Stage::Checking(mut result) if result.content.unpacking_at().is_some() => {
                result.step_unpacking();
                Stage::Checking(result)
            }
            Stage::Checking(mut result) => {
                let is_sound = result.findings().iter().all(|finding| finding.severity != Severity::Error);
                if !is_sound || result.unpacked().is_none_or(|(decoded, _)| decoded != data) {
                    return Err(Refusal::Mismatch);
                }
                Stage::Done(result.source.into_bytes())
            }
            Stage::Done(bytes) => {
                let outcome = Outcome {
                    size: bytes.len() as u64,
                    remarks: take(&mut self.outcome.remarks),
                    ..self.outcome.clone()
                };
                return Ok(Some(Converted { bytes, outcome }));
            }
        };
        Ok(None)
    }

    /// How much is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        match self.stage {
            Stage::Encoding(_, offset) => ENCODING_SHARE * offset as f32 / self.outcome.unpacked_size.max(1) as f32,
            Stage::Checking(_) | Stage::Done(_) => ENCODING_SHARE,
        }
    }
}

impl Stage {
    fn checking(file: Vec<u8>) -> Self {
        Self::Checking(Document::from_bytes(file).into())
    }
}

//! Packing edited data as its original was packed, in steps, and checking the result by decoding it.

use packlens_format::{Repacking, Rewrap, SpaceId};
use packlens_protocol::Severity;
use packlens_protocol::conversion::Outcome;

use super::{EditError, Edited, Origin};
use crate::document::{Document, Goal, Progress};
use crate::jobs::{Conversion, stream_damage};

/// A file that is ready to be written.
pub struct Saved {
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// What the user should know, in sentences.
    pub remarks: Vec<String>,
    /// Why these are only the edited data, without the container that it came in.
    pub data_only: Option<String>,
}

/// A save under way. Each call must be given the same data.
pub struct Saving {
    format: &'static str,
    remarks: Vec<String>,
    /// `None` once the result has been handed over.
    stage: Option<Stage>,
}

enum Stage {
    /// The data is handed over as it is, for this reason if it had a container.
    Plain(Option<String>),
    Packing(Box<Conversion>, Rewrap),
    Checking(Box<Document>),
}

impl Saving {
    /// Starts to save data that was `edited` from `original`, by one edit or several.
    pub fn new(original: &Document, edited: &mut Edited) -> Self {
        let file = original.file.view();
        let is_first_output = match edited.origin {
            Origin::File => return Self::plain(None),
            Origin::Movie if file.stream().is_none() => return Self::plain(None),
            Origin::Movie => true,
            Origin::Output(name) => original.file.space_named(name) == Some(SpaceId::UNPACKED),
        };
        let format = original.file.format().filter(|_| is_first_output);
        let repacking = format.map_or_else(
            || Err("Packlens packs only the first output of a file".to_owned()),
            |format| format.repacking(file),
        );
        let stage = repacking.and_then(|Repacking { conversion, finish }| {
            let conversion =
                Conversion::new(edited.document.reach(Goal::Decompressed), &conversion);
            Ok(Stage::Packing(
                Box::new(conversion.map_err(|refusal| refusal.to_string())?),
                finish,
            ))
        });
        Self {
            format: original.format(),
            remarks: file
                .stream()
                .and_then(stream_damage)
                .map(str::to_owned)
                .into_iter()
                .collect(),
            stage: Some(stage.unwrap_or_else(|reason| Stage::Plain(Some(reason)))),
        }
    }

    fn plain(reason: Option<String>) -> Self {
        Self {
            format: "",
            remarks: Vec::new(),
            stage: Some(Stage::Plain(reason)),
        }
    }

    /// Works for a few milliseconds. Returns the result once, when there is one.
    pub fn step(&mut self, edited: &Edited) -> Result<Option<Saved>, EditError> {
        let data = edited.document.bytes();
        self.stage = match self.stage.take() {
            Some(Stage::Plain(reason)) => return Ok(Some(self.saved(data.to_vec(), reason))),
            Some(Stage::Packing(mut conversion, finish)) => {
                Some(match conversion.step(&edited.document)? {
                    None => Stage::Packing(conversion, finish),
                    Some(converted) => match finish(converted.bytes) {
                        Ok(bytes) => {
                            self.note(converted.outcome);
                            Stage::Checking(Document::from_bytes(bytes).into())
                        }
                        Err(reason) => Stage::Plain(Some(reason)),
                    },
                })
            }
            Some(Stage::Checking(mut result)) => {
                if result.advance(Goal::Decompressed) != Progress::Reached {
                    Some(Stage::Checking(result))
                } else if self.holds(&mut result, data) {
                    return Ok(Some(self.saved(result.into_bytes(), None)));
                } else {
                    Some(Stage::Plain(Some(
                        "packed again, it does not read back as the same format with this data"
                            .to_owned(),
                    )))
                }
            }
            None => None,
        };
        Ok(None)
    }

    /// A conversion's other remarks are about a change of format, and there is none.
    fn note(&mut self, outcome: Outcome) {
        if outcome.margin.is_some() {
            self.remarks.extend(outcome.remarks);
        }
    }

    fn holds(&self, result: &mut Document, data: &[u8]) -> bool {
        let is_sound = result
            .findings()
            .iter()
            .all(|finding| finding.severity != Severity::Error);
        is_sound && result.format() == self.format && result.unpacked() == Some(data)
    }

    fn saved(&mut self, bytes: Vec<u8>, data_only: Option<String>) -> Saved {
        Saved {
            bytes,
            remarks: std::mem::take(&mut self.remarks),
            data_only,
        }
    }

    /// How much is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        match &self.stage {
            Some(Stage::Packing(conversion, _)) => conversion.progress(),
            _ => 1.0,
        }
    }
}

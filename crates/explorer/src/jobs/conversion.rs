//! Converting a document to another format in steps, and checking the result by decoding it.

use std::collections::HashSet;

use packlens_base::Count;
use packlens_codec::{Ending, SLICE, Stream};
use packlens_format::{Encoded, Encoding, Plan, Refusal, Region, Setting, SpaceId};
use packlens_protocol::Severity;
use packlens_protocol::conversion::{self, ConversionOptions, ConversionTarget, Outcome};

use crate::document::{Document, Goal, Progress};
use crate::registry;

/// The bytes that one step compresses. LZMA takes a few milliseconds for them.
const ENCODER_SLICE: usize = SLICE / 8;
/// How much of the time goes to compressing, and not to checking.
const ENCODING_SHARE: f32 = 0.95;

/// A result that has been checked.
pub struct Converted {
    /// The new file.
    pub bytes: Vec<u8>,
    /// Its description.
    pub outcome: Outcome,
}

/// A conversion under way. Each call must be given the same document.
pub struct Conversion {
    /// The part of the plan's input that the encoder has yet to get.
    input: Region,
    input_size: usize,
    /// How much of the compressing is done, from 0 to 1.
    encoded: f32,
    expected: Region,
    outcome: Outcome,
    /// `None` once the result has been handed over.
    stage: Option<Stage>,
}

enum Stage {
    Encoding(Encoding),
    Checking(Box<Document>),
}

impl Document {
    /// The formats that are worth converting the file to, once it has been read.
    pub fn conversion_targets(&self) -> Vec<ConversionTarget> {
        let mut targets = Vec::new();
        let Some(format) = self
            .file
            .format()
            .filter(|_| self.reading_progress().is_none())
        else {
            return targets;
        };
        let mut planned = HashSet::new();
        for writer in registry::writers() {
            if let Some(plan) = (writer.plan)(format, self.file.view())
                && planned.insert(writer.id)
                && let Ok(plan) = plan
                && plan.is_useful
            {
                targets.push(ConversionTarget {
                    id: writer.id.to_owned(),
                    title: writer.title.to_owned(),
                    about: writer.about.to_owned(),
                    keeps_name: plan.expected.space == SpaceId::File,
                    settings: plan.settings.iter().map(described).collect(),
                });
            }
        }
        targets
    }

    fn plan(&self, target: &str) -> Result<Plan, Refusal> {
        let too_large = || Refusal::Impossible("it is larger than the limit of 1 GiB".to_owned());
        let format = self.file.format().ok_or_else(too_large)?;
        let mut writers = registry::writers().filter(|writer| writer.id == target);
        let plan = writers.find_map(|writer| (writer.plan)(format, self.file.view()));
        plan.unwrap_or_else(|| {
            Err(Refusal::Impossible(format!(
                "Packlens does not write {target}"
            )))
        })
    }
}

fn described(setting: &Setting) -> conversion::Setting {
    let &Setting {
        name,
        about,
        default,
        max,
    } = setting;
    conversion::Setting {
        name: name.to_owned(),
        about: about.to_owned(),
        default,
        max,
    }
}

/// A value for each of `settings`, from those that the user has `chosen`.
fn values(settings: &[Setting], chosen: &[(String, u8)]) -> Result<Vec<u8>, Refusal> {
    let mut values: Vec<_> = settings.iter().map(|setting| setting.default).collect();
    for (name, value) in chosen {
        let Some(index) = settings.iter().position(|setting| setting.name == name) else {
            return Err(Refusal::Impossible(format!(
                "{name} only applies where its codec compresses anew"
            )));
        };
        if *value > settings[index].max {
            return Err(Refusal::Impossible(format!(
                "{name} may be at most {}",
                settings[index].max
            )));
        }
        values[index] = *value;
    }
    Ok(values)
}

impl Conversion {
    /// Starts on a document that has reached [`Goal::Decompressed`].
    pub fn new(document: &Document, options: &ConversionOptions) -> Result<Self, Refusal> {
        let plan = document.plan(&options.target)?;
        let encoding = (plan.start)(&values(plan.settings, &options.settings)?)?;
        let mut outcome = Outcome {
            size: 0,
            unpacked_size: plan.expected.bytes.len() as u64,
            extension: plan.extension,
            margin: None,
            is_from_damaged_input: false,
            remarks: Vec::new(),
        };
        if plan.expected.space != SpaceId::File {
            note_losses(document, &mut outcome);
        }
        let input_size = plan.input.bytes.len();
        Ok(Self {
            input: plan.input,
            input_size,
            encoded: 0.0,
            expected: plan.expected,
            outcome,
            stage: Some(Stage::Encoding(encoding)),
        })
    }

    /// Whether it converts what the file decompresses to, so that the file's findings bear on the
    /// result.
    pub fn depends_on_decompression(&self) -> bool {
        self.expected.space != SpaceId::File
    }

    /// Works for a few milliseconds. Returns the result once, when there is one.
    pub fn step(&mut self, document: &Document) -> Result<Option<Converted>, Refusal> {
        let file = document.file.view();
        self.stage = match self.stage.take() {
            Some(Stage::Encoding(mut encoding)) if !self.input.bytes.is_empty() => {
                let rest = file.slice(&self.input);
                let slice = &rest[..rest.len().min(ENCODER_SLICE)];
                encoding.encoder.write(slice)?;
                self.input.bytes.start += slice.len();
                if !encoding.encoder.is_deferred() {
                    self.encoded = 1.0 - self.input.bytes.len() as f32 / self.input_size as f32;
                }
                Some(Stage::Encoding(encoding))
            }
            Some(Stage::Encoding(mut encoding)) if self.encoded < 1.0 => {
                self.encoded = encoding.encoder.catch_up();
                Some(Stage::Encoding(encoding))
            }
            Some(Stage::Encoding(Encoding { encoder, finish })) => {
                let Encoded {
                    bytes,
                    remarks,
                    margin,
                } = finish(encoder.finish()?)?;
                self.outcome.size = bytes.len() as u64;
                self.outcome.margin = margin;
                self.outcome.remarks.splice(..0, remarks);
                Some(Stage::Checking(Document::from_bytes(bytes).into()))
            }
            Some(Stage::Checking(mut result)) => {
                if result.advance(Goal::Decompressed) == Progress::Reached {
                    return self.checked(*result, file.slice(&self.expected)).map(Some);
                }
                Some(Stage::Checking(result))
            }
            None => None,
        };
        Ok(None)
    }

    fn checked(&self, mut result: Document, expected: &[u8]) -> Result<Converted, Refusal> {
        let is_sound = result
            .findings()
            .iter()
            .all(|finding| finding.severity != Severity::Error);
        if !is_sound || result.unpacked() != Some(expected) {
            let reason = "the result does not decode to the input; please report this as a fault in Packlens";
            return Err(Refusal::Impossible(reason.to_owned()));
        }
        Ok(Converted {
            bytes: result.into_bytes(),
            outcome: self.outcome.clone(),
        })
    }

    /// How much is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        ENCODING_SHARE * self.encoded
    }
}

/// The result is well-formed whatever the file's stream was, so the user must hear what was wrong
/// with that.
fn note_losses(document: &Document, outcome: &mut Outcome) {
    let Some(stream) = document.file.view().stream() else {
        return;
    };
    let damage = stream_damage(stream);
    outcome.is_from_damaged_input = damage.is_some();
    outcome.remarks.extend(damage.map(str::to_owned));
    if stream.is_whole() && !stream.trailing().is_empty() {
        let trailing = Count(stream.trailing().len(), "byte");
        outcome.remarks.push(format!(
            "The {trailing} after the compressed data are no part of it, and are left out."
        ));
    }
}

/// What is wrong with `stream`, for the user of a file that is made from its output.
pub(crate) fn stream_damage(stream: &Stream) -> Option<&'static str> {
    match stream.ending() {
        _ if !stream.is_whole() => {
            Some("The file is damaged. The result has all that came before the fault.")
        }
        Some(Ending::Failed(_)) => Some(
            "The file's checksum fails, so its data may be damaged. The result has the same data, and nothing in it \
             shows the damage, so keep the original.",
        ),
        Some(Ending::TrailerLost) => Some(
            "The end of the file's compressed data is lost, so nothing vouches for the data. It may be damaged.",
        ),
        _ => None,
    }
}

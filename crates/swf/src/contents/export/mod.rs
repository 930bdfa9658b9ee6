//! Exporting an asset as a file that other programs read.

mod adpcm;
mod bitmap;
mod flv;
mod font;
mod g711;
mod image_check;
mod jpeg;
mod shape;
mod sound;
mod true_type;

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use packlens_protocol::stage::FrameId;

use crate::MovieHeader;
use crate::events::BytesKind;

use crate::contents::inventory::Source;
use crate::contents::{Asset, Contents};

/// An exported asset.
#[derive(Clone)]
pub struct Exported<'a> {
    /// Its bytes.
    pub bytes: Cow<'a, [u8]>,
    /// The extension that suits them.
    pub extension: &'static str,
    /// How it falls short of the asset, in one or more sentences.
    pub remark: Option<String>,
    /// Whether a limit has dropped some of its content. `remark` then says which.
    pub is_past_limit: bool,
}

/// The reason that an asset cannot be exported.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum AssetError {
    #[error("it is empty")]
    Empty,
    #[error("it has {0} × {1} pixels, which is more than the limit of 8,192 × 8,192")]
    TooManyPixels(usize, usize),
    #[error("its data has less than a 16th of its {0} × {1} pixels")]
    TooFewPixels(usize, usize),
    #[error("it has more records than the limit of 4,194,304")]
    TooManyRecords,
    #[error("the JPEG cannot be decoded")]
    BadJpeg,
    #[error("it is cut short")]
    CutShort,
    #[error("no character that can be drawn has the id {0}")]
    NoSuchCharacter(u16),
    #[error("there is no frame {0}: the frames are numbered from 1 to {1}")]
    NoSuchFrame(u32, u32),
    #[error("no TrueType font can be made of it: {0}")]
    TrueType(String),
    #[error("no PNG can be made of it: {0}")]
    Png(#[from] packlens_media::PngError),
    #[error("no WAV can be made of it: {0}")]
    Wav(#[from] packlens_media::WavError),
}

impl AssetError {
    /// Whether a limit refused the asset, rather than a fault in it.
    pub fn is_past_limit(&self) -> bool {
        matches!(self, Self::TooManyPixels(..) | Self::TooManyRecords)
    }
}

pub(super) type ExportResult<'a> = Result<Exported<'a>, AssetError>;

impl<'a> Exported<'a> {
    pub(super) fn new(bytes: impl Into<Cow<'a, [u8]>>, extension: &'static str) -> Self {
        Self {
            bytes: bytes.into(),
            extension,
            remark: None,
            is_past_limit: false,
        }
    }

    pub(super) fn add_remark(&mut self, sentence: impl Display) {
        self.remark = Some(match self.remark.take() {
            Some(earlier) => format!("{earlier} {sentence}"),
            None => sentence.to_string(),
        });
    }

    pub(super) fn add_limit_remark(&mut self, sentence: impl Display) {
        self.add_remark(sentence);
        self.is_past_limit = true;
    }

    fn with_remark(mut self, sentence: impl Display) -> Self {
        self.add_remark(sentence);
        self
    }

    /// Its media type, if a browser can show it. Anything else is `application/octet-stream`.
    pub fn media_type(&self) -> &'static str {
        match self.extension {
            "png" => "image/png",
            "jpg" => "image/jpeg",
            "gif" => "image/gif",
            "svg" => "image/svg+xml",
            "ttf" => "font/ttf",
            "wav" => "audio/wav",
            "mp3" => "audio/mpeg",
            _ => "application/octet-stream",
        }
    }
}

impl<'a> Contents<'a> {
    /// Exports `asset` as a file.
    ///
    /// `focus` is the position of a bit in the asset's tag. A drawing then highlights the edge that
    /// holds it, and a font shows only that glyph.
    pub fn export(&self, asset: &Asset, focus: Option<u64>) -> ExportResult<'a> {
        let mut file = self.convert(asset, focus)?;
        if let Source::Image { image, tables } = &asset.source
            && let Some(format) = image.format
            && !image_check::decodes(self.bytes, image, &self.bytes[tables.clone()])
        {
            file.add_remark(format_args!(
                "The {format} does not decode to its end, so part of it may be wrong."
            ));
        }
        if asset.is_cut {
            file.add_remark("Its tag is cut short, so its end may be missing.");
        }
        Ok(file)
    }

    /// Exports a font's glyphs as TrueType.
    pub fn true_type(&self, asset: &Asset) -> ExportResult<'static> {
        true_type::export(self, asset)
    }

    pub(super) fn convert(&self, asset: &Asset, focus: Option<u64>) -> ExportResult<'a> {
        let bytes = self.bytes;
        match &asset.source {
            Source::Image { image, tables } => {
                jpeg::image_file(bytes, image, &bytes[tables.clone()])
            }
            Source::Pixels(pixels) => bitmap::lossless(&bytes[pixels.data.clone()], pixels),
            Source::Shape { .. } => shape::export(self, asset, focus),
            Source::Sprite | Source::Button | Source::StaticText | Source::EditText(_) => {
                let frame = self.poster(asset.id).unwrap_or(FrameId::first_of(asset.id));
                self.export_frame(frame, true)
            }
            Source::Glyphs => font::export(self, asset, focus),
            Source::Sound(format, data) => sound::event(format, &bytes[data.clone()]),
            Source::Stream(format, blocks) => {
                sound::stream(format, blocks.iter().map(|block| &bytes[block.clone()]))
            }
            Source::Video(video, frames) => {
                let rate = MovieHeader::of(bytes).map_or(0.0, |skim| skim.frame_rate);
                Ok(flv::video(
                    video,
                    frames
                        .iter()
                        .map(|(number, data)| (*number, &bytes[data.clone()])),
                    rate,
                ))
            }
            Source::Bytes(kind, range) => {
                let extension = match kind {
                    BytesKind::Binary => "bin",
                    BytesKind::OpenType => "otf",
                    BytesKind::Metadata => "xml",
                    BytesKind::Abc => "abc",
                };
                Ok(Exported::new(&bytes[range.clone()], extension))
            }
        }
    }

    /// The bytes of the binary data that is exported under `name`.
    pub fn binary_data_named(&self, name: &str) -> Option<Range<usize>> {
        self.inventory
            .assets()
            .iter()
            .find_map(|asset| match &asset.source {
                Source::Bytes(BytesKind::Binary, bytes)
                    if self.movie.exported_name(self.bytes, asset.id?) == name =>
                {
                    Some(bytes.clone())
                }
                _ => None,
            })
    }

    /// A title of the asset's id, exported name and kind. It holds text from the movie, so it is
    /// not a safe file name.
    pub fn title(&self, asset: &Asset) -> String {
        let name = asset
            .id
            .map(|id| self.movie.exported_name(self.bytes, id))
            .unwrap_or_default();
        let word = match asset.source {
            Source::Stream(..) => "stream",
            Source::Bytes(BytesKind::Metadata, _) => "metadata",
            Source::Bytes(BytesKind::Abc, _) => "code",
            _ => "",
        };
        let parts = [
            asset.id.map(|id| id.to_string()).unwrap_or_default(),
            name,
            word.to_owned(),
        ];
        parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

//! From an asset to a file that other programs read.

mod adpcm;
mod bitmap;
mod drawing;
mod flv;
mod jpeg;
mod paint;
mod sound;
mod svg;

use std::borrow::Cow;

use crate::Skim;
use crate::events::BytesKind;

use crate::contents::inventory::Source;
use crate::contents::{Asset, Contents};

/// An asset as a file.
#[derive(Clone)]
pub struct Exported<'a> {
    /// Its bytes.
    pub bytes: Cow<'a, [u8]>,
    /// The extension that suits them.
    pub extension: &'static str,
    /// How it falls short of the asset, in a sentence.
    pub remark: Option<String>,
}

/// Why an asset gives no file.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Unexportable {
    #[error("it is empty")]
    Empty,
    #[error("it has {0} × {1} pixels, which is more than the limit of 8,192 × 8,192")]
    TooManyPixels(usize, usize),
    #[error("its data has less than a 16th of its {0} × {1} pixels")]
    TooFewPixels(usize, usize),
    #[error("it has more records than the limit of 4,194,304")]
    TooManyRecords,
    #[error("no PNG can be made of it: {0}")]
    Png(#[from] png::EncodingError),
    #[error("no WAV can be made of it: {0}")]
    Wav(#[from] hound::Error),
}

type Export<'a> = Result<Exported<'a>, Unexportable>;

impl<'a> Exported<'a> {
    fn new(bytes: impl Into<Cow<'a, [u8]>>, extension: &'static str) -> Self {
        Self { bytes: bytes.into(), extension, remark: None }
    }

    fn but(self, remark: impl Into<String>) -> Self {
        Self { remark: Some(remark.into()), ..self }
    }

    /// The media type that a browser needs to show it. Anything else is only ever bytes to it.
    pub fn media_type(&self) -> &'static str {
        match self.extension {
            "png" => "image/png",
            "jpg" => "image/jpeg",
            "gif" => "image/gif",
            "svg" => "image/svg+xml",
            "wav" => "audio/wav",
            "mp3" => "audio/mpeg",
            _ => "application/octet-stream",
        }
    }
}

impl<'a> Contents<'a> {
    /// `focus` is a bit of the asset's tag: a drawing then marks the edge that has it, and a font shows that glyph alone.
    pub fn export(&self, asset: &Asset, focus: Option<u64>) -> Export<'a> {
        let bytes = self.bytes;
        match &asset.source {
            Source::Image { image, tables } => jpeg::image_file(bytes, image, &bytes[tables.clone()]),
            Source::Pixels(pixels) => bitmap::lossless(&bytes[pixels.data.clone()], pixels),
            Source::Shape => svg::shape(self, asset, focus),
            Source::Glyphs => svg::font(self, asset, focus),
            Source::Sound(format, data) => sound::event(format, &bytes[data.clone()]),
            Source::Stream(format, blocks) => sound::stream(format, blocks.iter().map(|block| &bytes[block.clone()])),
            Source::Video(video, frames) => {
                let rate = Skim::of(bytes).map_or(0.0, |skim| skim.frame_rate);
                Ok(flv::video(video, frames.iter().map(|(number, data)| (*number, &bytes[data.clone()])), rate))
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

    /// Its id and its exported name, or else what it is. This is a file's text, and no safe file name.
    pub fn title(&self, asset: &Asset) -> String {
        let name = asset.id.map(|id| self.movie.exported_name(self.bytes, id)).unwrap_or_default();
        let word = match asset.source {
            Source::Stream(..) => "stream",
            Source::Bytes(BytesKind::Metadata, _) => "metadata",
            Source::Bytes(BytesKind::Abc, _) => "code",
            _ => "",
        };
        let parts = [asset.id.map(|id| id.to_string()).unwrap_or_default(), name, word.to_owned()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

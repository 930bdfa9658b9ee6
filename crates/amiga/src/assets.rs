//! The inventory of a file that has a few pictures or sounds, and no text but plain runs.

use std::borrow::Cow;
use std::ops::Range;

use packlens_base::file_name;
use packlens_cursor::{FindingKind, Index};
use packlens_format::text::PlainText;
use packlens_format::{
    AssetSummary, Contents, ExportError, ExportedFile, File, Region, Relations, SpaceId, StringSpan,
};
use packlens_protocol::contents::AssetKind;

pub(crate) type Exported = Result<ExportedFile<'static>, ExportError>;
pub(crate) type Exporter = Box<dyn Fn(File) -> Exported>;

/// A picture or a sound.
pub(crate) struct Asset {
    pub title: String,
    /// The offsets of the list items that describe it and that store it. It is listed under the first.
    pub items: Vec<usize>,
    pub export: Exporter,
}

/// Assets of one kind.
pub(crate) struct Assets {
    kind: AssetKind,
    list: Vec<Asset>,
    text: PlainText,
}

impl Assets {
    /// `text` are the bytes of the file to look for strings in.
    pub fn boxed(kind: AssetKind, list: Vec<Asset>, text: Range<usize>) -> Box<dyn Contents> {
        let text = PlainText::new(Region {
            space: SpaceId::File,
            bytes: text,
        });
        Box::new(Self { kind, list, text })
    }
}

/// A WAV file of signed bytes, in which the channels take turns.
pub(crate) fn sound(
    channels: u16,
    rate: u32,
    samples: impl Iterator<Item = u8>,
    remarks: Vec<String>,
) -> Exported {
    let samples = samples.map(|byte| byte.cast_signed().into());
    let wav = packlens_media::wav(channels, rate, 8, samples)
        .map_err(|error| ExportError::from(&*error.to_string()))?;
    Ok(ExportedFile {
        media_type: "audio/wav",
        remarks,
        ..ExportedFile::new(wav, String::new())
    })
}

impl Contents for Assets {
    fn space(&self) -> SpaceId {
        SpaceId::File
    }

    fn step(&mut self, file: File, index: &mut Index) -> bool {
        self.text.step(file, index)
    }

    fn findings(&self) -> Vec<(&'static FindingKind, String)> {
        self.text.findings()
    }

    fn string_count(&self) -> usize {
        self.text.string_count()
    }

    fn string_span(&self, number: usize) -> StringSpan {
        self.text.string_span(number)
    }

    fn string<'a>(&'a self, file: File<'a>, number: usize) -> Cow<'a, str> {
        self.text.string(file, number)
    }

    fn asset_counts(&self) -> Vec<(AssetKind, u64)> {
        Vec::from_iter((!self.list.is_empty()).then_some((self.kind, self.list.len() as u64)))
    }

    fn asset_kind(&self, number: usize) -> Option<AssetKind> {
        self.list.get(number).map(|_| self.kind)
    }

    fn asset(&self, _: File, number: usize) -> Option<AssetSummary> {
        let asset = self.list.get(number)?;
        Some(AssetSummary {
            title: asset.title.clone(),
            offset: asset.items[0],
            is_heavy: false,
            has_glyphs: false,
        })
    }

    fn export<'a>(
        &'a self,
        file: File<'a>,
        number: usize,
        _: Option<u64>,
    ) -> Result<ExportedFile<'a>, ExportError> {
        let asset = self.list.get(number).ok_or_else(ExportError::missing)?;
        let name = if self.kind == AssetKind::Sound {
            &format!("{}.wav", asset.title)
        } else {
            "picture.png"
        };
        Ok(ExportedFile {
            name: file_name(number + 1, name),
            ..(asset.export)(file)?
        })
    }

    fn relations(&mut self, _: File, bytes: Range<usize>) -> Relations {
        Relations {
            asset: self
                .list
                .iter()
                .position(|asset| asset.items.contains(&bytes.start)),
            ..Relations::default()
        }
    }
}

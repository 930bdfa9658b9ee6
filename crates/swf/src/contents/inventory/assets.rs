//! Gathering assets, some of which are spread over many tags.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::events::{BytesKind, Image, Pixels, Record, SoundFormat, TagPlace, Video};
use packlens_protocol::contents::AssetKind;

use super::Position;

/// Something that can be saved as a file.
pub struct Asset {
    /// The character that it is. A streaming sound has that of its sprite.
    pub id: Option<u16>,
    /// The tag that defines it.
    pub tag: TagPlace,
    pub(crate) source: Source,
    /// Whether one of its tags is cut short.
    pub(crate) is_cut: bool,
}

/// What an asset is made from.
pub(crate) enum Source {
    Image { image: Image, tables: Range<usize> },
    Pixels(Pixels),
    Shape,
    Glyphs,
    Sound(SoundFormat, Range<usize>),
    Stream(SoundFormat, Vec<Range<usize>>),
    Video(Video, Vec<(u16, Range<usize>)>),
    Bytes(BytesKind, Range<usize>),
}

impl Asset {
    /// Whether making a file of it, or showing that, may take a browser more than a frame or so.
    pub fn is_heavy(&self) -> bool {
        let is_large = |(width, height): (u32, u32)| u64::from(width) * u64::from(height) > 1 << 18;
        match &self.source {
            Source::Shape | Source::Glyphs => self.tag.body.len() > 16 << 10,
            Source::Pixels(pixels) => is_large((pixels.size.0.into(), pixels.size.1.into())),
            Source::Image { image, .. } => image.size.is_some_and(is_large),
            Source::Stream(_, blocks) => blocks.len() > 1000,
            _ => self.tag.body.len() > 1 << 20,
        }
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> AssetKind {
        match self.source {
            Source::Image { .. } | Source::Pixels(_) => AssetKind::Image,
            Source::Shape => AssetKind::Shape,
            Source::Glyphs | Source::Bytes(BytesKind::OpenType, _) => AssetKind::Font,
            Source::Sound(..) | Source::Stream(..) => AssetKind::Sound,
            Source::Video(..) => AssetKind::Video,
            Source::Bytes(..) => AssetKind::Data,
        }
    }
}

#[derive(Default)]
pub(crate) struct AssetList {
    pub assets: Vec<Asset>,
    /// The number of the first bitmap with each id, once the pass is over.
    pub bitmaps: HashMap<u16, usize>,
    /// Likewise only then.
    pub counts: BTreeMap<AssetKind, u64>,
    jpeg_tables: Range<usize>,
    /// The number of each timeline's current streaming sound, and of each video.
    streams: HashMap<Option<u16>, usize>,
    videos: HashMap<u16, usize>,
}

impl AssetList {
    pub(super) fn hear(&mut self, record: Record, position: &Position) {
        let (number, mut id) = (self.assets.len(), position.id);
        let source = match record {
            Record::JpegTables(tables) => return self.jpeg_tables = tables,
            Record::Image(image) => Source::Image { image, tables: self.jpeg_tables.clone() },
            Record::Pixels(pixels) => Source::Pixels(pixels),
            Record::Shape { .. } => Source::Shape,
            Record::Glyphs { .. } => Source::Glyphs,
            Record::Sound(format, data) => Source::Sound(format, data),
            Record::Bytes(kind, bytes) => Source::Bytes(kind, bytes),
            Record::StreamHead(format) => {
                id = position.sprite();
                self.streams.insert(id, number);
                Source::Stream(format, Vec::new())
            }
            Record::Video(video) => {
                self.videos.entry(id.unwrap_or(0)).or_insert(number);
                Source::Video(video, Vec::new())
            }
            part => return self.add_part(part, position),
        };
        self.assets.push(Asset { id, tag: position.tag.clone(), source, is_cut: position.is_cut });
    }

    fn add_part(&mut self, part: Record, position: &Position) {
        let number = match part {
            Record::StreamBlock(_) => self.streams.get(&position.sprite()),
            Record::VideoFrame { id, .. } => self.videos.get(&id),
            _ => None,
        };
        let Some(&number) = number else { return };
        let asset = &mut self.assets[number];
        asset.is_cut |= position.is_cut;
        match (&mut asset.source, part) {
            (Source::Stream(_, blocks), Record::StreamBlock(block)) => blocks.push(block),
            (Source::Video(_, frames), Record::VideoFrame { number, data, .. }) => frames.push((number, data)),
            _ => {}
        }
    }

    /// Flash writes a stream's head into every timeline that starts a sound, and a script fills an empty video.
    pub(super) fn finish(&mut self) {
        self.assets.retain(|asset| match &asset.source {
            Source::Stream(_, blocks) => !blocks.is_empty(),
            Source::Video(_, frames) => !frames.is_empty(),
            _ => true,
        });
        self.assets.iter().for_each(|asset| *self.counts.entry(asset.kind()).or_default() += 1);
        let bitmaps = self.assets.iter().enumerate().rev().filter(|(_, asset)| asset.kind() == AssetKind::Image);
        self.bitmaps = bitmaps.filter_map(|(number, asset)| Some((asset.id?, number))).collect();
    }
}

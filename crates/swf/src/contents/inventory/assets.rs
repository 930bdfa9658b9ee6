//! Gathering assets, some of which are spread over many tags.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::events::{BytesKind, EditText, Event, Image, Pixels, SoundFormat, TagSpan, Video};
use packlens_protocol::contents::AssetKind;

use super::CurrentTag;

/// A character, a streaming sound or a block of data, which can be exported as a file.
pub struct Asset {
    /// Its character id. A streaming sound has the id of its sprite.
    pub id: Option<u16>,
    /// The tag that defines it.
    pub tag: TagSpan,
    pub(crate) source: Source,
    /// Whether one of its tags is cut short.
    pub(crate) is_cut: bool,
}

/// What an asset is made from.
pub(crate) enum Source {
    Image { image: Image, tables: Range<usize> },
    Pixels(Pixels),
    Shape { is_morph: bool },
    Sprite,
    Button,
    StaticText,
    EditText(Box<EditText>),
    Glyphs,
    Sound(SoundFormat, Range<usize>),
    Stream(SoundFormat, Vec<Range<usize>>),
    Video(Video, Vec<(u16, Range<usize>)>),
    Bytes(BytesKind, Range<usize>),
}

impl Asset {
    /// Whether exporting or displaying it may take a browser longer than a frame.
    pub fn is_heavy(&self) -> bool {
        let is_large = |(width, height): (u32, u32)| u64::from(width) * u64::from(height) > 1 << 18;
        match &self.source {
            Source::Shape { .. } | Source::Glyphs => self.tag.body.len() > 16 << 10,
            Source::Pixels(_) | Source::Image { .. } => self.pixel_size().is_some_and(is_large),
            Source::Stream(_, blocks) => blocks.len() > 1000,
            _ => self.tag.body.len() > 1 << 20,
        }
    }

    /// The width and the height of a bitmap.
    pub(crate) fn pixel_size(&self) -> Option<(u32, u32)> {
        match &self.source {
            Source::Pixels(pixels) => Some((pixels.size.0.into(), pixels.size.1.into())),
            Source::Image { image, .. } => image.size,
            _ => None,
        }
    }

    /// Whether it is a font with outlines.
    pub fn has_glyphs(&self) -> bool {
        matches!(self.source, Source::Glyphs)
    }

    /// Its kind.
    pub fn kind(&self) -> AssetKind {
        match self.source {
            Source::Image { .. } | Source::Pixels(_) => AssetKind::Image,
            Source::Shape { .. } => AssetKind::Shape,
            Source::Sprite => AssetKind::Sprite,
            Source::Button => AssetKind::Button,
            Source::StaticText | Source::EditText(_) => AssetKind::Text,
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
    /// The index of the first character with each id. It is filled by `finish`.
    pub characters: HashMap<u16, usize>,
    /// The number of assets of each kind. It is filled by `finish`.
    pub counts: BTreeMap<AssetKind, u64>,
    /// How many sound blocks and video frames belong to no stream, and the offset of the first.
    pub orphans: Option<(u64, usize)>,
    jpeg_tables: Range<usize>,
    /// The index of each timeline's current streaming sound.
    streams: HashMap<Option<u16>, usize>,
    /// The index of each video, by its id.
    videos: HashMap<u16, usize>,
}

impl AssetList {
    pub(super) fn add(&mut self, event: Event, current: &CurrentTag) {
        let number = self.assets.len();
        let mut id = current.id;
        let source = match event {
            Event::JpegTables(tables) => {
                self.jpeg_tables = tables;
                return;
            }
            Event::Image(image) => Source::Image {
                image,
                tables: self.jpeg_tables.clone(),
            },
            Event::Pixels(pixels) => Source::Pixels(pixels),
            Event::Shape { is_morph, .. } => Source::Shape { is_morph },
            Event::Sprite => Source::Sprite,
            Event::Button => Source::Button,
            Event::StaticText(_) => Source::StaticText,
            Event::EditText(field) => Source::EditText(field),
            Event::Glyphs { .. } => Source::Glyphs,
            Event::Sound(format, data) => Source::Sound(format, data),
            Event::Bytes(kind, bytes) => Source::Bytes(kind, bytes),
            Event::StreamHead(format) => {
                id = current.sprite();
                self.streams.insert(id, number);
                Source::Stream(format, Vec::new())
            }
            Event::Video(video) => {
                self.videos.entry(id.unwrap_or(0)).or_insert(number);
                Source::Video(video, Vec::new())
            }
            part => {
                self.add_part(part, current);
                return;
            }
        };
        self.assets.push(Asset {
            id,
            tag: current.tag.clone(),
            source,
            is_cut: current.is_cut,
        });
    }

    fn add_part(&mut self, part: Event, current: &CurrentTag) {
        let number = match part {
            Event::StreamBlock(_) => self.streams.get(&current.sprite()),
            Event::VideoFrame { id, .. } => self.videos.get(&id),
            _ => return,
        };
        let Some(&number) = number else {
            let (count, _) = self.orphans.get_or_insert((0, current.tag.start));
            *count += 1;
            return;
        };
        let asset = &mut self.assets[number];
        asset.is_cut |= current.is_cut;
        match (&mut asset.source, part) {
            (Source::Stream(_, blocks), Event::StreamBlock(block)) => blocks.push(block),
            (Source::Video(_, frames), Event::VideoFrame { number, data, .. }) => {
                frames.push((number, data));
            }
            _ => {}
        }
    }

    /// Drops streams and videos without data. Flash writes a stream's head into every timeline that
    /// starts a sound, and scripts fill empty videos.
    pub(super) fn finish(&mut self) {
        self.assets.retain(|asset| match &asset.source {
            Source::Stream(_, blocks) => !blocks.is_empty(),
            Source::Video(_, frames) => !frames.is_empty(),
            _ => true,
        });
        for asset in &self.assets {
            *self.counts.entry(asset.kind()).or_default() += 1;
        }
        let characters = self
            .assets
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, asset)| !matches!(asset.source, Source::Stream(..)));
        self.characters = characters
            .filter_map(|(number, asset)| Some((asset.id?, number)))
            .collect();
    }
}

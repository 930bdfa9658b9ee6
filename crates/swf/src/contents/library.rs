//! A movie's characters, parsed when they are first drawn and then kept.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::fmt::Write;
use std::ops::Range;
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use encoding_rs::Encoding;
use packlens_cursor::limits::MAX_DRAWN;

use super::font::Font;
use super::inventory::Source;
use super::stage::{Text, Timeline, morph};
use super::svg::drawing::Drawing;
use super::svg::{Defect, Shape};
use super::{Asset, AssetError, Contents};
use crate::events::{DrawCommand, Event, EventSink, FontStyle, TagSpan};

/// When what is kept takes about this much memory, it is dropped and parsed again as needed.
const MAX_KEPT_BYTES: usize = 256 << 20;
/// About what a record takes once it is parsed.
const RECORD_BYTES: usize = 48;

/// What has been parsed for drawing.
#[derive(Default)]
pub(crate) struct Library {
    /// By id, and by ratio for a morph shape.
    characters: RefCell<HashMap<(u16, u16), Character>>,
    bitmaps: RefCell<HashMap<u16, Result<Rc<Bitmap>, Defect>>>,
    main_timeline: OnceCell<Rc<Timeline>>,
    advances: OnceCell<HashMap<(u16, u16), f64>>,
    kept_bytes: Cell<usize>,
    /// The encoding that text was laid out with.
    encoding: Cell<Option<&'static Encoding>>,
    /// How many records have been parsed so far, for those who limit their work.
    pub parsed_records: Cell<u64>,
}

#[derive(Clone)]
pub(crate) enum Character {
    Shape(Rc<Shape>),
    Text(Rc<Text>),
    Timeline(Rc<Timeline>),
    Font(Rc<Font>),
    /// A video of this size in pixels.
    Video(u16, u16),
    /// It has more records than the limit.
    TooLarge,
    /// Nothing that can be drawn has the id.
    Missing,
}

/// A bitmap as an SVG element.
pub(crate) struct Bitmap {
    pub size: (u32, u32),
    pub element: String,
    pub defect: Option<Defect>,
}

impl Contents<'_> {
    pub(crate) fn library(&self) -> &Library {
        &self.inventory.library
    }

    /// The character `id`. `ratio` matters only to a morph shape.
    pub(crate) fn character(&self, id: u16, ratio: u16) -> Character {
        let Some(asset) = self.inventory.character(id) else {
            return Character::Missing;
        };
        let library = self.library();
        let encoding = Some(self.movie.encoding());
        if library.encoding.replace(encoding) != encoding {
            library.characters.take();
        }
        let key = (id, if self.is_morph(id) { ratio } else { 0 });
        if let Some(character) = library.characters.borrow().get(&key) {
            return character.clone();
        }
        let character = self
            .parse_character(id, asset, key.1)
            .unwrap_or_else(|error| {
                if error.is_past_limit() {
                    Character::TooLarge
                } else {
                    Character::Missing
                }
            });
        library
            .characters
            .borrow_mut()
            .insert(key, character.clone());
        character
    }

    fn parse_character(&self, id: u16, asset: &Asset, ratio: u16) -> Result<Character, AssetError> {
        let events = || self.drawing_events(&asset.tag);
        let shape = |drawing| Character::Shape(Shape::of(&drawing).into());
        Ok(match &asset.source {
            Source::Shape { is_morph: false } => shape(Drawing::of(commands(&events()?), None)),
            Source::Shape { is_morph: true } => {
                shape(Drawing::of(morph::at(commands(&events()?), ratio), None))
            }
            Source::Pixels(_) | Source::Image { .. } => {
                let size = asset.pixel_size().ok_or(AssetError::Empty)?;
                Character::Shape(Shape::of_bitmap(id, size).into())
            }
            Source::Glyphs => Character::Font(Font::of(self, id, &events()?)?.into()),
            Source::StaticText => Character::Text(Text::of_static(self, &events()?).into()),
            Source::EditText(field) => Character::Text(Text::of_field(self, field).into()),
            Source::Sprite => Character::Timeline(Timeline::of_sprite(self, &asset.tag).into()),
            Source::Button => Character::Timeline(Timeline::of_button(self, id, &events()?).into()),
            Source::Video(video, _) => Character::Video(video.size.0, video.size.1),
            Source::Sound(..) | Source::Stream(..) | Source::Bytes(..) => Character::Missing,
        })
    }

    pub(crate) fn is_morph(&self, id: u16) -> bool {
        let asset = self.inventory.character(id);
        asset.is_some_and(|asset| matches!(asset.source, Source::Shape { is_morph: true }))
    }

    pub(crate) fn main_timeline(&self) -> Rc<Timeline> {
        self.library()
            .main_timeline
            .get_or_init(|| Timeline::main(self).into())
            .clone()
    }

    pub(crate) fn font(&self, id: u16) -> Option<Rc<Font>> {
        // A text that names itself as its font must not be parsed inside itself.
        let asset = self.inventory.character(id)?;
        match asset.has_glyphs().then(|| self.character(id, 0))? {
            Character::Font(font) => Some(font),
            _ => None,
        }
    }

    /// The name of the font `id`, which is empty if the movie has none, and its style.
    pub(crate) fn font_name(&self, id: u16) -> (String, FontStyle) {
        let name = self
            .inventory
            .font_names
            .get(&id)
            .cloned()
            .unwrap_or_default();
        (self.string(name.name), name.style)
    }

    /// The character that a font's glyph stands for.
    pub(crate) fn letter(&self, font: u16, index: u16) -> Option<char> {
        self.inventory
            .text_index
            .letter(font, index, self.movie.encoding())
    }

    /// The text in these `bytes` of the movie.
    pub(crate) fn string(&self, bytes: Range<usize>) -> String {
        self.movie
            .encoding()
            .decode_without_bom_handling(&self.bytes[bytes])
            .0
            .into_owned()
    }

    /// By font and glyph, the median advance in static text, in ems. Most fonts have no layout of
    /// their own.
    pub(crate) fn advances_in_text(&self) -> &HashMap<(u16, u16), f64> {
        self.library().advances.get_or_init(|| {
            let mut advances: HashMap<_, Vec<f64>> = HashMap::new();
            let assets = self.inventory.assets().iter();
            for text in assets.filter(|asset| matches!(asset.source, Source::StaticText)) {
                let events = self.drawing_events(&text.tag).unwrap_or_default();
                for glyph in Text::static_glyphs(&events).filter(|glyph| glyph.height > 0.0) {
                    advances
                        .entry((glyph.font, glyph.index))
                        .or_default()
                        .push(glyph.advance / glyph.height);
                }
            }
            let median = |(glyph, mut all): (_, Vec<f64>)| {
                all.sort_unstable_by(f64::total_cmp);
                (glyph, all[all.len() / 2])
            };
            advances.into_iter().map(median).collect()
        })
    }

    /// The bitmap `id`, which is encoded once however many shapes use it.
    pub(crate) fn bitmap(&self, id: u16) -> Result<Rc<Bitmap>, Defect> {
        let library = self.library();
        if let Some(bitmap) = library.bitmaps.borrow().get(&id) {
            return bitmap.clone();
        }
        let bitmap = self.encode_bitmap(id).map(Rc::new);
        library.make_room(bitmap.as_ref().map_or(0, |bitmap| bitmap.element.len()));
        library.bitmaps.borrow_mut().insert(id, bitmap.clone());
        bitmap
    }

    fn encode_bitmap(&self, id: u16) -> Result<Bitmap, Defect> {
        let asset = self.inventory.character(id).ok_or(Defect::MissingBitmap)?;
        let (width, height) = asset.pixel_size().ok_or(Defect::MissingBitmap)?;
        let file = match self.convert(asset, None) {
            Ok(file) => file,
            Err(reason) if reason.is_past_limit() => return Err(Defect::BitmapPastLimit),
            Err(_) => return Err(Defect::MissingBitmap),
        };
        let defect = if file.is_past_limit {
            Some(Defect::BitmapPastLimit)
        } else {
            (file.remark.is_some() || asset.is_cut).then_some(Defect::DamagedBitmap)
        };
        let mut element = String::new();
        _ = write!(
            element,
            r#"<image id="bitmap{id}" width="{width}" height="{height}" href="data:{};base64,"#,
            file.media_type()
        );
        BASE64_STANDARD.encode_string(&file.bytes, &mut element);
        element.push_str(r#""/>"#);
        Ok(Bitmap {
            size: (width, height),
            element,
            defect,
        })
    }

    /// The events of a tag that drawing needs.
    pub(crate) fn drawing_events(&self, tag: &TagSpan) -> Result<Vec<Event>, AssetError> {
        let events = RefCell::new(Vec::new());
        let collect = |event| {
            let mut events = events.borrow_mut();
            let is_reference = matches!(
                event,
                Event::Definition(..)
                    | Event::Use(..)
                    | Event::Text { .. }
                    | Event::FontName(..)
                    | Event::Url
            );
            if !is_reference && events.len() <= MAX_DRAWN {
                events.push(event);
            }
        };
        let sink = EventSink {
            on_event: &collect,
            wants_details: true,
        };
        self.movie.reread(self.bytes, tag, &sink);
        let events = events.into_inner();
        self.library().count_records(events.len());
        if events.len() > MAX_DRAWN {
            Err(AssetError::TooManyRecords)
        } else {
            Ok(events)
        }
    }
}

impl Library {
    pub fn count_records(&self, count: usize) {
        self.parsed_records.update(|records| records + count as u64);
        self.make_room(count * RECORD_BYTES);
    }

    fn make_room(&self, bytes: usize) {
        if self.kept_bytes.get() > MAX_KEPT_BYTES {
            self.characters.take();
            self.bitmaps.take();
            self.kept_bytes.set(0);
        }
        self.kept_bytes.update(|kept| kept.saturating_add(bytes));
    }
}

pub(crate) fn commands(events: &[Event]) -> impl Iterator<Item = DrawCommand> {
    events.iter().filter_map(|event| match event {
        Event::DrawCommand(command) => Some(command.clone()),
        _ => None,
    })
}

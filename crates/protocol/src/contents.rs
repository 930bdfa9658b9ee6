//! What a file holds: its text, scripts, assets and embedded files. All text in here is ready to
//! show.

use std::fmt;
use std::ops::Range;

use packlens_base::printable;
use serde::{Deserialize, Serialize};

/// A sort of asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum AssetKind {
    Image,
    Shape,
    Sprite,
    Button,
    Text,
    Font,
    Sound,
    Video,
    Data,
}

impl AssetKind {
    /// The folder that such assets are extracted to. Those that only put others together have none.
    pub fn folder(self) -> Option<&'static str> {
        match self {
            Self::Image => Some("images"),
            Self::Shape => Some("shapes"),
            Self::Sprite | Self::Button | Self::Text => None,
            Self::Font => Some("fonts"),
            Self::Sound => Some("sounds"),
            Self::Video => Some("videos"),
            Self::Data => Some("data"),
        }
    }

    /// A word for one, in a sentence.
    pub fn noun(self) -> &'static str {
        [
            "image",
            "shape",
            "sprite",
            "button",
            "text",
            "font",
            "sound",
            "video",
            "data block",
        ][self as usize]
    }
}

/// How much a file holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InventoryCounts {
    /// Pieces of text.
    pub strings: u64,
    /// Scripts.
    pub scripts: u64,
    /// Assets, of each kind that there is.
    pub assets: Vec<(AssetKind, u64)>,
    /// Files.
    pub embedded: u64,
}

impl InventoryCounts {
    /// Whether anything in it can be saved as a file.
    pub fn has_files(&self) -> bool {
        self.scripts + self.embedded > 0
            || self.assets.iter().any(|(kind, _)| kind.folder().is_some())
    }
}

/// A stretch of a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Page<T> {
    /// How many items the whole list has.
    pub total: u64,
    /// The number of the first of `items`.
    pub first: u64,
    /// Those that were asked for, as far as they exist.
    pub items: Vec<T>,
}

impl<T> Page<T> {
    /// Those `numbers` that a list of `total` items has.
    pub fn of(total: usize, numbers: Range<u64>, item: impl FnMut(usize) -> Option<T>) -> Self {
        let [start, end] =
            [numbers.start, numbers.end].map(|number| number.min(total as u64) as usize);
        Self {
            total: total as u64,
            first: start as u64,
            items: (start..end).filter_map(item).collect(),
        }
    }

    /// The same stretch of a list of other things.
    pub fn map<U>(&self, item: impl FnMut(&T) -> U) -> Page<U> {
        Page {
            total: self.total,
            first: self.first,
            items: self.items.iter().map(item).collect(),
        }
    }
}

impl<T> Default for Page<T> {
    fn default() -> Self {
        Self {
            total: 0,
            first: 0,
            items: Vec::new(),
        }
    }
}

/// Some bytes, and the field that they are in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    /// The path of the field, which may lead into an embedded file.
    pub path: String,
    /// Their offsets in its space. None, if the field as a whole is meant.
    pub bytes: Range<u64>,
}

/// Something that was looked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// Where it is.
    pub location: Location,
    /// What is there, with a little of what is round it.
    pub text: String,
    /// The bytes of `text` that stand out: the match, or URLs.
    pub marks: Vec<Range<usize>>,
}

impl Hit {
    /// A long text is cut to about so many bytes, of which so many come before its first mark.
    const EXCERPT: (usize, usize) = (400, 60);

    /// Of a file's `text`, with `marks` in order.
    pub fn new(location: Location, text: &str, marks: &[Range<usize>]) -> Self {
        let boundary = |offset: usize| {
            (0..=offset.min(text.len()))
                .rfind(|&offset| text.is_char_boundary(offset))
                .unwrap_or(0)
        };
        let start = boundary(
            marks
                .first()
                .map_or(0, |first| first.start.saturating_sub(Self::EXCERPT.1)),
        );
        let end = boundary(start + Self::EXCERPT.0);
        let mut hit = Self {
            location,
            text: if start > 0 { "…" } else { "" }.to_owned(),
            marks: Vec::new(),
        };
        let mut done = start;
        for mark in marks.iter().take_while(|mark| mark.start < end) {
            hit.text += &printable(&text[done..mark.start]);
            let from = hit.text.len();
            done = mark.end.min(end);
            hit.text += &printable(&text[mark.start..done]);
            hit.marks.push(from..hit.text.len());
        }
        hit.text += &printable(&text[done..end]);
        hit.text += if end < text.len() { "…" } else { "" };
        hit
    }
}

/// Which pieces of text to list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StringFilter {
    /// What they must contain, in any case.
    pub text: String,
    /// Whether they must contain a URL.
    pub has_url: bool,
}

/// How far a search has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Searching {
    /// How many hits there are so far.
    pub hits: u64,
    /// Whether there may be more to come.
    pub is_busy: bool,
    /// Why it may have missed something, in sentences.
    pub warnings: Vec<String>,
}

/// A script or an asset in its list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InventoryItem {
    /// Its number among all of its sort.
    pub number: u64,
    /// Its id and its name, or what runs it.
    pub title: String,
    /// The path of the field that defines it.
    pub path: String,
    /// `None` for a script.
    pub kind: Option<AssetKind>,
    /// Whether showing it takes long enough to hold up a click.
    pub is_heavy: bool,
    /// Whether it is a font that can be saved as TrueType.
    pub has_glyphs: bool,
}

/// A line of 68000 code. Its offsets count from the start of that code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CodeLine {
    /// Where it starts.
    pub offset: u32,
    /// How many bytes it takes.
    pub size: u32,
    /// Its symbol, or a name that is made from its offset if something refers to it.
    pub label: Option<String>,
    /// The instruction, or a directive for data.
    pub mnemonic: String,
    /// Its operands, with their commas.
    pub operands: String,
    /// The place in the same code that it refers to.
    pub target: Option<u32>,
    /// The custom-chip registers that it uses.
    pub remark: String,
}

impl fmt::Display for CodeLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            offset,
            mnemonic,
            operands,
            remark,
            ..
        } = self;
        let label = self
            .label
            .as_ref()
            .map(|label| format!("{label}:"))
            .unwrap_or_default();
        let remark = if remark.is_empty() {
            String::new()
        } else {
            format!("  ; {remark}")
        };
        f.write_str(
            format!("{offset:06x}  {label:<15} {mnemonic:<8} {operands}{remark}").trim_end(),
        )
    }
}

/// A file that can be made of what another holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Export {
    /// An asset.
    Asset {
        /// Its number.
        number: u64,
        /// A bit of its definition. A drawing marks the edge that has it, and a font shows that glyph
        /// alone.
        focus: Option<u64>,
    },
    /// The font that is the asset with this number, as a TrueType file.
    TrueType(u64),
    /// The picture, as a PNG file.
    Picture(crate::picture::PictureSettings),
    /// A frame of a movie, as an SVG file.
    Frame {
        /// Which one.
        id: crate::stage::FrameId,
        /// Whether the stage's colour is left out.
        is_transparent: bool,
    },
    /// What the document looks like, or else the embedded file with this path: its picture, or a
    /// movie's poster frame.
    Thumbnail(Option<String>),
    /// These bytes as 68000 code.
    Code(crate::Section),
    /// The disassembly of the script with this number.
    Listing(u64),
    /// The embedded file with this number.
    Embedded(u64),
    /// The decompressed data, exactly as it was decoded.
    Unpacked,
    /// The decompressed data, made well-formed.
    Repaired,
    /// Bytes as they are.
    Bytes {
        /// Where they are.
        space: String,
        /// Their offsets.
        bytes: Range<u64>,
    },
}

/// A file inside another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Embedded {
    /// Its number among those of its file.
    pub number: u64,
    /// The path that the paths of its own fields continue.
    pub path: String,
    /// A safe name for it.
    pub name: String,
    /// Its name to show: the one that its archive gives it, or else that safe name.
    pub title: String,
    /// What it is, and how it is stored.
    pub about: String,
}

/// What a field has to do with the rest of its file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Related {
    /// The path of that field.
    pub path: String,
    /// The asset that it is a part of.
    pub asset: Option<InventoryItem>,
    /// Its first bit, if it may be an edge or a glyph of that asset.
    pub focus: Option<u64>,
    /// Whether it defines or places something that can be drawn in a frame.
    pub is_on_stage: bool,
    /// The script that it is a part of.
    pub script: Option<InventoryItem>,
    /// What its static text says.
    pub text: Option<String>,
    /// How many uses there are of what it defines, if it defines anything.
    pub use_count: Option<u64>,
    /// The first files inside it.
    pub embedded: Vec<Embedded>,
    /// How many there are in all.
    pub embedded_count: u64,
}

/// The uses of something in one method, script or character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UseGroup {
    /// What they are in. It is empty if that has no name.
    pub context: String,
    /// The first of them.
    pub first: Hit,
    /// The offsets of the next ones.
    pub others: Vec<u64>,
    /// How many there are in all.
    pub count: u64,
}

/// A list that the page shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ListName {
    /// The strings that pass this filter.
    Strings(StringFilter),
    /// The assets of one kind, or of all.
    Assets(Option<AssetKind>),
    /// The files inside.
    Files,
}

/// How far the extraction of everything has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extracting {
    /// How many files there are so far.
    pub files: u64,
    /// Whether there are more to come.
    pub is_busy: bool,
    /// How many things gave no file, or one that falls short. The zip's `remarks.txt` lists them.
    pub warnings: u64,
}

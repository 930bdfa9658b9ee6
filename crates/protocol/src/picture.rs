//! Bytes as a picture: how its pixels are laid out, and where its colours come from.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

use packlens_base::limits::MAX_SIDE;
use packlens_base::printable;
use serde::{Deserialize, Serialize};

/// Red, green and blue.
pub type Color = [u8; 3];

/// The most bitplanes that raw data is read with.
pub const MAX_PLANES: u8 = 8;

/// How to draw a picture. Whatever is `None` is taken from the file, or else guessed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PictureSettings {
    /// A space, and the bytes of it to guess a layout for. By default, all the unpacked data.
    pub source: Option<(String, Range<u64>)>,
    /// Where the pixels are.
    pub layout: Option<Layout>,
    /// What their colours are.
    pub colors: Option<Colors>,
}

/// Where the bits of each pixel are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// The offset of the first byte in its space.
    pub offset: u64,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// How many bits a pixel has.
    pub planes: u8,
    /// How the planes take turns.
    pub order: Order,
    /// What a pixel's number means.
    pub mode: Mode,
}

/// Defines an enum whose variants each have a name for links and scripts, and a title for people.
macro_rules! choices {
    ($(#[$doc:meta])* $enum:ident { $($variant:ident $name:literal $title:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $enum {
            $(#[doc = $title] $variant,)*
        }

        impl $enum {
            /// Each variant.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in a link or on the command line.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// Its name for people.
            pub fn title(self) -> &'static str {
                [$($title),*][self as usize]
            }

            /// The variant with this name.
            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(name))
            }
        }
    };
}

choices! {
    /// How often the data turns to the next plane.
    Order {
        Plane "plane" "Plane after plane",
        Row "row" "Row by row",
        Word "word" "Word by word",
        Chunky "chunky" "A byte for each pixel",
    }
}

choices! {
    /// What a pixel's number means.
    Mode {
        Indexed "indexed" "Palette",
        HalfBrite "ehb" "Extra half-brite",
        Ham "ham" "Hold and modify",
        Direct "rgb" "Red, green and blue",
    }
}

choices! {
    /// A way to store a palette.
    PaletteForm {
        Words "words" "0x0RGB words",
        Longs "longs" "0x00RRGGBB longs",
        Bytes "bytes" "RGB bytes",
        Copper "copper" "Copper list",
    }
}

/// Where a picture's colours come from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Colors {
    /// From black to white.
    Grey,
    /// From this offset of the picture's own space.
    At(PaletteForm, u64),
    /// These, as from another file.
    Given(Vec<Color>),
}

/// A palette that has been found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Palette {
    /// Its form and its place, in a few words.
    pub title: String,
    /// The setting that chooses it for a picture in the same data.
    pub setting: Colors,
    /// Its colours.
    pub colors: Vec<Color>,
}

/// A picture as some settings come out, and the likely alternatives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// The space that has its pixels.
    pub space: String,
    /// The layout that is used.
    pub layout: Layout,
    /// The colours that are used.
    pub colors: Colors,
    /// Whether the file itself says how to draw it.
    pub is_described: bool,
    /// The path of the embedded file that it is, if it is not the document's own.
    pub inside: Option<String>,
    /// The likeliest layouts, best first.
    pub guesses: Vec<Layout>,
    /// The palettes in the same data, best first.
    pub palettes: Vec<Palette>,
}

/// One pixel, and where it comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pixel {
    /// The number that its bits spell.
    pub number: u32,
    /// What it looks like.
    pub color: Color,
    /// Which bit of those bytes it has, from 0 for the lowest. `None` if it has a whole byte.
    pub bit: Option<u8>,
    /// For each plane from the lowest, the offset of the byte with its bit.
    pub offsets: Vec<u64>,
}

impl Palette {
    /// The same colours for a picture of so many `planes` in another file. A link to that must work
    /// without the file `name` that they come from.
    pub fn taken_from(mut self, name: &str, planes: u8) -> Self {
        self.colors.truncate(1 << planes.min(MAX_PLANES));
        Self {
            title: format!("{}: {}", printable(name), self.title),
            setting: Colors::Given(self.colors.clone()),
            colors: self.colors,
        }
    }
}

/// The few of `files` that may have the palette for the picture at `path`: those whose names start
/// like its own. `describe` gives a file's path and size.
///
/// Those that say "pal" come first, and then those whose paths are most alike.
pub fn like_named<T>(
    path: &str,
    files: impl Iterator<Item = T>,
    describe: impl Fn(&T) -> (&str, u64),
) -> Vec<T> {
    const MAX_FILES: usize = 6;
    const MIN_SHARED_LETTERS: usize = 4;
    /// A larger file is not opened unasked.
    const MAX_FILE_SIZE: u64 = 1 << 20;

    fn name(path: &str) -> &str {
        path.rsplit('/').next().unwrap_or(path)
    }
    let shared = |a: &str, b: &str| {
        a.chars()
            .zip(b.chars())
            .take_while(|(a, b)| a.eq_ignore_ascii_case(b))
            .count()
    };
    let stem = name(path).split('.').next().unwrap_or_default();
    let wanted = MIN_SHARED_LETTERS.min(stem.chars().count() + 1);
    let is_like = |file: &T| {
        let (other, size) = describe(file);
        other != path && size <= MAX_FILE_SIZE && shared(name(other), name(path)) >= wanted
    };
    let mut files: Vec<_> = files.filter(is_like).collect();
    files.sort_by_cached_key(|file| {
        let (other, _) = describe(file);
        Reverse((
            name(other).to_lowercase().contains("pal"),
            shared(other, path),
        ))
    });
    files.truncate(MAX_FILES);
    files
}

/// As in a link: `320x200x5,row,indexed,0`.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            offset,
            width,
            height,
            planes,
            order,
            mode,
        } = self;
        write!(
            f,
            "{width}x{height}x{planes},{},{},{offset}",
            order.name(),
            mode.name()
        )
    }
}

impl Layout {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let parts: Vec<_> = text.split(',').collect();
        let [size, order, mode, offset] = parts[..] else {
            return None;
        };
        let mut size = size.split('x');
        Some(Self {
            width: size.next()?.parse().ok()?,
            height: size.next()?.parse().ok()?,
            planes: size.next()?.parse().ok()?,
            order: Order::named(order)?,
            mode: Mode::named(mode)?,
            offset: offset.parse().ok()?,
        })
    }

    /// How many bytes one row takes in one plane, without padding to words.
    pub fn row_size(&self) -> u64 {
        let width = u64::from(self.width);
        match self.order {
            Order::Chunky => width,
            Order::Word => width.div_ceil(16) * 2,
            Order::Plane | Order::Row => width.div_ceil(8),
        }
    }

    /// How many times a row is stored.
    pub fn stored_planes(&self) -> u64 {
        if self.order == Order::Chunky {
            1
        } else {
            self.planes.into()
        }
    }

    /// The same, with as many rows as fit before the offset `end` and within the limit.
    pub fn filling(self, end: u64) -> Self {
        let rows =
            end.saturating_sub(self.offset) / (self.row_size() * self.stored_planes()).max(1);
        Self {
            height: rows.clamp(1, MAX_SIDE as u64) as u32,
            ..self
        }
    }

    /// Its size and its order, in a few words.
    pub fn title(&self) -> String {
        let size = format!("{} × {}", self.width, self.height);
        match self.planes {
            1 => format!("{size}, 1 plane"),
            planes => format!(
                "{size}, {planes} planes, {}",
                self.order.title().to_lowercase()
            ),
        }
    }
}

/// As in a link: `grey`, `words,64000` or `000000,ffffff`.
impl fmt::Display for Colors {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Grey => f.write_str("grey"),
            Self::At(form, offset) => write!(f, "{},{offset}", form.name()),
            Self::Given(colors) => {
                let hex = colors
                    .iter()
                    .map(|[red, green, blue]| format!("{red:02x}{green:02x}{blue:02x}"));
                f.write_str(&hex.collect::<Vec<_>>().join(","))
            }
        }
    }
}

impl Colors {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let color = |hex: &str| {
            let [_, rgb @ ..] = u32::from_str_radix(hex, 16)
                .ok()
                .filter(|_| hex.len() == 6)?
                .to_be_bytes();
            Some(rgb)
        };
        match text.split_once(',') {
            None if text == "grey" => Some(Self::Grey),
            Some((name, offset)) if let Some(form) = PaletteForm::named(name) => {
                Some(Self::At(form, offset.parse().ok()?))
            }
            _ => text
                .split(',')
                .map(color)
                .collect::<Option<_>>()
                .map(Self::Given),
        }
    }
}

//! The rows that a PNG's stream decompresses to. Each starts with the filter that predicts its bytes.

use std::fmt;

use packlens_base::Count;
use packlens_cursor::{Cursor, Parse};
use packlens_format::table::Values;

pub(super) const COLOR_TYPES: &[(u32, &str)] = &[
    (0, "grey"),
    (2, "RGB"),
    (3, "palette"),
    (4, "grey and alpha"),
    (6, "RGBA"),
];
const FILTERS: [&str; 5] = [
    "None",
    "Sub: the pixel to the left",
    "Up: the pixel above",
    "Average: of left and above",
    "Paeth: the likeliest of left, above and above left",
];
/// For each pass of Adam7, its first column and row, and how far apart its columns and rows are.
const PASSES: [[u32; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

/// What IHDR says.
#[derive(Clone, Copy)]
pub(super) struct Header {
    width: u32,
    height: u32,
    /// `None` for an unknown colour type.
    bits_per_pixel: Option<u32>,
    is_interlaced: bool,
}

impl Header {
    pub fn new(values: &Values) -> Self {
        let samples = match values.number("ColorType") {
            0 | 3 => Some(1),
            4 => Some(2),
            2 => Some(3),
            6 => Some(4),
            _ => None,
        };
        Self {
            width: values.number("Width"),
            height: values.number("Height"),
            bits_per_pixel: samples.map(|samples| samples * values.number("BitDepth")),
            is_interlaced: values.number("InterlaceMethod") == 1,
        }
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} × {}", self.width, self.height)
    }
}

pub(super) fn describe(c: &mut Cursor, header: Option<Header>) -> Parse {
    let Some((header, bits)) = header.and_then(|header| Some((header, header.bits_per_pixel?)))
    else {
        let about = "The rows. No valid IHDR says how long they are.";
        return c.field("Data", about).unparsed().map(drop);
    };
    if !header.is_interlaced {
        return rows(c, header.width, header.height, bits);
    }
    c.repeat_from_one(
        "Passes",
        "Seven ever finer grids of pixels.",
        7_u32,
        |c, number| {
            let [left, top, across, down] = PASSES[number as usize - 1];
            let width = header.width.saturating_sub(left).div_ceil(across);
            let height = header.height.saturating_sub(top).div_ceil(down);
            c.group("Pass", "A smaller picture with rows of its own.", |c| {
                c.label(|| format!("{width} × {height}"));
                rows(c, width, height, bits)
            })
        },
    )
}

fn rows(c: &mut Cursor, width: u32, height: u32, bits_per_pixel: u32) -> Parse {
    let size = (u64::from(width) * u64::from(bits_per_pixel)).div_ceil(8);
    let count = if width == 0 { 0 } else { height };
    c.repeat("Rows", "The rows, from the top.", count, |c, _| {
        c.frame(
            "Row",
            "A filter type, and the filtered bytes.",
            1 + size,
            |c| {
                let name = |filter: usize| FILTERS.get(filter).copied().unwrap_or("not valid");
                let about = "What each byte is predicted from. The row holds the differences.";
                let filter = c
                    .field("Filter", about)
                    .shown(|filter| name(filter as usize))
                    .u8()?;
                c.label(|| name(filter.into()));
                if usize::from(filter) >= FILTERS.len() {
                    return c.invalid("A row's filter type", filter);
                }
                c.field("Pixels", "The row's bytes, each less its prediction.")
                    .shown(|_| Count(width, "pixel").to_string())
                    .rest()
                    .map(drop)
            },
        )
    })
}

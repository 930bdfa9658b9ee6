//! ILBM, whose rows have their planes one after another, and PBM, which has a byte for each pixel.

use std::fmt;
use std::ops::Range;

use packlens_base::limits::MAX_PIXELS;
use packlens_codec::Stream;
use packlens_codec::crunchers::byte_run;
use packlens_cursor::{Count, Cursor, Item, Parse};
use packlens_format::table::Values;
use packlens_format::{File, Output, SpaceId, SpaceInfo};
use packlens_media::Raster;
use packlens_protocol::picture::{Color, Layout, Mode, Order};

use super::Form;
use super::chunks::BMHD;
use crate::long_at;

const HOLD_AND_MODIFY: u32 = 0x800;
const EXTRA_HALF_BRITE: u32 = 0x80;
const MASK_PLANE: u32 = 1;

#[derive(Clone)]
pub(super) struct Picture {
    pub raster: Raster,
    body: Range<usize>,
    is_compressed: bool,
}

impl Picture {
    /// The picture in a FORM of this type, or why it cannot be drawn. A FORM without pixels is only a
    /// palette.
    pub fn of(form: Form, ty: &[u8], palette: &[Color]) -> Option<Result<Self, String>> {
        let order = match ty {
            b"ILBM" => Order::Row,
            b"PBM " => Order::Chunky,
            _ => return None,
        };
        let body = form.chunk(b"BODY")?.data.clone();
        let header =
            Values::of(form.data(b"BMHD")?, BMHD).filter(|header| header.number("nPlanes") > 0)?;
        let planes = header.number("nPlanes") as u8;
        let modes = form.data(b"CAMG").and_then(|data| long_at(data, 0));
        let mode = match (planes, modes) {
            (24.., _) => Mode::Direct,
            (5..=8, Some(modes)) if modes & HOLD_AND_MODIFY != 0 => Mode::Ham,
            (6, Some(modes)) if modes & EXTRA_HALF_BRITE != 0 => Mode::HalfBrite,
            // Early programs wrote no CAMG, and only the size of the palette tells the mode.
            (6, None) if palette.len() == 16 => Mode::Ham,
            (6, None) if palette.len() == 32 => Mode::HalfBrite,
            _ => Mode::Indexed,
        };
        let compression = header.number("compression");
        let (width, height) = (header.number("w"), header.number("h"));
        let offset = if compression == 0 {
            body.start as u64
        } else {
            0
        };
        let raster = Raster {
            layout: Layout {
                offset,
                width,
                height,
                planes,
                order,
                mode,
            },
            has_padded_rows: true,
            has_mask: header.number("masking") == MASK_PLANE && order == Order::Row,
            colors: palette.to_vec(),
        };
        Some(
            match (width as usize * height as usize, planes, compression) {
                (0, ..) => Err(format!("it has {width} × {height} pixels")),
                (pixels, ..) if pixels > MAX_PIXELS => Err(format!(
                    "it claims {width} × {height} pixels, which is more than the limit of 8,192 × 8,192"
                )),
                (_, 1..=8 | 24 | 32, 0 | 1) => Ok(Self {
                    raster,
                    body,
                    is_compressed: compression == 1,
                }),
                (_, _, 0 | 1) => Err(format!("Packlens does not draw {planes} planes")),
                _ => Err(format!(
                    "Packlens lacks its compression, number {compression}"
                )),
            },
        )
    }

    pub fn space(&self) -> SpaceId {
        if self.is_compressed {
            SpaceId::UNPACKED
        } else {
            SpaceId::File
        }
    }

    /// The bytes that the raster's offsets count in.
    pub fn bytes<'a>(&self, file: File<'a>) -> &'a [u8] {
        let bytes = file.bytes(self.space());
        if self.is_compressed {
            bytes
        } else {
            &bytes[..self.body.end]
        }
    }

    pub fn output(&self) -> Option<Output> {
        let space = SpaceInfo {
            root: "Pixels",
            title: "Rows of pixels",
            about: "What BODY decompresses to.",
            ..SpaceInfo::UNPACKED
        };
        let codec = byte_run::codec(self.raster.size() as usize);
        self.is_compressed.then(|| Output {
            space,
            stream: Some(Stream::new(codec, self.body.clone())),
        })
    }

    /// Says how much an uncompressed BODY lacks.
    pub fn shortfall(&self) -> Option<String> {
        let rows = self.body.len() as u64 / self.raster.line_size();
        let height = self.raster.layout.height;
        (!self.is_compressed && rows < height.into()).then(|| {
            format!(
                "BODY is cut short: it has {} of {}.",
                Count(rows, ""),
                Count(height, "row")
            )
        })
    }

    /// Reads the decompressed BODY.
    pub fn rows(&self, c: &mut Cursor) -> Parse {
        let size = self.raster.line_size();
        let planes = self.raster.offsets(0, 0).count() as u32;
        c.list("Rows", "The rows, from the top.", (), |c, ()| {
            if !c.has(size)? {
                return Ok(Item::None);
            }
            c.repeat(
                "Row",
                "One row in each plane, from the lowest. A mask comes last.",
                planes,
                |c, _| {
                    c.field("Plane", "The row's bits in one plane.")
                        .bytes(size / u64::from(planes))
                },
            )?;
            Ok(Item::More)
        })?;
        if c.has(1)? {
            c.field("PartialRow", "The start of a row whose rest is lost.")
                .rest()?;
        }
        Ok(())
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Layout {
            width,
            height,
            planes,
            mode,
            ..
        } = self.raster.layout;
        write!(f, "{width} × {height}, ")?;
        match mode {
            Mode::Indexed => write!(f, "{}", Count(1_u32 << planes, "colour")),
            Mode::HalfBrite => f.write_str("extra half-brite"),
            Mode::Ham => write!(f, "HAM{}", planes.next_multiple_of(2)),
            Mode::Direct => write!(f, "{planes} bits"),
        }
    }
}

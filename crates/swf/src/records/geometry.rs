//! Rectangles, and the unit that they are measured in.

use packlens_cursor::{Cursor, Parse};

const TWIPS_PER_PIXEL: f64 = 20.0;

pub(crate) fn pixels(twips: impl Into<i64>) -> f64 {
    twips.into() as f64 / TWIPS_PER_PIXEL
}

pub(crate) fn twips(twips: i64) -> String {
    format!("{twips} twips = {} px", pixels(twips))
}

pub(crate) fn rect(c: &mut Cursor, name: &'static str, about: &'static str) -> Parse {
    c.group(name, about, |c| {
        let bits = c.field("Nbits", "How many bits each of the four edges takes.").ub(5)?;
        let left = c.field("Xmin", "The left edge, in twips: 20 make a pixel.").shown(twips).sb(bits)?;
        let right = c.field("Xmax", "The right edge, in twips: 20 make a pixel.").shown(twips).sb(bits)?;
        let top = c.field("Ymin", "The top edge, in twips: 20 make a pixel.").shown(twips).sb(bits)?;
        let bottom = c.field("Ymax", "The bottom edge, in twips: 20 make a pixel.").shown(twips).sb(bits)?;
        c.label(|| format!("{} × {} px", pixels(right - left), pixels(bottom - top)));
        c.align()
    })
}

//! Rectangles and matrices.

use std::fmt;

use packlens_cursor::{Cursor, Parse};

use crate::events::{Rect, Transform};
use crate::shown::{as_fixed16, fixed16, pixels, point, twips};

/// A rectangle, which displays as its width and height.
#[derive(Clone, Copy)]
pub(crate) struct Size(pub Rect);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [left, top, right, bottom] = self.0;
        write!(f, "{} × {} px", pixels(right - left), pixels(bottom - top))
    }
}

pub(crate) fn rect(c: &mut Cursor, name: &'static str, about: &'static str) -> Parse<Size> {
    c.group(name, about, |c| {
        let bits = c
            .field("Nbits", "How many bits each of the four edges takes.")
            .ub(5)?;
        c.width_of(&["Xmin", "Xmax", "Ymin", "Ymax"]);
        let left = c
            .field("Xmin", "The left edge, in twips: 20 make a pixel.")
            .shown(twips)
            .sb(bits)?;
        let right = c
            .field("Xmax", "The right edge, in twips: 20 make a pixel.")
            .shown(twips)
            .sb(bits)?;
        let top = c
            .field("Ymin", "The top edge, in twips: 20 make a pixel.")
            .shown(twips)
            .sb(bits)?;
        let bottom = c
            .field("Ymax", "The bottom edge, in twips: 20 make a pixel.")
            .shown(twips)
            .sb(bits)?;
        let size = Size([left, top, right, bottom]);
        c.label(|| {
            if (left, top) == (0, 0) {
                size.to_string()
            } else {
                format!("{size} at {}", point(left, top))
            }
        });
        c.align().map(|()| size)
    })
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Matrix {
    scale: Option<(i32, i32)>,
    skew: Option<(i32, i32)>,
    translation: (i32, i32),
}

impl From<Matrix> for Transform {
    fn from(
        Matrix {
            scale,
            skew,
            translation,
        }: Matrix,
    ) -> Self {
        let (a, d) = scale.unwrap_or((1 << 16, 1 << 16));
        let (b, c) = skew.unwrap_or_default();
        let [a, b, c, d] = [a, b, c, d].map(|fixed| f64::from(fixed) / 65536.0);
        [a, b, c, d, translation.0.into(), translation.1.into()]
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((x, y)) = self.scale {
            write!(f, "scale {} × {}, ", fixed16(x.into()), fixed16(y.into()))?;
        }
        if let Some((first, second)) = self.skew {
            write!(
                f,
                "skew {} and {}, ",
                fixed16(first.into()),
                fixed16(second.into())
            )?;
        }
        write!(f, "move {}", point(self.translation.0, self.translation.1))
    }
}

pub(crate) fn matrix(c: &mut Cursor, name: &'static str, about: &'static str) -> Parse<Matrix> {
    c.group(name, about, |c| {
        let mut matrix = Matrix::default();
        if c.field("HasScale", "A scale follows. Without one it is 1.")
            .flag()?
        {
            let bits = c
                .field("NScaleBits", "How many bits each scale takes.")
                .ub(5)?;
            c.width_of(&["ScaleX", "ScaleY"]);
            let x = c
                .field("ScaleX", "How much of x goes into the new x.")
                .shown(as_fixed16)
                .fb(bits)?;
            let y = c
                .field("ScaleY", "How much of y goes into the new y.")
                .shown(as_fixed16)
                .fb(bits)?;
            matrix.scale = Some((x, y));
        }
        if c.field("HasRotate", "Terms that rotate or skew follow.")
            .flag()?
        {
            let bits = c
                .field("NRotateBits", "How many bits each of those terms takes.")
                .ub(5)?;
            c.width_of(&["RotateSkew0", "RotateSkew1"]);
            let first = c
                .field("RotateSkew0", "How much of x goes into the new y.")
                .shown(as_fixed16)
                .fb(bits)?;
            let second = c
                .field("RotateSkew1", "How much of y goes into the new x.")
                .shown(as_fixed16)
                .fb(bits)?;
            matrix.skew = Some((first, second));
        }
        let bits = c
            .field("NTranslateBits", "How many bits each move takes.")
            .ub(5)?;
        c.width_of(&["TranslateX", "TranslateY"]);
        matrix.translation.0 = c
            .field("TranslateX", "The move to the right.")
            .shown(twips)
            .sb(bits)?;
        matrix.translation.1 = c
            .field("TranslateY", "The move down.")
            .shown(twips)
            .sb(bits)?;
        c.label(|| matrix.to_string());
        c.align().map(|()| matrix)
    })
}

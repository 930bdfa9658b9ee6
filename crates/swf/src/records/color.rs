//! Colours.

use packlens_cursor::{Cursor, Meaning, Parse};

#[derive(Clone, Copy)]
pub(crate) struct Color([u8; 4]);

impl From<Color> for Meaning {
    fn from(Color(rgba): Color) -> Self {
        let [red, green, blue, _] = rgba;
        Self { swatch: Some(rgba), ..format!("#{red:02x}{green:02x}{blue:02x}").into() }
    }
}

pub(crate) fn rgb(c: &mut Cursor, name: &'static str, about: &'static str) -> Parse<Color> {
    c.group(name, about, |c| {
        let red = c.field("Red", "How much red, from 0 to 255.").u8()?;
        let green = c.field("Green", "How much green, from 0 to 255.").u8()?;
        let blue = c.field("Blue", "How much blue, from 0 to 255.").u8()?;
        let color = Color([red, green, blue, u8::MAX]);
        c.label(|| color);
        Ok(color)
    })
}

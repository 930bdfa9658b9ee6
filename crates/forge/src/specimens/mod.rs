//! Small, healthy movies that between them have every tag, action and opcode.

mod abc;
mod actions;
mod graphics;
mod media;
mod scaleform;
mod text;
mod timeline;

pub use abc::{abc_with_code, every_instruction};
pub use actions::{action, every_action};

use crate::{Writer, movie, tag};

/// Each specimen's name and bytes. They are not compressed.
pub fn all() -> [(&'static str, Vec<u8>); 7] {
    let with_attributes = |flags, frames, tags: Vec<u8>| movie(13, frames, [tag(69, [flags, 0, 0, 0]), tags].concat());
    let abc = abc_with_code(&every_instruction());
    let abc = [tag(82, Writer::new().u32(1).string("main").bytes(abc)), tag(72, abc_with_code(&[0x47]))];
    [
        ("graphics", with_attributes(0, 0, graphics::tags())),
        ("text", with_attributes(0, 0, text::tags())),
        ("media", with_attributes(0, 0, media::tags())),
        ("timeline", with_attributes(0, 1, timeline::tags())),
        ("actions", with_attributes(0, 0, tag(12, every_action()))),
        ("abc", with_attributes(0x08, 0, abc.concat())),
        ("scaleform", [b"GFX", &movie(10, 0, scaleform::tags())[3..]].concat()),
    ]
}

fn new() -> Writer {
    Writer::new()
}

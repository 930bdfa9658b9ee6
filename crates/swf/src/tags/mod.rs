//! Tags: a code, a length, and a body that the code gives a meaning. One module for each family.

mod bitmap;
mod button;
mod control;
mod display_list;
mod font;
mod font_info;
mod glyphs;
mod image_format;
mod linkage;
mod scaleform;
mod script;
mod shape;
mod sound;
mod table;
mod text;
mod timeline;
mod unknown;
mod video;

pub(crate) use scaleform::exporter_version;
pub(crate) use table::{DEFINE_SPRITE, DISPLAY_TAGS, END, EXPORTER_INFO, SHOW_FRAME};
pub use table::{TAGS, Tag};
pub(crate) use timeline::{Timeline, frame_count, tag_header, timeline};

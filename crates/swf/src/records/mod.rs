//! Records that several tags share.

mod color;
mod geometry;

pub(crate) use color::rgb;
pub(crate) use geometry::rect;

//! Records that several tags share.

pub(crate) mod edges;
pub(crate) mod styles;

mod clip_actions;
mod color;
mod filters;
mod geometry;

pub(crate) use clip_actions::{clip_actions, key_code};
pub(crate) use color::{Alpha, color, color_transform};
pub(crate) use filters::{blend_mode, filter_list};
pub(crate) use geometry::{matrix, rect};

use packlens_cursor::{Cursor, Parse};

use crate::findings::OMITTED_FIELD;

/// Reads reserved bits. A record with more than one such field names the later ones itself.
pub(crate) fn reserved(c: &mut Cursor, width: u32) -> Parse {
    c.field("Reserved", RESERVED).ub(width).map(drop)
}

pub(crate) const RESERVED: &str = "Has no meaning, and should be 0.";

/// Whether the tag has bytes for a field that some tools leave out. If not, it reports a note.
pub(crate) fn is_present(c: &mut Cursor, name: &str) -> Parse<bool> {
    let is_present = c.has(1)?;
    if !is_present && !c.is_cut_short()? {
        c.report(OMITTED_FIELD, || {
            format!("The tag ends before {name}, as some tools write it. Ruffle accepts that.")
        });
    }
    Ok(is_present)
}

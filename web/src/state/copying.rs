//! Decides what goes to the clipboard.

use std::ops::Range;

use packlens_base::printable;
use packlens_protocol::Target;
use packlens_protocol::limits::MAX_COPIED_BYTES;
use packlens_protocol::permalink::Permalink;
use packlens_protocol::request::DocumentId;

use super::effect::Effects;
use super::update::show_toast;
use super::{Copied, Effect, FileRef, OpenDocument, State};

const NO_SELECTION: &str = "Nothing is selected.";

/// What to copy. All but a plain link must first be read from a worker or a file.
pub enum ClipboardContent {
    Link(Permalink),
    LinkWithFile(Permalink, FileRef),
    Hex {
        document: DocumentId,
        space: String,
        bytes: Range<u64>,
    },
    Markdown(FieldExcerpt),
    Json(FieldExcerpt),
    Listing {
        document: DocumentId,
        script: u64,
    },
}

/// A field to describe for a bug report.
pub struct FieldExcerpt {
    pub document: DocumentId,
    pub target: Target,
    /// What goes before the document's paths.
    pub prefix: String,
    /// The name of the outermost file.
    pub file_name: String,
    pub sha256: String,
    pub link: Permalink,
}

pub(super) fn copy(state: &mut State, effects: &mut Effects, copied: Copied) {
    let Some(document) = state.documents.last() else {
        return;
    };
    match content(state, document, copied) {
        Ok(content) => effects.push(Effect::Copy(content)),
        Err(reason) => show_toast(state, effects, reason.to_owned()),
    }
}

fn content(
    state: &State,
    document: &OpenDocument,
    copied: Copied,
) -> Result<ClipboardContent, &'static str> {
    let link = state
        .link_to(state.shown_position())
        .ok_or("That needs the file's hash, which is not known yet.");
    Ok(match copied {
        Copied::Link => ClipboardContent::Link(link?),
        Copied::LinkWithFile => {
            ClipboardContent::LinkWithFile(link?, state.documents[0].file.clone())
        }
        Copied::Hex => {
            let (space, bytes) = document.selection.bytes().ok_or(NO_SELECTION)?;
            if bytes.end - bytes.start > MAX_COPIED_BYTES {
                return Err("That is too much to copy as hex: the limit is 4 MiB.");
            }
            ClipboardContent::Hex {
                document: document.id,
                space: space.to_owned(),
                bytes,
            }
        }
        Copied::Markdown => {
            ClipboardContent::Markdown(excerpt(state, document, link?).ok_or(NO_SELECTION)?)
        }
        Copied::Json => {
            ClipboardContent::Json(excerpt(state, document, link?).ok_or(NO_SELECTION)?)
        }
        Copied::Listing(script) => ClipboardContent::Listing {
            document: document.id,
            script,
        },
    })
}

/// For a packet, the excerpt is of the field that stores it.
fn excerpt(state: &State, document: &OpenDocument, link: Permalink) -> Option<FieldExcerpt> {
    let target = if let Some(field) = &document.selection.field {
        Target::Path(field.node.path.clone())
    } else {
        let stored = &document.selection.packet.as_ref()?.detail.stored;
        let input = &document.stream()?.input;
        Target::Byte {
            space: input.name.clone(),
            offset: stored.start.min(input.size - 1),
        }
    };
    Some(FieldExcerpt {
        document: document.id,
        target,
        prefix: document.prefix(),
        file_name: printable(state.documents[0].file.name()),
        sha256: state.sha256()?.to_owned(),
        link,
    })
}

//! What is selected: a field or a packet, a caret in the hex view, and perhaps a range of bytes.

use std::ops::Range;
use std::rc::Rc;

use packlens_protocol::Detail;
use packlens_protocol::packets::{PacketDetail, Step};

use super::Caret;
use super::history::Position;

/// In a field of at most this size, it does not matter which byte the caret is on.
const MAX_NUMBER_BYTES: u64 = 8;

/// The selection in one document.
#[derive(Clone, Default, PartialEq)]
pub struct Selection {
    pub field: Option<Rc<Detail>>,
    pub packet: Option<PacketSelection>,
    pub caret: Option<Caret>,
    /// Increases whenever the views should scroll to the selection.
    pub serial: u32,
}

/// A selected packet.
#[derive(Clone, PartialEq)]
pub struct PacketSelection {
    pub detail: Rc<PacketDetail>,
    /// The bit that the user has stepped to.
    pub step: Option<usize>,
    /// Its bytes in the caret's space.
    pub bytes: Range<u64>,
}

impl PacketSelection {
    /// The current step, which is the first until the user chooses one.
    pub fn step(&self) -> Option<&Step> {
        self.detail.steps.get(self.step.unwrap_or(0))
    }
}

impl Selection {
    /// The bytes that were dragged over.
    pub fn range(&self) -> Option<Range<u64>> {
        self.caret.as_ref()?.range()
    }

    /// The caret's offset, if it singles out one byte in the middle of a long field.
    pub fn lone_byte(&self) -> Option<u64> {
        let caret = self.caret.as_ref()?;
        let field = self.field.as_ref()?;
        let is_long = field.bytes.end - field.bytes.start > MAX_NUMBER_BYTES;
        let is_lone = is_long && caret.offset != field.bytes.start && caret.range().is_none();
        is_lone.then_some(caret.offset)
    }

    /// The space and the offsets of the selected field or packet.
    pub fn extent(&self) -> Option<(&str, Range<u64>)> {
        if let Some(field) = &self.field {
            return Some((&field.space.name, field.bytes.clone()));
        }
        Some((
            &self.caret.as_ref()?.space,
            self.packet.as_ref()?.bytes.clone(),
        ))
    }

    /// The space and the offsets of the selected bytes: the dragged range if there is one, or else
    /// the extent.
    pub fn bytes(&self) -> Option<(&str, Range<u64>)> {
        self.extent()
            .map(|(space, bytes)| (space, self.range().unwrap_or(bytes)))
    }

    pub(super) fn position(&self) -> Position {
        if let Some(selected) = &self.packet {
            return Position {
                packet: Some(selected.detail.packet.number),
                stream: selected
                    .detail
                    .stream
                    .as_ref()
                    .and_then(|stream| stream.field.clone()),
                step: selected.step,
                ..Position::default()
            };
        }
        Position {
            path: self.field.as_ref().map(|field| field.node.path.clone()),
            bytes: self
                .range()
                .or(self.lone_byte().map(|offset| offset..offset + 1)),
            ..Position::default()
        }
    }
}

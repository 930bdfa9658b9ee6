//! What is selected: a field or a packet, a caret in the hex view, and perhaps a range of bytes.

use std::ops::Range;
use std::rc::Rc;

use packlens_protocol::packets::{PacketDetail, Step};
use packlens_protocol::permalink::Permalink;
use packlens_protocol::{Detail, Target};

/// In a field no longer than this, one byte is as good as another.
const MAX_NUMBER_BYTES: u64 = 8;

#[derive(Clone, Default, PartialEq)]
pub struct Selection {
    pub field: Option<Rc<Detail>>,
    pub packet: Option<PacketSelection>,
    pub caret: Option<Caret>,
    /// Goes up each time that the views should scroll to the selection.
    pub serial: u32,
}

#[derive(Clone, PartialEq)]
pub struct PacketSelection {
    pub detail: Rc<PacketDetail>,
    /// The bit that the user has stepped to.
    pub step: Option<usize>,
    /// Its bytes in the caret's space.
    pub bytes: Range<u64>,
}

impl PacketSelection {
    pub fn step(&self) -> Option<&Step> {
        self.detail.steps.get(self.step.unwrap_or(0))
    }
}

#[derive(Clone, PartialEq)]
pub struct Caret {
    pub space: String,
    pub offset: u64,
    /// Where a drag began. The bytes from there to the caret are selected.
    pub anchor: u64,
}

impl Caret {
    pub fn at(space: &str, offset: u64) -> Self {
        Self { space: space.to_owned(), offset, anchor: offset }
    }

    pub fn over(space: &str, bytes: &Range<u64>) -> Self {
        Self { anchor: bytes.end.saturating_sub(1).max(bytes.start), ..Self::at(space, bytes.start) }
    }

    /// The bytes that were dragged over, if there is more than one.
    pub fn range(&self) -> Option<Range<u64>> {
        (self.anchor != self.offset).then(|| self.anchor.min(self.offset)..self.anchor.max(self.offset) + 1)
    }

    /// A range belongs to the field where it began.
    pub fn target(&self) -> Target {
        Target::Byte { space: self.space.clone(), offset: self.anchor }
    }
}

impl Selection {
    pub fn range(&self) -> Option<Range<u64>> {
        self.caret.as_ref()?.range()
    }

    /// The byte under the caret, if that says more than the field does.
    pub fn lone_byte(&self) -> Option<u64> {
        let (caret, field) = (self.caret.as_ref()?, self.field.as_ref()?);
        let is_long = field.bytes.end - field.bytes.start > MAX_NUMBER_BYTES;
        Some(caret.offset).filter(|&offset| is_long && offset != field.bytes.start && caret.range().is_none())
    }

    /// The space and the offsets of the field or the packet.
    pub fn subject(&self) -> Option<(&str, Range<u64>)> {
        let packet =
            self.caret.as_ref().zip(self.packet.as_ref()).map(|(caret, packet)| (&*caret.space, packet.bytes.clone()));
        self.field.as_ref().map(|field| (&*field.space.name, field.bytes.clone())).or(packet)
    }

    /// The space and the offsets of the selected bytes: the range if there is one, or else the subject's.
    pub fn bytes(&self) -> Option<(&str, Range<u64>)> {
        self.subject().map(|(space, bytes)| (space, self.range().unwrap_or(bytes)))
    }

    pub fn link(&self, sha256: &str, encoding: Option<&String>) -> Permalink {
        let bytes = self.range().or(self.lone_byte().map(|offset| offset..offset + 1));
        let path = self.field.as_ref().map(|field| field.node.path.clone());
        let (packet, step) =
            self.packet.as_ref().map(|selected| (selected.detail.packet.number, selected.step)).unzip();
        Permalink {
            encoding: encoding.cloned(),
            packet,
            step: step.flatten(),
            ..Permalink::new(sha256, path, bytes.filter(|_| packet.is_none()))
        }
    }
}

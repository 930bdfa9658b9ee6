//! Reading somewhere else, without moving the cursor.

use crate::stack::Children;
use crate::{Cursor, Mode, Node, Parse, Shape, Space, Visit};

/// A place to read again from, for a label that needs more than the parser has at hand.
#[derive(Clone, Copy)]
pub struct Mark<'a> {
    /// All bytes up to the end of the frame that it is in.
    bytes: &'a [u8],
    offset: u64,
}

impl<'a> Mark<'a> {
    /// Its offset.
    pub fn offset(self) -> u64 {
        self.offset
    }

    /// How far reading from it can go, for now.
    pub fn end(self) -> u64 {
        self.bytes.len() as u64
    }

    /// Another place in the same frame.
    pub fn at(self, offset: impl Into<u64>) -> Self {
        Self { offset: offset.into().min(self.end()), ..self }
    }

    /// What `parser` returns from here, or `None` if it faults. Nobody is told, and frames are skipped.
    pub fn read<T>(self, parser: impl FnOnce(&mut Cursor<'a>) -> Parse<T>) -> Option<T> {
        self.cursor(true).group("", "", parser).ok()
    }

    /// Runs `parser` over `length` bytes from here, and enters every frame.
    pub fn read_frame(self, length: u64, parser: impl Fn(&mut Cursor<'a>) -> Parse) {
        _ = self.cursor(false).frame("", "", length, parser);
    }

    fn cursor(self, muted: bool) -> Cursor<'a> {
        let mut cursor = Cursor::new(Space::whole("", self.bytes), 0..u64::MAX, None, None, None);
        (cursor.position, cursor.muted) = (self.offset * 8, muted);
        cursor
    }
}

impl<'a> From<&'a [u8]> for Mark<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0 }
    }
}

impl<'a, P: Mode> Cursor<'a, P> {
    /// The current place.
    #[inline]
    pub fn mark(&self) -> Mark<'a> {
        Mark { bytes: &self.bytes[..(self.frame_end.min(self.size()) / 8) as usize], offset: self.offset() }
    }

    /// Offers another reading of the bytes from `offset` on, as a node that owns none of them.
    ///
    /// Only a visitor that asks for it gets it, so it counts for no total and gives no finding.
    #[inline(always)]
    pub fn overlay(
        &mut self,
        name: &'static str,
        about: &'static str,
        offset: impl FnOnce() -> Option<u64>,
        body: impl Fn(&mut Cursor<'a>) -> Parse,
    ) -> Parse {
        match self.is_heard().then(offset).flatten() {
            Some(offset) if offset * 8 < self.size() => self.careful()?.take_overlay(name, about, offset * 8, &body),
            _ => Ok(()),
        }
    }
}

impl Cursor<'_> {
    fn take_overlay(
        &mut self,
        name: &'static str,
        about: &'static str,
        start: u64,
        body: &dyn Fn(&mut Self) -> Parse,
    ) -> Parse {
        // Checkpoints are of the straight reading, and would mislead another.
        let saved = (self.position, self.frame_end, self.cut_is_reported, self.index.take());
        (self.position, self.frame_end) = (start, u64::MAX);
        self.update_limit();

        self.stack.push(name, start, Children::Named);
        let opened = self.announce(&Node { name, about, start, shape: Shape::Overlay })?;
        let result = if opened.visit == Visit::Skip { Ok(()) } else { self.recover(body).map(drop) };
        let result = self.close(opened, result);

        (self.position, self.frame_end, self.cut_is_reported, self.index) = saved;
        self.update_limit();
        result
    }
}

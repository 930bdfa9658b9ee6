//! Reading somewhere else, without moving the cursor.

use std::ops::Range;

use crate::stack::Children;
use crate::{Cursor, Mode, Node, NodeKind, Parse, Space, Visit};

/// A saved position to read from again, such as for a label that needs more than the parser has at
/// hand.
#[derive(Clone, Copy)]
pub struct Mark<'a> {
    /// All bytes up to the end of the frame that it is in.
    bytes: &'a [u8],
    offset: u64,
}

impl<'a> Mark<'a> {
    /// The offset of the mark.
    pub fn offset(self) -> u64 {
        self.offset
    }

    /// The offset up to which bytes can be read from it.
    pub fn end(self) -> u64 {
        self.bytes.len() as u64
    }

    /// The bytes that can be read from it.
    pub fn rest(self) -> &'a [u8] {
        self.bytes.get(self.offset as usize..).unwrap_or_default()
    }

    /// A mark at `offset` in the same frame.
    pub fn at(self, offset: impl Into<u64>) -> Self {
        Self {
            offset: offset.into().min(self.end()),
            ..self
        }
    }

    /// Runs `parser` from here, and returns its value, or `None` after a fault. It reports nothing,
    /// and skips frames.
    pub fn read<T>(self, parser: impl FnOnce(&mut Cursor<'a>) -> Parse<T>) -> Option<T> {
        self.cursor(true).group("", "", parser).ok()
    }

    /// Runs `parser` over `length` bytes from here, and enters every frame.
    pub fn read_frame(self, length: u64, parser: impl Fn(&mut Cursor<'a>) -> Parse) {
        _ = self.cursor(false).frame("", "", length, parser);
    }

    fn cursor(self, is_skipping: bool) -> Cursor<'a> {
        let mut cursor = Cursor::new(Space::whole("", self.bytes), 0..u64::MAX, None, None, None);
        cursor.position = self.offset * 8;
        cursor.is_skipping = is_skipping;
        cursor
    }
}

impl<'a> From<&'a [u8]> for Mark<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0 }
    }
}

impl<'a, M: Mode> Cursor<'a, M> {
    /// Saves the current position.
    #[inline]
    pub fn mark(&self) -> Mark<'a> {
        Mark {
            bytes: &self.bytes[..(self.frame_end.min(self.size()) / 8) as usize],
            offset: self.offset(),
        }
    }

    /// Adds an overlay: a node that reads the bytes from `offset` again, and owns none of them.
    ///
    /// It is read only for a visitor that enters it, so it adds to no total and causes no finding.
    #[inline(always)]
    pub fn overlay(
        &mut self,
        name: &'static str,
        about: &'static str,
        offset: impl FnOnce() -> Option<u64>,
        body: impl Fn(&mut Cursor<'a>) -> Parse,
    ) -> Parse {
        match self.is_visited().then(offset).flatten() {
            Some(offset) if offset * 8 < self.size() => {
                self.full()?.visit_overlay(name, about, offset * 8, &body)
            }
            _ => Ok(()),
        }
    }
}

impl Cursor<'_> {
    /// Like [`Self::overlay`], but is also read where there is no visitor. This is for
    /// [`Self::reread`], which adds to no total.
    pub fn entered_overlay(
        &mut self,
        name: &'static str,
        about: &'static str,
        offset: u64,
        body: impl Fn(&mut Self) -> Parse,
    ) -> Parse {
        if self.is_visited() || self.is_skipping {
            return self.overlay(name, about, || Some(offset), body);
        }
        self.at(offset..u64::MAX / 8, |c| c.group(name, about, body))
    }

    /// Runs `body` at the start of `bytes`, in a frame that ends with them, and then moves back.
    /// Like [`Self::seek`], this is for readings whose fields need not cover each bit.
    #[inline]
    pub fn at<T>(&mut self, bytes: Range<u64>, body: impl FnOnce(&mut Self) -> T) -> T {
        let position = std::mem::replace(&mut self.position, bytes.start * 8);
        let frame_end = std::mem::replace(&mut self.frame_end, bytes.end * 8);
        self.update_limit();
        let result = body(self);
        self.position = position;
        self.frame_end = frame_end;
        self.update_limit();
        result
    }

    /// Moves to the byte at `offset`. This is for overlays, whose fields need not cover each bit.
    pub fn seek(&mut self, offset: u64) {
        self.position = offset * 8;
    }

    fn visit_overlay(
        &mut self,
        name: &'static str,
        about: &'static str,
        start: u64,
        body: &dyn Fn(&mut Self) -> Parse,
    ) -> Parse {
        // Checkpoints belong to the linear reading, and would be wrong for an overlay.
        let index = self.index.take();
        let position = std::mem::replace(&mut self.position, start);
        let frame_end = std::mem::replace(&mut self.frame_end, u64::MAX);
        let cut_is_reported = self.cut_is_reported;
        self.update_limit();

        self.stack.push(name, start, Children::Named);
        let opened = self.enter_node(&Node {
            name,
            about,
            start,
            kind: NodeKind::Overlay,
        })?;
        let result = if opened.visit == Visit::Skip {
            Ok(())
        } else {
            self.recover(body).map(drop)
        };
        let result = self.close(opened, result);

        self.index = index;
        self.position = position;
        self.frame_end = frame_end;
        self.cut_is_reported = cut_is_reported;
        self.update_limit();
        result
    }
}

//! Frames: parts of known length. A frame can be skipped, contains its faults, and accounts for
//! each of its bits.

use crate::limits::MAX_DEPTH;
use crate::stack::Children;
use crate::{Count, Cursor, Mode, Parse, Parser, Stop};

crate::finding_kinds! {
    /// The findings that any format can get.
    FRAME_FINDINGS {
        CUT_SHORT = Error "cut-short" "The data ends inside a field or a part of known length.";
        TOO_SHORT = Error "too-short" "A part, such as a tag, ends before its fields do.";
        TOO_LONG = Error "too-long" "A part claims more bytes than the part that holds it has left.";
        TOO_DEEP = Error "too-deep" "Parts lie inside each other more deeply than the limit allows.";
        INVALID = Error "invalid" "A field has a value that the format does not define, so what follows cannot be read.";
        LEFT_OVER = Warning "left-over" "A part has bytes after its last field.";
    }
}

impl<M: Mode> Cursor<'_, M> {
    /// Reads a record of `length` bytes. A fault inside ends the frame, and parsing continues after
    /// it.
    ///
    /// `body` is `Fn` and returns nothing, so skipping it cannot affect the caller.
    #[inline]
    pub fn frame(
        &mut self,
        name: &'static str,
        about: &'static str,
        length: u64,
        body: impl Fn(&mut Self) -> Parse,
    ) -> Parse {
        let opened = self.open(name, about, Children::Named)?;
        let result = self.within(length, body);
        self.close(opened, result)
    }

    /// Like [`Self::frame`], but adds no node: its fields become children of the open node.
    #[inline]
    pub fn within(&mut self, length: u64, body: impl Fn(&mut Self) -> Parse) -> Parse {
        self.narrowed(length, |c| {
            let is_before_window = c.is_seeking && c.frame_end <= c.window.start;
            if !c.is_skipping && !is_before_window {
                return c.contain(body).map(drop);
            }
            c.position = if M::IS_FAST {
                c.frame_end
            } else {
                c.full()?.end_of_frame()?
            };
            Ok(())
        })
    }

    /// Like [`Self::within`], but is never skipped, so it can return a value. It returns `None`
    /// after a fault.
    #[inline]
    pub fn bounded<T>(
        &mut self,
        length: u64,
        body: impl FnOnce(&mut Self) -> Parse<T>,
    ) -> Parse<Option<T>> {
        self.narrowed(length, |c| c.contain(body))
    }

    /// Runs `body`. After a fault, the rest of the frame becomes a field of the open node, and the
    /// result is `None`.
    #[inline(always)]
    pub fn recover<T>(&mut self, body: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<Option<T>> {
        match body(self) {
            Ok(value) => Ok(Some(value)),
            Err(Stop::Fault) => self.full()?.unreadable().map(|()| None),
            Err(stop) => Err(stop),
        }
    }

    /// Like [`Self::group`], but recovers from a fault: the rest of the frame becomes the group's
    /// last field.
    #[inline(always)]
    pub fn recovering_group(
        &mut self,
        name: &'static str,
        about: &'static str,
        body: impl FnOnce(&mut Self) -> Parse,
    ) -> Parse {
        let opened = self.open(name, about, Children::Named)?;
        let result = self.recover(body).map(drop);
        self.close(opened, result)
    }

    /// Fails if the open node is nested too deeply. Every recursive parser calls this first.
    #[inline]
    pub fn check_depth(&mut self) -> Parse {
        if M::IS_FAST || self.stack.depth() < MAX_DEPTH {
            Ok(())
        } else {
            self.full()?.too_deep()
        }
    }

    /// The declared end offset of the innermost frame.
    pub fn frame_end(&self) -> u64 {
        self.frame_end / 8
    }

    #[inline(always)]
    fn narrowed<T>(&mut self, length: u64, body: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let start = self.position;
        let outer_end = self.frame_end;
        let outer_limit = self.limit;
        let claimed_end = start + length * 8;
        let room = if M::IS_FAST { outer_limit } else { outer_end };
        if claimed_end > room {
            self.full()?.report_excess(length, (outer_end - start) / 8);
        }
        self.set_frame_end(claimed_end.min(outer_end), claimed_end);

        let result = body(self);
        if result.is_ok() && self.position < self.frame_end {
            self.full()?.report_cut(length, start);
        }

        self.set_frame_end(outer_end, outer_limit);
        result
    }

    /// A fast cursor has no window to compute its limit from, so the caller passes it.
    #[inline(always)]
    fn set_frame_end(&mut self, end: u64, fast_limit: u64) {
        self.frame_end = end;
        if M::IS_FAST {
            self.limit = fast_limit;
            self.unvisited_limit = fast_limit + 1;
        } else {
            self.update_limit();
        }
    }

    #[inline(always)]
    pub(crate) fn contain<T>(
        &mut self,
        body: impl FnOnce(&mut Self) -> Parse<T>,
    ) -> Parse<Option<T>> {
        let value = self.recover(body)?;
        if value.is_some() && self.position != self.frame_end {
            self.full()?.left_over()?;
        }
        Ok(value)
    }
}

impl Cursor<'_> {
    /// Whether the data is known to end early. Parsers use it to leave out findings that only
    /// follow from the cut.
    pub fn is_cut_short(&mut self) -> Parse<bool> {
        let claims_more = self.position < self.frame_end && self.frame_end != u64::MAX;
        Ok(self.cut_is_reported || claims_more && !self.has(1)?)
    }

    pub(crate) fn root(&mut self, parser: &Parser) -> Parse {
        let opened = self.open("", "", Children::Named)?;
        let result = self.contain(parser).map(drop);
        self.close(opened, result)
    }

    #[cold]
    fn too_deep(&mut self) -> Parse {
        self.fail(
            TOO_DEEP,
            format!("This part lies more than {MAX_DEPTH} levels deep, so it is not read."),
        )
    }

    #[cold]
    fn left_over(&mut self) -> Parse {
        self.align()?;
        if self.has(1)? {
            let start = self.position;
            let bytes = self
                .field(
                    "LeftOver",
                    "Bytes after the last field. A player skips them.",
                )
                .unparsed()?
                .len();
            self.report_on("LeftOver", start, LEFT_OVER, || {
                format!(
                    "{} at 0x{:X}, after the last field.",
                    Count(bytes, "left-over byte"),
                    start / 8
                )
            });
        }
        Ok(())
    }

    #[cold]
    fn unreadable(&mut self) -> Parse {
        let start = self.position;
        let (kind, message) = self.fault.take().expect("every fault is made by `fail`");
        let (name, about) = if self.end_of_frame()? > start {
            (
                "Unreadable",
                "The bytes after a fault. The layout of their fields is unknown.",
            )
        } else {
            (
                "Missing",
                "More fields should follow here, but there are no bytes for them.",
            )
        };
        self.field(name, about).unparsed()?;
        if kind != CUT_SHORT || !std::mem::replace(&mut self.cut_is_reported, true) {
            self.report_on(name, start, kind, || message);
        }
        Ok(())
    }

    #[cold]
    fn report_excess(&mut self, claimed: u64, left: u64) {
        self.report(TOO_LONG, || {
            format!(
                "It claims {}, but the part that holds it has {} left.",
                Count(claimed, "byte"),
                Count(left, "")
            )
        });
    }

    #[cold]
    fn report_cut(&mut self, claimed: u64, start: u64) {
        if !std::mem::replace(&mut self.cut_is_reported, true) {
            let end = self.offset();
            let present = (self.position - start) / 8;
            self.report(CUT_SHORT, || {
                format!(
                    "The data ends at 0x{end:X}, after {} of this part's {}.",
                    Count(present, ""),
                    Count(claimed, "byte")
                )
            });
        }
    }
}

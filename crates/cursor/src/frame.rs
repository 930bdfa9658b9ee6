//! Parts of known length. They can be skipped, they contain damage, and they account for every bit.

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
        INVALID = Error "invalid" "A field has a value that says nothing of how to read what follows.";
        LEFT_OVER = Warning "left-over" "A part has bytes after its last field.";
    }
}

impl<P: Mode> Cursor<'_, P> {
    /// A record of `length` bytes. A fault inside ends the frame, and parsing goes on after it.
    ///
    /// `body` is `Fn` and returns nothing, which proves that skipping it changes nothing outside.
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

    /// Like [`Self::frame`], but its fields join the open node, as does whatever is left over or unreadable.
    #[inline]
    pub fn within(&mut self, length: u64, body: impl Fn(&mut Self) -> Parse) -> Parse {
        self.narrowed(length, |c| {
            if !(c.muted || c.seeking && c.frame_end <= c.window.start) {
                return c.contain(body).map(drop);
            }
            c.position = if P::IS_HASTY { c.frame_end } else { c.careful()?.end_of_frame()? };
            Ok(())
        })
    }

    /// Like [`Self::within`], but never skipped, so it may return what it read. A fault gives `None`.
    #[inline]
    pub fn bounded<T>(&mut self, length: u64, body: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<Option<T>> {
        self.narrowed(length, |c| c.contain(body))
    }

    /// Runs `body`. After a fault, the rest of the frame becomes a field of the open node, and the result is `None`.
    #[inline(always)]
    pub fn recover<T>(&mut self, body: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<Option<T>> {
        match body(self) {
            Ok(value) => Ok(Some(value)),
            Err(Stop::Fault) => self.careful()?.unreadable().map(|()| None),
            Err(stop) => Err(stop),
        }
    }

    /// A group that contains its own faults: after one, the rest of the frame becomes its last field.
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

    /// A fault if the open node lies too deep. Whatever can hold its own kind calls this first.
    #[inline]
    pub fn check_depth(&mut self) -> Parse {
        if P::IS_HASTY || self.stack.depth() < MAX_DEPTH { Ok(()) } else { self.careful()?.too_deep() }
    }

    /// The offset at which the innermost frame claims to end.
    pub fn frame_end(&self) -> u64 {
        self.frame_end / 8
    }

    #[inline(always)]
    fn narrowed<T>(&mut self, length: u64, body: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let (start, outer) = (self.position, (self.frame_end, self.limit));
        let claimed_end = start + length * 8;
        if claimed_end > if P::IS_HASTY { outer.1 } else { outer.0 } {
            self.careful()?.report_excess(length, (outer.0 - start) / 8);
        }
        self.set_frame_end(claimed_end.min(outer.0), claimed_end);

        let result = body(self);
        if result.is_ok() && self.position < self.frame_end {
            self.careful()?.report_cut(length, start);
        }

        self.set_frame_end(outer.0, outer.1);
        result
    }

    /// Only a careful cursor has a window to work its limit out from.
    #[inline(always)]
    fn set_frame_end(&mut self, end: u64, hasty_limit: u64) {
        self.frame_end = end;
        if P::IS_HASTY {
            (self.limit, self.quiet_limit) = (hasty_limit, hasty_limit + 1);
        } else {
            self.update_limit();
        }
    }

    #[inline(always)]
    pub(crate) fn contain<T>(&mut self, body: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<Option<T>> {
        let value = self.recover(body)?;
        if value.is_some() && self.position != self.frame_end {
            self.careful()?.left_over()?;
        }
        Ok(value)
    }
}

impl Cursor<'_> {
    /// Whether the data has turned out to end early. Whatever else is missing then follows from that.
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
        self.fail(TOO_DEEP, format!("This part lies more than {MAX_DEPTH} levels deep, so it is not read."))
    }

    #[cold]
    fn left_over(&mut self) -> Parse {
        self.align()?;
        if self.has(1)? {
            let start = self.position;
            let bytes = self.field("LeftOver", "Bytes after the last field. A player skips them.").unparsed()?.len();
            self.report_on("LeftOver", start, LEFT_OVER, || {
                format!("{} at 0x{:X}, after the last field.", Count(bytes, "left-over byte"), start / 8)
            });
        }
        Ok(())
    }

    #[cold]
    fn unreadable(&mut self) -> Parse {
        let start = self.position;
        let (kind, message) = self.fault.take().expect("every fault is made by `fail`");
        let (name, about) = if self.end_of_frame()? > start {
            ("Unreadable", "What is left after a fault. Nothing says where its fields would be.")
        } else {
            ("Missing", "More fields should follow here, but there are no bytes for them.")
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
            format!("It claims {}, but the part that holds it has {} left.", Count(claimed, "byte"), Count(left, ""))
        });
    }

    #[cold]
    fn report_cut(&mut self, claimed: u64, start: u64) {
        if !std::mem::replace(&mut self.cut_is_reported, true) {
            let (end, present) = (self.offset(), (self.position - start) / 8);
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

//! Parts of known length. They can be skipped, they contain damage, and they account for every bit.

use crate::limits::MAX_DEPTH;
use crate::trail::Children;
use crate::{Count, Cursor, Parse, Parser, Stop};

crate::finding_kinds! {
    /// The findings that any format can get.
    FRAME_FINDINGS {
        CUT_SHORT = Error "cut-short" "The data ends inside a field or a part of known length.";
        TOO_SHORT = Error "too-short" "A part, such as a tag, ends before its fields do.";
        TOO_LONG = Error "too-long" "A part claims more bytes than the part that holds it has left.";
        TOO_DEEP = Error "too-deep" "Parts lie inside each other more deeply than the limit allows.";
        LEFT_OVER = Warning "left-over" "A part has bytes after its last field.";
    }
}

impl Cursor<'_> {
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

    /// Like [`Self::frame`], for a length that only the open node's own fields reveal. Its fields join that node, so
    /// nothing that may fault must follow it there.
    #[inline]
    pub fn within(&mut self, length: u64, body: impl Fn(&mut Self) -> Parse) -> Parse {
        let (start, outer_end) = (self.position, self.frame_end);
        let claimed_end = start + length * 8;
        if claimed_end > outer_end {
            self.report_excess(length, (outer_end - start) / 8);
        }
        self.frame_end = claimed_end.min(outer_end);
        self.update_limit();

        let is_wanted = !(self.muted || self.seeking && self.frame_end <= self.window.start);
        let result = if is_wanted { self.contain(body) } else { self.end_of_frame().map(|end| self.position = end) };
        if result.is_ok() && self.position < self.frame_end {
            self.report_cut(length, (self.position - start) / 8);
        }

        self.frame_end = outer_end;
        self.update_limit();
        result
    }

    /// Whether the data has turned out to end early. Whatever else is missing then follows from that.
    pub fn is_cut_short(&mut self) -> Parse<bool> {
        let claims_more = self.position < self.frame_end && self.frame_end != u64::MAX;
        Ok(self.cut_is_reported || claims_more && !self.has(1)?)
    }

    pub(crate) fn root(&mut self, parser: &Parser) -> Parse {
        let opened = self.open("", "", Children::Named)?;
        let result = self.contain(parser);
        self.close(opened, result)
    }

    #[inline]
    fn contain(&mut self, body: impl Fn(&mut Self) -> Parse) -> Parse {
        let result = if self.trail.depth() < MAX_DEPTH {
            body(self)
        } else {
            self.fail(TOO_DEEP, format!("This part lies more than {MAX_DEPTH} levels deep, so it is not read."))
        };
        match result {
            Ok(()) if self.position == self.frame_end => Ok(()),
            Ok(()) => self.left_over(),
            Err(Stop::Fault) => self.unreadable(),
            Err(stop) => Err(stop),
        }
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
    fn report_cut(&mut self, claimed: u64, present: u64) {
        if !std::mem::replace(&mut self.cut_is_reported, true) {
            let end = self.offset();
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

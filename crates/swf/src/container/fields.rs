//! The tree of the file as it is stored.

use packlens_cursor::{Count, Cursor, Parse, Stop};
use packlens_stream::Stream;

use super::header::{self, Actual};
use super::{Container, verdict};
use crate::findings::ENCRYPTED;

impl Container {
    /// Describes a file of `size` bytes, and reports all that is wrong with its header and stream.
    ///
    /// A plain movie has no such tree. This then judges its header, and leaves the rest to [`Movie`](crate::Movie).
    pub fn describe(&self, c: &mut Cursor, size: usize) -> Parse {
        if self.is_plain_movie() {
            let actual = Actual { movie: Some(size), stream: None };
            c.group("Header", "", |c| self.judged_header(c, actual))?;
            return Err(Stop::Done);
        }

        c.label(|| format!("{}, {}", self.signature.magic, Count(size, "byte")));
        let whole = self.stream.as_ref().filter(|stream| stream.is_whole());
        self.judged_header(
            c,
            Actual { movie: whole.map(Stream::output_size), stream: whole.map(|stream| stream.used().len()) },
        )?;
        match &self.stream {
            Some(stream) => stream.describe(c),
            None if self.signature.is_encrypted() => encrypted(c),
            None => c.field("LzmaData", "The compressed movie, which cannot be decoded.").rest().map(drop),
        }
    }

    fn judged_header(&self, c: &mut Cursor, actual: Actual) -> Parse {
        let header = header::header(c, self.signature, actual).inspect_err(|_| {
            c.explain_fault("The file ends inside its header.");
        })?;
        verdict::on_header(c, self.signature, header, actual);
        Ok(())
    }
}

fn encrypted(c: &mut Cursor) -> Parse {
    let start = c.position();
    c.field("EncryptedData", "The movie, as Harman's AIR SDK encrypted it.").rest()?;
    c.report_on("EncryptedData", start, ENCRYPTED, || {
        "This is an SWF movie with Harman AIR encryption, from 0x8 on. Packlens does not decrypt it.".to_owned()
    });
    Ok(())
}

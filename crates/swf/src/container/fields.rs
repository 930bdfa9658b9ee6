//! The fields of the file as it is stored.

use packlens_cursor::{Count, Cursor, Parse, Stop};
use packlens_format::File;
use packlens_format::stream::deflate::BlockCache;
use packlens_format::stream::{lzma, whole_size, zlib};

use super::header::{self, Actual};
use super::{Compression, Container, checks};
use crate::findings::ENCRYPTED;

impl Container {
    /// Reads the file's fields, and reports what is wrong with its header and its stream.
    ///
    /// An uncompressed file has no such tree. This then only checks its header, and
    /// [`Movie`](crate::Movie) reads it.
    pub(crate) fn describe(&self, file: File, blocks: &BlockCache, c: &mut Cursor) -> Parse {
        if self.is_plain_movie() {
            let actual = Actual {
                movie: Some(file.size),
                stream: None,
            };
            c.group("Header", "", |c| self.checked_header(c, actual))?;
            return Err(Stop::Done);
        }

        c.label(|| format!("{}, {}", self.signature.magic, Count(file.size, "byte")));
        let stream = file.stream().filter(|stream| stream.is_whole());
        let actual = Actual {
            movie: stream.and_then(whole_size),
            stream: stream.map(|stream| stream.used().len()),
        };
        self.checked_header(c, actual)?;
        match self.signature.compression {
            _ if self.signature.is_encrypted() => encrypted(c),
            Compression::Lzma => lzma::describe(file, c),
            Compression::Zlib | Compression::None => zlib::describe(file, blocks, c),
        }
    }

    fn checked_header(&self, c: &mut Cursor, actual: Actual) -> Parse {
        let header = header::header(c, self.signature, actual).inspect_err(|_| {
            c.explain_fault("The file ends inside its header.");
        })?;
        checks::check_header(c, self.signature, header, actual);
        Ok(())
    }
}

fn encrypted(c: &mut Cursor) -> Parse {
    let start = c.position();
    c.field(
        "EncryptedData",
        "The movie, as Harman's AIR SDK encrypted it.",
    )
    .rest()?;
    c.report_on("EncryptedData", start, ENCRYPTED, || {
        "This is an SWF movie with Harman AIR encryption, from 0x8 on. Packlens does not decrypt it.".to_owned()
    });
    Ok(())
}

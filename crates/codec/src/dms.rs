//! The tracks of a DMS archive, which the xdms library decodes into a disk image.

use std::io::{self, Write};
use std::rc::Rc;

use xdms::{DmsArchive, Error};

use crate::{Codec, CodecInfo, Decoder, Direction, Ending, Fault, Input, Status, Trailer};

/// DMS's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "DMS",
    direction: Direction::Forwards,
    trailer: Trailer::None,
    // A track of 32,000 bytes takes a header and a run.
    max_expansion: 1280,
    has_packets: false,
    approximation: None,
    arbitrary: |_| Rc::new(Dms),
};

/// More than two disks of high density.
const MAX_SIZE: usize = 4 << 20;

/// A whole DMS archive, with its header.
pub struct Dms;

impl Codec for Dms {
    fn info(&self) -> &'static CodecInfo {
        &INFO
    }

    fn decoder(&self) -> Box<dyn Decoder> {
        Box::new(DmsDecoder::default())
    }
}

/// A disk is small, so it is decoded at once.
#[derive(Default)]
struct DmsDecoder {
    consumed: usize,
    ending: Option<Ending>,
}

impl Decoder for DmsDecoder {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, _: usize) -> Status {
        if !input.complete {
            return Status::NeedsInput;
        }
        let ending = self.ending.get_or_insert_with(|| {
            let start = output.len();
            let mut rest = input.bytes;
            let result = unpack(&mut rest, output, false);
            self.consumed = input.bytes.len() - rest.len();
            let Err(error) = result else {
                return Ending::Unmarked;
            };
            // The first pass has found the fault. This one goes on to the tracks after it.
            output.truncate(start);
            _ = unpack(&mut { input.bytes }, output, true);
            Ending::Failed(fault(&error))
        });
        Status::Ended(*ending)
    }

    fn consumed(&self) -> usize {
        self.consumed
    }
}

fn unpack(input: &mut &[u8], output: &mut Vec<u8>, salvages: bool) -> Result<(), Error> {
    let mut archive = DmsArchive::read(input)?.with_salvage(salvages);
    archive.unpack_to(Disk(output)).map(drop)
}

fn fault(error: &Error) -> Fault {
    Fault::Invalid(match error {
        Error::Truncated => return Fault::Cut,
        Error::PasswordRequired => return Fault::Unsupported("it has a password"),
        Error::Fms => return Fault::Unsupported("it is an FMS archive of a file"),
        Error::UnknownMode(_) => return Fault::Unsupported("a track has an unknown mode"),
        Error::HeaderCrc => "the header fails its CRC",
        Error::TrackHeaderCrc => "a track's header fails its CRC",
        Error::TrackDataCrc { .. } => "a track's packed data fails its CRC",
        Error::Checksum { .. } => "a track's unpacked data fails its checksum",
        Error::TooLarge | Error::Io(_) => "it holds more than any disk",
        _ => "a track cannot be decoded",
    })
}

/// Output that refuses to grow past any disk's size.
struct Disk<'a>(&'a mut Vec<u8>);

impl Write for Disk<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = MAX_SIZE.saturating_sub(self.0.len());
        self.0.write(&bytes[..bytes.len().min(room)])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

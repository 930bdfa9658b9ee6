//! The zlib decoder.

use packlens_codec::deflate::DeflateFault;
use packlens_codec::zlib::ZlibDecoder;
use packlens_codec::{Ending, Fault};
use packlens_fixtures::{cws, generate};

use crate::support::{decode, decode_in_pieces};

#[test]
fn every_cut_keeps_a_prefix_however_it_is_sliced() {
    let movie = generate::long_movie(1, 3000, 100);
    let stream = &cws(&movie)[8..];
    for length in 0..=stream.len() {
        let decoded = decode(ZlibDecoder::default(), &stream[..length]);
        let (ending, is_whole) = match stream.len() - length {
            0 => (Ending::Marked, true),
            1..=4 => (Ending::TrailerLost, true),
            _ => (Ending::Failed(Fault::Cut), false),
        };
        assert_eq!((decoded.ending, decoded.consumed), (ending, length));
        assert!(if is_whole {
            decoded.output == movie[8..]
        } else {
            movie[8..].starts_with(&decoded.output)
        });
        assert!(
            decode_in_pieces(ZlibDecoder::default(), &stream[..length], length as u64, 40)
                == decoded,
            "{length}"
        );
    }
}

#[test]
fn invalid_data_keeps_the_blocks_before_it() {
    // A stored block that holds "ok", then a block of the reserved type 3.
    let decoded = decode(
        ZlibDecoder::default(),
        b"\x78\x01\x00\x02\x00\xFD\xFFok\x07",
    );
    assert_eq!(
        (decoded.ending, &decoded.output[..]),
        (
            Ending::Failed(Fault::Deflate {
                fault: DeflateFault::ReservedBlockType,
                bit: 5
            }),
            &b"ok"[..]
        )
    );
    assert_eq!(
        decode(ZlibDecoder::default(), b"\x78\x02\x03\x00").ending,
        Ending::Failed(Fault::Invalid(
            "the data does not start with a valid zlib header"
        ))
    );
}

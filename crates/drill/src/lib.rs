//! What must hold for any input at all. Each drill panics if it does not. The fuzzers and the seeded tests share them.

mod damage;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use packlens_codec::bytekiller::BytekillerDecoder;
use packlens_codec::lzma::{LzmaDecoder, Properties};
use packlens_codec::zlib::ZlibDecoder;
use packlens_codec::{Decoder, Input, Status};
use packlens_explorer::{Document, Extraction, Search, Session};
use packlens_protocol::contents::{Product, StringFilter};
use packlens_protocol::packets::PacketTarget;
use packlens_protocol::permalink::Permalink;
use packlens_protocol::query::readings;
use packlens_protocol::{Coloring, Located, Target};

pub use damage::damage;

/// Work stops after so many steps, since a bomb would only make the fuzzer slow.
const MAX_STEPS: usize = 64;

/// How input and output are sliced never changes what a decoder gives. The first three bytes choose and set it up.
pub fn decoders(data: &[u8]) {
    let [codec, first, second, stream @ ..] = data else { return };
    let size = usize::from(*second) * 67;
    let decode = |piece: usize| {
        let mut decoder: Box<dyn Decoder> = match codec % 4 {
            0 => Box::new(ZlibDecoder::default()),
            1 => Box::new(BytekillerDecoder::new(size + usize::from(*first))),
            codec => Box::new(LzmaDecoder::new(Properties::new(*first, 0)?, (codec == 2).then_some(size))),
        };
        let (mut output, mut arrived) = (Vec::new(), 0);
        while output.len() < 1 << 18 {
            let input = Input { bytes: &stream[..arrived.min(stream.len())], complete: arrived > stream.len() };
            match decoder.decode(input, &mut output, piece) {
                Status::Paused => {}
                Status::NeedsInput => arrived += piece,
                Status::Ended(ending) => return Some((ending, output)),
            }
        }
        None
    };
    assert!(decode(1 << 16).zip(decode(37)).is_none_or(|(whole, pieces)| whole == pieces));
}

/// The leaves tile each space, and the scan has counted as many as there are.
pub fn parsers(file: &[u8]) {
    let Some(mut document) = read(file) else { return };
    let (mut spaces, mut leaves) = (BTreeMap::<String, Vec<_>>::new(), 0);
    for root in document.roots() {
        let listed = document.leaves(&root, |_, space, leaf| {
            spaces.entry(space.to_owned()).or_default().extend(leaf.bits.ranges());
            leaves += 1;
            ControlFlow::Continue(())
        });
        listed.expect("a root exists");
        // Labels follow references, so they meet the damage too.
        _ = document.entries(&root, |_| ControlFlow::Continue(()));
    }
    for (space, mut bits) in spaces {
        bits.sort_by_key(|bits| bits.start);
        let end = bits.iter().try_fold(0, |end, bits| (bits.start == end).then_some(bits.end));
        assert_eq!(end, document.space_size(&space).map(|size| 8 * size), "a gap or an overlap in {space}");
    }
    assert_eq!(document.totals().fields, leaves);
    assert!(document.findings().iter().all(|finding| !finding.places.is_empty()));
}

/// Every asset gives a file with a harmless name or else a reason, and a repair needs no second one.
pub fn assets(file: &[u8]) {
    let Some(mut document) = read(file) else { return };
    let mut extraction = Extraction::default();
    for _ in 0..4 * MAX_STEPS {
        extraction.step(&mut document, |thing| match thing.file {
            Some((name, _)) => assert!(name.split('/').all(|part| part.starts_with(char::is_alphanumeric)), "{name}"),
            None => assert!(!thing.remarks.is_empty()),
        });
    }
    if let Ok(repaired) = document.make(&Product::Repaired) {
        assert_eq!(
            Document::from_bytes(repaired.bytes.into()).make(&Product::Repaired).map(|again| again.remarks),
            Ok(vec![])
        );
    }
}

/// The first line is typed into the search box and pasted as a link, and the rest is the file.
///
/// A link survives being written, each hit leads to a field, and so does each byte.
pub fn queries(data: &[u8]) {
    let mut parts = data.splitn(2, |&byte| byte == b'\n');
    let typed = String::from_utf8_lossy(parts.next().unwrap_or_default());
    if let Ok(Some(link)) = Permalink::parse(&typed) {
        let link = Permalink { path: None, inside: None, encoding: None, ..link };
        assert_eq!(Permalink::parse(&link.to_string()), Ok(Some(link)));
    }
    let Some(mut document) = read(parts.next().unwrap_or_default()) else { return };
    if (0..MAX_STEPS).all(|_| document.step_studying()) {
        return;
    }
    let (mut session, number) = (Session::new(document), data.iter().map(|&byte| u64::from(byte)).sum::<u64>());
    for query in readings(&typed) {
        let mut search = Search::new(query);
        for hit in (0..8).flat_map(|_| search.step(session.document())).take(3).collect::<Vec<_>>() {
            assert!(hit.marks.iter().all(|mark| hit.text.get(mark.clone()).is_some()));
            let located = session.locate(&Target::Path(hit.spot.path), true);
            assert!(matches!(located, Located::Found(_) | Located::Inside { .. }));
        }
    }
    for space in session.summary().spaces.into_iter().filter(|space| space.size > 0) {
        let offset = number % space.size;
        let Located::Found(field) = session.locate(&Target::Byte { space: space.name.clone(), offset }, true) else {
            panic!("no field has byte {offset} of {}", space.name)
        };
        assert!(field.bytes.contains(&offset));
        session.document().related(&field.node.path);
        session.hex(&space.name, offset..offset + 64, Coloring::Cost);
        session.locate_packet(&PacketTarget::Byte { space: space.name, offset });
    }
    session.locate_packet(&PacketTarget::Last);
    session.rows(0..64);
    session.document().strings(&StringFilter { text: typed.into(), has_address: false }, 0..16);
    session.document().overview();
    session.document().sizes();
}

/// Every drill that takes a file.
pub fn all(file: &[u8]) {
    parsers(file);
    assets(file);
    queries(&[b"a\n", file].concat());
}

fn read(file: &[u8]) -> Option<Document> {
    let mut document = Document::from_bytes(file.to_vec());
    (0..MAX_STEPS).any(|_| !document.step()).then_some(document)
}

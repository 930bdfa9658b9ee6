//! Deflate inside other things: a PNG's chunks, a bitmap, a zip's member and binary data.

use std::io::Read;
use std::ops::Range;

use packlens_fixtures::{Writer, binary_data, generate, long_tag, movie, zlib};
use packlens_protocol::Located;
use packlens_protocol::packets::PacketTarget;

use crate::embedded::zip;
use crate::support::{analyzed, assert_tiles, codes, extracted, read, rebuilt, rows, sample};

#[test]
fn a_pngs_stream_runs_across_its_chunks() {
    for (name, row_count) in [("grey.png", 20), ("interlaced.png", 38)] {
        let file = sample("archive/src/png", name);
        let mut document = read(file.clone());
        let leaves = assert_tiles(&mut document, name);
        let chunks: Vec<_> = leaves
            .iter()
            .filter(|leaf| leaf.path.ends_with("IDAT/Data"))
            .collect();
        let bytes = |bits: &Range<u64>| &file[bits.start as usize / 8..bits.end as usize / 8];
        let joined: Vec<_> = chunks
            .iter()
            .flat_map(|chunk| bytes(&chunk.bits[0]))
            .copied()
            .collect();
        let mut expected = Vec::new();
        flate2::read::ZlibDecoder::new(&joined[..])
            .read_to_end(&mut expected)
            .unwrap();
        assert!(chunks.len() > 2);
        assert_eq!(
            rebuilt(&document.decoded_stream("unpacked").unwrap()),
            expected
        );
        assert_eq!(
            leaves
                .iter()
                .filter(|leaf| leaf.path.ends_with("/Filter"))
                .count(),
            row_count
        );

        let mut session = analyzed(&file);
        for number in 0..session.summary().stream.unwrap().packets {
            let Located::Found(detail) = session.locate_packet(None, &PacketTarget::Number(number))
            else {
                panic!("{number}")
            };
            let is_in_a_chunk = |offset: u64| {
                chunks
                    .iter()
                    .any(|chunk| chunk.bits[0].contains(&(8 * offset)))
            };
            assert!(
                detail
                    .steps
                    .iter()
                    .all(|step| is_in_a_chunk(step.offset.unwrap()))
            );
        }
    }
}

#[test]
fn a_png_is_a_picture_and_no_packed_file() {
    let png = sample("archive/src/png", "grey.png");
    assert!(!rows(&png)[0].has_packed_data());
    let files = extracted(movie(9, 0, binary_data(1, &png)));
    assert!(files.len() == 1 && files[0].bytes == png);
}

#[test]
fn a_wrong_crc_is_a_finding() {
    let mut png = sample("archive/src/png", "grey.png");
    *png.last_mut().unwrap() ^= 1;
    assert_eq!(codes(&mut read(png)), ["checksum-wrong"]);
}

#[test]
fn a_bitmap_and_a_member_have_packets_of_their_own() {
    let data = generate::text(1, 4000);
    let bitmap = long_tag(
        20,
        Writer::new()
            .u16(1)
            .u8(5)
            .u16s(&[50, 20])
            .bytes(zlib(&data)),
    );
    for (file, path, input) in [
        (
            movie(9, 0, bitmap),
            "movie/Tags/0/DefineBitsLossless/ZlibBitmapData",
            "movie",
        ),
        (zip(&[("a.txt", &data)]), "file/Members/0/Data", "file"),
    ] {
        let mut session = analyzed(&file);
        assert!(session.trace(path, || true));
        let Located::Found(last) = session.locate_packet(Some(path), &PacketTarget::Last) else {
            panic!("{path}")
        };
        let stream = last.stream.unwrap();
        assert_eq!((&*stream.input.name, stream.output.size), (input, 4000));
        let packets = session.packets(Some(path), 0..stream.packets);
        assert_eq!(
            packets
                .into_iter()
                .flat_map(|packet| packet.bytes)
                .collect::<Vec<_>>(),
            data
        );
        assert_eq!(session.bytes(path, 0..4000), data);
        assert_eq!(
            session
                .map(Some(path), input, last.stored)
                .unwrap()
                .packets
                .end,
            stream.packets
        );
    }
}

#[test]
fn a_zlib_stream_is_found_inside_binary_data() {
    let text = generate::text(1, 4000);
    let data = [generate::noise(1, 333), zlib(&text), generate::noise(2, 99)].concat();
    for file in [movie(9, 0, binary_data(1, &data)), data] {
        assert!(extracted(file).iter().any(|file| file.bytes == text));
    }
}

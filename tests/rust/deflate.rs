//! Deflate's packets, blocks and faults, against zlib-rs and GNU gzip.

use std::io::Write;
use std::ops::ControlFlow;
use std::rc::Rc;

use flate2::Compression;
use flate2::write::{DeflateEncoder, ZlibEncoder};
use packlens_codec::deflate::{Alphabet, Deflate, DeflateFault};
use packlens_codec::{Ending, Fault, Stream};
use packlens_fixtures::{binary_data, cws, damage, generate, invariants, movie};
use packlens_protocol::packets::{Machine, Packet, PacketDetail, PacketKind, PacketTarget};
use packlens_protocol::{Located, Target};

use crate::support::{analyzed, codes, corpus, found, gzip, read};

fn deflated(data: &[u8], level: u32) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(level));
    encoder.write_all(data).unwrap();
    encoder.finish().unwrap()
}

fn mixed_data() -> Vec<u8> {
    [
        generate::text(1, 90_000),
        generate::noise(2, 70_000),
        vec![0; 50_000],
    ]
    .concat()
}

fn packets_of(file: &[u8]) -> Vec<Packet> {
    let mut document = read(file);
    let space = document.unpacked_space().unwrap();
    let mut packets = Vec::new();
    _ = document
        .decoded_stream(space)
        .unwrap()
        .each_packet(|packet| {
            packets.push(packet);
            ControlFlow::<()>::Continue(())
        });
    packets
}

/// Matches are copied, so only their lengths and distances count.
fn rebuilt(packets: &[Packet]) -> Vec<u8> {
    let mut output = Vec::new();
    for packet in packets {
        match packet.distance {
            None => output.extend(&packet.bytes),
            Some(distance) => {
                for _ in 0..packet.length {
                    output.push(output[output.len() - distance as usize]);
                }
            }
        }
    }
    output
}

/// How many bytes the packets take, with the last one's padding.
fn size(packets: &[Packet]) -> usize {
    (packets.iter().map(|packet| packet.cost).sum::<f64>() / 8.0).ceil() as usize
}

fn detail(session: &mut packlens_explorer::Session, number: u64) -> PacketDetail {
    match session.locate_packet(None, &PacketTarget::Number(number)) {
        Located::Found(detail) => *detail,
        other => panic!("packet {number}: {other:?}"),
    }
}

/// Packs fields of a value and a width, each from its lowest bit.
fn bits(fields: &[(u32, u32)]) -> Vec<u8> {
    let bits = fields
        .iter()
        .flat_map(|&(value, width)| (0..width).map(move |bit| (value >> bit & 1) as u8));
    let bits: Vec<_> = bits.collect();
    bits.chunks(8)
        .map(|byte| byte.iter().rev().fold(0, |sum, bit| sum << 1 | bit))
        .collect()
}

/// A Huffman code, which is stored from its highest bit.
fn code(code: u32, width: u32) -> (u32, u32) {
    (code.reverse_bits() >> (32 - width), width)
}

#[test]
fn packets_rebuild_what_gzip_packed_at_each_level() {
    let data = mixed_data();
    for level in 1..=9 {
        let file = gzip(level, &data);
        let packets = packets_of(&file);
        assert!(rebuilt(&packets) == data, "level {level}");
        assert_eq!(10 + size(&packets) + 8, file.len(), "level {level}");
    }
}

#[test]
fn packets_run_through_all_members_of_a_gzip_file() {
    let parts = [
        generate::text(1, 20_000),
        Vec::new(),
        generate::text(2, 20_000),
    ];
    let file: Vec<_> = parts.iter().flat_map(|part| gzip(6, part)).collect();
    let packets = packets_of(&file);
    assert!(rebuilt(&packets) == parts.concat());
    assert_eq!(10 + size(&packets) + 8, file.len());
    assert_eq!(
        packets
            .iter()
            .filter(|packet| packet.kind.name == "member")
            .count(),
        2
    );
}

#[test]
fn any_packet_is_found_again_even_among_empty_blocks() {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&generate::text(1, 40_000)).unwrap();
    encoder.flush().unwrap();
    encoder
        .get_mut()
        .extend([0, 0, 0, 0xFF, 0xFF].repeat(100_000));
    encoder.write_all(&mixed_data()).unwrap();
    let file = encoder.finish().unwrap();
    let packets = packets_of(&file);
    assert_eq!(2 + size(&packets) + 4, file.len());
    let mut session = analyzed(&file);
    for packet in packets.iter().rev().step_by(4999) {
        assert_eq!(&detail(&mut session, packet.number).packet, packet);
    }
}

#[test]
fn packets_rebuild_every_real_cws() {
    let Some(corpus) = corpus() else { return };
    let files = std::fs::read_dir(corpus.join("swf")).unwrap();
    let files = files.map(|entry| std::fs::read(entry.unwrap().path()).unwrap());
    let mut checked = 0;
    for file in files.filter(|file| file.starts_with(b"CWS")) {
        let mut reference = flate2::read::ZlibDecoder::new(&file[8..]);
        let mut movie = Vec::new();
        if std::io::Read::read_to_end(&mut reference, &mut movie).is_ok() {
            let packets = packets_of(&file);
            assert!(rebuilt(&packets) == movie);
            assert_eq!(2 + size(&packets) + 4, reference.total_in() as usize);
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn the_tracer_and_zlib_rs_agree_on_damaged_streams() {
    let data = [
        generate::text(1, 1500),
        generate::noise(2, 200),
        vec![7; 600],
    ]
    .concat();
    let streams = [
        deflated(&data, 0),
        deflated(&data, 1),
        deflated(&data, 9),
        deflated(&data[..40], 6),
    ];
    for seed in 0..4000 {
        let input = damage(&streams[seed as usize % streams.len()], seed);
        let mut stream = Stream::new(Rc::new(Deflate::default()), 0..input.len());
        stream.finish(&input);
        let decoded = stream.decoded(&input).unwrap();
        let mut packets = Vec::new();
        _ = decoded.each_packet(|packet| {
            packets.push(packet);
            ControlFlow::<()>::Continue(())
        });
        assert!(rebuilt(&packets) == decoded.output, "seed {seed}");
        let is_damaged = packets.last().unwrap().kind == PacketKind::DAMAGED;
        assert_eq!(is_damaged, decoded.ending != Ending::Marked, "seed {seed}");
        if seed % 20 == 0 {
            invariants::codecs(&[&[0, 0], &input[..]].concat());
        }
    }
}

#[test]
fn each_fault_is_named_with_its_last_bit() {
    use DeflateFault::*;

    const FIXED: (u32, u32) = (0b011, 3);
    // The code-length code has lengths for the symbols 16, 17, 18 and 0.
    let dynamic = |lengths: [u32; 4], rest: &[(u32, u32)]| {
        [
            &[(0b101, 3), (0, 14)],
            &lengths.map(|length| (length, 3))[..],
            rest,
        ]
        .concat()
    };
    let zeros = |count: u32| [(1, 1), (count - 11, 7)];
    let cases = [
        (vec![(0b111, 3)], ReservedBlockType),
        (
            vec![(1, 8), (5, 16), (5, 16)],
            StoredLength {
                length: 5,
                complement: 5,
            },
        ),
        (
            vec![(0b101, 3), (30, 5), (0, 9)],
            TooManySymbols {
                alphabet: Alphabet::LiteralOrLength,
                count: 287,
            },
        ),
        (
            dynamic([1, 1, 1, 0], &[]),
            OverSubscribed(Alphabet::CodeLength),
        ),
        (dynamic([1, 2, 0, 0], &[]), Incomplete(Alphabet::CodeLength)),
        (dynamic([1, 0, 1, 0], &[(0, 1), (0, 2)]), NothingToRepeat),
        (
            dynamic([1, 0, 1, 0], &[zeros(138), zeros(138)].concat()),
            RunTooLong,
        ),
        (
            dynamic([1, 0, 1, 0], &[zeros(138), zeros(120)].concat()),
            NoEndOfBlock,
        ),
        (
            vec![FIXED, code(0b1100_0110, 8)],
            ReservedSymbol {
                alphabet: Alphabet::LiteralOrLength,
                symbol: 286,
            },
        ),
        (
            vec![FIXED, code(1, 7), code(30, 5)],
            ReservedSymbol {
                alphabet: Alphabet::Distance,
                symbol: 30,
            },
        ),
        (
            vec![FIXED, code(0x30, 8), code(1, 7), code(1, 5)],
            BeforeStart { distance: 2 },
        ),
    ];
    for (fields, fault) in cases {
        let last_bit = fields.iter().map(|(_, width)| width).sum::<u32>() - 1;
        let input = [bits(&fields), vec![0; 20]].concat();
        let mut stream = Stream::new(Rc::new(Deflate::default()), 0..input.len());
        stream.finish(&input);
        let bit = 7 - (last_bit % 8) as u8;
        assert_eq!(
            stream.ending(),
            Some(Ending::Failed(Fault::Deflate { fault, bit }))
        );
        assert_eq!(stream.used().end, last_bit as usize / 8 + 1, "{fault}");
    }
}

/// `abcdeabcde` in one fixed block: five literals, and a match of 5 bytes at distance 5.
fn fixed_example() -> Vec<u8> {
    let mut fields = vec![(0b011, 3)];
    fields.extend(b"abcde".map(|byte| code(0x30 + u32::from(byte), 8)));
    fields.extend([code(3, 7), code(4, 5), (0, 1), code(0, 7)]);
    [
        &[0x78, 0x01],
        &bits(&fields)[..],
        &0x153B_03DF_u32.to_be_bytes(),
    ]
    .concat()
}

#[test]
fn the_steps_of_a_match_narrow_the_codes_and_add_the_extra_bits() {
    let mut session = analyzed(&fixed_example());
    let PacketDetail {
        packet,
        steps,
        header_packet,
        ..
    } = detail(&mut session, 6);
    assert_eq!(
        (packet.length, packet.distance, packet.cost, header_packet),
        (5, Some(5), 13.0, Some(0))
    );
    let fitting = steps.iter().filter_map(|step| match step.machine {
        Machine::PrefixCode { fitting, .. } => Some(fitting),
        _ => None,
    });
    // Of the fixed literal/length codes, 24 of 7 bits and 80 of 8 bits start with a 0.
    assert_eq!(
        fitting.collect::<Vec<_>>(),
        [104, 40, 16, 8, 4, 2, 1, 16, 8, 4, 2, 1]
    );
    let answers = steps
        .iter()
        .map(|step| &*step.answer)
        .filter(|answer| !answer.is_empty());
    assert_eq!(
        answers.collect::<Vec<_>>(),
        ["length 5", "distance 5 to 6", "5 + 0 = 5 bytes"]
    );

    let tables = detail(&mut session, 0).code_tables;
    assert_eq!(
        (tables[0].uses(), tables[0].bits(), tables[1].bits()),
        (7, 5 * 8 + 2 * 7, 5)
    );
    assert!((tables[0].entropy() - 7.0 * 7_f64.log2()).abs() < 1e-9);
}

#[test]
fn the_fields_of_all_blocks_cover_each_bit_of_the_stream_once() {
    let file = cws(&movie(9, 0, binary_data(1, mixed_data())));
    let mut document = read(file.clone());
    let mut is_covered = vec![false; 8 * file.len()];
    let listed = document.leaves("file/ZlibStream", |path, _, leaf| {
        for bit in leaf.bits.ranges().flatten() {
            assert!(
                !std::mem::replace(&mut is_covered[bit as usize], true),
                "{path}"
            );
        }
        ControlFlow::Continue(())
    });
    listed.unwrap();
    // Only the last byte may have padding.
    assert!(
        is_covered[8 * 8..8 * (file.len() - 5)]
            .iter()
            .all(|&is_covered| is_covered)
    );

    let mut session = analyzed(&file);
    let mut field = |name| {
        found(
            &mut session,
            &Target::Path(format!("file/ZlibStream/{name}")),
        )
    };
    assert_eq!(field("CMF/CINFO").meaning.unwrap(), "32,768 bytes");
    assert_eq!(field("Blocks/0/BTYPE").bits, [const { 85..87 }; 1]);
    assert_eq!(
        field("Blocks/0/HDIST").number,
        Some(f64::from(file[11] & 31))
    );
}

#[test]
fn a_tail_of_zeros_is_the_first_finding_unless_it_is_padding() {
    let whole = cws(&movie(9, 0, binary_data(1, generate::text(1, 90_000))));
    let mut unfinished = whole.clone();
    unfinished[whole.len() / 2..].fill(0);
    assert_eq!(codes(&mut read(unfinished))[0], "zero-tail");
    assert!(!codes(&mut read([whole, vec![0; 5000]].concat())).contains(&"zero-tail".to_owned()));
}

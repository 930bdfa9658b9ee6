//! Packets, against the output that they must rebuild and against one straight pass.

use std::fs;
use std::ops::ControlFlow;

use fastrand::Rng;
use packlens_explorer::{DecodedStream, Document, Goal, Session};
use packlens_fixtures::{Lzma, binary_data, cases, cws, generate, movie, sprite, tag};
use packlens_protocol::packets::{Machine, Packet, PacketDetail, PacketTarget};
use packlens_protocol::sizes::Amount;
use packlens_protocol::{Coloring, HexWindow, Located, Target, Tint};

use crate::support::{analyzed, corpus, found, pak, read};

fn straight(stream: &DecodedStream) -> Vec<Packet> {
    let mut packets = Vec::new();
    _ = stream.each_packet(|packet| {
        packets.push(packet);
        ControlFlow::<()>::Continue(())
    });
    packets
}

fn own_stream(document: &mut Document) -> Option<DecodedStream<'_>> {
    document.decoded_stream(document.unpacked_space()?)
}

pub fn detail(session: &mut Session, target: &PacketTarget) -> PacketDetail {
    match session.locate_packet(None, target) {
        Located::Found(detail) => *detail,
        other => panic!("{target:?}: {other:?}"),
    }
}

/// The bytes that a packet spells out, from its bits alone. Bytekiller's bits are fetched from the
/// file.
fn spelled(file: &[u8], detail: &PacketDetail) -> Vec<u8> {
    let bits = detail
        .steps
        .iter()
        .filter(|step| step.part == "literal" || step.part.starts_with("byte"))
        .map(|step| match step.machine {
            Machine::Register { place, .. } => {
                file[step.offset.unwrap() as usize] >> (7 - place) & 1
            }
            _ => step.bit.into(),
        });
    bits.collect::<Vec<_>>()
        .chunks(8)
        .map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit))
        .collect()
}

/// Returns whether the file has packets.
fn assert_rebuilds(file: &[u8], name: &str) -> bool {
    let mut document = Document::from_bytes(file.to_vec());
    document.reach(Goal::Decompressed);
    // Huffman codes do not spell their bytes, so deflate has tests of its own.
    let Some(stream) =
        own_stream(&mut document).filter(|stream| stream.codec.info().name != "zlib")
    else {
        return false;
    };
    let packets = straight(&stream);
    let mut session = analyzed(file);
    let mut rebuilt = Vec::new();
    for packet in &packets {
        let length = packet.length as usize;
        let end = rebuilt.len() + packet.length as usize;
        let offset = if stream.is_backwards() {
            stream.output.len() - end
        } else {
            rebuilt.len()
        };
        assert_eq!(packet.offset, stream.output_start + offset as u64, "{name}");
        match packet.distance {
            Some(distance) => {
                (0..length).for_each(|_| rebuilt.push(rebuilt[rebuilt.len() - distance as usize]));
            }
            // Spelling each of many out again would take long.
            None if packet.number > 300 => rebuilt.extend(packet.bytes.iter().rev()),
            None => {
                rebuilt.extend(
                    &spelled(
                        file,
                        &detail(&mut session, &PacketTarget::Number(packet.number)),
                    )[..length],
                );
            }
        }
    }
    if stream.is_backwards() {
        rebuilt.resize(stream.output.len(), 0);
        rebuilt.reverse();
    }
    assert!(rebuilt == stream.output, "{name}");

    let has_failed = session
        .document()
        .findings()
        .iter()
        .any(|finding| finding.failing_stream.is_some());
    if !packets.is_empty() {
        assert_eq!(
            detail(&mut session, &PacketTarget::Last).fault.is_some(),
            has_failed,
            "{name}"
        );
    }
    if !has_failed && !packets.is_empty() {
        let lzma_data = Target::Path("file/LzmaData".into());
        let size = if stream.is_backwards() {
            stream.input.len()
        } else {
            found(&mut session, &lzma_data).bytes.count()
        };
        let unspent = size as f64 - packets.iter().map(|packet| packet.cost).sum::<f64>() / 8.0;
        assert!(
            (0.0..=5.0).contains(&unspent),
            "{name}: {unspent} bytes are in no packet"
        );
    }
    true
}

#[test]
fn packets_rebuild_every_case() {
    let traced = cases::all().into_iter().filter(|case| {
        assert_rebuilds(&fs::read(&case.file).unwrap(), &case.file.to_string_lossy())
    });
    assert!(traced.count() >= 28);
}

#[test]
fn packets_rebuild_every_real_file() {
    let Some(corpus) = corpus() else { return };
    let files = ["swf", "bytekiller"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(corpus.join(folder)).unwrap());
    let traced = files
        .map(|entry| entry.unwrap().path())
        .filter(|path| assert_rebuilds(&fs::read(path).unwrap(), &path.to_string_lossy()));
    assert_eq!(traced.count(), 34 + 11);
}

#[test]
fn seeking_gives_what_a_straight_pass_does() {
    let plain = generate::long_movie(1, 400_000, 900);
    // The largest settings leave room for so few snapshots that they are thinned out.
    let zws = |properties| {
        Lzma {
            properties,
            ..Lzma::default()
        }
        .zws(&plain)
    };
    for file in [zws(0x5D), zws(8 + 9 * 4), pak(&plain)] {
        let packets = straight(&own_stream(&mut read(file.clone())).unwrap());
        let mut session = analyzed(&file);
        let mut random = Rng::with_seed(1);
        let stream = session.summary().stream.unwrap();
        assert_eq!(stream.packets, packets.len() as u64);
        for _ in 0..40 {
            let packet = &packets[random.usize(..packets.len() - 1)];
            let byte = PacketTarget::Byte {
                space: stream.output.name.clone(),
                offset: random.u64(packet.output()),
            };
            let found = detail(&mut session, &byte);
            assert_eq!(
                (&found.packet, &found),
                (
                    packet,
                    &detail(&mut session, &PacketTarget::Number(packet.number))
                )
            );
            if let Some(source) = found.source {
                assert_eq!(session.bytes(&stream.output.name, source), packet.bytes);
            }
        }
        assert!(session.packets(None, 9000..15_000) == packets[9000..15_000]);
        assert_eq!(
            session.locate_packet(None, &PacketTarget::Number(stream.packets)),
            Located::Missing { nearest: None }
        );
    }
}

#[test]
fn the_map_leads_there_and_back() {
    let plain = generate::long_movie(2, 60_000, 900);
    for file in [Lzma::default().zws(&plain), pak(&plain)] {
        let mut session = analyzed(&file);
        let mut random = Rng::with_seed(2);
        let space = session.summary().stream.unwrap().output.name;
        for start in (0..200)
            .map(|_| random.u64(8..59_000))
            .chain([8, plain.len() as u64 - 40])
        {
            let there = session.map(None, &space, start..start + 40).unwrap();
            let back = session.map(None, "file", there.stored.clone()).unwrap();
            assert!(
                back.output.start <= start && start + 40 <= back.output.end,
                "{there:?} {back:?}"
            );
            assert!(there.cost <= 8.0 * (there.stored.end - there.stored.start) as f64);
        }
        assert_eq!(session.map(None, "file", 0..4), None);
    }
}

#[test]
fn noise_costs_more_than_zeros_wherever_it_is_shown() {
    let plain = movie(
        13,
        1,
        [
            binary_data(1, vec![0; 90_000]),
            binary_data(2, generate::noise(1, 30_000)),
            tag(1, []),
        ]
        .concat(),
    );
    let mut session = analyzed(&Lzma::default().zws(&plain));
    let sizes = session.document().sizes();
    let data = sizes
        .items
        .iter()
        .find(|kind| kind.name == "DefineBinaryData")
        .unwrap();
    let [zeros, noise] = &data.largest[..] else {
        panic!("{data:?}")
    };
    assert_eq!(
        (zeros.amount.size, noise.amount.size, &*noise.path),
        (90_012, 30_012, "movie/Tags/1/DefineBinaryData")
    );
    assert!(zeros.amount.cost < 1600.0 && (240_000.0..250_000.0).contains(&noise.amount.cost));

    let stats = sizes.packet_stats.unwrap();
    assert_eq!(
        stats
            .kinds
            .iter()
            .map(|(_, amount)| amount.size)
            .sum::<u64>(),
        plain.len() as u64 - 8
    );
    let is_copy = |kind: &str| !["literal", "end"].contains(&kind);
    let copies: u64 = stats
        .kinds
        .iter()
        .filter(|(kind, _)| is_copy(&kind.name))
        .map(|(_, amount)| amount.count)
        .sum();
    assert_eq!(
        [
            stats.lengths.iter().sum::<u64>(),
            stats.distances.iter().sum()
        ],
        [copies; 2]
    );
    assert_eq!(stats.lengths[9], 90_000 / 273);

    let blocks = session.summary().stream.unwrap().cost.unwrap().blocks;
    assert!(blocks[100] < 0.1 && blocks[230] > 7.9);
    let tint =
        session.hex("movie", 50_000..50_001, Coloring::Cost).tints[0] & !HexWindow::FIELD_START;
    assert_eq!(Tint(tint), Tint::of_cost(0.0));

    let sizes = analyzed(&plain).document().sizes();
    assert_eq!(
        (
            sizes.items.iter().map(|kind| kind.amount.size).sum::<u64>(),
            sizes.packet_stats
        ),
        (plain.len() as u64 - 21, None)
    );
}

#[test]
fn the_parts_of_a_sprite_add_up_to_it() {
    let tags = [
        tag(9, [1, 2, 3]).repeat(5000),
        binary_data(2, generate::noise(1, 9000)),
    ];
    let mut session = analyzed(&cws(&movie(9, 0, sprite(1, 0, tags.concat()))));
    let document = session.document();
    let kinds = document.sizes().items;
    let whole = &kinds
        .iter()
        .find(|kind| kind.name == "DefineSprite")
        .unwrap()
        .largest[0];
    let parts = std::iter::repeat_with(|| document.part_sizes(&whole.path, || false))
        .flatten()
        .next()
        .unwrap();

    let total: Amount = parts.iter().map(|kind| kind.amount).sum();
    assert_eq!(total.size, whole.amount.size);
    assert!((total.cost - whole.amount.cost).abs() < 0.01);
    let kind = |name| parts.iter().find(|kind| kind.name == name).unwrap();
    assert_eq!(
        (
            kind("SetBackgroundColor").amount.count,
            kind("SetBackgroundColor").amount.size
        ),
        (5000, 25_000)
    );
    let data = &kind("DefineBinaryData").largest[0];
    assert_eq!(
        data.path,
        "movie/Tags/0/DefineSprite/ControlTags/5000/DefineBinaryData"
    );
    assert!(data.has_parts && data.amount.cost > 8.0 * 8900.0);
}

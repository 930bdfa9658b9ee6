//! The LZMA decoder, against xz and lzma-rust2's encoder.

use packlens_codec::lzma::{LzmaDecoder, Properties};
use packlens_codec::{Ending, Fault};
use packlens_fixtures::{Lzma, generate};

use crate::support::{Decoded, decode, decode_in_pieces, xz};

const ALONE_HEADER: usize = 13;

fn decoder(settings: Lzma, size: Option<usize>) -> LzmaDecoder {
    LzmaDecoder::new(
        Properties::new(settings.properties, settings.dictionary).unwrap(),
        size,
    )
}

/// Text, noise, and runs of every short period: each kind of packet and of copy.
fn mixture() -> Vec<u8> {
    let runs = (1..40).flat_map(|period| generate::noise(period, period as usize).repeat(20));
    [
        generate::text(1, 6000),
        generate::noise(2, 500),
        runs.collect(),
        generate::text(1, 900),
    ]
    .concat()
}

#[test]
fn matches_xz_with_a_known_size_without_one_and_cut_short() {
    let text = generate::text(7, 2_500_000);
    let alone = xz("--compress", &text);
    let properties = Properties::new(
        alone[0],
        u32::from_le_bytes(alone[1..5].try_into().unwrap()),
    )
    .unwrap();
    let stream = &alone[ALONE_HEADER..];

    for size in [Some(text.len()), None] {
        let whole = Decoded {
            ending: Ending::Marked,
            consumed: stream.len(),
            output: text.clone(),
        };
        assert!(decode(LzmaDecoder::new(properties, size), stream) == whole);
        assert!(decode_in_pieces(LzmaDecoder::new(properties, size), stream, 3, 5000) == whole);

        for length in [
            100,
            4097,
            stream.len() / 3,
            stream.len() / 2 + 1,
            stream.len() - 30,
        ] {
            let output = xz("--decompress", &alone[..ALONE_HEADER + length]);
            assert!(!output.is_empty() && output.len() < text.len());
            let cut = Decoded {
                ending: Ending::Failed(Fault::Cut),
                consumed: length,
                output,
            };
            assert!(
                decode(LzmaDecoder::new(properties, size), &stream[..length]) == cut,
                "cut to {length}"
            );
        }
    }
}

#[test]
fn reads_all_225_properties_with_and_without_a_marker() {
    let data = mixture();
    for properties in 0..=224 {
        let settings = Lzma {
            properties,
            dictionary: 1 << 16,
            marker: properties % 2 == 0,
            ..Lzma::default()
        };
        let stream = settings.stream(&data);
        let ending = if settings.marker {
            Ending::Marked
        } else {
            Ending::Unmarked
        };
        let expected = Decoded {
            ending,
            consumed: stream.len(),
            output: data.clone(),
        };
        assert!(
            decode(decoder(settings, Some(data.len())), &stream) == expected,
            "properties {properties}"
        );
    }
    assert_eq!(Properties::new(225, 0), None);
}

#[test]
fn the_table_has_the_size_that_the_specification_gives() {
    assert_eq!(Properties::new(0x5D, 0).unwrap().probabilities(), 7990);
    assert_eq!(Properties::new(0x5D, 4095).unwrap().dictionary_size(), 4096);
}

#[test]
fn a_wrong_declared_size_loses_nothing() {
    let data = mixture();
    for marker in [true, false] {
        let settings = Lzma {
            marker,
            ..Lzma::default()
        };
        let stream = settings.stream(&data);
        for size in (0..data.len() + 500)
            .step_by(97)
            .chain(data.len() - 20..data.len() + 20)
        {
            let decoded = decode(decoder(settings, Some(size)), &stream);
            assert!(
                matches!(decoded.ending, Ending::Marked | Ending::Unmarked),
                "{size}: {:?}",
                decoded.ending
            );
            assert!(decoded.output == data, "declared {size}, marker {marker}");
        }
    }
}

#[test]
fn a_cut_end_marker_leaves_the_declared_size() {
    let data = mixture();
    let settings = Lzma::default();
    let stream = settings.stream(&data);
    for lost in 1..=5 {
        let cut = &stream[..stream.len() - lost];
        let expected = Decoded {
            ending: Ending::TrailerLost,
            consumed: cut.len(),
            output: data.clone(),
        };
        assert!(
            decode(decoder(settings, Some(data.len())), cut) == expected,
            "{lost} bytes lost"
        );
    }
}

#[test]
fn slicing_changes_nothing_whatever_the_damage() {
    let data = mixture();
    let mut random = fastrand::Rng::with_seed(5);
    let streams = [true, false].map(|marker| {
        Lzma {
            marker,
            ..Lzma::default()
        }
        .stream(&data)
    });
    for round in 0..400 {
        let mut stream = streams[round % 2].clone();
        let place = if random.bool() {
            random.usize(..stream.len())
        } else {
            stream.len() - random.usize(1..25)
        };
        match round / 2 % 4 {
            0 => {}
            1 => stream.truncate(place),
            2 => stream[place] ^= 1 << random.u8(..8),
            _ => stream.extend(generate::noise(round as u64, 90)),
        }
        let size = random
            .choice([
                None,
                Some(data.len()),
                Some(data.len()),
                Some(data.len() - 9),
            ])
            .unwrap();
        let fresh = || decoder(Lzma::default(), size);
        let most = [1, 7, 300][round % 3];
        assert!(
            decode_in_pieces(fresh(), &stream, round as u64, most) == decode(fresh(), &stream),
            "round {round}"
        );
    }
}

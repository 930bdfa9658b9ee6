//! The Bytekiller decoder and encoder.

use packlens_amiga::bytekiller::pack;
use packlens_codec::bytekiller::BytekillerDecoder;
use packlens_fixtures::generate;

use crate::support::{codes, corpus, decode, decode_in_pieces, read};

#[test]
fn reads_the_vectors_that_ancient_reads() {
    for (file, expected) in [
        ("0000000c000030400000304000000001", "A"),
        ("00000010400a070400001850400a1f5400000008", "ABABABAB"),
        ("000000102006063510c8d8d830cedeed0000000b", "abcXabcXabc"),
    ] {
        assert_eq!(
            read(hex::decode(file).unwrap()).unpacked(),
            Some(expected.as_bytes())
        );
    }
}

#[test]
fn packing_round_trips_however_it_is_sliced() {
    let mut random = fastrand::Rng::with_seed(21);
    for round in 0..150 {
        let mut data = Vec::new();
        for _ in 0..random.u8(1..6) {
            let seed = random.u64(..);
            let size = random.usize(1..900);
            match random.u8(..4) {
                0 => data.extend(generate::noise(seed, size)),
                1 => data.extend(generate::noise(seed, 1 + size % 9).repeat(size)),
                2 => data.extend(generate::noise(seed, size).iter().map(|byte| byte % 3)),
                _ => data.extend_from_within(..data.len() / 2),
            }
        }
        data.push(round);
        let file = pack(&data).bytes;
        let mut document = read(file.clone());
        assert!(
            document.unpacked() == Some(&data[..]) && codes(&mut document).is_empty(),
            "round {round}"
        );

        let stream = &file[4..file.len() - 8];
        let decoder = BytekillerDecoder::new(data.len());
        assert!(
            decode_in_pieces(decoder.clone(), stream, round.into(), 99) == decode(decoder, stream),
            "round {round}"
        );
    }
}

#[test]
fn only_a_start_that_does_not_compress_needs_a_margin() {
    let noise = generate::noise(1, 20_000);
    let zeros = vec![0; 20_000];
    let margin = |data: [&[u8]; 2]| pack(&data.concat()).margin.unwrap();
    assert!((80..120).contains(&margin([&noise, &zeros])));
    assert_eq!(margin([&zeros, &noise]), 0);
}

#[test]
fn real_files_give_their_text_and_it_packs_to_the_known_optimum() {
    let Some(folder) = corpus().map(|corpus| corpus.join("bytekiller")) else {
        return;
    };
    let bytes = |name: &str| std::fs::read(folder.join(name)).unwrap();
    for (name, format) in [
        ("alice.Pak", "pak"),
        ("alice.delphine", "delphine"),
        ("test_C1.ace", "ace"),
        ("test_C1.anc", "anc"),
        ("test_C1.byte_1.2", "bytekiller"),
        ("test_C1.byte_3.0", "bytekiller"),
        ("test_C1.bytepro_1.0", "bytekiller-pro"),
        ("test_C1.grac", "gr20"),
        ("test_C1.jek_1.3", "jek"),
        ("test_C1.md10", "md10"),
        ("test_C1half.md11", "md11"),
    ] {
        let mut document = read(bytes(name));
        let raw = bytes(if format == "md11" {
            "test_C1half.raw"
        } else {
            "test_C1.raw"
        });
        assert_eq!(
            (document.format(), codes(&mut document)),
            (format, vec![]),
            "{name}"
        );
        assert!(document.unpacked().unwrap() == raw, "{name}");
    }
    assert_eq!(pack(&bytes("test_C1.raw")).bytes.len(), 73_712);
}

//! The Amiga packers. ancient's test list has the answers for the real files, and ancient has
//! unpacked the samples.

use std::fs;

use packlens_codec::delta;
use packlens_explorer::Goal;
use packlens_fixtures::{damage, generate, invariants};
use packlens_protocol::Located;
use packlens_protocol::packets::Machine::{PrefixCode, Sum};
use packlens_protocol::packets::PacketTarget;
use sha2::{Digest, Sha256};

use crate::amiga::finds;
use crate::support::{
    analyzed, assert_tiles, codes, corpus, read, rebuilt, rows, sample, unpacked_tree,
};

/// What each sample holds.
pub const TEXT: &[u8] =
    b"It was the best of times, it was the worst of times, it was the age of wisdom, it was the \
    age of foolishness, it was the epoch of belief, it was the epoch of incredulity.\n";
/// The formats that are known without their magic numbers.
const STRUCTURED: [&str; 5] = [
    "powerpacker",
    "rnc",
    "imploder",
    "crunch-mania",
    "stonecracker",
];

/// A packed file, and the SHA-256 of its data.
struct Packed {
    name: String,
    file: Vec<u8>,
    sha256: String,
}

fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

fn packer(extension: &str) -> Vec<u8> {
    sample("amiga/src/packers", &format!("text.{extension}"))
}

/// The samples, and the real files if they are at hand.
fn all() -> Vec<Packed> {
    let packed = |name: &str, file, data: &[u8]| Packed {
        name: name.to_owned(),
        file,
        sha256: sha256(data),
    };
    let extensions = ["crm", "ice", "imp", "pp", "rnc", "s401", "s403", "tpwm"];
    let mut all = Vec::from(extensions.map(|extension| packed(extension, packer(extension), TEXT)));
    all.push(packed(
        "xpk",
        sample("amiga/src/xpk", "text.xpk"),
        &[TEXT, &TEXT[..21], TEXT].concat(),
    ));
    all.push(packed(
        "dms",
        sample("amiga/src/dms", "two-tracks.dms"),
        &[[b'A'; 11_264], [b'B'; 11_264]].concat(),
    ));
    if let Some(corpus) = corpus() {
        for row in fs::read_to_string(corpus.join("amiga.tsv"))
            .unwrap()
            .lines()
            .skip(1)
        {
            let [name, _, sha256] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{row}")
            };
            all.push(Packed {
                name: name.to_owned(),
                file: fs::read(corpus.join("amiga").join(name)).unwrap(),
                sha256: sha256.to_owned(),
            });
        }
    }
    all
}

#[test]
fn each_file_unpacks_exactly_and_its_packets_rebuild_it() {
    for Packed {
        name,
        file,
        sha256: expected,
    } in all()
    {
        let mut document = read(file);
        assert_eq!(document.unpacked().map(sha256), Some(expected), "{name}");
        assert!(
            codes(&mut document)
                .iter()
                .all(|code| code == "ambiguous-packing"),
            "{name}"
        );
        assert_tiles(&mut document, &name);
        let has_packets = !matches!(document.format(), "xpk" | "dms")
            || ["crm2", "crms", "impl", "pwpk", "gzip"]
                .iter()
                .any(|method| name.contains(&format!("_{method}")))
            || name == "xpk";
        let stream = document.decoded_stream("unpacked");
        assert_eq!(stream.is_some(), has_packets, "{name}");
        assert!(
            stream.is_none_or(|stream| rebuilt(&stream) == stream.output),
            "{name}"
        );
    }
}

#[test]
fn each_step_is_a_bit_of_the_file_and_the_map_leads_both_ways() {
    for Packed { name, file, .. } in all() {
        let mut session = analyzed(&file);
        let Some(stream) = session.summary().stream else {
            continue;
        };
        for number in (0..stream.packets).step_by(stream.packets as usize / 23 + 1) {
            let Located::Found(detail) = session.locate_packet(None, &PacketTarget::Number(number))
            else {
                panic!("{name}: {number}")
            };
            let packet = &detail.packet;
            if packet.distance.is_some() {
                assert_eq!(detail.steps.len() as f64, packet.cost, "{name}: {number}");
                let last = &detail.steps.last().unwrap().answer;
                assert!(!last.is_empty(), "{name}: {number}");
            }
            for step in &detail.steps {
                let (PrefixCode { place, .. } | Sum { place, .. }) = step.machine else {
                    panic!("{name}")
                };
                assert_eq!(
                    file[step.offset.unwrap() as usize] << place >= 0x80,
                    step.bit,
                    "{name}: {number}"
                );
                // The bits must also spell a code, which they would not from a wrong place.
                assert!(
                    !matches!(step.machine, PrefixCode { fitting: 0, .. }),
                    "{name}: {number}"
                );
                assert!(
                    stream.approximation.is_some()
                        || name.contains("impl")
                        || detail.stored.contains(&step.offset.unwrap()),
                    "{name}: {number}"
                );
            }
            if packet.length > 0 {
                let there = session.map(None, "unpacked", packet.output()).unwrap();
                let back = session.map(None, "file", there.stored).unwrap();
                assert!(
                    there.packets == (number..number + 1) && back.packets.contains(&number),
                    "{name}: {number}"
                );
            }
        }
    }
}

#[test]
fn the_magic_number_is_only_a_hint() {
    for (
        seed,
        Packed {
            name,
            mut file,
            sha256: expected,
        },
    ) in (0..).zip(all())
    {
        let format = read(file.clone()).format();
        if STRUCTURED.contains(&format) {
            file[..4].copy_from_slice(&generate::noise(seed, 4));
            let document = read(file);
            assert_eq!(
                (document.format(), document.unpacked().map(sha256)),
                (format, Some(expected)),
                "{name}"
            );
            assert!(
                document
                    .description()
                    .contains("with its magic replaced by")
            );
        }
    }
}

#[test]
fn a_lost_magic_leaves_the_choice_of_delta_to_the_user() {
    let mut document = read([&[0; 4], &packer("crm")[4..]].concat());
    assert_eq!(codes(&mut document), ["ambiguous-packing"]);
    assert_eq!(
        document
            .reach(Goal::Decompressed)
            .output_named("alternative")
            .unwrap(),
        delta::summed(TEXT)
    );
}

#[test]
fn each_is_found_inside_noise_and_unpacked() {
    for Packed {
        name,
        file,
        sha256: expected,
    } in all()
    {
        if name.ends_with("dms") || name.ends_with("gz") || name.ends_with("ice_113") {
            continue;
        }
        assert!(matches!(finds(&file)[..], [(1000, _)]), "{name}");
        let tree = unpacked_tree(
            &[
                &generate::noise(1, 1000),
                &file[..],
                &generate::noise(2, 999),
            ]
            .concat(),
        );
        assert_eq!(sha256(&tree["-files/3E8-data.bin"]), expected, "{name}");
    }
}

#[test]
fn a_cut_stream_gives_what_it_can() {
    for extension in ["rnc", "s401", "tpwm"] {
        let mut document = read(&packer(extension)[..80]);
        let unpacked = document.unpacked().unwrap();
        assert!(
            unpacked.len() > 50 && TEXT.starts_with(unpacked),
            "{extension}"
        );
        assert_eq!(codes(&mut document), ["stream-cut"]);
    }
    for extension in ["crm", "ice", "imp", "s403"] {
        assert_eq!(
            codes(&mut read(&packer(extension)[..80])),
            ["stream-cut"],
            "{extension}"
        );
    }
}

#[test]
fn a_damaged_chunk_spoils_only_its_own_output() {
    let mut file = sample("amiga/src/xpk", "text.xpk");
    file[150..170].fill(0xFF);
    let mut document = read(file);
    assert_eq!(
        document.unpacked().unwrap()[TEXT.len()..],
        [&TEXT[..21], TEXT].concat()
    );
    assert_eq!(codes(&mut document), ["checksum-wrong", "stream-invalid"]);
}

#[test]
fn powerpacker_is_read_up_to_its_real_end_and_a_junk_size_counts_nowhere() {
    let file = packer("pp");
    assert_eq!(
        read([&file[..], &[0x1A; 100]].concat()).unpacked().unwrap(),
        TEXT
    );
    let junk = &rows(&[&file[..file.len() - 4], &[0xE2, 0x11, 0x40, 199]].concat())[0];
    assert!(junk.is_damaged() && junk.unpacked_size.is_none() && junk.ratio().is_none());
}

/// An XPK file with the method STPK, which does not exist.
pub fn xpk_with_an_unknown_method() -> Vec<u8> {
    let mut xpk = sample("amiga/src/xpk", "text.xpk");
    // The same change to two bytes keeps the header's checksum.
    xpk[8] ^= 3;
    xpk[9] ^= 3;
    xpk
}

#[test]
fn a_password_or_an_unknown_method_is_named() {
    for (file, words) in [
        (sample("amiga/src/packers", "password.pp"), "password"),
        (xpk_with_an_unknown_method(), "STPK"),
    ] {
        let findings = read(file).findings();
        assert!(
            findings[0].code == "other-packer" && findings[0].places[0].message.contains(words)
        );
    }
}

#[test]
fn damage_breaks_no_invariant() {
    for Packed { file, .. } in all() {
        for seed in 0..2 {
            invariants::parsers(&damage(&file, seed));
        }
    }
}

#[test]
fn a_cut_file_is_never_taken_for_another_version() {
    for Packed { name, file, .. } in all() {
        let whole = read(file.clone()).description();
        if file.starts_with(b"RNC") {
            let mut cut = read(&file[..file.len() - 20]);
            assert_eq!(cut.description(), whole, "{name}");
            assert_eq!(codes(&mut cut), ["stream-cut"], "{name}");
        }
    }
}

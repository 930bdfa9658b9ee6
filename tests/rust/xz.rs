//! `.xz` files, as xz writes them.

use packlens_fixtures::{damage, generate, invariants};
use packlens_protocol::Located;
use packlens_protocol::packets::{Machine, PacketTarget, Step};

use crate::support::{analyzed, assert_tiles, codes, read, rebuilt, run_on};

/// Text around noise, so that some chunks are stored.
fn data() -> Vec<u8> {
    [
        generate::text(1, 90_000),
        generate::noise(2, 150_000),
        generate::text(3, 90_000),
    ]
    .concat()
}

fn xz(options: &str, data: &[u8]) -> Vec<u8> {
    run_on(&format!("xz {options} --stdout"), data)
        .expect("xz is on PATH")
        .stdout
}

#[test]
fn each_setting_unpacks_and_its_packets_rebuild_it() {
    let data = data();
    for options in [
        "-0",
        "-6 --check=crc32",
        "-1 --check=sha256 --block-size=70000",
        "-1 --check=none -T2",
        "--x86 --delta=dist=2 --lzma2=lc=0,lp=2",
    ] {
        let mut document = read(xz(options, &data));
        assert_eq!(
            (document.format(), codes(&mut document)),
            ("xz", vec![]),
            "{options}"
        );
        assert!(document.unpacked().unwrap() == data, "{options}");
        assert_tiles(&mut document, options);
        let stream = document.decoded_stream("unpacked").unwrap();
        assert!(rebuilt(&stream) == stream.output, "{options}");
    }
}

#[test]
fn streams_are_joined_and_any_packet_has_its_steps() {
    let data = data();
    let file = [xz("-1", &data), vec![0; 8], xz("-1", b""), xz("-1", &data)].concat();
    let mut session = analyzed(&file);
    assert!(session.document().unpacked().unwrap() == data.repeat(2));
    for offset in (0..2 * data.len() as u64).step_by(30_011) {
        let target = PacketTarget::Byte {
            space: "unpacked".to_owned(),
            offset,
        };
        let Located::Found(detail) = session.locate_packet(None, &target) else {
            panic!("{offset}")
        };
        let cost = |step: &Step| match &step.machine {
            Machine::Range(split) => split.cost(),
            _ => f64::NAN,
        };
        let spent: f64 = detail.steps.iter().map(cost).sum();
        assert!(
            detail.packet.kind.name == "stored" || (spent - detail.packet.cost).abs() < 1e-6,
            "{offset}"
        );
    }
}

#[test]
fn damage_is_found_and_all_before_it_is_kept() {
    let data = data();
    let file = xz("-1", &data);
    let mut cut = read(&file[..file.len() / 2]);
    assert!(
        cut.unpacked()
            .is_some_and(|kept| kept.len() > 100_000 && data.starts_with(kept))
    );
    assert!(codes(&mut cut).contains(&"stream-cut".to_owned()));

    let mut changed = file.clone();
    changed[file.len() / 2] ^= 1;
    assert_eq!(codes(&mut read(changed)), ["checksum-wrong"]);
    for seed in 0..8 {
        invariants::all(&damage(&file, seed));
    }
}

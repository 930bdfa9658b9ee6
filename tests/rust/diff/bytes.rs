//! Data without structure.

use packlens_fixtures::generate;
use packlens_protocol::diff::{Change, Part};

use super::changes;

fn bytes_of(part: Option<&Part>) -> Option<(usize, usize)> {
    part.map(|part| (part.bits.start as usize / 8, part.bits.end as usize / 8))
}

fn places(changes: &[Change]) -> Vec<[Option<(usize, usize)>; 2]> {
    let sides = |change: &Change| [&change.a, &change.b].map(|part| bytes_of(part.as_ref()));
    changes.iter().map(sides).collect()
}

#[test]
fn insertions_removals_and_overwritten_bytes_are_one_change_each() {
    let a: Vec<u8> = generate::noise(1, 400_000)
        .iter()
        .map(|byte| byte & 0x7F)
        .collect();
    let b = [
        &a[..100],
        &[0xFF; 3],
        &a[100..5000],
        &[0xFF],
        &a[5001..20_000],
        &a[220_000..399_000],
        &[0xFF],
        &a[399_001..],
    ]
    .concat();
    assert_eq!(
        places(&changes(&a, &b)),
        [
            [None, Some((100, 103))],
            [Some((5000, 5001)), Some((5003, 5004))],
            [Some((20_000, 220_000)), None],
            [Some((399_000, 399_001)), Some((199_003, 199_004))],
        ]
    );
}

#[test]
fn bytes_overwritten_among_zeros_are_not_taken_for_insertions() {
    let a = vec![0; 3000];
    let mut b = a.clone();
    b[500] = 1;
    b[2000] = 2;
    assert_eq!(
        places(&changes(&a, &b)),
        [[Some((500, 501)); 2], [Some((2000, 2001)); 2]]
    );
}

#[test]
fn what_is_not_listed_is_the_same_in_both() {
    let mut random = fastrand::Rng::with_seed(5);
    for seed in 0..200 {
        let a = generate::text(seed, random.usize(100..5000));
        let mut b = a.clone();
        for _ in 0..random.usize(1..8) {
            let start = random.usize(..=b.len());
            let end = (start + random.usize(..200)).min(b.len());
            b.splice(
                start..end,
                generate::text(random.u64(..), random.usize(..200)),
            );
        }
        let places = places(&changes(&a, &b));
        let [rest_a, rest_b] = [(0, a), (1, b)].map(|(side, mut bytes)| {
            for (start, end) in places.iter().rev().filter_map(|place| place[side]) {
                bytes.drain(start..end);
            }
            bytes
        });
        assert!(rest_a == rest_b, "seed {seed}");
    }
}

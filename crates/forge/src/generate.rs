//! Seeded data of any size.

use fastrand::Rng;

use crate::{Writer, binary_data, movie, sprite, tag};

/// Sentences of made-up words, a few of which are far more common than the rest.
pub fn text(seed: u64, size: usize) -> Vec<u8> {
    let mut random = Rng::with_seed(seed);
    let word =
        |random: &mut Rng| (0..random.u8(2..10)).map(|_| random.u8(b'a'..=b'z')).chain([b' ']).collect::<Vec<_>>();
    let favourite = |random: &mut Rng, count: usize| (random.f64().powi(3) * count as f64) as usize;
    let words: Vec<_> = (0..4000).map(|_| word(&mut random)).collect();
    let phrase = |random: &mut Rng| (0..random.u8(1..9)).flat_map(|_| words[favourite(random, 4000)].clone()).collect();
    let phrases: Vec<Vec<u8>> = (0..30_000).map(|_| phrase(&mut random)).collect();

    let mut text = Vec::with_capacity(size + 100);
    while text.len() < size {
        text.extend(&phrases[favourite(&mut random, phrases.len())]);
        text.extend(if random.u8(..6) == 0 { b".\n".as_slice() } else { b"" });
    }
    text.truncate(size);
    text
}

/// Bytes that do not compress.
pub fn noise(seed: u64, size: usize) -> Vec<u8> {
    let mut bytes = vec![0; size];
    Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

/// ABC code of `count` common instructions, whose operands are all 1 or 2.
pub fn instructions(seed: u64, count: usize) -> Vec<u8> {
    const COMMON: [&[u8]; 8] =
        [&[0xD0], &[0xD1], &[0x29], &[0x66, 1], &[0x60, 2], &[0x2C, 2], &[0x4F, 1, 1], &[0x12, 0, 0, 0]];
    let mut random = Rng::with_seed(seed);
    (0..count).flat_map(|_| COMMON[usize::from(random.u8(..8))]).copied().collect()
}

/// A DefineShape tag with this many edges.
pub fn shape(id: u16, edges: usize) -> Vec<u8> {
    let mut random = Rng::with_seed(id.into());
    let outline = (0..edges).fold(Writer::new().u16(id).rect([0; 4]).bytes([0; 3]), |shape, _| {
        let deltas = [(); 4].map(|()| random.i32(-300..300));
        if random.bool() { shape.curved_edge(deltas) } else { shape.straight_edge(deltas[0], deltas[1]) }
    });
    tag(2, outline.bits(6, 0))
}

/// A movie of at least `size` bytes: frames that each have a label, a sprite and `payload` bytes of binary data.
pub fn long_movie(seed: u64, size: usize, payload: usize) -> Vec<u8> {
    let starts = size as u32 / 8 + 1;
    let (mut random, text) = (Rng::with_seed(seed), text(seed, payload + starts as usize));
    let (mut tags, mut frames) = (tag(69, [0; 4]), 0u32);
    while tags.len() < size {
        let id = (frames * 2 + 1) as u16;
        tags.extend(tag(43, Writer::new().string(format!("frame {frames}"))));
        tags.extend(sprite(id, 2, [tag(1, []), tag(1, [])].concat()));
        tags.extend(binary_data(id.wrapping_add(1), &text[random.u32(..starts) as usize..][..payload]));
        tags.extend(tag(1, []));
        frames += 1;
    }
    movie(13, frames as u16, tags)
}

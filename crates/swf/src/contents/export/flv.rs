//! Video, as FLV. The pictures are copied, since both formats have the same codecs.

use crate::events::Video;

use super::Exported;

/// Version 1, with video only, and then the size of the tag before the first.
const HEADER: [u8; 13] = *b"FLV\x01\x01\0\0\0\x09\0\0\0\0";
const VIDEO_TAG: u8 = 9;
const TAG_HEADER_SIZE: usize = 11;
const H263: u8 = 2;
const VP6: u8 = 4;
const VP6_WITH_ALPHA: u8 = 5;

pub(super) fn video<'a>(
    video: &Video,
    frames: impl Iterator<Item = (u16, &'a [u8])>,
    frame_rate: f64,
) -> Exported<'static> {
    let mut file = HEADER.to_vec();
    let mut is_whole = true;
    for (number, data) in frames.filter(|(_, data)| !data.is_empty()) {
        let prefix = prefix(video, data);
        let size = prefix.len() + data.len();
        if size >= 1 << 24 {
            is_whole = false;
            continue;
        }
        let [_, size_high, size_middle, size_low] = (size as u32).to_be_bytes();
        let [extended, high, middle, low] =
            ((1000.0 * f64::from(number) / frame_rate.max(0.01)).round() as u32).to_be_bytes();
        file.extend([
            VIDEO_TAG,
            size_high,
            size_middle,
            size_low,
            high,
            middle,
            low,
            extended,
            0,
            0,
            0,
        ]);
        file.extend(prefix);
        file.extend(data);
        file.extend(((TAG_HEADER_SIZE + size) as u32).to_be_bytes());
    }
    let mut exported = Exported::new(file, "flv");
    if !is_whole {
        exported
            .add_limit_remark("Pictures of 16 MiB or more are left out, as FLV cannot hold them.");
    }
    exported
}

/// What FLV has before a picture. Screen video has it in a movie too.
fn prefix(&Video { codec, size }: &Video, data: &[u8]) -> Vec<u8> {
    let kind = |is_key: bool| if is_key { 0x10 | codec } else { 0x20 | codec };
    // VP6 codes whole blocks of 16, and FLV says how much of them to crop.
    let crop = (((size.0.wrapping_neg() % 16) << 4) | (size.1.wrapping_neg() % 16)) as u8;
    let is_vp6_key = |start: usize| data.get(start).is_some_and(|byte| byte >> 7 == 0);
    match codec {
        H263 => vec![kind(is_h263_key(data))],
        VP6 => vec![kind(is_vp6_key(0)), crop],
        VP6_WITH_ALPHA => vec![kind(is_vp6_key(3)), crop],
        _ => Vec::new(),
    }
}

/// After 30 bits come 3 for the size, the size itself if that is 0 or 1, and then 2 for the kind of
/// picture.
fn is_h263_key(data: &[u8]) -> bool {
    let bits = u128::from_be_bytes(std::array::from_fn(|index| {
        data.get(index).copied().unwrap_or(0)
    }));
    let size_bits = [16, 32].get((bits << 30 >> 125) as usize).unwrap_or(&0);
    bits << (33 + size_bits) >> 126 == 0
}

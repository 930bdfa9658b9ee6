//! The sample disc: a packed screen, its palette, a level in a hunk, and a note.

const WIDTH: usize = 320;
const HEIGHT: usize = 200;
const PLANES: usize = 5;

const NOTE: &str = "Open Title.Pak and press Picture. Then take its palette from TitlePalette.Pak.\n";
const SKY: [u16; 16] =
    [0x013, 0x114, 0x215, 0x326, 0x426, 0x537, 0x637, 0x847, 0x947, 0xB56, 0xC66, 0xE75, 0xF85, 0xF95, 0xFA5, 0xFB6];
/// From colour 16: the sun, two ranges of hills, and the sea.
const SCENERY: [u16; 4] = [0xFE9, 0x424, 0x212, 0x125];

/// Each file's name and bytes.
pub fn all() -> [(&'static str, Vec<u8>); 4] {
    let palette: Vec<_> = SKY.into_iter().chain(SCENERY).chain([0; 12]).flat_map(u16::to_be_bytes).collect();
    [
        ("Title.Pak", pak(&screen())),
        ("TitlePalette.Pak", pak(&palette)),
        ("Level1.Pak", level()),
        ("ReadMe.txt", NOTE.into()),
    ]
}

fn pak(data: &[u8]) -> Vec<u8> {
    packlens_amiga::pack(data).expect("the samples are small").bytes
}

fn screen() -> Vec<u8> {
    let byte = |plane: usize, first: usize| {
        (first..first + 8).fold(0, |byte, place| byte << 1 | (sunset(place % WIDTH, place / WIDTH) >> plane & 1) as u8)
    };
    (0..PLANES).flat_map(|plane| (0..WIDTH * HEIGHT).step_by(8).map(move |first| byte(plane, first))).collect()
}

/// A pixel's colour number.
fn sunset(x: usize, y: usize) -> usize {
    let is_under_peak = |peak: usize, top: usize| y >= top + x.abs_diff(peak) * 2 / 3;
    match y {
        144.. if y.is_multiple_of(4) && x.abs_diff(176) < (HEIGHT - y) / 2 + y % 12 => 14,
        144.. => 19,
        _ if is_under_peak(30, 92) || is_under_peak(300, 104) => 18,
        _ if is_under_peak(90, 100) || is_under_peak(256, 112) => 17,
        _ if x.abs_diff(176).pow(2) + y.abs_diff(116).pow(2) < 34 * 34 => 16,
        _ => y / 9,
    }
}

/// An executable whose one hunk, in chip memory, is a packed map of tiles with no slack.
fn level() -> Vec<u8> {
    const CHIP: u32 = 1 << 30;
    let tiles: Vec<_> = (0..128 * 32)
        .map(|place| if place / 128 > 20 + place % 128 / 9 % 5 { 1 + (place % 4) as u8 } else { 0 })
        .collect();
    let body = pak(&tiles);
    let header = [0x3F3, 0, 1, 0, 0, CHIP | (tiles.len() as u32 / 4), 0x3E9, body.len() as u32 / 4];
    header.into_iter().flat_map(u32::to_be_bytes).chain(body).chain(0x3F2_u32.to_be_bytes()).collect()
}

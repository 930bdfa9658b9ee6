//! Finding palettes, and reading them. Bytes in no known form are never taken for one.

use packlens_protocol::picture::{Color, Colors, Palette, PaletteForm};

const MAX_COLORS: usize = 256;
/// The copper's addresses of the 32 colour registers.
const COLOR_REGISTERS: std::ops::Range<u16> = 0x180..0x1C0;
/// Chooses one of the later chips' banks of registers, and which half of each level is written.
const BPLCON3: u16 = 0x106;
const LOW_HALVES: u16 = 1 << 9;
/// Fewer moves in a row could be chance, unless they are all there is.
const MIN_COPPER_COLORS: usize = 4;
const MAX_COPPER_LISTS: usize = 6;
const MAX_SOURCE_SIZE: usize = 64 << 10;

/// Whether all of `bytes` could be 0x0RGB words.
pub(crate) fn are_words(bytes: &[u8]) -> bool {
    let (words, rest) = bytes.as_chunks::<2>();
    rest.is_empty()
        && words.iter().all(|word| word[0] < 0x10)
        && words.windows(2).any(|pair| pair[0] != pair[1])
}

fn of_word([high, low]: [u8; 2]) -> Color {
    [high & 15, low >> 4, low & 15].map(|level| level * 17)
}

/// The colours that `bytes` start with.
pub fn read(form: PaletteForm, bytes: &[u8]) -> Vec<Color> {
    fn each<const N: usize>(bytes: &[u8], color: fn([u8; N]) -> Color) -> Vec<Color> {
        bytes
            .as_chunks()
            .0
            .iter()
            .take(MAX_COLORS)
            .copied()
            .map(color)
            .collect()
    }
    match form {
        PaletteForm::Words => each(bytes, of_word),
        PaletteForm::Longs => each(bytes, |[_, red, green, blue]| [red, green, blue]),
        PaletteForm::Bytes => each(bytes, |color| color),
        PaletteForm::Copper => copper_list(bytes).0,
    }
}

/// The colours that a copper list sets, and how many of its moves set them.
fn copper_list(bytes: &[u8]) -> (Vec<Color>, usize) {
    let mut colors = Vec::new();
    let mut control = 0;
    let mut moves = 0;
    for &[high, low, value @ ..] in bytes.as_chunks::<4>().0 {
        let register = u16::from_be_bytes([high, low]);
        if register == BPLCON3 {
            control = u16::from_be_bytes(value);
        } else if COLOR_REGISTERS.contains(&register) && register % 2 == 0 && value[0] < 0x10 {
            let index =
                usize::from(control >> 13) * 32 + usize::from(register - COLOR_REGISTERS.start) / 2;
            colors.resize(colors.len().max(index + 1), [0; 3]);
            let kept = if control & LOW_HALVES == 0 { 0 } else { 0xF0 };
            for (level, new) in colors[index].iter_mut().zip(of_word(value)) {
                *level = *level & kept | new & !kept;
            }
        } else {
            break;
        }
        moves += 1;
    }
    (colors, moves)
}

/// The palettes in `data` for a picture of so many `planes`, the likeliest first.
pub fn find(data: &[u8], planes: u8) -> Vec<Palette> {
    if let Some(bytes) = assembled(data) {
        let from_source = |palette: Palette| Palette {
            title: format!("{}, in assembler", palette.title),
            setting: Colors::Given(palette.colors.clone()),
            ..palette
        };
        return in_bytes(&bytes, planes)
            .into_iter()
            .map(from_source)
            .collect();
    }
    in_bytes(data, planes)
}

fn in_bytes(data: &[u8], planes: u8) -> Vec<Palette> {
    let mut places: Vec<_> = copper_lists(data)
        .into_iter()
        .map(|offset| (PaletteForm::Copper, offset, data.len()))
        .collect();
    if let Some(form) = form_of_all(data).filter(|_| places.is_empty()) {
        places.push((form, 0, data.len()));
    } else if let size = 2 << planes.min(8)
        && let Some(last) = data.len().checked_sub(size)
    {
        let ends = [last, 0]
            .into_iter()
            .filter(|&offset| are_words(&data[offset..][..size]));
        places.extend(ends.map(|offset| (PaletteForm::Words, offset, offset + size)));
    }
    let palette = |(form, offset, end): (PaletteForm, usize, usize)| Palette {
        title: match offset {
            0 => form.title().to_owned(),
            _ => format!("{} at 0x{offset:X}", form.title()),
        },
        setting: Colors::At(form, offset as u64),
        colors: read(form, &data[offset..end]),
    };
    places.into_iter().map(palette).collect()
}

/// The form of a file that is nothing but a palette.
fn form_of_all(data: &[u8]) -> Option<PaletteForm> {
    let count = |size: usize| {
        Some(data.len() / size)
            .filter(|count| data.len().is_multiple_of(size) && (2..=MAX_COLORS).contains(count))
    };
    if count(2).is_some() && are_words(data) {
        Some(PaletteForm::Words)
    } else if count(4).is_some() && data.iter().step_by(4).all(|&byte| byte == 0) {
        Some(PaletteForm::Longs)
    } else {
        // Any bytes are valid colours, so only the size of a full palette speaks for this form.
        let is_text = data
            .iter()
            .all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
        (count(3)?.is_power_of_two() && !is_text).then_some(PaletteForm::Bytes)
    }
}

/// The offsets of the runs of moves to the colour registers.
fn copper_lists(data: &[u8]) -> Vec<usize> {
    let mut offsets = Vec::new();
    let mut offset = 0;
    while offset < data.len() && offsets.len() < MAX_COPPER_LISTS {
        let (colors, moves) = copper_list(&data[offset..]);
        let is_all = 4 * moves == data.len() && moves > 1;
        if is_all || moves.min(colors.len()) >= MIN_COPPER_COLORS {
            offsets.push(offset);
        }
        offset += (4 * moves).max(2);
    }
    offsets
}

/// The bytes that the `dc.w` and `dc.l` lines of assembler source stand for.
fn assembled(data: &[u8]) -> Option<Vec<u8>> {
    let source =
        String::from_utf8_lossy(data.get(..MAX_SOURCE_SIZE).unwrap_or(data)).to_ascii_lowercase();
    let mut bytes = Vec::new();
    for line in source.lines().filter_map(|line| line.split(';').next()) {
        let Some((size, numbers)) = [("dc.w", 2), ("dc.l", 4)]
            .into_iter()
            .find_map(|(word, size)| Some((size, line.split_once(word)?.1)))
        else {
            continue;
        };
        for number in numbers.split(',').map(str::trim) {
            let number = match number.strip_prefix('$') {
                Some(digits) => u32::from_str_radix(digits, 16),
                None => number.parse(),
            };
            // A label stands for a number that is no colour.
            bytes.extend(&number.unwrap_or(u32::MAX).to_be_bytes()[4 - size..]);
        }
    }
    (!bytes.is_empty()).then_some(bytes)
}

#[cfg(test)]
mod tests {
    use super::find;

    #[test]
    fn each_form_gives_the_same_colours() {
        let forms: [&[u8]; 6] = [
            &[0, 0, 0x0F, 0x80],
            &[0, 0, 0, 0, 0, 0xFF, 0x88, 0],
            &[0, 0, 0, 0xFF, 0x88, 0],
            &[1, 0x80, 0, 0, 1, 0x82, 0x0F, 0x80],
            b"pal:\tDC.W $000, $0F80 ; orange\n",
            b" dc.w $180,0\n dc.w $182,$f80",
        ];
        for form in forms {
            assert_eq!(
                find(form, 1)[0].colors,
                [[0; 3], [0xFF, 0x88, 0]],
                "{form:?}"
            );
        }
    }

    #[test]
    fn other_bytes_are_no_palette() {
        for bytes in [&b"JASC-PAL 0100 16"[..], b"twelve bytes", &[0x91; 100], &[]] {
            assert_eq!(find(bytes, 4), []);
        }
    }
}

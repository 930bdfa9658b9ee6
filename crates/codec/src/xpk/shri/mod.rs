//! SHRI and SHR3: LZ77 with an adaptive arithmetic code.

mod coder;
mod counts;

use self::coder::Coder;
pub(super) use self::coder::Version;
use self::counts::Counts;
use super::output::Output;
use crate::Fault;

/// Symbols below this are literals.
const MATCHES_OF_2: usize = 256;
/// A symbol for each class of distance, and each value of the distance's two lowest bits.
const MATCHES_OF_3: usize = 304;
/// For each of the lengths 4 to 7, a symbol for each class and each value of the lowest bit.
const MATCHES_OF_4_TO_7: [usize; 4] = [MATCHES_OF_4, 358, 386, 414];
const MATCHES_OF_4: usize = 332;
/// For each of four classes of length, a symbol for each class of distance.
const LONG_MATCHES: usize = 442;
const ANY_MATCH: usize = 498;
/// The class n has the 4 × 2ⁿ numbers from [`class_start`] on.
const CLASSES: usize = 14;

const FRESH_MODEL: u8 = 1;
const CONTINUED_MODEL: u8 = 2;

/// What one chunk leaves to the next.
pub(super) struct Model {
    counts: Counts,
    range: u32,
    /// How many bytes it has produced.
    produced: usize,
    /// The next distance, less one, at which more symbols become possible.
    next_distance: usize,
}

fn class_start(class: usize) -> usize {
    (4 << class) - 4
}

impl Model {
    fn new() -> Self {
        let mut counts = Counts::default();
        for byte in 0..=u8::MAX {
            counts.add(
                byte.into(),
                if (b' '..=b'~').contains(&byte) { 3 } else { 1 },
            );
        }
        counts.add(ANY_MATCH, 1);
        Self {
            counts,
            range: 1 << 31,
            produced: 0,
            next_distance: 0,
        }
    }

    /// A symbol has no share of the code until the output is long enough for its distance.
    fn admit_symbols(&mut self) {
        while self.next_distance < self.produced.min(class_start(CLASSES)) {
            let distance = self.next_distance;
            let class = (distance + 4).ilog2() as usize - 2;
            let is_near = MATCHES_OF_2 + distance < MATCHES_OF_3;
            if is_near {
                self.counts.add(MATCHES_OF_2 + distance, 1);
            }
            if distance == class_start(class) {
                self.admit_class(class);
            }
            self.next_distance = if is_near {
                distance + 1
            } else {
                class_start(class + 1)
            };
        }
    }

    fn admit_class(&mut self, class: usize) {
        let [of_4, of_5, of_6, of_7] = MATCHES_OF_4_TO_7;
        let groups = [
            (MATCHES_OF_3..of_4, 4),
            (of_4..of_5, 2),
            (of_5..of_6, 2),
            (of_6..of_7, 2),
            (of_7..LONG_MATCHES, 2),
        ];
        let short = groups
            .into_iter()
            .flat_map(|(symbols, each)| symbols.skip(class * each).take(each));
        for symbol in short.chain((LONG_MATCHES + class..ANY_MATCH).step_by(CLASSES)) {
            self.counts.add(symbol, 1);
        }
    }
}

pub(super) fn unpack(
    version: Version,
    model: &mut Option<Box<Model>>,
    chunk: &[u8],
    output: &mut Output,
) -> Result<(), Fault> {
    let header_size = match (version, chunk.get(2)) {
        (Version::Shr3, _) => 1,
        (Version::Shri, Some(0x80..)) => 6,
        (Version::Shri, _) => 4,
    };
    let model = match (chunk.first(), model) {
        (Some(&FRESH_MODEL), model) => model.insert(Box::new(Model::new())),
        (Some(&CONTINUED_MODEL), Some(model)) => model,
        _ => return Err(Fault::Invalid("a chunk has no model to go on with")),
    };
    let mut coder = Coder::new(
        version,
        model.range,
        chunk.get(header_size..).ok_or(Fault::Cut)?,
    )?;
    while output.left() > 0 {
        model.admit_symbols();
        let symbol = coder.symbol(&model.counts)?;
        model.counts.add(symbol, model.counts.total() / 1024 + 3);
        if symbol < MATCHES_OF_2 {
            output.literal(symbol as u8);
            model.produced += 1;
            continue;
        }
        let (length, distance) = read_match(symbol, &mut coder)?;
        output.copy(length, distance)?;
        model.produced += length;
    }
    model.range = coder.range;
    Ok(())
}

/// The length and the distance of the match that starts with `symbol`.
fn read_match(symbol: usize, coder: &mut Coder) -> Result<(usize, usize), Fault> {
    // A symbol holds a class, and the `low_bits` of the number within it.
    let mut number = |index: usize, low_bits: usize| {
        let class = index >> low_bits;
        let high = coder.bits(class + 2 - low_bits)?;
        Ok::<_, Fault>(class_start(class) + (high << low_bits) + index % (1 << low_bits))
    };
    Ok(match symbol {
        ..MATCHES_OF_3 => (2, 1 + symbol - MATCHES_OF_2),
        MATCHES_OF_3..MATCHES_OF_4 => (3, 1 + number(symbol - MATCHES_OF_3, 2)?),
        MATCHES_OF_4..LONG_MATCHES => {
            let group = MATCHES_OF_4_TO_7.partition_point(|&first| first <= symbol) - 1;
            (4 + group, 1 + number(symbol - MATCHES_OF_4_TO_7[group], 1)?)
        }
        LONG_MATCHES..ANY_MATCH => {
            let index = symbol - LONG_MATCHES;
            (
                8 + number(index / CLASSES, 0)?,
                1 + number(index % CLASSES, 0)?,
            )
        }
        _ => match (coder.bits(16)?, coder.bits(16)?) {
            (0, _) => return Err(Fault::Invalid("a match has length 0")),
            any => any,
        },
    })
}

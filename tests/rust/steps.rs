//! The steps of a packet, against decoders written here from the formulas alone.

use std::collections::HashMap;

use packlens_fixtures::{Lzma, generate};
use packlens_protocol::packets::{Machine, PacketKind, PacketTarget, Step};

use crate::packets::detail;
use crate::support::{analyzed, pak};

/// The probability's name, p before and after, the range, the code, the bound and the bit.
type Decision = (String, Option<(u16, u16)>, u32, u32, u32, bool);

/// LZMA at lc 3, lp 0, pb 2. Unlike the real one it normalises after each bit, and keeps
/// probabilities by name.
struct ByHand<'a> {
    input: std::slice::Iter<'a, u8>,
    range: u32,
    code: u32,
    probabilities: HashMap<String, u16>,
    decisions: Vec<Decision>,
}

impl ByHand<'_> {
    /// A bit without a name is a direct one.
    fn bit(&mut self, name: String) -> bool {
        let range = self.range;
        let code = self.code;
        let p = (!name.is_empty()).then(|| self.probabilities.entry(name.clone()).or_insert(1024));
        let bound = p
            .as_ref()
            .map_or(range >> 1, |p| (range >> 11) * u32::from(**p));
        let bit = code >= bound;
        self.range = if bit && p.is_some() {
            range - bound
        } else {
            bound
        };
        self.code -= if bit { bound } else { 0 };
        let change = p.map(|p| {
            (
                std::mem::replace(
                    p,
                    if bit {
                        *p - (*p >> 5)
                    } else {
                        *p + ((2048 - *p) >> 5)
                    },
                ),
                *p,
            )
        });
        if self.range < 1 << 24 {
            (self.range, self.code) = (
                self.range << 8,
                self.code << 8 | u32::from(*self.input.next().unwrap()),
            );
        }
        self.decisions.push((name, change, range, code, bound, bit));
        bit
    }

    fn tree(&mut self, name: &str, bits: u32) -> u32 {
        (0..bits).fold(1, |node, _| {
            2 * node + u32::from(self.bit(format!("{name}[{node}]")))
        }) - (1 << bits)
    }

    fn length(&mut self, table: &str, position_state: usize) -> u32 {
        if !self.bit(format!("{table}.choice")) {
            2 + self.tree(&format!("{table}.low[{position_state}]"), 3)
        } else if !self.bit(format!("{table}.choice2")) {
            10 + self.tree(&format!("{table}.mid[{position_state}]"), 3)
        } else {
            18 + self.tree(&format!("{table}.high"), 8)
        }
    }

    fn distance(&mut self, length: u32) -> u32 {
        let slot = self.tree(&format!("slot[{}]", (length - 2).min(3)), 6);
        let Some(bits @ 1..) = (slot / 2).checked_sub(1) else {
            return slot;
        };
        let (name, low) = if slot < 14 {
            (format!("distance[{slot}]"), bits)
        } else {
            ("align".to_owned(), 4)
        };
        let high = (low..bits).fold(2 | slot & 1, |high, _| {
            2 * high + u32::from(self.bit(String::new()))
        });
        high << low | self.tree(&name, low).reverse_bits() >> (32 - low)
    }

    fn literal(&mut self, previous: u8, mut guess: Option<u8>) -> u8 {
        (0..8).rev().fold(1, |symbol: u32, place| {
            let guessed = guess.map(|byte| u32::from(byte >> place & 1));
            let bit = self.bit(format!(
                "literal[{}][{}]",
                previous >> 5,
                guessed.map_or(0, |bit| (1 + bit) << 8) + symbol
            ));
            guess = guess.filter(|_| guessed == Some(bit.into()));
            2 * symbol + u32::from(bit)
        }) as u8
    }

    fn run(&mut self) {
        let mut output = Vec::<u8>::new();
        let mut state = 0;
        let mut reps = vec![0; 4];
        loop {
            let position_state = output.len() % 4;
            let after = |literal, copy| if state < 7 { literal } else { copy };
            let length;
            if !self.bit(format!("isMatch[{state}][{position_state}]")) {
                let guess = (state >= 7).then(|| output[output.len() - 1 - reps[0] as usize]);
                output.push(self.literal(output.last().copied().unwrap_or(0), guess));
                (length, state) = (0, [0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5][state]);
            } else if !self.bit(format!("isRep[{state}]")) {
                (length, state) = (self.length("length", position_state), after(7, 10));
                reps.insert(0, self.distance(length));
            } else {
                let age = (0..3)
                    .take_while(|age| self.bit(format!("isRepG{age}[{state}]")))
                    .count();
                reps[..=age].rotate_right(1);
                let is_short =
                    age == 0 && !self.bit(format!("isRep0Long[{state}][{position_state}]"));
                (length, state) = if is_short {
                    (1, after(9, 11))
                } else {
                    (self.length("repLength", position_state), after(8, 11))
                };
            }
            if reps[0] == u32::MAX {
                return;
            }
            for _ in 0..length {
                output.push(output[output.len() - 1 - reps[0] as usize]);
            }
        }
    }
}

/// The steps of all packets, and the kinds among those.
fn all_steps(file: &[u8]) -> (Vec<Step>, Vec<PacketKind>) {
    let mut session = analyzed(file);
    let stream = session.summary().stream.unwrap();
    (
        (0..stream.packets)
            .flat_map(|number| detail(&mut session, &PacketTarget::Number(number)).steps)
            .collect(),
        stream.kinds,
    )
}

#[test]
fn lzma_steps_follow_the_formulas() {
    let file = Lzma::default().zws(&generate::long_movie(1, 9000, 50));
    let code = u32::from_be_bytes(file[18..22].try_into().unwrap());
    let mut by_hand = ByHand {
        input: file[22..].iter(),
        range: u32::MAX,
        code,
        probabilities: HashMap::new(),
        decisions: Vec::new(),
    };
    by_hand.run();

    let (steps, kinds) = all_steps(&file);
    let mut next_offset = 22;
    assert_eq!(
        (steps.len(), kinds.len()),
        (by_hand.decisions.len(), 8),
        "every kind of packet occurs"
    );
    for (step, expected) in steps.into_iter().zip(by_hand.decisions) {
        let Machine::Range(split) = step.machine else {
            panic!("{step:?}")
        };
        let (name, probability) = split
            .probability
            .map(|probability| (probability.name, probability.value))
            .unzip();
        assert_eq!(
            (
                name.unwrap_or_default(),
                probability,
                split.range.0,
                split.code.0,
                split.bound,
                step.bit
            ),
            expected
        );
        if let Some(byte) = split.input {
            assert_eq!(
                (step.offset, byte),
                (Some(next_offset), file[next_offset as usize])
            );
            next_offset += 1;
        }
    }
    assert!(next_offset + 1 >= file.len() as u64);
}

#[test]
fn the_last_step_of_a_match_names_its_distance() {
    let mut session = analyzed(&Lzma::default().zws(&generate::long_movie(1, 9000, 50)));
    let matches: Vec<_> = session
        .packets(None, 0..9000)
        .into_iter()
        .filter(|packet| packet.kind.name == "match")
        .collect();
    assert!(matches.len() > 100);
    for packet in matches {
        let answer = detail(&mut session, &PacketTarget::Number(packet.number))
            .steps
            .pop()
            .unwrap()
            .answer;
        assert!(
            answer
                .replace(',', "")
                .ends_with(&format!("a distance of {}", packet.distance.unwrap())),
            "{answer}"
        );
    }
}

#[test]
fn bytekiller_steps_follow_the_68000() {
    let file = pak(&generate::text(3, 3000));
    let mut longs = file[4..file.len() - 8]
        .as_chunks()
        .0
        .iter()
        .rev()
        .map(|&long| u32::from_be_bytes(long));
    let mut d0 = longs.next().unwrap();
    for step in all_steps(&file).0 {
        // lsr.l #1,d0; and if that leaves 0: move.l -(a0),d0; move #$10,ccr; roxr.l #1,d0
        let before = d0;
        let loaded = (d0 >> 1 == 0).then(|| longs.next().unwrap());
        d0 = loaded.map_or(d0 >> 1, |long| long >> 1 | 1 << 31);
        let Machine::Register {
            register,
            loaded: shown,
            place,
        } = step.machine
        else {
            panic!("{step:?}")
        };
        assert_eq!(
            (register, shown, step.bit),
            ((before, d0), loaded, loaded.unwrap_or(before) & 1 == 1)
        );
        assert_eq!(
            file[step.offset.unwrap() as usize] >> (7 - place) & 1 == 1,
            step.bit
        );
    }
    assert_eq!((d0, longs.next()), (1, None));
}

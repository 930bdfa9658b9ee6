//! The decoding loop: from decisions to packets, and from packets to bytes.

use super::model::{
    FRESH_LITERAL_CODER, LengthModel, LiteralCoder, Model, POSITION_STATES, STATES,
};
use super::properties::Properties;
use super::range::{RangeDecoder, Registers};
use super::tracer::{DecodedPacket, Operation, Role, Tracer};
use crate::Fault;
use crate::window::Window;

const MIN_LENGTH: usize = 2;
const END_MARKER: u32 = u32::MAX;
/// From this state on, the last packet was a copy.
const AFTER_COPY: usize = 7;
const STATE_AFTER_LITERAL: [u8; STATES] = [0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5, 0, 0, 0, 0];

/// Everything that one packet hands to the next, apart from the output.
#[derive(Clone)]
pub(super) struct PacketDecoder {
    pub properties: Properties,
    model: Box<Model>,
    literal_coders: Vec<LiteralCoder>,
    pub state: usize,
    pub reps: [u32; 4],
    pub registers: Registers,
    pub produced: usize,
}

/// A slice ends before the first packet that would start at either of these.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub produced: usize,
    pub consumed: usize,
}

/// Why packets ran out.
pub(super) enum Halt {
    Marker,
    Fault(Fault),
}

impl PacketDecoder {
    pub fn new(properties: Properties) -> Self {
        Self {
            properties,
            model: Box::new(Model::FRESH),
            literal_coders: vec![FRESH_LITERAL_CODER; properties.literal_coders()],
            state: 0,
            reps: [0; 4],
            registers: Registers::default(),
            produced: 0,
        }
    }

    /// How many bytes its tables take.
    pub fn footprint(&self) -> usize {
        size_of::<Model>() + size_of_val(&self.literal_coders[..])
    }

    /// Reads the preamble: a zero byte, and the first value of `code`.
    pub fn start(&mut self, input: &[u8]) -> Result<(), Fault> {
        match *input {
            [0, a, b, c, d, ..] => {
                self.registers = Registers {
                    range: u32::MAX,
                    code: u32::from_be_bytes([a, b, c, d]),
                    consumed: 5,
                };
                Ok(())
            }
            [first, ..] if first != 0 => Err(Fault::Unexpected {
                what: "the first byte of the LZMA data",
                expected: 0,
                found: first.into(),
            }),
            _ => {
                self.registers.consumed = input.len();
                Err(Fault::Cut)
            }
        }
    }

    /// Decodes whole packets into `window`, which holds all output so far and has slack past
    /// `bounds`.
    #[inline(never)]
    pub fn run<T: Tracer>(
        &mut self,
        input: &[u8],
        mut window: impl Window,
        bounds: Bounds,
        tracer: &mut T,
    ) -> Option<Halt> {
        let mut coder = RangeDecoder {
            registers: self.registers,
            input,
            tracer,
        };
        let model = &mut *self.model;
        let literal_coders = &mut self.literal_coders[..];
        let mut state = self.state;
        let mut position = self.produced;
        let mut reps = self.reps;
        let properties = self.properties;
        let dictionary = self.properties.dictionary_size();
        let position_mask = (1 << self.properties.pb()) - 1;
        // From one literal to the next, this stays out of memory.
        let mut previous = byte_before(&window, position);

        let halt = loop {
            if position >= bounds.produced || coder.registers.consumed >= bounds.consumed {
                break None;
            }
            let before = state % STATES;
            let position_state = (position & position_mask) % POSITION_STATES;

            let (kind, length) = if !coder
                .choice(Role::IsMatch, &mut model.is_match[before][position_state])
            {
                let match_byte = (before >= AFTER_COPY).then(|| {
                    previous = byte_before(&window, position);
                    window.bytes()[position - reps[0] as usize - 1]
                });
                let index = properties.literal_coder(position, previous);
                let byte = literal(&mut coder, &mut literal_coders[index], match_byte);
                if coder.registers.consumed > input.len() {
                    break Some(Halt::Fault(Fault::Cut));
                }
                window.put(position, [byte]);
                previous = byte;
                state = usize::from(STATE_AFTER_LITERAL[before]);
                (Operation::Literal { byte, match_byte }, 1)
            } else {
                let (kind, length) = copy(&mut coder, model, &mut state, position_state, &mut reps);
                if coder.registers.consumed > input.len() {
                    break Some(Halt::Fault(Fault::Cut));
                }
                if reps[0] as usize >= position || reps[0] >= dictionary {
                    if reps[0] == END_MARKER {
                        trace(
                            &mut coder,
                            Operation::End,
                            position,
                            0,
                            (before, state),
                            reps,
                        );
                    }
                    break Some(out_of_reach(reps[0], position, dictionary));
                }
                window.repeat(position, reps[0] as usize + 1, length);
                (kind, length)
            };
            trace(&mut coder, kind, position, length, (before, state), reps);
            position += length;
        };

        (self.registers, self.state, self.produced, self.reps) =
            (coder.registers, state, position, reps);
        halt
    }
}

#[inline(always)]
fn byte_before(window: &impl Window, position: usize) -> u8 {
    window
        .bytes()
        .get(position.wrapping_sub(1))
        .copied()
        .unwrap_or(0)
}

#[inline(always)]
fn literal<T: Tracer>(
    coder: &mut RangeDecoder<T>,
    probabilities: &mut LiteralCoder,
    match_byte: Option<u8>,
) -> u8 {
    match match_byte {
        Some(match_byte) => coder.matched_literal(probabilities, match_byte),
        None => coder.tree::<256>(
            Role::Literal,
            probabilities.first_chunk_mut().expect("the plain tree"),
        ) as u8,
    }
}

/// Decodes any packet but a literal. Its distance ends up at the front of `reps`.
#[inline(always)]
fn copy<T: Tracer>(
    coder: &mut RangeDecoder<T>,
    model: &mut Model,
    state: &mut usize,
    position_state: usize,
    reps: &mut [u32; 4],
) -> (Operation, usize) {
    let before = *state % STATES;
    let after_literal = before < AFTER_COPY;
    let [rep0, rep1, rep2, rep3] = *reps;

    if !coder.choice(Role::IsRep, &mut model.is_rep[before]) {
        let length = length(coder, &mut model.match_length, position_state);
        *reps = [distance(coder, model, length), rep0, rep1, rep2];
        *state = if after_literal { 7 } else { 10 };
        return (Operation::Match, length);
    }
    let rep = if !coder.choice(Role::IsRepG0, &mut model.is_rep_g0[before]) {
        if !coder.choice(
            Role::IsRep0Long,
            &mut model.is_rep0_long[before][position_state],
        ) {
            *state = if after_literal { 9 } else { 11 };
            return (Operation::ShortRep, 1);
        }
        0
    } else if !coder.choice(Role::IsRepG1, &mut model.is_rep_g1[before]) {
        *reps = [rep1, rep0, rep2, rep3];
        1
    } else if !coder.choice(Role::IsRepG2, &mut model.is_rep_g2[before]) {
        *reps = [rep2, rep0, rep1, rep3];
        2
    } else {
        *reps = [rep3, rep0, rep1, rep2];
        3
    };
    *state = if after_literal { 8 } else { 11 };
    (
        Operation::Rep(rep),
        length(coder, &mut model.rep_length, position_state),
    )
}

/// 2 to 9 after `0`, 10 to 17 after `10`, and 18 to 273 after `11`.
#[inline(always)]
fn length<T: Tracer>(
    coder: &mut RangeDecoder<T>,
    model: &mut LengthModel,
    position_state: usize,
) -> usize {
    if !coder.choice(Role::LengthChoice, &mut model.choice[0]) {
        MIN_LENGTH + coder.tree(Role::Length, &mut model.low[position_state])
    } else if !coder.choice(Role::LengthChoice, &mut model.choice[1]) {
        MIN_LENGTH + 8 + coder.tree(Role::Length, &mut model.mid[position_state])
    } else {
        MIN_LENGTH + 16 + coder.tree(Role::Length, &mut model.high)
    }
}

/// The distance less one. Its slot gives the top two bits, and how many bits follow them.
#[inline(always)]
fn distance<T: Tracer>(coder: &mut RangeDecoder<T>, model: &mut Model, length: usize) -> u32 {
    let slot = coder.tree(Role::Slot, &mut model.slot[(length - MIN_LENGTH).min(3)]) as u32;
    if slot < 4 {
        return slot;
    }
    let low_bits = slot / 2 - 1;
    let top = (2 | slot & 1) << low_bits;
    if let Some(tree) = model.distance_bits.get_mut(slot as usize) {
        return top | coder.reverse_tree(Role::DistanceBit, tree, low_bits);
    }
    let middle = coder.direct(low_bits - 4) << 4;
    // The last four bits come lowest first.
    top | middle | u32::from((coder.tree(Role::Align, &mut model.align) as u8).reverse_bits() >> 4)
}

#[cold]
fn out_of_reach(rep0: u32, produced: usize, dictionary: u32) -> Halt {
    let distance = u64::from(rep0) + 1;
    match rep0 {
        END_MARKER => Halt::Marker,
        _ if rep0 as usize >= produced => Halt::Fault(Fault::BeforeStart { distance }),
        _ => Halt::Fault(Fault::BeyondDictionary {
            distance,
            dictionary,
        }),
    }
}

#[inline(always)]
fn trace<T: Tracer>(
    coder: &mut RangeDecoder<T>,
    kind: Operation,
    offset: usize,
    length: usize,
    states: (usize, usize),
    reps: [u32; 4],
) {
    let bits_spent = coder.registers.bits_spent();
    coder.tracer.packet(DecodedPacket {
        kind,
        offset,
        length,
        states,
        reps,
        bits_spent,
    });
}

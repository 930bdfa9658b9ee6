//! The probabilities. Every table has a fixed size, so that indexing it needs no check.

/// The probability that a bit is 0, in 2,048ths.
pub(super) type Probability = u16;

const EVEN: Probability = 1024;
/// Twelve are used. Sixteen lets a mask stand in for a bounds check.
pub(super) const STATES: usize = 16;
pub(super) const POSITION_STATES: usize = 16;
/// A plain tree of 256, and one each for a match bit of 0 and of 1.
pub(super) const LITERAL_CODER_SIZE: usize = 0x300;

/// With room to spare, so that a shift finds a coder and a mask stands in for a bounds check.
pub(super) type LiteralCoder = [Probability; LITERAL_CODER_SIZE.next_power_of_two()];

/// All probabilities but those of literals, whose number depends on the properties.
#[derive(Clone)]
pub(super) struct Model {
    pub is_match: [[Probability; POSITION_STATES]; STATES],
    pub is_rep: [Probability; STATES],
    pub is_rep_g0: [Probability; STATES],
    pub is_rep_g1: [Probability; STATES],
    pub is_rep_g2: [Probability; STATES],
    pub is_rep0_long: [[Probability; POSITION_STATES]; STATES],
    pub match_length: LengthModel,
    pub rep_length: LengthModel,
    /// A tree for each of the lengths 2, 3, 4 and longer.
    pub slot: [[Probability; 64]; 4],
    /// A reverse tree for each of the slots 4 to 13.
    pub distance_bits: [[Probability; 32]; 14],
    pub align: [Probability; 16],
}

#[derive(Clone)]
pub(super) struct LengthModel {
    pub choice: [Probability; 2],
    pub low: [[Probability; 8]; POSITION_STATES],
    pub mid: [[Probability; 8]; POSITION_STATES],
    pub high: [Probability; 256],
}

impl Model {
    /// How many probabilities these tables hold without their padding.
    pub const SPECIFIED_SIZE: usize = 1846;

    pub const FRESH: Self = Self {
        is_match: [[EVEN; POSITION_STATES]; STATES],
        is_rep: [EVEN; STATES],
        is_rep_g0: [EVEN; STATES],
        is_rep_g1: [EVEN; STATES],
        is_rep_g2: [EVEN; STATES],
        is_rep0_long: [[EVEN; POSITION_STATES]; STATES],
        match_length: LengthModel::FRESH,
        rep_length: LengthModel::FRESH,
        slot: [[EVEN; 64]; 4],
        distance_bits: [[EVEN; 32]; 14],
        align: [EVEN; 16],
    };
}

impl LengthModel {
    const FRESH: Self = Self {
        choice: [EVEN; 2],
        low: [[EVEN; 8]; POSITION_STATES],
        mid: [[EVEN; 8]; POSITION_STATES],
        high: [EVEN; 256],
    };
}

pub(super) const FRESH_LITERAL_CODER: LiteralCoder = [EVEN; LITERAL_CODER_SIZE.next_power_of_two()];

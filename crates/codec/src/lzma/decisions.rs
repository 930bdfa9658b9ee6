//! What each of LZMA's decisions is about, and why it has the probability that it has.

use packlens_base::Count;

use super::tracer::{Bit, Role};
use crate::trace::steps::{number, partial};

/// What the last packets were, oldest first.
const STATES: [&str; 12] = [
    "literal, literal",
    "match, literal, literal",
    "rep, literal, literal",
    "shortrep, literal, literal",
    "match, literal",
    "rep, literal",
    "shortrep, literal",
    "literal, match",
    "literal, rep",
    "literal, shortrep",
    "copy, match",
    "copy, rep",
];

/// A state, and the packets that it stands for.
pub(super) fn state(state: usize) -> String {
    format!("{state}: after {}", STATES[state])
}

/// What a packet starts with.
pub(super) struct Context {
    pub state: usize,
    pub position_state: usize,
    /// That of a literal that could be decoded.
    pub coder: usize,
}

#[derive(Default)]
pub(super) struct Words {
    pub part: &'static str,
    pub question: String,
    pub answer: String,
    pub probability: String,
    pub why: String,
}

impl Context {
    /// `earlier` are the packet's bits before this one.
    pub fn words(&self, earlier: &[Bit], bit: Bit) -> Words {
        let all = [earlier, &[bit]].concat();
        let bits = |role| {
            all.iter()
                .filter(|bit| bit.role == role)
                .map(|bit| bit.value())
                .collect::<Vec<_>>()
        };
        let choice = |part, question, answers: [&str; 2]| {
            self.choice(part, question, answers[usize::from(bit.value())], bit.role)
        };
        match bit.role {
            Role::IsMatch => choice(
                "isMatch",
                "A literal (0), or a copy (1)?",
                ["a literal", "a copy"],
            ),
            Role::IsRep => choice(
                "isRep",
                "A new distance (0), or one of the last four (1)?",
                ["a new distance", "an old distance"],
            ),
            Role::IsRepG0 => choice(
                "isRepG0",
                "The last distance (0), or an older one (1)?",
                ["rep0", "an older one"],
            ),
            Role::IsRepG1 => choice(
                "isRepG1",
                "The second-last distance (0), or an older one (1)?",
                ["rep1", "an older one"],
            ),
            Role::IsRepG2 => choice(
                "isRepG2",
                "The third-last distance (0), or the fourth-last (1)?",
                ["rep2", "rep3"],
            ),
            Role::IsRep0Long => choice(
                "isRep0Long",
                "One byte (0), or a length of its own (1)?",
                ["one byte", "a length follows"],
            ),
            Role::Literal => self.literal(&bits(Role::Literal), bit.node),
            Role::LengthChoice | Role::Length => self.length(
                bits(Role::IsRep) == [true],
                &bits(Role::LengthChoice),
                &bits(Role::Length),
                bit.node,
            ),
            Role::Slot => slot(
                length(&bits(Role::LengthChoice), &bits(Role::Length)),
                &bits(Role::Slot),
                bit.node,
            ),
            Role::DistanceBit | Role::Direct | Role::Align => {
                let low = [bits(Role::DistanceBit), bits(Role::Align)].concat();
                distance(number(&bits(Role::Slot)), &bits(Role::Direct), &low, bit)
            }
        }
    }

    fn choice(&self, part: &'static str, question: &str, answer: &str, role: Role) -> Words {
        let state = self.state;
        let position_state = self.position_state;
        let (index, reason) = match role {
            Role::IsMatch | Role::IsRep0Long => {
                (format!("[{position_state}]"), " and for each posState")
            }
            _ => (String::new(), ""),
        };
        let why = format!(
            "There is one for each state{reason}, since what came last hints at what comes next."
        );
        let probability = format!("{part}[{state}]{index}");
        Words {
            part,
            question: question.to_owned(),
            answer: answer.to_owned(),
            probability,
            why,
        }
    }

    fn literal(&self, bits: &[bool], node: usize) -> Words {
        let why = match node >> 8 {
            0 => "The literal's coder has one for each way that a byte can begin.".to_owned(),
            tree => format!(
                "So far the byte agrees with the match byte, whose next bit is {}. That guess has a tree of its own.",
                tree - 1
            ),
        };
        Words {
            part: "literal",
            question: format!("Bit {} of the byte's 8, highest first?", bits.len()),
            answer: field(bits, 8, || format!("the byte 0x{:02X}", number(bits))),
            probability: format!("literal[{}][{node}]", self.coder),
            why,
        }
    }

    fn length(&self, is_rep: bool, choices: &[bool], bits: &[bool], node: usize) -> Words {
        let table = if is_rep { "repLength" } else { "length" };
        let position_state = self.position_state;
        let (tree, width, range) = match choices {
            [false] => (format!("low[{position_state}]"), 3, "2 to 9"),
            [true] => (String::new(), 0, "10 or more"),
            [_, false] => (format!("mid[{position_state}]"), 3, "10 to 17"),
            _ => ("high".to_owned(), 8, "18 to 273"),
        };
        if bits.is_empty() {
            let (question, suffix) = match choices.len() {
                1 => ("A length below 10 (0), or more (1)?", ""),
                _ => ("A length below 18 (0), or more (1)?", "2"),
            };
            let why = "Matches share one, and reps another.".to_owned();
            let probability = format!("{table}.choice{suffix}");
            return Words {
                part: "length",
                question: question.to_owned(),
                answer: range.to_owned(),
                probability,
                why,
            };
        }
        Words {
            part: "length",
            question: format!("Which length from {range}? Bit {} of {width}.", bits.len()),
            answer: field(bits, width, || {
                format!("a length of {}", length(choices, bits))
            }),
            probability: format!("{table}.{tree}[{node}]"),
            why: "It is a node of a tree: the bits so far lead to it.".to_owned(),
        }
    }
}

fn length(choices: &[bool], bits: &[bool]) -> u32 {
    2 + 8 * choices.iter().filter(|&&choice| choice).count() as u32 + number(bits)
}

/// The least distance of a slot, and how many bits follow it.
fn slot_range(slot: u32) -> (u64, u32) {
    if slot < 4 {
        (u64::from(slot) + 1, 0)
    } else {
        (
            ((2 | u64::from(slot) & 1) << (slot / 2 - 1)) + 1,
            slot / 2 - 1,
        )
    }
}

fn slot(length: u32, bits: &[bool], node: usize) -> Words {
    let meaning = || match (number(bits), slot_range(number(bits))) {
        (slot, (least, 0)) => format!("slot {slot}, a distance of {least}"),
        (slot, (least, more)) => {
            format!(
                "slot {slot}, a distance of {} to {}",
                Count(least, ""),
                Count(least + (1 << more) - 1, "")
            )
        }
    };
    Words {
        part: "slot",
        question: format!("About how far back? Bit {} of 6.", bits.len()),
        answer: field(bits, 6, meaning),
        probability: format!("slot[{}][{node}]", (length - 2).min(3)),
        why: "The lengths 2, 3, 4 and longer each have a tree, since short copies tend to be near."
            .to_owned(),
    }
}

/// `low` are the bits that come lowest first, after any `direct` ones.
fn distance(slot: u32, direct: &[bool], low: &[bool], bit: Bit) -> Words {
    let (least, width) = slot_range(slot);
    let highest_first: Vec<_> = direct.iter().chain(low.iter().rev()).copied().collect();
    let missing = width as usize - highest_first.len();
    let digits = partial(&highest_first, 0);
    let so_far = format!(
        "{}{}{}",
        &digits[..direct.len()],
        "·".repeat(missing),
        &digits[direct.len()..]
    );
    let answer = match least + u64::from(number(&highest_first)) {
        _ if missing > 0 => so_far,
        0x1_0000_0000 => format!("{so_far}: the end marker"),
        distance => format!("{so_far}: a distance of {}", Count(distance, "")),
    };
    let question = format!("Where in the slot? Bit {} of {width}.", highest_first.len());
    let (part, probability, why) = match bit.role {
        Role::Direct => {
            return Words {
                part: "direct",
                question,
                answer,
                ..Words::default()
            };
        }
        Role::Align => (
            "align",
            format!("align[{}]", bit.node),
            "All far distances share a tree for their lowest 4 bits, which come lowest first.",
        ),
        _ => (
            "distance",
            format!("distance[{slot}][{}]", bit.node),
            "Each slot below 14 has a tree for its low bits, which come lowest first.",
        ),
    };
    Words {
        part,
        question,
        answer,
        probability,
        why: why.to_owned(),
    }
}

/// The bits so far, and their `meaning` once all `width` are there.
fn field(bits: &[bool], width: usize, meaning: impl Fn() -> String) -> String {
    if bits.len() < width {
        partial(bits, width)
    } else {
        format!("{}: {}", partial(bits, width), meaning())
    }
}

//! The names of the parts of a packet, for its steps.

/// A number in a packet.
pub(crate) struct Part {
    pub name: &'static str,
    pub question: &'static str,
    /// What it counts, or nothing.
    pub noun: &'static str,
}

/// A bit that chooses between two things.
pub(crate) struct Flag {
    pub name: &'static str,
    pub question: &'static str,
    /// What a 0 and a 1 mean.
    pub answers: [&'static str; 2],
}

const fn part(name: &'static str, question: &'static str, noun: &'static str) -> Part {
    Part {
        name,
        question,
        noun,
    }
}

pub(crate) static KIND: Part = part("kind", "What kind of packet is this?", "");
pub(crate) static LITERAL: Part = part("byte", "Which byte is written next?", "");
pub(crate) static COUNT: Part = part("count", "How many literals follow?", "literal");
pub(crate) static NEXT_COUNT: Part = part(
    "next count",
    "How many literals follow the match?",
    "literal",
);
pub(crate) static LENGTH: Part = part("length", "How many bytes does the match copy?", "byte");
pub(crate) static DISTANCE: Part = part("distance", "From how far away does it copy?", "byte");
pub(crate) static PACKETS: Part =
    part("packets", "How many packets does the block have?", "packet");
pub(crate) static TABLE: Part = part(
    "table",
    "This number helps to define the block's codes.",
    "",
);

const fn kind(answers: [&'static str; 2]) -> Flag {
    Flag {
        name: "kind",
        question: "What comes next?",
        answers,
    }
}

pub(crate) static IS_MATCH: Flag = kind(["literal bytes", "a match"]);
pub(crate) static IS_LITERAL: Flag = kind(["a match", "literal bytes"]);
pub(crate) static HAS_MORE_BLOCKS: Flag = kind(["the end of the stream", "another block"]);
pub(crate) static IS_FAR: Flag = Flag {
    name: "range",
    question: "How many bits does the distance have?",
    answers: ["few, for a near source", "many, for a far one"],
};

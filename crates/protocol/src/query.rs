//! What people type into the search box. Much of it can be read in several ways.

use std::fmt;

use packlens_base::limits::MAX_QUERY_LENGTH;
use packlens_base::{Count, printable};
use serde::{Deserialize, Serialize};

use crate::offset;

/// One way to read a query.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    /// Text in any case: in the file's encoding, in UTF-8 or UTF-16, or as static text.
    Text(String),
    /// Bytes, each with a mask of the bits that count.
    Hex(Vec<(u8, u8)>),
    /// Fields that have this name, this value, or both.
    Field(Option<String>, Option<String>),
    /// Fields that have this name, and a number that compares so.
    Comparison(String, Comparison),
    /// The definition and the uses of a character.
    Character(u16),
    /// The field with this path.
    Path(String),
    /// The fields at this offset.
    Offset(u64),
}

/// A test of a field's number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// Whether a number passes that is less than `number`, equal to it, or greater.
    passes: [bool; 3],
    number: f64,
    /// Whether the stored number is meant, and not the one that is shown.
    pub is_raw: bool,
}

/// The longer of two signs that start alike comes first.
const OPERATORS: [(&str, [bool; 3]); 9] = [
    (">=", [false, true, true]),
    ("<=", [true, true, false]),
    ("!=", [true, false, true]),
    ("<>", [true, false, true]),
    (">", [false, false, true]),
    ("<", [true, false, false]),
    ("≥", [false, true, true]),
    ("≤", [true, true, false]),
    ("≠", [true, false, true]),
];

impl Comparison {
    /// Whether a field with this `number` passes.
    pub fn passes(&self, number: f64) -> bool {
        number
            .partial_cmp(&self.number)
            .is_some_and(|order| self.passes[(order as i8 + 1) as usize])
    }
}

impl Query {
    /// The names of the readings, for scripts.
    pub const READINGS: [&str; 6] = ["text", "hex", "field", "id", "path", "offset"];

    /// The name of this reading.
    pub fn reading(&self) -> &'static str {
        Self::READINGS[match self {
            Self::Text(_) => 0,
            Self::Hex(_) => 1,
            Self::Field(..) | Self::Comparison(..) => 2,
            Self::Character(_) => 3,
            Self::Path(_) => 4,
            Self::Offset(_) => 5,
        }]
    }
}

/// Every way to read `typed`, the likeliest first. A path comes before text if it starts with one of
/// the file's `roots`.
pub fn readings(typed: &str, roots: &[&str]) -> Vec<Query> {
    let text = typed.trim();
    let quoted = [('"', '"'), ('“', '”'), ('\'', '\'')]
        .iter()
        .find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    let as_text = |text: &str| {
        (1..=MAX_QUERY_LENGTH)
            .contains(&text.chars().count())
            .then(|| Query::Text(text.to_owned()))
    };
    if let Some(quoted) = quoted {
        return as_text(quoted).into_iter().collect();
    }
    let offsets = offset::readings(text);
    let bytes = hex(text).map(Query::Hex);
    let number = offsets.first().map(|reading| reading.offset);
    // Digits in pairs are bytes, and letters alone are a word, before they are a number.
    let is_bytes = bytes.is_some()
        && (text.contains(['?', ' '])
            || number.is_none() && text.contains(|c: char| !c.is_alphabetic()));
    let is_number = !is_bytes && text.contains(|c: char| c.is_ascii_digit() || "$#".contains(c));
    let offsets = || offsets.iter().map(|reading| Query::Offset(reading.offset));

    let mut readings = Vec::from_iter(bytes.clone().filter(|_| is_bytes));
    readings.extend(offsets().filter(|_| is_number));
    readings.extend(path(text).filter(|_| is_rooted(text, roots)));
    readings.extend(
        [
            character(text),
            comparison(text).or_else(|| assignment(text)),
            as_text(text),
            bytes,
        ]
        .into_iter()
        .flatten(),
    );
    readings.extend(is_name(text).then(|| Query::Field(Some(text.to_owned()), None)));
    readings.extend(path(text));
    if is_number {
        readings.extend(
            number
                .and_then(|id| id.try_into().ok())
                .map(Query::Character),
        );
    }
    readings.extend(
        integer(text)
            .filter(|_| is_number)
            .map(|value| Query::Field(None, Some(value.to_string()))),
    );
    readings.extend(offsets());
    readings
        .iter()
        .enumerate()
        .filter(|&(place, query)| !readings[..place].contains(query))
        .map(|(_, query)| query.clone())
        .collect()
}

/// Which of all `readings` of a query are searched for if nobody chooses among them.
///
/// A number is in every file as a byte, as digits and as a value, so those readings have to be asked
/// for.
pub fn is_default(query: &Query, readings: &[Query]) -> bool {
    let is_number = matches!(readings.first(), Some(Query::Offset(_)));
    match query {
        _ if Some(query) == readings.first() => true,
        Query::Offset(_) => is_number,
        Query::Hex(bytes) => bytes.len() > 1,
        Query::Text(text) => !is_number || text.len() > 4,
        Query::Field(name, _) => name.is_some(),
        Query::Comparison(..) => true,
        Query::Path(_) | Query::Character(_) => false,
    }
}

/// A whole number as people type it, perhaps with a sign.
pub fn integer(text: &str) -> Option<i64> {
    let (sign, digits) = text
        .trim()
        .strip_prefix(['-', '−'])
        .map_or((1, text), |digits| (-1, digits));
    Some(sign * i64::try_from(offset::readings(digits).first()?.offset).ok()?)
}

fn hex(text: &str) -> Option<Vec<(u8, u8)>> {
    let text = text
        .to_ascii_lowercase()
        .replace("0x", " ")
        .replace("\\x", " ");
    let groups: Vec<_> = text
        .split(|c: char| c.is_whitespace() || ",;:-_$%{}[]".contains(c))
        .filter(|group| !group.is_empty())
        .collect();
    let mut nibbles = Vec::new();
    for group in &groups {
        let digits = group.strip_suffix('h').unwrap_or(group);
        // In a list, a lone digit or mark is a byte.
        nibbles.extend(
            (digits.len() == 1 && groups.len() > 1)
                .then(|| if digits == "?" { (0, 0) } else { (0, 0xF) }),
        );
        for digit in digits.chars() {
            nibbles.push(if digit == '?' {
                (0, 0)
            } else {
                (digit.to_digit(16)? as u8, 0xF)
            });
        }
        nibbles.len().is_multiple_of(2).then_some(())?;
    }
    let bytes: Vec<_> = nibbles
        .as_chunks()
        .0
        .iter()
        .map(|[high, low]| (high.0 << 4 | low.0, high.1 << 4 | low.1))
        .collect();
    (bytes.len() <= MAX_QUERY_LENGTH && bytes.iter().any(|&(_, mask)| mask != 0)).then_some(bytes)
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn is_rooted(text: &str, roots: &[&str]) -> bool {
    let is_start = |segment: &str| roots.iter().any(|root| root.eq_ignore_ascii_case(segment));
    crate::path::segments(text).next().is_some_and(is_start) && text.contains(['/', '›'])
}

fn path(text: &str) -> Option<Query> {
    let mut segments = crate::path::segments(text);
    (is_name(segments.next()?)
        && segments.all(|segment| is_name(segment) || segment.parse::<u32>().is_ok()))
    .then(|| Query::Path(text.to_owned()))
}

/// `id 12`, `ID=12` or `character 12`.
fn character(text: &str) -> Option<Query> {
    let text = text.to_ascii_lowercase();
    let number = ["id", "character"]
        .iter()
        .find_map(|word| text.strip_prefix(word))?
        .trim_start_matches([' ', '=', ':']);
    integer(number)
        .filter(|_| number.contains(|c: char| c.is_ascii_digit()))?
        .try_into()
        .ok()
        .map(Query::Character)
}

/// `Version >= 9`, or `FrameRate < raw:7680`.
fn comparison(text: &str) -> Option<Query> {
    let (name, rest) = text.split_at(text.find(|letter| "<>!≥≤≠".contains(letter))?);
    let (value, passes) = OPERATORS
        .iter()
        .find_map(|&(sign, passes)| Some((rest.strip_prefix(sign)?.trim(), passes)))?;
    let raw = value.strip_prefix("raw:");
    // Letters alone would read as hex, and `a < b` is text.
    let value = Some(raw.unwrap_or(value))
        .filter(|value| value.contains(|letter: char| letter.is_ascii_digit()))?;
    let number = value
        .parse()
        .ok()
        .or_else(|| integer(value).map(|number| number as f64))?;
    let comparison = Comparison {
        passes,
        number,
        is_raw: raw.is_some(),
    };
    is_name(name.trim()).then(|| Query::Comparison(name.trim().to_owned(), comparison))
}

/// `Depth = 5`, or `= 5`.
fn assignment(text: &str) -> Option<Query> {
    let (name, value) = text.split_once('=')?;
    let name = name.trim();
    let value = value
        .trim_start_matches('=')
        .trim()
        .trim_matches(['"', '“', '”']);
    let some = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    (is_name(name) || name.is_empty() && !value.is_empty())
        .then(|| Query::Field(some(name), some(value)))
}

/// What it looks for, in a few words.
impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => write!(f, "the text “{}”", printable(text)),
            Self::Hex(bytes) => {
                let nibble = |value: u8, mask: u8| {
                    if mask & 0xF == 0 {
                        "?".to_owned()
                    } else {
                        format!("{:X}", value & 0xF)
                    }
                };
                f.write_str("the bytes")?;
                bytes.iter().try_for_each(|&(value, mask)| {
                    write!(
                        f,
                        " {}{}",
                        nibble(value >> 4, mask >> 4),
                        nibble(value, mask)
                    )
                })
            }
            Self::Field(name, value) => {
                f.write_str("fields")?;
                if let Some(name) = name {
                    write!(f, " named {name}")?;
                }
                if let Some(value) = value {
                    write!(f, " that hold {}", printable(value))?;
                }
                Ok(())
            }
            Self::Comparison(
                name,
                Comparison {
                    passes,
                    number,
                    is_raw,
                },
            ) => {
                let sign = OPERATORS
                    .iter()
                    .find(|(_, own)| own == passes)
                    .map_or("", |(sign, _)| sign);
                write!(
                    f,
                    "fields with {name} {sign} {}{number}",
                    if *is_raw { "raw:" } else { "" }
                )
            }
            Self::Character(id) => write!(f, "character {id}"),
            Self::Path(path) => write!(f, "the path {}", printable(path)),
            Self::Offset(offset) => write!(f, "offset 0x{offset:X} ({})", Count(offset, "")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(typed: &str) -> Vec<String> {
        readings(typed, &["file", "Tags"])
            .iter()
            .map(Query::to_string)
            .collect()
    }

    #[test]
    fn hex_is_read_as_people_type_it() {
        for typed in [
            "de ad",
            "0xDE, 0xAD",
            "\\xde\\xad",
            "DE-AD",
            "$DE $AD",
            "{ 0xde,0xad }",
            "DEh ADh",
            "de:ad",
            "%DE%AD",
            "DEAD",
            "0xDEAD",
        ] {
            assert!(
                read(typed).contains(&"the bytes DE AD".to_owned()),
                "{typed}"
            );
        }
        assert_eq!(read("de ad")[0], "the bytes DE AD");
        assert_eq!(
            [&read("DE ?? 0?")[0], &read("1 ? 3")[0]],
            ["the bytes DE ?? 0?", "the bytes 01 ?? 03"]
        );
    }

    #[test]
    fn the_likeliest_reading_comes_first() {
        let firsts = [
            ("0x1F", "offset 0x1F (31)"),
            ("$1F", "offset 0x1F (31)"),
            ("1,024", "offset 0x400 (1,024)"),
            ("face", "the text “face”"),
            ("level2.swf", "the text “level2.swf”"),
            ("http://a/b", "the text “http://a/b”"),
            ("Tags/4", "the path Tags/4"),
            ("ID 12", "character 12"),
            ("Version>=9", "fields with Version >= 9"),
            ("FrameRate ≠ 29.97", "fields with FrameRate != 29.97"),
            ("Length < raw:0x10", "fields with Length < raw:16"),
            ("a < b", "the text “a < b”"),
            ("Depth == -5", "fields named Depth that hold -5"),
        ];
        for (typed, first) in firsts {
            assert_eq!(read(typed)[0], first);
        }
    }

    #[test]
    fn an_ambiguous_query_has_each_reading() {
        let all = [
            "offset 0xC (12)",
            "offset 0x12 (18)",
            "the text “12”",
            "the bytes 12",
            "character 12",
            "fields that hold 12",
        ];
        assert_eq!(read("12"), all);
        assert_eq!(read("\" 12\""), ["the text “ 12”"]);
        assert!(
            read(" ").is_empty() && !read("??").iter().any(|reading| reading.contains("bytes"))
        );
    }
}

//! SWZ: a library that Adobe signed. It is a PKCS #7 SignedData message in DER, whose content is a
//! movie.

use std::ops::Range;

use packlens_base::Count;
use packlens_cursor::{Cursor, Mark, Parse, Value};
use packlens_format::{Evidence, File, Format, Match, Member, Probe};

use crate::Signature;

const INTEGER: u8 = 0x02;
const OCTET_STRING: u8 = 0x04;
const OBJECT_IDENTIFIER: u8 = 0x06;
const SEQUENCE: u8 = 0x30;
const SET: u8 = 0x31;
const EXPLICIT_0: u8 = 0xA0;

/// The elements that come before the movie: the tag of each, its name and what it is.
const ELEMENTS: [(u8, &str, &str); 10] = [
    (SEQUENCE, "ContentInfo", "Begins the whole message."),
    (
        OBJECT_IDENTIFIER,
        "ContentType",
        "1.2.840.113549.1.7.2: the message is signed data.",
    ),
    (EXPLICIT_0, "Content", "Begins the message's content."),
    (SEQUENCE, "SignedData", "Begins the signed data."),
    (INTEGER, "Version", "The version of the syntax."),
    (SET, "DigestAlgorithms", "The hashes that the signers used."),
    (SEQUENCE, "SignedContentInfo", "Begins what is signed."),
    (
        OBJECT_IDENTIFIER,
        "SignedContentType",
        "1.2.840.113549.1.7.1: what is signed is plain data.",
    ),
    (EXPLICIT_0, "SignedContent", "Begins that data."),
    (OCTET_STRING, "OctetString", "Says how long the movie is."),
];

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "SWZ",
    about: "Opens the movie of a signed library. The signature is not verified.",
    ids: || vec!["swz"],
    open,
    file_name: "library.swz",
    ..Probe::DEFAULT
};

struct Swz {
    movie: Range<usize>,
}

fn open(file: &[u8]) -> Option<Match> {
    let (length, start) = Mark::from(file).read(|c| Ok((header(c)?, c.offset() as usize)))?;
    let movie = start..start.saturating_add(length as usize).min(file.len());
    Signature::of(&file[movie.clone()])?;
    Some(Match::new(
        Swz { movie },
        [Evidence::Signature, Evidence::Lengths],
    ))
}

impl Format for Swz {
    fn id(&self) -> &'static str {
        "swz"
    }

    fn title(&self) -> String {
        "signed Flash library".to_owned()
    }

    fn members(&self) -> Vec<Member> {
        vec![Member::plain(
            self.movie.clone(),
            "movie.swf",
            "the library's movie".to_owned(),
        )]
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| file.sizes());
        header(c)?;
        c.field("Movie", "The SWF file that is signed.")
            .bytes(self.movie.len() as u64)?;
        c.field("Signatures", "The certificates and the signatures.")
            .rest()
            .map(drop)
    }
}

/// Reads up to the movie, and returns its length.
fn header(c: &mut Cursor) -> Parse<u32> {
    ELEMENTS.iter().try_fold(0, |_, &(tag, name, about)| {
        c.group(name, about, |c| element(c, tag))
    })
}

/// Reads an element, or only its tag and length if the movie lies inside it. Returns the length.
fn element(c: &mut Cursor, expected: u8) -> Parse<u32> {
    let tag = c
        .field("Tag", "The ASN.1 type.")
        .shown(|tag| format!("0x{tag:02X}"))
        .u8()?;
    if tag != expected {
        return c.invalid("The tag", tag);
    }
    let length = length(c)?;
    c.label(|| Count(length, "byte").to_string());
    if matches!(tag, INTEGER | OBJECT_IDENTIFIER | SET) {
        c.field("Value", "The element's contents.")
            .bytes(length.into())?;
    }
    Ok(length)
}

/// A first byte below 128 is the length. Above that, it counts the bytes that have the length.
fn length(c: &mut Cursor) -> Parse<u32> {
    let [first] = c.peek("Length")?;
    let more = if first < 0x80 {
        0
    } else {
        usize::from(first & 0x7F)
    };
    let length = match c.data()[c.offset() as usize + 1..].get(..more) {
        Some([]) => u32::from(first & 0x7F),
        Some(bytes) if more <= 4 => bytes
            .iter()
            .fold(0, |length, &byte| length << 8 | u32::from(byte)),
        _ => return c.invalid("The first byte of a length", first),
    };
    c.field("Length", "The size of the element's contents.")
        .custom(1 + more as u64, "DER length", Value::Integer(length.into()))?;
    Ok(length)
}

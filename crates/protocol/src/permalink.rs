//! Links to a field. Users keep these, so every form that a release wrote must always parse.

use std::fmt;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use crate::picture::{Colors, Layout, PictureSettings};
use crate::stage::FrameId;

/// How much of a file's SHA-256 a link must have.
const HASH_DIGITS: usize = 16;

/// A link to a place in a file. It displays as a URL's fragment, `#` included.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Permalink {
    /// The start of the file's SHA-256, in lower-case hex.
    pub sha256: String,
    /// The field. `None` points to the file as a whole.
    pub path: Option<String>,
    /// Without a field, the path of the embedded file that the link points to or into.
    pub inside: Option<String>,
    /// A range of bytes in that field's space. The link has its first and its last offset.
    pub bytes: Option<Range<u64>>,
    /// A packet, by its number in the order of decoding.
    pub packet: Option<u64>,
    /// The path of the compressed field that has that packet. `None` for the file's own stream.
    pub stream: Option<String>,
    /// One of that packet's bits, from 0.
    pub step: Option<usize>,
    /// How the picture is drawn, if the link is to that.
    pub picture: Option<PictureSettings>,
    /// The chosen pixel of that picture.
    pub pixel: Option<(u32, u32)>,
    /// The frame on the stage, if the link is to that.
    pub frame: Option<FrameId>,
    /// The space and the bytes that are listed as 68000 code, if the link is to that.
    pub code: Option<(String, Range<u64>)>,
    /// The label of the encoding for text that does not record its own.
    pub encoding: Option<String>,
    /// The file itself, if the user chose to send it along.
    pub file: Option<Vec<u8>>,
}

/// Why a fragment that is meant as a link cannot be followed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// `v` is above 1.
    #[error("This link was made by a later version of Packlens.")]
    LaterVersion,
    /// `v` or `sha256` is missing or damaged.
    #[error("This link is cut short or damaged: it does not say which file it is for.")]
    Damaged,
}

impl Permalink {
    /// A link into the file whose whole hash is `sha256`.
    pub fn new(sha256: &str, path: Option<String>, bytes: Option<Range<u64>>) -> Self {
        Self {
            sha256: sha256.chars().take(HASH_DIGITS).collect(),
            path,
            bytes,
            ..Self::default()
        }
    }

    /// Parses a fragment. Returns `None` if it is not meant as a link. Unknown keys are ignored.
    pub fn parse(fragment: &str) -> Result<Option<Self>, LinkError> {
        let fragment = restored(fragment);
        let pairs = form_urlencoded::parse(fragment.as_bytes());
        let value = |key| {
            pairs
                .into_iter()
                .find(|pair| pair.0 == key)
                .map(|pair| pair.1.into_owned())
        };
        let version = value("v");
        let sha256 = value("sha256");
        if version.is_none() && sha256.is_none() {
            return Ok(None);
        }
        match version.and_then(|version| version.parse::<u32>().ok()) {
            Some(1) => {}
            Some(2..) => return Err(LinkError::LaterVersion),
            _ => return Err(LinkError::Damaged),
        }
        let is_hash = |hash: &String| {
            hash.len() >= HASH_DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
        };
        Ok(Some(Self {
            sha256: sha256
                .filter(is_hash)
                .ok_or(LinkError::Damaged)?
                .to_ascii_lowercase(),
            path: value("path").filter(|path| !path.is_empty()),
            inside: value("in").filter(|path| !path.is_empty()),
            bytes: value("bytes").and_then(|range| parse_range(&range)),
            packet: value("packet").and_then(|number| number.parse().ok()),
            stream: value("stream").filter(|path| !path.is_empty()),
            step: value("step").and_then(|number| number.parse().ok()),
            picture: value("picture").map(|source| PictureSettings {
                source: parse_region(&source),
                layout: value("layout").and_then(|layout| Layout::parse(&layout)),
                colors: value("colors").and_then(|colors| Colors::parse(&colors)),
            }),
            pixel: value("pixel").and_then(|point| {
                let (x, y) = point.split_once(',')?;
                x.parse().ok().zip(y.parse().ok())
            }),
            frame: value("frame").and_then(|number| {
                let character = value("id").and_then(|id| id.parse().ok());
                Some(FrameId {
                    character,
                    number: number.parse().ok()?,
                })
            }),
            code: value("code").and_then(|region| parse_region(&region)),
            encoding: value("encoding"),
            file: value("file").and_then(|file| parse_file(file.as_bytes())),
        }))
    }

    /// Whether `fragment`, which this link was parsed from, has a key whose value is missing or
    /// invalid.
    pub fn lacks_part_of(&self, fragment: &str) -> bool {
        form_urlencoded::parse(restored(fragment).as_bytes()).any(|(key, value)| match &*key {
            "bytes" => self.bytes.is_none(),
            "packet" => self.packet.is_none(),
            "step" => self.step.is_none(),
            "layout" => self
                .picture
                .as_ref()
                .is_none_or(|picture| picture.layout.is_none()),
            "colors" => self
                .picture
                .as_ref()
                .is_none_or(|picture| picture.colors.is_none()),
            "pixel" => self.pixel.is_none(),
            "frame" => self.frame.is_none(),
            "id" => self.frame.is_none_or(|frame| frame.character.is_none()),
            "code" => self.code.is_none(),
            "file" => self.file.is_none(),
            _ => value.is_empty(),
        })
    }

    /// The same link, relative to the outer file that embeds this one at the path `host`.
    pub fn within(self, host: &str) -> Self {
        if let Some(path) = &self.path {
            return Self {
                path: Some(format!("{host}/{path}")),
                inside: None,
                ..self
            };
        }
        let inside = match &self.inside {
            Some(inside) => format!("{host}/{inside}"),
            None => host.to_owned(),
        };
        Self {
            inside: Some(inside),
            ..self
        }
    }

    /// Whether the link is for the file whose whole hash is `sha256`.
    pub fn is_for(&self, sha256: &str) -> bool {
        sha256.starts_with(&self.sha256)
    }
}

/// Undoes what chat programs do: they escape a link once or twice more, or include the punctuation
/// after it.
fn restored(fragment: &str) -> String {
    let unescaped = |text: &str| {
        percent_decode_str(text)
            .decode_utf8_lossy()
            .replace("&amp;", "&")
    };
    unescaped(&unescaped(fragment))
        .trim_start_matches('#')
        .trim_end_matches(['.', ',', ')', '>', '!', '?', ';'])
        .into()
}

/// Decodes Base64. If it is cut short, returns the bytes that remain.
fn parse_file(digits: &[u8]) -> Option<Vec<u8>> {
    URL_SAFE_NO_PAD
        .decode(digits)
        .or_else(|_| URL_SAFE_NO_PAD.decode(&digits[..digits.len() / 4 * 4]))
        .ok()
}

/// A space, a comma and a range.
fn parse_region(text: &str) -> Option<(String, Range<u64>)> {
    let (space, bytes) = text.rsplit_once(',')?;
    Some((space.to_owned(), parse_range(bytes)?))
}

fn parse_range(text: &str) -> Option<Range<u64>> {
    let (first, last) = text.split_once('-')?;
    Some(first.parse().ok()?..last.parse::<u64>().ok()?.checked_add(1)?)
        .filter(|range| !range.is_empty())
}

impl fmt::Display for Permalink {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#v=1&sha256={}", self.sha256)?;
        if let Some(path) = &self.path {
            write!(f, "&path={path}")?;
        }
        if let Some(path) = &self.inside {
            write!(f, "&in={path}")?;
        }
        if let Some(bytes) = &self.bytes {
            write!(f, "&bytes={}-{}", bytes.start, bytes.end - 1)?;
        }
        if let Some(path) = &self.stream {
            write!(f, "&stream={path}")?;
        }
        if let Some(packet) = &self.packet {
            write!(f, "&packet={packet}")?;
        }
        if let Some(step) = &self.step {
            write!(f, "&step={step}")?;
        }
        if let Some(PictureSettings {
            source,
            layout,
            colors,
        }) = &self.picture
        {
            match source {
                Some((space, bytes)) => {
                    write!(f, "&picture={space},{}-{}", bytes.start, bytes.end - 1)?;
                }
                None => f.write_str("&picture=all")?,
            }
            if let Some(layout) = layout {
                write!(f, "&layout={layout}")?;
            }
            if let Some(colors) = colors {
                write!(f, "&colors={colors}")?;
            }
        }
        if let Some((x, y)) = self.pixel {
            write!(f, "&pixel={x},{y}")?;
        }
        if let Some(FrameId { character, number }) = self.frame {
            if let Some(id) = character {
                write!(f, "&id={id}")?;
            }
            write!(f, "&frame={number}")?;
        }
        if let Some((space, bytes)) = &self.code {
            write!(f, "&code={space},{}-{}", bytes.start, bytes.end - 1)?;
        }
        if let Some(encoding) = &self.encoding {
            write!(f, "&encoding={encoding}")?;
        }
        if let Some(file) = &self.file {
            write!(f, "&file={}", URL_SAFE_NO_PAD.encode(file))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HASH: &str = "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";

    #[test]
    fn the_written_form_is_fixed() {
        let link = Permalink {
            encoding: Some("Shift_JIS".into()),
            ..Permalink::new(HASH, Some("movie/Tags/2".into()), Some(16..32))
        };
        let fragment =
            "#v=1&sha256=0123456789abcdef&path=movie/Tags/2&bytes=16-31&encoding=Shift_JIS";
        assert_eq!(link.to_string(), fragment);
        assert_eq!(Permalink::parse(fragment), Ok(Some(link)));

        let link = Permalink {
            packet: Some(12),
            step: Some(3),
            ..Permalink::new(HASH, None, None)
        };
        let fragment = "#v=1&sha256=0123456789abcdef&packet=12&step=3";
        assert_eq!(
            (link.to_string().as_str(), Permalink::parse(fragment)),
            (fragment, Ok(Some(link)))
        );
    }

    #[test]
    fn a_link_may_lead_into_an_embedded_file_and_may_hold_the_file() {
        let link = Permalink {
            file: Some(vec![0xFB, 0xFF]),
            ..Permalink::new(HASH, None, None)
        };
        let link = link.within("file/Movie").within("file/Data/7");
        let fragment = "#v=1&sha256=0123456789abcdef&in=file/Data/7/file/Movie&file=-_8";
        assert_eq!(
            (link.to_string().as_str(), Permalink::parse(fragment)),
            (fragment, Ok(Some(link)))
        );
    }

    #[test]
    fn a_link_keeps_the_settings_of_a_picture() {
        for settings in [
            "all",
            "all&colors=grey",
            "file,16-8015&layout=320x200x1,plane,indexed,16&colors=words,8016",
            "all&layout=16x2x6,row,ham,0&colors=000000,ff8800",
        ] {
            let fragment = format!("#v=1&sha256=0123456789abcdef&picture={settings}");
            assert_eq!(
                Permalink::parse(&fragment).unwrap().unwrap().to_string(),
                fragment
            );
        }
    }

    #[test]
    fn order_case_escapes_and_unknown_keys_do_not_matter() {
        let fragment = format!(
            "#path=movie%2FFrameCount&new=1&sha256={}&v=1",
            HASH.to_uppercase()
        );
        let link = Permalink::parse(&fragment).unwrap().unwrap();
        assert!(link.is_for(HASH));
        assert!(!link.is_for(&HASH.replace('f', "e")));
        assert_eq!(link.path.as_deref(), Some("movie/FrameCount"));
    }

    #[test]
    fn what_a_chat_program_does_to_a_link_is_undone() {
        let link = Permalink::new(HASH, Some("movie/Tags/2".into()), None);
        let written = link.to_string();
        let escaped = written
            .replace('=', "%3D")
            .replace('&', "%26")
            .replace('/', "%252F");
        for fragment in [
            escaped.replace('%', "%25"),
            escaped,
            written.replace('&', "&amp;"),
            written.clone() + ").",
        ] {
            assert_eq!(
                Permalink::parse(&fragment),
                Ok(Some(link.clone())),
                "{fragment}"
            );
        }
        assert_eq!(
            Permalink::parse(&(written + "&file=YWJjZ"))
                .unwrap()
                .unwrap()
                .file
                .unwrap(),
            b"abc"
        );
    }

    #[test]
    fn a_link_knows_when_its_end_is_lost() {
        for (end, is_lost) in [
            ("&pa", true),
            ("&path=", true),
            ("&bytes=16-", true),
            ("&file=YW…", true),
            ("&bytes=1-2&new=1", false),
        ] {
            let fragment = format!("#v=1&sha256={HASH}{end}");
            assert_eq!(
                Permalink::parse(&fragment)
                    .unwrap()
                    .unwrap()
                    .lacks_part_of(&fragment),
                is_lost,
                "{end}"
            );
        }
    }

    #[test]
    fn other_fragments_say_why_they_fail() {
        assert_eq!(Permalink::parse(""), Ok(None));
        assert_eq!(Permalink::parse("#top"), Ok(None));
        assert_eq!(
            Permalink::parse("#v=1&sha256=01234"),
            Err(LinkError::Damaged)
        );
        assert_eq!(
            Permalink::parse("#v=2&file=x"),
            Err(LinkError::LaterVersion)
        );
    }
}

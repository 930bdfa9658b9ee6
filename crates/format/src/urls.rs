//! Finding URLs in text. Movies mostly load by relative names, so those count too.

use std::net::Ipv4Addr;
use std::ops::Range;

/// Schemes that have no `//`, and hosts that go without a scheme.
const STARTS: [&str; 4] = ["mailto:", "javascript:", "fscommand:", "www."];
/// What a movie loads, or sends to.
const EXTENSIONS: &str = "asp aspx bat cfm cgi css dll do exe f4v flv gif htm html jar jpeg jpg js json jsp mp3 mp4 php pl \
    png swf swz txt wav xml zip";
/// Packages such as `flash.xml` end like files.
const PACKAGES: [&str; 3] = ["flash.", "fl.", "mx."];
/// These only name vocabularies. Nothing loads them.
const NAMESPACES: [&str; 7] = [
    "http://adobe.com/AS3/",
    "http://ns.adobe.com/",
    "http://purl.org/dc/",
    "http://www.adobe.com/2006/",
    "http://www.adobe.com/2008/",
    "http://www.adobe.com/products/flex",
    "http://www.w3.org/",
];

/// The byte range of each URL in `text`, but for those that only name a namespace.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let mut urls = with_namespaces(text);
    urls.retain(|url| !is_namespace(&text[url.clone()]));
    urls
}

fn with_namespaces(text: &str) -> Vec<Range<usize>> {
    if is_one_url_with_spaces(text) {
        return Vec::from([Range {
            start: 0,
            end: text.len(),
        }]);
    }
    let words = text.split(|letter: char| letter == ' ' || is_delimiter(letter));
    let urls = words.filter_map(|word| within(word.trim_end_matches(['.', ',', ';', '!'])));
    urls.map(|url| {
        let start = url.as_ptr().addr() - text.as_ptr().addr();
        start..start + url.len()
    })
    .collect()
}

/// Whether `letter` ends a URL that has spaces in it.
fn is_delimiter(letter: char) -> bool {
    letter != ' ' && letter.is_whitespace() || letter.is_control() || "\"'<>`“”".contains(letter)
}

/// Whether all of `text` is one URL, such as `levels/Level 2.swf`, and not a sentence that mentions
/// one.
fn is_one_url_with_spaces(text: &str) -> bool {
    let Some((first, rest)) = text.split_once(' ') else {
        return false;
    };
    if has_prefix(first, "javascript:") {
        return true;
    }
    // A sentence rarely starts with a folder and ends with a file name.
    first.contains('/')
        && !is_file(first)
        && is_file(text)
        && !rest.contains("://")
        && !text.contains(is_delimiter)
        && first.starts_with(|letter: char| letter.is_alphanumeric() || "./".contains(letter))
        && !first.trim_matches('/').is_empty()
}

fn has_prefix(word: &str, prefix: &str) -> bool {
    word.len() > prefix.len()
        && word.as_bytes()[..prefix.len()].eq_ignore_ascii_case(prefix.as_bytes())
}

fn without_query(url: &str) -> &str {
    url.split(['?', '#']).next().unwrap_or(url)
}

fn is_file(url: &str) -> bool {
    without_query(url)
        .rsplit_once('.')
        .is_some_and(|(stem, extension)| {
            let is_name = stem.ends_with(char::is_alphanumeric)
                && !stem.contains(|letter| "{}[]|^*;$".contains(letter));
            is_name
                && EXTENSIONS
                    .split(' ')
                    .any(|known| known.eq_ignore_ascii_case(extension))
        })
}

/// Whether it is the name of an XML or ActionScript namespace, as nearly every movie has some.
fn is_namespace(url: &str) -> bool {
    NAMESPACES
        .iter()
        .any(|namespace| url.starts_with(namespace))
}

fn within(word: &str) -> Option<&str> {
    if !word.contains(['.', ':']) {
        return None;
    }
    if let Some((before, after)) = word.split_once("://") {
        let start = before
            .trim_end_matches(|letter: char| letter.is_ascii_alphanumeric())
            .len();
        let url = &word[start..];
        let url = if before[..start].ends_with('(') {
            url.trim_end_matches(')')
        } else {
            url
        };
        return (start < before.len() && !after.is_empty()).then_some(url);
    }
    let starts_with = |prefix: &&str| has_prefix(word, prefix);
    let host = word.split(['/', ':']).next()?;
    let is_package = PACKAGES.iter().any(starts_with) && without_query(word).ends_with("xml");
    let is_host = host.len() < word.len() && host.parse::<Ipv4Addr>().is_ok()
        || host
            .parse()
            .is_ok_and(|host: Ipv4Addr| host.octets()[0] > 40);
    // Without its scheme a URL starts like a comment, so it has to go on with a host and a path.
    let lacks_scheme = word
        .strip_prefix("//")
        .and_then(|rest| rest.split_once('/'))
        .is_some_and(|(host, _)| host.contains('.'));
    (STARTS.iter().any(starts_with) || lacks_scheme || is_file(word) && !is_package || is_host)
        .then_some(word)
}

#[cfg(test)]
mod tests {
    fn found(text: &str) -> Vec<&str> {
        super::find(text)
            .into_iter()
            .map(|range| &text[range])
            .collect()
    }

    #[test]
    fn urls_stand_out_from_what_is_round_them() {
        assert_eq!(
            found("<a href=\"HTTP://a.example/x?y=1&z\">see (rtmp://b.example/v).</a>"),
            ["HTTP://a.example/x?y=1&z", "rtmp://b.example/v"]
        );
        for alone in [
            "level2.SWF",
            "../api/score.php?n=",
            "www.example.org",
            "//example.org/a",
            "mailto:a@example.org",
            "192.0.2.7",
            "10.0.0.1:843",
            "日本.xml",
            "levels/Level 2.swf",
            "http://example.org/my games/big one.swf?a=b c",
            "javascript:open('a b')",
        ] {
            assert_eq!(found(alone), [alone]);
        }
    }

    #[test]
    fn a_sentence_is_not_part_of_a_url() {
        assert_eq!(found("Could not load data/a.xml"), ["data/a.xml"]);
        assert_eq!(found("data/a.xml or b.xml"), ["data/a.xml", "b.xml"]);
        assert_eq!(
            found("http://example.org/ is our site"),
            ["http://example.org/"]
        );
    }

    #[test]
    fn other_text_has_none() {
        for text in [
            "flash.xml",
            "flash.net.URLLoader",
            "http://",
            ".swf",
            "1.0.0.3",
            "a:b",
            "//this.x",
            "End. Then",
            "é://",
        ] {
            assert_eq!(found(text), [""; 0], "{text}");
        }
    }
}

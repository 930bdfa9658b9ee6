//! Finding addresses in text. Movies mostly load by relative names, so those count too.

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

/// Where in `text` each address is.
pub fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control() || "\"'<>`“”".contains(letter));
    words.filter_map(|word| {
        let address = within(word.trim_end_matches(['.', ',', ';', '!']))?;
        let start = address.as_ptr().addr() - text.as_ptr().addr();
        Some(start..start + address.len())
    })
}

/// Whether it is the name of an XML or ActionScript namespace, as nearly every movie has some.
pub fn is_namespace(address: &str) -> bool {
    NAMESPACES.iter().any(|namespace| address.starts_with(namespace))
}

fn within(word: &str) -> Option<&str> {
    if !word.contains(['.', ':']) {
        return None;
    }
    if let Some((before, after)) = word.split_once("://") {
        let start = before.trim_end_matches(|letter: char| letter.is_ascii_alphanumeric()).len();
        let address = &word[start..];
        let address = if before[..start].ends_with('(') { address.trim_end_matches(')') } else { address };
        return (start < before.len() && !after.is_empty()).then_some(address);
    }
    let starts_with = |start: &&str| {
        word.len() > start.len() && word.as_bytes()[..start.len()].eq_ignore_ascii_case(start.as_bytes())
    };
    let (path, host) = (word.split(['?', '#']).next()?, word.split(['/', ':']).next()?);
    let is_file = path.rsplit_once('.').is_some_and(|(stem, extension)| {
        let is_name = stem.ends_with(char::is_alphanumeric) && !stem.contains(|letter| "{}[]|^*;$".contains(letter));
        is_name && EXTENSIONS.split(' ').any(|known| known.eq_ignore_ascii_case(extension))
    });
    let is_package = PACKAGES.iter().any(starts_with) && path.ends_with("xml");
    let is_host = host.len() < word.len() && host.parse::<Ipv4Addr>().is_ok()
        || host.parse().is_ok_and(|host: Ipv4Addr| host.octets()[0] > 40);
    // Without its scheme an address starts like a comment, so it has to go on with a host and a path.
    let lacks_scheme =
        word.strip_prefix("//").and_then(|rest| rest.split_once('/')).is_some_and(|(host, _)| host.contains('.'));
    (STARTS.iter().any(starts_with) || lacks_scheme || is_file && !is_package || is_host).then_some(word)
}

#[cfg(test)]
mod tests {
    fn found(text: &str) -> Vec<&str> {
        super::find(text).map(|range| &text[range]).collect()
    }

    #[test]
    fn addresses_stand_out_from_what_is_round_them() {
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
        ] {
            assert_eq!(found(alone), [alone]);
        }
    }

    #[test]
    fn other_text_has_none() {
        for text in
            ["flash.xml", "flash.net.URLLoader", "http://", ".swf", "1.0.0.3", "a:b", "//this.x", "End. Then", "é://"]
        {
            assert_eq!(found(text), [""; 0], "{text}");
        }
    }
}

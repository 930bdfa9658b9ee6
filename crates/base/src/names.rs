//! File names that are made of a file's text, and so must lead nowhere and overwrite nothing.

use std::collections::HashMap;

/// With a number, a count and an extension, this stays below any system's 255 bytes.
const MAX_STEM_BYTES: usize = 120;
const MAX_SEGMENT_BYTES: usize = 220;

/// The letters, digits, dots and underscores of `text`, with a dash for each run of anything else.
pub fn safe_stem(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter));
    let words: Vec<_> = words
        .map(|word| word.trim_matches('.'))
        .filter(|word| !word.is_empty())
        .collect();
    words
        .join("-")
        .char_indices()
        .take_while(|&(offset, _)| offset < MAX_STEM_BYTES)
        .map(|(_, letter)| letter)
        .collect()
}

/// `name` after a number, which keeps it from being that of a device, an option or a hidden file.
pub fn file_name(number: usize, name: &str) -> String {
    let (stem, extension) = split(name);
    let name = format!(
        "{}.{}",
        safe_stem(&format!("{number} {stem}")),
        safe_stem(extension)
    );
    name.trim_end_matches('.').to_owned()
}

/// A path from an archive, as near to the original as any system allows. It cannot leave its folder.
pub fn safe_path(path: &str) -> String {
    let segments = path
        .split(['/', '\\'])
        .filter(|segment| !matches!(*segment, "" | "." | ".."));
    let segments: Vec<_> = segments.map(safe_segment).collect();
    if segments.is_empty() {
        "_".to_owned()
    } else {
        segments.join("/")
    }
}

fn safe_segment(segment: &str) -> String {
    let letters = segment
        .char_indices()
        .take_while(|&(offset, _)| offset < MAX_SEGMENT_BYTES);
    let is_allowed = |letter| !crate::is_unsafe(letter) && !r#"<>:"|?*"#.contains(letter);
    let mut safe: String = letters
        .map(|(_, letter)| if is_allowed(letter) { letter } else { '_' })
        .collect();
    // Windows drops a last dot or space, and takes a few names for devices whatever their extension.
    if safe.ends_with(['.', ' ']) {
        safe.push('_');
    }
    let stem = safe
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_ascii_uppercase();
    let is_port = matches!(
        stem.as_bytes(),
        [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9']
    );
    if is_port || ["CON", "PRN", "AUX", "NUL"].contains(&&*stem) {
        safe.insert(0, '_');
    }
    safe
}

/// The names that have been given out, each with the next count to try after it.
#[derive(Default)]
pub struct Names(HashMap<String, usize>);

impl Names {
    /// `name`, or that with a count if it is taken. Many file systems ignore case, so this does
    /// too.
    pub fn unique(&mut self, name: &str) -> String {
        let (stem, extension) = split(name);
        let mut candidate = name.to_owned();
        while self.0.contains_key(&candidate.to_lowercase()) {
            let count = self
                .0
                .entry(name.to_lowercase())
                .and_modify(|count| *count += 1)
                .or_default();
            candidate = format!("{stem}-{count}.{extension}")
                .trim_end_matches('.')
                .to_owned();
        }
        self.0.insert(candidate.to_lowercase(), 1);
        candidate
    }
}

fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('.')
        .filter(|(_, extension)| extension.len() <= 8 && !extension.contains('/'))
        .unwrap_or((name, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_only_ever_a_name() {
        let names = [
            "../../x",
            "CON",
            "=1+1",
            "<script>.html",
            "\x1b[2J\u{202e}gpj.exe",
            "a\\b:c. ",
            "日本.png",
            "",
        ];
        let safe = [
            "7-x",
            "7-CON",
            "7-1-1",
            "7-script.html",
            "7-2J-gpj.exe",
            "7-a-b-c",
            "7-日本.png",
            "7",
        ];
        assert_eq!(names.map(|name| file_name(7, name)), safe);
        assert!(file_name(7, &"é".repeat(500)).len() < 130);
    }

    #[test]
    fn a_path_keeps_its_names_and_stays_in_its_folder() {
        let paths = [
            "s/Startup-Sequence",
            "mod.Grüße 2",
            "/../..\\C:/x",
            "aux.info/a?. ",
            "\x1b[2J",
            "..",
        ];
        let safe = [
            "s/Startup-Sequence",
            "mod.Grüße 2",
            "C_/x",
            "_aux.info/a_. _",
            "_[2J",
            "_",
        ];
        assert_eq!(paths.map(safe_path), safe);
    }

    #[test]
    fn no_name_is_given_twice() {
        let mut names = Names::default();
        let given =
            ["a.png", "a-2.png", "A.PNG", "a.png", "x.y/b", "x.y/b"].map(|name| names.unique(name));
        assert_eq!(
            given,
            ["a.png", "a-2.png", "A-3.PNG", "a-4.png", "x.y/b", "x.y/b-2"]
        );
    }
}

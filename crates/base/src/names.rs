//! File names that are made of a file's text, and so must lead nowhere and overwrite nothing.

use std::collections::HashMap;

/// With a number, a count and an extension, this stays below any system's 255 bytes.
const MAX_STEM_BYTES: usize = 120;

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

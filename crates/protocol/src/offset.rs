//! Offsets as people type them.

/// One way to read a typed offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The offset.
    pub offset: u64,
    /// Whether the digits were taken as hexadecimal.
    pub is_hex: bool,
}

/// Every way to read `text` as an offset, the likeliest first. Bare digits such as `100` have two.
pub fn readings(text: &str) -> Vec<Reading> {
    let text = text.trim().trim_end_matches(':').to_ascii_lowercase();
    let digits: String = text
        .chars()
        .filter(|&c| !c.is_whitespace() && !",._'’:".contains(c))
        .collect();
    let hex = |digits| {
        u64::from_str_radix(digits, 16).ok().map(|offset| Reading {
            offset,
            is_hex: true,
        })
    };
    let decimal = |digits: &str| {
        digits.parse().ok().map(|offset| Reading {
            offset,
            is_hex: false,
        })
    };

    let marked = ["0x", "$", "#", "&h", "\\x", "x"]
        .iter()
        .find_map(|mark| digits.strip_prefix(mark));
    let mut readings = if let Some(digits) = marked.or(digits.strip_suffix('h')) {
        vec![hex(digits)]
    } else if let Some(mark) = text.chars().find(|&c| ",.'’".contains(c)) {
        // Only thousands are grouped with these, so `1.5` is no offset.
        vec![decimal(&digits).filter(|_| text.split(mark).skip(1).all(|group| group.len() == 3))]
    } else if digits.starts_with('0') {
        // Leading zeros are how a hex view writes its offsets.
        vec![hex(&digits), decimal(&digits)]
    } else {
        vec![decimal(&digits), hex(&digits)]
    };
    readings.dedup_by_key(|reading| reading.map(|reading| reading.offset));
    readings.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    fn offsets(text: &str) -> Vec<u64> {
        super::readings(text)
            .iter()
            .map(|reading| reading.offset)
            .collect()
    }

    #[test]
    fn marked_hex_has_one_reading() {
        for text in [
            "0x1F",
            "0X1f",
            "1Fh",
            "1FH",
            "$1F",
            "#1f",
            "&H1F",
            " 1f ",
            "0x0000_001F",
            "0000001F:",
            "0000:001F",
        ] {
            assert_eq!(offsets(text), [31], "{text}");
        }
    }

    #[test]
    fn grouped_thousands_are_decimal() {
        for text in ["1,024", "1.024", "1'024"] {
            assert_eq!(offsets(text), [1024], "{text}");
        }
    }

    #[test]
    fn bare_digits_are_ambiguous() {
        assert_eq!(offsets("100"), [100, 256]);
        assert_eq!(offsets("00000100"), [256, 100]);
        assert_eq!(offsets("7"), [7]);
    }

    #[test]
    fn other_text_is_no_offset() {
        for text in [
            "",
            "0x",
            "-1",
            "1.5",
            "movie",
            "0x1G",
            "99999999999999999999999",
        ] {
            assert_eq!(offsets(text), [0; 0], "{text}");
        }
    }
}

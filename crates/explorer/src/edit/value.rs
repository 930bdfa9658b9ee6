//! Values as people type them.

use encoding_rs::Encoding;
use packlens_cursor::Unit;

/// The stored number for `text`, and whether that is only the nearest one. `bias` is what is added
/// to a stored number when it is shown.
pub(super) fn integer(text: &str, unit: Unit, bias: u64) -> Result<(i64, bool), String> {
    let text = text.trim();
    let not_whole = || format!("“{text}” is no whole number");
    if let Some(raw) = text.strip_prefix("raw:") {
        return Ok((whole(raw).ok_or_else(not_whole)?, false));
    }
    let (number, factor) = match (unit, text.strip_suffix("px")) {
        (Unit::FixedPoint(bits), _) => (text, 1 << bits),
        (Unit::PerPixel(factor), Some(pixels)) => (pixels.trim_end(), factor.into()),
        _ => {
            let number = whole(text).ok_or_else(not_whole)?;
            return Ok((number.saturating_sub_unsigned(bias), false));
        }
    };
    let shown = whole(number).map_or_else(|| float(number), |number| Ok(number as f64))?;
    let scaled = shown * f64::from(factor);
    if !scaled.is_finite() {
        return Err(format!("{text} is out of range"));
    }
    // Decimal fractions such as 0.15 px are not exact in binary.
    Ok((
        scaled.round() as i64,
        (scaled - scaled.round()).abs() > 1e-6,
    ))
}

fn whole(text: &str) -> Option<i64> {
    let (sign, digits) = text
        .strip_prefix('-')
        .map_or(("", text), |rest| ("-", rest));
    match text {
        "true" => Some(1),
        "false" => Some(0),
        _ if let Some(hex) = digits.strip_prefix("0x") => {
            i64::from_str_radix(&format!("{sign}{hex}"), 16).ok()
        }
        _ => text.parse().ok(),
    }
}

pub(super) fn float(text: &str) -> Result<f64, String> {
    let text = text.trim();
    let digits = text.strip_prefix("raw:").unwrap_or(text);
    let number: f64 = digits
        .parse()
        .map_err(|_| format!("“{text}” is no number"))?;
    if number.is_infinite() && digits.contains(|c: char| c.is_ascii_digit()) {
        return Err(format!("{text} is out of range"));
    }
    Ok(number)
}

/// A stored number as it is shown.
pub(super) fn shown(number: i64, unit: Unit) -> String {
    match unit {
        Unit::FixedPoint(bits) => (number as f64 / f64::from(1 << bits)).to_string(),
        Unit::Stored | Unit::PerPixel(_) => number.to_string(),
    }
}

/// The channels of `#rrggbb` or `#rrggbbaa`.
pub(super) fn color(text: &str) -> Result<Vec<u8>, String> {
    let text = text.trim();
    let channels = hex::decode(text.strip_prefix('#').unwrap_or(text)).ok();
    channels
        .filter(|channels| matches!(channels.len(), 3 | 4))
        .ok_or_else(|| format!("“{text}” is no colour, such as #ff8000 or #ff800080"))
}

pub(super) fn text(text: &str, encoding: &'static Encoding) -> Result<Vec<u8>, String> {
    let bytes = encoding.encode(text).0;
    if encoding.decode_without_bom_handling(&bytes).0 != text {
        return Err(format!(
            "its encoding, {}, lacks a character of this text",
            encoding.name()
        ));
    }
    Ok(bytes.into_owned())
}

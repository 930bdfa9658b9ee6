//! G.711, the telephone's codec. Each byte is a sample: a sign, an exponent of 3 bits and a
//! mantissa of 4.

/// The 16-bit sample of an A-law byte.
pub(super) fn a_law(byte: u8) -> i16 {
    // Every other bit is stored inverted.
    let code = byte ^ 0x55;
    let exponent = code >> 4 & 7;
    let mantissa = i16::from(code & 15) * 16 + 8;
    let magnitude = if exponent == 0 {
        mantissa
    } else {
        (mantissa + 256) << (exponent - 1)
    };
    if code >= 0x80 { magnitude } else { -magnitude }
}

/// The 16-bit sample of a µ-law byte.
pub(super) fn mu_law(byte: u8) -> i16 {
    const BIAS: i16 = 132;
    let code = !byte;
    let exponent = code >> 4 & 7;
    let magnitude = ((i16::from(code & 15) * 8 + BIAS) << exponent) - BIAS;
    if code >= 0x80 { -magnitude } else { magnitude }
}

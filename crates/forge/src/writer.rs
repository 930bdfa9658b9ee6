//! SWF's basic types, written by chained calls.

/// Bytes under construction. Whole bytes always start on a byte boundary.
#[derive(Clone, Default)]
pub struct Writer {
    bytes: Vec<u8>,
    free_bits: u32,
}

#[expect(missing_docs, reason = "these are named after the specification's types")]
impl Writer {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn bytes(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.bytes.extend_from_slice(bytes.as_ref());
        self.free_bits = 0;
        self
    }

    pub fn align(self) -> Self {
        self.bytes([])
    }

    pub fn u8(self, value: u8) -> Self {
        self.bytes([value])
    }

    pub fn u16(self, value: u16) -> Self {
        self.bytes(value.to_le_bytes())
    }

    pub fn u32(self, value: u32) -> Self {
        self.bytes(value.to_le_bytes())
    }

    pub fn u16s(self, values: &[u16]) -> Self {
        values.iter().copied().fold(self, Self::u16)
    }

    pub fn u32s(self, values: &[u32]) -> Self {
        values.iter().copied().fold(self, Self::u32)
    }

    pub fn f32s(self, values: &[f32]) -> Self {
        values.iter().fold(self, |writer, value| writer.u32(value.to_bits()))
    }

    pub fn varint(self, value: u32) -> Self {
        if value < 0x80 { self.u8(value as u8) } else { self.u8(value as u8 | 0x80).varint(value >> 7) }
    }

    pub fn varints(self, values: &[u32]) -> Self {
        values.iter().copied().fold(self, Self::varint)
    }

    /// A length, and that much text.
    pub fn counted(self, text: &str) -> Self {
        self.varint(text.len() as u32).bytes(text)
    }

    pub fn string(self, text: impl AsRef<[u8]>) -> Self {
        self.bytes(text).u8(0)
    }

    /// The low `width` bits of `value`, highest first.
    pub fn bits(mut self, width: u32, value: i32) -> Self {
        for place in (0..width).rev() {
            if self.free_bits == 0 {
                self.bytes.push(0);
                self.free_bits = 8;
            }
            self.free_bits -= 1;
            *self.bytes.last_mut().expect("just pushed") |= ((value >> place & 1) as u8) << self.free_bits;
        }
        self
    }

    /// The width that `values` need, less `bias`, in `width_bits` bits; then each value at that width.
    pub fn sized(self, width_bits: u32, bias: u32, values: &[i32]) -> Self {
        let width = signed_width(values).max(bias);
        values.iter().fold(self.bits(width_bits, (width - bias) as i32), |writer, &value| writer.bits(width, value))
    }

    /// Left, right, top and bottom.
    pub fn rect(self, edges: [i32; 4]) -> Self {
        self.align().sized(5, 0, &edges).align()
    }

    /// A matrix that only moves.
    pub fn translation(self, x: i32, y: i32) -> Self {
        self.align().bits(2, 0).sized(5, 0, &[x, y]).align()
    }

    pub fn straight_edge(self, x: i32, y: i32) -> Self {
        let width = signed_width(&[x, y]).max(2);
        let edge = self.bits(2, 0b11).bits(4, width as i32 - 2);
        match (x, y) {
            (_, 0) => edge.bits(2, 0b00).bits(width, x),
            (0, _) => edge.bits(2, 0b01).bits(width, y),
            _ => edge.bits(1, 1).bits(width, x).bits(width, y),
        }
    }

    pub fn curved_edge(self, control_and_anchor: [i32; 4]) -> Self {
        self.bits(2, 0b10).sized(4, 2, &control_and_anchor)
    }
}

fn signed_width(values: &[i32]) -> u32 {
    values.iter().map(|&value| 33 - (value ^ value >> 31).leading_zeros()).max().unwrap_or(0)
}

impl AsRef<[u8]> for Writer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl From<Writer> for Vec<u8> {
    fn from(writer: Writer) -> Self {
        writer.bytes
    }
}

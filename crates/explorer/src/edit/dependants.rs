//! The bits that an edit writes: those of its own field, and of all that depends on it.

use std::collections::BTreeMap;

use packlens_cursor::limits::MAX_DEPTH;

use super::slot::{Reading, Slot, out_of_range, range_of};
use super::splice::{self, BitString, Shifts, Splice};
use super::survey::{Distance, Relations, Width};

/// The most bits that a parser reads for a number with a declared width.
const MAX_WIDTH: u64 = 32;

/// What to write, and what must then be read back.
#[derive(Clone, Default)]
pub(super) struct Patch {
    pub splices: Vec<Splice>,
    /// The value of each leaf that is written, by its ordinal.
    pub expected: BTreeMap<u64, Reading>,
}

impl Patch {
    pub fn write(
        &mut self,
        slot: &Slot,
        reading: Reading,
        splices: impl IntoIterator<Item = Splice>,
    ) {
        self.expected.insert(slot.ordinal, reading);
        self.splices.extend(splices);
    }

    fn write_integer(&mut self, slot: &Slot, number: i64) -> Result<(), String> {
        self.write(slot, Reading::Integer(number), slot.write_integer(number)?);
        Ok(())
    }

    /// Sets a whole number. Its width grows if it has to, and the others of that width with it.
    pub fn set_integer(
        &mut self,
        relations: &Relations,
        slot: &Slot,
        number: i64,
    ) -> Result<(), String> {
        if number == slot.number() {
            return Ok(());
        }
        let Some(width) = relations.width_for(slot) else {
            return self.write_integer(slot, number);
        };
        let most = (*width.slot.range()?.end() as u64 + width.bias).min(MAX_WIDTH);
        if width.slot.ordinal == slot.ordinal {
            let range = 0..=(most - width.bias) as i64;
            if !range.contains(&number) {
                return Err(out_of_range(number, &range));
            }
            return self.resize(width, number as u64 + width.bias, None);
        }
        let range = |bits| range_of(bits, slot.is_signed());
        match (width.bits()..=most).find(|&bits| range(bits).contains(&number)) {
            None => Err(out_of_range(number, &range(most))),
            Some(bits) if bits == width.bits() => self.write_integer(slot, number),
            Some(bits) => self.resize(width, bits, Some((slot.ordinal, number))),
        }
    }

    fn resize(
        &mut self,
        width: &Width,
        bits: u64,
        edited: Option<(u64, i64)>,
    ) -> Result<(), String> {
        self.write_integer(&width.slot, (bits - width.bias) as i64)?;
        for user in &width.users {
            let number = edited
                .filter(|&(ordinal, _)| ordinal == user.ordinal)
                .map_or(user.number(), |(_, number)| number);
            if !range_of(bits, user.is_signed()).contains(&number) {
                return Err(format!(
                    "{} is {number}, which does not fit in {bits} bits",
                    user.name
                ));
            }
            self.write(
                user,
                Reading::Integer(number),
                [user.splice(BitString::number(number, bits))],
            );
        }
        Ok(())
    }

    /// Adds the padding, the lengths and the offsets that follow from what has been written.
    pub fn with_dependants(mut self, relations: &Relations, data: &[u8]) -> Result<Self, String> {
        splice::sort(&mut self.splices);
        self.pad(&relations.alignments);
        let mut shifts = Shifts::of(&self.splices);
        if shifts.is_empty() {
            return Ok(self);
        }
        // A length that takes more bytes makes those around it longer in turn.
        for _ in 0..MAX_DEPTH {
            let mut patch = self.clone();
            for distance in &relations.distances {
                if !self.expected.contains_key(&distance.slot.ordinal) {
                    patch.follow(distance, &shifts, data)?;
                }
            }
            splice::sort(&mut patch.splices);
            let next = Shifts::of(&patch.splices);
            if next == shifts {
                return Ok(patch);
            }
            shifts = next;
        }
        Err("the lengths around it depend on each other".to_owned())
    }

    fn pad(&mut self, alignments: &[u64]) {
        let shifts = Shifts::of(&self.splices);
        let mut added = 0;
        for &position in alignments {
            let shift = shifts.of_end(position).unwrap_or(0) + added;
            if shift % 8 != 0 {
                let width = position.wrapping_add_signed(shift).wrapping_neg() % 8;
                let padding = Splice {
                    old: position..position.next_multiple_of(8),
                    new: BitString::number(0, width),
                };
                added += padding.growth();
                self.splices.push(padding);
            }
        }
        splice::sort(&mut self.splices);
    }

    fn follow(&mut self, distance: &Distance, shifts: &Shifts, data: &[u8]) -> Result<(), String> {
        let Distance {
            slot,
            from,
            to,
            long_form,
        } = distance;
        let name = || format!("{} at 0x{:X}", slot.name, slot.bits.start / 8);
        let ends = shifts.of_end(8 * to).zip(shifts.of_start(8 * from));
        let growth = ends
            .map(|(to, from)| to - from)
            .filter(|bits| bits % 8 == 0);
        let growth = growth.ok_or_else(|| format!("{} leads into the bits that change", name()))?;
        if growth == 0 {
            return Ok(());
        }
        let number = slot.number() + growth / 8;
        if let Some(marker) = long_form.map(i64::from).filter(|&marker| number >= marker) {
            let mut new = BitString::number(marker, slot.width());
            new.copy(data, slot.bits.end..8 * from);
            new.copy(&(number as u32).to_le_bytes(), 0..32);
            self.write(
                slot,
                Reading::Integer(marker),
                [Splice {
                    old: slot.bits.start..8 * from,
                    new,
                }],
            );
            return Ok(());
        }
        self.write_integer(slot, number)
            .map_err(|reason| format!("{} has to follow it, but {reason}", name()))
    }
}

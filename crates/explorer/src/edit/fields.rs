//! Setting, replacing and deleting a field: what is written, and the checks before and after.

use packlens_base::Count;
use packlens_cursor::{Class, Index, Type, Unit};
use packlens_format::{Format, SpaceId};
use packlens_protocol::edit::{Change, Edit, EditReport};

use super::dependants::Patch;
use super::read_back::{Difference, Snapshot};
use super::route::Route;
use super::slot::Reading;
use super::splice::{self, BitString, Shifts, Splice};
use super::survey::{Relations, Target};
use super::{EditError, Edited, Origin, value};
use crate::document::Document;
use crate::tree::{Entry, Reader};

const CHANNELS: [&str; 4] = ["Red", "Green", "Blue", "Alpha"];

pub(super) fn edit(
    document: &mut Document,
    space: SpaceId,
    origin: Origin,
    edit: &Edit,
) -> Result<Edited, EditError> {
    let found = document
        .find(edit.path())
        .map_err(|miss| EditError::NoSuchField {
            path: edit.path().to_owned(),
            nearest: miss.nearest(),
        })?;
    let entry = found.entry;
    let refused = |reason: String| EditError::refused(&entry.path, reason);
    let positions: Vec<_> = found.route.iter().skip(1).map(|hop| hop.position).collect();
    let is_deletion = matches!(edit, Edit::Delete { .. });
    let immovable = document
        .file
        .format()
        .map(Format::immovable)
        .unwrap_or_default();
    let Some(Reader { tree, index, .. }) = document.with_reader(space).reader else {
        return Err(refused("it has no bytes".to_owned()));
    };
    let data = tree.space.bytes;

    let mut route = Route {
        positions: &positions,
        ends_at_target: is_deletion || entry.is_list,
    };
    let mut relations = Relations::around(entry.span.clone());
    route.follow(&tree, index, &mut relations);
    let mut draft = Draft {
        relations: &relations,
        data,
        patch: Patch::default(),
        edited: Vec::new(),
        remarks: Vec::new(),
    };
    match edit {
        Edit::Set { value, .. } => draft.set(&entry, value),
        Edit::Replace { bytes, .. } | Edit::Overwrite { bytes, .. } => draft.replace(&entry, bytes),
        Edit::Delete { .. } => draft.delete(&entry),
    }
    .map_err(refused)?;
    let Draft {
        patch,
        edited,
        mut remarks,
        ..
    } = draft;
    let Patch { splices, expected } = patch.with_dependants(&relations, data).map_err(refused)?;
    if splices.is_empty() {
        remarks.push(format!("{} has that value already.", entry.path));
    }

    let shifts = Shifts::of(&splices);
    let moves = !shifts.is_empty();
    if moves && relations.is_immovable {
        return Err(refused(
            "its size cannot change, since offsets around it are not known".to_owned(),
        ));
    }
    if immovable
        .iter()
        .any(|bytes| shifts.resizes(&(8 * bytes.start..8 * bytes.end)))
    {
        let reason = "its size cannot change, since obfuscated code or offsets that are not known may lead across it";
        return Err(refused(reason.to_owned()));
    }
    let bytes = splice::apply(data, &splices)
        .ok_or_else(|| refused("the bits after it would not end on a byte".to_owned()))?;

    if is_deletion {
        // Another item has its place afterwards, so only what comes before the list is compared.
        route.positions = &positions[..positions.len() - 1];
    }
    let mut before = Snapshot::new(
        splices.iter().map(|splice| splice.old.clone()).collect(),
        moves,
    );
    let old_end = route.follow(&tree, index, &mut before);
    drop(tree);
    let mut result = document.edited(origin, bytes, EditReport::default())?;
    let mut after = Snapshot::new(splice::new_ranges(&splices), moves);
    let new_tree = result
        .document
        .file
        .tree(space)
        .filter(|_| origin == Origin::Movie || result.document.format() == document.format());
    let new_tree = new_tree
        .ok_or_else(|| refused("the result would not be a file of the same format".to_owned()))?;
    // The layout of fields never depends on validation, so reading back need not wait for it.
    let new_end = route.follow(&new_tree, &mut Index::default(), &mut after);
    drop(new_tree);

    let differences = before.differences(&after, &expected).map_err(refused)?;
    let moved_end = old_end.and_then(|end| end.checked_add_signed(shifts.of_end(end)?));
    if !before.has_same_others(&after) || moved_end != new_end {
        if moves {
            return Err(refused(
                "other fields would be read differently afterwards".to_owned(),
            ));
        }
        remarks.push(format!(
            "{} steers parsing. The bytes after it are the same, but are now read as other fields.",
            entry.path
        ));
    }
    let mut changes: Vec<_> = differences
        .into_iter()
        .map(|difference| described(difference, &edited))
        .collect();
    if is_deletion {
        let size = Count((entry.span.end - entry.span.start) / 8, "byte");
        changes.push(Change {
            path: entry.path,
            old: Some(size.to_string()),
            new: None,
            follows: false,
        });
    }
    result.report = EditReport { changes, remarks };
    Ok(result)
}

/// Marks the change of an `edited` leaf, and gives its numbers in the unit that they were typed in.
fn described(
    Difference {
        mut change,
        readings,
    }: Difference,
    edited: &[&Target],
) -> Change {
    if let Some((ordinal, old, new)) = readings
        && let Some(target) = edited.iter().find(|target| target.slot.ordinal == ordinal)
    {
        change.follows = false;
        if let (Reading::Integer(old), Reading::Integer(new)) = (old, new) {
            change.old = Some(value::shown(old, target.unit));
            change.new = Some(value::shown(new, target.unit));
        }
    }
    change
}

/// What an edit itself writes.
struct Draft<'a, 'd> {
    relations: &'a Relations,
    data: &'d [u8],
    patch: Patch,
    edited: Vec<&'a Target>,
    remarks: Vec<String>,
}

impl<'a, 'd> Draft<'a, 'd> {
    fn own_leaf(&self, entry: &Entry) -> Result<&'a Target, String> {
        match (&entry.leaf, self.relations.targets.first()) {
            (Some(_), Some(target)) => Ok(target),
            (Some(_), None) => Err("it is a second reading of bytes that other fields own; edit those, or overwrite the bytes".to_owned()),
            (None, _) => Err("it has no value of its own; name one of the fields inside it".to_owned()),
        }
    }

    fn set(&mut self, entry: &Entry, text: &str) -> Result<(), String> {
        let children = &self.relations.targets;
        let names = children.iter().map(|child| child.slot.name);
        if entry.leaf.is_none()
            && children.len() >= 3
            && names.eq(CHANNELS.into_iter().take(children.len()))
        {
            return self.set_color(text);
        }
        // A string with a length is a record, and stands for its text.
        let target = match &children[..] {
            [length, string] if string.encoding.is_some() && self.is_length_of(length, string) => {
                string
            }
            _ => self.own_leaf(entry)?,
        };
        self.edited.push(target);
        let slot = &target.slot;
        let nearest = match slot.reading {
            Reading::Integer(_) => {
                let width = self
                    .relations
                    .width_for(slot)
                    .filter(|width| width.slot.ordinal == slot.ordinal);
                let (number, is_rounded) =
                    value::integer(text, target.unit, width.map_or(0, |width| width.bias))?;
                self.patch
                    .set_integer(self.relations, slot, number)
                    .map_err(|reason| match target.unit {
                        Unit::FixedPoint(bits) => format!(
                            "{} is raw:{number}, in steps of 1/{}; {reason}",
                            text.trim(),
                            1 << bits
                        ),
                        _ => reason,
                    })?;
                is_rounded.then(|| value::shown(number, target.unit))
            }
            Reading::Float(_) => {
                let number = value::float(text)?;
                let (bytes, stored) = slot.float_bytes(number, target.is_high_word_first)?;
                if Reading::float(stored) != slot.reading {
                    self.patch
                        .write(slot, Reading::float(stored), [slot.splice(bytes)]);
                }
                ((stored - number).abs() > number.abs() * f64::from(f32::EPSILON))
                    .then(|| stored.to_string())
            }
            Reading::Bytes(length) => return self.set_text(target, length, text),
        };
        self.remarks.extend(nearest.map(|nearest| {
            format!(
                "{} cannot store {}, and gets the nearest value, {nearest}.",
                entry.path,
                text.trim()
            )
        }));
        Ok(())
    }

    fn is_length_of(&self, length: &Target, run: &Target) -> bool {
        let mut distances = self.relations.distances.iter();
        distances.any(|distance| {
            distance.slot.ordinal == length.slot.ordinal
                && (8 * distance.from..8 * distance.to) == run.slot.bits
        })
    }

    fn set_color(&mut self, text: &str) -> Result<(), String> {
        let channels = value::color(text)?;
        if channels.len() > self.relations.targets.len() {
            return Err("this colour has no alpha".to_owned());
        }
        for (target, channel) in self.relations.targets.iter().zip(channels) {
            self.edited.push(target);
            self.patch
                .set_integer(self.relations, &target.slot, channel.into())?;
        }
        Ok(())
    }

    fn old_bytes(&self, target: &Target, length: usize) -> &'d [u8] {
        &self.data[(target.slot.bits.start / 8) as usize..][..length]
    }

    /// Whether a length ends where it does.
    fn is_resizable(&self, target: &Target) -> bool {
        self.relations
            .distances
            .iter()
            .any(|distance| 8 * distance.to == target.slot.bits.end)
    }

    fn set_text(&mut self, target: &Target, length: usize, text: &str) -> Result<(), String> {
        let encoding = target
            .encoding
            .ok_or("it is a run of bytes, which is replaced or overwritten, not set")?;
        let old = self.old_bytes(target, length);
        // Bytes that are not valid in their encoding would not survive being written again.
        if encoding.decode_without_bom_handling(old).0 == text {
            return Ok(());
        }
        let mut bytes = value::text(text, encoding)?;
        if matches!(target.slot.ty, Type::Named("STRING")) {
            if bytes.contains(&0) {
                return Err("a zero byte would end this string".to_owned());
            }
            let reading = Reading::Bytes(bytes.len());
            bytes.push(0);
            self.patch
                .write(&target.slot, reading, [target.slot.splice(bytes)]);
            return Ok(());
        }
        if !self.is_resizable(target) && bytes.len() < length {
            bytes.resize(length, 0);
        }
        self.write_run(target, length, bytes)
    }

    fn write_run(&mut self, target: &Target, length: usize, bytes: Vec<u8>) -> Result<(), String> {
        if bytes.len() != length && !self.is_resizable(target) {
            return Err(format!(
                "its size is fixed at {}, and this has {}",
                Count(length, "byte"),
                Count(bytes.len(), "")
            ));
        }
        if bytes != self.old_bytes(target, length) {
            self.patch.write(
                &target.slot,
                Reading::Bytes(bytes.len()),
                [target.slot.splice(bytes)],
            );
        }
        Ok(())
    }

    fn replace(&mut self, entry: &Entry, bytes: &[u8]) -> Result<(), String> {
        let target = self.own_leaf(entry)?;
        self.edited.push(target);
        match (target.class, target.slot.ty) {
            (Class::Data | Class::Unparsed, Type::Sized("UI8", length)) => {
                self.write_run(target, length as usize, bytes.to_vec())
            }
            _ => Err("it is no run of bytes; set it to a value".to_owned()),
        }
    }

    fn delete(&mut self, entry: &Entry) -> Result<(), String> {
        if !self.relations.is_removable {
            return Err("only a tag can be deleted, and no End tag".to_owned());
        }
        self.patch.splices.push(Splice {
            old: entry.span.clone(),
            new: BitString::default(),
        });
        match &self.relations.count {
            Some((count, name)) if *name == entry.name && count.number() > 0 => self
                .patch
                .set_integer(self.relations, count, count.number() - 1),
            _ => Ok(()),
        }
    }
}

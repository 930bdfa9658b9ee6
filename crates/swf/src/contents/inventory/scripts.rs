//! Gathering scripts: AVM1's by what runs them, and ABC's by class.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::events::{BytesKind, Owner, Record, Referent};

use super::Position;

/// A closure this deep inside others has a cycle of them round it.
const MAX_CLOSURE_DEPTH: usize = 64;

/// Code that is listed together.
pub struct Script {
    /// Its class, or what runs it.
    pub title: String,
    /// Where its code is.
    pub code: ScriptCode,
}

/// Where a script's code is.
#[derive(Clone)]
pub enum ScriptCode {
    /// A list of AVM1 actions, in these bytes.
    Actions(Range<usize>),
    /// ABC declarations and method bodies, each of which has one of these offsets.
    Entries(Vec<usize>),
}

impl Script {
    /// An offset in its first part.
    pub fn offset(&self) -> usize {
        match &self.code {
            ScriptCode::Actions(bytes) => bytes.start,
            ScriptCode::Entries(offsets) => offsets[0],
        }
    }
}

#[derive(Default)]
pub(super) struct ScriptList {
    pub scripts: Vec<Script>,
    /// Where each AVM1 script and each method body lies, with the number of its script.
    extents: Vec<(Range<usize>, usize)>,
    abc: Option<Block>,
}

/// What has been heard of the ABC block that is being read.
#[derive(Default)]
struct Block {
    end: usize,
    declarations: Vec<(Owner, usize)>,
    names: HashMap<Owner, String>,
    owners: HashMap<u32, Owner>,
    /// The first class of each script that has one.
    classes: HashMap<u32, u32>,
    /// The method that makes each closure.
    makers: HashMap<u32, u32>,
    bodies: Vec<(u32, usize)>,
}

impl ScriptList {
    pub fn begins_code(record: &Record) -> bool {
        matches!(record, Record::Actions { .. } | Record::Bytes(BytesKind::Abc, _))
    }

    pub fn hear(&mut self, record: &Record, position: &Position) {
        match (record, &mut self.abc) {
            // One byte is an End, and no more.
            (Record::Actions { bytes, occasion }, _) if bytes.len() > 1 => {
                let timeline = position.sprite().map(|id| format!("sprite {id}, ")).unwrap_or_default();
                let frame = format!("{timeline}frame {}", position.frame);
                let title = match (position.id, occasion.is_empty()) {
                    (Some(_), _) => occasion.clone(),
                    (None, true) => frame,
                    (None, false) => format!("{frame}: {occasion}"),
                };
                self.extents.push((bytes.clone(), self.scripts.len()));
                self.scripts.push(Script { title, code: ScriptCode::Actions(bytes.clone()) });
            }
            (Record::Bytes(BytesKind::Abc, bytes), _) => self.abc = Some(Block { end: bytes.end, ..Block::default() }),
            (record, Some(block)) => block.hear(record),
            _ => {}
        }
    }

    pub fn end_tag(&mut self) {
        let Some(block) = self.abc.take() else { return };
        let mut groups: BTreeMap<Option<Owner>, (Vec<_>, Vec<_>)> = BTreeMap::new();
        for &(owner, offset) in &block.declarations {
            groups.entry(Some(block.group_of(owner))).or_default().0.push(offset);
        }
        let ends = block.bodies.iter().skip(1).map(|&(_, offset)| offset).chain([block.end]);
        for (&(method, offset), end) in block.bodies.iter().zip(ends) {
            let (offsets, bodies) = groups.entry(block.owner_of(method)).or_default();
            offsets.push(offset);
            bodies.push(offset..end);
        }
        let first_extent = self.extents.len();
        for (owner, (offsets, bodies)) in groups {
            let title = match owner {
                Some(Owner::Script(script)) => format!("script {script}"),
                Some(class) => {
                    block.names.get(&class).cloned().unwrap_or_else(|| "a class that is not declared".to_owned())
                }
                None => "functions that nothing uses".to_owned(),
            };
            self.extents.extend(bodies.into_iter().map(|body| (body, self.scripts.len())));
            self.scripts.push(Script { title, code: ScriptCode::Entries(offsets) });
        }
        self.extents[first_extent..].sort_by_key(|(bytes, _)| bytes.start);
    }

    pub fn first_in(&self, bytes: &Range<usize>) -> Option<usize> {
        let (first, script) =
            self.extents.get(self.extents.partition_point(|(extent, _)| extent.start < bytes.start))?;
        bytes.contains(&first.start).then_some(*script)
    }

    pub fn at(&self, offset: usize) -> Option<usize> {
        let (bytes, script) =
            self.extents[..self.extents.partition_point(|(bytes, _)| bytes.start <= offset)].last()?;
        bytes.contains(&offset).then_some(*script)
    }
}

impl Block {
    fn hear(&mut self, record: &Record) {
        match *record {
            Record::Declaration { owner, offset, ref name } => {
                self.declarations.push((owner, offset));
                self.names.extend(name.clone().map(|name| (owner, name)));
            }
            Record::ScriptClass { script, class } => _ = self.classes.entry(script).or_insert(class),
            Record::Method(method, owner) => _ = self.owners.entry(method).or_insert(owner),
            Record::Body(method, offset) => self.bodies.push((method, offset)),
            Record::Use(Referent::Method(closure), _) => {
                if let Some(&(maker, _)) = self.bodies.last().filter(|&&(maker, _)| maker != closure) {
                    self.makers.entry(closure).or_insert(maker);
                }
            }
            _ => {}
        }
    }

    /// A script that defines a class is listed with it.
    fn group_of(&self, owner: Owner) -> Owner {
        let Owner::Script(script) = owner else { return owner };
        self.classes.get(&script).map_or(owner, |&class| Owner::Class(class))
    }

    /// A closure is listed with the method that makes it.
    fn owner_of(&self, method: u32) -> Option<Owner> {
        let makers = std::iter::successors(Some(method), |closure| self.makers.get(closure).copied());
        makers.take(MAX_CLOSURE_DEPTH).find_map(|method| self.owners.get(&method)).map(|&owner| self.group_of(owner))
    }
}

//! Collecting scripts: AVM1 code by what runs it, and ABC code by class.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::events::{BytesKind, Event, Owner, Referent};

use super::CurrentTag;

const FRAME_LABEL: u16 = 43;
const DO_INIT_ACTION: u16 = 59;
/// How many enclosing functions are searched for a closure's class. They may form a cycle.
const MAX_CLOSURE_DEPTH: usize = 64;

/// A unit of code that gets one listing: an AVM1 block, or an ABC class or script.
pub struct Script {
    /// The name of its class, or a description of what runs it.
    pub title: String,
    /// The location of its code.
    pub code: ScriptCode,
    pub(crate) origin: Origin,
}

/// What a script belongs to.
#[derive(Clone)]
pub(crate) enum Origin {
    /// A frame of a sprite or of the main timeline, or an object that is placed there.
    Frame {
        sprite: Option<u16>,
        frame: u32,
    },
    Button(u16),
    /// The set-up of a sprite, which is where ActionScript 2 keeps a class.
    Setup(u16),
    /// A class or a script of ActionScript 3.
    Abc,
}

/// The location of a script's code.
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
    /// Where each AVM1 script, declaration and method body lies, with the number of its script.
    extents: Vec<(Range<usize>, usize)>,
    abc: Option<AbcBlock>,
    /// The bytes of the label of each frame that has one, by its sprite and its number.
    pub labels: HashMap<(Option<u16>, u32), Range<usize>>,
}

/// What has been collected from the ABC block that is being read.
#[derive(Default)]
struct AbcBlock {
    end: usize,
    declarations: Vec<(Owner, usize)>,
    names: HashMap<Owner, String>,
    owners: HashMap<u32, Owner>,
    /// The first class of each script that has one.
    classes: HashMap<u32, u32>,
    /// The method that makes each closure.
    creators: HashMap<u32, u32>,
    bodies: Vec<(u32, usize)>,
}

impl ScriptList {
    pub fn begins_code(event: &Event) -> bool {
        matches!(
            event,
            Event::Actions { .. } | Event::Bytes(BytesKind::Abc, _)
        )
    }

    pub fn add(&mut self, event: &Event, current: &CurrentTag) {
        match (event, &mut self.abc) {
            // A script of one byte is only an End.
            (Event::Actions { bytes, trigger }, _) if bytes.len() > 1 => {
                let timeline = current
                    .sprite()
                    .map(|id| format!("sprite {id}, "))
                    .unwrap_or_default();
                let frame = format!("{timeline}frame {}", current.frame);
                let title = match (current.id, trigger.is_empty()) {
                    (Some(_), _) => trigger.clone(),
                    (None, true) => frame,
                    (None, false) => format!("{frame}: {trigger}"),
                };
                let origin = match (current.id, current.used_id) {
                    (Some(button), _) => Origin::Button(button),
                    (_, id) if current.tag.code == DO_INIT_ACTION => Origin::Setup(id.unwrap_or(0)),
                    _ => Origin::Frame {
                        sprite: current.sprite(),
                        frame: current.frame,
                    },
                };
                self.extents.push((bytes.clone(), self.scripts.len()));
                self.scripts.push(Script {
                    title,
                    code: ScriptCode::Actions(bytes.clone()),
                    origin,
                });
            }
            (Event::Text { bytes, .. }, _) if current.tag.code == FRAME_LABEL => {
                self.labels
                    .insert((current.sprite(), current.frame), bytes.clone());
            }
            (Event::Bytes(BytesKind::Abc, bytes), _) => {
                self.abc = Some(AbcBlock {
                    end: bytes.end,
                    ..AbcBlock::default()
                });
            }
            (event, Some(block)) => block.add(event),
            _ => {}
        }
    }

    pub fn end_tag(&mut self) {
        let Some(block) = self.abc.take() else { return };
        let mut groups: BTreeMap<Option<Owner>, Vec<Range<usize>>> = BTreeMap::new();
        let declarations = block
            .declarations
            .iter()
            .map(|&(owner, offset)| (Some(block.group_of(owner)), offset));
        let bodies = block
            .bodies
            .iter()
            .map(|&(method, offset)| (block.owner_of(method), offset));
        let entries: Vec<_> = declarations.chain(bodies).collect();
        let ends = entries
            .iter()
            .skip(1)
            .map(|&(_, offset)| offset)
            .chain([block.end]);
        for (&(owner, offset), end) in entries.iter().zip(ends) {
            groups.entry(owner).or_default().push(offset..end);
        }
        let first_extent = self.extents.len();
        for (owner, entries) in groups {
            let title = match owner {
                Some(Owner::Script(script)) => format!("script {script}"),
                Some(class) => block
                    .names
                    .get(&class)
                    .cloned()
                    .unwrap_or_else(|| "a class that is not declared".to_owned()),
                None => "functions that nothing uses".to_owned(),
            };
            let offsets = entries.iter().map(|entry| entry.start).collect();
            self.extents
                .extend(entries.into_iter().map(|entry| (entry, self.scripts.len())));
            self.scripts.push(Script {
                title,
                code: ScriptCode::Entries(offsets),
                origin: Origin::Abc,
            });
        }
        self.extents[first_extent..].sort_by_key(|(bytes, _)| bytes.start);
    }

    pub fn first_in(&self, bytes: &Range<usize>) -> Option<usize> {
        let (first, script) = self.extents.get(
            self.extents
                .partition_point(|(extent, _)| extent.start < bytes.start),
        )?;
        bytes.contains(&first.start).then_some(*script)
    }

    pub fn at(&self, offset: usize) -> Option<usize> {
        let (bytes, script) = self.extents[..self
            .extents
            .partition_point(|(bytes, _)| bytes.start <= offset)]
            .last()?;
        bytes.contains(&offset).then_some(*script)
    }
}

impl AbcBlock {
    fn add(&mut self, event: &Event) {
        match *event {
            Event::Declaration {
                owner,
                offset,
                ref name,
            } => {
                self.declarations.push((owner, offset));
                self.names.extend(name.clone().map(|name| (owner, name)));
            }
            Event::ScriptClass { script, class } => _ = self.classes.entry(script).or_insert(class),
            Event::Method(method, owner) => _ = self.owners.entry(method).or_insert(owner),
            Event::Body(method, offset) => self.bodies.push((method, offset)),
            Event::Use(Referent::Method(closure), _) => {
                if let Some(&(creator, _)) = self
                    .bodies
                    .last()
                    .filter(|&&(creator, _)| creator != closure)
                {
                    self.creators.entry(closure).or_insert(creator);
                }
            }
            _ => {}
        }
    }

    /// A script that defines a class is listed with it.
    fn group_of(&self, owner: Owner) -> Owner {
        let Owner::Script(script) = owner else {
            return owner;
        };
        self.classes
            .get(&script)
            .map_or(owner, |&class| Owner::Class(class))
    }

    /// A closure is listed with the method that makes it.
    fn owner_of(&self, method: u32) -> Option<Owner> {
        let creators =
            std::iter::successors(Some(method), |closure| self.creators.get(closure).copied());
        creators
            .take(MAX_CLOSURE_DEPTH)
            .find_map(|method| self.owners.get(&method))
            .map(|&owner| self.group_of(owner))
    }
}

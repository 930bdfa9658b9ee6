//! The findings in the code of a file whose sweep had any, or had an odd jump. A method can run
//! only if something that can run refers to it, so all of them are followed.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use packlens_cursor::{Cursor, Item, Parse};

use super::code::Sweep;
use super::directory::{Code, Directory};
use super::opcodes::Opcode;
use super::{Abc, Table};
use crate::events::Owner;
use crate::flow::{Recheck, report_limit};
use crate::jumps::Jump;

/// The search of all methods of a file.
struct Methods<'m> {
    abc: &'m Abc<'m>,
    /// The declared end of the file.
    end: u64,
    /// The offset that validation has reached.
    offset: u64,
    /// The methods and classes that something reachable refers to.
    referenced: HashSet<(Table, u32)>,
    /// Whether a method was not followed, and so may refer to any other.
    is_past_limit: bool,
    /// By the start of their code.
    odd_jumps: HashMap<u64, Vec<Jump>>,
}

impl Abc<'_> {
    /// Checks the `count` method bodies from the offset `first`, which the cursor has just read.
    pub(super) fn check_bodies(&self, c: &mut Cursor, first: u64, count: u32) {
        let jumps = &self.catalog.jumps;
        jumps.check_targets(c);
        if !(c.take_muted() | jumps.take_odd_jump(c)) {
            return;
        }
        let abc = &Abc {
            sink: None,
            ..*self
        };
        let directory = abc.directory();
        let mut methods = Methods {
            abc,
            end: c.frame_end(),
            offset: c.offset(),
            referenced: HashSet::new(),
            is_past_limit: false,
            odd_jumps: HashMap::new(),
        };
        methods.follow_all(&directory);
        c.reread(&c.saved_path(), first..c.frame_end(), |c| {
            // The first reading has reported all that is not in a body's code, handlers or traits.
            c.muted_if(true, |c| {
                c.repeat("method_body", "", count, |c, number| {
                    let code = directory.code.get(number as usize);
                    let is_called = code.is_none_or(|code| methods.is_called(code));
                    abc.method_body(c, !is_called, |c| methods.code(c))
                })
            })
        });
    }
}

impl Methods<'_> {
    fn is_called(&self, code: &Code) -> bool {
        self.is_past_limit || self.referenced.contains(&(Table::Method, code.method))
    }

    fn follow_all(&mut self, directory: &Directory) {
        let mut bodies: HashMap<u32, Vec<&Code>> = HashMap::new();
        for code in &directory.code {
            bodies.entry(code.method).or_default().push(code);
        }
        // Any script may be asked for by name.
        let declared = directory.declared_classes.iter();
        let mut pending: Vec<_> = declared.map(|&class| (Table::Class, class)).collect();
        let mut members: HashMap<u32, Vec<_>> = HashMap::new();
        for &(owner, method) in &directory.members {
            let list = match owner.owner() {
                Some(Owner::Class(class)) => members.entry(class).or_default(),
                _ => &mut pending,
            };
            list.push((Table::Method, method));
        }

        while let Some((table, index)) = pending.pop() {
            if !self.referenced.insert((table, index)) {
                continue;
            }
            if table == Table::Class {
                pending.extend(members.remove(&index).unwrap_or_default());
                continue;
            }
            for code in bodies.remove(&index).unwrap_or_default() {
                pending.extend(self.follow(code, true));
            }
        }
        let is_called = self.is_past_limit;
        for code in &directory.code {
            if bodies.contains_key(&code.method) {
                self.follow(code, is_called);
            }
        }
    }

    /// Follows one body, and returns what it refers to.
    fn follow(&mut self, code: &Code, is_called: bool) -> Vec<(Table, u32)> {
        let flows = &self.abc.catalog.flows;
        let bounds = (code.bounds.0, code.bounds.1.min(self.end));
        let followed = flows.search(bounds.0, self.offset, |budget| {
            self.abc.follow(bounds, &code.handlers, is_called, budget)
        });
        let Ok(followed) = followed else {
            self.is_past_limit |= is_called;
            return Vec::new();
        };
        let flow = followed.flow;
        let has_odd_jumps = !followed.odd_jumps.is_empty();
        if has_odd_jumps || flow.differs_from_sweep() || flow.has_unreachable_bytes() {
            flows.keep(Rc::new(flow));
        }
        if has_odd_jumps {
            self.odd_jumps.insert(bounds.0, followed.odd_jumps);
        }
        followed.references
    }

    fn code(&self, c: &mut Cursor) -> Parse {
        let abc = self.abc;
        let bounds = (c.offset(), c.frame_end());
        if abc.catalog.flows.is_past_limit(bounds.0) {
            c.muted_if(false, |c| report_limit(c, bounds.0));
        }
        let flow = abc.catalog.flows.get(bounds.0);
        let recheck = Recheck::new(flow.as_deref());
        c.list("code", "", Sweep::default(), |c, sweep| {
            if !c.has(1)? {
                return Ok(Item::None);
            }
            let [code] = c.peek("opcode")?;
            let is_skipped =
                Opcode::with_code(code, abc.has_floats).is_none() && sweep.passes_over(c);
            let runs = recheck.is_reached(c.offset());
            let read = |c: &mut Cursor| abc.instruction(c, bounds, sweep);
            if is_skipped {
                // The sweep takes these bytes for junk. If they run, the overlay has their error.
                c.muted_if(runs && flow.is_some(), read)?;
            } else {
                recheck.instruction(c, runs, read)?;
            }
            Ok(Item::More)
        })?;
        let odd_jumps = self.odd_jumps.get(&bounds.0).map_or(&[][..], Vec::as_slice);
        recheck.report_jumps(c, &abc.catalog.jumps, odd_jumps);
        match flow.as_deref() {
            Some(flow) if flow.differs_from_sweep() => abc.read_overlay(c, bounds, flow),
            _ => Ok(()),
        }
    }
}

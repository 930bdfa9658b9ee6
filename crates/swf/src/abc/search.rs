//! Following the jumps of a method.

use std::ops::Range;

use packlens_cursor::{Cursor, Parse, Stop};

use super::code::{Location, is_terminator};
use super::directory::Handler;
use super::folding::condition;
use super::opcodes::{Opcode, OperandType};
use super::{Abc, Table};
use crate::flow::{Budget, Constants, Flow, PastLimit, Path, Search};
use crate::jumps::{Bounds, Jump};

/// How often the handlers are looked at again, since one may make the range of another reachable.
/// After that, all count as reachable.
const HANDLER_ROUNDS: usize = 8;
/// The size of a jump's offset field.
const OFFSET_SIZE: u64 = 3;

/// The result of a search.
pub(super) struct Followed {
    pub flow: Flow,
    pub odd_jumps: Vec<Jump>,
    /// The methods and classes that its reachable instructions name.
    pub references: Vec<(Table, u32)>,
}

/// What the search needs to know of an instruction.
struct Decoded {
    opcode: &'static Opcode,
    /// The values of its first two operands. That of a switch's cases is their count.
    operands: [i64; 2],
    end: u64,
}

struct Follower<'s> {
    abc: &'s Abc<'s>,
    search: Search<'s, ()>,
    bounds: Bounds,
    /// The bytes of the code that the file has.
    code: Range<u64>,
    references: Vec<(Table, u32)>,
}

impl Abc<'_> {
    /// Follows the code in `bounds`. Unless it `is_called`, none of it is reachable.
    pub(super) fn follow(
        &self,
        bounds: Bounds,
        handlers: &[Handler],
        is_called: bool,
        budget: &mut Budget,
    ) -> Result<Followed, PastLimit> {
        let code = bounds.0..bounds.1.min(self.start.end());
        let silent = Abc {
            sink: None,
            ..*self
        };
        let mut follower = Follower {
            abc: &silent,
            search: Search::new(&code, &self.catalog.jumps, budget),
            bounds,
            code,
            references: Vec::new(),
        };
        if is_called {
            follower.add(bounds.0 as i64, Constants::default());
        }
        self.start
            .read(|c| Ok(follower.run(c, handlers.to_vec())))
            .unwrap_or(Err(PastLimit))
    }

    /// Whether no path reaches the instruction at `offset`, in the code in `bounds`.
    pub(super) fn is_unreachable(&self, bounds: Bounds, offset: u64) -> bool {
        let flows = &self.catalog.flows;
        if let Some(flow) = flows.get(bounds.0) {
            return !flow.is_reached(offset);
        }
        let search = |budget: &mut Budget| {
            let directory = self.directory();
            let all = &directory.code;
            let number = all.binary_search_by_key(&bounds.0, |code| code.bounds.0);
            let followed = self.follow(bounds, &all[number.ok()?].handlers, true, budget);
            followed.ok().map(|followed| followed.flow)
        };
        // The handlers come after the code, so all of the file must have arrived.
        self.is_complete && flows.is_unreachable(&(bounds.0..bounds.1), offset, search)
    }

    fn decode(&self, c: &mut Cursor, bytes: Range<u64>, bounds: Bounds) -> Parse<Decoded> {
        let location = Location::new(bytes.start, bounds);
        c.at(bytes, |c| {
            let code = c.field("", "").u8()?;
            let opcode = Opcode::with_code(code, self.has_floats).ok_or(Stop::Fault)?;
            let mut operands = [0; 2];
            for (number, operand) in opcode.operands.iter().enumerate() {
                let value = self.operand(c, operand, location)?;
                if let Some(kept) = operands.get_mut(number) {
                    *kept = value;
                }
            }
            Ok(Decoded {
                opcode,
                operands,
                end: c.offset(),
            })
        })
    }
}

impl Follower<'_> {
    fn run(mut self, c: &mut Cursor, mut handlers: Vec<Handler>) -> Result<Followed, PastLimit> {
        for round in 1.. {
            while let Some(path) = self.search.next() {
                self.step(c, path)?;
            }
            if !self.add_handlers(&mut handlers, round == HANDLER_ROUNDS) {
                break;
            }
        }
        let parse = |bytes| Some(self.abc.decode(c, bytes, self.bounds).ok()?.end);
        let (flow, odd_jumps) = self.search.finish(parse)?;
        Ok(Followed {
            flow,
            odd_jumps,
            references: self.references,
        })
    }

    /// Moves to the search each handler that has a reachable instruction in its range, and returns
    /// whether there was one.
    fn add_handlers(&mut self, handlers: &mut Vec<Handler>, takes_all: bool) -> bool {
        let count = handlers.len();
        if count == 0 {
            return false;
        }
        let start = self.code.start;
        let flow = self.search.flow();
        let reached = self.code.clone().filter(|&offset| flow.is_reached(offset));
        let reached: Vec<_> = reached.map(|offset| (offset - start) as u32).collect();
        let can_run = |handler: &mut Handler| {
            let first = reached.get(reached.partition_point(|&offset| offset < handler.from));
            takes_all || first.is_some_and(|&offset| offset < handler.to)
        };
        for handler in handlers.extract_if(.., can_run) {
            let target = start + u64::from(handler.target);
            self.add(target as i64, Constants::default());
        }
        handlers.len() < count
    }

    fn step(&mut self, c: &mut Cursor, path: Path<()>) -> Result<(), PastLimit> {
        let start = path.offset;
        let mut constants = path.constants;
        let is_settled = constants.is_empty();
        let Ok(decoded) = self.abc.decode(c, start..self.code.end, self.bounds) else {
            // An opcode is cut short only by the end of the code. A byte that is none has no more.
            let is_opcode = Opcode::with_code(c.data()[start as usize], self.abc.has_floats);
            let end = is_opcode.map_or(start + 1, |_| self.code.end);
            self.search.flow().set_differs_from_sweep();
            return self.search.reach(start..end, true).map(drop);
        };
        let Decoded {
            opcode,
            operands: [operand, _],
            end,
        } = decoded;
        let is_new = self.search.reach(start..end, is_settled)?;

        let mut falls_through = !is_terminator(opcode.code);
        match opcode.operands.first().map(|operand| operand.ty) {
            Some(OperandType::Branch) => {
                let condition = condition(&mut constants, opcode);
                falls_through &= condition != Some(true);
                if condition != Some(false) {
                    self.jump(c, start, start + 1, OperandType::Branch, constants.clone());
                }
            }
            Some(OperandType::Case) => self.switch(c, start, &decoded, &mut constants),
            Some(OperandType::Index(table @ (Table::Method | Table::Class))) => {
                self.references
                    .extend(is_new.then_some((table, operand as u32)));
                constants = Constants::default();
            }
            _ => self.abc.fold(&mut constants, opcode, operand),
        }
        if falls_through {
            self.add(end as i64, constants);
        }
        Ok(())
    }

    fn switch(&mut self, c: &mut Cursor, start: u64, switch: &Decoded, constants: &mut Constants) {
        let count = switch.operands[1] as u64;
        let default = start + 1;
        let case = |number: u64| switch.end - OFFSET_SIZE * (count - number);
        let known = constants.pop().to_number();
        let Some(number) = known.filter(|number| number.fract() == 0.0) else {
            for field in (0..count).map(case).chain([default]) {
                self.jump(c, start, field, OperandType::Case, Constants::default());
            }
            return;
        };
        let is_case = (0.0..count as f64).contains(&number);
        let field = if is_case {
            case(number as u64)
        } else {
            default
        };
        self.jump(c, start, field, OperandType::Case, constants.clone());
    }

    /// Takes the jump whose distance is at `offset`, in the instruction at `start`.
    fn jump(
        &mut self,
        c: &mut Cursor,
        start: u64,
        offset: u64,
        ty: OperandType,
        constants: Constants,
    ) {
        let location = Location::new(start, self.bounds);
        let read = |c: &mut Cursor| self.abc.distance(c, "", "", ty, location);
        let Ok(distance) = c.at(offset..self.code.end, read) else {
            return;
        };
        let target = location.target(ty, distance);
        self.search.take(Jump {
            start,
            offset,
            target,
            bounds: self.bounds,
        });
        self.add(target, constants);
    }

    fn add(&mut self, target: i64, constants: Constants) {
        if let Ok(offset) = u64::try_from(target)
            && self.code.contains(&offset)
        {
            self.search.add(Path {
                offset,
                constants,
                context: (),
            });
        }
    }
}

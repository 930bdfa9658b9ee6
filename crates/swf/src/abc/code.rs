//! Method bodies: instructions and exception handlers.

use packlens_cursor::{Count, Cursor, Item, Link, Mark, Meaning, Mode, Parse, Relation, Value};

use super::directory::{Code, Handler, TraitOwner};
use super::opcodes::{Opcode, Operand, OperandType};
use super::{Abc, Table, u30};
use crate::events::{Event, wants_details};
use crate::findings::JUNK_CODE;
use crate::flow;
use crate::jumps::{Bounds, Jump};
use crate::shown::{bytes, hex, listed};

const THROW: u8 = 0x03;
const JUMP: u8 = 0x10;
const LOOKUP_SWITCH: u8 = 0x1B;
const RETURN_VOID: u8 = 0x47;
const RETURN_VALUE: u8 = 0x48;

/// What passes from one instruction of the linear sweep to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Sweep {
    /// The target of the last `jump`.
    jump_target: u64,
    /// Whether the last instruction never falls through.
    is_after_terminator: bool,
    /// Whether the list has the hidden code already, so that no jump needs to show it.
    has_hidden_code: bool,
}

impl Sweep {
    /// For an instruction that is read on its own, in a list of all that run.
    pub const NONE: Self = Self {
        jump_target: 0,
        is_after_terminator: false,
        has_hidden_code: true,
    };

    /// Whether the last `jump` passes over the cursor's offset.
    pub fn passes_over(self, c: &Cursor) -> bool {
        (c.offset() + 1..=c.frame_end()).contains(&self.jump_target)
    }
}

/// The location of an instruction in its method.
#[derive(Clone, Copy)]
pub(super) struct Location {
    start: i64,
    bounds: Bounds,
    /// Whether control cannot fall into it. Adobe's compiler leaves dead jumps there, which lead
    /// anywhere.
    may_be_dead: bool,
}

impl Location {
    pub fn new(start: u64, bounds: Bounds) -> Self {
        Self {
            start: start as i64,
            bounds,
            may_be_dead: false,
        }
    }

    pub fn target(self, ty: OperandType, distance: i64) -> i64 {
        const BRANCH_SIZE: i64 = 4;
        self.start
            + distance
            + if ty == OperandType::Branch {
                BRANCH_SIZE
            } else {
                0
            }
    }
}

impl Abc<'_> {
    /// Reads a body, and its instructions with `read_code`. If it `may_never_run`, the findings in
    /// its code, handlers and traits are muted.
    pub(super) fn method_body<M: Mode>(
        &self,
        c: &mut Cursor<M>,
        may_never_run: bool,
        read_code: impl Fn(&mut Cursor<M>) -> Parse,
    ) -> Parse {
        c.group("method_body", "The code of one method.", |c| {
            let start = c.offset() as u32;
            let signature = |method: i64| Meaning {
                link: self
                    .entry(Table::Method, method as u32)
                    .map(|entry| Link::Item(entry.offset())),
                ..self.meaning(Table::Method, method as u32)
            };
            let method = c
                .field("method", "The method that this is the code of.")
                .shown(signature)
                .varint("u30")?;
            self.emit(c, || Event::Body(method, start as usize));
            self.check(c, start.into(), Table::Method, method);
            self.update_directory(|directory| _ = directory.bodies.insert(method, start));
            c.label(|| self.text(Table::Method, method));
            u30(
                c,
                "max_stack",
                "The most values that the code has on the stack.",
            )?;
            u30(
                c,
                "local_count",
                "How many registers it has, for this, its parameters and its variables.",
            )?;
            u30(
                c,
                "init_scope_depth",
                "How many scopes lie around the method.",
            )?;
            u30(
                c,
                "max_scope_depth",
                "The most scopes that there are while it runs.",
            )?;
            let length = c
                .field("code_length", "The size of the code.")
                .shown(bytes)
                .varint("u30")?;
            c.spans_next(length);
            let code = (c.offset(), c.offset() + u64::from(length));
            self.update_directory(|directory| {
                directory.code.push(Code {
                    method,
                    bounds: code,
                    handlers: Vec::new(),
                });
            });
            c.within(length.into(), |c| c.muted_if(may_never_run, &read_code))?;
            c.muted_if(may_never_run, |c| {
                let handlers = u30(c, "exception_count", "How many handlers follow.")?;
                c.repeat(
                    "exception",
                    "What is caught, and where.",
                    handlers,
                    |c, _| self.exception(c, code),
                )?;
                self.catalog.jumps.check_targets(c);
                self.traits(c, TraitOwner::Activation)
            })
        })
    }

    #[inline(always)]
    pub(super) fn code<M: Mode>(&self, c: &mut Cursor<M>) -> Parse {
        if !M::IS_FAST
            && let Some(flow) = self.catalog.flows.get(c.offset())
            && flow.differs_from_sweep()
        {
            return self.obfuscated_code(c.full()?, &flow);
        }
        self.sweep(c)
    }

    #[inline(never)]
    pub(super) fn sweep(&self, c: &mut Cursor<impl Mode>) -> Parse {
        let bounds = (c.offset(), c.frame_end());
        let read_item = |c: &mut Cursor<_>, sweep: &mut Sweep| {
            if !wants_details(self.sink)
                && let Some(run) = c.fast_path(u32::MAX, sweep, |c, _, sweep| {
                    self.instruction(c, bounds, sweep)
                })
            {
                return Ok(run);
            }
            if c.has(1)? {
                self.instruction(c, bounds, sweep).map(|()| Item::More)
            } else {
                Ok(Item::None)
            }
        };
        c.list(
            "code",
            "The instructions, in the order that they are stored.",
            Sweep::default(),
            read_item,
        )
        .map(drop)
    }

    /// Reads instructions up to one that does not fall through, or until they rejoin the linear
    /// sweep.
    fn hidden_code(&self, c: &mut Cursor, bounds: Bounds) -> Parse {
        c.check_depth()?;
        let read_item = |c: &mut Cursor, sweep: &mut Sweep| {
            if c.offset() >= bounds.1 || !c.has(1)? || self.catalog.jumps.is_start(c.offset()) {
                return Ok(Item::None);
            }
            self.instruction(c, bounds, sweep)?;
            Ok(if sweep.is_after_terminator {
                Item::Last
            } else {
                Item::More
            })
        };
        c.list(
            "code",
            "The hidden instructions, up to one that does not fall through.",
            Sweep::default(),
            read_item,
        )
        .map(drop)
    }

    #[inline(always)]
    pub(super) fn instruction(
        &self,
        c: &mut Cursor<impl Mode>,
        bounds: Bounds,
        sweep: &mut Sweep,
    ) -> Parse {
        let [code] = c.peek("opcode")?;
        self.catalog.jumps.add_instruction(c);
        if let Some(opcode) = Opcode::with_code(code, self.has_floats) {
            c.recovering_group(
                opcode.name,
                opcode.about,
                #[inline(always)]
                |c| self.fields(c, opcode, bounds, sweep),
            )?;
        } else {
            let about = "Bytes that are no instruction.";
            c.full()?.recovering_group("invalid", about, |c| {
                self.remark(c, bounds);
                junk(c, code, *sweep)
            })?;
        }
        sweep.is_after_terminator = is_terminator(code);
        Ok(())
    }

    #[inline(always)]
    fn fields(
        &self,
        c: &mut Cursor<impl Mode>,
        opcode: &Opcode,
        bounds: Bounds,
        sweep: &mut Sweep,
    ) -> Parse {
        let location = Location {
            start: c.offset() as i64,
            bounds,
            may_be_dead: sweep.is_after_terminator && opcode.code == JUMP,
        };
        self.remark(c, bounds);
        c.field("opcode", "Which instruction this is.")
            .shown(|code| format!("{}: {}", hex(code), opcode.name))
            .u8()?;
        let Some((first, others)) = opcode.operands.split_first() else {
            return Ok(());
        };
        let operands = c.mark();
        let first_value = self.operand(c, first, location)?;
        for operand in others {
            self.operand(c, operand, location)?;
        }
        c.label(|| self.operands_label(operands, opcode, location));
        if first.ty != OperandType::Branch {
            return Ok(());
        }
        let target = location.target(OperandType::Branch, first_value);
        if opcode.code == JUMP {
            sweep.jump_target = target.max(0) as u64;
        }
        let is_wanted = !sweep.has_hidden_code;
        let hidden = || {
            self.catalog
                .jumps
                .hidden_target(target, bounds)
                .filter(|target| is_wanted && (bounds.0..bounds.1).contains(target))
        };
        let about = "The instructions that this jump really reaches, read from where it lands.";
        c.overlay("HiddenCode", about, hidden, |c| self.hidden_code(c, bounds))
    }

    #[inline(always)]
    pub(super) fn operand(
        &self,
        c: &mut Cursor<impl Mode>,
        &Operand { name, ty, about }: &Operand,
        location: Location,
    ) -> Parse<i64> {
        match ty {
            OperandType::Index(table) => self.index(c, name, about, table).map(i64::from),
            OperandType::Number => u30(c, name, about).map(i64::from),
            OperandType::Byte => c.field(name, about).u8().map(i64::from),
            OperandType::SignedByte => c.field(name, about).i8().map(i64::from),
            OperandType::Short => c
                .field(name, about)
                .shown(|value| self.operand_meaning(ty, location, value))
                .varint("u30")
                .map(i64::from),
            OperandType::Branch | OperandType::Case => self.distance(c, name, about, ty, location),
            OperandType::Cases => {
                let last = u30(c, "case_count", "How many cases follow, less one.")?;
                let case = |c: &mut Cursor<_>, _| {
                    self.distance(c, "offset", about, OperandType::Case, location)
                };
                c.repeat(name, about, last.saturating_add(1), case)
                    .map(|()| i64::from(last) + 1)
            }
        }
    }

    #[inline(always)]
    pub(super) fn distance(
        &self,
        c: &mut Cursor<impl Mode>,
        name: &'static str,
        about: &'static str,
        ty: OperandType,
        location: Location,
    ) -> Parse<i64> {
        let offset = c.offset();
        let [low, middle, high] = c.peek(name)?;
        let distance = i64::from(i32::from_le_bytes([0, low, middle, high]) >> 8);
        c.field(name, about)
            .shown(|distance| self.operand_meaning(ty, location, distance))
            .custom(3, "s24", Value::Integer(distance))?;
        declare_jump(c, location.target(ty, 0) as u64, distance, location.bounds);
        let jump = Jump {
            start: location.start as u64,
            offset,
            target: location.target(ty, distance),
            bounds: location.bounds,
        };
        if location.may_be_dead {
            self.catalog.jumps.add_maybe_dead(c, jump);
        } else {
            self.catalog.jumps.add_target(c, jump.target, jump.bounds);
        }
        Ok(distance)
    }

    /// Reads the operands again, so that the fast path need not keep their values.
    fn operands_label(&self, operands: Mark, opcode: &Opcode, location: Location) -> Meaning {
        let read = |c: &mut Cursor| {
            let meaning = |operand: &Operand| {
                Ok(self.operand_meaning(operand.ty, location, self.operand(c, operand, location)?))
            };
            opcode.operands.iter().map(meaning).collect()
        };
        let meanings: Vec<Meaning> = operands.read(read).unwrap_or_default();
        let text = listed(meanings.iter().map(|meaning| &meaning.text));
        Meaning::linked(text, meanings.iter().find_map(|meaning| meaning.link))
    }

    fn operand_meaning(&self, ty: OperandType, location: Location, value: i64) -> Meaning {
        match ty {
            OperandType::Index(table) => self.meaning(table, value as u32),
            OperandType::Number | OperandType::Byte | OperandType::SignedByte => {
                value.to_string().into()
            }
            OperandType::Short => (value as i16).to_string().into(),
            OperandType::Branch | OperandType::Case => {
                self.target_meaning(value, location.target(ty, value), location.bounds)
            }
            OperandType::Cases => Count(value, "case").to_string().into(),
        }
    }

    fn target_meaning(&self, distance: i64, target: i64, code: Bounds) -> Meaning {
        let flow = self.catalog.flows.get(code.0);
        let jumps = &self.catalog.jumps;
        jumps.meaning(distance, target, code, flow.as_deref())
    }

    /// Marks the instruction at the cursor if it is unreachable.
    #[inline(always)]
    fn remark(&self, c: &mut Cursor<impl Mode>, code: Bounds) {
        let start = c.offset();
        c.remark(|| flow::remark(self.is_unreachable(code, start)));
    }

    fn exception(&self, c: &mut Cursor<impl Mode>, code: Bounds) -> Parse {
        let link = |offset: i64| self.target_meaning(offset, code.0 as i64 + offset, code);
        c.group(
            "exception",
            "A range of code, and the handler for what it throws.",
            |c| {
                let mut offset = |name, about| {
                    let offset = c.field(name, about).shown(link).varint("u30")?;
                    declare_jump(c, code.0, offset.into(), code);
                    Ok(offset)
                };
                let from = offset(
                    "from",
                    "Where the range begins, counted from the start of the code.",
                )?;
                let to = offset("to", "Where it ends.")?;
                let target = offset("target", "Where the handler begins.")?;
                let jumps = &self.catalog.jumps;
                jumps.add_target(c, code.0 as i64 + i64::from(target), code);
                self.update_directory(|directory| {
                    if let Some(code) = directory.code.last_mut() {
                        code.handlers.push(Handler { from, to, target });
                    }
                });
                let ty = self.index(
                    c,
                    "exc_type",
                    "The type that is caught. 0 is any.",
                    Table::Multiname,
                )?;
                c.label(|| {
                    let text = format!(
                        "catch {} at 0x{:X}",
                        self.text(Table::Multiname, ty),
                        code.0 + u64::from(target)
                    );
                    Meaning {
                        text,
                        ..link(target.into())
                    }
                });
                self.index(
                    c,
                    "var_name",
                    "The variable for what is caught.",
                    Table::Multiname,
                )
                .map(drop)
            },
        )
    }
}

/// Adobe's compiler leaves dead jumps that lead out of their method. An edit leaves those alone.
#[inline(always)]
fn declare_jump(c: &mut Cursor<impl Mode>, from: u64, distance: i64, (first, last): Bounds) {
    let to = from.wrapping_add_signed(distance);
    if (first..=last).contains(&to) {
        c.relate(Relation::Distance { from, to });
    }
}

pub(super) fn is_terminator(code: u8) -> bool {
    matches!(
        code,
        THROW | JUMP | LOOKUP_SWITCH | RETURN_VOID | RETURN_VALUE
    )
}

/// Obfuscators put junk where a jump passes over it. Parsing continues at that jump's target.
#[cold]
fn junk(c: &mut Cursor, code: u8, sweep: Sweep) -> Parse {
    if !sweep.passes_over(c) {
        return c.invalid("An opcode", code);
    }
    let length = c
        .field(
            "Skipped",
            "Bytes that are no instruction, and that a jump passes over.",
        )
        .unparsed_to(sweep.jump_target)?
        .len();
    c.report(JUNK_CODE, || {
        format!(
            "0x{code:02X} is no opcode. A jump passes over these {}, so parsing continues at its target.",
            Count(length, "byte")
        )
    });
    Ok(())
}

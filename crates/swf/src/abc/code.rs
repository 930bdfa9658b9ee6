//! Method bodies: instructions and exception handlers.

use packlens_cursor::{Count, Cursor, Item, Link, Mark, Meaning, Mode, Parse, Value};

use super::directory::TraitOwner;
use super::opcodes::{Opcode, Operand, OperandType};
use super::{Abc, Table, u30};
use crate::events::{Event, wants_details};
use crate::findings::JUNK_CODE;

use crate::shown::{bytes, hex, listed};

const THROW: u8 = 0x03;
const JUMP: u8 = 0x10;
const LOOKUP_SWITCH: u8 = 0x1B;
const RETURN_VOID: u8 = 0x47;
const RETURN_VALUE: u8 = 0x48;

/// Where a method's code starts and ends.
type CodeRange = (u64, u64);

/// The control flow state that passes from one instruction to the next.
#[derive(Clone, Copy, Default)]
struct Flow {
    /// The target of the last `jump`.
    jump_target: u64,
    /// Whether the last instruction never falls through.
    is_after_terminator: bool,
}

/// The location of an instruction in its method.
#[derive(Clone, Copy)]
struct Location {
    start: i64,
    bounds: CodeRange,
    /// Whether control cannot fall into it. Adobe's compiler leaves dead jumps there, which lead
    /// anywhere.
    may_be_dead: bool,
}

impl Location {
    fn target(self, ty: OperandType, distance: i64) -> i64 {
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
    pub(super) fn method_body(&self, c: &mut Cursor<impl Mode>) -> Parse {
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
            let code = (c.offset(), c.offset() + u64::from(length));
            c.within(length.into(), |c| self.code(c))?;
            let handlers = u30(c, "exception_count", "How many handlers follow.")?;
            c.repeat(
                "exception",
                "What is caught, and where.",
                handlers,
                |c, _| self.exception(c, code),
            )?;
            self.traits(c, TraitOwner::Activation)
        })
    }

    #[inline(never)]
    fn code(&self, c: &mut Cursor<impl Mode>) -> Parse {
        let bounds = (c.offset(), c.frame_end());

        let read_item = |c: &mut Cursor<_>, flow: &mut Flow| {
            if !wants_details(self.sink)
                && let Some(run) = c.fast_path(u32::MAX, flow, |c, _, flow| {
                    self.instruction(c, bounds, flow)
                })
            {
                return Ok(run);
            }
            if c.has(1)? {
                self.instruction(c, bounds, flow).map(|()| Item::More)
            } else {
                Ok(Item::None)
            }
        };
        c.list(
            "code",
            "The instructions, in the order that they are stored.",
            Flow::default(),
            read_item,
        )?;
        self.catalog.jumps.check_targets(c);
        Ok(())
    }

    /// Reads instructions up to one that does not fall through, or until they rejoin the linear
    /// sweep.
    fn hidden_code(&self, c: &mut Cursor, bounds: CodeRange) -> Parse {
        c.check_depth()?;
        let read_item = |c: &mut Cursor, flow: &mut Flow| {
            if c.offset() >= bounds.1 || !c.has(1)? || self.catalog.jumps.is_start(c.offset()) {
                return Ok(Item::None);
            }
            self.instruction(c, bounds, flow)?;
            Ok(if flow.is_after_terminator {
                Item::Last
            } else {
                Item::More
            })
        };
        c.list(
            "code",
            "The hidden instructions, up to one that does not fall through.",
            Flow::default(),
            read_item,
        )
        .map(drop)
    }

    #[inline(always)]
    fn instruction(&self, c: &mut Cursor<impl Mode>, bounds: CodeRange, flow: &mut Flow) -> Parse {
        let [code] = c.peek("opcode")?;
        self.catalog.jumps.add_instruction(c);
        if let Some(opcode) = Opcode::with_code(code, self.has_floats) {
            c.recovering_group(
                opcode.name,
                opcode.about,
                #[inline(always)]
                |c| self.fields(c, opcode, bounds, flow),
            )?;
        } else {
            let about = "Bytes that are no instruction.";
            c.full()?
                .recovering_group("invalid", about, |c| junk(c, code, flow.jump_target))?;
        }
        flow.is_after_terminator = is_terminator(code);
        Ok(())
    }

    #[inline(always)]
    fn fields(
        &self,
        c: &mut Cursor<impl Mode>,
        opcode: &Opcode,
        bounds: CodeRange,
        flow: &mut Flow,
    ) -> Parse {
        let location = Location {
            start: c.offset() as i64,
            bounds,
            may_be_dead: flow.is_after_terminator && opcode.code == JUMP,
        };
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
            flow.jump_target = target.max(0) as u64;
        }
        let hidden = || {
            self.catalog
                .jumps
                .hidden_target(target, bounds)
                .filter(|target| (bounds.0..bounds.1).contains(target))
        };
        let about = "The instructions that this jump really reaches, read from where it lands.";
        c.overlay("HiddenCode", about, hidden, |c| self.hidden_code(c, bounds))
    }

    #[inline(always)]
    fn operand(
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
    fn distance(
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
        if !location.may_be_dead {
            self.catalog
                .jumps
                .add_jump(c, offset, location.target(ty, distance), location.bounds);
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
                self.catalog
                    .jumps
                    .meaning(value, location.target(ty, value), location.bounds)
            }
            OperandType::Cases => Count(value, "case").to_string().into(),
        }
    }

    fn exception(&self, c: &mut Cursor<impl Mode>, code: CodeRange) -> Parse {
        let link = |offset: i64| {
            self.catalog
                .jumps
                .meaning(offset, code.0 as i64 + offset, code)
        };
        c.group(
            "exception",
            "A range of code, and the handler for what it throws.",
            |c| {
                let mut offset = |name, about| c.field(name, about).shown(link).varint("u30");
                offset(
                    "from",
                    "Where the range begins, counted from the start of the code.",
                )?;
                offset("to", "Where it ends.")?;
                let target = offset("target", "Where the handler begins.")?;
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

fn is_terminator(code: u8) -> bool {
    matches!(
        code,
        THROW | JUMP | LOOKUP_SWITCH | RETURN_VOID | RETURN_VALUE
    )
}

/// Obfuscators put junk where a jump passes over it. Parsing continues at that jump's target.
#[cold]
fn junk(c: &mut Cursor, code: u8, jump_target: u64) -> Parse {
    if !(c.offset() + 1..=c.frame_end()).contains(&jump_target) {
        return c.invalid("An opcode", code);
    }
    let length = c
        .field(
            "Skipped",
            "Bytes that are no instruction, and that a jump passes over.",
        )
        .unparsed_to(jump_target)?
        .len();
    c.report(JUNK_CODE, || {
        format!(
            "0x{code:02X} is no opcode. A jump passes over these {}, so parsing continues at its target.",
            Count(length, "byte")
        )
    });
    Ok(())
}

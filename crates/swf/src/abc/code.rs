//! Method bodies: instructions and exception handlers.

use packlens_cursor::{Count, Cursor, Item, Link, Meaning, Parse, Value};

use super::directory::Holder;
use super::opcodes::{Form, Opcode, Operand};
use super::{Abc, Table, u30};
use crate::findings::JUNK_CODE;
use crate::shown::{bytes, hex, listed};

const JUMP: u8 = 0x10;
const BRANCH_SIZE: u64 = 3;
/// No instruction has more.
const MAX_OPERANDS: usize = 4;

impl Abc<'_> {
    pub(super) fn method_body(&self, c: &mut Cursor) -> Parse {
        c.group("method_body", "The code of one method.", |c| {
            let start = c.offset() as u32;
            let signature = |method: i64| Meaning {
                link: self.entry(Table::Method, method as u32).map(|entry| Link::Item(entry.offset())),
                ..self.meaning(Table::Method, method as u32)
            };
            let method = c.field("method", "The method that this is the code of.").shown(signature).varint("u30")?;
            self.check(c, start.into(), Table::Method, method);
            self.record(|directory| _ = directory.bodies.insert(method, start));
            c.label(|| self.text(Table::Method, method));
            u30(c, "max_stack", "The most values that the code has on the stack.")?;
            u30(c, "local_count", "How many registers it has, for this, its parameters and its variables.")?;
            u30(c, "init_scope_depth", "How many scopes lie round the method.")?;
            u30(c, "max_scope_depth", "The most scopes that there are while it runs.")?;
            let length = c.field("code_length", "The size of the code.").shown(bytes).varint("u30")?;
            let code = c.offset();
            c.within(length.into(), |c| self.code(c))?;
            let handlers = u30(c, "exception_count", "How many handlers follow.")?;
            c.repeat("exception", "What is caught, and where.", handlers, |c, _| self.exception(c, code))?;
            self.traits(c, Holder::Activation)
        })
    }

    /// The carry is where the last `jump` lands.
    fn code(&self, c: &mut Cursor) -> Parse {
        let turn = |c: &mut Cursor, landing: &mut u64| {
            if !c.has(1)? {
                return Ok(Item::None);
            }
            let [code] = c.peek("opcode")?;
            match Opcode::with_code(code) {
                Some(opcode) => {
                    c.group(opcode.name, opcode.about, |c| c.recover(|c| self.instruction(c, opcode, landing)))
                }
                None => {
                    c.group("invalid", "Bytes that are no instruction.", |c| c.recover(|c| junk(c, code, *landing)))
                }
            }
            .map(|_| Item::More)
        };
        c.list("code", "The instructions, in the order that they are stored.", 0, turn).map(drop)
    }

    #[inline(always)]
    fn instruction(&self, c: &mut Cursor, opcode: &Opcode, landing: &mut u64) -> Parse {
        let start = c.offset();
        c.field("opcode", "Which instruction this is.").shown(|code| format!("{}: {}", hex(code), opcode.name)).u8()?;
        if opcode.operands.is_empty() {
            return Ok(());
        }
        let mut values = [0; MAX_OPERANDS];
        for (operand, value) in opcode.operands.iter().zip(&mut values) {
            *value = self.operand(c, operand, start)?;
        }
        if opcode.code == JUMP {
            *landing = c.offset().saturating_add_signed(values[0]);
        }
        c.label(|| {
            let meanings: Vec<_> = opcode
                .operands
                .iter()
                .zip(values)
                .map(|(operand, value)| self.shown(operand.form, start, value))
                .collect();
            let link = meanings.iter().find_map(|meaning| meaning.link);
            Meaning::linked(listed(meanings.iter().map(|meaning| &meaning.text)), link)
        });
        Ok(())
    }

    /// `start` is that of the instruction.
    #[inline(always)]
    fn operand(&self, c: &mut Cursor, &Operand { name, form, about }: &Operand, start: u64) -> Parse<i64> {
        match form {
            Form::Index(table) => self.index(c, name, about, table).map(i64::from),
            Form::Number => u30(c, name, about).map(i64::from),
            Form::Byte => c.field(name, about).u8().map(i64::from),
            Form::SignedByte => c.field(name, about).i8().map(i64::from),
            Form::Short => {
                c.field(name, about).shown(|value| self.shown(form, start, value)).varint("u30").map(i64::from)
            }
            Form::Branch | Form::Case => s24(c, name, about, |distance| self.shown(form, start, distance)),
            Form::Cases => {
                let last = u30(c, "case_count", "How many cases follow, less one.")?;
                let case =
                    |c: &mut Cursor, _| s24(c, "offset", about, |distance| self.shown(Form::Case, start, distance));
                c.repeat(name, about, last.saturating_add(1), case).map(|()| i64::from(last) + 1)
            }
        }
    }

    fn shown(&self, form: Form, start: u64, value: i64) -> Meaning {
        match form {
            Form::Index(table) => self.meaning(table, value as u32),
            Form::Number | Form::Byte | Form::SignedByte => value.to_string().into(),
            Form::Short => (value as i16).to_string().into(),
            Form::Branch => place(start + 1 + BRANCH_SIZE, value),
            Form::Case => place(start, value),
            Form::Cases => Count(value, "case").to_string().into(),
        }
    }

    fn exception(&self, c: &mut Cursor, code: u64) -> Parse {
        c.group("exception", "A stretch of code, and the handler for what it throws.", |c| {
            let mut offset = |name, about| c.field(name, about).shown(|offset| place(code, offset)).varint("u30");
            offset("from", "Where the stretch begins, counted from the start of the code.")?;
            offset("to", "Where it ends.")?;
            let target = offset("target", "Where the handler begins.")?;
            let ty = self.index(c, "exc_type", "The type that is caught. 0 is any.", Table::Multiname)?;
            c.label(|| {
                let handler = place(code, target.into());
                Meaning {
                    text: format!("catch {} at 0x{:X}", self.text(Table::Multiname, ty), code + u64::from(target)),
                    ..handler
                }
            });
            self.index(c, "var_name", "The variable for what is caught.", Table::Multiname).map(drop)
        })
    }
}

fn place(base: u64, distance: i64) -> Meaning {
    match base.checked_add_signed(distance) {
        Some(target) => Meaning::linked(format!("{distance:+} → 0x{target:X}"), Some(Link::Item(target))),
        None => format!("{distance:+} → before the movie").into(),
    }
}

#[inline]
fn s24(c: &mut Cursor, name: &'static str, about: &'static str, shown: impl Fn(i64) -> Meaning) -> Parse<i64> {
    let [low, middle, high] = c.peek(name)?;
    let value = i64::from(i32::from_le_bytes([0, low, middle, high]) >> 8);
    c.field(name, about).shown(shown).custom(BRANCH_SIZE, "s24", Value::Integer(value)).map(|()| value)
}

/// Obfuscators put junk where a jump passes over it. The code goes on where that jump lands.
#[cold]
fn junk(c: &mut Cursor, code: u8, landing: u64) -> Parse {
    if !(c.offset() + 1..=c.frame_end()).contains(&landing) {
        return c.invalid("An opcode", code);
    }
    let length = c
        .field("Unreachable", "Bytes that are no instruction, and that a jump passes over.")
        .unparsed_to(landing)?
        .len();
    c.report(JUNK_CODE, || {
        format!("0x{code:02X} is no opcode. A jump passes over these {}, so they never run.", Count(length, "byte"))
    });
    Ok(())
}

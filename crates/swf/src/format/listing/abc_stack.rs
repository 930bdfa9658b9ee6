//! What the ABC instructions that build names, strings and calls do to the stack.

use packlens_protocol::scripts::{LineKind, ListingLine, Reference};

use super::externals::{self, Mention};
use super::stack::{Stack, UNKNOWN, bare, member};

/// How a label spells a multiname whose name is not in the pool.
const NAME_ON_STACK: &str = "[name on the stack]";

pub(super) fn apply(stack: &mut Stack, line: &mut ListingLine) -> Option<Mention> {
    let name = &*line.name;
    let operand = &line.label;
    let register = |prefix: &str| {
        let number = name.strip_prefix(prefix)?;
        number
            .strip_prefix('_')
            .or(number.is_empty().then_some(operand))?
            .parse::<u32>()
            .ok()
    };
    if let Some(number) = register("getlocal") {
        let known = stack
            .registers
            .get(&number)
            .or(stack.register_names.get(&number))
            .cloned();
        stack.push(known.unwrap_or_else(|| {
            if number == 0 {
                "this".to_owned()
            } else {
                format!("local{number}")
            }
        }));
        return None;
    }
    if let Some(number) = register("setlocal") {
        match stack.pop() {
            value if value == UNKNOWN => stack.registers.remove(&number),
            value => stack.registers.insert(number, value),
        };
        return None;
    }
    if matches!(
        name,
        "getlex"
            | "getproperty"
            | "setproperty"
            | "initproperty"
            | "findpropstrict"
            | "coerce"
            | "astype"
    ) {
        line.reference = Some(Reference::Name(operand.as_str().into()));
    }
    match name {
        "method_body" => *stack = Stack::default(),
        "debug" => name_register(stack, operand),
        "pushstring" | "pushbyte" | "pushshort" | "pushint" | "pushuint" | "pushdouble" => {
            stack.push(operand.clone());
        }
        "pushtrue" | "pushfalse" | "pushnull" | "pushundefined" => {
            stack.push(name["push".len()..].to_owned());
        }
        "getlex" => {
            stack.push(bare(operand).to_owned());
            return externals::of_property(bare(operand));
        }
        "findpropstrict" | "findproperty" | "getscopeobject" | "getglobalscope" => stack.consume(0),
        "getslot" | "not" | "negate" | "increment" | "decrement" => stack.consume(1),
        "subtract" | "multiply" | "divide" | "modulo" => stack.consume(2),
        "dup" => stack.push(stack.top().to_owned()),
        "pop" => _ = stack.pop(),
        "add" => stack.add(),
        "getproperty" => {
            let property = pop_property(stack, operand);
            stack.push(property.clone());
            return externals::of_property(&property);
        }
        "callproperty" | "callpropvoid" | "callproplex" | "callsuper" | "callsupervoid"
        | "constructprop" => return call(stack, line),
        "call" | "construct" | "constructsuper" | "callstatic" => {
            line.kind = LineKind::Call;
            stack.clear();
        }
        "astype" | "nop" | "jump" => {}
        _ if name.starts_with("coerce")
            || name.starts_with("convert")
            || line.kind == LineKind::Detail => {}
        _ => stack.clear(),
    }
    None
}

/// The operands are such as `1, “speed”, 0, 12`. Their registers leave out `this`.
fn name_register(stack: &mut Stack, operands: &str) {
    if let ["1", name, register, _] = operands.split(", ").collect::<Vec<_>>()[..]
        && let Ok(register) = register.parse::<u8>()
    {
        stack.register_names.insert(
            u32::from(register) + 1,
            name.trim_matches(['“', '”']).to_owned(),
        );
    }
}

fn pop_property(stack: &mut Stack, multiname: &str) -> String {
    if multiname.ends_with(NAME_ON_STACK) {
        let name = stack.pop();
        return format!("{}[{name}]", stack.pop());
    }
    member(&stack.pop(), bare(multiname))
}

fn call(stack: &mut Stack, line: &mut ListingLine) -> Option<Mention> {
    let (multiname, count) = line.label.rsplit_once(", ")?;
    let mut arguments = stack.pop_many(count);
    arguments.reverse();
    let callee = pop_property(stack, multiname);
    let call = format!(
        "{}{callee}({})",
        if line.name == "constructprop" {
            "new "
        } else {
            ""
        },
        arguments.join(", ")
    );
    line.kind = LineKind::Call;
    line.reference = Some(Reference::Name(multiname.into()));
    if !line.name.ends_with("void") {
        stack.push(call.clone());
    }
    externals::of_call(&callee, &call)
}

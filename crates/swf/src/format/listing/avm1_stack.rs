//! What the actions that build names, strings and calls do to the stack.

use packlens_protocol::scripts::{ExternalKind, LineKind, ListingLine, Reference};

use super::externals::{self, Mention};
use super::stack::{Stack, UNKNOWN, bare, member, string};

/// The number by which GetProperty asks for `_url`.
const URL_PROPERTY: f64 = 15.0;

/// `pushed` are the values of a Push.
pub(super) fn apply(
    stack: &mut Stack,
    line: &mut ListingLine,
    pushed: Vec<String>,
) -> Option<Mention> {
    let register = |text: &str| text.strip_prefix('r')?.parse::<u32>().ok();
    match &*line.name {
        "Push" => {
            for value in pushed {
                let stored = register(&value)
                    .and_then(|number| stack.registers.get(&number))
                    .cloned();
                stack.push(stored.unwrap_or(value));
            }
        }
        "StoreRegister" => {
            let value = stack.top().to_owned();
            match register(&line.label)? {
                number if value == UNKNOWN => stack.registers.remove(&number),
                number => stack.registers.insert(number, value),
            };
        }
        "PushDuplicate" => stack.push(stack.top().to_owned()),
        "Pop" | "Trace" => _ = stack.pop(),
        "Add2" | "StringAdd" => stack.add(),
        "Not" | "ToNumber" | "ToInteger" | "Increment" | "Decrement" | "TypeOf"
        | "RandomNumber" => stack.consume(1),
        "Subtract" | "Multiply" | "Divide" | "Modulo" => stack.consume(2),
        "GetVariable" | "GetMember" => {
            let name = pop_name(stack, line.name == "GetMember");
            stack.push(name.clone());
            return externals::of_property(&name);
        }
        "GetProperty" => {
            let is_url = stack.pop().parse() == Ok(URL_PROPERTY);
            stack.consume(1);
            if is_url {
                stack.pop();
                stack.push("_url".to_owned());
                return externals::of_property("_url");
            }
        }
        "CallFunction" | "CallMethod" | "NewObject" | "NewMethod" => return call(stack, line),
        "GetURL" => {
            let (url, target) = line.label.rsplit_once(", “")?;
            return get_url(url, &format!("“{target}"), "");
        }
        "GetURL2" => {
            let target = stack.pop();
            return get_url(&stack.pop(), &target, &line.label);
        }
        "DefineFunction" | "DefineFunction2" => {
            // A function without a name is most often stored under the one that was pushed last.
            line.comment = string(stack.top())
                .filter(|_| line.label.starts_with('('))
                .map(Into::into);
            stack.enter_function();
        }
        "ToString" | "Jump" => {}
        _ if line.kind == LineKind::Detail => {}
        _ => stack.clear(),
    }
    None
}

/// Ends the function that `line` defines, and returns its name.
pub(super) fn leave_function(stack: &mut Stack, line: &ListingLine) -> Option<String> {
    if line.kind == LineKind::Unreachable {
        return None;
    }
    stack.leave_function();
    let (name, _) = line.label.split_once('(')?;
    if name.is_empty() {
        stack.push("function".to_owned());
        return line.comment.as_deref().map(str::to_owned);
    }
    Some(name.to_owned())
}

/// Pops the name of a variable, or that of a property and then its object.
fn pop_name(stack: &mut Stack, has_object: bool) -> String {
    let name = stack.pop();
    match (has_object.then(|| stack.pop()), string(&name)) {
        (Some(object), Some(name)) => member(&object, name),
        (Some(object), None) if name == "undefined" => object,
        (Some(object), None) => format!("{object}[{name}]"),
        (None, name) => name.unwrap_or(UNKNOWN).to_owned(),
    }
}

fn call(stack: &mut Stack, line: &mut ListingLine) -> Option<Mention> {
    let callee = pop_name(stack, line.name.ends_with("Method"));
    let count = stack.pop();
    let arguments = stack.pop_many(&count).join(", ");
    let call = format!(
        "{}{callee}({arguments})",
        if line.name.starts_with("New") {
            "new "
        } else {
            ""
        }
    );
    line.kind = LineKind::Call;
    if callee != UNKNOWN {
        line.comment = Some(callee.as_str().into());
        line.reference = Some(Reference::Name(bare(&callee).into()));
    }
    stack.push(call.clone());
    externals::of_call(&callee, &call)
}

/// The function that the compiler has made such an action of. `flags` is the label of a GetURL2.
fn get_url(url: &str, target: &str, flags: &str) -> Option<Mention> {
    let (kind, function) = if flags.starts_with("variables") {
        (ExternalKind::Load, "loadVariables")
    } else if flags.contains("sprite") || target.starts_with("“_level") {
        (ExternalKind::Load, "loadMovie")
    } else {
        (ExternalKind::Call, "getURL")
    };
    // With no address, it unloads.
    (url != "“”").then(|| (kind, format!("{function}({url}, {target})")))
}

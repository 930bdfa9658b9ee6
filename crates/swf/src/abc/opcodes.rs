//! Every instruction: its opcode, its name, its operands, and what it does.

use super::Table;

/// A kind of instruction.
pub struct Opcode {
    /// Its first byte.
    pub code: u8,
    /// Its name.
    pub name: &'static str,
    /// The operands that follow that byte.
    pub operands: &'static [Operand],
    /// A sentence that explains it.
    pub about: &'static str,
    /// Whether it exists only from ABC 47.16, which added 32-bit floats.
    pub needs_floats: bool,
}

/// One operand of an instruction.
pub struct Operand {
    /// Its name in paths.
    pub name: &'static str,
    pub(super) ty: OperandType,
    pub(super) about: &'static str,
}

/// How an operand is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OperandType {
    Index(Table),
    Number,
    Byte,
    SignedByte,
    /// A `u30` of which only the low 16 bits count, with a sign.
    Short,
    /// Counts from the end of the instruction.
    Branch,
    /// Counts from the start of the instruction.
    Case,
    Cases,
}

impl Opcode {
    /// `None` for a byte that starts no instruction, in a file with or without floats.
    #[inline]
    pub(super) fn with_code(code: u8, has_floats: bool) -> Option<&'static Self> {
        static BY_CODE: [[Option<&Opcode>; 256]; 2] = [by_code(false), by_code(true)];
        BY_CODE[usize::from(has_floats)][usize::from(code)]
    }
}

const fn by_code(has_floats: bool) -> [Option<&'static Opcode>; 256] {
    let mut table = [None; 256];
    let mut row = 0;
    while row < OPCODES.len() {
        let opcode = &OPCODES[row];
        if has_floats || !opcode.needs_floats {
            table[opcode.code as usize] = Some(opcode);
        }
        row += 1;
    }
    table
}

const fn operand(name: &'static str, ty: OperandType, about: &'static str) -> Operand {
    Operand { name, ty, about }
}

const fn opcode(
    code: u8,
    name: &'static str,
    operands: &'static [Operand],
    about: &'static str,
) -> Opcode {
    Opcode {
        code,
        name,
        operands,
        about,
        needs_floats: false,
    }
}

const fn float_opcode(
    code: u8,
    name: &'static str,
    operands: &'static [Operand],
    about: &'static str,
) -> Opcode {
    Opcode {
        code,
        name,
        operands,
        about,
        needs_floats: true,
    }
}

const NAME: Operand = operand(
    "index",
    OperandType::Index(Table::Multiname),
    "The name, from the multiname pool.",
);
const STRING: Operand = operand(
    "index",
    OperandType::Index(Table::String),
    "The string, from its pool.",
);
const INT: Operand = operand(
    "index",
    OperandType::Index(Table::Int),
    "The number, from the integer pool.",
);
const UINT: Operand = operand(
    "index",
    OperandType::Index(Table::Uint),
    "The number, from the uinteger pool.",
);
const DOUBLE: Operand = operand(
    "index",
    OperandType::Index(Table::Double),
    "The number, from the double pool.",
);
const FLOAT: Operand = operand(
    "index",
    OperandType::Index(Table::Float),
    "The number, from the float pool.",
);
const NAMESPACE: Operand = operand(
    "index",
    OperandType::Index(Table::Namespace),
    "The namespace, from its pool.",
);
const METHOD: Operand = operand("index", OperandType::Index(Table::Method), "The method.");
const CLASS: Operand = operand("index", OperandType::Index(Table::Class), "The class.");
const EXCEPTION: Operand = operand(
    "index",
    OperandType::Number,
    "Which of this body's exceptions is caught.",
);
const DISPATCH_ID: Operand = operand("index", OperandType::Number, "The method's disp_id.");
const SCOPE: Operand = operand(
    "index",
    OperandType::Byte,
    "Which scope, from the outermost of this method.",
);
const OUTER_SCOPE: Operand = operand(
    "index",
    OperandType::Number,
    "Which scope, from the global one.",
);
const REGISTER: Operand = operand("index", OperandType::Number, "The register.");
const SLOT: Operand = operand("slotindex", OperandType::Number, "The slot.");
const ARGUMENTS: Operand = operand(
    "arg_count",
    OperandType::Number,
    "How many arguments are on the stack.",
);
const BYTE: Operand = operand("byte_value", OperandType::SignedByte, "The number.");
const SHORT: Operand = operand("value", OperandType::Short, "The number.");
const OBJECT_REGISTER: Operand = operand(
    "object_reg",
    OperandType::Number,
    "The register that holds the object.",
);
const INDEX_REGISTER: Operand = operand(
    "index_reg",
    OperandType::Number,
    "The register that holds how far the loop has got.",
);
const BRANCH: Operand = operand(
    "offset",
    OperandType::Branch,
    "How far to jump, counted from the next instruction.",
);
const DEFAULT_CASE: Operand = operand(
    "default_offset",
    OperandType::Case,
    "Where any other number leads, counted from this instruction.",
);
const CASES: Operand = operand(
    "case_offsets",
    OperandType::Cases,
    "Where each number leads, counted from this instruction.",
);
const LINE: Operand = operand("linenum", OperandType::Number, "The line.");
const DEBUG_TYPE: Operand = operand(
    "debug_type",
    OperandType::Byte,
    "1 means that this is about a register.",
);
const DEBUG_REGISTER: Operand = operand(
    "reg",
    OperandType::Byte,
    "The register, not counting register 0.",
);
const DEBUG_EXTRA: Operand = operand("extra", OperandType::Number, "Not used.");

/// Every instruction that a player runs.
#[rustfmt::skip]
pub static OPCODES: &[Opcode] = &[
    opcode(0x01, "bkpt", &[], "Stops in the debugger."),
    opcode(0x02, "nop", &[], "Does nothing."),
    opcode(0x03, "throw", &[], "Throws the top value."),
    opcode(0x04, "getsuper", &[NAME], "Gets a property as the base class has it."),
    opcode(0x05, "setsuper", &[NAME], "Sets a property as the base class has it."),
    opcode(0x06, "dxns", &[STRING], "Sets the default XML namespace."),
    opcode(0x07, "dxnslate", &[], "Sets the default XML namespace from the stack."),
    opcode(0x08, "kill", &[REGISTER], "Clears a register."),
    opcode(0x09, "label", &[], "Marks where a backward jump lands."),
    opcode(0x0C, "ifnlt", &[BRANCH], "Jumps unless less than."),
    opcode(0x0D, "ifnle", &[BRANCH], "Jumps unless less than or equal."),
    opcode(0x0E, "ifngt", &[BRANCH], "Jumps unless greater than."),
    opcode(0x0F, "ifnge", &[BRANCH], "Jumps unless greater than or equal."),
    opcode(0x10, "jump", &[BRANCH], "Jumps unconditionally."),
    opcode(0x11, "iftrue", &[BRANCH], "Jumps if the top value is true."),
    opcode(0x12, "iffalse", &[BRANCH], "Jumps if the top value is false."),
    opcode(0x13, "ifeq", &[BRANCH], "Jumps if equal."),
    opcode(0x14, "ifne", &[BRANCH], "Jumps if not equal."),
    opcode(0x15, "iflt", &[BRANCH], "Jumps if less than."),
    opcode(0x16, "ifle", &[BRANCH], "Jumps if less than or equal."),
    opcode(0x17, "ifgt", &[BRANCH], "Jumps if greater than."),
    opcode(0x18, "ifge", &[BRANCH], "Jumps if greater than or equal."),
    opcode(0x19, "ifstricteq", &[BRANCH], "Jumps if equal and of one type."),
    opcode(0x1A, "ifstrictne", &[BRANCH], "Jumps unless equal and of one type."),
    opcode(0x1B, "lookupswitch", &[DEFAULT_CASE, CASES], "Jumps to one of several places, by a number."),
    opcode(0x1C, "pushwith", &[], "Opens a with scope."),
    opcode(0x1D, "popscope", &[], "Closes the innermost scope."),
    opcode(0x1E, "nextname", &[], "The name of the next property, in a loop over an object."),
    opcode(0x1F, "hasnext", &[], "The index of an object's next property, or 0."),
    opcode(0x20, "pushnull", &[], "Pushes null."),
    opcode(0x21, "pushundefined", &[], "Pushes undefined."),
    float_opcode(0x22, "pushfloat", &[FLOAT], "Pushes a 32-bit float. From ABC 47.16."),
    opcode(0x23, "nextvalue", &[], "The value of the next property, in a loop over an object."),
    opcode(0x24, "pushbyte", &[BYTE], "Pushes a small number."),
    opcode(0x25, "pushshort", &[SHORT], "Pushes a 16-bit number."),
    opcode(0x26, "pushtrue", &[], "Pushes true."),
    opcode(0x27, "pushfalse", &[], "Pushes false."),
    opcode(0x28, "pushnan", &[], "Pushes NaN."),
    opcode(0x29, "pop", &[], "Drops the top value."),
    opcode(0x2A, "dup", &[], "Pushes the top value again."),
    opcode(0x2B, "swap", &[], "Swaps the top two values."),
    opcode(0x2C, "pushstring", &[STRING], "Pushes a string."),
    opcode(0x2D, "pushint", &[INT], "Pushes a signed number."),
    opcode(0x2E, "pushuint", &[UINT], "Pushes an unsigned number."),
    opcode(0x2F, "pushdouble", &[DOUBLE], "Pushes a floating-point number."),
    opcode(0x30, "pushscope", &[], "Opens a scope with the top value."),
    opcode(0x31, "pushnamespace", &[NAMESPACE], "Pushes a namespace."),
    opcode(0x32, "hasnext2", &[OBJECT_REGISTER, INDEX_REGISTER], "Whether an object has another property; steps to it."),
    opcode(0x35, "li8", &[], "Loads a byte from domain memory."),
    opcode(0x36, "li16", &[], "Loads 16 bits from domain memory."),
    opcode(0x37, "li32", &[], "Loads 32 bits from domain memory."),
    opcode(0x38, "lf32", &[], "Loads a float from domain memory."),
    opcode(0x39, "lf64", &[], "Loads a double from domain memory."),
    opcode(0x3A, "si8", &[], "Stores a byte in domain memory."),
    opcode(0x3B, "si16", &[], "Stores 16 bits in domain memory."),
    opcode(0x3C, "si32", &[], "Stores 32 bits in domain memory."),
    opcode(0x3D, "sf32", &[], "Stores a float in domain memory."),
    opcode(0x3E, "sf64", &[], "Stores a double in domain memory."),
    opcode(0x40, "newfunction", &[METHOD], "Makes a closure of a method."),
    opcode(0x41, "call", &[ARGUMENTS], "Calls the function on the stack."),
    opcode(0x42, "construct", &[ARGUMENTS], "Constructs an object with the class on the stack."),
    opcode(0x43, "callmethod", &[DISPATCH_ID, ARGUMENTS], "Calls a method by its index in the object's table."),
    opcode(0x44, "callstatic", &[METHOD, ARGUMENTS], "Calls a method of this file directly."),
    opcode(0x45, "callsuper", &[NAME, ARGUMENTS], "Calls a method of the base class."),
    opcode(0x46, "callproperty", &[NAME, ARGUMENTS], "Calls a property of an object."),
    opcode(0x47, "returnvoid", &[], "Returns nothing."),
    opcode(0x48, "returnvalue", &[], "Returns the top value."),
    opcode(0x49, "constructsuper", &[ARGUMENTS], "Calls the constructor of the base class."),
    opcode(0x4A, "constructprop", &[NAME, ARGUMENTS], "Constructs an object with a property of another."),
    opcode(0x4C, "callproplex", &[NAME, ARGUMENTS], "Calls a property, with null for this."),
    opcode(0x4E, "callsupervoid", &[NAME, ARGUMENTS], "Calls a method of the base class, and drops the result."),
    opcode(0x4F, "callpropvoid", &[NAME, ARGUMENTS], "Calls a property, and drops the result."),
    opcode(0x50, "sxi1", &[], "Extends the sign of 1 bit."),
    opcode(0x51, "sxi8", &[], "Extends the sign of 8 bits."),
    opcode(0x52, "sxi16", &[], "Extends the sign of 16 bits."),
    opcode(0x53, "applytype", &[ARGUMENTS], "Applies parameters to a generic type, as in a Vector of int."),
    opcode(0x55, "newobject", &[ARGUMENTS], "Makes an object of names and values from the stack."),
    opcode(0x56, "newarray", &[ARGUMENTS], "Makes an array of values from the stack."),
    opcode(0x57, "newactivation", &[], "Makes the object for this call's variables."),
    opcode(0x58, "newclass", &[CLASS], "Makes a class, with the base class on the stack."),
    opcode(0x59, "getdescendants", &[NAME], "The descendants of an XML node that have a name."),
    opcode(0x5A, "newcatch", &[EXCEPTION], "Makes the scope of a catch block."),
    opcode(0x5D, "findpropstrict", &[NAME], "Finds the scope that has a property, or throws."),
    opcode(0x5E, "findproperty", &[NAME], "Finds the scope that has a property, or else the global one."),
    opcode(0x5F, "finddef", &[NAME], "Finds the script that defines a name."),
    opcode(0x60, "getlex", &[NAME], "Finds a property in scope, and gets it."),
    opcode(0x61, "setproperty", &[NAME], "Sets a property."),
    opcode(0x62, "getlocal", &[REGISTER], "Pushes a register."),
    opcode(0x63, "setlocal", &[REGISTER], "Pops into a register."),
    opcode(0x64, "getglobalscope", &[], "Pushes the global object."),
    opcode(0x65, "getscopeobject", &[SCOPE], "Pushes one of this method's scopes."),
    opcode(0x66, "getproperty", &[NAME], "Gets a property."),
    opcode(0x67, "getouterscope", &[OUTER_SCOPE], "Pushes one of the scopes around this method."),
    opcode(0x68, "initproperty", &[NAME], "Sets a property, even a constant one."),
    opcode(0x6A, "deleteproperty", &[NAME], "Deletes a property."),
    opcode(0x6C, "getslot", &[SLOT], "Gets a slot of an object."),
    opcode(0x6D, "setslot", &[SLOT], "Sets a slot of an object."),
    opcode(0x6E, "getglobalslot", &[SLOT], "Gets a slot of the global object."),
    opcode(0x6F, "setglobalslot", &[SLOT], "Sets a slot of the global object."),
    opcode(0x70, "convert_s", &[], "Converts to a string."),
    opcode(0x71, "esc_xelem", &[], "Escapes a value for an XML element."),
    opcode(0x72, "esc_xattr", &[], "Escapes a value for an XML attribute."),
    opcode(0x73, "convert_i", &[], "Converts to an int."),
    opcode(0x74, "convert_u", &[], "Converts to a uint."),
    opcode(0x75, "convert_d", &[], "Converts to a Number."),
    opcode(0x76, "convert_b", &[], "Converts to a Boolean."),
    opcode(0x77, "convert_o", &[], "Throws if the value is null or undefined."),
    opcode(0x78, "checkfilter", &[], "Throws unless the value is XML, which can be filtered."),
    float_opcode(0x79, "convert_f", &[], "Converts to a 32-bit float. From ABC 47.16."),
    float_opcode(0x7A, "unplus", &[], "Converts to a number, and keeps a float as it is. From ABC 47.16."),
    opcode(0x80, "coerce", &[NAME], "Converts to a type, or throws."),
    opcode(0x81, "coerce_b", &[], "Coerces to Boolean."),
    opcode(0x82, "coerce_a", &[], "Coerces to any type, which only informs the verifier."),
    opcode(0x83, "coerce_i", &[], "Coerces to int."),
    opcode(0x84, "coerce_d", &[], "Coerces to Number."),
    opcode(0x85, "coerce_s", &[], "Coerces to String, keeping null."),
    opcode(0x86, "astype", &[NAME], "The value if it is of a type, or else null."),
    opcode(0x87, "astypelate", &[], "The value if it is of the type on the stack, or else null."),
    opcode(0x88, "coerce_u", &[], "Coerces to uint."),
    opcode(0x89, "coerce_o", &[], "Coerces to Object."),
    opcode(0x90, "negate", &[], "Changes a number's sign."),
    opcode(0x91, "increment", &[], "Adds 1."),
    opcode(0x92, "inclocal", &[REGISTER], "Adds 1 to a register."),
    opcode(0x93, "decrement", &[], "Subtracts 1."),
    opcode(0x94, "declocal", &[REGISTER], "Subtracts 1 from a register."),
    opcode(0x95, "typeof", &[], "The name of a value's type."),
    opcode(0x96, "not", &[], "Turns true to false, and false to true."),
    opcode(0x97, "bitnot", &[], "Flips every bit."),
    opcode(0xA0, "add", &[], "Adds numbers, or joins strings."),
    opcode(0xA1, "subtract", &[], "Subtracts the top number from the one below."),
    opcode(0xA2, "multiply", &[], "Multiplies two numbers."),
    opcode(0xA3, "divide", &[], "Divides the lower number by the top one."),
    opcode(0xA4, "modulo", &[], "The remainder of a division."),
    opcode(0xA5, "lshift", &[], "Shifts bits to the left."),
    opcode(0xA6, "rshift", &[], "Shifts bits to the right, keeping the sign."),
    opcode(0xA7, "urshift", &[], "Shifts bits to the right, filling with zeros."),
    opcode(0xA8, "bitand", &[], "The bits that both numbers have."),
    opcode(0xA9, "bitor", &[], "The bits that either number has."),
    opcode(0xAA, "bitxor", &[], "The bits that just one number has."),
    opcode(0xAB, "equals", &[], "Whether two values are equal, after conversion."),
    opcode(0xAC, "strictequals", &[], "Whether two values are equal, and of one type."),
    opcode(0xAD, "lessthan", &[], "Whether the lower value is less than the top one."),
    opcode(0xAE, "lessequals", &[], "Whether it is less or equal."),
    opcode(0xAF, "greaterthan", &[], "Whether the lower value is greater than the top one."),
    opcode(0xB0, "greaterequals", &[], "Whether it is greater or equal."),
    opcode(0xB1, "instanceof", &[], "Whether a class is in an object's prototype chain."),
    opcode(0xB2, "istype", &[NAME], "Whether a value is of a type."),
    opcode(0xB3, "istypelate", &[], "Whether a value is of the type on the stack."),
    opcode(0xB4, "in", &[], "Whether an object has a property."),
    opcode(0xC0, "increment_i", &[], "Adds 1, as an int."),
    opcode(0xC1, "decrement_i", &[], "Subtracts 1, as an int."),
    opcode(0xC2, "inclocal_i", &[REGISTER], "Adds 1 to a register, as an int."),
    opcode(0xC3, "declocal_i", &[REGISTER], "Subtracts 1 from a register, as an int."),
    opcode(0xC4, "negate_i", &[], "Changes the sign, as an int."),
    opcode(0xC5, "add_i", &[], "Adds, as ints."),
    opcode(0xC6, "subtract_i", &[], "Subtracts, as ints."),
    opcode(0xC7, "multiply_i", &[], "Multiplies, as ints."),
    opcode(0xD0, "getlocal_0", &[], "Pushes register 0, which is this."),
    opcode(0xD1, "getlocal_1", &[], "Pushes register 1."),
    opcode(0xD2, "getlocal_2", &[], "Pushes register 2."),
    opcode(0xD3, "getlocal_3", &[], "Pushes register 3."),
    opcode(0xD4, "setlocal_0", &[], "Pops into register 0."),
    opcode(0xD5, "setlocal_1", &[], "Pops into register 1."),
    opcode(0xD6, "setlocal_2", &[], "Pops into register 2."),
    opcode(0xD7, "setlocal_3", &[], "Pops into register 3."),
    opcode(0xEF, "debug", &[DEBUG_TYPE, STRING, DEBUG_REGISTER, DEBUG_EXTRA], "Names a register for a debugger."),
    opcode(0xF0, "debugline", &[LINE], "Sets the source line for a debugger."),
    opcode(0xF1, "debugfile", &[STRING], "Sets the source file for a debugger."),
    opcode(0xF2, "bkptline", &[LINE], "Stops in the debugger, at a line."),
    opcode(0xF3, "timestamp", &[], "Takes a time for a profiler."),
];

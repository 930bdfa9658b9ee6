//! Every action: its code, its name, the description of its operands, and what it does.

use packlens_cursor::{Cursor, Parse};

use super::block::{Effect, Scope};
use super::constants::constant_pool;
use super::operands::*;
use super::push::push;

type Operands = fn(&mut Cursor, Scope) -> Parse<Effect>;

/// A kind of action.
pub struct Action {
    /// Its code.
    pub code: u8,
    /// Its name.
    pub name: &'static str,
    pub(super) operands: Operands,
    /// A sentence that explains it.
    pub about: &'static str,
}

impl Action {
    pub(super) fn with_code(code: u8) -> &'static Self {
        static BY_CODE: [&Action; 256] = by_code!(ACTIONS, UNKNOWN, 256);
        BY_CODE[usize::from(code)]
    }

    /// Whether bodies of actions can follow its operands.
    pub(super) fn has_bodies(&self) -> bool {
        matches!(
            self.name,
            "DefineFunction" | "DefineFunction2" | "Try" | "With"
        )
    }

    /// Whether the action after it can be the next to run.
    pub(super) fn falls_through(&self) -> bool {
        !matches!(self.name, "End" | "Jump" | "Return" | "Throw")
    }
}

const fn action(code: u8, name: &'static str, operands: Operands, about: &'static str) -> Action {
    Action {
        code,
        name,
        operands,
        about,
    }
}

static UNKNOWN: Action = action(
    0,
    "Unknown",
    unknown,
    "An action whose code no specification describes.",
);

/// Every action that has a name.
#[rustfmt::skip]
pub static ACTIONS: &[Action] = &[
    action(0x00, "End", none, "Ends the script."),
    action(0x04, "NextFrame", none, "Goes to the next frame, and stops."),
    action(0x05, "PreviousFrame", none, "Goes to the previous frame, and stops."),
    action(0x06, "Play", none, "Lets the timeline play."),
    action(0x07, "Stop", none, "Stops the timeline."),
    action(0x08, "ToggleQuality", none, "Switches between high and low quality."),
    action(0x09, "StopSounds", none, "Stops all sounds."),
    action(0x0A, "Add", none, "Adds two numbers."),
    action(0x0B, "Subtract", none, "Subtracts the top number from the one below."),
    action(0x0C, "Multiply", none, "Multiplies two numbers."),
    action(0x0D, "Divide", none, "Divides the lower number by the top one."),
    action(0x0E, "Equals", none, "Whether two numbers are equal."),
    action(0x0F, "Less", none, "Whether the lower number is less than the top one."),
    action(0x10, "And", none, "Whether both values are true."),
    action(0x11, "Or", none, "Whether either value is true."),
    action(0x12, "Not", none, "Turns true to false, and false to true."),
    action(0x13, "StringEquals", none, "Whether two strings are equal."),
    action(0x14, "StringLength", none, "The length of a string."),
    action(0x15, "StringExtract", none, "A part of a string, by its start and length."),
    action(0x17, "Pop", none, "Drops the top value."),
    action(0x18, "ToInteger", none, "Cuts off a number's fraction."),
    action(0x1C, "GetVariable", none, "The value of the variable with this name."),
    action(0x1D, "SetVariable", none, "Sets a variable: its name, then the value."),
    action(0x20, "SetTarget2", none, "Makes the sprite on the stack the one that the next actions apply to."),
    action(0x21, "StringAdd", none, "Joins two strings."),
    action(0x22, "GetProperty", none, "A sprite's property, by its number."),
    action(0x23, "SetProperty", none, "Sets a sprite's property, by its number."),
    action(0x24, "CloneSprite", none, "Copies a sprite to a new name and depth."),
    action(0x25, "RemoveSprite", none, "Removes a copied sprite."),
    action(0x26, "Trace", none, "Writes a value to the debugging output."),
    action(0x27, "StartDrag", none, "Makes a sprite follow the mouse."),
    action(0x28, "EndDrag", none, "Lets go of the dragged sprite."),
    action(0x29, "StringLess", none, "Whether the lower string sorts before the top one."),
    action(0x2A, "Throw", none, "Throws the top value."),
    action(0x2B, "CastOp", none, "An object if it is of this class, or else null."),
    action(0x2C, "ImplementsOp", none, "Says which interfaces a class implements."),
    action(0x2D, "FSCommand2", none, "Flash Lite: a command to the phone."),
    action(0x30, "RandomNumber", none, "A random whole number below this one."),
    action(0x31, "MBStringLength", none, "The length of a string, in multi-byte characters."),
    action(0x32, "CharToAscii", none, "The code of a string's first character."),
    action(0x33, "AsciiToChar", none, "The character with this code."),
    action(0x34, "GetTime", none, "The milliseconds since the movie started."),
    action(0x35, "MBStringExtract", none, "A part of a string, counted in multi-byte characters."),
    action(0x36, "MBCharToAscii", none, "The code of a string's first multi-byte character."),
    action(0x37, "MBAsciiToChar", none, "The multi-byte character with this code."),
    action(0x3A, "Delete", none, "Deletes a member of an object."),
    action(0x3B, "Delete2", none, "Deletes a variable, wherever in scope it is."),
    action(0x3C, "DefineLocal", none, "Makes a local variable, with a value."),
    action(0x3D, "CallFunction", none, "Calls a function by its name."),
    action(0x3E, "Return", none, "Leaves the function, with the top value."),
    action(0x3F, "Modulo", none, "The remainder of a division."),
    action(0x40, "NewObject", none, "Constructs an object of the class with this name."),
    action(0x41, "DefineLocal2", none, "Makes a local variable, with no value."),
    action(0x42, "InitArray", none, "Makes an array of values from the stack."),
    action(0x43, "InitObject", none, "Makes an object of names and values from the stack."),
    action(0x44, "TypeOf", none, "The name of a value's type."),
    action(0x45, "TargetPath", none, "The path of a sprite."),
    action(0x46, "Enumerate", none, "Pushes the member names of the object with this name, after a null."),
    action(0x47, "Add2", none, "Adds numbers or joins strings, by their types."),
    action(0x48, "Less2", none, "Whether the lower value is less than the top one, by their types."),
    action(0x49, "Equals2", none, "Whether two values are equal, after conversion."),
    action(0x4A, "ToNumber", none, "Turns a value into a number."),
    action(0x4B, "ToString", none, "Turns a value into a string."),
    action(0x4C, "PushDuplicate", none, "Pushes the top value again."),
    action(0x4D, "StackSwap", none, "Swaps the top two values."),
    action(0x4E, "GetMember", none, "A member of an object."),
    action(0x4F, "SetMember", none, "Sets a member of an object."),
    action(0x50, "Increment", none, "Adds 1."),
    action(0x51, "Decrement", none, "Subtracts 1."),
    action(0x52, "CallMethod", none, "Calls a method of an object."),
    action(0x53, "NewMethod", none, "Constructs an object with a member of another."),
    action(0x54, "InstanceOf", none, "Whether an object is of this class."),
    action(0x55, "Enumerate2", none, "Pushes the member names of an object, after a null."),
    action(0x60, "BitAnd", none, "The bits that both numbers have."),
    action(0x61, "BitOr", none, "The bits that either number has."),
    action(0x62, "BitXor", none, "The bits that just one number has."),
    action(0x63, "BitLShift", none, "Shifts bits to the left."),
    action(0x64, "BitRShift", none, "Shifts bits to the right, keeping the sign."),
    action(0x65, "BitURShift", none, "Shifts bits to the right, filling with zeros."),
    action(0x66, "StrictEquals", none, "Whether two values are equal, and of one type."),
    action(0x67, "Greater", none, "Whether the lower value is greater than the top one."),
    action(0x68, "StringGreater", none, "Whether the lower string sorts after the top one."),
    action(0x69, "Extends", none, "Makes one class inherit from another."),
    action(0x81, "GotoFrame", goto_frame, "Goes to a frame, and stops."),
    action(0x83, "GetURL", get_url, "Loads a URL into a window or a level."),
    action(0x87, "StoreRegister", store_register, "Copies the top value to a register."),
    action(0x88, "ConstantPool", constant_pool, "Sets the strings that Push can refer to by number."),
    action(0x89, "StrictMode", strict_mode, "Turns strict mode on or off. Undocumented."),
    action(0x8A, "WaitForFrame", wait_for_frame, "Skips some actions unless a frame has been loaded."),
    action(0x8B, "SetTarget", set_target, "Makes a sprite the one that the next actions apply to."),
    action(0x8C, "GoToLabel", goto_label, "Goes to the frame with this name, and stops."),
    action(0x8D, "WaitForFrame2", wait_for_frame2, "Skips some actions unless the frame on the stack has been loaded."),
    action(0x8E, "DefineFunction2", define_function2, "Makes a function that has registers of its own."),
    action(0x8F, "Try", try_action, "Runs actions, and catches what they throw."),
    action(0x94, "With", with, "Runs actions with an object's members in scope."),
    action(0x96, "Push", push, "Puts values on the stack."),
    action(0x99, "Jump", branch, "Jumps unconditionally."),
    action(0x9A, "GetURL2", get_url2, "Loads the URL on the stack into the target on the stack."),
    action(0x9B, "DefineFunction", define_function, "Makes a function."),
    action(0x9D, "If", branch, "Jumps if the top value is true."),
    action(0x9E, "Call", none, "Runs the script of the frame on the stack."),
    action(0x9F, "GotoFrame2", goto_frame2, "Goes to the frame on the stack."),
];

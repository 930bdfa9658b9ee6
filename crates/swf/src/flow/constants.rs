//! Constant folding: the values on the stack that are known without running the movie.

/// How many values at the top of the stack are known, at most.
const STACK_DEPTH: usize = 32;
/// How many variables are known, at most.
const VARIABLES: usize = 8;

/// What is known of a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Unknown,
    /// It is finite, since the two virtual machines disagree about NaN.
    Number(f64),
    Boolean(bool),
    /// Only its truth is known, as of null or a string.
    Other(bool),
    /// The name of a variable whose value is tracked.
    Name(u64),
    /// A copy of the unknown value below it.
    Duplicate,
}

impl Value {
    pub fn number(number: impl Into<f64>) -> Self {
        let number = number.into();
        if number.is_finite() {
            Self::Number(number)
        } else {
            Self::Unknown
        }
    }

    /// Whether a branch takes it for true, if that is known.
    pub fn truth(self) -> Option<bool> {
        match self {
            Self::Number(number) => Some(number != 0.0),
            Self::Boolean(truth) | Self::Other(truth) => Some(truth),
            Self::Unknown | Self::Name(_) | Self::Duplicate => None,
        }
    }

    pub fn to_number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Boolean(truth) => Some(u8::from(truth).into()),
            _ => None,
        }
    }
}

/// What an instruction does to the stack.
#[derive(Clone, Copy)]
pub(crate) enum Operation {
    Nothing,
    Push(Value),
    Pop,
    Duplicate,
    Swap,
    Unary(Unary),
    Binary(Binary),
    /// Anything else. After it, nothing is known.
    Unknown,
}

#[derive(Clone, Copy)]
pub(crate) enum Unary {
    Not,
    BitNot,
    Negate,
    Increment,
    Decrement,
    ToBoolean,
    ToNumber,
    ToInt,
    ToUint,
}

#[derive(Clone, Copy)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    /// With 32 bits, where a double would round.
    MultiplyInts,
    Divide,
    Modulo,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    And,
    Or,
    Equal,
    StrictEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// ECMAScript's ToInt32.
fn int(number: f64) -> i32 {
    (number % 4_294_967_296.0) as i64 as i32
}

impl Unary {
    fn of(self, value: Value) -> Option<Value> {
        let number = value.to_number();
        Some(match self {
            Self::Not => Value::Boolean(!value.truth()?),
            Self::ToBoolean => Value::Boolean(value.truth()?),
            Self::BitNot => Value::number(!int(number?)),
            Self::Negate => Value::number(-number?),
            Self::Increment => Value::number(number? + 1.0),
            Self::Decrement => Value::number(number? - 1.0),
            Self::ToNumber => Value::number(number?),
            Self::ToInt => Value::number(int(number?)),
            Self::ToUint => Value::number(int(number?) as u32),
        })
    }
}

impl Binary {
    fn of(self, left: Value, right: Value) -> Option<Value> {
        if matches!((self, right), (Self::BitXor, Value::Duplicate)) {
            return Some(Value::Number(0.0));
        }
        let (a, b) = left.to_number().zip(right.to_number())?;
        let shift = int(b) & 31;
        Some(match self {
            Self::Add => Value::number(a + b),
            Self::Subtract => Value::number(a - b),
            Self::Multiply => Value::number(a * b),
            Self::MultiplyInts => Value::number(int(a).wrapping_mul(int(b))),
            Self::Divide => Value::number(a / b),
            Self::Modulo => Value::number(a % b),
            Self::BitAnd => Value::number(int(a) & int(b)),
            Self::BitOr => Value::number(int(a) | int(b)),
            Self::BitXor => Value::number(int(a) ^ int(b)),
            Self::ShiftLeft => Value::number(int(a) << shift),
            Self::ShiftRight => Value::number(int(a) >> shift),
            Self::ShiftRightUnsigned => Value::number(int(a) as u32 >> shift),
            Self::And => Value::Boolean(a != 0.0 && b != 0.0),
            Self::Or => Value::Boolean(a != 0.0 || b != 0.0),
            Self::Equal => Value::Boolean(a == b),
            Self::StrictEqual => Value::Boolean(left == right),
            Self::Less => Value::Boolean(a < b),
            Self::LessOrEqual => Value::Boolean(a <= b),
            Self::Greater => Value::Boolean(a > b),
            Self::GreaterOrEqual => Value::Boolean(a >= b),
        })
    }
}

/// The constants at one point of one path.
#[derive(Clone, Default)]
pub(crate) struct Constants {
    /// The top of the stack. All below it is unknown.
    stack: Vec<Value>,
    variables: Vec<(u64, Value)>,
}

impl Constants {
    pub fn is_empty(&self) -> bool {
        self.stack.is_empty() && self.variables.is_empty()
    }

    pub fn push(&mut self, value: Value) {
        if self.stack.len() == STACK_DEPTH {
            self.stack.remove(0);
        }
        if value != Value::Unknown || !self.stack.is_empty() {
            self.stack.push(value);
        }
    }

    pub fn pop(&mut self) -> Value {
        match self.stack.pop() {
            None | Some(Value::Duplicate) => Value::Unknown,
            Some(value) => value,
        }
    }

    pub fn apply(&mut self, operation: Operation) {
        match operation {
            Operation::Nothing => {}
            Operation::Push(value) => self.push(value),
            Operation::Pop => _ = self.pop(),
            Operation::Duplicate => self.push(match self.stack.last() {
                None | Some(Value::Unknown) => Value::Duplicate,
                Some(&value) => value,
            }),
            Operation::Swap => {
                let top = self.pop();
                let below = self.pop();
                self.push(top);
                self.push(below);
            }
            Operation::Unary(unary) => {
                let value = unary.of(self.pop());
                self.push(value.unwrap_or(Value::Unknown));
            }
            Operation::Binary(binary) => {
                let right = self.stack.pop().unwrap_or(Value::Unknown);
                let value = binary.of(self.pop(), right);
                self.push(value.unwrap_or(Value::Unknown));
            }
            Operation::Unknown => {
                self.stack.clear();
                self.variables.clear();
            }
        }
    }

    /// Replaces the name on the stack with the variable's value.
    pub fn get_variable(&mut self) {
        let name = self.pop();
        let mut variables = self.variables.iter();
        let known = variables.find(|&&(known, _)| name == Value::Name(known));
        self.push(known.map_or(Value::Unknown, |&(_, value)| value));
    }

    /// Pops a value and a name, and sets that variable.
    pub fn set_variable(&mut self) {
        let value = self.pop();
        let Value::Name(name) = self.pop() else {
            return self.variables.clear();
        };
        self.variables.retain(|&(known, _)| known != name);
        if value != Value::Unknown && self.variables.len() < VARIABLES {
            self.variables.push((name, value));
        }
    }
}

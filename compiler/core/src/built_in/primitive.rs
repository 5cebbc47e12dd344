//! The operations of the built-in concepts, whose contracts are in `stdlib/` and whose code is not
//! RESOLVE.

use crate::{Scalar, TextPrimitive, WorldPrimitive};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    True,
    False,
    Not,
    /// Unlike the operator `and`, it has both operands evaluated.
    And,
    Or,
    Compare(Scalar, Comparison),
    Replica(Scalar),
    Clear(Scalar),
    Read(Scalar),
    Write(Scalar),
    WriteLine(Scalar),
    IsZero,
    IsNotZero,
    IsPositive,
    IsNegative,
    Increment,
    Decrement,
    /// Also `Add(i, j)`, which updates `i`; likewise the next two.
    Sum,
    Difference,
    Product,
    Power,
    Negate,
    /// `Div` and `Quotient`.
    Quotient,
    /// `Divide(i, j, q)`, which replaces `q` with the quotient.
    Divide,
    Mod,
    Rem,
    /// From the 64-bit `Integer` to the unbounded one.
    Widen,
    Narrow,
    MaxInt,
    MinInt,
    CharacterCode,
    TextLength,
    Merger,
    OpenInput,
    ReadLine,
    CloseInput,
    OpenOutput,
    WriteText,
    CloseOutput,
    Text(TextPrimitive),
    World(WorldPrimitive),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Comparison::Equal => order.is_eq(),
            Comparison::NotEqual => order.is_ne(),
            Comparison::Less => order.is_lt(),
            Comparison::LessOrEqual => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::GreaterOrEqual => order.is_ge(),
        }
    }
}

/// What the Clemson dialect calls an operation, and what Ohio State's does.
const OTHER_NAMES: [[&str; 2]; 9] = [
    ["Are_Equal", "AreEqual"],
    ["Are_Not_Equal", "AreNotEqual"],
    ["Less", "IsLess"],
    ["Less_Or_Equal", "IsLessOrEqual"],
    ["Greater", "IsGreater"],
    ["Greater_Or_Equal", "IsGreaterOrEqual"],
    ["Is_Zero", "IsZero"],
    ["Is_Not_Zero", "IsNotZero"],
    ["Write_Line", "WriteLine"],
];

impl Primitive {
    /// What the two dialects call the built-in operation `name`, if they differ.
    pub fn names(name: &str) -> Option<[&'static str; 2]> {
        OTHER_NAMES.into_iter().find(|names| names.contains(&name))
    }

    pub fn other_name(name: &str) -> Option<&'static str> {
        let names = Primitive::names(name)?;
        Some(names[usize::from(names[0] == name)])
    }

    /// The operation `name` of the built-in concept of `scalar`.
    pub fn named(scalar: Scalar, name: &str) -> Option<Primitive> {
        use Primitive::*;
        let name = Primitive::names(name).map_or(name, |names| names[0]);
        Some(match name {
            "True" => True,
            "False" => False,
            "Not" => Not,
            "And" => And,
            "Or" => Or,
            "Are_Equal" => Compare(scalar, Comparison::Equal),
            "Are_Not_Equal" => Compare(scalar, Comparison::NotEqual),
            "Less" => Compare(scalar, Comparison::Less),
            "Less_Or_Equal" => Compare(scalar, Comparison::LessOrEqual),
            "Greater" => Compare(scalar, Comparison::Greater),
            "Greater_Or_Equal" => Compare(scalar, Comparison::GreaterOrEqual),
            "Replica" => Replica(scalar),
            "Clear" => Clear(scalar),
            "Read" => Read(scalar),
            "Write" => Write(scalar),
            "Write_Line" => WriteLine(scalar),
            "Is_Zero" => IsZero,
            "Is_Not_Zero" => IsNotZero,
            "Increment" => Increment,
            "Decrement" => Decrement,
            "IsPositive" => IsPositive,
            "IsNegative" => IsNegative,
            "Widened" => Widen,
            "Narrowed" => Narrow,
            "Sum" | "Add" => Sum,
            "Difference" | "Subtract" => Difference,
            "Product" | "Multiply" => Product,
            "Power" => Power,
            "Negate" => Negate,
            "Div" | "Quotient" => Quotient,
            "Divide" => Divide,
            "Mod" => Mod,
            "Rem" => Rem,
            "Max_Int" => MaxInt,
            "Min_Int" => MinInt,
            "Char_to_Int" => CharacterCode,
            "Length" => TextLength,
            "Merger" => Merger,
            "Open_Read_File" => OpenInput,
            "Read_Line_From_File" => ReadLine,
            "Close_Read_File" => CloseInput,
            "Open_Write_File" => OpenOutput,
            "Write_To_File" => WriteText,
            "Close_Write_File" => CloseOutput,
            _ => return None,
        })
    }

    /// Whether it reads or writes the world outside the program.
    pub fn does_input_or_output(self) -> bool {
        use Primitive::*;
        matches!(
            self,
            Read(_)
                | Write(_)
                | WriteLine(_)
                | OpenInput
                | ReadLine
                | CloseInput
                | OpenOutput
                | WriteText
                | CloseOutput
                | World(_)
        )
    }

    /// Whether the compiler works out its result for constants.
    pub fn is_constant(self) -> bool {
        !self.does_input_or_output() && !matches!(self, Primitive::Text(_))
    }
}

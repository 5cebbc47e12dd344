//! The primitives for text, streams and the process. Their concepts need no facility, and their
//! names give way to any of a project's own.

use crate::{Primitive, Scalar};

pub const TEXT_CONCEPT: &str = "Basic_Text_Template";
const INPUT_CONCEPT: &str = "Input_Stream_Template";
const OUTPUT_CONCEPT: &str = "Output_Stream_Template";
const PROCESS_CONCEPT: &str = "Process_Template";

/// Whether the library's concept of this name is one of them. Its type, if any, is a stream.
pub fn is_primitive_concept(name: &str) -> bool {
    matches!(name, TEXT_CONCEPT | INPUT_CONCEPT | OUTPUT_CONCEPT | PROCESS_CONCEPT)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextPrimitive {
    CharacterAt,
    Substring,
    AppendCharacter,
    Hash,
    CharacterOfCode,
    IsLetter,
    LowerCase,
    UpperCase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WorldPrimitive {
    OpenInput,
    OpenOutput { appends: bool },
    OpenStandardInput,
    OpenStandardOutput,
    OpenStandardError,
    IsOpen,
    Close,
    AtEnd,
    Peek,
    Read,
    ReadUntil,
    SkipUntil,
    Write,
    ArgumentCount,
    Argument,
    SetExitStatus,
}

impl Primitive {
    /// The operation `name` of the library's unit called `concept`.
    pub fn of_concept(concept: &str, name: &str) -> Option<Primitive> {
        use Primitive::{Text, World};
        use TextPrimitive::*;
        use WorldPrimitive::*;
        Some(match (concept, name) {
            (TEXT_CONCEPT, "Character_At") => Text(CharacterAt),
            (TEXT_CONCEPT, "Substring") => Text(Substring),
            (TEXT_CONCEPT, "Append") => Text(AppendCharacter),
            (TEXT_CONCEPT, "Hash") => Text(Hash),
            (TEXT_CONCEPT, "Int_to_Char") => Text(CharacterOfCode),
            (TEXT_CONCEPT, "Is_Letter") => Text(IsLetter),
            (TEXT_CONCEPT, "Lower_Case") => Text(LowerCase),
            (TEXT_CONCEPT, "Upper_Case") => Text(UpperCase),
            (TEXT_CONCEPT, comparison) => return Primitive::named(Scalar::Text, comparison),
            (INPUT_CONCEPT | OUTPUT_CONCEPT, "Is_Open") => World(IsOpen),
            (INPUT_CONCEPT | OUTPUT_CONCEPT, "Close") => World(Close),
            (INPUT_CONCEPT, "Open") => World(OpenInput),
            (INPUT_CONCEPT, "Open_Standard_Input") => World(OpenStandardInput),
            (INPUT_CONCEPT, "At_End") => World(AtEnd),
            (INPUT_CONCEPT, "Peek") => World(Peek),
            (INPUT_CONCEPT, "Read") => World(Read),
            (INPUT_CONCEPT, "Read_Until") => World(ReadUntil),
            (INPUT_CONCEPT, "Skip_Until") => World(SkipUntil),
            (OUTPUT_CONCEPT, "Open") => World(OpenOutput { appends: false }),
            (OUTPUT_CONCEPT, "Open_To_Append") => World(OpenOutput { appends: true }),
            (OUTPUT_CONCEPT, "Open_Standard_Output") => World(OpenStandardOutput),
            (OUTPUT_CONCEPT, "Open_Standard_Error") => World(OpenStandardError),
            (OUTPUT_CONCEPT, "Write") => World(Write),
            (PROCESS_CONCEPT, "Argument_Count") => World(ArgumentCount),
            (PROCESS_CONCEPT, "Argument") => World(Argument),
            (PROCESS_CONCEPT, "Set_Exit_Status") => World(SetExitStatus),
            _ => return None,
        })
    }
}

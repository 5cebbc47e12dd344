//! The library inside the binary, and which of its units are built in.

use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use resolvent_core::{Scalar, UnitId};

use super::find::natural_unit;
use crate::Db;

static STDLIB: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../stdlib");
static THEORIES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../theories");

pub(super) struct LibraryFile {
    pub folder: &'static str,
    pub path: &'static Path,
    pub stem: &'static str,
    pub contents: &'static [u8],
}

pub(super) static FILES: LazyLock<Vec<LibraryFile>> = LazyLock::new(|| {
    let (mut files, mut pending) = (Vec::new(), vec![("stdlib", &STDLIB), ("theories", &THEORIES)]);
    while let Some((folder, directory)) = pending.pop() {
        pending.extend(directory.dirs().map(|inner| (folder, inner)));
        for file in directory.files() {
            if let Some(stem) = super::sources::unit_stem(file.path()) {
                files.push(LibraryFile {
                    folder,
                    path: file.path(),
                    stem,
                    contents: file.contents(),
                });
            }
        }
    }
    files
});

pub(crate) const ARRAY_CONCEPT: &str = "Static_Array_Template";

/// Each scalar type with its concept and its standard facility.
pub(crate) const SCALARS: [(Scalar, &str, &str); 6] = [
    (Scalar::Integer, "Integer_Template", "Std_Integer_Fac"),
    (Scalar::Boolean, "Boolean_Template", "Std_Boolean_Fac"),
    (Scalar::Character, "Character_Template", "Std_Character_Fac"),
    (Scalar::Text, "Char_Str_Template", "Std_Char_Str_Fac"),
    (Scalar::InputFile, "Seq_Input_Template", "Std_Seq_Input_Fac"),
    (Scalar::OutputFile, "Seq_Output_Template", "Std_Seq_Output_Fac"),
];

const THEORY_NAMES: [&str; 13] = [
    "Boolean",
    "Conditional_Function",
    "Integer",
    "Integer_Domain_Function",
    "Integer_Ext",
    "Integer_To_String_Function",
    "Monogenerator",
    "Natural_Number",
    "Natural_Number_Ext",
    "Set",
    "Simple_Number",
    "String",
    "Total_Preordering",
];

/// Whether a project's file of this name is passed over for the compiler's own unit.
pub(crate) fn is_built_in(name: &str) -> bool {
    name == ARRAY_CONCEPT
        || name == "Basic_Properties"
        || name.strip_suffix("_Theory").is_some_and(|name| THEORY_NAMES.contains(&name))
        || SCALARS.iter().any(|&(_, concept, facility)| name == concept || name == facility)
}

pub(crate) fn scalar_concept(db: &dyn Db, scalar: Scalar) -> UnitId {
    let (_, name, _) =
        SCALARS.iter().find(|(found, ..)| *found == scalar).expect("each scalar is listed");
    let index =
        FILES.iter().position(|file| file.stem == *name).expect("each scalar has a concept");
    natural_unit(db, db.sources().library_file(db, index))
}

/// The standard theories whose text has `name` in it. Every unit sees all the theories, so this
/// spares parsing those that cannot declare it.
pub(crate) fn theories_with(db: &dyn Db, name: &str) -> Vec<UnitId> {
    let theories = FILES.iter().enumerate().filter(|(_, file)| file.folder == "theories");
    theories
        .map(|(index, _)| db.sources().library_file(db, index))
        .filter(|file| file.text(db).as_ref().is_ok_and(|text| text.contains(name)))
        .map(|file| natural_unit(db, file))
        .collect()
}

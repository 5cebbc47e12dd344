//! The library inside the binary, and which of its units are built in.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, include_dir};
use resolvent_core::{
    DYNAMIC_ARRAY_CONCEPT, ItemKind, LOCATION_CONCEPTS, Name, Scalar, UnitId, is_primitive_concept,
};

use super::find::natural_unit;
use super::outline::outline;
use super::sources::File;
use crate::Db;

static STDLIB: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../stdlib");
static THEORIES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../theories");

pub(super) struct LibraryFile {
    pub folder: &'static str,
    pub path: &'static Path,
    pub name: &'static std::ffi::OsStr,
    pub stem: &'static str,
    contents: &'static [u8],
    text: OnceLock<&'static str>,
}

impl LibraryFile {
    pub fn text(&self) -> &'static str {
        self.text.get_or_init(|| str::from_utf8(self.contents).expect("the library is UTF-8"))
    }
}

pub(super) static FILES: LazyLock<Vec<LibraryFile>> = LazyLock::new(|| {
    let (mut files, mut pending) = (Vec::new(), vec![("stdlib", &STDLIB), ("theories", &THEORIES)]);
    while let Some((folder, directory)) = pending.pop() {
        pending.extend(directory.dirs().map(|inner| (folder, inner)));
        for file in directory.files() {
            if let Some(stem) = super::disk::unit_stem(file.path()) {
                files.push(LibraryFile {
                    folder,
                    path: file.path(),
                    name: file.path().file_name().unwrap_or_default(),
                    stem,
                    contents: file.contents(),
                    text: OnceLock::new(),
                });
            }
        }
    }
    files
});

pub(crate) const UNBOUNDED_CONCEPT: &str = "UnboundedIntegerFacility";
pub(crate) const ARRAY_CONCEPT: &str = "Static_Array_Template";

/// Each scalar type with its concept and its standard facility.
pub(crate) const SCALARS: [(Scalar, &str, &str); 7] = [
    (Scalar::Integer, "Integer_Template", "Std_Integer_Fac"),
    (Scalar::Boolean, "Boolean_Template", "Std_Boolean_Fac"),
    (Scalar::Character, "Character_Template", "Std_Character_Fac"),
    (Scalar::Text, "Char_Str_Template", "Std_Char_Str_Fac"),
    (Scalar::InputFile, "Seq_Input_Template", "Std_Seq_Input_Fac"),
    (Scalar::OutputFile, "Seq_Output_Template", "Std_Seq_Output_Fac"),
    (Scalar::Unbounded, UNBOUNDED_CONCEPT, UNBOUNDED_CONCEPT),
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

pub(crate) fn scalars() -> impl Iterator<Item = Scalar> {
    SCALARS.into_iter().map(|(scalar, ..)| scalar)
}

pub(crate) fn scalar_concept(db: &dyn Db, scalar: Scalar) -> UnitId {
    let (_, name, _) =
        SCALARS.iter().find(|(found, ..)| *found == scalar).expect("each scalar is listed");
    unit_named(db, name)
}

/// A unit that the compiler itself relies on.
pub(crate) fn unit_named(db: &dyn Db, name: &str) -> UnitId {
    find(db, name).expect("the library has it")
}

pub(super) fn files(db: &dyn Db) -> impl Iterator<Item = File> {
    (0..FILES.len()).map(|index| db.sources().library_file(db, index))
}

pub(crate) fn units(db: &dyn Db) -> impl Iterator<Item = UnitId> {
    files(db).map(|file| natural_unit(db, file))
}

pub(crate) fn find(db: &dyn Db, name: &str) -> Option<UnitId> {
    let index = FILES.iter().position(|file| file.stem == name)?;
    Some(natural_unit(db, db.sources().library_file(db, index)))
}

/// Every unit sees the names of the standard theories. The others are named by `uses`.
const STANDARD_THEORIES: [&str; 5] =
    ["Function_Theory", "Integer_Theory", "Order_Theory", "Set_Theory", "String_Theory"];

pub(crate) fn is_standard_theory(name: &str) -> bool {
    STANDARD_THEORIES.contains(&name)
}

/// The standard theories, or else the others, whose text has `name` in it: this spares parsing
/// those that cannot declare it.
pub(crate) fn theories_with(db: &dyn Db, name: &str, standard: bool) -> Vec<UnitId> {
    let may_declare = |file: &LibraryFile| {
        file.folder == "theories"
            && is_standard_theory(file.stem) == standard
            && file.text().contains(name)
    };
    let theories = FILES.iter().enumerate().filter(|(_, file)| may_declare(file));
    theories.map(|(index, _)| natural_unit(db, db.sources().library_file(db, index))).collect()
}

/// Whether the library's unit of this name gives its types and operations to every other, with no
/// `uses` and no facility.
pub(crate) fn is_text_unit(name: &str) -> bool {
    is_primitive_concept(name) || matches!(name, "Text_Operations" | "Stream_Operations")
}

/// Whether the contracts of those units rest on the library's unit of this name, whatever a project
/// has.
pub(crate) fn is_beneath_text(name: &str) -> bool {
    is_text_unit(name) || matches!(name, "Numeral_Theory" | "Text_Theory" | "Word_Theory")
}

/// The realization that the compiler supplies for the library's concept of this name.
pub(crate) fn supplied_realization(concept: &str) -> Option<&'static str> {
    match concept {
        DYNAMIC_ARRAY_CONCEPT => Some("Std_Dynamic_Array_Realiz"),
        _ => LOCATION_CONCEPTS.contains(&concept).then_some("Std_Location_Linking_Realiz"),
    }
}

/// The text units that declare `name`. Their text tells, which spares parsing the others.
pub(crate) fn text_units_with(db: &dyn Db, name: &str, kinds: &[ItemKind]) -> Vec<UnitId> {
    let headings = kinds.iter().filter_map(|kind| match kind {
        ItemKind::Operation => Some(format!("Operation {name}(")),
        ItemKind::Family => Some(format!("Family {name} ")),
        _ => None,
    });
    let declaring = headings.flat_map(|heading| {
        FILES.iter().filter(move |file| is_text_unit(file.stem) && file.text().contains(&heading))
    });
    declaring.map(|file| unit_named(db, file.stem)).collect()
}

/// The names of their operations, for a hint.
pub(crate) fn text_operations(db: &dyn Db) -> Vec<Name> {
    let units = FILES.iter().filter(|file| is_text_unit(file.stem));
    let units = units.map(|file| &outline(db, unit_named(db, file.stem)).unit);
    units.flat_map(|unit| unit.items_of(ItemKind::Operation)).map(|item| item.name).collect()
}

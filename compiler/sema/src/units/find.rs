//! Finding a unit by name: beside the file that names it, then in the project, then in the library.

use std::path::Path;

use resolvent_core::{Name, UnitId};
use resolvent_syntax::ast::UnitKind;

use super::disk::unit_stem;
use super::heading::{Heading, heading, unit_name};
use super::library;
use super::lookups::{Lookup, project_files};
use super::sources::{File, file_of, holds_ruby, unit_source};
use crate::Db;
use crate::diagnostic::{Code, did_you_mean};

/// The unit in the file at a canonical path. A copy of one of the library's files is for the
/// concept that is found from where the copy lies, which may be the project's own.
pub fn open(db: &dyn Db, path: &Path) -> UnitId {
    let (own, file) = (db.sources().own_file(db, path), db.sources().file(db, path));
    if own == file { natural_unit(db, file) } else { unit_as_found(db, own, file) }
}

/// Whether a unit of this name would hide one of the compiler's, or be hidden by it.
pub fn is_library_name(name: &str) -> bool {
    library::is_built_in(name) || library::FILES.iter().any(|file| file.stem == name)
}

/// Whether the file at a canonical path is a project's own copy of a built-in unit, which is not
/// read.
pub fn is_copy_of_built_in(db: &dyn Db, path: &Path) -> bool {
    unit_stem(path).is_some_and(library::is_built_in) && !db.sources().file(db, path).is_library(db)
}

/// The unit of a file, for the concept and enhancement that the file itself finds.
#[salsa::tracked(returns(copy))]
pub(crate) fn natural_unit(db: &dyn Db, file: File) -> UnitId {
    unit_as_found(db, file, file)
}

fn unit_as_found(db: &dyn Db, from: File, file: File) -> UnitId {
    let heading = heading(db, file);
    let concept =
        heading.and_then(|heading| find_in(db, from, heading.concept?, heading.purpose()).ok());
    if let Some(named) = concept
        && let Some(enhanced) = unit_source(db, named).concept(db)
    {
        return db.sources().unit(db, (file, Some(enhanced), Some(named)));
    }
    let enhancement = heading.and_then(|heading| {
        find_in(db, from, heading.enhancement?, Wanted::Enhancement(concept?)).ok()
    });
    db.sources().unit(db, (file, concept, enhancement))
}

#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    /// Anything that `uses` can name.
    Used,
    /// Anything that can have a unit of proofs.
    Subject,
    Concept,
    /// A concept, or an enhancement of any.
    Contract,
    Enhancement(UnitId),
    Realization(UnitId, Option<UnitId>),
}

pub(crate) struct NotFound {
    pub code: Code,
    pub message: String,
    pub hint: Option<String>,
}

/// Why a search gave nothing. It is cheap, since many searches are only tries.
enum Miss {
    /// With a unit of that name that does not fit, if there is one.
    Absent(Option<Heading>),
    Ambiguous(File, File),
}

pub(crate) fn find_unit(
    db: &dyn Db,
    from: UnitId,
    name: Name,
    wanted: Wanted,
) -> Result<UnitId, NotFound> {
    find_in(db, file_of(db, from), name, wanted).map_err(|miss| match miss {
        Miss::Absent(unfit) => not_found(db, name, wanted, unfit),
        Miss::Ambiguous(first, second) => NotFound {
            code: Code::Ambiguous,
            message: format!("more than one file of the project declares `{name}`"),
            hint: Some(format!(
                "see {} and {}",
                first.path(db).display(),
                second.path(db).display()
            )),
        },
    })
}

pub(crate) fn try_unit(db: &dyn Db, from: UnitId, name: Name, wanted: Wanted) -> Option<UnitId> {
    find_in(db, file_of(db, from), name, wanted).ok()
}

fn find_in(db: &dyn Db, from: File, name: Name, wanted: Wanted) -> Result<UnitId, Miss> {
    let sources = db.sources();
    let sees_project = !from.is_library(db) && !library::is_built_in(&name);
    let ask = |lookup: Lookup| if sees_project { lookup.ask(db, from) } else { Vec::new() };
    let in_library = || {
        let known = library::FILES.iter().enumerate().filter(|(_, file)| file.stem == &*name);
        known.map(|(index, _)| sources.library_file(db, index)).collect()
    };
    let misnamed = || {
        let mut files = ask(Lookup::Misnamed);
        files.retain(|&file| heading(db, file).is_some_and(|heading| heading.name == name));
        files
    };
    let places: [&dyn Fn() -> Vec<File>; 4] = [
        &|| ask(Lookup::Beside(name.to_string())),
        &|| ask(Lookup::Elsewhere(name.to_string())),
        &in_library,
        &misnamed,
    ];

    let mut unfit = None;
    for place in places {
        let files: Vec<_> = place().into_iter().filter(|&file| !holds_ruby(db, file)).collect();
        unfit = unfit.or(files
            .iter()
            .find_map(|&file| heading(db, file).filter(|heading| heading.name == name)));
        let mut fitting: Vec<_> = files
            .into_iter()
            .filter_map(|file| Some((file, fit(db, from, file, name, wanted)?)))
            .collect();
        fitting.dedup();
        match fitting[..] {
            [] => {}
            [(_, unit)] => return Ok(unit),
            [(first, _), (second, _), ..] => return Err(Miss::Ambiguous(first, second)),
        }
    }
    Err(Miss::Absent(unfit))
}

/// The unit that `file` gives as an answer to the search, if it is one.
fn fit(db: &dyn Db, from: File, file: File, name: Name, wanted: Wanted) -> Option<UnitId> {
    // A file too broken to say what it is answers, so that its own errors are shown.
    let Some(found) = heading(db, file) else { return Some(reach(db, from, file)) };
    let (kind_fits, concept, enhancement) = match wanted {
        _ if found.name != name => return None,
        Wanted::Used => {
            let has_names = !matches!(found.kind, UnitKind::Realization | UnitKind::Proofs);
            return has_names.then(|| reach(db, from, file));
        }
        Wanted::Subject => {
            return (found.kind != UnitKind::Proofs && !file.is_library(db))
                .then(|| reach(db, from, file));
        }
        Wanted::Concept => {
            return (found.kind == UnitKind::Concept).then(|| reach(db, from, file));
        }
        Wanted::Contract => {
            let fits = matches!(found.kind, UnitKind::Concept | UnitKind::Enhancement);
            return fits.then(|| reach(db, from, file));
        }
        Wanted::Enhancement(concept) => (found.kind == UnitKind::Enhancement, concept, None),
        Wanted::Realization(concept, enhancement) => {
            (found.kind == UnitKind::Realization, concept, enhancement)
        }
    };
    if !kind_fits
        || !found.is_for(unit_name(db, concept), enhancement.and_then(|unit| unit_name(db, unit)))
    {
        return None;
    }
    let unit = db.sources().unit(db, (file, Some(concept), enhancement));
    (file.is_library(db) || unit == reach(db, from, file)).then_some(unit)
}

/// The unit of `file`, which `from` may then read all of.
pub(super) fn reach(db: &dyn Db, from: File, file: File) -> UnitId {
    db.sources().lookups.note_unit(db, from, file);
    natural_unit(db, file)
}

/// The realization that a facility means where it names none: the project's only one, or else the
/// library's.
pub(super) fn sole_realization(
    db: &dyn Db,
    from: UnitId,
    concept: UnitId,
    enhancement: Option<UnitId>,
) -> Result<UnitId, NotFound> {
    let realized = unit_name(db, enhancement.unwrap_or(concept)).unwrap_or_else(|| Name::from("?"));
    let asker = file_of(db, from);
    db.sources().lookups.note(asker, Lookup::Declarations);
    let fitting = |file: File| {
        file.text(db).as_ref().ok().filter(|text| text.contains(&*realized))?;
        let name = heading(db, file)?.name;
        let unit = fit(db, asker, file, name, Wanted::Realization(concept, enhancement))?;
        (unit != from).then_some((name, unit))
    };
    let mut found: Vec<_> = project_files(db).filter_map(fitting).collect();
    if found.is_empty() {
        found.extend(library::files(db).filter_map(fitting));
    }
    match found[..] {
        [(_, only)] => Ok(only),
        [] => Err(NotFound {
            code: Code::UnknownUnit,
            message: format!("there is no realization of `{realized}`"),
            hint: Some("write one, or assume one with `externally realized by Name`".into()),
        }),
        [(first, _), (second, _), ..] => Err(NotFound {
            code: Code::Ambiguous,
            message: format!("`{realized}` has more than one realization"),
            hint: Some(format!("add `realized by {first}` or `realized by {second}`")),
        }),
    }
}

fn not_found(db: &dyn Db, name: Name, wanted: Wanted, unfit: Option<Heading>) -> NotFound {
    let named = |unit| unit_name(db, unit).unwrap_or_else(|| Name::from("?"));
    let message = match wanted {
        Wanted::Used => format!("there is no unit `{name}`"),
        Wanted::Subject => format!("the project has no unit `{name}`"),
        Wanted::Concept => format!("there is no concept `{name}`"),
        Wanted::Contract => format!("there is no contract `{name}`"),
        Wanted::Enhancement(concept) => format!("`{}` has no enhancement `{name}`", named(concept)),
        Wanted::Realization(concept, enhancement) => {
            format!("`{}` has no realization `{name}`", named(enhancement.unwrap_or(concept)))
        }
    };
    let hint = match unfit {
        Some(Heading { kind, concept, enhancement, .. }) => {
            let kind = format!("{kind:?}").to_lowercase();
            let purpose =
                enhancement.or(concept).map(|unit| format!(" for `{unit}`")).unwrap_or_default();
            Some(format!("the name belongs to the {kind} `{name}`{purpose}"))
        }
        None if let Wanted::Realization(concept, None) = wanted
            && library::supplied_realization(&named(concept)) == Some(&*name) =>
        {
            let concept = named(concept);
            Some(format!(
                "the project's own `{concept}` hides the built-in one; delete or rename it"
            ))
        }
        None => {
            let project = db.sources().paths(db).iter().filter_map(|path| unit_stem(path));
            did_you_mean(&name, project.chain(library::FILES.iter().map(|file| file.stem)))
        }
    };
    NotFound { code: Code::UnknownUnit, message, hint }
}

//! A verified unit's part of the report, in a form that is small and quick to read.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;
use resolvent_core::Name;
use resolvent_sema::Db;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::Verified;
use super::links::{Files, from_root};
use crate::project::displayed;
use crate::report::{Condition, Message, Place, Report, Severity};

#[derive(Serialize, Deserialize)]
pub(super) struct Table {
    /// Each is the library's, or else is named from the project's root.
    files: Vec<(PathBuf, bool)>,
    words: Vec<String>,
    rows: Vec<Row>,
    warnings: Vec<Warning>,
}

/// A proved condition.
#[derive(Serialize, Deserialize)]
struct Row {
    /// The unit, item, kind, code and claim.
    words: [u32; 5],
    place: Spot,
    clause: Option<Spot>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Spot {
    file: u32,
    anchor: u32,
    lines_on: u32,
    column: u32,
}

#[derive(Serialize, Deserialize)]
struct Warning {
    code: String,
    message: String,
    hint: Option<String>,
    bytes: Range<usize>,
}

fn anchors<'a>(files: &'a Files, path: &Path, is_library: bool) -> Option<&'a [u32]> {
    if is_library { Some(&[0]) } else { Some(&files.nodes.get(path)?.entry.anchors) }
}

impl Table {
    pub fn of(unit: &Verified, known: &Files) -> Option<Table> {
        let db = &known.project.db;
        let mut files = IndexSet::<_, FxBuildHasher>::default();
        let mut spot = |place: &Place| {
            let path = place.path.as_deref()?;
            let within = path.strip_prefix(db.sources().root()).unwrap_or(path);
            let anchors = anchors(known, within, path.is_relative())?;
            let (line, column) = (place.line as u32, place.column as u32);
            let anchor = anchors.partition_point(|&anchor| anchor < line).checked_sub(1)?;
            let file = files.insert_full(place.path.clone()?).0 as u32;
            let lines_on = line.checked_sub(anchors[anchor])?;
            Some(Spot { file, anchor: anchor as u32, lines_on, column })
        };
        let (mut words, mut rows) = (IndexSet::<&str, FxBuildHasher>::default(), Vec::new());
        for Condition { unit, item, kind, code, claim, place, clause, .. } in unit.conditions {
            let row =
                [&**unit, item, kind, code, claim].map(|word| words.insert_full(word).0 as u32);
            let clause = clause.as_ref().map_or(Some(None), |clause| spot(clause).map(Some))?;
            rows.push(Row { words: row, place: spot(place)?, clause });
        }
        let warning = |found: &Message| {
            let is_own = found.place.path.as_deref() == Some(unit.path);
            (is_own && found.severity == Severity::Warning).then_some(Warning {
                code: found.code.clone(),
                message: found.message.clone(),
                hint: found.hint.clone(),
                bytes: found.place.excerpt.as_ref()?.1.clone(),
            })
        };
        Some(Table {
            files: files.iter().map(|path| (from_root(db, path), path.is_relative())).collect(),
            words: words.into_iter().map(str::to_owned).collect(),
            rows,
            warnings: unit.warnings.iter().map(warning).collect::<Option<_>>()?,
        })
    }

    pub fn size(&self) -> usize {
        self.rows.len()
    }

    /// Whether each index leads somewhere, and each warning lies in the text at `path`.
    pub fn is_whole(&self, path: &Path, known: &Files) -> bool {
        let anchors = self.files.iter().map(|(path, is_library)| anchors(known, path, *is_library));
        let Some(anchors) = anchors.collect::<Option<Vec<_>>>() else { return false };
        let has_spot = |spot: &Spot| {
            let line = anchors.get(spot.file as usize).and_then(|it| it.get(spot.anchor as usize));
            line.is_some_and(|line| line.checked_add(spot.lines_on).is_some())
        };
        let has_row = |row: &Row| {
            row.words.iter().all(|&at| (at as usize) < self.words.len())
                && row.clause.iter().chain([&row.place]).all(has_spot)
        };
        let has_warning = |warning: &Warning| {
            let db = &known.project.db;
            let text = db.sources().own_file(db, &db.sources().root().join(path)).text(db);
            text.as_ref().is_ok_and(|text| text.get(warning.bytes.clone()).is_some())
        };
        self.rows.iter().all(has_row) && self.warnings.iter().all(has_warning)
    }

    /// The table must be whole.
    pub fn add_to(&self, report: &mut Report, path: &Path, known: &Files) {
        let (db, sources) = (&known.project.db, known.project.db.sources());
        let shown = |path: &Path| Arc::<str>::from(displayed(path).to_string_lossy());
        let files = Vec::from_iter(self.files.iter().map(|(path, is_library)| {
            let anchors = anchors(known, path, *is_library).expect("the table is whole");
            (if *is_library { shown(path) } else { shown(&sources.root().join(path)) }, anchors)
        }));
        let place = |Spot { file, anchor, lines_on, column }| {
            let (file, anchors) = &files[file as usize];
            let (line, column) = ((anchors[anchor as usize] + lines_on) as usize, column as usize);
            Place { file: file.clone(), path: None, line, column, excerpt: None }
        };
        let mut kinds = vec![None; self.words.len()];
        report.conditions.extend(self.rows.iter().map(|row| {
            let [unit, item, kind, code, claim] = row.words.map(|at| &*self.words[at as usize]);
            let kind =
                kinds[row.words[2] as usize].get_or_insert_with(|| Name::from(kind).as_ref());
            let (unit, item, code, claim) = (unit.into(), item.into(), code.into(), claim.into());
            let proved = Condition::proved(place(row.place), unit, item, kind, code, claim);
            Condition { clause: row.clause.map(place), cached: true, ..proved }
        }));

        let text = || sources.own_file(db, path).text(db).clone().unwrap_or_default();
        let source = std::cell::LazyCell::new(|| crate::report::shown_source(&text()));
        report.messages.extend(self.warnings.iter().map(
            |Warning { code, message, hint, bytes }| {
                let place = Place::new(shown(path), &source, bytes.clone());
                Message {
                    hint: hint.clone(),
                    ..Message::new(Severity::Warning, code, place, message)
                }
            },
        ));
    }
}

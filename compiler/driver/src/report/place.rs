//! A place in a file, as people count it.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Place {
    pub file: Arc<str>,
    /// Canonical, or relative if it is the library's. A place that comes from the cache has none.
    #[serde(skip)]
    pub path: Option<Arc<Path>>,
    /// From 1, like `column`, which counts characters.
    pub line: usize,
    pub column: usize,
    /// The file's text and the bytes meant, unless the place is a whole path.
    #[serde(skip)]
    pub excerpt: Option<(Arc<ariadne::Source>, Range<usize>)>,
}

/// A file's text as places count and show it. Control characters would command the terminal, and
/// ariadne breaks lines at some where editors do not, so each gives way to another of as many bytes.
pub(crate) fn shown_source(text: &str) -> Arc<ariadne::Source> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return Arc::new(text.to_owned().into());
    }
    let shown = text.chars().map(|character| match character {
        '\t' | '\n' | '\r' => character,
        '\x0b' | '\x0c' => ' ',
        '\0'..='\x1f' | '\x7f' => '?',
        '\u{80}'..='\u{9f}' => '\u{a0}',
        '\u{2028}' | '\u{2029}' => '\u{2002}',
        _ => character,
    });
    Arc::new(String::from_iter(shown).into())
}

impl Place {
    pub(crate) fn new(file: Arc<str>, source: &Arc<ariadne::Source>, bytes: Range<usize>) -> Place {
        let (line, column) =
            source.get_byte_line(bytes.start).map_or((0, 0), |(_, line, offset)| {
                (
                    line,
                    source
                        .text()
                        .get(bytes.start - offset..bytes.start)
                        .map_or(offset, |before| before.chars().count()),
                )
            });
        let excerpt = (!source.text().is_empty()).then(|| (source.clone(), bytes));
        Place { file, path: None, line: line + 1, column: column + 1, excerpt }
    }

    /// A file or folder as a whole.
    pub(crate) fn whole(path: &Path) -> Place {
        Place { file: path.to_string_lossy().into(), path: None, line: 1, column: 1, excerpt: None }
    }

    pub(crate) fn file_and_line(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }

    pub(crate) fn in_full(&self) -> String {
        format!("{}:{}", self.file_and_line(), self.column)
    }

    pub(crate) fn order(&self) -> (&str, usize, usize) {
        (&self.file, self.line, self.column)
    }

    /// The source at this place, on one line.
    pub fn text(&self) -> String {
        let text =
            self.excerpt.as_ref().map_or("", |(source, bytes)| &source.text()[bytes.clone()]);
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

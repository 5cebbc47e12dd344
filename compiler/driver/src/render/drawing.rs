//! A message, drawn beside its source.

use std::ops::Range;
use std::sync::Arc;

use ariadne::{Cache, Color, Config, IndexType, Label, ReportKind, Source};

use crate::report::{Place, Severity};

/// A line of more characters would bury the message.
const MAX_DRAWN_LINE: usize = 1000;

pub(super) struct Drawing<'a> {
    pub severity: Severity,
    pub code: &'a str,
    pub title: String,
    /// The first is the main one.
    pub labels: Vec<(&'a Place, &'a str)>,
    pub notes: Vec<String>,
    pub hint: Option<String>,
}

impl Drawing<'_> {
    pub fn draw(self, color: bool) -> String {
        let is_note = self.severity == Severity::Note;
        let text = self.beside_source(color);
        // ariadne has no notes, and colours a kind of our own even when it is told not to.
        if is_note { text.replacen("] Advice:", "] Note:", 1) } else { text }
    }

    fn beside_source(self, color: bool) -> String {
        let (kind, tint) = match self.severity {
            Severity::Error | Severity::Stop => (ReportKind::Error, Color::Red),
            Severity::Warning => (ReportKind::Warning, Color::Yellow),
            Severity::Note => (ReportKind::Advice, Color::Cyan),
        };
        let main = self.labels[0].0;
        let span_of = |place: &Place| {
            let (source, bytes) = place.excerpt.as_ref()?;
            let ends = [bytes.start, bytes.end].map(|end| source.get_byte_line(end));
            let fits = ends.iter().flatten().all(|(line, ..)| line.len() <= MAX_DRAWN_LINE);
            fits.then(|| (place.file.clone(), bytes.clone()))
        };
        let Some(span) = span_of(main) else {
            let hint = self.hint.map(|hint| format!("  Help: {hint}\n")).unwrap_or_default();
            let notes: String = self.notes.iter().map(|note| format!("  {note}\n")).collect();
            let place = match main.excerpt {
                Some(_) => main.in_full(),
                None => main.file.to_string(),
            };
            return format!("[{}] {kind}: {place}: {}\n{notes}{hint}", self.code, self.title);
        };
        let config = Config::default().with_color(color).with_index_type(IndexType::Byte);
        let mut report = ariadne::Report::<(Arc<str>, Range<usize>)>::build(kind, span)
            .with_config(config)
            .with_code(self.code)
            .with_message(self.title);
        let mut labels: Vec<_> = self.labels.iter().zip([tint, Color::Blue]).collect();
        labels.sort_by_key(|((place, _), _)| (place.file != main.file, place.line, place.column));
        for ((place, text), tint) in labels {
            report.add_labels(
                span_of(place).map(|span| Label::new(span).with_message(text).with_color(tint)),
            );
        }
        if self.notes.is_empty() {
            report.with_helps(self.hint);
        } else {
            // ariadne would put the hint before the facts that it is about.
            report.set_note(self.notes.into_iter().chain(self.hint).collect::<Vec<_>>().join("\n"));
        }
        let mut text = Vec::new();
        report
            .finish()
            .write(Excerpts(&self.labels), &mut text)
            .expect("writing to memory does not fail");
        String::from_utf8_lossy(&text).into_owned()
    }
}

struct Excerpts<'a>(&'a [(&'a Place, &'a str)]);

impl Cache<Arc<str>> for Excerpts<'_> {
    type Storage = String;

    fn fetch(&mut self, file: &Arc<str>) -> Result<&Source, impl std::fmt::Debug> {
        let excerpt = self
            .0
            .iter()
            .filter(|(place, _)| place.file == *file)
            .find_map(|(place, _)| place.excerpt.as_ref());
        excerpt.map(|(source, _)| &**source).ok_or("no such file")
    }

    fn display<'a>(&self, file: &'a Arc<str>) -> Option<impl std::fmt::Display + 'a> {
        Some(file)
    }
}

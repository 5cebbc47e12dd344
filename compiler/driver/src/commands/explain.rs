//! The page of each code, from `docs/messages.md`.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

const PAGES: &str = include_str!("../../../../docs/messages.md");
/// Stands for the code of each condition that a run can find false.
const FALSE_CLAUSE: &str = "R01nn";
const WIDTH: usize = 80;

#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub code: &'static str,
    pub title: &'static str,
    /// All after the heading: paragraphs and fenced listings.
    pub markdown: &'static str,
}

pub fn pages() -> impl Iterator<Item = Page> {
    PAGES.split("\n## ").flat_map(|group| group.split("\n### ").skip(1)).filter_map(|page| {
        let (heading, markdown) = page.split_once('\n')?;
        let (code, title) = heading.trim_end().split_once(": ")?;
        Some(Page { code, title, markdown })
    })
}

/// The pages to read about `code`, which may be in lower case. An unknown code has none.
pub fn explain(code: &str) -> Vec<Page> {
    let find = |code: &str| pages().find(|page| page.code.eq_ignore_ascii_case(code));
    match code.to_uppercase().strip_prefix("R01").and_then(|end| find(&format!("V00{end}"))) {
        Some(condition) => find(FALSE_CLAUSE).into_iter().chain([condition]).collect(),
        None => find(code).into_iter().collect(),
    }
}

impl Page {
    /// For a terminal.
    pub fn to_text(self, color: bool) -> String {
        let paint = |style: u8, line: &str| match color {
            true => format!("\x1b[{style}m{line}\x1b[0m"),
            false => line.to_owned(),
        };
        let mut text = paint(1, &format!("{}: {}", self.code, self.title)) + "\n";
        let (mut block, mut is_diff) = (String::new(), false);
        for event in Parser::new(self.markdown) {
            match event {
                Event::Text(words) => block += &words,
                Event::Code(code) => block += &format!("`{code}`"),
                Event::SoftBreak => block.push(' '),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(tag))) => {
                    is_diff = tag.starts_with("diff");
                }
                Event::End(TagEnd::Paragraph) => {
                    text += &format!("\n{}\n", textwrap::fill(&std::mem::take(&mut block), WIDTH));
                }
                Event::End(TagEnd::CodeBlock) => {
                    text.push('\n');
                    for line in std::mem::take(&mut block).lines() {
                        let line = match line.chars().next() {
                            Some('-') if is_diff => paint(31, line),
                            Some('+') if is_diff => paint(32, line),
                            _ => line.to_owned(),
                        };
                        text += format!("    {line}").trim_end();
                        text.push('\n');
                    }
                }
                _ => {}
            }
        }
        if self.markdown.contains("```diff") {
            text += "\nTo mend the example, remove any `-` lines and add any `+` lines.\n";
        }
        text
    }
}

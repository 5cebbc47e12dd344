//! What the page may ask. `web/src/protocol.ts` declares the same, with the answers.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct Asked {
    #[serde(flatten)]
    pub question: Question,
    #[serde(default)]
    pub file: String,
    /// The page's texts, by the name of their file.
    #[serde(default)]
    pub texts: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub(crate) enum Question {
    Contents,
    Library,
    Revision,
    Page { path: String },
    Explain { code: String },
    Open,
    Save { text: String, base: Option<String> },
    Words,
    Review { offset: u32 },
    Reasoning { offset: u32 },
    Summaries { files: Vec<String> },
    Hover { offset: u32 },
    Complete { offset: u32 },
    Definition { offset: u32 },
    Format,
    Reserve,
    Run { run: u64, input: String, arguments: Vec<String> },
    Output { run: u64 },
    Stop { run: u64 },
}

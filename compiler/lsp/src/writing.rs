//! Requests for edits.

use lsp_types::*;
use resolvent_ide::{self as ide, Edit, Renaming, UnitId};

use crate::documents::open_workspace;
use crate::uri;
use crate::view::{View, text_edits};

impl View {
    pub fn format(&self, _: DocumentFormattingParams) -> Option<Vec<TextEdit>> {
        // Editors format at each save, when a refusal would only repeat the diagnostics.
        Some(text_edits(self.lines(), ide::formatting(self.db(), self.unit()).unwrap_or_default()))
    }

    pub fn fixes(&self, asked: CodeActionParams) -> Option<CodeActionResponse> {
        let is_wanted = |kinds: &Vec<CodeActionKind>| kinds.contains(&CodeActionKind::QUICKFIX);
        asked.context.only.as_ref().is_none_or(is_wanted).then_some(())?;
        let fixes = ide::fixes(self.db(), self.unit(), self.lines().span(asked.range));
        let action = |fix: ide::Fix| {
            Some(CodeActionOrCommand::CodeAction(CodeAction {
                title: fix.title,
                kind: Some(CodeActionKind::QUICKFIX),
                edit: Some(self.workspace_edit([(self.unit(), fix.edits)], Vec::new())?),
                ..CodeAction::default()
            }))
        };
        fixes.into_iter().map(action).collect()
    }

    pub fn prepare_rename(
        &self,
        asked: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>, String> {
        let span = ide::renamable(self.db(), self.unit(), self.offset(&asked))?;
        Ok(Some(PrepareRenameResponse::Range(self.range(span))))
    }

    pub fn rename(&self, asked: RenameParams) -> Result<Option<WorkspaceEdit>, String> {
        let offset = self.offset(&asked.text_document_position);
        let mut trial = open_workspace(&self.document.root, &self.all_documents, &self.options);
        let Renaming { edits, moves } =
            ide::rename(self.db(), self.unit(), offset, &asked.new_name, &mut trial)?;
        if !moves.is_empty() && !self.client.moves_files {
            return Err("a unit's file must be renamed with it, which this editor cannot do".into());
        }
        let moves = moves.into_iter().map(|(unit, path)| {
            let (old_uri, new_uri) = (self.file(unit)?.uri, uri::from_path(&path)?);
            Some(ResourceOp::Rename(RenameFile {
                old_uri,
                new_uri,
                options: None,
                annotation_id: None,
            }))
        });
        let edit = moves.collect::<Option<_>>().and_then(|moves| self.workspace_edit(edits, moves));
        edit.map(Some).ok_or_else(|| "the path of one of the files is not UTF-8".to_owned())
    }

    /// Versions let the client refuse edits to a text that has changed since.
    fn workspace_edit(
        &self,
        edits: impl IntoIterator<Item = (UnitId, Vec<Edit>)>,
        moves: Vec<ResourceOp>,
    ) -> Option<WorkspaceEdit> {
        let in_files = edits.into_iter().map(|(unit, edits)| {
            let file = self.file(unit)?;
            Some((text_edits(&file.lines, edits), file))
        });
        let in_files = in_files.collect::<Option<Vec<_>>>()?.into_iter();
        if !self.client.versions_edits && moves.is_empty() {
            return Some(WorkspaceEdit::new(
                in_files.map(|(edits, file)| (file.uri, edits)).collect(),
            ));
        }
        let changes = in_files.map(|(edits, file)| {
            let (uri, version) = (file.uri, file.version);
            DocumentChangeOperation::Edit(TextDocumentEdit {
                text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
                edits: edits.into_iter().map(OneOf::Left).collect(),
            })
        });
        let changes = changes.chain(moves.into_iter().map(DocumentChangeOperation::Op));
        let document_changes = Some(DocumentChanges::Operations(changes.collect()));
        Some(WorkspaceEdit { document_changes, ..WorkspaceEdit::default() })
    }
}

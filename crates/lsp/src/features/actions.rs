use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionResponse, Command, DocumentChange,
    OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextDocumentIdentifier,
    WorkspaceEdit,
};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sokoforge_engine::Symmetry;
use sokoforge_format::{Entry, Syntax, TextEdit};
use sokoforge_lint::{Diagnostic, Rule};
use sokoforge_solutions::Source;
use sokoforge_solver::Verdict;

use super::{Query, diagnostics, repairs};
use crate::capabilities::Capabilities;
use crate::document::Document;
use crate::params::Versioned;
use crate::searches::STOP;

/// The command that stands in for an edit, for clients that take no code-action literals. Its
/// arguments are the edit and an [`Offer`].
pub(crate) const APPLY: &str = "sokoforge.applyEdit";

/// The command that optimises a level. Its arguments are a [`Versioned`] and the level's number.
pub(crate) const OPTIMISE: &str = "sokoforge.optimise";

/// A longer menu is of no use.
const MAX_FINDINGS: usize = 50;

const TURNS: [(Symmetry, &str); 5] = [
    (Symmetry::Rotate90, "Rotate the level right"),
    (Symmetry::Rotate270, "Rotate the level left"),
    (Symmetry::Rotate180, "Rotate the level half a turn"),
    (Symmetry::FlipHorizontal, "Mirror the level left to right"),
    (Symmetry::FlipVertical, "Mirror the level top to bottom"),
];

/// What an edit is called, and the text that it is for.
#[derive(Serialize, Deserialize)]
pub(crate) struct Offer {
    pub(crate) title: String,
    pub(crate) document: Versioned,
}

struct Action<'a> {
    title: String,
    edit: TextEdit,
    /// The finding that it answers.
    finding: Option<&'a Diagnostic>,
}

pub(crate) fn actions(
    query: &Query<'_>,
    only: Option<&[CodeActionKind]>,
    is_solving: bool,
) -> Vec<CodeActionResponse> {
    let mut actions = Vec::new();
    if wants_fixes(query.can, only) {
        actions = for_repairs(query);
        actions.extend(for_findings(query));
    }
    if takes_edits(query.can)
        && is_wanted(CodeActionKind::RefactorRewrite, only)
        && let Some(entry) = query.entries().next()
    {
        for (title, edit) in for_level(query, &entry) {
            if !edit.is_empty() {
                actions.push(Action { title, edit, finding: None });
            }
        }
    }
    let mut actions: Vec<_> = actions.into_iter().map(|action| convert(query, action)).collect();
    if is_wanted(CodeActionKind::RefactorRewrite, only) {
        actions.extend(optimise(query));
    }
    if is_solving && only.is_none() {
        actions.push(Command::new("Stop the solver".into(), None, STOP.into(), None).into());
    }
    actions
}

/// Whether the answer to a request would have quick fixes.
pub(crate) fn wants_fixes(can: Capabilities, only: Option<&[CodeActionKind]>) -> bool {
    takes_edits(can) && is_wanted(CodeActionKind::QuickFix, only)
}

fn takes_edits(can: Capabilities) -> bool {
    can.action_literals || can.apply_edit
}

fn is_wanted(kind: CodeActionKind, only: Option<&[CodeActionKind]>) -> bool {
    let covers = |wanted: &CodeActionKind| kind.to_string().starts_with(&wanted.to_string());
    only.is_none_or(|only| only.iter().any(covers))
}

fn optimise(query: &Query<'_>) -> Option<CodeActionResponse> {
    let (Document { uri, version, pack, .. }, entry) = (query.document, query.entries().next()?);
    let standing = query.document.standing(entry.index())?;
    let is_lost = (!standing.matters && standing.stored.is_none())
        || matches!(standing.verdict, Some(Verdict::Unsolvable(_)));
    if !query.can.apply_edit || pack.syntax() != Syntax::Sok || is_lost {
        return None;
    }
    let title = String::from("Optimise the solution");
    let document = Versioned { uri: uri.clone(), version: *version };
    let arguments = vec![json!(document), json!(entry.index() + 1)];
    let command = Command::new(title.clone(), None, OPTIMISE.into(), Some(arguments));
    if !query.can.action_literals {
        return Some(command.into());
    }
    let (kind, command) = (Some(CodeActionKind::RefactorRewrite), Some(command));
    Some(CodeAction { title, kind, command, ..Default::default() }.into())
}

fn for_repairs<'a>(query: &Query<'a>) -> Vec<Action<'a>> {
    let Some(entry) = query.entries().next() else { return Vec::new() };
    let finding = query.document.fatal_finding(entry.index());
    let edits = repairs::edits(query, &entry).into_iter();
    edits.map(|(title, edit)| Action { title, edit, finding }).collect()
}

fn for_findings<'a>(query: &Query<'a>) -> Vec<Action<'a>> {
    let Document { pack, text, diagnostics, .. } = query.document;
    let (start, end) = (text.line_at(query.span.start).start, text.line_at(query.span.end).end);
    let here =
        diagnostics.iter().filter(|found| found.span.start <= end && start <= found.span.end);
    let mut actions = Vec::new();
    for found in here.take(MAX_FINDINGS) {
        let finding = Some(found);
        if let Some(fix) = &found.fix {
            actions.push(Action { title: fix.title.clone(), edit: fix.edit.clone(), finding });
        }
        let title = format!("Suppress {} in this level", found.rule);
        if found.rule != Rule::BadSuppression
            && actions.iter().all(|known| known.title != title)
            && let Some(entry) = found.level.and_then(|index| pack.entry(index))
            && let Ok(edit) = pack.add_directive(&entry, &format!("allow({})", found.rule))
        {
            actions.push(Action { title, edit, finding });
        }
    }
    actions
}

fn for_level(query: &Query<'_>, entry: &Entry) -> Vec<(String, TextEdit)> {
    let pack = &query.document.pack;
    let mut edits = Vec::new();
    if let Some(standing) = query.document.standing(entry.index())
        && let Some(Source::Search(found)) = standing.solutions.best().map(|best| &best.source)
        && let Ok(edit) = pack.add_solution(entry, &found.moves)
    {
        edits.push((format!("Insert a solution ({})", found.score()), edit));
    }
    // A turn would write a typo as floor, and so hide it.
    if entry.board().is_clean() {
        for (symmetry, title) in TURNS {
            if let Ok(edit) = pack.transform(entry, symmetry) {
                edits.push((title.into(), edit));
            }
        }
    }
    edits
}

fn convert(query: &Query<'_>, Action { title, edit, finding }: Action<'_>) -> CodeActionResponse {
    let (document, edit) = (query.document, workspace_edit(query.document, query.can, &edit));
    if !query.can.action_literals {
        let document = Versioned { uri: document.uri.clone(), version: document.version };
        let arguments = vec![json!(edit), json!(Offer { title: title.clone(), document })];
        return Command::new(title, None, APPLY.into(), Some(arguments)).into();
    }
    let kind = match finding {
        Some(_) => CodeActionKind::QuickFix,
        None => CodeActionKind::RefactorRewrite,
    };
    let answered = finding.iter().map(|found| diagnostics::convert(found, document, query.can));
    let (kind, edit, diagnostics) = (Some(kind), Some(edit), Some(answered.collect()));
    CodeAction { title, kind, edit, diagnostics, ..Default::default() }.into()
}

/// With the version where the client takes one, so that it refuses the edit for any other text.
pub(crate) fn workspace_edit(
    document: &Document,
    can: Capabilities,
    edit: &TextEdit,
) -> WorkspaceEdit {
    let (uri, edit) = (document.uri.clone(), document.text.edit(edit));
    if !can.versioned_edits {
        return WorkspaceEdit { changes: Some([(uri, vec![edit])].into()), ..Default::default() };
    }
    let text_document = OptionalVersionedTextDocumentIdentifier {
        version: document.version,
        text_document_identifier: TextDocumentIdentifier { uri },
    };
    let change = DocumentChange::from(TextDocumentEdit { text_document, edits: vec![edit.into()] });
    WorkspaceEdit { document_changes: Some(vec![change]), ..Default::default() }
}

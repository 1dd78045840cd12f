//! The open documents. Using one costs the same however many there are.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use gen_lsp_types::Uri;

use crate::document::Document;

#[derive(Default)]
pub(crate) struct Documents {
    open: HashMap<Uri, Open>,
    /// Those whose findings the client lacks.
    unpublished: HashSet<Uri>,
    /// Counts the edits of all documents.
    clock: u64,
}

struct Open {
    document: Document,
    edited: u64,
}

impl Documents {
    pub(crate) fn open(&mut self, uri: Uri) {
        self.open.insert(uri.clone(), Open { document: Document::new(uri), edited: 0 });
    }

    pub(crate) fn close(&mut self, uri: &Uri) -> bool {
        self.unpublished.remove(uri);
        self.open.remove(uri).is_some()
    }

    pub(crate) fn get(&self, uri: &Uri) -> Option<&Document> {
        self.open.get(uri).map(|open| &open.document)
    }

    pub(crate) fn get_mut(&mut self, uri: &Uri) -> Option<&mut Document> {
        self.open.get_mut(uri).map(|open| &mut open.document)
    }

    /// A document that is about to change.
    pub(crate) fn edit(&mut self, uri: &Uri) -> Option<&mut Document> {
        let open = self.open.get_mut(uri)?;
        self.clock += 1;
        open.edited = self.clock;
        self.unpublished.insert(uri.clone());
        Some(&mut open.document)
    }

    /// The one that was last edited comes first.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Document> {
        let mut all: Vec<&Open> = self.open.values().collect();
        all.sort_unstable_by_key(|open| Reverse(open.edited));
        all.into_iter().map(|open| &open.document)
    }

    pub(crate) fn uris(&self) -> Vec<Uri> {
        self.open.keys().cloned().collect()
    }

    pub(crate) fn mark_unpublished(&mut self, uri: &Uri) {
        self.unpublished.insert(uri.clone());
    }

    /// Returns whether it was unpublished.
    pub(crate) fn mark_published(&mut self, uri: &Uri) -> bool {
        self.unpublished.remove(uri)
    }

    /// Marks all as published, and returns those that were not, in the order of their edits.
    pub(crate) fn take_unpublished(&mut self) -> Vec<Uri> {
        let mut uris: Vec<Uri> = std::mem::take(&mut self.unpublished).into_iter().collect();
        uris.sort_by_cached_key(|uri| self.open.get(uri).map(|open| open.edited));
        uris
    }
}

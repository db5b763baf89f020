//! The open documents, laid over the workspace, and when their diagnostics are sent.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lsp_types::{
    Diagnostic, MessageType, TextDocumentContentChangeEvent, TextDocumentItem, Url,
    VersionedTextDocumentIdentifier,
};
use unrealscript::ide::Surface;
use unrealscript::{Code, Severity};

use super::client::Client;
use super::document::{Document, Sort};
use super::offers::Offers;
use super::view::Scene;
use super::{diagnostics, paths};
use crate::args::Shared;
use crate::input::live::Live;
use crate::input::members::Members;

pub struct Editor {
    pub client: Client,
    pub offers: Offers,
    pub workspace: Live,
    pub documents: BTreeMap<Url, Document>,
    /// What the editor was last told, if it asked to be.
    is_game_missing: Option<bool>,
}

impl Editor {
    pub fn new(shared: &Shared) -> Self {
        Self {
            client: Client::default(),
            offers: Offers::default(),
            workspace: Live::new(shared),
            documents: BTreeMap::new(),
            is_game_missing: None,
        }
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene { workspace: &self.workspace, documents: &self.documents, offers: &self.offers }
    }

    pub fn change_folders(&mut self, added: &[Url], removed: &[Url]) {
        let removed: Vec<PathBuf> = removed.iter().filter_map(paths::file_of).collect();
        self.workspace.folders.retain(|folder| !removed.contains(folder));
        self.workspace.folders.extend(added.iter().filter_map(paths::file_of));
        self.reload();
    }

    pub fn reload(&mut self) {
        self.workspace.reload();
        self.refresh();
    }

    pub fn open(&mut self, item: TextDocumentItem) {
        let document = Document::new(&item.uri, item.version, item.text);
        let holder = self.workspace.holders(&document.key).next();
        let member = holder.and_then(|group| group.get(&document.key));
        let is_as_read = member.is_some_and(|own| own.source.text() == document.source.text());
        self.documents.insert(item.uri.clone(), document);
        self.take_text(&item.uri);
        self.tell_status();
        self.publish(&item.uri, true);
        if !is_as_read {
            self.recheck_others(&item.uri);
        }
    }

    /// All that the user does not wait for comes after the document's own diagnostics.
    pub fn change(
        &mut self,
        changed: &VersionedTextDocumentIdentifier,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        let Some(document) = self.documents.get_mut(&changed.uri) else { return };
        document.version = changed.version;
        changes.into_iter().for_each(|change| document.apply(change));
        self.take_text(&changed.uri);
        self.publish(&changed.uri, true);
        self.recheck_others(&changed.uri);
    }

    pub fn close(&mut self, uri: &Url) {
        let Some(closed) = self.documents.remove(uri).filter(Document::counts) else { return };
        closed.published.iter().for_each(|_| self.client.publish(uri, None, &[]));
        // A link may have the same file open under a second URI.
        let twin = self.documents.values().find(|document| document.key == closed.key);
        self.workspace.set_text(
            &closed.key,
            closed.source.path(),
            twin.map(|twin| twin.source.clone()),
        );
        self.refresh();
    }

    /// Takes in files that were saved, created, changed or deleted.
    pub fn follow_disk(&mut self, changed: &[Url]) {
        let changed: Vec<PathBuf> = changed.iter().filter_map(paths::file_of).collect();
        if self.workspace.follow_disk(&changed) {
            self.refresh();
        }
    }

    fn take_text(&mut self, uri: &Url) {
        if let Some(Document { key, source, .. }) =
            self.documents.get(uri).filter(|own| own.counts())
        {
            self.workspace.set_text(key, source.path(), Some(source.clone()));
        }
    }

    /// Checks all documents again.
    fn refresh(&mut self) {
        self.tell_status();
        self.documents.values_mut().for_each(|document| document.surface = None);
        for uri in Vec::from_iter(self.documents.keys().cloned()) {
            self.publish(&uri, false);
        }
    }

    /// Checks again the documents that an edit of this one can affect.
    fn recheck_others(&mut self, edited: &Url) {
        let Some(document) = self.documents.get_mut(edited) else { return };
        let (before, sort) = (document.surface.take(), document.sort);
        if sort == Sort::Include {
            return self.refresh();
        } else if sort != Sort::Script || self.documents.len() == 1 {
            return;
        }
        let after = self.scene().with_view(edited, |view| view.file.surface());
        let surfaces = before.as_ref().zip(after.as_ref());
        let others = self.documents.iter().filter(|(uri, _)| *uri != edited);
        let affected: Vec<Url> = others
            .filter(|(uri, own)| self.is_affected(uri, own, edited, surfaces))
            .map(|(uri, _)| uri.clone())
            .collect();
        affected.iter().for_each(|uri| self.publish(uri, false));
        for (uri, document) in &mut self.documents {
            // A surface has the project's dialect and flags, which this edit may have changed.
            document.surface = if uri == edited {
                after.clone()
            } else {
                document.surface.take().filter(|_| before == after)
            };
        }
    }

    fn is_affected(
        &self,
        uri: &Url,
        document: &Document,
        edited: &Url,
        surfaces: Option<(&Surface, &Surface)>,
    ) -> bool {
        let Some((before, after)) = surfaces else { return true };
        let shown = document.published.as_deref().unwrap_or_default();
        if before == after {
            let mut related = shown.iter().flat_map(|own| own.related_information.iter().flatten());
            return related.any(|place| place.location.uri == *edited);
        }
        !shown.is_empty()
            || self.scene().with_view(uri, |view| view.file.is_affected_by(before, after))
                != Some(false)
    }

    /// Unless `is_awaited`, only if they have changed.
    fn publish(&mut self, uri: &Url, is_awaited: bool) {
        let is_checked = |own: &Document| matches!(own.sort, Sort::Script | Sort::Config);
        let found =
            self.documents.get(uri).filter(|own| is_checked(own)).map(|_| self.diagnostics_of(uri));
        if let Some((document, found)) = self.documents.get_mut(uri).zip(found)
            && (is_awaited || document.published.as_ref() != Some(&found))
        {
            self.client.publish(uri, Some(document.version), &found);
            document.published = Some(found);
        }
    }

    fn diagnostics_of(&self, uri: &Url) -> Vec<Diagnostic> {
        let mut found = self.scene().with_view(uri, diagnostics::of).unwrap_or_default();
        if self.is_game_missing == Some(true) {
            // The editor says it once.
            found.retain(|(own, _)| {
                own.code() != Code::MissingClasses || own.severity() != Severity::Note
            });
        }
        found.into_iter().map(|(_, shown)| shown).collect()
    }

    /// Shows the first of what could not be read, and whether the game's classes are there.
    fn tell_status(&mut self) {
        let failures = self.workspace.take_failures();
        if let Some(first) = failures.first() {
            let more = (failures.len() > 1).then(|| format!(" (and {} more)", failures.len() - 1));
            self.client
                .show(MessageType::ERROR, &(first.in_one_line() + &more.unwrap_or_default()));
        }
        if self.offers.game_status {
            let is_missing = self.workspace.groups.iter().any(lacks_game);
            if self.is_game_missing.replace(is_missing) != Some(is_missing) {
                self.client.tell_game_status(is_missing);
            }
        }
    }
}

/// Every game's classes descend from `Object`.
fn lacks_game(group: &Members) -> bool {
    let classes = || group.project.model().classes();
    classes().next().is_some()
        && !classes().any(|class| class.name().eq_ignore_ascii_case("Object"))
}

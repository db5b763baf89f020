//! The open documents, laid over the workspace, and when their diagnostics are sent.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use lsp_types::{
    Diagnostic, Location, TextDocumentContentChangeEvent, TextDocumentItem, Url,
    VersionedTextDocumentIdentifier,
};
use unrealscript::ast::File;
use unrealscript::semantic::Analysis;
use unrealscript::{Parsed, Project, Source, Span};

use super::client::Client;
use super::document::Document;
use super::group::Group;
use super::workspace::Workspace;
use super::{diagnostics, paths, positions};
use crate::args::Shared;

pub struct Editor {
    workspace: Workspace,
    documents: BTreeMap<Url, Document>,
    /// The open includes, config files and settings. They count as they are on disk.
    others: HashSet<Url>,
}

/// One open class, with all that a request on it needs.
pub struct View<'a> {
    pub editor: &'a Editor,
    pub project: &'a Project,
    document: &'a Document,
}

impl Editor {
    pub fn new(shared: Shared) -> Self {
        Self {
            workspace: Workspace::new(shared),
            documents: BTreeMap::new(),
            others: HashSet::new(),
        }
    }

    pub fn is_open(&self, uri: &Url) -> bool {
        self.documents.contains_key(uri) || self.others.contains(uri)
    }

    pub fn projects(&self) -> impl Iterator<Item = &Project> {
        self.workspace.groups.iter().map(|group| &group.project)
    }

    pub fn location(&self, source: &Source, span: Span) -> Option<Location> {
        let path = source.path();
        let open = self.documents.iter().find(|(_, document)| document.source.path() == path);
        let uri = open.map(|(uri, _)| uri.clone()).or_else(|| paths::uri_of(path))?;
        Some(Location::new(uri, positions::range(source, span)))
    }

    pub fn with_view<T>(&self, uri: &Url, answer: impl FnOnce(&View<'_>) -> T) -> Option<T> {
        let document = self.documents.get(uri)?;
        let group = self.group_of(document)?;
        // An excluded file is in no project, yet its own names have a meaning.
        let checker = &group.setup.checker;
        let is_apart = group.project.class_of(&document.source).is_none();
        let apart = is_apart.then(|| checker.project([checker.reference(&document.source)]));
        let project = apart.as_ref().unwrap_or(&group.project);
        Some(answer(&View { editor: self, project, document }))
    }

    pub fn change_folders(&mut self, added: &[Url], removed: &[Url], client: &mut Client) {
        let removed: Vec<PathBuf> = removed.iter().filter_map(paths::file_of).collect();
        self.workspace.folders.retain(|folder| !removed.contains(folder));
        self.workspace.folders.extend(added.iter().filter_map(paths::file_of));
        self.reload();
        self.refresh(None, client);
    }

    pub fn open(&mut self, item: TextDocumentItem, client: &mut Client) {
        if !paths::is_class(&item.uri) {
            self.others.insert(item.uri);
            return;
        }
        let mut document = Document::new(&item.uri, item.version, item.text);
        self.workspace.attach(&mut document);
        self.documents.insert(item.uri.clone(), document);
        self.publish(&item.uri, client);
        self.refresh(Some(&item.uri), client);
    }

    /// All that the user does not wait for comes after the document's own diagnostics.
    pub fn change(
        &mut self,
        changed: &VersionedTextDocumentIdentifier,
        changes: Vec<TextDocumentContentChangeEvent>,
        client: &mut Client,
    ) {
        let Some(document) = self.documents.get_mut(&changed.uri) else { return };
        let outdated = (document.source.clone(), document.tree.take());
        document.version = changed.version;
        changes.into_iter().for_each(|change| document.apply(change));
        self.workspace.put(document);
        self.publish(&changed.uri, client);
        drop(outdated);
        if let Some(document) = self.documents.get(&changed.uri) {
            self.workspace.put_elsewhere(document);
        }
        self.refresh(Some(&changed.uri), client);
    }

    pub fn close(&mut self, uri: &Url, client: &mut Client) {
        self.others.remove(uri);
        let Some(closed) = self.documents.remove(uri) else { return };
        client.publish(uri, None, &[]);
        // A link may have the same file open under a second URI.
        match self.documents.values_mut().find(|document| document.key == closed.key) {
            Some(twin) => self.workspace.attach(twin),
            None => self.workspace.follow(&closed.key, closed.file.as_ref().unwrap_or(&closed.key)),
        }
        self.refresh(None, client);
    }

    /// Takes in files that were saved, created, changed or deleted.
    pub fn follow_disk(&mut self, changed: &[Url], client: &mut Client) {
        let changed: Vec<PathBuf> = changed.iter().filter_map(paths::file_of).collect();
        if changed.iter().any(|path| self.workspace.depends_on(path)) {
            self.reload();
        } else {
            changed.iter().for_each(|file| self.follow_unless_open(file));
        }
        self.refresh(None, client);
    }

    fn follow_unless_open(&mut self, file: &Path) {
        let key = paths::real(file);
        if self.documents.values().all(|document| document.key != key) {
            self.workspace.follow(&key, file);
        }
    }

    fn reload(&mut self) {
        self.workspace.load();
        self.documents.values_mut().for_each(|document| self.workspace.attach(document));
    }

    fn publish(&mut self, uri: &Url, client: &mut Client) {
        if let Some(document) = self.documents.get(uri) {
            self.send(uri, self.diagnostics_of(document), client);
        }
    }

    /// Shows new problems, and publishes the documents whose diagnostics changed.
    fn refresh(&mut self, except: Option<&Url>, client: &mut Client) {
        self.workspace.problems.dedup();
        self.workspace.problems.drain(..).for_each(|problem| client.show_error(&problem));
        // Another script may have given them a new operator or dialect.
        let others = self.documents.iter_mut().filter(|(uri, _)| Some(*uri) != except);
        others.for_each(|(_, document)| _ = document.tree.take());
        let others = self.documents.iter().filter(|(uri, _)| Some(*uri) != except);
        let changed: Vec<(Url, Vec<Diagnostic>)> = others
            .filter_map(|(uri, document)| {
                let diagnostics = self.diagnostics_of(document);
                (diagnostics != document.published).then(|| (uri.clone(), diagnostics))
            })
            .collect();
        for (uri, diagnostics) in changed {
            self.send(&uri, diagnostics, client);
        }
    }

    fn send(&mut self, uri: &Url, diagnostics: Vec<Diagnostic>, client: &mut Client) {
        if let Some(document) = self.documents.get_mut(uri) {
            client.publish(uri, Some(document.version), &diagnostics);
            document.published = diagnostics;
        }
    }

    fn diagnostics_of(&self, document: &Document) -> Vec<Diagnostic> {
        let found =
            self.group_of(document).map(|group| group.project.diagnostics_of(&document.source));
        found.iter().flatten().map(|diagnostic| diagnostics::convert(diagnostic, self)).collect()
    }

    fn group_of(&self, document: &Document) -> Option<&Group> {
        self.workspace.groups.get(document.group?)
    }
}

impl<'a> View<'a> {
    pub fn source(&self) -> &'a Source {
        &self.document.source
    }

    pub fn tree(&self) -> &'a File {
        self.parsed().tree()
    }

    pub fn analysis(&self) -> Option<Analysis<'a>> {
        self.project.analyze(self.parsed())
    }

    fn parsed(&self) -> &'a Parsed<File> {
        self.document.tree.get_or_init(|| self.project.parse(self.source()))
    }
}

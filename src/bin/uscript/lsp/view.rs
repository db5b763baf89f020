//! One file in one project, as a request sees it.

use std::collections::BTreeMap;

use lsp_types::{Location, Position, Range, Url};
use unrealscript::{Source, Span, ide};

use super::document::Document;
use super::offers::Offers;
use super::paths;
use super::positions::{self, Ruler};
use crate::input::files;
use crate::input::live::Live;
use crate::input::members::{Members, Role};
use crate::input::paths::real_path;

/// All that answers come from.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub workspace: &'a Live,
    pub documents: &'a BTreeMap<Url, Document>,
    pub offers: &'a Offers,
}

pub struct View<'a> {
    pub scene: Scene<'a>,
    pub group: &'a Members,
    pub file: ide::Document<'a>,
    /// `None` if the file is in no project.
    pub role: Option<Role>,
}

impl<'a> Scene<'a> {
    /// A file need not be open. Gives `None` if it is neither open nor on disk.
    pub fn with_view<T>(self, uri: &Url, answer: impl FnOnce(&View<'_>) -> T) -> Option<T> {
        let (open, file) = (self.documents.get(uri), paths::file_of(uri));
        let key = open.map(|own| own.key.clone()).or_else(|| file.as_deref().map(real_path))?;
        let group = self.workspace.home(&key, file.as_deref().unwrap_or(&key))?;
        // A link may have the same file open under a second URI, with another text.
        let is_shown = |source: &Source| open.is_none_or(|own| own.source.text() == source.text());
        if let Some(view) = self.view(group, &key).filter(|view| is_shown(view.source())) {
            return Some(answer(&view));
        }
        let on_disk =
            || file.filter(|file| file.is_file()).and_then(|file| files::read(&file).ok());
        let source = open.map(|own| own.source.clone()).or_else(on_disk)?;
        // An excluded script is in no project, yet its own names have a meaning.
        let checker = &group.setup.checker;
        let is_script = !files::has_extension(source.path(), "uci");
        let apart = is_script.then(|| checker.project([checker.script(&source)]));
        let file = ide::Document::new(apart.as_ref().unwrap_or(&group.project), &source);
        Some(answer(&View { scene: self, group, file, role: None }))
    }

    /// A file in each project that has it.
    pub fn views_of(self, source: &Source) -> impl Iterator<Item = View<'a>> + use<'a> {
        let key = real_path(source.path());
        self.workspace.holders(&key).filter_map(move |group| self.view(group, &key))
    }

    /// The editor's URI for a file that is open, even through a link.
    pub fn uri_of(self, source: &Source) -> Option<Url> {
        let find = |is_same: &dyn Fn(&Document) -> bool| {
            self.documents.iter().find(|(_, own)| is_same(own)).map(|(uri, _)| uri.clone())
        };
        find(&|own| own.source.path() == source.path()).or_else(|| {
            let key = real_path(source.path());
            find(&|own| own.key == key).or_else(|| paths::uri_of(source.path()))
        })
    }

    pub fn location(self, source: &Source, span: Span) -> Option<Location> {
        self.locator().locate(source, span)
    }

    pub fn locator(self) -> Locator<'a> {
        Locator { scene: self, last: None }
    }

    fn view(self, group: &'a Members, key: &std::path::Path) -> Option<View<'a>> {
        let member = group.get(key)?;
        let file = ide::Document::new(&group.project, &member.source);
        Some(View { scene: self, group, file, role: Some(member.role) })
    }
}

impl View<'_> {
    pub fn source(&self) -> &Source {
        self.file.source()
    }

    pub fn offset(&self, position: Position) -> u32 {
        positions::offset(self.source(), position)
    }

    pub fn range(&self, span: Span) -> Range {
        positions::range(self.source(), span)
    }
}

/// Locates many places, which mostly come file by file.
pub struct Locator<'a> {
    scene: Scene<'a>,
    last: Option<(Url, Ruler)>,
}

impl Locator<'_> {
    pub fn locate(&mut self, source: &Source, span: Span) -> Option<Location> {
        if self
            .last
            .as_ref()
            .is_none_or(|(_, ruler)| !std::ptr::eq(ruler.source.text(), source.text()))
        {
            self.last = Some((self.scene.uri_of(source)?, Ruler::new(source)));
        }
        self.last.as_mut().map(|(uri, ruler)| Location::new(uri.clone(), ruler.range(span)))
    }
}

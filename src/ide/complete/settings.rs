//! Completion of keys and values in defaults and config files, which share their syntax.

use super::list::{Extra, List};
use super::{code, types};
use crate::ast::{self, Builtin, Name, Node, Tree};
use crate::ide::typing::{TokenSlice, Typing, lex};
use crate::ide::{Document, Kind};
use crate::model::{self, Class, Symbol, Ty, Var};
use crate::semantic::Analysis;
use crate::semantic::quoted::NameKind;
use crate::source::{Dialect, Span, is_line_break};
use crate::syntax::ini::ConfigFile;
use crate::syntax::lex::Kind as Token;
use crate::syntax::lex::words::Keyword;

/// What is known at one depth of parentheses.
#[derive(Clone, Copy)]
struct Frame<'a> {
    /// The class or struct whose variables are keys here.
    owner: Option<Symbol<'a>>,
    /// The last key, or the array whose elements are listed here.
    key: Option<Symbol<'a>>,
    next: Next,
}

/// What the entry's syntax expects next.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Key,
    /// A key stands, and an index, a dot or `=` may follow.
    Assignment,
    Index,
    AfterDot,
    Value,
}

/// The text that is being completed.
struct Entry<'a> {
    class: Class<'a>,
    is_config: bool,
    /// Whether that file holds texts.
    is_localization: bool,
    /// The single quote that is open at the cursor.
    quote: Option<Span>,
    word: Span,
    subobjects: Vec<&'a str>,
}

pub(super) fn in_defaults(document: &Document<'_>, typing: &Typing<'_>, list: &mut List<'_>) {
    let (class, word, quote) = (typing.class, typing.word, typing.quote.map(|quote| quote.span));
    let (offsets, end) = ([word.start], document.source.span().end);
    let (mut owner, mut subobjects) = (Some(Symbol::Class(class)), Vec::new());
    let mut innermost: Option<&ast::Subobject> = None;
    for node in typing.declaration.into_iter().flat_map(Tree::descendants) {
        let is_around = node.span().start < word.start && word.start <= node.span().end;
        match node {
            Node::Struct(declared) if is_around || node.span().end >= end => {
                let mut structs = class.structs().map(Symbol::Struct);
                owner = structs.find(|symbol| symbol.span() == declared.name.span);
            }
            Node::Subobject(object) => {
                subobjects.extend(object.name());
                innermost = Some(object).filter(|_| is_around).or(innermost);
            }
            _ => {}
        }
    }
    if let Some(object) = innermost {
        let analysis = Analysis::around(class, document.parsed().tree(), Some(&offsets));
        let id = analysis.class_of_subobject(object).and_then(Class::id);
        owner = id.map(|id| Symbol::Class(class.model().class_at(id)));
    }
    let line = line_of(typing.tokens(), word);
    let is_header =
        line.list.first().is_some_and(|first| line.text_of(first).eq_ignore_ascii_case("Begin"));
    match (is_header, line.last_kind()) {
        (true, Token::Equals) if line.without_last().last_keyword() == Keyword::Class => {
            types::classes(None, None, list)
        }
        (true, Token::Dot) => types::classes(Some(line.without_last().last_text()), None, list),
        (true, Token::Equals) => {}
        (true, _) if line.list.len() == 1 => list.keywords(&["Object"]),
        (true, _) => list.keywords(&["Class", "Name"]),
        (false, _) => {
            Entry { class, is_config: false, is_localization: false, quote, word, subobjects }
                .offer(owner, line, list);
            if line.list.is_empty() && class.dialect() >= Dialect::Ue2 {
                list.keywords(&["Begin Object", "End Object"]);
            }
        }
    }
}

pub(super) fn in_config(file: &ConfigFile, word: Span, list: &mut List<'_>) {
    let (text, model) = (file.source.text(), list.model);
    let start = text[..word.start as usize].rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let typed = text[start..word.start as usize].trim_start();
    if let Some(inside) = typed.strip_prefix('[').filter(|_| !file.is_localization()) {
        return sections(inside.strip_suffix('.'), list);
    }
    let section = file.sections.iter().rfind(|section| section.span.start < word.start);
    let key = typed.trim_start_matches(['+', '-', '.', '!']);
    if let Some(class) = section.and_then(|section| model.class_of_section(file, section))
        && let Some(lexed) = lex(text, Span::new(word.start - key.len() as u32, word.start))
        && !key.starts_with(';')
        && lexed.quote.is_none_or(|quote| quote.kind == Token::UnclosedName)
    {
        let quote = lexed.quote.map(|quote| quote.span);
        let entry = Entry {
            class,
            is_config: true,
            is_localization: file.is_localization(),
            quote,
            word,
            subobjects: Vec::new(),
        };
        entry.offer(Some(Symbol::Class(class)), TokenSlice { text, list: &lexed.tokens }, list);
        if quote.is_some() && super::lacks_closing_quote(text, word) {
            list.close_quote();
        }
    }
}

/// The classes that have or inherit a config variable.
fn sections(package: Option<&str>, list: &mut List<'_>) {
    let model = list.model;
    let declarers = model.classes().filter(|class| class.vars().any(Var::is_config));
    let mut configured = foldhash::HashSet::from_iter(declarers);
    let mut classes: Vec<Class<'_>> = model.classes().collect();
    classes.sort_by_key(|class| class.depth());
    for &class in &classes {
        let inherits = class.parent().is_some_and(|parent| configured.contains(&parent));
        configured.extend(inherits.then_some(class));
    }
    classes.sort_by_key(|class| class.is_reference());
    for class in classes.into_iter().filter(|class| configured.contains(class)) {
        let Some(actual) = class.package() else { continue };
        if package.is_none() {
            list.labelled(&format!("{actual}.{}", class.name()), Symbol::Class(class));
        } else if package.is_some_and(|typed| typed.eq_ignore_ascii_case(actual)) {
            list.labelled(class.name(), Symbol::Class(class));
        }
    }
}

/// The tokens of the entry at the cursor. Only a value in braces goes on over lines.
fn line_of(tokens: TokenSlice<'_>, word: Span) -> TokenSlice<'_> {
    let keywords = [Keyword::DefaultProperties, Keyword::StructDefaultProperties];
    let block = tokens.after_last(|token| keywords.contains(&token.word.keyword));
    let brace = block.list.iter().position(|token| token.kind == Token::OpenBrace);
    let inside = block.from(brace.map_or(0, |at| at + 1));
    let (mut start, mut depth) = (0, 0_usize);
    for (place, token) in inside.list.iter().enumerate() {
        depth = (depth + usize::from(token.kind == Token::OpenBrace))
            .saturating_sub(usize::from(token.kind == Token::CloseBrace));
        let next = inside.list.get(place + 1).map_or(word.start, |next| next.span.start);
        let gap = &inside.text[token.span.end as usize..next as usize];
        if depth == 0 && (token.kind == Token::Semicolon || gap.bytes().any(is_line_break)) {
            start = place + 1;
        }
    }
    inside.from(start)
}

impl<'a> Entry<'a> {
    fn offer(&self, owner: Option<Symbol<'a>>, line: TokenSlice<'_>, list: &mut List<'_>) {
        let (frame, is_outermost) = frame_after(owner, line);
        let ty = type_of(frame.key);
        let starts_value =
            [Token::Equals, Token::OpenParen, Token::Comma].contains(&line.last_kind());
        match frame.next {
            _ if self.quote.is_some() && line.last_keyword() == Keyword::Class => {
                let package =
                    self.quote.and_then(|quote| code::package_after(line.text, quote, self.word));
                types::classes(package, ty.element().class_limit(), list);
            }
            _ if self.quote.is_some() => list.names(&self.subobjects, Kind::Subobject),
            Next::Key if frame.owner.is_some() => self.keys(frame.owner, is_outermost, list),
            Next::AfterDot => {
                if ty.is_dynamic() && self.class.dialect() != Dialect::Ue2 && !self.is_config {
                    list.keywords(&["Add", "Empty", "Remove", "RemoveIndex", "Replace"]);
                }
                self.keys(ty.element_struct(), false, list);
            }
            Next::Index => self.constants(list),
            Next::Value | Next::Key if line.last_kind() == Token::Dot => {
                let qualifier = line.without_last().last_text();
                let named = self.class.bare_type(&Name::new(qualifier)).found();
                match named.and_then(Symbol::as_enum) {
                    Some(declared) => types::values_of(Some(declared), list),
                    None => types::classes(Some(qualifier), ty.element().class_limit(), list),
                }
            }
            Next::Value | Next::Key if starts_value => self.values(frame.key, list),
            _ => {}
        }
    }

    fn keys(&self, owner: Option<Symbol<'a>>, is_outermost: bool, list: &mut List<'_>) {
        let is_key = |key: &Symbol<'_>| {
            let is_loaded = |var: Var<'_>| {
                if self.is_localization { var.is_localized() } else { var.is_config() }
            };
            !self.is_config || key.as_var().is_some_and(|var| !is_outermost || is_loaded(var))
        };
        list.symbols(owner.into_iter().flat_map(Symbol::keys).filter(is_key));
    }

    fn values(&self, key: Option<Symbol<'a>>, list: &mut List<'_>) {
        match type_of(key).kind {
            model::Kind::Enum(declared) => list.symbols(declared.values().map(Symbol::EnumValue)),
            model::Kind::Builtin(Builtin::Bool) => list.keywords(&["True", "False"]),
            model::Kind::Builtin(Builtin::Name) => {
                if let Some(kind) = key.and_then(|key| NameKind::held_by(key.name())) {
                    code::quoted(kind, self.class, list);
                    list.keep_prefix_matches();
                }
            }
            model::Kind::Builtin(Builtin::String) => {}
            model::Kind::Builtin(_) if !self.is_config => self.constants(list),
            model::Kind::Delegate(_) => code::quoted(NameKind::Function, self.class, list),
            model::Kind::Class(limit) => {
                let limit = limit.given();
                let fits = |class: &Class<'_>| limit.is_none_or(|limit| class.descends_from(limit));
                for class in self.class.model().classes().filter(fits) {
                    list.expanded(Symbol::Class(class), || {
                        let package = class.package().map(|package| format!("{package}."));
                        let path = package.unwrap_or_default() + class.name();
                        let text = if self.is_config { path } else { format!("class'{path}'") };
                        Extra { text: Some(text), ..Extra::default() }
                    });
                }
                list.keywords(&["None", "class"]);
            }
            model::Kind::Object(_) => {
                list.names(&self.subobjects, Kind::Subobject);
                list.keywords(&["None"]);
                list.once_typed(|list| types::classes(None, None, list));
            }
            _ => {}
        }
    }

    /// Before UE3, defaults know neither constants nor enum values as numbers.
    fn constants(&self, list: &mut List<'_>) {
        if self.class.dialect() >= Dialect::Ue3 {
            let is_constant =
                |member: &Symbol<'_>| matches!(member, Symbol::Const(_) | Symbol::EnumValue(_));
            list.symbols(self.class.ancestry().flat_map(Class::members).filter(is_constant));
            list.once_typed(|list| code::far_values(self.class, list));
        }
    }
}

/// Follows an entry's tokens to their end, and says whether no parenthesis is open there.
fn frame_after<'a>(owner: Option<Symbol<'a>>, line: TokenSlice<'_>) -> (Frame<'a>, bool) {
    let (mut outer, mut frame) =
        (Vec::<Frame<'a>>::new(), Frame { owner, key: None, next: Next::Key });
    for token in line.list {
        let key_in = |owner: Option<Symbol<'a>>| owner?.key(&line.text_of(token).into()).found();
        let members = type_of(frame.key).element_struct();
        match (token.kind, frame.next) {
            (Token::Word, Next::Key) if frame.owner.is_some() => {
                (frame.key, frame.next) = (key_in(frame.owner), Next::Assignment)
            }
            (Token::Word, Next::AfterDot) => match key_in(members) {
                Some(member) => (frame.key, frame.next) = (Some(member), Next::Assignment),
                // An operation such as `Add`, whose arguments are values.
                None => frame.next = Next::Value,
            },
            (Token::Dot, Next::Assignment) => frame.next = Next::AfterDot,
            (Token::Equals, _) => frame.next = Next::Value,
            (Token::OpenParen | Token::OpenBracket, Next::Assignment) => frame.next = Next::Index,
            (Token::CloseParen | Token::CloseBracket, Next::Index) => frame.next = Next::Assignment,
            (Token::OpenParen, _) => {
                outer.push(frame);
                (frame.owner, frame.next) = (members, Next::Key);
            }
            (Token::CloseParen, _) => {
                frame = outer.pop().map_or(frame, |outer| Frame { next: Next::Value, ..outer })
            }
            (Token::Comma, _) => {
                (frame.key, frame.next) = (outer.last().and_then(|outer| outer.key), Next::Key)
            }
            _ => {}
        }
    }
    (frame, outer.is_empty())
}

fn type_of(key: Option<Symbol<'_>>) -> Ty<'_> {
    key.map_or(Ty::UNKNOWN, Symbol::value_type)
}

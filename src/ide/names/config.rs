//! Lists the names in a config file: classes in section headers, keys, and names in values.

use super::{Mention, Usage, tree};
use crate::ide::words::words_within;
use crate::model::{Class, Model, Symbol, Var};
use crate::semantic::quoted::class_in;
use crate::semantic::{Analysis, Target};
use crate::source::Span;
use crate::syntax::ini::{ConfigFile, Line};

pub(super) fn each(
    model: &Model,
    file: &ConfigFile,
    offsets: Option<&[u32]>,
    found: &mut impl FnMut(Mention<'_>),
) {
    let source = &file.source;
    let is_asked = |line: &&Line| {
        offsets.is_none_or(|offsets| line.key_span.to(line.value).holds_any(offsets))
    };
    for section in &file.sections {
        let class = model.class_of_section(file, section);
        if let Some(span) = words_within(source.text(), section.span).last() {
            found(mention(file, span, class.map(Symbol::Class), Usage::Read));
        }
        for line in section.lines.iter().filter(is_asked) {
            match class.and_then(|class| Some((class, class.var_named(&line.key).found()?))) {
                Some(setting) => of_line(setting, file, line, found),
                None => of_unknown_line(model, file, line, found),
            }
        }
    }
}

fn of_line(
    (class, var): (Class<'_>, Var<'_>),
    file: &ConfigFile,
    line: &Line,
    found: &mut impl FnMut(Mention<'_>),
) {
    found(mention(file, line.key_span, Some(Symbol::Var(var)), Usage::Write));
    if let Some(index) = line.index.as_ref().filter(|index| index.number().is_none()) {
        let named =
            var.scope().constant(&index.text).or_else(|| class.scope().constant(&index.text));
        found(mention(file, index.span, named.found(), Usage::Read));
    }
    let (value, _) = file.value(line, class.dialect());
    let analysis = Analysis::of_setting(class, var, &value);
    let mut names = tree::Mentions::default();
    names.add(&value, &analysis, &file.source, None);
    for named in names.mentions {
        let usage = if named.usage == Usage::Declaration { Usage::Write } else { named.usage };
        if file.source.slice(named.span).eq_ignore_ascii_case(named.word) {
            found(Mention { usage, ..named });
        }
    }
}

/// A line whose key is unknown may still name a given class: `ServerActors=Lights.Lamp`.
fn of_unknown_line(
    model: &Model,
    file: &ConfigFile,
    line: &Line,
    found: &mut impl FnMut(Mention<'_>),
) {
    found(mention(file, line.key_span, None, Usage::Write));
    let (text, user) = (file.source.text(), model.scripts().next());
    let words: Vec<Span> = words_within(text, line.value).collect();
    for pair in words.windows(2) {
        let path = file.source.slice(pair[0].to(pair[1]));
        if let Some(class) = user.and_then(|user| class_in(path, user)) {
            found(mention(file, pair[1], Some(Symbol::Class(class)), Usage::Read));
        }
    }
}

fn mention<'a>(
    file: &'a ConfigFile,
    span: Span,
    symbol: Option<Symbol<'a>>,
    usage: Usage,
) -> Mention<'a> {
    Mention { word: file.source.slice(span), span, target: symbol.map(Target::Symbol), usage }
}

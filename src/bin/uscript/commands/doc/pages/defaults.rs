//! The default values on a class's page, apart from those of its own variables.

use std::cmp::Reverse;

use foldhash::HashMap;
use maud::{Markup, html};
use unrealscript::limits;
use unrealscript::model::{Class, Symbol};
use unrealscript::semantic::{ObjectDefaults, Setting};

use crate::commands::doc::html::value::{self, Room};
use crate::commands::doc::html::{Page, visible};
use crate::output::counted;

/// How many inherited values a page has, from the nearest ancestor up. Without a bound, a line of
/// classes would make a site of its square.
const MOST_INHERITED: usize = 256;

pub struct Sections {
    /// The inherited variables that the class sets.
    pub own: Markup,
    pub subobjects: Markup,
    /// The values that ancestors set, and that the class leaves.
    pub inherited: Markup,
}

impl Sections {
    pub fn new(page: Page<'_, '_>) -> Self {
        let (class, defaults) = (page.class, page.class.defaults());
        let mut by_origin = HashMap::<_, Vec<_>>::default();
        for setting in defaults.settings() {
            by_origin.entry(setting.origin().map(|it| it.class)).or_default().push(setting);
        }
        let mut own = by_origin.remove(&Some(class)).unwrap_or_default();
        own.retain(|setting| setting.var().is_none_or(|var| var.class() != class));
        let mut objects = defaults.subobjects();
        objects.retain(|object| object.origin().is_some_and(|origin| origin.class == class));
        let (mut room, parent) = (MOST_INHERITED, class.parent().map(Class::defaults));
        let ancestors = class.ancestors().take(limits::NESTING);
        let groups =
            ancestors.filter_map(|ancestor| Some((ancestor, by_origin.remove(&Some(ancestor))?)));
        let inherited = groups.map(|(ancestor, settings)| {
            let shown = settings.len().min(room);
            room -= shown;
            from_ancestor(page, ancestor, settings, shown)
        });
        Self {
            own: changes(page, own, parent.as_ref()),
            subobjects: html! { @for object in &objects { (subobject(page, object)) } },
            inherited: html! { @for group in inherited { (group) } },
        }
    }
}

fn by_name(mut settings: Vec<Setting<'_>>) -> Vec<Setting<'_>> {
    settings.sort_by_cached_key(|setting| setting.name().to_ascii_lowercase());
    settings
}

fn name<'m>(page: Page<'_, 'm>, setting: &Setting<'m>) -> Markup {
    let delegate = || page.class.function(setting.name()).map(Symbol::Function);
    let declared = setting.var().map(Symbol::Var).or_else(delegate);
    declared.map_or_else(|| html! { (visible(setting.name())) }, |symbol| page.name(symbol))
}

fn changes<'m>(
    page: Page<'_, 'm>,
    settings: Vec<Setting<'m>>,
    before: Option<&ObjectDefaults<'m>>,
) -> Markup {
    html! {
        @if !settings.is_empty() { table.defaults {
            thead { tr { th { "Variable" } th { "Value" } th { "Set at" } } }
            @for setting in by_name(settings) {
                @let earlier = before.and_then(|it| it.get(setting.name())).and_then(|it| Some((it.origin()?, it)));
                tr {
                    td { (name(page, &setting)) }
                    td {
                        (value::value(page, &setting, Room::OWN))
                        @if let Some((origin, earlier)) = earlier { div.note {
                            "was " (value::value(page, &earlier, Room::INHERITED)) " in " (page.name(Symbol::Class(origin.class)))
                        } }
                    }
                    td.note { @if let Some(origin) = setting.origin() { (value::origin(page, &origin)) } }
                }
            }
        } }
    }
}

fn subobject<'m>(page: Page<'_, 'm>, object: &ObjectDefaults<'m>) -> Markup {
    let mut settings = object.settings();
    let is_own = |setting: &Setting<'_>| setting.origin().is_some_and(|it| it.class == page.class);
    settings.sort_by_key(|setting| Reverse(is_own(setting)));
    settings.truncate(settings.partition_point(is_own) + MOST_INHERITED / 4);
    html! {
        section id=(value::subobject_anchor(object)) {
            h3 { code {
                @if let Some(class) = object.class() { (page.name(Symbol::Class(class))) " " }
                span.d { (visible(object.name())) }
            } }
            (changes(page, settings, None))
        }
    }
}

fn from_ancestor<'m>(
    page: Page<'_, 'm>,
    ancestor: Class<'m>,
    settings: Vec<Setting<'m>>,
    shown: usize,
) -> Markup {
    let (count, source) = (settings.len(), page.name(Symbol::Class(ancestor)));
    html! {
        details open[page.class.parent() == Some(ancestor)] {
            summary { "From " (source) " " span.count { (count) } }
            table.defaults { @for setting in by_name(settings).iter().take(shown) {
                tr { td { (name(page, setting)) } td { (value::value(page, setting, Room::INHERITED)) } }
            } }
            @if shown < count { p.note { "The page of " (source) " has the other " (counted(count - shown, "value")) "." } }
        }
    }
}

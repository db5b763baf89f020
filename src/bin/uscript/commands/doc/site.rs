//! What a site covers, and the relations that only the whole of it shows.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use unrealscript::model::{Class, Function, Parameter, Symbol, Ty};
use unrealscript::{Project, limits};

use super::addresses::{Addresses, Link, Unique, package_word};
use crate::commands::hierarchy::Hierarchy;

pub struct Site<'m> {
    pub title: String,
    pub hierarchy: Hierarchy<'m>,
    pub addresses: Addresses<'m>,
    /// The user's packages, and then those that they build on.
    pub packages: Vec<Package<'m>>,
    /// By the class's place, that of its package.
    package_places: Vec<usize>,
    projects: Vec<&'m Project>,
    /// What directly overrides or implements a function, a state or an interface, by its page and anchor.
    successors: HashMap<(String, String), Vec<Symbol<'m>>>,
}

pub struct Package<'m> {
    pub name: &'m str,
    pub page: String,
    /// Whether it is only built on, so that the site may lack some of its classes.
    pub is_reference: bool,
    pub classes: Vec<Class<'m>>,
}

impl<'m> Site<'m> {
    pub fn new(projects: Vec<&'m Project>, title: Option<String>) -> Self {
        let classes = projects.iter().flat_map(|project| project.model().classes());
        let hierarchy = Hierarchy::of(covered(classes.filter(|it| !it.is_reference()).collect()));
        let (addresses, packages) = (Addresses::new(&hierarchy), packages(&hierarchy));
        let mut package_places = vec![0; addresses.pages.len()];
        for (place, package) in packages.iter().enumerate() {
            package
                .classes
                .iter()
                .for_each(|class| package_places[hierarchy.places[class]] = place);
        }
        let mut successors = HashMap::<_, Vec<_>>::default();
        for symbol in hierarchy.classes().flat_map(|(_, class)| class.symbols()) {
            let links = predecessors(symbol).into_iter().filter_map(|it| addresses.link(it));
            links.for_each(|link| successors.entry(key(link)).or_default().push(symbol));
        }
        let own = Vec::from_iter(packages.iter().filter(|it| !it.is_reference).map(|it| it.name));
        let title = title.unwrap_or_else(|| match own.len() {
            1 | 2 => own.join(" and "),
            _ => "UnrealScript classes".to_owned(),
        });
        Self { title, hierarchy, addresses, packages, package_places, projects, successors }
    }

    pub fn link(&self, symbol: Symbol<'_>) -> Option<Link<'_>> {
        self.addresses.link(symbol)
    }

    pub fn package_of(&self, class: Class<'m>) -> &Package<'m> {
        &self.packages[self.package_places[self.hierarchy.places[&class]]]
    }

    pub fn project_of(&self, class: Class<'m>) -> &'m Project {
        let holds = |project: &&Project| project.class_of(class.source()) == Some(class);
        self.projects.iter().copied().find(holds).unwrap_or(self.projects[0])
    }

    pub fn successors(&self, symbol: Symbol<'m>) -> &[Symbol<'m>] {
        self.link(symbol).and_then(|link| self.successors.get(&key(link))).map_or(&[], |all| all)
    }
}

fn key(link: Link<'_>) -> (String, String) {
    (link.page.to_owned(), link.anchor.to_owned())
}

/// What a declaration directly overrides or implements.
pub fn predecessors(symbol: Symbol<'_>) -> Vec<Symbol<'_>> {
    match symbol {
        Symbol::Class(class) => {
            let with_parents =
                |it| std::iter::once(it).chain(Class::ancestors(it).take(limits::NESTING));
            // The interface `Interface` is the parent of all, and extends the class `Object`.
            let is_own =
                |it: &Class<'_>| it.is_interface() && it.parent().is_none_or(Class::is_interface);
            let mut seen = HashSet::default();
            let all =
                class.interfaces().chain(class.interfaces().flat_map(with_parents).filter(is_own));
            all.filter(|&it| seen.insert(it)).map(Symbol::Class).collect()
        }
        Symbol::State(state) => state.parent().map(Symbol::State).into_iter().collect(),
        Symbol::Function(function) => {
            let interfaces = function.class().interfaces().filter(|_| function.state().is_none());
            let declared = interfaces.filter_map(|interface| interface.function(function.name()));
            let declared = declared.filter(|other| other.class().is_interface());
            function.overridden().into_iter().chain(declared).map(Symbol::Function).collect()
        }
        _ => Vec::new(),
    }
}

/// The user's classes, and all that their pages' ancestries and signatures lead to.
fn covered(mut classes: Vec<Class<'_>>) -> Vec<Class<'_>> {
    let (mut seen, mut next) = (HashSet::from_iter(classes.iter().copied()), 0);
    while let Some(&class) = classes.get(next) {
        let related = class.parent().into_iter().chain(class.outer()).chain(class.interfaces());
        let named = related.chain(class.symbols().flat_map(classes_in_signature));
        classes.extend(named.filter(|&other| seen.insert(other)));
        next += 1;
    }
    classes
}

fn classes_in_signature(symbol: Symbol<'_>) -> Vec<Class<'_>> {
    fn class_of(ty: Ty<'_>) -> Option<Class<'_>> {
        ty.element().symbol().map(Symbol::class).or(ty.element().class_limit())
    }
    fn types_of(function: Function<'_>) -> impl Iterator<Item = Ty<'_>> {
        function.parameters().map(Parameter::ty).chain(function.result())
    }
    match symbol {
        Symbol::Var(var) => Vec::from_iter(class_of(var.ty())),
        Symbol::Function(function) => types_of(function).filter_map(class_of).collect(),
        Symbol::Struct(declared) => {
            Vec::from_iter(declared.parent().map(|it| Symbol::Struct(it).class()))
        }
        _ => Vec::new(),
    }
}

fn packages<'m>(hierarchy: &Hierarchy<'m>) -> Vec<Package<'m>> {
    let mut by_name = BTreeMap::<_, Vec<Class<'m>>>::new();
    for (_, class) in hierarchy.classes() {
        by_name.entry(class.package().map(str::to_lowercase)).or_default().push(class);
    }
    let mut taken = Unique::default();
    let package = |classes: Vec<Class<'m>>| Package {
        name: classes[0].package().unwrap_or("No package"),
        page: taken
            .name(|number| format!("package-{}{number}.html", package_word(classes[0].package()))),
        is_reference: classes.iter().all(|class| class.is_reference()),
        classes,
    };
    let mut packages = Vec::from_iter(by_name.into_values().map(package));
    packages.sort_by_key(|package| package.is_reference);
    packages
}

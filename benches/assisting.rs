//! `cargo bench --bench assisting -- FOLDER[=DIALECT]…`: how well completion and rename do on real code.
//!
//! Each folder is a whole game. Completion is asked after `CUTS` (default 1,000) random dots, and in
//! as many names that are typed by half, each with the rest of the line gone and with the rest of the
//! file gone. Then `RENAMES` (default 200) random members and locals are renamed and renamed back.
//! `SEED` picks another sample, and `SHOW=N` prints N failures of each kind.

mod support;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use fastrand::Rng;
use support::{CodeBase, setting};
use unrealscript::ast::{Node, Tree};
use unrealscript::ide::{Document, FileChange, Kind, Usage};
use unrealscript::{Checker, Code, Project, Source, Span, apply_edits};

const NEW_NAME: &str = "RenamedByTheBench";

/// A word of a script.
#[derive(Clone, Copy)]
struct Place<'a> {
    script: &'a Source,
    span: Span,
}

struct Game {
    checker: Checker,
    project: Project,
}

fn main() {
    for base in CodeBase::from_arguments() {
        let checker = Checker::new(base.parser.clone()).complete(true);
        let mut game = Game { project: checker.check(&base.scripts), checker };
        let (mut uses, mut declarations) = (Vec::new(), Vec::new());
        for script in &base.scripts {
            game.collect(script, &mut uses, &mut declarations);
        }
        let mut rng = Rng::with_seed(setting("SEED", 1) as u64);
        rng.shuffle(&mut uses);
        rng.shuffle(&mut declarations);
        println!("\n{}", base.name);
        let members =
            uses.iter().filter(|own| own.script.text()[..own.span.start as usize].ends_with('.'));
        game.complete("after a dot", members.copied(), |_| 0);
        game.complete("half a name", uses.iter().copied(), |length| length.div_ceil(2));
        game.rename(&declarations, &base.scripts);
    }
}

impl Game {
    /// The uses are all the tree's words, whether their meaning is known or not, but for new names,
    /// modifiers and metadata.
    fn collect<'a>(
        &self,
        script: &'a Source,
        uses: &mut Vec<Place<'a>>,
        declarations: &mut Vec<Place<'a>>,
    ) {
        let mut colors = Document::new(&self.project, script).colors();
        colors.retain(|own| own.usage == Usage::Declaration);
        let members =
            colors.iter().filter(|own| !matches!(own.kind, Kind::Class | Kind::Interface));
        declarations.extend(members.map(|own| Place { script, span: own.span }));
        let mut others: HashSet<Span> = colors.iter().map(|own| own.span).collect();
        for node in self.project.parse(script).tree().descendants() {
            match node {
                Node::Modifier(modifier) => others.extend(modifier.descendants().map(Node::span)),
                Node::MetadataEntry(entry) => others.extend(entry.descendants().map(Node::span)),
                Node::Var(var) => {
                    others.extend(var.categories.iter().flatten().map(|own| own.span))
                }
                // What a macro gives is not typed there.
                Node::Ident(word)
                    if word.text == script.slice(word.span)
                        && is_word(&word.text)
                        && !others.contains(&word.span) =>
                {
                    uses.push(Place { script, span: word.span })
                }
                _ => {}
            }
        }
    }

    fn complete<'a>(
        &mut self,
        title: &str,
        places: impl Iterator<Item = Place<'a>> + Clone,
        typed: fn(u32) -> u32,
    ) {
        for (gone, keeps_later_lines) in [("line", true), ("file", false)] {
            let ranks: Vec<(Place<'_>, Option<usize>)> =
                (places.clone().take(setting("CUTS", 1000)))
                    .map(|own| {
                        (
                            own,
                            self.rank(
                                own,
                                own.span.start + typed(own.span.end - own.span.start),
                                keeps_later_lines,
                            ),
                        )
                    })
                    .collect();
            let share = |most: usize| {
                let hits = ranks.iter().filter(|(_, rank)| rank.is_some_and(|rank| rank < most));
                100.0 * hits.count() as f64 / ranks.len().max(1) as f64
            };
            println!(
                "  {title}, rest of the {gone} gone: {} cuts, {:.1}% offered, {:.1}% among the first ten",
                ranks.len(),
                share(usize::MAX),
                share(10)
            );
            let missed = ranks.iter().filter(|(_, rank)| rank.is_none());
            missed.take(setting("SHOW", 0)).for_each(|(own, _)| own.show("not offered"));
        }
    }

    /// Where the word stands among the offers, if the text is cut at an offset.
    fn rank(
        &mut self,
        Place { script, span }: Place<'_>,
        cut: u32,
        keeps_later_lines: bool,
    ) -> Option<usize> {
        let (before, after) = script.text().split_at(cut as usize);
        let later =
            after.find(['\r', '\n']).filter(|_| keeps_later_lines).map_or("", |at| &after[at..]);
        let typed = Source::new(script.path(), [before, later].concat());
        self.project.update(self.checker.script(&typed));
        let offered = Document::new(&self.project, &typed).complete(cut).items;
        let rank =
            offered.iter().position(|own| own.label().eq_ignore_ascii_case(script.slice(span)));
        self.project.update(self.checker.script(script));
        rank
    }

    fn rename(&mut self, declarations: &[Place<'_>], scripts: &[Source]) {
        let mut outcomes = BTreeMap::<String, Vec<(Place<'_>, String)>>::new();
        let (mut renamed, before) = (0, self.reports(scripts.iter()));
        for &place in declarations {
            if renamed == setting("RENAMES", 200) {
                break;
            }
            let (outcome, detail) = match Document::new(&self.project, place.script)
                .rename(place.span.start, NEW_NAME)
            {
                Err(refusal) => ("refused", refusal.to_string()),
                Ok(rename) => {
                    renamed += 1;
                    let judged = self.judge(place, &rename.changes, scripts, &before);
                    self.project
                        .extend(rename.changes.iter().map(|own| self.checker.script(&own.source)));
                    judged
                }
            };
            outcomes.entry(outcome.to_owned()).or_default().push((place, detail));
        }
        for (outcome, cases) in outcomes {
            println!("  rename {outcome}: {}", cases.len());
            let explained = cases.iter().filter(|(_, detail)| !detail.is_empty());
            explained.take(setting("SHOW", 0)).for_each(|(place, detail)| place.show(detail));
        }
    }

    /// Checks the files that have the old name in any case. `WHOLE=1` checks all.
    fn judge(
        &mut self,
        place: Place<'_>,
        changes: &[FileChange],
        scripts: &[Source],
        before: &BTreeSet<(String, u32, Code)>,
    ) -> (&'static str, String) {
        let (name, new) = (place.script.slice(place.span), applied(changes));
        self.project.extend(new.iter().map(|own| self.checker.script(own)));
        let lower = name.to_ascii_lowercase();
        let is_unchanged = |own: &&Source| new.iter().all(|changed| changed.path() != own.path());
        let may_name = |own: &&Source| own.text().to_ascii_lowercase().contains(&lower);
        let after = self.reports(scripts.iter().filter(is_unchanged).filter(may_name).chain(&new));
        if let Some(report) = after.difference(before).next() {
            return ("gave a new report", format!("{report:?}"));
        }
        let (first, edit) =
            (&new[0], changes[0].edits.iter().find(|own| own.replacement() == NEW_NAME));
        let offset = first.text().find(NEW_NAME).filter(|_| edit.is_some()).unwrap_or_default();
        let back = match Document::new(&self.project, first).rename(offset as u32, name) {
            Ok(back) => applied(&back.changes),
            Err(refusal) => return ("could not be undone", refusal.to_string()),
        };
        let agree = |is_same: fn(&str, &str) -> bool| {
            let restored = |old: &FileChange| {
                back.iter().any(|own| {
                    own.path() == old.source.path() && is_same(own.text(), old.source.text())
                })
            };
            back.len() == changes.len() && changes.iter().all(restored)
        };
        match (agree(|a, b| a == b), agree(str::eq_ignore_ascii_case)) {
            (true, _) => ("and back restored every byte", String::new()),
            (_, true) => {
                ("and back restored all but the letter case of some uses", name.to_owned())
            }
            _ => ("and back left a difference", name.to_owned()),
        }
    }

    fn reports<'a>(
        &self,
        scripts: impl Iterator<Item = &'a Source>,
    ) -> BTreeSet<(String, u32, Code)> {
        let found = scripts.flat_map(|script| self.project.diagnostics_of(script));
        found
            .map(|own| (own.source().path().display().to_string(), own.position().line, own.code()))
            .collect()
    }
}

/// An operator's declaration has a symbol for its name.
fn is_word(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
}

fn applied(changes: &[FileChange]) -> Vec<Source> {
    let apply = |own: &FileChange| {
        Source::new(
            own.source.path(),
            apply_edits(&own.source, &own.edits).expect("the edits are apart"),
        )
    };
    changes.iter().map(apply).collect()
}

impl Place<'_> {
    fn show(self, what: &str) {
        let line = self.script.position(self.span.start).line;
        let text = self.script.slice(self.script.line(line).unwrap_or_default()).trim();
        println!(
            "      {}:{line}: {}: {what}: {text:.140}",
            self.script.path().display(),
            self.script.slice(self.span)
        );
    }
}

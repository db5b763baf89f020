//! Rules that rest on what the engine's own classes expect of an override.

use super::linter::Linter;
use crate::ast::{self, Expr, Node, Tree};
use crate::diagnostic::{Finding, findings, quoted};
use crate::limits;
use crate::model::Class;

#[derive(Clone, Copy)]
enum Duty {
    /// To pass the call on, or else what the text names loses it.
    PassOn(&'static str),
    BeSimulated,
}

/// A class, its functions, and what each override must do. The source of a row is that class's script
/// in the games that its comment names.
#[rustfmt::skip]
const DUTIES: &[(&str, &[&str], Duty)] = &[
    // UT99, UT2004, UT3 and UDK: the game calls its first mutator, whose function calls `NextMutator`.
    ("Mutator", &[
        "ModifyPlayer", "ModifyLogin", "Mutate", "NotifyLogin", "NotifyLogout", "ScoreKill", "InitMutator",
        "DriverEnteredVehicle", "DriverLeftVehicle", "ServerTraveling", "GetSeamlessTravelActorList",
        "NetDamage", "PreventDeath", "MutatorTakeDamage", "HandlePickupQuery", "OverridePickupQuery",
    ], Duty::PassOn("the mutators after this one")),
    // UT2004 and UT3: the same, with `NextGameRules`.
    ("GameRules", &["NetDamage", "ScoreKill", "PreventDeath", "OverridePickupQuery", "CheckEndGame", "CheckScore"],
        Duty::PassOn("the rules after these")),
    // UT2004: it stores the controller and the owner, and a container calls it for its controls.
    ("GUIComponent", &["InitComponent"], Duty::PassOn("the parent classes")),
    // UT2004 and UDK: only clients get these, and a client skips what is not `simulated`.
    ("Actor", &["PostNetReceive", "ReplicatedEvent"], Duty::BeSimulated),
];

const PLAYERS: [&str; 2] = ["PlayerPawn", "PlayerController"];

pub(super) fn check_override(cx: &Linter<'_>, function: &ast::Function) -> Option<Finding> {
    let name = &function.name;
    let has_name = |(_, names, _): &&(_, &[&str], _)| names.iter().any(|known| name.text == *known);
    let &(_, _, duty) =
        DUTIES.iter().filter(has_name).find(|(base, ..)| is_below(cx.class, base))?;
    let body = function
        .body
        .as_ref()
        .filter(|body| !body.is_skipped && !function.has_modifier("native"))?;
    // The game at hand may lack the function, and a mod is then free to use its name.
    let parent = cx.class.parent().map(|parent| parent.function_named(&name.text));
    (!parent.is_some_and(|it| it.is_absent()) && !cx.text.may_lack_modifier(function.span.start))
        .then_some(())?;
    match duty {
        Duty::BeSimulated => {
            let is_simulated = function
                .modifiers
                .iter()
                .any(|it| it.name.text == "simulated" || it.name.is_macro());
            // A client runs all functions of its own player.
            let is_player = || {
                PLAYERS
                    .iter()
                    .any(|it| cx.class.name().eq_ignore_ascii_case(it) || is_below(cx.class, it))
            };
            (!is_simulated && !body.statements.is_empty() && !is_player())
                .then(|| not_simulated(name.span, quoted(&name.text)))
        }
        Duty::PassOn(others) => {
            let passes_on = |node: Node<'_>| match node {
                Node::Call(call) => {
                    !matches!(call.callee, Expr::Ident(_))
                        && call.name().is_some_and(|it| it.text == name.text)
                }
                other => matches!(other, Node::MacroCall(_)),
            };
            let is_cut = !body.descendants().any(passes_on)
                && !cx.text.dropped_words(body.span).any(|word| word == name.text);
            (is_cut && !cx.text.unreliable.has_error_in(function.span)).then(|| {
                cut_chain(name.span, quoted(&name.text), others, quoted(format!("Super.{name}(…)")))
            })
        }
    }
}

/// The ancestor need not be given.
fn is_below(class: Class<'_>, base: &str) -> bool {
    let parents =
        class.lineage().take(limits::NESTING).filter_map(|it| it.header()?.extends.as_ref());
    parents.into_iter().any(|path| path.name.text == base)
}

findings! {
    cut_chain(name, others, call) BrokenChain "{name} does not pass the call on", "{others} never get it",
        "call {call} in it";
    not_simulated(name) NotSimulated "{name} is called only on clients, and is not `simulated`",
        "a client skips this", "write `simulated` before it";
}

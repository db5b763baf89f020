//! Tells the user, once, what is wrong with the setup, and the editor what it asked to know.

use std::collections::BTreeSet;

use lsp_types::{MessageType, Url};
use serde_json::{Value, json};

use super::client::Client;
use super::offers::Offers;
use super::paths;
use crate::input::files::has_extension;
use crate::input::live::Live;
use crate::input::members::Members;

/// What was last told.
#[derive(Default)]
pub struct Status {
    game: Value,
    misfit: Option<String>,
    includes: BTreeSet<Url>,
    /// Whether the editor or a message says for all files that the game's classes are missing.
    pub explains_missing_game: bool,
}

impl Status {
    pub fn update(&mut self, workspace: &mut Live, offers: &Offers, client: &mut Client) {
        let failures = workspace.take_failures();
        if let Some(first) = failures.iter().min_by_key(|own| own.is_warning()) {
            let kind = if first.is_warning() { MessageType::WARNING } else { MessageType::ERROR };
            let more = (failures.len() > 1).then(|| format!(" (and {} more)", failures.len() - 1));
            client.show(kind, &(first.in_one_line() + &more.unwrap_or_default()));
        }
        let misfit = workspace.groups.iter().find_map(|group| describe_misfit(group, offers));
        if let Some(message) = misfit.as_ref().filter(|_| self.misfit.is_none()) {
            client.show(MessageType::WARNING, message);
        }
        let is_missing = offers.game_status && workspace.groups.iter().any(lacks_game);
        self.explains_missing_game = is_missing || misfit.is_some();
        let mut game = json!({ "isMissing": is_missing });
        misfit.iter().for_each(|message| game["misfit"] = json!(message));
        self.misfit = misfit;
        if offers.game_status && self.game != game {
            client.notify("uscript/gameStatus", &game);
            self.game = game;
        }
        if offers.includes {
            self.tell_includes(workspace, client);
        }
    }

    /// An editor cannot tell these from their names.
    fn tell_includes(&mut self, workspace: &Live, client: &mut Client) {
        let log = workspace.includes.entries();
        let odd = log
            .found
            .iter()
            .filter(|path| !has_extension(path, "uci") && !has_extension(path, "uc"));
        let uris: BTreeSet<Url> = odd.filter_map(|path| paths::uri_of(path)).collect();
        if uris != self.includes {
            client.notify("uscript/includes", json!({ "uris": uris }));
            self.includes = uris;
        }
    }
}

fn describe_misfit(group: &Members, offers: &Offers) -> Option<String> {
    let reason = group.misfit.as_ref()?.to_string().replacen('t', "T", 1);
    let unused = if group.setup.uses_references { "" } else { " The game's classes are not used." };
    Some(format!("{reason}.{unused} Check {}.", offers.wording.setting("references")))
}

/// Every game's classes descend from `Object`.
fn lacks_game(group: &Members) -> bool {
    let model = group.project.model();
    group.misfit.is_none()
        && model.class("Object").is_none()
        && model.classes().next().is_some()
        && !model.classes().any(|class| class.name().eq_ignore_ascii_case("Object"))
}

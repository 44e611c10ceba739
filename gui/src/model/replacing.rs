//! Putting another game in the place of the open one.

use lianzhu_rules::{GameTree, Player, Turns};

use super::learn::adapt;
use super::library::Filed;
use super::shared::Replacement;
use super::{Document, Model, Notice, Page, Request, Source};

impl Model {
    pub(super) fn replace(&mut self, replacement: Replacement) {
        self.files.replaced_revision = self.shared.document.revision;
        let revision = self.shared.document.revision + 1;
        let is_cut_short =
            self.play.sheet.counts && self.play.referee(&self.shared).outcome().is_none();
        if is_cut_short && self.shared.document.is_filed() {
            self.shared.outbox.notify(Notice::Filed);
        }
        match replacement {
            Replacement::Game(mut setup) => {
                let turns = Turns::under(setup.rules, setup.opening_rule, Player::First);
                let tree = turns.map_or(GameTree::new(setup.rules), |it| GameTree::from_turns(&it));
                setup.opening_rule = tree.opening_rule();
                let sheet = self.play.next_sheet(&setup, &mut self.shared);
                adapt(&mut setup, &self.learn.logbook, &mut self.shared);
                let document = Document::of(tree);
                self.open(Document { revision, ..document }, Page::Play);
                self.play.begin(sheet, setup, &mut self.shared);
            }
            Replacement::Document(document) | Replacement::Draft(document) => {
                if let Some(source) = &document.source {
                    self.tell_of(source);
                }
                let filed = document.filed.map(|filed| Filed { revision, ..filed });
                self.open(Document { revision, filed, ..*document }, Page::Analyse);
            }
            Replacement::Nothing => self.shared.outbox.push(Request::Quit),
        }
    }

    fn tell_of(&mut self, source: &Source) {
        if !source.warnings.is_empty() {
            self.shared.outbox.notify(Notice::PartlyRead(source.warnings.clone()));
        }
        if let Some(encoding) = &source.guessed {
            self.shared.outbox.notify(Notice::GuessedEncoding(encoding.clone()));
        }
    }

    pub(super) fn open(&mut self, document: Document, page: Page) {
        self.shared.document = document;
        self.shared.page = page;
        self.forget_game();
        self.play.take_over(self.shared.document.cursor, &mut self.shared);
    }

    /// Drops all that was found out about the last game.
    pub(super) fn forget_game(&mut self) {
        let shared = &mut self.shared;
        self.game_id = Some(shared.document.game_id());
        self.analysis.forget(shared);
        self.review.forget(shared);
        self.lab.forget(shared);
        shared.engines.new_game(&mut shared.outbox);
        shared.settings.game.rules = shared.document.rules();
        shared.settings.game.opening_rule = shared.document.tree().opening_rule();
    }
}

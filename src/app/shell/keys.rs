//! Keys for the whole window. Letters spell moves, so every shortcut takes Ctrl (Command on a Mac).

use slint::platform::Key;

use super::{Context, Shell};
use crate::app::locale;
use crate::app::ui::{Action, DialogKind, KeyPress, Place, Route};
use crate::store::Settings;

fn shortcut(key: &str, shift: bool) -> Option<Action> {
    Some(match (key, shift) {
        ("n", _) => Action::NewGame,
        ("y", _) | ("z", true) => Action::Redo,
        ("z", false) => Action::Undo,
        ("t", _) => Action::Hint,
        ("f", _) => Action::Flip,
        ("c", true) => Action::CopyFen,
        ("c", false) => Action::CopyPgn,
        ("v", _) => Action::PasteFen,
        ("s", _) => Action::Share,
        ("o", _) => Action::ImportFile,
        ("a", _) => Action::Analysis,
        ("e", _) => Action::EditPosition,
        ("i", _) => Action::Online,
        ("m", _) => Action::Menu,
        ("+" | "=", _) => Action::ZoomIn,
        ("-", _) => Action::ZoomOut,
        ("r", _) => Action::ReadPosition,
        ("k", _) => Action::ReadClocks,
        (",", _) => Action::Settings,
        _ => return None,
    })
}

impl Shell {
    /// Says whether it used the key.
    pub(super) fn press_key(&self, press: &KeyPress, cx: &mut Context) -> bool {
        let is = |key: Key| press.text.chars().eq([char::from(key)]);
        if press.is_shortcut {
            if self.resize_text(&press.text, cx) {
                return true;
            }
            // A form or a question has to be answered first.
            let is_free =
                matches!(cx.dialog, DialogKind::None | DialogKind::Menu | DialogKind::Result | DialogKind::Moves);
            return is_free && self.press_shortcut(&press.text.to_lowercase(), press.shift, cx);
        }
        if is(Key::Escape) && cx.dialog == DialogKind::None && self.is_playing(cx) {
            self.drop_move(cx);
        } else if is(Key::Escape) || is(Key::Back) {
            let can_go_back = cx.routes.can_go_back() || cx.dialog != DialogKind::None;
            self.go_back(cx);
            return can_go_back;
        } else if cx.dialog != DialogKind::None {
            return false;
        } else if is(Key::F1) {
            return self.act(Action::About, cx);
        } else {
            let steps = [
                (Key::LeftArrow, Action::Previous),
                (Key::RightArrow, Action::Next),
                (Key::UpArrow, Action::First),
                (Key::Home, Action::First),
                (Key::DownArrow, Action::Last),
                (Key::End, Action::Last),
            ];
            let step = steps.into_iter().find(|&(key, _)| is(key)).map(|(_, action)| action);
            let is_primary = press.is_unclaimed && (is(Key::Space) || (is(Key::Return) && !cx.board.is_unfinished()));
            let action = step.or(is_primary.then_some(Action::Primary));
            return action.is_some_and(|action| self.screen(cx.route()).borrow_mut().act(action, cx))
                || self.spell(press, cx);
        }
        true
    }

    /// On a board that can be zoomed, plus and minus do that instead.
    fn resize_text(&self, key: &str, cx: &mut Context) -> bool {
        let zooms = self.with_board(cx, |_, cx| cx.board.zooms()).flatten().is_some() && cx.dialog == DialogKind::None;
        match key {
            "+" | "=" | "-" if !zooms => cx.settings.change(|settings| settings.step_text_size(key != "-")),
            "0" => cx.settings.change(|settings| settings.text_size = Settings::default().text_size),
            _ => return false,
        }
        true
    }

    /// In a game that is being played, Esc never leaves the board.
    fn is_playing(&self, cx: &mut Context) -> bool {
        matches!(cx.route(), Route::Game | Route::OnlineGame)
            && self.with_board(cx, |model, _| model.takes_typing()) == Some(true)
    }

    fn press_shortcut(&self, key: &str, shift: bool, cx: &mut Context) -> bool {
        match key {
            "1" => cx.navigate(|routes| routes.go(Place::Play)),
            "2" => cx.navigate(|routes| routes.go(Place::Puzzles)),
            "3" => cx.navigate(|routes| routes.go(Place::Learn)),
            "4" => cx.navigate(|routes| routes.go(Place::Games)),
            "5" => cx.navigate(|routes| routes.go(Place::You)),
            "l" => cx.open(Route::Library),
            "p" => cx.open(Route::Puzzles),
            _ => {
                let Some(action) = shortcut(key, shift) else { return false };
                if cx.dialog != DialogKind::None {
                    cx.close_dialog();
                }
                return self.act(action, cx);
            }
        }
        true
    }

    /// A key of a typed move.
    fn spell(&self, press: &KeyPress, cx: &mut Context) -> bool {
        let is = |key: Key| press.text.chars().eq([char::from(key)]);
        let is_used = self.with_board(cx, |model, cx| {
            if is(Key::Backspace) {
                cx.board.erase();
            } else if is(Key::Return) && (press.is_unclaimed || cx.board.is_unfinished()) {
                cx.notices.clear_remark();
                let letters = locale::letters(cx.language, cx.settings.notation);
                if let Err((remark, text)) = cx.board.submit(model, &letters, cx.now) {
                    cx.remark(remark, &text);
                }
            } else {
                return cx.board.type_key(&press.text, model);
            }
            true
        });
        is_used == Some(true)
    }
}

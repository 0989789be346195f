//! Games and positions going out and coming in: the clipboard and the share sheet.

use std::time::Instant;

use chrono::{DateTime, FixedOffset};
use slint::ComponentHandle;

use super::Shared;
use super::controller::{Controller, Handle};
use super::toast::Toast;
use super::ui::{self, NoticeKind, Screen, ToastKind};
use crate::rules::pgn::{ReadError, Scoresheet};
use crate::rules::read_position;

pub fn bind(window: &ui::AppWindow, handle: &Handle) {
    let play = window.global::<ui::Play>();
    play.on_copy_pgn(handle.callback(|controller, now| controller.copy(&controller.session.game().pgn(), now)));
    play.on_copy_fen(handle.callback(|controller, now| {
        let session = &controller.session;
        controller.copy(&session.game().history().positions()[session.viewed_ply()].fen(), now);
    }));
    play.on_paste_fen(handle.callback(Controller::paste_fen));
    play.on_share(handle.callback(|controller, _| {
        let game = controller.session.game();
        controller.share(game.started(), &game.pgn());
    }));
}

impl Controller {
    pub fn copy(&mut self, text: &str, now: Instant) {
        match self.host.copy(text) {
            Ok(()) if !matches!(self.screen, Screen::Game | Screen::OnlineGame) => {
                self.toasts.show(Toast::Plain(ToastKind::Copied), now)
            }
            Ok(()) => self.notices.remark(ui::Remark::Copied, "", now),
            Err(cause) => self.notices.tell(NoticeKind::CannotCopy, "", &cause),
        }
    }

    /// A position starts a game, and PGN goes to the library.
    fn paste_fen(&mut self, now: Instant) {
        let text = match self.host.paste() {
            Ok(text) => text,
            Err(cause) => return self.notices.tell(NoticeKind::CannotPaste, "", &cause),
        };
        match read_position(&text) {
            Ok(position) => {
                self.drop_input();
                self.board.stop_sliding();
                self.session.new_game_from(position, now);
            }
            Err(_) if !matches!(Scoresheet::parse(&text), Err(ReadError::NoGames)) => self.import_text(text),
            Err(error) => self.notices.tell(NoticeKind::CannotPaste, "", &error.to_string()),
        }
    }

    /// The file is named for `time`.
    pub fn share(&mut self, time: DateTime<FixedOffset>, pgn: &str) {
        match self.host.share(&time.format("touchmove-%Y-%m-%d-%H%M").to_string(), pgn) {
            Ok(Shared::Offered) => {}
            Ok(Shared::Saved(path)) => self.notices.tell(NoticeKind::SavedPgn, &path.to_string_lossy(), ""),
            Err(cause) => self.notices.tell(NoticeKind::CannotShare, "", &cause),
        }
    }
}

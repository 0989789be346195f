//! The game screen's callbacks.

use std::time::Instant;

use slint::ComponentHandle;

use super::controller::{Controller, Handle};
use super::{engines, ui};
use crate::engine::Level;
use crate::game::{Machine, Mode};
use crate::online::protocol::Request;
use crate::play::Session;
use crate::store::Pace;

pub fn bind(window: &ui::AppWindow, handle: &Handle) {
    let play = window.global::<ui::Play>();
    play.on_view(handle.callback_with(|controller, ply: i32, _| match controller.live_mut() {
        Some(live) => live.look_at(ply.max(0) as usize),
        None => controller.session.view(ply.max(0) as usize),
    }));
    play.on_flip(handle.callback(|controller, now| {
        controller.drop_input();
        controller.notices.clear_remark();
        match controller.live_mut() {
            Some(live) => live.bottom = !live.bottom,
            None => controller.session.flip(now),
        }
    }));
    play.on_resign(handle.callback(|controller, now| {
        controller.drop_input();
        controller.notices.clear_remark();
        match controller.live() {
            Some(_) => controller.act_online(|_, game| Some(Request::Resign { game })),
            None => controller.session.resign(now),
        }
    }));
    bind_buttons(&play, handle);
}

fn bind_buttons(play: &ui::Play, handle: &Handle) {
    // Each of these changes the board under a move that the player may have begun.
    let action = |act: fn(&mut Session, Instant)| {
        handle.callback(move |controller, now| {
            controller.drop_input();
            controller.notices.clear_remark();
            act(&mut controller.session, now);
        })
    };
    play.on_undo(action(Session::undo));
    play.on_redo(action(Session::redo));
    play.on_hint(action(Session::ask_for_hint));
    play.on_accept_draw(action(Session::agree_draw));
    play.on_rematch(action(Session::rematch));
    play.on_toggle_pause(action(Session::toggle_pause));
    play.on_next_pace(action(|session, now| {
        session.change_settings(now, |settings| {
            settings.watch_pace = match settings.watch_pace {
                Pace::Slow => Pace::Normal,
                Pace::Normal => Pace::Fast,
                Pace::Fast => Pace::Slow,
            }
        });
    }));
    play.on_seek_draw(handle.callback(Controller::seek_draw));
    play.on_explain_save_failure(handle.callback(|controller, _| {
        let cause = controller.session.save_state().failure.clone().unwrap_or_default();
        let folder = controller.session.store().root().to_string_lossy();
        controller.notices.tell(ui::NoticeKind::CannotSave, &folder, &cause);
    }));
    let shared = handle.clone();
    play.on_set_level(move |side, number| {
        if let Ok(level) = Level::new(number as u8) {
            shared.update(|controller, now| controller.session.set_machine(side.into(), Machine::BuiltIn(level), now));
        }
    });
    let shared = handle.clone();
    play.on_set_engine(move |side, index| {
        shared.update(|controller, now| {
            if let Some(program) = engines::at(index, &controller.session.settings().engines) {
                controller.session.set_machine(side.into(), Machine::Other(program), now);
            }
        });
    });
}

impl Controller {
    fn seek_draw(&mut self, now: Instant) {
        self.drop_input();
        if self.session.can_claim_draw() {
            self.session.claim_draw(now);
        } else if self.session.game().setup().mode() == Mode::Computer {
            self.session.offer_draw_to_computer(now);
        } else if let Some(window) = self.window.upgrade() {
            window.global::<ui::Navigation>().set_dialog(ui::DialogKind::DrawOffer);
        }
    }
}

//! The game screen's callbacks.

use std::time::Instant;

use slint::ComponentHandle;

use super::controller::{Controller, Handle};
use super::ui::{self, PointerPhase};
use super::{board_view, convert, engines};
use crate::engine::Level;
use crate::game::{Machine, Mode};
use crate::play::Session;
use crate::store::Pace;

pub fn bind(window: &ui::AppWindow, handle: &Handle) {
    window.on_woken(handle.callback(|_, _| {}));
    window.global::<ui::Navigation>().on_moved(handle.callback(|controller, _| {
        controller.drop_input();
        controller.board.stop_sliding();
        controller.window.upgrade().inspect(|window| window.invoke_take_focus());
    }));
    let play = window.global::<ui::Play>();
    bind_board(&play, handle);
    bind_buttons(&play, handle);
    bind_keys(&play, handle);
}

fn bind_board(play: &ui::Play, handle: &Handle) {
    let shared = handle.clone();
    play.on_pointer(move |step| {
        if step.phase != PointerPhase::Move || !shared.quietly(|controller| controller.carry(&step)) {
            shared.update(|controller, now| controller.pointer(&step, now));
        }
    });
    let shared = handle.clone();
    play.on_tap(move |column, row| {
        for phase in [PointerPhase::Down, PointerPhase::Up] {
            let step =
                ui::PointerStep { phase, x: column as f32 + 0.5, y: row as f32 + 0.5, square_size: 1.0, finger: 0 };
            shared.update(|controller, now| controller.pointer(&step, now));
        }
    });
    play.on_promote(handle.callback_with(|controller, role, now| {
        controller.gesture.promote(convert::role(role), &mut controller.session, now);
    }));
    play.on_cancel_gesture(handle.callback(|controller, _| controller.gesture.let_go()));
    play.on_view(handle.callback_with(|controller, ply: i32, _| controller.session.view(ply.max(0) as usize)));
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
    play.on_flip(action(Session::flip));
    play.on_resign(action(Session::resign));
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

fn bind_keys(play: &ui::Play, handle: &Handle) {
    play.on_type(handle.callback_with(|controller, key: slint::SharedString, _| controller.type_key(&key)));
    play.on_erase(handle.callback(|controller, _| controller.typed.truncate(controller.typed.len().saturating_sub(1))));
    play.on_submit(handle.callback(Controller::submit_typed));
    play.on_escape(handle.callback(|controller, _| {
        controller.drop_input();
        controller.session.cancel_premove();
    }));
}

impl Controller {
    /// Moves a piece that is already in hand, which changes nothing else. False if none is.
    fn carry(&mut self, step: &ui::PointerStep) -> bool {
        let Some(window) = self.window.upgrade().filter(|_| self.gesture.lifted().is_some()) else { return false };
        self.gesture.moved(board_view::pointer(step, &self.session), &self.session);
        board_view::show_lift(&window, &self.session, &self.gesture);
        true
    }

    fn pointer(&mut self, step: &ui::PointerStep, now: Instant) {
        let at = board_view::pointer(step, &self.session);
        match step.phase {
            PointerPhase::Down => {
                self.typed.clear();
                self.gesture.down(at, &mut self.session, now);
            }
            PointerPhase::Move => self.gesture.moved(at, &self.session),
            PointerPhase::Up => self.gesture.up(at, &mut self.session, now),
            PointerPhase::Cancel if self.gesture.is_interrupted() => {}
            PointerPhase::Cancel => self.gesture.let_go(),
        }
    }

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

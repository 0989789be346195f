//! What a board can stand for: the game in play, an analysis, a puzzle, or a position being set up.

use std::time::Instant;

use slint::ComponentHandle;

use super::board_view::{self, Facing};
use super::controller::{Controller, Handle};
use super::convert;
use super::gesture::Gesture;
use super::ui::{self, PointerPhase, Screen};
use crate::game::Seating;
use crate::play::{Attempt, Intent, Session};
use crate::rules::{Bitboard, Board, Move, Position, Setup, Square};
use crate::study::Threats;

/// What the board shows, apart from the gesture under way.
#[derive(Clone, Copy)]
pub struct Scene {
    pub board: Board,
    pub facing: Facing,
    pub castling_rooks: Bitboard,
    pub checked: Option<Square>,
    pub last_move: Option<Move>,
    pub last_move_mark: ui::Highlight,
    /// The piece that a hint points to.
    pub hinted: Option<Square>,
    pub premove: Option<Intent>,
    /// The mark on the squares that a selected piece can go to.
    pub dot: ui::Dot,
    pub arrow: Option<Move>,
    pub threats: Threats,
}

impl Scene {
    pub fn bare(board: Board, facing: Facing) -> Scene {
        let (castling_rooks, checked, last_move, hinted, premove, arrow, threats) = Default::default();
        let (last_move_mark, dot) = (ui::Highlight::LastMove, ui::Dot::None);
        Scene {
            board,
            facing,
            castling_rooks,
            checked,
            last_move,
            last_move_mark,
            hinted,
            premove,
            dot,
            arrow,
            threats,
        }
    }

    pub fn of(position: &Position, facing: Facing) -> Scene {
        Scene {
            castling_rooks: Setup::of(position).castling_rooks,
            checked: position.is_check().then(|| position.king(position.side_to_move())),
            dot: ui::Dot::Move,
            ..Scene::bare(*position.board(), facing)
        }
    }
}

pub trait Table {
    fn scene(&self) -> Scene;

    fn can_pick_up(&self, square: Square) -> bool;

    /// The squares the piece on `from` may be taken to.
    fn targets(&self, from: Square) -> Bitboard;

    fn attempt(&mut self, intent: Intent, now: Instant) -> Attempt;

    /// A pointer has come down. False if that is all it does.
    fn press(&mut self, _now: Instant) -> bool {
        true
    }

    /// It has come down where there is nothing to do.
    fn press_idly(&mut self) {}

    fn drop_off_board(&mut self, _from: Square) {}
}

/// The move that `intent` makes, or what else comes of it. `targets` are those of its piece.
pub fn resolve(intent: Intent, position: &Position, targets: Bitboard, auto_queen: bool) -> Result<Move, Attempt> {
    if !targets.contains(intent.to) {
        return Err(Attempt::Refused);
    }
    intent.completed(position, auto_queen).ok_or(Attempt::NeedsPromotion)?.resolve(position).ok_or(Attempt::Refused)
}

impl Table for Session {
    fn scene(&self) -> Scene {
        let (game, ply) = (self.game(), self.viewed_ply());
        let facing = Facing { bottom: game.bottom(), face_to_face: game.setup().seating == Seating::FaceToFace };
        Scene {
            last_move: game.history().moves()[..ply].last().copied(),
            premove: self.premove(),
            dot: if self.is_persons_turn() { ui::Dot::Move } else { ui::Dot::Premove },
            arrow: self.hint(),
            ..Scene::of(&game.history().positions()[ply], facing)
        }
    }

    fn can_pick_up(&self, square: Square) -> bool {
        Session::can_pick_up(self, square)
    }

    fn targets(&self, from: Square) -> Bitboard {
        Session::targets(self, from)
    }

    fn attempt(&mut self, intent: Intent, now: Instant) -> Attempt {
        Session::attempt(self, intent, now)
    }

    fn press(&mut self, now: Instant) -> bool {
        let was_at_present = !self.is_viewing_past();
        self.touch(now);
        was_at_present
    }

    fn press_idly(&mut self) {
        self.cancel_premove();
    }
}

pub fn bind(window: &ui::AppWindow, handle: &Handle) {
    let (table, shared) = (window.global::<ui::Table>(), handle.clone());
    table.on_pointer(move |step| {
        if step.phase != PointerPhase::Move || !shared.quietly(|controller| controller.carry(&step)) {
            shared.update(|controller, now| controller.pointer(&step, now));
        }
    });
    let shared = handle.clone();
    table.on_tap(move |column, row| {
        for phase in [PointerPhase::Down, PointerPhase::Up] {
            let step =
                ui::PointerStep { phase, x: column as f32 + 0.5, y: row as f32 + 0.5, square_size: 1.0, finger: 0 };
            shared.update(|controller, now| controller.pointer(&step, now));
        }
    });
    table.on_promote(handle.callback_with(|controller, role, now| {
        let (gesture, table) = controller.hands();
        gesture.promote(convert::role(role), table, now);
    }));
    table.on_cancel_gesture(handle.callback(|controller, _| controller.let_go()));
    table.on_type(handle.callback_with(|controller, key: slint::SharedString, _| controller.type_key(&key)));
    table
        .on_erase(handle.callback(|controller, _| controller.typed.truncate(controller.typed.len().saturating_sub(1))));
    table.on_submit(handle.callback(Controller::submit_typed));
    table.on_escape(handle.callback(|controller, _| {
        controller.drop_input();
        controller.hands().1.press_idly();
    }));
}

impl Controller {
    /// The gesture, and what it acts on.
    pub fn hands(&mut self) -> (&mut Gesture, &mut dyn Table) {
        let table: &mut dyn Table = match (self.screen, self.online.client.live_mut()) {
            (Screen::Analysis, _) => &mut self.analysis,
            (Screen::Editor, _) => &mut self.editor,
            (Screen::Puzzles, _) => &mut self.puzzles,
            (Screen::OnlineGame, Some(live)) => live,
            _ => &mut self.session,
        };
        (&mut self.gesture, table)
    }

    pub fn let_go(&mut self) {
        self.gesture.let_go();
        self.editor.let_go();
    }

    pub fn show_table(&mut self, window: &ui::AppWindow) {
        let (gesture, table) = self.hands();
        gesture.revalidate(table);
        let (scene, targets) = (table.scene(), gesture.selected().map(|from| table.targets(from)).unwrap_or_default());
        self.board.show(window, &scene, targets, &mut self.gesture, self.session.settings());
        self.show_lift(window, &scene);
        window.global::<ui::Table>().set_typed(self.typed.as_str().into());
    }

    fn show_lift(&self, window: &ui::AppWindow, scene: &Scene) {
        let from_board = self.gesture.lifted().and_then(|(from, at)| Some((scene.board.piece_at(from)?, at)));
        board_view::show_lift(window, from_board.or(self.editor.carried()), scene.facing, self.session.settings());
    }

    /// Moves a piece that is already in hand, which changes nothing else. False if none is.
    fn carry(&mut self, step: &ui::PointerStep) -> bool {
        let Some(window) = self.window.upgrade().filter(|_| self.gesture.lifted().is_some()) else { return false };
        let (gesture, table) = self.hands();
        let scene = table.scene();
        gesture.moved(scene.facing.pointer(step), table);
        self.show_lift(&window, &scene);
        true
    }

    fn pointer(&mut self, step: &ui::PointerStep, now: Instant) {
        let at = self.hands().1.scene().facing.pointer(step);
        if self.screen == Screen::Editor && self.editor.stamp(step.phase, at, &self.gesture) {
            return self.gesture.reset();
        }
        if step.phase == PointerPhase::Down {
            self.typed.clear();
        }
        let (gesture, table) = self.hands();
        match step.phase {
            PointerPhase::Down => gesture.down(at, table, now),
            PointerPhase::Move => gesture.moved(at, table),
            PointerPhase::Up => gesture.up(at, table, now),
            PointerPhase::Cancel if gesture.is_interrupted() => {}
            PointerPhase::Cancel => gesture.let_go(),
        }
    }
}

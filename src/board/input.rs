//! The move that the player has begun by hand, and their way about a large board.

use std::time::Instant;

use super::gesture::Gesture;
use super::model::{BoardModel, BoardState};
use super::pointer::Pointer;
use super::scene::{BoardEvent, BoardEventKind, BoardScene, PointerPhase, PointerStep};
use super::view::{BoardView, MOST_CELLS, Options};
use super::viewport::Viewport;
use crate::study::marks::Mark;

/// In logical pixels. A smaller square cannot be hit with certainty, so a tap there zooms in.
const LEAST_SQUARE_FOR_FINGER: f32 = 22.0;
const LEAST_SQUARE_FOR_MOUSE: f32 = 13.0;
/// A tap zooms until the squares are about this many times as large as the least.
const ZOOM_ON_TAP: f32 = 1.3;
const PAN_THRESHOLD: f32 = 8.0;
/// The most squares by which a piece that is dragged to the edge pushes the view, at each step.
const PUSH: f32 = 0.6;

/// A press on a large board that picks nothing up. It pans if it moves, and is a tap if it does not.
#[derive(Clone, Copy)]
struct Pan {
    start: PointerStep,
    from: Viewport,
    has_moved: bool,
}

#[derive(Default)]
pub struct BoardInput {
    pub(crate) gesture: Gesture,
    /// They are drawn over the model's.
    pub(crate) marks: Vec<Mark>,
    view: BoardView,
    pan: Option<Pan>,
    /// The model has yet to hear that the gesture was called off.
    has_let_go: bool,
}

fn least_square(step: PointerStep) -> f32 {
    if step.finger == 0 { LEAST_SQUARE_FOR_MOUSE } else { LEAST_SQUARE_FOR_FINGER }
}

impl BoardInput {
    pub fn scene(&self) -> &BoardScene {
        &self.view.scene
    }

    /// Drops whatever move the player had begun.
    pub fn reset(&mut self) {
        self.gesture.reset();
        (self.pan, self.has_let_go) = (None, true);
    }

    /// As [`BoardInput::reset`], for a position that has nothing to do with the last: no piece slides to it.
    pub fn start_afresh(&mut self) {
        self.reset();
        self.view.stop_sliding();
    }

    /// Puts back a piece that is in hand. A selection made earlier stays.
    pub fn let_go(&mut self) {
        self.gesture.let_go();
        (self.pan, self.has_let_go) = (None, true);
    }

    pub fn locate(&self, step: PointerStep) -> Pointer {
        Pointer::new(step, self.view.viewport, self.view.facing)
    }

    /// False for a turn of the wheel that it has no use for.
    pub fn handle(
        &mut self,
        BoardEvent { kind, step, role, pen }: BoardEvent,
        model: &mut dyn BoardModel,
        now: Instant,
    ) -> bool {
        match kind {
            BoardEventKind::Pointer if self.look_around(step, model, now) => {}
            BoardEventKind::Pointer => self.point(step, model, now),
            BoardEventKind::Tap => self.tap(step, model, now),
            BoardEventKind::Promote => self.gesture.promote(role.chess(), model, now),
            BoardEventKind::Draw => {
                pen.of_marks().into_iter().for_each(|pen| model.draw(step.phase, self.locate(step), pen))
            }
            BoardEventKind::Release => self.let_go(),
            BoardEventKind::Look => self.look_at(step),
            BoardEventKind::WheelUp | BoardEventKind::WheelDown => {
                self.zoom_at(kind == BoardEventKind::WheelUp, (step.x, step.y));
                return self.view.viewport.can_zoom();
            }
        }
        true
    }

    fn zoom_at(&mut self, inwards: bool, point: (f32, f32)) {
        let viewport = self.view.viewport;
        self.view.viewport = viewport.next_span(inwards).map_or(viewport, |span| viewport.zoomed(span, point));
    }

    /// Brings the keyboard's square into view, near enough for every square to have a cell.
    fn look_at(&mut self, step: PointerStep) {
        let (at, viewport) = (self.locate(step), &mut self.view.viewport);
        let (place, before) = ((at.x as i32, at.y as i32), viewport.span);
        while viewport.squares() > MOST_CELLS
            && let Some(span) = viewport.next_span(true)
        {
            viewport.span = span;
        }
        if viewport.span != before || !viewport.shows(place) {
            *viewport = viewport.centred_on(place);
        }
    }

    fn tap(&mut self, step: PointerStep, model: &mut dyn BoardModel, now: Instant) {
        for phase in [PointerPhase::Down, PointerPhase::Up] {
            self.point(PointerStep { phase, ..step }, model, now);
        }
    }

    fn point(&mut self, step: PointerStep, model: &mut dyn BoardModel, now: Instant) {
        let at = self.locate(step);
        if model.intercept(step.phase, at, self.gesture.has_left_its_square()) {
            return self.gesture.reset();
        }
        match step.phase {
            PointerPhase::Down => self.gesture.down(at, model, now),
            PointerPhase::Move => self.gesture.moved(at, model),
            PointerPhase::Up => self.gesture.up(at, model, now),
            PointerPhase::Cancel if self.gesture.is_interrupted() => {}
            PointerPhase::Cancel => self.gesture.let_go(),
        }
    }

    /// Pans or zooms a large board, and says whether that has used the step up.
    fn look_around(&mut self, step: PointerStep, model: &mut dyn BoardModel, now: Instant) -> bool {
        let viewport = self.view.viewport;
        let is_too_small = viewport.next_span(true).is_some() && step.square_size < least_square(step);
        match (step.phase, self.pan.take()) {
            (PointerPhase::Down, _) => {
                let is_on_piece = self.locate(step).square.is_some_and(|square| model.can_pick_up(square));
                let pans = is_too_small || viewport.is_zoomed() && !is_on_piece;
                self.pan = pans.then_some(Pan { start: step, from: viewport, has_moved: false });
                return pans;
            }
            (PointerPhase::Move, None) => self.view.viewport = self.pushed(step),
            (PointerPhase::Move, Some(Pan { start, from, has_moved })) => {
                let (across, down) = (step.x - start.x, step.y - start.y);
                let has_moved = has_moved || across.hypot(down) * step.square_size >= PAN_THRESHOLD;
                if has_moved && step.finger == start.finger {
                    self.view.viewport = from.moved_to(from.left - across, from.top - down);
                }
                self.pan = Some(Pan { start, from, has_moved });
                return true;
            }
            (PointerPhase::Up, Some(Pan { start, has_moved: false, .. })) if start.finger == step.finger => {
                if is_too_small {
                    self.zoom_in_on(start)
                } else {
                    self.tap(start, model, now)
                }
                return true;
            }
            (_, pan) => return pan.is_some(),
        }
        false
    }

    fn zoom_in_on(&mut self, step: PointerStep) {
        let (at, room) = (self.locate(step), step.square_size * f32::from(self.view.viewport.span));
        let viewport = &mut self.view.viewport;
        while room / f32::from(viewport.span) < ZOOM_ON_TAP * least_square(step)
            && let Some(span) = viewport.next_span(true)
        {
            viewport.span = span;
        }
        *viewport = viewport.centred_on((at.x as i32, at.y as i32));
    }

    /// A piece that is dragged past the edge of the view takes the view along.
    fn pushed(&self, step: PointerStep) -> Viewport {
        let (viewport, (width, height)) = (self.view.viewport, self.view.viewport.extent());
        let beyond = |at: f32, length: f32| ((at - at.clamp(0.5, length - 0.5)) * PUSH).clamp(-PUSH, PUSH);
        match self.gesture.lifted() {
            Some(_) => viewport.moved_to(viewport.left + beyond(step.x, width), viewport.top + beyond(step.y, height)),
            None => viewport,
        }
    }

    pub fn show(&mut self, model: &mut dyn BoardModel, options: Options) {
        if std::mem::take(&mut self.has_let_go) {
            model.let_go();
        }
        self.gesture.revalidate(model);
        let (mut state, targets) = (model.board_state(), self.gesture.selected().map(|from| model.targets(from)));
        state.marks.extend(&self.marks);
        self.view.show(&state, &targets.unwrap_or_default(), &mut self.gesture, options);
        self.show_lift(&state, model, options);
    }

    fn show_lift(&self, state: &BoardState, model: &dyn BoardModel, options: Options) {
        let from_board = self.gesture.lifted().and_then(|(from, at)| Some((state.pieces.piece_at(from)?, at)));
        self.view.show_lift(from_board.or(model.carried()), options);
    }
}

#[cfg(feature = "gui")]
impl BoardInput {
    /// Moves a piece that is already in hand, which changes nothing else. False if this event is not one of those.
    pub fn carry(
        &mut self,
        BoardEvent { kind, step, .. }: BoardEvent,
        model: &dyn BoardModel,
        options: Options,
    ) -> bool {
        let is_carrying = (kind, step.phase) == (BoardEventKind::Pointer, PointerPhase::Move)
            && self.gesture.lifted().is_some()
            && self.pushed(step) == self.view.viewport;
        if is_carrying {
            self.gesture.moved(self.locate(step), model);
            self.show_lift(&model.board_state(), model, options);
        }
        is_carrying
    }

    /// Whether it can zoom in, and out. `None` for a board that is always shown whole.
    pub fn zooms(&self) -> Option<[bool; 2]> {
        let viewport = self.view.viewport;
        viewport.can_zoom().then(|| [true, false].map(|inwards| viewport.next_span(inwards).is_some()))
    }

    /// One step, keeping the selected piece in view.
    pub fn zoom(&mut self, inwards: bool) {
        let (width, height) = self.view.viewport.extent();
        self.zoom_at(inwards, (width / 2.0, height / 2.0));
        let selected = self.gesture.selected().map(|square| self.view.facing.place(self.view.viewport.size, square));
        if let Some(place) = selected.filter(|&place| !self.view.viewport.shows(place)) {
            self.view.viewport = self.view.viewport.centred_on(place);
        }
    }
}

//! The one board that takes input, on whichever screen is showing it: the board component, and typed moves.

pub mod markup;

use std::ops::{Deref, DerefMut};
use std::time::{Duration, Instant};

use slint::ComponentHandle;

use crate::app::speech::Utterance;
use crate::app::ui::{self, Remark};
use crate::board::scene::{BoardEvent, BoardEventKind, PointerPhase};
use crate::board::{self, BoardInput, Options};
pub(crate) use crate::board::{BoardModel, BoardState, Facing, Placement, Pointer, Way};
use crate::language::Letters;
use crate::play::refusal::{self, Refusal};
use crate::play::{self, Attempt, Intent};
use crate::rules::{self, Color, Role};
use crate::store::Settings;
use crate::study::marks::{Mark, Pen};
use crate::variants::{MoveError, Position, Square};

/// Enough for a capture of six, with every square given.
const LONGEST_MOVE: usize = 20;
const EXPLANATION_TIME: Duration = Duration::from_secs(4);

pub struct AppBoard {
    input: BoardInput,
    typed: String,
    explanation: Option<Explanation>,
    /// The position and the hint that were last shown, and what has not yet been announced.
    shown: Option<Position>,
    hint: Option<Utterance>,
    news: Vec<Utterance>,
}

/// Why the last move that was tried is not allowed.
struct Explanation {
    refusal: Refusal,
    /// Where the words go, from 0 at the top of the board to 1 at its foot. That is clear of the squares concerned.
    height: f32,
    until: Instant,
}

impl Deref for AppBoard {
    type Target = BoardInput;

    fn deref(&self) -> &BoardInput {
        &self.input
    }
}

impl DerefMut for AppBoard {
    fn deref_mut(&mut self) -> &mut BoardInput {
        &mut self.input
    }
}

pub fn options(settings: &Settings) -> Options {
    let &Settings { coordinates, square_numbers, legal_move_dots, enlarge_dragged_piece, animation, .. } = settings;
    Options { coordinates, square_numbers, legal_move_dots, enlarge_dragged_piece, animation }
}

pub fn thumbnail(pieces: &Placement, bottom: Color) -> ui::BoardScene {
    markup::scene_to_markup(board::picture(pieces, bottom, &[], 100))
}

/// A thumbnail that is cheap enough to have dozens on a page.
pub fn diagram(pieces: &Placement, bottom: Color, marks: &[Mark]) -> ui::BoardScene {
    markup::scene_to_markup(board::picture(pieces, bottom, marks, 0))
}

/// From the mover's side, with their move in red and the better one in green.
pub fn slip_diagram(position: &rules::Position, [played, better]: [rules::Move; 2]) -> ui::BoardScene {
    let marks = [Mark::arrow(Pen::Red, played), Mark::arrow(Pen::Green, better)];
    diagram(&Placement::of(&(*position).into()), position.side_to_move(), &marks)
}

/// For the screens that have only chess.
pub fn chess_targets(position: &rules::Position, from: Square) -> Vec<Square> {
    play::legal_targets(&Position::from(*position), from)
}

/// The move of chess that `intent` makes, or what else comes of it. `targets` are those of its piece.
pub fn resolve(
    intent: Intent,
    position: &rules::Position,
    targets: &[Square],
    auto_queen: bool,
) -> Result<rules::Move, Attempt> {
    if !targets.contains(&intent.to) {
        return Err(Attempt::Refused);
    }
    let position = Position::from(*position);
    let mv = intent.completed(&position, auto_queen).ok_or(Attempt::NeedsPromotion)?.resolve(&position);
    mv.and_then(|mv| mv.chess()).ok_or(Attempt::Refused)
}

impl Explanation {
    fn of(Intent { from, to, .. }: Intent, state: &BoardState, now: Instant) -> Option<Explanation> {
        let (refusal, size) = (refusal::explain(state.position.as_ref()?, from, to)?, state.pieces.size());
        let concerned = refusal.culprit.into_iter().flat_map(<[Square; 2]>::from).chain([from, to]);
        let heights: Vec<f32> = concerned
            .map(|it| {
                1.0 - (f32::from(size.relative_rank(state.facing.bottom, it.rank)) + 0.5) / f32::from(size.ranks())
            })
            .collect();
        let is_clear = |height: &f32| heights.iter().all(|other| (other - height).abs() > 0.17);
        let height = [0.5, 0.37, 0.63, 0.25, 0.75, 0.12, 0.88].into_iter().find(is_clear).unwrap_or(0.5);
        Some(Explanation { refusal, height, until: now + EXPLANATION_TIME })
    }
}

impl AppBoard {
    pub fn new(window: &ui::AppWindow) -> AppBoard {
        let input = BoardInput::default();
        window.global::<ui::BoardInput>().set_scene(markup::scene_to_markup(input.scene().clone()));
        AppBoard { input, typed: String::new(), explanation: None, shown: None, hint: None, news: Vec::new() }
    }

    /// Drops whatever move the player had begun, by hand or by keyboard.
    pub fn reset(&mut self) {
        self.forget_attempt();
        self.input.reset();
    }

    /// As [`AppBoard::reset`], for a position that has nothing to do with the last: no piece slides to it.
    pub fn start_afresh(&mut self) {
        self.forget_attempt();
        self.shown = None;
        self.input.start_afresh();
    }

    fn forget_attempt(&mut self) {
        self.typed.clear();
        self.explanation = None;
    }

    pub fn deselect(&mut self) {
        self.input.gesture.reset();
    }

    /// Whether there is a typed move or an open promotion picker, which Back and Enter are about.
    pub fn is_unfinished(&self) -> bool {
        !self.typed.is_empty() || self.input.gesture.promoting().is_some()
    }

    /// False for a turn of the wheel that the board has no use for.
    pub fn handle(&mut self, event: BoardEvent, model: &mut dyn BoardModel, now: Instant) -> bool {
        if matches!(event.kind, BoardEventKind::Pointer | BoardEventKind::Tap) && event.step.phase == PointerPhase::Down
        {
            self.forget_attempt();
        }
        self.input.gesture.refused = None;
        let is_used = self.input.handle(event, model, now);
        if let Some((intent, is_tap)) = self.input.gesture.refused.filter(|_| !model.is_waiting()) {
            self.explanation = Explanation::of(intent, &model.board_state(), now);
            self.explanation.take_if(|it| is_tap && it.refusal.reason.is_about_shape());
        }
        is_used
    }

    /// When the explanation of a refused move goes.
    pub fn deadline(&self) -> Option<Instant> {
        self.explanation.as_ref().map(|it| it.until)
    }

    /// Says whether the key was one that a move can hold.
    pub fn type_key(&mut self, key: &str, model: &dyn BoardModel) -> bool {
        let is_text = !key.is_empty()
            && key.chars().all(|c| c.is_ascii_graphic() || c.is_alphabetic() || ('♔'..='♘').contains(&c));
        if is_text && self.typed.len() + key.len() <= LONGEST_MOVE && model.takes_typing() {
            self.typed += key;
        }
        is_text
    }

    pub fn erase(&mut self) {
        self.typed.pop();
    }

    /// With nothing typed, Enter stands for a tap on the board, or picks the queen in the picker. The error has what
    /// to say about the text.
    pub fn submit(
        &mut self,
        model: &mut dyn BoardModel,
        letters: &Letters,
        now: Instant,
    ) -> Result<(), (Remark, String)> {
        self.explanation = None;
        let (text, gesture) = (std::mem::take(&mut self.typed), &mut self.input.gesture);
        model.press(now);
        if gesture.promoting().is_some() {
            gesture.promote(
                letters.read(&text.to_uppercase()).chars().next().map_or(Some(Role::Queen), Role::from_letter),
                model,
                now,
            );
        } else if !text.is_empty() {
            let remark = |error| match error {
                MoveError::Chess(rules::MoveError::Unreadable(_)) => Remark::UnreadableMove,
                MoveError::Chess(rules::MoveError::Ambiguous(_)) => Remark::AmbiguousMove,
                MoveError::Unreadable(_) => Remark::UnreadableDraughtsMove,
                MoveError::Ambiguous(_) => Remark::AmbiguousCapture,
                MoveError::MustCapture { .. } => Remark::MustCapture,
                _ if model.is_waiting() => Remark::NotYourTurn,
                _ => Remark::IllegalMove,
            };
            let intent = model.read_typed(&letters.read(&text)).map_err(|error| (remark(error), text))?;
            gesture.attempt(intent, model, now);
        }
        Ok(())
    }

    pub fn take_news(&mut self) -> Vec<Utterance> {
        std::mem::take(&mut self.news)
    }

    fn follow(&mut self, state: BoardState) {
        let hint = Utterance::of_hint(&state);
        let before = std::mem::replace(&mut self.shown, state.position);
        if let Some((before, now)) = before.zip(self.shown.as_ref()).filter(|(before, now)| before != *now) {
            self.news.extend(Utterance::of_change(&before, now));
        }
        if std::mem::replace(&mut self.hint, hint.clone()) != hint {
            self.news.extend(hint);
        }
    }

    pub fn show(&mut self, model: &mut dyn BoardModel, window: &ui::AppWindow, settings: &Settings, now: Instant) {
        self.explanation.take_if(|it| it.until <= now || !settings.explain_refusals);
        let culprit = self.explanation.as_ref().and_then(|it| it.refusal.culprit);
        let mark = |(from, to): (Square, Square)| Some(Mark { pen: Pen::Red, from: from.chess()?, to: to.chess()? });
        self.input.marks = culprit.and_then(mark).into_iter().collect();
        let reduces_motion = window.global::<ui::Device>().get_reduces_motion();
        self.input.show(model, Options { animation: settings.animation && !reduces_motion, ..options(settings) });
        self.follow(model.board_state());
        let (shown, zooms) = (window.global::<ui::BoardInput>(), self.input.zooms());
        shown.set_is_refused(self.explanation.is_some());
        if let Some(explanation) = &self.explanation {
            shown.set_refusal(explanation.refusal.reason.into());
            shown.set_refusal_height(explanation.height);
        }
        shown.set_scene(ui::BoardScene {
            frame: markup::frame_to_markup(self.input.scene().frame),
            ..shown.get_scene()
        });
        shown.set_can_zoom_in(zooms.is_some_and(|[inwards, _]| inwards));
        shown.set_can_zoom_out(zooms.is_some_and(|[_, outwards]| outwards));
        shown.set_typed(self.typed.as_str().into());
    }
}

//! The position editor's screen.

mod board_dialog;

use std::rc::Rc;
use std::time::Instant;

use slint::{ComponentHandle, SharedString, ToSharedString, VecModel};

use super::game_view;
use crate::app::board::{BoardModel, BoardState, Facing, Placement, Pointer, markup};
use crate::app::convert;
use crate::app::shell::{Context, Handle, Message, Screen, Start, Subject, command};
use crate::app::ui::{self, Action, DialogKind, NoticeKind, Route};
use crate::board::scene::PointerPhase;
use crate::board::scene::sync;
use crate::game::Name;
use crate::play::{Attempt, Intent};
use crate::rules::{CastlingSide, Color, Piece};
use crate::store::SavedSetup;
use crate::study::Editor;
use crate::text::capitalised;
use crate::variants::{self, MoveError, Rules, Square};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Hand,
    Piece(Piece),
    Eraser,
}

/// A pointer that is down, outside the gesture that moves pieces on the board.
#[derive(Clone, Copy)]
enum Press {
    OnSquare(Pointer),
    OnPalette(Pointer),
    Carrying(Piece, Pointer),
}

/// A change of the whole board. It can be undone for as long as `after` is unchanged.
struct Replacement {
    before: Editor,
    after: Editor,
    by: Action,
}

pub struct EditorScreen {
    editor: Editor,
    /// As it was opened. Anything else is the player's work, and is kept for their return.
    opened: Editor,
    replaced: Option<Replacement>,
    /// The saved set-up that this one began as, or was last saved as. It is the only one that saving can replace.
    saved_as: Option<Name>,
    bottom: Color,
    tool: Tool,
    press: Option<Press>,
    rights: Rc<VecModel<ui::CastlingRight>>,
    squares: Rc<VecModel<SharedString>>,
}

impl BoardModel for EditorScreen {
    fn board_state(&self) -> BoardState {
        let pieces = Placement::from_fn(self.editor.size(), |square| self.editor.piece_at(square).map(Into::into));
        BoardState::bare(pieces, Facing::of(self.bottom))
    }

    fn can_pick_up(&self, square: Square) -> bool {
        self.editor.piece_at(square).is_some()
    }

    fn targets(&self, _: Square) -> Vec<Square> {
        self.editor.size().squares().collect()
    }

    fn attempt(&mut self, intent: Intent, _: Instant) -> Attempt {
        self.editor.shift(intent.from, intent.to);
        Attempt::Played
    }

    fn drop_off_board(&mut self, from: Square) {
        self.editor.set(from, None);
    }

    fn takes_typing(&self) -> bool {
        false
    }

    fn read_typed(&self, text: &str) -> Result<Intent, MoveError> {
        Err(MoveError::Unreadable(text.into()))
    }

    fn carried(&self) -> Option<(variants::Piece, Pointer)> {
        if let Some(Press::Carrying(piece, at)) = self.press { Some((piece.into(), at)) } else { None }
    }

    fn let_go(&mut self) {
        self.press = None;
    }

    /// Uses the tool if this step ends a tap on a square.
    fn intercept(&mut self, phase: PointerPhase, at: Pointer, is_dragging: bool) -> bool {
        let pressed = match phase {
            PointerPhase::Down => self.press.replace(Press::OnSquare(at)).and(None),
            PointerPhase::Move => None,
            PointerPhase::Up => self.press.take(),
            PointerPhase::Cancel => self.press.take().and(None),
        };
        let (Some(Press::OnSquare(start)), Some(square)) = (pressed, at.square) else { return false };
        if start.square != at.square || start.finger != at.finger || is_dragging {
            return false;
        }
        match self.tool {
            Tool::Hand => return false,
            Tool::Piece(piece) if self.editor.piece_at(square) != Some(piece) => self.editor.set(square, Some(piece)),
            Tool::Piece(_) | Tool::Eraser => self.editor.set(square, None),
        }
        true
    }
}

impl EditorScreen {
    pub fn new(cx: &mut Context) -> EditorScreen {
        let window = &cx.window;
        let (editor, (rights, squares)) = (Editor::default().cleared(), Default::default());
        let screen = EditorScreen {
            opened: editor.clone(),
            editor,
            replaced: None,
            saved_as: None,
            bottom: Color::White,
            tool: Tool::Hand,
            press: None,
            rights,
            squares,
        };
        window.global::<ui::Editor>().set_rights(screen.rights.clone().into());
        window.global::<ui::Editor>().set_en_passant_squares(screen.squares.clone().into());
        screen
    }

    fn carry(&mut self, piece: Piece, phase: PointerPhase, at: Pointer) {
        self.press = match (phase, self.press) {
            (PointerPhase::Down, _) => Some(Press::OnPalette(at)),
            (PointerPhase::Move, Some(Press::OnPalette(start))) if !start.is_dragged_to(at) => self.press,
            (PointerPhase::Move, Some(_)) => Some(Press::Carrying(piece, at)),
            // A second finger arrives as a release with its own number.
            (PointerPhase::Up, Some(Press::Carrying(_, held))) if held.finger == at.finger => {
                at.square.inspect(|&square| self.editor.set(square, Some(piece))).and(None)
            }
            _ => None,
        };
    }

    fn replace(&mut self, editor: Editor, by: Action) {
        let before = std::mem::replace(&mut self.editor, editor);
        if before != self.editor {
            self.replaced = Some(Replacement { before, after: self.editor.clone(), by });
        }
    }

    fn open(&mut self, editor: Editor, bottom: Color) {
        let has_work = self.editor != self.opened;
        self.replace(editor, Action::EditPosition);
        self.replaced.take_if(|_| !has_work);
        (self.opened, self.bottom, self.saved_as) = (self.editor.clone(), bottom, None);
    }

    fn show_setup(&self, window: &ui::AppWindow) {
        let (shown, editor) = (window.global::<ui::Editor>(), &self.editor);
        let (tool, piece) = match self.tool {
            Tool::Hand => (ui::Tool::Hand, ui::Piece::default()),
            Tool::Piece(piece) => (ui::Tool::Piece, convert::piece(piece, false)),
            Tool::Eraser => (ui::Tool::Eraser, ui::Piece::default()),
        };
        shown.set_tool(tool);
        shown.set_piece(piece);
        shown.set_side_to_move(editor.side_to_move().into());
        shown.set_files(editor.size().files().into());
        shown.set_ranks(editor.size().ranks().into());
        shown.set_rules(
            board_dialog::RULES.into_iter().find(|it| it.1 == editor.rules()).map(|it| it.0).unwrap_or_default(),
        );
        let right = |color: Color, side| ui::CastlingRight {
            side: color.into(),
            is_short: side == CastlingSide::King,
            is_possible: editor.castling(color, side).is_some(),
            is_held: editor.castling(color, side) == Some(true),
        };
        let rights = Color::ALL.map(|color| [CastlingSide::King, CastlingSide::Queen].map(|side| right(color, side)));
        sync(&self.rights, rights.into_iter().flatten());
        sync(&self.squares, editor.en_passant_choices().iter().map(ToSharedString::to_shared_string));
        shown.set_en_passant(editor.en_passant().map(|square| square.to_shared_string()).unwrap_or_default());
        let position = editor.position();
        shown.set_fault(position.as_ref().err().map(|cause| capitalised(cause)).unwrap_or_default().into());
        let outcome = position.ok().and_then(|position| position.outcome());
        shown.set_is_over(outcome.is_some());
        shown.set_ending(outcome.map(convert::ending).unwrap_or_default());
        shown.set_winner(outcome.and_then(|it| it.winner()).map(Into::into).unwrap_or_default());
    }
}

impl Screen for EditorScreen {
    fn routes(&self) -> &'static [Route] {
        &[Route::Editor]
    }

    fn receive(&mut self, message: Message, cx: &mut Context) -> Option<Message> {
        let asks_for_board = matches!(message, Message::OpenEditor { any_board: true });
        match message {
            Message::Edit(editor, bottom) => self.open(editor, bottom),
            Message::OpenEditor { .. } if self.editor != self.opened => {}
            Message::OpenEditor { .. } => self.open(Editor::default(), Color::White),
            Message::EditSetup(SavedSetup { name, rules, fen }) => match Editor::read(rules, &fen) {
                Ok(editor) => {
                    self.open(editor, Color::White);
                    self.saved_as = Some(name);
                }
                Err(cause) => cx.notices.tell(NoticeKind::Failed, "", &cause),
            },
            other => return Some(other),
        }
        self.tool = Tool::Hand;
        cx.open(Route::Editor);
        if asks_for_board {
            self.saved_as = None;
            cx.open_dialog(DialogKind::Board);
        }
        None
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        cx.board.start_afresh();
        match (action, self.editor.position()) {
            (Action::Menu, position) => {
                let items = [Action::Flip, Action::Paste, Action::CopyFen, Action::CopyDiagram];
                let rest =
                    [command(Action::SaveSetup, position.is_ok()), command(Action::Undo, self.replaced.is_some())];
                cx.open_menu(
                    "",
                    items.map(|it| command(it, true)).into_iter().chain(rest).chain(game_view::zoom_out(cx)),
                );
            }
            (Action::Clear, _) => self.replace(self.editor.cleared(), action),
            (Action::Reset, _) => self.replace(self.editor.reset(), action),
            (Action::ChooseBoard, _) => cx.open_dialog(DialogKind::Board),
            (Action::SaveSetup | Action::Share, _) => self.ask_for_name(cx),
            (Action::SaveName, _) => self.save(cx),
            (Action::Undo, _) => self.replaced.take().into_iter().for_each(|it| self.editor = it.before),
            (Action::Flip, _) => self.bottom = !self.bottom,
            (Action::CopyFen | Action::CopyPgn, _) => cx.copy(&self.editor.fen()),
            (Action::CopyDiagram, _) => cx.copy(&self.editor.diagram()),
            (Action::Paste | Action::PasteFen, _) => {
                match cx.host.paste().and_then(|text| Editor::read(self.editor.rules(), &text)) {
                    Ok(editor) => self.replace(editor, action),
                    Err(cause) => cx.notices.tell(NoticeKind::CannotPaste, "", &cause),
                }
            }
            (Action::Play, Ok(position)) => cx.send(Message::AskForGame(Start::At(position))),
            (Action::Analyse | Action::Analysis, Ok(position)) => {
                position
                    .chess()
                    .into_iter()
                    .for_each(|&it| cx.send(Message::Analyse(Subject::Position(it, self.bottom))));
            }
            // Either would throw away what has been set up.
            (Action::Analysis | Action::EditPosition, _) => {}
            _ => return false,
        }
        true
    }

    fn tick(&mut self, _: &mut Context) {
        self.replaced.take_if(|it| it.after != self.editor);
    }

    fn show(&mut self, cx: &mut Context) {
        self.show_setup(&cx.window);
        let position = self.editor.position().ok();
        // Undo takes the place of the button that it undoes. A toast would cover the palette.
        let or_undo =
            |action| if self.replaced.as_ref().is_some_and(|it| it.by == action) { Action::Undo } else { action };
        let [menu, clear, reset] = [Action::Menu, Action::Clear, Action::Reset].map(|it| command(or_undo(it), true));
        let can_play = position.as_ref().is_some_and(|position| position.outcome().is_none());
        let fourth = if self.editor.rules() == Rules::Chess { Action::Analyse } else { Action::SaveSetup };
        cx.show_tools([menu, clear, reset, command(fourth, position.is_some()), command(Action::Play, can_play)], []);
    }

    fn board(&mut self, _: Route) -> Option<&mut dyn BoardModel> {
        Some(self)
    }
}

pub fn bind(window: &ui::AppWindow, handle: &Handle<EditorScreen>) {
    let (shown, shared) = (window.global::<ui::Editor>(), handle.clone());
    board_dialog::bind(&shown, handle);
    shown.on_take_tool(move |tool, piece| {
        let tool = if tool == ui::Tool::Eraser {
            Tool::Eraser
        } else {
            convert::piece_of(&piece).map_or(Tool::Hand, Tool::Piece)
        };
        shared.update(|screen, cx| {
            cx.board.reset();
            screen.tool = if screen.tool == tool { Tool::Hand } else { tool };
        });
    });
    let shared = handle.clone();
    shown.on_carry(move |piece, step| {
        if let Some(piece) = convert::piece_of(&piece) {
            shared.update(|screen, cx| {
                cx.board.deselect();
                let step = markup::step_from_markup(step);
                screen.carry(piece, step.phase, cx.board.locate(step));
            });
        }
    });
    shown.on_set_side(handle.callback_with(|screen, side: ui::Side, _| screen.editor.set_side_to_move(side.into())));
    shown.on_toggle_right(handle.callback_with(|screen, right: ui::CastlingRight, _| {
        let side = if right.is_short { CastlingSide::King } else { CastlingSide::Queen };
        screen.editor.set_castling(right.side.into(), side, !right.is_held);
    }));
    shown.on_set_en_passant(handle.callback_with(|screen, name: SharedString, _| {
        screen.editor.set_en_passant(Square::from_name(&name));
    }));
}

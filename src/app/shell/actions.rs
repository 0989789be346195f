//! What the shell does with Back, with an action that the screen on show has no use for, and with files that arrive.

use std::io::Cursor;

use slint::ComponentHandle;

use super::{Context, Message, Shell, Start, Subject};
use crate::app::inbox::Arrival;
use crate::app::speech;
use crate::app::ui::{self, Action, DialogKind, NoticeKind, Route};
use crate::rules::pgn::ReadError;
use crate::rules::{Color, History};
use crate::text::translatable;
use crate::transcript::Sheet;
use crate::variants::{Position, Rules, Size};

impl Shell {
    /// Drops a move that was begun, else closes a dialog, else leaves the screen.
    pub(super) fn go_back(&self, cx: &mut Context) {
        if cx.dialog != DialogKind::None {
            cx.close_dialog();
        } else if cx.board.is_unfinished() {
            self.drop_move(cx);
        } else if !self.screen(cx.route()).borrow_mut().go_back() {
            cx.notices.clear_remark();
            cx.navigate(|routes| routes.back());
        }
    }

    /// Drops the typed move, the selection and the premove.
    pub(super) fn drop_move(&self, cx: &mut Context) {
        cx.board.reset();
        self.with_board(cx, |model, _| model.press_idly());
    }

    /// Says whether anything came of it.
    pub(super) fn act(&self, action: Action, cx: &mut Context) -> bool {
        if action == Action::Restore && !cx.toasts.take_undo() {
            return false;
        }
        if let Action::ZoomIn | Action::ZoomOut = action {
            cx.board.zoom(action == Action::ZoomIn);
            return true;
        }
        if let Action::ReadPosition | Action::ReadClocks = action {
            let clocks = |cx: &Context| cx.window.global::<ui::Speech>().invoke_clocks().into();
            cx.announcer.answer = self.with_board(cx, |model, cx| match action {
                Action::ReadClocks => clocks(cx),
                _ => speech::position(&cx.window, &model.board_state()),
            });
            return cx.announcer.answer.is_some();
        }
        // Most actions change the board under a move that the player may have begun.
        cx.board.reset();
        cx.notices.clear_remark();
        act_for_shell(action, cx) || self.screen(cx.route()).borrow_mut().act(action, cx) || act_anywhere(action, cx)
    }
}

/// The actions that no screen is asked about.
fn act_for_shell(action: Action, cx: &mut Context) -> bool {
    match action {
        Action::ExplainSaveFailure => {
            let cause = cx.storage.saver.state().failure.unwrap_or_default();
            cx.notices.tell(NoticeKind::CannotSave, &cx.storage.store.root().to_string_lossy(), &cause);
        }
        Action::QuitAnyway => {
            cx.may_quit_unsaved = true;
            // It fails only if there is no loop to end.
            let _ = slint::quit_event_loop();
        }
        Action::ShowResult => cx.open_dialog(DialogKind::Result),
        _ => return false,
    }
    true
}

fn act_anywhere(action: Action, cx: &mut Context) -> bool {
    match action {
        Action::NewGame => cx.send(Message::AskForGame(Start::Usual)),
        Action::QuickGame => cx.send(Message::StartGame(Box::new(cx.settings.new_game.for_playing()), Start::Usual)),
        Action::Online => cx.open(Route::Online),
        Action::OtherGames => cx.open(Route::OtherGames),
        Action::Settings => cx.open(Route::Settings),
        Action::About => cx.open(Route::About),
        Action::Analysis => cx.send(Message::Analyse(Subject::LastAnalysis)),
        Action::Explore => cx.send(Message::Analyse(Subject::Explorer {
            line: History::new(Default::default()),
            bottom: Color::White,
            own_side: None,
        })),
        Action::MyGames => cx.open(Route::MyGames),
        Action::EditPosition => cx.send(Message::OpenEditor { any_board: false }),
        Action::ImportFile => cx.host.choose_sources(cx.inbox.clone()),
        Action::PasteFen => paste(cx),
        _ => return false,
    }
    true
}

/// On another board than 8×8 it is custom chess, and in PDN's form the smaller game of draughts that it fits.
fn read_any_position(text: &str) -> Result<Position, String> {
    let other = |rules| Position::read(rules, text).ok().filter(|it| rules.is_draughts() || it.size() != Size::CHESS);
    let others = || [Rules::Custom, Rules::Checkers, Rules::Draughts].into_iter().find_map(other);
    Position::read(Rules::Chess, text).or_else(|error| others().ok_or(error.to_string()))
}

/// A position starts a game, and PGN or PDN goes to the library.
fn paste(cx: &mut Context) {
    let text = match cx.host.paste() {
        Ok(text) => text,
        Err(cause) => return cx.notices.tell(NoticeKind::CannotPaste, "", &cause),
    };
    match read_any_position(&text) {
        Ok(position) => cx.send(Message::PlayFrom(position)),
        Err(_) if !matches!(Sheet::parse(&text), Err(ReadError::NoGames)) => cx.send(Message::import_clipboard(text)),
        Err(cause) => cx.notices.tell(NoticeKind::CannotPaste, "", &cause),
    }
}

impl Message {
    pub fn import_clipboard(pgn: String) -> Message {
        Message::ImportGames(vec![(translatable("The clipboard").into(), Box::new(Cursor::new(pgn)))])
    }
}

/// Whether a file that has arrived is one of puzzles, and not of games.
fn is_puzzle_file(name: &str, route: Route) -> bool {
    let has = |extension| name.to_lowercase().split('.').skip(1).any(|part| part == extension);
    !has("pgn")
        && !has("pdn")
        && (has("csv")
            || has("tsv")
            || (has("zip") && name.to_lowercase().contains("puzzle"))
            || (route == Route::Topics && !name.is_empty()))
}

pub(super) fn sort_arrivals(cx: &mut Context) {
    let (mut games, mut puzzles) = (Vec::new(), Vec::new());
    for arrival in cx.inbox.take() {
        match arrival {
            Arrival::Source { name, content } if is_puzzle_file(&name, cx.route()) => puzzles.push((name, content)),
            Arrival::Source { name, content } => games.push((name, content)),
            Arrival::Destination { name, content } => cx.send(Message::Export(name, content)),
            Arrival::NoVoice if cx.settings.speak_moves => {
                cx.settings.change(|settings| settings.speak_moves = false);
                cx.notices.tell(NoticeKind::CannotSpeak, "", "");
            }
            Arrival::NoVoice => {}
            Arrival::Failure(cause) => cx.notices.tell(NoticeKind::Failed, "", &cause),
        }
    }
    if !puzzles.is_empty() {
        cx.send(Message::ImportPuzzles(puzzles));
    }
    if !games.is_empty() {
        cx.send(if cx.route() == Route::Repertoire {
            Message::ImportRepertoire(games)
        } else {
            Message::ImportGames(games)
        });
    }
}

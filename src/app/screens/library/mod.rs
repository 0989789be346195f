//! The first screen of Games: the library, with its search, its imports and its exports.

mod events;

use slint::{ComponentHandle, Model, ModelRc};

use super::{game_row, game_view};
use crate::app::shell::{Context, Handle, Message, Screen, Subject, command};
use crate::app::ui::{self, Action, NoticeKind, Place, Route};
use crate::engine::Stop;
use crate::game::Name;
use crate::store::library::{GameId, LibraryWorker, Listing, Purpose, Query, Removed};
use crate::transcript::Format;
use crate::variants::Rules;

pub struct LibraryScreen {
    worker: LibraryWorker,
    /// `None` until the folder has been read.
    listing: Option<Listing>,
    /// The game that the open menu is about.
    chosen: Option<GameId>,
    /// Voids a search that has not begun.
    search: Stop,
    /// Those that are running or waiting to.
    imports: Vec<Stop>,
    /// It goes at the next tick, by which time the game screen has let go of it.
    doomed: Option<GameId>,
    /// What Undo would put back, the latest last.
    removed: Vec<Removed>,
    /// What the player was last asked for a file for.
    exporting: Option<Format>,
}

pub fn bind(window: &ui::AppWindow, handle: &Handle<LibraryScreen>) {
    let shown = window.global::<ui::Library>();
    shown.on_query_changed(handle.callback(|screen, cx| {
        screen.search.raise();
        screen.search = screen.worker.search(query(cx));
        cx.window.global::<ui::Library>().set_scroll(0.0);
    }));
    shown.on_open_game(handle.callback_with(|screen, index: i32, cx| {
        let Some(is_unfinished) = screen.choose(index as usize) else { return };
        screen.act_on_chosen(if is_unfinished { Action::ContinueGame } else { Action::Replay }, cx);
    }));
    shown.on_open_menu(handle.callback_with(|screen, index: i32, cx| screen.open_game_menu(index as usize, cx)));
    shown.on_answer_name(handle.callback_with(|_, is_own, cx| {
        let name = cx.settings.offered_name.clone();
        cx.settings.change(|settings| settings.offered_name = Name::default());
        if is_own {
            cx.settings.change(|settings| settings.add_own_name(name));
            cx.send(Message::LibraryChanged);
            cx.open(Route::MyGames);
        }
    }));
    shown.on_stop_import(handle.callback(|screen, _| screen.imports.iter().for_each(Stop::raise)));
}

fn query(cx: &Context) -> Query {
    let shown = cx.window.global::<ui::Library>();
    let text = shown.get_search();
    let (families, text) =
        (cx.language.families_named(&text), cx.language.read_date(text.trim()).unwrap_or(text.into()));
    Query { text, families, filter: shown.get_filter().into(), sort: shown.get_sort().into() }
}

fn forget_query(cx: &Context) {
    let shown = cx.window.global::<ui::Library>();
    shown.set_search("".into());
    shown.set_filter(ui::GameFilter::All);
    shown.set_sort(ui::GameSort::Newest);
    shown.set_scroll(0.0);
}

impl LibraryScreen {
    pub fn new(cx: &mut Context) -> LibraryScreen {
        let (listing, chosen, search, imports, doomed, removed, exporting) = Default::default();
        LibraryScreen {
            worker: cx.storage.library_worker(),
            listing,
            chosen,
            search,
            imports,
            doomed,
            removed,
            exporting,
        }
    }

    /// Reads the folder again, if the list is showing.
    fn list(&mut self, cx: &Context) {
        if cx.route() == Route::Library {
            self.worker.list(query(cx), cx.identity());
        }
    }

    fn set_listing(&mut self, listing: Option<Listing>, cx: &Context) {
        let (shown, games) = (cx.window.global::<ui::Library>(), listing.clone().unwrap_or_default());
        shown.set_is_listed(listing.is_some());
        shown.set_total(games.total() as i32);
        shown.set_games(ModelRc::new(game_row::Rows(games)));
        self.listing = listing;
    }

    /// Says whether that game is unfinished.
    fn choose(&mut self, index: usize) -> Option<bool> {
        let listing = self.listing.as_ref()?;
        self.chosen = listing.id(index);
        Some(listing.entry(index)?.is_unfinished())
    }

    fn open_game_menu(&mut self, index: usize, cx: &mut Context) {
        let Some(is_unfinished) = self.choose(index) else { return };
        let Some(entry) = self.listing.as_ref().and_then(|listing| listing.entry(index)) else { return };
        let ([share, copy, _], is_chess) = (game_view::copies(entry.rules()), entry.rules() == Rules::Chess);
        let items = [Action::ContinueGame, Action::Replay, Action::Review, copy, share].into_iter();
        let items = items.chain(cx.posting()).chain([Action::Delete]);
        let items =
            items.filter(|&it| (it != Action::ContinueGame || is_unfinished) && (it != Action::Review || is_chess));
        let row = cx.window.global::<ui::Library>().get_games().row_data(index).unwrap_or_default();
        let title = cx.window.global::<ui::Words>().invoke_title_of(row);
        cx.open_menu(&title, items.map(|action| command(action, action != Action::Review || entry.half_moves > 0)));
    }

    fn act_on_chosen(&mut self, action: Action, cx: &mut Context) -> bool {
        let Some(id) = self.chosen.take() else { return false };
        match (action, id) {
            (Action::ContinueGame, GameId::Played(file)) => cx.send(Message::ContinueGame(file)),
            (Action::Replay, id) => cx.send(Message::Analyse(Subject::Stored(id, Purpose::Replay(0), None))),
            (Action::Review, id) => cx.send(Message::Analyse(Subject::Stored(id, Purpose::Review, None))),
            (Action::CopyPgn | Action::CopyPdn, id) => self.worker.open(id, Purpose::Copy),
            (Action::Share | Action::SharePdn, id) => self.worker.open(id, Purpose::Share),
            (Action::PostInForum, id) => self.worker.open(id, Purpose::Post),
            (Action::Delete, id) => {
                if let GameId::Played(file) = &id {
                    cx.send(Message::PutAway(file.clone()));
                }
                cx.send(Message::Forget(id.clone()));
                self.doomed = Some(id);
            }
            _ => return false,
        }
        true
    }
}

impl Screen for LibraryScreen {
    fn routes(&self) -> &'static [Route] {
        &[Route::Library]
    }

    fn enter(&mut self, cx: &mut Context) {
        self.list(cx);
    }

    fn library_changed(&mut self, cx: &mut Context) {
        self.list(cx);
    }

    fn leave(&mut self, _: &mut Context) {
        self.removed.clear();
    }

    fn receive(&mut self, message: Message, cx: &mut Context) -> Option<Message> {
        match message {
            Message::ImportGames(sources) => {
                self.imports.push(self.worker.import(sources));
                forget_query(cx);
                let shown = cx.window.global::<ui::Library>();
                shown.set_importing(shown.get_importing().max(0));
            }
            Message::Export(name, content) => {
                // The app may have been restarted since it asked, and then only the name can tell.
                let by_name = if name.to_lowercase().ends_with(".pdn") { Format::Pdn } else { Format::Pgn };
                self.worker.export(self.exporting.take().unwrap_or(by_name), name, content);
            }
            other => return Some(other),
        }
        // A phone may have restarted the app while its picker was open.
        cx.open(Route::Library);
        None
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        let has_games = self.listing.as_ref().is_some_and(|listing| listing.total() > 0);
        match action {
            Action::Menu => {
                let items = [(Action::PastePgn, true), (Action::ExportAll, has_games), (Action::CopyAll, has_games)];
                let items = match self.listing.as_ref().is_some_and(Listing::has_draughts) {
                    true => [
                        Action::PastePgn,
                        Action::ExportChess,
                        Action::ExportDraughts,
                        Action::CopyChess,
                        Action::CopyDraughts,
                    ]
                    .map(|it| (it, true))
                    .to_vec(),
                    false => items.to_vec(),
                };
                cx.open_menu("", items.into_iter().map(|(action, enabled)| command(action, enabled)));
            }
            Action::PastePgn | Action::PasteFen => match cx.host.paste() {
                Ok(text) => cx.send(Message::import_clipboard(text)),
                Err(cause) => cx.notices.tell(NoticeKind::Failed, "", &cause),
            },
            Action::ExportAll | Action::ExportChess | Action::ExportDraughts => {
                let format =
                    *self.exporting.insert(if action == Action::ExportDraughts { Format::Pdn } else { Format::Pgn });
                cx.ask_for_destination(&chrono::Local::now().format("touchmove-%Y-%m-%d").to_string(), format);
            }
            Action::CopyAll | Action::CopyChess => self.worker.gather(Format::Pgn),
            Action::CopyDraughts => self.worker.gather(Format::Pdn),
            Action::Restore => self.removed.pop().into_iter().for_each(|removed| self.worker.restore(removed)),
            _ => return self.act_on_chosen(action, cx),
        }
        true
    }

    fn tick(&mut self, cx: &mut Context) {
        if let Some(id) = self.doomed.take() {
            self.worker.remove(id);
        }
        self.chosen.take_if(|_| cx.dialog() != ui::DialogKind::Menu);
        for event in cx.notices.sift(self.worker.take_reports()) {
            self.handle(event, cx);
        }
        // A large library's list takes much memory, so it is kept only while the player is in Games.
        if cx.place() != Place::Games && self.listing.is_some() {
            self.set_listing(None, cx);
            self.worker.close();
        }
    }

    fn show(&mut self, cx: &mut Context) {
        cx.window.global::<ui::Library>().set_offered_name(cx.settings.offered_name.as_str().into());
    }

    fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}

//! What every screen is handed: the window, the platform, saving, and ways to tell the player and to move on.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::time::Instant;

use chrono::{DateTime, FixedOffset};
use slint::{ComponentHandle, Model, VecModel};

use super::announcer::Announcer;
use super::message::Message;
use super::notices::Notices;
use super::presses::Presses;
use super::routes::Routes;
use super::toasts::Toasts;
use crate::app::board::AppBoard;
use crate::app::host::{Host, Shared};
use crate::app::inbox::Inbox;
use crate::app::locale;
use crate::app::sounds::Sound;
use crate::app::ui::{self, Action, Command, DialogKind, NoticeKind, Place, Remark, Route, ToastKind};
use crate::board::art;
use crate::board::scene::sync;
use crate::game::Name;
use crate::job::Waker;
use crate::language::Language;
use crate::online::Address;
use crate::play::{ProgressTracker, Repertoires};
use crate::profile::{Progress, Rating};
use crate::store::library::{Identity, Insights, LibraryWorker};
use crate::store::{SavedSettings, Saver, Store, StoreQueue};
use crate::study::Effort;
use crate::text::translatable;
use crate::transcript::Format;

const MOST_MENU_ITEMS: usize = 8;

pub fn command(action: Action, enabled: bool) -> Command {
    Command { action, enabled, is_on: false }
}

/// The data folder, and what background jobs on it need.
pub struct Storage {
    pub store: Store,
    pub saver: Saver,
    pub wake: Waker,
}

impl Storage {
    pub fn library_worker(&self) -> LibraryWorker {
        LibraryWorker::new(&self.store, &self.saver, &self.wake)
    }
}

pub struct Context {
    pub window: ui::AppWindow,
    pub host: Rc<dyn Host>,
    /// When the present change began.
    pub now: Instant,
    pub storage: Storage,
    pub settings: SavedSettings,
    pub progress: ProgressTracker,
    pub repertoires: Repertoires,
    /// What the player is called on each server that they have used.
    pub account_names: BTreeMap<Address, Name>,
    /// The server that the player has chosen, if any.
    pub server: Option<Address>,
    pub board: AppBoard,
    pub notices: Notices,
    pub toasts: Toasts,
    pub presses: Presses,
    pub announcer: Announcer,
    /// The one that the window is in.
    pub language: Language,
    system_language: Language,
    /// The player has agreed to lose what could not be saved.
    pub(super) may_quit_unsaved: bool,
    pub(super) inbox: Inbox,
    pub(super) routes: Routes,
    pub(super) dialog: DialogKind,
    /// A dialog or a screen has opened or closed since the last refresh.
    pub(super) has_moved: bool,
    pub(super) is_suspended: bool,
    pub(super) outbox: VecDeque<Message>,
    pub(super) deadline: Option<Instant>,
    /// The toolbar's two rows, and the choices of a menu or a result.
    commands: [Rc<VecModel<Command>>; 3],
}

impl Context {
    pub fn new(window: ui::AppWindow, host: Rc<dyn Host>, store: &Store, effort: Effort) -> std::io::Result<Context> {
        let (wake, mut notices, mut problems) = (host.waker(window.as_weak()), Notices::default(), Vec::new());
        let saver = Saver::start(store.clone(), wake.clone())?;
        let settings = SavedSettings::new(store.settings(&mut problems), saver.clone());
        problems.iter().for_each(|problem| notices.tell_problem(problem));
        let (commands, navigation): ([Rc<VecModel<Command>>; 3], _) =
            (Default::default(), window.global::<ui::Navigation>());
        navigation.set_tools(commands[0].clone().into());
        navigation.set_more_tools(commands[1].clone().into());
        navigation.set_choices(commands[2].clone().into());
        let system_language = Language::best_for(host.languages());
        let language = Language::of(&settings.language).unwrap_or(system_language);
        locale::show(&window, language);
        host.follow_language(language);
        Ok(Context {
            announcer: Announcer::default(),
            language,
            system_language,
            now: host.now(),
            settings,
            progress: ProgressTracker::new(store, &saver, effort, &wake),
            repertoires: Repertoires::new(store, &saver, &wake),
            account_names: BTreeMap::new(),
            server: None,
            board: AppBoard::new(&window),
            notices,
            toasts: Toasts::default(),
            presses: Presses::default(),
            may_quit_unsaved: false,
            inbox: Inbox::new(wake.clone()),
            routes: Routes::default(),
            dialog: DialogKind::None,
            has_moved: true,
            is_suspended: false,
            outbox: VecDeque::new(),
            deadline: None,
            commands,
            storage: Storage { store: store.clone(), saver, wake },
            host,
            window,
        })
    }

    pub fn ask_system_language(&mut self) {
        self.system_language = Language::best_for(self.host.languages());
    }

    pub(super) fn follow_language(&mut self) {
        let wanted = Language::of(&self.settings.language).unwrap_or(self.system_language);
        if std::mem::replace(&mut self.language, wanted) != wanted {
            locale::show(&self.window, wanted);
            self.host.follow_language(wanted);
            self.window.global::<ui::Speech>().set_said(Default::default());
        }
    }

    pub fn identity(&self) -> Identity {
        let names = self.settings.own_names.iter().chain([&self.settings.new_game.own_name]);
        Identity { names: names.cloned().collect(), accounts: self.account_names.clone() }
    }

    /// Against the computer once that has settled, else from the player's imported games, else what there is.
    pub fn own_rating(&self) -> u16 {
        let history = self.progress.get().map(Progress::game_rating).filter(|it| !it.steps().is_empty());
        let own = history.map_or_else(|| Rating::near(self.settings.new_game.level), |it| it.latest());
        self.settings
            .imported_rating
            .filter(|_| own.is_provisional())
            .unwrap_or(own.points().try_into().unwrap_or_default())
    }

    /// Has `jobs` work out what the player's games add up to, once all that has been saved is on the disk.
    pub fn read_insights(&self, jobs: &mut StoreQueue<Insights>) {
        let (barrier, identity) = (self.storage.saver.barrier(), self.identity());
        jobs.push(|job, store, ()| {
            barrier.wait();
            job.report(job.noting_problems(|problems| store.insights(identity, problems)));
        });
    }

    pub fn route(&self) -> Route {
        self.routes.top()
    }

    pub fn place(&self) -> Place {
        self.routes.place()
    }

    /// Whether a route is on show, or waiting in some place.
    pub fn holds(&self, route: Route) -> bool {
        self.routes.holds(route)
    }

    /// Whether the player can see it: it is on show, and the app is not in the background.
    pub fn is_in_sight(&self, route: Route) -> bool {
        self.route() == route && !self.is_suspended
    }

    /// Closes any dialog too, but a notice that has not been read.
    pub fn open(&mut self, route: Route) {
        self.navigate(|routes| routes.open(route));
    }

    /// Takes a route that is waiting in some place off its stack, with those above it.
    pub fn forget(&mut self, route: Route) {
        self.routes.forget(route);
    }

    pub(super) fn navigate(&mut self, change: impl FnOnce(&mut Routes)) {
        change(&mut self.routes);
        self.board.start_afresh();
        self.open_dialog(if self.dialog == DialogKind::Notice { self.dialog } else { DialogKind::None });
    }

    pub fn dialog(&self) -> DialogKind {
        self.dialog
    }

    pub fn open_dialog(&mut self, kind: DialogKind) {
        (self.dialog, self.has_moved) = (kind, true);
        self.board.reset();
    }

    /// For a dialog that the player did not ask for, and may be tapping under.
    pub fn interrupt_with(&mut self, kind: DialogKind) {
        self.presses.interrupt(self.now);
        self.open_dialog(kind);
    }

    pub fn close_dialog(&mut self) {
        self.open_dialog(DialogKind::None);
    }

    /// `title` may be empty.
    pub fn open_menu(&mut self, title: &str, items: impl IntoIterator<Item = Command>) {
        self.show_choices(items);
        self.window.global::<ui::Navigation>().set_menu_title(title.into());
        self.open_dialog(DialogKind::Menu);
    }

    /// For the menu or the result that is open.
    pub fn show_choices(&self, items: impl IntoIterator<Item = Command>) {
        sync(&self.commands[2], items);
        debug_assert!(self.commands[2].row_count() <= MOST_MENU_ITEMS);
    }

    /// A board's actions, five at most, and those of a second row where there is room for one.
    pub fn show_tools(&self, tools: impl IntoIterator<Item = Command>, more: impl IntoIterator<Item = Command>) {
        sync(&self.commands[0], tools);
        sync(&self.commands[1], more);
    }

    /// It is delivered before the window is next refreshed.
    pub fn send(&mut self, message: Message) {
        self.outbox.push_back(message);
    }

    /// Asks for a tick at `time`, at the latest. It holds until the next refresh.
    pub fn tick_at(&mut self, time: Option<Instant>) {
        self.deadline = self.deadline.into_iter().chain(time).min();
    }

    pub fn remark(&mut self, kind: Remark, subject: &str) {
        self.notices.remark(kind, subject, self.now);
    }

    pub fn play(&self, sound: Sound) {
        if self.settings.sound {
            self.host.play(sound);
        }
    }

    pub fn vibrate(&self) {
        if self.settings.haptics {
            self.host.vibrate();
        }
    }

    pub fn copy(&mut self, text: &str) {
        match self.host.copy(text) {
            Ok(()) if self.window.global::<ui::Navigation>().get_has_board() => self.remark(Remark::Copied, ""),
            Ok(()) => self.toasts.show(ToastKind::Copied, self.now),
            Err(cause) => self.notices.tell(NoticeKind::CannotCopy, "", &cause),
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

    /// The board as it stands, with its arrows.
    pub fn share_picture(&mut self) {
        let (theme, name) = (self.window.global::<ui::Theme>(), chrono::Local::now().format("touchmove-%Y-%m-%d-%H%M"));
        let ui::SquareColors { light, dark } = theme.get_squares();
        let (last_move, coordinates, pens) =
            (theme.get_last_move(), theme.get_coordinate_on_dark(), theme.get_pens().iter().collect());
        let png = art::diagram(
            self.board.scene(),
            self.settings.piece_set,
            &art::Inks { light, dark, last_move, coordinates, pens },
        );
        match png
            .ok_or(translatable("the picture could not be drawn").into())
            .and_then(|png| self.host.share_picture(&name.to_string(), &png, self.inbox.clone()))
        {
            Ok(Shared::Offered) => {}
            Ok(Shared::Saved(path)) => self.notices.tell(NoticeKind::SavedPicture, &path.to_string_lossy(), ""),
            Err(cause) => self.notices.tell(NoticeKind::Failed, "", &cause),
        }
    }

    /// Opens a page of the player's server in the browser.
    pub fn open_page(&mut self, link: impl FnOnce(&Address) -> String) {
        if let Some(Err(cause)) = self.server.as_ref().map(|server| self.host.open_in_browser(&link(server))) {
            self.notices.tell(NoticeKind::CannotBrowse, "", &cause);
        }
    }

    /// For the menu of a game.
    pub fn posting(&self) -> Option<Action> {
        self.server.as_ref().map(|_| Action::PostInForum)
    }

    /// Asks the player where the library should be written. The answer comes as [`Message::Export`].
    pub fn ask_for_destination(&self, name: &str, format: Format) {
        self.host.choose_destination(name, format, self.inbox.clone());
    }
}

//! The frame around the screens: routes, Back, dialogs, notices, keys and the one timer. It knows no screen.
//!
//! Every callback goes through [`Shell::update`], which makes its change and then refreshes: it delivers messages,
//! ticks every screen, shows the one on top, and sets the timer for the next thing due.

mod actions;
mod announcer;
mod bindings;
mod context;
mod handle;
mod keys;
mod message;
mod notices;
mod presses;
mod routes;
mod screen;
mod toasts;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use slint::{ComponentHandle, Timer, TimerMode};

use super::board::BoardModel;
use super::inbox::Inbox;
use super::ui::{self, DialogKind, NoticeKind, Route};
pub use context::{Context, command};
pub use handle::Handle;
pub use message::{Consulted, Message, Start, Subject};
pub use routes::is_online;
pub use screen::Screen;

pub struct Shell {
    cx: RefCell<Context>,
    screens: OnceCell<Vec<Rc<RefCell<dyn Screen>>>>,
    /// The route that its screen was last told of.
    entered: Cell<Option<Route>>,
    keeps_awake: Cell<bool>,
    timer: Timer,
}

impl Shell {
    pub fn new(cx: Context) -> Rc<Shell> {
        let (screens, entered, keeps_awake, timer) = Default::default();
        Rc::new(Shell { cx: RefCell::new(cx), screens, entered, keeps_awake, timer })
    }

    /// Between them, the screens have to show every route. They tick in this order.
    pub fn start(self: &Rc<Shell>, screens: Vec<Rc<RefCell<dyn Screen>>>, first: Route) {
        assert!(self.screens.set(screens).is_ok(), "the shell starts once");
        bindings::bind(self);
        self.update(|cx| cx.open(first));
    }

    fn screens(&self) -> &[Rc<RefCell<dyn Screen>>] {
        self.screens.get().map_or(&[], Vec::as_slice)
    }

    fn screen(&self, route: Route) -> &RefCell<dyn Screen> {
        self.screens()
            .iter()
            .find(|screen| screen.borrow().routes().contains(&route))
            .expect("every route has a screen")
    }

    /// Changes something without refreshing the window.
    pub fn quietly<T>(&self, change: impl FnOnce(&mut Context) -> T) -> T {
        let cx = &mut *self.cx.borrow_mut();
        cx.now = cx.host.now();
        change(cx)
    }

    pub fn update<T>(self: &Rc<Shell>, change: impl FnOnce(&mut Context) -> T) -> T {
        self.quietly(|cx| {
            let result = change(cx);
            self.refresh(cx);
            result
        })
    }

    fn with_board<T>(&self, cx: &mut Context, work: impl FnOnce(&mut dyn BoardModel, &mut Context) -> T) -> Option<T> {
        self.screen(cx.route()).borrow_mut().board(cx.route()).map(|model| work(model, cx))
    }

    fn refresh(self: &Rc<Shell>, cx: &mut Context) {
        cx.follow_language();
        cx.storage.saver.poll(cx.now);
        if cx.storage.saver.take_made_copy() {
            cx.notices.tell(NoticeKind::SavedAsCopy, "", "");
        }
        cx.notices.sift(cx.progress.poll());
        cx.notices.sift(cx.repertoires.poll());
        actions::sort_arrivals(cx);
        // A tick can send a message or open a route, and the screens then tick again.
        loop {
            self.deliver(cx);
            self.follow_route(cx);
            cx.deadline = None;
            let revision = cx.progress.revision();
            self.screens().iter().for_each(|screen| screen.borrow_mut().tick(cx));
            if cx.outbox.is_empty() && self.entered.get() == Some(cx.route()) && cx.progress.revision() == revision {
                break;
            }
        }
        self.show(cx);
        cx.announce();
        self.set_timer(cx);
    }

    fn deliver(&self, cx: &mut Context) {
        while let Some(message) = cx.outbox.pop_front() {
            if let Message::LibraryChanged = message {
                self.screens().iter().for_each(|screen| screen.borrow_mut().library_changed(cx));
                continue;
            }
            let left = self.screens().iter().try_fold(message, |it, screen| screen.borrow_mut().receive(it, cx));
            debug_assert!(left.is_none(), "every message has a screen");
        }
    }

    fn follow_route(&self, cx: &mut Context) {
        let route = cx.route();
        let last = self.entered.replace(Some(route));
        if last == Some(route) {
            return;
        }
        cx.toasts.withdraw_undo();
        if let Some(left) = last.map(|last| self.screen(last)).filter(|left| !left.borrow().routes().contains(&route)) {
            left.borrow_mut().leave(cx);
        }
        self.screen(route).borrow_mut().enter(cx);
    }

    fn show(&self, cx: &mut Context) {
        let window = cx.window.clone_strong();
        let navigation = window.global::<ui::Navigation>();
        if cx.dialog == DialogKind::None
            && let Some(notice) = cx.notices.next_notice()
        {
            navigation.set_notice(notice);
            cx.interrupt_with(DialogKind::Notice);
        }
        let has_board = self.with_board(cx, |model, cx| cx.board.show(model, &window, &cx.settings, cx.now)).is_some();
        self.screen(cx.route()).borrow_mut().show(cx);

        let is_new_dialog = navigation.get_dialog() != cx.dialog;
        navigation.set_place(cx.place());
        navigation.set_route(cx.route());
        navigation.set_has_board(has_board);
        navigation.set_has_back(cx.routes.has_back());
        navigation.set_can_go_back(cx.routes.can_go_back() || cx.dialog != DialogKind::None);
        navigation.set_dialog(cx.dialog);
        navigation.set_cannot_save(cx.storage.saver.state().failure.is_some());
        // A new dialog takes the keys for itself.
        if std::mem::take(&mut cx.has_moved) && (is_new_dialog || cx.dialog == DialogKind::None) {
            window.invoke_take_focus();
        }
        let remark_ends = cx.notices.show_remark(&navigation, cx.now);
        let toast_ends = cx.toasts.refresh(&window.global(), cx.now);
        let retry = cx.storage.saver.retry_at().filter(|_| !cx.is_suspended);
        [remark_ends, toast_ends, retry, cx.board.deadline().filter(|_| has_board)]
            .into_iter()
            .for_each(|time| cx.tick_at(time));

        let keeps_awake = self.screens().iter().any(|screen| screen.borrow().needs_display());
        if self.keeps_awake.replace(keeps_awake) != keeps_awake {
            cx.host.keep_awake(keeps_awake);
        }
    }

    fn set_timer(self: &Rc<Shell>, cx: &Context) {
        let Some(deadline) = cx.deadline else { return self.timer.stop() };
        // Slint's timers count whole milliseconds, and one that fires early would only be set again.
        let wait = deadline.saturating_duration_since(cx.now) + Duration::from_millis(1);
        let shell = Rc::downgrade(self);
        self.timer.start(TimerMode::SingleShot, wait, move || {
            if let Some(shell) = shell.upgrade() {
                shell.update(|_| ());
            }
        });
    }

    pub fn inbox(&self) -> Inbox {
        self.cx.borrow().inbox.clone()
    }

    /// Whether an answer is expected from any thread.
    pub fn is_busy(&self) -> bool {
        let cx = self.cx.borrow();
        let is_working = cx.storage.saver.state().waiting > 0
            || cx.progress.is_busy()
            || cx.repertoires.is_busy()
            || !cx.inbox.is_empty();
        is_working || self.screens().iter().any(|screen| screen.borrow().is_busy())
    }

    /// Stops the clocks and the engine, and waits for the disk. It leaves the window alone.
    pub fn suspend(&self, cx: &mut Context) -> Result<(), String> {
        cx.is_suspended = true;
        cx.board.reset();
        self.screens().iter().for_each(|screen| screen.borrow_mut().suspend(cx));
        cx.storage.saver.flush()
    }

    /// If something cannot be saved, it asks the player first and says no.
    pub fn may_quit(&self, cx: &mut Context) -> bool {
        let may_quit = cx.may_quit_unsaved || cx.storage.saver.flush().is_ok();
        if !may_quit {
            cx.open_dialog(DialogKind::Quit);
        }
        may_quit
    }

    pub fn resume(&self, cx: &mut Context) {
        cx.is_suspended = false;
        self.screens().iter().for_each(|screen| screen.borrow_mut().resume(cx));
    }
}

//! Telling the player things: a passing remark in the header, a notice, or the result.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use slint::{ComponentHandle, SharedString};

use super::ui::{self, DialogKind, NoticeKind};
use crate::play::Session;
use crate::store::{Fault, Problem};

const REMARK_TIME: Duration = Duration::from_secs(4);

struct Remark {
    kind: ui::Remark,
    about: SharedString,
    until: Instant,
}

#[derive(Default)]
pub struct Notices {
    remark: Option<Remark>,
    waiting: VecDeque<ui::Notice>,
    result_due: Option<Instant>,
    /// The coach's dialog has been opened, and not yet answered.
    has_warned: bool,
}

pub fn about_file(problem: &Problem) -> ui::Notice {
    let (kind, cause) = match &problem.fault {
        Fault::Damaged(cause) => (NoticeKind::Damaged, cause.as_str()),
        Fault::Newer(_) => (NoticeKind::Newer, ""),
        Fault::Unreadable(cause) => (NoticeKind::Unreadable, cause.as_str()),
    };
    ui::Notice { kind, path: problem.path.to_string_lossy().as_ref().into(), cause: cause.into() }
}

/// `faults` names the first of the `bad` games or rows of an import.
pub fn list_of_faults(faults: &[String], bad: usize) -> String {
    let more = bad.checked_sub(faults.len()).filter(|&more| more > 0).map(|more| format!("\nand {more} more"));
    faults.join("\n") + &more.unwrap_or_default()
}

impl Notices {
    pub fn remark(&mut self, kind: ui::Remark, about: &str, now: Instant) {
        self.remark = Some(Remark { kind, about: about.into(), until: now + REMARK_TIME });
    }

    pub fn clear_remark(&mut self) {
        self.remark = None;
    }

    pub fn tell(&mut self, kind: NoticeKind, path: &str, cause: &str) {
        self.queue(ui::Notice { kind, path: path.into(), cause: cause.into() });
    }

    /// Notices of one kind share a dialog, so that a folder of bad files is not a wall of dialogs.
    pub fn queue(&mut self, notice: ui::Notice) {
        match self.waiting.iter_mut().find(|waiting| waiting.kind == notice.kind) {
            Some(waiting) if waiting.path.lines().count() < 10 && !notice.path.is_empty() => {
                waiting.path = slint::format!("{}\n{}", waiting.path, notice.path);
            }
            Some(waiting) if waiting.cause.len() < 2000 && notice.path.is_empty() && waiting.cause != notice.cause => {
                waiting.cause = slint::format!("{}\n{}", waiting.cause, notice.cause);
            }
            Some(_) => {}
            None => self.waiting.push_back(notice),
        }
    }

    pub fn announce_result(&mut self, due: Instant) {
        self.result_due = Some(due);
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let times = [self.remark.as_ref().map(|remark| remark.until), self.result_due];
        times.into_iter().flatten().filter(|&time| time > now).min()
    }

    pub fn show_remark(&mut self, window: &ui::AppWindow, session: &Session, now: Instant) {
        self.remark.take_if(|remark| remark.until <= now);
        let hint = session.hint().and_then(|mv| session.game().position().san(mv).ok());
        let (kind, about) = match (&self.remark, hint) {
            (Some(remark), _) => (remark.kind, remark.about.clone()),
            (None, Some(san)) => (ui::Remark::Hint, san.into()),
            (None, None) => (ui::Remark::None, SharedString::new()),
        };
        let play = window.global::<ui::Play>();
        play.set_remark(kind);
        play.set_remark_move(about);
    }

    /// Whether the player has just closed the coach's dialog.
    pub fn take_coach_dismissal(&mut self, window: &ui::AppWindow) -> bool {
        window.global::<ui::Navigation>().get_dialog() != DialogKind::Coach && std::mem::take(&mut self.has_warned)
    }

    /// Opens the result, a warning or a notice, unless that would interrupt another task. Says whether it did.
    pub fn open_due_dialog(&mut self, window: &ui::AppWindow, is_over: bool, has_warning: bool, now: Instant) -> bool {
        let navigation = window.global::<ui::Navigation>();
        self.result_due.take_if(|_| !is_over);
        // These ask about a game that is no longer on.
        let is_moot = matches!(navigation.get_dialog(), DialogKind::Resign | DialogKind::DrawOffer | DialogKind::Level);
        if (navigation.get_is_at_board() || is_moot) && self.result_due.take_if(|due| *due <= now).is_some() {
            navigation.set_dialog(DialogKind::Result);
        } else if navigation.get_is_at_board() && has_warning {
            self.has_warned = true;
            navigation.set_dialog(DialogKind::Coach);
        } else if navigation.get_dialog() == DialogKind::None
            && let Some(notice) = self.waiting.pop_front()
        {
            navigation.set_notice(notice);
            navigation.set_dialog(DialogKind::Notice);
        } else {
            return false;
        }
        true
    }
}

//! Telling the player things: a passing remark in a board's title bar, or a notice that has to be closed.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use slint::SharedString;

use crate::app::ui::{self, NoticeKind};
use crate::store::{Fault, Problem, Report};
use crate::text::cause;

const REMARK_TIME: Duration = Duration::from_secs(4);
const PROBLEMS_SHOWN: usize = 10;

/// Libraries quote with backticks, which the font draws as accents.
fn quotable(cause: &str) -> SharedString {
    cause.replace('`', "'").into()
}

struct Remark {
    kind: ui::Remark,
    subject: SharedString,
    until: Instant,
}

#[derive(Default)]
pub struct Notices {
    remark: Option<Remark>,
    waiting: VecDeque<ui::Notice>,
    /// The files that a job had to do without. Each is told of once.
    told: Vec<Problem>,
}

impl Notices {
    pub fn remark(&mut self, kind: ui::Remark, subject: &str, now: Instant) {
        self.remark = Some(Remark { kind, subject: subject.into(), until: now + REMARK_TIME });
    }

    pub fn clear_remark(&mut self) {
        self.remark = None;
    }

    pub fn tell(&mut self, kind: NoticeKind, path: &str, cause: &str) {
        self.queue(ui::Notice { kind, path: path.into(), cause: quotable(cause), ..Default::default() });
    }

    /// For a file that the app has started without.
    pub fn tell_problem(&mut self, problem: &Problem) {
        let (kind, cause) = match &problem.fault {
            Fault::Damaged(cause) => (NoticeKind::Damaged, cause.as_str()),
            Fault::Newer(_) => (NoticeKind::Newer, ""),
            Fault::Unreadable(cause) => (NoticeKind::Unreadable, cause.as_str()),
        };
        self.tell(kind, &problem.path.to_string_lossy(), cause);
    }

    /// `faults` names the first of the `bad` games or rows.
    pub fn tell_import(
        &mut self,
        kind: NoticeKind,
        [added, known, bad]: [usize; 3],
        faults: &[String],
        remarks: &[String],
    ) {
        let more = bad
            .checked_sub(faults.len())
            .filter(|&more| more > 0)
            .map(|more| "\n".to_owned() + &cause!("and {more} more"));
        let cause = faults.join("\n") + &more.unwrap_or_default();
        let (cause, remarks) = (quotable(&cause), quotable(&remarks.join("\n")));
        self.queue(ui::Notice { kind, cause, remarks, added: added as i32, known: known as i32, path: "".into() });
    }

    /// Tells what went wrong in some jobs, and gives the rest of what they reported.
    pub fn sift<T>(&mut self, reports: Vec<Report<T>>) -> Vec<T> {
        let mut events = Vec::new();
        for report in reports {
            match report {
                Report::Event(event) => events.push(event),
                Report::Problems(problems) => self.tell_left_out(problems),
                Report::Failed(cause) => self.tell(NoticeKind::Failed, "", &cause),
            }
        }
        events
    }

    fn tell_left_out(&mut self, mut problems: Vec<Problem>) {
        problems.truncate(PROBLEMS_SHOWN);
        problems.retain(|problem| !self.told.contains(problem));
        if !problems.is_empty() {
            let lines: Vec<String> = problems.iter().map(Problem::to_string).collect();
            self.tell(NoticeKind::LeftOut, "", &lines.join("\n"));
            self.told.extend(problems);
        }
    }

    /// Notices of one kind share a dialog, so that a folder of bad files is not a wall of dialogs.
    fn queue(&mut self, notice: ui::Notice) {
        let mut alike = self.waiting.iter_mut().find(|waiting| waiting.kind == notice.kind);
        if let Some(waiting) = &mut alike {
            (waiting.added, waiting.known) = (waiting.added + notice.added, waiting.known + notice.known);
            waiting.remarks = format!("{}\n{}", waiting.remarks, notice.remarks).trim().into();
        }
        match alike {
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

    pub(super) fn next_notice(&mut self) -> Option<ui::Notice> {
        self.waiting.pop_front()
    }

    /// Returns when the remark goes.
    pub(super) fn show_remark(&mut self, navigation: &ui::Navigation, now: Instant) -> Option<Instant> {
        self.remark.take_if(|remark| remark.until <= now);
        navigation.set_remark(self.remark.as_ref().map_or(ui::Remark::None, |remark| remark.kind));
        navigation.set_remark_subject(self.remark.as_ref().map(|remark| remark.subject.clone()).unwrap_or_default());
        self.remark.as_ref().map(|remark| remark.until)
    }
}

//! The lines of a repertoire: listing, adding, deleting, importing and exporting them.

use std::io::{Cursor, Write};

use slint::ComponentHandle;

use super::OpeningsScreen;
use crate::app::convert;
use crate::app::shell::{Context, Handle, Message, Subject};
use crate::app::ui::{self, Action, NoticeKind, Route, ToastKind};
use crate::rules::Color;
use crate::rules::pgn::{Scoresheet, Tree};
use crate::store::StoreQueue;
use crate::study::{line_text, openings};
use crate::text::cause;
use crate::train::{self, RepertoireError};
use crate::transcript::Format;

const LINES_IN_A_PAGE: usize = 30;
const EXPORT_NAME: &str = "touchmove-repertoire";

enum Event {
    /// The repertoire with the files' lines in it, and what could not be read.
    Imported(Color, Tree, Vec<String>),
    Exported,
}

pub struct LineList {
    jobs: StoreQueue<Event>,
    /// For when the repertoires have been read.
    waiting: Vec<(Message, Color)>,
    /// The lines before each deletion, for Undo.
    before_deletions: Vec<Tree>,
    is_exporting: bool,
    pages: usize,
}

pub fn bind(window: &ui::AppWindow, handle: &Handle<OpeningsScreen>) {
    let shown = window.global::<ui::Openings>();
    shown
        .on_show_more(handle.callback(|screen, _| (screen.lines.pages, screen.shown) = (screen.lines.pages + 1, None)));
    shown.on_open_line(handle.callback_with(|screen, index: i32, cx| {
        if let Some(line) =
            cx.repertoires.get(screen.side).and_then(|it| Some(it.tree().history(it.lines().nth(index as usize)?)))
        {
            cx.send(Message::Analyse(Subject::Explorer { line, bottom: screen.side, own_side: None }));
        }
    }));
    shown.on_delete_line(handle.callback_with(|screen, index: i32, cx| {
        let Some((tree, end)) =
            cx.repertoires.get(screen.side).and_then(|it| Some((it.tree().clone(), it.lines().nth(index as usize)?)))
        else {
            return;
        };
        screen.lines.before_deletions.push(tree);
        cx.repertoires.change(screen.side, |repertoire| repertoire.remove_line(end));
        cx.toasts.show(ToastKind::MoveDeleted, cx.now);
    }));
}

/// Gives the number of new half-moves, or tells why there are none.
fn add(side: Color, lines: &Tree, cx: &mut Context) -> Option<usize> {
    let tell = |error| {
        cx.notices.tell(
            if error == RepertoireError::Full { NoticeKind::RepertoireFull } else { NoticeKind::OutsideRepertoire },
            "",
            "",
        )
    };
    cx.repertoires.change(side, |repertoire| repertoire.add(lines))?.map_err(tell).ok()
}

fn toast(side: Color, added: usize) -> ToastKind {
    match (added, side) {
        (0, _) => ToastKind::AlreadyInRepertoire,
        (_, Color::White) => ToastKind::AddedForWhite,
        (_, Color::Black) => ToastKind::AddedForBlack,
    }
}

impl LineList {
    pub fn new(cx: &Context) -> LineList {
        let jobs = StoreQueue::new("lines", &cx.storage.store, &cx.storage.wake);
        LineList { jobs, waiting: Vec::new(), before_deletions: Vec::new(), is_exporting: false, pages: 1 }
    }

    pub fn is_busy(&self) -> bool {
        self.jobs.is_busy()
    }

    pub fn receive(&mut self, message: Message, side: Color, cx: &mut Context) -> Option<Message> {
        let side = match &message {
            Message::AddLine(side, _) => *side,
            Message::ImportRepertoire(_) => side,
            Message::Export(..) if std::mem::take(&mut self.is_exporting) && cx.route() == Route::Repertoire => side,
            // The app has been restarted since it asked, and only the name can tell.
            Message::Export(name, _) if name.contains(EXPORT_NAME) => {
                if name.contains("black") {
                    Color::Black
                } else {
                    Color::White
                }
            }
            _ => return Some(message),
        };
        cx.repertoires.read();
        self.waiting.push((message, side));
        None
    }

    pub fn act(&mut self, action: Action, side: Color, cx: &mut Context) -> bool {
        match action {
            Action::PastePgn | Action::PasteFen => match cx.host.paste() {
                Ok(text) => cx.send(Message::ImportRepertoire(vec![(String::new(), Box::new(Cursor::new(text)))])),
                Err(cause) => cx.notices.tell(NoticeKind::Failed, "", &cause),
            },
            Action::ExportAll => {
                self.is_exporting = true;
                cx.ask_for_destination(
                    &format!("{EXPORT_NAME}-{}", if side == Color::White { "white" } else { "black" }),
                    Format::Pgn,
                );
            }
            Action::Restore => _ = self.before_deletions.pop().and_then(|lines| add(side, &lines, cx)),
            _ => return false,
        }
        true
    }

    pub fn tick(&mut self, cx: &mut Context) {
        if cx.route() != Route::Repertoire {
            self.before_deletions.clear();
        }
        if cx.repertoires.get(Color::White).is_some() {
            std::mem::take(&mut self.waiting).into_iter().for_each(|(message, side)| self.carry_out(message, side, cx));
        }
        for event in cx.notices.sift(self.jobs.take_reports()) {
            let Event::Imported(side, lines, faults) = event else {
                cx.toasts.show(ToastKind::RepertoireExported, cx.now);
                continue;
            };
            match add(side, &lines, cx) {
                Some(added) if faults.is_empty() => cx.toasts.show(toast(side, added), cx.now),
                added => cx.notices.tell_import(NoticeKind::RepertoireFaults, [added.unwrap_or(0), 0, 0], &faults, &[]),
            }
        }
    }

    fn carry_out(&mut self, message: Message, side: Color, cx: &mut Context) {
        let Some(repertoire) = cx.repertoires.get(side) else { return };
        match message {
            Message::AddLine(_, line) => {
                if let Some(added) = add(side, &Scoresheet::of(&line).tree, cx) {
                    cx.toasts.show(toast(side, added), cx.now);
                }
            }
            Message::ImportRepertoire(sources) => {
                let mut grown = repertoire.clone();
                self.jobs.push(move |job, store, ()| {
                    let faults = sources
                        .into_iter()
                        .flat_map(|(name, file)| train::import(&mut grown, &name, file, store.root()));
                    let faults = faults.collect();
                    job.report(Event::Imported(side, grown.tree().clone(), faults));
                });
            }
            Message::Export(name, mut file) => {
                let pgn = repertoire.pgn();
                self.jobs.push(move |job, _, ()| {
                    let written = file.write_all(pgn.as_bytes()).and_then(|()| file.flush());
                    job.report_result(
                        written
                            .map(|()| Event::Exported)
                            .map_err(|error| cause!("{name} could not be written: {error}")),
                    );
                });
            }
            _ => {}
        }
    }

    pub fn show(&self, side: Color, cx: &Context) {
        let (shown, Some(repertoire)) = (cx.window.global::<ui::Openings>(), cx.repertoires.get(side)) else { return };
        let row = |end| {
            let line = repertoire.tree().history(end);
            let name = openings::reached(line.positions()).map_or("", |opening| opening.name);
            ui::LineRow { name: name.into(), moves: line_text(line.start(), line.moves()).into() }
        };
        shown.set_line_count(repertoire.lines().count() as i32);
        shown.set_lines(convert::model(repertoire.lines().take(self.pages * LINES_IN_A_PAGE).map(row)));
    }
}

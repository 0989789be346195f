//! What the puzzle screens show.

use slint::{ComponentHandle, Model, ModelRc, SharedString, ToSharedString, VecModel};

use super::{OnBoard, PuzzleScreen, Search, diagrams, today};
use crate::app::shell::Context;
use crate::app::{board, convert, ui};
use crate::puzzles::{Feedback, LeftOut, Outcome, Puzzle, RunKind, Solving, Theme};
use crate::study::{Cause, line_text};

const MOST_LEFT_OUT: usize = 4;

fn shown_count(count: usize) -> SharedString {
    count.to_shared_string()
}

/// A list that has not changed is left alone, so that nothing is redrawn.
fn if_changed<T: Clone + PartialEq + 'static>(shown: &ModelRc<T>, rows: Vec<T>) -> Option<ModelRc<T>> {
    shown.iter().ne(rows.iter().cloned()).then(|| ModelRc::new(VecModel::from(rows)))
}

fn phase(solving: &Solving) -> ui::PuzzlePhase {
    match solving.feedback() {
        Feedback::None if solving.board().moves().is_empty() => ui::PuzzlePhase::Opening,
        Feedback::None => ui::PuzzlePhase::Turn,
        Feedback::Right => ui::PuzzlePhase::Right,
        Feedback::Wrong => ui::PuzzlePhase::Wrong,
        Feedback::Shown if solving.is_over() => ui::PuzzlePhase::Shown,
        Feedback::Shown => ui::PuzzlePhase::Showing,
        Feedback::Solved => ui::PuzzlePhase::Solved,
    }
}

fn shown_outcome(outcome: Option<Outcome>) -> ui::PuzzleOutcome {
    match outcome {
        None => ui::PuzzleOutcome::Open,
        Some(Outcome::Solved) => ui::PuzzleOutcome::Solved,
        Some(Outcome::Helped) => ui::PuzzleOutcome::Helped,
        Some(Outcome::Failed) => ui::PuzzleOutcome::Failed,
    }
}

pub fn show_diagrams(shown: &ui::Puzzles) {
    if shown.get_diagrams().row_count() == 0 {
        shown.set_diagrams(Theme::ALL.map(diagrams::of).into());
    }
}

pub fn show_history(puzzles: &[Puzzle], cx: &Context) {
    let row = |puzzle: &Puzzle| ui::TriedPuzzle {
        picture: board::diagram(&board::Placement::of(&puzzle.positions()[1].into()), puzzle.solver(), &[]),
        rating: puzzle.rating.unwrap_or_default().into(),
        outcome: shown_outcome(
            cx.progress.get().and_then(|it| it.history().find(|it| it.0 == puzzle.key())).map(|it| it.1),
        ),
    };
    cx.window.global::<ui::Puzzles>().set_history(ModelRc::new(puzzles.iter().map(row).collect::<VecModel<_>>()));
}

impl PuzzleScreen {
    pub(super) fn show_state(&mut self, cx: &Context) {
        let (shown, time) = (cx.window.global::<ui::Puzzles>(), cx.host.wall_time());
        self.show_preview(&shown);
        self.show_choices(&shown);
        if let Some(progress) = cx.progress.get() {
            let (mistakes, rating) = (progress.mistakes(), progress.puzzle_rating());
            shown.set_mistakes(mistakes.count() as i32);
            shown.set_mistakes_due(mistakes.count_due(time) as i32);
            let row = |it: &LeftOut| ui::LeftOut { played: it.played.as_str().into(), obstacle: it.obstacle.into() };
            if let Some(rows) =
                if_changed(&shown.get_left_out(), progress.left_out().iter().take(MOST_LEFT_OUT).map(row).collect())
            {
                shown.set_left_out(rows);
            }
            let wait = mistakes.next_return(time).map(|due| ((due - time).num_seconds() + 59) / 60);
            shown.set_minutes_to_wait(wait.map_or(0, |minutes| minutes.clamp(1, i32::MAX.into()) as i32));
            shown.set_best_streak(progress.best(RunKind::Streak) as i32);
            shown.set_best_sprint(progress.best(RunKind::Sprint) as i32);
            shown.set_is_daily_solved(progress.has_solved_daily(today(cx)));
            shown.set_daily_row(progress.daily_row(today(cx)) as i32);
            shown.set_own_rating(rating.latest().to_shared_string());
            let change = self.on_board.as_ref().and_then(|it| rating.change_at(it.recorded_at?));
            // While a rating settles it moves in leaps, which say nothing about the puzzle.
            let change = change.filter(|(after, _)| !after.is_provisional());
            shown.set_change(change.map(|(_, points)| convert::signed(points)).unwrap_or_default());
        }
        let run = self.running.as_ref().map(|it| ui::PuzzleRun {
            solved: it.run.solved as i32,
            best: it.best.unwrap_or_default() as i32,
            seconds: it.run.time_left().unwrap_or_default().as_secs_f32().ceil() as i32,
            has_begun: it.run.has_begun(),
            is_over: it.run.is_over(),
        });
        shown.set_run(run.unwrap_or_default());
        let runs = self.waiting.iter().filter_map(|it| it.run).chain(self.running.as_ref().map(|it| it.run));
        let so_far = |kind| runs.clone().find(|it| it.kind == kind && !it.is_over()).map_or(0, |it| it.solved as i32);
        shown.set_streak_so_far(so_far(RunKind::Streak));
        shown.set_sprint_so_far(so_far(RunKind::Sprint));
        let daily = self.waiting.iter().find(|it| it.day == Some(today(cx))).and_then(|it| it.current.as_ref());
        let is_daily_on_board = self.day == Some(today(cx)) && self.on_board.is_some();
        shown.set_is_daily_seen(daily.is_some() || is_daily_on_board);
        shown.set_punishment(convert::words(&cx.window, self.punishment().into_iter().flat_map(Cause::sentences)));
        match &self.on_board {
            Some(on_board) => show_puzzle(&shown, on_board),
            None => {
                shown.set_phase(if self.search == Search::Over {
                    ui::PuzzlePhase::None
                } else {
                    ui::PuzzlePhase::Loading
                });
                shown.set_outcome(ui::PuzzleOutcome::Open);
            }
        }
    }

    fn show_preview(&mut self, shown: &ui::Puzzles) {
        let wanted = self.solving().map(|solving| (solving.puzzle().key(), solving.board().moves().len()));
        if std::mem::replace(&mut self.previewed, wanted) != wanted {
            let picture = |solving: &Solving| {
                board::thumbnail(&board::Placement::of(&(*solving.position()).into()), solving.puzzle().solver())
            };
            shown.set_preview(self.solving().map(picture).unwrap_or_default());
        }
    }

    fn show_choices(&self, shown: &ui::Puzzles) {
        shown.set_topic(self.topic.into());
        shown.set_difficulty(self.difficulty.into());
        shown.set_importing(if self.imports.is_empty() { SharedString::new() } else { shown_count(self.rows_read) });
        let Some(counts) = &self.counts else { return };
        shown.set_count(shown_count(counts.all));
        shown.set_imported_count(shown_count(counts.imported));
        shown.set_has_imported(counts.imported > 0);
        if let Some(counts) = if_changed(&shown.get_theme_counts(), counts.by_theme.map(shown_count).into()) {
            shown.set_theme_counts(counts);
        }
    }
}

fn show_puzzle(shown: &ui::Puzzles, OnBoard { solving, lesson, .. }: &OnBoard) {
    let (puzzle, board) = (solving.puzzle(), solving.board());
    shown.set_phase(phase(solving));
    shown.set_outcome(shown_outcome(solving.outcome()));
    shown.set_solver(puzzle.solver().into());
    shown.set_hint(solving.hint().into());
    let right = board.moves().len() - usize::from(solving.shows_wrong_move());
    let line = board.positions().get(1).map(|posed| line_text(posed, &board.moves()[1..right]));
    shown.set_line(line.unwrap_or_default().into());
    shown.set_puzzle_rating(puzzle.rating.unwrap_or(0).into());
    if let Some(themes) = if_changed(&shown.get_themes(), puzzle.themes.iter().map(|theme| theme as i32).collect()) {
        shown.set_themes(themes);
    }
    shown.set_played(lesson.as_ref().map(|lesson| lesson.played.as_str()).unwrap_or_default().into());
    shown.set_has_several(lesson.as_ref().is_some_and(|lesson| !lesson.also_good.is_empty()));
    shown.set_is_punished(lesson.as_ref().is_some_and(|lesson| lesson.is_punished));
}

//! What the buttons of the puzzle screens do.

use std::io::Read;
use std::time::Instant;

use slint::ComponentHandle;

use crate::app::controller::{Controller, Handle};
use crate::app::ui::{self, Screen};
use crate::engine::Stop;
use crate::puzzles::{Solving, Topic};

pub fn bind(window: &ui::AppWindow, handle: &Handle) {
    let shown = window.global::<ui::Puzzles>();
    let on_puzzle = |act: fn(&mut Solving, Instant)| {
        handle.callback(move |controller, now| {
            controller.drop_input();
            controller.puzzles.on_board.iter_mut().for_each(|it| act(&mut it.solving, now));
        })
    };
    shown.on_give_hint(on_puzzle(|solving, _| solving.give_hint()));
    shown.on_show_solution(on_puzzle(Solving::show_solution));
    shown.on_retry(on_puzzle(Solving::retry));
    shown.on_analyse(handle.callback(|controller, _| controller.analyse_puzzle()));
    shown.on_next(handle.callback(|controller, _| controller.ask_for_puzzle()));
    shown.on_choose(handle.callback_with(|controller, topic: ui::Topic, _| controller.choose_topic(topic.into())));
    shown.on_set_difficulty(handle.callback_with(|controller, difficulty: ui::Difficulty, _| {
        controller.puzzles.difficulty = difficulty.into();
        if controller.puzzles.topic != Topic::Mistakes {
            controller.ask_for_puzzle();
            controller.puzzles.on_board = None;
        }
    }));
    shown.on_practise_all(handle.callback(|controller, _| {
        controller.puzzles.practises_all = true;
        controller.ask_for_puzzle();
    }));
    shown.on_import_file(handle.callback(|controller, _| controller.host.choose_sources(controller.inbox.clone())));
    shown.on_stop_import(handle.callback(|controller, _| controller.puzzles.imports.0.iter().for_each(Stop::raise)));
    shown.on_remove_imported(handle.callback(|controller, _| controller.keeper.remove_imported()));
}

impl Controller {
    /// Choosing the same again goes back to the puzzle in progress.
    fn choose_topic(&mut self, topic: Topic) {
        let puzzles = &mut self.puzzles;
        if std::mem::replace(&mut puzzles.topic, topic) != topic || puzzles.solving().is_none_or(Solving::is_over) {
            self.ask_for_puzzle();
            (self.puzzles.on_board, self.puzzles.practises_all) = (None, false);
        }
        self.go(Screen::Puzzles);
    }

    fn analyse_puzzle(&mut self) {
        let Some(solving) = self.puzzles.solving().filter(|solving| solving.outcome().is_some()) else { return };
        let puzzle = solving.puzzle();
        self.analysis.open_line(*puzzle.start(), puzzle.moves(), 1, puzzle.solver());
        self.go(Screen::Analysis);
    }

    /// Whether a file that has arrived is one of puzzles, and not of games.
    pub fn is_puzzle_file(&self, name: &str) -> bool {
        let has = |extension| name.to_lowercase().split('.').skip(1).any(|part| part == extension);
        !has("pgn") && (has("csv") || has("tsv") || (self.screen == Screen::Topics && !name.is_empty()))
    }

    pub fn import_puzzles(&mut self, sources: Vec<(String, Box<dyn Read + Send>)>) {
        let stop = Stop::new();
        self.keeper.import(sources, stop.clone());
        self.puzzles.imports.0.push(stop);
        self.go(Screen::Topics);
    }
}

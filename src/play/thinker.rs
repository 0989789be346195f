//! The thread on which opponents think.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, TryRecvError};

use super::{Opponents, Waker};
use crate::engine::external::External;
use crate::engine::{Budget, Candidate, Opponent, SEARCH_STACK_BYTES, Stop};
use crate::game::Machine;
use crate::rules::History;

/// Enough for two players and the adviser to keep what they have learned.
const OPPONENTS_KEPT: usize = 3;

/// The best move, known to be legal, or why there is none.
pub type Answer = Result<Candidate, String>;

struct Question {
    machine: Machine,
    game: History,
    budget: Budget,
    stop: Stop,
    answer: mpsc::Sender<Answer>,
}

/// An answer on its way. Dropping this stops the search, and nothing can receive its answer after.
pub struct Pending {
    stop: Stop,
    answer: mpsc::Receiver<Answer>,
}

impl Pending {
    pub fn poll(&self) -> Option<Answer> {
        match self.answer.try_recv() {
            Ok(answer) => Some(answer),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err("its thread has stopped".into())),
        }
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

pub struct Thinker {
    questions: mpsc::Sender<Question>,
}

impl Thinker {
    pub fn start(mut make: Opponents, wake: Waker) -> io::Result<Thinker> {
        let (questions, inbox) = mpsc::channel::<Question>();
        std::thread::Builder::new().name("thinker".into()).stack_size(SEARCH_STACK_BYTES).spawn(move || {
            let mut kept: Vec<(Machine, Box<dyn Opponent>)> = Vec::new();
            for question in inbox.iter().filter(|question| !question.stop.is_raised()) {
                let known = kept.iter().position(|(machine, _)| *machine == question.machine);
                let mut opponent = match (known, &question.machine) {
                    (Some(index), _) => kept.remove(index).1,
                    (None, Machine::BuiltIn(level)) => make(*level),
                    (None, Machine::Other(program)) => Box::new(External::new(&program.path)),
                };
                let answer = catch_unwind(AssertUnwindSafe(|| consult(opponent.as_mut(), &question)));
                if answer.is_ok() {
                    kept.insert(0, (question.machine, opponent));
                    kept.truncate(OPPONENTS_KEPT);
                }
                let _ = question.answer.send(answer.unwrap_or_else(|_| Err("it crashed".into())));
                wake();
            }
        })?;
        Ok(Thinker { questions })
    }

    pub fn ask(&self, machine: Machine, game: &History, budget: Budget) -> Pending {
        let (stop, (sender, answer)) = (Stop::new(), mpsc::channel());
        // If the thread is gone the sender is dropped, which `poll` reports.
        let _ =
            self.questions.send(Question { machine, game: game.clone(), budget, stop: stop.clone(), answer: sender });
        Pending { stop, answer }
    }
}

fn consult(opponent: &mut dyn Opponent, question: &Question) -> Answer {
    let ranked = opponent.choose(&question.game, &question.budget, 1, &question.stop);
    let ranked = ranked.map_err(|error| match &question.machine {
        Machine::BuiltIn(_) => error.to_string(),
        Machine::Other(program) => format!("{}: {error}", program.name.as_str()),
    })?;
    let best = ranked.into_iter().next().ok_or("it gave no move")?;
    question.game.position().play(best.mv).map_err(|error| error.to_string())?;
    Ok(best)
}

//! The computer as an opponent. It has one thread of low priority, and each level has a budget of nodes.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;

use super::accounts::{Player, PlayerId};
use super::database::{self, GameSource};
use super::game::{Action, Game, checked_start, drawn_start};
use super::state::AppState;
use super::{Millis, Result, now};
use crate::engine::{self, Budget, Candidate, Engine, Level, Opponent, Stop};
use crate::game::TimeControl;
use crate::online::protocol::{Fault, GameId, Offer, StartChoice, Terms};
use crate::play::draw_policy::accepts_draw;
use crate::rules::{ByColor, Color, History, Variant};
use crate::text::given_name;

/// With so many games waiting for the computer, no more are begun.
const MOST_WAITING: usize = 200;
/// An instant reply is hard to follow. The pause is not charged to the computer's clock.
const PAUSE: Duration = Duration::from_millis(300);
/// A game that has waited this long was left by a server that stopped.
const OVERDUE: Millis = 2000;

type Question = (History, Level, oneshot::Sender<Option<Candidate>>);

pub struct Computer {
    questions: mpsc::Sender<Question>,
    /// The games that it is busy with.
    busy: Mutex<HashSet<GameId>>,
    called: UnboundedSender<GameId>,
    calls: tokio::sync::Mutex<UnboundedReceiver<GameId>>,
}

pub fn name(level: Level) -> String {
    given_name!("Computer level {level}")
}

/// Full strength has no budget of nodes, so it is not offered.
pub fn levels() -> impl Iterator<Item = Level> {
    (1..Level::FULL.number()).filter_map(|number| Level::new(number).ok())
}

impl PlayerId {
    fn of_computer(level: Level) -> PlayerId {
        PlayerId(format!("computer-{level}"))
    }

    pub fn computer_level(&self) -> Option<Level> {
        Level::new(self.0.strip_prefix("computer-")?.parse().ok()?).ok()
    }
}

fn think(questions: mpsc::Receiver<Question>) {
    crate::job::lower_priority();
    let mut engines = HashMap::new();
    for (history, level, answer) in questions {
        let engine = engines.entry(level).or_insert_with(|| Engine::new(level));
        let _ = answer.send(engine.choose(&history, &Budget::new(), 1, &Stop::new()).unwrap_or_default().pop());
    }
}

impl Computer {
    pub fn start() -> std::io::Result<Computer> {
        let ((questions, asked), (called, calls)) = (mpsc::channel(), unbounded_channel());
        std::thread::Builder::new()
            .name("computer".into())
            .stack_size(engine::SEARCH_STACK_BYTES)
            .spawn(|| think(asked))?;
        Ok(Computer { questions, busy: Mutex::default(), called, calls: calls.into() })
    }

    fn busy(&self) -> MutexGuard<'_, HashSet<GameId>> {
        self.busy.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For a game that has just been stored.
    pub fn notice(&self, game: &Game) {
        if game.awaits_computer() {
            let _ = self.called.send(game.id.clone());
        }
    }

    async fn choose(&self, history: History, level: Level) -> Result<Candidate> {
        let (answer, answered) = oneshot::channel();
        let _ = self.questions.send((history, level, answer));
        answered.await.ok().flatten().ok_or_else(|| database::failed("the computer found no move"))
    }
}

impl AppState {
    pub async fn play_computer(
        &self,
        player: &Player,
        level: Level,
        clock: Option<TimeControl>,
        side: Option<Color>,
        start: Option<StartChoice>,
    ) -> Result<Game> {
        if level == Level::FULL {
            return Err(Fault::NotAllowed.because("The server’s computer plays at levels 1 to 11."));
        } else if self.computer.busy().len() >= MOST_WAITING {
            return Err(Fault::Busy.because("The computer has too many games just now. Try again in a moment."));
        }
        let (side, start) = (side.unwrap_or(Color::ALL[fastrand::usize(..2)]), checked_start(start)?);
        let players = ByColor::from_fn(|it| if it == side { player.id.clone() } else { PlayerId::of_computer(level) });
        let game =
            self.start_game(players, Terms { clock, rated: false }, drawn_start(start.as_ref())?, GameSource::Computer);
        game.await?.ok_or_else(database::unavailable)
    }

    /// It runs until it is dropped.
    pub async fn serve_computer(self: &Arc<Self>) {
        let mut calls = self.computer.calls.lock().await;
        while let Some(id) = calls.recv().await {
            if self.computer.busy().insert(id.clone()) {
                let app = Arc::clone(self);
                tokio::spawn(async move {
                    let outcome = app.take_computers_turn(&id).await;
                    app.computer.busy().remove(&id);
                    // The player may have done more in the meantime.
                    if outcome.is_ok_and(|has_acted| has_acted) {
                        let _ = app.computer.called.send(id);
                    }
                });
            }
        }
    }

    pub async fn call_computer_to_overdue_games(&self) -> Result<()> {
        for id in self.database.games_awaiting_computer(now() - OVERDUE, MOST_WAITING).await? {
            let _ = self.computer.called.send(id);
        }
        Ok(())
    }

    async fn take_computers_turn(&self, id: &GameId) -> Result<bool> {
        let game = self.game(id).await?;
        let Some((side, level)) = game.computer().filter(|_| game.awaits_computer()) else { return Ok(false) };
        let (history, player) = (game.history()?, &game.players[side]);
        let action = match game.offer_to_computer() {
            Some(Offer::Draw) => {
                // A weak level does not look ahead, so the strongest judges.
                let score = self.computer.choose(history.clone(), levels().last().unwrap_or(level)).await?.score;
                let own = if history.position().side_to_move() == side { score } else { -score };
                Action::Answer(Offer::Draw, accepts_draw(&(&history).into(), own))
            }
            Some(offer) => Action::Answer(offer, true),
            None => {
                let (choice, ()) = tokio::join!(self.computer.choose(history, level), tokio::time::sleep(PAUSE));
                if self.game(id).await?.version != game.version {
                    return Ok(true);
                }
                Action::Move { ply: game.ply(), text: choice?.mv.uci(Variant::Chess960), think_ms: Some(0) }
            }
        };
        match (self.act(id, Some((player, action.clone()))).await, action) {
            // A rematch cannot begin, or has lapsed. The offer must not stay open.
            (Err(refusal), Action::Answer(offer, true)) if refusal.code != Fault::Unavailable => {
                self.act(id, Some((player, Action::Answer(offer, false)))).await.map(|_| true)
            }
            (outcome, _) => outcome.map(|_| true),
        }
    }
}

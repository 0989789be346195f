//! Saying what happens on the board: to a screen reader always, and aloud if the player has asked for that.

use slint::{ComponentHandle, SharedString};

use super::Context;
use crate::app::speech::Utterance;
use crate::app::ui;

#[derive(Default)]
pub struct Announcer {
    /// What has been said of the result, and of the screen's other news.
    result: SharedString,
    news: SharedString,
    /// What the player has asked to hear.
    pub answer: Option<String>,
    is_odd: bool,
}

impl Context {
    /// Call it once the window is up to date.
    pub(super) fn announce(&mut self) {
        let is_analysis = self.route() == ui::Route::Analysis;
        let (speech, announcer) = (self.window.global::<ui::Speech>(), &mut self.announcer);
        let if_new = |said: &mut SharedString, text: SharedString| {
            (std::mem::replace(said, text.clone()) != text && !text.trim().is_empty()).then(|| text.trim().to_owned())
        };
        // The analysis board's arrow is no hint, and changes as the engine thinks.
        let is_wanted = |it: &&Utterance| !is_analysis || !matches!(it, Utterance::Hint(_));
        let mut sentences: Vec<String> =
            self.board.take_news().iter().filter(is_wanted).map(|it| it.words(&speech)).collect();
        sentences.extend(if_new(&mut announcer.result, speech.get_result()));
        sentences.extend(announcer.answer.take());
        if !sentences.is_empty() {
            // A screen reader says only what has changed, and both sides may make the same move.
            announcer.is_odd = !announcer.is_odd;
            speech.set_said((sentences.join(". ") + if announcer.is_odd { "" } else { " " }).into());
        }

        if self.settings.speak_moves && !self.is_suspended {
            sentences.extend(if_new(&mut announcer.news, speech.get_news()));
            if !sentences.is_empty() {
                self.host.speak(&sentences.join(". "), self.inbox.clone());
            }
        }
    }
}

//! Everything on the analysis screen but the board and the review.

use std::rc::Rc;

use slint::{ComponentHandle, Model, ModelRc, SharedString, ToSharedString, VecModel};

use super::model::Analysis;
use super::{review_view, tree_rows};
use crate::app::board::markup;
use crate::app::ui;
use crate::board::scene::sync;
use crate::rules::pgn::{GameResult, NodeId};
use crate::rules::{ByColor, Color, Variant};
use crate::study::{self, Appraisal, Eval, openings};

#[derive(Default)]
pub struct AnalysisView {
    lines: Rc<VecModel<ui::EngineLine>>,
    /// The revision and the node that were last shown.
    shown: Option<(u64, NodeId)>,
    /// The language and the notation that the review's sentences were worded in.
    wording: (SharedString, ui::Notation),
}

impl Analysis {
    /// Empty where the game does not say.
    pub(super) fn names(&self) -> ByColor<String> {
        let tag = |color| self.notebook.sheet().tags.known(if color == Color::White { "White" } else { "Black" });
        ByColor::from_fn(|color| {
            self.game.as_ref().map_or_else(|| tag(color).unwrap_or_default().into(), |game| game.short_name(color))
        })
    }
}

impl AnalysisView {
    pub fn new(window: &ui::AppWindow) -> AnalysisView {
        let view = AnalysisView::default();
        window.global::<ui::Analysis>().set_lines(view.lines.clone().into());
        view
    }

    pub fn show(&mut self, window: &ui::AppWindow, analysis: &Analysis) {
        let (shown, notebook) = (window.global::<ui::Analysis>(), &analysis.notebook);
        let wording = (window.global::<ui::Locale>().get_code(), window.global::<ui::Preferences>().get_notation());
        if std::mem::replace(&mut self.wording, wording) != self.wording {
            self.shown = None;
        }
        let last = self.shown.replace((analysis.revision, notebook.at()));
        if last.is_none_or(|(revision, _)| revision != analysis.revision) {
            show_game(&shown, analysis);
            review_view::show_summary(window, analysis);
        }
        if last != self.shown {
            show_node(&shown, analysis);
        }
        review_view::show_state(window, analysis);

        let line = |best: &Appraisal| ui::EngineLine {
            eval: best.eval.to_shared_string(),
            favours: if best.eval.win_percent(Color::White) >= 50.0 { ui::Side::White } else { ui::Side::Black },
            moves: study::line_text(notebook.position(), &best.line).into(),
        };
        let lines = analysis.lines().map_or(&[][..], |lines| &lines.best);
        sync(&self.lines, lines.iter().filter(|best| !best.line.is_empty()).map(line));
        let eval = analysis.eval();
        let text = |eval: Eval| if analysis.lines().is_some() { eval.to_string() } else { eval.cautious_text() };
        shown.set_eval(eval.map(text).unwrap_or_default().into());
        // While the engine starts on a new position the bar stays put, and does not swing to the middle.
        if eval.is_some() || analysis.lines.is_none() {
            shown.set_white_share(eval.map_or(0.5, |eval| eval.win_percent(Color::White) / 100.0));
        }

        shown.set_pen(analysis.pen.map_or(ui::Pen::Hint, |pen| markup::pen_to_markup(pen.into())));
        shown.set_bottom(analysis.bottom.into());
        shown.set_engine_is_on(analysis.settings.analysis_engine);
        shown.set_shows_threats(analysis.settings.analysis_threats);
        shown.set_can_play_on(analysis.position().outcome().is_none());
    }
}

fn show_game(shown: &ui::Analysis, analysis: &Analysis) {
    let ByColor { white, black } = analysis.names();
    shown.set_white_name(white.into());
    shown.set_black_name(black.into());
    shown.set_is_own(analysis.is_own);
    shown.set_can_edit_details(analysis.can_edit_details());
    shown.set_name(analysis.name().into());
    shown.set_is_chess960(analysis.notebook.sheet().variant == Variant::Chess960);
    shown.set_result(match analysis.notebook.sheet().result {
        GameResult::Open => "".into(),
        result => result.as_str().replace("1/2", "½").replace('-', "–").into(),
    });
    let rows = tree_rows::rows(analysis.notebook.tree(), analysis.review.as_ref(), analysis.report.as_ref());
    shown.set_rows(ModelRc::new(VecModel::from(rows)));
}

fn show_node(shown: &ui::Analysis, analysis: &Analysis) {
    let (tree, at) = (analysis.notebook.tree(), analysis.notebook.at());
    let node = at.index() as i32;
    let holds_it = |row: ui::TreeRow| row.moves.iter().any(|it| it.node == node && !it.san.is_empty());
    shown.set_row(shown.get_rows().iter().position(holds_it).unwrap_or(0) as i32);
    shown.set_node(node);
    shown.set_comment(analysis.notebook.comment().into());
    let opening = tree.ancestry(at).find_map(|id| openings::named(tree.position(id)));
    shown.set_opening(opening.map_or("", |opening| opening.name).into());
}

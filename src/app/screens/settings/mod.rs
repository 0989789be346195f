//! Settings, with its list of other engines, and About.

mod engines;

use slint::ComponentHandle;

use crate::app::shell::{Context, Handle, Screen};
use crate::app::ui::{self, Route};
use crate::play::EngineProbe;
use crate::rules::DrawRules;
use crate::store::Settings;

pub struct SettingsScreen {
    probe: EngineProbe,
}

pub fn bind(window: &ui::AppWindow, handle: &Handle<SettingsScreen>) {
    window.global::<ui::Preferences>().on_edited(handle.callback(|_, cx| {
        let spoke = cx.settings.speak_moves;
        cx.settings.change(|settings| read(&cx.window.global(), settings));
        // A sample, which also shows at once whether there is a voice.
        if cx.settings.speak_moves && !spoke {
            cx.announcer.answer = Some(cx.window.global::<ui::Speech>().invoke_move("Nxe5+".into()).into());
        }
    }));
    engines::bind(&window.global(), handle);
}

impl SettingsScreen {
    /// The whole window is drawn by the preferences, so they are shown from the start.
    pub fn new(cx: &mut Context) -> SettingsScreen {
        show(&cx.window, &cx.settings);
        engines::show_added(&cx.window.global(), &cx.settings.engines);
        SettingsScreen { probe: EngineProbe::new(cx.storage.wake.clone()) }
    }
}

impl Screen for SettingsScreen {
    fn routes(&self) -> &'static [Route] {
        &[Route::Settings, Route::About]
    }

    fn tick(&mut self, cx: &mut Context) {
        // The first visit's card changes some of them.
        show(&cx.window, &cx.settings);
        if let Some(program) = self.probe.poll() {
            cx.settings.change(|settings| settings.engines.push(program));
            engines::show_added(&cx.window.global(), &cx.settings.engines);
        }
        let shown = cx.window.global::<ui::Engines>();
        shown.set_is_checking(self.probe.is_running());
        shown.set_refusal(self.probe.refusal().unwrap_or_default().into());
    }

    fn is_busy(&self) -> bool {
        self.probe.is_running()
    }
}

fn show(window: &ui::AppWindow, settings: &Settings) {
    let shown = window.global::<ui::Preferences>();
    shown.set_language(settings.language.as_str().into());
    shown.set_notation(settings.notation.into());
    shown.set_text_size(settings.text_size.clamp(100, 200).into());
    shown.set_speak_moves(settings.speak_moves);
    shown.set_distinct_marks(settings.distinct_marks);
    shown.set_theme(settings.theme.into());
    shown.set_board_colors(settings.board_colors.into());
    shown.set_piece_set(settings.piece_set.into());
    shown.set_coordinates(settings.coordinates);
    shown.set_square_numbers(settings.square_numbers);
    shown.set_legal_move_dots(settings.legal_move_dots);
    shown.set_enlarge_dragged_piece(settings.enlarge_dragged_piece);
    shown.set_animation(settings.animation);
    shown.set_sound(settings.sound);
    shown.set_haptics(settings.haptics);
    shown.set_premoves(settings.premoves);
    shown.set_auto_queen(settings.auto_queen);
    shown.set_coach(settings.coach);
    shown.set_explain_refusals(settings.explain_refusals);
    shown.set_quick_replies(settings.quick_replies);
    shown.set_tournament_rules(settings.draw_rules == DrawRules::Tournament);
}

fn read(shown: &ui::Preferences, settings: &mut Settings) {
    settings.language = shown.get_language().into();
    settings.notation = shown.get_notation().into();
    settings.text_size = shown.get_text_size() as u8;
    settings.speak_moves = shown.get_speak_moves();
    settings.distinct_marks = shown.get_distinct_marks();
    settings.theme = shown.get_theme().into();
    settings.board_colors = shown.get_board_colors().into();
    settings.piece_set = shown.get_piece_set().into();
    settings.coordinates = shown.get_coordinates();
    settings.square_numbers = shown.get_square_numbers();
    settings.legal_move_dots = shown.get_legal_move_dots();
    settings.enlarge_dragged_piece = shown.get_enlarge_dragged_piece();
    settings.animation = shown.get_animation();
    settings.sound = shown.get_sound();
    settings.haptics = shown.get_haptics();
    settings.premoves = shown.get_premoves();
    settings.auto_queen = shown.get_auto_queen();
    settings.coach = shown.get_coach();
    settings.explain_refusals = shown.get_explain_refusals();
    settings.quick_replies = shown.get_quick_replies();
    settings.draw_rules = if shown.get_tournament_rules() { DrawRules::Tournament } else { DrawRules::Automatic };
}

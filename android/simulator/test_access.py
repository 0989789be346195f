"""TalkBack, the app's own voice, a keyboard, and the system's language and motion."""

import json

from driver import CLOSING, DOWN, UP
from phone_test import PhoneTest
from talkback import HOVER_ENTER, SCROLL_FORWARD, TalkBack
from test_activity import square

DPAD_UP, DPAD_LEFT, ENTER, CTRL, VOLUME_UP = 19, 21, 66, 113, 24
KEYS = {**{chr(ord("a") + at): 29 + at for at in range(26)}, **{str(digit): 7 + digit for digit in range(10)}}
CTRL_ON = 0x3000


class AccessTest(PhoneTest):
    def store_settings(self, **settings: object) -> None:
        (self.data / "settings.json").write_text(json.dumps({"version": 1, **settings}))

    def with_talkback(self) -> TalkBack:
        self.phone.do("talkback 1")
        self.phone.launch()
        self.phone.expect("java setOnHoverListener")
        return TalkBack(self.phone)

    def press(self, *codes: int, meta: int = 0) -> None:
        for code in codes:
            self.assertTrue(all(self.phone.send(f"key {action} {code} 0 {meta}") for action in (DOWN, UP)))

    def shortcut(self, letter: str) -> None:
        self.phone.send(f"key {DOWN} {CTRL}")
        self.press(KEYS[letter], meta=CTRL_ON)
        self.phone.send(f"key {UP} {CTRL}")

    def test_a_game_is_played_to_its_result_by_touch_and_double_taps(self) -> None:
        reader = self.with_talkback()
        reader.find("e2, white pawn")
        reader.perform(reader.touch(square("e2")))
        self.phone.until("the selection", lambda: reader.touch(square("e4")).words == "e4, empty, Possible move")
        mark = reader.perform(reader.touch(square("e4")))
        self.phone.until("the reply", lambda: len(self.phone.moves()) == 2)
        reader.hears(f" to {self.phone.moves()[1][-2:]}", mark)

        for control in ("Menu", "New game", "Two players"):
            reader.perform(reader.find(control))
        self.assertNotIn("e4, white pawn", [node.words for node in reader.nodes()], "it is behind the dialog")
        reader.perform(reader.find("Start"))
        reader.find("e2, white pawn")
        said = ["pawn to e4", "pawn to f5", "pawn e takes f5", "pawn to g5", "queen to h5, checkmate. White won"]
        for move, words in zip(["e2e4", "f7f5", "e4f5", "g7g5", "d1h5"], said):
            reader.perform(reader.touch(square(move[:2])))
            reader.hears(words, reader.perform(reader.touch(square(move[2:]))))
        reader.find("Rematch")

    def test_a_page_scrolls_to_what_is_out_of_sight(self) -> None:
        reader = self.with_talkback()
        for control in ("Menu", "Settings"):
            reader.perform(reader.find(control))
        reader.find("Language: English")

        def scrolled_to_the_end() -> bool:
            lists = [node for node in reader.nodes() if SCROLL_FORWARD in node.actions]
            for node in lists:
                self.phone.expect("java setScrollY", reader.perform(node, SCROLL_FORWARD))
            return not lists

        self.assertFalse(any(node.words.startswith("Speak moves") for node in reader.nodes()))
        self.phone.until("the end of Settings", scrolled_to_the_end)
        self.assertEqual(self.phone.expect("java speak", reader.perform(reader.find("Speak moves"))), "java speak knight takes e5, check en")

    def test_nothing_is_loaded_until_a_reader_is_on_and_nothing_is_sent_after(self) -> None:
        self.phone.launch()
        self.phone.tap(square("e2"))
        self.assertEqual(self.phone.seen("java loadClass"), [])
        # Its shortcut turns it on with no change of focus.
        self.phone.do("talkback 1")
        self.phone.send(f"touch {HOVER_ENTER} 5 5")
        self.phone.expect("java setOnHoverListener")
        TalkBack(self.phone).find("e2, white pawn, Selected")
        self.comes_to_rest()
        self.phone.expect("java setOnHoverListener null", self.phone.do("focus 0", "talkback 0", "focus 1"))
        self.phone.do(*CLOSING)

    def test_the_voice_waits_for_its_engine_and_a_missing_one_is_told_of(self) -> None:
        activity = self.phone.activity
        self.phone.launch()
        self.assertTrue(activity.speak("first", "de"))
        self.assertEqual(activity.spoken, [])
        activity.start_voice(0)
        self.assertTrue(activity.speak("second", "de"))
        self.assertEqual(activity.spoken, [("first", "de"), ("second", "de")])
        self.assertFalse(activity.speak("third", "tlh"))
        self.assertEqual(activity.voices, [], "an engine that was let go has to be shut down")
        activity.speak("fourth", "de")
        activity.start_voice(-1)
        self.assertFalse(activity.speak("fifth", "de"))

        self.store_settings(speak_moves=True)
        self.new_process().do("voice 0")
        reader = self.with_talkback()
        reader.perform(reader.find("Read the position"))
        reader.find("There is no voice to speak with")

    def test_a_keyboard_types_a_move_and_walks_the_squares(self) -> None:
        self.phone.launch()
        self.press(KEYS["e"], KEYS["4"], ENTER)
        self.phone.until("the reply", lambda: len(self.phone.moves()) == 2)
        self.shortcut("b")
        self.press(DPAD_LEFT, ENTER, DPAD_UP, ENTER)
        self.phone.until("the second move", lambda: self.phone.moves()[2:3] == ["d2d3"])
        self.assertFalse(self.phone.send(f"key {DOWN} {VOLUME_UP}"))

    def test_the_language_and_the_motion_follow_the_system(self) -> None:
        self.phone.do("language de")
        reader = self.with_talkback()
        reader.perform(reader.find("Menü"))
        reader.perform(reader.find("Einstellungen"))
        reader.find("Sprache: Deutsch")
        self.phone.do("language en", "animations 0", "configured")
        reader.find("Language: English")
        reader.perform(next(node for node in reader.nodes() if SCROLL_FORWARD in node.actions), SCROLL_FORWARD)
        reader.find("Animation, It is off while your system asks for less motion.")

"""What Android does to the app's classes, and what it does for them."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from intent import GRANT_READ, NEW_TASK, Intent
from interpreter import Instance, Interpreter, Thrown

MAIN, FORWARDER = "Lapp/touchmove/MainActivity;", "Lapp/touchmove/Forwarder;"
LANGUAGE_NOT_SUPPORTED = -2
CREATE = "onCreate(Landroid/os/Bundle;)V"


class ActivityClass:
    def __init__(self, folder: Path, command: Callable[[str], object]) -> None:
        self.command = command
        self.call = Interpreter(folder, self.android).call
        self.api_level = 30
        self.this = Instance(MAIN)
        self.back_callbacks: list[Instance] = []
        self.started: list[Intent] = []
        self.typed = ""
        # The engines that have not been shut down, and what they have said, with its language.
        self.voices: list[Instance] = []
        self.spoken: list[tuple[str, object]] = []

    def create(self, intent: Intent, is_restored: bool) -> None:
        self.this, self.back_callbacks = Instance(MAIN, {"intent": intent}), []
        self.call(f"{MAIN}-><init>()V", self.this)
        self.call(f"{MAIN}->{CREATE}", self.this, Instance("Landroid/os/Bundle;") if is_restored else None)

    def forwarded(self, intent: Intent) -> Intent:
        """What the main activity gets when another app sends this."""
        forwarder = Instance(FORWARDER, {"intent": intent})
        self.call(f"{FORWARDER}-><init>()V", forwarder)
        self.call(f"{FORWARDER}->{CREATE}", forwarder, None)
        assert "finished" in forwarder.fields, "an activity with no window has to finish before it resumes"
        assert len(self.started) == 1 and self.started[0].flags & NEW_TASK, self.started
        return self.started.pop()

    def on_new_intent(self, intent: Intent) -> None:
        self.call(f"{MAIN}->onNewIntent(Landroid/content/Intent;)V", self.this, intent)

    def on_activity_result(self, request: int, result: int, intent: Intent | None) -> None:
        self.call(f"{MAIN}->onActivityResult(IILandroid/content/Intent;)V", self.this, request, result, intent)

    def set_back_wanted(self, is_wanted: bool) -> None:
        self.call(f"{MAIN}->setBackWanted(Z)V", self.this, is_wanted)

    def invoke_back(self) -> bool:
        """Says whether there was a callback."""
        assert len(self.back_callbacks) <= 1, "a callback was left registered"
        for callback in self.back_callbacks:
            self.call(f"{callback.kind}->onBackInvoked()V", callback)
        return bool(self.back_callbacks)

    def press_done(self, typed: str) -> None:
        """In a dialog for which the app has called closeOnDone."""
        self.typed, view, dialog = typed, Instance("Landroid/widget/TextView;"), Instance("Landroid/app/Dialog;")
        self.call(f"{MAIN}->closeOnDone({view.kind}{dialog.kind})V", self.this, view, dialog)
        listener = view.fields["listener"]
        assert isinstance(listener, Instance)
        assert self.call(f"{listener.kind}->onEditorAction({view.kind}ILandroid/view/KeyEvent;)Z", listener, view, 6, None)

    def speak(self, text: str, language: str) -> bool:
        return bool(self.call(f"{MAIN}->speak(Ljava/lang/String;Ljava/lang/String;)Z", self.this, text, language))

    def start_voice(self, status: int) -> None:
        engine = self.voices[-1].fields
        engine["is_ready"] = status == 0
        self.call("Lapp/touchmove/Voice;->onInit(I)V", engine["listener"], status)

    def android(self, member: str, arguments: list[object]) -> object:
        holder, name = member.partition("(")[0].split("->")
        match (name, *arguments):
            case ("SDK_INT:I",):
                return self.api_level
            case ("<init>", Instance(_, fields), Intent() as original):
                fields["copy"] = original
            case ("<init>", Instance("Landroid/speech/tts/TextToSpeech;", fields) as engine, Instance(), listener):
                fields["listener"] = listener
                self.voices.append(engine)
            case ("forLanguageTag", str(tag)):
                return tag
            case ("setLanguage", Instance(_, {"is_ready": True} as fields), tag):
                fields["language"] = tag
                return 0 if tag in ("en", "de") else LANGUAGE_NOT_SUPPORTED
            case ("speak", Instance(_, {"is_ready": True, "language": tag}), str(text), 1, 0, 0):
                self.spoken.append((text, tag))
            case ("shutdown", Instance() as engine):
                self.voices.remove(engine)
            case ("<init>", Instance()):
                pass
            case ("onCreate", Instance(), _):
                if holder == "Landroid/app/NativeActivity;":
                    self.command("create")
            case ("getIntent", Instance(_, fields)):
                return fields["intent"]
            case ("finish", Instance(_, fields)):
                fields["finished"] = True
            case ("getFlags", Instance(_, {"copy": Intent(flags=flags)})):
                return flags
            case ("setFlags", Instance(_, {"copy": Intent() as copy} as fields), int(flags)):
                fields["copy"] = replace(copy, flags=flags)
            case ("setClass", Instance(_, fields), Instance(), str(kind)):
                fields["class"] = kind
            case ("startActivity", Instance(), Instance(_, {"copy": Intent() as copy, "class": kind})) if kind == MAIN:
                if copy.flags & GRANT_READ and "//refusing/" in str(copy):
                    raise Thrown("Ljava/lang/SecurityException;")
                self.started.append(copy)
            case ("addLast", queue, Instance(kind, fields)):
                assert queue is self.this.fields[f"{MAIN}->messages:Ljava/util/LinkedList;"]
                request, result = (fields.get(f"{kind}->{number}:I", 0) for number in ("what", "arg1"))
                self.command(f"message {request} {result}\t{fields.get(f'{kind}->obj:Ljava/lang/Object;') or ''}")
            case ("getOnBackInvokedDispatcher", Instance()) if self.api_level >= 33:
                return Instance("Landroid/window/OnBackInvokedDispatcher;")
            case ("registerOnBackInvokedCallback", Instance(), 0, Instance() as callback):
                self.back_callbacks.append(callback)
            case ("unregisterOnBackInvokedCallback", Instance(), Instance() as callback):
                self.back_callbacks.remove(callback)
            case ("goBack",):
                self.command("native goBack")
            case ("setOnEditorActionListener", Instance(_, fields), listener):
                fields["listener"] = listener
            case ("dismiss", Instance("Landroid/app/Dialog;")):
                self.command(f"type {self.typed}")
            case _:
                raise AssertionError(f"{member} is not simulated for {arguments} at level {self.api_level}")
        return None

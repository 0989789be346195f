"""Runs the app's classes, as disassembled from the APK. It knows only the instructions that they use."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(eq=False)
class Instance:
    kind: str
    fields: dict[str, object] = field(default_factory=dict)


class Thrown(Exception):
    """A Java exception. Its argument is the class."""


class Interpreter:
    def __init__(self, folder: Path, outside: Callable[[str, list[object]], object]) -> None:
        """`outside` stands for every method and static field that has no code in the APK."""
        self.outside = outside
        self.methods = {
            f"Lapp/touchmove/{path.stem};->{name}": [line.strip() for line in body.splitlines() if line.strip()]
            for path in folder.glob("app/touchmove/*.smali")
            for name, body in re.findall(r"^\.method (?:\w+ )*(\S+)\n(.*?)^\.end method", path.read_text(), re.M | re.S)
        }

    def call(self, method: str, *arguments: object) -> object:
        code, at = self.methods.get(method), 0
        if not code:
            return self.outside(method, list(arguments))
        registers = {f"p{index}": value for index, value in enumerate(arguments)}
        result: object = None

        def number(register: str) -> int:
            value = registers[register]
            assert isinstance(value, int), f"{register} holds {value}"
            return value

        while True:
            match re.sub("[{},]", " ", code[at].partition("#")[0]).split():
                case [word, *_] if word[0] in ":." or word == "check-cast":
                    pass
                case ["return-void"]:
                    return None
                case ["return" | "return-object", source]:
                    return registers[source]
                case ["const" | "const/4" | "const/16", target, literal]:
                    registers[target] = int(literal, 0)
                case ["const-class", target, kind]:
                    registers[target] = kind
                case ["new-instance", target, kind]:
                    registers[target] = Instance(kind)
                case ["move-result" | "move-result-object", target]:
                    registers[target] = result
                case ["and-int/2addr", target, source]:
                    registers[target] = number(target) & number(source)
                case ["or-int/2addr", target, source]:
                    registers[target] = number(target) | number(source)
                case ["goto", label]:
                    at = code.index(label)
                case ["if-nez" | "if-eqz" as test, source, label]:
                    at = code.index(label) if bool(registers[source]) == (test == "if-nez") else at
                case ["if-lt", left, right, label]:
                    at = code.index(label) if number(left) < number(right) else at
                case ["sget", target, name]:
                    registers[target] = self.outside(name, [])
                case ["iput" | "iput-object", source, holder, name]:
                    fields_of(registers[holder], name)[name] = registers[source]
                case ["iget-object", target, holder, name]:
                    registers[target] = fields_of(registers[holder], name).get(name)
                case [word, *sources, name] if word.startswith("invoke-"):
                    try:
                        result = self.call(name, *(registers[source] for source in sources))
                    except Thrown as thrown:
                        at = handler(code, at, thrown)
                case _:
                    raise AssertionError(f"{code[at]} is not simulated")
            at += 1


def handler(code: list[str], at: int, thrown: Thrown) -> int:
    for kind, start, end, label in re.findall(r"\.catch (\S+) \{(\S+) \.\. (\S+)\} (\S+)", "\n".join(code)):
        if kind == thrown.args[0] and code.index(start) < at < code.index(end):
            return code.index(label)
    raise thrown


def fields_of(holder: object, name: str) -> dict[str, object]:
    assert isinstance(holder, Instance) and name.startswith(holder.kind), f"{holder} has no {name}"
    return holder.fields

"""A screen reader, which knows the app only by the nodes and events that Android is given."""

from dataclasses import dataclass

from driver import Phone, Point

HOST = -1
CLICK, SCROLL_FORWARD = 0x10, 0x1000
HOVER_MOVE, HOVER_ENTER, HOVER_EXIT = 7, 9, 10
EVENT_HOVER_ENTER, EVENT_CONTENT_CHANGED = 0x80, 0x800


@dataclass(frozen=True)
class Node:
    id: int
    words: str
    bounds: list[int]
    actions: list[int]
    children: list[int]
    is_live: bool


class TalkBack:
    def __init__(self, phone: Phone) -> None:
        self.phone = phone

    def node(self, number: int) -> Node:
        mark = self.phone.do(f"node {number}")

        def calls(method: str) -> list[str]:
            return [event.split(" ", 2)[2] for event in self.phone.seen(f"java {method} ", mark)]

        return Node(
            number,
            words="".join(calls("setContentDescription")).strip(),
            bounds=[int(edge) for edges in calls("setBoundsInScreen") for edge in edges.split()],
            actions=[int(action) for action in calls("addAction")],
            children=[int(child.split()[1]) for child in calls("addChild")],
            is_live=calls("setLiveRegion") == ["1"],
        )

    def nodes(self, number: int = HOST) -> list[Node]:
        """In the order in which swiping right reads them."""
        node = self.node(number)
        return [node, *(below for child in node.children for below in self.nodes(child))]

    def find(self, words: str) -> Node:
        return self.phone.until(words, lambda: next((it for it in self.nodes() if it.words.startswith(words)), None))

    def events(self, kind: int, since: int) -> list[int]:
        """The nodes that events of this kind were about."""
        calls = [call.split() for call in self.phone.events[since:] if call.startswith(("java obtain", "java setSource"))]
        pairs = zip(calls, calls[1:])
        return [int(source[3]) for made, source in pairs if made[2:] == [str(kind)] and source[1] == "setSource"]

    def touch(self, point: Point) -> Node:
        """Android offers the app's own input queue a hover first, and passes it to the view only if that declines."""
        x, y = map(int, point)
        assert not self.phone.send(f"touch {HOVER_ENTER} {x} {y}"), "the app has swallowed a hover"
        mark = self.phone.do(f"hover {HOVER_ENTER} {x} {y}", f"hover {HOVER_EXIT} {x} {y}")
        return self.node(self.events(EVENT_HOVER_ENTER, mark)[0])

    def perform(self, node: Node, action: int = CLICK) -> int:
        """A double tap, unless another action is given. Returns a mark."""
        assert action in node.actions, node
        mark = self.phone.do(f"perform {node.id} {action}")
        assert self.phone.seen("performed", mark) == ["performed 1"]
        return mark

    def hears(self, words: str, since: int) -> None:
        """Waits for an event about a live region that then says so."""

        def is_said() -> bool:
            changed = [self.node(it) for it in set(self.events(EVENT_CONTENT_CHANGED, since)) - {HOST}]
            return any(node.is_live and words in node.words for node in changed)

        self.phone.until(f"hearing {words}", is_said)

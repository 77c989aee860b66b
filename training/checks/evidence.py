"""What is known of the attempt in hand. The checks read it, and add their findings to it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ...models.events import Event
from ...models.scene import AttachmentKind
from ...models.state import LugState, TorqueSample
from ...models.text import capitalised
from ..findings import Finding, Kind
from ..jobs.plan import Plan
from ..jobs.tasks import Task
from .bench import Toolkit, ToolStatus, WorkStatus
from .fastener import Nut
from .progress import Progress
from .pull import Pull, TrackedTime

_Key = tuple[Kind, str]


class Ledger:
    """The mistakes of one attempt: those that stand, that were put right, and that are news.

    It keeps one of a kind for each subject, which is usually a lug, so it doesn't grow. Nothing
    mends those that are `lasting`.
    """

    def __init__(self) -> None:
        self._mendable: dict[_Key, Finding] = {}
        self.lasting: dict[_Key, Finding] = {}
        self._mended: dict[_Key, Finding] = {}
        self._going_on: set[_Key] = set()
        self._news: list[Finding] = []

    @property
    def standing(self) -> list[Finding]:
        found = (*self._mendable.values(), *self.lasting.values())
        return sorted(found, key=lambda each: each.time_s)

    @property
    def mended(self) -> list[Finding]:
        again = self._mendable.keys() | self.lasting.keys()
        return [found for key, found in self._mended.items() if key not in again]

    def get(self, kind: Kind, subject: str) -> Finding | None:
        return self._mendable.get((kind, subject))

    def add(self, found: Finding, subject: str | None = None, *, lasting: bool = False) -> None:
        """Within one act, a mistake that goes on keeps its time and takes the latest words."""
        key = (found.kind, subject or found.lug or "")
        book = self.lasting if lasting else self._mendable
        if key in book and key in self._going_on:
            found = replace(found, time_s=book[key].time_s)
        else:
            self._going_on.add(key)
            self._news.append(found)
        book[key] = found

    def next_act(self) -> None:
        """From now on, any mistake is a new one."""
        self._going_on.clear()

    def mend(self, kind: Kind, subject: str) -> None:
        if found := self._mendable.pop((kind, subject), None):
            self._mended[kind, subject] = found

    def make_lasting(self, kind: Kind, subject: str) -> None:
        if found := self._mendable.pop((kind, subject), None):
            self.lasting.setdefault((kind, subject), found)

    def news(self) -> list[Finding]:
        """The mistakes that have begun since it was last asked."""
        news, self._news = self._news, []
        return news


class Evidence:
    """`latest` is the lug that was last worked on, and the tool that did it: none, for fingers.

    `zeroed` are the gauges that read nothing on a slack bolt. `early` has the task of each lug,
    part or use of the lift that came too soon, for as long as undoing it would mend that.
    """

    def __init__(self, plan: Plan, start: Mapping[str, LugState], tools: Toolkit) -> None:
        self.plan, self.tools = plan, tools
        self.work = WorkStatus(plan)
        self.progress = Progress(plan, start, self.work)
        self.time, self.ledger = TrackedTime(), Ledger()
        self.latest = ("", "")
        self.zeroed: set[str] = set()
        self.early: dict[str, Task] = {}
        self.now_s = 0.0

    def finding(self, kind: Kind, nut: Nut | None, what: str, remedy: str = "") -> Finding:
        """`what` calls the nut or bolt `{nut}`."""
        words = capitalised(what.replace("{nut}", nut.place.phrase) if nut else what)
        return Finding(kind, nut.name if nut else None, self.now_s, words, remedy=remedy)

    def condemn(self, found: Finding, task: Task | None = None) -> None:
        """A finding after which its nut must be slackened, and this task or its own done again."""
        nut = self.progress.nuts[found.lug or ""]
        own = nut.pull.task if nut.pull and nut.pull.reached else nut.tightening
        nut.must_redo(nut.redo_of(task or own))
        self.ledger.add(found, lasting=not nut.tasks)

    def kinds_on(self, tool: ToolStatus) -> set[AttachmentKind]:
        parts = self.plan.scene.attachments
        return {parts[name].kind for name in tool.chain if name in parts}

    def lacking(self, tool: ToolStatus, task: Task) -> list[str]:
        """What the task wants on this tool. Another of the same kind will do."""
        parts = self.plan.scene.attachments
        return [name for name in task.attachments if parts[name].kind not in self.kinds_on(tool)]

    def suits(self, tool: ToolStatus, task: Task) -> bool:
        return tool.name in task.tools and not self.lacking(tool, task)


class JobCheck:
    """Judges one thing through one attempt. A check overrides the moments that matter to it."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.plan = evidence, evidence.plan
        self.progress, self.ledger = evidence.progress, evidence.ledger
        self.fault = evidence.finding

    def hear(self, event: Event, nut: Nut | None) -> None:
        """Any event, with the nut that it names."""

    def seated(self, pull: Pull, nut: Nut) -> None:
        """The socket has gone onto a nut."""

    def clicked(self, pull: Pull, nut: Nut) -> None:
        """The first click of a pull."""

    def tightening(self, pull: Pull, nut: Nut, sample: TorqueSample) -> None:
        """Each frame on a nut, with a tool driving the way that tightens."""

    def loosening(self, pull: Pull, nut: Nut) -> None:
        """Each frame on a nut that a tool has turned the other way."""

    def touched(self, nut: Nut) -> None:
        """Each frame with a tool or fingers on a nut, after those."""

    def left(self, pull: Pull, nut: Nut) -> None:
        """The socket has come off."""

    def inspect_nut(self, nut: Nut, known: set[Kind]) -> Finding | None:
        """What is wrong with a nut as it stands, given the kinds of finding that it has already.

        It must change nothing, since the attempt may go on.
        """
        return None

    def inspect_bench(self) -> Iterable[Finding]:
        """The same, for what isn't one nut."""
        return ()

    def condemn(self, kind: Kind, nut: Nut, what: str) -> None:
        self.evidence.condemn(self.fault(kind, nut, what))

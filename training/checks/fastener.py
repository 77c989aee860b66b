"""How far one fastener has got through its own tasks."""

from itertools import takewhile
from typing import NamedTuple

from ...models.enums import Phase
from ...models.scene import Place
from ...models.state import LugState
from ..jobs.targets import GROSS_SHARE
from ..jobs.tasks import PULLING, Measure, Target, Task, Verb
from .pull import Pull

BARE = (Phase.OFF, Phase.ATTACHMENT)
BARELY_SHARE = 0.1  # of its torque: a nut with less isn't really tightened
CRACKED_SHARE = 0.2  # of the clamp force that it had: under this, a nut has been loosened
SLACK_SHARE = 0.9  # of a pass's torque: a nut backed off this far can be tightened afresh
HOLDING_DEG = -360.0  # from its seat
RIGHT_OFF = -1.0  # a torque that no fastener gets under while it is on


class Redo(NamedTuple):
    """A fastener must be slackened to under `below_nm`, and go back to its own task `position`."""

    position: int
    below_nm: float


class Nut:
    """One nut or bolt, which has had the first `done` of its `tasks`.

    `found_nm` is the torque that the job's tightening began from. It finished its last task at
    `finished_deg`, `finished_nm` and `finished_kn`, and `datums` has where each of its angles
    began. It is `started` once fingers have done their part, and `pulled` once any tightening has
    begun. A gauge read it at `gauged_deg`, if it hasn't turned since. It `binds` if it went on
    crooked, and is `spoilt` if its bolt or stud should be replaced; it has `yielded` if its own
    angle stretched it for good. `by_neighbours_nm` is what it has gained since a tool last turned
    it. It has a `pull` while a tool is on it.
    """

    def __init__(self, place: Place, tasks: tuple[Task, ...], start: LugState) -> None:
        self.place, self.name, self.noun = place, place.name, place.fastener.form
        self.tasks, self.done = tasks, 0
        self.phase, self.elongation_mm = start.phase, start.elongation_mm
        self.torque = self.found_nm = self.finished_nm = start.torque_nm
        self.angle_deg = self.finished_deg = start.angle_deg
        self.preload_kn = self.finished_kn = start.preload_kn
        self.pull: Pull | None = None
        self.redo: Redo | None = None
        self.datums: dict[Task, float] = {}
        self.gauged_deg: float | None = None
        self.started = self.pulled = self.binds = False
        self.spoilt = self.yielded = self.crossed = self.stripped = False
        self.by_neighbours_nm = 0.0
        pulls = [self.target(task).torque_nm for task in self.ahead(*PULLING, Verb.TURN)]
        self.gross_nm = GROSS_SHARE * max(self.torque, *pulls or [self.place.target_torque])

    @property
    def due(self) -> Task | None:
        return self.tasks[self.done] if self.done < len(self.tasks) else None

    @property
    def last(self) -> Task | None:
        return self.tasks[self.done - 1] if self.done else None

    @property
    def tightening(self) -> Task | None:
        """The task that turning it on would count toward, or go beyond."""
        begun = self.due_to(Verb.TURN) if self.due in self.datums else None
        due = begun or self.due_to(Verb.SNUG, *PULLING)
        return due or self.just_had(Verb.SNUG, *PULLING, Verb.TURN)

    @property
    def ceiling(self) -> Target | None:
        """The highest of the torques that it is being brought through, if they are judged."""
        task = self.tightening
        ahead = self.tasks[self.tasks.index(task) :] if task else ()
        run = takewhile(lambda each: each.verb in (Verb.SNUG, *PULLING), ahead)
        targets = [each.targets[self.name] for each in run if each.verb in PULLING]
        top = max(targets, key=lambda target: target.torque_nm, default=None)
        return top if top and top.measure is not Measure.STRETCH else None

    @property
    def too_tight(self) -> bool:
        """It may have been found so. What its neighbours have added is nobody's doing."""
        task = self.tightening
        if task and (target := self.target(task)).measure is Measure.STRETCH:
            return self.elongation_mm > target.high
        own = self.torque - max(self.by_neighbours_nm, 0.0)
        return (top := self.ceiling) is not None and own > top.high

    @property
    def gauge(self) -> str:
        """The one that is to read its stretch, in a task to come."""
        to_come = (t for t in self.ahead(Verb.TIGHTEN) if self.target(t).measure is Measure.STRETCH)
        return next((task.gauge for task in to_come), "")

    @property
    def unread(self) -> bool:
        """Whether it goes by a stretch, which no gauge has shown since it last turned."""
        return self.judged_by(Measure.STRETCH) and self.gauged_deg is None

    @property
    def untouched(self) -> bool:
        """Whether it has a torque to come, and has had no pass and gained next to nothing."""
        gained, to_come = self.torque - self.found_nm, self.ahead(*PULLING)[:1]
        return not self.pulled and any(
            gained < BARELY_SHARE * self.target(t).torque_nm for t in to_come
        )

    @property
    def relaxed(self) -> bool:
        """Whether it was finished, and has since lost more than is allowed."""
        if self.due or not self.last:
            return False
        target = self.target(self.last)
        return target.measure is Measure.TORQUE and self.torque < target.low <= self.finished_nm

    @property
    def has_head(self) -> bool:
        """A broken stud's nut has gone with its end."""
        broken = self.phase is Phase.FAILED and self.noun == "nut" and not self.stripped
        return self.phase is not Phase.OFF and not broken

    @property
    def holds(self) -> bool:
        """Whether it is near enough to its seat to keep its part from rocking."""
        return self.has_head and self.angle_deg > HOLDING_DEG

    def due_to(self, *verbs: Verb) -> Task | None:
        """The task that it is due, if that is one of these."""
        return due if (due := self.due) and due.verb in verbs else None

    def just_had(self, *verbs: Verb) -> Task | None:
        return last if (last := self.last) and last.verb in verbs else None

    def ahead(self, *verbs: Verb) -> list[Task]:
        """Such tasks as it has yet to have."""
        return [task for task in self.tasks[self.done :] if task.verb in verbs]

    def target(self, task: Task) -> Target:
        return task.targets[self.name]

    def has_had(self, task: Task) -> bool:
        return self.due is None or self.due.index > task.index

    def judged_by(self, measure: Measure) -> bool:
        return (task := self.tightening) is not None and self.target(task).measure is measure

    def turned_deg(self, task: Task) -> float:
        """Since this angle began, and in its direction."""
        turned = self.angle_deg - self.datums.get(task, self.angle_deg)
        return -turned if task.verb is Verb.BACK_OFF else turned

    def stands_done(self, task: Task) -> bool:
        """Whether a task that goes by how the fastener stands, and not by a pull, is done."""
        match task.verb:
            case Verb.LOOSEN:
                return not self.has_head or self.preload_kn <= CRACKED_SHARE * self.finished_kn
            case Verb.BACK_OFF:
                return not self.has_head or self.turned_deg(task) >= self.target(task).low
            case Verb.REMOVE:
                return not self.has_head
            case Verb.START:
                down = self.preload_kn > 0 or self.angle_deg >= self.target(task).value
                return self.phase not in BARE and down
        return False

    def redo_of(self, task: Task | None) -> Redo:
        """What it takes to do this task again. A check or an angle begins from its torque."""
        earlier = self.tasks[: self.tasks.index(task) + 1] if task else ()
        bases = [each for each in earlier if each.verb in (Verb.START, Verb.SNUG, Verb.TIGHTEN)]
        if not bases:
            return Redo(self.done, SLACK_SHARE * self.place.target_torque)
        base, target = bases[-1], self.target(bases[-1])
        below = {Verb.START: RIGHT_OFF, Verb.SNUG: target.low}
        level = min(target.torque_nm, self.torque or target.torque_nm)
        return Redo(self.tasks.index(base), below.get(base.verb, SLACK_SHARE * level))

    def must_redo(self, redo: Redo) -> None:
        before = self.redo or redo
        self.redo = Redo(min(redo.position, before.position), min(redo.below_nm, before.below_nm))

    def go_back_to(self, position: int) -> None:
        self.done = min(self.done, position)
        for task in self.tasks[self.done :]:
            self.datums.pop(task, None)

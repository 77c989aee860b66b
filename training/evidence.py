"""What is known of the attempt in hand. The checks read it, and add their findings to it."""

from collections.abc import Mapping

from ..models.state import LugState
from .findings import Kind, finding_on
from .ledger import Ledger
from .plan import Plan
from .progress import JobProgress, NutProgress
from .pull import Pull
from .tracked_time import TrackedTime
from .wrench_status import WrenchStatus

# After one of these a nut's torque can't be trusted. Doing the nut again mends it.
CALL_FOR_REDOING = (
    Kind.WRONG_SETTING,
    Kind.JERKED,
    Kind.PULLED_PAST_CLICK,
    Kind.OVER_TORQUE,
    Kind.OILED,
)


class Evidence:
    """`oil` is where the panel's lever stands, and `pull` is None while the socket is off."""

    def __init__(
        self, plan: Plan, start: Mapping[str, LugState], wrench: WrenchStatus, oil: float
    ) -> None:
        self.plan, self.wrench, self.oil = plan, wrench, oil
        self.progress, self.time, self.ledger = JobProgress(plan, start), TrackedTime(), Ledger()
        self.pull: Pull | None = None
        self.now_s = 0.0

    def find(self, kind: Kind, nut: NutProgress, what: str) -> None:
        """`what` calls the nut `{nut}`."""
        self.ledger.add(finding_on(nut.name, kind, self.now_s, what))

    def condemn(self, kind: Kind, nut: NutProgress, what: str) -> None:
        """A finding after which the nut must be slackened and done again."""
        nut.needs_redoing = True
        self.find(kind, nut, what)

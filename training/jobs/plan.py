"""A job, worked out for one scene."""

from dataclasses import replace
from functools import cached_property

from ...models.config import Config
from ...models.errors import InputError
from ...models.scene import AttachmentKind, compile_scene
from ...models.units import Units
from .dry_run import UnsuitedJobError
from .expanding import expand_job
from .job import Job
from .obstacles import obstacles, tool_obstacles
from .tasks import PULLING, Measure, Task, Verb


class Plan:
    """A `job`'s `tasks` in a `scene`. `tasks` and `units` may be given in place of their own."""

    def __init__(
        self,
        job: Job,
        config: Config,
        tasks: tuple[Task, ...] | None = None,
        units: Units | None = None,
    ) -> None:
        self.job, self.config, self.scene = job, config, compile_scene(config)
        if units:
            self.scene = replace(self.scene, units=units)
        try:
            self.tasks = tasks or tuple(map(self._able_tools_first, expand_job(job, self.scene)))
        except UnsuitedJobError as error:
            raise InputError(f"the job's {error.path[-1]}: {error}") from None
        self.show, self.show_force = self.scene.units.show, self.scene.units.show_force
        wrench = self.scene.main_tool
        self.wind_down = job.wind_down and wrench.has_collar and wrench.name in self.scene.tools

    @cached_property
    def tasks_at(self) -> dict[str, tuple[Task, ...]]:
        """Each place's own tasks, in order."""
        places = self.scene.places
        return {name: tuple(t for t in self.tasks if name in t.targets) for name in places}

    @cached_property
    def last_passes(self) -> dict[str, Task]:
        """For each place that is left tight, the task that gives it its last torque or angle."""
        last = {name: own[-1] for name, own in self.tasks_at.items() if own}
        return {name: task for name, task in last.items() if task.verb in (*PULLING, Verb.TURN)}

    @cached_property
    def optional(self) -> set[str]:
        """The places that are due only if a move, which leaves a choice, goes their way."""
        choices = {port for task in self.tasks if task.ports[task.moves :] for port in task.ports}
        return {name for name, place in self.scene.places.items() if choices & {*place.needs}}

    @cached_property
    def problem(self) -> str | None:
        """Why nobody could pass with these fasteners and these tools, if that is so."""
        by_cause: dict[str, str] = {}  # the first place that has a cause speaks for the rest
        for words in obstacles(self.scene, self.tasks):
            by_cause.setdefault(words.rpartition(", but ")[2], words)
        return " ".join(by_cause.values()) or None

    @cached_property
    def needs_the_dial(self) -> bool:
        """Whether a torque is to come from a tool with no click."""
        clicking = {name for name, tool in self.scene.tools.items() if tool.clicks}
        unclicked = (task for task in self.tasks if task.tool not in clicking)
        return any(t.measure is Measure.TORQUE for task in unclicked for t in task.targets.values())

    @cached_property
    def lacks_an_angle_gauge(self) -> bool:
        """If none fits an angle's tools, the board is the only means of reading it."""
        angled = (task for task in self.tasks if task.verb in (Verb.TURN, Verb.BACK_OFF))
        return any(AttachmentKind.ANGLE_GAUGE not in (*t.attachments, *t.aids) for t in angled)

    @cached_property
    def turns_into_yield(self) -> bool:
        """Whether an angle is meant to stretch a bolt for good."""
        return any(
            1000 * target.clamp_kn >= self.scene.places[name].mechanics.yield_preload
            for task in self.tasks
            for name, target in task.targets.items()
            if task.verb is Verb.TURN
        )

    def last_torque(self, place: str) -> float:
        """N·m of its last pull, or its own target if the job has none."""
        pulls = [task.targets[place] for task in self.tasks_at[place] if task.verb in PULLING]
        return pulls[-1].torque_nm if pulls else self.scene.places[place].target_torque

    def wound_down(self, setting: float) -> bool:
        wrench = self.scene.main_tool.config
        return setting <= wrench.minimum_torque + 2.001 * wrench.torque_per_notch

    def name_of(self, thing: str) -> str:
        """Of a tool, an attachment or a part. A torque wrench alone on the bench is "wrench"."""
        scene = self.scene
        if part := scene.attachments.get(thing):
            return " ".join(dict.fromkeys((part.stamp, part.kind.replace("_", " "))))
        if thing in scene.components:
            return scene.components[thing].title
        alone = thing not in scene.tools or list(scene.tools) == [scene.main_tool.name]
        return thing.replace("_", " ") if alone else scene.tools[thing].title

    def _able_tools_first(self, task: Task) -> Task:
        if not task.tools[1:]:
            return task
        tools = sorted(task.tools, key=lambda name: any(tool_obstacles(self.scene, task, name)))
        return replace(task, tools=tuple(tools))

"""Turns a job's tables into tasks for one scene, or says which key doesn't suit it."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from ...models.enums import Holding, Motion
from ...models.errors import suggest
from ...models.scene import Scene, Tool, same_size
from ...models.scene.attachments import AttachmentKind, check_chain
from ...models.scene.places import Place, star
from . import targets
from .dry_run import DryRun, UnsuitedJobError
from .job import Job, TaskEntry
from .tasks import LIFTING, PULLING, Measure, Order, Target, Task, Verb


def expand_job(job: Job, scene: Scene) -> tuple[Task, ...]:
    """Every pass of the job, in its order. It needs no engine. Raises UnsuitedJobError."""
    expansion = _Expansion(job, scene)
    for index, entry in enumerate(job.tasks):
        try:
            expansion.add(entry, index + 1)
        except UnsuitedJobError as error:
            inherited = error.path == ("stages",) and entry.stages is None
            error.path = error.path if inherited else ("tasks", index, *error.path)
            raise
    if not job.tasks:
        expansion.add_the_usual()
    return _with_snug_targets(expansion.tasks, job, scene)


class _Expansion:
    """The tasks of the tables so far."""

    def __init__(self, job: Job, scene: Scene) -> None:
        self._job, self._scene, self._paper = job, scene, DryRun(scene)
        self.tasks: list[Task] = []
        self._last: frozenset[int] = frozenset()  # the last table's tasks, and all before them
        self._named: dict[str, frozenset[int]] = {}

    def add(self, entry: TaskEntry, number: int) -> None:
        after = self._last if entry.after is None else frozenset()
        for name in self._expand("after", entry.after or (), self._named, "earlier task"):
            after |= self._named[name]
        if entry.name in self._named:
            raise UnsuitedJobError("an earlier task has this name; choose another", "name")
        self._append(self._passes(entry), number, after)
        if entry.name:
            self._named[entry.name] = self._last

    def add_the_usual(self) -> None:
        """Nothing tells the learner of an order between these, so they have none."""
        scene = self._scene
        on_at_all = Target(Measure.ANGLE, -math.inf, -math.inf)
        self._append([Task(Verb.START, targets=dict.fromkeys(scene.places, on_at_all))])
        turning = [tool for tool in scene.tools.values() if not tool.gauges]
        tool = scene.main_tool if scene.main_tool.name in scene.tools or not turning else turning[0]
        entry = TaskEntry(do="tighten", places=("*",), tool=tool.name, order=self._job.order)
        for joint in scene.joints:
            task = self._ordered(Task(Verb.TIGHTEN, tools=(tool.name,)), entry.order, joint.names)
            self._append(self._tightening(task, entry, tool))

    def _append(
        self, passes: Sequence[Task], number: int = 0, after: frozenset[int] = frozenset()
    ) -> None:
        """A place's own angle may follow its torque at once, and not wait for the others'."""
        self._last = after
        for task in passes:
            after = after if task.verb is Verb.TURN else self._last
            task = replace(task, index=len(self.tasks), number=number, after=after)
            self.tasks.append(self._paper.do(replace(task, aids=self._aids(task))))
            self._last |= {task.index}

    def _aids(self, task: Task) -> tuple[str, ...]:
        """An angle is read on the bench's angle gauge, if that fits each of the task's tools."""
        gauge = self._scene.attachments.get(AttachmentKind.ANGLE_GAUGE)
        if not gauge or task.verb not in (Verb.TURN, Verb.BACK_OFF) or task.attachments:
            return ()
        tools = (self._scene.tools.get(name, self._scene.main_tool) for name in task.tools)
        fit = (t.takes_sockets and same_size(t.config.drive, gauge.input_drive) for t in tools)
        return (gauge.name,) if all(fit) else ()

    def _passes(self, entry: TaskEntry) -> list[Task]:
        verb, scene = Verb(entry.do), self._scene
        if verb in LIFTING and not any(p.moves is Motion.LIFT for p in scene.components.values()):
            raise UnsuitedJobError("this scene has no lift", "do")
        if verb is Verb.TEST and "test" not in scene.toggles:
            raise UnsuitedJobError("no joint here has a test_pressure; give one that", "do")
        if verb in (*LIFTING, Verb.TEST):
            return [Task(verb)]
        if verb is Verb.MOVE:
            return [self._move(entry)]
        names = self._expand("places", entry.places, scene.places, "place")
        if verb is Verb.START:
            return [Task(verb, targets={n: targets.by_hand(scene.places[n]) for n in names})]
        task = self._ordered(self._with_tools(verb, entry), entry.order, names)
        if entry.angle:
            verb = Verb.TURN if verb is Verb.TIGHTEN else Verb.BACK_OFF
            angles = dict.fromkeys(task.places, targets.by_angle(entry.angle, self._job))
            return [replace(task, verb=verb, targets=angles)]
        if verb is Verb.TIGHTEN:
            return self._tightening(task, entry, scene.tools[task.tool])
        return [task]

    def _move(self, entry: TaskEntry) -> Task:
        scene = self._scene
        parts = self._expand("parts", entry.parts, scene.components, "part")
        ports = self._expand("to", entry.to, scene.ports, "port")
        for part in (scene.components[name] for name in parts):
            if part.hold is Holding.FIXED:
                raise UnsuitedJobError(f"{part.name} is fixed, and can't be moved", "parts")
            fitting = [name for name, port in scene.ports.items() if port.kind == part.config.fits]
            if wrong := [port for port in ports if port not in fitting]:
                fits = ", ".join(fitting) or "none"
                raise UnsuitedJobError(f"{part.name} doesn't fit {wrong[0]}; it fits {fits}", "to")
        return Task(Verb.MOVE, parts=parts, ports=ports)

    def _with_tools(self, verb: Verb, entry: TaskEntry) -> Task:
        tools = [self._turning_tool("tool", name) for name in entry.tools]
        parts, chain = self._scene.attachments, entry.attachments
        for tool in tools if chain else ():
            if not tool.takes_sockets:
                raise UnsuitedJobError(f"the {tool.title} has no square drive", "attachments")
            try:
                check_chain(chain, parts, tool.config.drive)
            except ValueError as error:
                raise UnsuitedJobError(str(error), "attachments") from None
        if chain and parts[chain[-1]].across_flats:
            message = "list only what goes between the tool and its socket"
            raise UnsuitedJobError(message, "attachments")
        hammer = max(tools, key=lambda tool: tool.hammers)
        powers = len(hammer.config.blow_energies)
        if entry.power and not (hammer.hammers and entry.power <= powers):
            has = f"has {powers} powers" if hammer.hammers else "has no hammer, so it has no power"
            raise UnsuitedJobError(f"the {hammer.title} {has}", "power")
        power = (entry.power or hammer.config.power) if hammer.hammers else None
        return Task(verb, tools=entry.tools, attachments=chain, power=power)

    def _ordered(self, task: Task, order: str | tuple[str, ...], names: Sequence[str]) -> Task:
        """Gives the task its places, with no targets yet."""
        scene, ring = self._scene, self._ring(names)
        if isinstance(order, tuple):
            places = self._expand("order", order, scene.places, "place")
            twice = [name for name in order if order.count(name) > 1]
            if odd := twice or sorted({*places} ^ {*names}):
                message = f"list each of this task's places once, and no other; see {odd[0]}"
                raise UnsuitedJobError(message, "order")
            order = Order.LISTED
        elif order != Order.ANY:
            places = tuple(n for n in (star(ring) if order == Order.ACROSS else ring) if n in names)
        elif task.verb in (Verb.SNUG, Verb.TIGHTEN):  # across does no harm
            joints = {scene.joint_of[name].names[0]: scene.joint_of[name] for name in names}
            places = tuple(n for joint in joints.values() for n in joint.across if n in names)
        else:
            places = tuple(names)
        blank = dict.fromkeys(places, Target(Measure.FEEL))
        return replace(task, targets=blank, order=Order(order), ring=ring)

    def _ring(self, names: Sequence[str]) -> tuple[str, ...]:
        """Round their joint if they share one, or else clockwise about their middle."""
        scene = self._scene
        if {*names} <= {*(joint := scene.joint_of[names[0]]).names}:
            return joint.around
        points = {name: scene.work.locate(scene.seats[name].position) for name in names}
        x, y = (sum(at[axis] for at in points.values()) / len(names) for axis in (0, 1))
        bearings = {name: math.atan2(at[0] - x, y - at[1]) for name, at in points.items()}
        return tuple(sorted(names, key=lambda n: (bearings[n] - bearings[names[0]]) % math.tau))

    def _tightening(self, task: Task, entry: TaskEntry, tool: Tool) -> list[Task]:
        """A table that gives no amount stands for each place's whole specification."""
        job, places = self._job, [self._scene.places[name] for name in task.places]
        whole = not (entry.torque or entry.stretch or entry.until)
        task = replace(task, gauge=self._gauge(entry, places) if whole or entry.stretch else "")
        rounds = {each.name: self._rounds(entry, each, task, tool, whole) for each in places}
        passes = [
            replace(task, targets={name: own[n] for name, own in rounds.items() if own[n:]})
            for n in range(max(map(len, rounds.values())))
        ]
        passes[-1] = replace(passes[-1], until_still=bool(entry.until))
        angles = {
            each.name: targets.by_angle(each.spec.target_angle, job)
            for each in places
            if whole and each.spec.target_angle and each.spec.torque_critical
        }
        checks = (job.check and whole) if entry.check is None else entry.check
        if angles:
            passes.append(Task(Verb.TURN, targets=angles, tools=self._angle_tools(entry)))
        elif checks and not (task.gauge or tool.hammers):
            final = {name: rounds[name][-1] for name in (*task.ring, *rounds) if name in rounds}
            passes.append(replace(task, verb=Verb.CHECK, targets=final, order=Order.ANY))
        return passes

    def _rounds(
        self, entry: TaskEntry, place: Place, task: Task, tool: Tool, whole: bool
    ) -> list[Target]:
        job, spec, final = self._job, place.spec, place.target_torque
        stretch = entry.stretch or (None if spec.target_angle else spec.target_stretch)
        if entry.torque:
            if (final := targets.torque_of(entry.torque, final, tool)) <= 0:
                raise UnsuitedJobError("give a torque above zero", "torque")
        elif not (spec.torque_critical or entry.stretch):
            return [targets.by_feel(final)]
        elif task.gauge and stretch:
            return [targets.by_stretch(stretch, place, job)]
        inherited = job.stages if whole and place.name not in self._paper.tightened else ()
        stages = inherited if entry.stages is None else entry.stages
        try:
            early = targets.early_stages(stages, final, tool, self._scene.units)
        except ValueError as error:
            raise UnsuitedJobError(str(error), "stages") from None
        return [targets.by_torque(torque, job) for torque in (*early, final)]

    def _gauge(self, entry: TaskEntry, places: Sequence[Place]) -> str:
        """With no gauge on the bench, a place's own stretch is reached by its torque."""
        gauges = [name for name, tool in self._scene.tools.items() if tool.gauges]
        stretched = entry.stretch or any(place.spec.target_stretch for place in places)
        if (entry.gauge and entry.gauge not in gauges) or (entry.stretch and not gauges):
            remedy = suggest(entry.gauge, gauges) if gauges else "add stretch_gauge to bench.tools"
            key = "gauge" if entry.gauge else "stretch"
            raise UnsuitedJobError(f"the bench has no such gauge; {remedy}", key)
        if entry.gauge and not stretched:
            raise UnsuitedJobError("none of these places has a target_stretch to read", "gauge")
        return (entry.gauge or next(iter(gauges), "")) if stretched else ""

    def _angle_tools(self, entry: TaskEntry) -> tuple[str, ...]:
        if entry.angle_tool:
            return (self._turning_tool("angle_tool", entry.angle_tool).name,)
        bars = (tool for tool in self._scene.tools.values() if tool.swings and tool.takes_sockets)
        return tuple(tool.name for tool in bars if not tool.clicks) or entry.tools

    def _turning_tool(self, key: str, name: str) -> Tool:
        tools = self._scene.tools
        if name not in tools:
            remedy = f"add it to bench.tools, or name one of {', '.join(tools)}"
            raise UnsuitedJobError(f"the bench has no such tool as {name}; {remedy}", key)
        if tools[name].gauges:
            raise UnsuitedJobError("a gauge turns nothing; name it as the task's `gauge`", key)
        return tools[name]

    @staticmethod
    def _expand(
        key: str, patterns: Sequence[str], names: Collection[str], what: str
    ) -> tuple[str, ...]:
        found: list[str] = []
        for pattern in patterns:
            matching = [name for name in names if name == pattern or fnmatchcase(name, pattern)]
            if not matching:
                remedy = f"; {suggest(pattern, names)}" if names else ""
                raise UnsuitedJobError(f"there is no {what} {pattern}{remedy}", key)
            found += matching
        return tuple(dict.fromkeys(found))


def _with_snug_targets(tasks: list[Task], job: Job, scene: Scene) -> tuple[Task, ...]:
    """How tight snug is goes by the torque that comes after it, or else by the place's own."""
    to_come: dict[str, float] = {}
    for task in reversed(tasks):
        if task.verb is Verb.SNUG:
            torques = {n: to_come.get(n) or scene.places[n].target_torque for n in task.places}
            snug = {name: targets.snug_for(torque, job) for name, torque in torques.items()}
            tasks[task.index] = replace(task, targets=snug)
        for name, target in task.targets.items():
            pulled = task.verb in PULLING
            to_come[name] = max(to_come.get(name, 0.0), target.torque_nm) if pulled else 0.0
    return tuple(tasks)

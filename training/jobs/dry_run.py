"""Goes through a job's tasks on paper: what each leaves in a fastener, and whether it can follow
those before it."""

import math
from dataclasses import replace

from ...models.config.limits import KeyPath
from ...models.enums import Motion
from ...models.scene import Scene
from ...models.scene.parts import WHEEL
from .tasks import LIFTING, PULLING, Measure, Target, Task, Verb


class UnsuitedJobError(ValueError):
    """The job asks for what the scene can't give. `path` leads to the key at fault."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path: KeyPath = path


class DryRun:
    """Where a move leaves the learner a choice, its part counts as on every port that would do.

    `tightened` has the places that the job has pulled tight, and not undone since.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene, places = scene, scene.places.values()
        self._on = {name: {part.starts_on} - {None} for name, part in scene.components.items()}
        self._angles = {  # past the seat, of those that are on it
            each.name: each.mechanics.angle_for(each.fastener.start_torque)
            for each in places
            if each.fastener.start_torque
        }
        self._fastened = {*self._angles, *(p.name for p in places if p.fastener.start != "off")}
        self.tightened: set[str] = set()
        self._raised = False

    def do(self, task: Task) -> Task:
        """Returns it with its targets' torques and clamp forces. Raises UnsuitedJobError."""
        if task.verb in LIFTING:
            self._raised = task.verb is Verb.LIFT
            return task
        if task.verb is Verb.MOVE:
            self._move(task)
        if not task.fastens:
            return task
        filled, places = set().union(*self._on.values()), self._scene.places
        due = [name for name in task.places if filled.issuperset(places[name].needs)]
        if task.number and not due:
            port = next(port for port in places[task.places[0]].needs if port not in filled)
            message = f"{task.places[0]} needs a part on {port}; move one there in an earlier task"
            raise UnsuitedJobError(message, "places")
        for name in due:
            if reason := self._objection(task, name):
                raise UnsuitedJobError(f"{name} {reason}", "places")
        return replace(task, targets={name: self._turn(task, name) for name in task.places})

    def _objection(self, task: Task, name: str) -> str:
        verb, target = task.verb, task.targets[name]
        if verb is not Verb.START and name not in self._fastened:
            undoing = verb in (Verb.LOOSEN, Verb.REMOVE)
            remedy = "leave it out" if undoing else "start it in an earlier task"
            return f"has no fastener by then; {remedy}"
        if verb in (Verb.START, Verb.SNUG) and name in self.tightened:
            return "is tight by then; loosen it in an earlier task"
        if verb is Verb.TURN and self._angles.get(name, -1.0) < 0:
            return "is slack by then, so an angle has no start; snug or tighten it first"
        standing = self._standing(name)[0] if name in self.tightened else 0.0
        if verb in PULLING and target.measure is Measure.TORQUE and standing > target.high:
            at = self._scene.units.show(standing)
            return f"stands at {at} by then, which is more; loosen it in an earlier task"
        return ""

    def _turn(self, task: Task, name: str) -> Target:
        joint, target = self._scene.places[name].mechanics, task.targets[name]
        before, angle = self._standing(name)[0], self._angles.get(name, 0.0)
        (self._fastened.discard if task.verb is Verb.REMOVE else self._fastened.add)(name)
        if task.verb in PULLING:
            self._angles[name] = joint.angle_for(target.torque_nm)
            from_nm = before if name in self.tightened else 0.0
            self.tightened.add(name)
            clamp_kn = joint.preload_for(target.torque_nm) / 1000
            return replace(target, from_nm=from_nm, clamp_kn=clamp_kn)
        if task.verb is Verb.TURN:
            self._angles[name] = angle + math.radians(target.value)
            self.tightened.add(name)
        elif task.verb is Verb.SNUG:
            self._angles[name] = max(angle, 0.0)
        elif task.verb is not Verb.START:
            back = math.radians(target.value) if task.verb is Verb.BACK_OFF else math.inf
            self._angles[name] = max(angle - back, -1.0)
            if self._angles[name] < 0:
                self.tightened.discard(name)
        torque_nm, clamp_kn = self._standing(name)
        return replace(target, from_nm=before, torque_nm=torque_nm, clamp_kn=clamp_kn)

    def _standing(self, name: str) -> tuple[float, float]:
        """Its torque and its clamp force in kN. One that has broken has an endless torque."""
        joint, angle = self._scene.places[name].mechanics, self._angles.get(name, 0.0)
        if angle >= joint.curve.failure_angle:
            return math.inf, 0.0
        load = joint.curve.load(max(angle, 0.0))
        return joint.torque_for(load), load / 1000

    def _move(self, task: Task) -> None:
        leaving = {port for part in task.parts for port in self._on[part] if port} - {*task.ports}
        for name in sorted(self._fastened):
            if held := leaving.intersection(self._scene.places[name].needs):
                message = f"{name} holds it on {min(held)}; remove that in an earlier task"
                raise UnsuitedJobError(message, "parts")
        others = (on for part, on in self._on.items() if part not in task.parts and len(on) == 1)
        full = set().union(*others).intersection(task.ports)
        if len(task.ports) - len(full) < task.moves:
            message = f"another part is on {min(map(str, full))}; move that in an earlier task"
            raise UnsuitedJobError(message, "to")
        filled = set().union(*self._on.values())
        for port in task.ports:
            under = (f"{port.partition('.')[0]}.{each}" for each in self._scene.ports[port].needs)
            if bare := [each for each in under if each not in filled]:
                message = f"{port} needs a part on {bare[0]}; move one there in an earlier task"
                raise UnsuitedJobError(message, "to")
        if not self._raised and any(map(self._bears_the_car, (*leaving, *task.ports))):
            message = "the car stands on that wheel; lift it in an earlier task"
            raise UnsuitedJobError(message, "parts")
        for part in task.parts:
            self._on[part] = set(task.ports)

    def _bears_the_car(self, port: str) -> bool:
        parts = self._scene.components
        part = parts[port.partition(".")[0]]
        while part.starts_on and part.moves is not Motion.LIFT:
            part = parts[part.starts_on.partition(".")[0]]
        return self._scene.ports[port].kind == WHEEL and part.moves is Motion.LIFT

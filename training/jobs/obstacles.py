"""Why a job can't be done with a scene's fasteners and tools. It is worked out before the run."""

import math
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from ...models.scene import AttachmentKind, Joint, Place, Scene, Tool, size_label
from ...models.scene.clashes import clashes
from ...models.scene.parts import HEX, same_size
from ...models.text import capitalised
from ...models.units import METRIC
from .assembling import Assemblies
from .tasks import PULLING, UNDOING, Measure, Task, Verb

LEAST_CLAMPING_SHARE = 0.5  # of the clamp force that a free-running nut would give


def obstacles(scene: Scene, tasks: Sequence[Task]) -> Iterator[str]:
    """A sentence for each cause at each place."""
    yield from clashes(scene)
    for task in tasks:
        if task.verb in (Verb.TIGHTEN, Verb.TURN):
            for name in task.places:
                yield from _in_the_joint(scene, task, scene.places[name])
        if task.tool:
            yield from tool_obstacles(scene, task, task.tool)
    for joint in scene.joints:
        yield from _in_the_gasket(scene, tasks, joint)


def tool_obstacles(scene: Scene, task: Task, name: str) -> Iterator[str]:
    if name not in scene.tools:
        yield f"The bench has no tool that turns a fastener; add {name} to bench.tools."
        return
    for place in task.places:
        for find in (_in_the_fit, _in_the_strength, _in_the_setting):
            yield from find(scene, task, scene.places[place], scene.tools[name])


def seats(place: Place, torque: float, clamp_kn: float) -> bool:
    """Whether enough of this torque goes into clamping. A specified clamp force is enough."""
    least = min(torque / place.mechanics.tightening_arm, place.spec.target_preload or math.inf)
    return 1000 * clamp_kn >= LEAST_CLAMPING_SHARE * least


def socket_for(
    scene: Scene, place: Place, tool: Tool, chain: Sequence[str], in_use: Container[str] = ()
) -> str | None:
    """The right socket, on the chain or for it. None if the chain's end must come off.

    The tool's own socket comes first, and one that is `in_use` last.
    """
    size, end = place.head.across_flats, scene.attachments.get(chain[-1]) if chain else None
    if end and end.across_flats:
        return end.name if same_size(end.across_flats, size) else None
    drive = end.output_drive if end else tool.config.drive
    fitting = (
        part.name
        for part in scene.attachments.values()
        if part.kind is AttachmentKind.SOCKET
        and same_size(part.across_flats, size)
        and same_size(part.input_drive, drive)
    )
    return min(fitting, key=lambda name: (name in in_use, tool.name not in name), default=None)


def _subject(scene: Scene, place: Place) -> str:
    """The places of a joint are alike, so it speaks for them."""
    joint = scene.joint_of[place.name]
    return f"This {joint.title}" if place.phrase == place.title else capitalised(place.phrase)


def _takes(scene: Scene, task: Task, place: Place) -> str:
    """The start of a sentence."""
    target, show = task.targets[place.name], scene.units.show
    amount = {
        Measure.STRETCH: f"{target.value:g} mm of stretch",
        Measure.ANGLE: f"{show(target.from_nm)} and then {target.value:g}°",
    }.get(target.measure, show(target.value))
    return f"{_subject(scene, place)} takes {amount}"


def _in_the_joint(scene: Scene, task: Task, place: Place) -> Iterator[str]:
    joint, target, show = place.mechanics, task.targets[place.name], scene.units.show
    if target.measure is Measure.FEEL or math.isinf(target.from_nm):
        return
    takes, nut = _takes(scene, task, place), place.fastener.form == "nut"
    if 1000 * target.clamp_kn >= joint.strip_preload:
        yield f"{takes}, but its thread strips at {show(joint.torque_for(joint.strip_preload))}."
    elif task.verb is Verb.TURN:
        if math.isinf(target.torque_nm):
            yield f"{takes}, but it breaks before it has turned so far."
    elif target.torque_nm >= joint.yield_torque:
        yields = "its studs yield" if nut else "it yields"
        yield f"{takes}, but {yields} at {show(joint.yield_torque)}."
    elif task.verb is Verb.TIGHTEN and not seats(place, target.torque_nm, target.clamp_kn):
        drag = show(joint.prevailing_torque)
        if nut:
            yield f"{takes}, but its lock nuts take {drag} before they clamp anything."
        else:
            yield f"{takes}, but its locking takes {drag} before it clamps anything."


def _in_the_gasket(scene: Scene, tasks: Sequence[Task], joint: Joint) -> Iterator[str]:
    """A learner may go round again at the last torque, and with scatter isn't blamed for a leak."""
    if not joint.gasket:
        return
    done, show = Assemblies(scene, joint), scene.units.show_stress
    own = [task for task in tasks if joint.names[0] in task.targets]
    again = [replace(task, until_still=True) for task in own[-1:] if task.verb in PULLING]
    list(done.work_through([*tasks, *again]))
    gasket = (done.model and done.model.bed.gasket) or joint.gasket
    is_tested = joint.spec.test_pressure and any(task.verb is Verb.TEST for task in tasks)
    tested = done.tested() if is_tested and not scene.config.scene.scatter else None
    if done.model and done.model.crushed.any():
        peak, most = show(done.model.bed.peak.max() / 1e6), show(gasket.greatest_stress / 1e6)
        yield f"This job puts {peak} on the {joint.title}'s gasket, but over {most} crushes it."
    elif tested and (least := tested.stress.min()) < gasket.least_stress:
        leaves = f"At best this job leaves {show(least / 1e6)} on the {joint.title}'s gasket"
        yield f"{leaves} in its test, but under {show(gasket.least_stress / 1e6)} it weeps."


def _in_the_fit(scene: Scene, task: Task, place: Place, tool: Tool) -> Iterator[str]:
    size, title, way = place.head.across_flats, tool.title, place.fastener.tightening_direction
    needs = f"{_subject(scene, place)} needs {size_label(size)}"
    if tool.takes_sockets:
        if not socket_for(scene, place, tool, task.attachments):
            yield f"{needs}, but no socket of that size fits the {title}; give it own_sockets."
    elif not any(port.kind == HEX and same_size(port.size, size) for port in tool.ports.values()):
        yield f"{needs}, but the {title} is of another size; set {tool.name}.size."
    way = way.opposite if task.verb in UNDOING else way
    if tool.drives_one_way and not tool.reverses and tool.config.direction is not way:
        yield f"The {title} must turn {way.replace('_', '-')}, but it can't be reversed."


def _in_the_strength(scene: Scene, task: Task, place: Place, tool: Tool) -> Iterator[str]:
    joint, target, show = place.mechanics, task.targets[place.name], scene.units.show
    if task.verb in UNDOING:
        needed = joint.prevailing_torque + joint.preload_for(target.from_nm) * joint.loosening_arm
        purpose = " to undo"
    elif task.verb is Verb.TURN:
        needed, purpose = target.torque_nm, " by the end of its angle"
    else:
        needed, purpose = target.low if target.measure is Measure.FEEL else target.torque_nm, ""
    if math.isinf(needed):
        return
    takes, config = f"{_subject(scene, place)} takes {show(needed)}{purpose}", tool.config
    if tool.hammers:
        power = min(task.power or config.power, len(config.blow_energies))
        chain = sum(scene.attachments[name].wind_up for name in task.attachments)
        most = math.sqrt(2 * config.blow_energies[power - 1] / (1 / config.drive_stiffness + chain))
        if needed >= most:
            yield f"{takes}, but at power {power} the {tool.title} levels off at {show(most)}."
    elif needed > (most := config.hand_force * tool.shape.grip_x):
        units, force = scene.units, config.hand_force
        pull = f"{force:g} N" if units == METRIC else units.show_force(force / 1000)
        yield (
            f"{takes}, but a hand gives at most {show(most)} on the {tool.title}: "
            f"{pull} at {units.show_length(round(tool.shape.grip_x, 3))}. Raise {tool.name}.length."
        )


def _in_the_setting(scene: Scene, task: Task, place: Place, tool: Tool) -> Iterator[str]:
    target, config, show = task.targets[place.name], tool.config, scene.units.show
    if not (tool.clicks and task.verb in PULLING and target.measure is Measure.TORQUE):
        return
    but = f"{_takes(scene, task, place)}, but the {tool.title}"
    low, high = config.minimum_torque, config.maximum_torque
    nearest = config.nearest_setting(target.value)
    if target.high < low or target.low > high:
        yield f"{but} goes only from {show(low)} to {show(high)}."
    elif not target.allows(nearest):
        yield (
            f"{but} moves {show(config.torque_per_notch)} a notch, so its nearest setting is "
            f"{show(nearest)}. Lower {tool.name}.torque_per_notch."
        )
    elif not target.allows(click := nearest * (1 + config.calibration_error)):
        yield f"{but} is out of calibration, and clicks at {show(click)}."

"""Each step in words: a title, and how it is done."""

from ...models.enums import Holding
from ...models.scene import AttachmentKind
from ...models.steps import UNDOING_AIMS, Act, Aim, Step
from ..checks.evidence import Evidence
from ..checks.fastener import Nut
from ..jobs.plan import Plan
from ..jobs.tasks import Order, Verb

Words = tuple[str, str]

_PLAIN: dict[Act, Words] = {
    Act.DRY_THREADS: (
        "Dry the threads",
        "The torque is specified for dry threads, and oil would make it overload the studs. "
        "Pinch the panel's lever, and slide it to DRY.",
    ),
    Act.OIL_THREADS: (
        "Oil the threads",
        "The torque is specified for oiled threads, and dry ones would clamp less. Pinch the "
        "panel's lever, and slide it right to OILED.",
    ),
    Act.TEST: ("Make the pressure test", "Flip TEST on the panel. A slack gasket will weep."),
    Act.RESET: ("Start again", "Flip RESET on the panel."),
    Act.LET_GO_OF_HEAD: ("That is the setting", "Let go of the head."),
    Act.FREE_COLLAR: ("Free the collar", "Pinch the lock ring, at the end of the handle."),
    Act.LOCK_COLLAR: (
        "Lock the collar",
        "Pinch the lock ring again, so that the setting can't shift while you work.",
    ),
    Act.RAISE_LIFT: (
        "Raise the lift",
        "Grab the stick, and pull it toward you until the work is at a good height.",
    ),
    Act.LOWER_LIFT: (
        "Lower the lift",
        "Grab the stick, and push it away from you until the work is right down.",
    ),
    Act.APPLY_BRAKE: (
        "Put the brake on",
        "A raised wheel turns with the tool. Pinch the brake's switch, beside the stick.",
    ),
    Act.ZERO_GAUGE: (
        "Zero the gauge",
        "While the bolt is slack, pinch the gauge's dial, or press the trigger as you hold it.",
    ),
    Act.TAKE_OFF_GAUGE: ("Take the gauge off", "Grab it, and pull it straight off the bolt."),
}
_WHY = {
    Aim.CHECK: "Go round again: a {noun} can lose load after it is tightened.",
    Aim.LOOSEN: "Crack each {noun} while the work can't turn.",
    Aim.BACK_OFF: "It is backed off before it is tightened again.",
    Aim.REMOVE: "It has to come right off.",
    Aim.SNUG: "Seat each {noun} before any is tightened.",
    Aim.STRETCH: "This bolt is tightened until it has stretched by the right amount.",
    Aim.TURN: "It is turned on by an angle now, and not to a torque.",
}
_ORDERS = {
    Order.ACROSS: "The job goes across each time.",
    Order.AROUND: "The job goes round the circle.",
    Order.LISTED: "The job lists the order.",
}


def step_words(step: Step, evidence: Evidence) -> Words:
    plan = evidence.plan
    if step.act in _PLAIN:
        return _PLAIN[step.act]
    if step.act is Act.BACK_OUT and step.reason:
        first, noun = step_words(step.reason, evidence)[0], evidence.progress.nuts[step.thing].noun
        why = step.why or "Something else comes first."
        off = f"Take the {_end(step, evidence)} straight off the {noun}."
        return "Don't pull" if step.fault else "Come off", f"{why} {off}\nNext: {first}."
    if step.act is Act.MOVE_PART:
        return _moving(step, evidence)
    if nut := evidence.progress.nuts.get(step.thing):
        return _at_a_fastener(step, nut, evidence)
    return _at_a_tool(step, plan)


def angle_words(evidence: Evidence) -> str:
    """How far the bolt that a tool is on has turned, if it is at an angle."""
    tool = evidence.tools.seated
    nut = evidence.progress.nuts.get(tool.lug or "") if tool else None
    if not (nut and (pull := nut.pull)):
        return ""
    task = pull.task or nut.due
    if not (task and task.verb in (Verb.TURN, Verb.BACK_OFF)):
        return ""
    turned = nut.turned_deg(task) if task in nut.datums else abs(nut.angle_deg - pull.start_deg)
    return f"Turned {round(turned) if turned > 0 else 0}° of {nut.target(task).value:g}°"


def _way(step: Step) -> str:
    return step.direction.replace("_", "-")


def _end(step: Step, evidence: Evidence) -> str:
    takes_sockets = evidence.tools[step.tool].kind.takes_sockets
    return "socket" if takes_sockets else evidence.plan.name_of(step.tool)


def _moving(step: Step, evidence: Evidence) -> Words:
    plan, part = evidence.plan, evidence.plan.name_of(step.thing)
    take = {
        Holding.PINCH: "Pinch it with the trigger",
        Holding.TWO_HANDS: "Grab it with both hands, one at each side",
    }.get(plan.scene.components[step.thing].hold, "Grab it")
    if not step.port:
        why = "It is spoilt." if step.thing in evidence.work.spoilt else "It is in the way."
        why = "It went on too soon." if step.thing in evidence.early else why
        return f"Take off the {part}", f"{why} {take}, pull it straight off, and lay it aside."
    off = ", pull it straight off" if evidence.work.port_of(step.thing) else ""
    owner = plan.name_of(step.port.partition(".")[0])
    how = f"{take}{off}, and push it squarely onto the lit place."
    return f"Put the {part} on the {owner}", how


def _at_a_tool(step: Step, plan: Plan) -> Words:
    name, tool = plan.name_of(step.tool), plan.scene.tools.get(step.tool, plan.scene.main_tool)
    match step.act:
        case Act.PICK_UP:
            return f"Take the {name}", "Reach for its handle, and hold the grip button."
        case Act.TAKE_OFF_PART if step.makes_room_for:
            wanted, there = plan.name_of(step.makes_room_for), plan.name_of(step.thing)
            return f"Make room for the {wanted}", (
                f"It goes on before the {there}. Pinch that with the trigger, and pull it off."
            )
        case Act.TAKE_OFF_PART:
            return f"Take off the {plan.name_of(step.thing)}", (
                f"What comes next needs something else on the {name}. Pinch this with the trigger, "
                "and pull it off."
            )
        case Act.FIT_SOCKET:
            return f"Fit the {plan.name_of(step.thing)}", (
                "Pinch it with your free hand's trigger, and push it onto the square drive."
            )
        case Act.RAISE_SETTING | Act.LOWER_SETTING:
            away, up = step.aim is Aim.PUT_AWAY, step.act is Act.RAISE_SETTING
            twist = "clockwise" if up else "counter-clockwise"
            return f"{'Wind down to' if away else 'Set'} {plan.show(step.torque_nm)}", (
                f"Hold the head with your free hand. Twist the handle {twist}, and read the "
                "scale. Regrip the handle to twist further."
            )
        case Act.SET_POWER:
            return f"Set power {step.power}", "Pinch the switch at the foot of the grip to step it."
        case Act.FLIP_SELECTOR:
            why = f"These {'come undone' if step.aim in UNDOING_AIMS else 'tighten'} {_way(step)}."
            why = f"{step.why} {why}".strip()
            how = "Pinch the selector, on the back of the head."
            if not tool.has_selector:
                how = "Hold the trigger until the light changes."
            return f"Drive {_way(step)}", f"{why} {how}"
    return f"Put the {name} down", "Lay it on the bench, and let go."


def _at_a_fastener(step: Step, nut: Nut, evidence: Evidence) -> Words:
    place, way, noun = nut.place, _way(step), nut.noun
    match step.act:
        case Act.START_NUT:
            where = "onto the lit stud" if noun == "nut" else "into the lit hole"
            return f"Start {place.phrase} by hand", (
                f"Pinch a sound {noun} from the tray, push it squarely {where}, and twist it "
                f"{way}. Fingers come first, so that the thread can't be crossed."
            )
        case Act.RUN_DOWN:
            return f"Run the {noun} down", (
                f"Pinch it, twist {way} briskly, and let go: it spins on. Repeat until it seats."
            )
        case Act.TAKE_OFF_NUT:
            why = "It has to be started again. " if nut.redo else ""
            why = "It went on crooked, and binds. " if nut.binds else why
            why = "It is spoilt, and must be replaced. " if nut.spoilt else why
            return f"Take the {noun} off", (
                f"{why}Pinch it, twist it {way} until it comes away, and lay it on the bench."
            )
        case Act.FIT_GAUGE:
            return "Put the gauge on the lit bolt", (
                "Line it up with the bolt, push it on, and let go. It stays on as you tighten."
            )
        case Act.SEAT:
            order = _ORDERS.get(nut.due.order, "") if nut.due and len(nut.due.targets) > 1 else ""
            why = step.why or _WHY.get(step.aim, order).format(noun=noun)
            how = f"Line the {_end(step, evidence)} up square, and push it on. {why}"
            return f"Go to {place.phrase}", how.strip()
        case Act.LEAVE:
            hammers = evidence.tools[step.tool].kind.hammers
            ease = "Let go of the trigger." if hammers else "Let the handle back."
            off = f"Pull the {_end(step, evidence)} straight off the {noun}."
            return "Stop, and come off", f"{ease} {off} {step.why}".strip()
    return _pulling(step, nut, evidence)


def _pulling(step: Step, nut: Nut, evidence: Evidence) -> Words:
    noun, tool, plan = nut.noun, evidence.tools[step.tool].kind, evidence.plan
    pull = "Hold the trigger" if tool.hammers else f"Pull {_way(step)}"
    again = ", and swing back to ratchet" if tool.ratchets else ", and come off for each new bite"
    work = pull if tool.hammers else pull + again
    end = "it clicks" if tool.clicks else f"the dial reads {plan.show(step.torque_nm)}"
    gauged = AttachmentKind.ANGLE_GAUGE in evidence.tools[step.tool].chain
    slowly = f"Read {'the gauge' if gauged else 'it above'}, and go slowly near the end."
    match step.aim:
        case Aim.SLACKEN:
            aside = " In a workshop, you would use a breaker bar." if tool.clicks else ""
            how = f"{step.why} {work}, until this board says to stop.{aside}"
            return f"Slacken the {noun}", how
        case Aim.LOOSEN:
            return f"Crack the {noun}", f"{work}. Stop when it turns easily, and leave it on."
        case Aim.REMOVE:
            return f"Run the {noun} off", f"{work}. Stop when it comes away."
        case Aim.SNUG:
            until = "it has hammered for a second or two" if tool.hammers else "it is firm"
            return f"Snug the {noun}", f"{work}. Stop when {until}: its torque comes later."
        case Aim.STRETCH:
            reads = f"the gauge reads {step.stretch_mm:.3f} mm"
            return "Stretch the bolt", f"{work}. Go slowly, and stop when {reads}."
        case Aim.BACK_OFF:
            return f"Back it off {step.angle_deg:g}°", f"{work}. {slowly}"
        case Aim.TURN:
            through = " Pull on through any click." if tool.clicks else ""
            return f"Turn it {step.angle_deg:g}° further", f"{work}.{through} {slowly}"
        case Aim.CHECK:
            return f"Check the {noun}", f"{pull}, gently, until {end}."
    if step.by_feel and not tool.clicks:
        return f"Tighten the {noun}", f"{work}. It need only be tight, so stop when it is firm."
    return f"Tighten the {noun}", f"{work}. Slow down as it gets tight. Stop when {end}."

"""A job's tasks in words, for the board and the report."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ...models.scene.parts import WHEEL
from .plan import Plan
from .tasks import PULLING, Measure, Order, Target, Task, Verb

# What is to be done, and what was done.
_VERBS = {
    Verb.LOOSEN: ("Crack", "loosened"),
    Verb.BACK_OFF: ("Back off", "backed off"),
    Verb.REMOVE: ("Take off", "taken off"),
    Verb.START: ("Start", "started"),
    Verb.SNUG: ("Snug", "snugged"),
    Verb.TIGHTEN: ("Tighten", "tightened"),
    Verb.CHECK: ("Check", "checked"),
    Verb.TURN: ("Turn", "turned"),
}
_AT_NO_PLACE = {
    Verb.LIFT: ("Raise the lift.", "the lift was raised"),
    Verb.LOWER: ("Lower the lift.", "the lift was lowered"),
    Verb.TEST: ("Make the pressure test.", "the pressure test was made"),
}


def joined(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if words[1:] else "".join(words)


def listed(plan: Plan, names: Iterable[str]) -> str:
    """Like "nuts 1, 3 and 4", "bolts 1 to 10", "the left and right cover bolts" or, where a move
    leaves a choice, "the left or right axle nut"."""
    places, said = sorted((plan.scene.places[n] for n in names), key=lambda p: p.number or 0), []
    groups: dict[tuple[bool, str], list[tuple[str, bool]]] = {}
    for place in places:
        words, numbered = place.title.split(" "), place.phrase == place.title
        own, shared = (words[-1], words[:-1]) if numbered else (words[0], words[1:])
        groups.setdefault((numbered, " ".join(shared)), []).append(
            (own, place.name in plan.optional)
        )
    for (numbered, kind), group in groups.items():
        either = all(optional for _, optional in group)
        own = joined([word for word, _ in group], "or" if either else "and")
        numbers = [int(word) for word, _ in group if word.isdecimal() and not either]
        if numbers[5:] and numbers == [*range(numbers[0], numbers[0] + len(group))]:
            own = f"{numbers[0]} to {numbers[-1]}"
        kind += "s" if kind and group[1:] and not either else ""
        said.append((f"{kind} {own}" if numbered else f"the {own} {kind}").strip())
    return joined(said)


def amount(plan: Plan, target: Target) -> str:
    """Like "135 N·m", "0.17 mm of stretch" or "45°"."""
    return {
        Measure.STRETCH: f"{target.value:g} mm of stretch",
        Measure.ANGLE: f"{target.value:g}°",
        Measure.FEEL: f"about {plan.show(target.value)}",
    }.get(target.measure, plan.show(target.value))


def target_phrase(plan: Plan, place: str) -> str:
    """All that it is tightened by, like "40 N·m, then 45°"."""
    words = {Verb.TIGHTEN: "{}", Verb.TURN: "{}", Verb.BACK_OFF: "back {}"}
    own = (task for task in plan.tasks_at[place] if task.verb in words)
    return ", then ".join(words[t.verb].format(amount(plan, t.targets[place])) for t in own)


def pass_name(plan: Plan, task: Task, place: str, round_number: int = 1) -> str:
    """Like "Tighten to 120 lbf·ft, round 2"."""
    words = _VERBS[task.verb][0] + _how_far(plan, task, task.targets[place])
    return f"{words}, round {round_number}" if task.until_still else words


def move_phrase(plan: Plan, task: Task) -> tuple[str, str]:
    """What is moved, and where: "the hub", and "the left upright or the right upright"."""
    titles = list(dict.fromkeys(map(plan.name_of, task.parts)))
    owners = dict.fromkeys(plan.name_of(port.partition(".")[0]) for port in task.ports)
    where = joined([f"the {owner}" for owner in owners], "or")
    if task.moves == 1:
        return f"the {joined(titles, 'or')}", where
    return f"{task.moves} {titles[0] if len(titles) == 1 else 'part'}s", where


def tools_phrase(plan: Plan, task: Task) -> str:
    return f"the {joined([plan.name_of(name) for name in task.tools], 'or')}"


def participle(plan: Plan, task: Task, place: str) -> str:
    """Like "snugged" or "tightened to 68 N·m"."""
    return _VERBS[task.verb][1] + _how_far(plan, task, task.targets[place])


def begun(task: Task) -> str:
    """A participle that is true however little of the task was done."""
    words = {Verb.SNUG: "seated", Verb.REMOVE: "run off", Verb.TURN: "turned on"}
    return "pulled tighter" if task.verb in PULLING else words.get(task.verb, _VERBS[task.verb][1])


def done_clause(plan: Plan, task: Task, names: Sequence[str]) -> str:
    """To follow "before": "nuts 1 and 2 were snugged", or "the lift was raised"."""
    if task.verb in _AT_NO_PLACE:
        return _AT_NO_PLACE[task.verb][1]
    if task.verb is Verb.MOVE:
        what, where = move_phrase(plan, task)
        return f"{what} {'was' if task.moves == 1 else 'were'} on {where}"
    alike = len({task.targets[name].value for name in names}) == 1
    done = participle(plan, task, names[0]) if alike else _VERBS[task.verb][1]
    done += ", round until none turned" if task.until_still else ""
    return f"{listed(plan, names)} {'were' if names[1:] else 'was'} {done}"


def task_phrase(plan: Plan, task: Task) -> str:
    """One sentence that tells a learner the whole task."""
    if task.verb in _AT_NO_PLACE:
        return _AT_NO_PLACE[task.verb][0]
    if task.verb is Verb.MOVE:
        return "Put {} on {}.".format(*move_phrase(plan, task))
    if task.verb is Verb.CHECK:
        return "Then go round again to check." if task.places[1:] else "Then check it."
    if task.verb is Verb.START:
        return f"Start {_named(plan, task.places)} by hand, and run down with the fingers."
    groups = groupby(task.places, key=lambda name: _how_far(plan, task, task.targets[name]))
    work = joined([_named(plan, list(names)) + how_far for how_far, names in groups])
    extras = [*task.attachments, *task.aids, *filter(None, [task.gauge])]
    using = joined([tools_phrase(plan, task), *map(plan.name_of, extras)])
    still = ", and go round until none turns" if task.until_still else ""
    return f"{_VERBS[task.verb][0]} {work} with {using}{order_phrase(plan, task)}{still}."


def order_phrase(plan: Plan, task: Task) -> str:
    """With its comma; empty if any order will do."""
    if task.order is Order.LISTED and task.places[1:]:
        places = [plan.scene.places[name] for name in task.places]
        numbers = [str(place.number) for place in places if place.number is not None]
        if len(set(numbers)) == len(places):
            return f", in the order {'-'.join(numbers)}"
        return f", in the order {', '.join(place.title for place in places)}"
    words = {Order.ACROSS: ", going across each time", Order.AROUND: ", going round the circle"}
    return words.get(task.order, "") if task.places[3:] else ""


def procedure(plan: Plan) -> list[str]:
    """The whole job, with a line for each of its tables."""
    tables = [list(own) for _, own in groupby(plan.tasks, key=lambda task: task.number)]
    lines = []
    for own in tables:
        told = [task for task in own if task.number or task.verb is not Verb.START]
        words, first = " ".join(task_phrase(plan, task) for task in told), own[0]
        before = [plan.tasks[index] for index in first.after]
        pairs = ((task.number, plan.tasks[index].number) for task in before for index in task.after)
        implied = {earlier for number, earlier in pairs if earlier != number}
        follows = sorted({task.number for task in before} - implied)
        if first.number > 1 and follows != [first.number - 1]:
            when = f"After {joined(list(map(str, follows)))}" if follows else "At any time"
            words = f"({when}) {words}"
        lines.append(f"{first.number}. {words}" if tables[1:] else words)
    oiled = [name for name in plan.last_passes if plan.scene.places[name].spec.lubricated]
    oiling = [f"Oil the threads of {_named(plan, oiled)}."] if oiled else []
    lines += ["A bolt yields in its angle, so replace any that you redo."] * plan.turns_into_yield
    return oiling + lines + ["Wind the wrench down."] * plan.wind_down


def praise(plan: Plan) -> str:
    a_wheel = [joint.title for joint in plan.scene.joints] == [WHEEL] and plan.last_passes
    return "The wheel is properly fitted." if a_wheel else "The job is properly done."


def _how_far(plan: Plan, task: Task, target: Target) -> str:
    words = {Verb.TIGHTEN: " to {}", Verb.TURN: " {} further", Verb.BACK_OFF: " by {}"}
    return words.get(task.verb, "").format(amount(plan, target))


def _named(plan: Plan, names: Sequence[str]) -> str:
    """They are just "the nuts", where they are one joint, and there are no others."""
    form = plan.scene.places[names[0]].fastener.form
    every = {name for name, place in plan.scene.places.items() if place.fastener.form == form}
    whole_joint = {*names} == every == {*plan.scene.joint_of[names[0]].names}
    return f"the {form}s" if names[1:] and whole_joint else listed(plan, names)

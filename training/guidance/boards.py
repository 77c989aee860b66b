"""What the board says, and what is lit, at each step and at the end."""

from ...models.cues import Board, Tone
from ...models.enums import Device
from ...models.steps import Act, Step
from ..checks.evidence import Evidence
from ..findings import Assessment, Finding
from ..jobs.phrases import praise, procedure
from ..jobs.plan import Plan
from ..jobs.tasks import Task, Verb
from .wording import step_words

MOST_LINES = 4
CANT_PASS = "This attempt can no longer pass"
_AGAIN = "Flip reset to start again."
_SITES = {
    Act.PICK_UP: ("primary_grip",),
    Act.RAISE_SETTING: ("primary_grip", "secondary_grip"),
    Act.LOWER_SETTING: ("primary_grip", "secondary_grip"),
    Act.FLIP_SELECTOR: ("selector",),
    Act.FREE_COLLAR: ("lock_ring",),
    Act.LOCK_COLLAR: ("lock_ring",),
    Act.SET_POWER: ("power",),
    Act.ZERO_GAUGE: ("zero",),
    Act.TAKE_OFF_GAUGE: ("primary_grip",),
    Act.LEAVE: (),
}
SEE_THE_HINT = "The line at the top of the window says how."
_PHRASES = {  # the board is written for controllers; these are its words for anything else
    Device.BARE_HANDS: {
        "hold the grip button": "close your fist round it",
        "with your free hand's trigger": "between your free hand's thumb and forefinger",
        "with the trigger": "between thumb and forefinger",
        "press the trigger": "pinch",
        "Hold the trigger": "Hold thumb to forefinger",
        "Let go of the trigger": "Part thumb and forefinger",
    },
    Device.MOUSE: {"Flip ": "Click ", "flip ": "click "},
}


def in_words_for(device: Device, text: str) -> str:
    for phrase, instead in _PHRASES.get(device, {}).items():
        text = text.replace(phrase, instead)
    return text


def guides(step: Step, plan: Plan) -> tuple[str, ...]:
    if step.reason:
        return guides(step.reason, plan)
    if step.act is Act.FLIP_SELECTOR and not plan.scene.tools[step.tool].has_selector:
        return (f"{step.tool}.primary_grip",)
    if step.act in _SITES:
        return tuple(f"{step.tool}.{site}" for site in _SITES[step.act])
    return tuple(filter(None, (step.thing, step.port)))


def step_board(
    step: Step, task: Task | None, evidence: Evidence, turning: str, device: Device
) -> Board:
    """`turning` says how far an angle has got."""
    title, how = step_words(step, evidence)
    if device is Device.MOUSE:  # the window moves the hands, and has its own words for that
        how = f"{step.why} {SEE_THE_HINT}".lstrip()
    footing = evidence.plan.problem or (_tally(task, evidence) if task else "")
    text = "\n\n".join(filter(None, (turning, how, footing)))
    return Board(title, text, Tone.MISTAKE if step.fault else Tone.PLAIN)


def mistake_board(finding: Finding, step: Step, evidence: Evidence) -> Board:
    what, then = f"{finding.what} {finding.cost}".rstrip(), step_words(step, evidence)[0]
    tone = Tone.MISTAKE if finding.kind.fails else Tone.PLAIN
    return Board(finding.title, f"{what}\n{finding.instead}\n\nNext: {then}.", tone)


def past_mending_board(finding: Finding) -> Board:
    text = f"{finding.what} Nothing now can put that right.\n\n{_AGAIN}"
    return Board(CANT_PASS, text, Tone.MISTAKE)


def briefing(plan: Plan, learner: str, rest_s: float, can_pass: bool) -> Board:
    """The specification, and how to end an assessment."""
    ending = "To finish, flip DONE twice."
    if not plan.job.tasks:  # a list of tasks leaves no room on the board
        ending += " Once the job is complete, you can instead put the wrench down "
        ending += f"for {rest_s:g} seconds."
    tasks = " ".join(procedure(plan))  # in one paragraph they can be lettered larger
    lines = filter(None, (plan.job.title, learner, tasks, plan.problem))
    text = "\n".join([*lines, "", ending])
    return Board("Assessment", text) if can_pass else Board(CANT_PASS, text, Tone.MISTAKE)


def confirming_board() -> Board:
    """It is the same whether the job is complete or not, so that it gives nothing away."""
    return Board("Have you finished?", "Flip DONE again for your verdict, or just carry on.")


def verdict_board(assessment: Assessment, learner: str, plan: Plan) -> Board:
    if not assessment.passed:
        lines = [finding.what for finding in assessment.findings]
    elif count := len(assessment.mended):
        mistakes = "1 mistake" if count == 1 else f"{count} mistakes"
        lines = [f"{praise(plan)} You put {mistakes} right."]
    else:
        lines = [praise(plan)]
    lines += [f"Advice: {finding.what}" for finding in assessment.advice]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = [f"The report has {len(lines) - MOST_LINES + 1} more."]
    text = "\n".join([*filter(None, (learner, *lines)), "", _AGAIN])
    if assessment.passed:
        return Board("Passed", text, Tone.GOOD)
    return Board("Not passed", text, Tone.MISTAKE)


def _tally(task: Task, evidence: Evidence) -> str:
    """Like "Task 9 of 9. Round 1 of 2: 3 of 5 done"."""
    plan, progress = evidence.plan, evidence.progress
    if task not in plan.tasks:  # a mend
        return ""
    whole = len(progress.of(task)) or task.moves
    done = whole - len(progress.waiting(task)) if task.targets else len(progress.placed(task))
    count = f"{done} of {whole} done" if whole > 1 else ""
    table = (each for each in plan.tasks if (each.number, each.ring) == (task.number, task.ring))
    rounds = [each for each in table if each.verb is Verb.TIGHTEN]
    if count and task.until_still:
        count = f"Round {progress.rounds[task] + 1}, until none turns: {count}"
    elif count and task in rounds and rounds[1:]:
        count = f"Round {rounds.index(task) + 1} of {len(rounds)}: {count}"
    elif count and task.verb is Verb.CHECK:
        count = f"Check: {count}"
    return (f"Task {task.number} of {len(plan.job.tasks)}. " * bool(task.number) + count).rstrip()

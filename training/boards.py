"""What the board says, and what is lit, at each step and at the end."""

from ..models.cues import Board, Tone
from ..models.enums import Direction
from ..models.steps import Act, Aim, Step
from .findings import Assessment, Finding, Kind
from .plan import Plan
from .progress import JobProgress

MOST_LINES = 4
_AGAIN = "Flip reset to start again."
_GUIDES = {
    Act.PICK_UP: ("wrench.primary_grip",),
    Act.RAISE_SETTING: ("wrench.primary_grip", "wrench.secondary_grip"),
    Act.LOWER_SETTING: ("wrench.primary_grip", "wrench.secondary_grip"),
    Act.FLIP_SELECTOR: ("wrench.selector",),
    Act.LEAVE: (),
}


def guides(step: Step) -> tuple[str, ...]:
    if step.reason:
        return guides(step.reason)
    return _GUIDES.get(step.act, (step.thing,) if step.thing else ())


def step_board(step: Step, plan: Plan, progress: JobProgress) -> Board:
    title, how = _words(step, plan)
    nuts, stages = progress.whole, len(plan.stages)
    stage = min((nut.stage for nut in nuts), default=stages)
    if stage < stages:
        name = f"Round {stage + 1} of {stages}" if stages > 1 else "Tightened"
        count = f"{name}: {sum(nut.stage > stage for nut in nuts)} of {len(nuts)} nuts"
    elif plan.job.check:
        count = f"Checked: {sum(nut.checked for nut in nuts)} of {len(nuts)} nuts"
    else:
        count = ""
    text = "\n\n".join(filter(None, (how, plan.problem or count)))
    return Board(title, text, Tone.MISTAKE if step.act is Act.BACK_OUT else Tone.PLAIN)


def mistake_board(finding: Finding, step: Step, plan: Plan) -> Board:
    then = _AGAIN if finding.kind is Kind.STUD_DAMAGED else f"Next: {_words(step, plan)[0]}."
    tone = Tone.MISTAKE if finding.kind.fails else Tone.PLAIN
    return Board(finding.title, f"{finding.what}\n{finding.instead}\n\n{then}", tone)


def briefing(plan: Plan, learner: str, rest_s: float) -> Board:
    """The specification, and how to end an assessment."""
    torques = ", then ".join(map(plan.show, plan.stages))
    task = f"Tighten the nuts to {torques}." if plan.critical else "Tighten the nuts."
    if plan.job.check:
        task += " Then check them."
    if plan.wind_down:
        task += " Wind the wrench down."
    ending = (
        f"To finish, flip DONE twice. Once the job is complete, you can instead put the wrench "
        f"down for {rest_s:g} seconds."
    )
    text = "\n".join(filter(None, (plan.job.title, learner, task, plan.problem)))
    return Board("Assessment", f"{text}\n\n{ending}")


def confirming_board() -> Board:
    """It is the same whether the job is complete or not, so that it gives nothing away."""
    return Board("Have you finished?", "Flip DONE again for your verdict, or just carry on.")


def verdict_board(assessment: Assessment, learner: str) -> Board:
    if not assessment.passed:
        lines = [finding.what for finding in assessment.findings]
    elif count := len(assessment.mended):
        mistakes = "1 mistake" if count == 1 else f"{count} mistakes"
        lines = [f"The wheel is properly fitted. You put {mistakes} right."]
    else:
        lines = ["The wheel is properly fitted."]
    lines += [f"Advice: {finding.what}" for finding in assessment.advice]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = [f"The report has {len(lines) - MOST_LINES + 1} more."]
    text = "\n".join([*filter(None, (learner, *lines)), "", _AGAIN])
    if assessment.passed:
        return Board("Passed", text, Tone.GOOD)
    return Board("Not passed", text, Tone.MISTAKE)


def _way(direction: Direction) -> str:
    return direction.replace("_", "-")


def _words(step: Step, plan: Plan) -> tuple[str, str]:
    slacken = step.aim is Aim.SLACKEN
    way = _way(plan.direction.opposite if slacken else plan.direction)
    match step.act:
        case Act.DRY_THREADS:
            return "Dry the threads", (
                "The torque is specified for dry threads, and oil would make it overload the "
                "studs. Pinch the panel's lever, and slide it to DRY."
            )
        case Act.START_NUT:
            return "Start a nut by hand", (
                f"Pinch a nut from the tray, push it onto the lit stud, and twist it {way}. "
                "Fingers come first, so that the thread can't be crossed."
            )
        case Act.PICK_UP:
            return "Take the wrench", "Reach for its handle, and hold the grip button."
        case Act.TAKE_OFF_PART:
            return f"Take off the {plan.part_name(step.thing)}", (
                "It doesn't suit these nuts. Pinch it with the trigger, and pull it off."
            )
        case Act.FIT_SOCKET:
            return f"Fit the {plan.part_name(step.thing)}", (
                "Pinch it with your free hand's trigger, and push it onto the square drive."
            )
        case Act.RAISE_SETTING | Act.LOWER_SETTING:
            away, up = step.aim is Aim.PUT_AWAY, step.act is Act.RAISE_SETTING
            torque = plan.config.wrench.minimum_torque if away else plan.setting(step.stage)
            twist = "clockwise" if up else "counter-clockwise"
            return f"{'Wind down to' if away else 'Set'} {plan.show(torque)}", (
                f"Hold the head with your free hand. Twist the handle {twist}, and read the "
                "scale. Regrip the handle to twist further."
            )
        case Act.LET_GO_OF_HEAD:
            return "That is the setting", "Let go of the head."
        case Act.FLIP_SELECTOR:
            why = "That nut must be slackened and done again." if slacken else ""
            why = why or f"These nuts tighten {way}."
            return f"Drive {way}", f"{why} Pinch the selector, on the back of the head."
        case Act.SEAT:
            why = {
                Aim.CHECK: "Go round again: tightening one nut can slacken another.",
                Aim.SLACKEN: "It must be slackened and done again.",
            }.get(step.aim, "Cross the hub each time, so that the wheel is pulled on flat.")
            return "Go to the lit nut", f"Line the socket up square, and push it on. {why}"
        case Act.PULL:
            return _pull_words(step, plan, way)
        case Act.LEAVE:
            return (
                "Stop, and come off",
                "Let the handle back. Pull the socket straight off the nut.",
            )
        case Act.BACK_OUT if step.reason:
            first = _words(step.reason, plan)[0]
            return "Don't pull", f"Take the socket straight off the nut.\nNext: {first}."
    return "Put the wrench down", "Lay it on the bench, and let go."


def _pull_words(step: Step, plan: Plan, way: str) -> tuple[str, str]:
    if step.aim is Aim.SLACKEN:
        return "Slacken the nut", (
            f"Pull {way} until it is well eased. In a workshop, you would use a breaker bar."
        )
    end = "it clicks" if plan.clicks else f"the dial reads {plan.show(plan.stages[step.stage])}"
    if step.aim is Aim.CHECK:
        return "Check the nut", f"Pull {way}, gently, until {end}. The nut should not move."
    return "Tighten the nut", (
        f"Pull {way}, and swing back to ratchet. Slow down as it gets tight. Stop when {end}."
    )

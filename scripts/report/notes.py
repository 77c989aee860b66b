"""The report's sentences on the job and on what was assessed."""

from ...training import Mode
from ...training.plan import Plan
from ..replay.comparison import changed_keys
from .review import Review


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(max(seconds, 0.0)), 60)
    return f"{minutes}:{rest:02d}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def task(plan: Plan) -> str:
    nuts = f"{plan.config.wheel.lugs} × {plan.config.fastener.thread}"
    torque = f"{', then '.join(map(plan.show, plan.stages))} ± {plan.job.tolerance_percent:g} %"
    steps = [f"{nuts} to {torque}" if plan.critical else f"{nuts}, tight", "across the hub"]
    return "; ".join(steps + ["check"] * plan.job.check + ["wind down"] * plan.wind_down)


def notes(review: Review) -> list[str]:
    attempt, plan, said = review.assessed, review.plan, []
    if earlier := review.attempts[:-1]:
        passes = sum(each.assessment.passed for each in earlier)
        said.append(
            f"The wheel was reset. This is attempt {len(review.attempts)}, the last in which a nut "
            f"was pulled on. Of {counted(len(earlier), 'earlier attempt')}, {passes} passed."
        )
    for key, (recorded, judged) in changed_keys(review.recording.config, plan.config).items():
        said.append(f"It is judged with {key} = {judged}, though the run had {recorded}.")
    if attempt.ended:
        said.append("The assessment ended when the wrench was put down. Nothing after that counts.")
    if helped := [mode for mode in attempt.modes if mode in (Mode.INSTRUCTION, Mode.GUIDED)]:
        said.append(f"Nuts were worked on with help, in {' and '.join(helped)} mode.")
    if (lost := attempt.assessment.untracked_s) >= 0.05:
        said.append(
            f"Tracking was lost, or the run paused, for {lost:.1f} s. That is left out of the "
            "time, and isn't held against the learner."
        )
    if attempt.oiled:
        said.append(
            "The threads were oiled. At the same torque, oil raises the clamp force, and the "
            "strain on the stud."
        )
    if review.recording.about.get("source") == "operator":
        said.append("The hands were the scripted operator's, not a person's.")
    if original := review.recording.about.get("replay_of"):
        said.append(f"This is a replay of {original}, and not the run itself.")
    return said + ([plan.problem] if plan.problem else [])

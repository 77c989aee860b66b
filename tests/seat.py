"""`run`, with a back end whose learner is a script: the operator's hands, and presses by name."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from torquewrench.models import Pose
from torquewrench.models.enums import Device
from torquewrench.scripts import live_runs
from torquewrench.scripts.cli import app
from torquewrench.sim import Hand, InputFrame, Operator
from torquewrench.xr.render.panels import cells_of

NAMES = ["Zoë Ñandú", "李明", "<b>ليلى</b>", "=Learner 4"]
ONE_NUT = """
[scene]
title = "{title}"
job = "job.toml"
[wheel]
lugs = 1
target_torque = {torque}
[fastener]
start_torque = 105
[wrench]
attachment_chain = ["socket_19mm"]
torque_setting = 135
"""
_IDLE = Hand(Pose((0, 0, 1)))


def lay_out_a_class(folder):
    """A class file, and two scenes of one nut. The wrench is set right only for the first."""
    (folder / "monday.csv").write_text("\n".join(["Name", *NAMES]), encoding="utf-8")
    (folder / "scenes").mkdir()
    (folder / "scenes/job.toml").write_text("check = false")
    for title, torque in (("One nut", 135), ("Tight nut", 160)):
        (folder / f"scenes/{torque}.toml").write_text(ONE_NUT.format(title=title, torque=torque))


def cell_named(panel, text):
    [cell] = [each for each in cells_of(panel) if getattr(each.widget, "text", "") == text]
    return cell


class Seat:
    """`script` is given the seat, and yields frames. `cues` and `view` were shown last.

    It is all `shown_on` a real back end too, if one is given.
    """

    runtime, sound_device, comfort, hindrance = "test", None, None, None

    def __init__(self, script, device, shown_on):
        self._script, self.device, self._presses = script(self), device, []
        self.frame = InputFrame(0.0, _IDLE, _IDLE)
        self.fits, self._real = 0, shown_on

    def load(self, scene, box=None):
        self.box, self.operator = box, box and Operator(box, steady=True)
        if self._real:
            self._real.load(scene, box)

    def next_frame(self):
        if frame := next(self._script, None):
            self.frame = frame = replace(frame, time_s=self.frame.time_s + 1 / 90)
        return frame

    def present(self, view, events, cues):
        self.view, self.cues = view, cues
        if self._real:
            self._real.next_frame()
            self._real.present(view, events, cues)
        presses, self._presses = self._presses, []
        return presses

    def fit_to_user(self):
        self.fits += 1

    def raise_scene(self, metres): ...

    def pulse(self, hand, profile): ...

    def close(self): ...

    def button(self, text):
        return cell_named(self.cues.panel, text).widget

    def idle(self, seconds=0.0):
        for _ in range(round(90 * seconds) or 1):
            yield self.frame

    def press(self, *texts):
        yield from self.idle()
        for text in texts:
            assert self.button(text).enabled, text
            self._presses.append(self.button(text).do)
            yield from self.idle(2 / 90)

    def tighten(self):
        operator = self.operator
        for skill in (operator.pick_up_wrench(), operator.seat("lug1"), operator.tighten()):
            yield from skill
        yield from operator.leave()

    def flip(self, toggle):
        """Twice, or until a panel comes up."""
        for _ in range(2):
            for frame in self.operator.work_panel(f"panel.{toggle}"):
                yield frame
                if self.cues.panel.title:
                    return


def run_seated(folder, script, *flags, device=Device.CONTROLLERS, shown_on=None, status=0):
    """Returns what `--json` printed."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr(live_runs, "_first_that_opens", lambda *_: Seat(script, device, shown_on))
        arguments = ["run", "--json", "--set=feedback.volume=0", *map(str, flags)]
        done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return json.loads(done.stdout)


def class_menu(folder):
    """The menu of the class that is laid out here, for tests that must aim."""
    seen = []

    def script(seat):
        yield from seat.press(NAMES[0])
        seen.append(seat.cues.panel)

    run_seated(folder, script, "--class=monday.csv", "--out=unused")
    return seen[0]

"""A class at one headset, against a real runtime."""

import gc
import signal
from contextlib import closing
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import pytest
from headset_rig import rig
from monado import STANDING, Devices, complaints, dumped_calls, layers, wait_until
from seat import NAMES, cell_named, class_menu, lay_out_a_class, run_seated
from wearer import Wearer

from torquewrench.models import Pose, load_config
from torquewrench.models.catalogue import shipped
from torquewrench.models.cues import Cues
from torquewrench.models.enums import Device, Side
from torquewrench.models.hands.inputs import Hand
from torquewrench.models.widgets import Button, Panel
from torquewrench.sim import Recording
from torquewrench.xr.render import Camera
from torquewrench.xr.render.floating import AHEAD, Floating
from torquewrench.xr.render.panels import size_of

pytestmark = pytest.mark.monado


class Learner(Wearer):
    """Nothing is recorded while the menu is open, so there they go by frames: a packet to each."""

    def _begin(self):
        self.pass_frames(60)
        first = wait_until(lambda: list(self._folder.glob("runs/*.jsonl")), "the start")
        self._followed.update(first)

    def pass_frames(self, count):
        for _ in range(count):
            self.devices.send()

    def point(self, panel, text, side):
        hung = Floating((AHEAD,), 55.0, 0.9).hang(STANDING, size_of(panel), 1.0)
        left, bottom, right, top = cell_named(panel, text).box
        at = hung.pose.apply((hung.scale * (left + right) / 2, hung.scale * (bottom + top) / 2, 0))
        aim = Camera.looking_at((0.0, 0.15, 1.3), at, 1, 1).pose
        for trigger in (0.0, 1.0, 0.0):
            self.devices.hands[side] = Hand(aim, pinch=trigger)
            self.pass_frames(3)

    def press_menu_button(self):
        for change in (self.devices.on_menu.add, self.devices.on_menu.remove):
            change(Side.RIGHT)
            self.pass_frames(3)

    def take_a_turn(self, menu, name, scene, side):
        self.devices.hands[side.other] = Hand(Pose((0.0, 0.1, 1.0)))
        for text in (name, scene, "Start"):
            self.point(menu, text, side)
        self.follow_next_recording()
        self.until(lambda: self.last.input.right.tracked, "the hands")
        self.move(Side.LEFT, Pose((-0.45, 0.3, 1.0)), speed=2.0)
        self.pick_up_wrench()
        self.seat()
        self.pull_to_click()
        self.approach(0.15)
        self.move(Side.LEFT, self.box.site("panel.mode"), speed=2.0)
        for trigger in (1.0, 0.0, 1.0, 0.0):  # DONE, twice
            self.devices.hands[Side.LEFT] = replace(self.devices.hands[Side.LEFT], pinch=trigger)
            self.pass_frames(12)
        wait_until(lambda: self.path.read_bytes().endswith(b'{"end":true}\n'), "the verdict")


def test_two_learners_pick_a_name_and_a_scene_and_get_a_verdict_in_one_session(tmp_path):
    lay_out_a_class(tmp_path)
    menu = class_menu(tmp_path)
    with Learner(tmp_path, flags=["--class=monday.csv"], env=layers(tmp_path)) as user:
        user.take_a_turn(menu, NAMES[0], "One nut", Side.RIGHT)
        user.press_menu_button()
        user.take_a_turn(menu, NAMES[1], "Tight nut", Side.LEFT)
        user.process.send_signal(signal.SIGINT)
        turns = user.result()["turns"]
    assert [(each["learner"], each["scene"], each["verdict"]) for each in turns] == [
        (NAMES[0], "One nut", "passed"),
        (NAMES[1], "Tight nut", "not passed"),
    ]
    assert [Recording(each["recording"]).about["learner"] for each in turns] == NAMES[:2]
    assert [name for name, _ in dumped_calls(tmp_path)].count("xrCreateSession") == 1
    assert complaints(tmp_path) == []


def held():
    """OpenGL's objects of each kind, the engine's worlds and bodies, and the process's MB."""
    import pybullet
    from OpenGL import GL

    gc.collect()
    kinds = ("Texture", "Buffer", "Framebuffer", "Renderbuffer", "VertexArray", "Program", "Shader")
    objects = [sum(map(bool, map(getattr(GL, f"glIs{k}"), range(1, 4000)))) for k in kinds]
    bodies = [pybullet.getNumBodies(n) for n in range(1000) if pybullet.isConnected(n)]
    return objects, bodies, int(Path("/proc/self/statm").read_text().split()[1]) / 256


@pytest.mark.parametrize(
    ("where", "changes"),
    [("headset", 2), *(pytest.param(w, 50, marks=pytest.mark.long) for w in ("headset", "window"))],
)
def test_changes_of_scene_leak_nothing(tmp_path, where, changes):
    from torquewrench.xr.desktop import open_desktop
    from torquewrench.xr.headset import open_headset

    titles = ["First lesson", *(load_config(name).scene.title for name in shipped("scenes"))]
    titles, counts = titles[:changes], []

    def script(seat):
        for count in (len(titles), changes):
            for title in [*islice(cycle(titles), count - 1), titles[-1]]:
                yield from seat.press(title, "Instruction", "Start")
                yield from seat.idle()
                yield from seat.press("Menu")
            counts.append(held())

    with closing(Devices()):
        real = open_headset(load_config()) if where == "headset" else open_desktop()
        with closing(real):
            run_seated(tmp_path, script, "--set=scene.multisampling=0", shown_on=real)
    (objects, bodies, megabytes), after = counts
    assert min(objects[:3]) > 0 and bodies and (objects, bodies) == after[:2]
    assert after[2] < 1.1 * megabytes
    assert len(list(tmp_path.glob("runs/*.jsonl"))) == 1


def test_a_bare_hand_presses_a_button_and_the_scene_rises():
    with rig({"scene.anchor": "head"}) as vr:
        headset, devices, pressed = vr.headset, vr.devices, []
        higher = Button("Higher", lambda: pressed.append(headset.raise_scene(0.05)))
        cues = Cues(panel=Panel("", ((higher,),) * 12, 40.0, pauses=True))

        def show(frames, **changes):
            vr.send(Side.RIGHT, **changes)
            for _ in range(frames):
                frame = headset.next_frame()
                for press in headset.present(vr.box.view, (), cues):
                    press()
            return frame

        devices.bare.update(Side)
        before = show(20, pose=Pose((0.08, 0.4, 1.48))).head.position[2]
        assert headset.device is Device.BARE_HANDS
        show(20, pinch=1.0)
        assert not pressed
        assert show(20, pinch=0.0).head.position[2] == pytest.approx(before - 0.05)
        assert len(pressed) == 1 and headset.comfort.scene_motions == 0

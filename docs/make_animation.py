"""Renders the animations, the wheel change's plot, and the picture of the wrench's scale.

`python docs/make_animation.py` replaces those in docs/images. Name `tighten` or `wheel-change` to
make only that, and give `--out` for another folder.
"""

import argparse
import math
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import moderngl
from PIL import Image

from torquewrench.lessons.job_runner import JobRunner
from torquewrench.models import Config, Pose, load_config
from torquewrench.models.events import TorqueBreak
from torquewrench.models.geometry.pose import X, about
from torquewrench.models.geometry.shapes import ToolShape
from torquewrench.models.view import SceneView
from torquewrench.scripts.plot import save_run_plot
from torquewrench.scripts.runs import Session
from torquewrench.sim import Operator
from torquewrench.training import load_job
from torquewrench.training.jobs.plan import Plan
from torquewrench.training.jobs.tasks import Task, Verb
from torquewrench.xr.render import Camera, Renderer, Sheet, offscreen_context, picture
from torquewrench.xr.render.glyphs import text_width

SIZE = (570, 380)
DRAWN = (2 * SIZE[0], 2 * SIZE[1])  # and then reduced, which steadies the chrome's highlights
CAMERA = Camera.looking_at((-0.42, -0.2, 1.5), (0.14, 0.55, 1.25), math.radians(41), 1.5)
RATE_HZ, FRAMES_A_PICTURE = 100, 7
SCALE_SIZE = (620, 200)
LUG = "lug1"
DARK, GREEN = (0.0, 0.0, 0.0, 0.75), (0.05, 0.5, 0.2, 1.0)

LOW = Camera.looking_at((0.22, -0.42, 0.72), (-0.13, 0.6, 0.38), math.radians(46), 1.5)
HIGH = Camera.looking_at((-0.62, -0.1, 1.42), (-0.13, 0.55, 1.1), math.radians(44), 1.5)
WIDE = Camera.looking_at((-0.3, -2.45, 1.5), (-0.02, 0.0, 0.76), math.radians(44), 1.5)
CLIPS = {  # for each kind of task: its caption, its camera and how many pictures it gets
    Verb.LOOSEN: ("Crack the nuts", LOW, 20),
    Verb.LIFT: ("Raise the car", WIDE, 7),
    Verb.REMOVE: ("Run them off", HIGH, 14),
    Verb.MOVE: ("Swap the wheel", WIDE, 14),
    Verb.START: ("Start them by hand", HIGH, 14),
    Verb.SNUG: ("Snug, with a torque stick", HIGH, 14),
    Verb.LOWER: ("Lower the car", WIDE, 7),
    Verb.TIGHTEN: ("Torque to the click", LOW, 24),
}
LEAD_IN = 45  # frames before the work begins
CLIP_DELAY_MS = 110


class Shot(NamedTuple):
    """One picture of an animation."""

    view: SceneView
    camera: Camera
    caption: Sheet


def act(session: Session) -> tuple[list[SceneView], float]:
    """The views worth showing, and the time of the click."""
    box = session.box
    operator = Operator(box, seed=0, rate_hz=RATE_HZ)
    for frame in chain(
        operator.pick_up_wrench(),
        operator.fit_socket(),
        operator.set_torque(box.config.target_torque),
        operator.approach(LUG),
    ):
        session.step(frame)
    views, clicks = [], []
    for frame in chain(operator.seat(LUG), operator.tighten(40.0), operator.wait(0.3)):
        clicks += [event.time_s for event in session.step(frame) if isinstance(event, TorqueBreak)]
        views.append(box.view)
    return views[::FRAMES_A_PICTURE], clicks[0]


def caption(words: str, figure: str = "", clicked: bool = False) -> Sheet:
    sheet, right = Sheet(), 440 if figure else 60 + text_width(words, 26)
    sheet.box((20, 20), (right, 80), GREEN if clicked else DARK)
    sheet.text(words, (40, 37), 26)
    sheet.text(figure, (420, 37), 26, align=1)
    return sheet


def torque_caption(view: SceneView, click_s: float) -> Sheet:
    clicked = view.time_s >= click_s
    figure = f"{view.state.lugs[LUG].torque_nm:.1f} N·m"
    return caption("Click" if clicked else "Nut", figure, clicked)


def clip_of(session: Session, runner: JobRunner, task: Task) -> list[Shot]:
    """Does a whole task, and keeps what shows it: its first nut, or the lift or a wheel moving."""
    box, views, busy, first = session.box, [], [], None
    for frame in runner.do_task(task):
        height = box.state.lift.height_mm
        session.step(frame)
        first = first or box.sample.lug
        if box.sample.lug not in (None, first):
            first = "done"
        carrying = any(hand.holding in task.parts for hand in box.view.hands.values())
        if (first and box.sample.lug == first) or carrying or box.state.lift.height_mm != height:
            busy.append(len(views))
        views.append(box.view)
    if task.verb not in CLIPS:
        return []
    words, camera, count = CLIPS[task.verb]
    start = max(busy[0] - LEAD_IN, 0) if first else busy[0]
    chosen = (start + round((busy[-1] - start) * n / (count - 1)) for n in range(count))
    return [Shot(views[index], camera, caption(words)) for index in chosen]


def facing_the_scale(view: SceneView, shape: ToolShape) -> Camera:
    """At 30 cm and 25 pixels a degree."""
    eye = (shape.collar_x - 0.02, 0.0, shape.axis_z - shape.tube_radius - 0.3)
    right, up = (math.atan(math.radians(pixels / 2 / 25)) for pixels in SCALE_SIZE)
    pose = view.poses["wrench.handle"] @ Pose(eye, about(X, math.pi))
    return Camera(pose, (-right, right, up, -up))


def save_gif(pictures: list[Image.Image], path: Path, delay_ms: int) -> None:
    """With one palette and no dither, only what moves is stored."""
    chosen = pictures[:: len(pictures) // 5]
    strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(chosen)))
    for index, each in enumerate(chosen):
        strip.paste(each, (0, index * SIZE[1]))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    delays = [delay_ms] * len(rest) + [1200]
    first.save(path, save_all=True, append_images=rest, duration=delays, loop=0, optimize=True)


@contextmanager
def plotted(config: Config, plot: Path) -> Iterator[Session]:
    """A session whose recording is kept only as this plot."""
    with tempfile.TemporaryDirectory() as scratch:
        with Session(config, Path(scratch), plot.stem) as session:
            yield session
        recording = shutil.move(session.recording, Path(scratch) / f"{plot.stem}.jsonl")
        save_run_plot(Path(recording), plot)


def film(renderer: Renderer, shots: Iterable[Shot]) -> list[Image.Image]:
    target, pictures = renderer.ctx.simple_framebuffer(DRAWN), []
    for view, camera, words in shots:
        renderer.update(view)
        renderer.draw(camera, target, DRAWN, srgb_target=False)
        renderer.draw_over(target, DRAWN, words)
        upside_down = Image.frombytes("RGB", DRAWN, target.read()).reduce(2)
        pictures.append(upside_down.transpose(Image.Transpose.FLIP_TOP_BOTTOM))
    return pictures


def make_tighten(ctx: moderngl.Context, folder: Path) -> None:
    config = load_config()
    with tempfile.TemporaryDirectory() as scratch, Session(config, Path(scratch), "nut") as session:
        views, click_s = act(session)
    renderer = Renderer(ctx, config)
    pictures = film(renderer, (Shot(each, CAMERA, torque_caption(each, click_s)) for each in views))
    close_up = facing_the_scale(views[-1], session.box.scene.main_tool.shape)
    picture(renderer, close_up, SCALE_SIZE).save(folder / "scale.png")
    save_gif(pictures, folder / "tighten.gif", 1000 * FRAMES_A_PICTURE // RATE_HZ)


def make_wheel_change(ctx: moderngl.Context, folder: Path) -> None:
    """The same job as `demo --config wheel-change`."""
    config = load_config("wheel-change", overrides={"scene.multisampling": 0})
    plan = Plan(load_job(None, config), config)
    with plotted(config, folder / "wheel-change.png") as session:
        runner = JobRunner(Operator(session.box, seed=0), plan)
        shots = [shot for task in plan.tasks for shot in clip_of(session, runner, task)]
    save_gif(film(Renderer(ctx, config), shots), folder / "wheel-change.gif", CLIP_DELAY_MS)


MAKERS = {"tighten": make_tighten, "wheel-change": make_wheel_change}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", choices=MAKERS)
    parser.add_argument("--out", type=Path, default=Path(__file__).parent / "images")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    context = offscreen_context()
    for name in [arguments.only] if arguments.only else MAKERS:
        MAKERS[name](context, arguments.out)

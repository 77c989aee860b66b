"""Renders the README's animation, that run's plot, and the manual's picture of the scale.

`python docs/make_animation.py` replaces those in docs/images, or writes to a folder that is named.
"""

import math
import shutil
import sys
import tempfile
from itertools import chain
from pathlib import Path

from PIL import Image

from torquewrench.models import Pose, load_config
from torquewrench.models.events import TorqueBreak
from torquewrench.models.geometry.pose import X, about
from torquewrench.models.geometry.shapes import WrenchShape
from torquewrench.models.view import SceneView
from torquewrench.scripts.plot import save_run_plot
from torquewrench.scripts.session import Session
from torquewrench.sim import Operator
from torquewrench.xr.render import Camera, Overlay, Renderer, Sheet, offscreen_context, picture

SIZE = (570, 380)
DRAWN = (2 * SIZE[0], 2 * SIZE[1])  # and then reduced, which steadies the chrome's highlights
CAMERA = Camera.looking_at((-0.42, -0.2, 1.5), (0.14, 0.55, 1.25), math.radians(41), 1.5)
RATE_HZ, FRAMES_A_PICTURE = 100, 7
SCALE_SIZE = (620, 200)
LUG = "lug1"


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


def caption(view: SceneView, click_s: float) -> Sheet:
    sheet, clicked = Sheet(), view.time_s >= click_s
    sheet.box((20, 20), (440, 80), (0.05, 0.5, 0.2, 1.0) if clicked else (0.0, 0.0, 0.0, 0.75))
    sheet.text("Click" if clicked else "Nut", (40, 37), 26)
    sheet.text(f"{view.state.lugs[LUG].torque_nm:.1f} N·m", (420, 37), 26, align=1)
    return sheet


def facing_the_scale(view: SceneView, shape: WrenchShape) -> Camera:
    """At 30 cm and 25 pixels a degree."""
    eye = (shape.collar_x - 0.02, 0.0, shape.axis_z - shape.tube_radius - 0.3)
    right, up = (math.atan(math.radians(pixels / 2 / 25)) for pixels in SCALE_SIZE)
    pose = view.poses["wrench.handle"] @ Pose(eye, about(X, math.pi))
    return Camera(pose, (-right, right, up, -up))


def save_gif(pictures: list[Image.Image], path: Path) -> None:
    """With one palette and no dither, only what moves is stored."""
    chosen = pictures[:: len(pictures) // 5]
    strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(chosen)))
    for index, each in enumerate(chosen):
        strip.paste(each, (0, index * SIZE[1]))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    delays = [1000 * FRAMES_A_PICTURE // RATE_HZ] * len(rest) + [1200]
    first.save(path, save_all=True, append_images=rest, duration=delays, loop=0, optimize=True)


def main(folder: Path) -> None:
    config = load_config()
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        with Session(config, Path(scratch), "tighten") as session:
            views, click_s = act(session)
        recording = shutil.move(session.recording, Path(scratch) / "tighten.jsonl")
        save_run_plot(Path(recording), folder / "tighten.png")
    ctx = offscreen_context()
    renderer, overlay, pictures = Renderer(ctx, config), Overlay(ctx), []
    target = ctx.simple_framebuffer(DRAWN)
    for view in views:
        renderer.update(view)
        renderer.draw(CAMERA, target, DRAWN, srgb_target=False)
        overlay.draw(caption(view, click_s), target, DRAWN)
        upside_down = Image.frombytes("RGB", DRAWN, target.read()).reduce(2)
        pictures.append(upside_down.transpose(Image.Transpose.FLIP_TOP_BOTTOM))
    close_up = facing_the_scale(views[-1], session.box.layout.wrench)
    picture(renderer, close_up, SCALE_SIZE).save(folder / "scale.png")
    save_gif(pictures, folder / "tighten.gif")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent / "images")

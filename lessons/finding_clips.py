"""Short moving pictures of findings, drawn from a recording's stored views."""

import math
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from ..models.errors import InputError, MachineError
from ..models.geometry.pose import Vec, Z, add, sub, unit
from ..models.scene.room import EYES
from ..models.view import SceneView
from ..sim import Recording
from ..sim.recording.views import Footage
from ..training import Finding
from .playback import LEAD_IN, LEAD_OUT, moment_of

SIZE, CURVE = (480, 300), (176, 112)  # pixels
RATE = 8  # pictures a second
MOST_CLIPS = 12
FOV = math.radians(40)
LEAST_RADIUS = 0.2  # m


class Clip(NamedTuple):
    """An animated WebP, which loops; or else a sentence on why there is none."""

    picture: bytes = b""
    why_not: str = ""


def finding_clips(recording: Recording, findings: Sequence[Finding]) -> dict[Finding, Clip]:
    """Findings of one second share a clip."""
    try:
        footage = recording.footage() if findings else None
        if footage is None:
            why = "this recording holds no views. `replay` makes one that does"
            return dict.fromkeys(findings, Clip(why_not=f"No clip: {why}."))
        moments = {found: moment_of(found, footage) for found in findings}
        shots = {(round(at), f.lug): at for f, at in moments.items() if at is not None}
        wanted = list(shots)[:MOST_CLIPS]
        films = _film(recording, footage, [(shots[shot], shot[1]) for shot in wanted])
        pictures = dict(zip(wanted, list(films) if wanted else (), strict=True))
    except (InputError, MachineError) as error:
        return dict.fromkeys(findings, Clip(why_not=f"No clip: {error}."))

    def clip(found: Finding) -> Clip:
        if (at := moments[found]) is None:
            return Clip(why_not="No clip: this is something that wasn't done.")
        if picture := pictures.get((round(at), found.lug)):
            return Clip(picture)
        return Clip(why_not=f"No clip: a page has {MOST_CLIPS} at most. See `replay --desktop`.")

    return {found: clip(found) for found in findings}


def _film(
    recording: Recording, footage: Footage, shots: Sequence[tuple[float, str | None]]
) -> Iterator[bytes]:
    try:
        from ..xr.render import Camera, Renderer, Sheet, offscreen_context, picture
        from ..xr.render.curve import LiveCurve
    except ImportError as error:
        raise MachineError(f"OpenGL didn't load ({error})") from None
    ctx = offscreen_context()
    try:
        plain = recording.config.scene.model_copy(update={"shadows": False})  # they are slow
        renderer = Renderer(ctx, recording.config.model_copy(update={"scene": plain}))
        for moment_s, lug in shots:
            start = max(moment_s - LEAD_IN, footage.start_s)
            count = round((min(moment_s + LEAD_OUT, footage.end_s) - start) * RATE)
            views = [footage.view_at(start + index / RATE) for index in range(max(count, 1))]
            camera = Camera.looking_at(*_sight(views, lug), FOV, SIZE[0] / SIZE[1])
            curve, frames = LiveCurve(recording.scene), []
            held = (h for view in views for h in view.hands.values() if h.holding)
            across = sum((camera.pose.inverse() @ hand.pose).position[0] for hand in held)
            left = SIZE[0] - CURVE[0] if across < 0 else 0  # away from the hand
            for view in views:
                curve.follow(view, footage.events(view.time_s - 1 / RATE, view.time_s))
                curve.draw(sheet := Sheet(), (left, 0), (left + CURVE[0], CURVE[1]), 0.75)
                renderer.update(view)
                frames.append(picture(renderer, camera, SIZE, sheet))
            yield _animation(frames)
    finally:
        ctx.release()


def _sight(views: Sequence[SceneView], lug: str | None) -> tuple[Vec, Vec]:
    """From where and toward what to see the fastener, and the hands while they hold something."""
    hands = [hand for view in views for hand in view.hands.values()]
    points = [hand.pose.position for hand in [h for h in hands if h.holding] or hands]
    points += [view.seats[lug].position for view in views if lug]
    x, y, z = ((min(each) + max(each)) / 2 for each in zip(*points, strict=True))
    radius = max(LEAST_RADIUS, *(math.dist(point, (x, y, z)) for point in points))
    way = unit(sub(add(EYES, Z, min(z + 0.3 - EYES[2], 0.0)), (x, y, z)))
    return add((x, y, z), way, 1.3 * radius / math.tan(FOV / 2)), (x, y, z)


def _animation(frames: Sequence[Image.Image]) -> bytes:
    """It rests on its last picture."""
    file, times = BytesIO(), [1000 // RATE] * (len(frames) - 1) + [1000]
    frames[0].save(
        file, "WEBP", method=1, save_all=True, append_images=frames[1:], duration=times, quality=70
    )
    return file.getvalue()

"""Issues both eyes' draws to a real OpenGL driver, which is told to carry none of them out."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import moderngl

from ...models.config import Config
from ...models.geometry.pose import Pose
from ...models.view import SceneView
from ...xr.render import Camera, Renderer
from .frames import Draw

EYE_SIZE = (64, 64)  # the calls are the same at any size
EYES_IN_HEAD = (Pose((-0.032, 0.0, 0.0)), Pose((0.032, 0.0, 0.0)))
FOV = (-math.pi / 4, math.pi / 4, math.pi / 4, -math.pi / 4)


@contextmanager
def both_eyes(ctx: moderngl.Context, config: Config) -> Iterator[Draw]:
    """Rendering is made conditional on a query that saw nothing. Discarding at the rasteriser
    would not do: a software driver would still shade every vertex on this thread."""
    with ExitStack() as held:
        renderer = Renderer(ctx, config)
        held.callback(renderer.release)
        image = ctx.renderbuffer(EYE_SIZE)
        held.callback(image.release)
        target = ctx.framebuffer(image)
        held.callback(target.release)
        nothing = ctx.query(samples=True)
        with nothing:
            pass
        seen, never = nothing.samples, nothing.crender  # reading it waits for the result
        assert never and not seen

        def draw(view: SceneView, head: Pose) -> None:
            with never:
                renderer.update(view)
                for eye in EYES_IN_HEAD:
                    renderer.draw(Camera(head @ eye, FOV), target, EYE_SIZE, srgb_target=True)

        yield draw

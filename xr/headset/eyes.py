"""The two eyes' swapchains, and the layer that shows them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes import byref, c_uint32
from typing import Any

import moderngl

from ...models.errors import MachineError
from ...models.geometry.pose import Pose
from ..render.gpu import refusal_explained, unbind_framebuffer
from ..window import Window
from .api import check, pose_of, raw, xr
from .runtime import STEREO

Fov = tuple[float, float, float, float]

# OpenGL's formats, best first. A runtime reads the first two as sRGB and the others as linear.
SRGB8_ALPHA8, SRGB8, RGBA16F, RGB10_A2, RGBA8 = 0x8C43, 0x8C41, 0x881A, 0x8059, 0x8058
FORMATS = (SRGB8_ALPHA8, SRGB8, RGBA16F, RGB10_A2, RGBA8)


def choose_format(offered: Sequence[int]) -> int:
    for choice in FORMATS:
        if choice in offered:
            return choice
    raise MachineError(
        f"the runtime offers no colour format that we draw in, only {[hex(f) for f in offered]}; "
        "update it and the GPU's driver"
    )


class Eye:
    def __init__(self, session: Any, window: Window, form: int, size: tuple[int, int]) -> None:
        self.size = width, height = size
        usage = xr.SwapchainUsageFlags
        info = xr.SwapchainCreateInfo(
            usage_flags=usage.COLOR_ATTACHMENT_BIT | usage.SAMPLED_BIT,
            format=form,
            sample_count=1,
            width=width,
            height=height,
            face_count=1,
            array_size=1,
            mip_count=1,
        )
        self._swapchain = xr.create_swapchain(session, info)
        window.reclaim()
        images = xr.enumerate_swapchain_images(self._swapchain, xr.SwapchainImageOpenGLKHR)
        window.reclaim()
        self._window, self._images = window, [each.image for each in images]
        self._targets: dict[int, moderngl.Framebuffer] = {}
        area = xr.Rect2Di(xr.Offset2Di(0, 0), xr.Extent2Di(width, height))
        self.sub_image = xr.SwapchainSubImage(self._swapchain, area)
        self._index = c_uint32()
        self._wait = xr.SwapchainImageWaitInfo(xr.INFINITE_DURATION)

    @contextmanager
    def target(self) -> Iterator[moderngl.Framebuffer]:
        """The next image, which is ours to draw in until the block ends."""
        check(raw.xrAcquireSwapchainImage(self._swapchain, None, byref(self._index)))
        while check(raw.xrWaitSwapchainImage(self._swapchain, byref(self._wait))) is (
            xr.Result.TIMEOUT_EXPIRED
        ):
            pass
        self._window.reclaim()
        ctx, image = self._window.ctx, self._images[self._index.value]
        if image not in self._targets:  # not sooner: until it is acquired, an image may be locked
            with refusal_explained(ctx, "the runtime's image", "update it and the GPU's driver"):
                texture = ctx.external_texture(image, self.size, 4, 0, "f1")
                self._targets[image] = ctx.framebuffer([texture])
        yield self._targets[image]
        unbind_framebuffer(ctx)  # or moderngl would bind it again, when it is no longer ours
        self._window.reclaim()
        check(raw.xrReleaseSwapchainImage(self._swapchain, None))
        self._window.reclaim()

    def release(self) -> None:
        """The images themselves are the runtime's."""
        for target in self._targets.values():
            target.release()


class Eyes:
    def __init__(self, session: Any, window: Window, sizes: Sequence[tuple[int, int]]) -> None:
        self._session = session
        form = choose_format(list(xr.enumerate_swapchain_formats(session)))
        self.both = [Eye(session, window, form, size) for size in sizes]
        self._where = xr.ViewLocateInfo(STEREO)
        self._state, self._count = xr.ViewState(), c_uint32()
        self._views = (xr.View * 2)(xr.View(), xr.View())
        self._shown = (xr.CompositionLayerProjectionView * 2)(
            *(xr.CompositionLayerProjectionView(sub_image=eye.sub_image) for eye in self.both)
        )
        self._layer = xr.CompositionLayerProjection(views=self._shown)
        self.layers = [byref(self._layer)]

    def locate(self, space: Any, time: int) -> list[tuple[Pose, Fov]]:
        """Each eye's pose in the space and field of view, which the layer takes too; or nothing."""
        self._where.display_time, self._where.space, self._layer.space = time, space, space
        where, state, count = byref(self._where), byref(self._state), byref(self._count)
        check(raw.xrLocateViews(self._session, where, state, 2, count, self._views))
        if not self._state.view_state_flags & xr.ViewStateFlags.ORIENTATION_VALID_BIT:
            return []
        located = []
        for view, shown in zip(self._views, self._shown, strict=True):
            shown.pose, shown.fov, fov = view.pose, view.fov, view.fov
            angles = (fov.angle_left, fov.angle_right, fov.angle_up, fov.angle_down)
            if not ((pose := pose_of(view.pose)) and _has_area(angles)):
                return []
            located.append((pose, angles))
        return located

    def release(self) -> None:
        for eye in self.both:
            eye.release()


def _has_area(fov: Fov) -> bool:
    left, right, up, down = fov
    return left != right and up != down and math.isfinite(sum(fov))

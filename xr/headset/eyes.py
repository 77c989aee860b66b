"""The two eyes' pictures, where they are seen from, and the layer that shows them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from ctypes import CFUNCTYPE, byref, c_int, c_uint, c_uint32
from typing import Any

import moderngl

from ...models.errors import MachineError
from ...models.geometry.pose import Pose, Vec, rotate, sub
from ..render.camera import FAR, NEAR
from ..render.gpu import refusal_explained, unbind_framebuffer
from ..window import Window
from .api import check, pose_of, raw, xr
from .runtime import STEREO
from .swapchains import Swapchain

Fov = tuple[float, float, float, float]

# OpenGL's formats, best first. A runtime reads the first two as sRGB and the others as linear.
SRGB8_ALPHA8, SRGB8, RGBA16F, RGB10_A2, RGBA8 = 0x8C43, 0x8C41, 0x881A, 0x8059, 0x8058
FORMATS = (SRGB8_ALPHA8, SRGB8, RGBA16F, RGB10_A2, RGBA8)
DEPTH32F, DEPTH24, DEPTH24_STENCIL8, DEPTH16 = 0x8CAC, 0x81A6, 0x88F0, 0x81A5
DEPTH_FORMATS = (DEPTH32F, DEPTH24, DEPTH24_STENCIL8, DEPTH16)
_DRAW_FRAMEBUFFER, _DEPTH_ATTACHMENT, _TEXTURE_2D = 0x8CA9, 0x8D00, 0x0DE1
_FramebufferTexture2D = CFUNCTYPE(None, c_uint, c_uint, c_uint, c_uint, c_int)


def choose_format(offered: Sequence[int]) -> int:
    for choice in FORMATS:
        if choice in offered:
            return choice
    raise MachineError(
        f"the runtime offers no colour format that we draw in, only {[hex(f) for f in offered]}; "
        "update it and the GPU's driver"
    )


class Eye:
    """One eye's colour and, if `depth_info` is set, its depth."""

    def __init__(
        self, session: Any, window: Window, size: tuple[int, int], form: int, depth_form: int | None
    ) -> None:
        self.size, self._window, usage = size, window, xr.SwapchainUsageFlags
        self._colour = Swapchain(session, window, form, size, usage.COLOR_ATTACHMENT_BIT)
        self.sub_image = self._colour.sub_image
        self._depth, self.depth_info = None, None
        if depth_form:
            with suppress(xr.XrException):  # the picture is whole without it
                for_depth = usage.DEPTH_STENCIL_ATTACHMENT_BIT
                self._depth = Swapchain(session, window, depth_form, size, for_depth)
                self.depth_info = xr.CompositionLayerDepthInfoKHR(
                    self._depth.sub_image, 0.0, 1.0, NEAR, FAR
                )
        # moderngl takes no one else's texture for depth.
        self._attach = _FramebufferTexture2D(window.glfw.get_proc_address("glFramebufferTexture2D"))
        self._targets: dict[int, moderngl.Framebuffer] = {}

    @contextmanager
    def target(self) -> Iterator[moderngl.Framebuffer]:
        """The next images, which are ours to draw in until the block ends."""
        ctx = self._window.ctx
        with (
            self._colour.image() as image,
            self._depth.image() if self._depth else nullcontext(0) as depth,
        ):
            if image not in self._targets:  # not sooner: until it is acquired, it may be locked
                remedy = "update it and the GPU's driver"
                with refusal_explained(ctx, "the runtime's image", remedy):
                    texture = ctx.external_texture(image, self.size, 4, 0, "f1")
                    self._targets[image] = ctx.framebuffer([texture])
            target = self._targets[image]
            self._attach_depth(target, depth)
            yield target
            self._attach_depth(target, 0)
            unbind_framebuffer(ctx)  # or moderngl would bind it again, when it is no longer ours

    def _attach_depth(self, target: moderngl.Framebuffer, texture: int) -> None:
        if self._depth:
            target.use()
            self._attach(_DRAW_FRAMEBUFFER, _DEPTH_ATTACHMENT, _TEXTURE_2D, texture, 0)

    def release(self) -> None:
        """The images themselves are the runtime's."""
        for target in self._targets.values():
            target.release()


class Eyes:
    """`placed` is false while the runtime knows which way the eyes look, but not where they are."""

    def __init__(
        self, session: Any, window: Window, sizes: Sequence[tuple[int, int]], with_depth: bool
    ) -> None:
        self._session = session
        offered = list(xr.enumerate_swapchain_formats(session))
        depth_form = next((form for form in DEPTH_FORMATS if with_depth and form in offered), None)
        form = choose_format(offered)
        self.both = [Eye(session, window, size, form, depth_form) for size in sizes]
        self.placed = True
        self._last_placed: list[Pose] = []
        self._where = xr.ViewLocateInfo(STEREO)
        self._state, self._count = xr.ViewState(), c_uint32()
        self._views = (xr.View * 2)(xr.View(), xr.View())
        self._shown = (xr.CompositionLayerProjectionView * 2)(
            *(
                xr.CompositionLayerProjectionView(sub_image=eye.sub_image, next=eye.depth_info)
                for eye in self.both
            )
        )
        self._layer = xr.CompositionLayerProjection(views=self._shown)
        self.layers = [byref(self._layer)]

    def locate(self, space: Any, time: int) -> list[tuple[Pose, Fov]]:
        """Each eye's pose in the space and field of view, which the layer takes too; or nothing."""
        self._where.display_time, self._where.space, self._layer.space = time, space, space
        where, state, count = byref(self._where), byref(self._state), byref(self._count)
        check(raw.xrLocateViews(self._session, where, state, 2, count, self._views))
        flags, located = self._state.view_state_flags, []
        self.placed = bool(flags & xr.ViewStateFlags.POSITION_VALID_BIT)
        if not (
            flags & xr.ViewStateFlags.ORIENTATION_VALID_BIT and (self.placed or self._last_placed)
        ):
            return []
        for index, (view, shown) in enumerate(zip(self._views, self._shown, strict=True)):
            if not self.placed:
                view.pose.position = xr.Vector3f(*self._where_last_placed(index, view))
            shown.pose, shown.fov, fov = view.pose, view.fov, view.fov
            angles = (fov.angle_left, fov.angle_right, fov.angle_up, fov.angle_down)
            if not ((pose := pose_of(view.pose)) and _has_area(angles)):
                return []
            located.append((pose, angles))
        if self.placed:
            self._last_placed = [pose for pose, _ in located]
        return located

    def _where_last_placed(self, index: int, view: Any) -> Vec:
        """The head stays where it was last seen, and the eye turns about its middle."""
        left, right = self._last_placed
        middle, q = left.toward(right, 0.5).position, view.pose.orientation
        from_eye = self._last_placed[index].locate(middle)
        return sub(middle, rotate((q.x, q.y, q.z, q.w), from_eye))

    def release(self) -> None:
        for eye in self.both:
            eye.release()


def _has_area(fov: Fov) -> bool:
    left, right, up, down = fov
    return left != right and up != down and math.isfinite(sum(fov))

"""The two eyes' pictures, where they are seen from, and the layer that shows them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes import CFUNCTYPE, byref, c_int, c_uint, c_uint32
from typing import Any

import moderngl

from ...models.errors import MachineError
from ...models.geometry.pose import Pose, Vec, rotate, sub
from ..render import Camera, Renderer
from ..render.camera import FAR, NEAR
from ..render.gpu import refusal_explained, unbind_framebuffer
from ..window import Window
from .api import LOST, check, name_of, pose_of, raw, xr
from .runtime import STEREO
from .session import Session

Fov = tuple[float, float, float, float]
Flags, Usage = xr.ViewStateFlags, xr.SwapchainUsageFlags

UPDATE = "update the runtime and the GPU's driver"
NO_PICTURE = ("GL_INVALID_FRAMEBUFFER_OPERATION", "GL_OUT_OF_MEMORY")

# OpenGL's formats, best first. A runtime reads the first two as sRGB and the others as linear.
SRGB8_ALPHA8, SRGB8, RGBA16F, RGB10_A2, RGBA8 = 0x8C43, 0x8C41, 0x881A, 0x8059, 0x8058
FORMATS = (SRGB8_ALPHA8, SRGB8, RGBA16F, RGB10_A2, RGBA8)
DEPTH32F, DEPTH24, DEPTH24_STENCIL8, DEPTH16 = 0x8CAC, 0x81A6, 0x88F0, 0x81A5
DEPTH_FORMATS = (DEPTH32F, DEPTH24, DEPTH24_STENCIL8, DEPTH16)
_DRAW_FRAMEBUFFER, _DEPTH_ATTACHMENT, _TEXTURE_2D = 0x8CA9, 0x8D00, 0x0DE1
_FramebufferTexture2D = CFUNCTYPE(None, c_uint, c_uint, c_uint, c_uint, c_int)


class Swapchain:
    """A ring of OpenGL textures of one format. They go with the session."""

    def __init__(
        self, session: Any, window: Window, form: int, size: tuple[int, int], usage: Any
    ) -> None:
        width, height = size
        info = xr.SwapchainCreateInfo(
            usage_flags=usage | Usage.SAMPLED_BIT,
            format=form,
            sample_count=1,
            width=width,
            height=height,
            face_count=1,
            array_size=1,
            mip_count=1,
        )
        try:
            self._handle = xr.create_swapchain(session, info)
        finally:
            window.reclaim()
        images = xr.enumerate_swapchain_images(self._handle, xr.SwapchainImageOpenGLKHR)
        window.reclaim()
        self._window, self._images = window, [each.image for each in images]
        area = xr.Rect2Di(xr.Offset2Di(0, 0), xr.Extent2Di(width, height))
        self.sub_image = xr.SwapchainSubImage(self._handle, area)
        self._index = c_uint32()
        self._wait = xr.SwapchainImageWaitInfo(xr.INFINITE_DURATION)

    @contextmanager
    def image(self) -> Iterator[int]:
        """The name of the next texture, which is ours until the block ends."""
        check(raw.xrAcquireSwapchainImage(self._handle, None, byref(self._index)))
        timed_out = xr.Result.TIMEOUT_EXPIRED
        while check(raw.xrWaitSwapchainImage(self._handle, byref(self._wait))) is timed_out:
            pass
        self._window.reclaim()
        yield self._images[self._index.value]
        self._window.reclaim()
        check(raw.xrReleaseSwapchainImage(self._handle, None))
        self._window.reclaim()


class Eye:
    """One eye's swapchains: its colour and, if `depth_info` is set, its depth."""

    def __init__(self, session: Any, window: Window, size: tuple[int, int], form: int) -> None:
        self.size, self._session, self._window = size, session, window
        self.colour = Swapchain(session, window, form, size, Usage.COLOR_ATTACHMENT_BIT)
        self.depth_info = None
        # moderngl takes no one else's texture for depth.
        self._attach = _FramebufferTexture2D(window.glfw.get_proc_address("glFramebufferTexture2D"))
        self.targets: dict[int, moderngl.Framebuffer] = {}

    def add_depth(self, form: int) -> None:
        usage = Usage.DEPTH_STENCIL_ATTACHMENT_BIT
        self._depth = Swapchain(self._session, self._window, form, self.size, usage)
        self.depth_info = xr.CompositionLayerDepthInfoKHR(self._depth.sub_image, 0, 1, NEAR, FAR)

    @contextmanager
    def target(self) -> Iterator[moderngl.Framebuffer]:
        """The next colour image, which is ours to draw in until the block ends."""
        ctx = self._window.ctx
        with self.colour.image() as image:
            if image not in self.targets:  # not sooner: until it is acquired, it may be locked
                with refusal_explained(ctx, "the runtime's image", UPDATE):
                    texture = ctx.external_texture(image, self.size, 4, 0, "f1")
                    self.targets[image] = ctx.framebuffer([texture])
            yield self.targets[image]
            unbind_framebuffer(ctx)  # or moderngl would bind it again, when it is no longer ours

    def write_depth(self, renderer: Renderer, target: moderngl.Framebuffer) -> str | None:
        """Gives OpenGL's error, if any. The colour is drawn by now, so a refusal can't spoil it."""
        with self._depth.image() as image:
            target.use()
            self._attach(_DRAW_FRAMEBUFFER, _DEPTH_ATTACHMENT, _TEXTURE_2D, image, 0)
            renderer.copy_depth(target)
            self._attach(_DRAW_FRAMEBUFFER, _DEPTH_ATTACHMENT, _TEXTURE_2D, 0, 0)
            unbind_framebuffer(self._window.ctx)
            return self._window.take_error()


class Eyes:
    """Locates both eyes, draws their pictures, and ends each frame with them.

    `tracked` is false while the runtime only guesses where the eyes are. `faults` has a sentence
    for each thing that went wrong in drawing, and that the picture could do without.
    """

    def __init__(
        self, session: Session, window: Window, sizes: Sequence[tuple[int, int]], with_depth: bool
    ) -> None:
        self._session, self._window = session, window
        offered = list(xr.enumerate_swapchain_formats(session.handle))
        if not (colours := [form for form in FORMATS if form in offered]):
            raise MachineError(
                "the runtime offers no colour format that we draw in, "
                f"only {[hex(form) for form in offered]}; {UPDATE}"
            )
        self.both = [Eye(session.handle, window, size, colours[0]) for size in sizes]
        self.tracked = True
        self.faults: list[str] = []
        self._last_placed: list[Pose] = []
        self._where = xr.ViewLocateInfo(STEREO)
        self._state, self._count = xr.ViewState(), c_uint32()
        self._views = (xr.View * 2)(xr.View(), xr.View())
        self._shown = (xr.CompositionLayerProjectionView * 2)(
            *(
                xr.CompositionLayerProjectionView(sub_image=eye.colour.sub_image)
                for eye in self.both
            )
        )
        self._layer = xr.CompositionLayerProjection(views=self._shown)
        if with_depth and (forms := [form for form in DEPTH_FORMATS if form in offered]):
            try:
                for eye, shown in zip(self.both, self._shown, strict=True):
                    eye.add_depth(forms[0])
                    shown.next = eye.depth_info
            except xr.XrException as error:
                self._drop_depth(name_of(error))

    @property
    def has_depth(self) -> bool:
        return self.both[0].depth_info is not None

    def locate(self, space: Any, time: int) -> list[tuple[Pose, Fov]]:
        """Each eye's pose in the space and field of view, which the layer takes too; or nothing."""
        self._where.display_time, self._where.space, self._layer.space = time, space, space
        where, state, count = byref(self._where), byref(self._state), byref(self._count)
        check(raw.xrLocateViews(self._session.handle, where, state, 2, count, self._views))
        flags, located = self._state.view_state_flags, []
        placed = bool(flags & Flags.POSITION_VALID_BIT)
        # A headset that has lost its place goes on giving a valid position, which is a guess.
        self.tracked = placed and bool(flags & Flags.POSITION_TRACKED_BIT)
        if not (flags & Flags.ORIENTATION_VALID_BIT and (placed or self._last_placed)):
            return []
        for index, (view, shown) in enumerate(zip(self._views, self._shown, strict=True)):
            if not placed:
                view.pose.position = xr.Vector3f(*self._where_last_placed(index, view))
            shown.pose, shown.fov, fov = view.pose, view.fov, view.fov
            angles = (fov.angle_left, fov.angle_right, fov.angle_up, fov.angle_down)
            if not ((pose := pose_of(view.pose)) and _has_area(angles)):
                return []
            located.append((pose, angles))
        if placed:
            self._last_placed = [pose for pose, _ in located]
        return located

    def show(self, renderer: Renderer, cameras: Sequence[Camera]) -> None:
        """Draws what each camera sees, and ends the frame. With no cameras, it is empty."""
        if not cameras:
            self._session.end_frame()
            return
        self._check_drawing()  # the renderer's update, before the runtime adds errors of its own
        for eye, camera in zip(self.both, cameras, strict=True):
            with eye.target() as target:
                # Linear light suits every format: OpenGL encodes it for just those that are sRGB.
                renderer.draw(camera, target, eye.size, srgb_target=True)
                self._check_drawing()
                if eye.depth_info and (refusal := eye.write_depth(renderer, target)):
                    self._drop_depth(refusal)
        try:
            self._session.end_frame([byref(self._layer)])
        except xr.XrException as error:
            if not self.has_depth or isinstance(error, LOST):
                raise
            self._drop_depth(name_of(error))
            self._session.end_frame([byref(self._layer)])

    def _check_drawing(self) -> None:
        error = self._window.take_error()
        if error in NO_PICTURE:
            raise MachineError(
                f"{self._window.gpu} refused the headset's picture ({error}); "
                "update its driver, or lower scene.render_scale"
            )
        if error:
            self._note(f"OpenGL reported {error}, so parts of the picture may be missing")

    def _drop_depth(self, reason: str) -> None:
        for eye, shown in zip(self.both, self._shown, strict=True):
            eye.depth_info = shown.next = None
        self._note(f"depth was refused ({reason}), so pictures go without it")

    def _note(self, fault: str) -> None:
        if fault not in self.faults:
            self.faults.append(fault)

    def _where_last_placed(self, index: int, view: Any) -> Vec:
        """The head stays where it was last seen, and the eye turns about its middle."""
        left, right = self._last_placed
        middle, q = left.toward(right, 0.5).position, view.pose.orientation
        from_eye = self._last_placed[index].locate(middle)
        return sub(middle, rotate((q.x, q.y, q.z, q.w), from_eye))

    def release(self) -> None:
        """The images themselves are the runtime's."""
        for eye in self.both:
            for target in eye.targets.values():
                target.release()


def _has_area(fov: Fov) -> bool:
    left, right, up, down = fov
    return left != right and up != down and math.isfinite(sum(fov))

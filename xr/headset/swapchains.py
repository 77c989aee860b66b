"""The runtime's images, which we borrow to draw in."""

from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_uint32
from typing import Any

from ..window import Window
from .api import check, raw, xr


class Swapchain:
    """A ring of OpenGL textures of one format. They go with the session."""

    def __init__(
        self, session: Any, window: Window, form: int, size: tuple[int, int], usage: Any
    ) -> None:
        width, height = size
        info = xr.SwapchainCreateInfo(
            usage_flags=usage | xr.SwapchainUsageFlags.SAMPLED_BIT,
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
        while check(raw.xrWaitSwapchainImage(self._handle, byref(self._wait))) is (
            xr.Result.TIMEOUT_EXPIRED
        ):
            pass
        self._window.reclaim()
        yield self._images[self._index.value]
        self._window.reclaim()
        check(raw.xrReleaseSwapchainImage(self._handle, None))
        self._window.reclaim()

"""The window on the PC, in which the instructor follows the learner."""

import math
from concurrent.futures import Future
from threading import Event, Thread
from time import perf_counter

import moderngl

from ...models.cues import Overview
from ...models.geometry.pose import Pose, Vec, add, sub
from ...models.scene import Scene
from ...models.widgets import Label, Panel, Tone
from ..render import Camera, Renderer, Sheet
from ..render.curve import LiveCurve
from ..render.panels import BACKING, panel_decal, size_of
from ..window import Window

TITLE = "torquewrench"
SIZE = (1280, 720)
INTERVAL = 1 / 30  # the headset's frames matter more
EVENT_WAIT = 0.1  # s, and so the most by which a new title or closing is late
SIDEBAR, LETTER, CURVE = 340, 12.0, 240  # pixels, in a window of `SIZE`
MOST_FINDINGS = 4
FOV = math.radians(70)
LAG = 0.7  # s
SLACK = 0.07  # m, at the eyes and a metre ahead, that the head moves before the camera does


class InstructorsView:
    """A level camera that trails the learner's head and ignores its small movements. Beside its
    picture are the learner, the step, the findings so far and the live curve."""

    def __init__(self, renderer: Renderer, scene: Scene) -> None:
        self._renderer, self.curve = renderer, LiveCurve(scene)
        self._sight: list[Vec] = []  # from where, and toward what

    def follow(self, head: Pose, elapsed: float) -> None:
        goals, share = [head.position, head.apply((0.0, 0.0, -1.0))], 1 - math.exp(-elapsed / LAG)
        self._sight = [
            add(at, sub(goal, at), share * (1 - SLACK / max(math.dist(at, goal), SLACK)))
            for at, goal in zip(self._sight or goals, goals, strict=True)
        ]

    def camera(self, size: tuple[int, int]) -> Camera:
        return Camera.looking_at(self._sight[0], self._sight[1], FOV, size[0] / size[1])

    def draw(self, target: moderngl.Framebuffer, size: tuple[int, int], told: Overview) -> None:
        (width, height), unit = size, min(size[0] / SIZE[0], size[1] / SIZE[1])
        left, sheet = max(width - round(SIDEBAR * unit), 1), Sheet()
        self._renderer.draw(self.camera((left, height)), target, (left, height), srgb_target=False)
        sheet.box((left, 0), size, BACKING)
        self.curve.draw(sheet, (left, 0), (width, CURVE * unit), unit)
        panel = _sidebar(told)
        scale = min(LETTER * unit, (height - CURVE * unit) / size_of(panel)[1])
        middle = (left + width) / 2, height - scale * size_of(panel)[1] / 2
        self._renderer.draw_over(target, size, sheet, panel_decal(panel).on_screen(middle, scale))


def _sidebar(told: Overview) -> Panel:
    earlier, latest = told.findings[:-MOST_FINDINGS], told.findings[-MOST_FINDINGS:]
    labels = [Label(told.lesson), Label(told.step, tone=Tone.GOOD)]
    labels += [Label(f"{len(earlier)} earlier findings, and:")] if earlier else []
    labels += [Label(f"✗ {each}", tone=Tone.MISTAKE) for each in latest] or [Label("No findings")]
    rows = tuple((label,) for label in labels if label.text)
    return Panel(told.learner or "Guest", rows, SIDEBAR / LETTER)


class Mirror(Window):
    """A window whose events are handled on a thread of their own, while the caller draws.

    Windows holds up a window's thread for as long as it is dragged or resized. GLFW takes the
    thread that started it for its main one, except on macOS, which has no OpenXR.
    """

    def __init__(self, visible: bool) -> None:
        self._title, self._size, self._due = TITLE, SIZE, 0.0
        self._closing = Event()
        super().__init__(TITLE, SIZE, visible=visible, vsync=False)

    @property
    def size(self) -> tuple[int, int]:
        return self._size

    def poll(self) -> bool:
        return not self.glfw.window_should_close(self.handle)

    def say(self, hindrance: str | None) -> None:
        """Puts it in the title, which is seen even when the headset asks for no picture."""
        self._title = hindrance or TITLE

    def show(self, view: InstructorsView, told: Overview) -> None:
        """Call it after the frame's end: a swap can wait."""
        now, size = perf_counter(), self._size
        if now >= self._due and all(size):
            self._due = now + INTERVAL
            view.draw(self.ctx.screen, size, told)
            self.swap()
            self.reclaim()

    def close(self) -> None:
        self.glfw.make_context_current(None)
        self._closing.set()
        self._thread.join()

    def _create(self, title: str, size: tuple[int, int], visible: bool) -> None:
        created: Future[None] = Future()
        self._thread = Thread(target=self._serve, args=(visible, created), daemon=True)
        self._thread.start()
        created.result()

    def _serve(self, visible: bool, created: Future[None]) -> None:
        try:
            super()._create(TITLE, SIZE, visible)
        except Exception as error:
            created.set_exception(error)
            return
        created.set_result(None)
        title = TITLE
        while not self._closing.is_set():
            self.glfw.wait_events_timeout(EVENT_WAIT)
            super().poll()
            self._size = super().size
            if title != self._title:
                title = self._title
                self.glfw.set_window_title(self.handle, title)
        super().close()

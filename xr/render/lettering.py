"""What is stamped and engraved on tools, attachments and parts."""

import math

from ...models.enums import Direction
from ...models.geometry.pose import Pose
from ...models.geometry.shapes import ToolShape
from ...models.scene import Attachment, AttachmentKind, Scene, Tool, same_size, size_label
from ...models.scene.room import BENCH_TOP, TRAY_Y
from ...models.units import units_named
from ...urdf.meshes.attachments import CROWFOOT_ARM, DIAL_RADIUS, STAMP_BAND
from ...urdf.meshes.forging import FROM_BEHIND, ring_radius
from ...urdf.meshes.look import Graduation, Inscription
from ...urdf.meshes.tools.wrench import INLAY, sleeve_start, window_span
from .glyphs import fitted, text_width
from .sheet import BLACK, WHITE, Decal, Ink, Sheet, gather

ETCHED = (0.05, 0.05, 0.06, 0.85)
CHALK = (0.8, 0.8, 0.78, 1.0)
LABEL_HEIGHT, LABEL_REACH = 0.0085, 0.058  # m, and from the middle of a socket to its label's end


def inscribed(words: Inscription) -> Decal:
    sheet = Sheet()
    sheet.label(words.text, (0.0, 0.0), fitted(words.text, words.height, words.widest), words.ink)
    decal = Decal.round_face(sheet, words.ring) if words.ring else Decal.flat(sheet)
    return decal.placed(words.at)


def graduated(marks: Graduation) -> Decal:
    sheet = Sheet()
    for start, end, width in marks.lines:
        sheet.line((start, end), width, BLACK)
    return Decal.flat(sheet).placed(marks.at)


def stamp(part: Attachment, wrench_drive: float) -> Decal:
    """The size, three times round; and the drive, on a socket that won't go straight on."""
    if part.kind is AttachmentKind.CROWFOOT:
        return _crowfoot_stamp(part)
    sheet, room = Sheet(), math.tau * part.radius / 3
    size, _, unit = part.stamp.partition(" ")
    if part.across_flats and not same_size(part.input_drive, wrench_drive):
        unit += f" {size_label(part.input_drive).split()[0]} dr"
    lines = [(size, 0.0068, 0.0018), (unit, 0.003, -0.0042)]
    if " – " in part.stamp:  # an adapter reads as it stands: from the wrench, up to the socket
        lower, upper = part.stamp.split(" – ")
        lines = [(upper, 0.004, 0.003), (lower, 0.004, -0.003)]
    for copy in range(3):
        for text, height, y in lines:
            middle = ((copy + 0.72) * room, sum(STAMP_BAND) / 2 + y)
            sheet.label(text, middle, fitted(text, height, 0.8 * room), BLACK)
    return Decal.round_z(sheet, part.radius)


def _crowfoot_stamp(part: Attachment) -> Decal:
    """On both faces of its arm."""
    ring = part.far_end.position[0] + ring_radius(part.across_flats or 0.0)
    size, middle = part.stamp.split()[0], (ring - part.radius) / 2
    height = fitted(size, 0.008, max(0.8 * (-part.radius - ring), 0.001))
    back, front = (Pose((middle, 0.0, z)) for z in CROWFOOT_ARM)
    return gather(*(inscribed(Inscription(size, at, height)) for at in (back @ FROM_BEHIND, front)))


def tray_labels(scene: Scene) -> list[Inscription]:
    """Each part's size, on the mat and facing the user: to the right of one that stands, where no
    other hides it, and past the far end of one that lies, since loose nuts are at its near end."""
    labels = []

    def write(text: str, x: float, y: float, way: int, room: float, ink: Ink = CHALK) -> None:
        height = fitted(text, LABEL_HEIGHT, room)
        middle = Pose((x, y + way * text_width(text, height) / 2, BENCH_TOP))
        labels.append(Inscription(text, middle.turned(-math.pi / 2), height, ink))

    for name, part in scene.attachments.items():
        x, y, _ = scene.homes[name].position
        if part.kind in (AttachmentKind.EXTENSION, AttachmentKind.TORQUE_STICK):
            beyond = y + part.length + 1.3 * part.input_drive
            write(part.stamp, x, beyond, 1, max(TRAY_Y[1] - 0.004 - beyond, 0.03))
        elif part.kind is AttachmentKind.ANGLE_GAUGE:  # which stands on the bare wood
            write(part.stamp, x - DIAL_RADIUS - 0.012, y, 1, 0.08, BLACK)
        elif part.kind is not AttachmentKind.CROWFOOT:  # which lies beside the mat
            lines = part.stamp.replace(" in – ", " →\n").splitlines()
            if part.across_flats and not same_size(part.input_drive, scene.main_tool.shape.drive):
                lines.append(f"{size_label(part.input_drive).split()[0]} dr")
            for row, text in enumerate(lines):
                up = 1.5 * LABEL_HEIGHT * ((len(lines) - 1) / 2 - row)
                write(text, x + up, y - part.radius - 0.003, -1, LABEL_REACH - part.radius)
    return labels


def makers_mark(tool: Tool) -> Decal:
    """The range and the drive, along the barrel."""
    sheet, shape, wrench = Sheet(), tool.shape, tool.config
    start, units = window_span(tool)[1] + 0.005, units_named(wrench.scale_unit)
    span = sleeve_start(shape, wrench) - start - 0.005
    low = wrench.minimum_torque / units.torque_size
    text = f"{size_label(wrench.drive)} DRIVE    {low:.4g}–{units.show(wrench.maximum_torque)}"
    if span > 0.04:
        sheet.label(text, (start + span / 2, 0), fitted(text, 0.0035, span), ETCHED)
    return Decal.round_x(sheet, shape.tube_radius).placed(Pose((0, 0, shape.axis_z)))


def direction_arrow(shape: ToolShape, direction: Direction) -> Decal:
    """An arrow for the back of a tool's head, curving the way that it drives."""
    sheet, radius, width = Sheet(), 0.5 * shape.head_radius, 0.1 * shape.head_radius
    way = -direction.sign  # a sheet's angles run anticlockwise
    start, end = math.pi - way * 1.6, math.pi + way * 1.05
    sheet.arc((0, 0), radius, (start, end), width, WHITE)
    for step in range(16):  # the point, in slices
        angle, half = end + way * 0.05 * step, 2.1 * width * (1 - step / 16)
        ends = [(r * math.cos(angle), r * math.sin(angle)) for r in (radius - half, radius + half)]
        sheet.line(ends, 0.09 * radius, WHITE)
    return Decal.flat(sheet, shape.head_thickness + INLAY).placed(FROM_BEHIND)

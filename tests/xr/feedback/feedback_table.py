"""An event for each thing that is felt or heard, and a view for them to happen in."""

from dataclasses import replace
from functools import cache

from torquewrench.models import events as e
from torquewrench.models import load_config
from torquewrench.models.enums import Direction, Side
from torquewrench.sim import Sandbox

CHAIN = ("socket_19mm",)


@cache
def view(holding_wrench=None):
    with Sandbox(load_config()) as box:
        scene = box.view
    hands = dict(scene.hands)
    if holding_wrench:
        hands[holding_wrench] = replace(hands[holding_wrench], holding="wrench.primary_grip")
    return replace(scene, hands=hands)


def events(hand=Side.RIGHT):
    return {
        "grab": e.WrenchGrab(0, hand),
        "secondary": e.SecondaryGrip(0, hand),
        "pinch": e.AttachmentGrab(0, "socket_19mm", hand),
        "notch": e.TorqueSettingChanged(0, 129, hand),
        "direction": e.DirectionChanged(0, Direction.CLOCKWISE, hand),
        "mounted": e.AttachmentAdded(0, "socket_19mm", "wrench", CHAIN, hand),
        "removed": e.AttachmentRemoved(0, "socket_19mm", "wrench", (), hand),
        "candidate": e.LugCandidate(0, "lug1"),
        "aligned": e.LugAligned(0, "lug1", hand),
        "wrong": e.WrongSocket(0, "lug1", None, hand),
        "engaged": e.LugEngaged(0, "lug1", 0, 128, Direction.CLOCKWISE, CHAIN, hand),
        "drive": e.Ratchet(0, "lug1", 1, hand),
        "free": e.Ratchet(0, "lug1", -1, hand),
        "break": e.TorqueBreak(0, "lug1", 128, 128, False, hand),
        "overtighten": e.Overtighten(0, "lug1", 133, 2.1),
        "failed": e.StudFailed(0, "lug1"),
        "oil": e.OilChanged(0, 0.5, hand),
        "reset": e.ToggleFlipped(0, "reset", hand),
        "mode": e.ToggleFlipped(0, "mode", hand),
    }

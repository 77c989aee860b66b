"""Renders docs/images/tools.jpg: the six tools, laid out over the floor and turned to be seen."""

import math
from dataclasses import replace
from pathlib import Path

from torquewrench.models import Pose, load_config
from torquewrench.models.geometry.pose import X, Y, about
from torquewrench.sim import Sandbox
from torquewrench.xr.render import Camera, Renderer, offscreen_context, picture

LAID_OUT = Pose((0.1, -1.0, 0.12))  # just above a clear piece of floor
FROM_BEHIND = Pose(orientation=about(X, math.pi))


def laid(x: float, y: float, roll_deg: float, grip_down: bool = False) -> Pose:
    """Seen from the back of its head, and then rolled about its handle."""
    spot = (LAID_OUT @ Pose((x, y, 0.0))).turned(-math.pi / 2 if grip_down else 0.0)
    return spot @ Pose(orientation=about(X, math.radians(roll_deg))) @ FROM_BEHIND


TOOLS = {
    "breaker_bar": laid(-0.3, 0.19, 50),
    "wrench": laid(-0.3, 0.125, 25),
    "ratchet": laid(-0.3, 0.055, 25),
    "combination_wrench": laid(-0.3, -0.01, 15),
    "impact_gun": laid(0.29, 0.045, 50, grip_down=True),
    "stretch_gauge": laid(0.03, -0.085, 42),
}
ALONG = Pose(orientation=about(Y, math.pi / 2))
ATTACHMENTS = {
    "crowfoot_19mm": laid(-0.25, -0.07, 20),
    "torque_stick_80nm": LAID_OUT @ Pose((-0.32, -0.12, 0.0)) @ ALONG,
    "torque_stick_110nm": LAID_OUT @ Pose((-0.32, -0.16, 0.0)) @ ALONG,
}


def main() -> None:
    config = load_config(
        overrides={"bench.tools": list(TOOLS), "wrench.lock_ring": True, "scene.shadows": False}
    )
    with Sandbox(config) as box:
        view = box.view
    poses = dict(view.poses) | ATTACHMENTS
    for link, pose in view.poses.items():
        tool = link.partition(".")[0]
        if tool in TOOLS:
            poses[link] = TOOLS[tool] @ view.poses[f"{tool}.head"].inverse() @ pose
    renderer = Renderer(offscreen_context(), config)
    renderer.update(replace(view, poses=poses, hands={}, phantoms={}))
    camera = Camera(LAID_OUT @ Pose((0.02, 0.025, 1.4)), (-0.27, 0.27, 0.164, -0.164))
    picture(renderer, camera, (1500, 900)).save(
        Path(__file__).parent / "images/tools.jpg", quality=88
    )


if __name__ == "__main__":
    main()

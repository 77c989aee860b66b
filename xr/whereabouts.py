"""Where the things that events name are, in a view."""

from ..models.geometry.pose import Pose
from ..models.view import SceneView


def pose_of(view: SceneView, name: str) -> Pose | None:
    """Of a part, a fastener, an empty place, or a tool's head."""
    first_link = (pose for link, pose in view.poses.items() if link.startswith(f"{name}."))
    return view.poses.get(name) or view.seats.get(name) or next(first_link, None)

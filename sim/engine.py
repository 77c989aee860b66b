"""A PyBullet world of its own for each sandbox, and the bodies and constraints in it."""

import importlib
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntFlag
from pathlib import Path
from typing import Any

from ..models.errors import MachineError
from ..models.geometry.pose import Pose, Vec

STEP = 1 / 720  # s; at 240 Hz the coupling gives way
ITERATIONS = 50  # even, because the solver sweeps its rows in alternate directions
CLOSING_SHARE = 0.2  # of its error that a constraint takes out in a step
GRAVITY = 9.81
RIGID = 1e5  # N and N·m
BASE = -1

JointState = tuple[float, float, Any, float]


def _import_quietly() -> Any:
    """PyBullet's C code prints a banner on import."""
    if sys.stderr is not None:
        sys.stderr.flush()
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            return importlib.import_module("pybullet")
    except ImportError as error:
        raise MachineError(
            f"PyBullet won't load ({error}); see docs/install.md to get it"
        ) from None
    finally:
        os.dup2(kept, 2)
        os.close(kept)


bullet = _import_quietly()


@contextmanager
def _by_ascii_name(path: Path) -> Iterator[str]:
    """PyBullet hands UTF-8 to C's `fopen`, which on Windows reads it in another encoding.

    A folder such as `Zoë` is therefore entered for a moment, so that it need not be named.
    """
    if str(path).isascii():
        yield str(path)
        return
    before = Path.cwd()
    os.chdir(path.parent)
    try:
        yield path.name
    finally:
        os.chdir(before)


@contextmanager
def _as_file(urdf: str) -> Iterator[str]:
    """PyBullet reads URDF only from a file."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "body.urdf")
            path.write_text(urdf, encoding="utf-8")
            with _by_ascii_name(path) as name:
                yield name
    except OSError as error:
        raise MachineError(
            f"a temporary file can't be written ({error.strerror}); free some space, "
            "or point TMPDIR at a folder that has some"
        ) from None


class Solid(IntFlag):
    """What a body is, or what it stops at."""

    NOTHING = 0
    SIGHT = 1  # the group that PyBullet gives a ray
    ROOM = 2
    STUDS = 4
    LOOSE = 8


class World:
    def __init__(self) -> None:
        self.client: int = bullet.connect(bullet.DIRECT)
        if self.client < 0:
            raise MachineError("PyBullet has no free client; close some other Sandbox first")
        bullet.setGravity(0.0, 0.0, -GRAVITY, self.client)
        bullet.setPhysicsEngineParameter(
            fixedTimeStep=STEP,
            numSolverIterations=ITERATIONS,
            erp=CLOSING_SHARE,
            deterministicOverlappingPairs=1,
            enableFileCaching=0,
            collisionFilterMode=0,  # bodies touch only if each stops at the other
            physicsClientId=self.client,
        )

    def step(self) -> None:
        bullet.stepSimulation(self.client)

    def hides(self, eye: Vec, point: Vec) -> bool:
        """Whether some body stands between the two."""
        return bool(bullet.rayTest(eye, point, physicsClientId=self.client)[0][0] >= 0)

    def close(self) -> None:
        bullet.disconnect(self.client)


class Body:
    """A URDF body. Poses are of its URDF frame, where PyBullet's are of its centre of mass."""

    def __init__(self, world: World, urdf: str, pose: Pose, fixed: bool = False) -> None:
        self.client = world.client
        flags = (
            bullet.URDF_USE_INERTIA_FROM_FILE
            | bullet.URDF_ENABLE_SLEEPING
            | bullet.URDF_USE_IMPLICIT_CYLINDER
        )
        with _as_file(urdf) as path:
            self.id: int = bullet.loadURDF(
                path, *pose, useFixedBase=fixed, flags=flags, physicsClientId=self.client
            )
        self.links = range(BASE, bullet.getNumJoints(self.id, self.client))
        self._centre = Pose(bullet.getDynamicsInfo(self.id, BASE, self.client)[3])
        self._from_centre = self._centre.inverse()
        for link in self.links:
            self.change(link, linearDamping=0.0, angularDamping=0.0, lateralFriction=0.7)
        # Even a link with no shape would overlap its neighbours, and keep them from sleeping.
        self.collide(Solid.NOTHING, Solid.NOTHING)

    @property
    def pose(self) -> Pose:
        centre = Pose(*bullet.getBasePositionAndOrientation(self.id, self.client))
        return centre @ self._from_centre if self._centre.position[2] else centre

    def from_centre(self, frame: Pose) -> Pose:
        """A frame on the base, as constraints want it."""
        return self._from_centre @ frame

    def place(self, pose: Pose) -> None:
        """Puts a body that nothing holds somewhere else, at rest."""
        bullet.resetBasePositionAndOrientation(self.id, *(pose @ self._centre), self.client)

    def change(self, link: int, **dynamics: object) -> None:
        bullet.changeDynamics(self.id, link, physicsClientId=self.client, **dynamics)

    def collide(self, group: Solid, stops_at: Solid) -> None:
        mask = stops_at | Solid.SIGHT
        for link in self.links:
            bullet.setCollisionFilterGroupMask(self.id, link, group, mask, self.client)

    def wake(self, stay_awake: bool) -> None:
        """Bodies at rest sleep, and then cost next to nothing."""
        self.change(BASE, activationState=bullet.ACTIVATION_STATE_WAKE_UP)
        never, may = (
            bullet.ACTIVATION_STATE_DISABLE_SLEEPING,
            bullet.ACTIVATION_STATE_ENABLE_SLEEPING,
        )
        self.change(BASE, activationState=never if stay_awake else may)

    def sleep(self) -> None:
        self.change(BASE, activationState=bullet.ACTIVATION_STATE_ENABLE_SLEEPING)
        self.change(BASE, activationState=bullet.ACTIVATION_STATE_SLEEP)

    def remove(self) -> None:
        bullet.removeBody(self.id, self.client)


class Joint:
    """One joint of a body, with its motor."""

    def __init__(self, body: Body, name: str) -> None:
        self._body, self._client = body.id, body.client
        names = [bullet.getJointInfo(body.id, i, body.client)[1].decode() for i in body.links[1:]]
        self.link = names.index(name)

    def read(self) -> JointState:
        """Position, velocity, reaction (unused), and the motor's force in the last step."""
        state: JointState = bullet.getJointState(self._body, self.link, self._client)
        return state

    @property
    def position(self) -> float:
        return self.read()[0]

    def start_at(self, position: float) -> None:
        bullet.resetJointState(self._body, self.link, position, 0.0, self._client)

    def run(self, velocity: float, force: float) -> None:
        """Drives toward a velocity with at most this force. At zero velocity, that is friction."""
        mode = bullet.VELOCITY_CONTROL
        bullet.setJointMotorControl2(
            self._body, self.link, mode, 0.0, velocity, force, physicsClientId=self._client
        )

    def hold(self, position: float, force: float, gain: float = 0.2) -> None:
        mode = bullet.POSITION_CONTROL
        bullet.setJointMotorControl2(
            self._body, self.link, mode, position, 0.0, force, gain, physicsClientId=self._client
        )


class Constraint:
    """Joins a frame on one link to a frame on another, or in the world.

    Frames are from each link's centre of mass. `force` caps each axis, and each torque.
    """

    def __init__(
        self,
        first: tuple[Body, int, Pose],
        second: tuple[Body | None, int, Pose],
        force: float = RIGID,
        pivots: bool = False,
    ) -> None:
        (body, link, frame), (other, other_link, other_frame) = first, second
        self._client, self.limit = body.client, force
        self._id = bullet.createConstraint(
            body.id,
            link,
            -1 if other is None else other.id,
            other_link,
            bullet.JOINT_POINT2POINT if pivots else bullet.JOINT_FIXED,
            (0.0, 0.0, 0.0),
            frame.position,
            other_frame.position,
            frame.orientation,
            other_frame.orientation,
            self._client,
        )
        self.aim(other_frame)

    def aim(self, frame: Pose) -> None:
        """Moves the second frame."""
        bullet.changeConstraint(self._id, *frame, self.limit, physicsClientId=self._client)

    @property
    def force(self) -> tuple[float, float, float]:
        """In the world, on the second body."""
        x, y, z = bullet.getConstraintState(self._id, self._client)[:3]
        return x, y, z

    def remove(self) -> None:
        bullet.removeConstraint(self._id, self._client)

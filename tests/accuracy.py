"""Measures the accuracy table of docs/physics.md: `python tests/accuracy.py`."""

from rig import EXTENSIONS, SOCKET, Rig, degrees_between, mm_between

from torquewrench.models import Pose

SETTINGS = {20: (40, 135, 200), 100: (40, 135, 200), 400: (100, 135, 200)}


def measure(speed, setting, extensions):
    """Errors at the click and at rest, the socket's drift in mm and degrees, and force ratios."""
    start = {"fastener__start_torque": 0.4 * setting} if speed == 20 else {}
    rig = Rig(chain=[*EXTENSIONS[:extensions], SOCKET], torque_setting=setting, **start)

    def socket_on_nut():
        return rig.box.view.poses["lug1"].inverse() @ rig.site("wrench.drive")

    with rig.box:
        rig.seat()
        slack = socket_on_nut()
        seen = rig.pull_to_click(
            speed, lambda: (rig.nut.torque_nm, rig.box.grip_torque_nm, socket_on_nut())
        )[:-1]
        rig.wait(0.4)
    return (
        abs(rig.of("TorqueBreak")[0].torque_nm - setting),
        abs(rig.nut.torque_nm - setting),
        max(mm_between(pose, Pose()) for *_, pose in seen),
        max(degrees_between(pose, slack) for *_, pose in seen),
        [grip / nut for nut, grip, _ in seen if nut > setting / 2],
    )


def main(chains=range(4), settings=SETTINGS):
    for speed, each in settings.items():
        runs = [measure(speed, setting, chain) for setting in each for chain in chains]
        click, still, drift, turn = (max(run[column] for run in runs) for column in range(4))
        ratios = [ratio for run in runs for ratio in run[4]]
        print(
            f"{speed}°/s: click {click:.2f} N·m, still {still:.2f} N·m, drift {drift:.3f} mm "
            f"{turn:.3f}°, grip force {min(ratios):.3f}–{max(ratios):.3f}"
        )


if __name__ == "__main__":
    main()

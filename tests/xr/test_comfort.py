import math

import pytest

from torquewrench.models.geometry.pose import Pose, Z, about
from torquewrench.xr.comfort import ComfortMonitor, ComfortWarning

pytestmark = pytest.mark.filterwarnings("error")


def watch(scene_at, monitor=None, seconds=2):
    monitor = monitor or ComfortMonitor()
    for frame in range(90 * seconds):
        monitor.watch(frame / 90, scene_at(frame / 90))
    return monitor


def turning(degrees_a_second):
    return lambda time: Pose(orientation=about(Z, math.radians(degrees_a_second * time)))


def stepping(distance):
    return lambda time: Pose((distance * (time >= 1), 0, 0))


def test_a_scene_that_turns_too_fast_trips_it_with_one_warning():
    with pytest.warns(ComfortWarning, match="turned at 31°/s") as caught:
        monitor = watch(turning(31))
    assert len(caught) == 1
    assert monitor.scene_motions > 170
    assert "The scene moved" in monitor.summary()


def test_a_scene_that_shifts_in_a_frame_trips_it():
    with pytest.warns(ComfortWarning, match="shifted 11 cm"):
        assert watch(stepping(0.11)).scene_motions == 1


@pytest.mark.parametrize(
    "scene_at",
    [turning(29), stepping(0.09), lambda time: None if time == 1 else stepping(0.5)(time)],
)
def test_it_is_quiet_within_the_limits_and_across_a_gap_in_tracking(scene_at):
    assert watch(scene_at).scene_motions == 0


@pytest.mark.parametrize("frames_late", [0, 1])
def test_a_recentre_is_excused_even_if_word_of_it_comes_late(frames_late):
    monitor = ComfortMonitor()
    for frame in range(180):
        if frame == 90 + frames_late:
            monitor.excuse(frame / 90)
        monitor.watch(frame / 90, stepping(1.0)(frame / 90))
    assert monitor.scene_motions == 0


def test_missed_frames_are_counted_from_the_gaps():
    monitor = ComfortMonitor()
    for periods in (1, 1.05, 0.95, 2, 1, 4.1):
        monitor.count_frame(periods / 90, 1 / 90)
    assert monitor.report() == {"frames": 6, "missed_frames": 4, "scene_motions": 0}
    assert "Missed 4 of the headset's 10 frames; try --set scene.render_scale" in monitor.summary()

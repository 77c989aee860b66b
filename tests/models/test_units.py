import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torquewrench.models.units import ANGLE, LENGTH, STIFFNESS, TIME, TORQUE, TORQUE_RATE


@pytest.mark.parametrize(
    ("dimension", "written", "si"),
    [
        (TORQUE, 135, 135),
        (TORQUE, "135\xa0N·m", 135),
        (TORQUE, "100 ft-lb", 135.582),
        (TORQUE, "100 lbf·ft", 135.582),
        (TORQUE, "100 foot-pounds", 135.582),
        (TORQUE, "1200 in. lbs.", 135.582),
        (TORQUE, "10 kgf m", 98.0665),
        (LENGTH, 19, 0.019),
        (LENGTH, "3/4 in", 0.01905),
        (LENGTH, "¾″", 0.01905),
        (LENGTH, '1-1/8"', 0.028575),
        (ANGLE, "−15°", -math.pi / 12),
        (ANGLE, "0.25 turns", math.pi / 2),
        (TIME, "300 ms", 0.3),
        (STIFFNESS, 180, 1.8e8),
        (TORQUE_RATE, "2 N·m/°", 360 / math.pi),
    ],
)
def test_quantities_as_people_write_them(dimension, written, si):
    assert dimension.parse(written) == pytest.approx(si, rel=1e-5)


@pytest.mark.parametrize(
    "written",
    [True, math.nan, math.inf, 10**400, "", "Nm", "5 mm", "1,234 Nm", "1/0", "1e999", [1]],
)
def test_what_is_no_torque_is_refused(written):
    with pytest.raises(ValueError, match="write"):
        TORQUE.parse(written)


@given(st.sampled_from([TORQUE, LENGTH, ANGLE, STIFFNESS, TORQUE_RATE]), st.floats(-1e9, 1e9))
def test_what_is_written_reads_back_exactly(dimension, value):
    assert dimension.parse(dimension.write(value)) == value

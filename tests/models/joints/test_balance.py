"""The joint model against a closed form, finite elements and its own laws."""

import math

import numpy as np
import pytest
import skfem
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from skfem.helpers import dd, ddot, trace

from torquewrench.models import InputError, load_config
from torquewrench.models.fasteners.fastener import Fastener
from torquewrench.models.joints.sealing import leaks, model_of, places_beside
from torquewrench.models.scene import compile_scene

BLOCK = {"wheel.on": "none", "parts.block": {"size": [600, 300, 50], "centre": [0, 0, 25]}}
HEAD = [[x, y, 0] for x in (-180, -90, 0, 90, 180) for y in (-45, 45)]
PLATE = {"on": "block", "each_at": HEAD, "coupled": True}


def modelled(*files, **keys):
    joint = compile_scene(load_config(*files, overrides=keys)).joints[0]
    model = model_of(joint, [[place.mechanics for place in joint.places]])
    return joint, model


def closing_under(model, loads):
    """At each bolt, in m, with every bolt pulled to a load."""
    model.bolts.angle[:], model.bolts.held[0] = -100.0, loads
    model.balance()
    return model.relief[0] * model.bolts.lead


def tighten(model, order, load):
    for index in order:
        model.bolts.angle[0, index] = max(model.bolts.angle[0, index], 0.0)
        model.bolts.held[0, index] = load
        model.balance()


@pytest.mark.parametrize(("count", "thickness"), [(8, 22), (8, 10), (12, 8), (5, 30)])
def test_a_ring_on_an_elastic_bed_bends_as_the_closed_form_says(count, thickness):
    member = {"diameter": 240, "bore": 160, "thickness": thickness}
    gasket = {"diameters": [199, 201], "recovery": "100 %", "at_stress": 900, "compression": 25}
    place = {"circle": {"count": count, "diameter": 200}, "member": member}
    joint, model = modelled("pipe-flange", **{"parts.gasket.gasket": gasket, "places.stud": place})
    even = closing_under(model, [20e3] * count)
    more = closing_under(model, [30e3] + [20e3] * (count - 1)) - even

    # A curved beam that is free to twist, under one load: a Fourier series. Two rings bend alike.
    radius, (thin, thick) = 0.1, sorted((0.04, thickness / 1000))
    bending = 205e9 / 2 * 0.04 * (thickness / 1000) ** 3 / 12
    odd = np.arange(1, 99, 2)
    warping = (
        192 / math.pi**5 * thin / thick * sum(np.tanh(odd * math.pi * thick / thin / 2) / odd**5)
    )
    twisting = 205e9 / 2 / 2.6 * thick * thin**3 / 3 * (1 - warping)
    n, bed = np.arange(200), joint.gasket.loading_slope * 0.001
    modes = bed + bending * n**2 * (n**2 - 1) ** 2 / (radius**4 * (n**2 + bending / twisting))
    waves = np.where(n, 2, 1) * np.cos(np.outer(math.tau * np.arange(count) / count, n))
    expected = 10e3 / (math.tau * radius) * (waves / modes).sum(axis=1)
    assert more == approx(expected, abs=0.03 * expected[0])


@pytest.mark.parametrize("thickness", [20, 60])
def test_a_plate_bends_as_finite_elements_say(thickness):
    member = {"size": [440, 160], "thickness": thickness, "modulus": "70 GPa"}
    _, model = modelled(**BLOCK, **{"places.bolt": PLATE | {"member": member}})
    rigidity, bed = 70e9 * (thickness / 1000) ** 3 / (12 * 0.91), 3e9 / (0.44 * 0.16)

    @skfem.BilinearForm
    def plate(u, v, _):
        return (
            rigidity * (0.7 * ddot(dd(u), dd(v)) + 0.3 * trace(dd(u)) * trace(dd(v))) + bed * u * v
        )

    mesh = skfem.MeshTri.init_tensor(np.linspace(-0.22, 0.22, 45), np.linspace(-0.08, 0.08, 17))
    basis = skfem.Basis(mesh, skfem.ElementTriMorley())
    stiffness, at_bolts = plate.assemble(basis), basis.probes(np.array(HEAD).T[:2] / 1000).tocsr()
    even = closing_under(model, [40e3] * 10)
    assert even == approx(
        at_bolts @ skfem.solve(stiffness, at_bolts.T @ np.full(10, 40e3)), rel=0.1
    )
    for bolt in (0, 4):
        extra = 5e3 * np.eye(10)[bolt]
        expected = at_bolts @ skfem.solve(stiffness, at_bolts.T @ extra)
        more = closing_under(model, 40e3 + extra) - even
        assert more == approx(expected, rel=0.1, abs=0.02 * expected[bolt])


SCENES = {
    "flange": (("pipe-flange",), {}),
    "wheel": (("wheel-change",), {}),
    "plate": ((), BLOCK | {"places.bolt": PLATE}),
    "pair": (("engine-bench",), {"places.rod*.coupled": True}),
}


@pytest.mark.parametrize("scene", SCENES)
@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 9), st.floats(-400, 250)), min_size=5, max_size=30))
def test_the_bolts_and_the_bed_balance_after_any_turns(scene, turns):
    joint, model = modelled(*SCENES[scene][0], **SCENES[scene][1])
    nuts = [
        Fastener(p.fastener.model_copy(update={"start_torque": 0, "start": "snug"}), p.spec)
        for p in joint.places
    ]
    for index, nut in enumerate(nuts):  # these are dry, and the flange's own studs are oiled
        model.bolts.renew(index, nut.mechanics)
    model.bolts.angle[0] = [nut.angle for nut in nuts]
    for index, degrees in turns:
        index %= len(nuts)
        model.bolts.angle[0, index] = np.clip(
            model.bolts.angle[0, index] + math.radians(degrees), -9, 4
        )
        model.balance()
        assert model.bed_force[0] == approx(model.loads.sum(), rel=0.001, abs=0.1)
        assert model.loads.min() >= 0 and model.stress.min() >= 0
        for nut, angle, relief, load in zip(
            nuts, model.bolts.angle[0], model.relief[0], model.loads[0], strict=True
        ):
            nut.angle, nut.relief = angle, math.nan
            nut.relieve(relief)
            assert nut.preload == approx(load, rel=0.001, abs=1)


def test_neighbours_unload_a_bolt_and_the_far_side_lifts_off():
    _, model = modelled("pipe-flange")
    model.bolts.angle[:] = -20.0
    model.bolts.angle[0, 4] = -1.0
    tighten(model, [0], 30e3)
    assert model.loads[0, 4] > 0 and model.stress.min() == 0 and model.closing.min() < 0
    tighten(model, [1], 30e3)
    assert model.loads[0, 0] < 27e3


def test_a_gasket_keeps_its_set_and_unloads_along_its_stiffer_line():
    _, model = modelled("pipe-flange", **{"places.stud.member.thickness": 300})
    area = math.pi / 4 * (0.1494**2 - 0.127**2)
    pressed = closing_under(model, [100e6 * area / 8] * 8)
    eased = closing_under(model, [1.0] * 8)
    assert pressed == approx(0.25 * 0.00445, rel=0.01)
    assert eased == approx((1 - 0.17) * pressed, rel=0.01)


def test_creep_relaxes_the_bolts_with_time_and_then_stops():
    _, model = modelled("pipe-flange")
    closing_under(model, [60e3] * 8)
    loads = [model.loads.mean()]
    for hours in (0.1, 4, 20, 20):
        model.wait(3600 * hours)
        loads.append(model.loads.mean() / loads[0])
    assert 1 > loads[1] > 0.995 and loads[1] > loads[2] > loads[3] > 0.85
    assert loads[4] == approx(loads[3], abs=0.002)


def test_it_weeps_beside_a_slack_bolt_and_where_it_is_crushed():
    joint, model = modelled("pipe-flange")
    closing_under(model, [61e3] * 8)
    assert not leaks(model.in_service(3.1e6)).any() and model.loads == approx(61e3)
    model.bolts.angle[0, 2] -= 6
    model.balance()
    weeps = places_beside(joint, model, leaks(model.in_service(3.1e6))[0])
    assert "stud3" in weeps and "stud7" not in weeps
    joint, model = modelled("pipe-flange", **{"parts.gasket.gasket.greatest_stress": 90})
    closing_under(model, [61e3] * 8)
    assert model.crushed.all() and leaks(model).all()


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"parts.gasket.gasket.diameters": [150, 127]}, "give the inside first"),
        ({"parts.gasket.gasket.diameters": [50, 90]}, "must lie on the member's face"),
        ({"parts.gasket.gasket.diameters": [50, 90]}, "runs from 4.028 in to 9.055 in"),
        ({"places.stud.circle.count": 24}, r"1-1/16 in on .* 7.5 in; .* least [\d.]+ in,"),
        (
            {"wrench.axial_travel_per_revolution": 20, "wrench.torque_per_notch": 0.5},
            r"travel [\d.]+ in, .* room for [\d.]+ in;",
        ),
        ({"parts.gasket.gasket.least_stress": "40 ksi"}, "under the greatest_stress"),
        ({"parts.gasket.gasket.compression": "60 %"}, "no thickness left"),
        ({"places.stud.member.diameter": 150}, "bolt circle of 7.5 in must lie between"),
        ({"places.stud.needs": ["pipe.studs"]}, "only a gasket can be tested"),
        ({"parts.pipe.ports.studs.needs": ["faec"]}, "did you mean face"),
        ({"fastener.grade": "B9"}, "B7, B16"),
        ({"fastener.nut_factor": 0.05, "fastener.seat": "cone"}, "it must be from 0.06"),
        ({"parts.gasket.gasket.diameters": [200, 220]}, "holes would leak"),
        ({"places.stud3.target_torque": 150}, "alike, so change places.stud$"),
        ({"places.bolt*.rundown": 3}, "no place matches"),
    ],
)
def test_an_impossible_joint_gets_one_message(keys, says):
    with pytest.raises(InputError, match=says) as error:
        load_config("pipe-flange", overrides=keys)
    assert str(error.value).startswith("--set: ") and "\n" not in str(error.value)

"""Plots torque against angle for a nut in the sandbox, over the joint's own curve."""

from itertools import chain

from torquewrench.models import load_config, rate_joint
from torquewrench.scripts.plot import plot_joint
from torquewrench.sim import Operator, Sandbox

config = load_config("vw-golf-4", overrides={"wrench.torque_setting": "120 Nm"})
print(f"The stud yields at {rate_joint(config).yield_torque_nm:.0f} Nm.")

angles, loads = [], []
with Sandbox(config) as box:
    operator = Operator(box, seed=1)
    for frame in chain(
        operator.pick_up_wrench(), operator.fit_socket(), operator.seat("lug1"), operator.tighten()
    ):
        box.step(frame)
        if box.state.lugs["lug1"].angle_deg > 0:
            angles.append(box.state.lugs["lug1"].angle_deg)
            loads.append(box.state.simulated_torque_nm)

axes = plot_joint(config)
axes.plot(angles, loads, color="black", linewidth=1, label="the wrench's load")
axes.legend()
axes.figure.savefig("curve.png")
print("Wrote curve.png.")

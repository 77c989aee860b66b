"""Listens to the wrench's events while the scripted operator tightens one nut."""

from itertools import chain

from torquewrench.models import events, load_config
from torquewrench.sim import Operator, Sandbox


def listen(event: events.Event) -> None:
    match event:
        case events.TorqueBreak(lug=lug, torque_nm=torque):
            print(f"{event.time_s:5.2f} s  click: {lug} is at {torque:.1f} Nm")
        case events.Ratchet():
            pass
        case _:
            print(f"{event.time_s:5.2f} s  {event.name}")


with Sandbox(load_config(overrides={"wrench.torque_setting": "100 lbf·ft"})) as box:
    box.subscribe(listen)
    operator = Operator(box, seed=1)
    for frame in chain(
        operator.pick_up_wrench(),
        operator.mount("socket_19mm"),
        operator.seat("lug1"),
        operator.tighten(),
        operator.leave(),
    ):
        box.step(frame)

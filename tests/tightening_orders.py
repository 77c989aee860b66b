"""Measures what the order does to a coupled wheel: `python tests/tightening_orders.py`."""

import sys

from mechanic import Mechanic

ORDERS = {"star": (1, 3, 5, 2, 4), "circle": (1, 2, 3, 4, 5)}
READY = {"wrench__attachment_chain": ["socket_19mm"], "wrench__torque_setting": 135}


def go_round(man, order):
    """Clicks each nut once, and returns every nut's clamp force in kN."""
    for number in order:
        man.seat("wrench", f"lug{number}", handle_deg=-90)
        man.pull_to_click(f"lug{number}", speed=100)
        man.leave(f"lug{number}")
    return [lug.preload_kn for lug in man.state.lugs.values()]


if __name__ == "__main__":
    for name, order in ORDERS.items():
        man = Mechanic(*sys.argv[1:], wheel__coupled=True, **READY).pick_up("wrench")
        for round_number in (1, 2):
            forces = go_round(man, order)
            print(name, round_number, *(f"{force:.1f}" for force in forces))

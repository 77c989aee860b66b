"""Seeded traces whose shapes owe nothing to the fastener model."""

from dataclasses import dataclass

import numpy as np


def softplus(x, width):
    return width * np.logaddexp(0, x / width)


def bilinear(line, yields, hardening):
    return np.minimum(line, yields + hardening / 2 * (line - yields))


def exponential(line, yields, hardening):
    room = hardening * yields
    return np.minimum(line, yields) + room * (1 - np.exp(-np.maximum(line - yields, 0) / room))


def rounded(line, yields, hardening):
    """Menegotto and Pinto's curve for steel."""
    share = hardening / 3
    return share * line + (1 - share) * line / (1 + (line / yields) ** 8) ** (1 / 8)


def necking(line, yields, hardening):
    past = np.maximum(line / yields - 1, 0)
    return np.minimum(line, yields) * (1 + hardening * np.sin(np.minimum(2 * past, 4.5)))


SHAPES = {shape.__name__: shape for shape in (bilinear, exponential, rounded, necking)}


@dataclass
class Bolt:
    angles: np.ndarray
    torques: np.ndarray
    stiffness: float
    yield_torque: float

    def write(self, path):
        columns = np.column_stack([self.angles, self.torques])
        np.savetxt(path, columns, "%.5f", ",", header="angle_deg,torque_Nm", comments="")
        return path


def random_bolt(seed, shape, reach=None, noise=None, rows=None):
    """`reach` is how far it is turned, in turns to yield. `noise` is a share of yield."""
    random = np.random.default_rng(seed)
    yields = float(np.exp(random.uniform(np.log(5), np.log(1200))))
    to_yield = random.uniform(30, 400)
    stiffness, drag = yields / to_yield, random.uniform(0, 0.03) * yields
    reach = reach or random.uniform(1.5, 3)
    noise = random.uniform(0, 0.012) if noise is None else noise
    rows = rows or int(np.exp(random.uniform(np.log(300), np.log(20000))))
    angles = np.linspace(-random.uniform(0.3, 5) * to_yield, reach * to_yield, rows)
    line = stiffness * softplus(angles, random.uniform(0.005, 0.05) * to_yield)
    torques = drag + SHAPES[shape](line, yields, random.uniform(0.04, 0.12))
    torques += random.normal(0, noise * yields, rows)
    unloading = np.linspace(1, 0, 12)[1:]
    angles = np.append(angles, angles[-1] - 0.02 * to_yield * (1 - unloading))
    torques = np.append(torques, torques[-1] * unloading)
    return Bolt(angles + random.uniform(-500, 500), torques, stiffness, yields + drag)

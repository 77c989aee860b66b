"""What all plots share: colours, units, axes and labels."""

from dataclasses import dataclass

from matplotlib.axes import Axes

from ...models.errors import InputError
from ...models.units import LBF, LBF_FT, TORQUE
from ..quoting import for_figure

# Okabe and Ito's colours, which people with any colour vision can tell apart
BLUE, ORANGE, GREEN, PURPLE, SKY, RED = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
)
INK, GREY = "#222222", "#6b6b6b"
RUN_COLOURS = (BLUE, ORANGE, GREEN, PURPLE, SKY, INK)
SMALL = 8.5  # points
LONGEST_LABEL = 56  # characters


@dataclass(frozen=True)
class Units:
    """How torque and force are shown: each one's name, CSV suffix and size in SI."""

    torque: str
    torque_suffix: str
    torque_size: float
    force: str
    force_size: float

    def show_force(self, force_kn: float) -> str:
        force = force_kn * 1000 / self.force_size
        return f"{force:,.0f} {self.force}" if force >= 1000 else f"{force:.3g} {self.force}"

    def show(self, torque_nm: float) -> str:
        return f"{float(f'{torque_nm / self.torque_size:.4g}'):g} {self.torque}"


METRIC = Units("N·m", "nm", 1.0, "kN", 1000.0)
IMPERIAL = Units("lbf·ft", "lbf_ft", LBF_FT, "lbf", LBF)


def units_named(name: str) -> Units:
    for units in (METRIC, IMPERIAL):
        if TORQUE.size_of(name) == units.torque_size:
            return units
    raise InputError(f'unit "{name}": write Nm or lbf-ft')


def torque_axes(ax: Axes | None, units: Units) -> Axes:
    """`ax`, or new axes in a pyplot figure, labelled for torque against angle."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=(9, 5), layout="constrained").add_subplot()
    return bare_axes(ax, "Angle past the seat (°)", f"Torque ({units.torque})")


def bare_axes(ax: Axes, x_label: str, y_label: str) -> Axes:
    ax.set_xlabel(x_label)
    ax.set_ylabel(y_label)
    ax.grid(visible=True, color="#000000", alpha=0.08, linewidth=0.8)
    ax.set_axisbelow(True)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def name_label(name: str, longest: int = LONGEST_LABEL) -> str:
    """A user's name for a title or a legend. A long one loses its middle."""
    if len(name) > longest:
        name = f"{name[: longest // 2]}…{name[1 - longest // 2 :]}"
    return for_figure(name)

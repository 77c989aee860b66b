"""`torquewrench plot`, and the options that `fit` shares with it."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..options import (
    DEFAULT_OUT,
    AsJson,
    ConfigFiles,
    OutFolder,
    Settings,
    configured,
    matching,
    one_file,
)


def _option(flag: str, metavar: str, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text)


Formats = Annotated[
    list[str] | None, _option("--format", "FORMAT", "png (default), svg, pdf or csv. Repeatable.")
]
Unit = Annotated[str, _option("--unit", "UNIT", "Show torque in Nm or lbf-ft.")]
Show = Annotated[
    bool | None,
    typer.Option(
        "--show/--no-show", help="Open a window. By default, at a terminal with a display."
    ),
]
AngleColumn = Annotated[
    str | None, _option("--angle-column", "COLUMN", "The trace's angles, by name or number from 1.")
]
TorqueColumn = Annotated[
    str | None, _option("--torque-column", "COLUMN", "The trace's torques, likewise.")
]
AngleUnit = Annotated[str | None, _option("--angle-unit", "UNIT", "Of the trace: deg, rad, turns.")]
TorqueUnit = Annotated[
    str | None, _option("--torque-unit", "UNIT", "Of the trace: Nm, lbf-ft, lbf-in and others.")
]
Decimal = Annotated[str | None, _option("--decimal", "MARK", "Of the trace: point or comma.")]


def plot(
    recordings: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[RECORDING]...", help="With none, the configured joint."),
    ] = None,
    measured: Annotated[
        Path | None, _option("--measured", "TRACE", "Lay a measured trace over the plot.")
    ] = None,
    formats: Formats = None,
    unit: Unit = "Nm",
    show: Show = None,
    angle_column: AngleColumn = None,
    torque_column: TorqueColumn = None,
    angle_unit: AngleUnit = None,
    torque_unit: TorqueUnit = None,
    decimal: Decimal = None,
    config: ConfigFiles = None,
    settings: Settings = None,
    out: OutFolder = DEFAULT_OUT,
    as_json: AsJson = False,
) -> None:
    """Plot torque against angle, of recordings or of the configured joint."""
    from ..output import finish, say
    from ..plot.command import plot_command, read_formats
    from ..plot.window import new_figure, show_window
    from ..traces import read_trace

    joint, wanted, trace = configured(config, settings), read_formats(formats), None
    if recordings and (config or settings):
        say("warning: a recording is plotted as it was stored, whatever --config and --set say")
    if measured:
        trace = read_trace(
            one_file(measured),
            angle_column=angle_column,
            torque_column=torque_column,
            angle_unit=angle_unit,
            torque_unit=torque_unit,
            decimal=decimal,
        )
    paths = [path for given in recordings or () for path in matching(given)]
    figure = new_figure(bool(show) if as_json else show)
    finish(*plot_command(figure, paths, joint, trace, unit, out, wanted), as_json)
    show_window(figure)

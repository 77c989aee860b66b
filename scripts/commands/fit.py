"""`torquewrench fit`."""

from pathlib import Path
from typing import Annotated

import typer

from ..options import DEFAULT_OUT, AsJson, ConfigFiles, OutFolder, Settings, configured, one_file
from .plot import AngleColumn, AngleUnit, Decimal, Formats, Show, TorqueColumn, TorqueUnit, Unit


def fit(
    trace: Annotated[
        Path, typer.Argument(metavar="TRACE", help="A CSV or text file of torque against angle.")
    ],
    angle_column: AngleColumn = None,
    torque_column: TorqueColumn = None,
    angle_unit: AngleUnit = None,
    torque_unit: TorqueUnit = None,
    decimal: Decimal = None,
    formats: Formats = None,
    unit: Unit = "Nm",
    show: Show = None,
    config: ConfigFiles = None,
    settings: Settings = None,
    out: OutFolder = DEFAULT_OUT,
    as_json: AsJson = False,
) -> None:
    """Fit the joint to a measured trace, and write a configuration that follows it."""
    from ..fit import fit_trace, read_trace
    from ..fit.command import fit_command
    from ..output import finish
    from ..plot.command import read_formats
    from ..plot.window import new_figure, show_window

    joint, wanted = configured(config, settings), read_formats(formats)
    readings = read_trace(
        one_file(trace),
        angle_column=angle_column,
        torque_column=torque_column,
        angle_unit=angle_unit,
        torque_unit=torque_unit,
        decimal=decimal,
    )
    figure = new_figure(bool(show) if as_json else show)
    finish(*fit_command(figure, fit_trace(readings, joint), unit, out, wanted), as_json)
    show_window(figure)

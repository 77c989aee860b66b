"""`torquewrench fit`."""

from pathlib import Path
from typing import Annotated

import typer

from .. import options as opt


def fit(
    context: typer.Context,
    traces: Annotated[
        list[Path], typer.Argument(metavar="TRACE...", help="CSV, text, .xlsx or JSON files.")
    ],
    limits: Annotated[
        str | None, opt.text_option("LOW:HIGH", "A batch's limits on torque, in --unit, for Pp.")
    ] = None,
    angle_limits: Annotated[
        str | None, typer.Option(metavar="LOW:HIGH", help="Its limits on angle, in degrees.")
    ] = None,
    angle_column: opt.AngleColumn = None,
    torque_column: opt.TorqueColumn = None,
    angle_unit: opt.AngleUnit = None,
    torque_unit: opt.TorqueUnit = None,
    decimal: opt.Decimal = None,
    tension_column: opt.TensionColumn = None,
    tension_unit: opt.TensionUnit = None,
    speed: opt.Speed = None,
    kind: opt.TraceKind = None,
    formats: opt.Formats = None,
    unit: opt.Unit = None,
    show: opt.Show = None,
    config: opt.ConfigFiles = None,
    settings: opt.Settings = None,
    out: opt.OutFolder = opt.DEFAULT_OUT,
    as_json: opt.AsJson = False,
) -> None:
    """Fit the joint to measured traces, and write a configuration that follows them."""
    from ...analysis.traces.reading import read_file
    from ..output import progress, publish, say

    options = opt.read_options(context)
    paths = list(dict.fromkeys(path for given in traces for path in opt.matching(given)))
    # Matplotlib and the optimiser are slow to load, and a bad file needn't wait for them.
    with progress("Reading", None):
        found = read_file(paths[0], options) if len(paths) == 1 else None
    from ...analysis.plots.saving import new_figure, read_formats
    from ...analysis.plots.style import units_on
    from ...models.scene import compile_scene
    from ..fit.batch_page import batch_page
    from ..fit.cycle_page import cycle_page
    from ..fit.fitting import fit_cycle
    from ..fit.statistics import read_limits

    joint, wanted = opt.configured(config, settings), read_formats(formats)
    units = units_on(None, unit, compile_scene(joint).units)
    allowed = (
        read_limits("--limits", limits, units.torque_size),
        read_limits("--angle-limits", angle_limits),
    )
    figure = new_figure(show, as_json)
    if isinstance(found, list) and len(found) == 1:
        if any(allowed):
            say("warning: limits are for a batch, and this is one trace")
        page = cycle_page(figure, fit_cycle(found[0], options.kind, joint), units)
    else:
        page = batch_page(figure, paths, found, options, allowed, joint, units)
        wanted = [*wanted, "csv"]
    name = f"{paths[0].stem}-fit" if len(paths) == 1 else "batch-fit"
    publish(page, out, name, wanted, as_json)
    if page.result.get("refused"):
        raise typer.Exit(1)

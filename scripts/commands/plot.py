"""`torquewrench plot`."""

from pathlib import Path
from typing import Annotated

import typer

from .. import options as opt


def plot(
    context: typer.Context,
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[RECORDING | TRACE]...", help="With none, the configured joint is drawn."
        ),
    ] = None,
    measured: Annotated[
        list[Path] | None,
        opt.text_option("TRACE", "Lay a measured trace over the plot. Repeatable."),
    ] = None,
    view: Annotated[
        str | None, opt.text_option("NAME", "Only this: angle, gradient, time or clamp.")
    ] = None,
    formats: opt.Formats = None,
    unit: opt.Unit = None,
    show: opt.Show = None,
    angle_column: opt.AngleColumn = None,
    torque_column: opt.TorqueColumn = None,
    angle_unit: opt.AngleUnit = None,
    torque_unit: opt.TorqueUnit = None,
    decimal: opt.Decimal = None,
    tension_column: opt.TensionColumn = None,
    tension_unit: opt.TensionUnit = None,
    speed: opt.Speed = None,
    kind: opt.TraceKind = None,
    config: opt.ConfigFiles = None,
    settings: opt.Settings = None,
    out: opt.OutFolder = opt.DEFAULT_OUT,
    as_json: opt.AsJson = False,
) -> None:
    """Plot torque against angle, of recordings, of measured traces or of the configured joint."""
    from ...analysis.plots.joints import joints_page
    from ...analysis.plots.runs_page import VIEWS, runs_page
    from ...analysis.plots.saving import new_figure, read_formats
    from ...analysis.plots.style import units_on
    from ...analysis.plots.traces_page import traces_page, traces_to_lay_over, with_measured
    from ...analysis.traces.reading import is_recording
    from ...models.errors import InputError
    from ...models.scene import compile_scene
    from ..output import progress, publish, say

    scene, options = compile_scene(opt.configured(config, settings)), opt.read_options(context)
    units, wanted = units_on(None, unit, scene.units), read_formats(formats)
    given = [path for each in files or () for path in opt.matching(each)]
    recordings = list(filter(is_recording, given))
    paths = [path for path in given if path not in recordings]
    paths += [path for each in measured or () for path in opt.matching(each)]
    if view not in (None, *VIEWS):
        raise InputError(f"--view {view}: the views are {', '.join(VIEWS)}")
    if view == "time" and (not given or (recordings and paths)):
        raise InputError("--view time draws either recordings or traces; give only those")
    if view == "clamp" and (paths or not recordings):
        raise InputError("--view clamp draws recordings; give one or more, and no trace")
    if recordings and (config or settings):
        say("warning: a file is plotted as it was stored, whatever --config and --set say")
    figure = new_figure(show, as_json)
    with progress("Reading", len(paths) or None) as advance:
        traces = traces_to_lay_over(paths, options, advance) if recordings or not given else []
        if recordings:
            page, name = runs_page(figure, recordings, traces, view, unit), "comparison"
        elif given:
            page, name = traces_page(figure, paths, options, view, units, advance), "traces"
        else:
            page, name = joints_page(figure, scene, traces, view, units), "joint"
    if given and len(drawn := recordings or paths) == 1:
        name = f"{drawn[0].stem}-plot"
    publish(with_measured(page, traces) if traces else page, out, name, wanted, as_json)

"""`torquewrench rate`."""

import warnings
from pathlib import Path
from typing import Annotated

import typer

from .. import options as opt


def rate(
    job_files: Annotated[
        list[str] | None,
        typer.Option("--job", metavar="FILE", help="A job; repeat it to compare procedures."),
    ] = None,
    trials: Annotated[
        int, typer.Option(metavar="N", help="Assemblies to try, with scatter in each bolt.")
    ] = 0,
    least: Annotated[
        str | None, opt.text_option("FORCE", 'The load that each bolt needs, like "30 kN".')
    ] = None,
    formats: opt.Formats = None,
    unit: opt.Unit = None,
    show: opt.Show = None,
    config_files: opt.ConfigFiles = None,
    settings: opt.Settings = None,
    seed: opt.Seed = 0,
    out: opt.OutFolder = opt.DEFAULT_OUT,
    as_json: opt.AsJson = False,
) -> None:
    """Work out what a job leaves in each bolt, pass by pass, with no hands."""
    from ...analysis.files import check_folder
    from ...analysis.plots.rating_page import rating_page
    from ...analysis.plots.saving import new_figure, read_formats
    from ...analysis.rating import rate_job
    from ...models.errors import InputError
    from ...models.units import FORCE, units_named
    from ...training import load_job
    from ..output import progress, publish

    config, kinds = opt.configured(config_files, settings, seed=seed), read_formats(formats)
    files = list(dict.fromkeys(job_files or [""]))
    stems = [Path(file).stem or "its job" for file in files]
    names = stems if len(set(stems)) == len(files) else files
    jobs = {name: load_job(file or None, config) for name, file in zip(names, files, strict=True)}
    try:
        least_kn = FORCE.parse(least) / 1000 if least else None
    except ValueError as error:
        raise InputError(f"--least {least}: {error}") from None
    if least_kn is not None and (least_kn <= 0 or not trials):
        raise InputError("--least takes a force above zero, and needs --trials, such as 1000")
    asked = units_named(unit) if unit else None
    figure = new_figure(show, as_json)
    check_folder(out)
    with progress("Assembling", len(jobs)) as advance:
        ratings = {
            name: rate_job(
                config, job, trials=trials, seed=seed, least_kn=least_kn, progress=advance
            )
            for name, job in jobs.items()
        }
    for name, rating in ratings.items():
        if problem := rating.plan.problem:
            warnings.warn(f"{name}: {problem}" if files[1:] else problem, stacklevel=1)
    page = rating_page(figure, ratings, asked or ratings[names[0]].plan.scene.units)
    publish(page, out, "rate", kinds, as_json)

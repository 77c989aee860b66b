"""`torquewrench sweep`."""

from typing import Annotated

import typer

from .. import options as opt


def sweep(
    keys: Annotated[
        list[str],
        typer.Argument(
            metavar="KEY=VALUES...",
            help="Like wrench.break_grace=0.2,0.3 or fastener.friction=0.08:0.2:5, which is five "
            "values from 0.08 to 0.2. A job's are like job.order or job.tasks.2.torque.",
        ),
    ],
    seeds: Annotated[
        int, typer.Option(min=1, max=100_000, help="Runs of each combination, from --seed up.")
    ] = 5,
    workers: opt.Workers = None,
    job_file: opt.JobFile = None,
    formats: opt.Formats = None,
    unit: opt.Unit = None,
    config_files: opt.ConfigFiles = None,
    settings: opt.Settings = None,
    seed: opt.Seed = 0,
    out: opt.OutFolder = opt.DEFAULT_OUT,
    as_json: opt.AsJson = False,
) -> None:
    """Run the scripted operator under each combination of some keys' values."""
    from ...analysis.files import check_folder
    from ...analysis.plots.saving import read_formats
    from ...models.units import units_named
    from ...training import load_job
    from ..output import progress, publish
    from ..sweep.page import sweep_page
    from ..sweep.running import read_axes, sweep_keys

    config, axes = opt.configured(config_files, settings), read_axes(keys)
    job = load_job(job_file, config) if job_file else None  # a key may choose another
    asked = units_named(unit) if unit else None
    pictures = [each for each in read_formats(formats) if each != "csv"] or ["png"]
    check_folder(out)
    with progress("Sweeping", 1.0) as advance:
        result = sweep_keys(
            axes, config, job=job, seeds=seeds, seed=seed, workers=workers, progress=advance
        )
    publish(sweep_page(result, asked), out, "sweep", ["csv", *pictures], as_json)

"""`torquewrench demo`."""

from ..options import DEFAULT_OUT, AsJson, ConfigFiles, OutFolder, Seed, Settings, configured
from ..teaching.options import JobFile, Mistake, chosen


def demo(
    mistake: Mistake = None,
    job_file: JobFile = None,
    config_files: ConfigFiles = None,
    settings: Settings = None,
    seed: Seed = 0,
    out: OutFolder = DEFAULT_OUT,
    as_json: AsJson = False,
) -> None:
    """Have the scripted operator do the whole job. Needs no display."""
    from ...training import Kind, load_job
    from ..demo import run_demo
    from ..output import finish

    kind = None if mistake is None else chosen("--mistake", mistake, Kind)
    config = configured(config_files, settings)
    job = load_job(job_file, config)
    finish(*run_demo(config, out, seed, job=job, mistake=kind), as_json)

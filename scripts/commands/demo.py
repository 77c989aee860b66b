"""`torquewrench demo`."""

from ..options import DEFAULT_OUT, AsJson, ConfigFiles, OutFolder, Seed, Settings, configured


def demo(
    config: ConfigFiles = None,
    settings: Settings = None,
    seed: Seed = 0,
    out: OutFolder = DEFAULT_OUT,
    as_json: AsJson = False,
) -> None:
    """Have the scripted operator do the whole wheel. Needs no display."""
    from ..demo import run_demo
    from ..output import finish

    finish(*run_demo(configured(config, settings), out, seed), as_json)

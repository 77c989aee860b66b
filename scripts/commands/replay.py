"""`torquewrench replay`."""

from pathlib import Path
from typing import Annotated

import typer

from .. import options as opt

Desktop = Annotated[bool, typer.Option("--desktop", help="Watch it in a window, with a timeline.")]
SceneFolder = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Where the scene's own files are now, if they have moved."),
]


def replay(
    path: opt.RecordingPath,
    desktop: Desktop = False,
    scene_folder: SceneFolder = None,
    config: opt.ConfigFiles = None,
    settings: opt.Settings = None,
    out: opt.OutFolder = opt.DEFAULT_OUT,
    as_json: opt.AsJson = False,
) -> None:
    """Simulate a recording's input again, and say whether the events match.

    With --config or --set, see what the same hands would have done under other values. With
    --desktop alone, watch the run as it was stored, with no simulation.
    """
    from ...analysis.replay import describe
    from ...models import InputError
    from ...models.compat import ignoring
    from ...sim.recording.files import FlawedRecordingWarning, Recording
    from ...sim.recording.relocation import relocated
    from ..output import finish
    from ..runs import run_replay

    recording = Recording(opt.one_file(path))
    near = [*recording.path.absolute().parents[:3], Path.cwd()]
    folders = [scene_folder] if scene_folder else near
    recording.config, lost = relocated(recording.config, folders, insist=bool(scene_folder))
    try:
        changed = opt.configured(config, settings, recording.config)
        as_it_was = desktop and changed == recording.config and recording.footage()
        if desktop:
            from ...xr.desktop import open_desktop
            from ..live_runs import watch

            open_desktop().close()  # so that no display is told before a long wait, and not after
        if as_it_was and not as_json:
            watch(recording)
            return
        result = run_replay(recording, changed, out, needs_meshes=desktop)
        if desktop:
            with ignoring(FlawedRecordingWarning):  # replaying has warned of it
                watch(recording if as_it_was else Recording(result["files"]["recording"]))
    except InputError as error:
        if not (needed := [file for file in lost if str(Path(file)) in str(error)]):
            raise
        where = f"in {scene_folder}" if scene_folder else "near the recording"
        raise InputError(
            f"{needed[0]} has gone, and is not {where}; give the scene's folder with --scene-folder"
        ) from None
    finish(result, describe(result, recording.scene.units), as_json)
    if not (result["matches"] or result["changed"]):
        raise typer.Exit(1)

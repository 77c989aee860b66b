"""The `torquewrench` command."""

import io
import sys
import warnings

import typer

from .commands import bench, demo, doctor, fit, plot, replay, report, run, tune

app = typer.Typer(
    help="A physics sandbox of a click-type torque wrench and a wheel's lug nuts.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    run.run,
    demo.demo,
    replay.replay,
    plot.plot,
    fit.fit,
    tune.tune,
    report.report,
    doctor.doctor,
    bench.bench,
):
    app.command()(command)


def _show_warning(message: object, *_: object, **__: object) -> None:
    print(f"warning: {message}", file=sys.stderr)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe may have no "·" or "°"
            stream.reconfigure(errors="replace")
    warnings.showwarning = _show_warning
    try:
        app(prog_name="torquewrench")
    except Exception as error:
        from ..models.errors import InputError, MachineError

        if not isinstance(error, InputError | MachineError):
            raise
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)

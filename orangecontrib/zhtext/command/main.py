"""The command line. Orange and Qt are imported only once the arguments are known to be good."""

import argparse
import io
import os
import sys
import threading
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from ..bundled import DISTRIBUTION, FLOWS
from ..core.runtime.compiled_code import choose_cache
from ..core.runtime.errors import ZhTextError
from ..core.runtime.i18n import _
from ..figures.fonts import missing_font
from ..figures.printing import FORMATS, WIDTH, WIDTHS

DEFAULT_MINUTES = 60


def _existing(argument: str) -> Path:
    if not os.path.exists(argument):
        raise argparse.ArgumentTypeError(_("There is no such file or folder: {}").format(argument))
    return Path(argument).absolute()


def _minutes(argument: str) -> float:
    try:
        if 0 < float(argument) * 60 < threading.TIMEOUT_MAX:
            return float(argument)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(_("Give a number of minutes above zero, such as 120."))


def _centimetres(argument: str) -> float:
    try:
        if WIDTHS[0] <= float(argument) <= WIDTHS[1]:
            return float(argument)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        _("A figure's width must be from {:g} to {:g} cm.").format(*WIDTHS)
    )


def _canvas_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="zhtext",
        usage=(
            "zhtext [FILE] [--flow NAME]\n       zhtext run FLOW.ows --out DIR\n"
            "       zhtext prepare"
        ),
        description=_("Opens the Orange canvas with the ready flow that suits your documents."),
        epilog=_("To run a saved workflow with no screen, see: zhtext run --help"),
    )
    parser.add_argument(
        "file",
        nargs="?",
        type=_existing,
        metavar="FILE",
        help=_("a file or a folder of documents, or a saved workflow; without it, the sample"),
    )
    parser.add_argument(
        "--flow",
        choices=FLOWS,
        type=str.lower,
        metavar="NAME",
        help=_("the flow to open instead: {}").format(", ".join(FLOWS)),
    )
    parser.add_argument("--version", action="version", version=version(DISTRIBUTION))
    parser.set_defaults(action=_open_canvas)
    return parser


def _run_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="zhtext run",
        description=_("Runs a saved workflow with no screen, and writes its tables and plots."),
    )
    parser.add_argument("flow", type=_existing, metavar="FLOW.ows", help=_("the saved workflow"))
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help=_("the folder for the results")
    )
    parser.add_argument(
        "--data",
        type=_existing,
        metavar="FILE",
        help=_("a file or a folder for Load Texts to read instead of the saved one"),
    )
    parser.add_argument(
        "--format",
        choices=FORMATS,
        type=str.lower,
        default=FORMATS[0],
        help=_("the figures' format (default: {})").format(FORMATS[0]),
    )
    parser.add_argument(
        "--width",
        type=_centimetres,
        default=WIDTH,
        metavar="CM",
        help=_("the figures' width in centimetres (default: {:g})").format(WIDTH),
    )
    parser.add_argument(
        "--grey", "--gray", action="store_true", help=_("draw the figures in black and white")
    )
    parser.add_argument(
        "--timeout",
        type=_minutes,
        default=DEFAULT_MINUTES,
        metavar="MINUTES",
        help=_("give up after this many minutes (default: {})").format(DEFAULT_MINUTES),
    )
    parser.add_argument(
        "--trust",
        action="store_true",
        help=_("load settings that could run code, as Load Unsafe does in the canvas"),
    )
    parser.set_defaults(action=_run_workflow)
    return parser


def _prepare_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="zhtext prepare",
        description=_("Compiles UMAP's code now, so that nobody waits for it in class."),
    )
    parser.set_defaults(action=_prepare)
    return parser


def _prepare(options: argparse.Namespace) -> None:
    from ..core.reduction.umap import compile_code

    folder = choose_cache()
    print(_("Preparing UMAP (about a minute, once after installing)"), flush=True)
    compile_code()
    print(_('UMAP is ready. Its compiled code is in "{}".').format(folder))


def _choose_flow(file: Path | None, asked: str | None) -> str:
    from .choice import TITLES, glance_at

    if file is not None and file.suffix.lower() == ".ows":
        if asked:
            raise ZhTextError(_("A saved workflow opens as it is. Leave out --flow."))
        return "map"
    flow = asked or (glance_at(file).flow if file else "map")
    print(_("Opening the flow: {}").format(TITLES[flow]))
    print(_("For another, use the menu Ready Flows, or add one of these:"))
    for name in FLOWS:
        if name != flow:
            print(f"  --flow {name:12}{TITLES[name]}", flush=True)
    return flow


def _open_canvas(options: argparse.Namespace) -> None:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise ZhTextError(
            _("There is no display for the canvas. Without one, use: zhtext run FLOW.ows --out DIR")
        )
    flow = _choose_flow(options.file, options.flow)
    from .canvas import Canvas

    Canvas(options.file, flow).run(["zhtext"])


def _give_up() -> None:
    message = _("The workflow did not finish in time. Allow it more minutes with --timeout.")
    print(message, file=sys.__stderr__, flush=True)
    # A widget that is stuck can't be asked to stop. Worker processes end with their parent.
    os._exit(1)


def _run_workflow(options: argparse.Namespace) -> None:
    watchdog = threading.Timer(60 * options.timeout, _give_up)
    watchdog.daemon = True
    watchdog.start()
    try:
        from ..widgets.base.pictures import Choices
        from .results import write_results
        from .workflow import Workflow

        options.out.mkdir(parents=True, exist_ok=True)
        with Workflow(options.flow, documents=options.data, trust=options.trust) as workflow:
            workflow.wait()
            for remark in workflow.messages("Information") + workflow.messages("Warning"):
                print(remark, file=sys.stderr)
            if advice := missing_font():
                print(advice, file=sys.stderr)
            images = Choices(options.format, options.width, options.grey)
            for path in write_results(workflow, options.out, images):
                print(path)
    finally:
        watchdog.cancel()


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, it is in the system's code page, which a path may go beyond.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    subcommands = {"run": _run_parser, "prepare": _prepare_parser}
    if arguments and arguments[0] in subcommands:
        options = subcommands[arguments[0]]().parse_args(arguments[1:])
    else:
        options = _canvas_parser().parse_args(arguments)
    try:
        if not any(map(find_spec, ("PyQt6", "PyQt5"))):
            raise ZhTextError(
                _("Qt is missing. Install it with: pip install PyQt6 PyQt6-WebEngine")
            )
        options.action(options)
    except (ZhTextError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0

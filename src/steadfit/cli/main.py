"""The entry point."""

import gc
import json
import os
import signal
import sys
import warnings
from argparse import Namespace
from pathlib import Path
from typing import Any

from steadfit.cli import arguments, printable


def _example(file: str) -> None:
    from steadfit.cli.example import example_csv

    if file == "-":
        print(example_csv(), end="", flush=True)
    else:
        with Path(file).open("x") as new:
            new.write(example_csv())


def _analyse(args: Namespace) -> None:
    from steadfit.cli import commands, findings, folder, prediction, terminal
    from steadfit.cli.progress import progress
    from steadfit.core.inputs import DataWarning
    from steadfit.core.progress import display

    warnings.simplefilter("ignore", DataWarning)  # they are told as notes
    display.set(progress)
    if args.out:
        inputs = [args.file, getattr(args, "estimate", args.file)]
        folder.check(Path(args.out), args.command, inputs)
    work = {"score": commands.score, "predict": prediction.predict}.get(args.command, commands.fit)
    done: Any = work(args)
    written = []
    if args.out:
        from steadfit.cli.output import write_all

        written = write_all(done, Path(args.out))
    if args.json:
        terminal.tell(findings.reading(done))
        print(json.dumps(done.as_json(), allow_nan=False), flush=True)
    else:
        print(terminal.summary(done), flush=True)
    terminal.tell(done.warnings + [f"Wrote {', '.join(written)} to {args.out}."] * bool(written))


def main(words: list[str] | None = None) -> int:
    args = arguments.parse(words)
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")  # a name need not fit the terminal's encoding
    try:
        if args.command == "example":
            _example(args.file)
        else:
            _analyse(args)
        return 0
    except BrokenPipeError:  # the reader has had enough; keep Python from flushing to it again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        message = f"{error.filename or args.file}: {error.strerror or error}."
    except MemoryError:
        message = "There is not enough memory for this table."
    except ValueError as error:
        message = str(error)
    print(f"steadfit: {printable(message)}", file=sys.stderr)
    return 1


def run() -> None:
    """As a process of its own. It is too short to need the garbage collector, or a tidy end."""
    gc.disable()
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        if signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:  # nohup stays in force
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    status = main()
    os._exit(status)

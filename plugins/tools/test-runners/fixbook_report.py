"""Writes the records that run-report.ts reads. Importing it hides fixbook from the programs that tests start."""

import atexit
import json
import os

_path = os.environ.pop("FIXBOOK_TEST_REPORT", None)
# Opened now, since a test may replace `open` or the whole file system.
_report = open(_path, "a", encoding="utf-8", buffering=1) if _path else None
_pid = os.getpid()

_folder = os.path.dirname(__file__)
_others = [entry for entry in os.environ.pop("PYTHONPATH", _folder).split(os.pathsep) if entry != _folder]
if _others:
    os.environ["PYTHONPATH"] = os.pathsep.join(_others)


def record(kind, _dumps=json.dumps, _getpid=os.getpid, **fields):
    # Neither a worker nor a fork speaks for the run.
    if _report and _getpid() == _pid:
        _report.write(_dumps(dict(fields, type=kind)) + "\n")


@atexit.register
def _close():
    """An open file would be a ResourceWarning, which a project may have made an error."""
    if _report:
        _report.close()

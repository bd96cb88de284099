"""A plugin that reports every test, and keeps pytest from stopping early or writing in the project."""

import os

import pytest
from fixbook_report import record

# Set on the parsed options, so that they outrank flags, `addopts` and PYTEST_ADDOPTS alike.
OVERRIDES = {
    "continue_on_collection_errors": True,
    "maxfail": 0,
    "stepwise": False,
    "stepwise_skip": False,
    "stepwise_reset": False,
    "looponfail": False,
    "usepdb": False,
    "trace": False,
    # Reports.
    "xmlpath": None,
    "htmlpath": None,
    "report_log": None,
    "json_report": False,
    "log_file": os.devnull,
    # Snapshots: syrupy, pytest-snapshot and pytest-regressions.
    "update_snapshots": False,
    "snapshot_update": False,
    "force_regen": False,
    "regen_all": False,
}


def pytest_addoption(parser, pluginmanager):
    # We move the cache, which must not be an unknown setting where the project has turned it off.
    if not pluginmanager.has_plugin("cacheprovider"):
        parser.addini("cache_dir", "Unused.")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    options = vars(config.option)
    options.update({name: value for name, value in OVERRIDES.items() if name in options})
    if options.get("inline_snapshot"):
        options["inline_snapshot"] = "disable"
    # These styles leave out the lines that a failure's message is made from.
    if options.get("tbstyle") in ("no", "line", "native"):
        options["tbstyle"] = "short"
    coverage = config.pluginmanager.get_plugin("_cov")
    formats = coverage.options.cov_report if coverage else {}
    for name in [name for name in formats if not name.startswith("term")]:
        del formats[name]


def pytest_configure(config):
    config.pluginmanager.register(Reporter(config))


class Reporter:
    def __init__(self, config):
        self.config = config
        self.running = {}
        self.ended = 0
        self.was_cut_short = False

    def identify(self, report):
        """The file and the name, as in the short summary."""
        file, _, name = self.config.cwd_relative_nodeid(report.nodeid).partition("::")
        return file, name

    def record_failure(self, reports, **more):
        file, name = self.identify(reports[0])
        text = "\n".join(report.longreprtext for report in reports)
        crash = getattr(reports[0].longrepr, "reprcrash", None)
        record("failure", file=file, title=name or None, text=text, reason=crash.message if crash else text, **more)

    def pytest_collectreport(self, report):
        if report.failed:
            self.record_failure([report], collecting=True)

    def pytest_runtest_logreport(self, report):
        # An attempt that is to be made again does not count, nor does its teardown.
        if report.outcome == "rerun":
            self.running.pop(report.nodeid, None)
            return
        if report.when == "teardown" and report.nodeid not in self.running:
            return
        self.running.setdefault(report.nodeid, []).append(report)
        # When a worker of xdist dies, its test gets one report, of no phase.
        if report.when not in ("setup", "call"):
            self.record_test(self.running.pop(report.nodeid))

    def record_test(self, reports):
        failed = [report for report in reports if report.failed]
        # A test's own report comes after those of its subtests.
        calls = [report for report in reports if report.when == "call"]
        status = "failed" if failed else "passed" if calls and calls[-1].passed else "skipped"
        file, name = self.identify(reports[0])
        record("test", file=file, name=name, status=status)
        if failed:
            self.record_failure(failed)
        self.ended += 1

    def pytest_keyboard_interrupt(self):
        """Also called for `pytest.exit`, whose exit code may be 0."""
        self.was_cut_short = True

    def pytest_internalerror(self):
        self.was_cut_short = True

    def pytest_sessionfinish(self, session):
        if not self.was_cut_short and self.ended >= session.testscollected:
            record("end")

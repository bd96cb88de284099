"""unittest has no plugins, but calls a function that is named as a test. `main` is that, and runs the real tests."""

import json
import os
import sys
import traceback
import unittest

from fixbook_report import record


def tests_in(suite):
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from tests_in(test)
        else:
            yield test


def is_real(test):
    """It does not stand for a module that failed to load or skipped itself."""
    return type(test).__module__ != "unittest.loader"


def file_of(test):
    if hasattr(test, "_dt_test"):
        return test._dt_test.filename
    module = type(test).__module__
    # For unittest's own stand-ins, only the traceback can say.
    return None if module.startswith("unittest.") else getattr(sys.modules.get(module), "__file__", None)


class Result(unittest.TextTestResult):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.started = set()
        self.status = "skipped"

    def fail(self, test, text):
        self.status = "failed"
        record("failure", file=file_of(test), id=test.id(), text=text)

    def startTest(self, test):
        super().startTest(test)
        self.started.add(test.id())
        self.status = "skipped"

    def addSuccess(self, test):
        super().addSuccess(test)
        self.status = "passed"

    def addError(self, test, err):
        super().addError(test, err)
        self.fail(test, self.errors[-1][1])

    def addFailure(self, test, err):
        super().addFailure(test, err)
        self.fail(test, self.failures[-1][1])

    def addSubTest(self, test, subtest, err):
        super().addSubTest(test, subtest, err)
        if err:
            self.fail(test, self._exc_info_to_string(err, test))
        elif self.status != "failed":
            # A test with one skipped subtest is never said to have succeeded.
            self.status = "passed"

    def addUnexpectedSuccess(self, test):
        super().addUnexpectedSuccess(test)
        self.fail(test, "It passed, but is marked as an expected failure.")

    def stopTest(self, test):
        super().stopTest(test)
        if test.id() in self.started and is_real(test):
            record("test", file=file_of(test), name=test.id(), status=self.status)


class Runner(unittest.TextTestRunner):
    resultclass = Result

    def run(self, test):
        self.failfast = False
        # A suite lets go of its tests as it runs them.
        planned = [(one.id(), file_of(one)) for one in tests_in(test) if is_real(one)]
        result = super().run(test)
        # These are under a class or a module whose set-up failed or skipped.
        for name, file in planned:
            if name not in result.started:
                record("test", file=file, name=name, status="skipped")
        if not result.shouldStop:
            record("end")
        return result


def main():
    sys.argv[1:] = json.loads(os.environ.pop("FIXBOOK_UNITTEST_ARGUMENTS"))
    try:
        unittest.main(module=None, testRunner=Runner)
    except Exception:
        # For a module that is named, and not discovered, unittest catches only ImportError.
        record("failure", text=traceback.format_exc())
        raise

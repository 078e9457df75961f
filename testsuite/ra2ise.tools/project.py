"""A scratch project for the tests to work in."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

CONTRIB = Path(__file__).resolve().parents[2] / "contrib"
GCC = os.environ["TARGET_GCC"]
BUILD_DIR = Path(os.environ["BUILD_DIR"])
PLUGIN = BUILD_DIR / "ra2ise.so"


class ProjectTest(unittest.TestCase):
    """Each test starts in a new directory that holds example.c."""

    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copy(CONTRIB / "example.c", self.root)

    def write(self, name, text):
        (self.root / name).write_text(text)

    def run_command(self, *command, status=0, **environment):
        # An outer make's jobs and variables are none of this project's business.
        environment = {**os.environ, "MAKEFLAGS": "", **environment}
        done = subprocess.run(command, cwd=self.root, env=environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def tool(self, name, *words, status=0):
        return self.run_command(CONTRIB / name, "--cc", GCC, "--plugin", PLUGIN, *words,
                                status=status)

    def code_size(self, name):
        listing = self.run_command("size", "-A", name)
        return sum(map(int, re.findall(r"^\.text\S* +(\d+)", listing, re.MULTILINE)))

    def compiled_size(self, *flags):
        self.run_command(GCC, "-Os", *flags, "-c", "example.c", "-o", "sized.o")
        return self.code_size("sized.o")

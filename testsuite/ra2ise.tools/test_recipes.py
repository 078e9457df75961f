"""Installing, and the build recipes, which are taken from the manual."""

import re
import shutil

from project import BUILD_DIR, CONTRIB, GCC, PLUGIN, ProjectTest


def recipe(language):
    manual = (CONTRIB.parent / "docs/install.md").read_text()
    return re.search(f"```{language}\n(.*?)```", manual, re.DOTALL)[1]


class Recipes(ProjectTest):
    def setUp(self):
        super().setUp()
        # A compiler whose plugin directory, which -B moves, holds the plugin under test.
        (self.root / "plugin").mkdir()
        shutil.copy(PLUGIN, self.root / "plugin")
        self.write("cc", f'#!/bin/sh\nexec {GCC} -B{self.root}/ "$@"\n')
        self.cc = self.root / "cc"
        self.cc.chmod(0o755)

    def assert_plugin_made(self, name):
        self.assertEqual(self.code_size(name), self.compiled_size(f"-fplugin={PLUGIN}"))
        self.assertLess(self.code_size(name), self.compiled_size())

    def test_make(self):
        self.write("Makefile", recipe("make") + "example: example.o\n")
        self.run_command("make", f"CC={self.cc}")
        self.assert_plugin_made("example.o")

    def test_cmake(self):
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.13)\nproject(p C)\n"
                   "add_executable(firmware example.c)\n" + recipe("cmake"))
        self.run_command("cmake", "-B", "out", f"-DCMAKE_C_COMPILER={self.cc}")
        self.run_command("cmake", "--build", "out")
        self.assert_plugin_made("out/CMakeFiles/firmware.dir/example.c.o")

    def test_lto_needs_the_plugin_on_the_link_line(self):
        self.run_command(self.cc, "-Os", "-flto", "-c", "example.c")
        self.run_command(self.cc, "-Os", "-flto", "example.o", "-o", "stock")
        self.run_command(self.cc, "-Os", "-flto", "-fplugin=ra2ise", "example.o", "-o", "ours")
        self.assertLess(self.code_size("ours"), self.code_size("stock"))

    def test_ccache_misses_after_an_upgrade(self):
        def hits():
            self.run_command("make", "-B", "example.o", f"CC=ccache {self.cc}", **cache)
            statistics = self.run_command("ccache", "--print-stats", **cache)
            return sum(map(int, re.findall(r"_cache_hit\t(\d+)", statistics)))

        cache = {"CCACHE_DIR": str(self.root / "ccache")}
        self.write("Makefile", recipe("make"))
        self.assertEqual([hits(), hits()], [0, 1])
        with open(self.root / "plugin/ra2ise.so", "ab") as plugin:
            plugin.write(b"a newer version")
        self.assertEqual([hits(), hits()], [1, 2])


class Install(ProjectTest):
    def test_staged_install_works_and_uninstall_removes_it(self):
        stage = self.root / "stage"
        self.run_command("make", "-C", BUILD_DIR, "install", f"DESTDIR={stage}")
        plugin, = (path for path in stage.rglob("ra2ise.so") if not path.is_symlink())
        tool, = stage.rglob("share/ra2ise/ra2ise-measure")
        self.assertIn("Size: ",
                      self.run_command(tool, "example.c", "--cc", GCC, "--plugin", plugin))
        self.run_command("make", "-C", BUILD_DIR, "uninstall", f"DESTDIR={stage}")
        self.assertEqual([path for path in stage.rglob("*") if not path.is_dir()], [])

"""ra2ise-measure, as a user runs it."""

import json
import re

from project import GCC, PLUGIN, ProjectTest


class Measure(ProjectTest):
    def sizes(self, *words):
        output = self.tool("ra2ise-measure", *words)
        return tuple(map(int, re.search(r"^Size: (\d+) -> (\d+)", output, re.MULTILINE).groups()))

    def test_sizes_are_those_of_the_objects(self):
        flag = "-fno-asynchronous-unwind-tables"
        self.assertEqual(self.sizes("example.c", f"--flags={flag}"),
                         (self.compiled_size(flag), self.compiled_size(flag, f"-fplugin={PLUGIN}")))

    def test_growth_of_data_counts_and_shrinking_does_not(self):
        self.write("data.c", "#ifndef N\n#define N 50\n#endif\nchar table[N] = {1};\n")
        self.assertEqual(self.sizes("data.c", "--plugin-flags=-DN=80"), (0, 30))
        self.assertEqual(self.sizes("data.c", "--plugin-flags=-DN=20"), (0, 0))

    def test_database_gives_flags_but_not_outputs(self):
        command = f"ccache gcc -Os -flto -fplugin={PLUGIN} -MD -MF own.d -c example.c -o own.o"
        self.write("compile_commands.json", json.dumps(
            [{"directory": ".", "file": "example.c", "command": command}]))
        self.assertEqual(self.sizes(".")[0], self.compiled_size())
        self.assertEqual(list(self.root.glob("own.*")), [])

    def test_build_command_leaves_the_project_alone(self):
        self.write("Makefile", f"CC = {GCC}\nCFLAGS = -Os\nall: example.o\n")
        self.write("example.o", "the project's own")
        self.assertEqual(self.sizes("--", "make")[0], self.compiled_size())
        self.assertEqual((self.root / "example.o").read_text(), "the project's own")

    def test_cache_notices_a_changed_source(self):
        first = self.sizes("example.c", "--cache", "cache")
        self.assertIn("from the cache", self.tool("ra2ise-measure", "example.c", "--cache=cache"))
        self.write("example.c", "void f(void) {}\n")
        self.assertLess(self.sizes("example.c", "--cache", "cache"), first)

    def test_bad_input_is_named(self):
        self.write("bad.json", "[1]")
        self.write("bad.c", "oops")
        for words, message in [(["bad.json"], "bad.json is not a compilation database"),
                               (["missing.c"], "missing.c"),
                               (["bad.c"], "fails without the plugin"),
                               (["example.c", "-a", "effort=9"], "FAILED with the plugin"),
                               (["example.c", "--plugin", "./no.so"], "found no plugin"),
                               (["--", "false"], "the build failed")]:
            output = self.tool("ra2ise-measure", *words, status=1)
            self.assertIn(message, output)
            self.assertNotIn("Traceback", output)

"""ra2ise-compare must see planted faults, and only those on the plugin's side."""

import json

from project import ProjectTest

FAULT = "--plugin-flags=-DFAULT"


class Compare(ProjectTest):
    def test_only_differences_fail(self):
        (self.root / "execute").mkdir()
        for name, body in [("right", ""), ("broken", "return 1;"),
                           ("wrong", "#ifdef FAULT\nreturn 1;\n#endif"),
                           ("rejected", "#ifdef FAULT\n#error\n#endif\nreturn 1;")]:
            self.write(f"execute/{name}.c", f"int main(void) {{\n{body}\nreturn 0;\n}}\n")
        output = self.tool("ra2ise-compare", "gcc-tests", "execute", FAULT, "-v", status=1)
        for line in ["PASS: right.c", "SKIP: broken.c", "FAIL: wrong.c", "FAIL: rejected.c"]:
            self.assertIn(line, output)

    def test_other_output_fails(self):
        self.write("name.c", '#ifdef FAULT\nchar *name = "b";\n#else\nchar *name = "a";\n#endif\n')
        self.write("workload.c", "int puts(); extern char *name; int main() { puts(name); }\n")
        self.write("compile_commands.json", json.dumps(
            [{"directory": ".", "file": "name.c", "command": "gcc -Os -fno-pie -c name.c"}]))
        self.assertIn("1 passed", self.tool("ra2ise-compare", "workloads", "."))
        self.assertIn("prints something else",
                      self.tool("ra2ise-compare", "workloads", ".", FAULT, status=1))

    def test_output_that_depends_on_the_directory_fails(self):
        self.write("compile_commands.json", json.dumps(
            [{"directory": ".", "file": "example.c", "command": "gcc -Os -g -c example.c"}]))
        self.assertIn("differs in another directory",
                      self.tool("ra2ise-compare", "reproducible", ".", status=1))

"""ra2ise-optimality and ra2ise-replay, as a user runs them."""

import json
import re
from xml.etree import ElementTree

from project import BUILD_DIR, CONTRIB, GCC, PLUGIN, ProjectTest

REPLAY = BUILD_DIR / "ra2ise-replay"


def report_line(**fields):
    return json.dumps({"status": "allocated", "metric": "size", "insns": 10, "bytes": 100,
                       "cost": 90, "lower_bound": 90, **fields}) + "\n"


class Optimality(ProjectTest):
    def table(self, status=0):
        return self.run_command(CONTRIB / "ra2ise-optimality", "table", "r.jsonl", status=status)

    def test_table_counts_each_share(self):
        self.write("r.jsonl", report_line(ilp_optimum=90, predicted_bytes=102)
                   + report_line(lower_bound=89, ilp_optimum=89, predicted_bytes=97)
                   + report_line(lower_bound=85, insns=600) + report_line(lower_bound=80)
                   + report_line(status="gcc") + report_line(metric="speed"))
        cells = re.search(r"all \|(.*)\|", self.table()).group(1).replace("|", " ").split()
        self.assertEqual(cells, ["4", "25.0%", "50.0%", "75.0%", "16", "4.00%", "50.0%", "50.0%",
                                 "50.0%"])

    def test_disagreement_and_damage_are_failures(self):
        self.write("r.jsonl", report_line(ilp_optimum=89))
        self.assertIn("Disagreements with GLPK: 1", self.table(status=1))
        self.write("r.jsonl", report_line() + "{}\n")
        self.assertIn("r.jsonl:2: not a line of a report", self.table(status=1))

    def test_curve_plots_each_effort(self):
        output = self.run_command(CONTRIB / "ra2ise-optimality", "curve", "example.c", "--cc", GCC,
                                  "--plugin", PLUGIN, "--efforts=0,2", "--plot=p.svg")
        self.assertEqual(output.count("Disagreements with GLPK: 0"), 2)
        self.assertIn("effort 2", list(ElementTree.parse(self.root / "p.svg").getroot().itertext()))


class Replay(ProjectTest):
    def setUp(self):
        super().setUp()
        (self.root / "dumps").mkdir()
        arguments = ["effort=2", "report=r.jsonl", "dump-problem=dumps", "validate",
                     "ilp-iterations=500"]
        self.compiled_size(f"-fplugin={PLUGIN}", *(f"-fplugin-arg-ra2ise-{a}" for a in arguments))
        self.dumps = sorted((self.root / "dumps").iterdir())

    def test_replay_repeats_the_compilation(self):
        lines = list(map(json.loads, (self.root / "r.jsonl").read_text().splitlines()))
        output = self.run_command(REPLAY, "effort=2", "--rounds", *self.dumps)
        self.assertIn("round 0: cost", output)
        answers = re.findall(r": insns \d+ cost (\d+) bound (\d+)", output)[:-1]
        self.assertTrue(lines)
        for line in lines:
            self.assertIn((str(line["cost"]), str(line["lower_bound"])), answers)

    def test_export_and_bad_input(self):
        self.run_command(REPLAY, "lp=p.lp", self.dumps[0])
        self.assertRegex((self.root / "p.lp").read_text(), r"(?s)Minimize.*Subject To.*End")
        self.assertIn("cannot write",
                      self.run_command(REPLAY, "lp=no/p.lp", self.dumps[0], status=1))
        self.write("cut", "".join(self.dumps[0].read_text().splitlines(True)[:2]))
        self.assertIn("cut:3: expected 'values'", self.run_command(REPLAY, "cut", status=1))
        self.assertIn("valid values: ascent|subgradient",
                      self.run_command(REPLAY, "prices=x", "cut", status=1))

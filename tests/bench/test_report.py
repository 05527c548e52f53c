"""The written reports, read back with real parsers."""

import csv
import os
import re
import socket
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options

import synthetic
from zonebench import results, wording
from zonebench.diff import diff_results
from zonebench.errors import UserError
from zonebench.report import terminal_summary, write_reports

HOSTILE = '=1+1,"<img src=x>|*b* [l](u) `c` $\\x$ www.a.org @me'


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name.endswith(("src", "href"))]

    def handle_data(self, data):
        self.text += data.replace("\u2060", "")


def html_page(folder):
    return Page((folder / "report.html").read_text())


def markdown_page(folder):
    return Page(cmarkgfm.github_flavored_markdown_to_html((folder / "report.md").read_text(),
                                                          Options.CMARK_OPT_UNSAFE))


def csv_lines(path):
    with path.open(newline="") as stream:
        return list(csv.DictReader(stream))


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return write_reports([synthetic.everything()], tmp_path_factory.mktemp("plain")).parent


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    """The same run with markup in front of, or in place of, every kind of text."""
    folder = tmp_path_factory.mktemp("hostile")
    results.save(synthetic.everything(), folder / "results.json")
    text = (folder / "results.json").read_text()
    quoted = HOSTILE.replace("\\", "\\\\").replace('"', '\\"')
    for name in ("ours", "tree", "general", "sizes", "size sweep", "bytes", "fill", "SIGSEGV",
                 "Some CPU", "gcc", "./server", "object", "Zeroed small objects."):
        text = text.replace(f'"{name}"', f'"{quoted}\\n\\u001b[2J\\udcff{name}"')
    text = text.replace('"glibc"', '"_glibc"').replace("tcmalloc is not", "1. # is not")
    (folder / "results.json").write_text(text)
    return write_reports([results.load(folder)], folder).parent


def test_the_page_is_self_contained_and_opens_with_findings(plain):
    page = html_page(plain)
    assert page.links and all(link.startswith("#") for link in page.links)
    assert not page.tags & {"script", "link", "img"}
    assert page.text.index("loses on time") < page.text.index("geometric mean")
    for fact in ("Some CPU", "glibc 2.36", "madvise", "12.2.0", "zonebench run", "libours.so",
                 "42.5 instr., 96 B code", "tcmalloc is not installed", "Noise floor"):
        assert fact in page.text


def test_the_overview_counts_rows_won_and_lost(plain):
    assert ("| calloc<br>ours | 1.49×<br>jemalloc | 2 of 3 | **1** |"
            in (plain / "report.md").read_text())


def test_every_kind_of_chart_is_a_standalone_file(plain):
    assert {"calloc-time.svg", "calloc-rows.svg", "calloc-time-against-memory.svg",
            "general-sizes-size-sweep.svg", "general-small-calloc-latency.svg",
            "general-phase-change-memory-over-time.svg",
            "compare-request-sizes.svg"} <= set(os.listdir(plain / "charts"))
    labels = "".join(ElementTree.parse(plain / "charts/calloc-time.svg").getroot().itertext())
    assert "jemalloc" in labels and "1.49×" in labels and "flaky" not in labels


def test_the_spreadsheets_hold_the_figures_and_every_sample(plain):
    lines = {(line["case"], line["contender"]): line for line in csv_lines(plain / "summary.csv")
             if line["suite"] == "calloc" and line["metric"] == results.TIME}
    assert float(lines["pairs", "glibc"]["median"]) == pytest.approx(40, rel=0.03)
    assert float(lines["pairs", "glibc"]["ratio"]) == pytest.approx(4, rel=0.03)
    assert (lines["tree", "glibc"]["status"], lines["tree", "glibc"]["median"]) == ("crashed", "")
    assert len(csv_lines(plain / "samples.csv")) == sum(
        len(sample.metrics) for suite in synthetic.everything().suites for case in suite.cases
        for measurement in case.measurements for sample in measurement.samples)


@pytest.mark.parametrize("read", [html_page, markdown_page])
def test_markup_stays_text(plain, hostile, read):
    page = read(hostile)
    assert page.tags == read(plain).tags
    assert all(link.startswith("#") for link in page.links)
    assert f"{HOSTILE} �[2J�tree" in page.text and "\x1b" not in page.text


def test_markup_stays_text_in_charts(hostile):
    charts = [ElementTree.parse(path).getroot() for path in (hostile / "charts").iterdir()]
    text = "".join(piece for chart in charts for piece in chart.itertext())
    assert HOSTILE in text and "_glibc" in text
    assert not any(element.tag.endswith("img") for chart in charts for element in chart.iter())


@pytest.mark.parametrize("name", ["summary.csv", "samples.csv"])
def test_no_cell_is_a_formula(hostile, name):
    cells = {cell for line in csv_lines(hostile / name) for cell in line.values()}
    assert f"'{HOSTILE} �[2J�ours" in cells
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


def test_text_cannot_steer_a_terminal(hostile):
    run = results.load(hostile)
    slower = results.load(hostile)
    slower.suites[0].contenders[1].disqualified = "dirty"
    for text in (terminal_summary(run), diff_results(run, slower).text):
        assert HOSTILE in text and text.replace("\n", "").isprintable()


def test_a_shell_reads_a_printed_command_back():
    words = [HOSTILE, "", "it's", "a\nb\\'", "\udcff", "é", "$(exit 1)", "-I~/a b"]
    printed = subprocess.run(["bash", "-c", "printf '%s\\0' " + wording.shell_command(words)],
                             env={"HOME": "/h"}, capture_output=True, check=True).stdout
    assert printed.split(b"\0")[:-1] == [*map(os.fsencode, words[:-1]), b"-I/h/a b"]


def test_no_home_or_host_is_stored_or_published(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", "/srv/people/carol")
    monkeypatch.setattr(socket, "gethostname", lambda: "buildbox.corp.example")
    suite = synthetic.comparison_of_program({"glibc": 2, "a": 1, "b": 1})
    suite.command = ["/srv/people/carol/app", "-I/home/dave/x", "--host=buildbox", "/usr/root"]
    suite.contenders[1].library = "/srv/people/carol/liba.so"
    suite.cases[0].measurement("a").served_by = "/root/liba.so"
    suite.cases[0].measurement("b").failures.append(
        results.Failure(kind="crash", detail="buildbox.corp.example: cannot open /home/dave"))
    results.save(synthetic.run(suite), tmp_path / "results.json")
    write_reports([synthetic.run(suite)], tmp_path)
    for path in tmp_path.rglob("*.*"):
        assert not re.search("carol|dave|buildbox|corp|/root/", path.read_text()), path
    assert '''LD_PRELOAD="$HOME"/liba.so "$HOME"/app -I"$HOME"/x --host=HOST /usr/root''' in (
        html_page(tmp_path).text)
    assert suite.command[0] == "/srv/people/carol/app"


def test_architectures_stand_side_by_side_and_counts_are_never_times(tmp_path):
    write_reports([synthetic.counted("x86_64", "", {"ours": 30, "glibc": 150}),
                   synthetic.counted("aarch64", "qemu 7.2", {"ours": 40, "glibc": 320})], tmp_path)
    assert ("| x86\\_64 | 30 | 150<br>5.00× |\n| aarch64 (emulated) | 40 | 320<br>8.00× |"
            in (tmp_path / "report.md").read_text())
    text = markdown_page(tmp_path).text
    assert "aarch64 (emulated)" in text and "nothing was timed" in text
    assert not re.search(r"\d [nµm]?s\b|fast", text)


def test_runs_of_one_machine_get_labels_of_their_own(tmp_path):
    runs = [synthetic.run(huge_pages=mode) for mode in ("never", "always", "always")]
    write_reports(runs, tmp_path)
    assert ("x86_64, huge pages never · x86_64, huge pages always, run 2 · "
            "x86_64, huge pages always, run 3") in html_page(tmp_path).text


def test_a_run_interrupted_in_its_first_round_is_drawn_as_that(tmp_path):
    suite = synthetic.suite({"a": {"ours": 1, "glibc": 2}, "b": {"glibc": 2}, "c": {}}, rounds=1)
    run = synthetic.run(suite)
    run.complete = False
    write_reports([run], tmp_path)
    for text in (html_page(tmp_path).text, terminal_summary(run)):
        assert "interrupted" in text and "one round" in text and "as fast as" not in text


def test_drawing_again_leaves_no_stale_chart_and_keeps_other_files(tmp_path):
    write_reports([synthetic.counted("x86_64", "", {"ours": 1, "glibc": 2})], tmp_path)
    assert os.listdir(tmp_path / "charts") == ["calloc-instructions.svg"]
    (tmp_path / "charts/logo.svg").write_text("<svg/>")
    write_reports([synthetic.run()], tmp_path)
    assert os.listdir(tmp_path / "charts") == ["logo.svg"]


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="cannot write the report"):
        write_reports([synthetic.run()], tmp_path / "file")

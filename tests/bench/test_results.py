"""Reading and writing results.json."""

import json
import os
from pathlib import Path

import pytest

import synthetic
from zonebench import results
from zonebench.errors import UserError
from zonebench.report import terminal_summary

# Written by the first release. It must never be edited or regenerated.
VERSION_1 = Path(__file__).with_name("data") / "results-v1.json"


def refusal(path):
    with pytest.raises(UserError) as caught:
        results.load(path)
    message = str(caught.value)
    assert "\n" not in message and path.name in message
    return message


def test_a_version_1_file_opens_whole():
    stored = json.loads(VERSION_1.read_text())
    del stored["format"], stored["version"]
    loaded = results.load(VERSION_1)
    assert loaded.dict() == stored
    assert "ours is fastest, by 14%" in terminal_summary(loaded)


def test_what_is_saved_loads_unchanged(tmp_path):
    results.save(synthetic.everything(), tmp_path / "results.json")
    assert results.load(tmp_path) == synthetic.everything()
    assert os.listdir(tmp_path) == ["results.json"]


def test_a_failed_save_keeps_the_earlier_file(tmp_path, monkeypatch):
    path = tmp_path / "results.json"
    results.save(synthetic.everything(1), path)

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(UserError, match="No space left"):
        results.save(synthetic.everything(2), path)
    assert results.load(path) == synthetic.everything(1)
    assert os.listdir(tmp_path) == ["results.json"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_reads_the_same(tmp_path, encoding):
    path = tmp_path / "edited.json"
    text = json.dumps(json.loads(VERSION_1.read_text()), indent=2, sort_keys=True)
    path.write_text(text, encoding, newline="\r\n")
    assert results.load(path) == results.load(VERSION_1)


@pytest.mark.parametrize("content, cause", [
    (b"", "truncated or is not JSON"),
    (VERSION_1.read_bytes()[:3000], "truncated or is not JSON"),
    (b"\x89PNG\r\n\x1a\n", "truncated or is not JSON"),
    (b"[" * 100_000, "truncated or is not JSON"),
    (b"[1, 2]", "not a zonebench results file"),
    (b'{"context": {}, "benchmarks": []}', "not a zonebench results file"),
    (b'{"format": "zonebench-results", "version": 2, "new": 1}', "version 2, newer"),
    (b'{"format": "zonebench-results"}', "unknown format version"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_other_files_are_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "other.json").write_bytes(content)
    assert cause in refusal(tmp_path / "other.json")


def test_missing_and_oversized_files_are_refused(tmp_path, monkeypatch):
    assert "No such file" in refusal(tmp_path / "absent.json")
    monkeypatch.setattr(results, "LARGEST_FILE_BYTES", 1000)
    assert "over the limit" in refusal(VERSION_1)


SAMPLE = "suites.0.cases.0.measurements.0.samples.0"


@pytest.mark.parametrize("place, value, cause", [
    (f"{SAMPLE}.metrics.time_ns", float("nan"), "time_ns"),
    (f"{SAMPLE}.metrics.time_ns", -1, "greater than or equal to 0"),
    (f"{SAMPLE}.metrics.time_ns", "fast", "not a valid float"),
    (f"{SAMPLE}.round", 1, "round 1 appears twice"),
    (f"{SAMPLE}.metircs", {}, "metircs"),
    ("suites.0.baseline", "nobody", "'nobody' is not a contender"),
    ("suites.0.cases.1.name", "pairs", "case 'pairs' appears twice"),
    ("machine.emulator", "qemu", "timed under emulation"),
])
def test_damage_is_named(tmp_path, place, value, cause):
    document = holder = json.loads(VERSION_1.read_text())
    *parents, last = [int(key) if key.isdigit() else key for key in place.split(".")]
    for key in parents:
        holder = holder[key]
    holder[last] = value
    (tmp_path / "damaged.json").write_text(json.dumps(document))
    assert cause in refusal(tmp_path / "damaged.json")

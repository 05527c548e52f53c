"""Builds results with known true costs and seeded noise."""

import random

from zonebench import results as model
from zonebench.results import Case, Contender, Machine, Method, Results, Sample, Suite

MEBIBYTE = 1 << 20


def fill(case, costs, rng, rounds=5, noise=0.02, memory=None, ratios=None):
    """Adds samples around the true costs. `ratios` gives more metrics as multiples of the time."""
    for number in range(rounds):
        for name, cost in costs.items():
            time = cost * rng.lognormvariate(0, noise)
            peak = round((memory or {}).get(name, 20) * MEBIBYTE * rng.lognormvariate(0, 0.002))
            metrics = {model.TIME: time, model.PEAK_MEMORY: peak}
            metrics.update({key: time * ratio for key, ratio in (ratios or {}).items()})
            case.measurement(name).samples.append(Sample(round=number, metrics=metrics))
    return case


def contenders(names):
    """A name that ends in " again" is the twin of the name before that."""
    return [Contender(name=name, role="twin", twin_of=name.removesuffix(" again"))
            if name.endswith(" again") else Contender(name=name) for name in names]


def suite(costs_by_case, seed=0, name="calloc", subject="ours", baseline="glibc", **sampling):
    rng = random.Random(seed)
    names = dict.fromkeys(name for costs in costs_by_case.values() for name in costs)
    return Suite(name=name, baseline=baseline, subject=subject, contenders=contenders(names),
                 cases=[fill(Case(name=case, unit="object"), costs, rng, **sampling)
                        for case, costs in costs_by_case.items()])


def comparison_of_program(costs, seed=0, rounds=10, **sampling):
    built = suite({"program": costs}, seed, "compare", None, rounds=rounds, **sampling)
    built.kind = "compare"
    built.command = ["./server", "--input", "a b.txt"]
    built.cases[0].unit = "run"
    for contender in built.contenders[1:]:
        contender.library = f"/usr/lib/lib{contender.name}.so"
    return built


def run(*suites, **machine):
    return Results(started="2027-01-02T12:00:00+00:00", complete=True, suites=list(suites),
                   machine=Machine(**{"architecture": "x86_64", "cpu": "Some CPU", **machine}),
                   method=Method(command=["zonebench", "run"], rounds=5, seed=1))


def counted(architecture, emulator, counts):
    case = Case(name="calloc 48", unit="pair")
    for name, instructions in counts.items():
        case.measurement(name).instructions = instructions
    return run(Suite(name="calloc", baseline="glibc", subject="ours", cases=[case],
                     contenders=contenders(counts)), architecture=architecture, emulator=emulator)


def everything(seed=0):
    """A run that uses every part of the format."""
    rng = random.Random(seed)
    costs = {"glibc": 40, "ours": 10, "jemalloc": 20, "jemalloc again": 20}
    calloc = suite({"pairs": {**costs, "nothing": 4}, "tree": {**costs, "ours": 25},
                    "batches": {**costs, "flaky": 1}}, seed, memory={"ours": 40})
    calloc.description = "Zeroed small objects."
    calloc.contenders[4].role = "floor"
    calloc.contenders[5].disqualified = "returned dirty memory"
    calloc.contenders[2].environment = {"MALLOC_CONF": "a:1,b:2"}
    calloc.contenders[2].version = "5.3.0"
    calloc.cases[0].description = "One size, freed at once."
    pair = calloc.cases[0].measurement("ours")
    pair.instructions, pair.code_bytes, pair.served_by = 42.5, 96, "libours.so"
    calloc.cases[1].measurement("glibc").failures.append(
        model.Failure(kind="crash", detail="SIGSEGV", round=2))
    calloc.cases.append(fill(Case(name="empty loop", scored=False), {"ours": 1, "glibc": 0.5}, rng))

    general = Suite(name="general", baseline="glibc", subject="ours", contenders=contenders(costs))
    for size in (16, 4096, MEBIBYTE):
        case = Case(name=f"{size} bytes", group="sizes",
                    sweep=model.SweepPoint(title="size sweep", axis="bytes", value=size))
        general.cases.append(fill(case, {name: cost * size**0.5 for name, cost in costs.items()},
                                  rng))
    general.cases.append(fill(Case(name="small calloc", group="latency"), costs, rng, ratios={
        model.LATENCY_P50: 1, model.LATENCY_P99: 4, model.LATENCY_P999: 30}))
    phases = Case(name="phase change", group="memory", scored=False)
    for name in ("ours", "glibc"):
        phases.measurement(name).memory_series = [
            model.MemoryPoint(seconds=second, rss_bytes=height * costs[name] << 20, phase=phase)
            for second, (height, phase) in enumerate([(1, "fill"), (9, "fill"), (2, "idle")])]
    general.cases.append(phases)

    program = comparison_of_program({"glibc": 1e9, "jemalloc": 8e8, "ours": 7e8}, seed, rounds=6,
                                    ratios={model.CPU_TIME: 0.9, model.MINOR_FAULTS: 1e-5})
    program.request_sizes = [model.RequestSizes(up_to_bytes=bound, requests=requests)
                             for bound, requests in [(16, 700), (256, 290), (None, 10)]]
    built = run(calloc, general, program, cores=2, kernel="6.1", libc="glibc 2.36",
                huge_pages="madvise", memory_bytes=8 << 30, page_bytes=4096, system="Debian 12")
    built.versions = {"gcc": "12.2.0"}
    built.method.notes = ["tcmalloc is not installed."]
    return built

"""Suite `hints`: the runtime with __builtin_expect on, off and inverted, under each compiler."""

from ..measure.plan import Plan, Settings, Workload
from ..results import Case
from . import runtime_variants

CLASSES = 20
HINTS = {
    "on": "fastpath and slowpath say which way is usual.",
    "off": "They say nothing, and the compiler guesses.",
    "inverted": "They say the opposite.",
}
# The kind of class that takes a rare branch, and what makes it do so.
RARE_KINDS = {"raw": "raw isa", "custom-alloc": "custom allocWithZone:"}
SHARES = {"5%": CLASSES // 20, "50%": CLASSES // 2}


def plan(settings: Settings) -> Plan:
    variants = runtime_variants.find(settings.installation)
    suite = Plan("Branch hints on, off and inverted, as the rare branch grows common.",
                 "hints off", "hints on")
    mixes = [("never", "No rare branch is taken.", "plain", 0)]
    mixes += [(f"{share} {cause}", f"Classes with a {cause} are picked {share} of the time.",
               kind, count)
              for kind, cause in RARE_KINDS.items() for share, count in SHARES.items()]
    for compiler, version in variants.compilers.items():
        if not version:
            suite.notes.append(f"Suite hints has no rows for {compiler}: this build had none.")
            continue
        suite.versions[f"{compiler} (suite hints)"] = version
        entries = [variants.entry(f"hints {hints}", description, f"{compiler}-{hints}")
                   for hints, description in HINTS.items()]
        for name, description, kind, count in mixes:
            suite.add(Case(name=f"{compiler}: {name}", group=compiler, unit="object",
                           description=f"alloc, init and release. {description}"),
                      Workload("life", 2_000_000, {
                          "create": "objc_alloc_init", "destroy": "objc_release",
                          "size": settings.object_size, "classes": CLASSES, "rare": kind,
                          "rare_classes": count}, counted=True), entries)
    return suite

from hypothesis import strategies as st

from tests.profiles.support import only, select, setting

LAYERS = ("global", "standard", "ptc")
SINGLES = ("tool:read", "tool:edit", "tool:glob", "tool:job_list", "tool:skill", "skill:pdf", "mcp:hub/open")
MEMBERS = {
    "pack:core": ("bash", "read", "edit"),
    "pack:jobs": ("job_list",),
    "pack:skills": ("pdf",),
    "pack:other": ("stray",),
    "mcp:hub": ("open", "close"),
}

_layers = st.sampled_from(LAYERS)
_recipes = st.sampled_from((*SINGLES, *MEMBERS, "tool:mcp__hub__open"))
_values = st.sampled_from([None, True, False, 0, 7, 2.5, "", "no", "1", "a: b # 中"])


def _allowlists(family):
    names = st.sets(st.sampled_from(MEMBERS[family])).map(lambda chosen: tuple(sorted(chosen)))
    return st.builds(only, st.just(family), st.none() | names, _layers)


changes = st.lists(
    st.one_of(
        st.builds(select, _recipes, st.none() | st.booleans(), _layers),
        st.sampled_from(sorted(MEMBERS)).flatmap(_allowlists),
        st.builds(setting, st.just("mcp:hub"), st.sampled_from(["a", "b"]), _values, _layers),
    ),
    max_size=8,
)

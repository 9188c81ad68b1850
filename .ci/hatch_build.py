"""Ships the top-level `resources/` and `i18n/` folders inside `iris_core`."""

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class DataFolders(BuildHookInterface):
    def initialize(self, version, build_data):
        # An editable install reads them from the checkout, where a copy would go stale.
        if version != "editable":
            for folder in ("resources", "i18n"):
                build_data["force_include"][folder] = f"iris_core/_data/{folder}"

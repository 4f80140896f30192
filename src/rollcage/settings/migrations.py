"""Bring the data of an earlier version's config up to today's."""

from collections.abc import Mapping
from typing import Any

from rollcage.settings.variables import escaped

_WITH_ARGUMENTS = ("env_args", "wrappers", "log_to")


def from_version_1(config: Mapping[str, Any]) -> dict[str, Any]:
    """It had no variables, and Dreamer had names of its own for two settings of `net`."""
    upgraded = {key: value for key, value in config.items() if key != "version"}
    for key, value in upgraded.items():
        if str(key).partition(".")[0] in _WITH_ARGUMENTS:
            upgraded[key] = escaped(value)
    if isinstance(upgraded.get("dreamer"), Mapping) and isinstance(upgraded.get("net", {}), Mapping):
        upgraded["dreamer"] = dreamer = dict(upgraded["dreamer"])
        upgraded["net"] = net = dict(upgraded.get("net", {}))
        if encoders := dreamer.pop("encoders", None):
            net["encoders"] = net.get("encoders", {}) | encoders
        if image_size := dreamer.pop("image_size", None):
            net["image_size"] = image_size
    return upgraded

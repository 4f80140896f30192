"""Bring the data of an earlier version's config up to today's."""

from collections.abc import Mapping
from typing import Any

from rollcage.errors import InputError
from rollcage.settings.variables import WITH_ARGUMENTS, escaped

CONFIG_VERSION = 2


def upgraded(config: Mapping[str, Any]) -> Mapping[str, Any]:
    """Settings that name no version are of today's."""
    version = config.get("version")
    if isinstance(version, int) and version > CONFIG_VERSION:
        problem = f"This config has format version {version}; this Rollcage reads up to {CONFIG_VERSION}."
        raise InputError(f"{problem}\n  Upgrade Rollcage.")
    return from_version_1(config) if version == 1 else config


def from_version_1(config: Mapping[str, Any]) -> dict[str, Any]:
    """It had no variables, and Dreamer had names of its own for two settings of `net`."""
    data = {key: value for key, value in config.items() if key != "version"}
    for key, value in data.items():
        if str(key).partition(".")[0] in WITH_ARGUMENTS:
            data[key] = escaped(value)
    if isinstance(data.get("dreamer"), Mapping) and isinstance(data.get("net", {}), Mapping):
        data["dreamer"] = dreamer = dict(data["dreamer"])
        data["net"] = net = dict(data.get("net", {}))
        if encoders := dreamer.pop("encoders", None):
            net["encoders"] = net.get("encoders", {}) | encoders
        if image_size := dreamer.pop("image_size", None):
            net["image_size"] = image_size
    return data

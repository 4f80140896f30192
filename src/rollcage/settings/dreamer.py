from rollcage.settings.base import Section


class DreamerSettings(Section):
    """DreamerV3."""

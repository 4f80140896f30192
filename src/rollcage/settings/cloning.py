from rollcage.settings.base import Section


class CloningSettings(Section):
    """Behaviour cloning."""

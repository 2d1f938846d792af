from smallgames.sections.fingers.values import entries as positions  # noqa: F401
from smallgames.sections.fingers.values import lead_at, leads  # noqa: F401

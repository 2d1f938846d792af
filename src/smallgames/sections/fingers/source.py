from smallgames.sections.fingers.claims import STAGES  # noqa: F401

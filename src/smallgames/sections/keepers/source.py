from smallgames.sections.keepers.values import mistakes  # noqa: F401

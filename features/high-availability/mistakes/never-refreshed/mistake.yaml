# The list of hosts is right, but the active ResourceManager never reads it again.
loses: [retired, draining]

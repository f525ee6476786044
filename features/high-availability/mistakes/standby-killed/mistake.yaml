# The active one never notices.
loses: [drill]

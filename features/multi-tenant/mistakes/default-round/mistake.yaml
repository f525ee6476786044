# Switches the monitor on, and leaves a round smaller than one container.
loses: [reclaim, shield]

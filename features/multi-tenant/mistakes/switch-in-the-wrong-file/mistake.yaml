# The queues then show "Preemption : enabled", and no monitor runs.
loses: [reclaim, shield]

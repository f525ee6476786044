# Leaves the production queue open to preemption.
loses: [protected]

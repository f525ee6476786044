# Switches the check off, so the runaway job is not stopped either.
loses: [virtual]

# FINISHED is the state of the application, not its final state.
loses: [final-state]

# The ApplicationMaster now fits, and nothing fits beside it.
loses: [north]

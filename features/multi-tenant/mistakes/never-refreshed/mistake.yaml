# The running scheduler still holds the service to its user limit.
loses: [peak]

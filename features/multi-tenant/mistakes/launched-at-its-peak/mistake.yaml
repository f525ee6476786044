# The service starts with five workers, so it never grows.
loses: [peak]

# The driver's result is in stdout.
loses: [driver-output]

# The job succeeds, with a heap that its container could never hold.
loses: [heap]

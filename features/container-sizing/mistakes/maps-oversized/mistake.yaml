# Nothing is killed, but only one map fits at a time.
loses: [physical]

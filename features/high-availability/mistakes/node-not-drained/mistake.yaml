# Without -g the node goes at once, and is never seen to drain.
loses: [retired, draining]

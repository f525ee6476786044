# Without the second delay, a job that wants only a few containers soon takes any node.
loses: [locality]

# With -L, curl shows the reply of the active one. And the node was looked at when it had drained.
loses: [redirect, draining]

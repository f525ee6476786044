# Goes back to a single queue, at the teams' cost.
loses: [west-teams]

# Makes room by giving the maps less than they need.
loses: [small-node]

# A silent node is counted for ten minutes.
loses: [node-loss]

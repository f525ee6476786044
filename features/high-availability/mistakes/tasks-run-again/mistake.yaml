# The second ApplicationMaster starts from the beginning.
loses: [node-loss]

# Every size is right, and the second ApplicationMaster is not let in.
loses: [small-node]

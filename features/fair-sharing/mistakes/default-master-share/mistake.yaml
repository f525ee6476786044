# Half of the small queue is less than one ApplicationMaster.
loses: [small-job]

# The service borrows for its peak, and so is preempted like any borrower.
loses: [shield]

loses: [default-queue]

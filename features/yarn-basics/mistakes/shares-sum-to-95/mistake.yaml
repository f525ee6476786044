# The refresh is refused, so the old queues stay, and no cluster would start on this file.
loses: [queues, etl-job, scheduler-rest, default-queue]

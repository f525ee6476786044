# The file is right, but the running ResourceManager never reads it.
loses: [queues, etl-job, scheduler-rest]

# Hadoop reads -D only before the arguments of the job.
loses: [etl-job]

# Printed text earns nothing. The conf file is sound, so the probe still passes.
loses: [metrics, oversized-map, final-state, queues, etl-job, unknown-queue, scheduler-rest, logs]

# The driver takes a bare number for bytes, so no job that reads this size starts.
loses: [client-mode, cluster-mode, driver-output, killed-client, budget, small-job]

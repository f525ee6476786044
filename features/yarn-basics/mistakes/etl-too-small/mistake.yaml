# The ApplicationMaster alone is over the user limit, so no map ever starts.
loses: [etl-job]

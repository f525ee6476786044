busyShareMB: {{weight * partMB}}
masterLimitMB: {{masterLimitMB}}

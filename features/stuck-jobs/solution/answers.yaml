northExcessMB: {{northExcessMB}}
eastLimitMB: {{eastLimitMB}}
southFreeMB: {{southFreeMB}}

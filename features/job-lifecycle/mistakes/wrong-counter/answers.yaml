bigFileMaps: {{bigMaps}}
mapOutputBytes: {{36 * logLines}}

#!/usr/bin/env bash
# Prints the log that your jobs read. Leave it as it is.
awk 'BEGIN {
  for (line = 0; line < {{logLines}}; line++) {
    place = (line * 1201) % {{logLines}}
    level = place < {{failLines}} ? "FAIL" : place < {{failLines + warnLines}} ? "WARN" : "INFO"
    printf "%05d %s node%d served the request\n", line, level, line % 4
  }
}'

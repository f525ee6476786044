#!/usr/bin/env bash
awk -F'\t' '{ lines[$1] += $2 } END { for (level in lines) print level "\t" lines[level] }'

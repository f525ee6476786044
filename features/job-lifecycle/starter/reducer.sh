#!/usr/bin/env bash
# Reads what the mappers printed, sorted by key, and prints the job's output.
cat

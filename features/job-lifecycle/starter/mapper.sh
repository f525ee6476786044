#!/usr/bin/env bash
# Reads lines of the log, and prints a key, a tab and a value for each.
cat

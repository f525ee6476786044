#!/usr/bin/env bash
# Write each command under its task.

# Load your configuration


# Launch the service


# Grow it to its peak

#!/usr/bin/env bash
# Write each command under its task.

# Load your configuration


# Launch the service
yarn app -launch {{service}} service.json

# Grow it to its peak
yarn app -flex {{service}} -component worker 5

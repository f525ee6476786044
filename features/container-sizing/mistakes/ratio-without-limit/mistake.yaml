# A ratio so large that the check never kills.
loses: [virtual]

# Answers with the steady share.
loses: [busy-share]

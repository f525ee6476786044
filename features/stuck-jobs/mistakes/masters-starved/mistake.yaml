# Shrinks the ApplicationMasters until two fit in the old share.
loses: [east]

# Preemption stops at half of the fair share.
loses: [take-back]
